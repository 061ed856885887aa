package gpu

import (
	"bytes"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	atlasSize = 2048
	whiteSize = 4 // the opaque square at the origin that plain triangles sample
)

// atlas packs masks on shelves, left to right and then downwards.
type atlas struct {
	image  *ebiten.Image
	places map[*image.Alpha]image.Rectangle
	next   image.Point
	bottom int // of the current shelf
}

func (a *atlas) prepare() {
	if a.image == nil {
		a.image = ebiten.NewImageWithOptions(image.Rect(0, 0, atlasSize, atlasSize), &ebiten.NewImageOptions{Unmanaged: true})
		a.write(image.Rect(0, 0, whiteSize, whiteSize), bytes.Repeat([]byte{255}, 4*whiteSize*whiteSize))
		a.empty()
	}
}

func (a *atlas) empty() {
	a.places, a.next, a.bottom = map[*image.Alpha]image.Rectangle{}, image.Pt(whiteSize, 0), whiteSize
}

func (a *atlas) write(r image.Rectangle, pixels []byte) {
	a.image.SubImage(r).(*ebiten.Image).WritePixels(pixels)
}

// find returns where a mask is, adding it if it is new. It fails when full.
func (a *atlas) find(mask *image.Alpha) (image.Rectangle, bool) {
	if r, ok := a.places[mask]; ok {
		return r, true
	}
	size := mask.Rect.Size()
	if a.next.X+size.X > atlasSize {
		a.next = image.Pt(0, a.bottom)
	}
	r := image.Rectangle{Min: a.next, Max: a.next.Add(size)}
	if r.Max.Y > atlasSize {
		return r, false
	}
	pixels := make([]byte, 0, 4*size.X*size.Y)
	for y := range size.Y {
		for _, v := range mask.Pix[y*mask.Stride:][:size.X] {
			pixels = append(pixels, v, v, v, v)
		}
	}
	a.write(r, pixels)
	a.places[mask], a.next.X, a.bottom = r, r.Max.X, max(a.bottom, r.Max.Y)
	return r, true
}
