// Package watch asks a frame's real sensors about an imagined intruder, at one
// spot or over a whole grid.
package watch

import (
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// Watcher is a sensor that can raise its agent's alert about the intruder.
type Watcher struct {
	Agent  sandbox.Object
	Index  int // in the agent's rig
	Config *sensor.Config
	Feed   *alert.Feed

	view *view // set by a Survey
}

// Name returns AGENT.SENSOR.
func (w *Watcher) Name() string { return w.Agent.Spec.ID + "." + w.Config.Name }

// Query says which sensors matter.
type Query struct {
	Intruder *scenes.Object
	Hearing  bool // sensors that listen count too
	// Tripwires, as AGENT.SENSOR, feed no alert but set off rules. They count as
	// if they sent their agents straight to combat.
	Tripwires []string
}

var tripwire = alert.Feed{Weight: 1, Cap: alert.Combat, Instant: alert.Combat}

// AppendWatchers appends a frame's watchers, with each agent's together.
func (q *Query) AppendWatchers(buf []Watcher, f sandbox.Frame) []Watcher {
	intruder := sensor.Identity{Team: q.Intruder.Team}
	for o := range f.Actors() {
		if o.Spec.Rig == nil || !o.Present || o.Open || o.Leash.Returning || o.Spec.ID == q.Intruder.ID {
			continue
		}
		hostile := intruder.Hostile(&sensor.Identity{Team: o.Spec.Team})
		for i, config := range o.Spec.Rig.Sensors {
			w := Watcher{Agent: o, Index: i, Config: config}
			if len(q.Tripwires) > 0 && slices.Contains(q.Tripwires, w.Name()) {
				w.Feed = &tripwire
			} else if hostile {
				w.Feed = config.Alerts
			}
			if w.Feed == nil || (w.Feed.Weight <= 0 && w.Feed.Instant == alert.Unaware) ||
				!config.Enabled || config.Interval == sensor.Manual || (config.Listens() && !q.Hearing) {
				continue
			}
			buf = append(buf, w)
		}
	}
	return buf
}

// Gait is how the intruder carries itself.
type Gait struct {
	Stance stealth.Stance
	Speed  float64 // m/s
}

// Finding is what one watcher makes of the intruder.
type Finding struct {
	*Watcher
	Strength float64 // or loudness
}

// Eye puts questions to sensors about one spot at a time. Give each goroutine its own.
type Eye struct {
	frame    sandbox.Frame
	intruder *scenes.Object
	at       geom.Vec
	// Where a survey's answers for the spot are kept.
	row, column, slots int

	gait       Gait
	placed     bool // imagined is at the spot, in that gait
	imagined   sensor.Imagined
	noise      sensor.Noise
	controller sensor.Controller
	sights     []alert.Sight
}

var ghost = ai.NewEntity(sensor.Ghost, 0)

// Look chooses the spot for the questions that follow.
func (e *Eye) Look(f sandbox.Frame, intruder *scenes.Object, at geom.Vec) {
	e.frame, e.intruder, e.at, e.placed = f, intruder, at, false
}

func (e *Eye) imagine(gait Gait) *sensor.Imagined {
	if !e.placed || e.gait != gait {
		e.imagined = e.frame.Imagine(e.intruder, geom.Pose{At: e.at, Facing: e.intruder.Facing}, gait.Stance, gait.Speed)
		e.placed, e.gait = true, gait
	}
	return &e.imagined
}

// Sees returns how strongly a watcher detects the intruder in a gait.
func (e *Eye) Sees(w *Watcher, gait Gait) float64 {
	signal, _ := e.frame.Preview(&e.controller, w.Agent, w.Index, sensor.Question{Imagined: e.imagine(gait)}).Of(ghost)
	return signal.Strength
}

// Hears returns how loud a watcher that listens finds a footstep in a stance.
func (e *Eye) Hears(w *Watcher, stance stealth.Stance) float64 {
	radius := e.intruder.Stances.Of(stance).Footsteps
	if w.Agent.At.DistSq(e.at) >= radius*radius {
		return 0
	}
	self, _ := e.frame.Find(e.intruder.ID)
	e.noise = sensor.Noise{Sound: sensor.Footstep, Position: e.at, Radius: radius, Source: self.Entity(), Tick: e.frame.Tick()}
	signal, _ := e.frame.Preview(&e.controller, w.Agent, w.Index, sensor.Question{Noise: &e.noise}).Of(self.Entity())
	return signal.Strength
}

// Recall returns the answer that is kept in one of a survey's slots for the cell
// being visited. If there is none, it asks and keeps that, in single precision.
func (e *Eye) Recall(w *Watcher, slot int, ask func() float64) float64 {
	if w.view.answers == nil {
		return ask()
	}
	answer := &w.view.answers[(int(w.view.starts[e.row])+e.column)*e.slots+slot]
	if *answer < 0 {
		*answer = float32(ask())
	}
	return float64(*answer)
}

// Steady reports whether the watcher is of a built-in kind, which senses only a
// target's place, shape, height and stealth factor.
func (w *Watcher) Steady() bool { return w.view.answers != nil }

// SameAgent returns how many findings at the start of a list are of one agent.
func SameAgent(findings []Finding) int {
	n := 1
	for n < len(findings) && findings[n].Agent.Body == findings[0].Agent.Body {
		n++
	}
	return n
}

// Sights returns one agent's findings as its alert takes them. The slice is reused.
func (e *Eye) Sights(findings []Finding) []alert.Sight {
	e.sights = e.sights[:0]
	for _, f := range findings {
		e.sights = append(e.sights, alert.Sight{Stimulus: alert.Stimulus{Strength: f.Strength}, Feed: f.Feed})
	}
	return e.sights
}

// TicksTo returns for how many ticks the findings must stand to take the first
// of their agents from unaware to a tier. It is false if they never do.
func (e *Eye) TicksTo(tier alert.Tier, findings []Finding) (least int, ever bool) {
	for len(findings) > 0 {
		n := SameAgent(findings)
		if ticks, ok := climb(&findings[0].Agent.Spec.Alert, e.Sights(findings[:n]), tier); ok && (!ever || ticks < least) {
			least, ever = ticks, true
		}
		findings = findings[n:]
	}
	return least, ever
}

// climb runs the alert's own rule. Between two thresholds awareness rises at a
// steady rate, so it measures that and skips to just short of the next.
func climb(s *alert.Settings, sights []alert.Sight, tier alert.Tier) (ticks int, ok bool) {
	const day = 86400 * ai.TickRate
	var state alert.State
	for state.Tier < tier {
		before := state
		state.Perceive(s, ticks, sights)
		ticks++
		rate := state.Awareness - before.Awareness
		if state.Tier != before.Tier {
			continue
		}
		left := ((state.Tier + 1).Threshold() - state.Awareness) / rate
		if !(rate > 0) || left > day {
			return 0, false
		}
		skip := max(0, int(left)-1)
		ticks, state.Awareness = ticks+skip, state.Awareness+float64(float64(skip)*rate)
	}
	return ticks, true
}
