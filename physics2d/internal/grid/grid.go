// Package grid is a spatial index of tagged rectangles that can be changed one item at a time.
//
// It is a stack of uniform grids, each coarser than the last. An item goes in the finest one where it covers few
// cells. Cells are hashed into a table, so the plane is unbounded and empty space is free. The finest cell size follows
// the items' spacing and is chosen again as they multiply or move.
//
// Queries are conservative: they visit every item that matches, and perhaps some near misses, in an order that depends
// on history and on the CPU. They change nothing and allocate nothing.
package grid

import (
	"math"

	"sightline/physics2d/geom"
)

const (
	maxLevels = 8
	coarser   = 4  // ratio of one level's cell size to the last's
	maxCover  = 36 // most cells that one item covers

	// Cell coordinates are offset by origin so that truncation rounds down. They stay within farthest of it.
	origin   = 1 << 29
	farthest = 1 << 28
)

// Tags is a set of bits. A query finds the items that share a bit with it.
type Tags uint32

// Handle names an item until it is removed.
type Handle int32

// entry is an item as queries see it: a rectangle rounded outward to single precision.
type entry struct {
	centre, half [2]float32
	tags         Tags // 0 in a free slot
	id           int32
}

// Index holds the items. The zero Index is empty and ready.
type Index struct {
	items  []entry // by handle
	free   []Handle
	tags   Tags // at least those of every item
	levels [maxLevels]level
	depth  int       // levels in use
	loose  []entry   // too large or too far away for any level
	bounds geom.Rect // at least that of every item in a level

	laidOut int // len(items) at the last layout
	changes int // since the cell size was last considered
}

// Add inserts a rectangle that queries report as id. The tags are not 0, and no other item has this id.
func (x *Index) Add(id int32, bounds geom.Rect, tags Tags) Handle {
	handle := Handle(len(x.items))
	if n := len(x.free); n > 0 {
		handle, x.free = x.free[n-1], x.free[:n-1]
	} else {
		x.items = append(x.items, entry{})
	}
	x.items[handle] = newEntry(id, bounds, tags)
	x.tags |= tags
	x.insert(handle)
	return handle
}

// Remove deletes an item.
func (x *Index) Remove(handle Handle) {
	x.unlink(x.items[handle])
	x.items[handle] = entry{}
	x.free = append(x.free, handle)
}

// Move gives an item new bounds. If they have left its room, it is stored afresh with the room given, which holds them,
// and Move reports true. Spare room makes the next few small moves cost nothing.
func (x *Index) Move(handle Handle, bounds, room geom.Rect) bool {
	item := &x.items[handle]
	if item.rect().Holds(bounds) {
		return false
	}
	x.unlink(*item)
	*item = newEntry(item.id, room, item.tags)
	x.insert(handle)
	return true
}

// Room returns the rectangle by which queries know an item.
func (x *Index) Room(handle Handle) geom.Rect { return x.items[handle].rect() }

// Has reports whether any item may have one of the tags.
func (x *Index) Has(tags Tags) bool { return x.tags&tags != 0 }

func newEntry(id int32, bounds geom.Rect, tags Tags) entry {
	e := entry{tags: tags, id: id}
	for axis, span := range [2][2]float64{{bounds.Min.X, bounds.Max.X}, {bounds.Min.Y, bounds.Max.Y}} {
		if !(math.Abs(span[0]) < 1e30 && math.Abs(span[1]) < 1e30) {
			e.half[axis] = float32(math.Inf(1))
			continue
		}
		e.centre[axis] = float32((span[0] + span[1]) / 2)
		centre := float64(e.centre[axis])
		e.half[axis] = float32(float64(max(span[1]-centre, centre-span[0])*(1+1e-6)) + 1e-6)
	}
	return e
}

// span returns the entry's extent along an axis.
func (e *entry) span(axis int) (low, high float64) {
	centre, half := float64(e.centre[axis&1]), float64(e.half[axis&1])
	return centre - half, centre + half
}

func (e *entry) rect() (r geom.Rect) {
	r.Min.X, r.Max.X = e.span(0)
	r.Min.Y, r.Max.Y = e.span(1)
	return r
}

// home returns the number of the level that suits e, and the cells it covers there. It is -1 for a loose item.
func (x *Index) home(e entry) (int, block) {
	r := e.rect()
	if x.levels[0].addressable(r.Min) && x.levels[0].addressable(r.Max) {
		for i := range x.levels {
			if b := x.levels[i].cover(r); b.area() <= maxCover {
				return i, b
			}
		}
	}
	return -1, block{}
}

func (x *Index) insert(handle Handle) {
	x.changes++
	if len(x.items) > 2*x.laidOut {
		x.layOut(x.cellSize())
		return
	}
	if x.changes > 64*x.laidOut {
		x.changes = 0
		if size := x.cellSize(); size > 2*x.levels[0].size || 2*size < x.levels[0].size {
			x.layOut(size)
			return
		}
	}
	e := x.items[handle]
	i, b := x.home(e)
	if i < 0 {
		x.loose = append(x.loose, e)
		return
	}
	l := &x.levels[i]
	if l.cells == nil {
		l.allocate()
	}
	x.include(i, e, b)
	l.link(e, b)
	if l.count > 3*len(l.cells) {
		x.layOut(x.cellSize())
	}
}

// include accounts for an entry that is about to be linked into a level.
func (x *Index) include(level int, e entry, b block) {
	r := e.rect()
	if x.depth == 0 {
		x.bounds = r
	} else if !x.bounds.Holds(r) {
		x.bounds = x.bounds.Union(r)
	}
	x.depth = max(x.depth, level+1)
	x.levels[level].tags |= e.tags
	x.levels[level].count += int(b.area())
}

func (x *Index) unlink(e entry) {
	if i, b := x.home(e); i >= 0 {
		x.levels[i].unlink(e.id, b)
	} else {
		x.loose = without(x.loose, e.id)
	}
}

// without deletes id from entries by moving the last into its place.
func without(entries []entry, id int32) []entry {
	last := len(entries) - 1
	for i := range last {
		if entries[i].id == id {
			entries[i] = entries[last]
			break
		}
	}
	return entries[:last]
}
