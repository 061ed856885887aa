// Package watch asks a frame's real sensors about an imagined intruder, at one
// spot or over a whole grid.
package watch

import (
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/faction"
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
	for o := range f.Actors() {
		if o.Spec.Rig == nil || !o.Present || o.Open || o.Leash.Returning || o.Spec.ID == q.Intruder.ID {
			continue
		}
		hostile := f.Scene().Attitude(o.Spec, q.Intruder) == faction.Hostile ||
			(q.Intruder.Disguise != nil && f.Scene().Factions().Between(o.Spec.Team, q.Intruder.Disguise.As) == faction.Hostile)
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
	named      bool            // maker is of this intruder
	maker      sensor.Imagined // of footsteps; ears do not ask how well it is lit
	noise      sensor.Noise
	controller sensor.Controller
	input      alert.Input
}

var ghost = ai.NewEntity(sensor.Ghost, 0)

// Look chooses the spot for the questions that follow.
func (e *Eye) Look(f sandbox.Frame, intruder *scenes.Object, at geom.Vec) {
	e.named = e.named && e.intruder == intruder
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
	return w.counts(signal)
}

// counts returns the strength of a signal, unless the watcher takes it for no enemy, as a disguise makes it.
func (w *Watcher) counts(signal sensor.Signal) float64 {
	if !signal.Enemy && w.Feed != &tripwire {
		return 0
	}
	return signal.Strength
}

// Hears returns how loud a watcher that listens finds a footstep at a stance's full speed.
func (e *Eye) Hears(w *Watcher, stance stealth.Stance) float64 {
	radius := e.intruder.Stances.Of(stance).Footsteps
	if w.Agent.At.DistSq(e.at) >= radius*radius {
		return 0
	}
	e.noise = sensor.Noise{Sound: sensor.Footstep, Position: e.at, Radius: radius, Source: ghost, Tick: e.frame.Tick()}
	if !e.named {
		e.maker, e.named = e.frame.Imagine(e.intruder, geom.Pose{}, stance, 0), true
	}
	e.maker.Pose.At, e.maker.Exposure.Stance = e.at, stance
	signal, _ := e.frame.Preview(&e.controller, w.Agent, w.Index, sensor.Question{Imagined: &e.maker, Noise: &e.noise}).Of(ghost)
	return w.counts(signal)
}

// Senses is Hears for a watcher that listens, and Sees for any other.
func (e *Eye) Senses(w *Watcher, gait Gait) float64 {
	if w.Config.Listens() {
		return e.Hears(w, gait.Stance)
	}
	return e.Sees(w, gait)
}

// Recall returns the answer that is kept in one of a survey's slots for the cell
// being visited. If there is none, it asks and keeps that, in single precision.
func (e *Eye) Recall(w *Watcher, slot int, ask func() float64) float64 {
	if w.view.answers == nil {
		return ask()
	}
	answer := e.answer(w, slot)
	if *answer < 0 {
		*answer = float32(ask())
	}
	return float64(*answer)
}

// Recalls reports whether an answer is kept in a slot, and is above 0.
func (e *Eye) Recalls(w *Watcher, slot int) bool { return w.Steady() && *e.answer(w, slot) > 0 }

func (e *Eye) answer(w *Watcher, slot int) *float32 {
	return &w.view.answers[(int(w.view.starts[e.row])+e.column)*e.slots+slot]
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

// Input returns one agent's findings as its alert takes them. What is heard is a share of a footstep. The slices are reused.
func (e *Eye) Input(findings []Finding, share float64) alert.Input {
	e.input = alert.Input{Sights: e.input.Sights[:0], Noises: e.input.Noises[:0]}
	for _, f := range findings {
		if f.Config.Listens() {
			e.input.Noises = append(e.input.Noises, alert.Noise{Stimulus: alert.Stimulus{Strength: f.Strength * share, Means: alert.Heard}, Feed: f.Feed})
		} else {
			e.input.Sights = append(e.input.Sights, alert.Sight{Stimulus: alert.Stimulus{Strength: f.Strength}, Feed: f.Feed})
		}
	}
	return e.input
}

// TicksTo returns for how many ticks the findings must stand to take the first
// of their agents from unaware to a tier. It is false if they never do. What is
// heard is a footstep on the first tick, and another with each stride of the gait.
func (e *Eye) TicksTo(tier alert.Tier, gait Gait, findings []Finding) (least int, ever bool) {
	for len(findings) > 0 {
		n := SameAgent(findings)
		if ticks, ok := e.climb(tier, gait, findings[:n]); ok && (!ever || ticks < least) {
			least, ever = ticks, true
		}
		findings = findings[n:]
	}
	return least, ever
}

// climb is TicksTo for the findings of one agent.
func (e *Eye) climb(tier alert.Tier, gait Gait, findings []Finding) (ticks int, ok bool) {
	const longestStride = 60 * ai.TickRate
	input, beat := e.Input(findings, 1), 1
	if len(input.Noises) > 0 {
		beat = max(1, int(min(math.Ceil(e.intruder.Stealth.Stride/gait.Speed*ai.TickRate-1e-9), longestStride)))
	}
	return findings[0].Agent.Spec.Alert.TicksTo(tier, input, beat)
}
