package nav

import (
	"sync/atomic"

	"sightline/ai/nav/internal/outline"
	"sightline/internal/boxtree"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A corner is a node of the graph.
type corner struct {
	outline.Corner
	id    int32   // indexes a search's scratch; depends on history, so it orders nothing
	depth float32 // of its views' first bands: less than usual where an outline is fine
	views [2]atomic.Pointer[band]
}

// A turn is a corner taken one way round: side 0 along its tangent, side 1 against it.
type turn struct {
	*corner
	side int32
}

func (t turn) heading() geom.Vec {
	if t.side == 0 {
		return t.Tangent
	}
	return t.Tangent.Neg()
}

// An obstacle is the outline of one collider.
type obstacle struct {
	stretches []stretch
	boxes     boxtree.Tree // with a stretch to a leaf, if the outline is long
}

// appendStretches adds those under box n that are wanted, or all of a short outline's.
func (o *obstacle) appendStretches(buf []*stretch, n int, wanted func(boxtree.Box) bool) []*stretch {
	switch {
	case o.boxes == nil:
		for i := range o.stretches {
			buf = append(buf, &o.stretches[i])
		}
	case !wanted(o.boxes[n]):
	case o.boxes.Leaf(n) >= 0:
		buf = append(buf, &o.stretches[o.boxes.Leaf(n)])
	default:
		buf = o.appendStretches(o.appendStretches(buf, 2*n, wanted), 2*n+1, wanted)
	}
	return buf
}

// A stretch is a few consecutive sides of one collider, so that a long outline
// can be passed over piece by piece.
type stretch struct {
	chain     []geom.Vec  // at least two points, which coincide for a circle
	flanks    [2]geom.Vec // the points of the outline just before and after it
	thickness float64     // the collider's own radius round the chain
	long      bool        // the whole outline is
	corners   []corner
	centre    geom.Vec
	radius    float64 // round centre; holds the inflated chain and the corners
}

const (
	stretchSides = 12
	longOutline  = 256 // sides, from which it is dear to ask whether a point is inside
)

// notched reports whether side i and the next or the last make a notch that closes over all of its rim.
func (s *stretch) notched(i int, r rim, standOff float64) bool {
	before, a, b, after := s.flanks[0], s.chain[i], s.chain[i+1], s.flanks[1]
	if i > 0 {
		before = s.chain[i-1]
	}
	if i+2 < len(s.chain) {
		after = s.chain[i+2]
	}
	covers := func(from, to geom.Vec) bool {
		return max(geom.NearestOnSegment(from, to, r.a).Dist(r.a), geom.NearestOnSegment(from, to, r.b).Dist(r.b)) <= standOff+1e-9
	}
	return a.Sub(before).Cross(b.Sub(a)) < 0 && covers(before, a) || b.Sub(a).Cross(after.Sub(b)) < 0 && covers(b, after)
}

// bounds returns those of the chain, with no thickness.
func (s *stretch) bounds() geom.Rect {
	bounds := geom.Around(s.chain[0], 0)
	for _, p := range s.chain {
		bounds = bounds.Include(p)
	}
	return bounds
}

func (g *graph) trace(part physics2d.Part) obstacle {
	loop, thickness := outline.Loop(g.world.Colliders(part.Body)[part.Index], g.world.Motion(part.Body).Pose)
	n := len(loop) - 1
	// The test only spares corners that no path can reach.
	onWall := func(p geom.Vec) bool { return n <= longOutline && g.touches(p, outline.Touch) }
	var rounded []outline.Corner
	var o obstacle
	margin := float64(1.5 * (thickness + g.standOff))
	if n > longOutline {
		o.boxes = boxtree.New(loop, stretchSides, margin)
	}
	for first := 0; first < n; first += stretchSides {
		last := min(first+stretchSides, n)
		s := stretch{chain: loop[first : last+1], flanks: [2]geom.Vec{loop[(first+n-1)%n], loop[last%n+1]}, thickness: thickness, long: n > longOutline}
		rounded = rounded[:0]
		for i := first; i < last; i++ {
			rounded = outline.AppendCorners(rounded, loop, i, thickness, g.radius, onWall)
		}
		s.corners = make([]corner, len(rounded))
		bounds := s.bounds()
		s.centre = bounds.Center()
		s.radius = s.centre.Dist(bounds.Max) + margin
		id := g.corners.Add(int32(len(s.corners)))
		depth := float64(firstDepth)
		if s.long {
			depth = min(depth, max(s.chain[0].Dist(s.chain[len(s.chain)-1])/2, 4*g.radius, 0.01))
		}
		for i := range s.corners {
			c := &s.corners[i]
			c.Corner, c.id, c.depth = rounded[i], id-1-int32(i), float32(depth)
		}
		o.stretches = append(o.stretches, s)
	}
	return o
}
