package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// maxSprites bounds the placed tiles of all layers.
const maxSprites = 2 << 20

// tileset makes a tile for each rectangle of its image that is used.
type tileset struct {
	image *tilemap.Image
	size  float64
	cells map[image.Rectangle]tilemap.Cell
	tags  map[string]tilemap.Label // by tile id
}

// newTileset names an image. Paths are from the project, even in separate level files.
func (r *reader) newTileset(ref string, size float64) *tileset {
	s := &tileset{size: size, cells: map[image.Rectangle]tilemap.Cell{}}
	if ref != "" {
		s.image = &tilemap.Image{From: r.project.Name, Ref: ref}
	}
	return s
}

func (r *reader) cell(s *tileset, at source.Place, corner, size geom.Vec) tilemap.Cell {
	rect := tilemap.Pixels(corner, size)
	if s.cells[rect] == 0 {
		cell, err := r.m.AddTile(at, &tilemap.Tile{Image: s.image, Source: rect, Size: size})
		r.Keep(err)
		s.cells[rect] = cell
	}
	return s.cells[rect]
}

// readLevel adds a level. The fields of one that is alone are the map's properties.
func (r *reader) readLevel(l level, at geom.Vec, alone bool) {
	content := l.object
	if ref := l.text("externalRelPath"); l.get("layerInstances").IsNull() && ref != "" {
		f, err := r.files.Follow(l.get("externalRelPath").Place, "level file", ref)
		if !r.Keep(err) {
			return
		}
		j, err := source.ParseJSON(f)
		if !r.Keep(err) {
			return
		}
		content = split(j)
	}
	if !content.get("layerInstances").IsArray() {
		r.Failf(content.Place, "the level %q has no list of layerInstances", l.name)
	}
	if alone {
		fields := tilemap.Object{Place: content.Place}
		r.readFields(content, &fields, geom.V(r.m.Unit, r.m.Unit))
		r.m.Label = fields.Label
	}
	base := tilemap.Layer{Place: content.Place, Groups: []tilemap.Label{{Name: l.name}}, InLevel: true, Offset: at, Tint: tilemap.NoTint}
	r.readBackground(content, base)
	var layers []source.JSON
	for j := range content.get("layerInstances").Items() {
		layers = append(layers, j)
		if len(layers) > tilemap.MaxLayers {
			break
		}
	}
	for _, j := range slices.Backward(layers) { // the file lists them front to back
		if r.Err == nil {
			r.readLayer(split(j), base)
		}
	}
}

func (r *reader) readBackground(o object, l tilemap.Layer) {
	ref, pos := o.text("bgRelPath"), split(o.get("__bgPos"))
	if ref == "" || len(pos.fields) == 0 {
		return
	}
	crop, scale := r.numbers("cropRect", pos.get("cropRect")), r.pair("scale", pos.get("scale"))
	size := geom.V(crop[2], crop[3])
	l.Name, l.Kind = "background", tilemap.ImageLayer
	l.Sprites = []tilemap.Sprite{{
		Cell: r.cell(r.newTileset(ref, 0), o.Place, geom.V(crop[0], crop[1]), size), Opacity: 1,
		At: r.pair("topLeftPx", pos.get("topLeftPx")), Size: tilemap.Scale(scale.X, scale.Y).Apply(size),
	}}
	r.Keep(r.m.AddLayer(&l))
}

func (r *reader) readLayer(o object, l tilemap.Layer) {
	grid := r.number(o, "__gridSize", r.m.Unit)
	if grid < 1 {
		r.Failf(o.Place, "__gridSize must be at least 1, not %v", grid)
	}
	l.Name, l.Place, l.CellSize = o.text("__identifier"), o.Place, geom.V(grid, grid)
	l.Offset = l.Offset.Add(r.vec(o, "__pxTotalOffsetX", "__pxTotalOffsetY"))
	l.Hidden = o.text("visible") == "false"
	l.Tint[3] = r.opacity(o.get("__opacity"))
	switch kind := o.text("__type"); kind {
	case "IntGrid":
		l.Kind = tilemap.IntGridLayer
		r.readIntGrid(o, &l)
	case "Entities":
		l.Kind = tilemap.ObjectLayer
		for j := range o.get("entityInstances").Items() {
			if r.readEntity(split(j), &l); r.Err != nil {
				return
			}
		}
	case "Tiles", "AutoLayer":
		l.Kind = tilemap.TileLayer
	default:
		r.Failf(o.Place, "a layer's __type must be IntGrid, Entities, Tiles or AutoLayer, not %.40q", kind)
	}
	set := r.tilesets[o.text("__tilesetDefUid")]
	if set == nil {
		set = r.newTileset(o.text("__tilesetRelPath"), grid)
	}
	r.readTiles(o.get("autoLayerTiles"), set, &l)
	r.readTiles(o.get("gridTiles"), set, &l)
	r.Keep(r.m.AddLayer(&l))
}

func (r *reader) opacity(j source.JSON) float32 {
	if j.IsNull() {
		return 1
	}
	return float32(min(1, max(0, r.Number(j.Place, "opacity", j.Text()))))
}

func (r *reader) readIntGrid(o object, l *tilemap.Layer) {
	size := r.vec(o, "__cWid", "__cHei")
	width, height := int(size.X), int(size.Y)
	if !r.Keep(r.m.CountCells(o.Place, width, height)) {
		return
	}
	var cells []uint32
	if csv := o.get("intGridCsv"); csv.IsArray() {
		cells = r.Cells(csv.Place, csv.Inside(), width*height)
	} else {
		cells = r.readOldIntGrid(o, width*height)
	}
	defined, known := r.values[o.text("layerDefUid")], map[uint32]tilemap.Cell{}
	l.Values = defined.labels
	for i, value := range cells {
		if value != 0 && known[value] == 0 {
			number := fmt.Sprint(value)
			label := defined.byNumber[number]
			label.Name = cmp.Or(label.Name, number)
			cell, err := r.m.AddTile(o.Place, &tilemap.Tile{Label: label})
			known[value] = cell
			if !r.Keep(err) {
				return
			}
		}
		cells[i] = uint32(known[value])
	}
	l.Chunks = []tilemap.Chunk{{Rectangle: image.Rect(0, 0, width, height), Cells: cells}}
}

// readOldIntGrid reads the list of cells that LDtk wrote before version 0.8, whose values start at 0.
func (r *reader) readOldIntGrid(o object, count int) []uint32 {
	if !o.get("intGrid").IsArray() {
		r.Failf(o.Place, "the IntGrid layer %.40q has no intGridCsv", o.text("__identifier"))
		return nil
	}
	cells := make([]uint32, count)
	for j := range o.get("intGrid").Items() {
		i, v := int(r.Number(j.Place, "coordId", j.Get("coordId").Text())), r.Number(j.Place, "v", j.Get("v").Text())
		if i < 0 || i >= count || v < -1 {
			r.Failf(j.Place, "cell %d with value %v is not on the grid", i, v)
			return nil
		}
		cells[i] = uint32(v + 1)
	}
	return cells
}

func (r *reader) readTiles(list source.JSON, set *tileset, l *tilemap.Layer) {
	size := cmp.Or(geom.V(set.size, set.size), l.CellSize)
	for j := range list.Items() {
		if !r.countSprite(j.Place) {
			return
		}
		s, corner, flips, id := tilemap.Sprite{Opacity: 1}, geom.Vec{}, 0, ""
		for key, v := range j.Fields() {
			switch key {
			case "px":
				s.At = r.pair(key, v)
			case "src":
				corner = r.pair(key, v)
			case "f":
				flips = int(r.Number(v.Place, key, v.Text()))
			case "t":
				id = v.Raw
			case "a":
				s.Opacity = r.opacity(v)
			}
		}
		s.Cell = r.cell(set, j.Place, corner, size) | [4]tilemap.Cell{0, tilemap.FlipX, tilemap.FlipY, tilemap.FlipX | tilemap.FlipY}[flips&3]
		if tags, ok := set.tags[id]; ok && r.Err == nil {
			r.m.Tiles[s.Cell.Index()].Label = tags
		}
		l.Sprites = append(l.Sprites, s)
	}
}

// countSprite reports whether one more tile may be placed.
func (r *reader) countSprite(at source.Place) bool {
	r.sprites++
	if r.sprites > maxSprites {
		r.Failf(at, "the level has more than the limit of %d placed tiles", maxSprites)
	}
	return r.Err == nil
}
