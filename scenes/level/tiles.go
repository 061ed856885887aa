package level

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/walls"
)

// Tiles is walls drawn as rows of characters: "#" is a full cell, and "." or a space an empty one.
type Tiles struct {
	Origin geom.Vec            `unit:"m" help:"Where the top left corner of the grid is on its object."`
	Size   geom.Vec            `unit:"m" default:"[1, 1]" help:"The width and height of a cell."`
	Rows   []string            `help:"The cells, from the top: # is a wall, and . or a space is empty. Neighbours merge into few boxes."`
	Shapes setting.Map[[]Part] `help:"What each other character stands for."`
}

// Part is one shape in a cell.
type Part struct {
	At     geom.Vec   `unit:"m" help:"Where it is, from the cell's centre."`
	Facing float64    `unit:"deg" soft:"-180,180" help:"How it is turned."`
	Shape  geom.Shape `required:"true" help:"Its outline."`
}

// Colliders merges the cells into colliders with no layer.
func (t *Tiles) Colliders() ([]physics2d.Collider, error) {
	g := solid.Grid{Origin: t.Origin, Cell: t.Size}
	if !(min(t.Size.X, t.Size.Y) >= 1e-4) {
		return nil, fmt.Errorf("a cell's width and height must be at least 0.0001, not %v", t.Size)
	}
	if len(t.Shapes) > walls.MaxStamps {
		return nil, fmt.Errorf("there are more than the limit of %d shapes", walls.MaxStamps)
	}
	codes := map[rune]uint16{}
	for _, s := range t.Shapes {
		c, size := utf8.DecodeRuneInString(s.Name)
		if size == 0 || size != len(s.Name) || strings.ContainsRune("#. ", c) {
			return nil, fmt.Errorf("a shape's name must be one character other than #, . and a space, not %q", s.Name)
		}
		codes[c] = uint16(solid.FirstStamp + len(g.Stamps))
		g.Stamps = append(g.Stamps, stampOf(s.Value))
	}
	for _, row := range t.Rows {
		g.Width = max(g.Width, utf8.RuneCountInString(row))
	}
	if int64(g.Width)*int64(len(t.Rows)) > solid.MaxCells {
		return nil, fmt.Errorf("%dx%d is more than the limit of %d cells", g.Width, len(t.Rows), solid.MaxCells)
	}
	if max(float64(g.Width)*t.Size.X, float64(len(t.Rows))*t.Size.Y) > setting.MaxCoordinate {
		return nil, fmt.Errorf("the grid is larger than the limit of %d m", int(setting.MaxCoordinate))
	}
	g.Cells = make([]uint16, g.Width*len(t.Rows))
	for y, row := range t.Rows {
		x := 0
		for _, c := range row {
			if c == '#' {
				g.Cells[y*g.Width+x] = solid.Full
			} else if c != '.' && c != ' ' {
				if g.Cells[y*g.Width+x] = codes[c]; codes[c] == 0 {
					return nil, fmt.Errorf("row %d has %q in column %d, which is not #, ., a space or one of its shapes", y+1, c, x+1)
				}
			}
			x++
		}
	}
	merged, err := g.Merge(&solid.Tally{})
	return appendColliders(nil, merged), err
}

func stampOf(parts []Part) (s solid.Set) {
	for _, p := range parts {
		pose := geom.Pose{At: p.At, Facing: p.Facing}
		if p.Shape.Kind == geom.Box && p.Facing == 0 && min(p.Shape.Size.X, p.Shape.Size.Y) > 2e-6 {
			s.Boxes = append(s.Boxes, p.Shape.Bounds(pose))
		} else {
			s.Pieces = append(s.Pieces, solid.Piece{Pose: pose, Shape: p.Shape})
		}
	}
	return s
}

// symbol is the character for a cell: Latin letters first, then Chinese ones, of which there are enough.
func symbol(code uint16) rune {
	const first = ".#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if int(code) < len(first) {
		return rune(first[code])
	}
	return 0x4e00 + rune(code)
}

// tilesValue writes a grid as Tiles.
func tilesValue(g *solid.Grid) setting.Value {
	var rows []setting.Value
	used := make([]bool, solid.FirstStamp+len(g.Stamps))
	for from := 0; from < len(g.Cells); from += g.Width {
		row := make([]byte, 0, g.Width)
		for _, c := range g.Cells[from:][:g.Width] {
			row, used[c] = utf8.AppendRune(row, symbol(c)), true
		}
		rows = append(rows, setting.TextValue(string(row)))
	}
	var shapes fields
	for i, s := range g.Stamps {
		if code := uint16(solid.FirstStamp + i); used[code] {
			shapes.add(string(symbol(code)), piecesValue(s.All()))
		}
	}
	var f fields
	f.add("origin", setting.VecValue(g.Origin))
	f.add("size", setting.VecValue(g.Cell))
	if len(shapes) > 0 {
		f.add("shapes", shapes.value())
	}
	f.add("rows", setting.ListValue(rows...))
	return f.value()
}
