package grid

// sift is siftEach for 1 to 64 entries, four at a time. It needs only SSE2, which every amd64 has.
//
//go:noescape
func sift(b *band, entries []entry) uint64
