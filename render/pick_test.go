package render

import (
	"testing"

	"sightline/physics2d/geom"
)

func TestPick(t *testing.T) {
	f := play(t, `objects:
  - {id: rug, shape: {box: [6, 6]}, solid: false}
  - {id: gus, archetype: guard}
  - {id: wall, at: [8, 0], shape: {box: [1, 8]}, layer: wall}
  - {id: eye, at: [8, 3], sensors: {lens: {type: optical}}}
  - {id: gate, at: [0, 6], shape: {box: [2, 0.2]}, door: {open: true}}
  - {id: fence, shape: {polyline: [[-4, -6], [4, -6]]}}
  - {id: later, archetype: thief, at: [12, 0], present: false}
`, 0).Frame()
	for at, want := range map[geom.Vec]string{
		{}: "gus", {X: 0.5}: "gus", {X: 2}: "rug", {X: 8}: "wall", {X: 8.1, Y: 3.1}: "eye", {Y: 6}: "gate",
		{X: 1, Y: -6.1}: "fence", {X: 12}: "later", {X: 5}: "", {X: 1, Y: -6.5}: "",
	} {
		if got, ok := Pick(f, stage, stage.ToScreen(at)); got != want || ok != (want != "") {
			t.Errorf("at %v: got %q, want %q", at, got, want)
		}
	}
}
