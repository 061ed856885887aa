package motion

import (
	"sightline/ai/agent"
	"sightline/physics2d"
	"sightline/sandbox/internal/stage"
)

// Paths is the source of a scene that says pinned: true. Objects follow their paths and their drivers, and pan.
// There is no steering and no contact, leashes break only on command, and nobody attacks.
type Paths struct{ *stage.Stage }

// Steer is for [Source].
func (p Paths) Steer() { p.Squad.UpdateDoors() }

// Move is for [Source]. Nothing moves on tick 0.
func (p Paths) Move() {
	if p.Squad.Now == 0 {
		return
	}
	for _, o := range p.Movers {
		if o.InWorld() {
			p.plan(o)
			p.Place(o, physics2d.Motion{Pose: o.Wish.Pose, Velocity: o.Wish.Velocity})
		}
	}
	followFeet(p.Stage, true)
	p.Squad.DragBodies(p.PlaceAgent)
}

func (p Paths) plan(o *stage.Object) {
	o.Wish = agent.Wish{Pose: o.Pose}
	switch {
	case o.Driven:
		planDrive(o)
	case o.OnPath():
		planPath(o, p.Squad.Now)
	case o.Spec.Pan != nil:
		p.Squad.Steer(&o.Agent)
	}
}

// UpdateLeashes is for [Source].
func (p Paths) UpdateLeashes() { p.RunBreaks() }

// Attack is for [Source].
func (Paths) Attack() {}
