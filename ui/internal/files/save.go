package files

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/internal/figure"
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
	write := func() { f.saved(func() ([]string, error) { return nil, f.doc().Save() }, then) }
	if changed, _ := f.doc().ChangedOnDisk(); !changed { // if it cannot be read, writing says why
		write()
		return
	}
	f.Dialogs.Ask("Replace the file?", f.name()+" was changed outside Sightline. Saving replaces those changes.",
		desk.Choice{Name: "Cancel"}, desk.Choice{Name: "Save as…", Run: func() { f.saveAs(then) }}, desk.Choice{Name: "Replace", Run: write})
}

func (f *files) saveAs(then func()) {
	if f.Stage.Draft().Untrusted {
		f.Dialogs.Ask("Trust the scripts?", "The recording's scripts will be saved beside the scene, and will run whenever the scene is opened. Go on only if you trust whoever made the recording.",
			desk.Choice{Name: "Cancel"}, desk.Choice{Name: "Trust and save", Run: func() {
				if run := f.Stage.Run(); run != nil && maps.Equal(f.carried.texts, run.Recording().Scene().Files) {
					f.trust()
				}
				f.trustCopy()
				f.saveAs(then)
			}})
		return
	}
	extensions := []string{".yaml", ".yml", ".json"}
	if desk.InBrowser {
		extensions = extensions[:2] // a download is the text as it stands, and is not turned into JSON
	}
	f.Dialogs.ChoosePlace("Save the scene", f.name(), func(path string) {
		f.saved(func() (scripts []string, err error) {
			if desk.InBrowser {
				return f.download(path)
			}
			if scripts, err = f.carried.saveAs(f.doc(), path); err != nil {
				return nil, err
			}
			f.placed, f.carried = true, nil
			f.Stage.Draft().Placed()
			f.watch.stamps = stampsOf(f.watched())
			f.remember(path)
			return scripts, nil
		}, then)
	}, extensions...)
}

// download is a scene that was handed to the browser.
type download struct {
	name string
	text []byte
}

func (f *files) download(name string) (scripts []string, err error) {
	text := f.doc().Bytes()
	if err := desk.WriteFile(name, func(w io.Writer) error {
		_, err := w.Write(text)
		f.downloaded = download{name, text}
		return err
	}); err != nil {
		return nil, err
	}
	return f.carried.download(f.doc())
}

// saved runs a write, which returns any scripts that went with the scene, and says how it went.
func (f *files) saved(write func() ([]string, error), then func()) {
	if !f.Report(f.Stage.End()) {
		return
	}
	var includes, overtaken []string
	for _, path := range slices.Sorted(maps.Keys(f.doc().UnsavedIncludes())) {
		includes = append(includes, filepath.Base(path))
		if changed, _ := f.doc().IncludeChangedOnDisk(path); changed { // if it cannot be read, writing says why
			overtaken = append(overtaken, filepath.Base(path))
		}
	}
	if len(overtaken) == 0 {
		f.writeAndTell(write, includes, then)
		return
	}
	f.Dialogs.Ask("Replace the file?", strings.Join(overtaken, ", ")+" was changed outside Sightline. Saving replaces those changes.",
		desk.Choice{Name: "Cancel"}, desk.Choice{Name: "Replace", Run: func() { f.writeAndTell(write, includes, then) }})
}

func (f *files) writeAndTell(write func() ([]string, error), includes []string, then func()) {
	scripts, err := write()
	if err != nil {
		f.Dialogs.Ask("Can't save "+f.name(), desk.Brief(err), desk.Choice{Name: "Save as…", Run: func() { f.saveAs(then) }}, desk.Choice{Name: "Cancel"})
		return
	}
	f.Stage.Draft().Unreadable = nil
	f.autosave()
	names := strings.Join(slices.Concat([]string{f.name()}, includes, scripts), ", ")
	if n := len(f.Stage.Tuned().Paths()); n > 0 && then == nil {
		f.Dialogs.Toast(imui.Warning, fmt.Sprintf("Saved %s without the run's %s. Keep them first to save them.", names, figure.Count(n, "tuned value")))
	} else {
		f.Dialogs.Toast(imui.Success, "Saved "+names)
	}
	for _, saved := range f.Slots.Saved {
		saved()
	}
	if then != nil {
		then()
	}
}

// saveRecording asks where to write a recording, and on success calls then, which may be nil.
func (f *files) saveRecording(run *model.Run, then func()) {
	run.Playing = false
	f.Dialogs.ChoosePlace("Save the recording", strings.TrimSuffix(f.name(), filepath.Ext(f.name()))+".slr", func(path string) {
		rec, saved := run.Recording(), run.Saving(path)
		f.writing = model.Start(f.Jobs, "Saving "+filepath.Base(path), func(context.Context, *model.Job) (int, error) {
			return rec.Last() - rec.First(), desk.WriteFile(path, func(w io.Writer) error {
				_, err := rec.WriteTo(w)
				return err
			})
		}, func(ticks int) {
			saved()
			f.remember(path)
			f.Dialogs.Toast(imui.Success, fmt.Sprintf("Saved %s (%.1f s)", filepath.Base(path), ai.Seconds(ticks)))
			if then != nil {
				then()
			}
		})
	})
}
