package ai

import "sightline/physics2d"

// Entity names one life of one body. A respawned body is a new Entity, so a
// memory of its earlier life is detectably stale.
type Entity uint32

// Unknown stands for nobody, or for somebody who has not been identified.
const Unknown Entity = 0

const bodyBits = 20

// MaxBody is the highest body id that an Entity can hold.
const MaxBody physics2d.BodyID = 1<<bodyBits - 1

// NewEntity returns the entity of a body in a life, counted from 0. Lives
// 4,096 apart have the same entity.
func NewEntity(body physics2d.BodyID, life int) Entity {
	return Entity(body) | Entity(life)<<bodyBits
}

// Body returns the entity's body, or 0 for Unknown.
func (e Entity) Body() physics2d.BodyID { return physics2d.BodyID(e) & MaxBody }
