package motion

// This file repeats, in a pinned run, the things that happened once in its model.

import (
	"sightline/ai/event"
	"sightline/ai/leash"
	"sightline/physics2d"
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// phase is the part of a tick in which a move happens.
type phase int

const (
	noMove phase = iota // the event is one that a pinned run works out afresh
	beforeSensing
	leashPhase
	afterBehaviour
)

func (p *Pinned) phaseOf(e *event.Event) phase {
	switch e.Kind {
	case event.Removed, event.Respawned, event.Spawned, event.Opened, event.Closed, event.Unreachable,
		event.Healed, event.Taunted, event.Pushed, event.Grabbed, event.Dropped, event.Jumped, event.Fell, event.Landed, event.Balked:
		return beforeSensing
	case event.Damaged:
		if blows := p.model.Squad.Blows; p.felt < len(blows) && blows[p.felt].Attack {
			return afterBehaviour
		}
		return beforeSensing
	case event.Died:
		if o := p.Find(e.Object); o != nil && o.Present { // no blow has killed it
			return beforeSensing
		}
		return noMove
	case event.Returned:
		if e.Detail == string(leash.NoLeash) {
			return beforeSensing
		}
		return leashPhase
	case event.LeashBroken:
		return leashPhase
	case event.Attacked:
		if e.Cause != "" { // a command's
			return beforeSensing
		}
		return afterBehaviour
	default:
		return noMove
	}
}

// nextMove returns the model's next move of this tick that has not been repeated, or nil.
func (p *Pinned) nextMove() *event.Event {
	if p.tick != p.Squad.Now {
		p.tick, p.repeated, p.felt = p.Squad.Now, 0, 0
	}
	if p.model.Squad.Tick != p.tick {
		return nil
	}
	for ; p.repeated < len(p.model.Events); p.repeated++ {
		if e := &p.model.Events[p.repeated]; p.phaseOf(e) != noMove {
			return e
		}
	}
	return nil
}

// repeatEvents repeats the model's moves up to the end of a phase.
func (p *Pinned) repeatEvents(until phase) {
	for e := p.nextMove(); e != nil && p.phaseOf(e) <= until; e = p.nextMove() {
		p.repeat(e)
	}
	// A model that was loaded without its events still has its blows.
	for blows := p.model.Squad.Blows; p.felt < len(blows) && (until == afterBehaviour || !blows[p.felt].Attack); {
		p.repeatBlow()
	}
}

// Do is for [Source]. A command does nothing unless it is what made the model's next move. That move would be
// repeated anyway, but a radio call or a blow between two commands must find things as it did in the model.
func (p *Pinned) Do(c scenes.Command) error {
	if c.Spawn == nil {
		p.repeatCommand(c)
		return nil
	}
	if e := p.nextMove(); e != nil && e.Kind == event.Spawned && (c.Spawn.ID == "" || c.Spawn.ID == e.Object) {
		p.repeat(e)
	}
	return nil
}

func (p *Pinned) repeatCommand(c scenes.Command) {
	id := stage.Subject(c)
	if c.Teleport != nil && p.model.Squad.Tick == p.Squad.Now {
		p.teleport(p.Find(id), c.Teleport.To)
	}
	for e := p.nextMove(); e != nil && e.Object == id && p.phaseOf(e) == beforeSensing && causes(c, e); e = p.nextMove() {
		p.repeat(e)
		if c.Drag == nil || e.Kind != event.Dropped { // to pick up one body is to drop another first
			return
		}
	}
}

// causes reports whether a command could have made an event of its object.
func causes(c scenes.Command, e *event.Event) bool {
	switch e.Kind {
	case event.Damaged:
		return c.Damage != nil && c.Damage.Source == e.Source
	case event.Died:
		return c.Health != nil && c.Health.To == 0
	case event.Removed:
		return c.Remove != ""
	case event.Respawned:
		return c.Respawn != ""
	case event.Opened:
		return c.Open != "" || c.Toggle != ""
	case event.Closed:
		return c.Close != "" || c.Toggle != ""
	case event.Healed:
		return c.Heal != nil
	case event.Taunted:
		return c.Taunt != nil && c.Taunt.Source == e.Source
	case event.Pushed:
		return c.Push != nil
	case event.Attacked:
		if e.Cause == event.TakeDown {
			return c.TakeDown != nil && c.TakeDown.Target == e.Target
		}
		return c.Attack != nil && c.Attack.Target == e.Target
	case event.Grabbed:
		return c.Drag != nil
	case event.Dropped:
		return c.Drop != "" || c.Drag != nil
	default:
		return false
	}
}

// repeat makes the model's next move.
func (p *Pinned) repeat(e *event.Event) {
	p.repeated++
	o := p.Find(e.Object)
	switch {
	case e.Kind == event.Damaged:
		p.repeatBlow()
	case e.Kind == event.Spawned:
		if model := p.model.Find(e.Object); model != nil {
			_ = p.Spawn(spawnOf(model)) // what the scene refuses is left out
		}
	case o == nil:
	case e.Kind == event.Respawned:
		p.Respawn(o)
	case e.Kind == event.Removed:
		p.Squad.Remove(&o.Agent)
	case e.Kind == event.Pushed && e.Position != nil:
		p.Push(o, *e.Position)
	case e.Kind == event.Jumped, e.Kind == event.Fell, e.Kind == event.Landed, e.Kind == event.Balked:
		p.repeatStep(o, e)
	case !o.Present:
	case e.Kind == event.Died:
		p.Squad.SetHealth(&o.Agent, 0)
	case e.Kind == event.Healed:
		p.Squad.Healed(&o.Agent, p.Agent(e.Source), e.Amount)
	case e.Kind == event.Taunted && p.Agent(e.Source) != nil:
		p.Squad.Taunt(&o.Agent, p.Agent(e.Source), e.Amount)
	case e.Kind == event.Grabbed && p.Agent(e.Target) != nil:
		p.Squad.Drag(&o.Agent, p.Agent(e.Target))
	case e.Kind == event.Dropped:
		p.Squad.Drop(&o.Agent)
	case e.Kind == event.Opened, e.Kind == event.Closed:
		if open := e.Kind == event.Opened; o.Open != open {
			p.Squad.SetOpen(&o.Agent, open, p.Agent(e.Source))
		}
	case e.Kind == event.Unreachable:
		p.Squad.Note(&o.Agent, e.Kind, *e)
	case e.Kind == event.LeashBroken:
		p.Squad.BreakOff(&o.Agent, p.Agent(e.Source), e.Detail)
	case e.Kind == event.Returned && o.Leash.Returning:
		p.Squad.StopReturning(&o.Agent, leash.Ending(e.Detail))
	case e.Kind == event.Attacked:
		p.Squad.Swing(&o.Agent, *e)
		if next := p.nextMove(); e.Cause != "" && next != nil && next.Kind == event.Damaged && next.Source == o.ID {
			p.repeat(next) // the command that struck also dealt the blow
		}
	}
}

// repeatStep logs a jump, a fall, a landing or a stop. The foothold follows, in case a death later on this tick wipes
// it from the model.
func (p *Pinned) repeatStep(o *stage.Object, e *event.Event) {
	p.Squad.Note(&o.Agent, e.Kind, *e)
	if e.Kind != event.Balked {
		o.Foothold = physics2d.Foothold{Airborne: e.Kind != event.Landed}
	}
}

// repeatBlow deals the model's next blow.
func (p *Pinned) repeatBlow() {
	blows := p.model.Squad.Blows
	if p.felt >= len(blows) {
		return
	}
	blow := blows[p.felt]
	p.felt++
	if o := p.At(blow.Victim.Body()); o != nil && o.Present {
		p.Squad.Suffer(&o.Agent, blow, p.diesNext(o))
	}
}

// diesNext reports whether the blow that has just been passed killed an object in the model.
func (p *Pinned) diesNext(o *stage.Object) bool {
	for _, e := range p.model.Events[min(p.repeated, len(p.model.Events)):] {
		if e.Kind == event.Died || e.Kind == event.Damaged {
			return e.Kind == event.Died && e.Object == o.ID
		}
	}
	return false
}

// spawnOf returns the command that would make an object.
func spawnOf(o *stage.Object) scenes.Spawn {
	return scenes.Spawn{ID: o.ID, Archetype: o.Spec.Archetype, At: o.Spec.At, Facing: new(o.Spec.Facing)}
}
