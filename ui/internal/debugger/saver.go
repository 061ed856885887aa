package debugger

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/sandbox/check"
	"sightline/sandbox/replay"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

const saveHelp = "Turn the moment at the cursor, or the marked range, into a small scene with expect lines."

// saver is "Save as check": it distils the moment, and shows the result before it is saved.
type saver struct {
	*session
	offer
	open    bool
	keep    []bool // by the draft's lines
	preview []string
}

// offer is a check, or why there is none.
type offer struct {
	draft   *check.Draft
	refusal string
	orphan  bool // it is from a fork whose parent has left the list
}

func (s *saver) command() imui.Command {
	return imui.Command{Name: "Save as check…", Group: "Debug", Chord: "F6", Icon: imui.IconSave, Disabled: s.Stage.Run() == nil || s.agent == "", Run: s.start}
}

// start makes the check in the background. One from a fork or a sweep is proved against the run that it was made from.
func (s *saver) start() {
	run := s.Stage.Run()
	run.Playing = false
	moment := check.Moment{Agent: s.agent, Target: s.subject(s.Stage.Frame()), Tick: run.Tick()}
	if from, to, marked := s.span(); marked {
		moment.From, moment.To, moment.Tick = from, to, min(max(moment.Tick, from), to)
	}
	fork := check.Fork{Run: run.Recording(), Change: run.Change}
	unchanged, unswept := replay.Source{Scene: run.Scene}, run.Unswept
	if run.Parent != nil {
		unchanged.Recording = run.Parent.Recording()
	}
	orphan := unchanged == replay.Source{} && (run.Kind == model.Forked || run.Kind == model.Swept)
	model.Start(s.Jobs, "Making the check", func(ctx context.Context, _ *model.Job) (o offer, err error) {
		if unchanged != (replay.Source{}) {
			if fork.Original, err = unchanged.Record(ctx, unswept, fork.Run.Last(), replay.Options{}); err != nil {
				return o, err
			}
		}
		o.orphan = orphan
		o.draft, err = check.DistilFork(ctx, fork, moment)
		if errors.Is(err, check.ErrNoProof) {
			return offer{refusal: "There is nothing to save, since " + strings.ReplaceAll(err.Error(), "->", "→")}, nil
		}
		return o, err
	}, func(o offer) {
		s.open, s.offer, s.preview = true, o, nil
		if s.draft != nil {
			s.keep = slices.Repeat([]bool{true}, len(s.draft.Lines))
		}
	})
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
		if s.draft != nil {
			s.showDraft(c)
			return
		}
		remark{icon: imui.IconWarning, tint: assets.Warning, text: s.refusal}.show(c, "refusal")
		c.Row(func() {
			c.Spacer()
			if c.Button("OK") {
				s.open = false
			}
		})
	})
}

func (s *saver) showDraft(c *imui.Context) {
	d := s.draft
	c.Paragraph(summary(d), hint)
	if s.orphan {
		c.Notice(imui.Warning, "It has not been run with the old value, as the run that had that is no longer in the list.", nil)
	}
	changed := c.TextField("Name", &d.Name, imui.TextOptions{Placeholder: "Name", Live: true}).Changed
	changed = s.showLines(c) || changed
	chosen := s.chosen()
	if changed || s.preview == nil {
		s.preview = strings.Split(strings.TrimSpace(string(chosen.Text())), "\n")
	}
	c.Separator()
	c.Height(240)
	c.Scroll("text", func() {
		const shown = 300 // lines
		c.Paragraph(strings.Join(s.preview[:min(len(s.preview), shown)], "\n"), imui.Style{Face: imui.Code.Face, Size: 11, Color: hint.Color})
	})
	ready := len(chosen.Lines) > 0 && chosen.Proved()
	c.Row(func() {
		if chosen.Proved() {
			c.Spacer()
		} else {
			c.Flex(1)
			c.Label("Tick a line that fails with the old value, or the check guards nothing.", imui.Style{Size: 12, Color: assets.Warning})
		}
		if c.Button("Cancel") {
			s.open = false
		}
		c.Disabled(!ready, func() {
			if c.ButtonWith("Save…", imui.ButtonStyle{Primary: true}) || ready && c.Shortcut("Enter") {
				s.open = false
				s.Dialogs.ChoosePlace("Save the check", fileName(d.Name)+".yaml", func(path string) { s.save(chosen, path) }, ".yml", ".json")
			}
		})
	})
}

// summary says what a draft holds, and how it was proved.
func summary(d *check.Draft) string {
	text := fmt.Sprintf("This scene covers %s to %s of the run. ", seconds(d.Start), seconds(d.End))
	if d.Live {
		text += "It is the whole scene with the run's commands, since no smaller one would do. "
	} else {
		text += fmt.Sprintf("It has %s, on paths within %g cm of the recorded ones. ", figure.Count(d.Objects, "object"), d.Tolerance*100)
	}
	if len(d.Old) == 0 {
		return text + "It has been run, and every line passes."
	}
	return text + "It has been run both ways: every line passes with the new value, and it fails with " + d.OldValues() + "."
}

// showLines lists the lines, with how each fares both ways for a fork. It reports whether one was ticked or unticked.
func (s *saver) showLines(c *imui.Context) (changed bool) {
	for i, line := range s.draft.Lines {
		c.Row(func() {
			c.Flex(1)
			changed = c.Checkbox(line.Name, &s.keep[i]).Changed || changed
			if len(s.draft.Old) == 0 {
				return
			}
			c.Scope(line.Name, func() {
				c.Width(90)
				c.Label("New: passes", imui.Style{Size: 12, Color: assets.Success})
				c.Width(90)
				if line.WithOld == "" {
					c.Label("Old: passes", hint)
					return
				}
				c.Label("Old: fails", imui.Style{Size: 12, Color: assets.Error})
				c.Tip("With the old value, " + line.WithOld)
			})
		})
	}
	return changed
}

// download hands the check and its scripts to a browser.
func download(d *check.Draft, path string) error {
	files := d.Scripts()
	files[path] = string(d.Text())
	for _, name := range slices.Sorted(maps.Keys(files)) {
		err := desk.WriteFile(name, func(w io.Writer) error {
			_, err := io.WriteString(w, files[name])
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *saver) save(d *check.Draft, path string) {
	var err error
	if desk.InBrowser {
		err = download(d, path)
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
