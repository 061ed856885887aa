package nav

import (
	"slices"
	"sync"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Detours finds the way that sound takes round the static colliders on some
// layers, solid or not. It follows changes to them by itself, and is safe for
// concurrent use between changes.
type Detours struct {
	walls  walls
	graphs graphs
}

// NewDetours returns the detours round mask in w. It does no work until a straight line is blocked.
func NewDetours(w *physics2d.World, mask physics2d.Mask) *Detours {
	return &Detours{walls: walls{world: w, filter: physics2d.Filter{Mask: mask}, curtains: true}}
}

// AppendPath appends the corners of the shortest way after from, ending at to.
// If none is within maxLength, or an end is inside a collider, it returns buf
// and false. Colliders that touch leave no gap. An end on a surface counts as
// just outside it.
func (d *Detours) AppendPath(buf []geom.Vec, from, to geom.Vec, maxLength float64) ([]geom.Vec, bool) {
	if !usable(from, to) || !(from.Dist(to) <= maxLength) {
		return buf, false
	}
	if d.walls.clear(from, to) {
		return append(buf, to), true
	}
	if from.Dist(to) > 1e-9 && d.cutOff(route{from, to, maxLength}) {
		return buf, false
	}
	g := d.graph(geom.Around(from.Lerp(to, 0.5), float64(min(maxLength, 1e10)/2)+1))
	ends := [2]geom.Vec{from, to}
	for i, p := range ends {
		if ok := g.free(p); !ok {
			ends[i], ok = g.nearestOnRims(p, 2*g.standOff, g.free)
			if !ok {
				return buf, false
			}
		}
	}
	if ends != [2]geom.Vec{from, to} && g.clear(ends[0], ends[1]) {
		return append(buf, to), true
	}
	path, ok := g.race(buf, route{ends[0], ends[1], maxLength})
	if !ok {
		return buf, false
	}
	return append(path, to), true
}

var racers = sync.Pool{New: func() any { return new([2]search) }}

// race adds the corners between the ends of r, which are free and not in sight of each other. It searches from
// both, because an enclosed goal is soon found out from its own side.
func (g *graph) race(buf []geom.Vec, r route) ([]geom.Vec, bool) {
	const headStart = 5_000 // work
	pair := racers.Get().(*[2]search)
	defer racers.Put(pair)
	forward, backward := &pair[0], &pair[1]
	forward.start(g, r, 1)
	backward.start(g, route{r.to, r.from, r.maxLength}, 1)
	for limit := headStart; ; limit += headStart {
		if forward.run(limit) {
			return forward.appendCorners(buf, true), forward.found != none
		}
		if backward.run(limit / 4) {
			return backward.appendCorners(buf, false), backward.found != none
		}
	}
}

// cutOff reports whether one side of a wall rules out a route: it crosses the
// straight line, and the way round either end of it is too long. That is the usual
// case between rooms, and far cheaper to tell than by a search.
func (d *Detours) cutOff(r route) bool {
	const (
		margin    = 0.01 // metres; more than an end on a surface is moved
		mostSides = 64
	)
	far := func(p geom.Vec) bool { return r.from.Dist(p)+p.Dist(r.to) > r.maxLength+margin }
	var hits [16]physics2d.Hit
	for _, hit := range d.walls.world.AppendHits(hits[:0], d.walls.cast(r.from, r.to), d.walls.filter) {
		c := &d.walls.world.Colliders(hit.Body)[hit.Index]
		core, _ := c.Shape.Core(new([4]geom.Vec))
		if !d.walls.holds(hit.Part) || len(core) > mostSides {
			continue
		}
		pose := d.walls.world.Motion(hit.Body).Compose(c.Offset)
		a := pose.ToWorld(core[len(core)-1])
		for i, corner := range core {
			b := pose.ToWorld(corner)
			if (i > 0 || c.Shape.Kind != geom.Polyline) && r.crosses(a, b) && far(a) && far(b) &&
				geom.NearestOnSegment(a, b, r.from).Dist(r.from) > margin && geom.NearestOnSegment(a, b, r.to).Dist(r.to) > margin {
				return true
			}
			a = b
		}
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

// graph returns one that is right within area. The world reports changes only to
// solid colliders, so a graph that takes in any others is not kept.
func (d *Detours) graph(area geom.Rect) *graph {
	solid := d.walls
	solid.curtains = false
	var buf [256]physics2d.Part
	if slices.ContainsFunc(d.walls.appendInRect(buf[:0], area), func(part physics2d.Part) bool { return !solid.holds(part) }) {
		return newGraph(d.walls)
	}
	return d.graphs.get(solid)
}
