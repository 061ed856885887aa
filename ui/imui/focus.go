package imui

import (
	"slices"

	"sightline/assets"
	"sightline/physics2d/geom"
)

// focus is the control that gets the keys. A click doesn't focus a button, so
// Space and Enter stay free for shortcuts until Tab is used.
type focus struct {
	id      id
	sense   Sense
	latest  id   // where Tab carries on from once nothing is focused
	ring    bool // it was reached by keyboard
	arrived bool // it has just been reached by keyboard
	picked  bool // it arrived by arrow key, which also clicks an item
	seen    bool
	wanted  bool // by the next control
	stops   []hit

	typing, typingNow bool // a text editor ran in the last frame, in this one
}

// uses reports whether the focused control has a meaning for a key.
func (f *focus) uses(key string, mods Mods) bool {
	if f.id == 0 || mods&(Ctrl|Alt) != 0 {
		return false
	}
	switch key {
	case "Enter":
		return true
	case "Space":
		return f.sense&SenseFocus != 0
	case "Up", "Down":
		return f.sense&(senseArrows|senseItem) != 0
	case "Left", "Right":
		return f.sense&senseArrows != 0
	}
	return false
}

// FocusNext gives the keyboard to the next control that can take it. Call it for
// one frame, as when Ctrl+F is pressed.
func (c *Context) FocusNext() { c.focus.wanted = true }

// Typing reports whether a text or number field is being typed in.
func (c *Context) Typing() bool { return c.focus.typing }

func (c *Context) focusOn(w id) {
	f := &c.focus
	if f.id != w {
		f.id, f.seen, f.arrived, f.picked, c.again = w, true, false, false, true
	}
	if w != 0 {
		f.latest = w
	}
}

func (c *Context) offerFocus(w id, r geom.Rect, sense Sense, p *Pointer) {
	f := &c.focus
	f.stops = append(f.stops, hit{w, r, c.layer.z, sense})
	if f.wanted || p.Pressed && sense&(senseArrows|senseItem|senseText) != 0 {
		c.focusOn(w)
		f.arrived, f.wanted = f.wanted, false
	}
	if f.id != w {
		return
	}
	f.seen, f.sense, p.Focused = true, sense, true
	if f.arrived && c.layer.view != nil {
		c.reveal(c.layer.view, r)
	}
	if sense&senseText == 0 && (f.picked || c.take("Enter") || sense&SenseFocus != 0 && c.take("Space")) {
		p.Clicked = true
	}
}

func (c *Context) endFocus() {
	f := &c.focus
	if !f.seen {
		f.id = 0
	}
	f.seen, f.wanted, f.arrived, f.picked = false, false, false, false
	f.typing, f.typingNow = f.typingNow, false
	f.stops = slices.DeleteFunc(f.stops, func(s hit) bool { return s.z < c.barrier || s.z >= toastZ })
	switch {
	case c.take("Tab"):
		c.tab(choose(c.input.mods&Shift != 0, -1, 1), true)
	case len(c.popups) > 0 && !f.typing:
		c.tab(c.takeStep("Up", "Down"), false)
	case f.id != 0 && f.sense&senseItem != 0:
		step := c.takeStep("Up", "Down")
		if i := f.index(f.id) + step; step != 0 && i >= 0 && i < len(f.stops) && f.stops[i].sense&senseItem != 0 {
			c.arrive(f.stops[i].id)
			f.picked = true
		}
	}
	if c.take("Escape") {
		c.focusOn(0)
	}
	f.stops = f.stops[:0]
}

func (f *focus) index(w id) int {
	return slices.IndexFunc(f.stops, func(s hit) bool { return s.id == w })
}

// tab moves the focus one stop either way. A run of items can count as one stop.
func (c *Context) tab(step int, skipItems bool) {
	f := &c.focus
	n := len(f.stops)
	if n == 0 || step == 0 {
		return
	}
	i := f.index(f.latest)
	skipItems = skipItems && i >= 0 && f.stops[i].sense&senseItem != 0
	if i < 0 && step < 0 {
		i = 0
	}
	for range n {
		if i = (i + step + n) % n; !skipItems || f.stops[i].sense&senseItem == 0 {
			break
		}
	}
	c.arrive(f.stops[i].id)
}

func (c *Context) arrive(w id) {
	c.focusOn(w)
	c.focus.ring, c.focus.arrived, c.focus.seen = true, true, false
}

// focusRing outlines a control that was reached by keyboard.
func (c *Context) focusRing(r geom.Rect, p Pointer) {
	if p.Focused && c.focus.ring {
		c.Draw().RoundOutline(r.Grow(1), radius+1, 1.5, assets.Accent)
	}
}
