package plain

import (
	"math/bits"
	"testing"
)

func TestHashSeparatesSparseInputs(t *testing.T) {
	seen := map[uint64]bool{}
	add := func(seed uint64, words []uint64) uint64 {
		h := Hash(seed, words)
		if seen[h] {
			t.Fatalf("seed %d and words %x collide", seed, words)
		}
		seen[h] = true
		return h
	}
	for n := range 8 {
		add(1, make([]uint64, n))
	}
	zero := add(0, make([]uint64, 4))
	flipped := 0
	for i := range 256 {
		for j := i; j < 256; j++ {
			w := make([]uint64, 4)
			w[i/64] |= 1 << (i % 64)
			w[j/64] |= 1 << (j % 64)
			if h := add(0, w); i == j {
				flipped += bits.OnesCount64(h ^ zero)
			}
		}
	}
	if mean := float64(flipped) / 256; mean < 31 || mean > 33 {
		t.Errorf("one input bit flips %.1f output bits, want 32", mean)
	}
}
