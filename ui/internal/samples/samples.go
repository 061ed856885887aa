// Package samples questions a scene's real sensors, so that a game engine can
// check its own against the answers.
//
// The questions that catch a wrong unit, axis or half angle are those near an
// edge of what a sensor covers. So samples come in pairs, one each side of such
// an edge, and far enough from it that an engine's rounding cannot matter.
package samples

import (
	"context"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/scenes/export"
)

// MaxAgents is how many agents are sampled, in the order of their ids.
const MaxAgents = 100

const (
	margin     = 0.05 // metres that a target may move any way without changing the answer
	bodyRadius = 0.4  // metres, of the target of any sensor but sight and hearing
	bearings   = 48
)

// rings are the distances that are searched for edges, as shares of a sensor's reach.
var rings = [...]float64{0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95, 1.1}

// Take returns up to each samples of every sensor that states its reach, as the
// scene starts, with the bodies that were in the world.
func Take(ctx context.Context, scene *scenes.Scene, each int) (samples []export.Sample, bodies []export.Body, err error) {
	f, agents := sandbox.New(scene, sandbox.Options{Brief: true}).Frame(), 0
	for o := range f.Objects() {
		if !f.Physics().Has(o.Body) {
			continue
		}
		bodies = append(bodies, export.Body{ID: o.Spec.ID, Pose: o.Pose, Colliders: f.Physics().Colliders(o.Body), Parts: o.Spec.PartIDs})
		if !o.Spec.IsAgent() || agents == MaxAgents {
			continue
		}
		agents++
		for i, config := range o.Spec.Rig.Sensors {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			if config.Enabled && config.Reach > 0 && o.Senses.Sensors[i].Fault == "" {
				samples = append(samples, newProbe(f, o, i).take(each)...)
			}
		}
	}
	return samples, bodies, nil
}

// probe puts questions to one sensor.
type probe struct {
	frame      sandbox.Frame
	agent      sandbox.Object
	index      int
	config     *sensor.Config
	controller sensor.Controller
	target     sensor.Imagined
	question   export.Sample // what every sample has in common
}

// newProbe makes a target in plain sight that passes the sensor's filters.
func newProbe(f sandbox.Frame, agent sandbox.Object, index int) *probe {
	p := &probe{frame: f, agent: agent, index: index, config: agent.Spec.Rig.Sensors[index]}
	p.question = export.Sample{Agent: agent.Spec.ID, Sensor: p.config.Name, At: agent.At, Facing: agent.Facing}
	p.target = sensor.Imagined{Identity: sensor.Identity{ID: "sample target", Team: agent.Spec.Team + " enemies"}, Exposure: stealth.InPlainSight()}
	switch {
	case p.config.Listens():
		p.question.Noise = p.config.Reach * 1.25
	case p.config.Type == sensor.Optical.Name:
		p.question.Height = setting.Defaults[stealth.Stances]().Walk.Height
	default:
		p.question.Radius = bodyRadius
	}
	p.target.Exposure.Height, p.target.Collider.Shape = p.question.Height, geom.NewCircle(max(p.question.Radius, 1e-6))
	found, _ := f.Scene().Lookup(agent.Spec.ID + ".sensors." + p.config.Name) // with no settings there are no filters to pass
	words := func(name string) (words []string) {
		v, _ := found.Value.Get(name)
		for _, item := range append([]setting.Value{v}, v.List...) {
			if word, ok := item.Word(); ok {
				words = append(words, word)
			}
		}
		return words
	}
	p.target.Tags = words("tags")
	if slices.Contains(words("only"), "allies") {
		p.target.Team = agent.Spec.Team
	}
	layers := append(words("detects"), "character")
	p.target.Collider.Layer = physics2d.Layer(max(0, slices.Index(f.Scene().Layers, layers[0])))
	return p
}

func (p *probe) ask(at geom.Vec) export.Sample {
	s, about, q := p.question, ai.NewEntity(sensor.Ghost, 0), sensor.Question{Imagined: &p.target}
	s.Target, p.target.Pose.At = at, at
	if s.Noise > 0 {
		about, q = ai.Unknown, sensor.Question{Noise: &sensor.Noise{Position: at, Radius: s.Noise, Tick: p.frame.Tick()}}
	}
	if signal, ok := p.frame.Preview(&p.controller, p.agent, p.index, q).Of(about); ok {
		s.Detected, s.Strength = true, signal.Strength
		if !signal.Normal.IsZero() {
			s.Contact = &export.Contact{Distance: signal.Distance, Point: signal.Point, Normal: signal.Normal}
		}
	}
	return s
}

// firm returns the sample at a place, to the millimetre, if the answer is the same all round it.
func (p *probe) firm(at geom.Vec) (export.Sample, bool) {
	s := p.ask(geom.V(math.Round(at.X*1000)/1000, math.Round(at.Y*1000)/1000))
	if s.Contact != nil && s.Contact.Distance == 0 {
		return s, false // engines differ over a cast that starts inside its target
	}
	for turn := 0.0; turn < 360; turn += 45 {
		if near := p.ask(s.Target.AddScaled(geom.Dir(turn), margin)); near.Detected != s.Detected || math.Abs(near.Strength-s.Strength) > 0.1 {
			return s, false
		}
	}
	return s, true
}

// take looks over a polar grid for neighbours with different answers, and
// samples each side of the edge between some of them.
func (p *probe) take(most int) []export.Sample {
	var grid [bearings][len(rings)]export.Sample
	for b := range grid {
		for r, share := range rings {
			grid[b][r] = p.ask(p.agent.At.AddScaled(geom.Dir(p.agent.Facing+float64(b)*360/bearings), share*(p.config.Reach+p.question.Radius)))
		}
	}
	var edges [][2]export.Sample
	for b := range grid {
		for r, here := range grid[b] {
			for _, next := range [...]export.Sample{grid[(b+1)%bearings][r], grid[b][min(r+1, len(rings)-1)]} {
				if here.Detected != next.Detected {
					edges = append(edges, [2]export.Sample{here, next})
				}
			}
		}
	}
	var samples []export.Sample
	for i, pairs := 0, min((most+1)/2, len(edges)); i < pairs; i++ {
		samples = p.appendAcross(samples, edges[i*len(edges)/pairs])
	}
	// A sensor that detects nothing anywhere says so a few times.
	for b := 0; len(edges) == 0 && b < bearings; b += bearings / 4 {
		if s, ok := p.firm(grid[b][len(rings)/2].Target); ok {
			samples = append(samples, s)
		}
	}
	return samples[:min(len(samples), most)]
}

// appendAcross finds the edge between two samples by halving, and appends the
// nearest firm sample on each side of it.
func (p *probe) appendAcross(samples []export.Sample, ends [2]export.Sample) []export.Sample {
	a, b := ends[0].Target, ends[1].Target
	way := b.Sub(a).Unit()
	for a.Dist(b) > margin/4 {
		if middle := a.Lerp(b, 0.5); p.ask(middle).Detected == ends[0].Detected {
			a = middle
		} else {
			b = middle
		}
	}
	for side, sign := range [...]float64{-1, 1} {
		for _, steps := range [...]float64{2, 4, 8} {
			if s, ok := p.firm(a.AddScaled(way, sign*steps*margin)); ok && s.Detected == ends[side].Detected {
				samples = append(samples, s)
				break
			}
		}
	}
	return samples
}
