package region

import (
	"cmp"
	"math"
	"slices"

	"sightline/physics2d/geom"
)

// gatesPerSide is how many gates an open side of a region has.
const gatesPerSide = 8

// A border is the line that two regions share. Each of them works out the same gates on it.
type border struct {
	line  geom.Rect
	gates int
}

// placeGates puts gates on each open stretch of the region's borders. Some may be inside thick walls, where no
// path leads to them.
func (a *Atlas) placeGates(r *region) {
	square := r.cell.rect()
	a.root.eachLeaf(square, func(other *cell) {
		theirs := other.rect()
		line := geom.Rect{
			Min: geom.V(max(square.Min.X, theirs.Min.X), max(square.Min.Y, theirs.Min.Y)),
			Max: geom.V(min(square.Max.X, theirs.Max.X), min(square.Max.Y, theirs.Max.Y)),
		}
		if other == r.cell || line.Min == line.Max {
			return
		}
		known := len(r.gates)
		r.gates = r.appendGates(r.gates, line)
		first := a.number(border{line, len(r.gates) - known})
		for i := range int32(len(r.gates) - known) {
			r.ids, r.beyond = append(r.ids, first+i), append(r.beyond, other)
			r.idsEnd = max(r.idsEnd, first+i+1)
		}
	})
}

// number returns the id of a border's first gate. Ids depend on history, so they order nothing.
func (a *Atlas) number(b border) int32 {
	a.mu.Lock()
	defer a.mu.Unlock()
	first, known := a.borders[b]
	if !known {
		first = a.gates
		a.borders[b] = first
		a.gates += int32(b.gates)
	}
	return first
}

func (r *region) appendGates(gates []geom.Vec, line geom.Rect) []geom.Vec {
	// An upright border is mirrored, to run along X.
	mirror := func(p geom.Vec) geom.Vec {
		if line.Min.X == line.Max.X {
			return geom.V(p.Y, p.X)
		}
		return p
	}
	from, to := mirror(line.Min), mirror(line.Max)
	closed := []span{{to.X, to.X}}
	for i := range r.sides {
		if s := &r.sides[i]; s.bounds().Overlaps(line) {
			if c := (side{mirror(s.a), mirror(s.b), s.reach}).closes(from.Y); c.low <= c.high && c.low < to.X {
				closed = append(closed, c)
			}
		}
	}
	slices.SortFunc(closed, func(p, q span) int { return cmp.Compare(p.low, q.low) })
	open, spacing := from.X, (to.X-from.X)/gatesPerSide
	for _, c := range closed {
		if width := c.low - open; width > 0 {
			count := math.Ceil(width / spacing)
			for i := 0.5; i < count; i++ {
				gates = append(gates, mirror(geom.V(open+float64(width*i/count), from.Y)))
			}
		}
		open = max(open, c.high)
	}
	return gates
}
