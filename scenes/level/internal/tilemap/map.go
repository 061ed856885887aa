// Package tilemap is the neutral model of a level that the Tiled and LDtk readers both give. Lengths are pixels, with
// Y down, as in the editors.
package tilemap

import (
	"image"
	"image/color"
	"iter"
	"math"
	"strings"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
)

// Limits on one level, over all its layers.
const (
	MaxCells      = 32 << 20 // which also bounds decompressed data, at four bytes a cell
	MaxLayers     = 10_000
	MaxObjects    = 100_000
	MaxTiles      = 200_000 // different tiles
	MaxPoints     = 10_000  // of one polygon or polyline
	MaxAllPoints  = 2_000_000
	MaxProperties = 250 // of one layer, tile or object
)

// Map is a level.
type Map struct {
	Label            // the map's own properties, or those of a lone LDtk level
	Unit   float64   // pixels in a metre: as read, the width of a tile
	Bounds geom.Rect // the area that the editor shows as the level
	Layers []*Layer  // back to front, without the groups
	Tiles  []*Tile   // indexed by Cell.Index; the first is nil
	Levels []string  // every level that the file offers; none in a lone Tiled map
	Notes  []string  // what the user should know about how it was read
	Side   bool      // it is seen from the side

	cells, objects, points int
}

// ToMetres maps the level's pixels to the scene: one tile a metre, with Y up.
func (m *Map) ToMetres() Affine { return Scale(1/m.Unit, -1/m.Unit) }

// CountCells checks that a grid of this size may be added, before any memory is spent on it.
func (m *Map) CountCells(at source.Place, width, height int) error {
	if width < 0 || height < 0 {
		return at.Errorf("the size %dx%d is negative", width, height)
	}
	if max(width, height) > MaxCells || int64(m.cells)+int64(width)*int64(height) > MaxCells {
		return at.Errorf("with these %dx%d cells the layers have more than the limit of %d cells", width, height, MaxCells)
	}
	m.cells += width * height
	return nil
}

// CountObject checks that one more object may be added.
func (m *Map) CountObject(o *Object) error {
	m.objects++
	if m.objects > MaxObjects {
		return o.Place.Errorf("the level has more than the limit of %d objects", MaxObjects)
	}
	m.points += len(o.Points) + len(o.Route)
	if m.points > MaxAllPoints {
		return o.Place.Errorf("the level's objects have more than the limit of %d points", MaxAllPoints)
	}
	return nil
}

// AddLayer puts a layer in front of the others.
func (m *Map) AddLayer(l *Layer) error {
	if len(m.Layers) == MaxLayers {
		return l.Place.Errorf("the level has more than the limit of %d layers", MaxLayers)
	}
	m.Layers = append(m.Layers, l)
	return nil
}

// AddTile returns the cell that stands for t.
func (m *Map) AddTile(at source.Place, t *Tile) (Cell, error) {
	if len(m.Tiles) > MaxTiles {
		return 0, at.Errorf("the level uses more than the limit of %d different tiles", MaxTiles)
	}
	if m.Tiles == nil {
		m.Tiles = []*Tile{nil}
	}
	m.Tiles = append(m.Tiles, t)
	return Cell(len(m.Tiles) - 1), nil
}

// LayerKind says what a layer holds.
type LayerKind string

// The kinds of layer.
const (
	TileLayer    LayerKind = "tiles"
	IntGridLayer LayerKind = "intgrid"
	ObjectLayer  LayerKind = "objects"
	ImageLayer   LayerKind = "image"
)

// Layer is one layer, with the offset, visibility and tint of its groups applied.
type Layer struct {
	Label
	Place    source.Place
	Groups   []Label // outermost first
	InLevel  bool    // the first group is an LDtk level or a world's map, whose name says nothing about the layer
	Kind     LayerKind
	Offset   geom.Vec
	Hidden   bool
	Tint     Tint
	CellSize geom.Vec
	Leftward bool // cells are drawn right to left
	Upward   bool // and bottom to top
	TopDown  bool // objects are drawn in order of Y
	Chunks   []Chunk
	Values   []Label // all that an IntGrid defines, used or not
	Objects  []Object
	Sprites  []Sprite // art that is not on the grid, back to front
	Repeat   [2]bool  // an image layer repeats along X, Y
}

// Path is the names of the groups and the layer, joined by slashes.
func (l *Layer) Path() string {
	var b strings.Builder
	for _, g := range l.Groups {
		b.WriteString(g.Name + "/")
	}
	return b.String() + l.Name
}

// Cells yields the column and row of each cell that is not empty.
func (l *Layer) Cells() iter.Seq2[image.Point, Cell] {
	return func(yield func(image.Point, Cell) bool) {
		for _, c := range l.Chunks {
			i := 0
			for y := c.Min.Y; y < c.Max.Y; y++ {
				for x := c.Min.X; x < c.Max.X; x, i = x+1, i+1 {
					if c.Cells[i] != 0 && !yield(image.Pt(x, y), Cell(c.Cells[i])) {
						return
					}
				}
			}
		}
	}
}

// OnGrid returns a tile layer whose tiles are sprites, as LDtk's are, with each in the cell that holds its centre.
// It has only the tiles to keep, so that no other hides one of those by lying on it.
func (m *Map) OnGrid(l *Layer, keep func(*Tile) bool) (*Layer, error) {
	grid := *l
	grid.Chunks = nil
	chunks := map[image.Point]int{}
	const side = 16
	for _, s := range l.Sprites {
		if !keep(m.Tiles[s.Cell.Index()]) {
			continue
		}
		at := image.Pt(int(math.Floor(s.At.X/l.CellSize.X+0.5)), int(math.Floor(s.At.Y/l.CellSize.Y+0.5)))
		corner := image.Pt(at.X&^(side-1), at.Y&^(side-1))
		if _, ok := chunks[corner]; !ok {
			if err := m.CountCells(l.Place, side, side); err != nil {
				return l, err
			}
			chunks[corner] = len(grid.Chunks)
			grid.Chunks = append(grid.Chunks, Chunk{image.Rect(0, 0, side, side).Add(corner), make([]uint32, side*side)})
		}
		at = at.Sub(corner)
		grid.Chunks[chunks[corner]].Cells[at.Y*side+at.X] = uint32(s.Cell)
	}
	return &grid, nil
}

// Tint multiplies red, green, blue and opacity, each from 0 to 1.
type Tint [4]float32

// NoTint changes nothing.
var NoTint = Tint{1, 1, 1, 1}

// Chunk is a rectangle of Cell values, row by row from the top.
type Chunk struct {
	image.Rectangle
	Cells []uint32
}

// Cell is an index into Map.Tiles with flip flags; 0 is empty.
type Cell uint32

// The diagonal flip swaps X and Y, and is applied first.
const (
	FlipX        Cell = 1 << 31
	FlipY        Cell = 1 << 30
	FlipDiagonal Cell = 1 << 29
	Flips             = FlipX | FlipY | FlipDiagonal
)

// Index is the cell without its flags.
func (c Cell) Index() int { return int(c &^ Flips) }

// Tile is a tile of a tileset, or a value of an IntGrid, which has a Name, and its group as its Class.
type Tile struct {
	Label
	Shapes     []Object        // collision shapes, from the tile's top left corner
	Image      *Image          // may be nil
	Source     image.Rectangle // empty when it depends on the image's size, which the file does not state
	Sheet      Sheet
	Size       geom.Vec // zero when nothing says
	Offset     geom.Vec
	Anchor     geom.Vec // the point of a tile object that its position names, as shares of its size
	FillsCell  bool     // it is drawn at the grid's size, not its own
	KeepAspect bool
}

// Sheet places a tile on an image that holds many. The zero value is a tile with an image of its own.
type Sheet struct {
	Shared          bool
	Index           int
	Margin, Spacing float64
}

// OnSheet is the tile's rectangle on a sheet with this many columns.
func (t *Tile) OnSheet(columns int) image.Rectangle {
	s := t.Sheet
	grid := Scale(t.Size.X+s.Spacing, t.Size.Y+s.Spacing).Then(Shift(geom.V(s.Margin, s.Margin)))
	return Pixels(grid.Apply(Vec(image.Pt(s.Index%columns, s.Index/columns))), t.Size)
}

// Image names a picture file.
type Image struct {
	From, Ref   string      // the referring file, and the reference as written there
	Transparent color.NRGBA // a colour to leave out, when opaque
}

// Sprite is a tile at a free position in its layer.
type Sprite struct {
	Cell    Cell
	Opacity float32
	At      geom.Vec // top left corner
	Size    geom.Vec // zero for the tile's own
}

// ObjectKind is an object's geometry.
type ObjectKind uint8

// The kinds of object.
const (
	Rectangle ObjectKind = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	Text
	TileObject
)

// Object is a Tiled object with its template applied, or an LDtk entity.
type Object struct {
	Label
	Place    source.Place
	ID       string
	Kind     ObjectKind
	At, Size geom.Vec   // At is the top left corner, or a tile object's anchor
	Rotation float64    // degrees clockwise about At
	Points   []geom.Vec // from At
	Cell     Cell       // of a tile object
	Hidden   bool
	Route    []geom.Vec // an entity's list of points, in the layer
}
