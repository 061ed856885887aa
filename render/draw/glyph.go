package draw

import (
	"image"
	"math"
	"sync"
	"unicode"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"sightline/assets"
	"sightline/render/draw/internal/fallback"
)

// Glyphs are rasterised here, at their size in device pixels, so both back ends
// show the very same text.

const (
	phases     = 4     // horizontal positions within a pixel
	capHeight  = 0.727 // in ems, of the sans and mono faces alike
	xHeight    = 0.546
	outlineEm  = 1024
	cacheLimit = 1 << 14 // entries in a cache before it starts again
)

var fonts fontSet

type fontSet struct {
	sync.Mutex
	faces  [3]*typeface
	masks  map[maskKey]*image.Alpha
	buffer sfnt.Buffer
}

type typeface struct {
	chain      []*sfnt.Font // tried in order, before the fallbacks
	glyphs     map[rune]glyph
	kerns      map[[2]rune]float64
	ascii      [128]glyph
	asciiKerns [128][128]float32 // NaN until known
}

type glyph struct {
	font    *sfnt.Font // nil for the bitmap font
	index   sfnt.GlyphIndex
	advance float64 // in ems
}

type maskKey struct {
	char     rune
	quarters int16 // the size, in quarter pixels
	face     Face
	phase    uint8
}

func (s *fontSet) face(f Face) *typeface {
	if s.faces[f] != nil {
		return s.faces[f]
	}
	t := &typeface{glyphs: map[rune]glyph{}, kerns: map[[2]rune]float64{}}
	own := [...][]byte{assets.SansFont, assets.BoldFont, assets.MonoFont}[f]
	for _, file := range [][]byte{own, assets.SansFont} {
		parsed, err := sfnt.Parse(file)
		if err != nil {
			panic("draw: an embedded font is damaged: " + err.Error())
		}
		t.chain = append(t.chain, parsed)
	}
	for r := range t.ascii {
		t.ascii[r] = t.find(rune(r))
		for next := range t.asciiKerns[r] {
			t.asciiKerns[r][next] = float32(math.NaN())
		}
	}
	s.faces[f] = t
	return t
}

// cached returns the value for key, computing it once.
func cached[K comparable, V any](cache map[K]V, key K, compute func() V) V {
	v, ok := cache[key]
	if !ok {
		if len(cache) >= cacheLimit {
			clear(cache)
		}
		v = compute()
		cache[key] = v
	}
	return v
}

func (t *typeface) glyph(r rune) glyph {
	if r < 128 {
		return t.ascii[r]
	}
	return cached(t.glyphs, r, func() glyph { return t.find(r) })
}

func (t *typeface) find(r rune) glyph {
	if unicode.IsControl(r) {
		r = ' '
	}
	for _, f := range t.chain {
		if g, ok := outlineGlyph(f, r); ok {
			return g
		}
	}
	if g, ok := outlineGlyph(fallbackOutlines(), r); ok {
		return g
	}
	if mask := fallback.Bitmap(r); mask != nil {
		return glyph{advance: float64(mask.Rect.Dx()) / fallback.Em}
	}
	return t.find('□')
}

// fallbackOutlines is nil where a browser could not get the file.
var fallbackOutlines = sync.OnceValue(func() *sfnt.Font {
	parsed, _ := sfnt.Parse(fallback.Outlines())
	return parsed
})

func outlineGlyph(f *sfnt.Font, r rune) (glyph, bool) {
	if f == nil {
		return glyph{}, false
	}
	index, err := f.GlyphIndex(&fonts.buffer, r)
	if err != nil || index == 0 {
		return glyph{}, false
	}
	advance, err := f.GlyphAdvance(&fonts.buffer, index, fixed.I(outlineEm), font.HintingNone)
	return glyph{f, index, ems(advance)}, err == nil
}

func ems(x fixed.Int26_6) float64 { return float64(x) / 64 / outlineEm }

func (t *typeface) kern(a, b rune) float64 {
	if a|b >= 128 {
		return cached(t.kerns, [2]rune{a, b}, func() float64 { return t.findKern(a, b) })
	}
	k := &t.asciiKerns[a][b]
	if math.IsNaN(float64(*k)) {
		*k = float32(t.findKern(a, b))
	}
	return float64(*k)
}

func (t *typeface) findKern(a, b rune) float64 {
	left, right := t.glyph(a), t.glyph(b)
	if a <= ' ' || b <= ' ' || b == '…' || left.font == nil || left.font != right.font {
		return 0
	}
	k, err := left.font.Kern(&fonts.buffer, left.index, right.index, fixed.I(outlineEm), font.HintingNone)
	if err != nil {
		return 0
	}
	return ems(k)
}

func (s *fontSet) mask(k maskKey) *image.Alpha {
	if s.masks == nil {
		s.masks = map[maskKey]*image.Alpha{}
	}
	return cached(s.masks, k, func() *image.Alpha {
		g, size := s.face(k.face).glyph(k.char), float64(k.quarters)/4
		if g.font == nil {
			return bitmapMask(k.char, size)
		}
		outline, err := g.font.LoadGlyph(&s.buffer, g.index, fixed.I(outlineEm), nil)
		if err != nil || len(outline) == 0 {
			return &image.Alpha{}
		}
		return outlineMask(outline, size, float64(k.phase)/phases)
	})
}

// hint maps a height above the baseline, in ems, to pixels, so that the tops of
// small letters and of capitals land on whole pixels.
func hint(y, size float64) float64 {
	small, capital := math.Round(xHeight*size+0.1), math.Round(capHeight*size+0.1)
	switch {
	case y < 0 || size < 8:
		return y * size
	case y < xHeight:
		return y / xHeight * small
	case y < capHeight:
		return small + (y-xHeight)/(capHeight-xHeight)*(capital-small)
	}
	return capital + (y-capHeight)*size
}

func outlineMask(outline sfnt.Segments, size, shift float64) *image.Alpha {
	place := func(p fixed.Point26_6) (x, y float64) { return ems(p.X)*size + shift, -hint(-ems(p.Y), size) }
	x0, y0 := place(outline.Bounds().Min)
	x1, y1 := place(outline.Bounds().Max)
	box := image.Rect(int(math.Floor(x0)), int(math.Floor(y0)), int(math.Ceil(x1)), int(math.Ceil(y1)))
	pen := vector.NewRasterizer(box.Dx(), box.Dy())
	for _, segment := range outline {
		var x, y [3]float32
		for i, p := range segment.Args {
			px, py := place(p)
			x[i], y[i] = float32(px)-float32(box.Min.X), float32(py)-float32(box.Min.Y)
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			pen.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	mask := image.NewAlpha(box)
	pen.Draw(mask, box, image.Opaque, image.Point{})
	// Blending in sRGB thins light text on a dark ground; this restores it.
	for i, a := range mask.Pix {
		mask.Pix[i] = uint8(255*math.Pow(float64(a)/255, 0.85) + 0.5)
	}
	return mask
}

func bitmapMask(r rune, size float64) *image.Alpha {
	source := fallback.Bitmap(r)
	if source == nil {
		return &image.Alpha{}
	}
	box := source.Rect
	grow := func(v int) int { return pixel(float64(v) * size / fallback.Em) }
	mask := image.NewAlpha(image.Rect(grow(box.Min.X), grow(box.Min.Y), grow(box.Max.X), grow(box.Max.Y)))
	xdraw.CatmullRom.Scale(mask, mask.Rect, source, box, xdraw.Src, nil)
	return mask
}
