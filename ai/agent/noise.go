package agent

import (
	"slices"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/physics2d/geom"
)

// noiseEcho is how many ticks a noise is kept for drawing.
const noiseEcho = ai.TickRate

// MakeNoise makes a noise that fades to nothing at a radius. With a nil source, it is an unknown enemy's.
func (s *Squad) MakeNoise(at geom.Vec, radius float64, source *Agent) {
	noise := sensor.Noise{Position: at, Radius: radius, Tick: s.Now}
	if source != nil {
		noise.Source = source.Entity()
	}
	s.Noises = append(s.Noises, noise)
}

// Listen makes the footsteps of this tick, and hands them and its other noises to the sensors.
func (s *Squad) Listen() {
	s.audible = s.audible[:0]
	s.Noises = slices.DeleteFunc(s.Noises, func(n sensor.Noise) bool { return n.Tick < s.Now-noiseEcho })
	for _, n := range s.Noises {
		if n.Tick != s.Now {
			continue
		}
		s.audible = append(s.audible, n)
		if n.Sound != sensor.Shout {
			s.Note(s.Agent(n.Source.Body()), event.NoiseMade, event.Event{Position: new(n.Position), Amount: n.Radius, Detail: n.Sound.String()})
		}
	}
	if s.Listening() {
		s.inParallel(s.roster.movers, s.workers.treading)
	}
	s.senses.Noises.Set(s.audible)
}

// Listening reports whether anybody has ears. Footsteps are made only then.
func (s *Squad) Listening() bool { return len(s.roster.listeners) > 0 }

// tread makes a footstep each stride. Slower than its stance's full speed, a body is quieter.
func (s *Squad) tread(out *outcome, a *Agent) {
	if stride := a.Settings.Stealth.Stride; a.At.DistSq(a.footstep.at) < stride*stride {
		return
	}
	if a.Foothold.Airborne || !a.Driven && a.Settings.Team == "" {
		return
	}
	radius := a.Settings.Stances.Of(a.Stance).Footsteps
	if speed, full := s.treadSpeed(a), a.FullSpeed(); speed < full {
		radius = geom.Snap(radius * speed / full)
	}
	a.footstep = footstep{a.At, radius, s.Now}
	if radius > 0 {
		out.footsteps = append(out.footsteps, a.Footstep())
	}
}

// Footstep returns the agent's last footstep. Its position is where the present stride began.
func (a *Agent) Footstep() sensor.Noise {
	return sensor.Noise{Sound: sensor.Footstep, Position: a.footstep.at, Radius: a.footstep.radius, Source: a.Entity(), Tick: a.footstep.tick}
}

// BeginStride says where the present stride began, so that a jump from place to place makes no footstep.
func (a *Agent) BeginStride(at geom.Vec) { a.footstep.at = at }

// AppendNoises appends the noises of the last second, with each body's latest footstep, and those still to come.
func (s *Squad) AppendNoises(buf []sensor.Noise) []sensor.Noise {
	buf = append(buf, s.Noises...)
	for _, a := range s.roster.movers {
		if a.footstep.radius > 0 && a.footstep.tick >= s.Tick-noiseEcho {
			buf = append(buf, a.Footstep())
		}
	}
	return buf
}
