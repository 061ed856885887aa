package render

import (
	"testing"

	"sightline/physics2d/geom"
)

func TestSurfacesShowTheSelectedAgentsFloorsJumpsAndObstacles(t *testing.T) {
	f := play(t, `view: side
objects:
  - {id: west, layer: wall, at: [-4, -0.5], shape: {box: [6, 1]}}
  - {id: middle, layer: wall, at: [3, -0.5], shape: {box: [4, 1]}}
  - {id: east, layer: wall, at: [12.2, -0.5], shape: {box: [6, 1]}}
  - {id: gus, team: guards, at: [-5, 0.8], shape: {box: [0.6, 1.6]}, speed: 3, jump: 1.5}
`, 0.1).Frame()
	r, o := new(Renderer), Options{Overlays: Surfaces, Selected: []string{"gus"}}
	s, bare := shootWith(r, f, stage, o), shoot(f, Options{Selected: o.Selected})
	if got := s.at(3, 0); got != floorInk {
		t.Errorf("a floor that he reaches is %v", got)
	}
	if s.at(12, 0) == floorInk || s.ink(12, 0, 0.3) == bare.ink(12, 0, 0.3) {
		t.Error("a floor that he does not reach is not marked so")
	}
	if s.ink(0, 1.4, 0.3) == 0 || s.ink(7, 1.4, 0.3) != 0 {
		t.Error("there should be an arc over the narrow gap alone")
	}
	if all := r.reach.obstacles; len(all) != 1 || all[0].String() != "gap 4.2 m; he clears 2.5 m" || all[0].From.Dist(geom.V(5, 0)) > 0.01 || s.ink(7.1, 0, 0.2) == 0 {
		t.Errorf("the obstacles are %v", all)
	}
	if !listOf(r, f, stage, Options{Overlays: Surfaces}).Equal(listOf(r, f, stage, Options{})) {
		t.Error("it draws with nobody selected")
	}
}
