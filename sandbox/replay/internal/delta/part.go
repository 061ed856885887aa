package delta

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"sightline/internal/plain"
)

// part is one numbered list of words, and what each has done.
type part struct {
	number uint64
	words  []uint64
	pasts  []past
	// heat has a bit for each of the last times that the part was coded, set if
	// the word changed. A word with any is hot, and likely to change again.
	heat    []uint8
	digest  plain.Digest // of the words; zero for none
	hash    uint64
	present bool
	hot     bool // some word is
	unread  bool // changed since the last AppendParts
}

// fresh is the heat of a word that has just been inserted.
const fresh = 0xaa

// layout holds the odds of which parts and words change. Odd and even parts are
// different kinds of thing, and have odds of their own.
type layout struct {
	more, resized, shrinks odds
	skip, growth, seam     field
	changed                [256][4]odds // by a hot word's heat, and the fate of the last two
	cold                   [3]odds      // there is another cold word that changes
	gap                    [3]field
}

// field holds the odds of one sort of count.
type field struct {
	lengths lengths
	digits  digits
}

// count codes a number from 0. One that reads as too large is cut to a size
// that the caller refuses.
func (f *field) count(c *coder, n int) int {
	return int(min(c.number(&f.lengths, &f.digits, uint64(n)+1)-1, 1<<29))
}

// resize inserts zeros or deletes words at an index.
func (p *part) resize(more, at int) {
	if more > 0 {
		p.words, p.pasts = slices.Insert(p.words, at, make([]uint64, more)...), slices.Insert(p.pasts, at, make([]past, more)...)
		p.heat = slices.Insert(p.heat, at, slices.Repeat([]uint8{fresh}, more)...)
		return
	}
	p.words, p.pasts, p.heat = slices.Delete(p.words, at, at-more), slices.Delete(p.pasts, at, at-more), slices.Delete(p.heat, at, at-more)
	if len(p.words) < cap(p.words)/8 {
		p.words, p.pasts, p.heat = slices.Clone(p.words), slices.Clone(p.pasts), slices.Clone(p.heat)
	}
}

// seam returns the index at which to lengthen or shorten old so that most of its
// words line up with those of now.
func seam(old, now []uint64) int {
	n := min(len(old), len(now))
	oldEnd, nowEnd := old[len(old)-n:], now[len(now)-n:]
	at, gain, best := 0, 0, 0
	for i := range n {
		if gain += int(asBit(old[i] == now[i])) - int(asBit(oldEnd[i] == nowEnd[i])); gain > best {
			at, best = i+1, gain
		}
	}
	return at
}

// nextCold codes the index of the next cold word that changes, from an index
// on. It is past the end if there is none.
func (p *part) nextCold(c *coder, l *layout, target []uint64, from int, context uint) int {
	i := from
	if !c.reading {
		i = p.firstColdChange(target, from)
	}
	if !c.flag(&l.cold[context], i < len(target)) {
		return len(p.words)
	}
	return from + l.gap[context].count(c, i-from)
}

// firstColdChange returns the index of the first cold word, from an index on,
// that differs from the target, or else the length.
func (p *part) firstColdChange(target []uint64, i int) int {
	words, heat := p.words[:len(target)], p.heat[:len(target)]
	// Four at a time, and with no branch on any one, since hot and cold words are mingled.
	for ; i+4 <= len(target); i += 4 {
		t, w, h := target[i:i+4:i+4], words[i:i+4:i+4], heat[i:i+4:i+4]
		if ifCold(t[0]^w[0], h[0])|ifCold(t[1]^w[1], h[1])|ifCold(t[2]^w[2], h[2])|ifCold(t[3]^w[3], h[3]) != 0 {
			break
		}
	}
	for i < len(target) && (target[i] == words[i] || heat[i] != 0) {
		i++
	}
	return i
}

// ifCold returns a word's change if it has no heat, and otherwise 0.
func ifCold(change uint64, heat uint8) uint64 { return change & uint64((int64(heat)-1)>>63) }

// firstHot returns the index of the first hot word from an index on, or else the length.
func (p *part) firstHot(i int) int {
	for ; i+8 <= len(p.heat); i += 8 {
		if eight := binary.LittleEndian.Uint64(p.heat[i:]); eight != 0 {
			return i + bits.TrailingZeros64(eight)/8
		}
	}
	for i < len(p.heat) && p.heat[i] == 0 {
		i++
	}
	return i
}

// code brings the words to the target, which has their length, and is the words
// themselves when reading. Each hot word says whether it changes, and the cold
// ones that do are found by the gaps between them.
func (p *part) code(c *coder, l *layout, m *model, target []uint64) {
	cold, before, fate := p.nextCold(c, l, target, 0, 0), way(ways-1), uint(0)
	anyHeat := uint8(0)
	for i := min(p.firstHot(0), cold); i < len(p.heat); i = min(p.firstHot(i+1), cold) {
		heat, changed := p.heat[i], uint(1)
		if i != cold {
			changed = c.bit(&l.changed[heat][fate&3], asBit(target[i] != p.words[i]))
		}
		fate, p.heat[i] = fate<<1|changed, (heat<<1|uint8(changed))&0x3f
		if anyHeat |= p.heat[i]; changed == 1 {
			word := m.word(c, &p.pasts[i], before, p.words[i], target[i])
			p.digest.Replace(i, p.words[i], word)
			p.words[i], before = word, p.pasts[i].way
		}
		if i == cold {
			cold = p.nextCold(c, l, target, i+1, 1+asBit(i > 0 && p.heat[i-1] == 1))
		}
	}
	p.hot = anyHeat != 0
}
