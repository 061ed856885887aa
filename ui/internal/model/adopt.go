package model

import (
	"errors"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/scenes"
)

// adoptFromGame writes into the document the objects, archetypes and lights that some values are for, where only a
// game's run has them. So the document still stands alone, and it wins over the game's greeting from then on.
func (s *Stage) adoptFromGame(r *Run, values Tunings) error {
	if r.level == nil {
		return nil
	}
	level := r.level.Unvaried() // or the variant would be applied to its own values
	f, err := r.frameAt(r.rec.Last())
	if err != nil {
		return err
	}
	a := adoption{draft: s.draft, level: level, source: level.Source(), run: f.Scene()}
	for _, t := range values {
		steps := strings.Split(t.Name, ".")
		switch _, isObject := a.run.Index(steps[0]); {
		case len(steps) > 2 && steps[0] == "objects":
			a.object(steps[1])
		case len(steps) > 2 && steps[0] == "archetypes":
			a.archetype(steps[1])
		case len(steps) > 2 && steps[0] == "lights":
			a.light(steps[1])
		case isObject:
			a.object(steps[0])
		default:
			a.archetype(steps[0])
		}
	}
	if len(a.taken) > 0 {
		a.layers()
		s.draft.Resolve()
	}
	return a.err
}

// adoption copies entries from a game's level to a document.
type adoption struct {
	draft      *Draft
	level, run *scenes.Scene
	source     setting.Value // the level's
	taken      []string
	err        error
}

// take reports whether an entry is new to this adoption.
func (a *adoption) take(key string) bool {
	if slices.Contains(a.taken, key) {
		return false
	}
	a.taken = append(a.taken, key)
	return true
}

func (a *adoption) add(list string, entry setting.Value) {
	own, _ := a.draft.doc.Value().Get(list)
	a.err = errors.Join(a.err, a.draft.doc.Insert([]string{list}, len(own.List), entry))
}

func (a *adoption) archetype(name string) {
	source, given := a.source.Get("archetypes", name)
	if _, known := a.draft.written.Archetype(name); known || !given || !a.take("archetypes."+name) {
		return
	}
	if parent, extends := source.Get("extend"); extends {
		a.archetype(parent.Text)
	}
	a.err = errors.Join(a.err, a.draft.doc.Set([]string{"archetypes", name}, source))
}

func (a *adoption) object(id string) {
	i, played := a.run.Index(id)
	if _, known := a.draft.written.Index(id); known || !played || !a.take("objects."+id) {
		return
	}
	o := a.run.Objects[i]
	// One that the game spawned is out of the world until the game does so again.
	entry := setting.MapValue(
		setting.Entry{Key: "id", Value: setting.TextValue(id)},
		setting.Entry{Key: "archetype", Value: setting.TextValue(o.Archetype)},
		setting.Entry{Key: "present", Value: setting.BoolValue(false)},
	)
	if i, inLevel := a.level.Index(id); inLevel {
		objects, _ := a.source.Get("objects")
		entry = objects.List[a.level.Objects[i].Entry]
	}
	a.archetype(o.Archetype)
	if o.Party != nil {
		a.object(o.Party.Leader)
	}
	a.add("objects", entry)
}

func (a *adoption) light(id string) {
	named := func(l stealth.Light) bool { return l.ID == id }
	if i := slices.IndexFunc(a.level.Lights, named); i >= 0 && !slices.ContainsFunc(a.draft.written.Lights, named) && a.take("lights."+id) {
		lights, _ := a.source.Get("lights")
		a.add("lights", lights.List[i])
	}
}

func (a *adoption) layers() {
	if layers, given := a.source.Get("layers"); given && !slices.Equal(a.level.Layers, a.draft.written.Layers) {
		a.err = errors.Join(a.err, a.draft.doc.Set([]string{"layers"}, layers))
	}
}
