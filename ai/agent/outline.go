package agent

// An agent's position is the middle of its body only if that is one centred circle. This file says where any other body is.

import (
	"math"
	"slices"

	"sightline/ai/behavior"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// isRound reports whether colliders are one centred circle, or a bare point.
func isRound(parts []physics2d.Collider) bool {
	return len(parts) == 0 || (len(parts) == 1 && parts[0].Shape.Kind == geom.Circle && parts[0].Offset.At.IsZero())
}

// middleOf returns the point of some colliders that is nearest to the centre of their bounds, in their body's frame.
func middleOf(parts []physics2d.Collider) geom.Vec {
	if isRound(parts) {
		return geom.Vec{}
	}
	return physics2d.NearestOn(parts, geom.Pose{}, boundsOf(parts, geom.Pose{}).Center(), nil)
}

// Radius returns the radius of the circle round the agent's position that holds all its parts.
func (a *Agent) Radius() float64 { return a.radius }

// Mirrored reports whether the agent is seen from the side, and faces left.
func (a *Agent) Mirrored() bool {
	return a.Settings.Turn == behavior.TurnMirror && math.Abs(geom.Wrap(a.Facing)) > 90
}

// measure works out what follows from the agent's parts.
func (a *Agent) measure() {
	a.round, a.radius = isRound(a.Settings.Parts), 0
	for _, part := range a.Settings.Parts {
		a.radius = max(a.radius, part.Offset.At.Len()+part.Shape.Reach())
	}
	a.box = geom.Vec{}
	if a.Settings.Side {
		a.frame, a.round = a.Settings.frame(), len(a.Settings.Parts) == 0 // a stance may squash a circle
	}
	if parts := a.Settings.Parts; len(parts) == 1 && parts[0].Shape.Kind == geom.Box && parts[0].Offset == (geom.Pose{}) &&
		a.Settings.Turn != behavior.TurnFollow && a.Settings.Pan == nil {
		a.box = parts[0].Shape.Size.Scale(0.5)
	}
}

// corpseHeight is how tall a body is when it lies, in metres.
const corpseHeight = 0.4

// Colliders returns the agent's colliders as they are now. Those of one that is mirrored are upside down, so that
// half a turn leaves them the right way up, and those of a corpse are low.
func (a *Agent) Colliders() []physics2d.Collider { return a.collidersOf(a.parts()) }

func (a *Agent) collidersOf(parts []physics2d.Collider) []physics2d.Collider {
	if !a.Mirrored() && !a.Corpse {
		return parts
	}
	parts = slices.Clone(parts)
	for i := range parts {
		if a.Corpse && !a.Settings.Side {
			parts[i].Height = corpseHeight
		}
		if a.Mirrored() {
			flip(&parts[i])
		}
	}
	return parts
}

func flip(c *physics2d.Collider) {
	c.Offset.At.Y, c.Offset.Facing = -c.Offset.At.Y, -c.Offset.Facing
	c.Shape.Points = slices.Clone(c.Shape.Points)
	for i := range c.Shape.Points {
		c.Shape.Points[i].Y = -c.Shape.Points[i].Y
	}
}

// reflect takes a point between the frame of the agent's colliders as its settings give them, and as they are now.
func (a *Agent) reflect(local geom.Vec) geom.Vec {
	if a.Mirrored() {
		local.Y = -local.Y
	}
	return local
}

// middle returns where the agent's body is, which is where it is lit and hidden.
func (a *Agent) middle() geom.Vec {
	if a.round {
		return a.At
	}
	return a.ToWorld(a.reflect(a.lowered(middleOf(a.Settings.Parts))))
}

// nearest returns the point of the agent's body that is nearest to p.
func (a *Agent) nearest(p geom.Vec) geom.Vec {
	local := physics2d.NearestOn(a.parts(), geom.Pose{}, a.reflect(a.ToLocal(p)), nil)
	return a.ToWorld(a.reflect(local))
}

// holds reports whether a point is in one of the agent's colliders.
func (a *Agent) holds(at geom.Vec) bool {
	if at.DistSq(a.At) > a.radius*a.radius {
		return false
	}
	local := a.reflect(a.ToLocal(at))
	return slices.ContainsFunc(a.parts(), func(c physics2d.Collider) bool { return c.Shape.Contains(c.Offset, local) })
}

// gap returns the distance between the agent's body and another that is moved by shift. Each in turn gives its point
// nearest to the other's, which is exact if either is round and otherwise errs a little long.
func (a *Agent) gap(other *Agent, shift geom.Vec) float64 {
	const rounds = 4
	mine, theirs := a.middle(), geom.Vec{}
	if other.round {
		mine = other.At.Add(shift)
	}
	for range rounds {
		theirs = other.nearest(mine.Sub(shift)).Add(shift)
		mine = a.nearest(theirs)
	}
	return mine.Dist(theirs)
}
