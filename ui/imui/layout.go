package imui

import (
	"math"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// RowHeight is the height of a control and of a row of a List, in points.
const RowHeight = 24

const (
	padding  = 10 // inside panels
	lineGap  = 4  // between the controls of a column
	itemGap  = 6  // between the controls of a row
	radius   = 4
	iconSize = 16
)

// frame lays controls out downwards, or across when it is a row.
type frame struct {
	box    geom.Rect // Max.Y is where the visible room ends; controls may pass it
	pad    geom.Vec  // the margin round box that lists and headers may use
	at     geom.Vec
	bottom float64
	gap    float64
	wanted float64 // the width that would fit everything

	row, wrap bool
	size      rowSize // so far
	share     float64 // the width of one flexible share
}

// rowSize is what a row holds. It is remembered, because the flexible width
// depends on controls that come later.
type rowSize struct{ fixed, shares float64 }

// request overrides the size of the next control.
type request struct{ width, height, flex float64 }

// fit is how a control uses the width on offer.
type fit uint8

const (
	natural fit = iota
	shrinks     // natural, but gives way
	fills
)

func column(outer geom.Rect, pad geom.Vec) frame {
	box := inset(outer, pad.X, pad.Y)
	return frame{box: box, pad: pad, at: box.Min, bottom: box.Min.Y, gap: lineGap}
}

// within runs body in another frame, and returns that frame as it ends.
func (c *Context) within(f frame, body func()) frame {
	outer := c.frame
	c.frame = f
	body()
	f, c.frame = c.frame, outer
	return f
}

// Width sets the width of the next control or Column, in points.
func (c *Context) Width(points float64) { c.next.width = points }

// Height sets the height of the next control, List, Scroll or Plot, in points.
func (c *Context) Height(points float64) { c.next.height = points }

// Flex makes the next control take shares of the width that its row has spare,
// or all the width of a column. Fields, sliders and columns take 1 anyway.
func (c *Context) Flex(shares float64) { c.next.flex = shares }

// Next reserves room for a custom widget. A width of 0 is flexible, and a height
// of 0 takes the height that is left.
func (c *Context) Next(width, height float64) geom.Rect {
	if height == 0 {
		height = max(c.Remaining().Size().Y, RowHeight)
	}
	return c.place(width, height, choose(width == 0, fills, natural))
}

// Remaining returns the room that is left in the current panel, column or row.
func (c *Context) Remaining() geom.Rect { return geom.Rect{Min: c.frame.at, Max: c.frame.box.Max} }

// Last returns the rectangle of the latest control or label.
func (c *Context) Last() geom.Rect { return c.last.rect }

func (c *Context) place(width, height float64, how fit) geom.Rect {
	f, next := &c.frame, c.next
	if next.height > 0 {
		height = next.height
	}
	at, width := c.slot(width, how)
	if f.row && height < RowHeight {
		at.Y += (RowHeight - height) / 2
	}
	r := draw.XYWH(c.snap(at.X), c.snap(at.Y), width, height)
	c.advance(at.X+width, at.Y+height)
	c.last = item{rect: r}
	return r
}

// slot decides where the next control starts and how wide it is.
func (c *Context) slot(width float64, how fit) (geom.Vec, float64) {
	f, next := &c.frame, c.next
	c.next = request{}
	if next.width > 0 {
		width, how = next.width, natural
	} else if next.flex > 0 {
		how = fills
	}
	width = math.Ceil(width)
	if !f.row {
		f.wanted = max(f.wanted, width)
		return f.at, choose(how == fills, f.box.Size().X, min(width, f.box.Size().X))
	}
	f.wanted += width + f.gap
	if f.wrap && f.at.X > f.box.Min.X && f.at.X+width > f.box.Max.X {
		f.at = geom.V(f.box.Min.X, max(f.bottom, f.at.Y+RowHeight)+lineGap)
	}
	f.size.fixed += f.gap
	if how == fills && !f.wrap {
		shares := choose(next.flex > 0, next.flex, 1)
		f.size.shares += shares
		return f.at, f.share * shares
	}
	f.size.fixed += width
	if how == shrinks {
		width = clamp(width, 0, f.box.Max.X-f.at.X)
	}
	return f.at, width
}

func (c *Context) advance(right, bottom float64) {
	f := &c.frame
	f.bottom = max(f.bottom, bottom)
	if f.row {
		f.at.X = right + f.gap
	} else {
		f.at.Y = bottom + f.gap
	}
}

// nest lays out a frame that is as tall as its contents, like one control.
func (c *Context) nest(setUp func(*frame), body func()) frame {
	at, width := c.slot(0, fills)
	f := column(geom.Rect{Min: at, Max: geom.V(at.X+width, c.frame.box.Max.Y)}, geom.Vec{})
	setUp(&f)
	f = c.within(f, body)
	if f.row {
		f.bottom, f.wanted = max(f.bottom, at.Y+RowHeight), f.wanted-f.gap
	}
	c.frame.wanted = choose(c.frame.row, c.frame.wanted+f.wanted, max(c.frame.wanted, f.wanted))
	c.advance(at.X+width, f.bottom)
	return f
}

// Row lays out body's controls side by side. Buttons and labels have their own
// width, and flexible controls share what is left.
func (c *Context) Row(body func()) { c.row(itemGap, body) }

func (c *Context) row(gap float64, body func()) {
	c.rowCounts[c.scope]++
	size, _ := c.rows.get(c.scope.with("\x00row") + c.rowCounts[c.scope])
	f := c.nest(func(f *frame) {
		f.row, f.gap = true, gap
		f.share = max(0, (f.box.Size().X-size.fixed+gap)/choose(size.shares > 0, size.shares, 1))
	}, body)
	// A changing readout moves things by a point or two, which can wait a frame.
	if f.size.shares > 0 && (f.size.shares != size.shares || math.Abs(f.size.fixed-size.fixed) > itemGap) {
		c.again = true
	}
	*size = f.size
}

// Flow is a Row that wraps on to further lines, for badges and the like. Give
// fields in it a Width.
func (c *Context) Flow(body func()) {
	c.nest(func(f *frame) { f.row, f.wrap = true, true }, body)
}

// Column stacks body's controls. Use it inside a Row.
func (c *Context) Column(body func()) { c.nest(func(*frame) {}, body) }

// Indent is a Column that starts a little to the right.
func (c *Context) Indent(body func()) {
	c.nest(func(f *frame) {
		f.box.Min.X += iconSize
		f.at = f.box.Min
	}, body)
}

// Area stacks body's controls in any rectangle, outside the current layout.
func (c *Context) Area(r geom.Rect, body func()) { c.within(column(r, geom.Vec{}), body) }

// Spacer is flexible empty room in a Row: what follows it is pushed right.
func (c *Context) Spacer() { c.place(0, 0, fills) }

// Space leaves extra room between two controls.
func (c *Context) Space(points float64) {
	c.place(choose(c.frame.row, points, 0), choose(c.frame.row, 0, points), natural)
}

// Separator draws a dividing line across a column, a row or a menu.
func (c *Context) Separator() {
	if c.frame.row {
		r := c.place(9, 16, natural)
		c.Draw().Rect(edge(moved(r, 4, 0), Left, c.hairline()), assets.ControlHover)
		return
	}
	r := c.place(0, 9, fills)
	c.Draw().Rect(edge(moved(r, 0, 4), Top, c.hairline()), choose(c.layer.z > 0, assets.ControlHover, assets.Border))
}

// shows reports whether any of r is inside the clip.
func (c *Context) shows(r geom.Rect) bool { return !empty(intersect(r, c.layer.clip)) }
