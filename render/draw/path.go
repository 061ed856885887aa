package draw

import (
	"math"

	"sightline/physics2d/geom"
)

// Every shape is first traced into List.path, in device pixels, and then
// filled or stroked from there.

const (
	flatness = 0.15 // how far, in pixels, a chord may stray from its arc
	// Corners sharper than this (the cosine of the turn) are bevelled.
	sharpTurn = -0.5
)

// trace loads points into the path, leaving out repeats, and reports whether
// any of it, grown by margin pixels, can show.
func (l *List) trace(points []geom.Vec, closed bool, margin float64) bool {
	l.path = l.path[:0]
	return l.traceMore(points, closed, margin)
}

// traceMore is trace for a path that may already have a first point.
func (l *List) traceMore(points []geom.Vec, closed bool, margin float64) bool {
	s := l.Scale()
	for _, p := range points {
		l.lineTo(geom.V(p.X*s, p.Y*s))
	}
	if closed {
		l.closePath()
	}
	if len(l.path) < 2 {
		return false
	}
	lo, hi := l.path[0], l.path[0]
	for _, p := range l.path {
		if math.IsNaN(p.X + p.Y) {
			return false
		}
		if p.X < lo.X {
			lo.X = p.X
		} else if p.X > hi.X {
			hi.X = p.X
		}
		if p.Y < lo.Y {
			lo.Y = p.Y
		} else if p.Y > hi.Y {
			hi.Y = p.Y
		}
	}
	return l.shows(lo, hi, margin+1)
}

func coincide(a, b geom.Vec) bool { return math.Abs(a.X-b.X)+math.Abs(a.Y-b.Y) < 0.02 }

func (l *List) lineTo(p geom.Vec) {
	if n := len(l.path); n == 0 || !coincide(l.path[n-1], p) {
		l.path = append(l.path, p)
	}
}

func (l *List) closePath() {
	for n := len(l.path); n > 1 && coincide(l.path[0], l.path[n-1]); n-- {
		l.path = l.path[:n-1]
	}
}

// arcTo adds an arc, both ends included. Angles are radians.
func (l *List) arcTo(centre geom.Vec, radius, from, sweep float64) {
	step := math.Sqrt(8 * flatness / max(radius, 2))
	n := min(math.Ceil(math.Abs(sweep)/step), 1024)
	arcSteps(centre, radius, from, sweep, max(int(n), 1), l.lineTo)
}

func arcSteps(centre geom.Vec, radius, from, sweep float64, steps int, visit func(geom.Vec)) {
	y, x := math.Sincos(from)
	sin, cos := math.Sincos(sweep / float64(steps))
	for range steps + 1 {
		visit(geom.V(centre.X+x*radius, centre.Y+y*radius))
		x, y = x*cos-y*sin, x*sin+y*cos
	}
}

// traceArc is trace for an arc. Angles are degrees.
func (l *List) traceArc(centre geom.Vec, radius, from, sweep, margin float64) bool {
	centre, radius = centre.Scale(l.Scale()), radius*l.Scale()
	if !(radius > 0) || math.IsNaN(from-from+sweep) || !l.shows(centre, centre, radius+margin+1) {
		return false
	}
	l.path = l.path[:0]
	l.arcTo(centre, radius, from*math.Pi/180, min(max(sweep, -360), 360)*math.Pi/180)
	if math.Abs(sweep) >= 360 {
		l.closePath()
	}
	return len(l.path) > 1
}

// traceRound is trace for a rounded rectangle, snapped to whole pixels and then
// shrunk by inset pixels.
func (l *List) traceRound(r geom.Rect, radius, inset float64) bool {
	p := l.pixels(r)
	if !p.Overlaps(l.clip()) || math.IsNaN(radius+inset) {
		return false
	}
	box := XYWH(float64(p.Min.X), float64(p.Min.Y), float64(p.Dx()), float64(p.Dy())).Grow(-inset)
	radius = max(0, min(radius*l.Scale()-inset, box.Size().X/2, box.Size().Y/2))
	l.path = l.path[:0]
	for i, corner := range corners(box.Grow(-radius)) {
		l.arcTo(corner, radius, float64(i)*math.Pi/2, math.Pi/2)
	}
	l.closePath()
	return len(l.path) > 2
}

// corners go clockwise from the bottom right.
func corners(r geom.Rect) [4]geom.Vec {
	return [4]geom.Vec{r.Max, geom.V(r.Min.X, r.Max.Y), r.Min, geom.V(r.Max.X, r.Min.Y)}
}

// findNormals sets the unit normal of the edge from each point of the path to
// the next. They point outwards when the path is closed.
func (l *List) findNormals() {
	l.normals = l.normals[:0]
	area := 0.0
	for i, p := range l.path {
		q := l.path[0]
		if i+1 < len(l.path) {
			q = l.path[i+1]
		}
		dx, dy := q.X-p.X, q.Y-p.Y
		k := 1 / math.Sqrt(dx*dx+dy*dy+1e-18)
		l.normals = append(l.normals, geom.V(dy*k, -dx*k))
		area += p.X*q.Y - p.Y*q.X
	}
	if area < 0 {
		for i, n := range l.normals {
			l.normals[i] = geom.V(-n.X, -n.Y)
		}
	}
}

// miter returns the offset of a corner that moves both its edges by one unit,
// shortened where the corner is sharp.
func miter(a, b geom.Vec) geom.Vec {
	k := 1 + a.X*b.X + a.Y*b.Y
	if k < 1+sharpTurn {
		k = 1 + sharpTurn
	}
	k = 1 / k
	return geom.V((a.X+b.X)*k, (a.Y+b.Y)*k)
}
