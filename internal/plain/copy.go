package plain

import "unsafe"

func (p *plan) copy(dst, src unsafe.Pointer) {
	for _, r := range p.runs {
		n := r.count * int(r.size)
		copy(unsafe.Slice((*byte)(unsafe.Add(dst, r.offset)), n), unsafe.Slice((*byte)(unsafe.Add(src, r.offset)), n))
	}
	for i := range p.lists {
		l := &p.lists[i]
		to, from := unsafe.Add(dst, l.offset), unsafe.Add(src, l.offset)
		if l.elem == nil {
			*(*string)(to) = *(*string)(from)
			continue
		}
		d, s := (*sliceHeader)(to), (*sliceHeader)(from)
		if d.end(l.stride) == s.end(l.stride) {
			*d = sliceHeader{}
		}
		l.resize(d, s.len)
		for j := range s.len {
			l.elem.copy(d.at(j, l.stride), s.at(j, l.stride))
		}
	}
}

// end is the address after the slice's capacity, which reslicing does not move.
func (h *sliceHeader) end(stride uintptr) uintptr {
	return uintptr(h.data) + uintptr(h.cap)*stride
}
