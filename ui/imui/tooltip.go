package imui

import (
	"strings"

	"sightline/physics2d/geom"
)

const tooltipDelay = 0.5 // seconds

type tooltip struct {
	text       string // offered in this frame
	rect, last geom.Rect
	since      float64
	shownAt    float64
	dismissed  bool // by a click, until the mouse leaves
}

// Tip gives the latest control or label a tooltip. Lines after the first are
// dimmer, so put the name and shortcut first and the help below.
func (c *Context) Tip(text string) { c.TipAt(c.last.rect, text) }

// TipAt gives any rectangle a tooltip, such as a mark on a timeline.
func (c *Context) TipAt(r geom.Rect, text string) {
	if text != "" && c.over(r) {
		c.tooltip.text, c.tooltip.rect = text, r
	}
}

func (c *Context) showTooltip() {
	t := &c.tooltip
	text := t.text
	t.text = ""
	if c.mouse.pressed || c.focus.typingNow && c.input.typed != "" {
		t.dismissed, t.shownAt = true, 0
	}
	if text == "" {
		if !t.last.Contains(c.input.at) {
			t.last = geom.Rect{}
		}
		return
	}
	if t.rect != t.last {
		t.last, t.since, t.dismissed = t.rect, c.now, false
	}
	// Once one tooltip is up, its neighbours follow with no delay.
	warm := t.shownAt > 0 && c.now-t.shownAt < tooltipDelay/2
	if t.dismissed || !warm && c.now-t.since < tooltipDelay {
		return
	}
	t.shownAt = c.now
	const maxWidth, pad = 300, 8
	title, help := Style{Size: 12}, Style{Size: 12, Color: Dim.Color}
	var width float64
	for line := range strings.SplitSeq(text, "\n") {
		width = max(width, title.Width(line)+1)
	}
	anchor := t.rect
	if anchor.Size().Y > 2*RowHeight || anchor.Size().X > maxWidth {
		anchor = centred(c.input.at, 0, 32)
	}
	c.surface(surface{
		id: id(1).with(text), z: tooltipZ, width: min(width, maxWidth) + 2*pad, pad: geom.V(pad, 5), gap: 2, ghost: true,
		place: func(size geom.Vec) geom.Vec {
			return geom.V(anchor.Center().X-size.X/2, c.beneath(anchor.Grow(3), size.Y))
		},
	}, func() {
		first, rest, more := strings.Cut(text, "\n")
		if c.Paragraph(first, title); more {
			c.Paragraph(rest, help)
		}
	})
}
