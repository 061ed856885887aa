package model

import (
	"fmt"
	"slices"

	"sightline/sandbox/replay"
	"sightline/scenes"
)

// The most that the list holds. Past either, runs with no unsaved work go, oldest first.
const (
	MaxRuns     = 20
	maxRunBytes = 512 << 20
)

// Kind says how a run was made. A run is named after its kind unless it is given a name.
type Kind string

// The kinds of run.
const (
	Played    Kind = "Run"       // live, from the scene's start
	TakenOver Kind = "Take-over" // live, from a moment of its parent
	Opened    Kind = "Recording"
	Forked    Kind = "What if"
	Swept     Kind = "Sweep"
	Routed    Kind = "Route"
	Hunted    Kind = "Finding"
	Checked   Kind = "Check"
	Linked    Kind = "Game" // played by a game, over the link
)

// Origin says where a run came from.
type Origin struct {
	Kind Kind
	Name string
	// Parent is the run that it was made from, for as long as that is in the list.
	Parent *Run
	// Change is how it differs from its parent, or else from the scene. A take-over has only At.
	Change replay.Change

	// For a sweep's cell:
	Scene   *scenes.Scene // as it was swept, unless a run was
	Unswept replay.Change // Change without the values that were swept, which leaves the phase
}

// Runs returns the runs that are kept, oldest first. Don't change the slice.
func (s *Stage) Runs() []*Run { return s.runs }

// Has reports whether a run is in the list.
func (s *Stage) Has(r *Run) bool { return slices.Contains(s.runs, r) }

// Add puts a recording in the list, without showing it. A run with a parent is compared with it.
func (s *Stage) Add(rec *replay.Recording, o Origin) *Run {
	if o.Name == "" {
		s.named[o.Kind]++
		o.Name = fmt.Sprint(o.Kind, " ", s.named[o.Kind])
	}
	if variant := rec.Scene().AppliedVariant; variant != "" {
		o.Name += " (" + variant + ")"
	}
	for name, n := o.Name, 2; slices.ContainsFunc(s.runs, func(r *Run) bool { return r.Name == o.Name }); n++ {
		o.Name = fmt.Sprintf("%s (%d)", name, n)
	}
	if !s.Has(o.Parent) {
		o.Parent = nil
	}
	r := &Run{Origin: o, stage: s, rec: rec, cursor: rec.First(), compared: o.Parent}
	if o.Parent != nil {
		r.original, r.level = o.Parent.Original(), o.Parent.level
	}
	s.runs = append(s.runs, r)
	for _, old := range s.Surplus() {
		if old.Unsaved() == "" {
			s.Remove(old)
		}
	}
	return r
}

// Fork adds what a change has made of a run. What the change sets counts as tuned, so that it can be kept.
func (s *Stage) Fork(parent *Run, fork *replay.Recording, change replay.Change) *Run {
	tuned := parent.tuning.changed(change.At, s.keepable(Tunings(change.Set)))
	r := s.Add(fork, Origin{Kind: Forked, Parent: parent, Change: change})
	r.tuning = tuned
	return r
}

// Surplus returns the runs that must go for the list to be within its limits. Add removes any
// that it can, so those that are left have unsaved work, and the user must be asked.
func (s *Stage) Surplus() (surplus []*Run) {
	count, bytes := len(s.runs), int64(0)
	var spare, parents, unsaved []*Run
	for i, r := range s.runs {
		bytes += r.rec.Size()
		newest := s.runs[len(s.runs)-1]
		switch {
		case i == len(s.runs)-1 || r.game != nil || r == newest.Parent || r == s.last || s.run != nil && r == s.run.compared: // in use
		case r.Unsaved() != "":
			unsaved = append(unsaved, r)
		case slices.ContainsFunc(s.runs, func(child *Run) bool { return child.Parent == r || child.original == r }):
			parents = append(parents, r)
		default:
			spare = append(spare, r)
		}
	}
	for _, r := range slices.Concat(spare, parents, unsaved) {
		if count <= MaxRuns && bytes <= s.maxBytes {
			break
		}
		surplus, count, bytes = append(surplus, r), count-1, bytes-r.rec.Size()
	}
	return surplus
}

// Remove takes a run out of the list, with no question. If it is on the stage, its parent or else the scene takes its place.
func (s *Stage) Remove(r *Run) {
	if s.run == r && r.Parent != nil {
		s.Switch(r.Parent)
	} else if s.run == r {
		s.leave()
	}
	r.end()
	r.dropJournal()
	s.runs = slices.DeleteFunc(slices.Clone(s.runs), func(kept *Run) bool { return kept == r })
	forget := func(links ...**Run) {
		for _, link := range links {
			if *link == r {
				*link = nil
			}
		}
	}
	for _, kept := range s.runs {
		forget(&kept.Parent, &kept.original, &kept.compared)
	}
	forget(&s.last)
	// Whoever still holds the run must not hold the others through it.
	r.Parent, r.original, r.compared, r.player = nil, nil, nil, nil
	s.version++
}

// Switch shows a run of the list, paused. Between runs of one original, the cursor and the loop stay.
// The run that was on the stage keeps all that it has, and if it was live it can go on later.
func (s *Stage) Switch(r *Run) {
	if r != s.run {
		s.settle()
		s.show(r)
	}
}

func (s *Stage) show(r *Run) {
	if was := s.run; was != nil && was.Original() == r.Original() {
		r.Seek(was.cursor)
		r.LoopFrom, r.LoopTo = was.LoopFrom, was.LoopTo
	}
	s.run, s.last = r, r
	s.draft.showVariant(r.rec.Scene().AppliedVariant) // so that what is kept from the run goes to its own variant
	s.rest()
}

// leave goes to edit mode.
func (s *Stage) leave() {
	s.settle()
	s.run = nil
	s.rest()
}

// rest pauses every run, and frees the decoded state of those that are out of view.
func (s *Stage) rest() {
	s.dropLaunch()
	s.version++
	for _, r := range s.runs {
		r.Playing = false
		if s.run == nil || r != s.run && r != s.run.compared {
			r.player = nil
		}
	}
}

// Show switches to a recording's run, which it first adds if need be.
func (s *Stage) Show(rec *replay.Recording) *Run {
	if i := slices.IndexFunc(s.runs, func(r *Run) bool { return r.rec == rec }); i >= 0 {
		s.Switch(s.runs[i])
	} else {
		s.Switch(s.Add(rec, Origin{Kind: Opened}))
	}
	return s.run
}

// Unsaved returns the runs that have work which is in no file.
func (s *Stage) Unsaved() []*Run {
	return slices.DeleteFunc(slices.Clone(s.runs), func(r *Run) bool { return r.Unsaved() == "" })
}
