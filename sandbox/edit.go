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

// applyTo makes the edit, and returns the editor to go on with.
func (e Edit) applyTo(editor *scenes.Editor) (*scenes.Editor, error) {
	if e.isSetting() {
		value, err := scenes.ParseValue(e.Value)
		if err != nil {
			return nil, err
		}
		return editor, editor.SetAsRecorded(e.Path, value)
	}
	with := withSpawn
	if e.isReload() {
		with = withReload
	}
	scene, err := with(editor.Scene(), e)
	if err != nil {
		return nil, err
	}
	return scene.Edit(), nil
}

// sceneEditor returns the editor of the run's scene. It goes on with the last one for as long as nobody outside has
// been shown that one's scene, so that to tune each of a crowd takes time in proportion to their number.
func (w *World) sceneEditor() *scenes.Editor {
	if shown := w.sceneShown.Swap(false); shown || w.editor == nil || w.editor.Scene() != w.stage.Scene {
		w.editor = w.stage.Scene.Edit()
	}
	return w.editor
}

// maxEdits bounds the edits of a run, since a seek may have to make them all again.
const maxEdits = 10_000

var errTooManyEdits = fmt.Errorf("a run can hold at most %d spawns and different changes of setting", maxEdits)

// set changes settings. If any is refused, none is changed.
func (w *World) set(values setting.Map[setting.Value]) error {
	if len(w.edits)+len(values) > maxEdits {
		return errTooManyEdits
	}
	editor, owner := w.sceneEditor(), w.ownerOf(values)
	if err := editor.SetAll(values); err != nil {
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
	if owner != nil {
		w.stage.Tune(editor.Scene(), owner, follow)
	} else {
		w.stage.Become(editor.Scene(), follow)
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
	editor := scene.Edit()
	for round := 1; len(edits) > 0; round++ {
		var refused []Edit
		for _, edit := range edits {
			refused = slices.DeleteFunc(refused, func(old Edit) bool { return old.Path == edit.Path })
			if next, err := edit.applyTo(editor); err == nil {
				editor = next
			} else if refused = append(refused, edit); round == rounds || len(refused) > 100 {
				return nil, err
			}
		}
		edits = refused
	}
	return editor.Scene(), nil
}
