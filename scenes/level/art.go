package level

import (
	"image"
	"image/color"
	"iter"
	"sync"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/art"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// Art is the pictures of a level's visible layers. Nothing is decoded until it is first asked for, and an image that
// is missing, damaged or too large is left out. It is safe for concurrent use, and a nil Art is empty.
type Art struct {
	read func() *tilemap.Map // gives nil if it cannot be read
	load func() *art.Art
}

// Picture is a rectangle of an image, placed in the scene.
type Picture struct {
	Image  *image.NRGBA
	Source image.Rectangle
	// Origin is where Source's top left corner lands, in metres. Across and Down run from there along its edges.
	Origin, Across, Down geom.Vec
	// Tint multiplies the pixels; its alpha is the opacity.
	Tint color.NRGBA
}

func newArt(files *source.Files, read func() *tilemap.Map) *Art {
	return &Art{read, sync.OnceValue(func() *art.Art {
		if read() == nil {
			return nil
		}
		return art.Load(files, read())
	})}
}

// OpenArt returns the pictures of a level that is itself read only when they are first asked for. If it cannot be
// read, there are none.
func OpenArt(s Source, read ReadFunc) *Art { return Link{Source: s}.OpenArt(read) }

// OpenArt is [OpenArt] with the link's size of a tile.
func (link Link) OpenArt(read ReadFunc) *Art {
	files := &source.Files{Read: read}
	return newArt(files, sync.OnceValue(func() *tilemap.Map {
		f, err := openFile(files, link.File)
		if err != nil {
			return nil
		}
		m, _ := readMap(files, f, link)
		return m
	}))
}

// PixelsPerMetre is the level's own scale, even if it has no images. It is 0 if the level cannot be read.
func (a *Art) PixelsPerMetre() float64 {
	if a == nil || a.read() == nil {
		return 0
	}
	return a.read().Unit
}

// Bounds is the level's rectangle in metres. It is not ok when there are no images.
func (a *Art) Bounds() (bounds geom.Rect, ok bool) {
	if a == nil || a.load() == nil {
		return geom.Rect{}, false
	}
	return a.load().Bounds(), true
}

// Pictures yields what may show in a view, back to front. When that is too much to draw every frame, it yields one
// picture of the whole level at a lower resolution.
func (a *Art) Pictures(view geom.Rect) iter.Seq[Picture] {
	return func(yield func(Picture) bool) {
		if a != nil && a.load() != nil {
			a.load().Each(view, func(p art.Placed) bool { return yield(Picture(p)) })
		}
	}
}
