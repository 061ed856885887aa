package nav

// A box that never turns fits wherever its sides do, though the circle round it may not. Its path is a slimmer
// circle's, with each corner moved out to where the box's own corner clears the wall, and then tested.

import (
	"math"
	"slices"

	"sightline/physics2d/geom"
)

// Box is a rectangular body that keeps its facing.
type Box struct {
	Half   geom.Vec // half its size, in metres
	Facing float64  // degrees
}

// clear reports whether a share of the walker's size can go straight between two points.
func (s *stride) clear(from, to geom.Vec, share float64) bool {
	if s.Box.Half.IsZero() {
		return s.m.Clear(from, to, share*s.Radius)
	}
	return usable(from, to) && s.m.walls(0).clearForBox(from, to, Box{s.Box.Half.Scale(share), s.Box.Facing})
}

// cuts reports whether the walker can go straight to a point. A round body slides off a corner that it clips, but a
// box would stick on it.
func (s *stride) cuts(to geom.Vec) bool {
	if s.Box.Half.IsZero() {
		return s.clear(s.at, to, cutsCorner)
	}
	return s.clear(s.at, to, 1)
}

// boxRounds reports whether a box is far enough round a corner of its path to make for the next.
func (s *stride) boxRounds(corner, next geom.Vec) bool {
	return s.at.Dist(corner) < boxMargin/2 || s.cuts(next)
}

// boxMargin is how far the corners of a box's path keep it from the walls, in metres.
const boxMargin = 0.02

// clearForBox tests the six-sided ground that a box sweeps.
func (w walls) clearForBox(from, to geom.Vec, b Box) bool {
	step := to.Sub(from).Unturn(geom.Dir(b.Facing))
	lead := geom.V(math.Copysign(b.Half.X, step.X), math.Copysign(b.Half.Y, step.Y))
	side := geom.V(lead.X, -lead.Y)
	outline := slices.Compact([]geom.Vec{lead.Neg(), side, side.Add(step), lead.Add(step), side.Neg().Add(step), side.Neg()})
	swept := geom.Shape{Kind: geom.Polygon, Points: outline}
	return !slices.ContainsFunc(w.world.AppendOverlaps(nil, swept, geom.Pose{At: from, Facing: b.Facing}, w.filter), w.holds)
}

// sizes returns the radii of the circles whose paths a walker tries, in order. The last is the one round its body.
func (s *stride) sizes() []float64 {
	half := s.Box.Half
	switch {
	case half.IsZero():
		return []float64{s.Radius}
	case half.X == half.Y:
		return []float64{half.X, s.Radius}
	}
	return []float64{min(half.X, half.Y), max(half.X, half.Y), s.Radius}
}

// fitBox makes the path of a slimmer circle one for the walker's box, and reports whether the box fits along it.
func (s *stride) fitBox(path []geom.Vec, from geom.Vec, radius float64) ([]geom.Vec, bool) {
	for i := range path[:len(path)-1] {
		path[i] = s.boxCorner(path[i], radius)
	}
	path = slices.Compact(path)
	for _, corner := range path {
		if !s.clear(from, corner, cutsCorner) {
			return path, false
		}
		from = corner
	}
	return path, true
}

// boxCorner moves a corner of a circle's path to where the box just clears the same corner of the wall.
func (s *stride) boxCorner(at geom.Vec, radius float64) geom.Vec {
	walls := s.m.walls(0)
	hit, found := walls.world.Nearest(at, 1.2*radius, walls.filter)
	if !found {
		return at
	}
	turn := geom.Dir(s.Box.Facing)
	out := at.Sub(hit.Point).Unturn(turn)
	corner := geom.V(math.Copysign(s.Box.Half.X+boxMargin, out.X), math.Copysign(s.Box.Half.Y+boxMargin, out.Y))
	return hit.Point.Add(corner.Turn(turn)).Snap()
}
