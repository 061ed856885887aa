package solid

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"sightline/physics2d/geom"
)

// intersect clips one anticlockwise convex ring by another.
func intersect(ring, by []geom.Vec) []geom.Vec {
	for i, a := range by {
		side := func(p geom.Vec) float64 { return by[(i+1)%len(by)].Sub(a).Cross(p.Sub(a)) }
		var kept []geom.Vec
		for j, p := range ring {
			q := ring[(j+1)%len(ring)]
			if side(p) >= 0 {
				kept = append(kept, p)
			}
			if side(p) >= 0 != (side(q) >= 0) {
				kept = append(kept, p.Lerp(q, side(p)/(side(p)-side(q))))
			}
		}
		ring = kept
	}
	return ring
}

// byInclusionExclusion adds and subtracts the intersections of every subset.
func byInclusionExclusion(rings [][]geom.Vec) (area float64) {
	for subset := uint(1); subset < 1<<len(rings); subset++ {
		common := rings[bits.TrailingZeros(subset)]
		for i := bits.TrailingZeros(subset) + 1; i < len(rings); i++ {
			if subset>>i&1 == 1 {
				common = intersect(common, rings[i])
			}
		}
		for i, p := range common {
			area += p.Cross(common[(i+1)%len(common)]) * (float64(bits.OnesCount(subset)%2) - 0.5)
		}
	}
	return area
}

func TestAreaAgreesWithInclusionExclusion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 150 {
		var s Set
		var rings [][]geom.Vec
		for range 1 + random.IntN(8) {
			// Whole numbers and eighths of a turn make many edges and corners coincide.
			pose := geom.Pose{At: geom.V(float64(random.IntN(5)), float64(random.IntN(5))), Facing: float64(45 * random.IntN(8))}
			size := geom.V(float64(1+random.IntN(4)), float64(1+random.IntN(4)))
			shape := geom.NewBox(size.X, size.Y)
			switch random.IntN(4) {
			case 0:
				pose.Facing = 0
				s.Boxes = append(s.Boxes, shape.Bounds(pose))
				rings = append(rings, shape.AppendOutline(nil, pose, 1))
				continue
			case 1:
				shape = geom.NewPolygon(Oval(geom.V(size.X/4, 0), geom.V(0, -size.Y/4)))
			case 2:
				shape = geom.NewPolygon([]geom.Vec{{}, {X: size.X}, {Y: size.Y}})
			}
			s.Pieces = append(s.Pieces, Piece{pose, shape})
			rings = append(rings, shape.AppendOutline(nil, pose, 1))
		}
		got, exact := Area([]Set{s})
		if want := byInclusionExclusion(rings); !exact || math.Abs(got-want) > 1e-9 {
			t.Fatalf("trial %d: area %v (exact %v), want %v", trial, got, exact, want)
		}
	}
}

func TestAreaOfConcaveShapesAgreesWithCountingCells(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	u := geom.NewPolygon([]geom.Vec{{}, {X: 7}, {X: 7, Y: 9}, {X: 5, Y: 9}, {X: 5, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 6}, {Y: 6}})
	for range 10 {
		var s Set
		for range 60 {
			s.Pieces = append(s.Pieces, Piece{geom.Pose{At: geom.V(float64(10+random.IntN(40)), float64(10+random.IntN(40))), Facing: float64(90 * random.IntN(4))}, u})
		}
		want := 0.0
		for i := range 60 * 60 {
			if covers(s, geom.V(float64(i%60)+0.5, float64(i/60)+0.5)) > 0 {
				want++
			}
		}
		if got, _ := Area([]Set{s}); math.Abs(got-want) > 1e-9 {
			t.Fatalf("area %v, want %v", got, want)
		}
	}
}

func TestAreaOfCircles(t *testing.T) {
	for _, radius := range []float64{0.3, 1, 40} {
		one := math.Pi * radius * radius
		if got, _ := Area([]Set{{Pieces: []Piece{{Shape: geom.NewCircle(radius)}}}}); math.Abs(got/one-1) > 1e-12 {
			t.Errorf("a circle of radius %v has area %v, want %v", radius, got, one)
		}
		for share := 0.0; share < 1; share += 0.037 {
			apart := 2 * radius * share
			lens := 2 * radius * radius * (math.Acos(share) - share*math.Sqrt(1-share*share))
			two := Set{Pieces: []Piece{{Shape: geom.NewCircle(radius)}, {geom.Pose{At: geom.Dir(17).Scale(apart), Facing: 5}, geom.NewCircle(radius)}}}
			if got, _ := Area([]Set{two}); math.Abs(got-(2*one-lens)) > 0.002*one {
				t.Errorf("circles of radius %v, %v apart, have area %v, want %v", radius, apart, got, 2*one-lens)
			}
		}
	}
}

func TestAreaOfManyCopiesIsThatOfOne(t *testing.T) {
	var s Set
	for range 200 {
		s.Pieces = append(s.Pieces, Piece{geom.Pose{Facing: 30}, geom.NewBox(4, 3)})
	}
	if got, exact := Area([]Set{s}); !exact || math.Abs(got-12) > 1e-9 {
		t.Errorf("area %v (exact %v), want 12", got, exact)
	}
}

func TestAreaSamplesATangleAndSaysSo(t *testing.T) {
	var s Set
	for i := range 20_000 {
		s.Pieces = append(s.Pieces, Piece{geom.Pose{Facing: float64(i) * 180 / 20_000}, geom.NewBox(20, 0.01)})
	}
	if got, exact := Area([]Set{s}); exact || math.Abs(got/(100*math.Pi)-1) > 0.01 {
		t.Errorf("area %v (exact %v), want an estimate of %v", got, exact, 100*math.Pi)
	}
}
