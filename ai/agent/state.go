package agent

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/evidence"
	"sightline/ai/faction"
	"sightline/ai/leash"
	"sightline/ai/nav"
	"sightline/ai/party"
	"sightline/ai/recollection"
	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/ai/threat"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// State is everything about one agent that can change, apart from what its sensors keep. It is plain data.
// Recordings store it by field name, so a field is never renamed.
type State struct {
	physics2d.Motion
	Present bool // false once removed or dead
	Life    int  // how many times it has respawned
	Health  float64
	Stance  stealth.Stance
	Open    bool // a door that is open, and so out of the physical world
	Closing bool // an open door that waits for its doorway to empty
	OffPath bool // its path was ended
	Driven  bool // a player moves it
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

	Corpse  bool      // it has died, and its body stays in the world
	Drags   ai.Entity // the corpse that it pulls along
	Swung   Swing     // of a door
	Taunt   Taunt
	Grudges faction.Grudges
	Noticed []evidence.Clue
	Reports []Report // none or one
	Waits   []Wait   // none or one

	slain    []ai.Entity // the last enemies that it knows to have died
	opened   []ai.Entity // doors that it is yet to close
	station  []geom.Pose // none, or the post that it had before something moved it
	unmasked int         // the tick from which its last attack no longer gives its disguise away

	MostHealth float64 // the most that a host which keeps its Health has said it has, in this life

	Foothold physics2d.Foothold // in a side view
	Urge     Urge
	Trek     surface.Walker // its way along surfaces, which Walker sums up
	Caution  Caution
}

// footstep is the last one that a body made.
type footstep struct {
	at     geom.Vec
	radius float64
	tick   int
}

// NextAttack returns the tick at which the cooldown of its last attack ends, or 0 if it has not attacked.
func (s *State) NextAttack() int { return s.nextAttack }

// InWorld reports whether it is alive and in the physical world.
func (s *State) InWorld() bool { return s.Present && !s.Open }

// HasBody reports whether it is in the physical world, alive or as a corpse.
func (s *State) HasBody() bool { return s.InWorld() || s.Corpse }

// Shared is the state of a squad that belongs to no agent. It is plain data, and is stored as State is.
type Shared struct {
	Tick   int            // the last one that has begun
	Noises []sensor.Noise // of the last second and those still to come, footsteps apart
	Blows  []Blow         // of that tick
	Claims []evidence.Claim
}

// Blow is damage that landed.
type Blow struct {
	Victim, Source ai.Entity
	Amount         float64
	Attack         bool // it came from an agent after sensing, not from the host before
}
