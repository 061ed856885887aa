package physics2d

import (
	"math"
	"slices"
	"sync"
	"testing"

	"sightline/physics2d/geom"
)

func TestQueriesSeeChangesAtOnce(t *testing.T) {
	for kind := range Dynamic + 1 {
		w := worldOf(bodyAt(kind, geom.NewBox(4, 0.2), 5, 0))
		expect := func(after string, blocked bool) {
			if w.Blocked(geom.V(0, 1), geom.V(10, 1), everything) != blocked {
				t.Errorf("kind %d after %s: blocked is not %v", kind, after, blocked)
			}
		}
		expect("Put", false)
		w.Face(1, 90)
		expect("Face", true)
		w.Place(1, Motion{Pose: geom.Pose{At: geom.V(5, 9)}})
		expect("Place", false)
		w.Put(1, bodyAt(kind, geom.NewCircle(1), 5, 1))
		expect("replacing", true)
		w.Remove(1)
		expect("Remove", false)
		if w.Has(1) || w.Has(99) || w.Motion(99) != (Motion{}) {
			t.Error("a missing body is there")
		}
	}
}

func TestFilter(t *testing.T) {
	w := NewWorld()
	for i, c := range []Collider{{Layer: 0}, {Layer: 28}, {Layer: 63, Height: 1}, {Layer: NoLayer}, {Layer: 1}, {Layer: 1}} {
		c.Shape = geom.NewCircle(0.1)
		b := bodyAt(Static, c.Shape, float64(i+1), 0)
		if b.Colliders[0], b.Solid = c, i != 4; i == 5 {
			b.Kind = Kinematic
		}
		w.Put(BodyID(i+1), b)
	}
	for _, test := range []struct {
		filter Filter
		want   []BodyID
	}{
		{Filter{}, nil},
		{everything, []BodyID{1, 2, 3, 5, 6}},
		{Filter{Mask: Layer(28).Mask()}, []BodyID{2}},
		{Filter{Mask: AllLayers, Skip: [2]BodyID{1, 6}}, []BodyID{2, 3, 5}},
		{Filter{Mask: Layer(63).Mask() | 1, Height: 1}, []BodyID{1, 3}},
		{Filter{Mask: Layer(63).Mask() | 1, Height: 1.1}, []BodyID{1}},
		{Filter{WallsOnly: true}, []BodyID{1, 2, 3, 4}},
	} {
		var got []BodyID
		for _, hit := range w.AppendHits(nil, ray(0, 0, 9, 0), test.filter) {
			got = append(got, hit.Body)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%+v finds %v, want %v", test.filter, got, test.want)
		}
	}
}

func TestExtentAndWallsVersion(t *testing.T) {
	w := worldOf(slab(1, 2, 1, 2), slab(5, 9, 3, 4), bodyAt(Dynamic, geom.NewCircle(1), 50, 50))
	version := w.WallsVersion()
	expect := func(changed bool, extent ...float64) {
		t.Helper()
		if corners := points(extent...); (w.WallsVersion() != version) != changed || w.Extent() != (geom.Rect{Min: corners[0], Max: corners[1]}) {
			t.Errorf("version %d after %d, extent %v", w.WallsVersion(), version, w.Extent())
		}
		version = w.WallsVersion()
	}
	w.Place(3, Motion{})
	expect(false, 1, 1, 9, 4)
	w.Remove(2)
	expect(true, 1, 1, 2, 2)
	w.Place(1, Motion{})
	expect(true, -0.5, -0.5, 0.5, 0.5)
}

func snapshot(w *World, id BodyID) Body {
	b := w.bodies[id].Body
	b.Motion = w.Motion(id)
	return b
}

func TestAnswersDoNotDependOnHistory(t *testing.T) {
	d := newDice(8)
	w, _ := d.clutter(400, 60)
	for range 3000 {
		id := BodyID(1 + d.IntN(400))
		b := snapshot(w, id)
		if b.At = b.At.Add(d.point([]float64{0.1, 5}[d.IntN(2)])); d.IntN(4) == 0 {
			w.Put(id, b)
		} else {
			w.Place(id, b.Motion)
		}
	}
	fresh := NewWorld()
	fresh.Put(500, bodyAt(Static, geom.NewCircle(1), 1e7, 0))
	for id := BodyID(400); id > 0; id-- {
		fresh.Put(id, snapshot(w, id))
	}
	for range 2000 {
		c := d.cast(60)
		if got, want := w.AppendHits(nil, c, everything), fresh.AppendHits(nil, c, everything); !slices.Equal(got, want) {
			t.Fatalf("%+v: %+v, but in a fresh world %+v", c, got, want)
		}
	}
}

func TestExtremeQueriesGiveNoNaN(t *testing.T) {
	d := newDice(9)
	w, _ := d.clutter(60, 5)
	for i, size := range []float64{1e-200, 1e9, 1e30, 1e200} {
		for j, shape := range []geom.Shape{geom.NewCircle(size), geom.NewBox(size, 1), geom.NewPolygon(d.star(9, size))} {
			w.Put(BodyID(100+3*i+j), bodyAt(Static, shape, size, 0))
		}
	}
	values := []float64{0, 0, 1, -1, 1e-320, 1e-9, 1e9, -1e18, 1e154, 1e300, -math.MaxFloat64, math.Inf(1), math.NaN()}
	pick := func() float64 { return values[d.IntN(len(values))] }
	for range 4000 {
		c := Cast{geom.V(pick(), pick()), geom.V(pick(), pick()), pick(), d.shape(geom.Polyline, pick())}
		hits := w.AppendHits(nil, c, everything)
		if hit, found := w.Nearest(c.From, c.Length, everything); found {
			hits = append(hits, hit)
		}
		for _, hit := range hits {
			if !hit.Point.IsFinite() || !(math.Abs(hit.Normal.Len()-1) < 1e-6) || !(hit.Distance >= 0) {
				t.Fatalf("%+v gives %+v", c, hit)
			}
		}
		w.AppendOverlaps(nil, c.Shape, geom.Pose{At: c.From, Facing: pick()}, everything)
		for _, p := range w.AppendFan(nil, c.From, pick(), pick(), c.Length, 0.1, Filter{Mask: AllLayers, SkipInside: true}) {
			if !p.IsFinite() {
				t.Fatalf("the fan of %+v holds %v", c, p)
			}
		}
	}
}

// queries returns a function that asks one of everything and sums up the answers.
func queries(w *World, seed uint64) func() float64 {
	d := newDice(seed)
	var casts []Cast
	var shapes []geom.Shape
	for range 100 {
		casts, shapes = append(casts, d.cast(20)), append(shapes, d.shape(geom.Polyline, 3))
	}
	hits, parts := make([]Hit, 0, 999), make([]Part, 0, 999)
	return func() (sum float64) {
		for i, c := range casts {
			first, _ := w.First(c, everything)
			nearest, _ := w.Nearest(c.From, 9, everything)
			sum += first.Distance + nearest.Distance + w.Extent().Max.X + float64(len(w.AppendHits(hits, c, everything))+
				len(w.AppendOverlaps(parts, shapes[i], geom.Pose{At: c.From}, everything))+len(w.AppendInRect(parts, geom.Around(c.From, 12), everything)))
			if w.Blocked(c.From, c.Dir, everything) {
				sum++
			}
		}
		return sum
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	w, _ := newDice(10).clutter(200, 20)
	ask := queries(w, 11)
	if n := testing.AllocsPerRun(3, func() { ask() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestConcurrentQueriesAndWorlds(t *testing.T) {
	w, _ := newDice(12).clutter(200, 20)
	type outcome struct {
		sum  float64
		fan  int
		hash uint64
	}
	var outcomes [4]outcome
	var group sync.WaitGroup
	for i := range outcomes {
		group.Go(func() {
			outcomes[i] = outcome{queries(w, 13)(), len(w.AppendFan(nil, geom.V(30, 0), 0, 360, 40, 0.01, everything)), jostle(jostlingScene(1), 0, 70)}
		})
	}
	group.Wait()
	if len(slices.Compact(outcomes[:])) != 1 {
		t.Errorf("outcomes differ: %v", outcomes)
	}
}
