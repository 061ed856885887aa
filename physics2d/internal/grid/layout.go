package grid

import (
	"math"
	"slices"
)

// cellSize picks the finest level's cell size from a sample: about six items to a cell where a typical item lives, or
// twice that if the CPU tests a pack at once, and at least three times a typical item's thickness.
func (x *Index) cellSize() float64 {
	const samples, neighbours = 31, 4
	reach := 2.5
	if siftsPacks {
		reach = 3.6
	}
	var store [samples]float64
	sizes := store[:0]
	for i := range min(samples, len(x.items)) {
		sample := &x.items[i*len(x.items)/min(samples, len(x.items))]
		if sample.tags == 0 {
			continue
		}
		var nearest [neighbours + 1]float64 // ascending; the first is the sample itself
		for k := range nearest {
			nearest[k] = math.MaxFloat32
		}
		for j := range x.items {
			other := &x.items[j]
			dx, dy := math.Abs(float64(other.centre[0]-sample.centre[0])), math.Abs(float64(other.centre[1]-sample.centre[1]))
			if dx < nearest[neighbours] && dy < nearest[neighbours] && other.tags != 0 {
				nearest[neighbours] = max(dx, dy)
				slices.Sort(nearest[:])
			}
		}
		sizes = append(sizes, max(reach*nearest[neighbours], 6*float64(min(sample.half[0], sample.half[1]))))
	}
	if len(sizes) == 0 {
		return 1
	}
	slices.Sort(sizes)
	return min(max(sizes[len(sizes)/2], 0.01), 1e6)
}

// layOut builds every level afresh, with each cell's entries next to those of its neighbours.
func (x *Index) layOut(size float64) {
	x.laidOut, x.changes, x.depth, x.loose = len(x.items), 0, 0, nil
	for i := range x.levels {
		x.levels[i] = level{size: size, inverse: 1 / size}
		size *= coarser
	}
	type placing struct {
		block
		item, level int32
	}
	placings := make([]placing, 0, len(x.items))
	for item, e := range x.items {
		if e.tags == 0 {
			continue
		}
		if i, b := x.home(e); i >= 0 {
			x.include(i, e, b)
			placings = append(placings, placing{b, int32(item), int32(i)})
		} else {
			x.loose = append(x.loose, e)
		}
	}
	for i := range x.depth {
		x.levels[i].allocate()
	}
	for _, p := range placings {
		for row := p.y0; row <= p.y1; row++ {
			for column := p.x0; column <= p.x1; column++ {
				x.levels[p.level].at(column, row).capacity++ // in entries, for now
			}
		}
	}
	for i := range x.depth {
		l := &x.levels[i]
		next := uint32(0)
		for j := range l.cells {
			c := &l.cells[j]
			c.start, c.capacity = next, packsFor(c.capacity)
			next += c.capacity
		}
		l.packs = make(packs, next, next+next/4)
	}
	for _, p := range placings {
		x.levels[p.level].link(x.items[p.item], p.block)
	}
}
