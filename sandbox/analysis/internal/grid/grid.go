// Package grid lays square cells over a level, and finds those near a shape.
package grid

import (
	"fmt"
	"math"

	"sightline/physics2d/geom"
)

// Grid is a block of cells, numbered row by row from the bottom left. Cell
// edges lie on multiples of the cell size, so grids of one size line up.
type Grid struct {
	Min           geom.Vec
	Cell          float64 // metres
	Columns, Rows int
}

// Over returns the grid that covers an area, unless it has more cells than the limit.
func Over(area geom.Rect, cell float64, limit int) (Grid, error) {
	if !(cell > 0) || math.IsInf(cell, 0) {
		return Grid{}, fmt.Errorf("the cell size must be above 0, not %v", cell)
	}
	size := area.Size()
	if !area.Min.IsFinite() || !size.IsFinite() || size.X < 0 || size.Y < 0 {
		return Grid{}, fmt.Errorf("the area from %v to %v is not a rectangle from bottom left to top right", area.Min, area.Max)
	}
	const roundoff = 1e-9
	left, bottom := math.Floor(area.Min.X/cell+roundoff), math.Floor(area.Min.Y/cell+roundoff)
	columns, rows := max(1, math.Ceil(area.Max.X/cell-roundoff)-left), max(1, math.Ceil(area.Max.Y/cell-roundoff)-bottom)
	if !(columns*rows <= float64(limit)) {
		return Grid{}, fmt.Errorf("cells of %v m over %.0f m by %.0f m are more than the limit of %d; use larger cells or a smaller area", cell, size.X, size.Y, limit)
	}
	return Grid{geom.V(left*cell, bottom*cell), cell, int(columns), int(rows)}, nil
}

// CellFor returns the finest size, doubled as often as it takes to cover an
// area in about so many cells.
func CellFor(area geom.Rect, finest float64, cells int) float64 {
	for size := area.Size(); (size.X/finest+1)*(size.Y/finest+1) > float64(cells) && finest < 1e9; {
		finest *= 2
	}
	return finest
}

// Len returns the number of cells.
func (g Grid) Len() int { return g.Columns * g.Rows }

// Area returns what the grid covers.
func (g Grid) Area() geom.Rect {
	return geom.Rect{Min: g.Min, Max: g.Min.AddScaled(geom.V(float64(g.Columns), float64(g.Rows)), g.Cell)}
}

// Centre returns the middle of a cell.
func (g Grid) Centre(i int) geom.Vec {
	return g.Min.AddScaled(geom.V(float64(i%g.Columns)+0.5, float64(i/g.Columns)+0.5), g.Cell)
}

// Index returns the cell that holds a point.
func (g Grid) Index(p geom.Vec) (int, bool) {
	x, y := (p.X-g.Min.X)/g.Cell, (p.Y-g.Min.Y)/g.Cell
	if !(x >= 0 && y >= 0 && x < float64(g.Columns) && y < float64(g.Rows)) {
		return 0, false
	}
	return int(y)*g.Columns + int(x), true
}

// Beside returns the cell so many columns and rows from another.
func (g Grid) Beside(i, columns, rows int) (int, bool) {
	x, y := i%g.Columns+columns, i/g.Columns+rows
	return y*g.Columns + x, x >= 0 && y >= 0 && x < g.Columns && y < g.Rows
}

// between returns the half-open run of count cells, starting at origin, whose
// centres lie from low to high.
func (g Grid) between(low, high, origin float64, count int) (from, to int) {
	clamp := func(x float64) int { return int(min(max(x, 0), float64(count))) }
	return clamp(math.Ceil((low-origin)/g.Cell - 0.5)), clamp(math.Floor((high-origin)/g.Cell-0.5) + 1)
}

// Patch is a set of cells with one run in each row. It holds at least the cells
// that it was asked to, and whatever lies between them in a row.
type Patch struct {
	runs []run
}

type run struct{ from, to int32 }

// Reset empties the patch, for use on a grid.
func (p *Patch) Reset(g Grid) {
	if len(p.runs) != g.Rows {
		p.runs = make([]run, g.Rows)
	}
	clear(p.runs)
}

// Row returns the half-open run of columns in a row.
func (p *Patch) Row(row int) (from, to int) { return int(p.runs[row].from), int(p.runs[row].to) }

func (p *Patch) include(row, from, to int) {
	switch r := &p.runs[row]; {
	case from >= to:
	case r.from == r.to:
		*r = run{int32(from), int32(to)}
	default:
		*r = run{min(r.from, int32(from)), max(r.to, int32(to))}
	}
}

// Segment adds the cells whose centres are within a margin of a segment. The
// segments of a closed outline add its inside too, even where the outline
// itself is off the grid.
func (p *Patch) Segment(g Grid, a, b geom.Vec, margin float64) {
	if a.Y > b.Y {
		a, b = b, a
	}
	first, last := g.between(a.Y-margin, b.Y+margin, g.Min.Y, g.Rows)
	for row := first; row < last; row++ {
		x0, x1 := a.X, b.X
		if y, rise := g.Centre(row*g.Columns).Y, b.Y-a.Y; rise > 0 {
			x0, x1 = geom.Lerp(a.X, b.X, max(0, (y-margin-a.Y)/rise)), geom.Lerp(a.X, b.X, min(1, (y+margin-a.Y)/rise))
		}
		from, to := g.between(min(x0, x1)-margin, max(x0, x1)+margin, g.Min.X, g.Columns)
		// An edge between two centres, or beyond a side, still marks where the inside starts.
		from = min(from, g.Columns-1)
		p.include(row, from, max(to, from+1))
	}
}

// Disc adds the cells whose centres are in a circle, which may be infinite.
func (p *Patch) Disc(g Grid, centre geom.Vec, radius float64) {
	first, last := g.between(centre.Y-radius, centre.Y+radius, g.Min.Y, g.Rows)
	for row := first; row < last; row++ {
		dy := g.Centre(row*g.Columns).Y - centre.Y
		half := math.Sqrt(max(0, float64(radius*radius)-float64(dy*dy)))
		from, to := g.between(centre.X-half, centre.X+half, g.Min.X, g.Columns)
		p.include(row, from, to)
	}
}
