package agent

// This file is an agent's body in a side view.

import (
	"math"

	"sightline/ai"
	"sightline/ai/behavior"
	"sightline/ai/nav"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Jump is how an agent jumps in a side view.
type Jump struct {
	Height float64 `unit:"m" above:"0" max:"100" soft:"0.2,6" default:"2" help:"How far the feet rise."`
}

// Urge is what commands have asked of a body in a side view, and it has yet to do.
type Urge struct {
	JumpBy int  // it jumps if it can before this tick
	Grace  int  // a player who has run off an edge may still jump before this tick
	Drop   bool // through a one-way platform
	// Stands says that it takes Stance as soon as there is room over its head.
	Stands bool
	Stance stealth.Stance
}

// Falls reports whether gravity moves the agent. Its host then moves it by [physics2d.World.Walk].
func (a *Agent) Falls() bool {
	return a.Settings.Side && (a.Corpse || a.Kind == physics2d.Dynamic && !a.Settings.Flies)
}

// Figure returns how the agent moves in a side view, in a stance.
func (s *Squad) Figure(a *Agent, stance stealth.Stance) physics2d.Figure {
	f := a.Settings.figure(a.frame, a.stretchIn(stance), s.Gravity)
	f.Body = a.Body
	if upright := a.Facing == 0 || a.mirrors() && math.Abs(a.Facing) == 180; !upright {
		f.Box = boundsOf(a.collidersOf(squashed(a.Settings.Parts, a.frame.Min.Y, a.stretchIn(stance))), geom.Pose{Facing: a.Facing})
	}
	return f
}

// Figure returns how a body with these settings moves in a side view, in a stance.
func (s *Settings) Figure(stance stealth.Stance, gravity float64) physics2d.Figure {
	return s.figure(s.frame(), s.stretch(stance), gravity)
}

func (s *Settings) figure(frame geom.Rect, stretch, gravity float64) physics2d.Figure {
	frame.Max.Y = geom.Lerp(frame.Min.Y, frame.Max.Y, stretch)
	f := physics2d.Figure{Box: frame, Gravity: gravity, MaxSlope: s.MaxSlope, StepHeight: s.StepHeight}
	if s.Jump != nil {
		f.JumpHeight = s.Jump.Height
	}
	return f
}

// frame returns the box round the parts. It is as wide on both sides, so that turning round needs no room.
func (s *Settings) frame() geom.Rect {
	box := boundsOf(s.Parts, geom.Pose{})
	half := max(math.Abs(box.Min.X), math.Abs(box.Max.X))
	box.Min.X, box.Max.X = -half, half
	return box
}

// boundsOf returns the box round the colliders of a body at a pose.
func boundsOf(parts []physics2d.Collider, pose geom.Pose) (box geom.Rect) {
	for i, c := range parts {
		if own := c.Shape.Bounds(pose.Compose(c.Offset)); i == 0 {
			box = own
		} else {
			box = box.Union(own)
		}
	}
	return box
}

// way returns -1 for an agent that is mirrored, and else 1.
func (a *Agent) way() int {
	if a.Mirrored() {
		return -1
	}
	return 1
}

func (a *Agent) mirrors() bool { return a.Settings.Turn == behavior.TurnMirror }

// glide takes a moving platform straight to its goal, through whatever is in the way.
func (s *Squad) glide(a *Agent) {
	order := &a.Mind.Order
	if !order.Walk {
		a.Walker.Stop()
		return
	}
	left := order.Goal.Sub(a.At)
	a.Walker.Goal, a.Walker.Status = order.Goal, nav.Arrived
	a.Walker.Path = append(a.Walker.Path[:0], order.Goal)
	if left.Len() > 1e-9 {
		a.Walker.Status, a.Wish.Velocity = nav.Walking, left.Scale(ai.TickRate).Limit(s.walkingSpeed(a))
	}
}

// dragAlong returns where a corpse belongs in a side view: on the ground behind the one who drags it, or else at his feet.
func (s *Squad) dragAlong(a, body *Agent) geom.Pose {
	f := s.Figure(body, body.Stance)
	rope := float64(a.frame.Size().X+f.Box.Size().X) / 2
	feet := geom.V(a.At.X, a.At.Y+a.frame.Min.Y-f.Box.Min.Y)
	behind := s.walls.Shove(&f, feet, geom.V(min(max(body.At.X-a.At.X, -rope), rope), 0))
	at, ground := s.walls.Ground(&f, behind, f.StepHeight)
	if ground == 0 {
		at = feet
	}
	if at.Dist(body.At) < 0.001 {
		return body.Pose
	}
	return geom.Pose{At: at, Facing: body.Facing}
}

// treadSpeed returns how fast an agent's feet go over what it stands on, in m/s.
func (s *Squad) treadSpeed(a *Agent) float64 {
	if a.Foothold.Ground == 0 {
		return a.Velocity.Len()
	}
	return a.Velocity.Dist(s.space.Motion(a.Foothold.Ground).Velocity)
}
