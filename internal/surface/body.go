package surface

import (
	"math"

	"sightline/ai"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Body is all that decides where a kind of body can go. The first five fields are those of [physics2d.Figure].
type Body struct {
	Box                                       geom.Rect
	Gravity, MaxSlope, StepHeight, JumpHeight float64
	Speed, ClimbSpeed                         float64 // m/s; with a ClimbSpeed of 0 it keeps off ladders
}

// BodyOf returns the kind of a figure that runs and climbs at these speeds.
func BodyOf(f *physics2d.Figure, speed, climbSpeed float64) Body {
	return Body{f.Box, f.Gravity, f.MaxSlope, f.StepHeight, f.JumpHeight, speed, climbSpeed}
}

// Figure returns the body as it moves among static walls.
func (b *Body) Figure() physics2d.Figure {
	return physics2d.Figure{Box: b.Box, Gravity: b.Gravity, MaxSlope: b.MaxSlope, StepHeight: b.StepHeight, JumpHeight: b.JumpHeight, StaticOnly: true}
}

// These are in metres.
const (
	margin  = 0.02  // that a spot keeps from a brink
	clearOf = 0.045 // from the end of a floor to where a body is clear of it
	exact   = 1e-4  // a body that is this near a place is at it
	snug    = 0.01  // and so is one that a wall stops this short of it
)

func (b *Body) halfWidth() float64 { return b.Box.Size().X / 2 }

// steepest returns the most that a floor rises in a metre.
func (b *Body) steepest() float64 {
	slope := geom.Dir(min(b.MaxSlope, 85))
	return slope.Y / slope.X
}

// beside returns where the spots are that a body at a position may be next to.
func (b *Body) beside(at geom.Vec) geom.Rect {
	half := geom.V(Pitch+margin, float64(Pitch*b.steepest())+b.StepHeight+Pitch)
	return geom.Rect{Min: at.Sub(half), Max: at.Add(half)}
}

// flightTime returns for how long a body that leaves the ground to rise so far stays above a height. It is below 0 if
// the body never gets there.
func (b *Body) flightTime(rise, height float64) float64 {
	if height > rise+0.002 || !(b.Gravity > 0) {
		return -1
	}
	return math.Sqrt(2*rise/b.Gravity) + math.Sqrt(2*max(rise-height, 0)/b.Gravity)
}

// Map is a [Graph] with the world that it was found in. It holds until that world's walls change.
type Map struct {
	*Graph
	world   *physics2d.World
	figure  physics2d.Figure
	listed  []wall // by this world's body ids
	atlas   *Atlas
	version uint64
}

func newMap(g *Graph, a *Atlas, b *Body) *Map {
	m := &Map{Graph: g, world: a.world, figure: b.Figure(), listed: a.walls, atlas: a, version: a.version}
	m.figure.Ignores = a.ignores
	return m
}

// Pose is where a body is, and how it is held there.
type Pose struct {
	At geom.Vec
	physics2d.Foothold
}

// resting returns a body that stands or hangs at a position. Among static bodies, it matters not on which.
func resting(at geom.Vec, ladder bool) Pose {
	return Pose{at, physics2d.Foothold{Ground: math.MaxUint32, Ladder: ladder}}
}

// step plays one tick.
func (m *Map) step(s Pose, in physics2d.Stride) Pose {
	walked := m.world.Walk(&m.figure, s.At, s.Foothold, in, ai.Seconds(1))
	return Pose{walked.At, walked.Foothold}
}

// toward returns the velocity that closes a distance as soon as a speed allows.
func toward(distance, speed float64) float64 {
	if math.Abs(distance) <= exact {
		return 0
	}
	return min(max(distance*ai.TickRate, -speed), speed)
}
