package draw

import (
	"image/color"
	"math"

	"sightline/physics2d/geom"
)

// Line strokes a segment. Any stroke thinner than a pixel is drawn fainter.
func (l *List) Line(a, b geom.Vec, width float64, c color.NRGBA) {
	l.Polyline([]geom.Vec{a, b}, width, c)
}

// Polyline strokes an open path, with mitred joins that bevel when sharp.
func (l *List) Polyline(points []geom.Vec, width float64, c color.NRGBA) {
	if width *= l.Scale(); l.trace(points, false, width) {
		l.stroke(false, width, c)
	}
}

// Outline strokes a closed path.
func (l *List) Outline(points []geom.Vec, width float64, c color.NRGBA) {
	if width *= l.Scale(); l.trace(points, true, width) {
		l.stroke(len(l.path) > 2, width, c)
	}
}

// Ring strokes a circle.
func (l *List) Ring(centre geom.Vec, radius, width float64, c color.NRGBA) {
	l.Arc(centre, radius, 0, 360, width, c)
}

// Arc strokes part of a circle: sweep degrees, which may be negative, starting
// at the angle from.
func (l *List) Arc(centre geom.Vec, radius, from, sweep, width float64, c color.NRGBA) {
	if width *= l.Scale(); l.traceArc(centre, radius, from, sweep, width) {
		l.stroke(math.Abs(sweep) >= 360, width, c)
	}
}

// RoundOutline strokes the inside edge of a rounded rectangle, snapped to whole
// pixels. The radius may be 0.
func (l *List) RoundOutline(r geom.Rect, radius, width float64, c color.NRGBA) {
	if width = max(1, math.Round(width*l.Scale())); l.traceRound(r, radius, width/2) {
		l.stroke(true, width, c)
	}
}

// Arrow strokes a segment that ends at to in a filled head of the given length.
func (l *List) Arrow(from, to geom.Vec, width, head float64, c color.NRGBA) {
	along := to.Sub(from).Unit()
	head = min(head, to.Dist(from))
	neck, side := to.AddScaled(along, -head), along.Perp().Scale(head*0.45)
	l.Line(from, neck, width, c)
	l.Polygon([]geom.Vec{to, neck.Add(side), neck.Sub(side)}, c)
}

// Dashed strokes an open path in dashes that carry on round its corners. Only
// the dashes inside the clip cost anything.
func (l *List) Dashed(points []geom.Vec, width, dash, gap float64, c color.NRGBA) {
	period := dash + gap
	if !(dash > 0 && gap > 0 && period*l.Scale() >= 2) {
		l.Polyline(points, width, c)
		return
	}
	phase := 0.0
	for i := 1; i < len(points); i++ {
		a, length := points[i-1], points[i].Dist(points[i-1])
		if !(length > 0 && length < 1e12) {
			continue
		}
		along := points[i].Sub(a).Scale(1 / length)
		enter, leave := l.visibleSpan(a, along, length, width)
		for t := enter - math.Mod(enter+phase, period); t < leave; t += period {
			if from, to := max(t, 0), min(t+dash, length); from < to {
				l.Line(a.AddScaled(along, from), a.AddScaled(along, to), width, c)
			}
		}
		phase = math.Mod(phase+length, period)
	}
}

// visibleSpan returns the distances at which a segment enters and leaves the
// clip grown by margin.
func (l *List) visibleSpan(from, along geom.Vec, length, margin float64) (enter, leave float64) {
	clip, s := l.clip(), l.Scale()
	leave = length
	slab := func(at, speed float64, lo, hi int) {
		t0, t1 := (float64(lo-1)/s-margin-at)/speed, (float64(hi+1)/s+margin-at)/speed
		enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
	}
	slab(from.X, along.X, clip.Min.X, clip.Max.X)
	slab(from.Y, along.Y, clip.Min.Y, clip.Max.Y)
	return enter, leave
}

// stroke sweeps a cross-section along the path: a clear vertex at each side,
// and between them one solid vertex for a hairline or two for a wider stroke.
func (l *List) stroke(closed bool, width float64, c color.NRGBA) {
	if c.A == 0 || !(width > 0) {
		return
	}
	l.findNormals()
	from, first, n := len(l.Indices), l.next(), len(l.path)
	ink, half, lanes := premultiply(Fade(c, width)), (width-1)/2, uint32(3)
	if width <= 1 {
		half, lanes = 0, 2
	}
	join := func(a, b uint32) {
		for k := range lanes {
			l.quad(a+k, a+k+1, b+k+1, b+k)
		}
	}
	section := func(p, across geom.Vec, ink color.RGBA) {
		v := l.next()
		x, y, dx, dy := float32(p.X), float32(p.Y), float32(across.X), float32(across.Y)
		hx, hy := dx*float32(half), dy*float32(half)
		l.Vertices = append(l.Vertices, Vertex{X: x - hx - dx, Y: y - hy - dy}, Vertex{x - hx, y - hy, ink})
		if lanes == 3 {
			l.Vertices = append(l.Vertices, Vertex{x + hx, y + hy, ink})
		}
		l.Vertices = append(l.Vertices, Vertex{X: x + hx + dx, Y: y + hy + dy})
		if v > first {
			join(v-lanes-1, v)
		}
	}
	for i, p := range l.path {
		before, after := l.normals[n-1], l.normals[i]
		if i > 0 {
			before = l.normals[i-1]
		}
		switch {
		case !closed && i == 0:
			step := l.path[1].Sub(p).Limit(1).Scale(0.5)
			section(p.Sub(step), after, color.RGBA{})
			section(p.Add(step), after, ink)
		case !closed && i == n-1:
			step := p.Sub(l.path[i-1]).Limit(1).Scale(0.5)
			section(p.Sub(step), before, ink)
			section(p.Add(step), before, color.RGBA{})
		case before.Dot(after) < sharpTurn:
			section(p, before, ink)
			section(p, after, ink)
		default:
			section(p, miter(before, after), ink)
		}
	}
	if closed {
		join(l.next()-lanes-1, first)
	}
	l.coverTriangles(from)
}
