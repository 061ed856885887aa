package render

import (
	"testing"

	"sightline/assets"
)

func TestPlatformsAndLaddersAreToldFromWalls(t *testing.T) {
	look := func(view, kind string) shot {
		return shoot(play(t, "view: "+view+"\nobjects: [{id: it, shape: {box: [2, 2]}, layer: wall"+kind+"}]", 0).Frame(), Options{})
	}
	wall := look("side", "")
	for _, kind := range []string{", one_way: true", ", one_way: true, body: kinematic, speed: 1", ", one_way: true, facing: 180"} {
		if s := look("side", kind); s.ink(0, 1, 0.1) < 2*s.ink(0, -1, 0.1) || s.at(0, 0) == wall.at(0, 0) {
			t.Errorf("%s has the ink %v on top and %v below", kind, s.ink(0, 1, 0.1), s.ink(0, -1, 0.1))
		}
	}
	ladder, rungs := look("side", ", ladder: true"), 0
	for y := -0.9; y < 0.9; y += 0.05 {
		if ladder.ink(0, y, 0) > 150 && ladder.ink(0, y-0.05, 0) <= 150 {
			rungs++
		}
	}
	if rungs != 4 {
		t.Errorf("the ladder has %d rungs inside, want 4", rungs)
	}
	if look("top", ", one_way: true").at(0, 0) != wall.at(0, 0) {
		t.Error("from the top it is no plain wall")
	}
}

func TestABodyFromTheSide(t *testing.T) {
	const level = `view: side
objects:
  - {id: floor, at: [0, -0.5], shape: {box: [30, 1]}, layer: wall}
  - {id: hero, archetype: thief, speed: 5, jump: 3.75, facing: 180, shape: none, colliders: [{at: [0, 2], shape: {box: [1, 4]}}]}
script: [{at: 0.1, stance: {object: hero, to: crouch}}]
`
	w := play(t, level, 0)
	// A second in the air at 5 m/s, to the left.
	plain, selected := shoot(w.Frame(), Options{Overlays: Paths}), shoot(w.Frame(), Options{Overlays: Paths, Selected: []string{"hero"}})
	if plain.ink(0, 2, 0.2) < 100 || plain.ink(0, -2, 0.2) > 0 {
		t.Error("facing left, he is not upright")
	}
	if selected.ink(-2.5, 3.75, 0.1) == 0 || plain.ink(-2.5, 3.75, 0.1) > 0 || selected.ink(2.5, 3.75, 0.1) > 0 || selected.ink(-5.5, 2, 0.1) == 0 {
		t.Error("the arc of his jump, or where he lands, is not drawn for the selection alone")
	}
	if low := shoot(advance(w, 0.2).Frame(), Options{}); low.ink(0, 3, 0.5) > 0 || low.ink(0, 1, 0.5) == 0 {
		t.Error("he does not crouch from his feet")
	}
}

func TestACoinIsDrawnWhereItFlies(t *testing.T) {
	w := play(t, `view: side
objects:
  - {id: floor, at: [0, -8.5], shape: {box: [30, 1]}, layer: wall}
  - {id: hero, team: thieves, at: [0, 0], shape: {box: [0.6, 1.8]}}
script: [{at: 0, throw: {object: hero, to: [6, 0]}}]
`, 0)
	// It takes half a second to the aim, so it leaves at 7.5 m/s upward. From there it drops straight.
	for _, want := range []struct{ time, x, y float64 }{{0.25, 3, 0.94}, {0.9, 6, -5.4}} {
		if s := shoot(advance(w, want.time).Frame(), Options{Overlays: Sound}); s.at(want.x, want.y) != assets.Warning {
			t.Errorf("at %v s it is not at (%v, %v)", want.time, want.x, want.y)
		}
	}
}
