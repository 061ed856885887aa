package form

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sightline/ai/setting"
)

// Node is one setting of all the roots.
type Node struct {
	Name   string // its last step
	Path   string // from a root
	Decl   *setting.Decl
	Values []setting.Value // effective, one for each root
	Title  string          // shown in place of the usual label

	parent *Node
}

func join(path, step string) string {
	if path == "" || step == "" {
		return path + step
	}
	return path + "." + step
}

// Child returns a field, an item or an entry. Its Decl is nil if there can be none.
func (n Node) Child(step string) Node {
	child := Node{Name: step, Path: join(n.Path, step), Decl: n.Decl.At(step), parent: &n, Values: make([]setting.Value, len(n.Values))}
	for i, v := range n.Values {
		child.Values[i], _ = v.Get(step)
	}
	return child
}

// Value returns the first root's value.
func (n Node) Value() setting.Value { return n.Values[0] }

// Mixed reports whether the roots differ.
func (n Node) Mixed() bool {
	return slices.ContainsFunc(n.Values[1:], func(v setting.Value) bool { return !v.Equal(n.Value()) })
}

// Off reports whether an optional setting is off for any root.
func (n Node) Off() bool { return n.Decl.Optional && slices.ContainsFunc(n.Values, isOff) }

func isOff(v setting.Value) bool {
	return v.Form == setting.IsNull || v.Form == setting.IsBool && !v.Bool
}

// children returns up to most of the fields, items or entries that every root has.
func (n Node) children(most int) (all []Node) {
	switch n.Decl.Kind {
	case setting.KindGroup:
		for _, field := range n.Decl.Fields {
			if !n.Off() {
				all = append(all, n.Child(field.Name))
			}
		}
	case setting.KindList:
		for _, v := range n.Values {
			most = min(most, len(v.List))
		}
		for i := range most {
			all = append(all, n.Child(strconv.Itoa(i)))
		}
	case setting.KindMap:
		for _, e := range n.Value().Map[:min(most, len(n.Value().Map))] {
			if child := n.Child(e.Key); !slices.ContainsFunc(child.Values, func(v setting.Value) bool { return v.Form == setting.IsNull }) {
				all = append(all, child)
			}
		}
	}
	return all
}

// in reports whether the setting is an item or entry of a collection of some kind.
func (n Node) in(kind setting.Kind) bool { return n.parent != nil && n.parent.Decl.Kind == kind }

// whole returns the outermost list or shape that holds the setting, or else the
// setting: an override replaces such a thing all together.
func (n Node) whole() Node {
	for p := n.parent; p != nil; p = p.parent {
		if p.Decl.Kind != setting.KindGroup && p.Decl.Kind != setting.KindMap {
			n = *p
		}
	}
	return n
}

// Label returns the setting's name as a person would write it.
func (n Node) Label() string {
	switch {
	case n.Title != "":
		return n.Title
	case n.in(setting.KindList):
		i, _ := strconv.Atoi(n.Name)
		return strconv.Itoa(i + 1)
	case n.in(setting.KindMap) || n.parent != nil && n.parent.Name == "properties":
		return n.Name
	case n.Name == "fov":
		return "Field of view"
	case n.Name == "at" && n.Decl.Kind == setting.KindVec:
		return "Position"
	case n.Name == "circle" && n.in(setting.KindShape):
		return "Radius"
	case n.Name == "box" && n.in(setting.KindShape):
		return "Size"
	}
	first, size := utf8.DecodeRuneInString(n.Name)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(n.Name[size:], "_", " ")
}

// compact returns a value as a person would write it: with no defaults, and by
// its tuple or shorthand where that says the same.
func compact(d *setting.Decl, v setting.Value, names setting.Names) setting.Value {
	switch {
	case d.Kind == setting.KindList && v.Form == setting.IsList:
		items := make([]setting.Value, len(v.List))
		for i, item := range v.List {
			items[i] = compact(d.Elem, item, names)
		}
		return setting.ListValue(items...)
	case d.Kind != setting.KindGroup || v.Form != setting.IsMap:
		return v
	}
	on := *d
	on.Optional = false
	defaults, short := setting.Fill(&on, setting.Value{}, names), setting.MapValue()
	var tuple []setting.Value
	for _, e := range v.Map {
		field := d.Field(e.Key)
		if usual, _ := defaults.Get(e.Key); field != nil && e.Value.Form != setting.IsNull && (field.Required || !usual.Equal(e.Value)) {
			short.Map = append(short.Map, setting.Entry{Key: e.Key, Value: compact(field, e.Value, names)})
			tuple = append(tuple, short.Map[len(short.Map)-1].Value)
		}
	}
	alone, _ := short.Get(d.Shorthand)
	for _, form := range []setting.Value{setting.ListValue(tuple...), alone} {
		if len(tuple) > 0 && form.Form != setting.IsMap && d.Expand(form).Equal(short) {
			return form
		}
	}
	return short
}
