package sandbox

import (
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

// set changes settings. If any is refused, none is changed.
func (w *World) set(values setting.Map[setting.Value]) error {
	scene := w.scene
	for _, entry := range values {
		var err error
		if scene, err = scene.Set(entry.Name, entry.Value); err != nil {
			return err
		}
	}
	for _, entry := range values {
		w.keep(Edit{entry.Name, entry.Value.String()}, entry.Value.Form == setting.IsNumber)
	}
	w.become(scene, func(o *object, was *scenes.Object) {
		w.follow(o, was, func(name string) bool {
			_, named := values.Get(o.spec.ID + "." + name)
			return named
		})
	})
	return nil
}

// keep adds an edit to the list from which the scene can be rebuilt. A number
// replaces an earlier one at its path, so that dragging a slider keeps one edit.
func (w *World) keep(edit Edit, number bool) {
	w.ledger.editsChanged()
	for i, old := range slices.Backward(w.edits) {
		if old.Path == edit.Path && (number || i == len(w.edits)-1) {
			w.edits[i] = edit
			return
		}
		if strings.HasPrefix(edit.Path, old.Path+".") {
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
	if w.pin != nil {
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
			member.Leash.Returning = member.Leash.Returning && member.leash != nil
		}
	} else {
		o.Party, o.Leash.Returning = party.State{}, o.Leash.Returning && o.leash != nil
	}
}

// edited returns a scene with edits applied.
func edited(scene *scenes.Scene, edits []Edit) (*scenes.Scene, error) {
	for _, edit := range edits {
		value, err := scenes.ParseValue(edit.Value)
		if err != nil {
			return nil, err
		}
		if scene, err = scene.Set(edit.Path, value); err != nil {
			return nil, err
		}
	}
	return scene, nil
}
