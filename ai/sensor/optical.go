package sensor

import (
	"fmt"
	"math"

	"sightline/ai/alert"
	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Zone is one region of a field of view.
type Zone struct {
	Name  string  `help:"What to call the zone, such as focus or peripheral."`
	Range float64 `unit:"m" min:"0" max:"100000" soft:"0,40" default:"10" handle:"radius" help:"How far the zone reaches."`
	FOV   float64 `name:"fov" unit:"deg" min:"0" max:"360" default:"90" handle:"angle" help:"The zone's full angle."`
	Gain  float64 `min:"0" max:"100" soft:"0,2" default:"1" help:"Multiplies the strength of what is seen in the zone."`

	cosHalf float64
}

// OpticalSettings tune an [Optical] sensor.
type OpticalSettings struct {
	Range     float64 `unit:"m" min:"0" max:"100000" soft:"0,40" default:"10" handle:"radius" help:"How far it sees. Zones replace it."`
	FOV       float64 `name:"fov" unit:"deg" min:"0" max:"360" default:"90" handle:"angle" help:"The full angle of view. Zones replace it."`
	Zones     []Zone  `help:"Regions with their own range, angle and gain. A point counts in the first that holds it."`
	LoseRange float64 `unit:"m" min:"0" max:"100000" soft:"0,40" handle:"radius" help:"How far a target that is already seen stays seen, if that is farther than the range."`
	Filter
	ObstructedBy    physics2d.Mask `default:"[wall]" help:"The layers that block sight."`
	Samples         int            `min:"1" max:"64" soft:"1,15" default:"5" help:"How many points across the target are tested."`
	MinVisibility   float64        `min:"0" max:"100" soft:"0,1" default:"0.2" help:"The least strength that counts as seen."`
	DistanceFalloff setting.Curve  `help:"Strength by distance, from the eye at 0 to the full range at 1."`
	AngleFalloff    setting.Curve  `help:"Strength by angle, from straight ahead at 0 to the edge of view at 1."`
	StealthRange    float64        `min:"0" max:"1" help:"How much a target's stealth shortens the range: at 1, half as visible is seen from half as far."`
	Direction       float64        `unit:"deg" soft:"-180,180" handle:"direction" help:"Where it looks, relative to the agent's facing."`
	Offset          geom.Vec       `unit:"m" handle:"offset" help:"Where the eye is, in the agent's own frame."`

	zones  []Zone // Zones, or one made of Range and FOV
	far    float64
	wide   float64  // the widest FOV
	corner geom.Vec // the direction of that zone's left edge, for an eye that faces +X
}

var outVisibility = NewWriter[float64]("visibility", "How strongly the nearest target is seen.")

// Optical sees. It tests fixed points across a target, so a still scene never
// flickers.
var Optical = Definition[OpticalSettings, struct{}]{
	Name:       "optical",
	Help:       "Sees what is in its cone and has a clear line, by testing points across the target.",
	Outputs:    nearestOutputs(outVisibility.Output),
	Alerts:     &alert.Feed{Weight: 1, Cap: alert.Combat},
	Prepare:    prepareOptical,
	Reach:      func(s *OpticalSettings) float64 { return s.Offset.Len() + max(s.far, s.LoseRange) },
	Update:     updateOptical,
	Draw:       drawOptical,
	drawsAlone: true,
}

func init() { Register(Optical) }

func prepareOptical(s *OpticalSettings, _ setting.Names) error {
	s.zones, s.far, s.wide = append([]Zone(nil), s.Zones...), 0, 0
	if len(s.zones) == 0 {
		s.zones = []Zone{{Range: s.Range, FOV: s.FOV, Gain: 1}}
	}
	if len(s.zones) > 16 {
		return fmt.Errorf("there are %d zones, and the limit is 16", len(s.zones))
	}
	for i := range s.zones {
		z := &s.zones[i]
		z.cosHalf, s.far, s.wide = geom.Cos(z.FOV/2), max(s.far, z.Range), max(s.wide, z.FOV)
	}
	s.corner = geom.Dir(s.wide / 2)
	return nil
}

// eye is where an optical sensor looks from, for one pulse.
type eye struct {
	*OpticalSettings
	p         *Pulse
	at, ahead geom.Vec
}

func (s *OpticalSettings) eye(p *Pulse) eye {
	return eye{s, p, p.ToWorld(s.Offset), geom.Dir(p.Bearing(s.Direction))}
}

// candidates returns, in id order and perhaps repeated, the bodies that may be in view.
func (e *eye) candidates() []physics2d.Part {
	p := e.p
	if p.question.Imagined != nil {
		p.parts = p.parts[:0]
		if e.Detects.Has(p.question.Imagined.Collider.Layer) {
			p.parts = append(p.parts, physics2d.Part{Body: Ghost})
		}
		return p.parts
	}
	reach := max(e.far, e.LoseRange)
	area := geom.Around(e.at, 0).
		Include(e.at.AddScaled(e.ahead.Turn(e.corner), reach)).
		Include(e.at.AddScaled(e.ahead.Turn(geom.V(e.corner.X, -e.corner.Y)), reach))
	for _, axis := range [...]geom.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		if axis.Dot(e.ahead) >= e.corner.X {
			area = area.Include(e.at.AddScaled(axis, reach))
		}
	}
	p.parts = p.world.Physics.AppendInRect(p.parts[:0], area.Grow(1e-6), p.own(physics2d.Filter{Mask: e.Detects}))
	return p.parts
}

// mayHold is a quick test that never refuses a body with a point in view.
func (e *eye) mayHold(body physics2d.BodyID) bool {
	bounds := e.p.bounds(body)
	way, radius := bounds.Center().Sub(e.at), bounds.Size().Len()/2+1e-6
	if reach := max(e.far, e.LoseRange) + radius; way.LenSq() > reach*reach {
		return false
	}
	// Mirrored to the left half, how far it lies beyond the left edge.
	return e.wide >= 180 || e.corner.Cross(geom.V(way.Dot(e.ahead), math.Abs(e.ahead.Cross(way)))) <= radius
}

func updateOptical(p *Pulse, s *OpticalSettings, _ *struct{}) {
	e := s.eye(p)
	target, explaining := p.Explained()
	last := physics2d.BodyID(0)
	for _, part := range e.candidates() {
		if body := part.Body; body != last && (!explaining || body != target) && e.mayHold(body) && (s.open() || p.admitsAs(&s.Filter, body, p.Identity(body).ID)) {
			e.detect(body, e.look(body, nil))
		}
		last = part.Body
	}
	if explaining && p.Admits(&s.Filter, target) {
		var lines []sightLine
		view := e.look(target, &lines)
		e.detect(target, view)
		e.explain(target, view, lines)
	}
	if len(p.result.Signals) == 0 {
		outVisibility.Reset(p)
	}
	writeNearest(p, func(p *Pulse, s Signal) { outVisibility.WriteAbout(p, s, s.Strength) })
}

func (e *eye) sees(v view) bool { return v.strength > 0 && v.strength >= e.MinVisibility-1e-9 }

func (e *eye) detect(body physics2d.BodyID, v view) {
	if e.sees(v) {
		signal := e.p.SignalOf(body)
		signal.Strength = v.strength
		e.p.Detect(signal)
	}
}

// view is the outcome of looking at one target.
type view struct {
	strength float64
	exposure stealth.Exposure
	scale    float64 // of the ranges, by stealth
	held     bool    // the lose range applies
}

// sightLine is the fate of one sample point.
type sightLine struct {
	point    geom.Vec
	zone     int           // -1 if none holds it
	blocker  physics2d.Hit // Body is 0 for a clear line
	pokes    bool          // the blocker lies between the point and the target's own centre
	strength float64       // by gain and falloff, were it clear
}

// look tests the points across a body. If lines is not nil, it gets each
// point's fate, and a line is traced even for a point that no zone holds.
func (e *eye) look(body physics2d.BodyID, lines *[]sightLine) view {
	p := e.p
	v := view{exposure: p.Exposure(body), scale: 1}
	factor := v.exposure.Factor()
	if e.StealthRange > 0 {
		v.scale = geom.Lerp(1, min(factor, 1), e.StealthRange)
	}
	if e.LoseRange > e.far {
		_, v.held = p.reading.Of(p.Identity(body).Entity)
	}
	query := physics2d.Filter{Mask: e.ObstructedBy, Skip: [2]physics2d.BodyID{p.agent.Body, body}, Height: v.exposure.Height}
	centre, points := e.samples(body)
	sum := 0.0
	for _, point := range points {
		line := sightLine{point: point}
		line.zone, line.strength = e.zoneOf(point, &v)
		if line.zone < 0 && lines == nil {
			continue
		}
		if line.blocker = e.blocker(e.at, point, query, lines != nil); line.blocker.Body == 0 && point != centre {
			line.blocker = e.blocker(centre, point, query, lines != nil)
			line.pokes = line.blocker.Body != 0
		}
		if line.blocker.Body == 0 {
			sum += line.strength
		}
		if lines != nil {
			*lines = append(*lines, line)
		}
	}
	v.strength = sum / float64(len(points)) * factor
	return v
}

// reach returns how far a zone reaches for one target.
func (e *eye) reach(z *Zone, v *view) float64 {
	if v.held && z.Range == e.far {
		return float64(e.LoseRange * v.scale)
	}
	return float64(z.Range * v.scale)
}

const slack = 1e-9 // so that a point exactly on a zone's edge is in it

func (z *Zone) spans(along, distance float64) bool { return along >= float64(distance*z.cosHalf)-slack }

// zoneOf returns the first zone that holds a point, and the point's strength.
func (e *eye) zoneOf(point geom.Vec, v *view) (int, float64) {
	way := point.Sub(e.at)
	distance, along := way.Len(), way.Dot(e.ahead)
	for i := range e.zones {
		z := &e.zones[i]
		if distance > e.reach(z, v)+slack || !z.spans(along, distance) {
			continue
		}
		strength := z.Gain
		if len(e.DistanceFalloff) > 0 && e.far > 0 {
			strength = float64(strength * e.DistanceFalloff.At(min(distance/e.far, 1)))
		}
		if len(e.AngleFalloff) > 0 && e.wide > 0 {
			strength = float64(strength * e.AngleFalloff.At(min(e.offAxis(point)/(e.wide/2), 1)))
		}
		return i, strength
	}
	return -1, 0
}

// offAxis returns a point's angle from straight ahead, 0 to 180 degrees.
func (e *eye) offAxis(point geom.Vec) float64 {
	way := point.Sub(e.at)
	return math.Abs(geom.Atan2(e.ahead.Cross(way), way.Dot(e.ahead)))
}

// blocker returns what lies on a line. Unless named is set, only whether its
// Body is 0 means anything.
func (e *eye) blocker(from, to geom.Vec, query physics2d.Filter, named bool) physics2d.Hit {
	if !e.p.Blocked(from, to, query) {
		return physics2d.Hit{}
	}
	if !named && len(e.Ignore) == 0 {
		return physics2d.Hit{Part: physics2d.Part{Body: Ghost}}
	}
	for _, hit := range e.p.Hits(segment(from, to), query) {
		if !e.p.overlooks(&e.Filter, hit.Part) {
			return hit
		}
	}
	return physics2d.Hit{}
}

// samples returns a point inside a body, and points from one side of its
// outline to the other as the eye sees it, a little inset.
func (e *eye) samples(body physics2d.BodyID) (centre geom.Vec, points []geom.Vec) {
	const inset = 0.9
	p := e.p
	pose, colliders := p.Motion(body).Pose, p.Colliders(body)
	round := len(colliders) == 1 && colliders[0].Shape.Kind == geom.Circle && colliders[0].Offset.At.IsZero()
	centre = pose.At
	if !round {
		centre = p.nearestPoint(body, e.Detects, p.bounds(body).Center())
	}
	across := centre.Sub(e.at).Unit().Perp()
	left, right := centre, centre
	if round {
		left, right = centre.AddScaled(across, colliders[0].Shape.Radius), centre.AddScaled(across, -colliders[0].Shape.Radius)
	} else {
		left, right = e.edge(body, centre, across), e.edge(body, centre, across.Neg())
	}
	points = p.points[:0]
	for i := range e.Samples {
		side := 0.0
		if e.Samples > 1 {
			side = float64(2*i-e.Samples+1) / float64(e.Samples-1)
		}
		point := centre
		if side < 0 {
			point = centre.Lerp(left, -side*inset)
		} else if side > 0 {
			point = centre.Lerp(right, side*inset)
		}
		if !round {
			point = p.nearestPoint(body, e.Detects, point)
		}
		points = append(points, point)
	}
	p.points = points
	return centre, points
}

// edge returns the point of a body that lies farthest from its centre in a direction.
func (e *eye) edge(body physics2d.BodyID, centre, direction geom.Vec) geom.Vec {
	pose, best := e.p.Motion(body).Pose, centre
	for _, c := range e.p.Colliders(body) {
		if !e.Detects.Has(c.Layer) {
			continue
		}
		if at := c.Shape.Support(pose.Compose(c.Offset), direction); at.Sub(best).Dot(direction) > 0 {
			best = at
		}
	}
	// Of a flat side, take the point level with the centre rather than a corner.
	level := centre.AddScaled(direction, best.Sub(centre).Dot(direction))
	if e.p.nearestPoint(body, e.Detects, level).DistSq(level) < slack {
		return level
	}
	return best
}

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
		return append(to, part(gizmo.Line, gizmo.Detected, eye, l.point))
	}
	stop := l.blocker.Point
	return append(to, part(gizmo.Line, gizmo.Blocked, eye, stop), part(gizmo.Line, gizmo.Faint, stop, l.point), part(gizmo.Point, gizmo.Blocked, stop, stop))
}
