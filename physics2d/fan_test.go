package physics2d

import (
	"math"
	"slices"
	"testing"

	"sightline/physics2d/geom"
)

func TestFanMatchesTheOracle(t *testing.T) {
	const radius, tolerance = 12, 0.002
	d := newDice(7)
	for range 60 {
		w, figures := d.clutter(25, 12)
		from, facing, fov := d.point(8), d.between(-360, 360), []float64{360, 180, d.between(1, 360)}[d.IntN(3)]
		boundary := w.AppendFan(nil, from, facing, fov, radius, tolerance, Filter{Mask: AllLayers, SkipInside: true})
		lit := figure{points: slices.Concat([]geom.Vec{from}, boundary, []geom.Vec{from}), filled: true}
		for range 40 {
			c := Cast{From: from, Dir: geom.Dir(facing + d.between(-fov/2, fov/2)), Length: radius}
			for _, target := range figures {
				if distance := c.creep(target); distance > 0 {
					c.Length = distance
				}
			}
			// Where the sight line ends is on the boundary, and half way along it is within.
			if gap := c.figureAt(c.Length).distance(figure{points: boundary}); gap > tolerance*1.01 || !lit.surrounds(from.AddScaled(c.Dir, c.Length/2)) {
				t.Fatalf("fan from %v facing %v over %v: the sight line %+v ends %v from the boundary", from, facing, fov, c, gap)
			}
		}
	}
}

func TestFanCorners(t *testing.T) {
	var room []Body // tiles round [-2..2] x [-2..2]
	for i := -2.0; i < 2; i++ {
		room = append(room, slab(i, i+1, 2, 3), slab(i, i+1, -3, -2), slab(2, 3, i, i+1), slab(-3, -2, i, i+1))
	}
	for _, test := range []struct {
		name        string
		from        geom.Vec
		facing, fov float64
		want        []geom.Vec
	}{
		{"full turn", geom.V(0, 0), 180, 360, points(2, 0, 2, 2, -2, 2, -2, -2, 2, -2, 2, 0)},
		{"cone", geom.V(1, 0), 0, 90, points(2, -1, 2, 1)},
		{"inside a tile", geom.V(2.5, 0.5), 0, 90, points(2.5, 0.5, 2.5, 0.5)},
		{"on a wall, facing it", geom.V(2, 0.5), 0, 90, points(2, 0.5, 2, 0.5)},
		{"on a wall, facing away", geom.V(2, 0.5), 180, 90, points(0.5, 2, -2, 2, -2, -2, -0.5, -2)},
	} {
		got := worldOf(room...).AppendFan(nil, test.from, test.facing, test.fov, 10, 0.01, everything)
		if !slices.EqualFunc(got, test.want, func(a, b geom.Vec) bool { return a.Dist(b) < 1e-6 }) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestOpenFanIsASector(t *testing.T) {
	for _, fov := range []float64{1e-12, 0.01, 45, 90, 180, 270, 359.999, 360} {
		boundary, area := NewWorld().AppendFan(nil, geom.Vec{}, 30, fov, 10, 0.001, everything), 0.0
		for i := 1; i < len(boundary); i++ {
			area += boundary[i-1].Cross(boundary[i]) / 2
		}
		if want := math.Pi * 100 * fov / 360; math.Abs(area-want) > 0.05 || boundary[0].Dist(geom.Dir(30-fov/2).Scale(10)) > 1e-9 {
			t.Errorf("fov %v: area %v, want %v; starts at %v", fov, area, want, boundary[0])
		}
	}
}
