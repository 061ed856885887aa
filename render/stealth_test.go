package render

import (
	"image/color"
	"testing"
)

func TestACarriedLightIsDrawnWhereItsCarrierIs(t *testing.T) {
	w := play(t, `ambient_light: 0
lights: [{follows: thief, radius: 3}]
objects: [{id: thief, archetype: thief, path: [[0, 0, 0], [1, 10, 0]]}]
`, 1)
	if s := shoot(w.Frame(), Options{Overlays: Light}); s.ink(10, 1.2, 0.2) < s.ink(0, 1.2, 0.2)+20 {
		t.Errorf("the floor is %v by the carrier and %v where it began", s.ink(10, 1.2, 0.2), s.ink(0, 1.2, 0.2))
	}
}

func TestTeamsOfAgentsAndCorpsesAreToldApart(t *testing.T) {
	w := play(t, `attitudes: {guards: {guests: neutral}}
objects:
  - {id: a, archetype: guard, shape: {circle: 1}, at: [0, 0]}
  - {id: b, archetype: guard, shape: {circle: 1}, at: [3, 0]}
  - {id: c, archetype: guard, shape: {circle: 1}, at: [6, 0], team: guests}
  - {id: d, archetype: guard, shape: {circle: 1}, at: [9, 0], health: 1, corpse: true}
  - {id: e, archetype: guard, shape: {circle: 1}, at: [12, 0], health: 1}
script: [{at: 0, damage: {object: d}}, {at: 0, damage: {object: e}}]
`, 0.1)
	s := shoot(w.Frame(), Options{})
	if a := s.at(0, 0.7); a != s.at(3, 0.7) || a == s.at(6, 0.7) || a == s.at(9, 0.7) || s.at(9, 0.7) == s.at(12, 0.7) {
		t.Errorf("the fills are %v", []color.NRGBA{a, s.at(3, 0.7), s.at(6, 0.7), s.at(9, 0.7), s.at(12, 0.7)})
	}
}

func TestAHealthThatOnlyAGameKeepsHasABar(t *testing.T) {
	below := func(health string) float64 {
		w := play(t, `objects: [{id: thief, archetype: thief}]
script: [{at: 0, health: {object: thief, to: 80}}, {at: 0.1, health: {object: thief, to: `+health+`}}]
`, 0.2)
		return shoot(w.Frame(), Options{}).ink(-0.3, -0.75, 0.2)
	}
	if below("60") < below("80")+10 {
		t.Errorf("below the body there is %v ink when hurt, and %v when not", below("60"), below("80"))
	}
}
