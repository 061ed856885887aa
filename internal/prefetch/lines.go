//go:build amd64 || arm64

package prefetch

import "unsafe"

// lines fetches each cache line of the size bytes at start.
//
//go:noescape
func lines(start unsafe.Pointer, size uintptr)

// spots fetches the cache line at each of one or more offsets from start.
//
//go:noescape
func spots(start unsafe.Pointer, offsets []uint32)
