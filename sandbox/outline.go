package sandbox

// An object's position is the middle of its body only if that is one centred circle. This file says where any other body is.

import (
	"math"
	"slices"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// isRound reports whether colliders are one centred circle, or a bare point.
func isRound(parts []physics2d.Collider) bool {
	return len(parts) == 0 || (len(parts) == 1 && parts[0].Shape.Kind == geom.Circle && parts[0].Offset.At.IsZero())
}

// nearestOf returns the point of some colliders that is nearest to p, in their body's frame.
func nearestOf(parts []physics2d.Collider, p geom.Vec) geom.Vec {
	best, least := geom.Vec{}, math.Inf(1)
	for _, c := range parts {
		if at := c.Shape.Nearest(c.Offset, p); at.DistSq(p) < least {
			best, least = at, at.DistSq(p)
		}
	}
	return best
}

// middleOf returns the point of some colliders that is nearest to the centre of their bounds, in their body's frame.
func middleOf(parts []physics2d.Collider) geom.Vec {
	if isRound(parts) {
		return geom.Vec{}
	}
	bounds := parts[0].Shape.Bounds(parts[0].Offset)
	for _, c := range parts[1:] {
		bounds = bounds.Union(c.Shape.Bounds(c.Offset))
	}
	return nearestOf(parts, bounds.Center())
}

// reflect takes a point between the frame of the object's colliders as the scene gives them, and as they are now.
func (o *object) reflect(local geom.Vec) geom.Vec {
	if o.mirrored() {
		local.Y = -local.Y
	}
	return local
}

// middle returns where the object's body is, which is where it is lit and hidden.
func (o *object) middle() geom.Vec {
	if o.round {
		return o.At
	}
	return o.ToWorld(o.reflect(middleOf(o.spec.Parts)))
}

// nearest returns the point of the object's body that is nearest to p.
func (o *object) nearest(p geom.Vec) geom.Vec {
	return o.ToWorld(o.reflect(nearestOf(o.spec.Parts, o.reflect(o.ToLocal(p)))))
}

// holds reports whether a point is in one of the object's colliders.
func (o *object) holds(at geom.Vec) bool {
	if at.DistSq(o.At) > o.radius*o.radius {
		return false
	}
	local := o.reflect(o.ToLocal(at))
	return slices.ContainsFunc(o.spec.Parts, func(c physics2d.Collider) bool { return c.Shape.Contains(c.Offset, local) })
}

// gap returns the distance between the object's body and another that is moved by shift. Each in turn gives its point
// nearest to the other's, which is exact if either is round and otherwise errs a little long.
func (o *object) gap(other *object, shift geom.Vec) float64 {
	const rounds = 4
	mine, theirs := o.middle(), geom.Vec{}
	if other.round {
		mine = other.At.Add(shift)
	}
	for range rounds {
		theirs = other.nearest(mine.Sub(shift)).Add(shift)
		mine = o.nearest(theirs)
	}
	return mine.Dist(theirs)
}
