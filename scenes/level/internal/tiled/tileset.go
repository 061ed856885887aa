package tiled

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// tileset makes its tiles when the map first uses them.
type tileset struct {
	base            tilemap.Tile // what all its tiles share
	label           tilemap.Label
	columns, count  int // 0 when unknown
	margin, spacing float64
	described       map[int][]*element
	cells           map[int]tilemap.Cell
}

// palette is the tilesets of a map or template, by first global tile id.
type palette struct {
	sets   []placedTileset
	recent [256]struct {
		id   uint32
		cell tilemap.Cell
	}
}

type placedTileset struct {
	first int
	*tileset
}

func (r *reader) readTilesets(parent *element) *palette {
	p := &palette{sets: []placedTileset{{0, r.readTileset(&element{})}}} // the first takes ids that no tileset has
	for _, e := range parent.children {
		if e.name != "tileset" || r.Err != nil {
			continue
		}
		first := int(r.number(e, "firstgid", 1))
		if first < 1 {
			r.Failf(e.at, "firstgid must be 1 or more, not %d", first)
		} else if ref := e.get("source"); ref != "" {
			p.sets = append(p.sets, placedTileset{first, r.externalTileset(e.at, ref)})
		} else {
			p.sets = append(p.sets, placedTileset{first, r.readTileset(e)})
		}
	}
	slices.SortStableFunc(p.sets, func(a, b placedTileset) int { return cmp.Compare(a.first, b.first) })
	return p
}

func (r *reader) externalTileset(at source.Place, ref string) *tileset {
	key := source.Join(at.File.Name, ref)
	if r.external[key] == nil {
		if f, err := r.files.Follow(at, "tileset", ref); r.Keep(err) {
			if root := r.parse(f, "tileset"); root != nil {
				r.external[key] = r.readTileset(root)
			}
		}
	}
	return r.external[key]
}

var anchors = map[string]geom.Vec{
	"topleft": {X: 0, Y: 0}, "top": {X: 0.5, Y: 0}, "topright": {X: 1, Y: 0},
	"left": {X: 0, Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {X: 0, Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
	"": {X: 0, Y: 1}, "unspecified": {X: 0, Y: 1},
}

func (r *reader) readTileset(e *element) *tileset {
	s := &tileset{
		label:   tilemap.Label{Properties: r.properties(e), Inherits: r.classDefaults(e.get("class"))},
		columns: r.whole(e, "columns"), count: r.whole(e, "tilecount"),
		margin: r.number(e, "margin", 0), spacing: r.number(e, "spacing", 0),
		described: map[int][]*element{}, cells: map[int]tilemap.Cell{},
	}
	anchor, ok := anchors[strings.ToLower(e.get("objectalignment"))]
	if !ok {
		r.Failf(e.at, "unknown objectalignment %.40q", e.get("objectalignment"))
	}
	s.base = tilemap.Tile{
		Label: tilemap.Label{Inherits: &s.label}, Anchor: anchor,
		Size:      r.size(e, "tilewidth", "tileheight", geom.Vec{}),
		FillsCell: e.get("tilerendersize") == "grid", KeepAspect: e.get("fillmode") == "preserve-aspect-fit",
	}
	var sheet geom.Vec
	s.base.Image, sheet = r.readImage(e)
	if step := s.base.Size.X + s.spacing; s.columns <= 0 && step >= 1 {
		s.columns = int(math.Floor((sheet.X - s.margin + s.spacing) / step))
	}
	for _, c := range e.children {
		switch c.name {
		case "tileoffset":
			s.base.Offset = r.vec(c, "x", "y", geom.Vec{})
		case "tile":
			id := r.whole(c, "id")
			s.described[id] = append(s.described[id], c)
		}
	}
	return s
}

// cell turns a global tile id with its flags into a cell of the model.
func (r *reader) cell(p *palette, at source.Place, gid uint32) tilemap.Cell {
	id := gid & (1<<28 - 1) // bit 28 turns hexagonal tiles, and may be left over in other maps
	if id == 0 || r.Err != nil {
		return 0
	}
	slot := &p.recent[id%uint32(len(p.recent))]
	if slot.id != id {
		s := p.sets[sort.Search(len(p.sets), func(i int) bool { return p.sets[i].first > int(id) })-1]
		local := int(id) - s.first
		if s.cells[local] == 0 {
			if stray := s.first == 0 || s.count > 0 && local >= s.count && s.described[local] == nil; stray && !r.strays {
				r.strays = true
				r.m.Notes = append(r.m.Notes, fmt.Sprintf("%v: no tileset has tile %d; such tiles have no picture, properties or shapes", at, id))
			}
			cell, err := r.m.AddTile(at, r.readTile(s.tileset, local))
			r.Keep(err)
			s.cells[local] = cell
		}
		slot.id, slot.cell = id, s.cells[local]
	}
	return slot.cell | tilemap.Cell(gid)&tilemap.Flips
}

func (r *reader) readTile(s *tileset, id int) *tilemap.Tile {
	t := s.base
	shown := id
	for _, e := range s.described[id] {
		t.Class = cmp.Or(class(e), t.Class)
		if own := r.properties(e); own != nil {
			t.Properties = own
		}
		if picture, size := r.readImage(e); picture != nil {
			size = r.size(e, "width", "height", size)
			t.Image, t.Size = picture, cmp.Or(size, t.Size)
			t.Source = tilemap.Pixels(r.vec(e, "x", "y", geom.Vec{}), size)
		}
		if group := e.child("objectgroup"); group != nil {
			t.Shapes = r.readObjects(group, nil)
		}
		if frame := cmp.Or(e.child("animation"), e).child("frame"); frame != nil {
			shown = r.whole(frame, "tileid")
		}
	}
	if class := r.classDefaults(t.Class); class != nil {
		t.Inherits = &tilemap.Label{Properties: class.Properties, Inherits: t.Inherits}
	}
	if t.Image != nil && t.Image == s.base.Image {
		t.Sheet = tilemap.Sheet{Shared: true, Index: shown, Margin: s.margin, Spacing: s.spacing}
		if s.columns > 0 {
			t.Source = t.OnSheet(s.columns)
		}
	}
	return &t
}
