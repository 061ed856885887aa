// Package label places text on a canvas so that no two labels overlap. Each
// label tries the places round its anchor in turn, most important label first,
// and one with no free place is left out.
package label

import (
	"cmp"
	"image/color"
	"slices"

	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// Side is where a label would rather be, from its anchor.
type Side uint8

// The sides.
const (
	Below Side = iota
	Above
	Right
	Left
	Centred // on the anchor, or else just above or below it
)

// Line is one line of a label, with an optional value at its right end.
type Line struct {
	Text, Value string
	Font        draw.Font
	Ink         color.NRGBA
}

// Label is text that wants a place.
type Label struct {
	Lines  []Line
	Anchor geom.Vec
	Gap    float64 // between the anchor and the label
	Side   Side
	Rank   int  // lower ranks choose first
	Card   bool // it is framed, and may move farther away, on a leader line

	box geom.Rect
}

// most is how many labels a board looks at; more could not be read.
const most = 400

// Board collects labels, and the places that are taken.
type Board struct {
	Solid bool // backings hide what is behind them, for a floor as bright as a heat map

	area    geom.Rect
	pending []Label
	taken   []geom.Rect
	avoided []geom.Rect
}

// Reset empties the board. Labels will stay inside an area.
func (b *Board) Reset(area geom.Rect) {
	b.area, b.pending, b.taken, b.avoided = area, b.pending[:0], b.taken[:0], b.avoided[:0]
}

// Add asks for a label to be drawn, if its anchor is in the area.
func (b *Board) Add(l Label) {
	if b.area.Grow(l.Gap).Contains(l.Anchor) {
		b.pending = append(b.pending, l)
	}
}

// Reserve keeps every label off a place.
func (b *Board) Reserve(box geom.Rect) { b.taken = append(b.taken, box) }

// Avoid keeps labels off a place unless they are centred on their anchors, or
// are cards with nowhere else to go.
func (b *Board) Avoid(box geom.Rect) { b.avoided = append(b.avoided, box) }

// Taken returns every place that is reserved or holds a label.
func (b *Board) Taken() []geom.Rect { return b.taken }

// Claim finds and reserves a place of a size beside an anchor.
func (b *Board) Claim(anchor, size geom.Vec, gap float64, side Side) (geom.Rect, bool) {
	if box, ok := b.find(anchor, size, gap, side, true); ok {
		return box, true
	}
	return b.find(anchor, size, gap, side, false)
}

// The directions to try for each side, in order.
var ways = [...][]geom.Vec{
	Below:   {{Y: 1}, {Y: -1}, {X: 1}, {X: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}},
	Above:   {{Y: -1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {X: 1}, {X: -1}, {Y: 1}, {X: 1, Y: 1}, {X: -1, Y: 1}},
	Right:   {{X: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {Y: 1}, {Y: -1}, {X: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}},
	Left:    {{X: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {Y: 1}, {Y: -1}, {X: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}},
	Centred: {{}, {Y: -1}, {Y: 1}},
}

func (b *Board) find(anchor, size geom.Vec, gap float64, side Side, polite bool) (geom.Rect, bool) {
	half := size.Scale(0.5)
	for _, way := range ways[side] {
		out := way.Unit().Scale(gap)
		centre := anchor.Add(out).Add(geom.V(way.X*half.X, way.Y*half.Y))
		// A label above or below may slide along the edge of the area.
		if way.X == 0 {
			centre.X = min(max(centre.X, b.area.Min.X+half.X), b.area.Max.X-half.X)
		}
		box := geom.Rect{Min: centre.Sub(half), Max: centre.Add(half)}
		inside := b.area.Grow(1e-6)
		if inside.Holds(box) && !slices.ContainsFunc(b.taken, box.Overlaps) &&
			(!polite || !slices.ContainsFunc(b.avoided, box.Overlaps)) {
			b.Reserve(box)
			return box, true
		}
	}
	return geom.Rect{}, false
}

const valueGap = 12 // between a line's text and its value

func (l *Label) padding() geom.Vec {
	if l.Card {
		return geom.V(8, 5)
	}
	return geom.V(4, 0)
}

func (l *Label) size() geom.Vec {
	var size geom.Vec
	for _, line := range l.Lines {
		width := line.Font.Width(line.Text)
		if line.Value != "" {
			width += valueGap + valueFont(line).Width(line.Value)
		}
		size = geom.V(max(size.X, width), size.Y+line.Font.Height())
	}
	return size.Add(l.padding().Scale(2))
}

// valueFont has digits of one width, so a card keeps its size while they change.
func valueFont(line Line) draw.Font { return draw.Font{Size: line.Font.Size, Face: draw.Mono} }

func (b *Board) place(l *Label) (ok bool) {
	size := l.size()
	if !l.Card {
		l.box, ok = b.find(l.Anchor, size, l.Gap, l.Side, l.Side != Centred)
		return ok
	}
	for _, polite := range [...]bool{true, false} {
		for _, extra := range [...]float64{0, 30, 70} {
			if l.box, ok = b.find(l.Anchor, size, l.Gap+extra, l.Side, polite); ok {
				return true
			}
		}
	}
	return false
}

// Draw places the labels and draws those that found room: backings in one
// colour, the frames of cards and their values in another.
func (b *Board) Draw(list *draw.List, backing, frame color.NRGBA) {
	slices.SortStableFunc(b.pending, func(x, y Label) int { return cmp.Compare(x.Rank, y.Rank) })
	placed := b.pending[:0]
	for _, l := range b.pending[:min(len(b.pending), most)] {
		if b.place(&l) {
			placed = append(placed, l)
		}
	}
	// All backings come before all text, which keeps the list's commands few.
	for _, l := range placed {
		switch {
		case l.Card:
			edge := geom.V(min(max(l.Anchor.X, l.box.Min.X), l.box.Max.X), min(max(l.Anchor.Y, l.box.Min.Y), l.box.Max.Y))
			list.Line(edge, l.Anchor.AddScaled(edge.Sub(l.Anchor).Unit(), l.Gap*0.6), 1, draw.Fade(frame, 0.5))
			list.RoundRect(l.box, 6, draw.Fade(backing, 0.94))
			list.RoundOutline(l.box, 6, 1, draw.Fade(frame, 0.3))
		case b.Solid:
			list.RoundRect(l.box, 4, draw.Fade(backing, 0.9))
		default:
			list.RoundRect(l.box, 4, draw.Fade(backing, 0.62))
		}
	}
	for _, l := range placed {
		l.drawText(list, frame)
	}
}

func (l *Label) drawText(list *draw.List, valueInk color.NRGBA) {
	at := l.box.Min.Add(l.padding())
	for _, line := range l.Lines {
		if !l.Card {
			at.X = l.box.Center().X - line.Font.Width(line.Text)/2
		}
		list.Text(at, line.Text, line.Font, line.Ink)
		font := valueFont(line)
		list.Text(geom.V(l.box.Max.X-l.padding().X-font.Width(line.Value), at.Y), line.Value, font, valueInk)
		at.Y += line.Font.Height()
	}
}
