package plain

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// Layout describes a plain type by names and kinds alone. Stored as JSON beside
// the words, it lets a later version of the type read them.
type Layout struct {
	Name   string   `json:"name,omitempty"`   // of a struct's field, in snake_case
	Kind   string   `json:"kind"`             // bool, int, uint, float, string, array, slice or struct
	Len    int      `json:"len,omitempty"`    // of an array
	Elem   *Layout  `json:"elem,omitempty"`   // of an array or slice
	Fields []Layout `json:"fields,omitempty"` // of a struct
}

const (
	kindBool   = "bool"
	kindInt    = "int"
	kindUint   = "uint"
	kindFloat  = "float"
	kindString = "string"
	kindArray  = "array"
	kindSlice  = "slice"
	kindStruct = "struct"
)

// A node is a Layout together with where the value lies in memory.
type node struct {
	name   string
	kind   string
	typ    reflect.Type
	offset uintptr // within the enclosing struct
	elem   *node
	fields []*node
}

// describe builds t's node. The path is for errors; outer holds the types that enclose t.
func describe(t reflect.Type, path string, outer []reflect.Type) (*node, error) {
	if slices.Contains(outer, t) {
		return nil, fmt.Errorf("%s: %v contains itself, so it has no finite layout", path, t)
	}
	outer = append(outer, t)
	n := &node{typ: t}
	var err error
	switch t.Kind() {
	case reflect.Bool:
		n.kind = kindBool
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		n.kind = kindInt
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		n.kind = kindUint
	case reflect.Float64:
		n.kind = kindFloat
	case reflect.String:
		n.kind = kindString
	case reflect.Array:
		n.kind = kindArray
		n.elem, err = describe(t.Elem(), path+"[]", outer)
	case reflect.Slice:
		n.kind = kindSlice
		n.elem, err = describe(t.Elem(), path+"[]", outer)
	case reflect.Struct:
		n.kind = kindStruct
		n.fields, err = describeFields(t, path, outer)
	default:
		err = fmt.Errorf("%s: %v is not plain data; use bools, integers, float64, strings, arrays, slices and structs, or tag the field `plain:\"-\"`", path, t)
	}
	return n, err
}

func describeFields(t reflect.Type, path string, outer []reflect.Type) ([]*node, error) {
	var fields []*node
	for f := range t.Fields() {
		if f.Name == "_" || f.Tag.Get("plain") == "-" {
			continue
		}
		n, err := describe(f.Type, path+"."+f.Name, outer)
		if err != nil {
			return nil, err
		}
		n.name = snakeCase(f.Name)
		members := []*node{n}
		if f.Anonymous && n.kind == kindStruct {
			members = n.fields
		}
		for _, m := range members {
			m.offset += f.Offset
		}
		fields = append(fields, members...)
	}
	return fields, nil
}

func (n *node) layout() Layout {
	l := Layout{Name: n.name, Kind: n.kind}
	if n.kind == kindArray {
		l.Len = n.typ.Len()
	}
	if n.elem != nil {
		l.Elem = new(n.elem.layout())
	}
	for _, f := range n.fields {
		l.Fields = append(l.Fields, f.layout())
	}
	return l
}

// snakeCase keeps an initialism whole: FOVLimit is fov_limit and BodyIDs is body_ids.
func snakeCase(name string) string {
	r := []rune(name)
	lower := func(i int) bool { return i < len(r) && unicode.IsLower(r[i]) }
	var b strings.Builder
	for i, c := range r {
		if i > 0 && unicode.IsUpper(c) && r[i-1] != '_' {
			plural := lower(i+1) && r[i+1] == 's' && !lower(i+2)
			if !unicode.IsUpper(r[i-1]) || lower(i+1) && !plural {
				b.WriteByte('_')
			}
		}
		b.WriteRune(unicode.ToLower(c))
	}
	return b.String()
}
