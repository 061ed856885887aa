package geom

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func spikes(n int) []Vec {
	points := make([]Vec, n)
	for i := range points {
		points[i] = Dir(360 * float64(i) / float64(n)).Scale(float64(4 + 16*(i%2)))
	}
	return points
}

func TestCrossingAgreesWithEveryPairOfEdges(t *testing.T) {
	random, found := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for range 1500 {
		points := star(random, 3+random.IntN(90))
		// On a coarse grid, far from the origin, edges touch and overlap.
		grid, far := []float64{1, 8, 1024}[random.IntN(3)], V(float64(random.IntN(2))*900_000, 0)
		for i, p := range points {
			points[i] = far.Add(V(float64(int(p.X*grid))/grid, float64(int(p.Y*grid))/grid))
		}
		if random.IntN(2) == 0 {
			points[random.IntN(len(points))] = points[random.IntN(len(points))]
		}
		_, _, got := crossing(points)
		if points = slices.Compact(points); points[0] == points[len(points)-1] {
			points = points[1:]
		}
		n, want := len(points), false
		at := func(i int) *edge {
			return &edge{Around(points[i], 0).Include(points[(i+1)%n]), points[(i+n-1)%n], points[i], points[(i+1)%n]}
		}
		for i := range n {
			for j := range i {
				want = want || at(i).crosses(at(j))
			}
		}
		if found[want]++; got != want {
			t.Fatalf("crossing is %v for %v", got, points)
		}
	}
	if found[true] < 200 || found[false] < 200 {
		t.Errorf("the polygons are too alike: %v", found)
	}
}

func TestCornersSkipNothingInsideATriangle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	points, all := star(random, 300), make([]int, 300)
	for i := range all {
		all[i] = i
	}
	tree := newCorners(points, all)
	for range 500 {
		a, b, c := points[random.IntN(300)], points[random.IntN(300)], points[random.IntN(300)]
		bounds, visited := Around(a, 0).Include(b).Include(c), map[int]bool{}
		tree.some(a, b, c, bounds, func(i int) bool {
			visited[i] = true
			return false
		})
		for i, p := range points {
			if !visited[i] && bounds.Contains(p) && side(a, b, p) >= 0 && side(b, c, p) >= 0 && side(c, a, p) >= 0 {
				t.Fatalf("%v is in %v %v %v", p, a, b, c)
			}
		}
	}
}

// BenchmarkSpikes checks and triangulates a star, and reports what 10,000 vertices cost against 1,000.
func BenchmarkSpikes(b *testing.B) {
	var took [2]time.Duration
	for b.Loop() {
		for i, points := range [][]Vec{spikes(1000), spikes(10_000)} {
			start := time.Now()
			if _, _, crosses := crossing(points); crosses || len(Triangulate(points)) != len(points)-2 {
				b.Fatal("the star is not sound")
			}
			took[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(took[1])/float64(took[0]), "times-for-10x")
}
