package physics2d

// This file keeps dynamic bodies out of walls, whatever cp or the caller asks of them.
//
// Each collider has a core: a circle just inside it. A body only ever moves by casting its cores against the walls, so
// they can't enter or cross one. Then the whole shape is pushed out of any wall that it has sunk into, by the same casts.

import (
	"math"

	"sightline/physics2d/geom"
	"sightline/physics2d/internal/contact"
	"sightline/physics2d/internal/kernel"
)

const (
	coreInset   = 1.5 * contact.Sink // so that a body resting on a wall has a clear core
	deepestSink = 2.5 * contact.Sink // a move that would leave a body deeper than this is refused
	standOff    = 1e-5               // the gap that a stopped core keeps; a centre any nearer is buried
	maxStrides  = 32
)

var wallsOnly = Filter{WallsOnly: true}

type core struct {
	centre geom.Vec // in the body's frame
	radius float64
	slot   int32
}

func (c core) centreAt(pose geom.Pose) geom.Vec {
	if c.centre.IsZero() {
		return pose.At
	}
	return pose.ToWorld(c.centre)
}

func coreOf(def *Collider, slot int32) core {
	var centre geom.Vec
	solid := kernel.New(def.Shape)
	if points := def.Shape.Points; solid.IsChain() && solid.Nearest(centre).Distance > -deepestSink {
		// The origin is not inside. Use the middle of the largest triangle, or a polyline's middle point.
		centre = points[len(points)/2]
		if largest := 0.0; def.Shape.Kind == geom.Polygon {
			for _, t := range geom.Triangulate(points) {
				a, b, c := points[t[0]], points[t[1]], points[t[2]]
				if area := b.Sub(a).Cross(c.Sub(a)); area > largest {
					largest, centre = area, a.Add(b).Add(c).Scale(1.0/3)
				}
			}
		}
	}
	room := -solid.Nearest(centre).Distance
	return core{def.Offset.ToWorld(centre), max(room-coreInset, room/2, 10*standOff), slot}
}

// moveAmongWalls returns where a dynamic body's plan takes it, and removes from its velocity what the walls absorb.
func (w *World) moveAmongWalls(b *body) geom.Pose {
	m, pose := b.mover, b.Pose
	if planned := shifted(pose, m.plan.Shift, m.plan.Turn); w.isPlainlyClear(m, planned.At) {
		return planned
	}
	if w.clearance(m, pose) < 0 {
		m.plan = contact.Result{}
		pose = w.unbury(m, pose)
	}
	// A core stands for a whole circle. Other shapes go in short strides, so that their corners don't skip anything.
	strides, sunk := 1.0, 0.0
	if !m.round {
		travel := m.plan.Shift.Len() + float64(math.Abs(m.plan.Turn)/45*m.reach)
		for _, c := range m.cores {
			strides = min(max(strides, math.Ceil(2*travel/c.radius)), maxStrides)
		}
	}
	for range int(strides) {
		next := w.slide(m, w.turn(m, pose, m.plan.Turn/strides), m.plan.Shift.Scale(1/strides))
		next, depth := w.pushOut(b, next)
		if depth > deepestSink {
			if before, _ := w.depth(b, pose); depth > before { // it is wedged
				m.plan = contact.Result{}
				break
			}
		}
		pose, sunk = next, depth
	}
	if sunk > deepestSink && !m.round {
		pose = w.wriggle(b, pose)
	}
	return pose
}

// isPlainlyClear reports whether a body can follow its plan to a place with no need for casts.
func (w *World) isPlainlyClear(m *mover, place geom.Vec) bool {
	travel := m.plan.Shift.Len()
	// A circle that moves much less than its radius and ends clear has been clear all the way.
	if needed := m.reach - contact.Sink - 1e-4; m.round && 2*travel < needed {
		return w.room(place, needed) == needed
	}
	return len(w.wallsIn(new(fewWalls), geom.Around(place, m.reach+travel))) == 0
}

// room returns the radius with which a core at centre can be cast: its own, or less if it is squeezed. It is negative
// if the centre is buried.
func (w *World) room(centre geom.Vec, radius float64) float64 {
	near := geom.Around(centre, radius)
	room := radius
	w.static.InRect(near, tagWall, func(slot int32) {
		if wall := &w.colliders[slot]; wall.bounds.Overlaps(near) {
			room = min(room, wall.solid.Nearest(centre).Distance-1e-8)
		}
	})
	if room < standOff {
		return -1
	}
	return room
}

// clearance returns the least share of its radius that any core has free at pose. It is negative if one is buried.
func (w *World) clearance(m *mover, pose geom.Pose) float64 {
	least := 1.0
	for _, c := range m.cores {
		least = min(least, w.room(c.centreAt(pose), c.radius)/c.radius)
	}
	return least
}

// turn rotates a body, unless that would swing the centre of a core into a wall.
func (w *World) turn(m *mover, pose geom.Pose, degrees float64) geom.Pose {
	turned := shifted(pose, geom.Vec{}, degrees)
	for _, c := range m.cores {
		if from, to := c.centreAt(pose), c.centreAt(turned); from != to && (w.Blocked(from, to, wallsOnly) || w.room(to, c.radius) < 0) {
			m.plan.Turn, m.plan.Spin = 0, 0
			return pose
		}
	}
	return turned
}

// slide moves a body by shift, going along the walls that its cores meet.
func (w *World) slide(m *mover, pose geom.Pose, shift geom.Vec) geom.Pose {
	intent := shift
	for range 4 {
		length, dir := shift.Len(), shift.Unit()
		if length < 1e-9 || shift.Dot(intent) <= 0 {
			break
		}
		var normal geom.Vec
		free := length
		for _, c := range m.cores {
			from := c.centreAt(pose)
			cast := Cast{From: from, Dir: dir, Length: free, Shape: geom.NewCircle(max(w.room(from, c.radius), standOff/2))}
			if hit, found := w.First(cast, wallsOnly); found {
				free, normal = hit.Distance, hit.Normal
			}
		}
		if normal.IsZero() {
			pose.At = pose.At.Add(shift)
			break
		}
		free = max(0, free-standOff/max(-dir.Dot(normal), 0.01))
		pose.At = pose.At.AddScaled(dir, free)
		shift = along(dir.Scale(length-free), normal)
		m.plan.Velocity = along(m.plan.Velocity, normal)
	}
	return pose
}

// along removes from v whatever goes against normal.
func along(v, normal geom.Vec) geom.Vec { return v.AddScaled(normal, max(0, -v.Dot(normal))) }

// pushOut moves a body until it is no deeper in any wall than contact.Sink, and returns the depth that is left. If
// pushing doesn't help, the body stays where it is, so that one in too narrow a gap comes to rest.
func (w *World) pushOut(b *body, pose geom.Pose) (geom.Pose, float64) {
	depth, away := w.depth(b, pose)
	best, least := pose, depth
	for i := 0; i < 6 && depth > contact.Sink+1e-6; i++ {
		pose = w.slide(b.mover, pose, away.Scale(depth-contact.Sink))
		if depth, away = w.depth(b, pose); depth < least-1e-7 {
			best, least = pose, depth
		}
	}
	return best, least
}

// depth returns how far a body at pose is in the wall that it is deepest in, and the way out.
func (w *World) depth(b *body, pose geom.Pose) (depth float64, away geom.Vec) {
	for _, c := range b.mover.cores {
		moved := w.colliders[c.slot]
		moved.place(pose, b.Colliders[moved.Index].Offset)
		for _, slot := range w.wallsIn(new(fewWalls), moved.bounds) {
			wall := &w.colliders[slot]
			if d, direction := wall.solid.Depth(&moved.solid, wall.bounds); d > depth {
				depth, away = d, direction
			}
		}
	}
	return depth, away
}
