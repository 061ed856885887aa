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
	"sightline/sandbox/analysis/internal/grid"
	"sightline/scenes"
)

// Watcher is a sensor that can raise its agent's alert about the intruder.
type Watcher struct {
	Agent  sandbox.Object
	Index  int // in the agent's rig
	Config *sensor.Config
	Feed   *alert.Feed

	patch grid.Patch // beyond which it finds nothing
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
			if len(buf) < cap(buf) {
				w.patch = buf[:len(buf)+1][len(buf)].patch // keep its memory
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

// Eye puts questions to sensors. Give each goroutine its own.
type Eye struct {
	controller sensor.Controller
	imagined   sensor.Imagined
	noise      sensor.Noise
	sights     []alert.Sight
}

var ghost = ai.NewEntity(sensor.Ghost, 0)

// Imagine puts the intruder at a spot for the questions that follow, and
// returns how well it is hidden there.
func (e *Eye) Imagine(f sandbox.Frame, intruder *scenes.Object, at geom.Vec, gait Gait) stealth.Exposure {
	e.imagined = f.Imagine(intruder, geom.Pose{At: at, Facing: intruder.Facing}, gait.Stance, gait.Speed)
	return e.imagined.Exposure
}

// Sees returns how strongly a watcher detects the imagined intruder.
func (e *Eye) Sees(f sandbox.Frame, w *Watcher) float64 {
	if w.Config.Listens() {
		return 0
	}
	signal, _ := f.Preview(&e.controller, w.Agent, w.Index, sensor.Question{Imagined: &e.imagined}).Of(ghost)
	return signal.Strength
}

// AppendSeen appends the watchers that detect the imagined intruder.
func (e *Eye) AppendSeen(buf []Finding, f sandbox.Frame, watchers []*Watcher) []Finding {
	for _, w := range watchers {
		if strength := e.Sees(f, w); strength > 0 {
			buf = append(buf, Finding{w, strength})
		}
	}
	return buf
}

// AppendHeard appends the watchers that hear a footstep.
func (e *Eye) AppendHeard(buf []Finding, f sandbox.Frame, watchers []*Watcher, source ai.Entity, at geom.Vec, radius float64) []Finding {
	e.noise = sensor.Noise{Sound: sensor.Footstep, Position: at, Radius: radius, Source: source, Tick: f.Tick()}
	for _, w := range watchers {
		if !w.Config.Listens() || w.Agent.At.DistSq(at) >= radius*radius {
			continue
		}
		if signal, ok := f.Preview(&e.controller, w.Agent, w.Index, sensor.Question{Noise: &e.noise}).Of(source); ok {
			buf = append(buf, Finding{w, signal.Strength})
		}
	}
	return buf
}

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
