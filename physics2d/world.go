package physics2d

import (
	"slices"

	"sightline/internal/prefetch"
	"sightline/physics2d/geom"
	"sightline/physics2d/internal/grid"
	"sightline/physics2d/internal/kernel"
)

// The index's tags. Layers share the low bits, so a match is checked again against the collider's own layer.
const (
	layerBits              = 27
	tagTerrain   grid.Tags = 1 << 27 // what a figure stands on, is stopped by or climbs
	tagPresent   grid.Tags = 1 << 28 // on everything, since tags can't be empty
	tagWall      grid.Tags = 1 << 29
	tagKinematic grid.Tags = 1 << 30 // solid ones only
	tagDynamic   grid.Tags = 1 << 31 // solid ones only
)

// World holds bodies, moves them and answers queries about them.
//
// Reading and queries may run concurrently with each other. A change must not run concurrently with anything, and
// queries see it at once. Separate worlds are independent. Methods ignore an id that is not in the world, or return
// zero for it.
type World struct {
	bodies    []body     // by id
	colliders []collider // by slot; slot 0 is not used
	freeSlots []int32
	// Static colliders have an index of their own, which stays tight while the others move.
	static, moving grid.Index
	wallsVersion   uint64
	recentWalls    []BodyID // which wall made each of the latest versions, as a ring

	extent extent
	discs  map[disc][]Collider

	stepper
}

// body is two cache lines, and holds all that steering it touches.
type body struct {
	Body
	present bool
	round   bool     // turning it leaves its colliders as they are
	awake   bool     // it is in stepper.awake
	first   int32    // the slot of the first collider, or 0
	mover   *mover   // nil for a static body
	wanted  geom.Vec // the velocity that it strives for in the next step
}

// collider is a Collider in world space.
type collider struct {
	// What a cast reads comes first. The whole is two cache lines.
	Part
	height float64
	layer  Layer
	role   role
	solver uint32 // in a wall's first collider, the last solver that held a piece of the wall
	solid  kernel.Solid
	bounds geom.Rect
	next   int32 // the slot of the body's next collider, or 0
	handle grid.Handle
}

// NewWorld returns an empty world.
func NewWorld() *World { return &World{colliders: make([]collider, 1)} }

// Put adds a body, or replaces the one with that id. It copies the list of colliders. The shapes should pass
// [geom.Shape.Validate]. It panics if id is 0 or the motion is not finite.
func (w *World) Put(id BodyID, b Body) {
	if id == 0 {
		panic("physics2d: Put with id 0, which means no body; ids start at 1")
	}
	if !b.isFinite() {
		panic("physics2d: Put with a motion that is infinite or NaN")
	}
	b.Colliders = w.copyOf(b.Colliders)
	w.Remove(id)
	if n := int(id) + 1; n > len(w.bodies) {
		w.bodies = lengthen(w.bodies, n)
	}
	added := &w.bodies[id]
	*added = body{Body: b, present: true, round: isRound(b.Colliders)}
	for i := len(b.Colliders) - 1; i >= 0; i-- {
		def, slot := &b.Colliders[i], w.newSlot()
		c := &w.colliders[slot]
		*c = collider{solid: kernel.New(def.Shape), Part: Part{id, int32(i)}, height: def.Height, next: added.first, layer: def.Layer}
		c.place(b.Pose, def.Offset)
		tags := tagPresent | added.contactTag(def) | def.Layer.Mask().tags()
		c.role = added.roleOf(def)
		if c.role != noRole {
			tags |= tagTerrain
		}
		c.handle = w.index(added).Add(slot, c.bounds, tags)
		added.first = slot
	}
	if b.Kind == Static {
		w.staticArrived(id, added)
	} else {
		w.addMover(id)
	}
}

// disc is what tells apart the colliders that are plain circles.
type disc struct {
	radius, height float64
	layer          Layer
}

// copyOf copies a list of colliders. The bodies of a crowd share one copy, which then stays in the CPU's cache.
func (w *World) copyOf(list []Collider) []Collider {
	const most = 256
	if len(list) != 1 {
		return slices.Clone(list)
	}
	c := &list[0]
	key := disc{c.Shape.Radius, c.Height, c.Layer}
	plain := c.Shape.Kind == geom.Circle && c.Shape.Size.IsZero() && c.Shape.Length == 0 && c.Shape.Points == nil
	if !plain || c.Offset != (geom.Pose{}) || c.OneWay || c.Ladder {
		return slices.Clone(list)
	}
	if w.discs[key] == nil {
		if w.discs == nil || len(w.discs) == most {
			w.discs = map[disc][]Collider{}
		}
		w.discs[key] = slices.Clone(list)
	}
	return w.discs[key]
}

// Remove deletes a body.
func (w *World) Remove(id BodyID) {
	b := w.find(id)
	if b == nil {
		return
	}
	if b.Kind == Static {
		w.staticLeaving(id, b)
	} else {
		w.removeMover(id)
	}
	for slot := b.first; slot != 0; {
		c := &w.colliders[slot]
		w.index(b).Remove(c.handle)
		w.freeSlots = append(w.freeSlots, slot)
		slot, *c = c.next, collider{}
	}
	*b = body{}
}

// Place teleports a body of any kind. It ignores a motion that is not finite. A dynamic body that lands in a wall comes
// out in the next step.
func (w *World) Place(id BodyID, m Motion) {
	b := w.find(id)
	if b == nil || !m.isFinite() {
		return
	}
	b.Velocity, b.Spin = m.Velocity, m.Spin
	switch {
	case b.Kind != Static:
		w.setPose(b, m.Pose)
		w.wake(b)
	case b.Pose != m.Pose:
		w.staticLeaving(id, b)
		w.setPose(b, m.Pose)
		w.staticArrived(id, b)
	}
}

// Face sets a body's facing at once. It is cheap for a body that turning does not change: a centred circle, or one
// with no colliders.
func (w *World) Face(id BodyID, degrees float64) {
	b := w.find(id)
	if b == nil || b.Facing == degrees {
		return
	}
	turned := b.Motion
	turned.Facing = degrees
	if !b.round {
		w.Place(id, turned)
	} else if turned.isFinite() {
		b.Facing = degrees
	}
}

// Prefetch hints that a body will soon be used, which saves waiting on memory in a large world. It changes nothing.
func (w *World) Prefetch(id BodyID) {
	if int(id) < len(w.bodies) {
		prefetch.Value(&w.bodies[id])
	}
}

// Has reports whether a body is in the world.
func (w *World) Has(id BodyID) bool { return w.find(id) != nil }

// Kind returns what moves a body.
func (w *World) Kind(id BodyID) BodyKind { return w.read(id).Kind }

// Solid reports whether a body has contacts.
func (w *World) Solid(id BodyID) bool { return w.read(id).Solid }

// Motion returns a body's pose and velocity.
func (w *World) Motion(id BodyID) Motion { return w.read(id).Motion }

// Colliders returns a body's colliders. Don't change them.
func (w *World) Colliders(id BodyID) []Collider { return w.read(id).Colliders }

// Bounds returns the smallest rectangle round a body's colliders, or its position if it has none.
func (w *World) Bounds(id BodyID) geom.Rect { return w.bounds(w.read(id)) }

func (w *World) find(id BodyID) *body {
	if uint64(id) < uint64(len(w.bodies)) && w.bodies[id].present {
		return &w.bodies[id]
	}
	return nil
}

var noBody body

func (w *World) read(id BodyID) *body {
	if b := w.find(id); b != nil {
		return b
	}
	return &noBody
}

func (w *World) bounds(b *body) geom.Rect {
	if b.first == 0 {
		return geom.Around(b.At, 0)
	}
	c := &w.colliders[b.first]
	bounds := c.bounds
	for c.next != 0 {
		c = &w.colliders[c.next]
		bounds = bounds.Union(c.bounds)
	}
	return bounds
}

func (w *World) index(b *body) *grid.Index {
	if b.Kind == Static {
		return &w.static
	}
	return &w.moving
}

func (w *World) newSlot() int32 {
	if n := len(w.freeSlots); n > 0 {
		slot := w.freeSlots[n-1]
		w.freeSlots = w.freeSlots[:n-1]
		return slot
	}
	w.colliders = lengthen(w.colliders, len(w.colliders)+1)
	return int32(len(w.colliders) - 1)
}

// lengthen extends s to n elements. It doubles the capacity, where append would copy a large level many times over.
func lengthen[T body | collider](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s, max(n-len(s), len(s)))
	}
	return s[:n]
}

// setPose moves a body and its colliders.
func (w *World) setPose(b *body, pose geom.Pose) {
	if !w.shift(b, pose) {
		w.reindex(b)
	}
}

// shift is setPose, but leaves the index alone. It reports whether that is right, since the body is still in its berth.
func (w *World) shift(b *body, pose geom.Pose) bool {
	b.Pose = pose
	berthed := b.mover != nil
	for slot := b.first; slot != 0; {
		c := &w.colliders[slot]
		if b.mover != nil && b.round {
			c.solid.At, c.bounds = pose.At, geom.Around(pose.At, c.solid.Radius)
		} else {
			c.place(pose, b.Colliders[c.Index].Offset)
		}
		berthed = berthed && b.mover.berth.holds(c.bounds)
		slot = c.next
	}
	return berthed
}

func (c *collider) place(pose, offset geom.Pose) {
	if offset != (geom.Pose{}) {
		pose = pose.Compose(offset)
	}
	c.solid.Place(pose)
	c.bounds = c.solid.Bounds()
}

// isRound reports whether turning a body leaves its colliders as they are.
func isRound(colliders []Collider) bool {
	for i := range colliders {
		if c := &colliders[i]; c.Shape.Kind > geom.Circle || !c.Offset.At.IsZero() {
			return false
		}
	}
	return true
}

// contactTag returns the tag by which a step finds one of the body's colliders, or 0 if it has no contacts.
func (b *Body) contactTag(c *Collider) grid.Tags {
	switch {
	case !b.Solid || c.Shape.Kind == geom.None || c.OneWay || c.Ladder:
		return 0
	case b.Kind == Static:
		return tagWall
	case b.Kind == Kinematic:
		return tagKinematic
	}
	return tagDynamic
}

func (m Mask) tags() grid.Tags {
	return grid.Tags(m|m>>layerBits|m>>(2*layerBits)) & (1<<layerBits - 1)
}
