package check

import (
	"cmp"
	"fmt"
	"math"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/scenes"
)

// Result is the outcome of one expect line.
type Result struct {
	Expect scenes.Expect
	Name   string // the line's own name, or else what it claims
	Passed bool
	// Tick is the moment that decided the line. For something that never
	// happened, it is the moment that came nearest.
	Tick    int
	Message string // what happened, in a phrase

	Pos    setting.Pos // where the line is written; [Run] fills it in
	Number int         // its place among the scene's lines, from 1; [Run] fills it in
	Why    []string    // the reasons for a failure, a sentence each; [Run] fills them in

	// WithOld is how a line of a [Draft] from a fork fails with the old values. It is empty if it passes with those too.
	WithOld string

	unplayed bool // it failed for want of ticks, which no moment explains
}

// Evaluator judges expect lines while a run plays.
type Evaluator struct {
	trials []trial
	last   int
}

// trial is one line and what has been seen of it so far.
type trial struct {
	claim
	from, to int
	settled  bool // no later tick can change the result
	seen     bool // first and latest are set
	first    int  // tick observed
	latest   int
	measured bool    // a tick of the span gave a reading
	varied   bool    // not every reading was as near
	best     float64 // the highest nearness so far
	tick     int
	note     string
}

// NewEvaluator returns an evaluator of some lines. A span with no end of its own
// ends at the tick last, which is the scene's duration or a recording's end.
func NewEvaluator(lines []scenes.Expect, last int) *Evaluator {
	e := &Evaluator{trials: make([]trial, len(lines))}
	for i, line := range lines {
		t := trial{claim: claim{line}, from: ai.Ticks(line.From), to: last, best: math.Inf(-1)}
		if line.To != nil {
			t.to = ai.Ticks(*line.To)
		}
		e.trials[i], e.last = t, max(e.last, t.to)
	}
	return e
}

// Last returns the last tick of any span. Play that far to judge every line.
func (e *Evaluator) Last() int { return e.last }

// Observe takes in one tick and its events. Give it every tick, in order. It
// reports whether a later tick could still change a result, so it can serve as
// the visitor of a replay.
func (e *Evaluator) Observe(f sandbox.Frame, events []sandbox.Event) (more bool) {
	for i := range e.trials {
		if t := &e.trials[i]; !t.settled {
			t.observe(f, events)
			more = more || (!t.settled && f.Tick() < t.to)
		}
	}
	return more
}

func (t *trial) observe(f sandbox.Frame, events []sandbox.Event) {
	tick := f.Tick()
	if !t.seen {
		t.seen, t.first = true, tick
	}
	t.latest = tick
	if tick < t.from || tick > t.to {
		return
	}
	r, ok := t.read(f, events)
	if !ok {
		return
	}
	t.varied = t.varied || (t.measured && r.nearness != t.best)
	t.measured, t.settled = true, r.holds != t.always()
	// If nothing has come any nearer to happening, the latest tick counts, so that the whole span is there to be explained.
	if t.settled || r.nearness > t.best || (!t.varied && !t.always()) {
		t.best, t.tick, t.note = r.nearness, tick, t.describe(r)
	}
}

// Results returns a result for each line, in order. A line about a whole span
// fails unless all of that span was observed.
func (e *Evaluator) Results() []Result {
	results := make([]Result, len(e.trials))
	for i := range e.trials {
		results[i] = e.trials[i].result()
	}
	return results
}

// never starts the message of a line about something that did not happen.
const never = "it never does"

func (t *trial) result() Result {
	r := Result{Expect: t.Expect, Name: cmp.Or(t.Name, t.String()), Tick: t.tick, Passed: t.settled != t.always()}
	moment := fmt.Sprintf("at %s, %s", figure.Time(t.tick), t.note)
	switch {
	case t.settled:
		r.Message = moment
	case !t.seen:
		r.Passed, r.Message = false, "nothing was played"
	case t.from > t.to:
		r.Passed, r.Tick, r.unplayed = false, t.latest, true
		r.Message = fmt.Sprintf("the span starts at %s, after the run ends at %s", figure.Time(t.from), figure.Time(t.to))
	case t.latest < t.to || t.first > t.to || (t.from > 0 && t.first > t.from):
		r.Passed, r.Tick, r.unplayed = false, t.latest, true
		r.Message = fmt.Sprintf("the run covers %s to %s, which is not the whole span", figure.Time(t.first), figure.Time(t.latest))
	case !t.measured:
		r.Passed, r.Tick, r.Message = false, t.to, t.missing()
	case t.Event != nil, t.NeverEvent != nil:
		r.Message = "it never happens"
	case t.always():
		r.Message = "it holds; nearest to failing " + moment
	default:
		r.Message = never + "; nearest " + moment
	}
	return r
}
