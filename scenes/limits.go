package scenes

import (
	"sightline/ai/setting"
	"sightline/physics2d"
)

// Limits that a tool must keep to when it makes or walks a scene. [Reference] lists others.
const (
	MaxCoordinate     = setting.MaxCoordinate // metres from the origin, on each axis
	MaxArchetypeDepth = 100                   // the length of a chain of extend
	MaxKeys           = 256                   // declared on one object
)

// The other limits on a scene, all well above real use. [ParseDocument] states the limits on its text.
const (
	maxObjects       = 200_000
	maxColliders     = 2_000_000 // in all objects together
	maxSceneVertices = 8_000_000 // in all shapes together
	maxLayers        = 64
	maxLights        = 10_000
	maxArchetypes    = 10_000
	maxSensors       = 64      // on one object
	maxNameLength    = 200     // bytes in an id or other name
	maxFileBytes     = 1 << 20 // in a file that a setting names, such as a script

	// maxInherited bounds the values that are copied out of archetypes. An object shares what it inherits, and
	// copies a group, such as its properties, only when it overrides part of it.
	maxInherited = 4_000_000
)

// size counts what the limits on geometry apply to.
type size struct{ colliders, vertices int }

func sizeOf(parts []physics2d.Collider) size {
	s := size{colliders: len(parts)}
	for i := range parts {
		s.vertices += len(parts[i].Shape.Points)
	}
	return s
}

// weigh counts the values in v.
func weigh(v *setting.Value) int {
	n := 1
	for i := range v.List {
		n += weigh(&v.List[i])
	}
	for i := range v.Map {
		n += weigh(&v.Map[i].Value)
	}
	return n
}

// resize accounts for an object whose geometry changes from was to now.
func (r *resolver) resize(at setting.Pos, was, now size) {
	total := &r.scene.size
	total.colliders += now.colliders - was.colliders
	total.vertices += now.vertices - was.vertices
	r.within(at, total.colliders, maxColliders, "colliders")
	r.within(at, total.vertices, maxSceneVertices, "vertices")
}

// inherit accounts for values that are copied out of an archetype.
func (r *resolver) inherit(at setting.Pos, values int) {
	r.inherited += values
	r.within(at, r.inherited, maxInherited, "values copied from archetypes")
}

// within reports whether a count keeps to its limit. If not, resolving stops. A recording is held only to
// releasedCounts.
func (r *resolver) within(at setting.Pos, count, limit int, what string) bool {
	const over = "the scene has more than the limit of %d %s"
	if count <= limit {
		return true
	}
	if most, released := releasedCounts[what]; r.replaying && (!released || count <= most) {
		r.fail(owner{}, at, "", over, limit, what)
		return true
	}
	r.refuse(owner{}, at, "", over, limit, what)
	r.stopped = true
	return false
}
