package nav

import (
	"slices"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// walls is the world as a disc of one radius meets it. It caches nothing.
type walls struct {
	world  *physics2d.World
	filter physics2d.Filter
	radius float64
	// A filter by layer also finds bodies that move, which are never walls, and
	// static ones that are not solid, which are walls only if this is set.
	curtains bool
	// exceptions is the map, if it has doors or blockers.
	exceptions *Map
}

func (w walls) holds(part physics2d.Part) bool {
	if m := w.exceptions; m != nil && m.passable != nil && m.passable(part.Body) {
		return false
	} else if m != nil && slices.ContainsFunc(m.blockers, func(b blocker) bool { return b.body == part.Body }) {
		return true
	}
	return w.world.Kind(part.Body) == physics2d.Static && (w.curtains || w.world.Solid(part.Body))
}

func (w walls) appendInRect(buf []physics2d.Part, r geom.Rect) []physics2d.Part {
	buf = w.world.AppendInRect(buf, r, w.filter)
	if w.filter.WallsOnly && w.exceptions == nil {
		return buf
	}
	return slices.DeleteFunc(buf, func(part physics2d.Part) bool { return !w.holds(part) })
}

func (w walls) touches(p geom.Vec, within float64) bool {
	hit, found := w.world.Nearest(p, within, w.filter)
	if !found || w.holds(hit.Part) {
		return found
	}
	var buf [8]physics2d.Part
	return slices.ContainsFunc(w.world.AppendOverlaps(buf[:0], geom.NewCircle(within), geom.Pose{At: p}, w.filter), w.holds)
}

func (w walls) free(p geom.Vec) bool { return !w.touches(p, w.radius+1e-7) }

// cast is the disc's sweep between two different points.
func (w walls) cast(from, to geom.Vec) physics2d.Cast {
	length := from.Dist(to)
	cast := physics2d.Cast{From: from, Dir: to.Sub(from).Scale(1 / length), Length: length}
	if w.radius > 0 {
		cast.Shape = geom.NewCircle(w.radius)
	}
	return cast
}

func (w walls) clear(from, to geom.Vec) bool {
	if from.DistSq(to) < 1e-18 {
		return w.free(from)
	}
	cast := w.cast(from, to)
	hit, found := w.world.First(cast, w.filter)
	if !found || w.holds(hit.Part) {
		return !found
	}
	var buf [16]physics2d.Hit
	return !slices.ContainsFunc(w.world.AppendHits(buf[:0], cast, w.filter), func(h physics2d.Hit) bool { return w.holds(h.Part) })
}

// blocked reports whether a wall lies on the straight line between two points.
func (w walls) blocked(from, to geom.Vec) bool {
	if w.exceptions == nil {
		return w.world.Blocked(from, to, w.filter)
	}
	w.radius = 0
	return !w.clear(from, to)
}
