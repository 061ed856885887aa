package geom

// Rect is an axis-aligned rectangle that includes its edges. The zero Rect is the point at the origin.
type Rect struct{ Min, Max Vec }

// Around returns the square that reaches half from centre on every side.
func Around(centre Vec, half float64) Rect { return Rect{centre, centre}.Grow(half) }

// Union returns the smallest rectangle that holds r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{Vec{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)}, Vec{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)}}
}

// Include returns the smallest rectangle that holds r and p.
func (r Rect) Include(p Vec) Rect { return r.Union(Rect{p, p}) }

// Grow moves every side outward by d.
func (r Rect) Grow(d float64) Rect {
	return Rect{Vec{r.Min.X - d, r.Min.Y - d}, Vec{r.Max.X + d, r.Max.Y + d}}
}

// Center returns the middle.
func (r Rect) Center() Vec { return r.Min.Add(r.Max).Scale(0.5) }

// Size returns the width and height.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Contains reports whether p is in r or on its edge.
func (r Rect) Contains(p Vec) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}

// Holds reports whether all of s is in r or on its edge.
func (r Rect) Holds(s Rect) bool { return r.Contains(s.Min) && r.Contains(s.Max) }

// Overlaps reports whether r and s share a point.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}
