// Package tiled reads orthogonal maps of the Tiled editor, with their tilesets and templates, in XML or JSON.
package tiled

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

type reader struct {
	source.Faults
	project
	files         *source.Files
	m             *tilemap.Map
	attrs         int
	elements      int
	external      map[string]*tileset
	templates     map[string]*tilemap.Object // nil while it is being read
	templateDepth int
	zstd          *zstd.Decoder
	strays        bool // a tile that no tileset has was noted
	infinite      bool
	idPrefix      string      // before the ids of the objects of a world's map
	cells         image.Point // the size of a layer that states none
}

// Read reads the map in f. A missing tileset or template is an error, since either may say what is a wall.
func Read(files *source.Files, f *source.File) (*tilemap.Map, error) {
	r := newReader(files, f)
	r.readMap(f, tilemap.Layer{})
	return r.finish()
}

func newReader(files *source.Files, f *source.File) *reader {
	r := &reader{files: files, m: &tilemap.Map{}, external: map[string]*tileset{}, templates: map[string]*tilemap.Object{}}
	r.readProject(f)
	return r
}

func (r *reader) finish() (*tilemap.Map, error) {
	if r.zstd != nil {
		r.zstd.Close()
	}
	if r.Err != nil {
		return nil, r.Err
	}
	return r.m, nil
}

// readMap adds a map, whose layers start from top. The first map gives the size of a tile and the properties.
func (r *reader) readMap(f *source.File, top tilemap.Layer) {
	e := r.parse(f, "map")
	if e == nil {
		return
	}
	if o := strings.ToLower(e.get("orientation")); o != "orthogonal" && o != "" {
		if o == "staggered" {
			o = "staggered isometric"
		}
		r.Failf(e.at, "this map is %.40s; only orthogonal maps can be read", o)
	}
	cell := r.size(e, "tilewidth", "tileheight", geom.Vec{})
	if cell.X < 1 || cell.Y < 1 {
		r.Failf(e.at, "the map needs a tilewidth and a tileheight of at least 1")
	}
	if r.m.Unit == 0 {
		r.m.Unit = cell.X
		r.m.Label = tilemap.Label{Properties: r.properties(e), Inherits: r.classDefaults(e.get("class"))}
		if cell.X != cell.Y {
			r.m.Notes = append(r.m.Notes, fmt.Sprintf("tiles are %vx%v pixels, so a tile is %.4g times as high as it is wide", cell.X, cell.Y, cell.Y/cell.X))
		}
	}
	size := r.size(e, "width", "height", geom.Vec{})
	r.cells = image.Pt(int(size.X), int(size.Y))
	r.infinite, _ = tilemap.Truth(e.get("infinite"))
	order := strings.ToLower(e.get("renderorder"))
	top.Tint, top.CellSize = tilemap.NoTint, cell
	top.Leftward, top.Upward = strings.HasPrefix(order, "left"), strings.HasSuffix(order, "up")
	first := len(r.m.Layers)
	r.readLayers(e, top, r.readTilesets(e))
	extent := image.Rectangle{Max: r.cells}
	if r.infinite {
		extent = chunksExtent(r.m.Layers[first:])
	}
	toPixels := tilemap.Scale(cell.X, cell.Y).Then(tilemap.Shift(top.Offset))
	bounds := geom.Rect{Min: toPixels.Apply(tilemap.Vec(extent.Min)), Max: toPixels.Apply(tilemap.Vec(extent.Max))}
	if first > 0 {
		bounds = bounds.Union(r.m.Bounds)
	}
	r.m.Bounds = bounds
}

// chunksExtent finds the cells of an infinite map, whose header says nothing useful.
func chunksExtent(layers []*tilemap.Layer) (all image.Rectangle) {
	for _, l := range layers {
		for _, c := range l.Chunks {
			all = all.Union(c.Rectangle)
		}
	}
	return all
}

// readLayers reads the layers of a map or group, which start from what they inherit.
func (r *reader) readLayers(parent *element, inherited tilemap.Layer, sets *palette) {
	for _, e := range parent.children {
		kind, isLayer := layerKinds[e.name]
		if r.Err != nil {
			return
		} else if !isLayer {
			continue
		}
		l := inherited
		l.Kind, l.Place = kind, e.at
		l.Label = tilemap.Label{Name: source.Short(e.get("name")), Class: source.Short(e.get("class")), Properties: r.properties(e)}
		l.Inherits = r.classDefaults(l.Class)
		l.Offset = l.Offset.Add(r.vec(e, "offsetx", "offsety", geom.Vec{}))
		l.Hidden = l.Hidden || hidden(e, false)
		if c, ok := parseColour(e.get("tintcolor")); ok {
			for i, part := range []uint8{c.R, c.G, c.B, c.A} {
				l.Tint[i] *= float32(part) / 255
			}
		}
		l.Tint[3] *= float32(min(1, max(0, r.number(e, "opacity", 1))))
		switch kind {
		case tilemap.TileLayer:
			l.Chunks = r.readChunks(e, sets)
		case tilemap.ObjectLayer:
			l.TopDown = !strings.EqualFold(e.get("draworder"), "index")
			l.Objects = r.readObjects(e, sets)
		case tilemap.ImageLayer:
			r.readImageLayer(e, &l)
		default:
			l.Groups = append(slices.Clip(l.Groups), l.Label)
			r.readLayers(e, l, sets)
			continue
		}
		r.Keep(r.m.AddLayer(&l))
	}
}

var layerKinds = map[string]tilemap.LayerKind{
	"layer": tilemap.TileLayer, "objectgroup": tilemap.ObjectLayer, "imagelayer": tilemap.ImageLayer, "group": "",
}

func (r *reader) readImageLayer(e *element, l *tilemap.Layer) {
	l.Repeat[0], _ = tilemap.Truth(e.get("repeatx"))
	l.Repeat[1], _ = tilemap.Truth(e.get("repeaty"))
	if picture, size := r.readImage(e); picture != nil {
		cell, err := r.m.AddTile(e.at, &tilemap.Tile{Image: picture, Size: size, Source: tilemap.Pixels(geom.Vec{}, size)})
		r.Keep(err)
		l.Sprites = []tilemap.Sprite{{Cell: cell, Opacity: 1, At: r.vec(e, "x", "y", geom.Vec{})}}
	}
}

// readImage reads the image of a tileset, tile or layer. The size is zero when the file leaves it out.
func (r *reader) readImage(e *element) (*tilemap.Image, geom.Vec) {
	ref, key, size := e.get("image"), e.get("transparentcolor"), r.size(e, "imagewidth", "imageheight", geom.Vec{})
	if c := e.child("image"); c != nil {
		ref, key, size = c.get("source"), c.get("trans"), r.size(c, "width", "height", geom.Vec{})
	}
	if ref == "" {
		return nil, size
	}
	transparent, _ := parseColour(key)
	return &tilemap.Image{From: e.at.File.Name, Ref: ref, Transparent: transparent}, size
}

// parseColour reads #RRGGBB or #AARRGGBB.
func parseColour(text string) (color.NRGBA, bool) {
	text = strings.TrimPrefix(text, "#")
	if len(text) == 6 {
		text = "ff" + text
	}
	n, err := strconv.ParseUint(text, 16, 32)
	if err != nil || len(text) != 8 {
		return color.NRGBA{}, false
	}
	return color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: uint8(n >> 24)}, true
}

func hidden(e *element, otherwise bool) bool {
	if visible, ok := tilemap.Truth(e.get("visible")); ok {
		return !visible
	}
	return otherwise
}

// class reads what Tiled 1.9 calls class, and other versions type.
func class(e *element) string { return source.Short(cmp.Or(e.get("class"), e.get("type"))) }
