package raster

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
)

// GIF writes a looping animation one frame at a time, in the memory of one
// frame. Each frame stores only the pixels that changed, with its own palette,
// so still parts don't flicker.
type GIF struct {
	out    *bufio.Writer
	size   image.Point
	shown  []uint32 // the previous frame's colours; nil before the first
	behind float64  // hundredths of a second lost to rounding so far
}

// NewGIF starts an animation. Call Add for each frame, then Close.
func NewGIF(w io.Writer) *GIF { return &GIF{out: bufio.NewWriter(w)} }

// Add writes a frame that shows for the given seconds. GIF counts hundredths,
// two at least; rounding errors don't add up. Frames are opaque and of one size.
func (g *GIF) Add(frame *image.RGBA, seconds float64) error {
	if g.shown == nil {
		if err := g.start(frame.Rect.Size()); err != nil {
			return err
		}
	}
	if frame.Rect.Size() != g.size {
		return fmt.Errorf("GIF frame is %v, but the first was %v", frame.Rect.Size(), g.size)
	}
	box, counts := g.changes(frame)
	table, index := quantise(counts)
	pixels := make([]byte, 0, box.Dx()*box.Dy())
	last, entry := uint32(noColour), byte(0)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c, shown := colourAt(frame, x, y), &g.shown[y*g.size.X+x]
			if c == *shown {
				pixels = append(pixels, transparent)
				continue
			}
			if c != last {
				last, entry = c, index[c]
			}
			pixels, *shown = append(pixels, entry), c
		}
	}
	g.behind += seconds * 100
	delay := min(max(math.Round(g.behind), 2), math.MaxUint16)
	g.behind -= delay

	// Graphic control: keep the previous frame, and let one index show it.
	b := appendWords([]byte{0x21, 0xf9, 4, 1<<2 | 1}, int(delay))
	// Image descriptor, with a local table of 256 colours.
	b = appendWords(append(b, transparent, 0, 0x2c), box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	b = append(append(b, 0x87), table[:]...)
	b, err := appendPixels(b, pixels)
	if err == nil {
		_, err = g.out.Write(b)
	}
	return err
}

// Close ends the animation. It does not close the underlying writer.
func (g *GIF) Close() error {
	if g.shown == nil {
		return errors.New("a GIF needs at least one frame")
	}
	if err := g.out.WriteByte(0x3b); err != nil {
		return err
	}
	return g.out.Flush()
}

func (g *GIF) start(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > math.MaxUint16 {
		return fmt.Errorf("a GIF is 1 to 65535 pixels a side, not %d by %d", size.X, size.Y)
	}
	g.size, g.shown = size, slices.Repeat([]uint32{noColour}, size.X*size.Y)
	header := appendWords([]byte("GIF89a"), size.X, size.Y)
	_, err := g.out.Write(append(header, "\x70\x00\x00\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...))
	return err
}

// changes returns a box, never empty, round the pixels that differ from the
// previous frame, and how many of them have each colour.
func (g *GIF) changes(frame *image.RGBA) (image.Rectangle, map[uint32]int) {
	var box image.Rectangle
	counts := map[uint32]int{}
	for y := range g.size.Y {
		shown := g.shown[y*g.size.X:][:g.size.X]
		for x := 0; x < len(shown); {
			c, from := colourAt(frame, x, y), x
			for x++; c != shown[from] && x < len(shown) && c != shown[x] && colourAt(frame, x, y) == c; {
				x++
			}
			if c != shown[from] {
				counts[c] += x - from
				box = box.Union(image.Rect(from, y, x, y+1))
			}
		}
	}
	if box.Empty() {
		box = image.Rect(0, 0, 1, 1)
	}
	return box, counts
}

func colourAt(frame *image.RGBA, x, y int) uint32 {
	return binary.LittleEndian.Uint32(frame.Pix[y*frame.Stride+4*x:]) & 0xffffff
}

func appendWords(b []byte, words ...int) []byte {
	for _, w := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(w))
	}
	return b
}

func appendPixels(b, pixels []byte) ([]byte, error) {
	var packed bytes.Buffer
	w := lzw.NewWriter(&packed, lzw.LSB, 8)
	_, err := w.Write(pixels)
	err = errors.Join(err, w.Close())
	b = append(b, 8)
	for block := range slices.Chunk(packed.Bytes(), 255) {
		b = append(append(b, byte(len(block))), block...)
	}
	return append(b, 0), err
}
