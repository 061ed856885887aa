package imui

import (
	"cmp"
	"image/color"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// Style is how text looks. The zero value is ordinary text.
type Style struct {
	Color color.NRGBA
	Size  float64 // points; 13 when 0
	Face  draw.Face
	Align float64 // 0 is left, 0.5 centre and 1 right
}

// The usual styles.
var (
	Plain   = Style{}
	Dim     = Style{Color: assets.TextDim}
	Small   = Style{Color: assets.TextDim, Size: 11}
	Strong  = Style{Face: draw.Bold}
	Heading = Style{Face: draw.Bold, Size: 15}
	Code    = Style{Face: draw.Mono, Size: 12} // also for readouts that change quickly
)

var faint = Style{Color: assets.TextFaint}

const mixedText = "Mixed"

func (s Style) font() draw.Font { return draw.Font{Size: cmp.Or(s.Size, 13), Face: s.Face} }

func (s Style) color() color.NRGBA { return cmp.Or(s.Color, assets.Text) }

// Width returns the width of one line of text in this style, in points.
func (s Style) Width(text string) float64 { return s.font().Width(text) }

// ink dims a colour when controls are disabled.
func (c *Context) ink(colour color.NRGBA) color.NRGBA {
	return draw.Fade(colour, choose(c.disabled, 0.4, 1))
}

// Text draws one line, centred vertically in any rectangle, outside the layout.
// Text that is too wide gets an ellipsis and a tooltip. Unlike text drawn with
// Draw, it appears in the Report.
func (c *Context) Text(r geom.Rect, text string, s Style) {
	if text == "" || !c.shows(r) {
		return
	}
	f := s.font()
	shown := f.Ellipsis(text, r.Size().X+0.01)
	width := f.Width(shown)
	box := draw.XYWH(r.Min.X+(r.Size().X-width)*s.Align, r.Center().Y-f.Height()/2, width, f.Height())
	c.Draw().Text(box.Min, shown, f, c.ink(s.color()))
	if shown != text {
		c.TipAt(r, text)
	}
	if box = inset(box, 0, f.Size/6); c.reporting() && c.cutOff(box) {
		c.problem("text %q is cut off in %s", text, c.pathOf(""))
	}
	c.listText(text, box, shown != text)
}

// Label shows one line of text. When it doesn't fit, it gets an ellipsis and a
// tooltip. In a Row, call Flex first to make it give way to what follows.
func (c *Context) Label(text string, s Style) {
	height := choose(c.frame.row, RowHeight, s.font().Height()+3)
	c.Text(c.place(s.Width(text), height, choose(s.Align > 0 && !c.frame.row, fills, shrinks)), text, s)
}

// Paragraph shows text wrapped to the width on offer.
func (c *Context) Paragraph(text string, s Style) {
	f := s.font()
	at, width := c.slot(0, fills)
	lines, step := f.AppendLines(nil, text, width), c.snap(f.Height()+1)
	if c.frame.row {
		at.Y += (RowHeight - step) / 2
	}
	r := draw.XYWH(at.X, at.Y, width, step*float64(len(lines)))
	c.last = item{rect: r}
	c.advance(r.Max.X, r.Max.Y)
	for _, line := range lines {
		c.Text(Cut(&r, Top, step), line, s)
	}
}

var badgeStyle = Style{Size: 11, Face: draw.Bold, Align: 0.5}

// Badge shows a word or a count on a tinted pill.
func (c *Context) Badge(text string, tint color.NRGBA) {
	r := c.place(badgeStyle.Width(text)+14, 18, natural)
	c.Draw().RoundRect(r, 9, c.ink(draw.Fade(tint, 0.18)))
	s := badgeStyle
	s.Color = tint
	c.Text(inset(r, 4, 0), text, s)
}

// Progress shows a bar filled to a share from 0 to 1, with optional text on it.
// A negative share means that the end is unknown. A zero tint is the accent.
func (c *Context) Progress(name string, share float64, text string, tint color.NRGBA) {
	r := c.place(80, choose(text == "", 6.0, 18), fills)
	c.list("progress", name, r)
	c.number(share)
	c.Draw().RoundRect(r, radius, assets.Field)
	filled := edge(r, Left, r.Size().X*clamp(share, 0, 1))
	if share < 0 {
		filled = moved(edge(r, Left, r.Size().X/4), r.Size().X*0.375*(1+geom.Sin(c.now*180)), 0)
	}
	c.Draw().RoundRect(filled, radius, c.ink(draw.Fade(cmp.Or(tint, assets.Accent), choose(text == "", 1, 0.45))))
	c.Text(inset(r, 6, 0), text, Style{Size: 11, Align: 0.5})
}
