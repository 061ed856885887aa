package grid

import (
	"math"

	"sightline/physics2d/geom"
)

// minCells is large enough that no two cells of one item share a slot.
const minCells = 1024

// level is one uniform grid. Cell (x, y) lives in slot x + y*stride of a table whose length is a power of two.
type level struct {
	size, inverse float64 // of a cell, in metres
	stride        int
	cells         []cell
	packs         packs // each cell's are together
	count         int   // of entries in use
	tags          Tags  // at least those of every entry
}

type cell struct {
	tags            Tags
	length          uint32 // in entries
	start, capacity uint32 // in packs
}

// block is a rectangle of cells, ends included.
type block struct{ x0, y0, x1, y1 int }

func (b block) area() int64 { return int64(b.x1-b.x0+1) * int64(b.y1-b.y0+1) }

// scale converts metres to cell coordinates.
func (l *level) scale(metres float64) float64 { return float64(metres*l.inverse) + origin }

func (l *level) addressable(p geom.Vec) bool {
	return math.Abs(p.X*l.inverse) < farthest && math.Abs(p.Y*l.inverse) < farthest
}

func (l *level) cover(r geom.Rect) block {
	return block{int(l.scale(r.Min.X)), int(l.scale(r.Min.Y)), int(l.scale(r.Max.X)), int(l.scale(r.Max.Y))}
}

func (l *level) at(x, y int) *cell { return &l.cells[(x+y*l.stride)&(len(l.cells)-1)] }

func (l *level) contents(c *cell) packs { return l.packs[c.start : c.start+packsFor(c.length)] }

// allocate makes an empty table for l.count entries.
func (l *level) allocate() {
	n := minCells
	for n < l.count {
		n *= 2
	}
	l.cells = make([]cell, n)
	// The golden ratio spreads a map of any proportions evenly over the table.
	l.stride = int(float64(n)*(math.Phi-1)) | 1
}

func (l *level) link(e entry, b block) {
	for y := b.y0; y <= b.y1; y++ {
		for x := b.x0; x <= b.x1; x++ {
			c := l.at(x, y)
			if c.length == c.capacity*lanes {
				start := len(l.packs)
				c.capacity = max(1, 2*c.capacity)
				l.packs = append(l.packs, make(packs, c.capacity)...)
				copy(l.packs[start:], l.contents(c))
				c.start = uint32(start)
			}
			l.packs[c.start:].set(uint(c.length), e)
			c.length++
			c.tags |= e.tags
		}
	}
}

func (l *level) unlink(id int32, b block) {
	for y := b.y0; y <= b.y1; y++ {
		for x := b.x0; x <= b.x1; x++ {
			c := l.at(x, y)
			c.length--
			c.tags = 0
			held, last := l.packs[c.start:], uint(c.length)
			for i := range last {
				if held.id(i) == id {
					held.set(i, held.get(last))
				}
				c.tags |= held[i/lanes].tags[i%lanes]
			}
			held.set(last, entry{})
			l.count--
		}
	}
}
