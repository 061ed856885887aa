package party

import (
	"math"
	"testing"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

func TestOffsets(t *testing.T) {
	const r = math.Sqrt2
	for formation, want := range map[Formation][]geom.Vec{
		Line:   {{Y: 2}, {Y: -2}, {Y: 4}, {Y: -4}},
		Wedge:  {{X: -r, Y: r}, {X: -r, Y: -r}, {X: -2 * r, Y: 2 * r}, {X: -2 * r, Y: -2 * r}},
		Circle: {{X: -2}, {Y: -2}, {X: 2}, {Y: 2}},
		Column: {{X: -2}, {X: -4}, {X: -6}, {X: -8}},
	} {
		s := Settings{Formation: formation, Spacing: 2}
		for i, slot := range want {
			if got := s.Offset(i+1, len(want)); got.Dist(slot) > 1e-9 {
				t.Errorf("slot %d of a %v is %v, want %v", i+1, formation, got, slot)
			}
		}
	}
}

func TestNoTwoPlacesAreCloserThanTheSpacing(t *testing.T) {
	for formation := range Column + 1 {
		for followers := 1; followers <= 20; followers++ {
			s, places := Settings{Formation: formation, Spacing: 1.5}, []geom.Vec{{}}
			for rank := 1; rank <= followers; rank++ {
				slot := s.Offset(rank, followers)
				for _, other := range places {
					if slot.Dist(other) < s.Spacing-1e-9 {
						t.Fatalf("a %v of %d has places at %v and %v", formation, followers, slot, other)
					}
				}
				places = append(places, slot)
			}
		}
	}
}

func TestHeadingTurnsTheShortWayAtItsRate(t *testing.T) {
	p := State{Heading: 170}
	for range 20 {
		p.Turn(&Settings{TurnRate: 90}, -100)
	}
	if math.Abs(p.Heading+160) > 1e-3 {
		t.Errorf("after a third of a second the heading is %v", p.Heading)
	}
}

func TestSqueeze(t *testing.T) {
	for wall, want := range map[float64]geom.Vec{9: {Y: 3}, 2: {Y: 1.5}, 1: {X: -2}} {
		w := physics2d.NewWorld()
		w.Put(1, physics2d.Body{Solid: true, Colliders: []physics2d.Collider{{Shape: geom.NewBox(20, 1), Offset: geom.Pose{At: geom.V(0, wall+0.5)}}}})
		if got := (&State{Rank: 2}).Squeeze(w, geom.Vec{}, geom.V(0, 3), 0.5, 1); got.Dist(want) > 1e-9 {
			t.Errorf("with a wall %v m to the side it stands at %v, want %v", wall, got, want)
		}
	}
}

func TestFormationsOwnBonusReplacesTheGeneralOne(t *testing.T) {
	b := Buff{Bonus: Bonus{Damage: 2}, Circle: &Bonus{Defence: 3}}
	if b.In(Line) != b.Bonus || b.In(Circle) != *b.Circle {
		t.Errorf("a line gets %v and a circle %v", b.In(Line), b.In(Circle))
	}
}
