package agent

// This file is an agent's body in a side view.

import (
	"math"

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
	f := a.Settings.figure(a.frame, stance, s.Gravity)
	f.Body = a.Body
	return f
}

// Figure returns how a body with these settings moves in a side view, in a stance.
func (s *Settings) Figure(stance stealth.Stance, gravity float64) physics2d.Figure {
	return s.figure(s.frame(), stance, gravity)
}

func (s *Settings) figure(frame geom.Rect, stance stealth.Stance, gravity float64) physics2d.Figure {
	frame.Max.Y = geom.Lerp(frame.Min.Y, frame.Max.Y, s.stretch(stance))
	f := physics2d.Figure{Box: frame, Gravity: gravity, MaxSlope: s.MaxSlope, StepHeight: s.StepHeight}
	if s.Jump != nil {
		f.JumpHeight = s.Jump.Height
	}
	return f
}

// frame returns the box round the parts. It is as wide on both sides, so that turning round needs no room.
func (s *Settings) frame() geom.Rect {
	if len(s.Parts) == 0 {
		return geom.Rect{}
	}
	box := s.Parts[0].Shape.Bounds(s.Parts[0].Offset)
	for _, c := range s.Parts[1:] {
		box = box.Union(c.Shape.Bounds(c.Offset))
	}
	half := max(math.Abs(box.Min.X), math.Abs(box.Max.X))
	box.Min.X, box.Max.X = -half, half
	return box
}

// stretch returns what multiplies the body's height in a stance.
func (s *Settings) stretch(stance stealth.Stance) float64 {
	if !s.Side || stance == stealth.Walk || s.Stances.Walk.Height <= 0 {
		return 1
	}
	return s.Stances.Of(stance).Height / s.Stances.Walk.Height
}
