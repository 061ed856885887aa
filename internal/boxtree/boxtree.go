// Package boxtree bounds a chain of sides with a binary tree of boxes. Consecutive sides are near each other, so halving
// the sequence makes a good tree with no sorting. In a long chain a box turns to lie along its sides, since upright
// boxes round the spikes of a star all overlap.
package boxtree

import (
	"math"

	"sightline/physics2d/geom"
)

// A Box is a rectangle at any angle. The zero Box holds nothing.
type Box struct {
	Centre, Half geom.Vec
	Axis         geom.Vec // the unit direction of Half.X
}

// A Tree has its root at 1, and the children of n at 2n and 2n+1. Its second half are the leaves.
type Tree []Box

// upright is the most sides of a chain whose boxes are not turned.
const upright = 256

// New bounds the sides between points, perLeaf to a leaf. Each box also holds what is within margin of its sides.
func New(points []geom.Vec, perLeaf int, margin float64) Tree {
	leaves, sides := 1, len(points)-1
	for leaves*perLeaf < sides {
		leaves *= 2
	}
	t := make(Tree, 2*leaves)
	for row, each := leaves, perLeaf; row > 0; row, each = row/2, each*2 {
		for n, first := row, 0; first < sides; n, first = n+1, first+each {
			held := points[first : min(first+each, sides)+1]
			t[n] = around(held, geom.V(1, 0), margin)
			if sides <= upright {
				continue
			}
			if turned := around(held, longestSide(held), margin); turned.Half.X*turned.Half.Y < t[n].Half.X*t[n].Half.Y/2 {
				t[n] = turned
			}
		}
	}
	return t
}

func around(points []geom.Vec, axis geom.Vec, margin float64) Box {
	bounds := geom.Around(points[0].Unturn(axis), 0)
	for _, p := range points[1:] {
		bounds = bounds.Include(p.Unturn(axis))
	}
	rounding := 2e-9 + float64(2e-15*(bounds.Min.Len()+bounds.Max.Len()))
	bounds = bounds.Grow(margin + rounding)
	return Box{bounds.Center().Turn(axis), bounds.Size().Scale(0.5), axis}
}

// longestSide returns the direction of the longest side, or +X if none has a length.
func longestSide(points []geom.Vec) geom.Vec {
	longest := geom.V(1e-9, 0)
	for i, p := range points[1:] {
		if side := p.Sub(points[i]); side.LenSq() > longest.LenSq() {
			longest = side
		}
	}
	return longest.Unit()
}

// Leaf returns which leaf n is, counting from 0, or a negative number if n has children.
func (t Tree) Leaf(n int) int { return n - len(t)/2 }

// Placed returns the box turned by a unit vector, and then moved.
func (b Box) Placed(at, turn geom.Vec) Box {
	return Box{at.Add(b.Centre.Turn(turn)), b.Half, b.Axis.Turn(turn)}
}

// Reach returns how far the box extends from its centre in a direction, times that direction's length.
func (b Box) Reach(direction geom.Vec) float64 {
	return float64(math.Abs(b.Axis.Dot(direction))*b.Half.X) + float64(math.Abs(b.Axis.Cross(direction))*b.Half.Y)
}

// Meets reports whether the box may overlap r, which may be endless.
func (b Box) Meets(r geom.Rect) bool {
	cos, sin := math.Abs(b.Axis.X), math.Abs(b.Axis.Y)
	half := geom.V(float64(cos*b.Half.X)+float64(sin*b.Half.Y), float64(sin*b.Half.X)+float64(cos*b.Half.Y))
	if b.Axis.IsZero() || !r.Overlaps(geom.Rect{Min: b.Centre.Sub(half), Max: b.Centre.Add(half)}) {
		return false
	}
	// A thin box on a slant passes beside most of what its upright bounds overlap. An endless r gives NaN here.
	size := r.Size()
	across := float64(sin*size.X) + float64(cos*size.Y)
	return !(math.Abs(b.Axis.Cross(r.Center().Sub(b.Centre))) > b.Half.Y+float64(across*0.500001))
}
