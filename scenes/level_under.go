package scenes

import (
	"slices"

	"sightline/ai/setting"
	"sightline/scenes/level"
)

// Over returns the scene with another beneath it, as a scene file under level would be: its layers are added, and its
// archetypes, objects and lights show wherever s does not say otherwise. If s links a dump, beneath takes its place.
// No file is read, so beneath may name no level or script. A variant from [Scene.WithVariant] is applied to the whole.
func (s *Scene) Over(beneath setting.Value) (*Scene, error) {
	if s.unvaried != nil {
		whole, err := s.unvaried.Over(beneath)
		if err != nil {
			return nil, err
		}
		return whole.WithVariant(s.AppliedVariant)
	}
	l, err := level.FromScene(beneath)
	if err != nil {
		return nil, asProblems(err)
	}
	source, over := s.Source(), &Scene{Files: s.Files, Level: s.Level, Art: s.Art, recorded: s.recorded}
	if s.Level != nil && s.Level.IsDump() {
		source, over.Level = withoutLevel(source, s.Level), l
	}
	r := new(resolver)
	if !r.checkNoScripts(l) {
		return nil, r.err()
	}
	return r.resolve(underlay(source, l, beneath.Pos), over)
}

// checkNoScripts refuses a level with a script sensor, since a level is only data.
func (r *resolver) checkNoScripts(l *level.Level) bool {
	all := l.Settings().With([]string{"objects"}, setting.ListValue(l.Objects()...))
	mentions := slices.DeleteFunc(appendScriptMentions(nil, all, nil), func(at []string) bool {
		return len(at) > 1 && at[len(at)-2] == "properties"
	})
	for _, at := range mentions {
		name := field(all, at...)
		r.fail(owner{}, name.Pos, "level", "a level cannot name a script such as %s; give that sensor in the scene that links it", name.Brief())
	}
	return len(mentions) == 0
}

// underlay returns source with what a level gives written out in it. What has no position of its own gets at.
func underlay(source setting.Value, l *level.Level, at setting.Pos) setting.Value {
	archetypes := field(source, "archetypes")
	for _, e := range l.Settings().Map {
		own := field(source, e.Key)
		switch e.Key {
		case "layers":
			source = withLayers(source, e.Value.List, l.IsDump())
		case "lights":
			source = withEntries(source, e.Key, settingsDecl.Field(e.Key).Elem, e.Value.List, at)
		case "archetypes":
			for _, a := range e.Value.Map {
				archetypes = withArchetype(archetypes, a.Key, overlay(archetypeDecl, a.Value, field(own, a.Key)))
			}
		default:
			under := placed(e.Value, at)
			if d := settingsDecl.Field(e.Key); d != nil {
				under = setting.Merge(d, under, own)
			}
			source = source.With([]string{e.Key}, under)
		}
	}
	for _, e := range l.Archetypes() {
		if _, own := archetypes.Get(e.Key); !own {
			archetypes = withArchetype(archetypes, e.Key, placed(e.Value, at))
			source = withLayers(source, []setting.Value{setting.TextValue("character")}, false)
		}
	}
	if archetypes.Form != setting.IsNull {
		source = source.With([]string{"archetypes"}, archetypes)
	}
	return withEntries(source, "objects", objectDecl, l.Objects(), at)
}

// withArchetype leaves archetypes that are not a map as they are, to be reported.
func withArchetype(archetypes setting.Value, name string, v setting.Value) setting.Value {
	if archetypes.Form != setting.IsMap && archetypes.Form != setting.IsNull {
		return archetypes
	}
	return archetypes.With([]string{name}, v)
}

// withLayers adds the layers that a scene lacks. In a scene that lists none they follow the default ones, or lead.
func withLayers(source setting.Value, added []setting.Value, lead bool) setting.Value {
	layers := field(source, "layers")
	if layers.Form == setting.IsNull {
		layers = settingsDecl.Field("layers").Default
		if lead {
			layers, added = setting.ListValue(added...), layers.List
			source = source.With([]string{"layers"}, layers)
		}
	}
	for _, layer := range added {
		if layers.Form == setting.IsList && !slices.ContainsFunc(layers.List, layer.Equal) {
			layers.List = append(slices.Clip(layers.List), layer)
			source = source.With([]string{"layers"}, layers)
		}
	}
	return source
}

// withEntries adds a level's objects or lights after the scene's own. One of the scene's with the same id is laid over it.
func withEntries(source setting.Value, key string, d *setting.Decl, added []setting.Value, at setting.Pos) setting.Value {
	entries := field(source, key)
	if entries.Form != setting.IsList && entries.Form != setting.IsNull {
		return source
	}
	entries.Form, entries.List = setting.IsList, slices.Clone(entries.List)
	own := placesByID(entries.List)
	for _, o := range added {
		id := field(o, "id").Text
		if i, ok := own[id]; ok {
			pos := entries.List[i].Pos
			entries.List[i] = overlay(d, placed(o, at), entries.List[i])
			entries.List[i].Pos = pos
			delete(own, id) // so that a second with this id is reported
		} else {
			entries.List = append(entries.List, placed(o, at))
		}
	}
	return source.With([]string{key}, entries)
}

func placesByID(entries []setting.Value) map[string]int {
	places := map[string]int{}
	for i, o := range entries {
		if id, ok := field(o, "id").Word(); ok {
			places[id] = i
		}
	}
	return places
}

// placed gives a map and its fields a position if it has none, so that a problem with them points at the level setting.
func placed(v setting.Value, at setting.Pos) setting.Value {
	if v.Pos.Line > 0 {
		return v
	}
	v.Pos, v.Map = at, slices.Clone(v.Map)
	for i := range v.Map {
		v.Map[i].KeyPos, v.Map[i].Value.Pos = at, at
	}
	return v
}

// withoutLevel takes out of a scene's source the objects, lights and archetypes that a level put in. What the scene
// has changed of them stays.
func withoutLevel(source setting.Value, l *level.Level) setting.Value {
	settings := l.Settings()
	for key, given := range map[string][]setting.Value{"objects": l.Objects(), "lights": field(settings, "lights").List} {
		places := placesByID(given)
		var kept []setting.Value
		for _, o := range field(source, key).List {
			id := field(o, "id")
			if i, ok := places[id.Text]; !ok {
				kept = append(kept, o)
			} else if own := changes(o, given[i]); len(own.Map) > 0 {
				kept = append(kept, own.With([]string{"id"}, id))
			}
		}
		if len(given) > 0 {
			source = source.With([]string{key}, setting.ListValue(kept...))
		}
	}
	for _, a := range field(settings, "archetypes").Map {
		at := []string{"archetypes", a.Key}
		source = source.With(at, changes(field(source, at...), a.Value))
	}
	return source
}

// changes returns the fields of a map that differ from another's.
func changes(now, was setting.Value) setting.Value {
	now.Map = slices.DeleteFunc(slices.Clone(now.Map), func(e setting.Entry) bool { return e.Value.Equal(field(was, e.Key)) })
	for i, e := range now.Map {
		if under := field(was, e.Key); e.Key != "shape" && e.Value.Form == setting.IsMap && under.Form == setting.IsMap {
			now.Map[i].Value = changes(e.Value, under)
		}
	}
	return now
}
