package physics2d

import (
	"math"
	"slices"
	"testing"

	"sightline/physics2d/geom"
)

func TestOverlapsMatchTheOracle(t *testing.T) {
	d := newDice(5)
	for range 10 {
		w, figures := d.clutter(50, 12)
		for range 100 {
			shape, pose := d.shape(geom.Polyline, d.between(0.1, 5)), d.pose(12)
			probe, rect := figureOf(shape, pose), shape.Bounds(pose)
			var overlapping, inRect []Part
			for part, target := range figures {
				if probe.distance(target) <= 0 {
					overlapping = append(overlapping, part)
				}
				bounds := geom.Around(target.points[0], target.radius)
				for _, p := range target.points {
					bounds = bounds.Union(geom.Around(p, target.radius))
				}
				if bounds.Overlaps(rect) {
					inRect = append(inRect, part)
				}
			}
			slices.SortFunc(overlapping, compareParts)
			slices.SortFunc(inRect, compareParts)
			if got := w.AppendOverlaps(nil, shape, pose, everything); !slices.Equal(got, overlapping) {
				t.Fatalf("%+v at %v overlaps %v, want %v", shape, pose, got, overlapping)
			}
			if got := w.AppendInRect(nil, rect, everything); !slices.Equal(got, inRect) {
				t.Fatalf("%v holds %v, want %v", rect, got, inRect)
			}
		}
	}
}

func TestTouchingIsOverlapping(t *testing.T) {
	w := worldOf(slab(0, 1, 0, 1), slab(1, 2, 0, 1), slab(2.001, 3, 0, 1))
	if got := w.AppendOverlaps(nil, geom.NewBox(1, 1), geom.Pose{At: geom.V(1.5, 1.5)}, everything); !slices.Equal(got, []Part{{1, 0}, {2, 0}}) {
		t.Errorf("got %v", got)
	}
}

func TestNearestMatchesTheOracle(t *testing.T) {
	d := newDice(6)
	for range 10 {
		w, figures := d.clutter(30, 20)
		for range 200 {
			p, within := d.point(30), []float64{1, 5, math.Inf(1)}[d.IntN(3)]
			want := math.Inf(1)
			for _, target := range figures {
				want = min(want, dot(p).distance(target))
			}
			hit, found := w.Nearest(p, within, everything)
			if found != (want <= within) || found && (hit.Inside != (want < 0) || math.Abs(hit.Distance-max(want, 0)) > 1e-9) {
				t.Fatalf("from %v: got %+v (%v), want %v", p, hit, found, want)
			}
			if found && (hit.Point.AddScaled(hit.Normal, hit.Distance).Dist(p) > 1e-9 || dot(hit.Point).distance(figures[hit.Part]) > 1e-9) {
				t.Fatalf("from %v: wrong point or normal in %+v", p, hit)
			}
		}
	}
}

func TestNearestPointsOutward(t *testing.T) {
	for _, wall := range []Body{slab(0, 4, 0, 4), bodyAt(Static, geom.NewPolygon(points(0, 0, 0, 4, 4, 4, 4, 0)), 0, 0), bodyAt(Static, geom.NewCircle(2), 2, 2)} {
		for _, x := range []float64{3, 4, 5} {
			if hit, _ := worldOf(wall).Nearest(geom.V(x, 2), 9, everything); hit.Normal != geom.V(1, 0) || hit.Inside != (x == 3) {
				t.Errorf("%v from x = %v: %+v", wall.Colliders[0].Shape.Kind, x, hit)
			}
		}
	}
}
