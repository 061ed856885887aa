package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"sightline/render/draw"
)

// triangle paints the pixels whose centres are inside, or on a top or left
// edge. Each edge is evaluated from its upper end whichever triangle it bounds,
// so neighbours share no pixel and leave no gap.
func triangle(dst *image.RGBA, clip image.Rectangle, a, b, c draw.Vertex) {
	if a.Y > b.Y {
		a, b = b, a
	}
	if b.Y > c.Y {
		b, c = c, b
	}
	if a.Y > b.Y {
		a, b = b, a
	}
	ax, ay, bx, by, cx, cy := float64(a.X), float64(a.Y), float64(b.X), float64(b.Y), float64(c.X), float64(c.Y)
	top, bottom := firstPixel(ay, clip.Min.Y, clip.Max.Y), firstPixel(cy, clip.Min.Y, clip.Max.Y)
	area := (bx-ax)*(cy-ay) - (by-ay)*(cx-ax)
	if top >= bottom || math.Abs(area) < 1e-9 {
		return
	}
	flat := a.Color == b.Color && b.Color == c.Color
	base, toB, toC := channels(a.Color), channels(b.Color), channels(c.Color)
	var perX, perY [4]float64
	for i := range base {
		db, dc := (toB[i]-base[i])/area, (toC[i]-base[i])/area
		perX[i], perY[i] = db*(cy-ay)-dc*(by-ay), dc*(bx-ax)-db*(cx-ax)
	}
	long, upper, lower := (cx-ax)/(cy-ay), (bx-ax)/(by-ay), (cx-bx)/(cy-by)
	for y := top; y < bottom; y++ {
		py := float64(y) + 0.5
		x0, x1 := ax+float64((py-ay)*long), bx+float64((py-by)*lower)
		if py < by {
			x1 = ax + float64((py-ay)*upper)
		}
		left, right := firstPixel(x0, clip.Min.X, clip.Max.X), firstPixel(x1, clip.Min.X, clip.Max.X)
		if left == right {
			continue
		}
		left, right = min(left, right), max(left, right)
		row := dst.Pix[dst.PixOffset(left, y):dst.PixOffset(right, y)]
		if flat {
			flatSpan(row, a.Color)
			continue
		}
		var at, step [4]int64
		for i := range at {
			at[i] = int64((base[i] + perX[i]*(float64(left)+0.5-ax) + perY[i]*(py-ay) + 0.5) * 65536)
			step[i] = int64(perX[i] * 65536)
		}
		shadedSpan(row, at, step)
	}
}

// firstPixel returns the first pixel whose centre is at or past x, within limits.
func firstPixel(x float64, lo, hi int) int {
	if !(x > float64(lo)) {
		return lo
	}
	if x > float64(hi) {
		return hi
	}
	return int(math.Ceil(x - 0.5))
}

func channels(c color.RGBA) [4]float64 {
	return [4]float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
}

func flatSpan(row []uint8, c color.RGBA) {
	if c.A == 255 {
		copy(row, []uint8{c.R, c.G, c.B, c.A})
		for n := 4; n < len(row); n *= 2 {
			copy(row[n:], row[:n])
		}
		return
	}
	ink := binary.LittleEndian.Uint32([]uint8{c.R, c.G, c.B, c.A})
	for ; len(row) >= 4; row = row[4:] {
		binary.LittleEndian.PutUint32(row, over(ink, binary.LittleEndian.Uint32(row)))
	}
}

// shadedSpan blends a gradient whose channels have 16 fractional bits.
func shadedSpan(row []uint8, at, step [4]int64) {
	r, g, b, a := at[0], at[1], at[2], at[3]
	for ; len(row) >= 4; row = row[4:] {
		alpha := min(max(a>>16, 0), 255)
		ink := min(max(r>>16, 0), alpha) | min(max(g>>16, 0), alpha)<<8 | min(max(b>>16, 0), alpha)<<16 | alpha<<24
		binary.LittleEndian.PutUint32(row, over(uint32(ink), binary.LittleEndian.Uint32(row)))
		r, g, b, a = r+step[0], g+step[1], b+step[2], a+step[3]
	}
}

// over is blend for packed pixels, all four channels in one multiplication.
func over(ink, under uint32) uint32 {
	const lanes = 0x00ff00ff00ff00ff
	x := (uint64(under)|uint64(under)<<24)&lanes*uint64(255-ink>>24) + 0x0080008000800080
	x = (x + x>>8&lanes) >> 8 & lanes
	return ink + uint32(x|x>>24)
}
