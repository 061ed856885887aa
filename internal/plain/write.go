package plain

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// sliceHeader is a slice of any element type.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

func (h *sliceHeader) at(i int, stride uintptr) unsafe.Pointer {
	return unsafe.Add(h.data, uintptr(i)*stride)
}

const negativeZero = 1 << 63

func (p *plan) write(buf []uint64, v unsafe.Pointer) []uint64 {
	n := len(buf)
	buf = slices.Grow(buf, p.fixedWords)[:n+p.fixedWords]
	fixed := unsafe.Pointer(unsafe.SliceData(buf[n:]))
	out := func(c cell) *uint64 { return (*uint64)(unsafe.Add(fixed, 8*int(c.index))) }
	for _, c := range p.floats {
		*out(c) = floatWord(*(*uint64)(unsafe.Add(v, c.offset)))
	}
	for _, c := range p.words {
		*out(c) = *(*uint64)(unsafe.Add(v, c.offset))
	}
	for _, c := range p.bytes {
		*out(c) = uint64(*(*uint8)(unsafe.Add(v, c.offset)))
	}
	for _, c := range p.others {
		*out(c) = run{scalar: c.scalar, size: c.size}.widen(load(unsafe.Add(v, c.offset), c.size))
	}
	for i := range p.lists {
		l := &p.lists[i]
		at := unsafe.Add(v, l.offset)
		if l.elem == nil {
			buf = writeString(buf, *(*string)(at))
			continue
		}
		s := (*sliceHeader)(at)
		buf = append(buf, uint64(s.len))
		for j := range s.len {
			buf = l.elem.write(buf, s.at(j, l.stride))
		}
	}
	return buf
}

func floatWord(bits uint64) uint64 {
	if bits == negativeZero {
		return 0
	}
	return bits
}

func load(at unsafe.Pointer, size uint8) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(at))
	case 2:
		return uint64(*(*uint16)(at))
	case 4:
		return uint64(*(*uint32)(at))
	}
	return *(*uint64)(at)
}

// widen extends the low r.size bytes of w to a whole word.
func (r run) widen(w uint64) uint64 {
	spare := (64 - 8*r.size) & 63
	if r.scalar == signed {
		return uint64(int64(w<<spare) >> spare)
	}
	return w << spare >> spare
}

func writeString(buf []uint64, s string) []uint64 {
	buf = append(buf, uint64(len(s)))
	for len(s) > 0 {
		var b [8]byte
		s = s[copy(b[:], s):]
		buf = append(buf, binary.LittleEndian.Uint64(b[:]))
	}
	return buf
}
