package model

import (
	"math"
	"slices"
	"strings"

	"sightline/scenes"
)

// step is one gesture in a run. A run's log only grows, so undoing is more commands.
type step struct {
	label                   string
	undo, redo              []scenes.Command
	subjects                []string // of each command in redo
	tunedBefore, tunedAfter Tunings
}

// note adds a command. One that is about the same things as an earlier one
// replaces it, so a drag is undone by a single command.
func (s *step) note(c scenes.Command, inverse func() scenes.Command) {
	subject := strings.Join(c.Set.Names(), "\n")
	if c.Teleport != nil {
		subject = c.Teleport.Object
	}
	if i := slices.Index(s.subjects, subject); i >= 0 {
		s.redo[i] = c
		return
	}
	s.subjects, s.redo = append(s.subjects, subject), append(s.redo, c)
	if back := inverse(); back.Teleport != nil || len(back.Set) > 0 {
		s.undo = slices.Insert(s.undo, 0, back)
	}
}

// history holds the steps of a run that can be undone and redone, the next of each last.
type history struct{ undo, redo []step }

func (h *history) add(s step, tuned Tunings) {
	if len(s.redo) > 0 {
		s.tunedAfter = tuned
		h.undo, h.redo = append(h.undo, s), nil
	}
}

// replay applies commands.
func (r *Run) replay(commands []scenes.Command) error {
	for _, c := range commands {
		if err := r.apply(c); err != nil {
			return err
		}
	}
	return nil
}

// UndoLabel names what Undo would take back, or is empty if there is nothing.
// In a run, only what was changed in the run can be undone.
func (s *Stage) UndoLabel() string {
	if s.run == nil {
		return s.draft.doc.UndoLabel()
	}
	return lastLabel(s.run.take.history.undo)
}

// RedoLabel names what Redo would repeat, or is empty if there is nothing.
func (s *Stage) RedoLabel() string {
	if s.run == nil {
		return s.draft.doc.RedoLabel()
	}
	return lastLabel(s.run.take.history.redo)
}

func lastLabel(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}

// Undo takes back the last gesture.
func (s *Stage) Undo() error {
	if s.settle(); s.run == nil {
		s.draft.doc.Undo()
		return nil
	}
	h := s.run.take.history
	if len(h.undo) == 0 {
		return nil
	}
	last := h.undo[len(h.undo)-1]
	return s.run.travel(last.undo, last.tunedBefore, history{h.undo[:len(h.undo)-1], append(h.redo, last)})
}

// Redo repeats the gesture that was last undone.
func (s *Stage) Redo() error {
	if s.settle(); s.run == nil {
		s.draft.doc.Redo()
		return nil
	}
	h := s.run.take.history
	if len(h.redo) == 0 {
		return nil
	}
	last := h.redo[len(h.redo)-1]
	return s.run.travel(last.redo, last.tunedAfter, history{append(h.undo, last), h.redo[:len(h.redo)-1]})
}

func (r *Run) travel(commands []scenes.Command, tuned Tunings, h history) error {
	if err := r.replay(commands); err != nil {
		return err
	}
	r.take.tuned, r.take.history = tuned, h
	return nil
}

// Round returns x to three decimals, so that a dragged value is short in the file.
func Round(x float64) float64 { return math.Round(x*1000)/1000 + 0 }
