// Package delta codes the flattened state of a run, tick after tick, in few bytes.
//
// The state is a set of numbered parts, each a list of 64-bit words. Both ends
// keep a [State] and guess each word of a part from its past: a word that
// changed twice running changes by the same amount again, and any other stays.
// Only wrong guesses are written. Within one exponent a float's bits are linear
// in its value, so steady motion costs nothing, and the error of a value on a
// grid ends in a run of zero bits that one byte stands for. No floating-point
// arithmetic is done, so the result is exact and the same on every CPU.
//
// A tick is coded as unsigned varints. For each part, in rising order:
//
//	(number - previous number - 1) * 2 + resized
//	if resized: the new length, and the index at which words come or go
//	for each wrong guess: 1 + the words skipped, the error's trailing zeros, its other bits
//	0
package delta

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"sightline/internal/plain"
)

// Limits on a state.
const (
	MaxWords     = 6 << 20 // in all parts together
	MaxPartWords = 1 << 20
)

// ErrTooLarge reports a state past the limits.
var ErrTooLarge = fmt.Errorf("the state of one tick is over the limit of %d values, or %d for one object", MaxWords, MaxPartWords)

var errDamaged = errors.New("the coded state is damaged")

// State is the parts as of the last tick that was coded. The zero value is empty.
type State struct {
	parts []*part // by number
	words int
	sum   uint64
	stale []*part // changed since sum was worked out
}

type part struct {
	number  uint64
	words   []uint64
	trends  []trend
	hash    uint64
	present bool
	moving  bool // some word changed last time
	stale   bool
	unread  bool // changed since the last AppendChanges
}

// trend is a word's last change, and the change that is guessed next.
type trend struct{ last, next uint64 }

func (t *trend) follow(change uint64) {
	if t.last != 0 {
		t.next = change
	}
	t.last = change
}

// Reset empties the state, as before a keyframe. It keeps its memory.
func (s *State) Reset() {
	for i, p := range s.parts {
		if p != nil && (!p.present || cap(p.words) > 4*len(p.words)) {
			s.parts[i] = nil
		} else if p != nil {
			*p = part{number: p.number, words: p.words[:0], trends: p.trends[:0]}
		}
	}
	s.words, s.sum, s.stale = 0, 0, s.stale[:0]
}

func (s *State) part(number int) *part {
	if number >= len(s.parts) {
		s.parts = append(s.parts, make([]*part, number+1-len(s.parts))...)
	}
	if s.parts[number] == nil {
		s.parts[number] = &part{number: uint64(number)}
	}
	return s.parts[number]
}

// resize inserts zeros or deletes words at an index, to reach a length.
func (s *State) resize(p *part, length, at int) error {
	more := length - len(p.words)
	if length > MaxPartWords || s.words+more > MaxWords {
		return ErrTooLarge
	}
	if s.words += more; more > 0 {
		p.words, p.trends = slices.Insert(p.words, at, make([]uint64, more)...), slices.Insert(p.trends, at, make([]trend, more)...)
	} else {
		p.words, p.trends = slices.Delete(p.words, at, at-more), slices.Delete(p.trends, at, at-more)
	}
	if length < cap(p.words)/4 {
		p.words, p.trends = slices.Clone(p.words), slices.Clone(p.trends)
	}
	return nil
}

func (s *State) changed(p *part) {
	if p.present, p.unread = true, true; !p.stale {
		p.stale, s.stale = true, append(s.stale, p)
	}
}

// Encode appends the code of one tick. For each part that may have changed, in
// rising order, framed holds its number, its length and its words.
func (s *State) Encode(out []byte, framed []uint64) ([]byte, error) {
	for next := uint64(0); len(framed) > 0; {
		p, words := s.part(int(framed[0])), framed[2:2+framed[1]]
		framed = framed[2+len(words):]
		if p.present && !p.moving && slices.Equal(words, p.words) {
			continue
		}
		if gap := (p.number - next) * 2; len(words) == len(p.words) {
			out = binary.AppendUvarint(out, gap)
		} else {
			at := seam(p.words, words)
			out = binary.AppendUvarint(binary.AppendUvarint(binary.AppendUvarint(out, gap+1), uint64(len(words))), uint64(at))
			if err := s.resize(p, len(words), at); err != nil {
				return out, err
			}
		}
		out, next = p.encode(out, words), p.number+1
		s.changed(p)
	}
	return out, nil
}

// Fits reports whether parts, framed as for Encode, are within the limits.
func Fits(framed []uint64) bool {
	for rest := framed; len(rest) > 0; rest = rest[2+rest[1]:] {
		if rest[1] > MaxPartWords {
			return false
		}
	}
	return len(framed) <= MaxWords
}

// seam returns the index at which to lengthen or shorten old so that most of its
// words line up with those of now.
func seam(old, now []uint64) int {
	n := min(len(old), len(now))
	oldEnd, nowEnd := old[len(old)-n:], now[len(now)-n:]
	at, gain, best := 0, 0, 0
	for i := range n {
		if old[i] == now[i] {
			gain++
		}
		if oldEnd[i] == nowEnd[i] {
			gain--
		}
		if gain > best {
			at, best = i+1, gain
		}
	}
	return at
}

func (p *part) encode(out []byte, words []uint64) []byte {
	old, trends := p.words[:len(words)], p.trends[:len(words)]
	previous, moving := -1, uint64(0)
	for i, word := range words {
		change, t := word-old[i], &trends[i]
		if change|t.last == 0 {
			continue
		}
		if miss := change - t.next; miss != 0 {
			zeros := bits.TrailingZeros64(miss)
			rest := int64(miss) >> zeros >> 1 // the lowest bit left is always 1
			out = binary.AppendVarint(append(binary.AppendUvarint(out, uint64(i-previous)), byte(zeros)), rest)
			previous = i
		}
		t.follow(change)
		old[i], moving = word, moving|change
	}
	p.moving = moving != 0
	return append(out, 0)
}

// Decode advances by one tick's code, in which part numbers must be below
// parts. It returns how many words it went through. After an error, Reset.
func (s *State) Decode(code []byte, parts int) (work int, err error) {
	in := &reader{rest: code}
	for next := 0; len(in.rest) > 0; {
		head := in.below(2 * (parts - next))
		if in.failed {
			return work, errDamaged
		}
		p := s.part(next + head/2)
		if head%2 == 1 {
			length := in.below(1 << 30)
			if err := s.resize(p, length, in.below(min(length, len(p.words))+1)); err != nil {
				return work, err
			}
		}
		if p.decode(in); in.failed {
			return work, errDamaged
		}
		s.changed(p)
		next, work = int(p.number)+1, work+len(p.words)
	}
	return work, nil
}

func (p *part) decode(in *reader) {
	words, trends := p.words, p.trends[:len(p.words)]
	missed := in.below(len(words)+1) - 1
	for i := range words {
		t := &trends[i]
		change := t.next
		if i == missed {
			zeros, rest := in.below(64), in.uvarint()
			change += ((rest>>1^-(rest&1))<<1 | 1) << zeros
			missed += in.below(len(words) - i)
		} else if t.last == 0 {
			continue
		}
		t.follow(change)
		words[i] += change
	}
}

// reader gives zeros once its input has run out or made no sense.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) uvarint() uint64 {
	x, n := binary.Uvarint(r.rest)
	if n <= 0 {
		r.rest, r.failed = nil, true
		return 0
	}
	r.rest = r.rest[n:]
	return x
}

func (r *reader) below(limit int) int {
	if x := r.uvarint(); x < uint64(limit) {
		return int(x)
	}
	r.rest, r.failed = nil, true
	return 0
}

// Hash returns the sum, over the parts, of each one's words hashed with its number.
func (s *State) Hash() uint64 {
	for _, p := range s.stale {
		hash := plain.Hash(p.number, p.words)
		s.sum, p.hash, p.stale = s.sum-p.hash+hash, hash, false
	}
	s.stale = s.stale[:0]
	return s.sum
}

// AppendParts appends parts, framed as for Encode: all of them, or those that
// have changed since the last call.
func (s *State) AppendParts(framed []uint64, all bool) []uint64 {
	for _, p := range s.parts {
		if p != nil && (p.unread || all && p.present) {
			framed, p.unread = append(append(framed, p.number, uint64(len(p.words))), p.words...), false
		}
	}
	return framed
}
