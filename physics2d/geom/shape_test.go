package geom

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func star(random *rand.Rand, n int) []Vec {
	points, winding := make([]Vec, n), float64(2*random.IntN(2)-1)
	for i := range points {
		points[i] = Dir(winding * float64(i) * 360 / float64(n)).Scale(0.5 + 2*random.Float64())
	}
	return points
}

// Every other method is checked against the outline.
func TestShapeMethodsAgree(t *testing.T) {
	const tolerance = 1e-3
	random := rand.New(rand.NewPCG(1, 2))
	point := func() Vec { return V(random.NormFloat64(), random.NormFloat64()) }
	areas := map[Kind]float64{Circle: math.Pi, Box: 3, Capsule: math.Pi/4 + 2}
	for range 200 {
		for _, s := range []Shape{NewCircle(1), NewBox(3, 1), NewCapsule(0.5, 2), NewPolygon(star(random, 9)), NewPolyline(star(random, 9))} {
			pose, p, dir := Pose{point(), 360 * random.Float64()}, point(), point().Unit()
			outline := s.AppendOutline(nil, pose, tolerance)
			bounds, reach, support, gap := Around(outline[0], 0), 0.0, math.Inf(-1), math.Inf(1)
			for i, v := range outline {
				bounds, reach, support = bounds.Include(v), max(reach, v.Dist(pose.At)), max(support, v.Dot(dir))
				if i > 0 || s.Kind != Polyline {
					gap = min(gap, NearestOnSegment(outline[(i+len(outline)-1)%len(outline)], v, p).Dist(p))
				}
			}
			if s.Kind != Polyline && encloses(outline, p) {
				gap = 0
			}
			got := s.Bounds(pose)
			for i, miss := range []float64{got.Min.X - bounds.Min.X, got.Max.Y - bounds.Max.Y, s.Reach() - reach,
				s.Support(pose, dir).Dot(dir) - support, s.Nearest(pose, p).Dist(p) - gap} {
				if math.Abs(miss) > tolerance {
					t.Fatalf("%v: check %d is out by %v", s.Kind, i, miss)
				}
			}
			if gap == 0 && !s.Contains(pose, p) || gap > tolerance && s.Contains(pose, p) {
				t.Fatalf("%v: Contains is wrong at a gap of %v", s.Kind, gap)
			}
			if area := SignedArea(outline); s.Kind == Polygon && area <= 0 || areas[s.Kind] > 0 && math.Abs(area-areas[s.Kind]) > 0.01 {
				t.Fatalf("%v: the outline's area is %v", s.Kind, area)
			}
		}
	}
}

func TestValidate(t *testing.T) {
	for _, test := range []struct {
		shape Shape
		want  string
	}{
		{Shape{}, ""}, {NewCapsule(1, 0), ""},
		{NewPolygon([]Vec{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {0, 0}}), ""},
		{NewPolygon(star(rand.New(rand.NewPCG(1, 2)), 10000)), ""},
		{NewPolyline([]Vec{{0, 0}, {2, 2}, {2, 0}, {0, 2}}), ""},
		{NewCircle(0), "radius"}, {NewCircle(math.NaN()), "radius"}, {NewBox(1, math.Inf(1)), "height"}, {NewCapsule(1, -1), "length"},
		{NewPolygon([]Vec{{0, 0}, {1, 0}}), "at least 3"}, {NewPolyline(nil), "at least 2"},
		{NewPolygon([]Vec{{0, 0}, {1, 0}, {math.NaN(), 1}}), "point 3"},
		{NewPolygon([]Vec{{0, 0}, {3, 2}, {2, 0}, {0, 2}}), "crosses itself"},
		{NewPolygon([]Vec{{0, 0}, {1, 1}, {3, 3}, {3, -1}, {1, 1}, {0, 2}}), "crosses itself"},
		{NewPolygon([]Vec{{0, 0}, {1, 1}, {3, 3}, {3, -1}, {0, 2}}), "crosses itself"},
		{NewPolygon([]Vec{{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}, {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}}), ""}, // a keyhole
		{NewPolygon([]Vec{{0, 0}, {1, 1}, {2, 2}}), "no area"}, {NewPolyline([]Vec{{1, 1}, {1, 1}}), "no length"},
		{Shape{Kind: 99}, "unknown"},
	} {
		if err := test.shape.Validate(); (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%v of %d points: got %v, want %q", test.shape.Kind, len(test.shape.Points), err, test.want)
		}
	}
}

func TestTrianglesTileThePolygon(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	polygons := [][]Vec{
		{{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}, {0, 0}},
		{{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}, {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}},
		star(random, 3000),
	}
	for range 200 {
		polygons = append(polygons, star(random, 3+random.IntN(30)))
	}
	for _, polygon := range polygons {
		total := 0.0
		for _, corners := range Triangulate(polygon) {
			a, b, c := polygon[corners[0]], polygon[corners[1]], polygon[corners[2]]
			if total += side(a, b, c) / 2; side(a, b, c) <= 0 || !encloses(polygon, a.Add(b).Add(c).Scale(1.0/3)) {
				t.Fatalf("triangle %v is backwards or outside %v", corners, polygon)
			}
		}
		if want := math.Abs(SignedArea(polygon)); math.Abs(total-want) > 1e-9 {
			t.Fatalf("triangles cover %v of %v in %v", total, want, polygon)
		}
	}
}
