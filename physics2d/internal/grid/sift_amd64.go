package grid

import "golang.org/x/sys/cpu"

var siftsPacks = cpu.X86.HasAVX2

// sift is siftEach for 1 to 8 packs, a pack at a time. With no AVX2, it goes on to siftEach.
//
//go:noescape
func sift(b *band, some packs) uint64
