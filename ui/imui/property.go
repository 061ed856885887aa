package imui

import (
	"cmp"
	"strconv"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// PropertyOptions adjusts a Property. The zero value is fine.
type PropertyOptions struct {
	Label      string // shown in place of the name
	Help       string // the label's tooltip
	Overridden bool   // marks the row and offers a reset button
	Mixed      bool   // the selected things differ: controls show no value
	Problem    string // an error, shown beneath
}

// Property shows an inspector row: a label, then body's controls in a Row, in a
// scope of this name. Give a single control the name "", and its path is the
// property's. It reports whether the reset button was clicked. A ContextMenu
// after it belongs to the label.
func (c *Context) Property(name string, o PropertyOptions, body func()) (reset bool) {
	label, width := cmp.Or(o.Label, name), c.frame.box.Size().X
	var labelItem item
	c.Scope(name, func() {
		c.row(lineGap, func() {
			// An indented row has a shorter label, so its controls stay in line.
			whole := c.frame.box.Max.X - c.layer.clip.Min.X
			r := c.place(max(clamp(whole*0.38, 60, 170)-min(whole-width, 3*iconSize)+padding, 40), RowHeight, natural)
			_, p := c.control("label", "label", r, 0)
			labelItem = item{c.last.id, r, p.RightClicked}
			if o.Overridden {
				c.Draw().RoundRect(draw.XYWH(r.Min.X-6, r.Min.Y+5, 2, RowHeight-10), 1, c.ink(assets.Accent))
			}
			c.Text(r, label, choose(o.Overridden, Plain, Dim))
			if o.Help != "" && c.over(r) {
				c.Tip(label + "\n" + o.Help)
			}
			c.Mixed(o.Mixed, func() { c.row(lineGap, body) })
			if r = c.place(18, RowHeight, natural); o.Overridden {
				reset = c.button("reset", inset(r, -1, 2), ButtonStyle{Icon: IconReset, Text: "Reset " + label, IconOnly: true, Flat: true})
			}
		})
	})
	if o.Problem != "" {
		c.Paragraph(o.Problem, Style{Color: assets.Error, Size: 12})
	}
	c.last = labelItem
	return reset
}

// Mixed runs body, whose controls show no value if mixed is true. Use it where
// only some of a Property's controls differ.
func (c *Context) Mixed(mixed bool, body func()) {
	outer := c.mixed
	c.mixed = mixed
	body()
	c.mixed = outer
}

// SectionOptions adjusts a Section. The zero value starts open.
type SectionOptions struct {
	Label    string // shown in place of the name
	Detail   string // dim text after it
	Icon     Icon
	Closed   bool   // at first
	Trailing func() // a few small controls at the right of the header
	Menu     func() // the items of the header's context menu
}

// Section shows a header that folds body away, in a scope of this name.
func (c *Context) Section(name string, o SectionOptions, body func()) {
	c.Space(0)
	r := c.place(0, RowHeight+2, fills)
	w, p := c.control("section", name, r, SenseFocus|senseButton)
	open := c.fold(w, !o.Closed, p.Clicked)
	c.value(strconv.FormatBool(open))
	c.Draw().RoundRect(r, radius, choose(p.Hovered, assets.ControlHover, choose(c.layer.z > 0, assets.Control, assets.Raised)))
	c.focusRing(r, p)
	if o.Menu != nil {
		c.ContextMenu(name+" menu", o.Menu)
	}
	c.Scope(name, func() {
		room := inset(r, 3, 1)
		c.trailing(&room, o.Trailing)
		c.DrawIcon(choose(open, IconChevronDown, IconChevronRight), Cut(&room, Left, 18).Center(), 12, assets.TextDim)
		c.caption(room, o.Icon, Dim, cmp.Or(o.Label, name), Strong, o.Detail, 0)
		if open {
			body()
		}
	})
}

// fold returns whether something is open, after flipping it if asked.
func (c *Context) fold(w id, openAtFirst, flip bool) bool {
	if flip {
		c.toggled[w] = !c.toggled[w]
	}
	return openAtFirst != c.toggled[w]
}

// trailing lays controls out against the right of room, and takes their width
// off it.
func (c *Context) trailing(room *geom.Rect, controls func()) {
	if controls == nil {
		return
	}
	last := c.last
	f := c.within(column(*room, geom.Vec{}), func() {
		c.row(2, func() {
			c.Spacer()
			controls()
		})
	})
	Cut(room, Right, f.wanted)
	c.last = last
}

// caption draws an optional icon, a label, and a detail in the room that is left.
func (c *Context) caption(room geom.Rect, icon Icon, iconStyle Style, label string, s Style, detail string, detailAlign float64) {
	if icon != "" {
		c.DrawIcon(icon, Cut(&room, Left, iconSize).Center(), iconSize, iconStyle.color())
		Cut(&room, Left, 6)
	}
	c.Text(Cut(&room, Left, s.Width(label)), label, s)
	if Cut(&room, Left, 8); room.Size().X > RowHeight || room.Size().X >= Dim.Width(detail) {
		c.Text(room, detail, Style{Color: draw.Mix(assets.TextFaint, assets.TextDim, 0.4), Size: 12, Align: detailAlign})
	}
}
