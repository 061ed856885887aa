package nav

import (
	"math/rand/v2"
	"testing"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Hashes depend on this: Reach answers by a search or from what it has kept, according to what was asked before.
func TestReachAgreesWithThePathWhateverWasAskedBefore(t *testing.T) {
	var ways, none int
	for seed := range max(*seeds/10, 4) {
		r := rand.New(rand.NewPCG(seed, 7))
		l := tiles(r, 60, between(r, 0.25, 0.4))
		switch seed % 3 {
		case 1:
			l = rooms(8)
			for range 120 {
				x, y := float64(10*r.IntN(8)), float64(10*r.IntN(8)+4)
				if r.IntN(2) == 0 {
					l.box(x, y, x+1, y+2)
				} else {
					l.box(y, x, y+2, x+1)
				}
			}
		case 2:
			l = scattered(r, 900, 70, 70)
		}
		m, radius := finelyDivided(l), []float64{0.4, 0.5, 0, 1}[seed%4]
		anywhere := func() geom.Vec { return geom.V(between(r, 0, 70), between(r, 0, 70)) }
		for i := range 300 {
			if i%100 == 99 {
				for range 20 {
					l.toggle(physics2d.BodyID(1 + r.IntN(len(l.shapes))))
				}
			}
			from, to := anywhere(), anywhere()
			path, want := m.AppendPath(nil, from, to, radius)
			end, found := m.Reach(from, to, radius)
			switch {
			case found != want || found && end != path[len(path)-1]:
				t.Fatalf("seed %d, from %v to %v: %v and %v, but the path is %v", seed, from, to, end, found, path)
			case found:
				ways++
			default:
				none++
			}
		}
	}
	if ways < 200 || none < 200 {
		t.Errorf("%d had a way, and %d had none", ways, none)
	}
}
