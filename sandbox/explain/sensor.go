package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/internal/words"
)

// pulseGate is the name of the gate about the result's age.
const pulseGate = "pulse"

// The gates that always pass, and say where a sensor starts and whom a target is taken for.
const originGate, disguiseGate = "origin", "disguise"

// sensor explains one sensor of the agent.
func (q *inquiry) sensor(config *sensor.Config) (Sensor, error) {
	f, o, err := q.seek(q.tick)
	if err != nil {
		return Sensor{}, err
	}
	i, _ := slot(o, config.Name)
	reading := o.Senses.Sensors[i]
	signal, detected := signalOf(&reading.Result, q.body)
	s := Sensor{Name: config.Name, Type: config.Type, Detected: detected, Strength: signal.Strength, Pulse: q.tick}
	if detected {
		other, _ := f.Object(q.body)
		s.Alert, s.silent = effect(f, o, config, signal), silence(f, o, other, config, signal)
		if signal.Enemy && config.Alerts != nil {
			s.Alert = enmity(f, o, other) + s.Alert
		}
	}
	running := config.Enabled && reading.Fault == "" && o.Present && !o.Open
	if running && reading.Pulsed {
		s.Pulse = max(reading.Tick, q.recording.First())
	}
	if running {
		s.Gates = []Gate{q.age(config, &reading)}
	}
	switch {
	case running && slices.ContainsFunc(f.Scene().Absent, func(kind string) bool { return isKind(o, config, kind) }):
		s.Doubt = fmt.Sprintf("The sensor type %s does not run here, so this is the recorded result without its gates. A script in a recording runs only if you trust it.", config.Type)
	case running && config.Listens():
		err = q.listen(&s, config, reading)
	default:
		now := preview(&q.controller, f, o, config.Name, q.body, nil)
		if err = q.look(&s, config, running && reading.Pulsed); err == nil && running {
			q.compare(&s, config, now, reading.Pulsed)
			err = q.findGap(&s, config)
		}
	}
	if s.Doubt != "" && running && reading.Pulsed && reading.Tick < s.Pulse {
		s.Doubt = "The last pulse was before this recording starts, so the gates are those of its first tick."
	}
	s.Sentence = q.sentence(&s, config)
	return s, err
}

// isKind reports whether a sensor is of a kind, named as TYPE or TYPE:FILE.
func isKind(o sandbox.Object, config *sensor.Config, kind string) bool {
	name, file, scripted := strings.Cut(kind, ":")
	source, _ := o.Spec.Sensors.Get(config.Name)
	written, _ := source.Get("file")
	return name == config.Type && (!scripted || written.Text == "" || written.Text == file)
}

// age is the gate about when the sensor last pulsed.
func (q *inquiry) age(config *sensor.Config, reading *sensor.Reading) Gate {
	first, period := config.Schedule(q.agent)
	switch {
	case !reading.Pulsed && period == 0:
		return Gate{Name: pulseGate, Text: config.Name + " pulses only on command, and has had none"}
	case !reading.Pulsed:
		return Gate{Name: pulseGate, Text: fmt.Sprintf("%s has not pulsed yet; its first pulse is at %s",
			config.Name, figure.Time(nextPulse(first, period, q.tick)))}
	}
	age := q.tick - reading.Tick
	g := Gate{
		Name:    pulseGate,
		Passed:  true,
		Text:    "the result is from this tick's pulse",
		Measure: &Measure{Value: ai.Seconds(age), Limit: ai.Seconds(period), Unit: "s"},
	}
	if age > 0 {
		g.Text = fmt.Sprintf("the result is %s old, from the pulse at %s", figure.Time(age), figure.Time(reading.Tick))
	}
	if period > 1 {
		g.Text += "; the next is at " + figure.Time(nextPulse(first, period, q.tick))
	}
	return g
}

// nextPulse returns the first scheduled pulse after a tick.
func nextPulse(first, period, tick int) int {
	if first > tick || period == 0 {
		return first
	}
	return tick + period - (tick-first)%period
}

// look gives the gates of a sensor that does not listen. again says that the
// pulse really ran, so that it can be run again from the state before it.
func (q *inquiry) look(s *Sensor, config *sensor.Config, again bool) error {
	var before *sensor.Reading
	if again && s.Pulse == 0 {
		before = &sensor.Reading{}
	} else if again && s.Pulse > q.recording.First() {
		_, o, err := q.seek(s.Pulse - 1)
		if err != nil {
			return err
		}
		if i, ok := slot(o, config.Name); ok {
			r := &o.Senses.Sensors[i]
			before = &sensor.Reading{Pulsed: r.Pulsed, Tick: r.Tick, Saved: slices.Clone(r.Saved),
				Result: sensor.Result{Signals: slices.Clone(r.Signals), Obstruction: slices.Clone(r.Obstruction)}}
			for _, vigil := range r.Vigil {
				vigil.Crossed = slices.Clone(vigil.Crossed)
				before.Vigil = append(before.Vigil, vigil)
			}
		}
	}
	if err := q.findTurned(s, before); err != nil {
		return err
	}
	f, _, err := q.seek(s.Pulse)
	if err != nil {
		return err
	}
	if _, ok := f.Find(q.target); !ok {
		s.Gates = append(s.Gates, Gate{Name: "present", Text: fmt.Sprintf("%s had not been spawned at the pulse at %s", q.target, figure.Time(s.Pulse))})
		return nil
	}
	why, err := q.judge(s, f, trial{agent: q.agent, sensor: config.Name, target: q.body, before: before, moot: !again && config.Enabled})
	if target, _ := f.Find(q.target); again && why.Detected != s.Detected {
		s.Doubt = q.disagreement(s, config, target.Present)
	}
	return err
}

// findTurned finds the gate that kept the target out on the pulse before a new detection.
func (q *inquiry) findTurned(s *Sensor, before *sensor.Reading) error {
	if !s.Detected || before == nil || !before.Pulsed || before.Tick < q.recording.First() {
		return nil
	}
	if _, held := signalOf(&before.Result, q.body); held {
		return nil
	}
	f, o, err := q.seek(before.Tick)
	if err != nil {
		return err
	}
	if g, ok := firstFailed(preview(&q.controller, f, o, s.Name, q.body, nil).Gates); ok {
		s.turned = g.Name
	}
	return nil
}

// disagreement says that the gates do not give the recorded result.
func (q *inquiry) disagreement(s *Sensor, config *sensor.Config, present bool) string {
	if !present {
		return fmt.Sprintf("%s left the world later on the tick of that pulse, so the gates can't show what %s found.", q.target, config.Name)
	}
	return fmt.Sprintf("The recording says that %s %s, but today's rules say otherwise. The gates are today's; `sightline verify` finds where the rules first differ.", q.agent, q.verdict(config, s.Detected))
}

// judge runs a trial on a frame, and adds its gates and their flips to s.
func (q *inquiry) judge(s *Sensor, f sandbox.Frame, t trial) (sensor.Why, error) {
	if err := q.bench.load(q.ctx, f, t); err != nil {
		return sensor.Why{}, err
	}
	why, _ := q.bench.try(nil)
	s.Method = why.Method
	gates := make([]Gate, len(why.Gates))
	for i, g := range why.Gates {
		gates[i] = Gate{Name: g.Name, Passed: g.Passed, Text: g.Text, Measure: measure(g), Objects: g.Objects, Gizmos: g.Gizmos}
	}
	if !t.moot {
		s.Together = q.bench.addFlips(why, gates)
	}
	s.Gates = append(s.Gates, gates...)
	return why, q.ctx.Err()
}

func measure(g sensor.Gate) *Measure {
	gap := math.Abs(g.Value - g.Limit)
	if g.Unit == "" || math.IsNaN(gap) || math.IsInf(gap, 0) {
		return nil
	}
	m := &Measure{Value: g.Value, Limit: g.Limit, Unit: g.Unit}
	unit, known := map[string]string{"deg": "°", sensor.Ratio: ""}[g.Unit]
	if !known {
		unit = " " + g.Unit
	}
	amount := figure.Number(gap) + unit
	if gap > 0 && gap < 0.005 {
		amount = "under 0.01" + unit
	}
	switch {
	case g.Unit == "lines" || g.Name == "light" || g.Name == "hiding":
	case g.Passed:
		m.Margin = "passes by " + amount
	default:
		m.Margin = "misses by " + amount
	}
	return m
}

// compare says when the sensor would find otherwise if it pulsed now.
func (q *inquiry) compare(s *Sensor, config *sensor.Config, now sensor.Why, pulsed bool) {
	if !pulsed || s.Pulse == q.tick || now.Detected == s.Detected || s.Doubt != "" {
		return
	}
	s.Changed = fmt.Sprintf("Things have changed since the pulse at %s: a pulse now would %s %s",
		figure.Time(s.Pulse), pick(now.Detected, "", "not ")+verb(config), q.target)
	if g, ok := firstFailed(now.Gates); ok && !now.Detected {
		s.Changed += " (" + g.Text + ")"
	}
	s.Changed += "."
}

func firstFailed(gates []sensor.Gate) (sensor.Gate, bool) {
	for _, g := range gates {
		if !g.Passed {
			return g, true
		}
	}
	return sensor.Gate{}, false
}

func verb(config *sensor.Config) string {
	switch {
	case config.Type == sensor.Optical.Name:
		return "see"
	case config.Listens():
		return "hear"
	}
	return "detect"
}

// verdict is such as "does not see thief".
func (q *inquiry) verdict(config *sensor.Config, detected bool) string {
	text := pick(detected, verb(config)+"s ", "does not "+verb(config)+" ") + q.target
	if verb(config) == "detect" {
		text += " with " + config.Name
	}
	return text
}

// headline is a sensor's sentence where it speaks for the whole agent, of whom "sees" alone would suggest alarm.
func (q *inquiry) headline(s *Sensor, config *sensor.Config) string {
	if s.silent == "" {
		return q.sentence(s, config)
	}
	return fmt.Sprintf("%s %s, but this raises no alert (%s)%s", q.agent, q.verdict(config, true), s.silent, s.reason())
}

// silence says why a sensor's detection of one of another team raises no alert, if that is so.
func silence(f sandbox.Frame, o, other sandbox.Object, config *sensor.Config, signal sensor.Signal) string {
	strangers := o.Spec.Team != other.Spec.Team && o.Spec.Team != "" && other.Spec.Team != ""
	switch feed := config.Alerts; {
	case !signal.Enemy && strangers:
		return harmless(f, o, other)
	case !signal.Enemy:
	case feed == nil:
		return config.Name + " has alerts: false"
	case feed.Weight <= 0 && feed.Instant == alert.Unaware:
		return "the weight of " + config.Name + " is 0"
	}
	return ""
}

// sentence is the verdict with the reason that matters most.
func (q *inquiry) sentence(s *Sensor, config *sensor.Config) string {
	return q.agent + " " + q.verdict(config, s.Detected) + s.reason()
}

// reason is what follows the verdict: the deciding gate, and then an origin or a disguise that had a part in it.
func (s *Sensor) reason() string {
	text := s.deciding()
	sided := !slices.ContainsFunc(s.Gates, func(g Gate) bool { return g.Name == "team" && !g.Passed })
	for _, g := range s.Gates {
		decides := g.Name == originGate && slices.ContainsFunc(g.Flips, func(f Flip) bool { return f.Enough })
		masks := g.Name == disguiseGate && s.silent == "" && (s.Detected || !sided)
		if (decides || masks) && s.Doubt == "" {
			text += "; " + g.Text
		}
	}
	return text
}

// deciding words the gate that matters most. For a miss it is the first gate that fails. For a
// detection it is the gate that has just turned, and anything that is seen through.
func (s *Sensor) deciding() string {
	if s.Doubt != "" {
		return ", as recorded"
	}
	var turned, through, ranged, other string
	for _, g := range s.Gates {
		switch {
		case g.Passed != s.Detected, g.Name == originGate, g.Name == disguiseGate:
		case !s.Detected:
			return ": " + g.Text
		case g.Name == "blocker" && len(g.Objects) > 0 && strings.Contains(g.Text, "through"):
			through = g.Text
		case g.Name == s.turned, g.Name == "crossed":
			turned = g.Text
		case g.Name == "range":
			ranged = g.Text
		case g.Name != pulseGate && g.Name != "layer":
			other = cmp.Or(other, g.Text)
		}
	}
	if turned != "" && through != "" {
		return ": " + turned + "; " + through
	}
	return ": " + cmp.Or(turned, through, ranged, other, "it is in the sensor's signals")
}

// effect says what a detection does to the alert, or why it does nothing.
func effect(f sandbox.Frame, o sandbox.Object, config *sensor.Config, signal sensor.Signal) string {
	const idle = "This does not raise the alert: "
	feed, id := config.Alerts, o.Spec.ID
	other, _ := f.Object(signal.Entity.Body())
	switch {
	case feed == nil:
		return idle + config.Name + " has alerts: false."
	case !signal.Enemy:
		return idle + harmless(f, o, other) + "."
	case o.Leash.Returning:
		return fmt.Sprintf("%s%s is returning home, and ignores everything until it arrives.", idle, id)
	case feed.Weight <= 0 && feed.Instant == alert.Unaware:
		return idle + "the weight of " + config.Name + " is 0."
	case o.Alert.Tier == alert.Combat && max(feed.Cap, feed.Instant) == alert.Combat:
		return "This keeps " + id + " in combat."
	case o.Alert.Tier >= feed.Cap:
		return fmt.Sprintf("This raises the alert no further: the cap of %s is %s.", config.Name, feed.Cap)
	case config.Listens():
		return fmt.Sprintf("Each noise adds its loudness to awareness once; this one added up to %s, and awareness is %s.",
			figure.Amount(signal.Strength*feed.Weight), words.Awareness(o.Alert))
	case feed.Weight <= 0:
		return fmt.Sprintf("This raises the alert no further than %s: the weight of %s is 0.", feed.Instant, config.Name)
	}
	next := o.Alert.Tier + 1
	left := (next.Threshold() - o.Alert.Awareness) * o.Spec.Alert.TimeToDetect / (signal.Strength * feed.Weight)
	return fmt.Sprintf("Awareness is still filling: it is %s, and at this strength %s is %s in %s s.",
		words.Awareness(o.Alert), id, state(next.String()), figure.Amount(left))
}

// pick returns yes or no.
func pick[T any](first bool, yes, no T) T {
	if first {
		return yes
	}
	return no
}
