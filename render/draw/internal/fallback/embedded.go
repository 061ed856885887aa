//go:build !web

package fallback

import (
	"image"
	"image/draw"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/math/fixed"

	"sightline/assets"
)

// Outlines returns an OpenType file, or nil if it could not be had.
func Outlines() []byte { return assets.FallbackFont }

// Bitmap returns a character as wide as its advance, with its origin on the baseline. It is nil if there is none.
func Bitmap(r rune) *image.Alpha {
	box, source, at, _, ok := bitmapfont.Face.Glyph(fixed.Point26_6{}, r)
	if !ok {
		return nil
	}
	mask := image.NewAlpha(box)
	draw.Draw(mask, box, source, at, draw.Src)
	return mask
}
