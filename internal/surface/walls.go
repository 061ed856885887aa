package surface

// This file lists a level's walls, and finds what has changed between two lists.

import (
	"math"

	"sightline/internal/plain"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// wall is a static collider that a figure meets. Its part is of use only in the world that it was listed in.
type wall struct {
	physics2d.Part
	bounds geom.Rect
	digest uint64 // of its shape, place and role
}

func listWalls(w *physics2d.World, ignores func(physics2d.BodyID) bool) (walls []wall, digest uint64) {
	var words []uint64
	for part, bounds := range w.StaticTerrain() {
		if ignores != nil && ignores(part.Body) {
			continue
		}
		c, pose := &w.Colliders(part.Body)[part.Index], w.Motion(part.Body).Pose
		role := uint64(c.Shape.Kind) << 2
		if c.OneWay {
			role |= 1
		}
		if c.Ladder {
			role |= 2
		}
		words = appendWords(append(words[:0], role), pose.At.X, pose.At.Y, pose.Facing, c.Offset.At.X, c.Offset.At.Y, c.Offset.Facing,
			c.Shape.Radius, c.Shape.Length, c.Shape.Size.X, c.Shape.Size.Y)
		for _, p := range c.Shape.Points {
			words = appendWords(words, p.X, p.Y)
		}
		walls = append(walls, wall{part, bounds, plain.Hash(0, words)})
		digest = plain.Hash(digest, append(words[:0], walls[len(walls)-1].digest))
	}
	return walls, digest
}

func appendWords(words []uint64, numbers ...float64) []uint64 {
	for _, x := range numbers {
		words = append(words, math.Float64bits(x))
	}
	return words
}

// changes returns the bounds of the walls that are in only one of two lists, or have changed their order. Many are
// given as one rectangle.
func changes(was, now []wall) []geom.Rect {
	const most = 64
	for len(was) > 0 && len(now) > 0 && was[0].digest == now[0].digest {
		was, now = was[1:], now[1:]
	}
	for len(was) > 0 && len(now) > 0 && was[len(was)-1].digest == now[len(now)-1].digest {
		was, now = was[:len(was)-1], now[:len(now)-1]
	}
	var changed []geom.Rect
	note := func(walls []wall) {
		for _, w := range walls {
			if len(changed) < most {
				changed = append(changed, w.bounds)
			} else {
				changed[most-1] = changed[most-1].Union(w.bounds)
			}
		}
	}
	index := make(map[uint64]int, len(was))
	for i, w := range was {
		index[w.digest] = i
	}
	next := 0
	for i, w := range now {
		if at, found := index[w.digest]; found && at >= next {
			note(was[next:at])
			next = at + 1
		} else {
			note(now[i : i+1])
		}
	}
	note(was[next:])
	return changed
}

// edge is a side of a wall that may bear a body, with a.X <= b.X.
type edge struct {
	a, b   geom.Vec
	oneWay bool
}

// tops calls visit with the edges of a wall that face up. Those of a curve lie just outside it.
func (m *Map) tops(w *wall, buf *[]geom.Vec, visit func(edge)) {
	const tolerance = 0.004 // metres
	c := &m.world.Colliders(w.Body)[w.Index]
	if c.Ladder {
		visit(edge{geom.V(w.bounds.Min.X, w.bounds.Max.Y), w.bounds.Max, true})
		return
	}
	shape := c.Shape
	if shape.Radius > 0 {
		shape.Radius += tolerance
	}
	*buf = shape.AppendOutline((*buf)[:0], m.world.Motion(w.Body).Compose(c.Offset), tolerance)
	open := shape.Kind == geom.Polyline
	for i, a := range *buf {
		switch b := (*buf)[(i+1)%len(*buf)]; {
		case open && i == len(*buf)-1:
		case b.X < a.X:
			visit(edge{b, a, c.OneWay})
		case open:
			visit(edge{a, b, c.OneWay})
		}
	}
}

// over returns the lowest and highest that the edge is between two values of X.
func (e *edge) over(x0, x1 float64) (low, high float64, found bool) {
	if e.b.X < x0 || e.a.X > x1 {
		return 0, 0, false
	}
	first, last := e.a.Y, e.b.Y
	if e.a.X < x0 {
		first = geom.Lerp(e.a.Y, e.b.Y, (x0-e.a.X)/(e.b.X-e.a.X))
	}
	if e.b.X > x1 {
		last = geom.Lerp(e.a.Y, e.b.Y, (x1-e.a.X)/(e.b.X-e.a.X))
	}
	return min(first, last), max(first, last), true
}
