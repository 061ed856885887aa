package geom

import (
	"fmt"
	"math"
	"slices"
)

// Kind says which fields of a [Shape] apply.
type Kind uint8

// The kinds of shape.
const (
	None Kind = iota // a point, or a ray when swept
	Circle
	Box
	Capsule
	Polygon
	Polyline
)

var kindNames = [...]string{"none", "circle", "box", "capsule", "polygon", "polyline"}

// String returns the scene file's word for the kind.
func (k Kind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return fmt.Sprintf("Kind(%d)", k)
}

// Shape is a closed set of points in a local frame. The zero Shape is the point at the origin.
type Shape struct {
	Kind   Kind
	Radius float64 // circle, capsule
	Size   Vec     // box: width, height
	Length float64 // capsule: between the cap centres, along local X
	Points []Vec   // polygon, polyline; never changed after construction
}

// NewCircle returns a circle centred on the origin.
func NewCircle(radius float64) Shape { return Shape{Kind: Circle, Radius: radius} }

// NewBox returns a box centred on the origin.
func NewBox(width, height float64) Shape { return Shape{Kind: Box, Size: Vec{width, height}} }

// NewCapsule returns a capsule whose cap centres lie length apart on the X axis, either side of the origin.
func NewCapsule(radius, length float64) Shape {
	return Shape{Kind: Capsule, Radius: radius, Length: length}
}

// NewPolygon returns a polygon, which may be concave and of either winding. It copies points.
func NewPolygon(points []Vec) Shape { return Shape{Kind: Polygon, Points: slices.Clone(points)} }

// NewPolyline returns an open chain of segments with no width. It copies points.
func NewPolyline(points []Vec) Shape { return Shape{Kind: Polyline, Points: slices.Clone(points)} }

// Core describes the shape as every point within radius of some local vertices: one is a point, two are a segment,
// and more are a polygon (or a chain, for a polyline). The vertices live in scratch or in s.Points; don't change them.
func (s Shape) Core(scratch *[4]Vec) (vertices []Vec, radius float64) {
	switch s.Kind {
	case Circle:
		radius = s.Radius
	case Box:
		h := s.Size.Scale(0.5)
		*scratch = [4]Vec{{-h.X, -h.Y}, {h.X, -h.Y}, h, {-h.X, h.Y}}
		return scratch[:], 0
	case Capsule:
		h := float64(s.Length / 2)
		scratch[0], scratch[1] = Vec{-h, 0}, Vec{h, 0}
		return scratch[:2], s.Radius
	case Polygon, Polyline:
		if len(s.Points) > 0 {
			return s.Points, 0
		}
	}
	scratch[0] = Vec{}
	return scratch[:1], radius
}

// Bounds returns the smallest rectangle that holds the shape at pose.
func (s Shape) Bounds(pose Pose) Rect {
	var scratch [4]Vec
	core, radius := s.Core(&scratch)
	if s.Kind == Circle {
		return Around(pose.At, radius)
	}
	axis := Dir(pose.Facing)
	bounds := Around(pose.At.Add(core[0].Turn(axis)), 0)
	for _, v := range core[1:] {
		bounds = bounds.Include(pose.At.Add(v.Turn(axis)))
	}
	return bounds.Grow(radius)
}

// Reach returns the distance from the local origin to the shape's farthest point.
func (s Shape) Reach() float64 {
	var scratch [4]Vec
	core, radius := s.Core(&scratch)
	farthest := 0.0
	for _, v := range core {
		farthest = max(farthest, v.LenSq())
	}
	return math.Sqrt(farthest) + radius
}

// Support returns the point of the shape at pose that lies farthest along dir, which need not be a unit vector.
func (s Shape) Support(pose Pose, dir Vec) Vec {
	var scratch [4]Vec
	core, radius := s.Core(&scratch)
	if s.Kind == Circle {
		return pose.At.AddScaled(dir.Unit(), radius)
	}
	axis := Dir(pose.Facing)
	local, best := dir.Unturn(axis), core[0]
	for _, v := range core[1:] {
		if v.Dot(local) > best.Dot(local) {
			best = v
		}
	}
	return pose.At.Add(best.Turn(axis)).AddScaled(dir.Unit(), radius)
}

// Nearest returns the point of the shape at pose that is nearest to p: p itself when it is inside.
func (s Shape) Nearest(pose Pose, p Vec) Vec {
	var scratch [4]Vec
	core, radius := s.Core(&scratch)
	axis := Vec{1, 0}
	if s.Kind != Circle {
		axis = Dir(pose.Facing)
	}
	local := p.Sub(pose.At).Unturn(axis)
	best, previous := core[0], core[0]
	if s.Kind == Box || s.Kind == Polygon {
		if encloses(core, local) {
			return p
		}
		previous = core[len(core)-1]
	}
	for _, v := range core {
		if q := NearestOnSegment(previous, v, local); q.DistSq(local) < best.DistSq(local) {
			best = q
		}
		previous = v
	}
	if best.Dist(local) <= radius {
		return p
	}
	return pose.At.Add(best.AddScaled(local.Sub(best).Unit(), radius).Turn(axis))
}

// Contains reports whether p is in the shape at pose, or within a nanometre of it.
func (s Shape) Contains(pose Pose, p Vec) bool { return s.Nearest(pose, p).DistSq(p) <= 1e-18 }

// NearestOnSegment returns the point of the segment from a to b that is nearest to p.
func NearestOnSegment(a, b, p Vec) Vec {
	edge := b.Sub(a)
	along, lengthSq := p.Sub(a).Dot(edge), edge.LenSq()
	switch {
	case !(along > 0):
		return a
	case along >= lengthSq:
		return b
	}
	return a.AddScaled(edge, along/lengthSq)
}

// AppendOutline appends the outline at pose, anticlockwise, without repeating its first point. A polyline's is open
// and in its own order. Chords stray from curves by at most tolerance metres, down to a step of a quarter degree.
func (s Shape) AppendOutline(buf []Vec, pose Pose, tolerance float64) []Vec {
	var scratch [4]Vec
	core, radius := s.Core(&scratch)
	start := len(buf)
	if s.Kind == Circle || s.Kind == Capsule {
		steps := 2 * ArcSteps(radius, 90, tolerance)
		for half, centre := range [2]Vec{core[len(core)-1], core[0]} {
			for i := range steps + len(core) - 1 {
				buf = append(buf, centre.AddScaled(Dir(float64(180*(half*steps+i))/float64(steps)-90), radius))
			}
		}
	} else {
		buf = append(buf, core...)
		if s.Kind == Polygon && SignedArea(core) < 0 {
			slices.Reverse(buf[start:])
		}
	}
	axis := Dir(pose.Facing)
	for i := start; i < len(buf); i++ {
		buf[i] = pose.At.Add(buf[i].Turn(axis))
	}
	return buf
}

// ArcSteps returns how many equal chords follow an arc to within tolerance metres. Each spans from a quarter of a
// degree to 45 degrees, unless the whole arc is shorter.
func ArcSteps(radius, degrees, tolerance float64) int {
	// A chord over the angle a strays by r(1 - cos(a/2)), which is less than ra²/8.
	step := math.Sqrt(8*tolerance/radius) * degreesPerRadian
	if !(step > 0.25) {
		step = 0.25
	}
	return max(1, int(math.Ceil(degrees/min(step, 45))))
}
