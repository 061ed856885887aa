package debugger

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"sightline/internal/figure"
	"sightline/sandbox/check"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

const saveHelp = "Turn the moment at the cursor, or the marked range, into a small scene with expect lines."

// saver is "Save as check": it distils the moment, and shows the result before it is saved.
type saver struct {
	*session
	open    bool
	draft   *check.Draft
	keep    []bool // by the draft's lines
	preview []string
}

func (s *saver) command() imui.Command {
	run := s.Stage.Run()
	return imui.Command{Name: "Save as check…", Group: "Debug", Chord: "F6", Icon: imui.IconSave, Disabled: run == nil || s.agent == "", Run: func() {
		run.Playing = false
		recording, moment := run.Recording(), check.Moment{Agent: s.agent, Target: s.subject(s.Stage.Frame()), Tick: run.Tick()}
		if from, to, marked := s.span(); marked {
			moment.From, moment.To, moment.Tick = from, to, min(max(moment.Tick, from), to)
		}
		model.Start(s.Jobs, "Making the check", func(ctx context.Context, _ *model.Job) (*check.Draft, error) {
			return check.Distil(ctx, recording, moment)
		}, func(d *check.Draft) {
			s.open, s.draft, s.keep, s.preview = true, d, make([]bool, len(d.Lines)), nil
			for i := range s.keep {
				s.keep[i] = true
			}
		})
	}}
}

// chosen returns the draft with only the lines that are ticked.
func (s *saver) chosen() *check.Draft {
	d := *s.draft
	d.Lines = nil
	for i, line := range s.draft.Lines {
		if s.keep[i] {
			d.Lines = append(d.Lines, line)
		}
	}
	return &d
}

func (s *saver) dialog(c *imui.Context) {
	c.Modal("Save as check", &s.open, 760, func() {
		d := s.draft
		c.Paragraph(fmt.Sprintf("This scene starts at %s of the run. It has %s, on paths within %g cm of the recorded ones. It has been run, and every line passes.",
			seconds(d.Start), figure.Count(d.Objects, "object"), d.Tolerance*100), hint)
		changed := c.TextField("Name", &d.Name, imui.TextOptions{Placeholder: "Name", Live: true}).Changed
		for i, line := range d.Lines {
			changed = c.Checkbox(line.Name, &s.keep[i]).Changed || changed
		}
		chosen := s.chosen()
		if changed || s.preview == nil {
			s.preview = strings.Split(strings.TrimSpace(string(chosen.Text())), "\n")
		}
		c.Separator()
		c.Height(276)
		c.Scroll("text", func() {
			const shown = 300 // lines
			c.Paragraph(strings.Join(s.preview[:min(len(s.preview), shown)], "\n"), imui.Style{Face: imui.Code.Face, Size: 11, Color: hint.Color})
		})
		c.Row(func() {
			c.Spacer()
			if c.Button("Cancel") {
				s.open = false
			}
			c.Disabled(len(chosen.Lines) == 0, func() {
				if c.ButtonWith("Save…", imui.ButtonStyle{Primary: true}) || len(chosen.Lines) > 0 && c.Shortcut("Enter") {
					s.open = false
					s.Dialogs.ChoosePlace("Save the check", fileName(d.Name)+".yaml", func(path string) { s.save(chosen, path) }, ".yml", ".json")
				}
			})
		})
	})
}

func (s *saver) save(d *check.Draft, path string) {
	var err error
	if desk.InBrowser {
		err = desk.WriteFile(path, func(w io.Writer) error {
			_, err := w.Write(d.Text())
			return err
		})
	} else {
		err = d.Save(path)
	}
	if s.Report(err) {
		s.Dialogs.Toast(imui.Success, "Saved "+filepath.Base(path)+". In CI, run: sightline check "+filepath.Base(path))
	} else {
		s.open = true
	}
}

// fileName turns a title into a file's name, with no extension.
func fileName(title string) string {
	const longest = 8 // words
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return "untitled"
	}
	return strings.Join(words[:min(len(words), longest)], "-")
}
