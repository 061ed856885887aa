package physics2d

import "sightline/physics2d/geom"

// A collider is indexed with room to move in, so that the index seldom changes: a margin all round, and more ahead.
const (
	indexMargin = 0.1 // metres
	indexLead   = 0.6 // seconds of travel
	longestLead = 1   // metres
)

// berth is the room that a body of one collider has in the index, and what else is known not to be in it. While the body
// stays inside, a step need not look for those. It never changes a result.
type berth struct {
	room     geom.Rect
	known    bool   // false for a body of several colliders, or with no contacts
	noMovers bool   // no other solid mover's room overlaps it
	noWalls  bool   // no wall does,
	walls    uint64 // as of this wallsVersion
}

func (b *berth) holds(r geom.Rect) bool { return b.known && b.room.Holds(r) }

// reindex tells the index that a body has moved.
func (w *World) reindex(b *body) {
	lead := b.Velocity.Scale(indexLead).Limit(longestLead)
	for slot := b.first; slot != 0; slot = w.colliders[slot].next {
		c := &w.colliders[slot]
		room := c.bounds.Union(geom.Rect{Min: c.bounds.Min.Add(lead), Max: c.bounds.Max.Add(lead)}).Grow(indexMargin)
		if w.index(b).Move(c.handle, c.bounds, room) {
			w.claim(b, c)
		}
	}
}

// claim follows a collider's arrival in new room. It finds who shares that room, and tells them so.
func (w *World) claim(b *body, c *collider) {
	if b.mover == nil || !b.mover.collides {
		return
	}
	own := berth{room: w.moving.Room(c.handle), known: true, noMovers: true, noWalls: true, walls: w.wallsVersion}
	w.moving.InRect(own.room, tagDynamic|tagKinematic, func(slot int32) {
		if other := &w.bodies[w.colliders[slot].Body]; other != b {
			own.noMovers, other.mover.berth.noMovers = false, false
		}
	})
	if len(b.Colliders) > 1 {
		return
	}
	w.static.InRect(own.room, tagWall, func(int32) { own.noWalls = false })
	b.mover.berth = own
}
