package draw

import (
	"image/color"
	"math"

	"sightline/physics2d/geom"
)

// Rect fills a rectangle, snapped to whole pixels so that its edges are crisp.
func (l *List) Rect(r geom.Rect, c color.NRGBA) {
	p := l.pixels(r).Intersect(l.clip())
	if p.Empty() || c.A == 0 {
		return
	}
	from, v, ink := len(l.Indices), l.next(), premultiply(c)
	for _, corner := range corners(XYWH(float64(p.Min.X), float64(p.Min.Y), float64(p.Dx()), float64(p.Dy()))) {
		l.Vertices = append(l.Vertices, vertex(corner, ink))
	}
	l.quad(v, v+1, v+2, v+3)
	l.coverTriangles(from)
}

// RoundRect fills a rectangle with rounded corners, snapped to whole pixels.
func (l *List) RoundRect(r geom.Rect, radius float64, c color.NRGBA) {
	if c.A > 0 && l.traceRound(r, radius, 0) {
		l.fill(c, true)
	}
}

// Circle fills a disc.
func (l *List) Circle(centre geom.Vec, radius float64, c color.NRGBA) {
	if c.A > 0 && l.traceArc(centre, radius, 0, 360, 0) {
		l.fill(c, true)
	}
}

// Polygon fills a polygon of either winding that does not cross itself. Only
// concave ones allocate.
func (l *List) Polygon(points []geom.Vec, c color.NRGBA) {
	if c.A > 0 && l.trace(points, true, 0) && len(l.path) > 2 {
		l.fill(c, convex(l.path))
	}
}

func convex(path []geom.Vec) bool {
	var left, right bool
	a, b := path[len(path)-2], path[len(path)-1]
	for _, c := range path {
		turn := b.Sub(a).Cross(c.Sub(b))
		left, right = left || turn > 1e-6, right || turn < -1e-6
		a, b = b, c
	}
	return !left || !right
}

func (l *List) fill(c color.NRGBA, isConvex bool) {
	from, v, ink := len(l.Indices), l.next(), premultiply(c)
	l.feather(0.5, func(geom.Vec) color.RGBA { return ink })
	if isConvex {
		for i := uint32(2); i < uint32(len(l.path)); i++ {
			l.Indices = append(l.Indices, v, v+2*i-2, v+2*i)
		}
	} else {
		for _, t := range geom.Triangulate(l.path) {
			l.Indices = append(l.Indices, v+2*uint32(t[0]), v+2*uint32(t[1]), v+2*uint32(t[2]))
		}
	}
	l.coverTriangles(from)
}

// feather adds a fading strip, one pixel wide, round the closed path, starting
// inset pixels inside it. Point i gives an inner vertex 2i and an outer 2i+1.
func (l *List) feather(inset float64, ink func(geom.Vec) color.RGBA) {
	l.findNormals()
	v, n := l.next(), len(l.path)
	before, last := l.normals[n-1], v+2*uint32(n-1)
	for i, p := range l.path {
		m := miter(before, l.normals[i])
		x, y := p.X-m.X*inset, p.Y-m.Y*inset
		l.Vertices = append(l.Vertices,
			Vertex{float32(x), float32(y), ink(p)}, Vertex{X: float32(x + m.X), Y: float32(y + m.Y)})
		l.quad(last, last+1, v+1, v)
		before, last, v = l.normals[i], v, v+2
	}
}

// Fan fills the area between a centre and a rim of points in order round it,
// such as a sight cone cut by walls. The colour goes from inner at the centre to
// outer at radius, so a wall cuts the gradient without squeezing it. For a full
// turn, end the rim on its first point.
func (l *List) Fan(centre geom.Vec, rim []geom.Vec, radius float64, inner, outer color.NRGBA) {
	if len(rim) < 2 {
		return
	}
	s := l.Scale()
	centre = centre.Scale(s)
	full := coincide(rim[0].Scale(s), rim[len(rim)-1].Scale(s))
	l.path = l.path[:0]
	if !full {
		l.path = append(l.path, centre)
	}
	if !math.IsNaN(centre.X+centre.Y) && l.traceMore(rim, true, 0) && len(l.path) > 2 {
		l.fan(centre, radius*s, inner, outer, full)
	}
}

// Glow fills a disc whose colour goes from inner at the centre to outer.
func (l *List) Glow(centre geom.Vec, radius float64, inner, outer color.NRGBA) {
	if l.traceArc(centre, radius, 0, 360, 0) {
		l.fan(centre.Scale(l.Scale()), radius*l.Scale(), inner, outer, true)
	}
}

// fan fills the path from centre, which is its first point unless it is full.
func (l *List) fan(centre geom.Vec, radius float64, inner, outer color.NRGBA, full bool) {
	a, b := color.NRGBA(premultiply(inner)), color.NRGBA(premultiply(outer))
	from, v, n := len(l.Indices), l.next(), uint32(len(l.path))
	// The fringe lies wholly outside: moving a rim point inwards could fold
	// the thin triangles at a shadow's edge over their neighbours.
	l.feather(0, func(p geom.Vec) color.RGBA {
		if share := p.Dist(centre) / radius; share < 0.998 {
			return color.RGBA(Mix(a, b, share))
		}
		return color.RGBA(b)
	})
	hub, first := v, uint32(2)
	if full {
		hub, first = l.next(), 1
		l.Vertices = append(l.Vertices, vertex(centre, color.RGBA(a)))
		l.Indices = append(l.Indices, hub, v+2*n-2, v)
	}
	for i := first; i < n; i++ {
		l.Indices = append(l.Indices, hub, v+2*i-2, v+2*i)
	}
	l.coverTriangles(from)
}

// Shadow draws a soft shadow that fades out blur units beyond a rounded
// rectangle. It leaves the middle empty, for the rectangle to cover.
func (l *List) Shadow(r geom.Rect, radius, blur float64, c color.NRGBA) {
	const bands, steps = 4, 4
	const around = 4 * (steps + 1)
	s := l.Scale()
	if !l.shows(r.Min.Scale(s), r.Max.Scale(s), (radius+blur)*s) {
		return
	}
	from := len(l.Indices)
	for band := range bands + 1 {
		t := float64(band) / bands
		v, ink := l.next(), premultiply(Fade(c, (1-t)*(1-t)*(1-t)))
		for i, corner := range corners(r.Grow(-radius)) {
			arcSteps(corner.Scale(s), (radius+blur)*t*s, float64(i)*math.Pi/2, math.Pi/2, steps, func(p geom.Vec) {
				l.Vertices = append(l.Vertices, vertex(p, ink))
			})
		}
		for i := uint32(0); band > 0 && i < around; i++ {
			j := (i + 1) % around
			l.quad(v+i-around, v+j-around, v+j, v+i)
		}
	}
	l.coverTriangles(from)
}

// Area fills between a line, whose X only rises, and the level Y = base, as
// under a plot. It is not feathered: stroke the line over it.
func (l *List) Area(line []geom.Vec, base float64, c color.NRGBA) {
	if !l.trace(line, false, 1<<16) || math.IsNaN(base) {
		return
	}
	from, ink := len(l.Indices), premultiply(c)
	for i, p := range l.path {
		v := l.next()
		l.Vertices = append(l.Vertices, vertex(p, ink), vertex(geom.V(p.X, base*l.Scale()), ink))
		if i > 0 {
			l.quad(v-2, v-1, v+1, v)
		}
	}
	l.coverTriangles(from)
}
