package sensor

import (
	"sightline/ai/gizmo"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// draw shows the legs of a cast: solid up to the obstruction and faint beyond.
func (b *Beam) draw(g *gizmo.List, p *Pulse, legs []physics2d.Cast) {
	sweep := func(tone gizmo.Tone, leg physics2d.Cast, from, to float64) {
		if to > from {
			g.Add(gizmo.Gizmo{Kind: gizmo.Sweep, Tone: tone, Overlay: gizmo.Casts, Shape: b.Shape, Facing: leg.Dir.Angle(),
				From: leg.From.AddScaled(leg.Dir, from), To: leg.From.AddScaled(leg.Dir, to)})
		}
	}
	left, obstructed := 0.0, len(p.result.Obstruction) > 0
	if obstructed {
		left = p.result.Obstruction[0].Distance
	}
	for _, leg := range legs {
		solid := leg.Length
		if obstructed {
			solid = min(max(left, 0), leg.Length)
			if left >= 0 && left <= leg.Length && b.Shape.Kind != geom.None {
				g.Outline(gizmo.Blocked, b.Shape, geom.Pose{At: leg.From.AddScaled(leg.Dir, left), Facing: leg.Dir.Angle()})
			}
		}
		sweep(gizmo.Plain, leg, 0, solid)
		sweep(gizmo.Faint, leg, solid, leg.Length)
		left -= leg.Length
	}
	const normalLength = 0.5
	for tone, signals := range [...][]Signal{p.result.Obstruction, p.result.Signals} {
		for _, s := range signals {
			tone := [...]gizmo.Tone{gizmo.Blocked, gizmo.Detected}[tone]
			g.Point(tone, s.Point)
			g.Arrow(tone, s.Point, s.Point.AddScaled(s.Normal, normalLength))
		}
	}
}
