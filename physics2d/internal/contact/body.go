package contact

import (
	"math"

	"github.com/jakecoffman/cp/v2"

	"sightline/physics2d/geom"
)

const radiansPerDegree = math.Pi / 180

// Piece is a convex part of a body, in the body's frame: one point or two with a radius, or an anticlockwise polygon.
type Piece struct {
	Points []geom.Vec
	Radius float64
}

// AppendPieces cuts a shape at offset into convex pieces.
func AppendPieces(pieces []Piece, shape geom.Shape, offset geom.Pose) []Piece {
	var scratch [4]geom.Vec
	core, radius := shape.Core(&scratch)
	points := make([]geom.Vec, len(core))
	for i, p := range core {
		points[i] = offset.ToWorld(p)
	}
	switch shape.Kind {
	case geom.None:
	case geom.Polyline:
		for i := 1; i < len(points); i++ {
			pieces = append(pieces, Piece{Points: points[i-1 : i+1]})
		}
	case geom.Polygon:
		if outline := shape.AppendOutline(nil, offset, 0); isConvex(outline) {
			return append(pieces, Piece{Points: outline})
		}
		for _, t := range geom.Triangulate(points) {
			pieces = append(pieces, Piece{Points: []geom.Vec{points[t[0]], points[t[1]], points[t[2]]}})
		}
	default:
		pieces = append(pieces, Piece{points, radius})
	}
	return pieces
}

// isConvex reports whether cp can take an anticlockwise outline whole. It numbers vertices in a byte.
func isConvex(outline []geom.Vec) bool {
	n := len(outline)
	for i, a := range outline {
		if b, c := outline[(i+1)%n], outline[(i+2)%n]; b.Sub(a).Cross(c.Sub(b)) <= 0 {
			return false
		}
	}
	return n < 256
}

// Def describes a body.
type Def struct {
	Pieces []Piece
	Reach  float64 // from the origin to the farthest point
	Pushed bool    // contacts move it; otherwise it is kinematic
	Spins  bool    // contacts turn it
	Seed   uint32  // different for each body
}

// Body is a body in a [Space].
type Body struct {
	body  *cp.Body
	nudge geom.Vec
}

// AddBody adds a body. Load it before the next Solve.
func (s *Space) AddBody(def Def) Body {
	// Larger bodies are harder to push, within a ratio that the solver handles.
	mass, moment := min(max(def.Reach*def.Reach, 0.04), 4), math.Inf(1)
	if def.Spins {
		moment = mass * def.Reach * def.Reach / 3
	}
	counter.Lock()
	body := cp.NewBody(mass, moment)
	counter.Unlock()
	if !def.Pushed {
		body.SetType(cp.BODY_KINEMATIC)
	}
	// cp moves bodies before it solves, so a new velocity would skip the solver. Result moves them afterwards instead.
	body.SetPositionUpdateFunc(func(*cp.Body, float64) {})
	s.space.AddBody(body)
	for _, piece := range def.Pieces {
		var shape *cp.Shape
		if n := len(piece.Points); n <= 2 {
			shape = newSegment(body, piece.Points[0], piece.Points[n-1], piece.Radius)
		} else {
			vertices := make([]cp.Vector, n)
			for i, p := range piece.Points {
				vertices[i] = cp.Vector(p)
			}
			shape = cp.NewPolyShapeRaw(body, n, vertices, 0)
		}
		if !def.Pushed {
			shape.Filter = fixedFilter
		}
		s.space.AddShape(shape)
	}
	// Bodies at exactly the same place have no direction in which to part, and exact symmetry makes ties that CPUs
	// break differently. Each body stands a different fraction of a micrometre from its true place.
	return Body{body, geom.Dir(float64(float64(def.Seed) * 137.50776)).Scale(3e-7)}
}

// Load sets the body's state for the next Solve, and the acceleration that its own effort gives it. Spin is in degrees
// a second.
func (b Body) Load(pose geom.Pose, velocity geom.Vec, spin float64, acceleration geom.Vec) {
	b.body.SetAngle(geom.Wrap(pose.Facing) * radiansPerDegree)
	b.body.SetPosition(cp.Vector(pose.At.Add(b.nudge)))
	b.body.SetVelocityVector(cp.Vector(velocity))
	b.body.SetAngularVelocity(spin * radiansPerDegree)
	b.body.SetForce(cp.Vector(acceleration.Scale(b.body.Mass())))
}

// Result is a body's motion over one step.
type Result struct {
	Shift, Velocity geom.Vec
	Turn, Spin      float64 // degrees, and degrees a second
}

// Result returns the solved motion. Call it once after each Solve, for every body.
func (b Body) Result(dt float64) Result {
	// Moving from the origin gives the change without the rounding of a large coordinate.
	b.body.SetAngle(0)
	b.body.SetPosition(cp.Vector{})
	cp.BodyUpdatePosition(b.body, dt)
	return Result{
		Shift:    geom.Vec(b.body.Position()).Snap(),
		Velocity: geom.Vec(b.body.Velocity()).Snap(),
		Turn:     geom.Snap(b.body.Angle()) / radiansPerDegree,
		Spin:     geom.Snap(b.body.AngularVelocity()) / radiansPerDegree,
	}
}
