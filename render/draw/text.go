package draw

import (
	"image"
	"image/color"
	"math"
	"strings"
	"unicode/utf8"

	"sightline/physics2d/geom"
)

// Face is a typeface. Characters that it lacks come from fallback fonts.
type Face uint8

// The faces.
const (
	Regular Face = iota
	Bold
	Mono // also for numbers that change quickly, since its digits don't jitter
)

// Font is a face at a size: its em, in the list's units. Measurements are
// proportional to the size, so a layout holds at every scale. Its methods are
// safe for concurrent use.
type Font struct {
	Size float64
	Face Face
}

// Height returns the height of one line. Capitals are centred in it.
func (f Font) Height() float64 { return f.Size * 4 / 3 }

// Width returns the width of one line of text.
func (f Font) Width(text string) float64 {
	return f.walk(text, func(int, rune, float64, float64) bool { return true })
}

// Fit returns the length in bytes of the longest start of text that is no wider
// than width.
func (f Font) Fit(text string, width float64) int {
	n := len(text)
	f.walk(text, func(i int, _ rune, _, right float64) bool {
		if right > width+1e-6 {
			n = i
		}
		return n == len(text)
	})
	return n
}

// Ellipsis returns text if it fits in width, and otherwise a start of it that
// fits with "…" added.
func (f Font) Ellipsis(text string, width float64) string {
	if f.Fit(text, width) == len(text) {
		return text
	}
	room := width - f.Width("…")
	if room < 0 {
		return ""
	}
	return strings.TrimRight(text[:f.Fit(text, room)], " ") + "…"
}

// AppendLines appends the lines of text wrapped to width. It breaks at newlines
// and spaces, and inside a word only when the word is wider than a line. A
// number stays with its unit if it can.
func (f Font) AppendLines(lines []string, text string, width float64) []string {
	for rest := range strings.SplitSeq(text, "\n") {
		for more := true; more; more = rest != "" {
			n := f.Fit(rest, width)
			if n < len(rest) {
				if space := lastGap(rest, n); space > 0 {
					n = space
				} else if n == 0 {
					_, n = utf8.DecodeRuneInString(rest)
				}
			}
			lines = append(lines, strings.TrimRight(rest[:n], " "))
			rest = strings.TrimLeft(rest[n:], " ")
		}
	}
	return lines
}

// lastGap returns the offset of the best space to break at, up to n, or -1.
func lastGap(text string, n int) int {
	space := strings.LastIndexByte(text[:n+1], ' ')
	if space <= 0 || text[space-1] < '0' || text[space-1] > '9' {
		return space
	}
	word, _, _ := strings.Cut(text[space+1:], " ")
	switch strings.TrimRight(word, ".,:;)") {
	case "s", "ms", "m", "m²", "m/s":
		if before := strings.LastIndexByte(text[:space], ' '); before > 0 {
			return before
		}
	}
	return space
}

// walk visits each character with its byte offset and its edges until visit
// returns false, and returns the last right edge. It holds the fonts' lock.
func (f Font) walk(text string, visit func(i int, r rune, left, right float64) bool) float64 {
	fonts.Lock()
	defer fonts.Unlock()
	face := fonts.face(f.Face)
	var x float64
	var before rune
	for i, r := range text {
		left := x + face.kern(before, r)*f.Size
		x = left + face.glyph(r).advance*f.Size
		if !visit(i, r, left, x) {
			break
		}
		before = r
	}
	return x
}

// Text draws one line, with the top left corner of its line box at the given
// point. Text larger than 512 pixels is not drawn.
func (l *List) Text(at geom.Vec, text string, f Font, c color.NRGBA) {
	s := l.Scale()
	at, f.Size = at.Scale(s), f.Size*s
	clip := l.clip()
	if !(f.Size >= 1 && f.Size <= maxMask/2) || !l.shows(at, geom.V(max(at.X, float64(clip.Max.X)), at.Y), 2*f.Size) {
		return
	}
	baseline, ink := pixel(at.Y+(f.Height()+capHeight*f.Size)/2), premultiply(c)
	f.walk(text, func(_ int, r rune, left, right float64) bool {
		if r != ' ' && at.X+right+f.Size > float64(clip.Min.X) {
			x := math.Round((at.X + left) * phases)
			whole := math.Floor(x / phases)
			mask := fonts.mask(maskKey{r, int16(math.Round(f.Size * 4)), f.Face, uint8(x - whole*phases)})
			l.stamp(mask, image.Pt(int(whole), baseline), ink)
		}
		return at.X+left < float64(clip.Max.X)
	})
}
