package walls

import (
	"fmt"
	"image"
	"math"
	"slices"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/tilemap"
)

// MaxStamps bounds the different shapes that the cells of one grid have.
const MaxStamps = 20_000

// Grid is the walls of all the tile layers that share a lattice and a material.
type Grid struct {
	solid.Grid
	Merged solid.Set

	lattice
	first  *tilemap.Layer
	extent image.Rectangle // in cells
	known  map[string]uint16
	both   map[[2]uint16]uint16
}

// lattice tells apart grids that cannot be merged. Far-apart chunks of an infinite map fall in different blocks, so
// the emptiness between them costs nothing.
type lattice struct {
	cell, phase geom.Vec // pixels
	block       image.Point
	Material    Material
}

// plan is the walls of each different cell of a layer that is of one material.
type plan struct {
	layer    *tilemap.Layer
	material Material
	walls    map[tilemap.Cell]solid.Set
}

// gridOf returns the grid that a chunk belongs to, and the chunk's place on its lattice.
func (f *finder) gridOf(pl plan, c tilemap.Chunk) (*Grid, image.Rectangle) {
	l := pl.layer
	whole := geom.V(math.Floor(l.Offset.X/l.CellSize.X), math.Floor(l.Offset.Y/l.CellSize.Y))
	at := c.Add(image.Pt(int(whole.X), int(whole.Y)))
	key := lattice{
		cell: l.CellSize, phase: l.Offset.Sub(tilemap.Scale(l.CellSize.X, l.CellSize.Y).Apply(whole)),
		block: image.Pt((at.Min.X+512)>>11, (at.Min.Y+512)>>11), Material: pl.material,
	}
	if f.grids[key] == nil {
		f.grids[key] = &Grid{lattice: key, first: l, known: map[string]uint16{}, both: map[[2]uint16]uint16{}}
		f.Grids = append(f.Grids, f.grids[key])
	}
	return f.grids[key], at
}

// paint puts the layers on their grids and merges those.
func (f *finder) paint(plans []plan) {
	for _, pl := range plans {
		for _, c := range pl.layer.Chunks {
			g, at := f.gridOf(pl, c)
			g.extent = g.extent.Union(at)
		}
	}
	total := int64(0)
	for _, g := range f.Grids {
		total += int64(g.extent.Dx()) * int64(g.extent.Dy())
		if total > solid.MaxCells {
			f.Failf(g.first.Place, "the walls spread over more than the limit of %d cells", solid.MaxCells)
		}
	}
	if f.Err != nil {
		return
	}
	for _, g := range f.Grids {
		corner := tilemap.Scale(g.cell.X, g.cell.Y).Apply(tilemap.Vec(g.extent.Min)).Add(g.phase)
		g.Origin, g.Cell = f.m.ToMetres().Apply(corner), geom.V(g.cell.X/f.m.Unit, g.cell.Y/f.m.Unit)
		g.Width, g.Cells = g.extent.Dx(), make([]uint16, g.extent.Dx()*g.extent.Dy())
	}
	for _, pl := range plans {
		f.paintLayer(pl)
	}
	for _, g := range f.Grids {
		if f.Err != nil {
			return
		}
		var err error
		if g.Merged, err = g.Merge(&f.tally); err != nil {
			f.Failf(g.first.Place, "%w", err)
		}
	}
}

func (f *finder) paintLayer(pl plan) {
	codes := map[*Grid]map[tilemap.Cell]uint16{}
	for _, c := range pl.layer.Chunks {
		g, at := f.gridOf(pl, c)
		if codes[g] == nil {
			codes[g] = map[tilemap.Cell]uint16{}
		}
		known, width := codes[g], at.Dx()
		at = at.Sub(g.extent.Min)
		last, code, ok := uint32(0), uint16(solid.Empty), false
		for i, cell := range c.Cells {
			if cell == 0 {
				continue
			} else if cell != last {
				last = cell
				code, ok = known[tilemap.Cell(cell)]
				if !ok {
					code = f.code(g, pl.walls[tilemap.Cell(cell)])
					known[tilemap.Cell(cell)] = code
				}
			}
			to := &g.Cells[(at.Min.Y+i/width)*g.Width+at.Min.X+i%width]
			*to = f.combine(g, *to, code)
		}
	}
}

// code is the grid's cell value for these walls.
func (f *finder) code(g *Grid, s solid.Set) uint16 {
	half := solid.RoundVec(g.Cell.Scale(0.5))
	if s.Len() == 0 || f.Err != nil {
		return solid.Empty
	} else if s.Len() == 1 && len(s.Boxes) == 1 && s.Boxes[0] == (geom.Rect{Min: half.Neg(), Max: half}) {
		return solid.Full
	}
	key := fmt.Sprint(s)
	if g.known[key] == 0 {
		if len(g.Stamps) == MaxStamps {
			f.Failf(g.first.Place, "the walls have more than the limit of %d different tile shapes", MaxStamps)
			return solid.Empty
		}
		g.known[key] = uint16(solid.FirstStamp + len(g.Stamps))
		g.Stamps = append(g.Stamps, s)
	}
	return g.known[key]
}

// combine is the cell value for the walls of two layers in one cell.
func (f *finder) combine(g *Grid, a, b uint16) uint16 {
	if a == b || a == solid.Empty || b == solid.Empty || f.Err != nil {
		return max(a, b)
	}
	key := [2]uint16{a, b}
	if g.both[key] == 0 {
		var s solid.Set
		whole, half := a == solid.Full || b == solid.Full, solid.RoundVec(g.Cell.Scale(0.5))
		cell := geom.Rect{Min: half.Neg(), Max: half}
		for _, code := range key {
			if code >= solid.FirstStamp {
				s.Add(g.Stamps[code-solid.FirstStamp], geom.Vec{})
			}
		}
		if whole { // only what sticks out of the cell still matters
			s.Pieces = slices.DeleteFunc(s.Pieces, func(p solid.Piece) bool { return cell.Union(p.Shape.Bounds(p.Pose)) == cell })
			s.Boxes = slices.DeleteFunc(s.Boxes, func(b geom.Rect) bool { return cell.Union(b) == cell })
			s.Boxes = append(s.Boxes, cell)
		}
		s.Boxes = solid.Join(s.Boxes)
		if err := f.made.Add(s, 1); err != nil {
			f.Failf(g.first.Place, "%w", err)
		}
		g.both[key] = f.code(g, s)
	}
	return g.both[key]
}
