package model

import (
	"errors"
	"slices"

	"sightline/ai/setting"
	"sightline/sandbox/trace"
	"sightline/scenes"
)

// Clock is a game's, which the window can only ask to stop and go.
type Clock interface {
	Pause(paused bool)
	Step(frames int)
}

// game is what a run has while a game is playing it.
type game struct {
	*trace.Run
	clock   Clock
	held    bool // the window has paused the game
	follows bool // the cursor goes along with the ticks that still come while it is held
}

var (
	errGameMoves = errors.New("the game decides what happens in this run; only settings can be changed here")
	errGameClock = errors.New("the game owns the clock of this run, so restart it in the game")
)

// AddGame lists a run that a game has begun to play. level is its scene as the game's greeting made it, and tuned
// what was set in that since. The game's side must call Grown after each tick, and Unlink after the last.
func (s *Stage) AddGame(played *trace.Run, clock Clock, level *scenes.Scene, tuned Tunings) *Run {
	session := played.Session()
	r := s.Add(session.Recording(), Origin{Kind: Linked, Name: played.Greeting.Title()})
	r.session, r.game, r.level, r.tuning = session, &game{Run: played, clock: clock}, level, tuning{{0, tuned}}
	r.Touch()
	return r
}

// Game returns what a game is playing into the run, or nil if none is.
func (r *Run) Game() *trace.Run {
	if r.game == nil {
		return nil
	}
	return r.game.Run
}

// Grown takes note of a tick that the game has played. A cursor that was following it goes along.
func (r *Run) Grown() {
	r.Touch()
	if r.cursor != r.rec.Last()-1 || r.stage.run != r || !r.Playing && !r.game.follows {
		return
	}
	r.Seek(r.cursor + 1)
	if r.Playing && r.tellHooks() {
		r.Playing = false
		r.Hold(true)
		r.game.follows = false
	}
}

// Unlink ends a game's run, which stays as a recording.
func (r *Run) Unlink() {
	r.Playing = r.Playing && !r.Live()
	r.game = nil
	r.end()
	if !r.stage.Has(r) {
		r.dropJournal()
	}
	r.stage.version++
}

// Held reports whether the window has paused the run's game.
func (r *Run) Held() bool { return r.game != nil && r.game.held }

// Hold pauses the run's game, or lets it go on. A run with no game ignores it.
func (r *Run) Hold(held bool) {
	if g := r.game; g != nil {
		if g.held != held {
			g.clock.Pause(held)
		}
		g.held, g.follows = held, held
	}
}

// Pause stops playing. At the end of a game's run it stops the game too; farther back, the game goes on.
func (r *Run) Pause() {
	r.Playing = false
	if r.Live() {
		r.Hold(true)
	}
}

// GoLive shows a game's run at its end, and follows the game from there.
func (s *Stage) GoLive(r *Run) {
	s.Switch(r)
	r.goLive()
}

func (r *Run) goLive() {
	r.Seek(r.rec.Last())
	r.Playing, r.LoopFrom, r.LoopTo = !r.Held(), 0, 0
	r.Hold(r.Held())
}

// reachGame makes a game's run ready for a command, which can take effect only at its end.
func (r *Run) reachGame(c scenes.Command) error {
	if len(c.Set) == 0 && c.Reload == nil {
		return errGameMoves
	}
	if !r.Live() {
		r.goLive()
	}
	return nil
}

// tuneGames gives values that were kept from another run, such as a fork, to the game that is playing.
func (s *Stage) tuneGames(kept Tunings, from *Run) {
	for _, r := range s.runs {
		if r.game == nil || r == from {
			continue
		}
		for _, t := range kept {
			_ = r.session.Apply(Tunings{t}.command()) // the game's scene may lack what the value is for
		}
		r.setTuned(slices.DeleteFunc(slices.Clone(r.Tuned()), func(t setting.Named[setting.Value]) bool { return kept.Touches(t.Name) }))
	}
}

// Inherit makes the run answer for the tuned values that it has from an earlier one.
func (r *Run) Inherit(earlier *Run) {
	r.done.tunings += earlier.done.tunings - earlier.saved.tunings
	earlier.WaiveTuned()
}
