package plain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

var errShort = errors.New("the data ends in the middle of a value")

// read fills v, which is nil when the plan drops everything.
func (p *plan) read(words []uint64, v unsafe.Pointer) ([]uint64, error) {
	if len(words) < p.leastWords() {
		return nil, errShort
	}
	for _, m := range p.missing {
		reflect.NewAt(m.typ, unsafe.Add(v, m.offset)).Elem().SetZero()
	}
	for _, r := range p.runs {
		if err := r.read(words[:r.count], v); err != nil {
			return nil, err
		}
		words = words[r.count:]
	}
	for i := range p.lists {
		var err error
		if words, err = p.lists[i].read(words, v); err != nil {
			return nil, err
		}
	}
	return words, nil
}

func (r run) read(words []uint64, v unsafe.Pointer) error {
	if r.scalar == dropped {
		return nil
	}
	at := unsafe.Add(v, r.offset)
	if r.size == 8 {
		copy(unsafe.Slice((*uint64)(at), len(words)), words)
		return nil
	}
	for i, w := range words {
		if r.widen(w) != w || r.scalar == boolean && w > 1 {
			return fmt.Errorf("the value %d is out of range for its field", int64(w))
		}
		switch to := unsafe.Add(at, i*int(r.size)); r.size {
		case 1:
			*(*uint8)(to) = uint8(w)
		case 2:
			*(*uint16)(to) = uint16(w)
		default:
			*(*uint32)(to) = uint32(w)
		}
	}
	return nil
}

func (l *list) read(words []uint64, v unsafe.Pointer) ([]uint64, error) {
	if len(words) == 0 {
		return nil, errShort
	}
	n, words := words[0], words[1:]
	if l.elem == nil {
		if n > 8*uint64(len(words)) {
			return nil, errShort
		}
		if l.typ != nil {
			readString((*string)(unsafe.Add(v, l.offset)), words, int(n))
		}
		return words[(n+7)/8:], nil
	}
	if n > uint64(len(words)/l.elem.leastWords()) {
		return nil, errShort
	}
	s := &sliceHeader{}
	if l.typ != nil {
		s = (*sliceHeader)(unsafe.Add(v, l.offset))
		l.resize(s, int(n))
	}
	for i := range int(n) {
		var err error
		if words, err = l.elem.read(words, s.at(i, l.stride)); err != nil {
			return nil, err
		}
	}
	return words, nil
}

// readString does not allocate for a short string that is unchanged.
func readString(s *string, words []uint64, n int) {
	b := make([]byte, 0, 64)
	for _, w := range words[:(n+7)/8] {
		b = binary.LittleEndian.AppendUint64(b, w)
	}
	if *s != string(b[:n]) {
		*s = string(b[:n])
	}
}

// resize gives s n elements, all of which the caller goes on to overwrite.
func (l *list) resize(s *sliceHeader, n int) {
	switch {
	case n > s.cap:
		s.data, s.cap = reflect.MakeSlice(l.typ, n, n).UnsafePointer(), n
	case len(l.elem.lists) > 0:
		// Deleting by shifting leaves spare elements that share their inner slices with live ones.
		for i := s.len; i < n; i++ {
			reflect.NewAt(l.typ.Elem(), s.at(i, l.stride)).Elem().SetZero()
		}
	}
	s.len = n
}
