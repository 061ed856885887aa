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

// Run is a recording with a cursor. While the cursor is at the end of one that
// is still being made, the run is live.
type Run struct {
	Origin
	Playing bool
	// LoopFrom and LoopTo are the ticks that playing goes round. They are equal for no loop.
	LoopFrom, LoopTo int

	stage    *Stage
	rec      *replay.Recording
	session  *replay.Session // that is still adding to rec, if one is
	ended    *replay.Session // that no longer is, but whose journal guards unsaved work against a crash
	game     *game           // that is playing the session, if one is
	level    *scenes.Scene   // as a game's greeting made it, if the run or its original is a game's
	original *Run            // its earliest ancestor
	compared *Run
	drafted  bool // it began as the document's scene

	file        string
	done, saved work
	tuning      tuning
	history     history
	set         Tunings // by the recording's commands, if setKnown
	setKnown    bool

	player  *replay.Player
	shown   int // the tick that player is at
	cursor  int
	owed    float64 // ticks that are due but not played yet
	problem error
	events  []sandbox.Event
}

func (r *Run) frameAt(tick int) (sandbox.Frame, error) {
	if r.session != nil && tick == r.rec.Last() {
		return r.session.Frame(), nil
	}
	var err error
	if r.player == nil {
		r.player, r.shown = r.rec.NewPlayer(), -1
	}
	if r.shown != tick {
		r.shown, err = tick, r.player.Seek(tick)
	}
	return r.player.Frame(), err
}

// Recording returns what the cursor moves over.
func (r *Run) Recording() *replay.Recording { return r.rec }

// Reopen gives the run the same recording read again, as with other options.
func (r *Run) Reopen(rec *replay.Recording) {
	r.rec, r.player = rec, nil
	r.stage.version++
}

// Original returns the earliest run that this one descends from, or else itself.
func (r *Run) Original() *Run {
	if r.original == nil && r.Parent != nil {
		return r.Parent.Original()
	}
	return cmp.Or(r.original, r)
}

// Compared returns the run that shows beside this one as a ghost, or nil.
func (r *Run) Compared() *Run { return r.compared }

// CompareWith chooses the ghost: another run of the list, or nil for none.
func (r *Run) CompareWith(other *Run) {
	if r.compared != nil {
		r.compared.player = nil
	}
	r.compared = other
	r.stage.version++
}

// Session returns the session that is adding to the recording, or nil.
func (r *Run) Session() *replay.Session { return r.session }

// Tick returns the cursor.
func (r *Run) Tick() int { return r.cursor }

// Live reports whether the next tick is simulated, and not replayed.
func (r *Run) Live() bool { return r.session != nil && r.cursor == r.rec.Last() }

// Problem says what is wrong with reading or storing the recording, if anything.
func (r *Run) Problem() error {
	if r.session != nil {
		return cmp.Or(r.problem, r.session.Err())
	}
	return r.problem
}

// Seek moves the cursor to the nearest tick that there is.
func (r *Run) Seek(tick int) {
	tick = min(max(tick, r.rec.First()), r.rec.Last())
	if tick != r.cursor {
		r.cursor = tick
		r.stage.version++
	}
}

// Step pauses, and moves the cursor by some ticks. A live run grows.
func (r *Run) Step(ticks int) {
	r.Playing = false
	if ticks < 0 {
		r.Seek(r.cursor + ticks)
	}
	if r.game != nil && ticks > 0 && r.Live() {
		r.Hold(true)
		r.game.clock.Step(ticks)
		return
	}
	for ; ticks > 0; ticks-- {
		r.tick()
	}
}

func (r *Run) frame() sandbox.Frame {
	f, err := r.frameAt(min(r.cursor, r.rec.Last()))
	r.problem = cmp.Or(err, r.problem)
	return f
}

// Ghost returns the compared run at the cursor, or nil if there is none or it lacks that tick.
func (r *Run) Ghost() *sandbox.Frame {
	other := r.compared
	if other == nil || r.cursor < other.rec.First() || r.cursor > other.rec.Last() {
		return nil
	}
	f, err := other.frameAt(r.cursor)
	if err != nil {
		return nil
	}
	return &f
}

// TakeOver puts on the stage a new run that is live from the cursor on, unless this one is live. This one stays, as its ghost.
func (r *Run) TakeOver() error {
	if r.Live() {
		return nil
	}
	session, err := r.rec.Resume(r.cursor, r.stage.Options)
	if err != nil {
		return fmt.Errorf("can't take over at %.2f s: %w", ai.Seconds(r.cursor), err)
	}
	playing := r.Playing
	next := r.stage.Add(session.Recording(), Origin{Kind: TakenOver, Parent: r, Change: replay.Change{At: r.cursor + 1}})
	next.session, next.tuning, next.drafted = session, r.pastTuning(), r.drafted && r.session != nil
	r.stage.show(next)
	next.Playing, next.LoopFrom, next.LoopTo = playing, 0, 0
	return nil
}

// end stops the run from growing, unless a game is playing it.
func (r *Run) end() {
	if r.game != nil {
		return
	}
	r.ended, r.session = cmp.Or(r.session, r.ended), nil
	if r.Unsaved() == "" {
		r.dropJournal()
	}
}

// dropJournal deletes the journal of a run that has ended.
func (r *Run) dropJournal() {
	if r.ended != nil {
		r.problem = cmp.Or(r.ended.Close(), r.problem)
		r.ended = nil
	}
}

// apply runs a command in the run that is on the stage, which it first takes over if need be.
func (s *Stage) apply(c scenes.Command) error {
	if s.run.game != nil {
		if err := s.run.reachGame(c); err != nil {
			return err
		}
	}
	if !s.run.Live() {
		if err := s.Scene().CheckCommand(c); err != nil {
			return err
		}
	}
	if err := s.run.TakeOver(); err != nil {
		return err
	}
	r := s.run
	s.version++
	if err := r.session.Apply(c); err != nil {
		return err
	}
	r.set = r.set.with(Tunings(c.Set))
	switch {
	case c.Reload != nil: // a script's text is in its own file
	case len(c.Set) > 0 && len(s.keepable(Tunings(c.Set))) == len(c.Set):
		r.done.tunings++
	default:
		r.Touch()
	}
	return nil
}

// tick moves the cursor on by one, and reports whether there was anywhere to go.
func (r *Run) tick() bool {
	if r.Live() && r.game == nil {
		r.session.Step()
	} else if r.cursor >= r.rec.Last() {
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
	if r.Live() {
		r.Hold(false)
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
		if r.Live() && r.game != nil {
			r.owed = 0
			return
		}
		r.Playing = r.tick() && !r.tellHooks()
	}
}

// tellHooks shows the tick at the cursor to those who asked, and reports whether any of them wants to pause.
func (r *Run) tellHooks() (pause bool) {
	if len(r.stage.afterTick) == 0 {
		return false
	}
	r.events = r.rec.AppendEvents(r.events[:0], r.cursor, r.cursor)
	f := r.frame()
	for _, pauses := range r.stage.afterTick {
		pause = pauses(f, r.events) || pause
	}
	return pause
}
