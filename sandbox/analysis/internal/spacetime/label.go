package spacetime

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/physics2d"
	"sightline/sandbox/analysis/internal/watch"
)

// label is the best known way to be at one place at one step.
type label struct {
	breached bool    // somebody got to the tier on the way
	move     move    // that led here
	exposure float64 // all the awareness caused so far, as if none were capped or forgotten
	effort   float64 // metres, with surcharges that keep a route plain
	minds    [2]mind // the agents that are most aware
}

// move is a way and an index into the search's stances.
type move uint8

func newMove(way, stance int) move { return move(way | stance<<4) }
func (m move) way() int            { return int(m & 15) }
func (m move) stance() int         { return int(m >> 4) }

// mind is an agent's alert, in brief.
type mind struct {
	settings  *alert.Settings
	awareness float64
	body      physics2d.BodyID
	deadline  int32
	sawAt     int32 // the latest step
	tier      alert.Tier
}

func (m *mind) state() alert.State {
	return alert.State{Enabled: m.settings != nil, Tier: m.tier, Awareness: m.awareness, Deadline: int(m.deadline)}
}

func (m *mind) become(s *alert.State) {
	m.awareness, m.tier, m.deadline = s.Awareness, s.Tier, int32(s.Deadline)
	if !s.Enabled {
		*m = mind{}
	}
}

// effortWorth is the exposure that a metre of effort is worth: so little that
// effort only settles ties.
const effortWorth = 1e-7

// cost ranks finished routes.
func (l *label) cost() float64 {
	const breach = 1e4
	cost := l.exposure + float64(l.effort*effortWorth)
	if l.breached {
		cost += breach
	}
	return cost
}

// rank ranks unfinished ones, for which it is better to have been forgotten, or
// to be forgotten sooner. It adds less than mostUnrest to the cost.
func (l *label) rank() float64 {
	const tickWorth = 1e-6
	a, b := &l.minds[0], &l.minds[1]
	return l.cost() + a.awareness + b.awareness + min(1, float64(float64(a.deadline+b.deadline)*tickWorth))
}

const mostUnrest = 4

// forget lets the agents' timers run to a tick.
func (l *label) forget(tick int) {
	for i := range l.minds {
		for m := &l.minds[i]; m.settings != nil && tick >= int(m.deadline); {
			state := m.state()
			state.Decay(m.settings, int(m.deadline))
			m.become(&state)
		}
	}
}

// mindOf returns an agent's mind, in place of the calmer one if it has none.
func (l *label) mindOf(w *watch.Watcher) *mind {
	m := &l.minds[0]
	if other := &l.minds[1]; m.body != w.Agent.Body && (other.body == w.Agent.Body || other.awareness < m.awareness) {
		m = other
	}
	if m.body != w.Agent.Body {
		*m = mind{settings: &w.Agent.Spec.Alert, body: w.Agent.Body, sawAt: -2}
	}
	return m
}

// suffer applies one step of one agent's findings, all heard or all seen, by
// the alert's own rules. strides is the share of a footstep that the step makes.
func (s *search) suffer(l *label, eye *watch.Eye, findings []watch.Finding, step int, strides float64) {
	first, tick := findings[0], step*s.StepTicks
	m := l.mindOf(first.Watcher)
	input := eye.Input(findings, strides)
	if !first.Config.Listens() {
		// A signal stands until the next pulse, so any sighting may last an
		// interval longer than the intruder is in view.
		input.Lasting = s.StepTicks
		if int(m.sawAt) < step-1 {
			input.Lasting += ai.Ticks(first.Config.Interval)
		}
		m.sawAt = int32(step)
	}
	state, calm := m.state(), alert.State{}
	state.Step(m.settings, tick, input, nil)
	calm.Step(m.settings, tick, input, nil)
	l.exposure, l.breached = l.exposure+calm.Awareness, l.breached || state.Tier >= s.Tier
	m.become(&state)
}
