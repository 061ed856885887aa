package imui

import (
	"strconv"

	"sightline/assets"
	"sightline/physics2d/geom"
)

const (
	minPanel  = 120 // the least size of a panel
	minCentre = 160 // what a panel leaves for the rest
	tabHeight = 30
)

// dock takes a strip off one side of the room that is left. In a panel, the
// strip includes the padding, so it meets the panel's edges.
func (c *Context) dock(side Side, size float64) geom.Rect {
	f := &c.frame
	room := inset(c.Remaining(), -f.pad.X, -f.pad.Y)
	if f.at.Y > f.box.Min.Y {
		room.Min.Y = f.at.Y
	}
	strip := Cut(&room, side, c.snap(size))
	f.box = inset(room, f.pad.X, f.pad.Y)
	f.at = f.box.Min
	return strip
}

// Bar docks a toolbar, menu bar or status bar at the Top or Bottom of the room
// that is left, and lays body out in it as a Row.
func (c *Context) Bar(name string, side Side, body func()) {
	const pad = 6
	r := c.dock(side, RowHeight+2*pad)
	c.Draw().Rect(r, assets.Chrome)
	c.Draw().Rect(edge(r, side.opposite(), c.hairline()), assets.Border)
	c.contain(name, r, geom.V(pad+2, pad), func() { c.row(lineGap, body) })
}

// Panel docks a panel at one side of the room that is left, so the order of
// calls decides which panels get the corners. Dragging its inner edge changes
// *size (points), which the caller keeps and may save. In a small window it is
// shown smaller without changing *size. A panel doesn't scroll: put a Scroll or
// List in it. Panels can be docked inside panels, before their other controls.
func (c *Context) Panel(name string, side Side, size *float64, body func()) {
	room := side.extent(c.Remaining().Size())
	limit := max(room-minCentre, room/2)
	shown := min(max(*size, minPanel), limit)
	r := c.dock(side, shown)
	c.Draw().Rect(r, assets.Panel)
	c.contain(name, r, geom.V(padding, 8), body)

	c.Scope(name, func() {
		_, p := c.control("splitter", "splitter", edge(r, side.opposite(), 4), 0)
		if p.Pressed {
			c.gesture.start = shown
		}
		if p.Dragging {
			travel := side.extent(p.At.Sub(p.From)) * choose(side == Top || side == Left, 1.0, -1)
			*size = min(max(c.gesture.start+choose(p.Cancelled, 0, travel), minPanel), limit)
			c.again = c.again || *size != shown
		}
		c.number(shown)
		if p.Hovered || p.Held {
			c.cursor = choose(side >= Left, CursorResizeX, CursorResizeY)
			c.Draw().Rect(edge(r, side.opposite(), 2), assets.Accent)
		} else {
			c.Draw().Rect(edge(r, side.opposite(), c.hairline()), assets.Border)
		}
	})
}

func (c *Context) contain(name string, r geom.Rect, pad geom.Vec, body func()) {
	c.block(r)
	c.Scope(name, func() {
		c.Clip(r, func() { c.within(column(r, pad), body) })
	})
}

// Canvas makes all the room that is left one control, which takes the wheel,
// and runs body clipped to it. Call it after the panels.
func (c *Context) Canvas(name string, body func(r geom.Rect, p Pointer)) {
	r := c.Remaining()
	_, p := c.control("canvas", name, r, SenseWheel)
	c.Scope(name, func() {
		c.Clip(r, func() { c.within(column(r, geom.V(padding, padding)), func() { body(r, p) }) })
	})
}

// Tabs docks a strip of tabs at the top of a panel; the caller then shows the
// contents for *selected. A single tab serves as the panel's title.
func (c *Context) Tabs(selected *int, names ...string) (changed bool) {
	strip := c.dock(Top, tabHeight)
	c.Draw().Rect(strip, assets.Chrome)
	c.Draw().Rect(edge(strip, Bottom, c.hairline()), assets.Border)
	var text float64
	for _, name := range names {
		text += Plain.font().Width(name)
	}
	// Crowded tabs lose their margins first, and then some of their text.
	n, room := float64(len(names)), strip.Size().X
	margin := clamp((room-text)/n/2, 4, 12)
	squeeze := min(1, (room-2*margin*n)/text)
	c.Scope("tabs", func() {
		for i, name := range names {
			r := Cut(&strip, Left, Plain.font().Width(name)*squeeze+2*margin)
			_, p := c.control("tab", name, r, SenseFocus|senseButton)
			if p.Clicked && *selected != i {
				*selected, changed = i, true
			}
			on := *selected == i
			c.value(strconv.FormatBool(on))
			if on {
				c.Draw().Rect(r, assets.Panel)
				c.Draw().Rect(edge(r, Top, 2), choose(len(names) > 1, assets.Accent, assets.Panel))
			}
			c.Text(inset(r, margin-0.5, 0), name, Style{Color: choose(on || p.Hovered, assets.Text, assets.TextDim), Align: 0.5})
			c.focusRing(r.Grow(-3), p)
		}
	})
	return changed
}
