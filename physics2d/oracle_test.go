package physics2d

// The oracle knows only the distance between two shapes, by brute force over their edges in world space. It shares no
// code with the kernels: a cast is answered by creeping forward by that distance.

import (
	"math"
	"math/rand/v2"

	"sightline/physics2d/geom"
)

type figure struct {
	points []geom.Vec
	filled bool
	radius float64
}

func figureOf(s geom.Shape, pose geom.Pose) figure {
	f := figure{points: []geom.Vec{{}}, radius: s.Radius, filled: s.Kind == geom.Box || s.Kind == geom.Polygon}
	switch x, y := s.Size.X/2, s.Size.Y/2; s.Kind {
	case geom.Box:
		f.points = []geom.Vec{{X: x, Y: y}, {X: -x, Y: y}, {X: -x, Y: -y}, {X: x, Y: -y}}
	case geom.Capsule:
		f.points = []geom.Vec{{X: s.Length / 2}, {X: -s.Length / 2}}
	case geom.Polygon, geom.Polyline:
		f.points = append([]geom.Vec(nil), s.Points...)
	}
	sin, cos := math.Sincos(pose.Facing * math.Pi / 180)
	for i, p := range f.points {
		f.points[i] = geom.V(pose.At.X+p.X*cos-p.Y*sin, pose.At.Y+p.X*sin+p.Y*cos)
	}
	if f.filled || len(f.points) == 1 {
		f.points = append(f.points, f.points[0])
	}
	return f
}

func dot(p geom.Vec) figure { return figureOf(geom.Shape{}, geom.Pose{At: p}) }

// surrounds adds up the angle that the outline turns through, seen from p.
func (f figure) surrounds(p geom.Vec) bool {
	total := 0.0
	for i := 1; f.filled && i < len(f.points); i++ {
		a, b := f.points[i-1].Sub(p), f.points[i].Sub(p)
		total += math.Atan2(a.Cross(b), a.Dot(b))
	}
	return math.Abs(total) > math.Pi
}

func pointToSegment(p, a, b geom.Vec) float64 {
	t := 0.0
	if a != b {
		t = math.Max(0, math.Min(1, p.Sub(a).Dot(b.Sub(a))/a.DistSq(b)))
	}
	return math.Hypot(a.X+(b.X-a.X)*t-p.X, a.Y+(b.Y-a.Y)*t-p.Y)
}

// distance is 0 or less when the figures share a point.
func (f figure) distance(g figure) float64 {
	if f.surrounds(g.points[0]) || g.surrounds(f.points[0]) {
		return -1
	}
	least := math.Inf(1)
	for i := 1; i < len(f.points); i++ {
		for j := 1; j < len(g.points); j++ {
			a, b, c, d := f.points[i-1], f.points[i], g.points[j-1], g.points[j]
			if b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) < -1e-20 && d.Sub(c).Cross(a.Sub(c))*d.Sub(c).Cross(b.Sub(c)) < -1e-20 {
				return -1
			}
			least = min(least, pointToSegment(a, c, d), pointToSegment(b, c, d), pointToSegment(c, a, b), pointToSegment(d, a, b))
		}
	}
	return least - f.radius - g.radius
}

func (c Cast) figureAt(distance float64) figure {
	return figureOf(c.Shape, geom.Pose{At: c.From.AddScaled(c.Dir, distance), Facing: math.Atan2(c.Dir.Y, c.Dir.X) * 180 / math.Pi})
}

// creep returns the distance to the first contact, or -1.
func (c Cast) creep(target figure) float64 {
	for travelled := 0.0; travelled <= c.Length; {
		gap := c.figureAt(travelled).distance(target)
		if gap < 1e-10 {
			return travelled
		}
		travelled += gap - 5e-11
	}
	return -1
}

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) between(low, high float64) float64 { return geom.Lerp(low, high, d.Float64()) }

func (d dice) point(half float64) geom.Vec {
	return geom.V(d.between(-half, half), d.between(-half, half))
}

func (d dice) pose(half float64) geom.Pose {
	return geom.Pose{At: d.point(half), Facing: d.between(-180, 180)}
}

// shape returns one of the first so many kinds.
func (d dice) shape(kinds geom.Kind, size float64) geom.Shape {
	switch geom.Kind(d.IntN(int(kinds) + 1)) {
	case geom.Circle:
		return geom.NewCircle(d.between(0.1, 1) * size)
	case geom.Box:
		return geom.NewBox(d.between(0.1, 2)*size, d.between(0.1, 2)*size)
	case geom.Capsule:
		return geom.NewCapsule(d.between(0.1, 0.6)*size, d.between(0, 2)*size)
	case geom.Polygon:
		return geom.NewPolygon(d.star(3+d.IntN(12), size))
	case geom.Polyline:
		return geom.NewPolyline(d.star(2+d.IntN(12), size))
	}
	return geom.Shape{}
}

// star returns a concave outline of either winding.
func (d dice) star(n int, size float64) []geom.Vec {
	points, winding := make([]geom.Vec, n), float64(2*d.IntN(2)-1)
	for i := range points {
		points[i] = geom.Dir(winding * (float64(i) + d.between(0, 0.4)) * 360 / float64(n)).Scale(d.between(0.3, 1.5) * size)
	}
	return points
}

func (d dice) cast(half float64) Cast {
	return Cast{From: d.point(half), Dir: geom.Dir(d.between(0, 360)), Length: d.between(0, 2*half), Shape: d.shape(geom.Capsule, 1)}
}

// clutter fills a world with compound bodies of every kind, and returns each part's figure.
func (d dice) clutter(bodies int, half float64) (*World, map[Part]figure) {
	w, figures := NewWorld(), map[Part]figure{}
	for id := BodyID(1); int(id) <= bodies; id++ {
		b := Body{Kind: BodyKind(d.IntN(3)), Motion: Motion{Pose: d.pose(half)}, Solid: true}
		for i := range 1 + d.IntN(2) {
			c := Collider{Shape: d.shape(geom.Polyline, []float64{0.3, 1, 1, 3}[d.IntN(4)]), Offset: d.pose(1), Layer: Layer(d.IntN(64))}
			b.Colliders = append(b.Colliders, c)
			figures[Part{id, int32(i)}] = figureOf(c.Shape, b.Compose(c.Offset))
		}
		w.Put(id, b)
	}
	return w, figures
}

var everything = Filter{Mask: AllLayers}

func bodyAt(kind BodyKind, shape geom.Shape, x, y float64) Body {
	return Body{Kind: kind, Motion: Motion{Pose: geom.Pose{At: geom.V(x, y)}}, Solid: true, Colliders: []Collider{{Shape: shape}}}
}

// slab returns the wall [left..right] x [bottom..top].
func slab(left, right, bottom, top float64) Body {
	return bodyAt(Static, geom.NewBox(right-left, top-bottom), (left+right)/2, (bottom+top)/2)
}

func points(coordinates ...float64) (list []geom.Vec) {
	for i := 0; i < len(coordinates); i += 2 {
		list = append(list, geom.V(coordinates[i], coordinates[i+1]))
	}
	return list
}

func worldOf(bodies ...Body) *World {
	w := NewWorld()
	for i, b := range bodies {
		w.Put(BodyID(i+1), b)
	}
	return w
}
