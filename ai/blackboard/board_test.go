package blackboard

import (
	"math"
	"testing"

	"sightline/ai"
	"sightline/physics2d/geom"
)

func reads[T Held](t *testing.T, given T, word string, read func(Value) T, want T) {
	t.Helper()
	if kind, v := Of(given); kind.String() != word || read(v) != want {
		t.Errorf("%v is held as the %v %v, want the %s %v", given, kind, read(v), word, want)
	}
}

func TestValuesReadBackAndAreFinite(t *testing.T) {
	last := ai.NewEntity(ai.MaxBody, 4095)
	reads(t, true, "bool", Value.Bool, true)
	reads(t, -7, "int", func(v Value) int { return int(v.Number()) }, -7)
	reads(t, math.NaN(), "float", Value.Number, 0)
	reads(t, geom.V(2, math.Inf(-1)), "vector", Value.Vector, geom.V(2, -math.MaxFloat64))
	reads(t, last, "object", Value.Object, last)
	reads(t, "é", "string", Value.Text, "é")
}

func TestASlotKnowsWhenItChanged(t *testing.T) {
	var s Slot
	_, one := Of(1)
	if !s.Write(Value{}, 1, 5) || s.Write(Value{}, 2, 6) || s != (Slot{Writer: 2, Written: 6, Changed: 5}) {
		t.Errorf("a first zero is a change and a second is not, but the slot is %+v", s)
	}
	if !s.Write(one, 1, 7) || !s.Clear(8) || s.Clear(9) || s != (Slot{Written: 8, Changed: 8}) {
		t.Errorf("once cleared, the slot is %+v", s)
	}
}
