package sensor

import (
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// samples returns a point inside a body, and points from one side of its
// outline to the other as the eye sees it, a little inset.
func (e *eye) samples(body physics2d.BodyID) (centre geom.Vec, points []geom.Vec) {
	const inset = 0.9
	p := e.p
	pose, colliders := p.Motion(body).Pose, p.Colliders(body)
	round := len(colliders) == 1 && colliders[0].Shape.Kind == geom.Circle && colliders[0].Offset.At.IsZero()
	centre = pose.At
	if !round {
		centre = p.nearestPoint(body, e.Detects, p.bounds(body).Center())
	}
	across := centre.Sub(e.at).Unit().Perp()
	var left, right geom.Vec
	if round {
		left, right = centre.AddScaled(across, colliders[0].Shape.Radius), centre.AddScaled(across, -colliders[0].Shape.Radius)
	} else {
		left, right = e.edge(body, centre, across), e.edge(body, centre, across.Neg())
	}
	points = p.points[:0]
	for i := range e.Samples {
		side := 0.0
		if e.Samples > 1 {
			side = float64(2*i-e.Samples+1) / float64(e.Samples-1)
		}
		point := centre
		if side < 0 {
			point = centre.Lerp(left, -side*inset)
		} else if side > 0 {
			point = centre.Lerp(right, side*inset)
		}
		if !round {
			point = p.nearestPoint(body, e.Detects, point)
		}
		points = append(points, point)
	}
	p.points = points
	return centre, points
}

// edge returns the point of a body that lies farthest from its centre in a direction.
func (e *eye) edge(body physics2d.BodyID, centre, direction geom.Vec) geom.Vec {
	pose, best := e.p.Motion(body).Pose, centre
	for _, c := range e.p.Colliders(body) {
		if !e.Detects.Has(c.Layer) {
			continue
		}
		if at := c.Shape.Support(pose.Compose(c.Offset), direction); at.Sub(best).Dot(direction) > 0 {
			best = at
		}
	}
	// Of a flat side, take the point level with the centre rather than a corner.
	level := centre.AddScaled(direction, best.Sub(centre).Dot(direction))
	if e.p.nearestPoint(body, e.Detects, level).DistSq(level) < slack {
		return level
	}
	return best
}
