package excerpt

import (
	"math/rand/v2"
	"testing"

	"sightline/physics2d/geom"
)

func TestSimplifiedTracksKeepWithinTheirTolerance(t *testing.T) {
	const tolerance = 0.05
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 0))
		track, step := make([]geom.Pose, 600), geom.Vec{}
		for i := 1; i < len(track); i++ {
			track[i].At = track[i-1].At.Add(step)
			switch r.IntN(150) {
			case 0:
				step = geom.Vec{}
			case 1:
				step = geom.Dir(360 * r.Float64()).Scale(0.04)
			case 2:
				track[i].At.X += 10 // a teleport
			}
		}
		kept := simplify(track, tolerance, 0)
		if len(kept) > 60 || kept[0] != 0 || kept[len(kept)-1] != len(track)-1 {
			t.Fatalf("seed %d keeps %v", seed, kept)
		}
		for i := 1; i < len(kept); i++ {
			from, to := kept[i-1], kept[i]
			for tick := from; tick <= to; tick++ {
				if at := track[from].At.Lerp(track[to].At, float64(tick-from)/float64(to-from)); at.Dist(track[tick].At) > tolerance {
					t.Fatalf("seed %d strays at tick %d", seed, tick)
				}
			}
		}
	}
}
