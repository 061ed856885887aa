package physics2d

import (
	"slices"

	"sightline/physics2d/geom"
	"sightline/physics2d/internal/kernel"
)

// AppendOverlaps appends the parts that share a point with a shape, sorted by body and index. Touching counts. A shape
// of kind None is a point.
func (w *World) AppendOverlaps(buf []Part, s geom.Shape, at geom.Pose, f Filter) []Part {
	var convex kernel.Solid
	if s.Kind < geom.Polygon {
		convex = kernel.New(s)
		convex.Place(at)
	}
	start := len(buf)
	w.inRect(s.Bounds(at).Grow(kernel.Tolerance(at.At)), &f, func(c *collider) {
		if s.Kind < geom.Polygon && c.solid.Overlaps(&convex) || s.Kind >= geom.Polygon && c.solid.OverlapsChain(s, at) {
			buf = append(buf, c.Part)
		}
	})
	sortParts(buf[start:])
	return buf
}

// Overlaps reports whether the collider, on a body at a pose, shares a point with a shape.
func (c *Collider) Overlaps(body geom.Pose, s geom.Shape, at geom.Pose) bool {
	solid := kernel.New(c.Shape)
	solid.Place(body.Compose(c.Offset))
	if s.Kind >= geom.Polygon {
		return solid.OverlapsChain(s, at)
	}
	convex := kernel.New(s)
	convex.Place(at)
	return solid.Overlaps(&convex)
}

// NearestOn returns the point of a body's colliders that is nearest to p, or the body's position if it has none.
// If counts is not nil, only the colliders that it passes are looked at.
func NearestOn(colliders []Collider, body geom.Pose, p geom.Vec, counts func(*Collider) bool) geom.Vec {
	best, found := body.At, false
	for i := range colliders {
		c := &colliders[i]
		if counts != nil && !counts(c) {
			continue
		}
		if at := c.Shape.Nearest(body.Compose(c.Offset), p); !found || at.DistSq(p) < best.DistSq(p) {
			best, found = at, true
		}
	}
	return best
}

// AppendInRect appends the parts whose bounds overlap r, sorted by body and index.
func (w *World) AppendInRect(buf []Part, r geom.Rect, f Filter) []Part {
	start := len(buf)
	w.inRect(r, &f, func(c *collider) { buf = append(buf, c.Part) })
	sortParts(buf[start:])
	return buf
}

// Nearest returns the surface nearest to p, no farther than within. Ties go to the least body and index. The normal
// points out of the surface. When p is inside a collider, the hit is Inside, at p with distance 0, and the normal points
// along the shortest way out.
func (w *World) Nearest(p geom.Vec, within float64, f Filter) (Hit, bool) {
	var best Hit
	if !p.IsFinite() || !(within >= 0) {
		return best, false
	}
	tolerance := kernel.Tolerance(p)
	// The search widens in stages, so that a generous limit costs little when something is near.
	for reach := min(within, 2); ; reach = min(within, reach*4) {
		w.inRect(geom.Around(p, reach+tolerance), &f, func(c *collider) {
			surface := c.solid.Nearest(p)
			hit := Hit{c.Part, c.layer, max(surface.Distance, 0), surface.Point, surface.Normal, surface.Distance < -tolerance}
			if hit.Inside {
				hit.Point = p
			}
			if hit.Distance <= min(reach+tolerance, longest) && (!hit.Inside || !f.SkipInside) &&
				(best.Body == 0 || hit.Distance < best.Distance || hit.Distance == best.Distance && hit.order() < best.order()) {
				best = hit
			}
		})
		if best.Body != 0 || reach == within {
			return best, best.Body != 0
		}
		if reach > 1e4 {
			reach = within
		}
	}
}

// sortParts sorts by insertion when there are few, which is the usual case and twice as quick.
func sortParts(parts []Part) {
	if len(parts) > 32 {
		slices.SortFunc(parts, compareParts)
		return
	}
	for i := 1; i < len(parts); i++ {
		part, j := parts[i], i
		for ; j > 0 && parts[j-1].order() > part.order(); j-- {
			parts[j] = parts[j-1]
		}
		parts[j] = part
	}
}
