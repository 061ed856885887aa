package explain

import (
	"fmt"
	"math"
	"slices"

	"sightline/ai/event"
	"sightline/ai/evidence"
	"sightline/ai/sensor"
	"sightline/internal/figure"
	"sightline/sandbox"
)

// Evidence is what an agent makes of a corpse or a door.
type Evidence struct {
	Noticed  bool   `json:"noticed"` // by now, and as the thing now is
	Sentence string `json:"sentence"`
	// Sight is whether the thing is in view on this tick, for the eye that comes nearest to seeing it. It is nil if
	// no eye feeds the alert.
	Sight *Sensor `json:"sight,omitempty"`

	leads bool // it is what the question is most likely about
}

// evidence explains the target as evidence. It is nil unless the target is a corpse, or a door and the agent notices things.
func (q *inquiry) evidence() (*Evidence, error) {
	f, o, err := q.seek(q.tick)
	if err != nil {
		return nil, err
	}
	thing, _ := f.Find(q.target)
	door := thing.Spec.Door != nil && thing.Present && len(o.Spec.Notices) > 0
	if !o.InWorld() || (!thing.Corpse && !door) {
		return nil, nil
	}
	e := &Evidence{
		Noticed: slices.Contains(o.Noticed, evidence.Clue{Thing: thing.Entity(), Since: thing.Swung.Tick}),
		leads:   thing.Corpse || thing.Open != thing.Spec.Door.Open,
	}
	what, disregard := q.target+pick(thing.Corpse, "'s body", ""), f.Disregard(o, thing)
	eye, inView := q.bestEye(f, o, thing)
	if eye != nil {
		e.Sight = &Sensor{Name: eye.Name, Type: eye.Type, Detected: inView, Pulse: q.tick}
		look := trial{agent: q.agent, sensor: eye.Name, target: thing.Body, glimpse: true, moot: disregard != ""}
		if _, err := q.judge(e.Sight, f, look); err != nil {
			return nil, err
		}
		e.Sight.Sentence = what + pick(inView, " is", " is not") + " in view" + e.Sight.reason()
	}
	e.Sentence = q.agent + " does not notice " + what
	switch {
	case e.Noticed:
		return e, q.describeNoticing(e, what)
	case disregard != "":
		e.Sentence += ": " + disregard
	case eye == nil:
		e.Sentence += ": it has no optical sensor that is on and feeds the alert"
	case inView:
		e.Sentence += " yet: it is in view, and " + eye.Name + " has not pulsed since it became evidence there"
	default:
		e.Sentence += e.Sight.reason()
	}
	return e, nil
}

// bestEye returns the eye that sees a thing, or else fails the fewest gates. It is nil if the agent has none that could.
func (q *inquiry) bestEye(f sandbox.Frame, o, thing sandbox.Object) (eye *sensor.Config, inView bool) {
	fewest := math.MaxInt
	for i, config := range o.Spec.Rig.Sensors {
		if config.Type != sensor.Optical.Name || !config.Enabled || config.Alerts == nil {
			continue
		}
		why := f.Glimpse(&q.controller, o, i, thing)
		if why.Detected {
			return config, true
		}
		if failed := len(slices.DeleteFunc(why.Gates, func(g sensor.Gate) bool { return g.Passed })); failed < fewest {
			eye, fewest = config, failed
		}
	}
	return eye, false
}

func (q *inquiry) describeNoticing(e *Evidence, what string) error {
	h := &history{inquiry: q}
	noticed, _, found := h.latest(mark{q.tick, 1 << 30}, 0, func(e *sandbox.Event) bool {
		return e.Kind == event.Noticed && e.Object == q.agent && e.Target == q.target
	})
	e.Sentence = fmt.Sprintf("%s noticed %s before the recording starts", q.agent, what)
	if found {
		e.Sentence = fmt.Sprintf("%s noticed %s at %s with %s, as %s", q.agent, what, figure.Time(noticed.Tick), noticed.Sensor, noticed.Detail)
	}
	return h.err
}
