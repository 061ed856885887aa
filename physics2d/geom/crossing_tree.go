package geom

import "math"

// A run is a stretch of an outline, with a box round it that may lie at any angle. The spikes of a star, or the teeth
// of a comb, all overlap in upright boxes, and hardly at all in these.
type run struct {
	edges  []edge
	box    slantedBox
	halves *[2]run // nil for a short run
}

func newRun(edges []edge) run {
	const short = 8
	r := run{edges: edges}
	longest := Vec{}
	for i := range edges {
		if way := edges[i].b.Sub(edges[i].a); way.LenSq() > longest.LenSq() {
			longest = way
		}
	}
	r.box = boxAlong(longest, edges)
	if other := boxAlong(edges[len(edges)-1].b.Sub(edges[0].a), edges); other.area() < r.box.area() {
		r.box = other
	}
	if half := len(edges) / 2; len(edges) > short {
		r.halves = &[2]run{newRun(edges[:half]), newRun(edges[half:])}
	}
	return r
}

// crossing returns an edge of r and a later one of s that cross, or nils. The two runs are the same, or share no edge.
func (r *run) crossing(s *run) (e, f *edge) {
	var pairs [][2]*run
	switch {
	case r != s && (r.box.clears(s.box) || s.box.clears(r.box)):
	case r == s && r.halves != nil:
		pairs = [][2]*run{{&r.halves[0], &r.halves[0]}, {&r.halves[0], &r.halves[1]}, {&r.halves[1], &r.halves[1]}}
	case r.halves != nil && len(r.edges) >= len(s.edges):
		pairs = [][2]*run{{&r.halves[0], s}, {&r.halves[1], s}}
	case s.halves != nil:
		pairs = [][2]*run{{r, &s.halves[0]}, {r, &s.halves[1]}}
	default:
		for i := range r.edges {
			for j := range s.edges {
				if (r != s || i < j) && r.edges[i].crosses(&s.edges[j]) {
					return &r.edges[i], &s.edges[j]
				}
			}
		}
	}
	for _, pair := range pairs {
		e, f = pair[0].crossing(pair[1])
		if e != nil {
			break
		}
	}
	return e, f
}

type slantedBox struct {
	centre Vec
	axis   Vec // a unit vector
	half   Vec // along the axis, and across it
}

func boxAlong(way Vec, edges []edge) slantedBox {
	const margin = 1e-12 // of the coordinates, for rounding
	axis := way.Unit()
	if axis.IsZero() {
		axis = V(1, 0)
	}
	local := Around(edges[0].a.Unturn(axis), 0)
	for i := range edges {
		local = local.Include(edges[i].b.Unturn(axis))
	}
	local = local.Grow(float64(margin * (local.Min.Len() + local.Max.Len())))
	return slantedBox{local.Center().Turn(axis), axis, local.Size().Scale(0.5)}
}

func (b slantedBox) area() float64 { return b.half.X * b.half.Y }

// clears reports whether a side of b separates it from another box.
func (b slantedBox) clears(other slantedBox) bool {
	apart, turn := other.centre.Sub(b.centre).Unturn(b.axis), other.axis.Unturn(b.axis)
	cos, sin := math.Abs(turn.X), math.Abs(turn.Y)
	return math.Abs(apart.X) > b.half.X+other.half.Dot(V(cos, sin)) || math.Abs(apart.Y) > b.half.Y+other.half.Dot(V(sin, cos))
}
