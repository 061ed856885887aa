package files

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"sightline/ai"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// save writes the document to its file, or asks for one, and on success calls then, which may be nil.
func (f *files) save(then func()) {
	if !f.placed {
		f.saveAs(then)
		return
	}
	write := func() { f.saved(f.doc().Save, then) }
	if changed, _ := f.doc().ChangedOnDisk(); !changed { // if it cannot be read, writing says why
		write()
		return
	}
	f.Dialogs.Ask("Replace the file?", f.name()+" was changed outside Sightline. Saving replaces those changes.",
		desk.Choice{Name: "Cancel"}, desk.Choice{Name: "Save as…", Run: func() { f.saveAs(then) }}, desk.Choice{Name: "Replace", Run: write})
}

func (f *files) saveAs(then func()) {
	f.Dialogs.ChoosePlace("Save the scene", f.name(), func(path string) {
		f.saved(func() error {
			if desk.InBrowser {
				return f.download(path)
			}
			if err := f.doc().SaveAs(path); err != nil {
				return err
			}
			f.placed = true
			f.Stage.Draft().Placed()
			f.remember(path)
			return nil
		}, then)
	}, ".yaml", ".yml", ".json")
}

func (f *files) download(name string) error {
	text := f.doc().Bytes()
	return desk.WriteFile(name, func(w io.Writer) error {
		_, err := w.Write(text)
		f.downloaded = text
		return err
	})
}

// saved runs a write, and says how it went.
func (f *files) saved(write func() error, then func()) {
	if !f.Report(f.Stage.End()) {
		return
	}
	if err := write(); err != nil {
		f.Dialogs.Ask("Can't save "+f.name(), desk.Brief(err), desk.Choice{Name: "Save as…", Run: func() { f.saveAs(then) }}, desk.Choice{Name: "Cancel"})
		return
	}
	f.Stage.Draft().Unreadable = nil
	f.autosave()
	if n := len(f.Stage.Tuned().Paths()); n > 0 && then == nil {
		f.Dialogs.Toast(imui.Warning, fmt.Sprintf("Saved %s without the run's %s. Keep them first to save them.", f.name(), desk.Count(n, "tuned value")))
	} else {
		f.Dialogs.Toast(imui.Success, "Saved "+f.name())
	}
	if then != nil {
		then()
	}
}

func (f *files) saveRecording() {
	rec, run := f.Stage.Latest(), f.Stage.Run()
	if run != nil {
		run.Playing = false
	}
	f.Dialogs.ChoosePlace("Save the recording", strings.TrimSuffix(f.name(), filepath.Ext(f.name()))+".slr", func(path string) {
		f.writing = model.Start(f.Jobs, "Saving "+filepath.Base(path), func(context.Context, *model.Job) (int, error) {
			return rec.Last() - rec.First(), desk.WriteFile(path, func(w io.Writer) error {
				_, err := rec.WriteTo(w)
				return err
			})
		}, func(ticks int) {
			if run != nil {
				run.File = path
			}
			f.remember(path)
			f.Dialogs.Toast(imui.Success, fmt.Sprintf("Saved %s (%.1f s)", filepath.Base(path), ai.Seconds(ticks)))
		})
	})
}
