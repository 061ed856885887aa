package desk

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"sightline/assets"
	"sightline/ui/imui"
)

// Choice is a button of a question or a banner. Run may be nil.
type Choice struct {
	Name string
	Run  func()
}

type question struct {
	title, message string
	choices        []Choice
}

// Dialogs is how a part of the window talks to the user. Its methods may be
// called at any time on the window's goroutine, and return at once.
type Dialogs struct {
	// Folder is where the file chooser starts.
	Folder string

	ui        *imui.Context
	questions []question
	chooser   imui.FileDialog
	chosen    func(path string)
	prompt    prompt
}

type prompt struct {
	open, refocus        bool
	title, text, refusal string
	accept               func(text string) error
}

// AskText asks for a line of text. It stays open, and says why, for as long as accept refuses it.
func (d *Dialogs) AskText(title, text string, accept func(text string) error) {
	d.prompt = prompt{open: true, title: title, text: text, accept: accept}
}

func (d *Dialogs) showPrompt() {
	c, p := d.ui, &d.prompt
	c.Modal(p.title, &p.open, 360, func() {
		if p.refocus {
			p.refocus = false
			c.FocusNext()
		}
		done := c.TextField("name", &p.text, imui.TextOptions{AutoFocus: true, Live: true, Invalid: p.refusal != ""}).Submitted
		if p.refusal != "" {
			c.Paragraph(p.refusal, imui.Style{Color: assets.Error, Size: 12})
		}
		c.Row(func() {
			c.Spacer()
			p.open = !c.Button("Cancel") && p.open
			done = c.ButtonWith("OK", imui.ButtonStyle{Primary: true}) || done
		})
		if !done {
			return
		}
		asked := *p
		p.open = false // first, as accept may ask for another text
		if err := asked.accept(strings.TrimSpace(asked.text)); err != nil {
			*p = asked
			p.refusal, p.refocus = Cause(err), true
		}
	})
}

// Toast shows a message for a few seconds.
func (d *Dialogs) Toast(severity imui.Severity, text string) { d.ui.Toast(severity, text) }

// Ask puts a question, after any that are waiting. The first choice is the default; Escape runs none.
func (d *Dialogs) Ask(title, message string, choices ...Choice) {
	d.questions = append(d.questions, question{title, message, choices})
}

// Asking reports whether a question or the file chooser is open.
func (d *Dialogs) Asking() bool { return len(d.questions) > 0 || d.chooser.Open || d.prompt.open }

// ChooseFile asks for a file to read, with one of some extensions such as ".yaml".
func (d *Dialogs) ChooseFile(title string, extensions []string, chosen func(path string)) {
	if InBrowser {
		d.Toast(imui.Info, "Drop a file on this window to open it.")
		return
	}
	d.chooser, d.chosen = imui.FileDialog{Open: true, Title: title, Dir: d.Folder, Extensions: extensions}, chosen
}

// ChooseFolder asks for a folder. Files with some extensions are listed, to show what each folder holds.
func (d *Dialogs) ChooseFolder(title string, extensions []string, chosen func(path string)) {
	d.chooser, d.chosen = imui.FileDialog{Open: true, Folder: true, Title: title, Dir: d.Folder, Extensions: extensions}, chosen
}

// ChoosePlace asks where to write a file, suggesting a name, whose extension
// comes before any others. In a browser it asks for the name alone.
func (d *Dialogs) ChoosePlace(title, name string, chosen func(path string), otherExtensions ...string) {
	extensions := append([]string{filepath.Ext(name)}, otherExtensions...)
	if InBrowser {
		d.AskText(title, name, func(typed string) error {
			if typed == "" || strings.ContainsAny(typed, `/\`) {
				return errors.New("give a name with no folder: the browser chooses where downloads go")
			}
			if !slices.Contains(extensions, strings.ToLower(filepath.Ext(typed))) {
				typed += extensions[0]
			}
			chosen(typed)
			return nil
		})
		return
	}
	d.chooser, d.chosen = imui.FileDialog{Open: true, Save: true, Title: title, Dir: d.Folder, Name: name, Extensions: extensions}, chosen
}

// Save is ChoosePlace and then [WriteFile], and says how it went. For slow work, use those two and a job.
func (d *Dialogs) Save(title, name string, write func(io.Writer) error) {
	d.ChoosePlace(title, name, func(path string) {
		if err := WriteFile(path, write); err != nil {
			d.Toast(imui.Error, Brief(err))
		} else {
			d.Toast(imui.Success, "Saved "+filepath.Base(path))
		}
	})
}

// Choosing reports whether the file chooser is open.
func (d *Dialogs) Choosing() bool { return d.chooser.Open }

// Show describes the open dialogs. The window calls it last in each frame.
func (d *Dialogs) Show() {
	d.showPrompt()
	if path, ok := d.ui.FileDialog(&d.chooser); ok {
		d.Folder = filepath.Dir(path)
		d.chosen(path)
	}
	if len(d.questions) == 0 {
		return
	}
	q, open := d.questions[0], true
	var names []string
	for _, choice := range q.choices {
		names = append(names, choice.Name)
	}
	answer := d.ui.Ask(q.title, q.message, &open, names...)
	if !open {
		d.questions = d.questions[1:]
	}
	for _, choice := range q.choices {
		if choice.Name == answer && choice.Run != nil {
			choice.Run()
		}
	}
}
