package sandbox

import (
	"fmt"
	"strings"

	"sightline/ai/sensor"
	"sightline/internal/plain"
)

// Difference is the first place where two runs differ.
type Difference struct {
	Object string `json:"object"` // empty for state that no object owns
	Field  string `json:"field"`
	A      string `json:"a"`
	B      string `json:"b"`
}

func (d Difference) String() string {
	return fmt.Sprintf("%s is %s in one and %s in the other", strings.TrimPrefix(d.Object+"."+d.Field, "."), d.A, d.B)
}

// Compare returns the first difference between the states of two frames: by
// object, and then in what no object owns. Edited settings do not count, and nor
// do fields that were not yet there when one of the two was recorded.
func Compare(a, b Frame) (Difference, bool) {
	if d, differ := compareObjects(a, b, func(s *State) *State { return s }); differ {
		return d, true
	}
	diffShared := sharedCodec.DiffWithin(storedLayouts(a, b, func(l *layouts) plain.Layout { return l.Shared })...)
	d, differ := diffShared(&shared{a.w.squad.Shared, a.w.rules}, &shared{b.w.squad.Shared, b.w.rules})
	return Difference{"", d.Field, d.A, d.B}, differ
}

// ComparePinned is Compare for when a run is pinned. It compares only where
// objects are and what they perceive, since nothing is steered.
func ComparePinned(a, b Frame) (Difference, bool) {
	return compareObjects(a, b, func(s *State) *State {
		return &State{Motion: s.Motion, Present: s.Present, Life: s.Life, Health: s.Health, Stance: s.Stance, Open: s.Open,
			Alert: s.Alert, Target: s.Target, Threat: s.Threat, Contacts: s.Contacts,
			Corpse: s.Corpse, Grudges: s.Grudges, Noticed: s.Noticed}
	})
}

// storedLayouts returns one part of the layout of each frame that another build recorded.
func storedLayouts(a, b Frame, part func(*layouts) plain.Layout) []plain.Layout {
	var stored []plain.Layout
	for _, f := range []Frame{a, b} {
		if r := f.w.ledger.readers; r != nil {
			stored = append(stored, part(r.stored))
		}
	}
	return stored
}

func compareObjects(a, b Frame, counted func(*State) *State) (Difference, bool) {
	diffState := stateCodec.DiffWithin(storedLayouts(a, b, func(l *layouts) plain.Layout { return l.State })...)
	diffSenses := sensesCodec.DiffWithin(storedLayouts(a, b, func(l *layouts) plain.Layout { return l.Senses })...)
	for _, y := range b.Scene().Objects {
		if a.w.stage.Find(y.ID) == nil {
			return Difference{y.ID, "present", "not in the scene", "in the scene"}, true
		}
	}
	for _, x := range a.w.stage.Objects {
		y := b.w.stage.Find(x.ID)
		if y == nil {
			return Difference{x.ID, "present", "in the scene", "not in the scene"}, true
		}
		d, differ := diffState(counted(&x.State), counted(&y.State))
		if sensed, found := diffSenses(&x.Senses, &y.Senses); found && (!differ || x.Motion == y.Motion) {
			d, differ = nameSensor(x.Spec.Rig, sensed), true
		}
		if differ {
			return Difference{x.ID, d.Field, d.A, d.B}, true
		}
	}
	return Difference{}, false
}

// nameSensor puts names in place of the numbers of sensors and keys.
func nameSensor(rig *sensor.Rig, d plain.Difference) plain.Difference {
	if rig == nil {
		return d
	}
	var i int
	var rest string
	if n, _ := fmt.Sscanf(d.Field, "sensors[%d]%s", &i, &rest); n == 2 && i < len(rig.Sensors) {
		d.Field = "sensors." + rig.Sensors[i].Name + rest
	} else if n, _ := fmt.Sscanf(d.Field, "board[%d]%s", &i, &rest); n == 2 && i < len(rig.Keys) {
		d.Field = "blackboard." + rig.Keys[i].Name + rest
	}
	return d
}
