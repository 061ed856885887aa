// Package delta codes the flattened state of a run, tick after tick, exactly and
// in few bytes.
//
// The state is a set of numbered parts, each a list of 64-bit words whose
// meaning is not known here. Both ends keep a [State], and a tick says only how
// it changes. A changed word is coded in whichever way is cheapest: it goes on
// changing as it did, it differs by a little from that or from its last value,
// or it is a copy of a recent word. A float that moves by whole steps of the
// simulation's grid, 1/65536, counts those steps. An arithmetic coder learns,
// from each keyframe on, which words change and in which ways, so steady motion
// costs a fraction of a bit.
//
// Every constant and table of odds here is part of the file format. The same
// state gives the same bytes on every CPU.
package delta

import (
	"errors"
	"fmt"
	"slices"

	"sightline/internal/page"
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

// State is the parts as of the last tick that was coded. Call Reset before its
// first use, and use it only to encode or only to decode.
type State struct {
	parts []*part // by number
	words int
	sum   uint64 // of the parts' hashes

	coder  coder
	learnt *learnt
}

type learnt struct {
	layouts [2]layout
	model   model
}

// Reset empties the state, as before a keyframe. It keeps its memory.
func (s *State) Reset() {
	for i, p := range s.parts {
		if p != nil && (!p.present || cap(p.words) > 4*len(p.words)) {
			s.parts[i] = nil
		} else if p != nil {
			*p = part{number: p.number, words: p.words[:0], pasts: p.pasts[:0], heat: p.heat[:0]}
		}
	}
	if s.words, s.sum = 0, 0; s.learnt == nil {
		s.learnt = new(learnt)
	}
	*s.learnt = learnt{}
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

// Fits reports whether parts, framed as for Encode, are within the limits.
func Fits(framed []uint64) bool {
	for rest := framed; len(rest) > 0; rest = rest[2+rest[1]:] {
		if rest[1] > MaxPartWords {
			return false
		}
	}
	return len(framed) <= MaxWords
}

// Encode appends the code of one tick. For each part that may have changed, in
// rising order, framed holds its number, its length and its words.
func (s *State) Encode(out []byte, framed []uint64) ([]byte, error) {
	s.coder.startWriting()
	next := 0
	for len(framed) > 0 {
		p, words := s.part(int(framed[0])), framed[2:2+framed[1]]
		if framed = framed[2+len(words):]; p.present && !p.hot && slices.Equal(words, p.words) {
			continue
		}
		s.codeNumber(next, int(p.number))
		if err := s.codePart(p, words); err != nil {
			return out, err
		}
		next = int(p.number) + 1
	}
	s.codeNumber(next, -1)
	return s.coder.finish(out), nil
}

// Decode advances by one tick's code, in which part numbers must be below
// parts. It returns how many words it went through. After an error, Reset.
func (s *State) Decode(code []byte, parts int) (work int, err error) {
	s.coder.startReading(code)
	for number := s.codeNumber(0, 0); !s.coder.exhausted() && number < parts; number = s.codeNumber(number+1, 0) {
		if number < 0 {
			return work, nil
		}
		p := s.part(number)
		if err := s.codePart(p, nil); err != nil {
			return work, err
		}
		work += len(p.words)
	}
	return work, errDamaged
}

// codeNumber codes the number of the next part, which is from on, or -1 for none.
func (s *State) codeNumber(from, number int) int {
	l := &s.learnt.layouts[from%2]
	if !s.coder.flag(&l.more, number >= 0) {
		return -1
	}
	return from + l.skip.count(&s.coder, number-from)
}

func (s *State) codePart(p *part, target []uint64) error {
	page.Yield()
	c, l, m := &s.coder, &s.learnt.layouts[p.number%2], &s.learnt.model
	if more := len(target) - len(p.words); c.flag(&l.resized, more != 0) {
		shrinks := c.flag(&l.shrinks, more < 0)
		if more = l.growth.count(c, max(more, -more)); shrinks {
			more = -more
		}
		length, at := len(p.words)+more, l.seam.count(c, seam(p.words, target))
		if length > MaxPartWords || s.words+more > MaxWords {
			return ErrTooLarge
		}
		if at > min(length, len(p.words)) {
			return errDamaged
		}
		// Words that move in any other way can be copied from here.
		for _, word := range p.words {
			if word != 0 {
				m.push(word)
			}
		}
		p.resize(more, at)
		s.words, p.digest = s.words+more, plain.DigestOf(p.words)
	}
	if c.reading {
		target = p.words
	}
	p.code(c, l, m, target)
	hash := p.digest.Hash(p.number)
	s.sum, p.hash = s.sum-p.hash+hash, hash
	p.present, p.unread = true, true
	return nil
}

// Hash returns the sum, over the parts, of each one's words hashed with its number.
func (s *State) Hash() uint64 { return s.sum }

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
