package sandbox

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"sightline/ai/party"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// Edit is a setting that was changed during the run.
type Edit struct {
	Path  string
	Value string // as a scene file would write it
}

// maxEdits bounds the edits of a run, since a seek may have to make them all again.
const maxEdits = 10_000

var errTooManyEdits = fmt.Errorf("a run can hold at most %d different changes of setting", maxEdits)

// set changes settings. If any is refused, none is changed.
func (w *World) set(values setting.Map[setting.Value]) error {
	if len(w.edits)+len(values) > maxEdits {
		return errTooManyEdits
	}
	scene := w.scene
	for _, entry := range values {
		var err error
		if scene, err = scene.Set(entry.Name, entry.Value); err != nil {
			return err
		}
	}
	for _, entry := range values {
		w.keep(Edit{entry.Name, entry.Value.String()}, isSimple(entry.Value))
	}
	w.become(scene, func(o *object, was *scenes.Object) {
		w.follow(o, was, func(name string) bool {
			_, named := values.Get(o.spec.ID + "." + name)
			return named
		})
	})
	return nil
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
	w.ledger.editsChanged()
	for i, old := range slices.Backward(w.edits) {
		if old.Path == edit.Path && old.Value != "null" && (simple || old == edit || (old.isReload() && i == len(w.edits)-1)) {
			w.edits = slices.Delete(slices.Clone(w.edits), i, i+1)
			break
		}
		// After a removal, a reload, or a change above or below it, the path may mean something else.
		if old.Value == "null" || old.isReload() || old.Path == edit.Path || strings.HasPrefix(edit.Path, old.Path+".") || strings.HasPrefix(old.Path, edit.Path+".") {
			break
		}
	}
	w.edits = append(w.edits, edit)
}

// become takes on another version of the scene, with the same objects. It calls
// changed for each whose settings differ.
func (w *World) become(scene *scenes.Scene, changed func(o *object, was *scenes.Object)) {
	w.scene = scene
	var homes []*object
	for i, spec := range scene.Objects {
		o := &w.objects[i]
		was := o.spec
		if spec == was {
			continue
		}
		if changed != nil {
			w.loseSignals(o, spec.Rig)
		}
		w.describe(o, spec)
		w.touch(o)
		switch {
		case spec.Rig == nil:
			o.senses = sensor.State{}
		case was.Rig == nil:
			o.senses = spec.Rig.NewState()
		case spec.Rig != was.Rig:
			o.senses = spec.Rig.Adopt(was.Rig, &o.senses)
		}
		if spec.Solid != was.Solid || o.kind != o.bodyKind() || spec.Turn != was.Turn || (spec.Speed == 0) != (was.Speed == 0) ||
			(spec.Rig == nil) != (was.Rig == nil) || (spec.Pan == nil) != (was.Pan == nil) || !reflect.DeepEqual(spec.Parts, was.Parts) {
			w.put(o)
		}
		if changed != nil {
			changed(o, was)
			homes = append(homes, o)
		}
	}
	w.enrol()
	for _, o := range homes {
		w.resettle(o)
	}
}

// follow makes an object's state follow an edit to the settings that it started
// from. named reports whether a setting was set outright, even to what it was.
func (w *World) follow(o *object, was *scenes.Object, named func(string) bool) {
	spec := o.spec
	if spec.Health != was.Health || named("health") {
		o.Health = spec.Health
	}
	if spec.Rig == nil {
		w.calm(o, "respawn")
	}
	if o.Alert.Enabled && spec.Alert.Hold != was.Alert.Hold {
		o.Alert.Deadline = min(o.Alert.Deadline, w.now+spec.Alert.Hold.Ticks(o.Alert.Tier))
	}
	if w.pin != nil {
		if spec.Present && !was.Present {
			w.repeatCommand(scenes.Command{Respawn: spec.ID})
		} else if was.Present && !spec.Present {
			w.repeatCommand(scenes.Command{Remove: spec.ID})
		}
		if spec.At != was.At || named("at") {
			w.repeatCommand(scenes.Command{Teleport: &scenes.Teleport{Object: spec.ID, To: spec.At}})
		}
		return
	}
	if spec.Present != was.Present && spec.Present != o.Present {
		if spec.Present {
			w.respawn(o)
		} else {
			w.remove(o, scenes.Removed)
		}
	}
	if spec.Stance != was.Stance || named("stance") {
		o.Stance = spec.Stance
	}
	if spec.Door == nil && o.Open {
		w.setOpen(o, false)
	} else if spec.Door != nil && o.Present && (was.Door == nil || *spec.Door != *was.Door || named("door.open")) {
		w.swing(o, spec.Door.Open)
	}
	if named("path") {
		o.OffPath = false
		w.put(o)
	}
	to := geom.Pose{At: o.At, Facing: o.Facing}
	if spec.At != was.At || named("at") {
		to.At = spec.At
	}
	if spec.Facing != was.Facing || named("facing") {
		to.Facing = spec.Facing
	}
	if to != o.Pose {
		w.teleport(o, to)
	}
}

// resettle follows an edit that may have changed a home, a leash or a party.
func (w *World) resettle(o *object) {
	if w.settle(o); o.party != nil {
		for _, member := range o.party.members {
			w.settle(member)
			w.slipLeash(member)
		}
	} else {
		w.buff(o, nil, false)
		o.Party = party.State{}
		w.slipLeash(o)
	}
}

// slipLeash ends the walk home of an object that no longer has a leash.
func (w *World) slipLeash(o *object) {
	if o.Leash.Returning && o.leash == nil {
		o.Leash.Returning, o.due = false, 0
		w.note(o, scenes.Returned, Event{Detail: "no leash"})
	}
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
