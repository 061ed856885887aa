package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// Edit is a setting that was changed during the run.
type Edit struct {
	Path  string
	Value string // as a scene file would write it
}

// isSetting reports whether the edit changes a setting, and is not a spawn or a script's reload.
func (e Edit) isSetting() bool { return !e.isSpawn() && !e.isReload() }

// applyTo returns a scene with the edit in it.
func (e Edit) applyTo(scene *scenes.Scene) (*scenes.Scene, error) {
	switch {
	case e.isSpawn():
		return withSpawn(scene, e.Value)
	case e.isReload():
		return withReload(scene, e)
	}
	value, err := scenes.ParseValue(e.Value)
	if err != nil {
		return nil, err
	}
	return scene.SetAsRecorded(e.Path, value)
}

// maxEdits bounds the edits of a run, since a seek may have to make them all again.
const maxEdits = 10_000

var errTooManyEdits = fmt.Errorf("a run can hold at most %d spawns and different changes of setting", maxEdits)

// set changes settings. If any is refused, none is changed.
func (w *World) set(values setting.Map[setting.Value]) error {
	if len(w.edits)+len(values) > maxEdits {
		return errTooManyEdits
	}
	scene, err := w.stage.Scene.SetAll(values)
	if err != nil {
		return err
	}
	paths := make(map[string]bool, len(values))
	for _, entry := range values {
		w.keep(Edit{entry.Name, entry.Value.String()}, isSimple(entry.Value))
		paths[entry.Name] = true
	}
	follow := func(o *stage.Object, was *scenes.Object) {
		named := func(name string) bool { return paths[o.ID+"."+name] }
		if named("health") {
			o.Health = o.Spec.Health
		}
		w.source().Follow(o, was, named)
	}
	if o := w.ownerOf(values); o != nil {
		w.stage.Tune(scene, o, follow)
	} else {
		w.stage.Become(scene, follow)
	}
	return nil
}

// ownerOf returns the one object that some changes are all to, or nil.
func (w *World) ownerOf(values setting.Map[setting.Value]) (owner *stage.Object) {
	for _, entry := range values {
		root, _ := w.stage.Scene.SplitPath(entry.Name)
		o := w.stage.Find(root)
		if o == nil || owner != nil && o != owner {
			return nil
		}
		owner = o
	}
	return owner
}

// isSimple reports whether a value is a number, a bool, a word or a vector: one
// that no later edit can have built on.
func isSimple(v setting.Value) bool {
	return v.Form == setting.IsNumber || v.Form == setting.IsBool || v.Form == setting.IsText || (len(v.List) == 2 && v.List[0].Form == setting.IsNumber)
}

// keep adds an edit to the list from which the scene can be rebuilt. A simple
// value drops the one before it at its path, so that a dragged slider or a
// blinking light keeps one edit.
func (w *World) keep(edit Edit, simple bool) {
	w.ledger.edited = true
	if w.editedPaths[edit.Path] {
		w.dropReplaced(edit, simple)
	}
	w.edits, w.editedPaths[edit.Path] = append(w.edits, edit), true
}

func (w *World) dropReplaced(edit Edit, simple bool) {
	for i, old := range slices.Backward(w.edits) {
		if old.Path == edit.Path && old.Value != "null" && !old.isSpawn() && (simple || old == edit || (old.isReload() && i == len(w.edits)-1)) {
			w.edits = slices.Delete(slices.Clone(w.edits), i, i+1)
			break
		}
		// After a removal, a reload, a spawn, or a change above or below it, the path may mean something else.
		if old.Value == "null" || old.isReload() || old.respawns(edit) || old.Path == edit.Path || isBelow(edit.Path, old.Path) || isBelow(old.Path, edit.Path) {
			break
		}
	}
}

func isBelow(path, parent string) bool {
	return len(path) > len(parent) && path[len(parent)] == '.' && strings.HasPrefix(path, parent)
}

// edited returns a scene with edits applied. One that is refused is tried again
// after the rest: it may have rested on a value that keep has since moved behind it.
func edited(scene *scenes.Scene, edits []Edit) (*scenes.Scene, error) {
	const rounds = 4
	if len(edits) > maxEdits {
		return nil, errTooManyEdits
	}
	for round := 1; len(edits) > 0; round++ {
		var refused []Edit
		for _, edit := range edits {
			refused = slices.DeleteFunc(refused, func(old Edit) bool { return old.Path == edit.Path })
			if next, err := edit.applyTo(scene); err == nil {
				scene = next
			} else if refused = append(refused, edit); round == rounds || len(refused) > 100 {
				return nil, err
			}
		}
		edits = refused
	}
	return scene, nil
}
