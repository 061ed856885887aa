package boxtree

import (
	"math"
	"math/rand/v2"
	"testing"

	"sightline/physics2d/geom"
)

func star(vertices int) []geom.Vec {
	points := make([]geom.Vec, vertices+1)
	for i := range points {
		points[i] = geom.Dir(360 * float64(i) / float64(vertices)).Scale([]float64{20, 4}[i%2])
	}
	return points
}

// leavesMet walks a placed tree, and returns the leaves that meet r and the number of boxes tried.
func leavesMet(t Tree, at, turn geom.Vec, r geom.Rect) (met map[int]bool, tried int) {
	met = map[int]bool{}
	var walk func(n int)
	walk = func(n int) {
		tried++
		switch {
		case !t[n].Placed(at, turn).Meets(r):
		case t.Leaf(n) >= 0:
			met[t.Leaf(n)] = true
		default:
			walk(2 * n)
			walk(2*n + 1)
		}
	}
	walk(1)
	return met, tried
}

func TestNoSideWithinTheMarginOfARectangleIsMissed(t *testing.T) {
	r, near := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		points, perLeaf, margin := star(2+2*r.IntN(400)), 1+r.IntN(12), float64(r.IntN(2))*r.Float64()
		at, turn := geom.V(r.NormFloat64(), r.NormFloat64()).Scale(100), geom.Dir(360*r.Float64())
		window := geom.Around(at.AddScaled(geom.Dir(360*r.Float64()), 22*r.Float64()), 0)
		window.Max = window.Max.Add(geom.V([]float64{r.Float64(), 9, math.Inf(1)}[r.IntN(3)], r.Float64()))
		met, _ := leavesMet(New(points, perLeaf, margin), at, turn, window)
		for i := range points[1:] {
			for along := 0.0; along <= 1; along += 1.0 / 32 {
				p := at.Add(points[i].Lerp(points[i+1], along).Turn(turn)).AddScaled(geom.Dir(float64(i)), margin)
				if !window.Contains(p) {
					continue
				}
				near++
				if !met[i/perLeaf] {
					t.Fatalf("side %d of %d has %v in %v, and was missed", i, len(points)-1, p, window)
				}
			}
		}
	}
	if near < 1000 {
		t.Errorf("only %d points were in a window", near)
	}
}

func TestFewBoxesAreTriedAmongSpikes(t *testing.T) {
	tree := New(star(10_000), 4, 0)
	for degrees := 0.0; degrees < 360; degrees += 7 {
		if _, tried := leavesMet(tree, geom.Vec{}, geom.Dir(20), geom.Around(geom.Dir(degrees).Scale(15), 0.01)); tried > 150 {
			t.Errorf("at %v degrees, %d of %d boxes were tried", degrees, tried, len(tree))
		}
	}
}
