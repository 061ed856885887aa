package imui

import (
	"cmp"
	"image/color"
	"strconv"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// Edit is what a control did to its value in this frame. A drag reports Began
// with its first change and Ended when it is let go; a click or a typed value
// reports all three at once. Make one undo step from Began to Ended.
// A control that disappears during a drag never reports Ended.
type Edit struct {
	Changed, Began, Ended bool
	Submitted             bool // Enter was pressed in a text field
}

// once is the Edit of a change that is a whole gesture.
func once(changed bool) Edit { return Edit{Changed: changed, Began: changed, Ended: changed} }

// ButtonStyle is how a button looks. The zero value is an ordinary button.
type ButtonStyle struct {
	Icon     Icon
	Text     string // shown in place of the name
	IconOnly bool   // the name becomes the tooltip
	Flat     bool   // no background until it is hovered
	On       bool   // lit, like the chosen tool
	Primary  bool   // filled with the tint
	Tint     color.NRGBA
}

// Button shows a button and reports whether it was clicked.
func (c *Context) Button(name string) bool { return c.ButtonWith(name, ButtonStyle{}) }

// IconButton is a flat, square button, with its name as the tooltip.
func (c *Context) IconButton(name string, icon Icon) bool { return c.IconToggle(name, icon, false) }

// IconToggle is an IconButton that is lit when on. It reports a click, and leaves
// the change to the caller, so it serves for tools as well as switches.
func (c *Context) IconToggle(name string, icon Icon, on bool) bool {
	return c.ButtonWith(name, ButtonStyle{Icon: icon, IconOnly: true, Flat: true, On: on})
}

// ButtonWith is Button with a style.
func (c *Context) ButtonWith(name string, s ButtonStyle) bool {
	width := RowHeight + 2.0
	if !s.IconOnly {
		width = Plain.Width(cmp.Or(s.Text, name)) + choose(s.Flat, 16.0, 24) + choose(s.Icon != "", iconSize+2.0, 0)
	}
	return c.button(name, c.place(width, RowHeight, natural), s)
}

func (c *Context) button(name string, r geom.Rect, s ButtonStyle) bool {
	_, p := c.control("button", name, r, SenseFocus|senseButton)
	c.value(strconv.FormatBool(s.On))
	tint := cmp.Or(s.Tint, assets.Accent)
	fill, ink := choose(p.Hovered, assets.ControlHover, assets.Control), cmp.Or(s.Tint, assets.Text)
	switch {
	case s.Primary:
		fill, ink = draw.Mix(tint, assets.Text, choose(p.Hovered, 0.2, 0)), assets.Canvas
	case s.On:
		fill, ink = draw.Fade(tint, choose(p.Hovered, 0.32, 0.22)), draw.Mix(tint, assets.Text, 0.3)
	case s.Flat && !p.Hovered:
		fill, ink = color.NRGBA{}, cmp.Or(s.Tint, assets.TextDim)
	}
	c.Draw().RoundRect(r, radius, c.ink(draw.Fade(fill, choose(p.Held && p.Hovered, 0.7, 1))))
	c.focusRing(r, p)
	text := cmp.Or(s.Text, name)
	if s.IconOnly {
		c.DrawIcon(s.Icon, r.Center(), iconSize, ink)
		c.Tip(text)
		return p.Clicked
	}
	room := inset(r, 4, 0)
	if s.Icon != "" {
		Cut(&room, Left, max(0, room.Size().X-Plain.Width(text)-iconSize-6)/2)
		c.DrawIcon(s.Icon, Cut(&room, Left, iconSize).Center(), iconSize, ink)
		Cut(&room, Left, 5)
	}
	c.Text(room, text, Style{Color: ink, Align: choose(s.Icon != "", 0, 0.5)})
	return p.Clicked
}

// flip lays out a mark of some width and then the name, flips *on when they are
// clicked, and returns where the mark goes.
func (c *Context) flip(kind, name string, on *bool, width, height float64) (geom.Rect, Pointer) {
	r := c.place(width+choose(name == "", 0, 8+Plain.Width(name)), RowHeight, shrinks)
	_, p := c.control(kind, name, r, SenseFocus|senseButton)
	if p.Clicked {
		*on = !*on || c.mixed
	}
	c.value(strconv.FormatBool(*on))
	mark := centred(Cut(&r, Left, width).Center(), width, height)
	Cut(&r, Left, 7)
	c.Text(r, name, Plain)
	c.focusRing(mark.Grow(1), p)
	return mark, p
}

// Checkbox shows a box to tick, followed by its name.
func (c *Context) Checkbox(name string, on *bool) Edit {
	box, p := c.flip("checkbox", name, on, iconSize, iconSize)
	c.checkMark(box, *on, p.Hovered)
	return once(p.Clicked)
}

func (c *Context) checkMark(box geom.Rect, on, hovered bool) {
	if !on && !c.mixed {
		c.Draw().RoundRect(box, radius, c.ink(assets.Field))
		c.Draw().RoundOutline(box, radius, 1, c.ink(choose(hovered, assets.TextDim, assets.WallEdge)))
		return
	}
	c.Draw().RoundRect(box, radius, c.ink(draw.Mix(assets.Accent, assets.Text, choose(hovered, 0.2, 0))))
	c.DrawIcon(choose(c.mixed, IconMinus, IconCheck), box.Center(), iconSize-2, assets.Canvas)
}

// Toggle shows a switch, followed by its name.
func (c *Context) Toggle(name string, on *bool) Edit {
	track, p := c.flip("toggle", name, on, 28, iconSize)
	lit := *on && !c.mixed
	fill := draw.Mix(choose(lit, assets.Accent, assets.ControlHover), assets.Text, choose(p.Hovered, 0.15, 0))
	c.Draw().RoundRect(track, iconSize/2, c.ink(fill))
	knob := track.Center().Add(geom.V(choose(c.mixed, 0, choose(lit, 6.0, -6)), 0))
	c.Draw().Circle(knob, 5.5, c.ink(choose(lit, color.NRGBA{255, 255, 255, 255}, assets.TextDim)))
	return once(p.Clicked)
}

// Segmented shows a few options side by side, one of them selected.
func (c *Context) Segmented(name string, selected *int, options ...string) Edit {
	var text float64
	for _, option := range options {
		text += Plain.Width(option)
	}
	n, changed := float64(len(options)), false
	r := c.place(text+20*n+4, RowHeight, shrinks)
	c.list("segmented", name, r)
	c.value(optionAt(options, *selected))
	c.Draw().RoundRect(r, radius+1, c.ink(assets.Field))
	c.Draw().RoundOutline(r, radius+1, 1, c.ink(assets.Border))
	room := r.Grow(-2)
	margin := max((room.Size().X-text)/n, 6)
	squeeze := (room.Size().X - margin*n) / text
	c.Scope(name, func() {
		for i, option := range options {
			part := Cut(&room, Left, Plain.Width(option)*squeeze+margin)
			_, p := c.control("button", option, part, SenseFocus|senseButton)
			if p.Clicked && (*selected != i || c.mixed) {
				*selected, changed = i, true
			}
			on := *selected == i && !c.mixed
			c.value(strconv.FormatBool(on))
			if on {
				c.Draw().RoundRect(part, radius-1, c.ink(assets.ControlHover))
			}
			c.Text(inset(part, 2, 0), option, Style{Color: choose(on || p.Hovered, assets.Text, assets.TextDim), Align: 0.5})
			c.focusRing(part, p)
		}
	})
	c.last = item{rect: r}
	return once(changed)
}

func optionAt(options []string, i int) string {
	if i < 0 || i >= len(options) {
		return ""
	}
	return options[i]
}
