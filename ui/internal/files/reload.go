package files

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ui/internal/model"
)

// changes are the files that have changed on disk, by their paths.
type changes struct {
	scene                     bool
	includes, levels, scripts []string
}

func (c changes) and(more changes) changes {
	return changes{c.scene || more.scene, slices.Concat(c.includes, more.includes), slices.Concat(c.levels, more.levels), slices.Concat(c.scripts, more.scripts)}
}

// reloaded is a twin of the draft that has followed some changes.
type reloaded struct {
	draft      *model.Draft
	read       []string // the names of the scene and the included files that could be
	unreadable error
}

// reload follows changes beside the window, where the scene can still be edited and played. If it is edited or saved
// meanwhile, the work is thrown away, and the next look at the disk finds the same changes.
func (f *files) reload(c changes) {
	w, doc, name, variant := &f.watch, f.doc(), f.name(), f.Stage.Draft().Variant()
	if w.job.Running() {
		w.job.Cancel()
		c = w.reloading.and(c)
	}
	open, take := doc.Twin()
	w.reloading = c
	w.job = model.Start(f.Jobs, "Reloading "+name, func(context.Context, *model.Job) (r reloaded, err error) {
		twin, err := open()
		if err != nil {
			return r, err
		}
		note := func(name string, err error) {
			r.unreadable = cmp.Or(r.unreadable, err)
			if err == nil {
				r.read = append(r.read, name)
			}
		}
		for _, path := range c.includes {
			note(filepath.Base(path), twin.ReloadInclude(path))
		}
		if c.scene {
			note(name, twin.Reload())
		}
		r.draft = model.NewDraft(twin, nil)
		r.draft.Prepare(variant)
		return r, nil
	}, func(r reloaded) {
		if f.Stage.Busy() || !take() {
			f.forget(c)
			return
		}
		f.Stage.Draft().Take(r.draft)
		if c.scene || len(c.includes) > 0 {
			f.Stage.Draft().Unreadable = r.unreadable
		}
		if len(c.scripts) > 0 {
			f.reloadScripts()
		}
		if len(c.levels) > 0 {
			r.read = append(r.read, "the level")
		}
		if len(r.read) > 0 {
			f.refresh(strings.Join(r.read, " and "))
		}
	})
}

// forget makes some files count as changed again.
func (f *files) forget(c changes) {
	paths := slices.Concat(c.includes, c.levels, c.scripts)
	if c.scene {
		paths = append(paths, f.doc().Name())
	}
	for _, path := range paths {
		f.watch.stamps[path] = stamp{size: -1}
	}
}
