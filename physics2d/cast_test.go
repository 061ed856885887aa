package physics2d

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"
	"testing"

	"sightline/physics2d/geom"
)

func sweepOf(shape geom.Shape, x0, y0, x1, y1 float64) Cast {
	offset := geom.V(x1-x0, y1-y0)
	return Cast{From: geom.V(x0, y0), Dir: offset.Unit(), Length: offset.Len(), Shape: shape}
}

func ray(x0, y0, x1, y1 float64) Cast { return sweepOf(geom.Shape{}, x0, y0, x1, y1) }

func sameHit(a, b Hit) bool {
	return a.Inside == b.Inside && math.Abs(a.Distance-b.Distance) < 1e-6 && a.Point.Dist(b.Point) < 1e-6 && a.Normal.Dist(b.Normal) < 1e-6
}

func TestCastCases(t *testing.T) {
	at := func(distance, x, y, nx, ny float64) *Hit {
		return &Hit{Distance: distance, Point: geom.V(x, y), Normal: geom.V(nx, ny)}
	}
	inside := func(x, y float64) *Hit { return &Hit{Point: geom.V(x, y), Normal: geom.V(-1, 0), Inside: true} }
	one := func(shape geom.Shape) []Body { return []Body{bodyAt(Static, shape, 0, 0)} }
	ball, square := geom.NewCircle(1), []Body{slab(0, 4, 0, 4)}
	crack := []Body{slab(1, 2, 0, 1), slab(0, 1, 1, 2)}
	cup := one(geom.NewPolygon(points(0, 0, 3, 0, 6, 0, 6, 4, 5, 4, 5, 1, 3, 1, 1, 1, 1, 4, 0, 4)))
	fence := one(geom.NewPolyline(points(0, 0, 2, 0, 4, 0, 4, 4, 0, 4)))
	for _, test := range []struct {
		name   string
		bodies []Body
		cast   Cast
		want   *Hit
	}{
		{"thick cast", []Body{slab(4, 6, 0.5, 2), slab(90, 91, 90, 91)}, sweepOf(ball, 0, 0, 10, 0), at(3.133975, 4, 0.5, -0.866025, -0.5)},
		{"start inside", one(ball), ray(0, 0, 5, 0), inside(0, 0)},
		{"wholly inside a box", square, ray(1, 2, 3, 2), inside(1, 2)},
		{"wholly inside a polygon", one(geom.NewPolygon(points(0, 0, 4, 0, 4, 4, 0, 4))), ray(1, 2, 3, 2), inside(1, 2)},
		{"wholly round a polyline", fence, sweepOf(geom.NewBox(20, 20), 1, 1, 2, 1), inside(1, 1)},
		{"diagonal crack", crack, ray(0.5, 0.5, 1.5, 1.5), at(0.707107, 1, 1, -1, 0)},
		{"diagonal crack backwards", crack, ray(1.5, 1.5, 0.5, 0.5), at(0.707107, 1, 1, 0, 1)},
		{"seam", []Body{slab(4, 6, 0, 1), slab(4, 6, 1, 2)}, ray(3.8, 0.9, 4.2, 1.1), at(0.223607, 4, 1, -1, 0)},
		{"seam in the other order", []Body{slab(4, 6, 1, 2), slab(4, 6, 0, 1)}, ray(3.8, 0.9, 4.2, 1.1), at(0.223607, 4, 1, -1, 0)},
		{"capsule end", []Body{bodyAt(Static, geom.NewCapsule(1, 4), 2, 0)}, ray(-3, 0.5, 0, 0.8), at(2.330102, -0.681462, 0.731854, -0.681462, 0.731854)},
		{"graze a circle", one(ball), ray(-3, 1, 3, 1), at(3, 0, 1, 0, 1)},
		{"graze a box", square, ray(-1, 4, 9, 4), at(1, 0, 4, -1, 0)},
		{"just miss a box", square, ray(-1, 4.000001, 9, 4.000001), nil},
		{"end on a surface", square, ray(-1, 1, 0, 1), at(1, 0, 1, -1, 0)},
		{"end just short", square, ray(-1, 1, -0.000001, 1), nil},
		{"polyline end on", fence, ray(-2, 0, 1, 0), at(2, 0, 0, -1, 0)},
		{"box face to face", square, sweepOf(geom.NewBox(2, 1), -5, 1, 5, 1), at(4, 0, 1, -1, 0)},
		{"touch and enter", square, ray(0, 1, 1, 1), at(0, 0, 1, -1, 0)},
		{"touch and leave", square, ray(0, 1, -1, 2), nil},
		{"touch and slide", square, ray(1, 0, 9, 0), nil},
		{"touch a corner and enter", square, ray(0, 0, 2, 1), at(0, 0, 0, -1, 0)},
		{"touch a corner and pass", square, ray(0, 0, 1, -1), nil},
		{"touch a circle and pass", one(ball), ray(0, 1, 5, 1), nil},
		{"touch a circle and enter", one(ball), ray(0, 1, 1, 0), at(0, 0, 1, 0, 1)},
		{"touch with no length", square, Cast{From: geom.V(0, 1), Dir: geom.V(1, 0)}, nil},
		{"inside with no direction", square, Cast{From: geom.V(1, 1), Length: 3}, inside(1, 1)},
		{"ball touches and enters", square, sweepOf(ball, -1, 1, 0, 3), at(0, 0, 1, -1, 0)},
		{"ball touches and rolls", square, sweepOf(ball, 1, 5, 9, 5), nil},
		{"ball touches and leaves", square, sweepOf(ball, -1, 1, -5, 1), nil},
		{"box touches and slides", square, sweepOf(geom.NewBox(2, 2), 1, 5, 9, 5), nil},
		{"ball rolls to the far side of a cup", cup, sweepOf(geom.NewCircle(0.5), 1.5, 1.5, 9, 1.5), at(3, 5, 1.5, -1, 0)},
		{"ray slides to the far side of a cup", cup, ray(2, 1, 9, 1), at(3, 5, 1, -1, 0)},
		{"ray slides off a cup", cup, ray(1, 0, 9, 0), nil},
		{"ray crosses a cup", cup, ray(1, 2, 9, 2), at(4, 5, 2, -1, 0)},
		{"ray leaves a polyline", fence, ray(1, 0, 1, -3), nil},
		{"ray leaves a polyline for its corner", fence, ray(1, 0, 7, 8), at(5, 4, 4, 0, -1)},
	} {
		w := worldOf(test.bodies...)
		got, found := w.First(test.cast, everything)
		if found != (test.want != nil) || found && !sameHit(got, *test.want) {
			t.Errorf("%s: got %+v (%v), want %+v", test.name, got, found, test.want)
		}
		if _, found := w.First(test.cast, Filter{Mask: AllLayers, SkipInside: true}); found != (test.want != nil && !test.want.Inside) {
			t.Errorf("%s: with SkipInside, found is %v", test.name, found)
		}
	}
}

func TestHitsAreOrderedAndSingle(t *testing.T) {
	ball := geom.NewCircle(0.5)
	zigzag := geom.NewPolyline(points(0, -9, 0, 9, 1, -9, 2, 9))
	for _, test := range []struct {
		bodies []Body
		cast   Cast
		want   []float64
	}{
		{[]Body{bodyAt(Dynamic, ball, 3, 0), bodyAt(Dynamic, ball, 6, 0), bodyAt(Dynamic, ball, 10, 0), slab(8, 9, -5, 5)}, sweepOf(ball, 0, 0, 12, 0), []float64{2, 5, 7.5, 9}},
		{[]Body{slab(7, 90, -40, 40), slab(5, 5.5, -1, 1)}, ray(0, 0, 99, 0), []float64{5, 7}},
		{[]Body{bodyAt(Static, zigzag, 4, 0)}, ray(0, 0, 99, 0), []float64{4}},
	} {
		for range 2 {
			var got []float64
			for _, hit := range worldOf(test.bodies...).AppendHits(nil, test.cast, everything) {
				got = append(got, hit.Distance)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
			slices.Reverse(test.bodies)
		}
	}
}

func TestFirstOnPassesOtherBodiesToTheNearestOfManyParts(t *testing.T) {
	var posts Body
	for x := range 30 {
		posts.Colliders = append(posts.Colliders, Collider{Shape: geom.NewCircle(0.25), Offset: geom.Pose{At: geom.V(float64(40-x), 0)}})
	}
	hit, found := worldOf(slab(2, 3, -1, 1), posts).FirstOn(2, ray(0, 0, 99, 0), everything)
	if !found || hit.Part != (Part{Body: 2, Index: 29}) || hit.Distance != 10.75 {
		t.Errorf("got %+v (%v)", hit, found)
	}
}

func TestCastsMatchTheOracle(t *testing.T) {
	d, count := newDice(1), 0
	for range 30 {
		w, figures := d.clutter(40, 15)
		for range 100 {
			c, filter := d.cast(15), Filter{Mask: Mask(d.Uint64() | d.Uint64())}
			hits := w.AppendHits(nil, c, filter)
			if first, found := w.First(c, filter); found != (len(hits) > 0) || found && first != hits[0] {
				t.Fatalf("%+v: First gives %+v, AppendHits %+v", c, first, hits)
			}
			for part := range figures {
				i := slices.IndexFunc(hits, func(h Hit) bool { return h.Body == part.Body })
				if first, found := w.FirstOn(part.Body, c, filter); found != (i >= 0) || found && first != hits[i] {
					t.Fatalf("%+v: FirstOn gives %+v, AppendHits %+v", c, first, hits)
				}
			}
			if c.Shape.Kind == geom.None && w.Blocked(c.From, c.From.AddScaled(c.Dir, c.Length), filter) != (len(hits) > 0) {
				t.Fatalf("%+v: Blocked disagrees with %+v", c, hits)
			}
			for part, target := range figures {
				want := -1.0
				if filter.Mask.Has(w.Colliders(part.Body)[part.Index].Layer) {
					want = c.creep(target)
				}
				i := slices.IndexFunc(hits, func(h Hit) bool { return h.Part == part })
				if (i >= 0) != (want >= 0) || i >= 0 && (math.Abs(hits[i].Distance-want) > 1e-6 || hits[i].Inside != (want == 0)) {
					t.Fatalf("%+v on %+v: got %+v, want %v", c, part, hits, want)
				}
				if want <= 0 {
					continue
				}
				count++
				// The point is on both shapes, and backing off along the normal opens the gap at the full rate.
				hit, backed := hits[i], c
				backed.From = c.From.AddScaled(hit.Normal, 1e-6)
				if dot(hit.Point).distance(target) > 1e-8 || dot(hit.Point).distance(c.figureAt(hit.Distance)) > 1e-8 ||
					math.Abs(backed.figureAt(hit.Distance).distance(target)-1e-6) > 1e-8 {
					t.Fatalf("%+v: wrong point or normal in %+v", c, hit)
				}
			}
		}
	}
	if count < 1500 {
		t.Errorf("only %d hits were checked", count)
	}
}

// Whole numbers make every kind of exact graze, touch and tie.
func TestBoxAndEqualPolygonAgree(t *testing.T) {
	d := newDice(2)
	outline := points(-2, -1, 0, -1, 2, -1, 2, 1, 2, 1, -2, 1)
	reversed := slices.Clone(outline)
	slices.Reverse(reversed)
	shapes := []geom.Shape{geom.NewBox(4, 2), geom.NewPolygon(outline), geom.NewPolygon(reversed)}
	swept := []geom.Shape{{}, geom.NewCircle(1), geom.NewBox(2, 2), geom.NewCapsule(1, 2)}
	whole := func() geom.Vec { return geom.V(float64(d.IntN(11)-5), float64(d.IntN(9)-4)) }
	for range 200 {
		pose := geom.Pose{At: d.point(300), Facing: []float64{0, 90, d.between(0, 360)}[d.IntN(3)]}
		w := NewWorld()
		for i, shape := range shapes {
			w.Put(BodyID(i+1), Body{Motion: Motion{Pose: pose}, Colliders: []Collider{{Shape: shape}}})
		}
		for range 300 {
			from, to := whole(), whole()
			a, b := pose.ToWorld(from), pose.ToWorld(to)
			c := sweepOf(swept[d.IntN(4)], a.X, a.Y, b.X, b.Y)
			hits := w.AppendHits(nil, c, everything)
			if len(hits) != 0 && (len(hits) != 3 || !sameHit(hits[0], hits[1]) || !sameHit(hits[0], hits[2])) {
				t.Fatalf("%v from %v to %v at %v: %+v", c.Shape.Kind, from, to, pose, hits)
			}
		}
	}
}

func TestNoRayLeaksThroughACorner(t *testing.T) {
	d := newDice(3)
	for range 100 {
		pose := d.pose([]float64{1, 1e3, 1e6}[d.IntN(3)])
		ring := d.star(24, 5)
		w := NewWorld()
		for i, p := range ring {
			w.Put(BodyID(i+1), bodyAt(Static, geom.NewPolyline([]geom.Vec{pose.ToWorld(p), pose.ToWorld(ring[(i+1)%len(ring)])}), 0, 0))
		}
		for _, p := range ring {
			if !w.Blocked(pose.At, pose.ToWorld(p.Scale(3)), everything) || !w.Blocked(pose.At, pose.ToWorld(p), everything) {
				t.Fatalf("a ray from %v leaks at %v", pose, p)
			}
		}
	}
}

func TestLargeOutlinesMatchTheOracle(t *testing.T) {
	d := newDice(4)
	for _, shape := range []geom.Shape{geom.NewPolygon(d.star(301, 10)), geom.NewPolyline(d.star(257, 10))} {
		pose := d.pose(3)
		w, target := worldOf(Body{Motion: Motion{Pose: pose}, Colliders: []Collider{{Shape: shape}}}), figureOf(shape, pose)
		for range 150 {
			c := d.cast(20)
			hit, found := w.First(c, everything)
			if want := c.creep(target); found != (want >= 0) || found && math.Abs(hit.Distance-want) > 1e-6 {
				t.Fatalf("%v, %+v: got %+v, want %v", shape.Kind, c, hit, want)
			}
		}
	}
}

type referenceShape struct {
	Circle            float64
	Box               geom.Vec
	Capsule           struct{ Radius, Length float64 }
	Polygon, Polyline []geom.Vec
}

func (r referenceShape) shape() geom.Shape {
	for _, s := range []geom.Shape{geom.NewCircle(r.Circle), geom.NewBox(r.Box.X, r.Box.Y),
		geom.NewCapsule(r.Capsule.Radius, r.Capsule.Length), geom.NewPolygon(r.Polygon), geom.NewPolyline(r.Polyline)} {
		if s.Validate() == nil {
			return s
		}
	}
	return geom.Shape{}
}

func TestReferenceCasts(t *testing.T) {
	data, err := os.ReadFile("../../shared/casts.json")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the reference casts are not here")
	}
	var cases []struct {
		Cast, Collider struct {
			geom.Pose
			Length float64
			Shape  referenceShape
		}
		Distance *float64
	}
	if err := errors.Join(err, json.Unmarshal(data, &cases)); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases: %v", len(cases), err)
	}
	for i, c := range cases {
		w := worldOf(Body{Motion: Motion{Pose: c.Collider.Pose}, Colliders: []Collider{{Shape: c.Collider.Shape.shape()}}})
		hit, found := w.First(Cast{c.Cast.At, geom.Dir(c.Cast.Facing), c.Cast.Length, c.Cast.Shape.shape()}, everything)
		if found != (c.Distance != nil) || found && math.Abs(hit.Distance-*c.Distance) > 1e-6 {
			t.Errorf("case %d: got %+v (%v) for %+v", i, hit, found, c)
		}
	}
}
