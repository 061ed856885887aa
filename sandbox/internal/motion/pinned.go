package motion

import (
	"slices"

	"sightline/ai"
	"sightline/ai/agent"
	"sightline/ai/nav"
	"sightline/ai/sensor"
	"sightline/internal/plain"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// Pinned repeats the moves of another run, the model: its poses, stances, doors, spawns, attacks, damage, leash
// breaks and outside noises. The model must be at the tick that is about to be played.
//
// What happened there once, such as a blow, is repeated from the model's events, in their order and each in its own
// phase. Then the state is copied, which also mends whatever the two runs did not share when the pin began.
type Pinned struct {
	*stage.Stage
	model *stage.Stage

	tick     int // that the counts are for
	repeated int // how many of the model's events have been passed
	felt     int // and how many of its blows
}

// NewPinned returns a source that repeats a model on a stage.
func NewPinned(on, model *stage.Stage) *Pinned { return &Pinned{Stage: on, model: model, tick: -1} }

// Follow is for [Source]. An edit moves nothing that the model did not.
func (p *Pinned) Follow(o *stage.Object, was *scenes.Object, named func(string) bool) {
	spec := o.Spec
	if spec.Present && !was.Present {
		p.repeatCommand(scenes.Command{Respawn: o.ID})
	} else if was.Present && !spec.Present {
		p.repeatCommand(scenes.Command{Remove: o.ID})
	}
	if spec.Door != was.Door {
		p.repeatCommand(scenes.Command{Toggle: o.ID})
	}
	if spec.At != was.At || named("at") {
		p.repeatCommand(scenes.Command{Teleport: &scenes.Teleport{Object: o.ID, To: spec.At}})
	}
}

var walkerCodec = plain.For[nav.Walker]()

// Steer is for [Source]. It takes each walker's progress from the model, since behaviour goes by it.
func (p *Pinned) Steer() {
	p.repeatEvents(beforeSensing)
	for _, model := range p.model.Objects[min(len(p.Objects), len(p.model.Objects)):] {
		_, _ = p.Define(spawnOf(model)) // what the scene refuses is left out
	}
	for _, o := range p.Movers {
		model := p.modelOf(o)
		switch {
		case model == nil || !o.InWorld():
		case model.Present:
			walkerCodec.Copy(&o.Walker, &model.Walker)
			legs := append(o.Trek.Legs[:0], model.Trek.Legs...)
			o.Trek = model.Trek
			o.Trek.Legs = legs
		default:
			p.Squad.Steer(&o.Agent) // it is killed later on this tick, which wipes its progress from the model
			if o.Walker.Waiting() {
				p.Squad.FindPaths()
			}
		}
	}
}

// Move is for [Source].
func (p *Pinned) Move() {
	for _, model := range p.model.Tracked() {
		if o := p.At(model.Body); o != nil && o.ID == model.ID {
			p.copyLife(o, model)
			p.copyPose(o, model)
		}
	}
	p.Squad.SnapParties(func(*agent.Agent, geom.Pose) {}) // their slots move; they themselves already have
	p.repeatNoises()
}

// UpdateLeashes is for [Source]. No leash is tested, but an agent that walks home in the model is as deaf here.
func (p *Pinned) UpdateLeashes() {
	p.repeatEvents(leashPhase)
	for _, o := range p.Actors {
		model := p.modelOf(o)
		if model == nil || !o.InWorld() || !model.Present {
			continue
		}
		if model.Leash.Returning && !o.Leash.Returning && model.Leash.Since != p.Squad.Now {
			p.Squad.BreakOff(&o.Agent, nil, "")
		} else if o.Leash.Returning && !model.Leash.Returning {
			p.Squad.StopReturning(&o.Agent, "as recorded")
		}
		home := o.Leash.Home
		o.Leash, o.Health = model.Leash, model.Health
		o.Leash.Home = home
	}
}

// Attack is for [Source].
func (p *Pinned) Attack() { p.repeatEvents(afterBehaviour) }

// modelOf returns the model's object that is the same as one here, or nil.
func (p *Pinned) modelOf(o *stage.Object) *stage.Object {
	if model := p.model.At(o.Body); model != nil && model.ID == o.ID {
		return model
	}
	return nil
}

// copyLife makes an object as alive, as open and as driven as the model's.
func (p *Pinned) copyLife(o, model *stage.Object) {
	doomed := slices.ContainsFunc(p.model.Squad.Blows, func(b agent.Blow) bool { return b.Attack && b.Victim == model.Entity() })
	if model.Life != o.Life || (model.Present && !o.Present) {
		o.Life = model.Life - 1
		p.Respawn(o)
	}
	if !model.Present && !doomed && (o.Present || !model.Corpse) {
		p.Squad.Remove(&o.Agent)
	}
	if !model.Present || !o.Present {
		return
	}
	if o.Open != model.Open {
		p.Squad.SetOpen(&o.Agent, model.Open, nil)
	}
	if o.Driven != model.Driven || o.OffPath != model.OffPath {
		o.SetDriven(model.Driven)
		o.OffPath = model.OffPath
		p.Rebody(o)
	}
}

func (p *Pinned) copyPose(o, model *stage.Object) {
	motion := model.Motion
	if o.Present && !model.Present {
		// It is killed later on this tick, which wipes its last step from the model.
		motion.Velocity = motion.At.Sub(o.At).Scale(ai.TickRate)
	} else {
		p.keepInStep(o, model)
	}
	if o.Present == model.Present && (o.Foothold != model.Foothold || o.Urge != model.Urge || o.Caution.Balked != model.Caution.Balked) {
		p.Touch(o)
		o.Foothold, o.Urge, o.Caution.Balked = model.Foothold, model.Urge, model.Caution.Balked
	}
	if o.Stance != model.Stance || o.Health != model.Health || o.Post != model.Post || o.Motion != motion {
		p.Touch(o)
		o.Stance, o.Health, o.Post = model.Stance, model.Health, model.Post
		p.Place(o, motion)
	}
}

// keepInStep sees to it that a teleport is no stride. Where the model has footsteps of the same stride, it shows
// where the stride began.
func (p *Pinned) keepInStep(o, model *stage.Object) {
	was := o.Footstep().Position
	from := was
	switch {
	case p.model.Squad.Listening() && o.Spec.Stealth.Stride == model.Spec.Stealth.Stride:
		if step := model.Footstep(); step.Tick != p.Squad.Now {
			from = step.Position
		}
	case model.Velocity.IsZero() && o.At != model.At:
		from = model.At
	}
	if from != was {
		p.Touch(o)
		o.BeginStride(from)
	}
}

// repeatNoises adds the model's outside noises that this run does not have yet, with the coins that are in the air.
func (p *Pinned) repeatNoises() {
	outside := func(n sensor.Noise) bool { return n.Tick >= p.Squad.Now && n.Sound != sensor.Shout }
	had := 0
	for _, n := range p.Squad.Noises {
		if outside(n) {
			had++
		}
	}
	for _, n := range p.model.Squad.Noises {
		switch {
		case !outside(n):
		case had > 0:
			had--
		default:
			p.Squad.Noises = append(p.Squad.Noises, n)
		}
	}
}

// teleport puts an object where a command sent it in the model, until the model's pose is copied.
func (p *Pinned) teleport(o *stage.Object, to geom.Vec) {
	if model := p.modelOf(o); model != nil && o.HasBody() && o.At != model.At {
		p.Touch(o)
		p.Place(o, physics2d.Motion{Pose: geom.Pose{At: to, Facing: o.Facing}})
	}
}
