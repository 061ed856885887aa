package agent

// This file is how an agent joins a squad, changes its settings, leaves the world and comes back.

import (
	"strconv"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/ai/leash"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Add puts an agent in the squad, in place of any that had its body. It starts where its body is, at full health
// and with a clear mind. A game calls it again after it has moved or reshaped a wall. It panics if Body is not
// from 1 to [ai.MaxBody].
func (s *Squad) Add(a *Agent) {
	if a.Body == 0 || a.Body >= ai.MaxBody {
		panic("agent: Add with the body " + strconv.Itoa(int(a.Body)) + "; bodies are numbered from 1, and below ai.MaxBody")
	}
	for next := physics2d.BodyID(len(s.agents)); next <= a.Body; next++ {
		s.agents = append(s.agents, nil)
		s.senses.Objects = append(s.senses.Objects, sensor.Identity{Entity: ai.NewEntity(next, 0)})
	}
	s.agents[a.Body] = a
	s.Describe(a, a.Settings)
	s.Start(a, s.space.Motion(a.Body).Pose)
	if s.copied {
		s.tuned = append(s.tuned, a)
		a.newcomer = true
	}
}

// Truncate forgets every agent whose body is above a number, as when a saved state from before they came is loaded.
func (s *Squad) Truncate(last physics2d.BodyID) {
	n := min(int(last)+1, len(s.agents))
	clear(s.agents[n:])
	s.agents, s.senses.Objects = s.agents[:n], s.senses.Objects[:n]
	s.roster.stale = true
}

// Start gives an agent the state that its settings begin with, at a pose. It keeps only its Life.
func (s *Squad) Start(a *Agent, at geom.Pose) {
	a.State = State{Motion: physics2d.Motion{Pose: at}, Present: true, Life: a.Life, Health: a.Settings.Health, Stance: a.Settings.Stance, Post: at}
	a.Open = a.Settings.Door != nil && a.Settings.Door.Open
	a.footstep.at = at.At
	a.Wish = Wish{Pose: at}
	a.resetSenses()
	s.identify(a)
	s.copyBody(a)
}

// identify tells the sensors the part of who an agent is that is state.
func (s *Squad) identify(a *Agent) {
	who := &s.senses.Objects[a.Body]
	who.Entity, who.Dead, who.Grudges = a.Entity(), a.Corpse, a.Grudges
}

func (a *Agent) resetSenses() {
	a.Senses, a.nextPulse, a.SensesChanged = sensor.State{}, 0, true
	if a.Settings.Rig != nil {
		a.Senses = a.Settings.Rig.NewState()
	}
}

// Describe gives an agent other settings, and changes no more of its state than its sensors need to fit them. It
// is for loading a saved state; to change a setting during play, use [Squad.Tune].
func (s *Squad) Describe(a *Agent, settings Settings) {
	if s.copied && s.space.Has(a.Body) {
		a.Kind, settings.Solid, settings.Parts = s.space.Kind(a.Body), s.space.Solid(a.Body), s.space.Colliders(a.Body)
	} else if s.copied {
		settings.Solid, settings.Parts = a.Settings.Solid, a.Settings.Parts
	}
	was := a.Settings.Rig
	s.roster.tangled = s.roster.tangled || a.tangles(&settings)
	a.Settings = settings
	a.nextPulse = 0
	a.measure()
	switch rig := settings.Rig; {
	case rig == nil || was == nil:
		a.resetSenses()
	case rig != was:
		a.Senses = rig.Adopt(was, &a.Senses)
	}
	s.senses.Objects[a.Body] = sensor.Identity{
		ID:        a.ID,
		Team:      settings.Team,
		Attitudes: s.Attitudes,
		Tags:      settings.Tags,
		Parts:     settings.PartIDs,
		Mirrors:   settings.Turn == behavior.TurnMirror,
		Disguise:  settings.Disguise,
	}
	s.identify(a)
	s.roster.stale = true
}

// Tune changes an agent's settings during play. Sensors that keep their name and type keep what they sense.
func (s *Squad) Tune(a *Agent, settings Settings) {
	health, hold := a.Settings.Health, a.Settings.Alert.Hold
	s.loseSignals(a, settings.Rig)
	s.Describe(a, settings)
	if settings.Health != health {
		a.Health = settings.Health
	}
	if settings.Rig == nil {
		s.calm(a, "respawn")
	}
	if settings.Alert.Hold != hold {
		a.Alert.Shorten(&a.Settings.Alert, s.Now)
	}
	s.tuned = append(s.tuned, a)
}

// Restored follows a change to an agent's State from outside, as when a saved one is loaded. It mends values that
// no run could have reached.
func (s *Squad) Restored(a *Agent) {
	a.Alert.Tier = min(a.Alert.Tier, alert.Combat)
	a.Mind.Round.Index = max(a.Mind.Round.Index, 0)
	if a.Party.Rank < 0 || a.group == nil {
		a.Party.Rank = 0
	}
	a.nextPulse, a.sensed = 0, false
	s.identify(a)
}

// Remove takes an agent, or its corpse, out of the world. What it knew goes with it.
func (s *Squad) Remove(a *Agent) { s.remove(a, event.Removed) }

func (s *Squad) remove(a *Agent, how event.Kind) {
	if !a.Present && !a.Corpse {
		return
	}
	s.loseSignals(a, nil)
	a.State = State{
		Motion:  physics2d.Motion{Pose: a.Pose},
		Life:    a.Life,
		Health:  a.Health,
		Stance:  a.Stance,
		Post:    a.Post,
		OffPath: a.OffPath,
		Leash:   leash.State{Home: a.Leash.Home},
		Corpse:  how == event.Died && a.Settings.Corpse,
	}
	s.identify(a)
	a.Wish = Wish{Pose: a.Pose}
	a.resetSenses()
	s.copyBody(a)
	s.Note(a, how, event.Event{})
}

// Respawn puts an agent at a pose as a new entity, at full health and with a clear mind. Its home stays where it was.
func (s *Squad) Respawn(a *Agent, at geom.Pose) {
	s.renew(a, at)
	s.Note(a, event.Respawned, event.Event{})
}

// Spawn is Respawn for an agent that is new to the level. Its home is where it appears, unless its leash or its
// party gives it another.
func (s *Squad) Spawn(a *Agent, at geom.Pose) {
	s.renew(a, at)
	a.newcomer = true
	s.settleHome(a)
	s.Note(a, event.Spawned, event.Event{Position: new(a.At)})
}

func (s *Squad) renew(a *Agent, at geom.Pose) {
	s.loseSignals(a, nil)
	s.calm(a, "respawn")
	home := a.Leash.Home
	a.Life++
	s.Start(a, at)
	a.Leash.Home = home
}

// Displace follows a move that the agent did not make, such as a teleport. The new place becomes its post.
func (a *Agent) Displace(to geom.Pose) {
	a.Shove(to)
	a.Foothold = physics2d.Foothold{}
	a.movePost(to)
	if a.Mind.Intent().AtPost {
		a.Mind.Order = behavior.Order{}
	}
}

// Shove is Displace for a move that leaves the agent's post where it was, such as a knockback.
func (a *Agent) Shove(to geom.Pose) {
	a.Motion = physics2d.Motion{Pose: to}
	a.Foothold.Rise, a.Caution = 0, Caution{}
	a.OffPath = a.Settings.Scripted
	a.BeginStride(to.At)
	a.Walker.Stop()
}

// movePost gives an agent another post. One on a leash has its first post again once it has been back home.
func (a *Agent) movePost(to geom.Pose) {
	if a.tether != nil && len(a.station) == 0 {
		a.station = append(a.station, a.Post)
	}
	a.Post = to
}

// SetDriven hands the agent to a player, or back to its behaviour. Where it stands becomes its post.
func (a *Agent) SetDriven(driven bool) {
	if a.Driven == driven {
		return
	}
	a.Driven = driven
	a.OffPath = a.Settings.Scripted
	a.movePost(a.Pose)
	a.Mind.Order = behavior.Order{}
	a.Walker.Stop()
}
