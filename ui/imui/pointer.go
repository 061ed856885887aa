package imui

import "sightline/physics2d/geom"

const (
	dragDistance    = 3   // points that the mouse moves before a press is a drag
	doubleClickTime = 0.4 // seconds
)

// Pointer is what the mouse did to one rectangle in this frame. A press keeps
// the mouse until it is released, even outside the rectangle.
type Pointer struct {
	Hovered bool // over it, with nothing in between and nothing else held

	// The left button. Pressed and Released come in different frames.
	Pressed       bool
	Held          bool // from Pressed until just before Released
	Dragging      bool // has moved since Pressed; stays true in the Released frame
	Released      bool
	Cancelled     bool // Released by Escape: put things back
	Clicked       bool // Released over it with no drag, or activated by keyboard
	DoubleClicked bool // the second Pressed in one place

	RightClicked bool
	Focused      bool

	At    geom.Vec // where the mouse is, in points
	From  geom.Vec // where it was pressed
	Delta geom.Vec // movement in this frame while Held
	Pan   geom.Vec // movement in this frame with the middle or right button
	Wheel geom.Vec // notches, with SenseWheel; Y is positive away from the user
	Mods  Mods
}

// Sense is what a rectangle responds to besides the mouse buttons.
type Sense uint8

// The senses, which can be combined.
const (
	// SenseWheel takes the wheel from the panel that would otherwise scroll.
	SenseWheel Sense = 1 << iota
	// SenseFocus makes it a Tab stop that Enter and Space click.
	SenseFocus

	senseArrows // focused by a click too; uses the arrow keys and Enter
	senseItem   // focused by a click too; Up and Down move between neighbours
	senseText   // focused by a click too; handles its own keys
	senseButton // a click survives a little movement
	senseBlock  // only keeps the mouse from what is beneath
	senseScroll // only takes the wheel
)

// hit is a rectangle that the mouse can meet. The mouse is tested against the
// previous frame's, so whatever is on top wins wherever it comes in the frame.
type hit struct {
	id    id
	rect  geom.Rect
	z     int
	sense Sense
}

type mouse struct {
	hits          []hit
	hot, wheeled  id
	z             int // of the layer under the mouse
	active        id
	button        MouseButton
	from          geom.Vec
	clicks        int
	sinceClick    float64
	dragged       bool
	pressed       bool
	released      bool
	cancelled     bool
	blurredForHit bool // the waiting press has already ended the typing
}

func (m *mouse) begin(elapsed float64) {
	// Slow frames count as short ones, or they would make double clicks impossible.
	m.sinceClick += min(elapsed, 1.0/30)
	m.pressed, m.released, m.cancelled = false, false, false
}

func (m *mouse) end() {
	if m.released {
		m.active = 0
	}
}

// heightAt returns the height of the top layer at p.
func (m *mouse) heightAt(p geom.Vec) (z int) {
	for _, h := range m.hits {
		if h.z > z && h.rect.Contains(p) {
			z = h.z
		}
	}
	return z
}

func (c *Context) findHot() {
	m := &c.mouse
	m.hot, m.wheeled, m.z = 0, 0, m.heightAt(c.input.at)
	if len(c.popups) > 0 && m.z < c.popups[0].z {
		m.z = -1
	}
	for _, h := range m.hits {
		if h.z != m.z || !h.rect.Contains(c.input.at) {
			continue
		}
		if h.sense&senseScroll == 0 {
			m.hot = h.id
		}
		if h.sense&(SenseWheel|senseScroll) != 0 {
			m.wheeled = h.id
		}
	}
}

// press starts a gesture, or returns false to be called again in a later frame.
func (c *Context) press(button MouseButton) bool {
	m := &c.mouse
	if m.active != 0 {
		return true
	}
	// Typed text is committed in a frame of its own, before the click can change
	// what it belongs to.
	if c.focus.typing && m.hot != c.focus.id && !m.blurredForHit {
		m.blurredForHit = true
		c.focusOn(0)
		return false
	}
	m.blurredForHit = false
	outside := m.z < 0
	c.closePopupsAbove(m.z)
	if outside && button != RightButton {
		return true
	}
	c.findHot()
	if m.hot != c.focus.id {
		c.focusOn(0)
	}
	if button != m.button || m.sinceClick > doubleClickTime {
		m.clicks = 0
	}
	m.active, m.button, m.from = m.hot, button, c.input.at
	m.clicks, m.sinceClick, m.pressed, m.dragged = m.clicks+1, 0, true, false
	c.focus.ring = false
	return true
}

func (c *Context) addHit(w id, r geom.Rect, sense Sense) {
	if r = intersect(r, c.layer.clip); !empty(r) && !c.layer.hidden {
		c.mouse.hits = append(c.mouse.hits, hit{w, r, c.layer.z, sense})
	}
}

func (c *Context) block(r geom.Rect) { c.addHit(0, r, senseBlock) }

// over reports whether the idle mouse is on r, even if a control in r is too.
func (c *Context) over(r geom.Rect) bool {
	return c.mouse.active == 0 && c.Over(r)
}

// Holding reports whether a control has the mouse, as during a drag.
func (c *Context) Holding() bool { return c.mouse.active != 0 }

// Over reports whether the mouse is on r, even if a control in r has it or is
// held, as for buttons that show only on the row under the mouse.
func (c *Context) Over(r geom.Rect) bool {
	return c.mouse.z == c.layer.z && intersect(r, c.layer.clip).Contains(c.input.at)
}

// item is the latest control, which Tip, ContextMenu and OpenPopup attach to.
type item struct {
	id           id
	rect         geom.Rect
	rightClicked bool
}

// Interact makes any rectangle a control, for custom widgets and handles. Where
// rectangles overlap, the later one gets the mouse. Popups, modals, clipping and
// Disabled are all respected. The sense may be 0.
func (c *Context) Interact(name string, r geom.Rect, sense Sense) Pointer {
	_, p := c.control("custom", name, r, sense)
	return p
}

func (c *Context) control(kind, name string, r geom.Rect, sense Sense) (id, Pointer) {
	w := c.scope.with(name)
	c.list(kind, name, r)
	p := c.pointer(w, r, sense)
	c.last = item{w, r, p.RightClicked}
	return w, p
}

// pointer is control for a part that is neither listed nor the latest item.
func (c *Context) pointer(w id, r geom.Rect, sense Sense) Pointer {
	m, in := &c.mouse, &c.input
	p := Pointer{At: in.at, From: m.from, Mods: in.mods}
	if c.disabled {
		c.block(r)
		return p
	}
	c.addHit(w, r, sense)
	p.Hovered = m.hot == w && (m.active == 0 || m.active == w)
	if m.wheeled == w {
		p.Wheel = in.wheel
	}
	if m.active == w {
		movement := choose(m.pressed, geom.Vec{}, in.moved)
		click := m.released && !m.cancelled && p.Hovered && (!m.dragged || sense&senseButton != 0)
		if m.button == LeftButton {
			p.Pressed, p.Held, p.Dragging, p.Delta = m.pressed, !m.released, m.dragged, movement
			p.Released, p.Cancelled, p.Clicked = m.released, m.cancelled, click
			p.DoubleClicked = m.pressed && m.clicks == 2
		} else {
			p.Pan, p.RightClicked = movement, click && m.button == RightButton
		}
	}
	if sense&(SenseFocus|senseArrows|senseItem|senseText) != 0 {
		c.offerFocus(w, r, sense, &p)
	}
	return p
}
