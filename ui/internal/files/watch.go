package files

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sightline/ai/setting"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// pollSeconds is how often the disk is looked at. A few files are cheap to poll, and
// polling also works on network drives and through editors that save by renaming.
const pollSeconds = 0.25

// stamp tells versions of a file apart. It is zero for one that is missing.
type stamp struct {
	written time.Time
	size    int64
}

type watch struct {
	waited    float64
	stamps    map[string]stamp // as last acted on
	seen      map[string]stamp // in the last poll
	job       *model.Job       // that follows reloading
	reloading changes
	stale     *model.Run // a run that began before the scene last changed on disk
}

func (w *watch) due(elapsed float64) bool {
	w.waited += elapsed
	if w.waited < pollSeconds {
		return false
	}
	w.waited = 0
	return true
}

func stampsOf(paths []string) map[string]stamp {
	stamps := map[string]stamp{}
	for _, path := range paths {
		stamps[path] = stamp{}
		if !desk.InBrowser {
			if info, err := os.Stat(path); err == nil {
				stamps[path] = stamp{info.ModTime(), info.Size()}
			}
		}
	}
	return stamps
}

// watched returns the files that the scene is made from.
func (f *files) watched() []string {
	if desk.InBrowser || f.Stage.Draft().Reader() != nil {
		return nil
	}
	paths := slices.Concat(f.doc().LevelFiles(), f.scripts(), f.doc().Includes())
	if f.placed {
		paths = append(paths, f.doc().Name())
	}
	return paths
}

// scripts returns the scene's script files, with any that keep it from loading.
func (f *files) scripts() []string {
	paths := f.doc().ScriptPaths(f.Stage.Draft().Scene())
	problems, _ := errors.AsType[setting.Problems](f.Stage.Draft().Problem())
	for _, p := range problems {
		if strings.HasSuffix(p.Pos.File, ".star") {
			paths = append(paths, filepath.Join(filepath.Dir(f.doc().Name()), p.Pos.File))
		}
	}
	return paths
}

// followDisk reloads what has changed, once it has kept still for one poll, so that no half-written file is read.
func (f *files) followDisk() {
	if desk.InBrowser {
		return
	}
	w, now := &f.watch, stampsOf(f.watched())
	settled := maps.Equal(now, w.seen)
	w.seen = now
	if !settled || f.Dialogs.Asking() || w.job.Running() {
		return
	}
	changed := func(paths ...string) []string {
		return slices.DeleteFunc(paths, func(path string) bool {
			was, known := w.stamps[path]
			return !known || was == now[path]
		})
	}
	c := changes{levels: changed(f.doc().LevelFiles()...), scripts: changed(f.scripts()...)}
	for _, path := range changed(f.doc().Includes()...) {
		if f.includeChanged(path) {
			c.includes = append(c.includes, path)
		}
	}
	c.scene = f.placed && len(changed(f.doc().Name())) > 0 && f.sceneChanged()
	w.stamps = now
	if c.scene || len(c.includes)+len(c.levels)+len(c.scripts) > 0 {
		f.reload(c)
	}
}

// sceneChanged reports whether to reload the scene's file now. If that would replace unsaved changes, it asks.
func (f *files) sceneChanged() bool {
	changed, err := f.doc().ChangedOnDisk()
	switch {
	case !changed:
		f.Stage.Draft().Unreadable = err
	case f.doc().ModifiedItself():
		f.Stage.Draft().Unreadable = nil
		f.askToReload(f.name(), changes{scene: true})
	default:
		return true
	}
	return false
}

// includeChanged is sceneChanged for a file that the scene includes.
func (f *files) includeChanged(path string) bool {
	changed, err := f.doc().IncludeChangedOnDisk(path)
	_, unsaved := f.doc().UnsavedIncludes()[path]
	_, missing := os.Stat(path)
	switch {
	case !changed:
		f.Stage.Draft().Unreadable = cmp.Or(err, missing)
	case unsaved:
		f.askToReload(filepath.Base(path), changes{includes: []string{path}})
	default:
		return true
	}
	return false
}

func (f *files) askToReload(name string, c changes) {
	f.Dialogs.Ask("The file has changed", name+" was changed outside Sightline, and has unsaved changes here too. If you reload it, Undo brings yours back.",
		desk.Choice{Name: "Reload", Run: func() { f.reload(c) }}, desk.Choice{Name: "Keep mine"})
}

// refresh follows a change to the scene. A run that is playing starts again; one
// that is paused is being studied, so it stays.
func (f *files) refresh(what string) {
	if f.Stage.Draft().Problem() != nil {
		return
	}
	if run := f.Stage.Run(); run != nil && run.Game() != nil {
		f.Dialogs.Toast(imui.Info, "Reloaded "+what+". The game gets it when it restarts.")
		return
	}
	f.Dialogs.Toast(imui.Info, "Reloaded "+what)
	run := f.Stage.Run()
	if run != nil && run.Session() != nil {
		f.watch.stale = run // until another takes its place
	}
	if run != nil && run.Live() && run.Playing {
		f.Report(f.Stage.Restart())
	}
}

func (f *files) staleBanner() []desk.Banner {
	if f.watch.stale == nil || f.watch.stale != f.Stage.Run() || f.Stage.Starting() {
		return nil
	}
	return []desk.Banner{{Name: "Stale", Severity: imui.Info, Text: "The scene has changed on disk since this run began.", Choices: []desk.Choice{
		{Name: "Restart", Run: func() { f.Report(f.Stage.Restart()) }}, {Name: "Go on", Run: func() { f.watch.stale = nil }}}}}
}

// reloadScripts gives a live run the scripts' new text, as commands, so that its recording has them.
func (f *files) reloadScripts() {
	run := f.Stage.Run()
	if run == nil || !run.Live() {
		f.refresh("the script")
		return
	}
	commands, err := f.doc().Reloads(f.Stage.Scene())
	f.Report(err)
	for _, c := range commands {
		if f.Report(f.Stage.Do(c)) {
			f.Dialogs.Toast(imui.Info, "Reloaded "+c.Reload.File)
		}
	}
}
