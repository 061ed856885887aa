package tools

import (
	"testing"

	"sightline/physics2d/geom"
)

func TestACarriedLightIsPickedAndTunedWhereItShines(t *testing.T) {
	l := open(t, `sightline: 1
ambient_light: 0
lights: [{id: torch, follows: gus, at: [2, 0], radius: 4, fov: 60}]
objects: [{id: gus, at: [5, -3], facing: 90, shape: {circle: 0.4}, layer: character, team: guards}]
`)
	l.click(5, -1)
	l.selected("lights.torch")
	l.pull("radius", 5, 5)
	l.drag(5, -1, 4, -1)
	if torch := l.Stage.Scene().Lights[0]; torch.Radius != 6 || torch.At != geom.V(2, 1) || torch.Facing != 0 {
		t.Errorf("the torch is %+v", torch)
	}
}
