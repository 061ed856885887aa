package tools

import (
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/handle"
)

// ruler measures. Its last line stays until another tool is chosen.
type ruler struct {
	*bench
	speed    float64 // m/s
	span     span
	from, to geom.Vec
}

func (r *ruler) tool() desk.Tool {
	return desk.Tool{Name: "Ruler", Icon: imui.IconRuler, Chord: "M", Minor: true, Help: "Measure a distance, and how long it takes to cross.", Use: r.use,
		Leave: func() { *r = ruler{bench: r.bench, speed: r.speed} },
		Options: func(c *imui.Context) {
			option(c, "speed", "The speed at which the crossing is timed",
				&r.speed, imui.Range{Min: 0.1, Max: 8, Lowest: 0.01, Highest: 1000, Step: 0.1, Unit: "m/s"})
		}}
}

func (r *ruler) use(c *imui.Context, p imui.Pointer) {
	pen := r.pen(c)
	if pen.hint("Drag to measure. Shift keeps it straight, and Ctrl stops snapping."); r.span.track(r.bench, p) {
		pen.crosshair(r.span.to)
	}
	if r.span.held || r.span.done || p.Cancelled {
		r.from, r.to = r.span.from, r.straighten(r.span.from, r.span.to)
	}
	if r.from == r.to || p.Cancelled {
		r.from = r.to
		return
	}
	way := r.to.Sub(r.from)
	across := way.Unit().Perp().Scale(6 / pen.Zoom)
	pen.dashed(assets.TextFaint, r.from, geom.V(r.to.X, r.from.Y), r.to)
	pen.line(assets.Text, r.from, r.to)
	for _, end := range []geom.Vec{r.from, r.to} {
		pen.line(assets.Text, end.Sub(across), end.Add(across))
	}
	pen.readout(pen.ToScreen(r.to), bearing(r.from, r.to)+"  ·  Δ "+handle.Pair(way)+"  ·  "+handle.Figure(handle.RoundTo(way.Len()/r.speed, 0.1))+" s", assets.Text)
}
