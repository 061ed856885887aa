package sensor

import (
	"fmt"

	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// SphereSettings tune a [Sphere].
type SphereSettings struct {
	Radius float64    `unit:"m" above:"0" max:"100000" soft:"0.1,20" default:"3" handle:"radius" help:"The radius of the circle."`
	Shape  geom.Shape `handle:"shape" help:"Another shape to use in place of the circle. It turns with the agent."`
	Offset geom.Vec   `unit:"m" handle:"offset" help:"The centre, in the agent's own frame."`
	Filter

	plain, flipped geom.Shape // what is used, and the same for an agent that is mirrored
}

// Sphere detects whatever overlaps a circle or another shape, through walls.
var Sphere = Definition[SphereSettings, struct{}]{
	Name:    "sphere",
	Help:    "Detects whatever overlaps a circle or another shape, with no occlusion.",
	Outputs: nearestOutputs(),
	Reach:   func(s *SphereSettings) float64 { return s.Offset.Len() + s.plain.Reach() },
	Prepare: prepareSphere,
	Update:  updateSphere,
	Draw: func(g *gizmo.List, p *Pulse, s *SphereSettings, _ *struct{}) {
		g.Outline(gizmo.Plain, s.shape(p), s.pose(p))
		for _, signal := range p.Signals() {
			g.Point(gizmo.Detected, signal.Point)
		}
	},
	obstacles: func(*SphereSettings) physics2d.Mask { return 0 },
}

func init() { Register(Sphere) }

func prepareSphere(s *SphereSettings, _ setting.Names) error {
	s.plain = s.Shape
	if s.Shape.Kind == geom.None {
		s.plain = geom.NewCircle(s.Radius)
	}
	s.flipped = s.plain
	s.flipped.Points = nil
	for _, point := range s.plain.Points {
		s.flipped.Points = append(s.flipped.Points, geom.V(point.X, -point.Y))
	}
	return nil
}

func (s *SphereSettings) shape(p *Pulse) geom.Shape {
	if p.mirrored() {
		return s.flipped
	}
	return s.plain
}

func (s *SphereSettings) pose(p *Pulse) geom.Pose {
	return geom.Pose{At: p.ToWorld(s.Offset), Facing: p.pose.Facing}
}

func updateSphere(p *Pulse, s *SphereSettings, _ *struct{}) {
	target, explaining := p.Explained()
	explaining = explaining && p.Admits(&s.Filter, target)
	at, last, touched := s.pose(p), physics2d.BodyID(0), false
	parts := p.Overlaps(s.shape(p), at, physics2d.Filter{Mask: s.Detects})
	for i, part := range parts {
		if part.Body != last && p.admitsAs(&s.Filter, part.Body, p.Identity(part.Body).ID) {
			p.Detect(p.overlapSignal(parts[i:]))
		}
		last, touched = part.Body, touched || part.Body == target
	}
	writeNearest(p, nil)
	if !explaining {
		return
	}
	id, near := p.Identity(target).ID, p.nearestPoint(target, s.Detects, at.At)
	gate := Gate{Name: "range", Passed: touched, Text: id + pick(touched, " overlaps", " is outside") + " the sensor's shape",
		Gizmos: []gizmo.Gizmo{{Kind: gizmo.Line, From: at.At, To: near}}}
	if gap := near.Dist(at.At); s.Shape.Kind == geom.None {
		gate.Value, gate.Limit, gate.Unit, gate.Setting, gate.Flip = gap, s.Radius, "m", "radius", turning(gap, !touched)
		gate.Text = fmt.Sprintf("the edge of %s is %s m away, %s the radius of %s m",
			id, figure.Beside(gap, s.Radius), pick(touched, "within", "beyond"), figure.Beside(s.Radius, gap))
	}
	p.Gate(gate)
}

// overlapSignal returns the signal of the body whose parts come first in a list.
func (p *Pulse) overlapSignal(parts []physics2d.Part) Signal {
	body := parts[0].Body
	if !p.sprawls(body) {
		return p.SignalOf(body)
	}
	var nearest geom.Vec
	for i := 0; i < len(parts) && parts[i].Body == body; i++ {
		c := &p.Colliders(body)[parts[i].Index]
		if at := c.Shape.Nearest(p.Motion(body).Compose(c.Offset), p.pose.At); i == 0 || at.DistSq(p.pose.At) < nearest.DistSq(p.pose.At) {
			nearest = at
		}
	}
	return p.signalAt(body, nearest)
}
