package nav

import (
	"math"
	"math/rand/v2"
	"testing"

	"sightline/physics2d/geom"
)

func TestAFenceIsFoundExactlyWhenThereIsNoPath(t *testing.T) {
	counts := map[bool]int{}
	eachSeed(func(seed uint64, r *rand.Rand) {
		l, place := jumble(r, 30, 1), func() geom.Vec { return somewhere(r, 16, 16) }
		if seed%2 == 1 { // lines between the centres of tiles pass exactly through corners
			l, place = tiles(r, 16, 0.4), func() geom.Vec { return geom.V(float64(r.IntN(16))+0.5, float64(r.IntN(16))+0.5) }
		}
		m, radius := NewMap(l.World), []float64{0, 0.2, 0.4}[seed%3]
		for range 60 {
			from, to, roomy := place(), place(), 1.05*radius+0.01
			if from == to || !m.Clear(from, from, roomy) || !m.Clear(to, to, roomy) {
				continue
			}
			parted := newFence(m.graphs.get(m.walls(radius)), route{from, to, math.Inf(1)}).run(math.MaxInt)
			if counts[parted]++; parted {
				if _, ok := m.AppendPath(nil, from, to, radius); ok {
					t.Errorf("seed %d: %v and %v are fenced apart, and yet there is a path", seed, from, to)
				}
			} else if _, ok := m.AppendPath(nil, from, to, max(radius/1.05-0.01, 0)); !ok {
				t.Errorf("seed %d: no fence and no path from %v to %v", seed, from, to)
			}
		}
	})
	if counts[true] < 50 || counts[false] < 50 {
		t.Errorf("too few of one sort were tried: %v", counts)
	}
}

func TestALevelCutInTwoIsNotSearchedThrough(t *testing.T) {
	l := tiles(rand.New(rand.NewPCG(1, 1)), 200, 0.1)
	l.line(geom.V(100, -1), geom.V(201, -1), geom.V(201, 201), geom.V(100, 201), geom.V(100, -1))
	_, ok, wasted := NewMap(l.World).appendPath(nil, route{geom.V(90, 100), geom.V(110, 100), math.Inf(1)}, 0.4)
	if ok || wasted < fenceAfter || wasted > 3*fenceAfter {
		t.Errorf("found %v, after %d units of work", ok, wasted)
	}
}
