package kernel

import (
	"math"
	"slices"

	"sightline/internal/boxtree"
	"sightline/physics2d/geom"
)

const edgesPerLeaf = 4

// chain is the edges of a polygon or a polyline under a tree of boxes. It is in local space, so moving the solid costs nothing.
type chain struct {
	points []geom.Vec // edge i runs from point i to point i+1; a polygon's are anticlockwise and repeat the first
	closed bool
	boxes  boxtree.Tree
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
	c.boxes = boxtree.New(c.points, edgesPerLeaf, 0)
	return c
}

// walk visits the edges under box n whose leaves meet window, in frame f, those near its origin first.
func (c *chain) walk(n int, f frame, window *geom.Rect, visit func(index int, a, b geom.Vec)) {
	if !c.boxes[n].Placed(f.origin, f.axis).Meets(*window) {
		return
	}
	leaf := c.boxes.Leaf(n)
	if leaf < 0 {
		near := 2 * n
		if f.apply(c.boxes[near+1].Centre).LenSq() < f.apply(c.boxes[near].Centre).LenSq() {
			near++
		}
		c.walk(near, f, window, visit)
		c.walk(near^1, f, window, visit)
		return
	}
	first := leaf * edgesPerLeaf
	a := f.apply(c.points[first])
	for i := first; i < min(first+edgesPerLeaf, len(c.points)-1); i++ {
		b := f.apply(c.points[i+1])
		visit(i, a, b)
		a = b
	}
}

// encloses counts the edges that cross the half line from a local point towards +X.
func (c *chain) encloses(p geom.Vec) bool {
	if !c.boxes[1].Meets(geom.Around(p, 0)) {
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
