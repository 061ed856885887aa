package scenes

import "sightline/ai/setting"

// Origin is the layer that a value comes from.
type Origin uint8

// The layers, lowest first.
const (
	FromDefault Origin = iota
	FromArchetype
	FromObject
	FromScene // a setting of the scene itself
)

func (o Origin) String() string { return [...]string{"default", "archetype", "object", "scene"}[o] }

// Found is what there is to know of one setting, or of a whole object, archetype or scene.
type Found struct {
	// Decl declares it. Sensors and properties are groups here, with a field for each, declared by its type.
	Decl *setting.Decl
	// Value is the effective value, as [setting.Fill] writes it.
	Value setting.Value
	// Absent is set within a group that is off, and for an entry that is not there yet. Value is then the default.
	Absent bool

	Origin    Origin
	Archetype string      // which one, for FromArchetype
	Pos       setting.Pos // where that layer says it, which may be in an included file
	Variant   string      // the applied variant, if that gives the value; Pos is then in the variant
	// Overridden is set when the layer that the path starts with is the origin, so that setting null would revert it.
	Overridden bool
	// Inherited is the value that the layers under that one give.
	Inherited setting.Value
	// ReplacedBy names a setting beside this one that takes its place, as a sensor's zones do its range.
	ReplacedBy string
}

// Lookup describes the setting at a path, which is as for [Scene.Set]. An id or an archetype's name alone gives the
// whole of it, and the empty path gives the scene's own settings. An error is a [setting.Problems].
func (s *Scene) Lookup(path string) (Found, error) {
	r := s.editor()
	p, err := r.locate(path)
	if err != nil {
		return Found{}, setting.Problems{{Path: path, Message: err.Error()}}
	}
	if len(p.steps) == 0 {
		return r.whole(p), nil
	}
	found := Found{Decl: p.decl, Value: p.value, Absent: p.absent}
	if p.steps[0] == "sensors" && len(p.steps) == 3 {
		found.ReplacedBy = replacement(field(p.merged, p.steps[1]), p.steps[2])
	} else if p.steps[0] == "at" && p.object != nil && len(p.object.Path) > 0 && p.object.BodyKind() != Static {
		found.ReplacedBy = "path"
	}
	found.Inherited = r.inheritedAt(p)
	layer := &archetype{source: p.own, parent: p.base}
	for a := layer; a != nil; a = a.parent {
		said, hides := says(p.top, field(a.source, p.steps[0]), p.steps[1:])
		if said.Form != setting.IsNull {
			found.Origin, found.Archetype, found.Pos = FromArchetype, a.name, said.Pos
			found.Variant = s.variantAt(said.Pos)
			if a == layer {
				found.Overridden = true
				found.Origin, found.Archetype = p.origin()
			}
		}
		if said.Form != setting.IsNull || hides || p.steps[0] == "extend" {
			break
		}
	}
	return found, nil
}

// inheritedAt returns what the layers under a place's own give it.
func (r *resolver) inheritedAt(p *place) setting.Value {
	if !p.absent && field(p.own, p.steps[0]).Form == setting.IsNull {
		return p.value
	}
	if v, ok := setting.Fill(p.top, p.under, r.names()).Get(p.steps[1:]...); ok {
		return v
	}
	return setting.Fill(p.decl, setting.Value{}, r.names())
}

// replacement returns the setting of a sensor that takes the place of another, if it has one.
func replacement(sensor setting.Value, name string) string {
	switch kind := field(sensor, "type").Text; {
	case kind == "optical" && (name == "range" || name == "fov") && len(field(sensor, "zones").List) > 0:
		return "zones"
	case kind == "sphere" && name == "radius" && field(sensor, "shape").Form == setting.IsMap:
		return "shape"
	}
	return ""
}

func (p *place) origin() (Origin, string) {
	switch {
	case p.object != nil:
		return FromObject, ""
	case p.archetype != nil:
		return FromArchetype, p.archetype.name
	}
	return FromScene, ""
}

// says returns what one layer's value has at steps. If that is nothing, hides reports whether the layer still keeps
// those under it from showing, by turning a group off or replacing a list.
func says(d *setting.Decl, v setting.Value, steps []string) (said setting.Value, hides bool) {
	for _, step := range steps {
		if v.Form == setting.IsNull {
			break
		}
		v = d.Expand(v)
		if v.Form == setting.IsText {
			return v, true // a word for a whole mask or curve
		}
		hides = hides || isFalse(v) || d.Kind != setting.KindGroup && d.Kind != setting.KindMap
		d, v = d.At(step), field(v, step)
	}
	return v, hides
}

func (r *resolver) whole(p *place) Found {
	d := *p.root()
	d.Name, d.Fields = p.owner().name, nil
	found := Found{Decl: &d, Value: setting.MapValue(), Inherited: setting.MapValue(), Pos: p.own.Pos, Overridden: true}
	found.Origin, found.Archetype = p.origin()
	for _, name := range p.root().FieldNames() {
		f, under, merged := r.layered(p, name)
		d.Fields = append(d.Fields, f)
		found.Value.Map = append(found.Value.Map, setting.Entry{Key: name, Value: setting.Fill(f, merged, r.names())})
		found.Inherited.Map = append(found.Inherited.Map, setting.Entry{Key: name, Value: setting.Fill(f, under, r.names())})
	}
	return found
}
