package nav

import (
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A fence looks for proof that a route has no path: a ring of walls, each too
// near the next to pass between, with one end of the route inside it. Such a
// ring crosses the straight line between the ends an odd number of times.
//
// It follows only the walls that are joined to one on that line, so it is quick
// where a search is slowest: in a wide level that is cut in two. Like a search,
// it can be paused and resumed.
type fence struct {
	graph *graph
	route
	work int

	seeds   []*stretch        // on the line, and not yet followed
	queue   []*stretch        // reached, but their neighbours are not
	odd     map[*stretch]bool // whether the way from a seed to the chain's first point crosses the line an odd number of times
	parts   []physics2d.Part
	touched []*stretch
}

func newFence(g *graph, r route) *fence {
	f := &fence{graph: g, route: r, odd: map[*stretch]bool{}}
	for _, hit := range g.world.AppendHits(nil, g.cast(r.from, r.to), g.filter) {
		if g.holds(hit.Part) {
			f.parts = append(f.parts, hit.Part)
		}
	}
	f.seeds = g.appendStretches(nil, f.parts)
	return f
}

// run goes on until the total work passes limit, and reports whether it has found a ring.
func (f *fence) run(limit int) (parted bool) {
	for f.work <= limit && len(f.queue)+len(f.seeds) > 0 {
		if len(f.queue) == 0 {
			if _, reached := f.odd[f.seeds[0]]; !reached {
				f.odd[f.seeds[0]], f.queue = false, append(f.queue, f.seeds[0])
			}
			f.seeds = f.seeds[1:]
			continue
		}
		st := f.queue[0]
		f.queue = f.queue[1:]
		f.parts = f.graph.appendInRect(f.parts[:0], st.bounds().Grow(st.thickness+float64(2*f.graph.standOff)))
		f.touched = f.graph.appendStretches(f.touched[:0], f.parts)
		for _, other := range f.touched {
			if f.work++; st.centre.Dist(other.centre) <= st.radius+other.radius && f.join(st, other) {
				return true
			}
		}
	}
	return false
}

// join steps from a to b wherever a body cannot pass between them, and reports
// whether that closes a ring. They may be the same.
func (f *fence) join(a, b *stretch) (ring bool) {
	narrowest := a.thickness + b.thickness + float64(2*f.graph.radius) + 1e-9
	f.work += len(a.chain) * len(b.chain) / 4
	alongA := f.odd[a]
	for i := range len(a.chain) - 1 {
		alongB := false
		for j := range len(b.chain) - 1 {
			if p, q := (rim{a: a.chain[i], b: a.chain[i+1]}).nearest(rim{a: b.chain[j], b: b.chain[j+1]}); p.Dist(q) <= narrowest {
				odd := alongA != f.crosses(a.chain[i], p) != f.crosses(p, q) != f.crosses(q, b.chain[j]) != alongB
				if before, reached := f.odd[b]; !reached {
					f.odd[b], f.queue = odd, append(f.queue, b)
				} else if before != odd {
					return true
				}
			}
			alongB = alongB != f.crosses(b.chain[j], b.chain[j+1])
		}
		alongA = alongA != f.crosses(a.chain[i], a.chain[i+1])
	}
	return false
}

// crosses reports whether a step goes over the route's line. A point on the line
// counts as to its right, so steps that meet there cross it once between them.
func (r route) crosses(a, b geom.Vec) bool {
	line := r.to.Sub(r.from)
	left, next := line.Cross(a.Sub(r.from)), line.Cross(b.Sub(r.from))
	if (left > 0) == (next > 0) {
		return false
	}
	along := a.Lerp(b, left/(left-next)).Sub(r.from).Dot(line)
	return along > 0 && along < line.LenSq()
}

// nearest returns the point of r and the point of s that are closest together.
func (r rim) nearest(s rim) (p, q geom.Vec) {
	if at, ok := r.crossing(s); ok {
		return at, geom.NearestOnSegment(s.a, s.b, at)
	}
	p, q = r.a, geom.NearestOnSegment(s.a, s.b, r.a)
	for _, pair := range [...][2]geom.Vec{
		{r.b, geom.NearestOnSegment(s.a, s.b, r.b)}, {geom.NearestOnSegment(r.a, r.b, s.a), s.a}, {geom.NearestOnSegment(r.a, r.b, s.b), s.b},
	} {
		if pair[0].DistSq(pair[1]) < p.DistSq(q) {
			p, q = pair[0], pair[1]
		}
	}
	return p, q
}
