package setting

import (
	"math"
	"slices"
	"strconv"

	"sightline/physics2d/geom"
)

// Form says which field of a [Value] holds its content.
type Form uint8

// The forms of a value.
const (
	IsNull Form = iota
	IsBool
	IsNumber
	IsText
	IsList
	IsMap
)

// Value is a piece of a YAML or JSON file. The zero Value is null, which means unset. Values share their lists and
// maps, so never change one in place: use [Value.With].
type Value struct {
	Form   Form
	Bool   bool
	Number float64
	Text   string // a number or bool read from a file keeps its spelling here, so that 007 can be a name
	List   []Value
	Map    []Entry // in file order
	Pos    Pos
}

// Entry is one key of a map and its value.
type Entry struct {
	Key    string
	KeyPos Pos
	Value  Value
}

// BoolValue returns b as a value.
func BoolValue(b bool) Value { return Value{Form: IsBool, Bool: b} }

// NumberValue returns x as a value.
func NumberValue(x float64) Value { return Value{Form: IsNumber, Number: x} }

// TextValue returns s as a value.
func TextValue(s string) Value { return Value{Form: IsText, Text: s} }

// VecValue returns [x, y].
func VecValue(v geom.Vec) Value { return ListValue(NumberValue(v.X), NumberValue(v.Y)) }

// ListValue returns a list of items.
func ListValue(items ...Value) Value { return Value{Form: IsList, List: items} }

// MapValue returns a map of entries.
func MapValue(entries ...Entry) Value { return Value{Form: IsMap, Map: entries} }

// ShapeValue returns s as a scene file writes it, such as {circle: 0.4}. No shape is the word "none".
func ShapeValue(s geom.Shape) Value {
	var content Value
	switch s.Kind {
	case geom.Circle:
		content = NumberValue(s.Radius)
	case geom.Box:
		content = VecValue(s.Size)
	case geom.Capsule:
		content = MapValue(Entry{Key: "radius", Value: NumberValue(s.Radius)}, Entry{Key: "length", Value: NumberValue(s.Length)})
	case geom.Polygon, geom.Polyline:
		content = pointsValue(s.Points)
	default:
		return TextValue(geom.None.String())
	}
	return MapValue(Entry{Key: s.Kind.String(), Value: content})
}

func pointsValue(points []geom.Vec) Value {
	list := make([]Value, len(points))
	for i, p := range points {
		list[i] = VecValue(p)
	}
	return ListValue(list...)
}

// Get follows map keys and list indexes, which count from 0.
func (v Value) Get(path ...string) (Value, bool) {
	at := &v
	for _, step := range path {
		i := at.find(step)
		switch {
		case i < 0:
			return Value{}, false
		case at.Form == IsMap:
			at = &at.Map[i].Value
		default:
			at = &at.List[i]
		}
	}
	return *at, true
}

// find returns the index of a map's key or a list's item, or -1.
func (v *Value) find(step string) int {
	switch v.Form {
	case IsMap:
		for i := range v.Map {
			if v.Map[i].Key == step {
				return i
			}
		}
	case IsList:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(v.List) {
			return i
		}
	}
	return -1
}

// With returns a copy of v that has x at path. The index just past the end of a list appends to it. Any other parent
// that can't hold the next step becomes a map.
func (v Value) With(path []string, x Value) Value {
	if len(path) == 0 {
		return x
	}
	i := v.find(path[0])
	switch {
	case v.Form == IsList && i >= 0:
		v.List = slices.Clone(v.List)
		v.List[i] = v.List[i].With(path[1:], x)
	case v.Form == IsList && path[0] == strconv.Itoa(len(v.List)):
		v.List = append(slices.Clip(v.List), Value{}.With(path[1:], x))
	case i >= 0:
		v.Map = slices.Clone(v.Map)
		v.Map[i].Value = v.Map[i].Value.With(path[1:], x)
	default:
		entry := Entry{Key: path[0], Value: Value{}.With(path[1:], x)}
		v = Value{Form: IsMap, Map: append(slices.Clip(v.Map), entry), Pos: v.Pos}
	}
	return v
}

// Without returns a copy of v that lacks the key or item at path. An empty path gives null.
func (v Value) Without(path []string) Value {
	if len(path) == 0 {
		return Value{}
	}
	i := v.find(path[0])
	switch {
	case i < 0:
	case len(path) == 1 && v.Form == IsMap:
		v.Map = slices.Delete(slices.Clone(v.Map), i, i+1)
	case len(path) == 1:
		v.List = slices.Delete(slices.Clone(v.List), i, i+1)
	default:
		child, _ := v.Get(path[0])
		return v.With(path[:1], child.Without(path[1:]))
	}
	return v
}

// Equal reports whether two values have the same content, in the same order. It ignores positions and spelling, and
// NaN equals itself.
func (v Value) Equal(w Value) bool {
	if v.Form != w.Form {
		return false
	}
	switch v.Form {
	case IsBool:
		return v.Bool == w.Bool
	case IsNumber:
		return v.Number == w.Number || math.IsNaN(v.Number) && math.IsNaN(w.Number)
	case IsText:
		return v.Text == w.Text
	case IsList:
		return slices.EqualFunc(v.List, w.List, Value.Equal)
	case IsMap:
		return slices.EqualFunc(v.Map, w.Map, func(a, b Entry) bool { return a.Key == b.Key && a.Value.Equal(b.Value) })
	}
	return true
}

// Word returns a single value as text: text as it is, and a number or bool as it was spelled. It reports false for
// null, a list and a map.
func (v Value) Word() (string, bool) {
	switch v.Form {
	case IsText:
		return v.Text, true
	case IsBool, IsNumber:
		if v.Text != "" {
			return v.Text, true
		}
		return v.String(), true
	}
	return "", false
}
