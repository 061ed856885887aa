package imui

import (
	"cmp"
	"image/color"
	"strconv"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// ItemOptions adjusts an Item or a Tree node. The zero value is fine.
type ItemOptions struct {
	Label    string // shown in place of the name
	Detail   string // dim text at the right
	Icon     Icon
	Tint     color.NRGBA // of the icon
	Selected bool
	Dim      bool // as for something hidden
	Depth    int  // levels of indent, for a tree flattened into a List
	// Open, when set, adds an arrow that flips it, as do the Left and Right keys.
	Open     *bool
	Trailing func() // a few small controls at the right, such as a Badge
}

// Item shows one selectable row of a list or tree. The caller keeps the
// selection: check Clicked with Mods, and DoubleClicked. Up and Down click the
// neighbouring item.
func (c *Context) Item(name string, o ItemOptions) Pointer {
	label := cmp.Or(o.Label, name)
	r := c.place(Plain.Width(label)+2*RowHeight, RowHeight, fills)
	if !c.frame.row {
		c.frame.at.Y -= c.frame.gap // items touch
		r = inset(r, -2, 0)
	}
	w, p := c.control("item", name, r, senseItem|choose(o.Open != nil, senseArrows, 0))
	c.value(strconv.FormatBool(o.Selected))
	c.highlight(r, o.Selected, c.over(r) && !c.disabled || p.Held)
	c.focusRing(r.Grow(-1), p)
	last, room := c.last, inset(r, 6, 0)
	Cut(&room, Left, float64(o.Depth+c.depth)*iconSize)
	c.Scope(name, func() {
		if o.Open != nil {
			room.Min.X -= 4
			arrow := Cut(&room, Left, 18)
			_, q := c.control("button", "expand", arrow, senseButton)
			if q.Clicked {
				*o.Open = !*o.Open
			} else if c.focus.id == w {
				step := c.takeStep("Left", "Right")
				*o.Open = step > 0 || *o.Open && step == 0
			}
			c.value(strconv.FormatBool(*o.Open))
			c.DrawIcon(choose(*o.Open, IconChevronDown, IconChevronRight), arrow.Center(), 12, choose(q.Hovered, assets.Text, assets.TextDim))
		}
		c.trailing(&room, o.Trailing)
	})
	iconStyle := Style{Color: draw.Fade(cmp.Or(o.Tint, assets.TextDim), choose(o.Dim, 0.5, 1))}
	c.caption(room, o.Icon, iconStyle, label, choose(o.Dim, faint, Plain), o.Detail, 1)
	c.last = last
	return p
}

// Tree shows an Item with an arrow that unfolds children beneath it, in a scope
// of this name. Unless o.Open is set, it starts open and remembers its state.
// For thousands of nodes, flatten them into a List of Items with Depth.
func (c *Context) Tree(name string, o ItemOptions, children func()) Pointer {
	w := c.scope.with(name)
	open := c.fold(w, true, false)
	was := open
	if o.Open == nil {
		o.Open = &open
	}
	p := c.Item(name, o)
	c.fold(w, true, open != was)
	if last := c.last; *o.Open {
		c.depth++
		c.Scope(name, children)
		c.depth--
		c.last = last
	}
	return p
}

// highlight draws the background of a row of a list or menu.
func (c *Context) highlight(r geom.Rect, selected, hovered bool) {
	switch {
	case selected:
		c.Draw().RoundRect(r, radius, c.ink(draw.Fade(assets.Accent, choose(hovered, 0.3, 0.24))))
	case hovered:
		c.Draw().RoundRect(r, radius, draw.Fade(assets.Text, 0.06))
	}
}
