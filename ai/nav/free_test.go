package nav

import (
	"math/rand/v2"
	"testing"

	"sightline/physics2d/geom"
)

func TestNoFreePointIsNearerThanNearestFree(t *testing.T) {
	eachSeed(func(seed uint64, r *rand.Rand) {
		l := jumble(r, 25, 1)
		if seed%2 == 1 {
			l = tiles(r, 16, 0.7)
		}
		m := NewMap(l.World)
		for range 10 {
			p := somewhere(r, 16, 16)
			q, ok := m.NearestFree(p, 0.4)
			if !ok || l.clearance(q, q) < 0.4 || l.clearance(p, p) > 0.401 && q != p {
				t.Fatalf("seed %d: %v moved to %v, %v", seed, p, q, ok)
			}
			for i := 0; i < 100 && p.Dist(q) > 0.04; i++ {
				nearer := p.AddScaled(geom.Dir(between(r, 0, 360)), between(r, 0, p.Dist(q)-0.04))
				if l.clearance(nearer, nearer) > 0.43 && (l.clearance(p, p) == 0 || l.clearance(p, nearer) > 0) {
					t.Fatalf("seed %d: %v moved to %v, but %v is free", seed, p, q, nearer)
				}
			}
		}
	})
}

func TestEndsInWallsAreMovedOut(t *testing.T) {
	path, ok := NewMap(doorway(2).World).AppendPath(nil, geom.V(-0.3, 5), geom.V(0.2, 7), 0.4)
	if !ok || path[0].Dist(geom.V(-0.65, 5)) > 0.005 || path[len(path)-1].Dist(geom.V(0.65, 7)) > 0.005 {
		t.Errorf("got %v, %v", path, ok)
	}
}

func TestAStartIsNotCarriedThroughAThinWall(t *testing.T) {
	l := newLevel()
	l.line(geom.V(0, 0.3), geom.V(-2, 0.3), geom.V(-2, -0.3), geom.V(0, -0.3))
	from := geom.V(-1, 0.2)
	path, ok := NewMap(l.World).AppendPath(nil, from, geom.V(-1, 5), 0.4)
	if _, clearance := l.measure(from, path); !ok || clearance == 0 {
		t.Errorf("got %v, %v", path, ok)
	}
}
