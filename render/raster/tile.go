package raster

import (
	"image"
	imagedraw "image/draw"
	"math"

	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// nudge moves sample points off exact tile and texel borders, so that rounding
// never gives a pixel to both neighbours or to neither.
const nudge = 1.0 / 4096

func tile(dst *image.RGBA, clip image.Rectangle, texture draw.Texture, t draw.Tile) {
	box := geom.Rect{Min: t.Origin, Max: t.Origin}.Include(t.Origin.Add(t.Across)).
		Include(t.Origin.Add(t.Down)).Include(t.Origin.Add(t.Across).Add(t.Down)).Grow(2 * nudge)
	left, right := firstPixel(box.Min.X, clip.Min.X, clip.Max.X), firstPixel(box.Max.X, clip.Min.X, clip.Max.X)
	top, bottom := firstPixel(box.Min.Y, clip.Min.Y, clip.Max.Y), firstPixel(box.Max.Y, clip.Min.Y, clip.Max.Y)
	perArea := 1 / t.Across.Cross(t.Down)
	source, ok := texture.Image.(image.RGBA64Image)
	if !ok {
		converted := image.NewRGBA(t.Source)
		imagedraw.Draw(converted, t.Source, texture.Image, t.Source.Min, imagedraw.Src)
		source = converted
	}
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			p := geom.V(float64(x)+0.5+nudge, float64(y)+0.5+nudge).Sub(t.Origin)
			u, v := p.Cross(t.Down)*perArea, t.Across.Cross(p)*perArea
			if u < 0 || u >= 1 || v < 0 || v >= 1 {
				continue
			}
			c := sample(source, t.Source, u*float64(t.Source.Dx()), v*float64(t.Source.Dy()), texture.Smooth)
			blend(dst.Pix[dst.PixOffset(x, y):],
				times(t.Tint.R, c[0]), times(t.Tint.G, c[1]), times(t.Tint.B, c[2]), times(t.Tint.A, c[3]))
		}
	}
}

// sample returns the premultiplied colour at a point measured from box's corner.
func sample(source image.RGBA64Image, box image.Rectangle, x, y float64, smooth bool) [4]uint32 {
	texel := func(x, y int) [4]uint32 {
		c := source.RGBA64At(box.Min.X+min(max(x, 0), box.Dx()-1), box.Min.Y+min(max(y, 0), box.Dy()-1))
		return [4]uint32{uint32(c.R >> 8), uint32(c.G >> 8), uint32(c.B >> 8), uint32(c.A >> 8)}
	}
	if !smooth {
		return texel(int(x), int(y))
	}
	x0, y0 := math.Floor(x-0.5), math.Floor(y-0.5)
	i, j, fx, fy := int(x0), int(y0), uint32((x-0.5-x0)*256), uint32((y-0.5-y0)*256)
	a, b, c, d := texel(i, j), texel(i+1, j), texel(i, j+1), texel(i+1, j+1)
	for k := range a {
		a[k] = ((a[k]*(256-fx)+b[k]*fx)*(256-fy) + (c[k]*(256-fx)+d[k]*fx)*fy + 1<<15) >> 16
	}
	return a
}
