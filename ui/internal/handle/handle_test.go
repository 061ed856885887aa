package handle

import (
	"math/rand/v2"
	"testing"

	"sightline/physics2d/geom"
	"sightline/render"
)

func TestLayKeepsHandlesApartAndInView(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	camera := render.Camera{Zoom: 20, View: geom.Rect{Max: geom.V(800, 600)}}
	for range 200 {
		handles := make([]Handle, 1+r.IntN(12))
		for i := range handles {
			handles[i].Places = []geom.Vec{geom.V(float64(r.IntN(3)), float64(r.IntN(3))).Scale(0.3)}
		}
		middle := camera.View.Center()
		knobs := Lay(append(handles, Handle{Places: []geom.Vec{geom.V(99, 0)}}), camera, middle)
		if len(knobs) != len(handles) {
			t.Fatalf("%d of the %d handles in view have a place", len(knobs), len(handles))
		}
		for i, k := range knobs {
			for _, other := range append(knobs[:i:i], Knob{At: middle}) {
				if k.At.Dist(other.At) < Gap || k.Anchor != k.Places[0] {
					t.Fatalf("a handle for %v is at %v, beside %v", k.Anchor, k.At, other.At)
				}
			}
		}
	}
}
