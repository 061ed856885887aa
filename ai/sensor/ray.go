package sensor

import (
	"fmt"
	"math"

	"sightline/ai/alert"
	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// RaySettings tune a [Ray].
type RaySettings struct {
	Length    float64 `unit:"m" min:"0" max:"100000" soft:"0,30" default:"5" handle:"length" help:"How far the cast travels."`
	Direction float64 `unit:"deg" soft:"-180,180" handle:"direction" help:"Which way it travels, relative to the agent's facing unless world_space is on."`
	Beam
}

// Ray casts a ray, a circle, a box or a capsule along a straight line. It
// detects each hit in order, up to and including the first obstruction.
var Ray = Definition[RaySettings, struct{}]{
	Name:    "ray",
	Help:    "Casts a ray, circle, box or capsule, and detects what it meets up to the first obstruction.",
	Outputs: beamOutputs,
	Alerts:  &alert.Feed{Weight: 1, Cap: alert.Combat},
	Prepare: func(s *RaySettings, _ setting.Names) error { return s.prepare() },
	Reach:   func(s *RaySettings) float64 { return s.reach(s.Length) },
	Update:  updateRay,
	Draw: func(g *gizmo.List, p *Pulse, s *RaySettings, _ *struct{}) {
		p.legs = append(p.legs[:0], s.cast(p))
		s.draw(g, p, p.legs)
	},
	regions:    func(buf []Region, p *Pulse, s *RaySettings) []Region { return appendSwept(buf, s.cast(p)) },
	obstacles:  func(s *RaySettings) physics2d.Mask { return s.ObstructedBy },
	continuous: func(s *RaySettings) bool { return s.Continuous },
}

func init() { Register(Ray) }

func (s *RaySettings) cast(p *Pulse) physics2d.Cast {
	direction := s.Direction
	if !s.WorldSpace {
		direction = p.Bearing(direction)
	}
	return physics2d.Cast{From: s.mount().origin(p), Dir: geom.Dir(direction), Length: s.Length, Shape: s.Shape}
}

func updateRay(p *Pulse, s *RaySettings, _ *struct{}) {
	cast := s.cast(p)
	target, explaining := p.Explained()
	if explaining {
		p.question.Why.Method = pick(s.stopsAtFirst(), "first-hit query", "all-hits query")
		explaining = p.onLayer(&s.Filter, target)
	}
	if s.stopsAtFirst() {
		if hit, ok := p.First(cast, s.query()); ok {
			s.meet(p, hit)
		}
	} else {
		for _, hit := range p.Hits(cast, s.query()) {
			if s.heeds(p, hit) && s.meet(p, hit) {
				break
			}
		}
	}
	s.addCrossings(p, p.config.Reach, func() []physics2d.Cast {
		p.legs = append(p.legs[:0], s.cast(p))
		return p.legs
	})
	s.write(p)
	if explaining {
		s.mount().explain(p)
		s.explainAim(p, target, cast)
		s.explain(p, target, []physics2d.Cast{cast})
	}
}

// explainAim says whether the cast points at the target and is long enough.
func (s *RaySettings) explainAim(p *Pulse, target physics2d.BodyID, cast physics2d.Cast) {
	id, bounds := p.Identity(target).ID, p.SignalOf(target).Bounds
	long := cast
	long.Length = max(cast.Length, cast.From.Dist(bounds.Center())+bounds.Size().Len()+s.Shape.Reach())
	for _, hit := range p.Hits(long, physics2d.Filter{Mask: s.Detects}) {
		if hit.Body == target {
			within := hit.Distance <= s.Length
			p.Gate(Gate{Name: "range", Passed: within, Value: hit.Distance, Limit: s.Length, Unit: "m", Setting: "length", Flip: turning(hit.Distance, !within),
				Text: fmt.Sprintf("%s is %s m along the cast, %s its length of %s m",
					id, figure.Beside(hit.Distance, s.Length), pick(within, "within", "beyond"), figure.Beside(s.Length, hit.Distance)),
				Gizmos: []gizmo.Gizmo{{Kind: gizmo.Line, From: cast.From, To: cast.From.AddScaled(cast.Dir, hit.Distance)}}})
			return
		}
	}
	onLine := cast.From.AddScaled(cast.Dir, min(max(bounds.Center().Sub(cast.From).Dot(cast.Dir), 0), s.Length))
	near := p.nearestPoint(target, s.Detects, onLine)
	off := geom.Wrap(p.nearestPoint(target, s.Detects, bounds.Center()).Sub(cast.From).Angle() - cast.Dir.Angle())
	turn := off
	if p.mirrored() && !s.WorldSpace {
		turn = -off
	}
	p.Gate(Gate{Name: "angle", Value: math.Abs(off), Unit: "deg", Setting: "direction", Flip: setting.NumberValue(figure.Round(geom.Wrap(s.Direction+turn), 2)),
		Text: fmt.Sprintf("the cast misses %s, which lies %s° to its %s and %s m from its line",
			id, figure.Amount(math.Abs(off)), pick(off > 0, "left", "right"), figure.Amount(near.Dist(onLine))),
		Gizmos: []gizmo.Gizmo{{Kind: gizmo.Line, Tone: gizmo.Blocked, From: onLine, To: near}}})
}
