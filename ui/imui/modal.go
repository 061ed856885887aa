package imui

import (
	"sightline/physics2d/geom"
)

// Modal shows a dialog titled name while *open is true, and blocks everything
// beneath it. Its close button and Escape set *open to false. Call it at the top
// level of the frame, not inside a menu; a later Modal covers an earlier one.
// In it, Shortcut("Enter") serves as the default button.
func (c *Context) Modal(name string, open *bool, width float64, body func()) {
	c.modal(name, open, surface{
		width: width, pad: geom.V(18, 14), gap: 8,
		place: func(size geom.Vec) geom.Vec {
			spare := c.window.Size().Sub(size)
			return geom.V(spare.X/2, spare.Y*0.4)
		},
	}, func() {
		r := c.place(0, RowHeight, fills)
		if _, p := c.control("button", "Close dialog", Cut(&r, Right, RowHeight), senseButton); p.Clicked {
			*open = false
		} else {
			c.highlight(c.last.rect, false, p.Hovered)
			c.DrawIcon(IconClose, c.last.rect.Center(), iconSize, Dim.Color)
		}
		c.Text(r, name, Heading)
		body()
	})
}

func (c *Context) modal(name string, open *bool, s surface, body func()) {
	if !*open {
		return
	}
	c.modals++
	s.id, s.z, s.scrim = c.scope.with(name).with("\x00modal"), c.modals*modalZ, true
	if !c.surfaces.has(s.id) {
		c.closePopupsAbove(0)
		c.focusOn(0)
	}
	c.Scope(name, func() {
		c.surface(s, func() {
			if body(); !c.layer.hidden && c.onTop() && c.take("Escape") {
				*open = false
			}
		})
	})
}

// Ask shows a Modal with a message and a button for each choice. In the frame
// in which one is chosen, it closes and returns that choice; otherwise, and when
// dismissed, it returns "". The first choice is the default, for Enter.
func (c *Context) Ask(title, message string, open *bool, choices ...string) (chosen string) {
	c.Modal(title, open, 420, func() {
		c.Paragraph(message, Dim)
		c.Space(0)
		c.Row(func() {
			c.Spacer()
			for i := len(choices) - 1; i >= 0; i-- {
				if c.ButtonWith(choices[i], ButtonStyle{Primary: i == 0}) || i == 0 && c.Shortcut("Enter") {
					chosen, *open = choices[i], false
				}
			}
		})
	})
	return chosen
}
