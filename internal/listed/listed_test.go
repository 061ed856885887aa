package listed

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKeepAgreesWithASet(t *testing.T) {
	dice, set := rand.New(rand.NewPCG(1, 1)), map[int]bool{}
	var list []int
	for range 2000 {
		item, belongs := dice.IntN(12), dice.IntN(2) == 0
		list, set[item] = Keep(list, item, belongs, func(i int) int { return i }), true
		if !belongs {
			delete(set, item)
		}
		if want := slices.Sorted(maps.Keys(set)); !slices.Equal(list, want) {
			t.Fatalf("got %v, want %v", list, want)
		}
	}
}
