package model

import (
	"crypto/sha256"
	"errors"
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
	kept                    *keeping // set, with no commands, for Keep
}

const keepLabel = "Keep tuned values"

// keeping is what Keep did: the digests of the document's text before and after, and the tuning that it cleared.
type keeping struct {
	before, after digest
	tuning        tuning
}

type digest = [sha256.Size]byte

// text returns the digest of the document, and of what its included files give it.
func (s *Stage) text() digest {
	text := slices.Clip(s.draft.doc.Bytes())
	for _, file := range s.draft.doc.Included() {
		text = append(text, file.Value.String()...)
	}
	return sha256.Sum256(text)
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
func (s *Stage) replay(commands []scenes.Command) error {
	for _, c := range commands {
		if err := s.apply(c); err != nil {
			return err
		}
	}
	return nil
}

// UndoLabel names what Undo would take back, or is empty if there is nothing.
// In a run, only what was changed in the run, or kept from it, can be undone.
func (s *Stage) UndoLabel() string {
	if s.run == nil {
		return s.draft.doc.UndoLabel()
	}
	return lastLabel(s.run.history.undo)
}

// RedoLabel names what Redo would repeat, or is empty if there is nothing.
func (s *Stage) RedoLabel() string {
	if s.run == nil {
		return s.draft.doc.RedoLabel()
	}
	return lastLabel(s.run.history.redo)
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
	h := s.run.history
	if len(h.undo) == 0 {
		return nil
	}
	last := h.undo[len(h.undo)-1]
	h = history{slices.Clip(h.undo[:len(h.undo)-1]), append(slices.Clip(h.redo), last)}
	if k := last.kept; k != nil {
		return s.travelKeep(k.after, k.before, s.draft.doc.Undo, k.tuning, h)
	}
	return s.travel(last.undo, last.tunedBefore, h)
}

// Redo repeats the gesture that was last undone.
func (s *Stage) Redo() error {
	if s.settle(); s.run == nil {
		s.draft.doc.Redo()
		return nil
	}
	h := s.run.history
	if len(h.redo) == 0 {
		return nil
	}
	last := h.redo[len(h.redo)-1]
	h = history{append(slices.Clip(h.undo), last), slices.Clip(h.redo[:len(h.redo)-1])}
	if k := last.kept; k != nil {
		return s.travelKeep(k.before, k.after, s.draft.doc.Redo, nil, h)
	}
	return s.travel(last.redo, last.tunedAfter, h)
}

// travel undoes or redoes a step. It does so at the run's end, since only there is the step sure to be in force.
func (s *Stage) travel(commands []scenes.Command, tuned Tunings, h history) error {
	s.run.Seek(s.run.rec.Last())
	if err := s.replay(commands); err != nil {
		return err
	}
	s.run.setTuned(tuned)
	s.run.history = h
	return nil
}

// travelKeep undoes or redoes Keep, by a step of the document's own history.
func (s *Stage) travelKeep(from, to digest, step func() bool, t tuning, h history) error {
	if s.text() != from || from != to && !step() {
		return errors.New("the scene has changed since the values were kept: stop the run, and undo there")
	}
	s.run.tuning, s.run.history = t, h
	s.run.done.tunings++
	s.version++
	return nil
}

// Round returns x to three decimals, so that a dragged value is short in the file.
func Round(x float64) float64 { return math.Round(x*1000)/1000 + 0 }
