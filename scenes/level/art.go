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
type Art struct{ load func() *art.Art }

// Picture is a rectangle of an image, placed in the scene.
type Picture struct {
	Image  *image.NRGBA
	Source image.Rectangle
	// Origin is where Source's top left corner lands, in metres. Across and Down run from there along its edges.
	Origin, Across, Down geom.Vec
	// Tint multiplies the pixels; its alpha is the opacity.
	Tint color.NRGBA
}

func newArt(files *source.Files, m *tilemap.Map) *Art {
	return &Art{sync.OnceValue(func() *art.Art { return art.Load(files, m) })}
}

// OpenArt returns the pictures of a level that is itself read only when they are first asked for. If it cannot be
// read, there are none.
func OpenArt(s Source, read ReadFunc) *Art {
	return &Art{sync.OnceValue(func() *art.Art {
		files := &source.Files{Read: read}
		f, err := openFile(files, s.File)
		if err != nil {
			return nil
		}
		m, err := readMap(files, f, s)
		if err != nil {
			return nil
		}
		return art.Load(files, m)
	})}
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
