package model

import (
	"fmt"
	"slices"

	"sightline/internal/figure"
	"sightline/scenes"
)

// Subject is a level with some settings: what a check, a map or a search is about. A job may keep it.
type Subject struct {
	// Name says what it is, as in "the scene with 2 values tuned in Run 1".
	Name string

	scene *scenes.Scene
	set   Tunings
}

// SubjectKey is equal for subjects that give the same answers.
type SubjectKey struct {
	scene *scenes.Scene
	set   string
}

// Key tells subjects apart.
func (s Subject) Key() SubjectKey { return SubjectKey{s.scene, fmt.Sprint(s.set)} }

// Base returns the scene without the settings, which is enough to tell what objects it has.
func (s Subject) Base() *scenes.Scene { return s.scene }

// Scene returns the scene with the settings. It leaves out any that the scene's
// start has no place for, as those of an object that was spawned.
func (s Subject) Scene() *scenes.Scene {
	if scene, err := s.set.apply(s.scene); err == nil {
		return scene
	}
	scene := s.scene
	for _, t := range s.set {
		if next, err := scene.Set(t.Name, t.Value); err == nil {
			scene = next
		}
	}
	return scene
}

// Subject returns the level that is on the stage, with the values that were set in its run.
func (s *Stage) Subject() Subject {
	r := s.run
	if r == nil || r.drafted && r.session != nil {
		return s.DraftWith(r)
	}
	if !r.setKnown {
		r.set, r.setKnown = nil, true
		for _, entry := range r.rec.Commands() {
			r.set = r.set.with(Tunings(entry.Command.Set))
		}
	}
	subject := Subject{Name: "the scene of " + r.Name, scene: r.rec.Scene(), set: r.set}
	if n := len(r.set.Paths()); n > 0 {
		subject.Name += ", with " + figure.Count(n, "value") + " set in that run"
	}
	return subject
}

// DraftWith returns the document's scene with what was tuned in a run, which may be nil.
func (s *Stage) DraftWith(r *Run) Subject {
	subject := Subject{Name: "the scene" + variantOf(s.draft.Scene()), scene: s.draft.Scene()}
	if r != nil && len(r.Tuned()) > 0 {
		subject.set = slices.Clone(r.Tuned())
		subject.Name += " with " + figure.Count(len(subject.set.Paths()), "value") + " tuned in " + r.Name
	}
	return subject
}
