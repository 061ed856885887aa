package sandbox

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/leash"
	"sightline/ai/nav"
	"sightline/ai/party"
	"sightline/ai/recollection"
	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/ai/threat"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// State is everything about one object that can change, apart from what its
// sensors keep. Recordings store it by field name, so a field is never renamed.
type State struct {
	physics2d.Motion
	Present bool // false once removed or dead
	Life    int  // how many times it has respawned
	Health  float64
	Stance  stealth.Stance
	Open    bool // a door that is open, and so out of the physical world
	Closing bool // an open door that waits for its doorway to empty
	OffPath bool // its path was ended
	Driven  bool
	Drive   geom.Vec
	Post    geom.Pose // where it stands when it has nothing to do

	Alert    alert.State
	Target   ai.Entity // the top of the threat table
	Threat   threat.Table
	Contacts recollection.Memory // where it last knew its enemies to be
	Leash    leash.State
	Party    party.State
	Mind     behavior.Mind
	Walker   nav.Walker

	footstep   footstep
	nextAttack int
	nextShout  int
	shouted    int // one past the tick of the freshest news that it has shouted
}

// footstep is the last one that a body made.
type footstep struct {
	at     geom.Vec
	radius float64
	tick   int
}

// shared is the state that belongs to no object.
type shared struct {
	tick    int
	noises  []sensor.Noise // of the last second and those still to come, footsteps apart
	blows   []blow         // of this tick
	pending []firing
	fired   []int // the rules marked once that have run
}

// blow is damage that landed.
type blow struct {
	victim, source ai.Entity
	amount         float64
	attack         bool // it came from an agent after sensing, not from a command before
}

// firing is a rule whose commands are waiting to run.
type firing struct {
	rule, due      int
	object, target string
}
