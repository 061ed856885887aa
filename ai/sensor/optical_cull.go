package sensor

import (
	"math"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// candidates returns, in id order and perhaps repeated, the bodies that may be in view.
func (e *eye) candidates() []physics2d.Part {
	p := e.p
	if p.question.Imagined != nil {
		p.parts = p.parts[:0]
		if e.Detects.Has(p.question.Imagined.Collider.Layer) {
			p.parts = append(p.parts, physics2d.Part{Body: Ghost})
		}
		return p.parts
	}
	reach := max(e.far, e.LoseRange)
	area := geom.Around(e.at, 0).
		Include(e.at.AddScaled(e.ahead.Turn(e.corner), reach)).
		Include(e.at.AddScaled(e.ahead.Turn(geom.V(e.corner.X, -e.corner.Y)), reach))
	for _, axis := range [...]geom.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		if axis.Dot(e.ahead) >= e.corner.X {
			area = area.Include(e.at.AddScaled(axis, reach))
		}
	}
	p.parts = p.space.AppendInRect(p.parts[:0], area.Grow(1e-6), p.own(physics2d.Filter{Mask: e.Detects}))
	if p.world.Prefetch != nil {
		for _, part := range p.parts {
			p.world.Prefetch(part.Body)
		}
	}
	return p.parts
}

// mayHold is a quick test that never refuses a body with a point in view.
func (e *eye) mayHold(body physics2d.BodyID) bool {
	bounds := e.p.bounds(body)
	way, radius := bounds.Center().Sub(e.at), float64(bounds.Size().Len()/2)+1e-6
	if reach := max(e.far, e.LoseRange) + radius; way.LenSq() > reach*reach {
		return false
	}
	// Mirrored to the left half, how far it lies beyond the left edge.
	return e.wide >= 180 || e.corner.Cross(geom.V(way.Dot(e.ahead), math.Abs(e.ahead.Cross(way)))) <= radius
}
