package nav

import (
	"math"
	"testing"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

func TestDetoursAreShortestAndKeepToTheirLimit(t *testing.T) {
	againstOracle(t, 1.01, []float64{0}, func(l *level) func(from, to geom.Vec, _ float64) ([]geom.Vec, bool) {
		d := NewDetours(l.World, physics2d.AllLayers)
		return func(from, to geom.Vec, _ float64) ([]geom.Vec, bool) {
			path, ok := d.AppendPath(nil, from, to, math.Inf(1))
			if ok {
				length, _ := l.measure(from, path)
				_, enough := d.AppendPath(nil, from, to, length+1e-6)
				if _, short := d.AppendPath(nil, from, to, length-1e-3); short || !enough {
					t.Errorf("%v to %v is %g long: found within less %v, within more %v", from, to, length, short, enough)
				}
			}
			return path, ok
		}
	})
}

func TestSoundDoesNotLeakThroughSeams(t *testing.T) {
	diamond, joints := newLevel(), newLevel()
	for i := range 4 {
		// Boxes that meet only at their corners, and separate lines that meet only at their ends.
		at := geom.Dir(float64(90 * i))
		diamond.wall(geom.NewBox(1, 1), geom.Pose{At: at})
		joints.line(at.Scale(2), at.Add(at.Perp()), at.Perp().Scale(2))
	}
	for _, l := range []*level{diamond, joints} {
		d := NewDetours(l.World, physics2d.AllLayers)
		for degrees := 0.0; degrees < 360; degrees += 15 {
			outside := geom.Dir(degrees).Scale(4)
			in, leaksIn := d.AppendPath(nil, outside, geom.Vec{}, 100)
			if out, leaksOut := d.AppendPath(nil, geom.Vec{}, outside, 100); leaksIn || leaksOut {
				t.Errorf("leaks by %v and %v", in, out)
			}
		}
	}
}

func TestDetoursFollowStaticCollidersOnTheirMask(t *testing.T) {
	l := doorway(2)
	d := NewDetours(l.World, physics2d.Layer(0).Mask())
	for _, c := range []struct {
		kind  physics2d.BodyKind
		layer physics2d.Layer
		heard bool
	}{{physics2d.Dynamic, 0, true}, {physics2d.Static, 0, false}, {physics2d.Static, 1, true}} {
		curtain := physics2d.Collider{Shape: geom.NewBox(0.1, 2), Layer: c.layer}
		l.Put(9, physics2d.Body{Kind: c.kind, Colliders: []physics2d.Collider{curtain}})
		for _, from := range []geom.Vec{{X: -3, Y: 5}, {X: -0.25, Y: 5}} {
			if path, ok := d.AppendPath(nil, from, geom.V(3, 5), 20); ok != c.heard {
				t.Errorf("%+v from %v: got %v, %v", c, from, path, ok)
			}
		}
	}
	if path, ok := d.AppendPath(nil, geom.V(0, 5), geom.V(3, 5), 20); ok {
		t.Errorf("sound left the inside of a wall by %v", path)
	}
}
