package delta

import (
	"encoding/binary"
	"math/bits"
)

// coder is an adaptive binary arithmetic coder, with a second stream for bits
// that can't be guessed. Each method takes what to write and returns it, or,
// when reading, ignores that and returns what was read. One description of the
// format therefore serves both ways.
type coder struct {
	reading   bool
	low, high uint32
	code      uint32 // the bytes being read, within low and high
	guessed   []byte
	raw       []byte
	held      uint64 // raw bits that are not yet a byte, or not yet taken
	count     uint
	overrun   int // bytes read past an end
}

// odds is the chance that a bit is 1, learnt from those before. It starts even.
type odds struct {
	lean int16 // 65536 times the chance, less a half
	seen uint8
}

// rates says how far one bit moves the odds, of 65536, by the bits seen so far.
var rates = func() (r [64]int32) {
	for seen := range r {
		r[seen] = 2 * 65536 / int32(2*seen+4)
	}
	return r
}()

func (c *coder) startWriting() {
	*c = coder{high: 1<<32 - 1, guessed: c.guessed[:0], raw: c.raw[:0]}
}

// finish appends the length of the guessed stream, and then both streams.
func (c *coder) finish(out []byte) []byte {
	if c.guessed = append(c.guessed, byte(c.low>>24)+1); c.count > 0 {
		c.raw = append(c.raw, byte(c.held))
	}
	return append(append(binary.AppendUvarint(out, uint64(len(c.guessed))), c.guessed...), c.raw...)
}

func (c *coder) startReading(code []byte) {
	*c = coder{reading: true, high: 1<<32 - 1}
	if length, n := binary.Uvarint(code); n > 0 && length <= uint64(len(code)-n) {
		c.guessed, c.raw = code[n:n+int(length)], code[n+int(length):]
	}
	for range 4 {
		c.code = c.code<<8 | uint32(c.take(&c.guessed))
	}
}

func (c *coder) take(from *[]byte) (b byte) {
	if len(*from) == 0 {
		c.overrun++
		return 0
	}
	b, *from = (*from)[0], (*from)[1:]
	return b
}

// exhausted reports whether more was read than finish leaves out.
func (c *coder) exhausted() bool { return c.overrun > 3 }

func (c *coder) bit(o *odds, bit uint) uint {
	const surest = 32768 - 48
	lean := int32(o.lean)
	middle := c.low + uint32(uint64(c.high-c.low)*uint64(lean+32768)>>16)
	if c.reading {
		bit = uint((uint64(middle)-uint64(c.code))>>63) ^ 1
	}
	one := -uint32(bit) // masks, since a branch here would be as hard to guess as the bit
	c.high, c.low = c.high&^one|middle&one, c.low&one|(middle+1)&^one
	o.lean = int16(lean + (int32(one&(2*surest))-surest-lean)*rates[o.seen&63]>>16)
	o.seen = min(o.seen+1, 63)
	for (c.low^c.high)>>24 == 0 {
		if c.reading {
			c.code = c.code<<8 | uint32(c.take(&c.guessed))
		} else {
			c.guessed = append(c.guessed, byte(c.low>>24))
		}
		c.low, c.high = c.low<<8, c.high<<8|255
	}
	return bit
}

func (c *coder) flag(o *odds, so bool) bool { return c.bit(o, asBit(so)) == 1 }

func asBit(so bool) uint {
	if so {
		return 1
	}
	return 0
}

// symbol codes a number below len(tree), which is a power of two.
func (c *coder) symbol(tree []odds, x uint) uint {
	node := uint(1)
	for i := bits.Len(uint(len(tree))) - 2; i >= 0; i-- {
		node = node<<1 | c.bit(&tree[node], x>>i&1)
	}
	return node - uint(len(tree))
}

// plain codes the low n bits of x as they are.
func (c *coder) plain(x uint64, n uint) uint64 {
	if n > 32 {
		return c.plain(x, 32) | c.plain(x>>32, n-32)<<32
	}
	mask := uint64(1)<<n - 1
	if c.reading {
		for ; c.count < n; c.count += 8 {
			c.held |= uint64(c.take(&c.raw)) << c.count
		}
		x, c.held, c.count = c.held, c.held>>n, c.count-n
		return x & mask
	}
	c.held |= x & mask << c.count
	for c.count += n; c.count >= 8; c.count -= 8 {
		c.raw, c.held = append(c.raw, byte(c.held)), c.held>>8
	}
	return x & mask
}

// lengths holds the odds of a number's length in bits. The first few are asked
// for one by one, since most numbers are short.
type lengths struct {
	short [2]odds
	long  [64]odds
}

// digits holds the odds of the bits of numbers below 256, by their length.
type digits [256]odds

// number codes a number that is not 0: its length, and then its other bits.
func (c *coder) number(l *lengths, d *digits, x uint64) uint64 {
	rest := uint(bits.Len64(x) - 1)
	switch {
	case c.flag(&l.short[0], rest == 0):
		return 1
	case c.flag(&l.short[1], rest == 1):
		rest = 1
	default:
		rest = c.symbol(l.long[:], rest)
	}
	if d == nil || rest >= 8 {
		return 1<<rest | c.plain(x, rest)
	}
	return 1<<rest | uint64(c.symbol(d[1<<rest:2<<rest], uint(x)))
}
