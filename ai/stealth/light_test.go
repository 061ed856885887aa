package stealth

import (
	"math"
	"testing"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

func TestLightAt(t *testing.T) {
	w := physics2d.NewWorld()
	w.Put(1, physics2d.Body{Colliders: []physics2d.Collider{{Shape: geom.NewCircle(0.5), Offset: geom.Pose{At: geom.V(0, 2)}, Height: 1}}})
	lamp := Light{Radius: 8, Intensity: 0.6, Core: 0.5, FOV: 360, On: true, BlockedBy: physics2d.AllLayers}
	spot, hard := lamp, lamp
	spot.FOV, spot.Facing, hard.Core = 40, 350, 1
	for _, c := range []struct {
		name   string
		lights []Light
		at     geom.Vec
		height float64
		own    physics2d.BodyID
		want   float64
	}{
		{"in the core", []Light{lamp}, geom.V(4, 0), 1, 0, 0.7},
		{"halfway out of it", []Light{lamp}, geom.V(6, 0), 1, 0, 0.4},
		{"at the radius", []Light{lamp}, geom.V(8, 0), 1, 0, 0.1},
		{"inside a hard edge", []Light{hard}, geom.V(7.99, 0), 1, 0, 0.7},
		{"under two lamps", []Light{lamp, lamp}, geom.Vec{}, 1, 0, 1},
		{"in a beam that spans 0 degrees", []Light{spot}, geom.Dir(5), 1, 0, 0.7},
		{"beside it", []Light{spot}, geom.Dir(15), 1, 0, 0.1},
		{"in a shadow", []Light{lamp}, geom.V(0, 3), 1, 0, 0.1},
		{"taller than what casts it", []Light{lamp}, geom.V(0, 3), 1.8, 0, 0.7},
		{"in its own body", []Light{lamp}, geom.V(0, 2), 1, 1, 0.7},
	} {
		if got := LightAt(w, 0.1, c.lights, c.at, c.height, c.own); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s the light is %v, want %v", c.name, got, c.want)
		}
	}
}
