package explain

// This file says why an agent in a side view fell, or stopped and turned round.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/gizmo"
	"sightline/ai/nav"
	"sightline/ai/sensor"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/sandbox"
	"sightline/scenes"
)

// Step is a fall, or a stop that a probe made, and its reasons.
type Step struct {
	Event    sandbox.Event `json:"event"`
	Sentence string        `json:"sentence"`
	// Probe is the sensor that the agent went by, if it did. Pulse is the tick of the result that it acted on, and Age
	// how many seconds old that was.
	Probe string  `json:"probe,omitempty"`
	Pulse int     `json:"pulse,omitempty"`
	Age   float64 `json:"age,omitempty"`
	// Flips each stop it at that edge, or for a stop let it walk on. Each has been played from the tick From.
	Flips []Flip `json:"flips,omitempty"`
	From  int    `json:"from,omitempty"`
	// Doubt says why no value could be tried.
	Doubt string `json:"doubt,omitempty"`

	Gizmos []gizmo.Gizmo `json:"-"`
}

// Advice says what the flips do, or is empty if there are none.
func (s *Step) Advice() string {
	if len(s.Flips) == 0 {
		return ""
	}
	ways := make([]string, len(s.Flips))
	for i, flip := range s.Flips {
		ways[i] = flip.String()
	}
	return fmt.Sprintf("Played again from %s, it %s with %s", pick(s.From == 0, "the start", figure.Time(s.From)),
		pick(s.Event.Kind == event.Fell, "stops at that edge", "walks on"), strings.Join(ways, " or "))
}

// Lines returns what there is to say beside the sentence.
func (s *Step) Lines() []string {
	return slices.DeleteFunc([]string{s.Advice(), s.Doubt}, func(line string) bool { return line == "" })
}

// addSteps adds the agent's latest fall and stop, and gives the headline to one that is what the question is about.
func (q *inquiry) addSteps(x *Explanation) error {
	const lookback, fresh = 60 * ai.TickRate, 2 * ai.TickRate
	f, o, err := q.seek(q.tick)
	if err != nil || f.Scene().View != scenes.SideView {
		return err
	}
	idle := !x.Detected && !o.Alert.Enabled && o.Spec.Footing != nil
	pushing := pushingAtAWall(f, o)
	h := &history{inquiry: q}
	latest := func(kind event.Kind, explain func(*Step) error) (*Step, error) {
		e, _, found := h.latest(mark{q.tick, 1 << 30}, q.tick-lookback, func(e *sandbox.Event) bool { return e.Kind == kind && e.Object == q.agent })
		if known := q.steps[kind]; !found || known != nil && known.Event.Tick == e.Tick && known.Event.Object == e.Object {
			return pick(found, known, nil), h.err
		}
		step := &Step{Event: e, Sentence: fmt.Sprintf("At %s %s", figure.Time(e.Tick), e)}
		if e.Tick > q.recording.First() && e.Position != nil {
			if err := cmp.Or(explain(step), q.ctx.Err()); err != nil {
				return nil, err
			}
		}
		q.steps[kind] = step
		return step, nil
	}
	if x.Fall, err = latest(event.Fell, q.explainFall); err != nil {
		return err
	}
	if x.Turn, err = latest(event.Balked, q.explainTurn); err != nil {
		return err
	}
	recent := func(s *Step) bool {
		return s != nil && q.tick-s.Event.Tick <= fresh && (s.Probe != "" || q.target == "")
	}
	switch {
	case pushing != "" && idle && q.target == "" && !recent(x.Fall) && !q.recording.PinnedAt(q.tick):
		x.Sentence = pushing
	case recent(x.Fall), x.Fall != nil && idle && x.Fall.Probe != "" && (q.target == "" || !o.Present):
		x.Sentence = x.Fall.Sentence
	case x.Turn != nil && idle && (q.target == "" || recent(x.Turn)):
		x.Sentence = x.Turn.Sentence
	}
	return nil
}

// pushingAtAWall says why an agent that goes by its footing walks against a wall and does not turn, if it does so now.
func pushingAtAWall(f sandbox.Frame, o sandbox.Object) string {
	if !o.InWorld() || o.Spec.Footing == nil || o.Driven || !o.Foothold.Grounded() || o.Walker.Status != nav.Walking || o.Velocity.X != 0 {
		return ""
	}
	settings := o.Spec.Tuning()
	body := settings.Figure(o.Stance, f.Scene().Gravity)
	body.Body = o.Body
	stride := physics2d.Stride{Run: math.Copysign(1, o.Walker.Goal.X-o.At.X)}
	wall, blocked := f.Object(f.Physics().Walk(&body, o.At, o.Foothold, stride, ai.Seconds(1)).Blocker)
	if !blocked {
		return ""
	}
	text := fmt.Sprintf("%s walks against %s, and does not turn round: ", o.Spec.ID, wall.Spec.ID)
	i, ok := slot(o, o.Spec.Footing.Wall)
	switch {
	case !ok:
		return text + "its footing has no wall probe"
	case len(o.Senses.Sensors[i].Signals) > 0:
		return "" // it is about to stop, or to open a door
	}
	return text + fmt.Sprintf("its probe %q found nothing at its last pulse, %s ago", o.Spec.Footing.Wall, figure.Time(f.Tick()-o.Senses.Sensors[i].Tick))
}

// probing is a probe's last result before a step.
type probing struct {
	*Step
	config  *sensor.Config
	found   *sensor.Signal // the nearest, or nil
	name    string         // of what it found
	stoodOn bool           // the agent stood on that, or level with it
	walked  float64        // metres since the pulse
	cut     bool           // the pulse is from before the recording starts, and walked counts only from there
}

// probe reads what a sensor last told the agent before a step. It is nil if the agent had no such sensor.
func (q *inquiry) probe(s *Step, name string) (*probing, error) {
	f, o, err := q.seek(s.Event.Tick - 1)
	i, ok := slot(o, name)
	if err != nil || !ok {
		return nil, err
	}
	reading := o.Senses.Sensors[i]
	s.Probe, s.Pulse, s.Age = name, reading.Tick, ai.Seconds(s.Event.Tick-reading.Tick)
	p := &probing{Step: s, config: o.Spec.Rig.Sensors[i], cut: s.Pulse < q.recording.First()}
	if len(reading.Signals) > 0 {
		p.found, p.name = new(reading.Signals[0]), cmp.Or(f.SignalName(reading.Signals[0]), "something")
	}
	if f, o, err = q.seek(max(s.Pulse, q.recording.First())); err != nil {
		return nil, err
	}
	i, ok = slot(o, name)
	if ok {
		drawn := gizmo.List{Show: gizmo.Casts | gizmo.Cones}
		f.Draw(&q.controller, &drawn, o, i)
		s.Gizmos, p.walked = drawn.Gizmos, math.Abs(s.Event.Position.X-o.At.X)
		p.stoodOn = p.found != nil && p.found.Point.Y >= f.Physics().Bounds(o.Body).Min.Y-o.Spec.StepHeight-0.01
		if p.found != nil && !p.casts() {
			ground, _ := f.Object(p.found.Entity.Body())
			p.stoodOn = ground.Spec != nil && ground.Spec.ID == s.Event.Target
		}
	}
	return p, nil
}

// casts reports whether the probe is a cast. Any other tells what it found, but not where it touched that.
func (p *probing) casts() bool { return p.config.Kind.Name == "ray" || p.config.Kind.Name == "arc" }

// finding names what the probe found, and where if it can tell.
func (p *probing) finding() string {
	if !p.casts() {
		return p.name
	}
	return fmt.Sprintf("%s, %s m along it,", p.name, figure.Number(p.found.Distance))
}

// age says how old the pulse was.
func (p *probing) age() string {
	if p.Event.Tick-p.Pulse <= 1 {
		return "Its pulse was fresh (" + figure.Time(1) + " old)"
	}
	if p.cut {
		return fmt.Sprintf("Its last pulse was %s old, from before this recording starts", figure.Time(p.Event.Tick-p.Pulse))
	}
	return fmt.Sprintf("Its last pulse was %s old, from %s m back", figure.Time(p.Event.Tick-p.Pulse), figure.Number(p.walked))
}

func (q *inquiry) explainFall(s *Step) error {
	e := s.Event
	f, o, err := q.seek(e.Tick)
	if err != nil || o.Spec == nil {
		return err
	}
	from, when := cmp.Or(e.Target, "the ground"), figure.Time(e.Tick)
	s.Sentence = fmt.Sprintf("%s walked off %s at %s", q.agent, from, when)
	switch {
	case e.Cause == event.DroppedThrough:
		s.Sentence = fmt.Sprintf("%s dropped from %s at %s, on purpose", q.agent, from, when)
	case e.Cause == event.LostGround:
		s.Sentence = fmt.Sprintf("%s fell from %s at %s, but did not walk off: %s", q.agent, from, when, q.upset(e))
	case o.Driven:
		s.Sentence += ", where it was driven"
	case f.Scene().Pinned || len(o.Spec.Path) > 0 && !o.OffPath:
		s.Sentence += ", where its path or the game took it"
	case o.Spec.Footing == nil:
		s.Sentence += ", on the way that it planned. It has no footing, so no probe has a say"
	case o.Spec.Footing.Ledge == "":
		s.Sentence += ": its footing has no ledge probe, so nothing stops it at an edge"
	default:
		return q.blameProbe(s, o.Spec.Footing.Ledge)
	}
	return nil
}

// upset says what took the ground from under the agent.
func (q *inquiry) upset(fall sandbox.Event) string {
	for _, e := range q.recording.AppendEvents(nil, fall.Tick, fall.Tick) {
		gone := e.Object == fall.Target && (e.Kind == event.Removed || e.Kind == event.Opened || e.Kind == event.Died)
		if gone || e.Object == fall.Object && e.Kind == event.Pushed {
			return e.String()
		}
	}
	return "the ground moved from under it, or something that moves pushed it off"
}

// blameProbe says how the ledge probe let the agent walk off an edge.
func (q *inquiry) blameProbe(s *Step, name string) error {
	p, err := q.probe(s, name)
	if p == nil || err != nil {
		return err
	}
	if q.repeated(s) || p.found == nil {
		return nil
	}
	window, err := q.window(p)
	if err != nil {
		return err
	}
	switch {
	case window > 0:
		s.Sentence += fmt.Sprintf(": its probe %q is too slow. %s, and still found %s. There was %s%s in which a pulse would have found nothing",
			name, p.age(), p.name, pick(p.cut && p.Event.Tick-window <= q.recording.First(), "at least ", ""), figure.Time(window))
	case p.stoodOn && !p.casts():
		s.Sentence += fmt.Sprintf(": its probe %q still found %s as it left the edge, so it reaches too far back or down. %s", name, p.name, p.age())
	case p.stoodOn:
		s.Sentence += fmt.Sprintf(": its probe %q looks too short a way ahead, and still found %s as it left the edge. %s", name, p.name, p.age())
	default:
		s.Sentence += fmt.Sprintf(": its probe %q reaches too far down, and took %s for ground to walk on. %s", name, p.finding(), p.age())
	}
	return q.addRescues(p, window)
}

// window returns the last stretch of ticks, between the last pulse and the fall, on which a pulse would have found nothing.
func (q *inquiry) window(p *probing) (ticks int, err error) {
	const longest = 20 * ai.TickRate
	running := 0
	for tick := max(p.Pulse+1, p.Event.Tick-longest, q.recording.First()); tick < p.Event.Tick; tick++ {
		f, o, err := q.seek(tick)
		if err != nil {
			return 0, err
		}
		if i, ok := slot(o, p.Probe); ok && len(f.Preview(&q.controller, o, i, sensor.Question{}).Signals) == 0 {
			running++
			ticks = running
		} else {
			running = 0
		}
	}
	return ticks, nil
}

func (q *inquiry) explainTurn(s *Step) error {
	p, err := q.probe(s, s.Event.Sensor)
	if p == nil || err != nil {
		return err
	}
	s.Sentence = fmt.Sprintf("%s stopped at %s, at %s", q.agent, figure.Time(s.Event.Tick), figure.Place(*s.Event.Position))
	switch {
	case q.repeated(s):
		return nil
	case p.found != nil:
		s.Sentence += fmt.Sprintf(": its probe %q found %s and it takes that for a wall. %s", s.Probe, p.finding(), p.age())
		return nil
	case !p.config.Enabled:
		s.Sentence += fmt.Sprintf(": its probe %q is disabled, and so finds no ground", s.Probe)
		return nil
	}
	s.Sentence += fmt.Sprintf(": its probe %q found no ground, and it takes that for an edge. %s", s.Probe, p.age())
	return q.addWayOn(p)
}

// repeated reports whether a step only repeats that of another run, and if so has it say so.
func (q *inquiry) repeated(s *Step) bool {
	if !q.recording.PinnedAt(s.Event.Tick) {
		return false
	}
	s.Sentence += ", as it did in the run whose moves this one repeats"
	s.Doubt = "Its probes have no say in a run with the same moves. Re-simulate to see where they take it."
	return true
}
