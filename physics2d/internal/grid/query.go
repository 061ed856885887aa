package grid

import (
	"math"

	"sightline/internal/clamp"
	"sightline/internal/prefetch"
	"sightline/physics2d/geom"
)

// InRect visits the items that overlap r.
func (x *Index) InRect(r geom.Rect, tags Tags, visit func(id int32)) {
	if x.tags&tags == 0 {
		return
	}
	unindexed := x.loose
	if x.depth > 0 && r.Overlaps(x.bounds) {
		clipped := geom.Rect{
			Min: geom.V(clamp.To(r.Min.X, x.bounds.Min.X, x.bounds.Max.X), clamp.To(r.Min.Y, x.bounds.Min.Y, x.bounds.Max.Y)),
			Max: geom.V(clamp.To(r.Max.X, x.bounds.Min.X, x.bounds.Max.X), clamp.To(r.Max.Y, x.bounds.Min.Y, x.bounds.Max.Y)),
		}
		for i := range x.depth {
			l := &x.levels[i]
			b := l.cover(clipped)
			if i == 0 && b.area() > int64(len(x.items)) {
				unindexed = x.items
				break
			}
			if l.tags&tags != 0 {
				l.inBlock(b, &r, tags, visit)
			}
		}
	}
	for i := range unindexed {
		if e := &unindexed[i]; e.tags&tags != 0 && e.overlaps(&r) {
			visit(e.id)
		}
	}
}

func (e *entry) overlaps(r *geom.Rect) bool {
	x, y, w, h := float64(e.centre[0]), float64(e.centre[1]), float64(e.half[0]), float64(e.half[1])
	return x-w <= r.Max.X && x+w >= r.Min.X && y-h <= r.Max.Y && y+h >= r.Min.Y
}

func (l *level) inBlock(b block, r *geom.Rect, tags Tags, visit func(id int32)) {
	if len(l.entries) > 4*prefetch.Crowd && b.area() <= maxCover {
		for y := b.y0; y <= b.y1; y++ {
			for x := b.x0; x <= b.x1; x++ {
				prefetch.Slice(l.contents(l.at(x, y)))
			}
		}
	}
	for y := b.y0; y <= b.y1; y++ {
		for x := b.x0; x <= b.x1; x++ {
			c := l.at(x, y)
			if c.tags&tags == 0 {
				continue
			}
			entries := l.contents(c)
			for i := range entries {
				e := &entries[i]
				if e.tags&tags == 0 || !e.overlaps(r) {
					continue
				}
				// An item is reported from the first cell it shares with the block.
				left, _ := e.span(0)
				bottom, _ := e.span(1)
				if x == max(b.x0, int(l.scale(left))) && y == max(b.y0, int(l.scale(bottom))) {
					visit(e.id)
				}
			}
		}
	}
}

// Sweep is a rectangle moving along its own X axis.
type Sweep struct {
	From, Dir geom.Vec // Dir is a unit vector
	Half      geom.Vec // along and across Dir
	Length    float64  // a visitor may shorten it; below 0 ends the query

	absDir geom.Vec
}

// Along visits the items that s meets, roughly nearest first within each level.
func (x *Index) Along(s *Sweep, tags Tags, visit func(id int32)) {
	if x.tags&tags == 0 {
		return
	}
	s.absDir = geom.V(math.Abs(s.Dir.X), math.Abs(s.Dir.Y))
	unindexed := x.loose
	for i := 0; i < x.depth && s.Length >= 0; i++ {
		// The finest level is the dearest, so it decides whether looking at every item is quicker.
		budget := math.Inf(1)
		if i == 0 {
			budget = float64(len(x.items))
		} else if x.levels[i].tags&tags == 0 {
			continue
		}
		if !x.levels[i].along(s, &x.bounds, budget, tags, visit) {
			unindexed = x.items
			break
		}
	}
	for i := 0; i < len(unindexed) && s.Length >= 0; i++ {
		if e := &unindexed[i]; e.tags&tags != 0 && !s.passes(e) && !s.outOfReach(e) {
			visit(e.id)
		}
	}
}

// passes reports whether e lies to one side of the sweep's path.
func (s *Sweep) passes(e *entry) bool {
	aside := float64(s.Dir.X*(float64(e.centre[1])-s.From.Y)) - float64(s.Dir.Y*(float64(e.centre[0])-s.From.X))
	extent := float64(s.absDir.Y*float64(e.half[0])) + float64(s.absDir.X*float64(e.half[1])) + s.Half.Y
	return aside*aside > extent*extent
}

// outOfReach reports whether e lies behind the sweep's start or beyond its end.
func (s *Sweep) outOfReach(e *entry) bool {
	along := float64(s.Dir.X*(float64(e.centre[0])-s.From.X)) + float64(s.Dir.Y*(float64(e.centre[1])-s.From.Y))
	extent := float64(s.absDir.X*float64(e.half[0])) + float64(s.absDir.Y*float64(e.half[1])) + s.Half.X
	return along < -extent || along-extent > s.Length
}

// along walks the columns of cells that s crosses, where a column lies across the axis that s mostly follows. It does
// nothing and returns false if that would take more than budget cells.
func (l *level) along(s *Sweep, bounds *geom.Rect, budget float64, tags Tags, visit func(id int32)) bool {
	if !l.addressable(s.From) {
		return false
	}
	// From here on X is the major axis and Y the minor.
	major, from, dir, low, high := 0, s.From, s.Dir, bounds.Min, bounds.Max
	columnStride, rowStride := 1, l.stride
	if math.Abs(dir.Y) > math.Abs(dir.X) {
		major, from, dir, low, high = 1, swap(from), swap(dir), swap(low), swap(high)
		columnStride, rowStride = rowStride, columnStride
	}
	step, lead := 1, float64(math.Abs(dir.X)*s.Half.X)+float64(math.Abs(dir.Y)*s.Half.Y)
	if dir.X < 0 {
		step, lead = -1, -lead
	}
	end := func() int { return int(l.scale(clamp.To(from.X+lead+float64(dir.X*s.Length), low.X, high.X))) }
	column, last := int(l.scale(clamp.To(from.X-lead, low.X, high.X))), end()

	// Within a column the path covers the rows from middle-spread to middle+spread.
	inverse := 1 / dir.X
	slope := float64(dir.Y * inverse)
	spread := float64(math.Abs(slope)/2) + float64(s.Half.Y*math.Abs(inverse)*l.inverse) + 1e-4
	if !(float64((last-column)*step+1)*(spread+spread+1) <= budget) {
		return false
	}
	startX, startY := l.scale(from.X)-0.5, l.scale(from.Y)

	cells, wrap := l.cells, len(l.cells)-1
	lastTop, lastBottom := -1, math.MaxInt32
	for ; (last-column)*step >= 0; column += step {
		middle := startY + float64(slope*(float64(column)-startX))
		bottom, top := int(middle-spread), int(middle+spread)
		for row := bottom; row <= top; row++ {
			c := &cells[(column*columnStride+row*rowStride)&wrap]
			if c.tags&tags == 0 {
				continue
			}
			entries := l.contents(c)
			for i := range entries {
				e := &entries[i]
				if s.passes(e) || e.tags&tags == 0 || s.outOfReach(e) {
					continue
				}
				// An item is reported from the first of its cells on the walk. This also rejects the entries of other
				// cells that share the slot.
				x0, x1 := l.cellSpan(e, major)
				y0, y1 := l.cellSpan(e, 1-major)
				if row != max(bottom, y0) || row > y1 || column < x0 || column > x1 ||
					column-step >= x0 && column-step <= x1 && lastBottom <= y1 && lastTop >= y0 {
					continue
				}
				if visit(e.id); s.Length < 0 {
					return true
				}
				last = end()
			}
		}
		lastBottom, lastTop = bottom, top
	}
	return true
}

func (l *level) cellSpan(e *entry, axis int) (first, last int) {
	low, high := e.span(axis)
	return int(l.scale(low)), int(l.scale(high))
}

func swap(v geom.Vec) geom.Vec { return geom.Vec{X: v.Y, Y: v.X} }
