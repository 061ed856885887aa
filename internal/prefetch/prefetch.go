// Package prefetch asks the CPU to start loading memory that will soon be needed. A crowd's state outgrows the caches,
// and a tick would otherwise spend most of its time waiting for it.
//
// A fetch is only a hint. It reads nothing, never faults, and does nothing except on amd64 and arm64.
package prefetch

import "unsafe"

// Crowd is about the least number of bodies at which hints repay their cost. Fewer stay in the cache.
const Crowd = 500

// Value fetches all of a value.
func Value[T any](v *T) { lines(unsafe.Pointer(v), unsafe.Sizeof(*v)) }

// Slice fetches a slice, or the start of a long one, which the CPU then follows by itself.
func Slice[T any](s []T) {
	const most = 1024 // bytes
	if len(s) > 0 {
		lines(unsafe.Pointer(&s[0]), min(uintptr(len(s))*unsafe.Sizeof(s[0]), most))
	}
}

// Text fetches the start of a string.
func Text(s string) { lines(unsafe.Pointer(unsafe.StringData(s)), 1) }

// Fields is some of the fields of a T. It is worked out beforehand because taking the address of a field makes Go read
// the struct, to check for nil, and so wait for the very memory in question.
type Fields[T any] struct{ offsets []uint32 } // of a byte in each of their cache lines

// Between returns the fields from first to last, which are both in sample.
func Between[T, F, L any](sample *T, first *F, last *L) Fields[T] {
	start := uintptr(unsafe.Pointer(sample))
	from, to := uintptr(unsafe.Pointer(first))-start, uintptr(unsafe.Pointer(last))+unsafe.Sizeof(*last)-start
	if from >= to || to > unsafe.Sizeof(*sample) {
		panic("prefetch: the fields are out of order, or not in the sample")
	}
	const line = 64 // bytes
	var f Fields[T]
	for offset := from; offset < to-1; offset += line {
		f.offsets = append(f.offsets, uint32(offset))
	}
	if to-from > 8 || len(f.offsets) == 0 {
		f.offsets = append(f.offsets, uint32(to-1))
	}
	return f
}

// Join returns several runs of fields as one, which is quicker to fetch.
func Join[T any](runs ...Fields[T]) (all Fields[T]) {
	for _, run := range runs {
		all.offsets = append(all.offsets, run.offsets...)
	}
	return all
}

// Of fetches the fields of one value, which is not nil.
func (f Fields[T]) Of(v *T) { spots(unsafe.Pointer(v), f.offsets) }
