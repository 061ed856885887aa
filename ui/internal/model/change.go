package model

import (
	"errors"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// ErrRunning is the error for a change that only the document can take, while a run is on.
var ErrRunning = errors.New("stop the run first: this changes the scene's file")

// gesture is an undo step that is still being made.
type gesture struct {
	label string
	step  step // in a run
}

// Begin starts a gesture: every change until End is one undo step. It ends any gesture that is open.
func (s *Stage) Begin(label string) {
	s.settle()
	s.gesture = &gesture{label: label}
	if s.run == nil {
		s.draft.doc.Begin(label)
	} else {
		s.gesture.step = step{label: label, tunedBefore: s.run.tunedAtCursor()}
	}
}

// End closes the gesture. If the scene's file would not load with it, it is taken back, and the error says why.
func (s *Stage) End() error {
	g := s.gesture
	if g == nil {
		return nil
	}
	if s.run != nil {
		s.gesture = nil
		s.run.history.add(g.step, s.run.Tuned())
		return nil
	}
	changed := len(s.draft.pending) > 0
	err := s.draft.flush()
	if err == nil && changed {
		err = s.draft.Problem()
	}
	if err != nil {
		s.Cancel()
		return err
	}
	s.gesture = nil
	s.draft.doc.End()
	return nil
}

// settle ends a gesture whose control has gone. One that fails is taken back, which shows.
func (s *Stage) settle() { _ = s.End() }

// Busy reports whether a gesture is open.
func (s *Stage) Busy() bool { return s.gesture != nil }

// Cancel takes back the gesture.
func (s *Stage) Cancel() {
	g := s.gesture
	s.gesture = nil
	if g == nil {
		return
	}
	if s.run == nil {
		s.draft.doc.Cancel()
		s.draft.Resolve()
	} else if len(g.step.redo) > 0 && s.replay(g.step.undo) == nil {
		s.run.setTuned(g.step.tunedBefore)
	}
}

// during runs a change in the open gesture, or else as a gesture of its own.
func (s *Stage) during(label string, change func() error) error {
	if s.gesture != nil {
		return change()
	}
	s.Begin(label)
	if err := change(); err != nil {
		s.Cancel()
		return err
	}
	return s.End()
}

// Set changes the setting at a path, as for [scenes.Scene.Set]: in the document in
// edit mode, and otherwise in the run, which is taken over if it is not live.
func (s *Stage) Set(path string, v setting.Value) error {
	return s.SetAll(Tunings{{Name: path, Value: v}})
}

// SetAll is Set for several settings. If any is refused, none changes.
func (s *Stage) SetAll(values Tunings) error {
	if len(values) == 0 {
		return nil
	}
	return s.during("Set "+values[0].Name, func() error {
		if s.run == nil {
			return s.draft.set(values)
		}
		if s.run.game != nil && !s.run.Live() {
			s.run.goLive()
		}
		before := s.Scene()
		values, _, err := values.ordered(before)
		if err != nil {
			return err
		}
		if err := s.apply(values.command()); err != nil {
			return err
		}
		s.run.setTuned(s.run.Tuned().with(s.keepable(values)))
		s.gesture.step.note(values.command(), func() scenes.Command { return values.inverse(before).command() })
		return nil
	})
}

// SetMany is SetAll as one named undo step, for values that are in an order which the scene takes. In edit mode it
// takes time in proportion to their number.
func (s *Stage) SetMany(label string, values Tunings) error {
	if s.run != nil {
		return s.during(label, func() error { return s.SetAll(values) })
	}
	return s.Edit(label, func(*scenes.Document) error { return s.draft.write(values) })
}

// Teleport puts an object somewhere in the run, as a step that can be undone.
func (s *Stage) Teleport(id string, to geom.Pose) error {
	o, ok := s.Frame().Find(id)
	if !ok || s.run == nil {
		return errors.New("no run has an object called " + id)
	}
	command := func(pose geom.Pose) scenes.Command {
		return scenes.Command{Teleport: &scenes.Teleport{Object: id, To: pose.At, Facing: &pose.Facing}}
	}
	there, back := command(to), command(o.Pose)
	return s.during("Move "+id, func() error {
		if err := s.apply(there); err != nil {
			return err
		}
		s.gesture.step.note(there, func() scenes.Command { return back })
		return nil
	})
}

// Edit changes the document's structure, as when an object is added. It is taken
// back if it fails or the scene would not load. In a run it gives ErrRunning.
func (s *Stage) Edit(label string, change func(*scenes.Document) error) error {
	if s.run != nil {
		return ErrRunning
	}
	return s.during(label, func() error {
		err := s.draft.editable()
		if err == nil {
			err = s.draft.flush()
		}
		if err == nil {
			err = s.draft.restructure(change)
		}
		if err == nil {
			err = s.draft.Problem()
		}
		if err != nil {
			s.Cancel()
		}
		return err
	})
}

// Do runs a command that is part of play, such as a noise. It starts a run or
// takes over as need be, and cannot be undone.
func (s *Stage) Do(c scenes.Command) error {
	s.Start()
	return s.apply(c)
}

// Tuned returns what was set in this run and is not in the document.
func (s *Stage) Tuned() Tunings {
	if s.run == nil {
		return nil
	}
	return s.run.Tuned()
}

// Keep writes what was tuned to the document, as one undo step. The run goes on.
func (s *Stage) Keep() error {
	s.settle()
	if len(s.Tuned()) == 0 {
		return nil
	}
	run, tuned, before := s.run, s.Tuned(), s.text()
	s.run = nil
	err := s.during(keepLabel, func() error {
		if err := s.adoptFromGame(run, tuned); err != nil {
			return err
		}
		return s.draft.set(tuned)
	})
	s.run = run
	if err != nil {
		return err
	}
	kept := step{label: keepLabel, kept: &keeping{before, s.text(), run.tuning}}
	run.history = history{undo: append(run.history.undo, kept)}
	for _, r := range s.runs {
		if tuned.covers(r.Tuned()) {
			r.WaiveTuned()
		}
	}
	run.tuning = nil
	s.tuneGames(tuned, run)
	return nil
}
