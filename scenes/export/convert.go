package export

import (
	"slices"
	"strconv"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

// converter rewrites settings by their declarations, so that a custom sensor's
// are converted like any other.
type converter struct {
	Conventions
	layers []string
	leaf   func(path string, v setting.Value, unit string) // is told each setting that holds no others
}

// convert returns a value, which has been filled, as the engine needs it.
func (c *converter) convert(d *setting.Decl, v setting.Value, path string) setting.Value {
	if d.Optional && v.Form == setting.IsBool && !v.Bool && d.Kind != setting.KindBool {
		v = setting.Value{}
	}
	switch {
	case v.Form == setting.IsMap && (d.Kind == setting.KindGroup || d.Kind == setting.KindMap):
		return c.group(d, v, path)
	case v.Form == setting.IsList && d.Kind == setting.KindList && d.Elem.Kind != setting.KindText:
		items := make([]setting.Value, len(v.List))
		for i, item := range v.List {
			items[i] = c.convert(d.Elem, item, join(path, strconv.Itoa(i)))
		}
		return setting.ListValue(items...)
	}
	v, unit := c.single(d, v)
	c.leaf(path, v, unit)
	return v
}

func (c *converter) group(d *setting.Decl, v setting.Value, path string) setting.Value {
	out := setting.MapValue(make([]setting.Entry, 0, len(v.Map))...)
	for _, e := range v.Map {
		field := d.At(e.Key)
		switch {
		case path == "" && e.Key == "tiles": // they are among the colliders
			continue
		case path == "sensors" || path == "keys":
			if e.Value.Form != setting.IsMap {
				continue // an inherited one that was removed
			}
		case field == nil || path == "properties": // these have no declared unit or axis
			field = &setting.Decl{Kind: setting.KindAny}
		case c.halves(field):
			e.Key = "half_" + e.Key
		}
		out.Map = append(out.Map, setting.Entry{Key: e.Key, Value: c.convert(field, e.Value, join(path, e.Key))})
	}
	return out
}

func join(path, step string) string {
	if path == "" {
		return step
	}
	return path + "." + step
}

// halves reports whether a setting is a cone's full angle, and the engine wants half.
func (c *converter) halves(d *setting.Decl) bool {
	return d.Handle == "angle" && c.ConeAngles == "half"
}

// signed reports whether a number changes its sign with the Y axis: a bearing or a Y.
func signed(d *setting.Decl) bool {
	negative := d.Min != nil && *d.Min < 0 || d.Soft != nil && d.Soft[0] < 0
	return d.Handle == "direction" || negative && (d.Unit == "deg" || d.Unit == "deg/s" || d.Name == "y")
}

// single converts a setting that holds no others, and returns its unit.
func (c *converter) single(d *setting.Decl, v setting.Value) (setting.Value, string) {
	factor, unit := c.factor(d.Unit)
	switch {
	case d.Kind == setting.KindShape:
		var shape struct{ Shape geom.Shape }
		if decodeField(v, &shape) {
			return c.shape(shape.Shape), c.Length
		}
	case d.Kind == setting.KindCurve:
		var curve struct{ Curve setting.Curve }
		if decodeField(v, &curve) {
			var points []setting.Value
			for _, p := range curve.Curve {
				points = append(points, setting.VecValue(p))
			}
			return setting.ListValue(points...), ""
		}
	case d.Kind == setting.KindMask:
		return c.mask(d.Expand(v)), ""
	case d.Kind == setting.KindText && v.Form != setting.IsNull:
		word, _ := v.Word()
		return setting.TextValue(word), ""
	case d.Kind == setting.KindVec && len(v.List) == 2:
		return setting.VecValue(c.vector(geom.V(v.List[0].Number, v.List[1].Number), factor)), unit
	case v.Form == setting.IsNumber && (d.Kind == setting.KindFloat || d.Kind == setting.KindInt):
		if i := slices.IndexFunc(d.Words, func(w setting.Named[float64]) bool { return w.Value == v.Number }); i >= 0 {
			return setting.TextValue(d.Words[i].Name), unit
		}
		if c.halves(d) {
			factor /= 2
		}
		if signed(d) {
			factor = c.turned(factor)
		}
		if factor == 1 {
			return setting.NumberValue(v.Number), unit
		}
		return setting.NumberValue(tidy(v.Number * factor)), unit
	}
	return v, unit
}

// decodeField decodes a value into the only field of a struct.
func decodeField[T any](v setting.Value, into *T) bool {
	d := setting.Of[T]()
	return len(setting.Decode(d, setting.MapValue(setting.Entry{Key: d.Fields[0].Name, Value: v}), setting.Names{}, into)) == 0
}

// mask returns a mask as a list of the layers' names.
func (c *converter) mask(v setting.Value) setting.Value {
	words := v.List
	if v.Form == setting.IsText {
		words = []setting.Value{v}
	}
	var names []setting.Value
	for _, layer := range c.layers {
		if slices.ContainsFunc(words, func(w setting.Value) bool { word, _ := w.Word(); return word == layer || word == "all" }) {
			names = append(names, setting.TextValue(layer))
		}
	}
	return setting.ListValue(names...)
}
