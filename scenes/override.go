package scenes

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// override works out some fields of o afresh, by laying them over base. fields are entries of own, which is all that
// the layer says; a null one takes what base says. It returns them merged and, for an archetype, the names of those
// that its objects must complete.
func (r *resolver) override(o *Object, w owner, base *archetype, own setting.Value, fields []setting.Entry) (merged []setting.Entry, incomplete []string) {
	d := objectDecl
	if w.archetype {
		d = archetypeDecl
	}
	o.side = r.scene.View == SideView
	rewire, reshape := false, false
	repath := slices.ContainsFunc(fields, func(e setting.Entry) bool { return e.Key == "path" || e.Key == "packed_path" }) && field(own, "path").Form == setting.IsNull
	if repath && !slices.ContainsFunc(fields, func(e setting.Entry) bool { return e.Key == "path" }) {
		fields = append(slices.Clip(fields), setting.Entry{Key: "path"})
	}
	merged = make([]setting.Entry, 0, len(fields)+2)
	for _, e := range fields {
		switch e.Key {
		case "sensors", "keys":
			rewire = true
			continue
		case "shape", "layer", "height", "colliders", "tiles", "one_way", "ladder":
			reshape = true
		}
		if under, ok := base.merged.Get(e.Key); ok {
			f := d.Field(e.Key)
			if f != nil && (e.Value.Form == setting.IsNull || f.Kind == setting.KindGroup || f.Kind == setting.KindMap) {
				r.inherit(own.Pos, weigh(&under))
			}
			e.Value = setting.Merge(f, under, e.Value)
		}
		merged = append(merged, e)
	}
	problems := setting.DecodeFields(d, merged, r.names(), o)
	for _, p := range problems {
		if group, ok := mayDefer(p); ok && w.archetype {
			incomplete = append(incomplete, group)
		} else {
			r.report(w, p)
		}
	}
	for i := range merged {
		r.checkField(o, w, &merged[i], problems)
	}
	if repath && field(own, "packed_path").Form != setting.IsNull && o.PackedPath != "" {
		r.unpackPath(o, w, own)
	}
	if reshape {
		o.assemble()
	}
	if rewire {
		rig := r.rigging(o, w, base, own)
		o.Sensors, o.Keys, o.Rig = rig.sensors, rig.keys, rig.rig
		merged = append(merged, setting.Entry{Key: "sensors", Value: rig.sensorSource}, setting.Entry{Key: "keys", Value: rig.keySource})
	}
	r.checkFooting(o, w, own)
	return merged, slices.Compact(incomplete)
}

var colorPattern = regexp.MustCompile(`^(#[0-9a-fA-F]{6})?$`)

// checkField applies the rules that a field's declaration can't state. decoded is what decoding it found.
func (r *resolver) checkField(o *Object, w owner, e *setting.Entry, decoded setting.Problems) {
	switch e.Key {
	case "path":
		if slices.ContainsFunc(decoded, func(p setting.Problem) bool { return topOf(p.Path) == "path" }) {
			return
		}
		for i := 1; i < len(o.Path); i++ {
			if now, before := o.Path[i].Time, o.Path[i-1].Time; now < before {
				r.fail(w, posOf(e.Value, strconv.Itoa(i)), "path."+strconv.Itoa(i), "the times of a path must be in order, but %v s follows %v s", now, before)
				return
			}
		}
	case "colliders":
		taken := map[string]setting.Pos{}
		for i, c := range o.Colliders {
			if c.ID == "" {
				continue
			}
			at := posOf(e.Value, strconv.Itoa(i), "id")
			r.claim(w, taken, "part id", c.ID, at)
			// An unnamed part goes by its number, which is one higher when the object has a shape of its own.
			if n, err := strconv.Atoi(c.ID); err == nil && strconv.Itoa(n) == c.ID {
				if o.Shape.Kind != geom.None {
					n--
				}
				if n == -1 && c.ID == "0" || n >= 0 && n < len(o.Colliders) && o.Colliders[n].ID == "" {
					r.fail(w, at, "colliders", "the part id %q is already the number of a part that has no id", c.ID)
				}
			}
		}
	case "tiles":
		if !slices.ContainsFunc(decoded, func(p setting.Problem) bool { return topOf(p.Path) == "tiles" }) {
			r.mergeTiles(o, w, e.Value.Pos)
		}
	case "color":
		if !colorPattern.MatchString(o.Color) {
			r.fail(w, e.Value.Pos, "color", `color must be like "#3fa7d6", in quotes, not %s`, e.Value.Brief())
		}
	case "properties":
		o.Properties = r.checkProperties(w, o.Properties)
	}
}

// checkProperties checks that each property is a bool, number, text or vector, and drops those that are unset.
func (r *resolver) checkProperties(w owner, properties setting.Map[setting.Value]) setting.Map[setting.Value] {
	properties = slices.DeleteFunc(properties, func(p setting.Named[setting.Value]) bool { return p.Value.Form == setting.IsNull })
	for _, p := range properties {
		d := propertyDecl("properties."+p.Name, p.Value)
		if d.Kind == setting.KindAny {
			r.fail(w, p.Value.Pos, d.Name, "%s must be true, false, a number, text or [x, y], not %s", d.Name, p.Value.Brief())
		}
		r.report(w, setting.Decode(d, p.Value, setting.Names{}, new(setting.Value))...)
	}
	return properties
}

// propertyDecl declares a property by the type of its value.
func propertyDecl(name string, v setting.Value) *setting.Decl {
	kinds := [...]setting.Kind{setting.IsBool: setting.KindBool, setting.IsNumber: setting.KindFloat, setting.IsText: setting.KindText,
		setting.IsList: setting.KindVec, setting.IsMap: ""}
	return &setting.Decl{Name: name, Kind: cmp.Or(kinds[v.Form], setting.KindAny)}
}

// assemble works out the object's parts.
func (o *Object) assemble() {
	o.Parts, o.PartIDs = nil, nil
	if o.Shape.Kind != geom.None {
		o.Parts = []physics2d.Collider{{Shape: o.Shape, Layer: o.Layer, Height: o.Height, OneWay: o.OneWay, Ladder: o.Ladder}}
	}
	if len(o.Colliders) > 0 {
		o.PartIDs = make([]string, len(o.Parts), len(o.Parts)+len(o.Colliders))
		o.Parts = slices.Grow(o.Parts, len(o.Colliders))
	}
	for _, c := range o.Colliders {
		if c.Layer == physics2d.NoLayer {
			c.Layer = o.Layer
		}
		o.Parts = append(o.Parts, physics2d.Collider{
			Shape:  c.Shape,
			Offset: geom.Pose{At: c.At, Facing: c.Facing},
			Layer:  c.Layer,
			Height: cmp.Or(c.Height, o.Height),
			OneWay: c.OneWay || o.OneWay,
			Ladder: c.Ladder || o.Ladder,
		})
		o.PartIDs = append(o.PartIDs, c.ID)
	}
	o.Parts = slices.Grow(o.Parts, len(o.tileParts))
	for _, part := range o.tileParts {
		part.Layer, part.Height, part.OneWay, part.Ladder = o.Layer, o.Height, o.OneWay, o.Ladder
		o.Parts = append(o.Parts, part)
		if o.PartIDs != nil {
			o.PartIDs = append(o.PartIDs, "")
		}
	}
	o.size = sizeOf(o.Parts)
}
