package agent

import (
	"sightline/ai"
	"sightline/ai/behavior"
	"sightline/ai/leash"
	"sightline/ai/sensor"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Agent is one body of a squad: a guard, or something that guards only notice or walk round, such as a player, a
// door or a wall. Fill in Body, ID and Settings, and pass it to [Squad.Add].
type Agent struct {
	// Body is the host's number for the body, from 1 to [ai.MaxBody]. Memory grows with the largest.
	Body physics2d.BodyID
	// Kind is what moves the body now. [Squad.Add] takes it from a game's own body.
	Kind physics2d.BodyKind
	// SensesChanged is set whenever Senses changes. A host that records clears it.
	SensesChanged bool

	round     bool // its body is one centred circle, or a bare point
	sensed    bool // on this tick, its target is in its signals
	newcomer  bool // it has no home yet
	radius    float64
	box       geom.Vec // half its size, if it is a box that never turns
	nextPulse int      // sensing may skip it until this tick

	State
	Senses sensor.State // by Settings.Rig

	tether *leash.Settings // its own leash, or its party leader's
	group  *group          // that it follows in, or else leads
	pack   *group
	avoids func(physics2d.BodyID) bool

	// Wish is what its body should do next.
	Wish Wish
	// Settings change through [Squad.Tune].
	Settings Settings
	// ID names it in events and in settings, such as a party's leader. It also staggers its pulses.
	ID string

	ground *surface.Map // that it last walked by, in a side view
	frame  geom.Rect    // the box that it moves as in a side view, when it walks upright
}

// Entity returns the agent's present life.
func (a *Agent) Entity() ai.Entity { return ai.NewEntity(a.Body, a.Life) }

// Tether returns the leash that holds the agent: its own or its party leader's. It is nil if there is none.
func (a *Agent) Tether() *leash.Settings { return a.tether }

// Route returns the patrol that the agent walks, or nil. One who has taken over a party, and has no patrol of its
// own, walks the old leader's.
func (a *Agent) Route() *behavior.Patrol {
	if a.Settings.Patrol == nil && a.group != nil && a.Party.Leader == a.Entity() {
		return a.group.founder().Settings.Patrol
	}
	return a.Settings.Patrol
}

// Sensing returns the agent as package sensor takes it, for previews and drawing.
func (a *Agent) Sensing() sensor.Agent {
	return sensor.Agent{Body: a.Body, Rig: a.Settings.Rig, State: &a.Senses, Deaf: a.Leash.Returning}
}

// Pulse asks a sensor to pulse on the next tick, whatever its interval. It is false if there is none of that name.
func (a *Agent) Pulse(name string) bool {
	if a.Settings.Rig == nil {
		return false
	}
	i, ok := a.Settings.Rig.Index(name)
	if ok {
		a.Senses.Sensors[i].Asked = true
		a.nextPulse = 0
		a.SensesChanged = true
	}
	return ok
}

// FullSpeed returns how fast the agent goes in its stance, in m/s. Dragging a body halves it.
func (a *Agent) FullSpeed() float64 {
	speed := a.Settings.Stances.FullSpeed(a.Stance, a.Settings.Speed)
	if a.Drags != ai.Unknown {
		return speed / 2
	}
	return speed
}

// OnPath reports whether the host moves the agent along a path.
func (a *Agent) OnPath() bool { return a.Settings.Scripted && !a.OffPath && !a.Settings.Rooted }

// free reports whether nothing but behaviour has a say in where the agent goes.
func (a *Agent) free() bool { return !a.Settings.Rooted && !a.Driven && !a.OnPath() }

// thinks reports whether the agent has anything to decide.
func (a *Agent) thinks() bool {
	s := &a.Settings
	return s.hasSensors() || s.Patrol != nil || s.Pan != nil || s.Party != nil || a.tether != nil
}
