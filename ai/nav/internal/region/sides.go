package region

import (
	"math"
	"math/bits"

	"sightline/physics2d/geom"
)

// A side is one straight side of a wall. The body's centre must stay farther from it than reach.
type side struct {
	a, b  geom.Vec
	reach float64
}

func (s *side) bounds() geom.Rect { return between(s.a, s.b).Grow(s.reach) }

// within reports whether a point is no farther than a distance from the line between two others.
func within(p, a, b geom.Vec, distance float64) bool {
	way, off := b.Sub(a), p.Sub(a)
	limit, along, length := float64(distance*distance), way.Dot(off), way.LenSq()
	switch {
	case along <= 0:
		return off.LenSq() <= limit
	case along >= length:
		return p.DistSq(b) <= limit
	}
	across := way.Cross(off)
	return float64(across*across) <= float64(limit*length)
}

// A leg is a straight line to be tested against sides.
type leg struct {
	from, to, unit geom.Vec
}

func newLeg(from, to geom.Vec) (l leg, length float64) {
	way := to.Sub(from)
	length = way.Len()
	if length > 0 {
		way = way.Scale(1 / length)
	}
	return leg{from, to, way}, length
}

// aside reports whether all of a side is out of reach on one hand, which is the usual case.
func (s *side) aside(l *leg) bool {
	a, b := l.unit.Cross(s.a.Sub(l.from)), l.unit.Cross(s.b.Sub(l.from))
	return a > s.reach && b > s.reach || a < -s.reach && b < -s.reach
}

func (s *side) blocks(l *leg) bool {
	along := s.b.Sub(s.a)
	if l.unit.Cross(s.a.Sub(l.from))*l.unit.Cross(s.b.Sub(l.from)) < 0 && along.Cross(l.from.Sub(s.a))*along.Cross(l.to.Sub(s.a)) < 0 {
		return true
	}
	return within(s.a, l.from, l.to, s.reach) || within(s.b, l.from, l.to, s.reach) ||
		within(l.from, s.a, s.b, s.reach) || within(l.to, s.a, s.b, s.reach)
}

// A sieve finds which of some rectangles may overlap another. It cuts a square into strips each way, and keeps for
// each strip the set of those that begin by it and the set of those that last until it.
type sieve struct {
	origin geom.Vec
	scale  float64 // strips a metre
	words  []word
}

const strips = 16

// A word is 64 rectangles' bits.
type word struct{ beginsX, lastsX, beginsY, lastsY [strips]uint64 }

// A window is a rectangle in strips.
type window struct{ left, right, bottom, top uint8 }

func newSieve(square geom.Rect, count int, bounds func(int) geom.Rect) sieve {
	s := sieve{square.Min, strips / square.Size().X, make([]word, (count+63)/64)}
	for i := range count {
		w, bit, in := &s.words[i/64], uint64(1)<<(i%64), s.window(bounds(i))
		w.beginsX[in.left] |= bit
		w.lastsX[in.right] |= bit
		w.beginsY[in.bottom] |= bit
		w.lastsY[in.top] |= bit
	}
	for i := range s.words {
		w := &s.words[i]
		for up, down := 1, strips-2; up < strips; up, down = up+1, down-1 {
			w.beginsX[up] |= w.beginsX[up-1]
			w.lastsX[down] |= w.lastsX[down+1]
			w.beginsY[up] |= w.beginsY[up-1]
			w.lastsY[down] |= w.lastsY[down+1]
		}
	}
	return s
}

func (s *sieve) strip(offset float64) uint8 {
	switch x := offset * s.scale; {
	case x >= strips:
		return strips - 1
	case x > 0:
		return uint8(x)
	}
	return 0
}

func (s *sieve) window(r geom.Rect) window {
	return window{s.strip(r.Min.X - s.origin.X), s.strip(r.Max.X - s.origin.X), s.strip(r.Min.Y - s.origin.Y), s.strip(r.Max.Y - s.origin.Y)}
}

func (w *word) in(v window) uint64 {
	return w.beginsX[v.right%strips] & w.lastsX[v.left%strips] & w.beginsY[v.top%strips] & w.lastsY[v.bottom%strips]
}

// blocker returns one of the region's sides that the body would touch along a leg, or nil.
func (r *region) blocker(l *leg) *side {
	v := r.sideSieve.window(between(l.from, l.to))
	for i := range r.sideSieve.words {
		for set := r.sideSieve.words[i].in(v); set != 0; set &= set - 1 {
			if s := &r.sides[64*i+bits.TrailingZeros64(set)]; !s.aside(l) && s.blocks(l) {
				return s
			}
		}
	}
	return nil
}

// anySide reports whether a test passes for one of the sides that may have a point in reach.
func (r *region) anySide(p geom.Vec, test func(*side) bool) bool {
	v := r.sideSieve.window(geom.Rect{Min: p, Max: p})
	for i := range r.sideSieve.words {
		for set := r.sideSieve.words[i].in(v); set != 0; set &= set - 1 {
			if test(&r.sides[64*i+bits.TrailingZeros64(set)]) {
				return true
			}
		}
	}
	return false
}

// A span is a stretch of a line.
type span struct{ low, high float64 }

// closes returns the values of X on the line at Y that are in reach of the side. The span is empty if low > high.
func (s side) closes(y float64) span {
	closed := span{math.Inf(1), math.Inf(-1)}
	take := func(x float64) { closed = span{min(closed.low, x), max(closed.high, x)} }
	for _, end := range [...]geom.Vec{s.a, s.b} {
		if off := math.Abs(end.Y - y); off <= s.reach {
			chord := math.Sqrt((s.reach - off) * (s.reach + off))
			take(end.X - chord)
			take(end.X + chord)
		}
	}
	out := s.b.Sub(s.a).Unit().Perp()
	for _, by := range [...]float64{s.reach, -s.reach} {
		if p, q := s.a.AddScaled(out, by), s.b.AddScaled(out, by); (p.Y > y) != (q.Y > y) {
			take(geom.Lerp(p.X, q.X, (y-p.Y)/(q.Y-p.Y)))
		}
	}
	return closed
}
