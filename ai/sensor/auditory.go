package sensor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/faction"
	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// AuditorySettings tune an [Auditory] sensor.
type AuditorySettings struct {
	Range       float64              `unit:"m" min:"0" max:"100000" soft:"0,40" default:"15" handle:"radius" help:"The farthest that any noise is heard from."`
	MuffledBy   setting.Map[float64] `keys:"layer" min:"0" max:"1" help:"For each layer, the share of loudness that each obstacle on it takes."`
	MinLoudness float64              `min:"0" max:"1" help:"Noises quieter than this go unheard."`
	Only        Side                 `default:"anyone" help:"Report anyone's noises, or only those of enemies or allies. Shouts always get through, and a noise with no source is an enemy's."`

	MuffledPerMetre setting.Map[float64] `keys:"layer" min:"0" max:"1" help:"For each layer, the share of loudness that each metre inside it takes, on top of muffled_by."`

	each, perMetre shares
	muffles        physics2d.Mask // the layers of both
}

// maxPending is the most noises kept for the next pulse. The quietest make way.
const maxPending = 64

// hearing is the state of an [Auditory] sensor.
type hearing struct {
	pending []arrival // since the last pulse
	last    []arrival // reported by the last pulse
}

var outLoudness = NewWriter[float64]("loudness", "How loud the nearest noise was, from 0 to 1.")

// Auditory hears noises. Each is measured on the tick it is made and reported
// at the next pulse, so the interval changes when a noise is heard but never
// how loud.
var Auditory = Definition[AuditorySettings, hearing]{
	Name:       "auditory",
	Help:       "Hears footsteps, thrown things, shouts and other noises, through walls and round them.",
	Outputs:    nearestOutputs(outLoudness.Output),
	Alerts:     &alert.Feed{Weight: 1, Cap: alert.Alert},
	Prepare:    prepareAuditory,
	Reach:      func(s *AuditorySettings) float64 { return s.Range },
	Listen:     listen,
	Update:     updateAuditory,
	Draw:       drawAuditory,
	drawsAlone: true,
	obstacles:  func(s *AuditorySettings) physics2d.Mask { return s.muffles },
}

func init() { Register(Auditory) }

func prepareAuditory(s *AuditorySettings, names setting.Names) error {
	err := errors.Join(s.each.prepare("muffled_by", s.MuffledBy, names), s.perMetre.prepare("muffled_per_metre", s.MuffledPerMetre, names))
	s.muffles = s.each.layers | s.perMetre.layers
	return err
}

func listen(p *Pulse, s *AuditorySettings, h *hearing, n Noise) {
	if p.preview {
		h.pending = h.pending[:0] // the question is about this noise alone
	}
	a, heard := s.carry(p, n)
	switch {
	case !heard:
	case len(h.pending) < maxPending:
		h.pending = append(h.pending, a)
	default:
		quietest := slices.MinFunc(h.pending, func(a, b arrival) int { return cmp.Compare(a.Loudness, b.Loudness) }).Loudness
		if i := slices.IndexFunc(h.pending, func(a arrival) bool { return a.Loudness == quietest }); quietest < a.Loudness {
			h.pending = append(slices.Delete(h.pending, i, i+1), a)
		}
	}
}

// carry works out how a noise reaches the agent: straight through whatever is in
// the way, or round it if that is louder.
func (s *AuditorySettings) carry(p *Pulse, n Noise) (arrival, bool) {
	source, explaining := n.Source.Body(), p.question.Why != nil
	a := arrive(n, p.centre())
	attitude := faction.Hostile
	if n.Source != ai.Unknown && n.Sound == Footstep {
		attitude = p.seems(source)
	} else if n.Source != ai.Unknown {
		attitude = p.self.attitude(p.Identity(source))
	}
	a.Enemy = attitude == faction.Hostile
	if n.Sound != Shout && !s.Only.admits(attitude) {
		p.Gate(Gate{Name: "team", Setting: "only", Flip: setting.TextValue("anyone"), Text: "the sensor hears only " + s.Only.Options()[s.Only]})
		return a, false
	}
	near, carries := a.Distance <= s.Range, a.Distance < n.Radius
	if explaining {
		line := []gizmo.Gizmo{{Kind: gizmo.Line, From: n.Position, To: a.Ear}}
		p.Gate(Gate{Name: "radius", Passed: carries, Value: a.Distance, Limit: n.Radius, Unit: "m", Gizmos: line,
			Text: fmt.Sprintf("the %s was %s m away, %s the %s m that it carries",
				n.Sound, figure.Beside(a.Distance, n.Radius), pick(carries, "within", "beyond"), figure.Beside(n.Radius, a.Distance))})
		p.Gate(Gate{Name: "range", Passed: near, Value: a.Distance, Limit: s.Range, Unit: "m", Setting: "range", Flip: turning(a.Distance, !near), Gizmos: line,
			Text: fmt.Sprintf("the %s was %s m away, %s the range of %s m",
				n.Sound, figure.Beside(a.Distance, s.Range), pick(near, "within", "beyond"), figure.Beside(s.Range, a.Distance))})
	}
	if !near || !carries {
		return a, false
	}
	open := 1 - a.Distance/n.Radius
	a.Loudness = open
	var crossed []string
	if s.each.layers != 0 && a.Distance > 0 {
		for _, hit := range p.obstacles(segment(n.Position, a.Ear), physics2d.Filter{Mask: s.each.layers, Skip: [2]physics2d.BodyID{source}}) {
			a.Loudness *= s.each.keeps[hit.Layer]
			if explaining {
				crossed = append(crossed, p.partID(hit.Part))
			}
		}
	}
	depth := 0.0
	if s.perMetre.layers != 0 && a.Distance > 0 {
		inside := p.stretchesOf(segment(n.Position, a.Ear), physics2d.Filter{Mask: s.perMetre.layers, Skip: [2]physics2d.BodyID{source}})
		a.Loudness *= s.perMetre.left(inside)
		if explaining {
			var ids []string
			depth, ids = p.depthOf(inside)
			crossed = append(crossed, slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(crossed, id) })...)
		}
	}
	through := a.Loudness
	if through < open && p.world.Detours != nil {
		s.goRound(p, &a)
	}
	heard := a.Loudness > 0 && a.Loudness >= s.MinLoudness
	if explaining {
		s.explainLoudness(p, a, crossed, depth, open, through, heard)
	}
	return a, heard
}

// goRound takes the way through an opening, if it is louder.
func (s *AuditorySettings) goRound(p *Pulse, a *arrival) {
	// A listener that is itself an obstacle, such as a turret, is reached at its surface.
	surface := a.Ear
	if p.space.Kind(p.agent.Body) == physics2d.Static {
		const outside = 0.01 // metres
		surface = p.nearestPoint(p.agent.Body, s.muffles, a.Position)
		surface = surface.AddScaled(surface.Sub(a.Ear).Unit(), outside)
	}
	way, ok := p.world.Detours(s.muffles).AppendPath(p.points[:0], a.Position, surface, min(s.Range, a.Radius*(1-a.Loudness)))
	if ok {
		way[len(way)-1] = a.Ear
	}
	p.points = way
	length, from := 0.0, a.Position
	for _, corner := range way {
		length, from = length+from.Dist(corner), corner
	}
	// A way with no corner is the straight line, blocked by something that moves.
	if loudness := 1 - length/a.Radius; ok && len(way) > 1 && loudness > a.Loudness {
		a.Loudness, a.Distance, a.Way = loudness, length, slices.Clone(way[:len(way)-1])
	}
}

func (s *AuditorySettings) explainLoudness(p *Pulse, a arrival, crossed []string, depth, open, through float64, heard bool) {
	var way gizmo.List
	way.Show = gizmo.Sound
	a.draw(&way)
	times := map[string]int{}
	crossed = slices.DeleteFunc(crossed, func(id string) bool { times[id]++; return times[id] > 1 })
	names := slices.Clone(crossed)
	for i, id := range crossed {
		if times[id] > 1 {
			names[i] += fmt.Sprintf(" (crossed %d times)", times[id])
		}
	}
	gate := Gate{Name: "blocker", Passed: a.Loudness > 0, Objects: crossed, Gizmos: way.Gizmos, Text: "nothing muffles it"}
	if len(crossed) > 0 {
		gate.Text = fmt.Sprintf("%s %s it from %s to %s", strings.Join(names, " and "),
			pick(len(crossed) == 1, "muffles", "muffle"), figure.Beside(open, through), figure.Beside(through, open))
	}
	if depth > 0 {
		gate.Text += fmt.Sprintf(" over %s m of thickness", figure.Number(depth))
	}
	if len(a.Way) > 0 {
		gate.Text += fmt.Sprintf(", but it comes %s m round through an opening at %s", figure.Number(a.Distance), figure.Amount(a.Loudness))
	}
	p.Gate(gate)
	p.Gate(Gate{Name: "threshold", Passed: heard, Value: a.Loudness, Limit: s.MinLoudness, Unit: Ratio, Setting: "min_loudness", Flip: turning(a.Loudness, heard),
		Text: fmt.Sprintf("its loudness is %s, against a minimum of %s", figure.Beside(a.Loudness, s.MinLoudness), figure.Beside(s.MinLoudness, a.Loudness))})
}

func updateAuditory(p *Pulse, _ *AuditorySettings, h *hearing) {
	// The latest of equally loud noises gives an object's signal.
	for _, a := range slices.Backward(h.pending) {
		p.Detect(Signal{
			Entity:   a.Source,
			Collider: -1,
			Enemy:    a.Enemy,
			Strength: a.Loudness,
			Distance: a.Position.Dist(a.Ear),
			Point:    a.Position,
			Bounds:   geom.Around(a.Position, 0),
		})
	}
	if target, ok := p.Explained(); ok && p.question.Noise == nil {
		if _, heard := p.result.Of(p.Identity(target).Entity); !heard {
			p.refuse("noise", "no noise from "+p.Identity(target).ID+" has reached it since its last pulse")
		}
	}
	if p.preview {
		return
	}
	for _, a := range h.pending {
		p.Hear(a.noise(), a.Loudness, a.Enemy)
		if a.Source == ai.Unknown {
			// These share one signal, but each place is remembered.
			outPosition.WriteAbout(p, Signal{Strength: a.Loudness, Point: a.Position}, a.Position)
		}
	}
	writeNearest(p, func(p *Pulse, s Signal) { outLoudness.WriteAbout(p, s, s.Strength) })
	h.pending, h.last = h.last[:0], h.pending
}

func drawAuditory(g *gizmo.List, p *Pulse, s *AuditorySettings, h *hearing) {
	g.Add(gizmo.Gizmo{Kind: gizmo.Outline, Tone: gizmo.Faint, Overlay: gizmo.Sound, From: p.pose.At, Shape: geom.NewCircle(s.Range)})
	for _, arrivals := range [...][]arrival{h.last, h.pending} {
		for _, a := range arrivals {
			a.draw(g)
		}
	}
}

// draw shows the way that the sound went.
func (a *arrival) draw(g *gizmo.List) {
	from := a.Position
	for _, corner := range a.Way {
		g.Add(gizmo.Gizmo{Kind: gizmo.Line, Tone: gizmo.Detected, Overlay: gizmo.Sound, From: from, To: corner})
		from = corner
	}
	g.Add(gizmo.Gizmo{Kind: gizmo.Arrow, Tone: gizmo.Detected, Overlay: gizmo.Sound, From: from, To: a.Ear})
}
