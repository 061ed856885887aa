package sensor

import (
	"slices"

	"sightline/ai/alert"
	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// ArcCurve is the kind of curve that an [Arc] follows.
type ArcCurve uint8

// The curves.
const (
	Bezier ArcCurve = iota
	Ballistic
)

// Options lists the curves' words in order.
func (ArcCurve) Options() []string { return []string{"bezier", "ballistic"} }

// ArcSettings tune an [Arc].
type ArcSettings struct {
	Curve    ArcCurve `default:"bezier" help:"A Bezier curve through control to end, or the flight of a thrown thing."`
	Control  geom.Vec `unit:"m" default:"[2.5, 3]" handle:"offset" help:"For bezier: the point that the curve bends toward, from its start."`
	End      geom.Vec `unit:"m" default:"[5, 0]" handle:"offset" help:"For bezier: where the curve ends, from its start."`
	Velocity geom.Vec `unit:"m/s" default:"[4, 5]" help:"For ballistic: the velocity at launch."`
	Gravity  geom.Vec `unit:"m/s²" default:"[0, -9.8]" help:"For ballistic: the acceleration, always in the world's frame."`
	Time     float64  `unit:"s" above:"0" max:"100" soft:"0.1,4" default:"1.5" help:"For ballistic: how long the flight lasts."`
	Segments int      `min:"1" max:"256" soft:"2,64" default:"16" help:"How many straight casts make up the curve."`
	Beam
}

// Arc casts along a curve, by the rules of a [Ray]. Distances are along the curve.
var Arc = Definition[ArcSettings, struct{}]{
	Name:    "arc",
	Help:    "Casts along a Bezier or ballistic curve, by the rules of a ray.",
	Outputs: beamOutputs,
	Alerts:  &alert.Feed{Weight: 1, Cap: alert.Combat},
	Prepare: func(s *ArcSettings, _ setting.Names) error { return s.prepare() },
	Reach: func(s *ArcSettings) float64 {
		if s.Curve == Ballistic {
			return s.reach(float64(s.Velocity.Len()*s.Time) + float64(s.Gravity.Len()*s.Time*s.Time/2))
		}
		return s.reach(max(s.Control.Len(), s.End.Len()))
	},
	Update: updateArc,
	Draw:   func(g *gizmo.List, p *Pulse, s *ArcSettings, _ *struct{}) { s.draw(g, p, s.legs(p)) },

	regions:    func(buf []Region, p *Pulse, s *ArcSettings) []Region { return appendSwept(buf, s.legs(p)...) },
	obstacles:  func(s *ArcSettings) physics2d.Mask { return s.ObstructedBy },
	continuous: func(s *ArcSettings) bool { return s.Continuous },
}

func init() { Register(Arc) }

// legs returns the straight casts that make up the curve.
func (s *ArcSettings) legs(p *Pulse) []physics2d.Cast {
	aim := func(v geom.Vec) geom.Vec {
		if s.WorldSpace {
			return v
		}
		return p.place(v).Sub(p.pose.At)
	}
	// Both curves are start + linear*t + square*t², for t from 0 to 1.
	linear, square := aim(s.Control).Scale(2), aim(s.End).AddScaled(aim(s.Control), -2)
	if s.Curve == Ballistic {
		linear, square = aim(s.Velocity).Scale(s.Time), s.Gravity.Scale(s.Time*s.Time/2)
	}
	start := s.mount().origin(p)
	from := start
	p.legs = p.legs[:0]
	for i := 1; i <= s.Segments; i++ {
		t := float64(i) / float64(s.Segments)
		to := start.AddScaled(linear, t).AddScaled(square, t*t)
		if leg := segment(from, to); leg.Length > 0 {
			leg.Shape = s.Shape
			p.legs = append(p.legs, leg)
		}
		from = to
	}
	return p.legs
}

func updateArc(p *Pulse, s *ArcSettings, _ *struct{}) {
	target, explaining := p.Explained()
	explaining = explaining && p.onLayer(&s.Filter, target)
	s.follow(p, s.legs(p))
	s.addCrossings(p, p.config.Reach, func() []physics2d.Cast { return s.legs(p) })
	s.write(p)
	if !explaining {
		return
	}
	s.mount().explain(p)
	if !s.explain(p, target, s.legs(p)) {
		p.refuse("range", "the arc does not touch "+p.Identity(target).ID)
	}
}

// follow meets each collider once, where the curve first touches it, as a
// straight cast does. One that the slope filter let through can be met again
// from outside, so a jump rises through a one-way platform and lands on it.
func (s *ArcSettings) follow(p *Pulse, legs []physics2d.Cast) {
	query, travelled := s.query(), 0.0
	query.SkipInside, p.met, p.parts = false, p.met[:0], p.parts[:0]
	for i, leg := range legs {
		for _, hit := range p.Hits(leg, query) {
			if slices.Contains(p.met, hit.Part) || (hit.Inside && slices.Contains(p.parts, hit.Part)) {
				continue
			}
			hit.Distance, hit.Inside = hit.Distance+travelled, hit.Inside && i == 0
			switch {
			case hit.Inside && s.StartInside == SkipInside:
				p.met = append(p.met, hit.Part)
			case !s.heeds(p, hit):
				p.parts = append(p.parts, hit.Part)
			case s.meet(p, hit):
				return
			default:
				p.met = append(p.met, hit.Part)
			}
		}
		travelled += leg.Length
	}
}
