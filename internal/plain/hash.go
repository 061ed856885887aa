package plain

import "math/bits"

// Hash mixes words into 64 bits, the same on every CPU. A change to the seed
// alone, or to any one word, always changes the result. It finds accidents and
// is no defence against forgery.
func Hash(seed uint64, words []uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	h := mix(seed + golden*uint64(len(words)+1))
	for _, w := range words {
		h = (bits.RotateLeft64(h, 27) + mix(w)) * golden
	}
	return mix(h)
}

// mix is the SplitMix64 finaliser, a bijection.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
