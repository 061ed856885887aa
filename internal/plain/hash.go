package plain

const golden = 0x9e3779b97f4a7c15

// Hash mixes words into 64 bits, the same on every CPU. A change to the seed
// alone, or to any one word, always changes the result. It finds accidents and
// is no defence against forgery.
func Hash(seed uint64, words []uint64) uint64 { return DigestOf(words).Hash(seed) }

// Digest is a Hash in the making, which can follow a change to one word without
// reading the rest.
type Digest uint64

// DigestOf returns the digest of some words.
func DigestOf(words []uint64) Digest {
	d := Digest(mix(golden * uint64(len(words))))
	for i, w := range words {
		d += term(i, w)
	}
	return d
}

// Replace follows a change to the word at an index.
func (d *Digest) Replace(i int, old, word uint64) { *d += term(i, word) - term(i, old) }

// Hash returns the [Hash] of the digest's words.
func (d Digest) Hash(seed uint64) uint64 { return mix(uint64(d) + mix(seed+golden)) }

func term(i int, word uint64) Digest { return Digest(mix(word - golden*uint64(i+1))) }

// mix is the SplitMix64 finaliser, a bijection.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
