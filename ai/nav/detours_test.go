package nav

import (
	"math"
	"math/rand/v2"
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

// Short walls are held to brute force elsewhere. A long outline is searched in another way, and must give the same.
func TestALongOutlineIsLikeItsSidesAsSeparateWalls(t *testing.T) {
	r, bent := rand.New(rand.NewPCG(3, 4)), 0
	for _, scale := range []float64{0.3, 1, 5} {
		whole, pieces, points := newLevel(), newLevel(), make([]geom.Vec, 300)
		for i := range points {
			points[i] = geom.Dir(float64(i)).Scale(scale * []float64{between(r, 17, 20), between(r, 4, 9)}[i%2])
		}
		whole.line(points...)
		for i := range points[1:] {
			pieces.line(points[i], points[i+1])
		}
		finders := func(l *level) [2]func(from, to geom.Vec) ([]geom.Vec, bool) {
			d, m := NewDetours(l.World, physics2d.AllLayers), NewMap(l.World)
			return [...]func(from, to geom.Vec) ([]geom.Vec, bool){
				func(from, to geom.Vec) ([]geom.Vec, bool) { return d.AppendPath(nil, from, to, math.Inf(1)) },
				func(from, to geom.Vec) ([]geom.Vec, bool) { return m.AppendPath(nil, from, to, 0.02*scale) },
			}
		}
		got, want := finders(whole), finders(pieces)
		for range 25 {
			from, to := geom.Dir(between(r, 0, 360)).Scale(scale*between(r, 14, 22)), geom.Dir(between(r, 0, 360)).Scale(scale*between(r, 0, 22))
			if min(whole.clearance(from, from), whole.clearance(to, to)) < 0.04*scale {
				continue
			}
			for i, tolerance := range []float64{1e-4, 0.03} {
				path, ok := got[i](from, to)
				other, _ := want[i](from, to)
				length, clearance := whole.measure(from, path)
				if best, _ := pieces.measure(from, other); !ok || clearance <= float64(i)*0.02*scale || math.Abs(length/best-1) > tolerance {
					t.Errorf("finder %d, %v to %v: %v, %g long with clearance %g; want %g", i, from, to, ok, length, clearance, best)
				}
				bent += min(len(path)-1, 1)
			}
		}
	}
	if bent < 50 {
		t.Errorf("only %d paths were bent", bent)
	}
}
