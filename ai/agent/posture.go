package agent

// This file is an agent's shape in a side view, where a stance scales it from its feet. Its position stays where it was.

import (
	"math"
	"slices"

	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Stretch returns what multiplies the height of the agent's body now. It is 1 unless it is seen from the side.
func (a *Agent) Stretch() float64 { return a.stretchIn(a.Stance) }

func (a *Agent) stretchIn(stance stealth.Stance) float64 {
	if a.Settings.Side && a.Corpse {
		return corpseHeight / max(a.frame.Size().Y, corpseHeight)
	}
	return a.Settings.stretch(stance)
}

// stretch returns what multiplies the body's height in a stance. No stance is taller than the walk.
func (s *Settings) stretch(stance stealth.Stance) float64 {
	if !s.Side || stance == stealth.Walk || s.Stances.Walk.Height <= 0 {
		return 1
	}
	return min(1, s.Stances.Of(stance).Height/s.Stances.Walk.Height)
}

// lowered returns where a point of the walking body, in its own frame, is now.
func (a *Agent) lowered(local geom.Vec) geom.Vec {
	if stretch := a.Stretch(); stretch != 1 {
		local.Y = geom.Lerp(a.frame.Min.Y, local.Y, stretch)
	}
	return local
}

// parts returns the agent's colliders in its stance, facing right.
func (a *Agent) parts() []physics2d.Collider {
	return squashed(a.Settings.Parts, a.frame.Min.Y, a.Stretch())
}

// squashed returns colliders scaled toward a height. Whatever is round or aslant becomes a polygon.
func squashed(parts []physics2d.Collider, feet, stretch float64) []physics2d.Collider {
	const tolerance = 0.005 // metres
	if stretch == 1 {
		return parts
	}
	parts = slices.Clone(parts)
	for i := range parts {
		c := &parts[i]
		switch {
		case c.Shape.Kind == geom.None:
		case c.Shape.Kind == geom.Box && math.Mod(c.Offset.Facing, 180) == 0:
			c.Shape.Size.Y *= stretch
		default:
			points := c.Shape.AppendOutline(nil, geom.Pose{Facing: c.Offset.Facing}, tolerance)
			for j := range points {
				points[j].Y *= stretch
			}
			c.Shape, c.Offset.Facing = geom.Shape{Kind: max(c.Shape.Kind, geom.Polygon), Points: points}, 0
		}
		c.Offset.At.Y = geom.Lerp(feet, c.Offset.At.Y, stretch)
	}
	return parts
}

// TakeStance changes an agent's stance. One that has no room over its head takes it as soon as it has.
func (s *Squad) TakeStance(a *Agent, to stealth.Stance) {
	if a.Falls() && !s.Held && a.stretchIn(to) > a.Stretch() {
		if taller := s.Figure(a, to); !s.walls.Fits(&taller, a.At) {
			a.Urge.Stands, a.Urge.Stance = true, to
			return
		}
	}
	a.Stance, a.Urge.Stands, a.Urge.Stance = to, false, stealth.Walk
}
