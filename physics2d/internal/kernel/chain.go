package kernel

import (
	"math"
	"slices"

	"sightline/physics2d/geom"
)

const edgesPerLeaf = 4

// chain is the edges of a polygon or a polyline under a binary tree of bounds. Consecutive edges are near each other,
// so halving the sequence makes a good tree with no sorting. It is in local space, so moving the solid costs nothing.
type chain struct {
	points []geom.Vec // edge i runs from point i to point i+1; a polygon's are anticlockwise and repeat the first
	closed bool
	nodes  []node // the root is 1, the children of n are 2n and 2n+1, and the second half are leaves
}

type node struct {
	centre, half geom.Vec
	used         bool
}

func newChain(points []geom.Vec, closed bool) *chain {
	c := &chain{points: append(make([]geom.Vec, 0, len(points)+1), points...), closed: closed}
	if closed {
		area := 0.0
		for i := 2; i < len(points); i++ {
			area += points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0]))
		}
		if area < 0 {
			slices.Reverse(c.points)
		}
	}
	if closed || len(points) == 1 {
		c.points = append(c.points, c.points[0])
	}
	leaves := 1
	for leaves*edgesPerLeaf < len(c.points)-1 {
		leaves *= 2
	}
	c.nodes = make([]node, 2*leaves)
	c.build(1)
	return c
}

// leafEdges returns the range of edges in a leaf. It is empty for the leaves that pad the tree.
func (c *chain) leafEdges(n int) (first, end int) {
	first = (n - len(c.nodes)/2) * edgesPerLeaf
	return first, min(first+edgesPerLeaf, len(c.points)-1)
}

func (c *chain) build(n int) (bounds geom.Rect) {
	if 2*n < len(c.nodes) {
		bounds = c.build(2 * n)
		if !c.nodes[2*n].used {
			return bounds
		}
		if right := c.build(2*n + 1); c.nodes[2*n+1].used {
			bounds = bounds.Union(right)
		}
	} else {
		first, end := c.leafEdges(n)
		if first >= end {
			return bounds
		}
		bounds = geom.Around(c.points[first], 0)
		for _, p := range c.points[first+1 : end+1] {
			bounds = bounds.Include(p)
		}
	}
	padded := bounds.Grow(Tolerance(bounds.Min) + Tolerance(bounds.Max))
	c.nodes[n] = node{padded.Center(), padded.Size().Scale(0.5), true}
	return bounds
}

// walk visits the edges under node n whose leaves meet window, in frame f, those near its origin first.
func (c *chain) walk(n int, f frame, window *geom.Rect, visit func(index int, a, b geom.Vec)) {
	centre, half := f.apply(c.nodes[n].centre), extent(c.nodes[n].half, f.axis)
	if !c.nodes[n].used || !window.Overlaps(geom.Rect{Min: centre.Sub(half), Max: centre.Add(half)}) {
		return
	}
	if 2*n < len(c.nodes) {
		near := 2 * n
		if f.apply(c.nodes[near+1].centre).LenSq() < f.apply(c.nodes[near].centre).LenSq() {
			near++
		}
		c.walk(near, f, window, visit)
		c.walk(near^1, f, window, visit)
		return
	}
	first, end := c.leafEdges(n)
	a := f.apply(c.points[first])
	for i := first; i < end; i++ {
		b := f.apply(c.points[i+1])
		visit(i, a, b)
		a = b
	}
}

// encloses counts the edges that cross the half line from a local point towards +X.
func (c *chain) encloses(p geom.Vec) bool {
	if offset := p.Sub(c.nodes[1].centre); math.Abs(offset.X) > c.nodes[1].half.X {
		return false
	}
	inside := false
	c.walk(1, frame{p.Neg(), geom.V(1, 0)}, &geom.Rect{Max: geom.V(math.Inf(1), 0)}, func(_ int, a, b geom.Vec) {
		if (a.Y > 0) != (b.Y > 0) && (a.Cross(b) > 0) == (b.Y > a.Y) {
			inside = !inside
		}
	})
	return inside
}
