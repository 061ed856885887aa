package plain

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"unsafe"
)

// Difference is one field in which two values differ.
type Difference struct {
	Field string // such as "sensors[1].signals[0].strength"; empty for the value as a whole
	A, B  string // the two values, or the two lengths of a slice, for people to read
}

// only returns the part of n that a layout has too.
func (n *node) only(l Layout) *node {
	kept := *n
	if n.elem != nil && l.Elem != nil {
		kept.elem = n.elem.only(*l.Elem)
	}
	kept.fields = nil
	for _, f := range n.fields {
		if i := slices.IndexFunc(l.Fields, func(stored Layout) bool { return stored.Name == f.name }); i >= 0 {
			kept.fields = append(kept.fields, f.only(l.Fields[i]))
		}
	}
	return &kept
}

func (n *node) diff(a, b unsafe.Pointer) (Difference, bool) {
	switch n.kind {
	case kindStruct:
		for _, f := range n.fields {
			if d, ok := f.diff(unsafe.Add(a, f.offset), unsafe.Add(b, f.offset)); ok {
				return d.under(f.name), true
			}
		}
		return Difference{}, false
	case kindArray:
		return n.elem.diffEach(a, b, n.typ.Len())
	case kindSlice:
		sa, sb := (*sliceHeader)(a), (*sliceHeader)(b)
		if sa.len != sb.len {
			return Difference{A: items(sa.len), B: items(sb.len)}, true
		}
		return n.elem.diffEach(sa.data, sb.data, sa.len)
	}
	if n.equal(a, b) {
		return Difference{}, false
	}
	va, vb := reflect.NewAt(n.typ, a).Elem(), reflect.NewAt(n.typ, b).Elem()
	format := "%v"
	if n.kind == kindString {
		format = "%q"
	}
	if fmt.Sprint(va) == fmt.Sprint(vb) {
		format = "%#v" // a String method hides the difference
	}
	return Difference{A: fmt.Sprintf(format, va), B: fmt.Sprintf(format, vb)}, true
}

func (n *node) equal(a, b unsafe.Pointer) bool {
	switch n.kind {
	case kindString:
		return *(*string)(a) == *(*string)(b)
	case kindFloat:
		return floatWord(*(*uint64)(a)) == floatWord(*(*uint64)(b))
	}
	size := uint8(n.typ.Size())
	return load(a, size) == load(b, size)
}

func (n *node) diffEach(a, b unsafe.Pointer, count int) (Difference, bool) {
	for i := range count {
		at := uintptr(i) * n.typ.Size()
		if d, ok := n.diff(unsafe.Add(a, at), unsafe.Add(b, at)); ok {
			return d.under("[" + strconv.Itoa(i) + "]"), true
		}
	}
	return Difference{}, false
}

func (d Difference) under(parent string) Difference {
	if d.Field != "" && d.Field[0] != '[' {
		parent += "."
	}
	d.Field = parent + d.Field
	return d
}

// items words the length of a list so that it can follow "is".
func items(n int) string {
	switch n {
	case 0:
		return "empty"
	case 1:
		return "a list of 1 item"
	}
	return "a list of " + strconv.Itoa(n) + " items"
}
