package sensor

import (
	"sightline/ai/gizmo"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

func drawOptical(g *gizmo.List, p *Pulse, s *OpticalSettings, _ *struct{}) {
	e := s.eye(p)
	cone := gizmo.Gizmo{Kind: gizmo.Cone, Overlay: gizmo.Cones, From: e.at, Facing: p.Bearing(s.Direction),
		Filter: physics2d.Filter{Mask: s.ObstructedBy, Skip: [2]physics2d.BodyID{p.agent.Body}}}
	for _, z := range s.zones {
		cone.Tone, cone.Angle, cone.Radius, cone.Weight, cone.Text = gizmo.Plain, z.FOV, z.Range, z.Gain, z.Name
		g.Add(cone)
		if z.Range == s.far && s.LoseRange > s.far && len(p.reading.Signals) > 0 {
			cone.Tone, cone.Radius, cone.Text = gizmo.Faint, s.LoseRange, "lose range"
			g.Add(cone)
		}
	}
	if !g.Shows(gizmo.SightLines) {
		return
	}
	var lines []sightLine
	last := physics2d.BodyID(0)
	for _, part := range e.candidates() {
		if body := part.Body; body != last && e.mayHold(body) && p.admitsAs(&s.Filter, body, p.Identity(body).ID) {
			e.look(body, &lines)
		}
		last = part.Body
	}
	for _, line := range lines {
		if line.zone >= 0 {
			g.Gizmos = line.appendGizmos(g.Gizmos, e.at)
		}
	}
}

func (l sightLine) appendGizmos(to []gizmo.Gizmo, eye geom.Vec) []gizmo.Gizmo {
	part := func(kind gizmo.Kind, tone gizmo.Tone, from, to geom.Vec) gizmo.Gizmo {
		return gizmo.Gizmo{Kind: kind, Tone: tone, Overlay: gizmo.SightLines, From: from, To: to}
	}
	if l.blocker.Body == 0 {
		to = append(to, part(gizmo.Line, gizmo.Detected, eye, l.point))
		way := l.point.Sub(eye).Unit()
		for _, in := range l.haze {
			to = append(to, part(gizmo.Line, gizmo.Blocked, eye.AddScaled(way, in.from), eye.AddScaled(way, in.to)))
		}
		return to
	}
	stop := l.blocker.Point
	return append(to, part(gizmo.Line, gizmo.Blocked, eye, stop), part(gizmo.Line, gizmo.Faint, stop, l.point), part(gizmo.Point, gizmo.Blocked, stop, stop))
}
