package solid

import (
	"cmp"
	"math"
	"slices"

	"sightline/physics2d/geom"
)

// The area of a union is found by halving the plane until a part holds few edges. Such a part is cut into upright
// slabs at every vertex and crossing. Within a slab the covered height is linear in X, so its value in the middle
// gives the slab's area exactly.
const (
	fewEdges   = 40
	maxStalls  = 6           // halvings in a row that shed no edges, as along an edge that many shapes share
	baseSteps  = 100_000_000 // about half a second's worth
	edgeSteps  = 500         // more for each edge, which is ample unless they all cross
	splitSteps = 10          // what halving costs an edge
)

// patch is a box, or a polygon with its bounds.
type patch struct {
	geom.Rect
	ring []geom.Vec
}

type measure struct {
	budget    int64
	estimated bool
	edges     []edge
	cuts      []float64
	crossings []crossing
}

// edge runs from left to right. Going up across it adds turn to the number of shapes that cover a point.
type edge struct {
	a, b geom.Vec
	turn int
}

type crossing struct {
	y    float64
	turn int
}

// Area is the area that the walls cover, with overlaps counted once. It is exact unless so many edges cross that
// part of it had to be sampled.
func Area(sets []Set) (area float64, exact bool) {
	var patches []patch
	for _, s := range sets {
		patches = slices.Grow(patches, s.Len())
		for _, b := range s.Boxes {
			patches = append(patches, patch{Rect: b})
		}
		for _, p := range s.Pieces {
			if ring := p.ring(); len(ring) > 2 {
				if signedArea(ring) < 0 {
					slices.Reverse(ring)
				}
				patches = append(patches, ringPatch(ring))
			}
		}
	}
	m := measure{budget: baseSteps}
	for _, p := range patches {
		m.budget += edgeSteps * int64(p.edges())
	}
	return m.area(patches, math.MaxInt, 0), !m.estimated
}

func (p Piece) ring() []geom.Vec {
	switch p.Shape.Kind {
	case geom.Polyline, geom.None:
		return nil
	case geom.Circle:
		p.Shape = geom.NewPolygon(Oval(geom.V(p.Shape.Radius, 0), geom.V(0, p.Shape.Radius)))
	}
	return p.Shape.AppendOutline(make([]geom.Vec, 0, len(p.Shape.Points)), p.Pose, p.Shape.Radius*1e-4)
}

func ringPatch(ring []geom.Vec) patch {
	p := patch{geom.Around(ring[0], 0), ring}
	for _, v := range ring {
		p.Rect = p.Include(v)
	}
	return p
}

func signedArea(ring []geom.Vec) float64 {
	sum := 0.0
	for i := 2; i < len(ring); i++ {
		sum += ring[i-1].Sub(ring[0]).Cross(ring[i].Sub(ring[0]))
	}
	return sum / 2
}

// edges counts those that may not be upright.
func (p patch) edges() int { return max(len(p.ring), 2) }

func (p patch) area() float64 {
	if p.ring != nil {
		return signedArea(p.ring)
	}
	return float64(p.Size().X * p.Size().Y)
}

// area measures patches, and overwrites them. Before is the edges they had when halving last made progress.
func (m *measure) area(patches []patch, before, stalls int) float64 {
	if len(patches) == 0 {
		return 0
	}
	all, edges, largest := patch{Rect: patches[0].Rect}, 0, 0.0
	for _, p := range patches {
		all.Rect = all.Union(p.Rect)
		edges += p.edges()
		largest = max(largest, p.area())
	}
	if len(patches) == 1 || largest >= all.area()*(1-1e-12) {
		return largest
	}
	if stalls++; edges < before-before/4 {
		before, stalls = edges, 0
	}
	if m.budget -= splitSteps * int64(edges); edges <= fewEdges || stalls > maxStalls || m.budget < 0 {
		return m.slabs(patches, all.Rect)
	}
	axis := geom.V(1, 0)
	if all.Size().Y > all.Size().X {
		axis = geom.V(0, 1)
	}
	at := all.Center().Dot(axis)
	low, high := patches[:0], make([]patch, 0, len(patches)*5/8)
	for _, p := range patches {
		high = p.appendBeyond(high, axis, at)
		low = p.appendBeyond(low, axis.Neg(), -at)
	}
	return m.area(low, before, stalls) + m.area(high, before, stalls)
}

// appendBeyond appends the part of p that is at least this far along an axis.
func (p patch) appendBeyond(list []patch, axis geom.Vec, at float64) []patch {
	near, far := &p.Min, &p.Max
	if axis.X+axis.Y < 0 {
		near, far = far, near
	}
	switch {
	case far.Dot(axis) <= at:
		return list
	case near.Dot(axis) >= at:
		return append(list, p)
	case p.ring == nil:
		*near = onLine(*near, axis, at)
		return append(list, p)
	}
	ring, a := make([]geom.Vec, 0, len(p.ring)/2+4), p.ring[len(p.ring)-1]
	for _, b := range p.ring {
		da, db := a.Dot(axis)-at, b.Dot(axis)-at
		if da > 0 != (db > 0) {
			ring = append(ring, onLine(a.Lerp(b, da/(da-db)), axis, at))
		}
		if a = b; db > 0 {
			ring = append(ring, b)
		}
	}
	return append(list, ringPatch(ring))
}

func onLine(p, axis geom.Vec, at float64) geom.Vec {
	if axis.X != 0 {
		return geom.V(at*axis.X, p.Y)
	}
	return geom.V(p.X, at*axis.Y)
}

func (m *measure) slabs(patches []patch, all geom.Rect) float64 {
	m.listEdges(patches)
	n := int64(len(m.edges))
	affordable := func(steps int64) bool {
		if n > fewEdges && steps > m.budget {
			return false
		}
		m.budget -= steps
		return true
	}
	if !affordable(n*n/2) || !m.findCuts() || !affordable(n*int64(len(m.cuts))) {
		const samples = 32
		m.estimated, m.cuts = true, m.cuts[:0]
		for i := range samples + 1 {
			m.cuts = append(m.cuts, geom.Lerp(all.Min.X, all.Max.X, float64(i)/samples))
		}
	}
	sum := 0.0
	for i := 1; i < len(m.cuts); i++ {
		sum += float64(m.height((m.cuts[i-1]+m.cuts[i])/2) * (m.cuts[i] - m.cuts[i-1]))
	}
	return sum
}

func (m *measure) listEdges(patches []patch) {
	m.edges = m.edges[:0]
	for _, p := range patches {
		if p.ring == nil {
			m.edges = append(m.edges, edge{p.Min, geom.V(p.Max.X, p.Min.Y), 1}, edge{geom.V(p.Min.X, p.Max.Y), p.Max, -1})
		}
		for i, a := range p.ring {
			if b := p.ring[(i+1)%len(p.ring)]; a.X < b.X {
				m.edges = append(m.edges, edge{a, b, 1})
			} else if a.X > b.X {
				m.edges = append(m.edges, edge{b, a, -1})
			}
		}
	}
}

func (e edge) at(x float64) float64 { return geom.Lerp(e.a.Y, e.b.Y, (x-e.a.X)/(e.b.X-e.a.X)) }

// findCuts lists the X of every vertex and crossing in order, unless there are too many.
func (m *measure) findCuts() bool {
	m.cuts = m.cuts[:0]
	for i, e := range m.edges {
		m.cuts = append(m.cuts, e.a.X, e.b.X)
		if e.a.Y == e.b.Y {
			continue // what crosses a level edge is not level, and finds it
		}
		for j, f := range m.edges {
			if j >= i && f.a.Y != f.b.Y {
				continue
			}
			if left, right := max(e.a.X, f.a.X), min(e.b.X, f.b.X); left < right {
				if l, r := e.at(left)-f.at(left), e.at(right)-f.at(right); l*r < 0 {
					m.cuts = append(m.cuts, geom.Lerp(left, right, l/(l-r)))
				}
			}
		}
		if len(m.cuts) > 1<<20 {
			return false
		}
	}
	slices.Sort(m.cuts)
	m.cuts = slices.Compact(m.cuts)
	return true
}

// height is the covered length of the upright line at x.
func (m *measure) height(x float64) float64 {
	m.crossings = m.crossings[:0]
	for _, e := range m.edges {
		if e.a.X <= x && x < e.b.X {
			m.crossings = append(m.crossings, crossing{e.at(x), e.turn})
		}
	}
	m.budget -= 4 * int64(len(m.crossings))
	slices.SortFunc(m.crossings, func(a, b crossing) int { return cmp.Compare(a.y, b.y) })
	sum, depth := 0.0, 0
	for i, c := range m.crossings {
		if depth > 0 {
			sum += c.y - m.crossings[i-1].y
		}
		depth += c.turn
	}
	return sum
}
