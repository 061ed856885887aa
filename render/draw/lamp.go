package draw

import (
	"image/color"

	"sightline/physics2d/geom"
)

// Lamp fills the area between a centre and a rim as [List.Fan] does, in full
// colour out to core and fading from there to nothing at radius.
func (l *List) Lamp(centre geom.Vec, rim []geom.Vec, core, radius float64, c color.NRGBA) {
	s := l.Scale()
	centre, core, radius = centre.Scale(s), core*s, radius*s
	if len(rim) < 2 || !centre.IsFinite() {
		return
	}
	full := coincide(rim[0].Scale(s), rim[len(rim)-1].Scale(s))
	l.path = l.path[:0]
	if !full {
		l.path = append(l.path, centre)
	}
	if !l.traceMore(rim, true, 0) || len(l.path) < 3 {
		return
	}
	from, edge, n, ink := len(l.Indices), l.next(), uint32(len(l.path)), premultiply(c)
	l.feather(0, func(p geom.Vec) color.RGBA {
		if d := p.Dist(centre); d > core && radius > core {
			return premultiply(Fade(c, (radius-d)/(radius-core)))
		}
		return ink
	})
	hub := l.next()
	l.Vertices = append(l.Vertices, vertex(centre, ink))
	for i, p := range l.path {
		l.Vertices = append(l.Vertices, vertex(centre.Add(p.Sub(centre).Limit(core)), ink))
		a, b := uint32(i), (uint32(i)+1)%n
		l.Indices = append(l.Indices, hub, hub+1+a, hub+1+b)
		l.quad(hub+1+a, edge+2*a, edge+2*b, hub+1+b)
	}
	l.coverTriangles(from)
}
