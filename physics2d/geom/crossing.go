package geom

import "slices"

// edge runs from a to b. The outline reached a from before.
type edge struct {
	bounds       Rect
	before, a, b Vec
}

// crossing finds two edges at which a polygon passes through itself, and returns where they start.
func crossing(polygon []Vec) (first, second Vec, found bool) {
	polygon = slices.Compact(slices.Clone(polygon))
	if n := len(polygon); n > 1 && polygon[0] == polygon[n-1] {
		polygon = polygon[:n-1]
	}
	n := len(polygon)
	if n < 3 {
		return Vec{}, Vec{}, false
	}
	edges := make([]edge, n)
	for i, a := range polygon {
		b := polygon[(i+1)%n]
		edges[i] = edge{Around(a, 0).Include(b), polygon[(i+n-1)%n], a, b}
	}
	whole := newRun(edges)
	e, f := whole.crossing(&whole)
	if e == nil {
		return Vec{}, Vec{}, false
	}
	if f.bounds.Min.X < e.bounds.Min.X {
		e, f = f, e
	}
	return e.a, f.a, true
}

func (e *edge) crosses(f *edge) bool {
	return e.bounds.Overlaps(f.bounds) && (e.splits(f) && f.splits(e) || e.isCrossedAtStartOf(f) || f.isCrossedAtStartOf(e))
}

// splits reports whether the ends of f lie on opposite sides of e's line.
func (e *edge) splits(f *edge) bool { return side(e.a, e.b, f.a)*side(e.a, e.b, f.b) < 0 }

// isCrossedAtStartOf reports whether f starts on e, and the outline changes sides there rather than just touching.
func (e *edge) isCrossedAtStartOf(f *edge) bool {
	p, back := f.a, e.a
	if !e.bounds.Contains(p) || p == e.b || side(e.a, e.b, p) != 0 {
		return false
	}
	if p == e.a {
		back = e.before
	}
	bearing := func(to Vec) float64 { return to.Sub(p).Unturn(back.Sub(p)).Angle() }
	onward, in, out := bearing(e.b), bearing(f.before), bearing(f.b)
	// Each product is negative for a bearing between the two ways along e, and 0 for one that follows e.
	return in*(in-onward)*out*(out-onward) < 0
}
