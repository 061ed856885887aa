package scenes

import (
	"sightline/ai/setting"
	"sightline/physics2d"
)

// Limits on a scene, all well above real use. [ParseDocument] states the limits on its text.
const (
	MaxObjects        = 200_000
	MaxColliders      = 2_000_000 // in all objects together
	MaxSceneVertices  = 8_000_000 // in all shapes together
	MaxVertices       = setting.MaxVertices
	MaxCoordinate     = setting.MaxCoordinate
	MaxLayers         = 64
	MaxLights         = 10_000
	MaxArchetypes     = 10_000
	MaxArchetypeDepth = 100     // the length of a chain of extend
	MaxSensors        = 64      // on one object
	MaxKeys           = 256     // declared on one object
	MaxNameLength     = 200     // bytes in an id or other name
	MaxFileBytes      = 1 << 20 // in a file that a setting names, such as a script
	MaxProblems       = setting.MaxProblems

	// MaxInherited bounds the values that are copied out of archetypes. An object shares what it inherits, and
	// copies a group, such as its properties, only when it overrides part of it.
	MaxInherited = 4_000_000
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
	r.within(at, total.colliders, MaxColliders, "colliders")
	r.within(at, total.vertices, MaxSceneVertices, "vertices")
}

// inherit accounts for values that are copied out of an archetype.
func (r *resolver) inherit(at setting.Pos, values int) {
	r.inherited += values
	r.within(at, r.inherited, MaxInherited, "values copied from archetypes")
}

// within reports whether a count keeps to its limit. If not, resolving stops.
func (r *resolver) within(at setting.Pos, count, limit int, what string) bool {
	if count > limit {
		r.fail(owner{}, at, "", "the scene has more than the limit of %d %s", limit, what)
		r.stopped = true
	}
	return count <= limit
}
