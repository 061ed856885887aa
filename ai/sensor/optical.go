package sensor

import (
	"fmt"

	"sightline/ai/alert"
	"sightline/ai/faction"
	"sightline/ai/setting"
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

	PullBack   bool                 `help:"Stop the offset short of whatever blocks sight, so that the eye is never across a wall."`
	ObscuredBy setting.Map[float64] `keys:"layer" min:"0" max:"1" help:"For each layer, such as smoke, the share of strength that each metre of a sight line inside it takes."`

	haze   shares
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
	regions:    opticalRegions,
	obstacles:  func(s *OpticalSettings) physics2d.Mask { return s.ObstructedBy | s.haze.layers },
	glimpse:    glimpse,
}

func init() { Register(Optical) }

func prepareOptical(s *OpticalSettings, names setting.Names) error {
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
	return s.haze.prepare("obscured_by", s.ObscuredBy, names)
}

// eye is where an optical sensor looks from, for one pulse.
type eye struct {
	*OpticalSettings
	p         *Pulse
	at, ahead geom.Vec
	unseen    physics2d.BodyID // a body that blocks no line, beside the target
	surveyed  bool             // the pulse's corridor holds all that may block the lines to the present target
}

func (s *OpticalSettings) eye(p *Pulse) eye {
	p.fooled = true
	return eye{OpticalSettings: s, p: p, at: s.mount().origin(p), ahead: geom.Dir(p.Bearing(s.Direction))}
}

func (s *OpticalSettings) mount() mount {
	return mount{s.Offset, s.PullBack, &s.Filter, physics2d.Filter{Mask: s.ObstructedBy}}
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
		if e.p.sprawls(body) {
			signal = e.p.signalAt(body, v.centre)
		}
		signal.Strength, signal.Enemy = v.strength, e.p.seems(body) == faction.Hostile
		e.p.Detect(signal)
	}
}
