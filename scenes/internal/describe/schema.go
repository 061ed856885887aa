// Package describe turns declarations of settings into JSON Schema and into Markdown tables.
package describe

import (
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

// Node is a JSON Schema object, whose keywords keep their order.
type Node = setting.Value

// With returns the node with one more keyword.
func With(n Node, keyword string, v setting.Value) Node { return n.With([]string{keyword}, v) }

// Keyword returns a node of one keyword.
func Keyword(keyword string, v setting.Value) Node { return With(Node{}, keyword, v) }

// Ref returns a reference to one of the schema's $defs.
func Ref(name string) Node {
	return Keyword("$ref", setting.TextValue("#/$defs/"+strings.NewReplacer("~", "~0", "/", "~1").Replace(name)))
}

// AnyOf returns a node that accepts whatever one of the forms does.
func AnyOf(forms ...Node) Node {
	if len(forms) == 1 {
		return forms[0]
	}
	return Keyword("anyOf", setting.ListValue(forms...))
}

// Enum returns a node that accepts only the words.
func Enum(words ...string) Node { return Keyword("enum", texts(words)) }

func texts(words []string) setting.Value {
	list := setting.ListValue()
	for _, word := range words {
		list.List = append(list.List, setting.TextValue(word))
	}
	return list
}

func typed(name string) Node { return Keyword("type", setting.TextValue(name)) }

// word accepts what decodes as text, which includes a bare 7.
func word() Node { return Keyword("type", texts([]string{"string", "number", "boolean"})) }

func array(items Node) Node { return With(typed("array"), "items", items) }

func sized(n Node, least, most int) Node {
	return With(With(n, "minItems", setting.NumberValue(float64(least))), "maxItems", setting.NumberValue(float64(most)))
}

// Schema writes the schemas of declarations.
type Schema struct {
	// Special gives the schema of each declaration that says less than the format does.
	Special map[*setting.Decl]Node
}

// Defs returns the $defs that every schema refers to.
func (s Schema) Defs() setting.Value {
	coordinate := s.Of(&setting.Decl{Kind: setting.KindFloat, Unit: "m"}, true)
	forms := &setting.Decl{Kind: setting.KindGroup}
	for kind := geom.Circle; kind <= geom.Polyline; kind++ {
		forms.Fields = append(forms.Fields, setting.Of[geom.Shape]().At(kind.String()))
	}
	return With(Keyword("vector", sized(array(coordinate), 2, 2)), "shape", AnyOf(Single(s.Of(forms, true)), Enum("none")))
}

// Single makes a group's schema accept exactly one field.
func Single(n Node) Node {
	return With(With(n, "minProperties", setting.NumberValue(1)), "maxProperties", setting.NumberValue(1))
}

// Of returns the schema of a setting, with its help and default. Required fields are demanded only when the value is
// whole, since an override may leave them to its archetype.
func (s Schema) Of(d *setting.Decl, whole bool) Node {
	n, special := s.Special[d]
	if !special {
		forms := s.forms(d, whole)
		if d.Optional && d.Kind == setting.KindGroup {
			forms = append(forms, typed("boolean"))
		} else if d.Optional && d.Kind != setting.KindBool {
			forms = append(forms, Keyword("const", setting.BoolValue(false)))
		}
		n = AnyOf(forms...)
	}
	help := d.Help
	if d.Unit != "" {
		help = strings.TrimSpace(help + " Unit: " + d.Unit + ".")
	}
	if help != "" {
		n = With(n, "description", setting.TextValue(help))
	}
	if d.Default.Form != setting.IsNull {
		n = With(n, "default", d.Default)
	}
	return n
}

func (s Schema) forms(d *setting.Decl, whole bool) []Node {
	switch d.Kind {
	case setting.KindBool:
		return []Node{typed("boolean")}
	case setting.KindInt, setting.KindFloat:
		if d.Words != nil {
			return []Node{number(d), Enum(d.Words.Names()...)}
		}
		return []Node{number(d)}
	case setting.KindText, setting.KindLayer:
		return []Node{word()}
	case setting.KindChoice:
		return []Node{Enum(d.Options...)}
	case setting.KindVec:
		return []Node{Ref("vector")}
	case setting.KindShape:
		return []Node{Ref("shape")}
	case setting.KindMask:
		return []Node{array(word()), word()}
	case setting.KindCurve:
		return []Node{Enum(setting.CurvePresets().Names()...), sized(array(Ref("vector")), 0, setting.MaxVertices)}
	case setting.KindMap:
		return []Node{With(typed("object"), "additionalProperties", s.Of(d.Elem, whole))}
	case setting.KindList:
		item := s.Of(d.Elem, true)
		if d.Expand(setting.TextValue("")).Form == setting.IsList {
			return []Node{array(item), item}
		}
		return []Node{array(item)}
	case setting.KindGroup:
		return s.group(d, whole)
	}
	return []Node{setting.MapValue()}
}

// orNull also accepts null, which leaves a setting unset. The help stays outermost, where editors look for it.
func orNull(n Node) Node {
	var notes []setting.Entry
	for _, keyword := range []string{"description", "default"} {
		if v, ok := n.Get(keyword); ok {
			notes, n = append(notes, setting.Entry{Key: keyword, Value: v}), n.Without([]string{keyword})
		}
	}
	forms := []Node{n}
	if several, ok := n.Get("anyOf"); ok && len(n.Map) == 1 {
		forms = slices.Clone(several.List)
	}
	n = AnyOf(append(forms, typed("null"))...)
	n.Map = append(n.Map, notes...)
	return n
}

func number(d *setting.Decl) Node {
	n := typed("number")
	if d.Kind == setting.KindInt {
		n = typed("integer")
	}
	least, most := -d.Limit(), d.Limit()
	if d.Min != nil {
		least = *d.Min
	}
	if d.Max != nil {
		most = min(most, *d.Max)
	}
	if d.Above != nil {
		n = With(n, "exclusiveMinimum", setting.NumberValue(*d.Above))
	} else {
		n = With(n, "minimum", setting.NumberValue(least))
	}
	return With(n, "maximum", setting.NumberValue(most))
}

func (s Schema) group(d *setting.Decl, whole bool) []Node {
	properties := setting.MapValue()
	var required []string
	for _, f := range d.Fields {
		property := s.Of(f, whole)
		if f.Required && whole {
			required = append(required, f.Name)
		} else {
			property = orNull(property)
		}
		properties = With(properties, f.Name, property)
	}
	full := With(With(typed("object"), "properties", properties), "additionalProperties", setting.BoolValue(false))
	if required != nil {
		full = With(full, "required", texts(required))
	}
	forms := []Node{full}
	if d.Tuple != nil {
		items, least := setting.ListValue(), 0
		for i, name := range d.Tuple {
			item, _ := properties.Get(name)
			items.List = append(items.List, item)
			if d.Field(name).Required {
				least = i + 1
			}
		}
		forms = append(forms, sized(With(typed("array"), "prefixItems", items), least, len(d.Tuple)))
	}
	if short, ok := properties.Get(d.Shorthand); ok {
		forms = append(forms, With(short, "not", typed("object")))
	}
	return forms
}
