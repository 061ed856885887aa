package nav

import (
	"math"
	"math/rand/v2"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A level is a world together with a plain record of its walls, from which the
// oracle answers by brute force, with no help from the world or the package.
type level struct {
	*physics2d.World
	last   physics2d.BodyID
	shapes []placed
	out    map[physics2d.BodyID]physics2d.Body // walls that have been toggled out of the world
}

type placed struct {
	points []geom.Vec
	radius float64
	closed bool
}

func newLevel() *level {
	return &level{World: physics2d.NewWorld(), out: map[physics2d.BodyID]physics2d.Body{}}
}

func (l *level) put(kind physics2d.BodyKind, shape geom.Shape, pose geom.Pose) physics2d.BodyID {
	l.last++
	l.Put(l.last, physics2d.Body{Kind: kind, Motion: physics2d.Motion{Pose: pose}, Solid: true, Colliders: []physics2d.Collider{{Shape: shape}}})
	return l.last
}

func (l *level) wall(shape geom.Shape, pose geom.Pose) physics2d.BodyID {
	core, radius := shape.Core(new([4]geom.Vec))
	p := placed{radius: radius, closed: shape.Kind != geom.Polyline}
	for _, v := range core {
		p.points = append(p.points, pose.ToWorld(v))
	}
	l.shapes = append(l.shapes, p)
	return l.put(physics2d.Static, shape, pose)
}

func (l *level) box(left, bottom, right, top float64) physics2d.BodyID {
	return l.wall(geom.NewBox(right-left, top-bottom), geom.Pose{At: geom.V((left+right)/2, (bottom+top)/2)})
}

func (l *level) line(points ...geom.Vec) physics2d.BodyID {
	return l.wall(geom.NewPolyline(points), geom.Pose{})
}

// doorway is a room 20 m square, split at x = 0 by a wall with a gap in the middle.
func doorway(width float64) *level {
	l := newLevel()
	l.line(geom.V(-10, -10), geom.V(10, -10), geom.V(10, 10), geom.V(-10, 10), geom.V(-10, -10))
	l.box(-0.25, width/2, 0.25, 10)
	l.box(-0.25, -10, 0.25, -width/2)
	return l
}

func between(r *rand.Rand, low, high float64) float64 { return low + r.Float64()*(high-low) }

func somewhere(r *rand.Rand, width, height float64) geom.Vec {
	return geom.V(r.Float64()*width, r.Float64()*height)
}

// jumble scatters overlapping walls of every kind, at the given scale, over 16 m square.
func jumble(r *rand.Rand, count int, scale float64) *level {
	l := newLevel()
	for range count {
		l.anyWall(r, somewhere(r, 16, 16).Scale(scale), scale)
	}
	return l
}

func (l *level) anyWall(r *rand.Rand, at geom.Vec, scale float64) {
	size := func(low, high float64) float64 { return scale * between(r, low, high) }
	pose := geom.Pose{At: at, Facing: between(r, 0, 360)}
	points := make([]geom.Vec, 3+r.IntN(4))
	winding := float64(2*r.IntN(2) - 1)
	for i := range points {
		points[i] = geom.Dir(winding * 360 * float64(i) / float64(len(points))).Scale(size(0.5, 3.5))
	}
	l.wall([]geom.Shape{
		geom.NewBox(size(0.2, 9), size(0.2, 2)), geom.NewCircle(size(0.1, 2.5)), geom.NewCapsule(size(0.1, 1), size(1, 6)),
		geom.NewPolygon(points), geom.NewPolyline(points),
	}[r.IntN(5)], pose)
}

// tiles fills a share of a square grid with unit boxes.
func tiles(r *rand.Rand, side int, share float64) *level {
	l := newLevel()
	for i := range side * side {
		if x, y := float64(i%side), float64(i/side); r.Float64() < share {
			l.box(x, y, x+1, y+1)
		}
	}
	return l
}

func toSegment(p, a, b geom.Vec) float64 {
	if a == b {
		return p.Dist(a)
	}
	return p.Dist(a.Lerp(b, min(max(p.Sub(a).Dot(b.Sub(a))/a.DistSq(b), 0), 1)))
}

// clearance is the least distance from the segment ab to any wall; it is not positive inside one.
func (l *level) clearance(a, b geom.Vec) float64 {
	least := math.Inf(1)
	for _, s := range l.shapes {
		inside := false
		for i, c := range s.points {
			if i == len(s.points)-1 && !s.closed {
				break
			}
			d := s.points[(i+1)%len(s.points)]
			if b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) < 0 && d.Sub(c).Cross(a.Sub(c))*d.Sub(c).Cross(b.Sub(c)) < 0 {
				return 0
			}
			least = min(least, min(toSegment(a, c, d), toSegment(b, c, d), toSegment(c, a, b), toSegment(d, a, b))-s.radius)
			if (c.Y > a.Y) != (d.Y > a.Y) && a.X < c.X+(a.Y-c.Y)/(d.Y-c.Y)*(d.X-c.X) {
				inside = !inside
			}
		}
		if inside && s.closed || least <= 0 {
			return 0
		}
	}
	return least
}

// shortest returns the lengths from one point to several, by Dijkstra over all
// pairs of points on a ring round every vertex.
func (l *level) shortest(from geom.Vec, goals []geom.Vec, radius float64) []float64 {
	nodes := append(append([]geom.Vec{}, goals...), from)
	radius = max(radius, 1e-6)
	for _, s := range l.shapes {
		steps := 24
		if s.radius > 0 {
			steps = 48
		} else if radius < 1e-3 {
			steps = 12
		}
		for _, p := range s.points {
			for i := range steps {
				reach := (s.radius + radius + 1e-7) / math.Cos(math.Pi/float64(steps))
				if q := p.AddScaled(geom.Dir(360*(float64(i)+0.5)/float64(steps)), reach); l.clearance(q, q) >= radius {
					nodes = append(nodes, q)
				}
			}
		}
	}
	length, done := make([]float64, len(nodes)), make([]bool, len(nodes))
	for i := range length {
		length[i] = math.Inf(1)
	}
	for u := len(goals); u >= 0; {
		if nodes[u] == from {
			length[u] = 0
		}
		done[u] = true
		next := -1
		for v := range nodes {
			if done[v] {
				continue
			}
			if d := length[u] + nodes[u].Dist(nodes[v]); d < length[v] && l.clearance(nodes[u], nodes[v]) >= radius {
				length[v] = d
			}
			if !math.IsInf(length[v], 1) && (next < 0 || length[v] < length[next]) {
				next = v
			}
		}
		u = next
	}
	return length[:len(goals)]
}

// measure returns a path's length and its least distance from a wall.
func (l *level) measure(from geom.Vec, path []geom.Vec) (length, clearance float64) {
	clearance = math.Inf(1)
	for _, p := range path {
		length, clearance, from = length+from.Dist(p), min(clearance, l.clearance(from, p)), p
	}
	return length, clearance
}
