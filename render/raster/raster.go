// Package raster draws a list of draw commands into a picture, with no display,
// and writes pictures as PNG files and animated GIFs.
//
//   - Draw: [Render] makes a picture, and [Draw] paints on one.
//   - Write: [WritePNG], [NewGIF].
package raster

import (
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/png"
	"io"

	"sightline/render/draw"
)

// Render returns a new picture of the list over a background.
func Render(list *draw.List, width, height int, background color.Color) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, width, height))
	imagedraw.Draw(dst, dst.Rect, image.NewUniform(background), image.Point{}, imagedraw.Src)
	Draw(dst, list)
	return dst
}

// Draw draws the list over what dst holds. It only reads the list.
func Draw(dst *image.RGBA, list *draw.List) {
	for _, c := range list.Commands {
		clip := c.Clip.Intersect(dst.Rect)
		if clip.Empty() {
			continue
		}
		switch c.Kind {
		case draw.Triangles:
			for i := c.From; i < c.To; i += 3 {
				v, t := list.Vertices, list.Indices[i:i+3]
				triangle(dst, clip, v[t[0]], v[t[1]], v[t[2]])
			}
		case draw.Stamps:
			for _, s := range list.Stamps[c.From:c.To] {
				stamp(dst, clip, s)
			}
		case draw.Tiles:
			for _, t := range list.Tiles[c.From:c.To] {
				tile(dst, clip, c.Texture, t)
			}
		}
	}
}

// WritePNG writes a picture as a PNG file.
func WritePNG(w io.Writer, picture image.Image) error { return png.Encode(w, picture) }

func stamp(dst *image.RGBA, clip image.Rectangle, s draw.Stamp) {
	box, c := s.Mask.Rect.Add(s.At).Intersect(clip), s.Color
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(box.Min.X, y):]
		for x, cover := range s.Mask.Pix[s.Mask.PixOffset(box.Min.X-s.At.X, y-s.At.Y):][:box.Dx()] {
			if k := uint32(cover); k > 0 {
				blend(row[4*x:], times(c.R, k), times(c.G, k), times(c.B, k), times(c.A, k))
			}
		}
	}
}

// times multiplies two values that each stand for a share of 255.
func times(a uint8, b uint32) uint32 { return ((uint32(a)*b + 128) * 257) >> 16 }

// blend puts a premultiplied colour over the first pixel of p.
func blend(p []uint8, r, g, b, a uint32) {
	p, keep := p[:4], 255-a
	p[0] = uint8(min(r+times(p[0], keep), 255))
	p[1] = uint8(min(g+times(p[1], keep), 255))
	p[2] = uint8(min(b+times(p[2], keep), 255))
	p[3] = uint8(a + times(p[3], keep))
}
