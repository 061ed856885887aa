package delta

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"sightline/internal/plain"
)

func frame(parts map[int][]uint64) (framed []uint64) {
	for _, n := range slices.Sorted(maps.Keys(parts)) {
		framed = append(append(framed, uint64(n), uint64(len(parts[n]))), parts[n]...)
	}
	return framed
}

func pair() (writer, reader *State) {
	writer, reader = new(State), new(State)
	writer.Reset()
	reader.Reset()
	return writer, reader
}

// next returns a word that is in some way like the old one or its neighbours.
func next(dice *rand.Rand, words []uint64, i int) uint64 {
	old, other := math.Float64frombits(words[i]), words[max(i-2, 0)]
	return [...]uint64{
		0, 1 << 63, math.MaxUint64, words[i] + 1<<63, words[i] + 6, words[i] - 1, dice.Uint64(), dice.Uint64() >> dice.IntN(64), dice.Uint64() << dice.IntN(64),
		math.Float64bits(old + 0.25), math.Float64bits(old + float64(dice.IntN(9)-4)/65536), math.Float64bits(-old), math.Float64bits(dice.NormFloat64()),
		math.Float64bits(math.Inf(1)), math.Float64bits(math.Float64frombits(other) - 0.4), math.Float64bits(math.Float64frombits(other)+0.8) + uint64(dice.IntN(300)-150),
		other, words[dice.IntN(len(words))],
	}[dice.IntN(18)]
}

func TestAnyWordsComeBackExactly(t *testing.T) {
	for seed := range uint64(20) {
		dice, parts := rand.New(rand.NewPCG(seed, 0)), map[int][]uint64{}
		writer, reader := pair()
		for tick := range 300 {
			given := map[int][]uint64{}
			for range dice.IntN(6) {
				n := dice.IntN(9)
				words := parts[n]
				if at := dice.IntN(len(words) + 1); dice.IntN(4) == 0 {
					words = slices.Insert(slices.Delete(words, at, min(len(words), at+dice.IntN(8))), at, make([]uint64, dice.IntN(12))...)
				}
				for i := range words {
					if dice.IntN(1+n) == 0 {
						words[i] = next(dice, words, i)
					}
				}
				parts[n], given[n] = words, words
			}
			if tick%100 == 99 {
				writer.Reset()
				reader.Reset()
				given = parts
			}
			code, err := writer.Encode(nil, frame(given))
			if err == nil {
				_, err = reader.Decode(code, 9)
			}
			var hash uint64
			for n, words := range parts {
				hash += plain.Hash(uint64(n), words)
			}
			if err != nil || !slices.Equal(reader.AppendParts(nil, true), frame(parts)) || reader.Hash() != hash || writer.Hash() != hash {
				t.Fatalf("seed %d, tick %d: the state or its hash is wrong; %v", seed, tick, err)
			}
		}
	}
}

func TestSteadyMotionCostsAlmostNothing(t *testing.T) {
	writer, _ := pair()
	var code []byte
	for tick := range 200 {
		parts := map[int][]uint64{}
		for n := range 100 {
			parts[n] = []uint64{math.Float64bits(1000.3 + float64(tick*(n+1))/65536), 7, uint64(tick)}
		}
		code, _ = writer.Encode(code[:0], frame(parts))
	}
	if len(code) > 8 {
		t.Errorf("a tick of 100 steady bodies takes %d bytes", len(code))
	}
}

func TestLimits(t *testing.T) {
	writer, reader := pair()
	huge := frame(map[int][]uint64{0: make([]uint64, MaxPartWords+1)})
	if _, err := writer.Encode(nil, huge); !errors.Is(err, ErrTooLarge) || Fits(huge) {
		t.Errorf("writing an oversized part: %v", err)
	}
	// The refusal comes once the length is written, so the code so far claims it.
	if _, err := reader.Decode(writer.coder.finish(nil), 1); !errors.Is(err, ErrTooLarge) {
		t.Errorf("reading an oversized part: %v", err)
	}
	writer, reader = pair()
	code, _ := writer.Encode(nil, []uint64{5, 1, 1})
	if _, err := reader.Decode(code, 5); err == nil {
		t.Error("a part that no object has was accepted")
	}
}
