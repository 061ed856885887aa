package setting

import (
	"cmp"
	"slices"

	"sightline/physics2d/geom"
)

// Expand writes out the outermost shorthand of v: a tuple, a group's shorthand or true becomes a map, and a single
// name becomes a list. Anything else comes back as it is.
func (d *Decl) Expand(v Value) Value {
	switch {
	case v.Form == IsNull || v.Form == IsMap || d.isOff(v):
	case d.Kind == KindGroup && d.Optional && v.Form == IsBool:
		return Value{Form: IsMap, Pos: v.Pos}
	case d.Kind == KindGroup && d.Tuple != nil && v.Form == IsList:
		if len(v.List) <= len(d.Tuple) {
			entries := make([]Entry, len(v.List))
			for i, item := range v.List {
				entries[i] = Entry{d.Tuple[i], item.Pos, item}
			}
			return Value{Form: IsMap, Map: entries, Pos: v.Pos}
		}
	case d.Kind == KindGroup && d.Shorthand != "":
		return Value{Form: IsMap, Map: []Entry{{d.Shorthand, v.Pos, v}}, Pos: v.Pos}
	case v.Form == IsList:
	case d.Kind == KindMask && v.Text != allWord && v.Text != noneWord,
		d.Kind == KindList && (d.Elem.Kind == KindText || d.Elem.Kind == KindChoice):
		return Value{Form: IsList, List: []Value{v}, Pos: v.Pos}
	}
	return v
}

// isOff reports whether v is the false that turns an optional setting off.
func (d *Decl) isOff(v Value) bool {
	return d.Optional && d.Kind != KindBool && v.Form == IsBool && !v.Bool
}

// Merge lays over on top of under. Groups and maps merge entry by entry, after their shorthands are expanded. All
// else, including lists, shapes and curves, is replaced whole. Null is unset, and so lets under show through.
func Merge(d *Decl, under, over Value) Value {
	switch {
	case over.Form == IsNull:
		return under
	case under.Form == IsNull || d == nil || d.Kind != KindGroup && d.Kind != KindMap:
		return over
	}
	below, above := d.Expand(under), d.Expand(over)
	if below.Form != IsMap || above.Form != IsMap {
		return over
	}
	merged := append(make([]Entry, 0, len(below.Map)+len(above.Map)), below.Map...)
	index := make(map[string]int, len(below.Map))
	for i := range below.Map {
		index[below.Map[i].Key] = i
	}
	for _, e := range above.Map {
		if i, ok := index[e.Key]; !ok {
			merged = append(merged, e)
		} else if e.Value.Form != IsNull {
			e.Value = Merge(d.child(e.Key), merged[i].Value, e.Value)
			merged[i] = e
		}
	}
	above.Map = merged
	return above
}

// Fill returns v with shorthands expanded and defaults written out: every field of a group is present, in declared
// order. An optional setting that is off stays null or false. Fill checks nothing: see [Decode].
func Fill(d *Decl, v Value, names Names) Value {
	d = cmp.Or(names.Instead[d], d)
	if v.Form == IsNull || d.Kind == KindMap {
		v = Merge(d, d.defaultIn(names), v)
	}
	if d.isOff(v) || v.Form == IsNull && d.Optional {
		return v
	}
	v = d.Expand(v)
	if v.Form == IsNull {
		v = d.zero()
	}
	switch {
	case d.Kind == KindGroup && v.Form == IsMap:
		entries := make([]Entry, len(d.Fields))
		for i, f := range d.settled().Fields {
			entries[i].Key = f.Name
			if i < len(v.Map) && v.Map[i].Key == f.Name { // spares a search for each field of a huge group
				entries[i] = v.Map[i]
			} else if j := v.find(f.Name); j >= 0 {
				entries[i] = v.Map[j]
			}
			entries[i].Value = Fill(f, entries[i].Value, names)
		}
		v.Map = entries
	case d.Kind == KindMap && v.Form == IsMap:
		v.Map = slices.DeleteFunc(slices.Clone(v.Map), func(e Entry) bool { return e.Value.Form == IsNull })
		for i := range v.Map {
			v.Map[i].Value = Fill(d.Elem, v.Map[i].Value, names)
		}
	case d.Kind == KindList && v.Form == IsList:
		v.List = slices.Clone(v.List)
		for i := range v.List {
			v.List[i] = Fill(d.Elem, v.List[i], names)
		}
	case d.Kind == KindText || d.Kind == KindChoice || d.Kind == KindLayer:
		if word, ok := v.Word(); ok {
			return Value{Form: IsText, Text: word, Pos: v.Pos}
		}
	}
	return v
}

// defaultIn returns the default, less the layers that a scene does not declare.
func (d *Decl) defaultIn(names Names) Value {
	v := d.Default
	unknown := func(name string) bool { return !slices.Contains(names.Layers, name) }
	switch {
	case d.Kind == KindLayer && unknown(v.Text):
		return Value{}
	case d.Kind == KindMask:
		v = d.Expand(v)
		v.List = slices.DeleteFunc(slices.Clone(v.List), func(item Value) bool { return unknown(item.Text) })
	case d.Keys == layerRef:
		v.Map = slices.DeleteFunc(slices.Clone(v.Map), func(e Entry) bool { return unknown(e.Key) })
	}
	return v
}

// zero is what an unset setting with no default means.
func (d *Decl) zero() Value {
	switch d.Kind {
	case KindBool:
		return BoolValue(false)
	case KindInt, KindFloat:
		for _, word := range d.Words {
			if word.Value == 0 {
				return TextValue(word.Name)
			}
		}
		return NumberValue(0)
	case KindText:
		return TextValue("")
	case KindChoice:
		return TextValue(d.Options[0])
	case KindVec:
		return VecValue(geom.Vec{})
	case KindShape, KindCurve:
		return TextValue(noneWord)
	case KindMask, KindList:
		return ListValue()
	case KindGroup, KindMap:
		return MapValue()
	}
	return Value{}
}
