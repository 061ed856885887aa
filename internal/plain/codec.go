package plain

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Codec converts the values of one type. It is safe for concurrent use.
type Codec struct {
	root *node
	plan *plan
}

// NewCodec compiles a codec for t. The error names the first field that is not plain.
func NewCodec(t reflect.Type) (*Codec, error) {
	root, err := describe(t, t.String(), nil)
	if err != nil {
		return nil, err
	}
	p, err := compile(root.layout(), root)
	if err != nil {
		return nil, fmt.Errorf("%v: %w", t, err)
	}
	return &Codec{root, p}, nil
}

// Append is [Typed.Append] for an addressable value of the codec's type.
func (c *Codec) Append(buf []uint64, v reflect.Value) []uint64 {
	return c.plan.write(buf, c.address(v))
}

// Read is [Typed.Read] for an addressable value of the codec's type.
func (c *Codec) Read(words []uint64, v reflect.Value) (rest []uint64, err error) {
	return c.plan.read(words, c.address(v))
}

// Layout describes the words that Append writes.
func (c *Codec) Layout() Layout { return c.root.layout() }

func (c *Codec) address(v reflect.Value) unsafe.Pointer {
	if v.Type() != c.root.typ {
		panic(fmt.Sprintf("plain: the codec for %v was given a %v", c.root.typ, v.Type()))
	}
	return unsafe.Pointer(v.UnsafeAddr())
}

// Typed is a codec whose type is known to the compiler. It is safe for concurrent use.
type Typed[T any] struct{ codec *Codec }

// For compiles a codec for T, which is slow enough to do once. It panics if T is not plain.
func For[T any]() Typed[T] {
	c, err := NewCodec(reflect.TypeFor[T]())
	if err != nil {
		panic("plain: " + err.Error())
	}
	return Typed[T]{c}
}

// Append adds v's words to buf. It allocates only to grow buf.
func (t Typed[T]) Append(buf []uint64, v *T) []uint64 {
	return t.codec.plan.write(buf, unsafe.Pointer(v))
}

// Read sets v from the front of words and returns the words after it. It
// overwrites v's slices in place, so nothing else may share them. Damaged words
// give an error and leave v partly set; they never cause a panic, or an
// allocation out of proportion to len(words).
func (t Typed[T]) Read(words []uint64, v *T) (rest []uint64, err error) {
	return t.codec.plan.read(words, unsafe.Pointer(v))
}

// Copy makes dst a deep copy of src. Like Read, it overwrites dst's slices in
// place, except those that dst shares with src, which it replaces.
func (t Typed[T]) Copy(dst, src *T) {
	if dst != src {
		t.codec.plan.copy(unsafe.Pointer(dst), unsafe.Pointer(src))
	}
}

// Diff finds the first field, in declaration order, in which a and b differ. It
// reports false exactly when their words are equal.
func (t Typed[T]) Diff(a, b *T) (Difference, bool) {
	return t.codec.root.diff(unsafe.Pointer(a), unsafe.Pointer(b))
}

// DiffWithin returns a Diff that leaves out the fields that any of the layouts
// lacks. A value read under such a layout has zero there, which means nothing.
func (t Typed[T]) DiffWithin(layouts ...Layout) func(a, b *T) (Difference, bool) {
	root := t.codec.root
	for _, l := range layouts {
		root = root.only(l)
	}
	return func(a, b *T) (Difference, bool) { return root.diff(unsafe.Pointer(a), unsafe.Pointer(b)) }
}

// Layout describes the words that Append writes.
func (t Typed[T]) Layout() Layout { return t.codec.Layout() }

// Reader returns a Read for words that were written under another layout.
// Fields match by name. One that T lacks is skipped; one that old lacks, or
// holds as another kind, is zeroed. Integers may change width and sign, so long
// as each value fits. A malformed or oversized layout is an error.
func (t Typed[T]) Reader(old Layout) (func(words []uint64, v *T) ([]uint64, error), error) {
	p, err := compile(old, t.codec.root)
	if err != nil {
		return nil, fmt.Errorf("stored layout: %w", err)
	}
	return func(words []uint64, v *T) ([]uint64, error) { return p.read(words, unsafe.Pointer(v)) }, nil
}
