package agent

import (
	"math"

	"sightline/ai"
	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/ai/nav"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Wish is what a body should do on the next tick.
type Wish struct {
	Velocity  geom.Vec // m/s
	geom.Pose          // where that would take it, and how it should face
	Jump      bool     // it is put at the Pose, without passing through what is between
	// Stride takes the place of Velocity for an agent that [Agent.Falls].
	Stride physics2d.Stride

	lost  bool // it has just found that there is no path to its goal
	balks bool // a probe has just stopped it
	faces int8 // the way that it must face to probe, or 0
}

// walks reports whether behaviour moves an agent.
func (s *Squad) walks(a *Agent) bool { return a.Settings.Speed > 0 && a.free() && !s.Held }

// Steer sets the Wish of an agent from its last order. It changes only that agent, so several may be steered at
// once. Afterwards, call [Squad.FindPaths], and [Squad.Steered] for each in turn.
func (s *Squad) Steer(a *Agent) {
	a.Wish = Wish{Pose: a.Pose}
	switch {
	case !s.walks(a):
	case a.Falls():
		s.walkUpright(a)
		a.Wish.Velocity = geom.V(a.Wish.Stride.Run, 0)
	case a.Kind == physics2d.Kinematic && a.Settings.Side && !a.Settings.Flies:
		s.glide(a)
	default:
		s.walk(a)
	}
	a.finishWish()
}

// finishWish works out where the wished velocity takes the agent, and how it then faces.
func (a *Agent) finishWish() {
	a.Wish.At = a.At.AddScaled(a.Wish.Velocity, ai.Seconds(1))
	a.Turn(a.Mind.Order)
}

// Steered logs what steering found.
func (s *Squad) Steered(a *Agent) {
	if a.Wish.Velocity.IsZero() && a.Walker.Waiting() {
		s.serveQueue() // in case the host has not called FindPaths
	}
	if a.Wish.balks {
		a.Wish.balks = false
		s.noteBalk(a)
	}
	if a.Wish.lost {
		a.Wish.lost = false
		s.Note(a, event.Unreachable, event.Event{Position: new(a.Mind.Order.Goal)})
	}
}

// Turn sets the facing of the agent's Wish: one tick toward the way that it moves, or that an order has it look.
func (a *Agent) Turn(order behavior.Order) {
	turning := behavior.Turning{Turn: a.Settings.Turn, Speed: a.Settings.TurnSpeed, Pan: a.Settings.Pan}
	if a.Wish.faces != 0 {
		order = behavior.Order{Face: true, Stare: true, Facing: float64(90 - 90*int(a.Wish.faces))}
		turning.Pan = nil
	}
	a.Wish.Facing = turning.Toward(a.Facing, a.Wish.Velocity, order)
}

func (s *Squad) walk(a *Agent) {
	order := &a.Mind.Order
	if !order.Walk {
		a.Walker.Stop()
		return
	}
	if a.avoids == nil {
		a.avoids = func(body physics2d.BodyID) bool { return s.makesWay(a, s.Agent(body)) }
	}
	a.retryGoal()
	was := a.Walker.Status
	wanted := a.Walker.Steer(s.pathsOf(a), nav.Walk{
		Body:   a.Body,
		Radius: a.radius,
		Goal:   order.Goal,
		Within: order.Within,
		Speed:  s.walkingSpeed(a),
		Tick:   s.Now,
		Avoids: a.avoids,
		Box:    nav.Box{Half: a.box, Facing: a.Facing},
		Queue:  s.queue,
	})
	a.followWalker(wanted, was)
}

// followWalker puts in the Wish the velocity that the walker wants. was is the walker's status before it steered.
func (a *Agent) followWalker(wanted geom.Vec, was nav.Status) {
	a.Wish.Velocity = holdCourse(wanted, a.Velocity)
	a.Wish.lost = a.Walker.Status == nav.Unreachable && was != nav.Unreachable
}

// retryGoal has a walker with no path try a new goal at once. Left alone it waits before it tries one nearby,
// which suits only a goal that drifts.
func (a *Agent) retryGoal() {
	if a.Walker.Status == nav.Unreachable && a.Walker.Goal != a.Mind.Order.Goal && !a.Mind.Intent().GoalDrifts {
		a.Walker.Stop()
	}
}

// walkingSpeed returns how fast an agent goes for its order, in m/s.
func (s *Squad) walkingSpeed(a *Agent) float64 { return a.FullSpeed() * s.bonus(a).Speed * a.pace() }

// pace returns what multiplies the agent's speed for its order.
func (a *Agent) pace() float64 {
	switch pace := a.Mind.Intent().Pace; {
	case pace == behavior.Chase:
		return a.Settings.Behavior.ChasePace
	case pace == behavior.Homeward && a.tether != nil:
		return a.tether.Pace
	case pace == behavior.CatchUp && a.Settings.Party != nil:
		return a.Settings.Party.CatchUp
	default:
		return 1
	}
}

// makesWay reports whether a walker steers round another body. It does for its friends and its party, whose
// whereabouts it can be taken to know.
func (s *Squad) makesWay(a, other *Agent) bool {
	switch {
	case other == nil:
		return false
	case other.Mind.Intent().InFormation && other.Party.Leader == a.Entity():
		return false // they make way for their leader, who would otherwise be herded by its own vanguard
	case other.group != nil && other.group == a.group:
		return true
	default:
		// Those who have no team make way for each other, as a crowd in a street does.
		return s.allied(a, other) || (a.Settings.Team == "" && other.Settings.Team == "")
	}
}

// holdCourse makes a wanted velocity a whole number of grid steps a tick, and the same as the present one if it
// all but is. Steady steps are what keep a recording small.
func holdCourse(wanted, present geom.Vec) geom.Vec {
	const (
		slowest = 0.2  // m/s
		along   = 7e-4 // m/s
		across  = 3e-3 // a share of the speed
	)
	speed := wanted.Len()
	if speed < slowest {
		return wanted
	}
	way := wanted.Scale(1 / speed)
	if math.Abs(way.Dot(present)-speed) < along && math.Abs(way.Cross(present)) < across*speed {
		wanted = present
	}
	return wanted.Scale(ai.Seconds(1)).Snap().Scale(ai.TickRate)
}
