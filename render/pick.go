package render

import (
	"math"

	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
)

// Pick returns the object under a point of the screen, or within a few points
// of it. Bare points, open doors and the outlines of absent objects count. Of
// several it takes the smallest, and one that is present before one that is not.
func Pick(f sandbox.Frame, c Camera, screen geom.Vec) (id string, ok bool) {
	const slack = 4 // points
	if !(c.Zoom > 0) {
		return "", false
	}
	at, within := c.ToWorld(screen), slack/c.Zoom
	best := math.Inf(1)
	consider := func(o sandbox.Object, distance, size float64) {
		// A near miss of something small beats a hit on something large, but not on its like.
		score := size + 2*distance
		if !o.Present && !o.Corpse {
			score = 2*score + within
		}
		if distance <= within && score < best {
			id, ok, best = o.Spec.ID, true, score
		}
	}
	part := func(o sandbox.Object, collider *physics2d.Collider) {
		pose := o.Compose(collider.Offset)
		consider(o, collider.Shape.Nearest(pose, at).Dist(at), collider.Shape.Bounds(pose).Size().Len())
	}
	// The index finds walls, of which there may be very many.
	w := f.Physics()
	for _, p := range w.AppendInRect(nil, geom.Around(at, within), physics2d.Filter{WallsOnly: true}) {
		if o, found := f.Object(p.Body); found {
			part(o, &w.Colliders(p.Body)[p.Index])
		}
	}
	for o := range f.Objects() {
		parts := w.Colliders(o.Body)
		switch {
		case len(parts) > 0 && w.Kind(o.Body) == physics2d.Static && w.Solid(o.Body):
			continue
		case len(o.Spec.Parts) == 0:
			consider(o, max(0, o.At.Dist(at)-pointRadius/c.Zoom), 0)
		case len(parts) == 0:
			parts = o.Spec.Parts
		}
		for i := range parts {
			if reach := parts[i].Offset.At.Len() + parts[i].Shape.Reach() + within; o.At.DistSq(at) <= reach*reach {
				part(o, &parts[i])
			}
		}
	}
	return id, ok
}
