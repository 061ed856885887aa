package geom

// corners is a tree of boxes round some of a polygon's vertices, which are in the order of its outline.
type corners struct {
	indices []int
	bounds  Rect
	halves  *[2]corners // nil for a few
}

func newCorners(polygon []Vec, indices []int) corners {
	const few = 16
	t := corners{indices: indices}
	if half := len(indices) / 2; len(indices) > few {
		t.halves = &[2]corners{newCorners(polygon, indices[:half]), newCorners(polygon, indices[half:])}
		t.bounds = t.halves[0].bounds.Union(t.halves[1].bounds)
		return t
	}
	for n, i := range indices {
		if n == 0 {
			t.bounds = Around(polygon[i], 0)
		}
		t.bounds = t.bounds.Include(polygon[i])
	}
	return t
}

// some reports whether holds is true of a vertex. It may skip those outside an anticlockwise triangle, or its bounds.
func (t *corners) some(a, b, c Vec, bounds Rect, holds func(vertex int) bool) bool {
	if !t.bounds.Overlaps(bounds) || t.rightOf(a, b) || t.rightOf(b, c) || t.rightOf(c, a) {
		return false
	}
	if t.halves != nil {
		return t.halves[0].some(a, b, c, bounds, holds) || t.halves[1].some(a, b, c, bounds, holds)
	}
	for _, i := range t.indices {
		if holds(i) {
			return true
		}
	}
	return false
}

// rightOf reports whether side is negative all over the box. Rounding keeps order, so the leftmost corner decides exactly.
func (t *corners) rightOf(a, b Vec) bool {
	leftmost := t.bounds.Min
	if b.Y < a.Y {
		leftmost.X = t.bounds.Max.X
	}
	if b.X > a.X {
		leftmost.Y = t.bounds.Max.Y
	}
	return side(a, b, leftmost) < 0
}
