package scenes

import (
	"slices"

	"sightline/ai/setting"
)

// Editor changes a scene again and again. [Scene.Set] copies the list of objects for each change, and an Editor
// copies it once. So each scene that it gives is good only until its next change.
type Editor struct {
	scene *Scene
	owns  bool // its scene's list of objects is a copy
}

// Edit returns an editor that starts from the scene, which it leaves as it is.
func (s *Scene) Edit() *Editor { return &Editor{scene: s} }

// Scene returns the scene with the changes so far.
func (e *Editor) Scene() *Scene { return e.scene }

func (e *Editor) resolver() *resolver {
	r := e.scene.editor()
	r.sharesObjects = !e.owns
	return r
}

// SetAll is [Scene.SetAll]. If one change is refused, none is made.
func (e *Editor) SetAll(changes setting.Map[setting.Value]) error {
	return e.set(e.resolver(), changes)
}

// SetAsRecorded makes a change that a recorded run made. As in [Bundle.Open], no later check refuses it.
func (e *Editor) SetAsRecorded(path string, v setting.Value) error {
	r := e.resolver()
	r.replaying = e.scene.recorded != nil
	return e.set(r, setting.Map[setting.Value]{{Name: path, Value: v}})
}

func (e *Editor) set(r *resolver, changes setting.Map[setting.Value]) error {
	var undo []func()
	for _, change := range changes {
		revert, problems := r.try(change.Name, change.Value)
		if problems != nil {
			takeBack(undo)
			return problems
		}
		undo = append(undo, revert)
	}
	e.scene, e.owns = r.scene, !r.sharesObjects
	return nil
}

// takeBack undoes some changes, the last first.
func takeBack(undo []func()) {
	for _, revert := range slices.Backward(undo) {
		revert()
	}
}

// CheckCommand is [Scene.CheckCommand].
func (e *Editor) CheckCommand(c Command) error {
	if len(c.Set) == 0 {
		return e.scene.CheckCommand(c)
	}
	_, err := e.resolver().parseCommand(c.Value())
	return err
}
