package kernel

import (
	"math"

	"sightline/physics2d/geom"
)

// Surface is the place on a solid's outline that is nearest to a point.
type Surface struct {
	Point, Normal geom.Vec // the normal points out of the solid
	Distance      float64  // negative when the point is inside
}

// Nearest returns the surface nearest to p.
func (s *Solid) Nearest(p geom.Vec) Surface {
	window := geom.Around(geom.Vec{}, math.Inf(1))
	var nearest, edge geom.Vec
	least := math.Inf(1)
	s.edges(frame{s.At.Sub(p), s.Axis}, &window, func(_ int, a, b geom.Vec) {
		q := geom.NearestOnSegment(a, b, geom.Vec{})
		if d := q.LenSq(); d < least || d == least && edge.IsZero() {
			least, nearest, edge = d, q, b.Sub(a)
			window = geom.Around(geom.Vec{}, math.Sqrt(d))
		}
	})
	distance, normal := math.Sqrt(least), geom.Vec{}.Sub(nearest).Unit()
	switch {
	case distance > Tolerance(p):
		if s.encloses(p) {
			distance, normal = -distance, nearest.Unit()
		}
	case edge.IsZero():
		normal = geom.V(1, 0)
	default:
		normal = geom.V(edge.Y, 0-edge.X).Unit()
	}
	return Surface{p.Add(nearest).AddScaled(normal, s.Radius), normal, distance - s.Radius}
}

// Overlaps reports whether s shares a point with convex, which is not a polygon or a polyline.
func (s *Solid) Overlaps(convex *Solid) bool {
	p := probe{convex.Half, convex.Radius + s.Radius, Tolerance(convex.At)}
	if s.IsCircle() {
		centre := s.At.Sub(convex.At).Unturn(convex.Axis)
		return p.clamp(centre).Dist(centre) <= p.radius+p.tolerance
	}
	if s.encloses(convex.At) {
		return true
	}
	window, found := p.window(), false
	s.edges(s.seenFrom(convex.At, convex.Axis), &window, func(_ int, a, b geom.Vec) {
		if !found {
			gap, _ := p.gap(a, b)
			found = gap <= p.tolerance && gap > math.Inf(-1)
		}
	})
	return found
}

// OverlapsChain reports whether s shares a point with a polygon or a polyline at pose.
func (s *Solid) OverlapsChain(shape geom.Shape, pose geom.Pose) bool {
	var a geom.Vec
	place, closed := frame{pose.At, geom.Dir(pose.Facing)}, shape.Kind == geom.Polygon
	for i, point := range shape.Points {
		b := place.apply(point)
		if i == 0 {
			if a = b; closed {
				a = place.apply(shape.Points[len(shape.Points)-1])
			}
		}
		if edge := segment(a, b); s.Overlaps(&edge) {
			return true
		}
		a = b
	}
	// No edge meets s, so it is wholly inside or wholly outside.
	member := s.At
	if s.chain != nil {
		member = frame{s.At, s.Axis}.apply(s.chain.points[0])
	}
	return closed && shape.Contains(pose, member)
}

// Depth returns how far the outline of s reaches into other at the worst place, and the direction in which to move
// other to lessen that. The depth is 0 if they are apart. It is meant for shallow overlaps. The bounds are those of s.
func (s *Solid) Depth(other *Solid, bounds geom.Rect) (depth float64, away geom.Vec) {
	if other.chain == nil {
		return s.depthInConvex(other)
	}
	other.Edges(bounds, func(_ int, a, b geom.Vec) {
		edge := segment(a, b)
		if d, direction := s.depthInConvex(&edge); d > depth {
			depth, away = d, direction
		}
	})
	return depth, away
}

func (s *Solid) depthInConvex(other *Solid) (depth float64, away geom.Vec) {
	p := probe{other.Half, other.Radius + s.Radius, Tolerance(other.At)}
	window := p.window()
	s.edges(s.seenFrom(other.At, other.Axis), &window, func(_ int, a, b geom.Vec) {
		if !window.Overlaps(geom.Around(a, 0).Include(b)) {
			return
		}
		if gap, direction := p.gap(a, b); -gap > depth {
			depth, away = -gap, direction.Turn(other.Axis)
		}
	})
	return depth, away
}
