package setting

import (
	"reflect"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Encode is the reverse of [Decode]: it returns a value that decodes to *from. It leaves out the fields that are at
// their defaults, and uses a group's tuple or shorthand where that says the same.
func Encode[T any](d *Decl, from *T, names Names) Value {
	return encode(d, reflect.ValueOf(from).Elem(), names)
}

func encode(d *Decl, src reflect.Value, names Names) Value {
	if src.Kind() == reflect.Pointer {
		if src.IsNil() && d.Kind == KindBool {
			return Value{}
		} else if src.IsNil() {
			return BoolValue(false)
		}
		src = src.Elem()
	}
	switch x := src.Interface().(type) {
	case Value:
		return x
	case geom.Vec:
		return VecValue(x)
	case geom.Shape:
		return ShapeValue(x)
	case Curve:
		return pointsValue(x)
	case physics2d.Mask:
		return MaskValue(x, names.Layers)
	case physics2d.Layer:
		if int(x) < len(names.Layers) {
			return TextValue(names.Layers[x])
		}
		return TextValue(noneWord)
	}
	switch d.Kind {
	case KindBool:
		return BoolValue(src.Bool())
	case KindText:
		return TextValue(src.String())
	case KindGroup:
		return encodeGroup(d, src, names)
	case KindList:
		list := make([]Value, src.Len())
		for i := range list {
			list[i] = encode(d.Elem, src.Index(i), names)
		}
		return ListValue(list...)
	case KindMap:
		entries := make([]Entry, src.Len())
		for i := range entries {
			entries[i] = Entry{Key: src.Index(i).Field(0).String(), Value: encode(d.Elem, src.Index(i).Field(1), names)}
		}
		return MapValue(entries...)
	}
	x := src.Convert(reflect.TypeFor[float64]()).Float()
	if d.Kind == KindChoice && x >= 0 && int(x) < len(d.Options) {
		return TextValue(d.Options[int(x)])
	}
	for _, word := range d.Words {
		if word.Value == x {
			return TextValue(word.Name)
		}
	}
	return NumberValue(x)
}

func encodeGroup(d *Decl, src reflect.Value, names Names) Value {
	layout := layoutOf(src.Type())
	v, tuple := MapValue(), make([]Value, len(d.Tuple))
	for _, f := range d.settled().Fields {
		index, ok := layout[f.Name]
		if !ok {
			continue
		}
		field := src.FieldByIndex(index)
		unset := reflect.New(field.Type()).Elem()
		(&decoder{names: names}).setting(f, Value{}, Pos{}, unset)
		if given := encode(f, field, names); f.Required || !given.Equal(encode(f, unset, names)) {
			v.Map = append(v.Map, Entry{Key: f.Name, Value: given})
		}
	}
	inTuple := 0
	for ; inTuple < len(tuple) && v.find(d.Tuple[inTuple]) >= 0; inTuple++ {
		tuple[inTuple], _ = v.Get(d.Tuple[inTuple])
	}
	if inTuple > 0 && inTuple == len(v.Map) {
		return ListValue(tuple[:inTuple]...)
	}
	if len(v.Map) == 1 && v.Map[0].Key == d.Shorthand && d.Expand(v.Map[0].Value).Equal(v) {
		return v.Map[0].Value
	}
	return v
}

// MaskValue returns a mask as a scene file writes it: a list of layer names, or "all".
func MaskValue(mask physics2d.Mask, layers []string) Value {
	if mask == physics2d.AllLayers {
		return TextValue(allWord)
	}
	list := ListValue()
	for i, name := range layers {
		if mask.Has(physics2d.Layer(i)) {
			list.List = append(list.List, TextValue(name))
		}
	}
	return list
}
