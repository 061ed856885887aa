package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"sightline/assets"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

func TestConeIsTintedExactlyWhereThereIsALineOfSight(t *testing.T) {
	f := play(t, `objects:
  - {id: gus, archetype: guard, facing: 10}
  - {at: [4, 1], facing: 25, shape: {box: [1, 1.5]}, layer: wall}
  - {at: [6, -2], shape: {circle: 0.7}, layer: wall}
  - {at: [3, -1], shape: {box: [0.1, 1]}, layer: glass}
`, 0).Frame()
	bare, coned := shoot(f, Options{}), shoot(f, Options{Overlays: Cones})
	seen := func(p geom.Vec) bool {
		return p.Len() <= 10 && math.Abs(geom.Wrap(p.Angle()-10)) <= 45 && !f.Physics().Blocked(geom.Vec{}, p, physics2d.Filter{Mask: 1})
	}
	random, counts := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
points:
	for range 4000 {
		p := geom.V(random.Float64()*14-2, random.Float64()*18-9)
		for turn := 0.0; turn < 360; turn += 30 {
			if seen(p.AddScaled(geom.Dir(turn), 0.15)) != seen(p) {
				continue points // on an edge
			}
		}
		if bare.at(p.X, p.Y) != assets.Canvas {
			continue
		}
		counts[seen(p)]++
		if tinted := coned.at(p.X, p.Y) != assets.Canvas; tinted != seen(p) {
			t.Fatalf("at %v: tinted is %v, seen is %v", p, tinted, seen(p))
		}
	}
	if counts[true] < 300 || counts[false] < 300 {
		t.Fatalf("too few points were tested: %v", counts)
	}
}

func TestConeTakesItsTiersColour(t *testing.T) {
	w := play(t, "objects: [{id: gus, archetype: guard}, {id: tom, archetype: thief, at: [8, 0]}]", 0)
	if c := shoot(w.Frame(), Options{Overlays: Cones}).at(3, 1.5); c.B <= c.R {
		t.Errorf("unaware, the cone is %v", c)
	}
	if c := shoot(advance(w, 1.5).Frame(), Options{Overlays: Cones}).at(3, 1.5); c.R <= c.B || c.R <= c.G {
		t.Errorf("in combat, the cone is %v", c)
	}
}

func TestBehindLowCoverTheConeIsPaler(t *testing.T) {
	behind := func(height string) (covered, open float64) {
		s := shoot(play(t, "objects: [{id: gus, archetype: guard}, {at: [3, 1], shape: {box: [0.4, 1.6]}, layer: wall, height: "+height+"}]", 0).Frame(), Options{Overlays: Cones})
		return s.ink(6, 2, 0.4), s.ink(6, -2, 0.4)
	}
	if covered, open := behind("1.1"); covered < open*0.2 || covered > open*0.8 {
		t.Errorf("behind cover that hides only the crouching: %.1f, in the open: %.1f", covered, open)
	}
	if covered, open := behind("0.3"); math.Abs(covered-open) > 2 {
		t.Errorf("behind a kerb: %.1f, in the open: %.1f", covered, open)
	}
	if covered, _ := behind("2.5"); covered != 0 {
		t.Errorf("behind a tall wall: %.1f", covered)
	}
}
