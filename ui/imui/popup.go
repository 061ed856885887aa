package imui

import (
	"slices"

	"sightline/physics2d/geom"
)

// popup is an open popup. Those in Context.popups nest, outermost first.
type popup struct {
	id       id
	z        int
	anchor   geom.Rect
	beside   bool // as a submenu; otherwise it opens beneath
	menuBar  bool
	seen     bool
	returnTo id // the control that had the keyboard
}

func (c *Context) popupID(name string) id { return c.scope.with(name).with("\x00popup") }

func (c *Context) findPopup(name string) *popup {
	w := c.popupID(name)
	if i := slices.IndexFunc(c.popups, func(p popup) bool { return p.id == w }); i >= 0 {
		return &c.popups[i]
	}
	return nil
}

// OpenPopup opens the Popup of this name, in this scope, beneath the latest
// control. A click outside it or Escape closes it.
func (c *Context) OpenPopup(name string) { c.openPopup(name, popup{anchor: c.last.rect}) }

func (c *Context) openPopup(name string, p popup) {
	byKeyboard := c.focus.ring && c.focus.id != 0
	if byKeyboard {
		p.returnTo = c.focus.id
	}
	c.closePopupsAbove(c.layer.z)
	p.id, p.z, p.seen = c.popupID(name), c.layer.z+popupZ, true
	c.popups, c.again = append(c.popups, p), true
	c.focusOn(0)
}

// ClosePopup closes the innermost open popup.
func (c *Context) ClosePopup() {
	if n := len(c.popups); n > 0 {
		c.closePopupsAbove(c.popups[n-1].z - 1)
	}
}

func (c *Context) closePopupsAbove(z int) {
	if i := slices.IndexFunc(c.popups, func(p popup) bool { return p.z > z }); i >= 0 {
		c.focusOn(c.popups[i].returnTo)
		c.popups, c.again = c.popups[:i], true
	}
}

// Popup shows body, in a scope of this name, while it is open. It holds any
// controls, MenuItems too. A width of 0 fits them. Call it every frame.
func (c *Context) Popup(name string, width float64, body func()) {
	c.popup(name, surface{width: width, pad: geom.V(padding, 8), gap: lineGap}, body)
}

func (c *Context) popup(name string, s surface, body func()) {
	open := c.findPopup(name)
	if open == nil {
		return
	}
	open.seen = true
	p := *open
	s.id, s.z = p.id, p.z
	s.place = func(size geom.Vec) geom.Vec {
		if !p.beside {
			return geom.V(p.anchor.Min.X, c.beneath(p.anchor, size.Y))
		}
		fits := p.anchor.Max.X+size.X+8 < c.window.Max.X
		return geom.V(choose(fits, p.anchor.Max.X+3, p.anchor.Min.X-size.X-3), p.anchor.Min.Y-s.pad.Y)
	}
	c.Scope(name, func() {
		c.surface(s, func() {
			// Opened from the keyboard, it starts on its first control.
			c.focus.wanted = c.layer.hidden && p.returnTo != 0
			body()
			c.focus.wanted = false
			if c.onTop() && (c.take("Escape") || p.beside && c.take("Left")) {
				c.closePopupsAbove(p.z - 1)
			}
		})
	})
}

// beneath returns the top of something that goes under anchor, or over it when
// there is more room there.
func (c *Context) beneath(anchor geom.Rect, height float64) float64 {
	const gap = 3
	below := c.window.Max.Y - anchor.Max.Y
	if below < height+2*gap && anchor.Min.Y > below {
		return anchor.Min.Y - gap - height
	}
	return anchor.Max.Y + gap
}

// endPopups closes popups that nothing shows any more.
func (c *Context) endPopups() {
	for i := range c.popups {
		if !c.popups[i].seen {
			c.closePopupsAbove(c.popups[i].z - 1)
			break
		}
		c.popups[i].seen = false
	}
	c.barrier = c.modals * modalZ
	if n := len(c.popups); n > 0 {
		c.barrier = max(c.barrier, c.popups[n-1].z)
	}
}
