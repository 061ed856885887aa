package scenes

import (
	"slices"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/scenes/level"
)

// OpenLevel reads a level for a new scene, as [level.Open] does, and gives its objects their custom properties.
func OpenLevel(link level.Link, read level.ReadFunc) (*level.Level, error) {
	l, err := level.Open(link, nil, read)
	if err != nil {
		return nil, err
	}
	return withProperties(l, l.Scene(".", true), Options{}), nil
}

// withProperties gives a level's objects their custom properties. Each one that names a setting is tried in the scene
// that the level is to join, so that no value in a map can stop that scene from loading.
func withProperties(l *level.Level, source setting.Value, o Options) *level.Level {
	var trial *resolver
	own := field(source, "objects").List
	places := placesByID(own)
	return l.WithProperties(objectDecl, func(object setting.Value) setting.Problems {
		if mentions := appendScriptMentions(nil, object, nil); mentions != nil {
			return setting.Problems{{Path: strings.Join(mentions[0], "."), Message: "a level cannot name a script"}}
		}
		if trial == nil {
			trial = newTrial(underlay(source, l, setting.Pos{}), o)
		}
		id := field(object, "id").Text
		if i, ok := places[id]; ok {
			object = overlay(objectDecl, object, own[i])
		}
		return trial.tryObject(id, object)
	})
}

// newTrial returns a resolver that knows a scene's layers, archetypes and ids, and is ready to build objects.
func newTrial(source setting.Value, o Options) *resolver {
	r := &resolver{options: o, loading: true, scene: &Scene{source: source, kinds: map[string]*sensor.Kind{}}}
	r.readLayers()
	r.listArchetypes(field(source, "archetypes"))
	r.listObjects(r.objectSources(source))
	if !r.stopped {
		r.buildArchetypes()
	}
	return r
}

// tryObject builds an object, and returns its problems with paths and messages that leave out its id.
func (r *resolver) tryObject(id string, source setting.Value) setting.Problems {
	r.problems, r.reported, r.stopped, r.inherited = nil, nil, false, 0
	r.buildObject(&Object{ID: id, source: source})
	for i, p := range r.problems {
		r.problems[i].Path, r.problems[i].Message = strings.TrimPrefix(p.Path, id+"."), strings.TrimPrefix(p.Message, id+": ")
	}
	return r.problems
}

// overlay lays a scene's entry over a level's. Their sensors merge too, which declarations alone can't do.
func overlay(d *setting.Decl, under, over setting.Value) setting.Value {
	merged := setting.Merge(d, under, over)
	for _, e := range field(over, "sensors").Map {
		below := field(under, "sensors", e.Key)
		kind := field(e.Value, "type")
		if was := field(below, "type"); kind.Form == setting.IsNull || was.Form == setting.IsNull || was.Equal(kind) {
			merged = merged.With([]string{"sensors", e.Key}, mergeMaps(below, e.Value))
		}
	}
	return merged
}

// mergeMaps lays one value over another, entry by entry wherever both are maps and no shapes.
func mergeMaps(under, over setting.Value) setting.Value {
	if over.Form == setting.IsNull {
		return under
	}
	if under.Form != setting.IsMap || over.Form != setting.IsMap {
		return over
	}
	over.Map = slices.Clone(over.Map)
	for _, e := range under.Map {
		if own := field(over, e.Key); e.Key != "shape" || own.Form == setting.IsNull {
			over = over.With([]string{e.Key}, mergeMaps(e.Value, own))
		}
	}
	return over
}
