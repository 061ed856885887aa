// Package contact resolves contacts between bodies with Chipmunk2D (cp). It is the only package that imports cp.
//
// A [Space] holds only the bodies and the pieces of wall that have touched something since it was made. The caller owns
// the real state: each step it loads every body's pose and velocity, and reads back a change snapped to a grid.
//
// These choices keep the results the same on every CPU:
//
//   - The broad phase is cp's spatial hash. The pair order of its default tree changes with the last bit.
//   - Everything read from cp passes through [geom.Snap].
//   - cp's contact cache can't be saved, so a Space is thrown away before each snapshot.
package contact

import (
	"math"
	"sync"

	"github.com/jakecoffman/cp/v2"

	"sightline/physics2d/geom"
)

const (
	// Sink is how far, in metres, a body goes into a wall before the wall pushes back.
	Sink = 0.002
	// slop is the overlap between bodies that is left alone, in metres.
	slop = 0.005

	wallType cp.CollisionType = 1
)

// Collision categories. Only dynamic bodies meet the others.
const (
	dynamicCategory = 1 << iota
	fixedCategory
)

var fixedFilter = cp.ShapeFilter{Categories: fixedCategory, Mask: dynamicCategory}

// counter guards the global that cp increments for each new body, including the one in each new space.
var counter sync.Mutex

// Space is a cp space.
type Space struct {
	space *cp.Space
	cell  float64
	walls map[wallPiece]bool
}

type wallPiece struct {
	collider    int32
	edge, chunk int
}

// NewSpace returns an empty space whose hash has cells of the given size, in metres, and suits about that many bodies.
func NewSpace(cell float64, bodies int) *Space {
	counter.Lock()
	space := cp.NewSpace()
	counter.Unlock()
	space.UseSpatialHash(cell, 2*bodies+101)
	space.SetCollisionSlop(slop)
	space.NewCollisionHandler(0, wallType).PreSolveFunc = leansOnWall
	return &Space{space: space, cell: cell, walls: map[wallPiece]bool{}}
}

// Discard frees the space, which must not be used again. A cp space holds a sync.Pool, through which the runtime would
// keep all of it for two more collections, and a fast run makes hundreds of spaces in that time.
func (s *Space) Discard() { *s.space = cp.Space{} }

// leansOnWall drops contacts shallower than Sink. A body that slides along a row of tiles brushes the corner of the
// next one, and would catch on it.
func leansOnWall(arbiter *cp.Arbiter, _ *cp.Space, _ any) bool {
	set := arbiter.ContactPointSet()
	for _, point := range set.Points[:set.Count] {
		if point.Distance < -0.9871*Sink {
			return true
		}
	}
	return false
}

// Holds reports whether a body that reaches this far from its origin covers few enough cells.
func (s *Space) Holds(reach float64) bool { return reach <= MaxReach*s.cell }

// MaxReach is the largest shape that a space takes, in cells from its origin.
const MaxReach = 8

// AddWall adds the part of a wall's edge, from a to b with a radius, that lies near a place. The collider and the edge
// name it, so that nothing is added twice. A curve too large for the hash is left out.
func (s *Space) AddWall(collider int32, edge int, a, b geom.Vec, radius float64, near geom.Rect) {
	if !s.Holds(radius) {
		return
	}
	length := a.Dist(b)
	chunks := max(1, math.Ceil(length/(4*s.cell)))
	first, last := 0.0, 0.0
	if chunks > 1 {
		along, reach := near.Center().Sub(a).Dot(b.Sub(a))/length, near.Max.Dist(near.Center())
		first, last = max(0, math.Floor((along-reach)/length*chunks)), min(chunks-1, math.Floor((along+reach)/length*chunks))
	}
	if !(chunks < 1e9) {
		return
	}
	for chunk := first; chunk <= last; chunk++ {
		from, to := a.Lerp(b, chunk/chunks), a.Lerp(b, (chunk+1)/chunks)
		piece := wallPiece{collider, edge, int(chunk)}
		if !geom.Around(from, 0).Include(to).Grow(radius).Overlaps(near) || s.walls[piece] {
			continue
		}
		s.walls[piece] = true
		shape := newSegment(s.space.StaticBody, from, to, radius)
		shape.Filter = fixedFilter
		shape.SetCollisionType(wallType)
		s.space.AddShape(shape)
	}
}

// Solve finds the contacts at the loaded poses and resolves them.
func (s *Space) Solve(dt float64) { s.space.Step(dt) }

func newSegment(body *cp.Body, a, b geom.Vec, radius float64) *cp.Shape {
	if a.DistSq(b) < 1e-18 {
		return cp.NewCircle(body, radius, cp.Vector(a))
	}
	return cp.NewSegment(body, cp.Vector(a), cp.Vector(b), radius)
}
