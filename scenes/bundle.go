package scenes

import (
	"fmt"
	"maps"
	"slices"

	"sightline/ai/sensor"
	"sightline/ai/setting"
)

// Bundle is a scene that stands alone, as a recording stores it. It is JSON-serialisable.
type Bundle struct {
	Source setting.Value `json:"source"`
	// Spellings keeps how numbers and bools were written where JSON would write them otherwise, since 007 may be a
	// name. It is indexed by their order in Source.
	Spellings map[int]string    `json:"spellings,omitempty"`
	Files     map[string]string `json:"files,omitempty"`
	// Kinds declares the kinds of sensor in use, by type, or by TYPE:FILE for those that name a file.
	Kinds map[string]sensor.Declaration `json:"kinds,omitempty"`
	// Defaults holds the defaults that are not as they were first released, by the setting's path.
	Defaults map[string]setting.Value `json:"defaults,omitempty"`
}

// Source returns what the scene would be as a file, with every change by [Scene.Set] in it and every object written
// out with its id.
func (s *Scene) Source() setting.Value {
	source := s.source
	if names := s.archetypes.names; len(names) > 0 {
		entries := make([]setting.Entry, len(names))
		for i, name := range names {
			entries[i] = setting.Entry{Key: name, Value: s.archetypes.byName[name].source}
		}
		source = withBefore(source, setting.Entry{Key: "archetypes", Value: setting.MapValue(entries...)})
	}
	objects := make([]setting.Value, len(s.Objects))
	for _, o := range s.Objects {
		objects[o.Entry] = o.source
		if field(o.source, "id").Form == setting.IsNull {
			objects[o.Entry].Map = slices.Concat([]setting.Entry{{Key: "id", Value: setting.TextValue(o.ID)}}, o.source.Without([]string{"id"}).Map)
		}
	}
	return withBefore(source, setting.Entry{Key: "objects", Value: setting.ListValue(objects...)})
}

// withBefore adds an entry to the top level of a scene, ahead of the lines that refer to objects.
func withBefore(source setting.Value, e setting.Entry) setting.Value {
	i := slices.IndexFunc(source.Map, func(e setting.Entry) bool { return e.Key == "script" || e.Key == "on" || e.Key == "expect" })
	if i < 0 {
		i = len(source.Map)
	}
	source.Map = slices.Insert(slices.Clone(source.Map), i, e)
	return source
}

// Bundle returns the scene with everything that it depends on.
func (s *Scene) Bundle() Bundle {
	b := Bundle{Source: s.Source(), Files: s.Files, Spellings: map[int]string{}, Kinds: map[string]sensor.Declaration{}}
	b.Defaults = s.changedDefaults()
	if s.recorded != nil {
		maps.Copy(b.Kinds, s.recorded.kinds)
	}
	for key, kind := range s.kinds {
		b.Kinds[key] = kind.Declaration
	}
	n := 0
	respell(b.Source, func(v setting.Value) string {
		n++
		if v.Text != "" && v.Text != v.String() {
			b.Spellings[n] = v.Text
		}
		return v.Text
	})
	return b
}

// respell gives each number and bool in v, in order, the spelling that spell returns. It copies only what changes.
func respell(v setting.Value, spell func(setting.Value) string) (result setting.Value, changed bool) {
	if v.Form == setting.IsBool || v.Form == setting.IsNumber {
		was := v.Text
		v.Text = spell(v)
		return v, v.Text != was
	}
	for i := range v.List {
		if item, differs := respell(v.List[i], spell); differs {
			if !changed {
				v.List, changed = slices.Clone(v.List), true
			}
			v.List[i] = item
		}
	}
	for i := range v.Map {
		if item, differs := respell(v.Map[i].Value, spell); differs {
			if !changed {
				v.Map, changed = slices.Clone(v.Map), true
			}
			v.Map[i].Value = item
		}
	}
	return v, changed
}

// recorded is how a scene was opened from a bundle. It goes on applying to sensors that commands add.
type recorded struct {
	kinds    map[string]sensor.Declaration
	defaults map[string]setting.Value
	instead  map[*setting.Decl]*setting.Decl
	trust    bool
	viewOnly bool // no kind of sensor is to run
}

// Open resolves the bundle. It reads and writes no file. Unset settings have the defaults that it was made under, and
// no limit or check refuses what a release took: see [Scene.Overlooked].
//
// A kind of sensor that can't run here is replaced by [sensor.Absent] and listed in [Scene.Absent], so that a
// recording can still be viewed. That is so when this build lacks the kind, when the kind is made from a file and
// trust is false, and for all kinds when this build's no longer take the recorded settings.
func (b Bundle) Open(trust bool) (*Scene, error) {
	n := 0
	source, _ := respell(b.Source, func(setting.Value) string { n++; return b.Spellings[n] })
	instead := b.declarations()
	open := func(viewOnly bool) (*Scene, error) {
		how := &recorded{kinds: b.Kinds, defaults: b.Defaults, instead: instead, trust: trust, viewOnly: viewOnly}
		return (&resolver{replaying: true}).resolve(source, &Scene{Files: b.Files, recorded: how})
	}
	s, err := open(false)
	if err != nil {
		if viewed, failed := open(true); failed == nil {
			return viewed, nil
		}
	}
	return s, err
}

// standIn returns the kind to use in place of one that must not or cannot run, or nil if the real one can.
func (r *resolver) standIn(key string, v setting.Value) (*sensor.Kind, error) {
	if r.scene.recorded == nil {
		return nil, nil
	}
	name, _ := field(v, "type").Word()
	_, compiled := sensor.Lookup(name)
	if !r.scene.recorded.viewOnly && (compiled || key != name && r.scene.recorded.trust) {
		return nil, nil
	}
	declared, ok := r.scene.recorded.kinds[key]
	if !ok {
		return nil, fmt.Errorf("the recording does not declare the sensor type %q", key)
	}
	if err := declared.Settings.Validate(); err != nil {
		return nil, fmt.Errorf("the recording's declaration of the sensor type %q is faulty: %w", key, err)
	}
	// The common settings are decoded into this build's struct, so they go by this build's declaration.
	settings := new(*setting.Of[sensor.Common]())
	settings.Name, settings.Help = declared.Settings.Name, declared.Settings.Help
	for _, f := range declared.Settings.Fields {
		if settings.Field(f.Name) == nil {
			settings.Fields = append(slices.Clip(settings.Fields), f)
		}
	}
	declared.Settings = r.withRecordedAlerts(settings, key)
	r.scene.Absent = append(slices.Clip(r.scene.Absent), key)
	slices.Sort(r.scene.Absent)
	return sensor.Absent(declared), nil
}
