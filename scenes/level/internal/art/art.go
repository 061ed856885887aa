// Package art lists the pictures of a level that fall in a view, in drawing order.
package art

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

const (
	maxInView  = 50_000 // tiles; beyond this the overview stands in for them
	runLength  = 64     // sprites that are culled together
	maxRepeats = 256    // of an image layer, along each axis
)

// Placed is a rectangle of an image in the scene.
type Placed struct {
	Image                *image.NRGBA
	Source               image.Rectangle
	Origin, Across, Down geom.Vec
	Tint                 color.NRGBA
}

func (p Placed) bounds() geom.Rect {
	return tilemap.Affine{Origin: p.Origin, X: p.Across, Y: p.Down}.Bounds(geom.V(1, 1))
}

// Art is a level's visible layers with their images decoded. It is safe for concurrent use.
type Art struct {
	m        *tilemap.Map
	tiles    []*tile
	layers   []layer
	bounds   geom.Rect
	overview func() Placed
}

type layer struct {
	*tilemap.Layer
	toMetres tilemap.Affine
	chunks   []tilemap.Chunk
	reach    float64           // pixels by which a tile may overhang its cell
	objects  []*tilemap.Object // in drawing order
	runs     []geom.Rect       // the bounds of each run of sprites, then objects
	repeats  image.Rectangle
}

// Load decodes the images. It returns nil when there is none.
func Load(files *source.Files, m *tilemap.Map) *Art {
	a := &Art{m: m, tiles: loadTiles(files, m)}
	if !slices.ContainsFunc(a.tiles, func(t *tile) bool { return t != nil }) {
		return nil
	}
	a.overview = sync.OnceValue(a.bake)
	a.bounds = geom.Around(m.ToMetres().Apply(m.Bounds.Min), 0).Include(m.ToMetres().Apply(m.Bounds.Max))
	for _, l := range m.Layers {
		if !l.Hidden && l.Tint[3] > 0 {
			a.addLayer(l)
		}
	}
	return a
}

func (a *Art) addLayer(from *tilemap.Layer) {
	l := layer{Layer: from, toMetres: tilemap.Shift(from.Offset).Then(a.m.ToMetres()), repeats: image.Rect(0, 0, 1, 1)}
	if l.Kind == tilemap.TileLayer { // an IntGrid's cells are values, not pictures
		l.chunks = l.Chunks
	}
	seen := make([]bool, len(a.tiles))
	for _, c := range l.Cells() {
		if t := a.tiles[c.Index()]; t != nil && !seen[c.Index()] {
			seen[c.Index()] = true
			l.reach = max(l.reach, max(t.Size.X, t.Size.Y, l.CellSize.X, l.CellSize.Y)-min(l.CellSize.X, l.CellSize.Y)+t.Offset.Len())
		}
	}
	for i := range l.Objects {
		if o := &l.Objects[i]; o.Kind == tilemap.TileObject && !o.Hidden {
			l.objects = append(l.objects, o)
		}
	}
	if l.TopDown {
		slices.SortStableFunc(l.objects, func(p, q *tilemap.Object) int { return cmp.Compare(p.At.Y, q.At.Y) })
	}
	a.repeat(&l)
	for i := range l.free() {
		if i%runLength == 0 {
			l.runs = append(l.runs, geom.Rect{Min: geom.V(math.Inf(1), math.Inf(1)), Max: geom.V(math.Inf(-1), math.Inf(-1))})
		}
		if p, ok := a.free(&l, i); ok {
			l.runs[i/runLength] = l.runs[i/runLength].Union(p.bounds())
		}
	}
	a.layers = append(a.layers, l)
}

// repeat finds the copies of an image layer that cover the level.
func (a *Art) repeat(l *layer) {
	if l.Repeat == [2]bool{} || len(l.Sprites) != 1 || a.tiles[l.Sprites[0].Cell.Index()] == nil {
		return
	}
	size, from := a.tiles[l.Sprites[0].Cell.Index()].Size, l.Offset.Add(l.Sprites[0].At)
	span := func(lo, hi, from, size float64) (int, int) {
		first := math.Floor((lo - from) / size)
		return int(first), int(min(math.Ceil((hi-from)/size), first+maxRepeats))
	}
	if l.Repeat[0] {
		l.repeats.Min.X, l.repeats.Max.X = span(a.m.Bounds.Min.X, a.m.Bounds.Max.X, from.X, size.X)
	}
	if l.Repeat[1] {
		l.repeats.Min.Y, l.repeats.Max.Y = span(a.m.Bounds.Min.Y, a.m.Bounds.Max.Y, from.Y, size.Y)
	}
}

// free is the number of pictures that are not on the grid.
func (l *layer) free() int { return len(l.Sprites)*l.repeats.Dx()*l.repeats.Dy() + len(l.objects) }

func (a *Art) free(l *layer, i int) (Placed, bool) {
	if sprites := l.free() - len(l.objects); i >= sprites {
		o := l.objects[i-sprites]
		if t := a.tiles[o.Cell.Index()]; t != nil {
			return l.place(t, t.OnObject(o), 1), true
		}
		return Placed{}, false
	}
	s, copies := l.Sprites[i%len(l.Sprites)], i/len(l.Sprites)
	t := a.tiles[s.Cell.Index()]
	if t == nil {
		return Placed{}, false
	}
	step := tilemap.Vec(l.repeats.Min.Add(image.Pt(copies%l.repeats.Dx(), copies/l.repeats.Dx())))
	at := s.At.Add(tilemap.Scale(t.Size.X, t.Size.Y).Apply(step))
	return l.place(t, t.Fit(s.Cell, cmp.Or(s.Size, t.Size)).Then(tilemap.Shift(at)), s.Opacity), true
}

func (l *layer) place(t *tile, inLayer tilemap.Affine, opacity float32) Placed {
	to := inLayer.Then(l.toMetres)
	level := func(share float32) uint8 { return uint8(math.Round(float64(share) * 255)) }
	tint := color.NRGBA{R: level(l.Tint[0]), G: level(l.Tint[1]), B: level(l.Tint[2]), A: level(l.Tint[3] * opacity)}
	return Placed{t.pixels, t.Source, to.Origin, to.X.Scale(t.Size.X), to.Y.Scale(t.Size.Y), tint}
}

// Bounds is the level's rectangle, in metres.
func (a *Art) Bounds() geom.Rect { return a.bounds }

// Each calls yield for the pictures that may show in a view, back to front, until it returns false. When they are too
// many to draw every frame, it gives one small picture of the whole level instead.
func (a *Art) Each(view geom.Rect, yield func(Placed) bool) {
	count := 0
	for i := range a.layers {
		l := &a.layers[i]
		cells := a.cellsIn(l, view)
		for _, c := range l.chunks {
			part := c.Intersect(cells)
			count += part.Dx() * part.Dy()
		}
		for _, run := range l.runs {
			if run.Overlaps(view) {
				count += runLength
			}
		}
	}
	if count > maxInView {
		yield(a.overview())
	} else {
		a.each(view, yield)
	}
}

func (a *Art) cellsIn(l *layer, view geom.Rect) image.Rectangle {
	if len(l.chunks) == 0 {
		return image.Rectangle{}
	}
	index := func(metres, offset, margin, size float64) int {
		return int(math.Floor(max(-1<<30, min(1<<30, (metres*a.m.Unit-offset+margin)/size))))
	}
	return image.Rect(
		index(view.Min.X, l.Offset.X, -l.reach, l.CellSize.X), index(-view.Max.Y, l.Offset.Y, -l.reach, l.CellSize.Y),
		index(view.Max.X, l.Offset.X, l.reach, l.CellSize.X)+1, index(-view.Min.Y, l.Offset.Y, l.reach, l.CellSize.Y)+1)
}

func (a *Art) each(view geom.Rect, yield func(Placed) bool) {
	for i := range a.layers {
		l := &a.layers[i]
		cells := a.cellsIn(l, view)
		for _, c := range l.chunks {
			if !a.eachCell(l, c, c.Intersect(cells), yield) {
				return
			}
		}
		for run, bounds := range l.runs {
			for i := run * runLength; bounds.Overlaps(view) && i < min(l.free(), (run+1)*runLength); i++ {
				if p, ok := a.free(l, i); ok && p.bounds().Overlaps(view) && !yield(p) {
					return
				}
			}
		}
	}
}

func (a *Art) eachCell(l *layer, c tilemap.Chunk, part image.Rectangle, yield func(Placed) bool) bool {
	var recent [64]struct { // placements in the cell at the origin
		cell tilemap.Cell
		Placed
	}
	for i := range part.Dx() * part.Dy() {
		x, y := part.Min.X+i%part.Dx(), part.Min.Y+i/part.Dx()
		if l.Leftward {
			x = part.Min.X + part.Max.X - 1 - x
		}
		if l.Upward {
			y = part.Min.Y + part.Max.Y - 1 - y
		}
		cell := tilemap.Cell(c.Cells[(y-c.Min.Y)*c.Dx()+x-c.Min.X])
		t, known := a.tiles[cell.Index()], &recent[cell.Index()%len(recent)]
		if t == nil {
			continue
		}
		if known.cell != cell {
			known.cell, known.Placed = cell, l.place(t, t.InCell(cell, l.CellSize), 1)
		}
		p := known.Placed
		p.Origin = p.Origin.Add(geom.V(float64(x)*l.CellSize.X/a.m.Unit, -float64(y)*l.CellSize.Y/a.m.Unit))
		if !yield(p) {
			return false
		}
	}
	return true
}
