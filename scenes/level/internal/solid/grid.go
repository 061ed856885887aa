package solid

import (
	"cmp"
	"slices"

	"sightline/physics2d/geom"
)

// The cells of a Grid. FirstStamp+i holds Stamps[i].
const (
	Empty = iota
	Full
	FirstStamp
)

// MaxCells bounds the cells of a grid, and of all of a level's grids together.
const MaxCells = 32 << 20

// Grid is walls on a lattice, row by row from the top.
type Grid struct {
	Origin geom.Vec // the top left corner
	Cell   geom.Vec
	Width  int
	Cells  []uint16
	Stamps []Set // from a cell's centre
}

// Merge returns the grid's walls with neighbouring boxes joined. The boxes cover exactly what the cells do.
func (g *Grid) Merge(tally *Tally) (Set, error) {
	if len(g.Cells) == 0 {
		return Set{}, nil
	}
	uses := make([]int, FirstStamp+len(g.Stamps))
	full := make([]bool, len(g.Cells))
	for i, c := range g.Cells {
		uses[c]++
		full[i] = c == Full
	}
	for i, stamp := range g.Stamps {
		if err := tally.Add(stamp, uses[FirstStamp+i]); err != nil {
			return Set{}, err
		}
	}
	xs, ys := lines(g.Origin.X, g.Cell.X, g.Width), lines(g.Origin.Y, -g.Cell.Y, len(g.Cells)/g.Width)
	s := Set{Boxes: mesh(full, xs, ys, MaxPieces+1)}
	if err := tally.Add(s, 1); err != nil {
		return Set{}, err
	}
	whole := len(s.Boxes)
	for i, c := range g.Cells {
		if c >= FirstStamp {
			x, y := float64(i%g.Width)+0.5, float64(i/g.Width)+0.5
			s.Add(g.Stamps[c-FirstStamp], g.Origin.Add(geom.V(float64(x*g.Cell.X), -float64(y*g.Cell.Y))))
		}
	}
	if len(s.Boxes) > whole {
		s.Boxes = Join(s.Boxes)
	}
	return s, nil
}

func lines(from, step float64, cells int) []float64 {
	at := make([]float64, cells+1)
	for i := range at {
		at[i] = Round(from + float64(step*float64(i)))
	}
	return at
}

// mesh covers the set cells with boxes that do not overlap, and clears them. Each box starts at the first cell left
// and grows across then down, or down then across, whichever gives more. It stops at limit boxes.
func mesh(cells []bool, xs, ys []float64, limit int) []geom.Rect {
	var boxes []geom.Rect
	width, height := len(xs)-1, len(ys)-1
	allSet := func(from, step, n int) bool {
		for ; n > 0 && cells[from]; n-- {
			from += step
		}
		return n == 0
	}
	grow := func(from, first, firstMax, second, secondMax int) (a, b int) {
		for a = 1; a < firstMax && cells[from+a*first]; {
			a++
		}
		for b = 1; b < secondMax && allSet(from+b*second, first, a); {
			b++
		}
		return a, b
	}
	for i := 0; i < len(cells) && len(boxes) < limit; i++ {
		if !cells[i] {
			continue
		}
		x, y := i%width, i/width
		w, h := grow(i, 1, width-x, width, height-y)
		if h2, w2 := grow(i, width, height-y, 1, width-x); w2*h2 > 2*w*h {
			w, h = w2, h2
		}
		for row := range h {
			clear(cells[i+row*width:][:w])
		}
		boxes = append(boxes, geom.Around(geom.V(xs[x], ys[y]), 0).Include(geom.V(xs[x+w], ys[y+h])))
	}
	return boxes
}

// Join returns fewer boxes that cover the same area. It may reorder its argument.
func Join(boxes []geom.Rect) []geom.Rect {
	boxes = transpose(joinRows(transpose(joinRows(boxes))))
	if meshed := remesh(boxes); meshed != nil && len(meshed) < len(boxes) {
		return meshed
	}
	return boxes
}

// joinRows joins boxes with the same top and bottom that touch or overlap.
func joinRows(boxes []geom.Rect) []geom.Rect {
	slices.SortFunc(boxes, func(a, b geom.Rect) int {
		switch {
		case a.Min.Y != b.Min.Y:
			return cmp.Compare(a.Min.Y, b.Min.Y)
		case a.Max.Y != b.Max.Y:
			return cmp.Compare(a.Max.Y, b.Max.Y)
		}
		return cmp.Compare(a.Min.X, b.Min.X)
	})
	joined := boxes[:0]
	for _, b := range boxes {
		if n := len(joined) - 1; n >= 0 && joined[n].Min.Y == b.Min.Y && joined[n].Max.Y == b.Max.Y && b.Min.X <= joined[n].Max.X {
			joined[n].Max.X = max(joined[n].Max.X, b.Max.X)
		} else {
			joined = append(joined, b)
		}
	}
	return joined
}

func transpose(boxes []geom.Rect) []geom.Rect {
	for i, b := range boxes {
		boxes[i] = geom.Rect{Min: geom.V(b.Min.Y, b.Min.X), Max: geom.V(b.Max.Y, b.Max.X)}
	}
	return boxes
}

// remesh paints the boxes on the lattice of all their edges and meshes that, which joins boxes of different sizes.
// It returns nil when the lattice is too fine.
func remesh(boxes []geom.Rect) []geom.Rect {
	xs, ys := make([]float64, 0, 2*len(boxes)), make([]float64, 0, 2*len(boxes))
	for _, b := range boxes {
		xs, ys = append(xs, b.Min.X, b.Max.X), append(ys, b.Min.Y, b.Max.Y)
	}
	slices.Sort(xs)
	slices.Sort(ys)
	xs, ys = slices.Compact(xs), slices.Compact(ys)
	if len(boxes) < 2 || int64(len(xs))*int64(len(ys)) > MaxCells/4 {
		return nil
	}
	index := func(lines []float64, at float64) int {
		i, _ := slices.BinarySearch(lines, at)
		return i
	}
	width, work := len(xs)-1, 0
	cells := make([]bool, width*(len(ys)-1))
	for _, b := range boxes {
		left, right, top := index(xs, b.Min.X), index(xs, b.Max.X), index(ys, b.Max.Y)
		for y := index(ys, b.Min.Y); y < top; y++ {
			for x := left; x < right; x++ {
				cells[y*width+x] = true
			}
			work += right - left + 1
		}
		if work > MaxCells {
			return nil
		}
	}
	return mesh(cells, xs, ys, len(boxes))
}
