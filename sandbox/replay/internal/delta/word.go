package delta

import (
	"math"
	"math/bits"
)

// way is how a word's new value follows from what both ends know.
type way uint8

const (
	gridSteady way = iota // on the grid, it changes as it last did
	gridTrend             // as it last did, and by a difference
	gridStep              // by a difference
	gridEcho              // as the last word but one did, which suits lists of points
	toZero
	bitsSteady // the same three for the word as an integer
	bitsTrend
	bitsStep
	beside   // it is whole centimetres from the last word but one, as bounds are from a centre
	copyFar  // it is a recent word, at a distance
	copySame // at the distance that it was last copied from
	copyNext // the one after the last that was copied
	ways     = 16
)

// past is what a word has done.
type past struct {
	step     int64  // its last change, on the grid if both values were
	distance uint16 // of its last copy
	way      way
	length   uint8 // of its last difference, in bits
	zeros    uint8 // at the end of that difference
}

// recentWords is how many changed words can be copied from.
const recentWords = 1 << 12

// model holds the odds of everything about a changed word.
type model struct {
	sameWay   [ways][ways]odds // by the word's last way, and the way of the word before
	way       [ways][ways][ways]odds
	length    [ways][16]lengths // by the way, and the last length
	digits    [ways]digits
	negative  [ways][3]odds // by the sign of the last step
	rounding  field
	sameZeros [2]odds
	zeros     [16]odds

	steps  [2]int64 // of the last two words that changed
	recent [recentWords]uint64
	pushed uint16 // counts the words that were made recent
	copied uint16 // the count at the last one that was copied
	// seen finds recent words by hash. Only writing needs it.
	seen [2 * recentWords]uint16
}

func slot(word uint64) uint64 { return word * 0x9e3779b97f4a7c15 >> 51 }

func (m *model) push(word uint64) {
	m.recent[m.pushed%recentWords], m.seen[slot(word)] = word, m.pushed
	m.pushed++
}

func (m *model) at(distance uint16) uint64 { return m.recent[(m.pushed-distance)%recentWords] }

// isMeasure reports whether a word is 0, or a float of a size that the
// simulation deals in.
func isMeasure(word uint64) bool { return word>>52&0x7ff-(1023-20) <= 50 || word == 0 }

// gridSteps returns how many 1/65536ths take one float to another, if a whole
// number of them does.
func gridSteps(old, word uint64) (int64, bool) {
	if !isMeasure(old) || !isMeasure(word) {
		return 0, false
	}
	steps := int64(math.RoundToEven((math.Float64frombits(word) - math.Float64frombits(old)) * 65536))
	return steps, stepped(old, steps) == word
}

// stepped adds 1/65536ths to a float. Scaling by a power of two is exact, so it
// does not matter whether the CPU fuses it with the sum.
func stepped(old uint64, steps int64) uint64 {
	if !isMeasure(old) {
		return 0
	}
	return math.Float64bits(math.Float64frombits(old) + float64(steps)*(1.0/65536))
}

func besides(from uint64, centimetres int64) uint64 {
	if !isMeasure(from) {
		return 0
	}
	return math.Float64bits(math.Float64frombits(from) + float64(centimetres)/100)
}

func width(x int64) int { return bits.Len64(uint64(max(x, -x))) }

// oddWidth is the width of x without its trailing zeros.
func oddWidth(x int64) int { return width(x >> bits.TrailingZeros64(uint64(x))) }

// choose returns a cheap way to code a change, and its difference or distance.
func (m *model) choose(p *past, old, word uint64) (w way, x int64) {
	w, x, measure := bitsStep, int64(word-old), oddWidth
	if steps, ok := gridSteps(old, word); ok {
		w, x, measure = gridStep, steps, width
	}
	// Keeping to the last way is worth a bit.
	switch keeps := int(asBit(p.way == w-1 || p.way == w-2)); {
	case word == 0:
		return toZero, 0
	case w == gridStep && x == m.steps[1] && (p.way == gridEcho || x != p.step):
		return gridEcho, 0
	case x == p.step:
		return w - 2, 0
	case measure(x-p.step) < measure(x)+keeps && p.step != 0:
		w, x = w-1, x-p.step
	}
	cost := measure(x)
	if cost <= 2 {
		return w, x
	}
	switch distance := m.pushed - m.seen[slot(word)]; {
	case p.distance > 0 && m.at(p.distance) == word:
		return copySame, 0
	case m.at(m.pushed-m.copied-1) == word:
		return copyNext, 0
	case distance > 0 && distance <= recentWords && m.at(distance) == word && bits.Len16(distance) < cost+2:
		return copyFar, int64(distance)
	}
	if from := m.at(2); cost > 24 && isMeasure(from) && isMeasure(word) {
		centimetres := int64(math.RoundToEven((math.Float64frombits(word) - math.Float64frombits(from)) * 100))
		if centimetres != 0 && width(centimetres) < 12 && width(int64(word-besides(from, centimetres))) < 8 {
			return beside, centimetres
		}
	}
	return w, x
}

// word codes a word that has changed. before is the way of the last that did.
func (m *model) word(c *coder, p *past, before way, old, word uint64) uint64 {
	var w way
	var x int64
	if !c.reading {
		w, x = m.choose(p, old, word)
	}
	if c.flag(&m.sameWay[p.way][before], w == p.way) {
		w = p.way
	} else {
		w = way(c.symbol(m.way[p.way][before][:], uint(w)))
	}
	switch p.way = w; w {
	case gridTrend:
		p.step += m.difference(c, p, x)
	case gridStep:
		p.step = m.difference(c, p, x)
	case gridEcho:
		p.step = m.steps[1]
	case bitsTrend:
		p.step += m.shifted(c, p, x)
	case bitsStep:
		p.step = m.shifted(c, p, x)
	}
	switch {
	case w <= gridEcho:
		word = stepped(old, p.step)
	case w == toZero:
		word = 0
	case w <= bitsStep:
		word = old + uint64(p.step)
	default:
		word = m.borrow(c, p, x, word)
		var onGrid bool
		if p.step, onGrid = gridSteps(old, word); !onGrid {
			p.step = int64(word - old)
		}
	}
	if m.steps = [2]int64{p.step, m.steps[0]}; word != 0 {
		m.push(word)
	}
	return word
}

// borrow codes a word by a recent one.
func (m *model) borrow(c *coder, p *past, x int64, word uint64) uint64 {
	switch p.way {
	case beside:
		near := besides(m.at(2), m.difference(c, p, x))
		miss := int64(word - near) // what rounding made of it, with the sign in the lowest bit
		folded := int64(m.rounding.count(c, int(uint8(miss<<1^miss>>63))))
		return near + uint64(folded>>1^-(folded&1))
	case copyFar:
		p.distance = uint16(c.number(&m.length[copyFar][0], &m.digits[copyFar], uint64(x)))
	case copyNext:
		p.distance = m.pushed - m.copied - 1
	}
	m.copied = m.pushed - p.distance
	return m.at(p.distance)
}

// difference codes a signed number that is not 0.
func (m *model) difference(c *coder, p *past, x int64) int64 {
	negative := c.flag(&m.negative[p.way][asBit(p.step >= 0)+asBit(p.step > 0)], x < 0)
	class, small := p.length, &m.digits[p.way]
	if class > 4 {
		class = min(3+class/3, 15)
	}
	if p.way < toZero {
		small = nil // small differences on the grid are noise
	}
	size := c.number(&m.length[p.way][class], small, uint64(max(x, -x)))
	if p.length = uint8(bits.Len64(size)); negative {
		return -int64(size)
	}
	return int64(size)
}

// shifted is difference for a number that may end in many zeros, as that of two
// floats does when they are a whole number of grid steps apart.
func (m *model) shifted(c *coder, p *past, x int64) int64 {
	zeros := uint(bits.TrailingZeros64(uint64(x))) &^ 3
	if zeros < 16 {
		zeros = 0
	}
	if !c.flag(&m.sameZeros[asBit(p.zeros > 0)], zeros == uint(p.zeros)) {
		p.zeros = uint8(c.symbol(m.zeros[:], zeros/4) * 4)
	}
	return m.difference(c, p, x>>p.zeros) << p.zeros
}
