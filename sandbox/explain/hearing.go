package explain

import (
	"fmt"
	"slices"

	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
)

// shownNoises is the most noises that an explanation lists.
const shownNoises = 6

// sound is one of the target's noises, previewed on its own tick.
type sound struct {
	sensor.Noise
	why sensor.Why
}

// listen gives the gates of a sensor that listens. Its result is of the noises
// between its last two pulses, so the gates are those of the best of these, or
// else of the latest noise.
func (q *inquiry) listen(s *Sensor, config *sensor.Config, reading sensor.Reading) error {
	_, period := config.Schedule(q.agent)
	opens := s.Pulse // the first tick whose noises the pulse reports
	if reading.Pulsed && s.Pulse > q.recording.First() {
		_, o, err := q.seek(s.Pulse - 1)
		if err != nil {
			return err
		}
		if i, ok := slot(o, config.Name); ok && o.Senses.Sensors[i].Pulsed {
			opens = o.Senses.Sensors[i].Tick + 1
		} else {
			opens = 0
		}
	}
	from := max(min(q.lookback(period), opens), s.Pulse-mostLookback, q.recording.First())
	sounds, err := q.sounds(config, from)
	if err != nil {
		return err
	}
	counts := func(n *sound) bool { return reading.Pulsed && n.Tick >= opens && n.Tick <= s.Pulse }
	var best *sound
	for i := range slices.Backward(sounds) {
		n := &sounds[i]
		if best == nil || (counts(n) && (!counts(best) || n.why.Signal.Strength > best.why.Signal.Strength)) {
			best = n
		}
		if len(s.Noises) < shownNoises {
			s.Noises = append(s.Noises, n.describe(reading.Pulsed && n.Tick <= s.Pulse))
		}
	}
	if heard := best != nil && counts(best) && best.why.Detected; heard != s.Detected {
		s.Doubt = q.disagreement(s, config, true)
		if opens < from || s.Pulse == q.recording.First() {
			s.Doubt = "The noise was made before the part of the run that can be looked at, so there are no gates for it."
		}
	}
	if best == nil {
		s.Gates = append(s.Gates, Gate{Name: "noise", Text: fmt.Sprintf("%s has made no noise since %s", q.target, figure.Time(from))})
		return nil
	}
	s.Gates = append(s.Gates, q.timing(best, counts(best), reading.Pulsed && best.Tick <= s.Pulse))
	f, _, err := q.seek(best.Tick)
	if err != nil {
		return err
	}
	t := trial{agent: q.agent, sensor: config.Name, target: q.body, noise: &best.Noise, moot: !counts(best) && best.why.Detected}
	if _, err = q.judge(s, f, t); err != nil || !s.Detected {
		return err
	}
	// To go deaf to the loudest noise is not enough while another is still heard.
	for i := range sounds {
		t.noise = &sounds[i].Noise
		if &sounds[i] != best && counts(&sounds[i]) && sounds[i].why.Detected {
			if err := q.recheck(s, t); err != nil {
				return err
			}
		}
	}
	return nil
}

// recheck marks the flips that leave a trial's noise heard.
func (q *inquiry) recheck(s *Sensor, t trial) error {
	f, _, err := q.seek(t.noise.Tick)
	if err == nil {
		err = q.bench.load(q.ctx, f, t)
	}
	if err != nil {
		return err
	}
	for _, g := range s.Gates {
		for i := range g.Flips {
			if why, _ := q.bench.try(g.Flips[i : i+1]); why.Detected {
				g.Flips[i].Enough = false
			}
		}
	}
	return nil
}

// timing is the gate that says which noise the other gates are about.
func (q *inquiry) timing(n *sound, counts, reported bool) Gate {
	g := Gate{Name: "noise", Passed: counts || !n.why.Detected, Text: fmt.Sprintf("%s made a %s at %s", q.target, n.Sound, figure.Time(n.Tick)), Gizmos: n.ring()}
	switch {
	case g.Passed:
	case reported:
		g.Text = fmt.Sprintf("the %s at %s was heard, but there has been none since the pulse that reported it", n.Sound, figure.Time(n.Tick))
	default:
		g.Text = fmt.Sprintf("the %s at %s reaches %s, but waits for the next pulse", n.Sound, figure.Time(n.Tick), q.agent)
	}
	return g
}

// sounds returns the target's noises from a tick up to the question, in order.
func (q *inquiry) sounds(config *sensor.Config, from int) ([]sound, error) {
	var sounds []sound
	var noises []sensor.Noise
	for tick := from; tick <= q.tick; tick++ {
		f, o, err := q.seek(tick)
		if err != nil {
			return nil, err
		}
		noises = f.AppendNoises(noises[:0])
		for _, n := range noises {
			if n.Tick == tick && n.Source.Body() == q.body && q.body != o.Body {
				sounds = append(sounds, sound{n, preview(&q.controller, f, o, config.Name, q.body, &n)})
			}
		}
	}
	return sounds, nil
}

func (n *sound) describe(reported bool) Noise {
	fate := "heard at loudness " + figure.Amount(n.why.Signal.Strength) + pick(reported, "", ", from the next pulse")
	if g, failed := firstFailed(n.why.Gates); failed && !n.why.Detected {
		fate = "not heard: " + g.Text
	}
	return Noise{Tick: n.Tick, Position: n.Position, Heard: n.why.Detected, Gizmos: n.ring(), Text: fmt.Sprintf("%s at %s, %s", n.Sound, figure.Time(n.Tick), fate)}
}

func (n *sound) ring() []gizmo.Gizmo {
	return []gizmo.Gizmo{{Kind: gizmo.Point, From: n.Position}, {Kind: gizmo.Outline, From: n.Position, Shape: geom.NewCircle(n.Radius)}}
}
