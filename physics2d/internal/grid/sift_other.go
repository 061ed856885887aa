//go:build !amd64

package grid

func sift(b *band, entries []entry) uint64 { return siftEach(b, entries) }
