package plain

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// Limits on a layout, counting each element of an array but only one of a slice.
const (
	maxParts = 1 << 17
	maxDepth = 64
	// maxBytesAWord bounds the memory that a word in a slice can stand for.
	maxBytesAWord = 32
)

// A plan is the flat list of steps between one layout's words and one type's
// memory. It can write and copy only if the layout is the type's own.
type plan struct {
	runs       []run
	lists      []list
	fixedWords int
	missing    []place // what the layout lacks

	// The runs again, word by word, since most are too short to be worth a loop of their own.
	floats, words, bytes, others []cell
}

// A scalar is the way one word is held in memory.
type scalar uint8

const (
	dropped scalar = iota
	boolean
	float
	signed
	unsigned
)

// A run is count scalars of one sort, side by side in both words and memory.
type run struct {
	scalar scalar
	size   uint8 // bytes
	count  int
	offset uintptr
}

// A cell is one scalar's place in memory and among the fixed words.
type cell struct {
	offset uintptr
	index  int32
	scalar scalar
	size   uint8
}

// A list is a string or a slice.
type list struct {
	place        // typ is nil when the list is dropped
	elem   *plan // nil for a string
	stride uintptr
}

type place struct {
	typ    reflect.Type
	offset uintptr
}

// leastWords is the length of the shortest encoding.
func (p *plan) leastWords() int { return p.fixedWords + len(p.lists) }

// compiler counts the parts of a layout, to refuse one that is too large.
type compiler struct{ parts int }

func compile(from Layout, to *node) (*plan, error) {
	p := &plan{}
	return p, new(compiler).add(p, &from, to, 0, 0)
}

// add extends p to carry from into to, which lies at offset. A nil to drops the words.
func (c *compiler) add(p *plan, from *Layout, to *node, offset uintptr, depth int) error {
	if c.parts++; c.parts > maxParts {
		return fmt.Errorf("more than %d fields and array elements", maxParts)
	}
	if depth > maxDepth {
		return fmt.Errorf("nested more than %d deep", maxDepth)
	}
	if from == nil {
		return errors.New("an array or slice has no element type")
	}
	if to != nil && !compatible(from.Kind, to.kind) {
		p.zero(to, offset)
		to = nil
	}
	switch from.Kind {
	case kindBool, kindInt, kindUint, kindFloat:
		p.addScalar(to, offset)
		return nil
	case kindString, kindSlice:
		return c.addList(p, from, to, offset, depth)
	case kindArray:
		return c.addArray(p, from, to, offset, depth)
	case kindStruct:
		return c.addStruct(p, from, to, offset, depth)
	}
	return fmt.Errorf("field %.40q has the unknown kind %.40q", from.Name, from.Kind)
}

func compatible(a, b string) bool {
	return a == b || a == kindInt && b == kindUint || a == kindUint && b == kindInt
}

func (p *plan) zero(n *node, offset uintptr) {
	p.missing = append(p.missing, place{n.typ, offset})
}

var scalars = map[string]scalar{kindBool: boolean, kindFloat: float, kindInt: signed, kindUint: unsigned}

func (p *plan) addScalar(to *node, offset uintptr) {
	p.fixedWords++
	r := run{count: 1}
	if to != nil {
		r = run{scalars[to.kind], uint8(to.typ.Size()), 1, offset}
		p.addCell(cell{offset, int32(p.fixedWords - 1), r.scalar, r.size})
	}
	if n := len(p.runs); n > 0 {
		last := &p.runs[n-1]
		if last.scalar == r.scalar && last.size == r.size && last.offset+uintptr(last.count)*uintptr(last.size) == r.offset {
			last.count++
			return
		}
	}
	p.runs = append(p.runs, r)
}

func (p *plan) addCell(c cell) {
	switch {
	case c.scalar == float:
		p.floats = append(p.floats, c)
	case c.size == 8:
		p.words = append(p.words, c)
	case c.size == 1 && c.scalar != signed:
		p.bytes = append(p.bytes, c)
	default:
		p.others = append(p.others, c)
	}
}

func (c *compiler) addList(p *plan, from *Layout, to *node, offset uintptr, depth int) error {
	var l list
	var elem *node
	if to != nil {
		l.place, elem = place{to.typ, offset}, to.elem
	}
	if elem != nil {
		l.stride = elem.typ.Size()
	}
	if from.Kind == kindSlice {
		l.elem = &plan{}
		if err := c.add(l.elem, from.Elem, elem, 0, depth+1); err != nil {
			return err
		}
		if l.elem.leastWords() == 0 {
			// No count of such elements could be checked against the words that are left.
			return fmt.Errorf("the elements of slice %.40q hold nothing", from.Name)
		}
		if l.stride > maxBytesAWord*uintptr(l.elem.leastWords()) && len(l.elem.missing) > 0 {
			return fmt.Errorf("the elements of slice %.40q lack most of their fields", from.Name)
		}
	}
	p.lists = append(p.lists, l)
	return nil
}

func (c *compiler) addArray(p *plan, from *Layout, to *node, offset uintptr, depth int) error {
	if from.Len < 0 {
		return fmt.Errorf("array %.40q has a negative length", from.Name)
	}
	kept, stride := 0, uintptr(0)
	if to != nil {
		kept, stride = to.typ.Len(), to.elem.typ.Size()
	}
	for i := range max(from.Len, kept) {
		var elem *node
		if i < kept {
			elem = to.elem
		}
		at := offset + uintptr(i)*stride
		if i >= from.Len {
			p.zero(elem, at)
		} else if err := c.add(p, from.Elem, elem, at, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// addStruct pairs fields by name. Fields that share a name, as embedding allows, pair in order.
func (c *compiler) addStruct(p *plan, from *Layout, to *node, offset uintptr, depth int) error {
	var unpaired []*node
	if to != nil {
		unpaired = slices.Clone(to.fields)
	}
	for i := range from.Fields {
		f := &from.Fields[i]
		var pair *node
		at := offset
		if j := slices.IndexFunc(unpaired, func(n *node) bool { return n.name == f.Name }); j >= 0 {
			pair = unpaired[j]
			at += pair.offset
			unpaired = slices.Delete(unpaired, j, j+1)
		}
		if err := c.add(p, f, pair, at, depth+1); err != nil {
			return err
		}
	}
	for _, n := range unpaired {
		p.zero(n, offset+n.offset)
	}
	return nil
}
