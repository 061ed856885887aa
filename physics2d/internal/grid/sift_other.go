//go:build !amd64

package grid

const siftsPacks = false

func sift(b *band, some packs) uint64 { return siftEach(b, some) }
