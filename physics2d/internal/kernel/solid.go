// Package kernel answers exact questions about one collider: casts, overlaps, nearest points and depths.
//
// Every shape is some edges and a radius. A circle is one edge of no length, a capsule is one edge, a box has four, and
// polygons and polylines keep theirs in a tree. Polygons are never cut up, so they have no inner edges to hide. Each
// query moves the edges into its own frame, where it is an upright rectangle with a radius, and treats them all alike.
package kernel

import (
	"math"

	"sightline/physics2d/geom"
)

// Solid is a shape placed in the world.
type Solid struct {
	At, Axis geom.Vec // the local origin, and the unit X axis
	Half     geom.Vec // the core rectangle: zero for a circle, and of no height for a capsule
	Radius   float64
	chain    *chain // polygons and polylines
}

// New returns the solid of a shape at the origin. Only a polygon or a polyline allocates.
func New(shape geom.Shape) Solid {
	s := Solid{Axis: geom.V(1, 0)}
	s.Half, s.Radius = Convex(&shape)
	if shape.Kind >= geom.Polygon && len(shape.Points) > 0 {
		s.chain = newChain(shape.Points, shape.Kind == geom.Polygon)
	}
	return s
}

// Convex describes a circle, box or capsule as a rectangle with a radius. Both are zero for other kinds.
func Convex(shape *geom.Shape) (half geom.Vec, radius float64) {
	switch shape.Kind {
	case geom.Circle:
		return geom.Vec{}, shape.Radius
	case geom.Box:
		return shape.Size.Scale(0.5), 0
	case geom.Capsule:
		return geom.Vec{X: float64(shape.Length / 2)}, shape.Radius
	}
	return geom.Vec{}, 0
}

// segment returns the solid of the line segment from a to b.
func segment(a, b geom.Vec) Solid {
	s := Solid{At: a.Lerp(b, 0.5), Axis: b.Sub(a).Unit(), Half: geom.V(float64(a.Dist(b)/2), 0)}
	if s.Axis.IsZero() {
		s.Axis.X = 1
	}
	return s
}

// Place moves the solid to a pose.
func (s *Solid) Place(pose geom.Pose) {
	s.At = pose.At
	if !s.IsCircle() {
		s.Axis = geom.Dir(pose.Facing)
	}
}

// IsCircle reports whether the solid is a circle or a point.
func (s *Solid) IsCircle() bool { return s.Half.X == 0 && s.Half.Y == 0 && s.chain == nil }

// IsChain reports whether the solid is a polygon or a polyline.
func (s *Solid) IsChain() bool { return s.chain != nil }

// HasInterior reports whether the edges enclose an area.
func (s *Solid) HasInterior() bool { return s.Half.Y > 0 || s.chain != nil && s.chain.closed }

// Bounds returns the smallest rectangle round the solid.
func (s *Solid) Bounds() geom.Rect {
	if s.chain != nil {
		place := frame{s.At, s.Axis}
		bounds := geom.Around(place.apply(s.chain.points[0]), 0)
		for _, p := range s.chain.points[1:] {
			bounds = bounds.Include(place.apply(p))
		}
		return bounds
	}
	half := extent(s.Half, s.Axis).Add(geom.V(s.Radius, s.Radius))
	return geom.Rect{Min: s.At.Sub(half), Max: s.At.Add(half)}
}

// Edges visits, in world space, at least the core edges that come within the solid's radius of r. An edge's index is
// its own for good. Where there is an interior, it lies to the left. The order depends only on s and r.
func (s *Solid) Edges(r geom.Rect, visit func(index int, a, b geom.Vec)) {
	r = r.Grow(s.Radius)
	s.edges(frame{s.At, s.Axis}, &r, visit)
}

// frame takes a solid's local points to a query's.
type frame struct{ origin, axis geom.Vec }

func (f frame) apply(local geom.Vec) geom.Vec { return f.origin.Add(local.Turn(f.axis)) }

// seenFrom returns the solid's placement in the frame with the given origin and X axis.
func (s *Solid) seenFrom(origin, axis geom.Vec) frame {
	return frame{s.At.Sub(origin).Unturn(axis), s.Axis.Unturn(axis)}
}

// corners returns a box's, anticlockwise.
func (s *Solid) corners(f frame) [4]geom.Vec {
	along, across := f.axis.Scale(s.Half.X), f.axis.Perp().Scale(s.Half.Y)
	back, front := f.origin.Sub(along), f.origin.Add(along)
	return [4]geom.Vec{back.Sub(across), front.Sub(across), front.Add(across), back.Add(across)}
}

// edges visits, in frame f, at least the edges that meet window. The visitor may shrink the window.
func (s *Solid) edges(f frame, window *geom.Rect, visit func(index int, a, b geom.Vec)) {
	switch {
	case s.chain != nil:
		s.chain.walk(1, f, window, visit)
	case s.Half.Y > 0:
		corners := s.corners(f)
		for i, a := range corners {
			visit(i, a, corners[(i+1)%4])
		}
	default:
		along := f.axis.Scale(s.Half.X)
		visit(0, f.origin.Sub(along), f.origin.Add(along))
	}
}

// encloses reports whether the edges surround p. A point on an edge may go either way.
func (s *Solid) encloses(p geom.Vec) bool {
	if !s.HasInterior() {
		return false
	}
	local := p.Sub(s.At).Unturn(s.Axis)
	if s.chain != nil {
		return s.chain.encloses(local)
	}
	return math.Abs(local.X) < s.Half.X && math.Abs(local.Y) < s.Half.Y
}

// extent returns the half size of the upright bounds of a rectangle whose X axis is axis.
func extent(half, axis geom.Vec) geom.Vec {
	cos, sin := math.Abs(axis.X), math.Abs(axis.Y)
	return geom.Vec{X: float64(cos*half.X) + float64(sin*half.Y), Y: float64(sin*half.X) + float64(cos*half.Y)}
}

// Tolerance returns the gap, in metres, below which things near p touch. It covers the rounding of coordinates.
func Tolerance(p geom.Vec) float64 { return 1e-9 + float64(1e-15*(math.Abs(p.X)+math.Abs(p.Y))) }
