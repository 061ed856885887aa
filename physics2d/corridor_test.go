package physics2d

import (
	"testing"

	"sightline/physics2d/geom"
)

func TestACorridorBlocksTheRaysThatTheWorldDoes(t *testing.T) {
	counts := map[string]int{}
	for seed := range uint64(40) {
		d := newDice(seed)
		w, _ := d.clutter(5+3*int(seed), 20)
		for range 100 {
			from, to, radius := d.point(20), d.point(20), d.between(0, 2)
			f := Filter{Mask: AllLayers, Skip: [2]BodyID{BodyID(d.IntN(6))}}
			var c Corridor
			if !w.Survey(&c, from, to, radius, f) {
				counts["too full"]++
				continue
			}
			inside := func() geom.Vec {
				return from.Lerp(to, float64(d.IntN(5))/4).AddScaled(geom.Dir(d.between(0, 360)), radius*float64(d.IntN(3))/2)
			}
			for range 10 {
				a, b := inside(), inside()
				want := w.Blocked(a, b, f)
				if c.Blocked(a, b) != want {
					t.Fatalf("seed %d: from %v to %v, the world says %v", seed, a, b, want)
				}
				counts[map[bool]string{true: "blocked", false: "clear"}[want]]++
			}
		}
	}
	if min(counts["too full"], counts["blocked"], counts["clear"]) < 100 {
		t.Errorf("it tries too little: %v", counts)
	}
}
