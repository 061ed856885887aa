// Package fallback supplies the fonts for characters that Sightline's own faces lack: outlines for kana and kanji, and
// small bitmaps for the rest of the Basic Multilingual Plane.
//
// They are embedded, except in the web build. That has the build tag web, and fetches them from beside its page, so
// that its first frame does not wait for them. The pack command writes the files.
package fallback

import (
	"encoding/binary"
	"image"
)

// The files beside the web page.
const (
	OutlinesFile = "fallback.ttf"
	SheetFile    = "fallback.bits"
)

// A bitmap is at most 16 pixels wide. Its top is 12 above the baseline, which is its em.
const (
	Em       = 12
	height   = 16
	runes    = 1 << 16
	cellSize = 1 + 2*height
)

// Sheet holds every bitmap. For each character in order, it has the width as a byte, and then each row as 16 bits.
type Sheet []byte

// NewSheet packs the bitmaps that [Bitmap] gives.
func NewSheet() Sheet {
	sheet := make(Sheet, 0, runes*cellSize)
	for r := range rune(runes) {
		mask := Bitmap(r)
		sheet = append(sheet, byte(mask.Rect.Dx()))
		for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
			var row uint16
			for x := range mask.Rect.Dx() {
				row |= uint16(mask.AlphaAt(x, y).A>>7) << x
			}
			sheet = binary.BigEndian.AppendUint16(sheet, row)
		}
	}
	return sheet
}

// Bitmap is as the function [Bitmap]. A sheet of the wrong size has no characters.
func (s Sheet) Bitmap(r rune) *image.Alpha {
	if r < 0 || r >= runes || len(s) != runes*cellSize {
		return nil
	}
	cell := s[r*cellSize:]
	mask := image.NewAlpha(image.Rect(0, -Em, int(cell[0]), height-Em))
	for i := range mask.Pix {
		row := binary.BigEndian.Uint16(cell[1+2*(i/mask.Stride):])
		mask.Pix[i] = 255 * byte(row>>(i%mask.Stride)&1)
	}
	return mask
}
