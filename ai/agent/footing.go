package agent

// This file walks an agent in a side view by its probes alone. It plans nothing and never looks at the level itself.

import (
	"math"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/nav"
	"sightline/ai/sensor"
	"sightline/physics2d/geom"
)

// Footing names the sensors that an agent walks by in a side view.
type Footing struct {
	Ledge string `ref:"sensor" help:"It stops, and a patrol turns round, when this sensor finds nothing."`
	Wall  string `ref:"sensor" help:"It stops, and a patrol turns round, when this sensor finds something."`
}

// Caution is the state of an agent that walks by its [Footing]. A way is -1 for left, 1 for right, and 0 for none.
type Caution struct {
	Balked int // the way in which its probes have stopped it
	probed int // the way that it stood facing when they last had to pulse
}

// walkByFooting walks straight toward the goal, for as long as the probes' last results allow.
func (s *Squad) walkByFooting(a *Agent) {
	order := &a.Mind.Order
	if a.Foothold.Airborne {
		a.Wish.Stride.Run = a.Velocity.X
		return
	}
	if !order.Walk {
		a.Walker.Stop()
		a.Caution.Balked = 0
		return
	}
	left := order.Goal.X - a.At.X
	way, balked := int(math.Copysign(1, left)), a.Caution.Balked
	a.Walker.Goal, a.Walker.Status, a.Caution.Balked = order.Goal, nav.Arrived, 0
	a.Walker.Path = append(a.Walker.Path[:0], geom.V(order.Goal.X, a.At.Y))
	turns := a.mirrors() && a.way() != way
	switch _, _, stopped := s.stoppedBy(a); {
	case math.Abs(left) <= max(order.Within, 0.01):
	case turns && balked == way:
		a.Caution.Balked = way // it has looked away since, and has no reason to try again
	case turns:
		a.Walker.Status, a.Wish.faces = nav.Walking, int8(way)
	case stopped:
		a.Caution.Balked, a.Wish.balks = way, balked != way
	default:
		a.Walker.Status, a.Wish.faces = nav.Walking, int8(way)
		a.Wish.Stride.Run = math.Copysign(min(s.walkingSpeed(a), math.Abs(left)*ai.TickRate), left)
	}
	if a.Caution.Balked != 0 && a.Mind.Intent().Hunting {
		a.Walker.Status = nav.Unreachable // so that a leash can give up on the enemy
	}
}

// stoppedBy returns the probe whose last result stops an agent, and what that found.
func (s *Squad) stoppedBy(a *Agent) (probe string, found ai.Entity, stopped bool) {
	f := a.Settings.Footing
	if ledge := a.reading(f.Ledge); ledge != nil && len(ledge.Signals) == 0 {
		return f.Ledge, ai.Unknown, true
	}
	if wall := a.reading(f.Wall); wall != nil {
		for _, signal := range wall.Signals {
			if !a.Settings.OpensDoors || !s.unlocked(signal.Entity.Body()) {
				return f.Wall, signal.Entity, true
			}
		}
	}
	return "", ai.Unknown, false
}

func (s *Squad) noteBalk(a *Agent) {
	probe, found, _ := s.stoppedBy(a)
	s.Note(a, event.Balked, event.Event{Sensor: probe, Target: s.Name(found), Position: new(a.At), Since: new(a.reading(probe).Tick)})
}

// reading returns the state of a sensor, or nil if the agent has none of that name.
func (a *Agent) reading(name string) *sensor.Reading {
	if a.Settings.Rig != nil {
		if i, ok := a.Settings.Rig.Index(name); ok {
			return &a.Senses.Sensors[i]
		}
	}
	return nil
}

// refreshProbes has an agent's probes pulse as it starts, turns round or lands, since what they last found was about
// somewhere else.
func (a *Agent) refreshProbes() {
	way := a.way()
	if a.Foothold.Airborne {
		way = 0
	}
	if way != a.Caution.probed && way != 0 {
		a.Pulse(a.Settings.Footing.Ledge)
		a.Pulse(a.Settings.Footing.Wall)
	}
	a.Caution.probed = way
}
