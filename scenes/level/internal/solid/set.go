// Package solid holds walls as plain geometry in metres: it merges grids of tiles into few boxes, and measures the
// area that overlapping walls cover.
package solid

import (
	"fmt"
	"math"

	"sightline/physics2d/geom"
)

// Limits on the walls of one level or one grid, after merging.
const (
	MaxPieces   = 1_000_000
	MaxVertices = 3_000_000
)

// Piece is one collider.
type Piece struct {
	geom.Pose
	Shape geom.Shape
}

// Set is some walls. Upright boxes are kept by their edges, which neighbours share exactly.
type Set struct {
	Boxes  []geom.Rect
	Pieces []Piece
}

// Len is the number of colliders.
func (s *Set) Len() int { return len(s.Boxes) + len(s.Pieces) }

// Weight is how much there is to write down: a box counts 1, and so do four vertices.
func (s *Set) Weight() int {
	weight := s.Len()
	for _, p := range s.Pieces {
		weight += len(p.Shape.Points) / 4
	}
	return weight
}

// Bounds encloses the walls. With none, it is the origin.
func (s *Set) Bounds() (all geom.Rect) {
	if len(s.Boxes) > 0 {
		all = s.Boxes[0]
	} else if len(s.Pieces) > 0 {
		all = s.Pieces[0].Shape.Bounds(s.Pieces[0].Pose)
	}
	for _, b := range s.Boxes {
		all = all.Union(b)
	}
	for _, p := range s.Pieces {
		all = all.Union(p.Shape.Bounds(p.Pose))
	}
	return all
}

// Add appends the walls of other, moved by d.
func (s *Set) Add(other Set, d geom.Vec) {
	for _, b := range other.Boxes {
		s.Boxes = append(s.Boxes, geom.Rect{Min: RoundVec(b.Min.Add(d)), Max: RoundVec(b.Max.Add(d))})
	}
	for _, p := range other.Pieces {
		p.At = RoundVec(p.At.Add(d))
		s.Pieces = append(s.Pieces, p)
	}
}

// All returns every wall as a piece.
func (s *Set) All() []Piece {
	all := make([]Piece, 0, s.Len())
	for _, b := range s.Boxes {
		x, width := span(b.Min.X, b.Max.X)
		y, height := span(b.Min.Y, b.Max.Y)
		all = append(all, Piece{geom.Pose{At: geom.V(x, y)}, geom.NewBox(width, height)})
	}
	return append(all, s.Pieces...)
}

// span gives the centre and size of a box's side. Where floating point cannot hold the edges exactly, the box grows
// by a hair, so that neighbours overlap instead of leaving a crack.
func span(lo, hi float64) (centre, size float64) {
	centre, size = math.Round((lo+hi)*5e6)/1e7, Round(hi-lo)
	if !binary(lo) || !binary(hi) {
		size = math.Round(float64(size*1e7)+1) / 1e7
	}
	return centre, size
}

func binary(x float64) bool { return x*64 == math.Floor(x*64) }

// Round rounds to a micrometre, so that scene files are readable and edges that should meet do.
func Round(x float64) float64 { return math.Round(x*1e6)/1e6 + 0 } // adding 0 turns -0 into 0

// RoundVec rounds both coordinates.
func RoundVec(v geom.Vec) geom.Vec { return geom.V(Round(v.X), Round(v.Y)) }

// Tally counts walls against the limits before memory is spent on them.
type Tally struct{ pieces, vertices int64 }

// Add counts some copies of a set.
func (t *Tally) Add(s Set, copies int) error {
	vertices := 0
	for _, p := range s.Pieces {
		if vertices += len(p.Shape.Points); p.Shape.Kind == geom.Circle {
			vertices += sides(p.Shape.Radius)
		}
	}
	t.pieces += int64(s.Len()) * int64(copies)
	t.vertices += int64(vertices) * int64(copies)
	if t.pieces > MaxPieces {
		return errTooMany
	} else if t.vertices > MaxVertices {
		return fmt.Errorf("the walls have more than the limit of %d vertices", MaxVertices)
	}
	return nil
}

var errTooMany = fmt.Errorf("the walls need more than the limit of %d colliders", MaxPieces)

func sides(radius float64) int {
	if radius <= 1 {
		return 48
	}
	return 64
}

// Oval is a polygon with the same area as the ellipse whose half-axes are u and v, and within 0.2% of its outline.
func Oval(u, v geom.Vec) []geom.Vec {
	points := make([]geom.Vec, sides(max(u.Len(), v.Len())))
	step := 360 / float64(len(points))
	grow := math.Sqrt(step * math.Pi / 180 / geom.Sin(step))
	for i := range points {
		d := geom.Dir(step * float64(i)).Scale(grow)
		points[i] = u.Scale(d.X).AddScaled(v, d.Y)
	}
	return points
}
