package model

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
)

// tuning is what was tuned in a run as time went on, so that a run which branches
// from it takes only the values that were in force there. It never changes.
type tuning []tunedFrom

// tunedFrom is all the tuned values, from the first tick that is played with them.
type tunedFrom struct {
	tick   int
	values Tunings
}

func (t tuning) latest() Tunings {
	if len(t) == 0 {
		return nil
	}
	return t[len(t)-1].values
}

// through returns the part that is in force up to a tick.
func (t tuning) through(tick int) tuning {
	n, _ := slices.BinarySearchFunc(t, tick+1, func(from tunedFrom, tick int) int { return from.tick - tick })
	return t[:n:n]
}

// then returns the tuning with other values from a tick on.
func (t tuning) then(tick int, values Tunings) tuning {
	return append(t.through(tick-1), tunedFrom{tick, values})
}

// changed returns the tuning with more values that hold from a tick on.
func (t tuning) changed(tick int, more Tunings) tuning {
	changed := t.then(tick, t.through(tick).latest().with(more))
	for _, later := range t[len(t.through(tick)):] {
		changed = append(changed, tunedFrom{later.tick, later.values.with(more)})
	}
	return changed
}

// Tuned returns what was set in the run and is not in the document.
func (r *Run) Tuned() Tunings { return r.tuning.latest() }

// TunedByHand returns the tuned values that did not come with the run's origin.
func (r *Run) TunedByHand() Tunings {
	return slices.DeleteFunc(slices.Clone(r.Tuned()), func(t setting.Named[setting.Value]) bool {
		return Tunings(r.Change.Set).covers(Tunings{t})
	})
}

// tunedAtCursor returns what a change at the cursor would add to.
func (r *Run) tunedAtCursor() Tunings {
	if r.game != nil {
		return r.Tuned() // it goes to the game, wherever the cursor is
	}
	return r.pastTuning().latest()
}

// pastTuning returns the part of the tuning that a take-over at the cursor has.
func (r *Run) pastTuning() tuning {
	if r.cursor == r.rec.Last() {
		return r.tuning // with what waits for the next tick
	}
	return r.tuning.through(r.cursor)
}

// spawned reports whether a path is about an object that came during the run on the stage.
func (s *Stage) spawned(path string) bool {
	now := s.Scene()
	if s.run == nil || len(now.Objects) == len(s.run.rec.Scene().Objects) {
		return false
	}
	id, _ := now.SplitPath(path)
	i, isObject := now.Index(id)
	return isObject && i >= len(s.run.rec.Scene().Objects)
}

// keepable returns the values that the document has a place for, which are all but those of spawned objects.
func (s *Stage) keepable(values Tunings) Tunings {
	return slices.DeleteFunc(slices.Clone(values), func(t setting.Named[setting.Value]) bool {
		return s.spawned(t.Name)
	})
}

// setTuned replaces the tuned values from the next tick on.
func (r *Run) setTuned(values Tunings) { r.tuning = r.tuning.then(r.rec.Last()+1, values) }

// covers reports whether every one of some values is among ts.
func (ts Tunings) covers(others Tunings) bool {
	for _, other := range others {
		if v, given := ts.command().Set.Get(other.Name); !given || !v.Equal(other.Value) {
			return false
		}
	}
	return true
}

// Describe lists the first few values, a line each.
func (ts Tunings) Describe() string {
	const listed = 8
	var lines []string
	for _, t := range ts[:min(len(ts), listed)] {
		lines = append(lines, t.Name+" = "+t.Value.Brief())
	}
	if len(ts) > listed {
		lines = append(lines, fmt.Sprintf("and %d more", len(ts)-listed))
	}
	return strings.Join(lines, "\n")
}
