package nav

import (
	"math"
	"slices"
	"sync/atomic"

	"sightline/ai/nav/internal/outline"
	"sightline/internal/boxtree"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A view is a wedge in which to look for the next corner of a path. In its own
// frame X runs along the axis, and a direction is the slope Y/X.
//
// It is surveyed outward in bands, each at least twice as deep as the last, and only as
// far as a search asks. Walls cast shadows that close spans of slopes; once all
// are closed the view ends. So a corner's cost depends on what can be seen from
// it, and not on the size of the level.
type view struct {
	origin, axis geom.Vec
	slope        float64
	depth        float64 // of its first band
	loose        bool    // the origin is a path's end, not a corner
}

// A band is what a view holds between two depths.
type band struct {
	links []link
	far   float64
	open  []span // the slopes that see past far, in order
	work  int    // what the survey cost, charged to every search that uses it
	next  atomic.Pointer[band]
}

// A link is a clear straight line to a turn.
type link struct {
	turn
	length float64
}

type span struct{ low, high float64 }

// meets reports whether a box, in the view's frame, may reach into the slopes between two depths.
func (s span) meets(b boxtree.Box, near, far float64) bool {
	within := geom.Rect{Min: geom.V(near, min(s.low*near, s.low*far)), Max: geom.V(far, max(s.high*near, s.high*far))}
	left, right := geom.V(-s.high, 1), geom.V(s.low, -1)
	return b.Meets(within) && b.Centre.Dot(left) <= b.Reach(left) && b.Centre.Dot(right) <= b.Reach(right)
}

// A shadow is that of one side, from its near end to its far one. It hides its slopes beyond the far end, and
// whatever is behind the side itself.
type shadow struct {
	span
	near, far geom.Vec
}

func (sh *shadow) hides(p geom.Vec, slope float64) bool {
	if slope <= sh.low || slope >= sh.high {
		return false
	}
	along := sh.far.Sub(sh.near)
	return sh.far.X < p.X || p.Cross(sh.near)*p.Cross(sh.far) < 0 && along.Cross(sh.near)*along.Cross(p.Sub(sh.near)) > 0
}

// firstDepth is that of most views' first band, in metres.
const firstDepth = 6

// A surveyor holds the scratch memory for surveying.
type surveyor struct {
	parts     []physics2d.Part
	stretches []*stretch
	shadows   []shadow
}

// survey fills b, reusing its memory, with the band after previous, which is nil for the first.
func (s *surveyor) survey(g *graph, v view, previous, b *band) {
	near := 0.0
	b.links, b.work = b.links[:0], 0
	if previous == nil {
		b.far, b.open = v.depth, append(b.open[:0], span{-v.slope, v.slope})
	} else {
		near = previous.far
		b.far, b.open = max(2*near, min(16*near, firstDepth)), append(b.open[:0], previous.open...)
	}
	all := span{b.open[0].low, b.open[len(b.open)-1].high}
	s.gather(g, v, all, b.open, near, b.far)
	b.work += len(s.parts)

	s.shadows = s.shadows[:0]
	for _, st := range s.stretches {
		s.shade(v, st, st.thickness+g.radius, all, b.far)
	}
	for _, st := range s.stretches {
		b.work += 1 + len(st.corners)/8
		for i := range st.corners {
			c := &st.corners[i]
			step := c.At.Sub(v.origin)
			sides := c.Sides(step, v.loose)
			if sides == [2]bool{} {
				continue
			}
			p := step.Unturn(v.axis)
			if p.X <= max(near, 1e-9) || p.X > b.far || s.hidden(b.open, p) {
				continue
			}
			b.work += 4
			if !g.clear(v.origin, c.At) {
				continue
			}
			for side, ok := range sides {
				if ok {
					b.links = append(b.links, link{turn{c, int32(side)}, step.Len()})
				}
			}
		}
	}
	for _, sh := range s.shadows {
		b.open = subtract(b.open, sh.span)
	}
}

// gather finds the stretches that may reach into the given slopes and depths. Of a long outline, it finds only those
// that may reach into the open spans among the slopes.
func (s *surveyor) gather(g *graph, v view, slopes span, open []span, near, far float64) {
	bounds := geom.Around(v.toWorld(near, slopes.low), 0).Include(v.toWorld(near, slopes.high)).
		Include(v.toWorld(far, slopes.low)).Include(v.toWorld(far, slopes.high))
	s.parts = g.appendInRect(s.parts[:0], bounds.Grow(g.overhang()))
	s.stretches = g.appendStretches(s.stretches[:0], s.parts, func(b boxtree.Box) bool {
		b.Centre, b.Axis = b.Centre.Sub(v.origin).Unturn(v.axis), b.Axis.Unturn(v.axis)
		return slices.ContainsFunc(open, func(o span) bool { return o.meets(b, near, far) })
	})
	left, right := geom.V(1, slopes.high).Unit(), geom.V(1, slopes.low).Unit()
	s.stretches = slices.DeleteFunc(s.stretches, func(st *stretch) bool {
		p, r := st.centre.Sub(v.origin).Unturn(v.axis), st.radius
		return p.X < near-r || p.X > far+r || left.Cross(p) > r || right.Cross(p) < -r
	})
}

// overhang is the farthest that a corner lies from its collider.
func (g *graph) overhang() float64 { return outline.Overhang(g.radius) }

func (v view) toWorld(depth, slope float64) geom.Vec {
	return v.origin.Add(geom.V(depth, depth*slope).Turn(v.axis))
}

// shade adds the shadows of a stretch, as far as it lies before far. Each side
// is widened across the axis only, which stays within its inflated outline.
func (s *surveyor) shade(v view, st *stretch, width float64, slopes span, far float64) {
	const front, seam = 1e-6, 1e-10
	next := st.chain[0].Sub(v.origin).Unturn(v.axis)
	for _, p := range st.chain[1:] {
		a, b := next, p.Sub(v.origin).Unturn(v.axis)
		next = b
		if a.X > b.X {
			a, b = b, a
		}
		if b.X < front || a.X > far {
			continue
		}
		if a.X < front {
			a = geom.V(front, geom.Lerp(a.Y, b.Y, (front-a.X)/(b.X-a.X)))
		}
		if b.X > far {
			b = geom.V(far, geom.Lerp(a.Y, b.Y, (far-a.X)/(b.X-a.X)))
		}
		low := min((a.Y-width)/a.X, (b.Y-width)/b.X) - seam
		high := max((a.Y+width)/a.X, (b.Y+width)/b.X) + seam
		if low < slopes.high && high > slopes.low {
			s.shadows = append(s.shadows, shadow{span{low, high}, a, b})
		}
	}
}

// hidden reports whether p, in the view's frame, is surely out of sight.
func (s *surveyor) hidden(open []span, p geom.Vec) bool {
	slope := p.Y / p.X
	if !slices.ContainsFunc(open, func(o span) bool { return o.low <= slope && slope <= o.high }) {
		return true
	}
	for i := range s.shadows {
		if s.shadows[i].hides(p, slope) {
			return true
		}
	}
	return false
}

func subtract(open []span, cut span) []span {
	for i := len(open) - 1; i >= 0; i-- {
		switch o := open[i]; {
		case cut.high <= o.low || cut.low >= o.high:
		case cut.low <= o.low && cut.high >= o.high:
			open = slices.Delete(open, i, i+1)
		case cut.low <= o.low:
			open[i].low = cut.high
		case cut.high >= o.high:
			open[i].high = cut.low
		default:
			open[i].high = cut.low
			open = slices.Insert(open, i+1, span{cut.high, o.high})
		}
	}
	return open
}

// continues reports whether the view may hold anything beyond b.
func (g *graph) continues(v view, b *band) bool {
	// An empty band costs nothing, while the extent of a huge level is slow to find after a change.
	if open := len(b.open) > 0; !open || b.far < 8*firstDepth {
		return open
	}
	extent := g.world.Extent()
	spread := geom.V(math.Abs(v.axis.X), math.Abs(v.axis.Y)).Dot(extent.Size().Scale(0.5))
	return extent.Center().Sub(v.origin).Dot(v.axis)+spread+g.overhang() >= b.far
}
