package scenes

import (
	"strconv"

	"sightline/ai/setting"
)

// Adopt writes into the document what the linked level says of the setting at a path, with an entry for its object or
// light if that has none, so that the setting can be changed there. s must be what the document resolves to now. It
// returns what the document then resolves to.
func (d *Document) Adopt(s *Scene, path string) (*Scene, error) {
	if s.Level == nil {
		return s, nil
	}
	p, err := s.editor().locate(path)
	if err != nil || len(p.steps) == 0 {
		return s, nil // setting the path reports what is wrong with it
	}
	version, settings := d.Version(), s.Level.Settings()
	switch {
	case p.object != nil:
		err = d.adoptEntry("objects", s.Level.Objects(), p.object.ID, p.steps)
	case p.archetype != nil:
		err = d.adoptArchetype(p.archetype, settings)
	case p.steps[0] == "lights" && len(p.steps) > 2:
		err = d.adoptEntry("lights", field(settings, "lights").List, field(p.own, "lights", p.steps[1], "id").Text, p.steps[2:])
	}
	if err != nil || d.Version() == version {
		return s, err
	}
	return d.Resolve()
}

func (d *Document) adoptEntry(key string, given []setting.Value, id string, steps []string) error {
	from, ok := placesByID(given)[id]
	if !ok {
		return nil
	}
	own := field(d.Value(), key).List
	entry, ok := placesByID(own)[id]
	if !ok {
		entry = len(own)
		if err := d.Insert([]string{key}, -1, setting.MapValue(setting.Entry{Key: "id", Value: setting.TextValue(id)})); err != nil {
			return err
		}
	}
	// Maps are laid over each other, so only the list, shape or single value on the way must be copied.
	for n, step := range steps {
		at := append([]string{key, strconv.Itoa(entry)}, steps[:n+1]...)
		v := field(given[from], steps[:n+1]...)
		own, written := d.Value().Get(at...)
		merges := v.Form == setting.IsMap && step != "shape"
		switch {
		case v.Form == setting.IsNull || written && (!merges || own.Form != setting.IsMap):
			return nil
		case !merges:
			return d.Set(at, v)
		}
	}
	return nil
}

// adoptArchetype writes out a built-in archetype, and gives one that a dump defines an entry to hold changes.
func (d *Document) adoptArchetype(a *archetype, settings setting.Value) error {
	at := []string{"archetypes", a.name}
	if _, written := d.Value().Get(at...); written || d.SharedIn(a.name) != "" {
		return nil
	}
	if _, dumped := settings.Get(at...); dumped {
		return d.Set(at, setting.MapValue())
	}
	return d.Set(at, a.source)
}
