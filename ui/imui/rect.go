package imui

import (
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// Side is an edge of a rectangle.
type Side uint8

// The sides.
const (
	Top Side = iota
	Bottom
	Left
	Right
)

// Cut takes a strip, no larger than what there is, off one side of r and
// returns it.
func Cut(r *geom.Rect, side Side, size float64) geom.Rect {
	strip := *r
	switch side {
	case Top:
		r.Min.Y = min(r.Min.Y+size, r.Max.Y)
		strip.Max.Y = r.Min.Y
	case Bottom:
		r.Max.Y = max(r.Max.Y-size, r.Min.Y)
		strip.Min.Y = r.Max.Y
	case Left:
		r.Min.X = min(r.Min.X+size, r.Max.X)
		strip.Max.X = r.Min.X
	case Right:
		r.Max.X = max(r.Max.X-size, r.Min.X)
		strip.Min.X = r.Max.X
	}
	return strip
}

// edge is Cut that leaves r whole.
func edge(r geom.Rect, side Side, size float64) geom.Rect { return Cut(&r, side, size) }

func (s Side) opposite() Side { return s ^ 1 }

// extent returns the part of v that runs towards or away from the side.
func (s Side) extent(v geom.Vec) float64 {
	if s >= Left {
		return v.X
	}
	return v.Y
}

func inset(r geom.Rect, x, y float64) geom.Rect {
	return geom.Rect{Min: r.Min.Add(geom.V(x, y)), Max: r.Max.Sub(geom.V(x, y))}
}

func moved(r geom.Rect, x, y float64) geom.Rect {
	return geom.Rect{Min: r.Min.Add(geom.V(x, y)), Max: r.Max.Add(geom.V(x, y))}
}

func centred(at geom.Vec, width, height float64) geom.Rect {
	return draw.XYWH(at.X-width/2, at.Y-height/2, width, height)
}

func intersect(a, b geom.Rect) geom.Rect {
	return geom.Rect{
		Min: geom.V(max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y)),
		Max: geom.V(min(a.Max.X, b.Max.X), min(a.Max.Y, b.Max.Y)),
	}
}

func empty(r geom.Rect) bool { return !(r.Min.X < r.Max.X && r.Min.Y < r.Max.Y) }

// clamp prefers lo when the limits cross, and for NaN.
func clamp[T int | float64](x, lo, hi T) T {
	if x = min(x, hi); x > lo {
		return x
	}
	return lo
}

// choose returns yes or no.
func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
