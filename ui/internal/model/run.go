package model

import (
	"cmp"
	"fmt"
	"time"

	"sightline/ai"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// tickBudget is how long one frame may spend playing. A scene that is too heavy
// for its speed plays slower, and the window stays quick.
const tickBudget = 25 * time.Millisecond

// take is one recording, and the session that is still adding to it, if one is.
type take struct {
	rec     *replay.Recording
	session *replay.Session
	player  *replay.Player
	shown   int // the tick that player is at
	tuned   Tunings
	history history
}

func (t *take) frame(tick int) (sandbox.Frame, error) {
	tick = min(max(tick, t.rec.First()), t.rec.Last())
	if t.session != nil && tick == t.rec.Last() {
		return t.session.Frame(), nil
	}
	var err error
	if t.player == nil {
		t.player, t.shown = t.rec.NewPlayer(), -1
	}
	if t.shown != tick {
		t.shown, err = tick, t.player.Seek(tick)
	}
	return t.player.Frame(), err
}

// Run is a recording with a cursor. While the cursor is at the end of one that
// is still being made, the run is live.
type Run struct {
	Playing bool
	// LoopFrom and LoopTo are the ticks that playing goes round. They are equal for no loop.
	LoopFrom, LoopTo int
	// File is where the recording was opened from or last saved to, if anywhere.
	File string

	stage    *Stage
	take     *take
	original *take // of a fork
	cursor   int
	owed     float64 // ticks that are due but not played yet
	problem  error
	events   []sandbox.Event
}

// Recording returns what the cursor moves over. A fork or a take-over replaces it.
func (r *Run) Recording() *replay.Recording { return r.take.rec }

// Original returns the recording that this one was forked or taken over from, or nil.
func (r *Run) Original() *replay.Recording {
	if r.original == nil {
		return nil
	}
	return r.original.rec
}

// Session returns the session that is adding to the recording, or nil.
func (r *Run) Session() *replay.Session { return r.take.session }

// Tick returns the cursor.
func (r *Run) Tick() int { return r.cursor }

// Live reports whether the next tick is simulated, and not replayed.
func (r *Run) Live() bool { return r.take.session != nil && r.cursor == r.take.rec.Last() }

// Problem says what is wrong with reading or storing the recording, if anything.
func (r *Run) Problem() error {
	if r.take.session != nil {
		return cmp.Or(r.problem, r.take.session.Err())
	}
	return r.problem
}

// Seek moves the cursor to the nearest tick that there is.
func (r *Run) Seek(tick int) {
	if tick = min(max(tick, r.take.rec.First()), r.take.rec.Last()); tick != r.cursor {
		r.cursor = tick
		r.stage.version++
	}
}

// Step pauses, and moves the cursor by some ticks. A live run grows.
func (r *Run) Step(ticks int) {
	if r.Playing = false; ticks < 0 {
		r.Seek(r.cursor + ticks)
	}
	for ; ticks > 0; ticks-- {
		r.tick()
	}
}

func (r *Run) frame() sandbox.Frame {
	f, err := r.take.frame(r.cursor)
	r.problem = cmp.Or(err, r.problem)
	return f
}

// Ghost returns the original at the cursor, or nil if there is none or it has ended.
func (r *Run) Ghost() *sandbox.Frame {
	if r.original == nil || r.cursor > r.original.rec.Last() {
		return nil
	}
	f, err := r.original.frame(r.cursor)
	if err != nil {
		return nil
	}
	return &f
}

// ShowFork puts a fork of the recording under the cursor, and keeps the original
// as a ghost. What the change sets counts as tuned, so that it can be kept.
func (r *Run) ShowFork(fork *replay.Recording, change replay.Change) {
	r.branch(&take{rec: fork, tuned: r.take.tuned.with(Tunings(change.Set))})
}

// TakeOver makes the run live from the cursor on. The original stays, as a ghost.
func (r *Run) TakeOver() error {
	if r.Live() {
		return nil
	}
	session, err := r.take.rec.Resume(r.cursor, r.stage.Options)
	if err != nil {
		return fmt.Errorf("can't take over at %.2f s: %w", ai.Seconds(r.cursor), err)
	}
	r.branch(&take{rec: session.Recording(), session: session, tuned: r.take.tuned})
	r.LoopFrom, r.LoopTo = 0, 0
	return nil
}

func (r *Run) branch(t *take) {
	if r.original == nil {
		r.original = r.take
	} else {
		r.close(r.take)
	}
	r.show(t)
}

// BackToOriginal drops the fork.
func (r *Run) BackToOriginal() {
	if r.original != nil {
		r.close(r.take)
		r.show(r.original)
		r.original = nil
	}
}

// DropOriginal goes on with the fork alone.
func (r *Run) DropOriginal() {
	r.close(r.original)
	r.original = nil
	r.stage.version++
}

func (r *Run) show(t *take) {
	r.take, r.problem = t, nil
	r.stage.version++
	r.Seek(r.cursor)
}

func (r *Run) close(t *take) {
	if t != nil && t.session != nil {
		r.problem = cmp.Or(t.session.Close(), r.problem)
		t.session = nil
	}
}

// apply takes over if need be, and runs a command.
func (r *Run) apply(c scenes.Command) error {
	if !r.Live() {
		if err := r.frame().Scene().CheckCommand(c); err != nil {
			return err
		}
	}
	if err := r.TakeOver(); err != nil {
		return err
	}
	r.stage.version++
	return r.take.session.Apply(c)
}

// tick moves the cursor on by one, and reports whether there was anywhere to go.
func (r *Run) tick() bool {
	if r.Live() {
		r.take.session.Step()
	} else if r.cursor >= r.take.rec.Last() {
		return false
	}
	r.Seek(r.cursor + 1)
	return true
}

func (r *Run) advance(seconds float64) {
	if !r.Playing {
		r.owed = 0
		return
	}
	// A frame's time is a hair under a tick as often as over it.
	const slack = 1e-6
	r.owed += seconds * ai.TickRate
	for start := time.Now(); r.Playing && r.owed >= 1-slack; r.owed-- {
		if time.Since(start) > tickBudget {
			r.owed = 0
			return
		}
		if r.LoopFrom < r.LoopTo && r.cursor >= r.LoopTo {
			r.Seek(r.LoopFrom)
			continue
		}
		if r.Playing = r.tick(); r.Playing && len(r.stage.afterTick) > 0 {
			r.events = r.take.rec.AppendEvents(r.events[:0], r.cursor, r.cursor)
			for _, pauses := range r.stage.afterTick {
				r.Playing = !pauses(r.frame(), r.events) && r.Playing
			}
		}
	}
}
