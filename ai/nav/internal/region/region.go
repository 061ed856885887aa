package region

import (
	"math"
	"slices"
	"sync"

	"sightline/ai/nav/internal/outline"
	"sightline/internal/page"
	"sightline/physics2d/geom"
)

// A region is all that is known of one square. It never changes, and is dropped when a wall in it does.
//
// A turn is a corner taken one way round: twice the corner's index with the wall on the left, and one more with the
// wall on the right. So turn^1 is the same turn, travelled backward.
type region struct {
	cell    *cell
	dropped bool
	idsEnd  int32 // more than any of its ids

	// These are by gate.
	ids    []int32
	gates  []geom.Vec
	beyond []*cell

	lengths []float32    // between two gates, a row for each; infinite where there is no way
	ways    lists[int32] // the turns from a gate to a later one, by pair

	sides       []side
	sideSieve   sieve
	corners     []outline.Corner
	cornerSieve sieve
	links       lists[link] // from each turn
	gateLinks   lists[link] // from each gate
}

// A link is a clear straight line to a turn.
type link struct {
	turn   int32
	length float32
}

// lists is many short lists in one slice.
type lists[T link | int32] struct {
	items []T
	ends  []int32
}

func (l *lists[T]) at(i int32) []T {
	if i == 0 {
		return l.items[:l.ends[0]]
	}
	return l.items[l.ends[i-1]:l.ends[i]]
}

// end finishes a list, with the items that have been appended since the last.
func (l *lists[T]) end() { l.ends = append(l.ends, int32(len(l.items))) }

func (l *lists[T]) reset() { l.items, l.ends = l.items[:0], l.ends[:0] }

func (l *lists[T]) clone() lists[T] { return lists[T]{slices.Clone(l.items), slices.Clone(l.ends)} }

// pair numbers a gate and an earlier one.
func pair(later, earlier int32) int32 { return later*(later-1)/2 + earlier }

// A builder is the scratch memory for building a region.
type builder struct {
	pieces  []*piece
	sides   []side
	corners []outline.Corner
	found   [][]link // by turn
	links   lists[link]
	ways    lists[int32]
	spread  spread
}

var builders = sync.Pool{New: func() any { return new(builder) }}

func (a *Atlas) build(c *cell) *region {
	page.Yield()
	b := builders.Get().(*builder)
	defer builders.Put(b)
	r := &region{cell: c}
	b.pieces = a.walls.appendSorted(b.pieces[:0], c.rect().Grow(a.sight()))
	b.traceSides(a, r)
	b.traceCorners(a, r)
	clear(b.pieces)
	a.placeGates(r)
	b.linkCorners(r)
	b.joinGates(r)
	return r
}

func (b *builder) traceSides(a *Atlas, r *region) {
	b.sides = b.sides[:0]
	near := r.cell.half + a.sight()
	for _, p := range b.pieces {
		for i := p.first; i < p.last; i++ {
			// The reach is a little more than a cast's, and a little less than what makes a point free.
			s := side{p.loop[i], p.loop[i+1], p.thickness + a.radius + outline.Touch/2}
			way := s.b.Sub(s.a)
			across := math.Abs(way.Cross(r.cell.centre.Sub(s.a))) <= (near+p.thickness)*(math.Abs(way.X)+math.Abs(way.Y))
			if across && between(s.a, s.b).Overlaps(geom.Around(r.cell.centre, near+p.thickness)) {
				b.sides = append(b.sides, s)
			}
		}
	}
	r.sides = slices.Clone(b.sides)
	r.sideSieve = newSieve(r.cell.rect(), len(r.sides), func(i int) geom.Rect { return r.sides[i].bounds() })
}

func (b *builder) traceCorners(a *Atlas, r *region) {
	onWall := func(p geom.Vec) bool {
		return r.anySide(p, func(s *side) bool { return within(p, s.a, s.b, outline.Touch/2) })
	}
	b.corners = b.corners[:0]
	for _, p := range b.pieces {
		near := r.cell.rect().Grow(a.sight() + p.thickness)
		for i := p.first; i < p.last; i++ {
			if near.Contains(p.loop[i]) {
				b.corners = outline.AppendCorners(b.corners, p.loop, int(i), p.thickness, a.radius, onWall)
			}
		}
	}
	area := r.cell.rect().Grow(a.margin())
	r.corners = slices.Clone(slices.DeleteFunc(b.corners, func(c outline.Corner) bool {
		return !area.Contains(c.At) || r.anySide(c.At, func(s *side) bool { return within(c.At, s.a, s.b, s.reach) })
	}))
	r.cornerSieve = newSieve(r.cell.rect(), len(r.corners), func(i int) geom.Rect { return geom.Around(r.corners[i].At, 0) })
}

// A lookout tests lines from one point. Those that follow each other tend to meet the same side.
type lookout struct {
	*region
	last *side
}

func (l *lookout) sees(from, to geom.Vec) (length float32, clear bool) {
	line, exact := newLeg(from, to)
	if l.last != nil && !l.last.aside(&line) && l.last.blocks(&line) {
		return 0, false
	}
	if s := l.blocker(&line); s != nil {
		l.last = s
		return 0, false
	}
	return float32(exact), true
}

// linkCorners finds the clear lines that a taut path can take from one corner to another.
func (b *builder) linkCorners(r *region) {
	for len(b.found) < 2*len(r.corners) {
		b.found = append(b.found, nil)
	}
	look := lookout{region: r}
	for i := range r.corners {
		c := &r.corners[i]
		for j := i + 1; j < len(r.corners); j++ {
			d := &r.corners[j]
			step := d.At.Sub(c.At)
			leaving, arriving := step.Unturn(c.Tangent), step.Unturn(d.Tangent)
			if max(math.Abs(leaving.Y)-float64(c.Slope*math.Abs(leaving.X)), math.Abs(arriving.Y)-float64(d.Slope*math.Abs(arriving.X))) >= 0 {
				continue
			}
			if length, clear := look.sees(c.At, d.At); clear {
				from, to := turnOf(i, leaving.X), turnOf(j, arriving.X)
				b.found[from] = append(b.found[from], link{to, length})
				b.found[to^1] = append(b.found[to^1], link{from ^ 1, length})
			}
		}
	}
	b.links.reset()
	for turn := range 2 * len(r.corners) {
		b.links.items = append(b.links.items, b.found[turn]...)
		b.links.end()
		b.found[turn] = b.found[turn][:0]
	}
	r.links = b.links.clone()
}

// turnOf returns the turn round a corner, for travel that goes so far along its tangent.
func turnOf(corner int, along float64) int32 {
	if along < 0 {
		return int32(2*corner + 1)
	}
	return int32(2 * corner)
}

// appendLinks appends the turns that a taut path from a point can take first.
func (r *region) appendLinks(links []link, from geom.Vec) []link {
	look := lookout{region: r}
	for i := range r.corners {
		c := &r.corners[i]
		sides := c.Sides(c.At.Sub(from), true)
		if sides == [2]bool{} {
			continue
		}
		length, clear := look.sees(from, c.At)
		for way, suits := range sides {
			if clear && suits {
				links = append(links, link{int32(2*i + way), length})
			}
		}
	}
	return links
}

// joinGates finds the shortest way between each two gates.
func (b *builder) joinGates(r *region) {
	b.links.reset()
	for _, at := range r.gates {
		b.links.items = r.appendLinks(b.links.items, at)
		b.links.end()
	}
	r.gateLinks = b.links.clone()

	n := int32(len(r.gates))
	r.lengths = make([]float32, n*n)
	b.ways.reset()
	for from := range n {
		r.lengths[from*n+from] = noWay
		if from > 0 {
			b.spread.run(r, r.gates[from], r.gateLinks.at(from))
		}
		for to := range from {
			length, last := b.spread.to(r.gates[to], r.gateLinks.at(to))
			r.lengths[from*n+to], r.lengths[to*n+from] = length, length
			b.ways.items = b.spread.appendBack(b.ways.items, last)
			b.ways.end()
		}
	}
	r.ways = b.ways.clone()
}
