package imui

import (
	"strconv"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

const wheelStep = 2 * RowHeight // points a notch

// scroll is the state of a view that scrolls vertically.
type scroll struct {
	view    geom.Rect
	offset  float64
	laidAt  float64 // the offset that this frame is laid out with
	content float64 // its height
	current int     // a List's current row, plus one
}

// Scroll stacks body's controls in a view that scrolls. It takes the height
// that is left, unless Height comes first. The name may be empty when it is the
// only Scroll in its scope.
func (c *Context) Scroll(name string, body func()) {
	c.scrolling(name, func(*scroll) { body() })
}

// List is a Scroll of count rows that calls row only for those in view, so
// 100,000 cost no more than 20. Each is RowHeight tall, in a scope named by its
// index; row usually makes one Item or one Row. Whenever current changes, that
// row is scrolled into view: pass the selection, count-1 to follow a log, or -1.
func (c *Context) List(name string, count, current int, row func(i int)) {
	c.scrolling(name, func(s *scroll) {
		top, width := c.frame.at, c.frame.box.Size().X
		rowAt := func(i int) geom.Rect { return draw.XYWH(top.X, top.Y+float64(i)*RowHeight, width, RowHeight) }
		if s.current != current+1 && !c.layer.hidden {
			s.current = current + 1
			if current >= 0 {
				c.reveal(s, rowAt(current))
			}
		}
		// A row beyond each end lets the arrow keys move on to it.
		first := max(int((s.view.Min.Y-top.Y)/RowHeight)-1, 0)
		for i := first; i < count && rowAt(i-2).Max.Y < s.view.Max.Y; i++ {
			c.Scope(strconv.Itoa(i), func() { c.Area(rowAt(i), func() { row(i) }) })
		}
		c.frame.bottom = rowAt(count).Min.Y
	})
}

// scrolling makes a view that spreads into the panel's padding, where its
// scroll bar goes.
func (c *Context) scrolling(name string, body func(*scroll)) {
	f, toBottom := c.frame, c.next.height == 0
	view, pad := c.Next(0, 0), geom.V(f.pad.X, 0)
	if f.row {
		pad.X = 0
	}
	view = inset(view, -pad.X, 0)
	if toBottom && !f.row {
		pad.Y = min(f.pad.Y, lineGap)
		view.Min.Y, view.Max.Y = view.Min.Y-pad.Y, view.Max.Y+f.pad.Y
	}
	c.scrollView(c.scope.with(name).with("\x00scroll"), name, view, pad, body)
}

// scrollView returns the size that would show all of body, padding included.
func (c *Context) scrollView(w id, name string, view geom.Rect, pad geom.Vec, body func(*scroll)) geom.Vec {
	s := c.scrolls[w]
	if s == nil {
		s = new(scroll)
		c.scrolls[w] = s
	}
	s.view = view
	spare := s.content - view.Size().Y
	overflows := spare > 0.5
	if overflows {
		c.addHit(w, view, senseScroll)
	}
	if c.mouse.wheeled == w {
		s.offset -= c.input.wheel.Y * wheelStep
	}
	s.offset = clamp(s.offset, 0, spare)
	s.laidAt = c.snap(s.offset)
	if name != "" {
		c.list("scroll", name, view)
		c.number(s.offset)
	}

	f := column(moved(view, 0, -s.laidAt), pad)
	if overflows {
		f.box.Max.X -= max(0, padding-pad.X)
	}
	outer := c.layer.view
	c.layer.view = s
	c.Scope(name, func() { c.Clip(view, func() { f = c.within(f, func() { body(s) }) }) })
	c.layer.view = outer

	s.content = f.bottom + s.laidAt - view.Min.Y + pad.Y
	spare = s.content - view.Size().Y
	c.again = c.again || overflows != (spare > 0.5) || s.offset > max(spare, 0)+0.5
	if spare > 0.5 {
		c.scrollBar(w, s, spare)
	}
	return geom.V(f.wanted+2*pad.X, s.content)
}

func (c *Context) scrollBar(w id, s *scroll, spare float64) {
	track := inset(edge(s.view, Right, padding), 0, 3)
	length := min(max(track.Size().Y*s.view.Size().Y/s.content, RowHeight), track.Size().Y/1.05)
	travel := track.Size().Y - length
	thumb := func() geom.Rect {
		return draw.XYWH(track.Min.X, track.Min.Y+travel*min(s.offset/spare, 1), padding, length)
	}
	disabled := c.disabled
	c.disabled = false
	p := c.pointer(w.with("bar"), track, 0)
	c.disabled = disabled
	if p.Pressed {
		c.gesture.start = choose(thumb().Contains(p.At), p.At.Y-thumb().Min.Y, length/2)
	}
	if p.Held {
		s.offset = clamp((p.At.Y-c.gesture.start-track.Min.Y)/travel, 0, 1) * spare
	}
	lit := p.Hovered || p.Held
	c.Draw().RoundRect(inset(thumb(), choose(lit, 2.0, 3), 0), 3, draw.Fade(assets.TextFaint, choose(lit, 1, 0.55)))
}

// reveal scrolls a view as little as will show r, from the next frame.
func (c *Context) reveal(s *scroll, r geom.Rect) {
	if c.layer.hidden {
		return
	}
	shift := min(max(0, r.Max.Y+lineGap-s.view.Max.Y), r.Min.Y-lineGap-s.view.Min.Y)
	s.offset, c.again = max(0, s.laidAt+shift), c.again || shift != 0
}

// Reveal scrolls the latest control into view. Call it for one frame.
func (c *Context) Reveal() { c.RevealRect(c.last.rect) }

// RevealRect is Reveal for any part of the current view. Of one that is too tall, it shows the top.
func (c *Context) RevealRect(r geom.Rect) {
	if c.layer.view != nil {
		c.reveal(c.layer.view, r)
	}
}
