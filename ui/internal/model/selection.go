package model

import (
	"maps"
	"slices"
	"strings"

	"sightline/scenes"
)

// Selection is what is picked, hidden and locked. Each thing is named by the
// start of its settings' paths: an object by its id, a light as "lights.ID" or
// "lights.INDEX", and an archetype as "archetypes.NAME". Ids hold no dots.
type Selection struct {
	// Hovered is the object under the mouse. Set it every frame.
	Hovered string
	// Hidden things are not drawn, but still take part. Neither they nor Locked
	// ones can be picked on the canvas.
	Hidden, Locked map[string]bool

	picked []string
}

// NewSelection returns a selection of nothing.
func NewSelection() *Selection {
	return &Selection{Hidden: map[string]bool{}, Locked: map[string]bool{}}
}

// All returns what is picked, oldest first. Don't change it.
func (s *Selection) All() []string { return s.picked }

// Objects returns the ids of the objects that are picked.
func (s *Selection) Objects() []string {
	return slices.DeleteFunc(slices.Clone(s.picked), func(name string) bool { return strings.Contains(name, ".") })
}

// Primary returns what was picked last, or "".
func (s *Selection) Primary() string {
	if len(s.picked) == 0 {
		return ""
	}
	return s.picked[len(s.picked)-1]
}

// Has reports whether a thing is picked.
func (s *Selection) Has(name string) bool { return slices.Contains(s.picked, name) }

// Set picks these things and nothing else.
func (s *Selection) Set(names ...string) { s.picked = slices.Clone(names) }

// Toggle adds a thing, or takes it out.
func (s *Selection) Toggle(name string) {
	if i := slices.Index(s.picked, name); i >= 0 {
		s.picked = slices.Delete(slices.Clone(s.picked), i, i+1)
	} else {
		s.picked = append(slices.Clip(s.picked), name)
	}
}

// Pickable reports whether a thing can be picked on the canvas.
func (s *Selection) Pickable(name string) bool { return !s.Hidden[name] && !s.Locked[name] }

// Rename follows a thing to its new name.
func (s *Selection) Rename(from, to string) {
	if i := slices.Index(s.picked, from); i >= 0 {
		s.picked = slices.Clone(s.picked)
		s.picked[i] = to
	}
	for _, marks := range []map[string]bool{s.Hidden, s.Locked} {
		marks[to] = marks[from]
		delete(marks, from)
	}
}

// Prune drops what the scene no longer has, so that a new thing of the same name starts out plain.
func (s *Selection) Prune(scene *scenes.Scene) {
	gone := func(name string) bool {
		if !strings.Contains(name, ".") {
			_, ok := scene.Index(name)
			return !ok
		}
		_, err := scene.Lookup(scene.Path(name, ""))
		return err != nil
	}
	for _, marks := range []map[string]bool{s.Hidden, s.Locked} {
		maps.DeleteFunc(marks, func(name string, _ bool) bool { return gone(name) })
	}
	if slices.ContainsFunc(s.picked, gone) {
		s.picked = slices.DeleteFunc(slices.Clone(s.picked), gone)
	}
}
