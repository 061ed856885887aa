package sandbox

import (
	"fmt"
	"strings"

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
	d, differ := diffShared(&a.w.shared, &b.w.shared)
	return Difference{"", d.Field, d.A, d.B}, differ
}

// ComparePinned is Compare for when a run is pinned. It compares only where
// objects are and what they perceive, since steering is off.
func ComparePinned(a, b Frame) (Difference, bool) {
	return compareObjects(a, b, func(s *State) *State {
		return &State{Motion: s.Motion, Present: s.Present, Life: s.Life, Health: s.Health, Stance: s.Stance, Open: s.Open,
			Alert: s.Alert, Target: s.Target, Threat: s.Threat, Contacts: s.Contacts}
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
	for _, y := range b.w.scene.Objects {
		if a.w.find(y.ID) == nil {
			return Difference{y.ID, "present", "not in the scene", "in the scene"}, true
		}
	}
	for i := range a.w.objects {
		x := &a.w.objects[i]
		y := b.w.find(x.spec.ID)
		if y == nil {
			return Difference{x.spec.ID, "present", "in the scene", "not in the scene"}, true
		}
		d, differ := diffState(counted(&x.State), counted(&y.State))
		if sensed, found := diffSenses(&x.senses, &y.senses); found && (!differ || x.Motion == y.Motion) {
			d, differ = x.nameSensor(sensed), true
		}
		if differ {
			return Difference{x.spec.ID, d.Field, d.A, d.B}, true
		}
	}
	return Difference{}, false
}

// nameSensor puts names in place of the numbers of sensors and keys.
func (o *object) nameSensor(d plain.Difference) plain.Difference {
	if o.spec.Rig == nil {
		return d
	}
	var i int
	var rest string
	if n, _ := fmt.Sscanf(d.Field, "sensors[%d]%s", &i, &rest); n == 2 && i < len(o.spec.Rig.Sensors) {
		d.Field = "sensors." + o.spec.Rig.Sensors[i].Name + rest
	} else if n, _ := fmt.Sscanf(d.Field, "board[%d]%s", &i, &rest); n == 2 && i < len(o.spec.Rig.Keys) {
		d.Field = "blackboard." + o.spec.Rig.Keys[i].Name + rest
	}
	return d
}
