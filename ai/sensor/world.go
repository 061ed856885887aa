package sensor

import (
	"strconv"

	"sightline/ai"
	"sightline/ai/faction"
	"sightline/ai/nav"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Identity is what sensors know of an object, apart from its body.
type Identity struct {
	Entity  ai.Entity
	ID      string
	Team    string
	Tags    []string
	Parts   []string // the id of each collider; empty for an object with one plain shape
	Mirrors bool     // facing left flips the object instead of rotating it

	Dead      bool              // it is a corpse, which is nobody's friend or enemy
	Attitudes *faction.Table    // between teams; nil makes different teams hostile
	Disguise  *faction.Disguise // nil for none
	Grudges   faction.Grudges   // the neutrals whom it regards as enemies
}

// attitude returns how this object regards another, as that one really is.
func (id *Identity) attitude(other *Identity) faction.Attitude {
	if other.Dead {
		return faction.Neutral
	}
	return id.Attitudes.Toward(id.Team, id.Grudges, other.Team, other.Entity)
}

// Hostile reports whether another object is an enemy of this one.
func (id *Identity) Hostile(other *Identity) bool { return id.attitude(other) == faction.Hostile }

// Allied reports whether another object is a friend of this one.
func (id *Identity) Allied(other *Identity) bool { return id.attitude(other) == faction.Friendly }

// PartID returns OBJECT/PART for a part of a compound body, and OBJECT otherwise.
func (id *Identity) PartID(index int) string {
	if index < 0 || index >= len(id.Parts) {
		return id.ID
	}
	if id.Parts[index] == "" {
		return id.ID + "/" + strconv.Itoa(index)
	}
	return id.ID + "/" + id.Parts[index]
}

// Waypoint is where an agent is on its patrol.
type Waypoint struct {
	Index    int
	Position geom.Vec
	Arrived  bool
}

// World is what sensors read. It must not change while they run. Only one of
// Physics and Space is required.
type World struct {
	Physics *physics2d.World
	Space   Space // if set, it is asked in place of Physics
	Tick    int
	Objects []Identity // indexed by body id
	Layers  []string   // the layers' names, for explanations
	Noises  Noises     // made this tick

	// Exposure says how well a body is hidden. Nil leaves all in plain sight.
	Exposure func(physics2d.BodyID) stealth.Exposure
	// Property reads a property of a body, or of the scene for body 0.
	Property func(body physics2d.BodyID, name string) (setting.Value, bool)
	// Waypoint returns the current point of a body's patrol.
	Waypoint func(physics2d.BodyID) (Waypoint, bool)
	// Detours finds ways round the layers of a mask. Nil makes sound go straight.
	Detours func(physics2d.Mask) *nav.Detours
	// Giveaway says what, apart from distance and running, gives a disguised body away to an observer. It may be nil.
	Giveaway func(observer, body physics2d.BodyID) faction.Giveaway
	// Lowered returns where a point of an agent's own frame is in its stance, as seen from the side. It may be nil.
	Lowered func(body physics2d.BodyID, local geom.Vec) geom.Vec
	// Prefetch is told of a body that is about to be asked after, so that a large world can warm its caches.
	Prefetch func(physics2d.BodyID)
}

func (w *World) space() Space {
	if w.Space != nil {
		return w.Space
	}
	return w.Physics
}

// layerName returns a layer's name, or its number if it has none.
func (w *World) layerName(l physics2d.Layer) string {
	if int(l) < len(w.Layers) {
		return w.Layers[l]
	}
	return strconv.Itoa(int(l))
}

// maskValue returns a mask as a scene file would write it.
func (w *World) maskValue(m physics2d.Mask) setting.Value {
	var names []setting.Value
	for i, name := range w.Layers {
		if m.Has(physics2d.Layer(i)) {
			names = append(names, setting.TextValue(name))
		}
	}
	return setting.ListValue(names...)
}

// Ghost is the body id of an imagined target.
const Ghost = ai.MaxBody

// Imagined is a target that is not in the world. Its Entity is ignored.
type Imagined struct {
	Identity
	Pose       geom.Pose
	Collider   physics2d.Collider
	Exposure   stealth.Exposure
	Properties setting.Map[setting.Value]
}

// identity returns what is known of a body. One that Objects leaves out has
// only an entity.
func (w *World) identity(body physics2d.BodyID) *Identity {
	if int(body) < len(w.Objects) {
		return &w.Objects[body]
	}
	return &Identity{Entity: ai.NewEntity(body, 0), ID: strconv.Itoa(int(body))}
}
