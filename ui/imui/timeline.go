package imui

import (
	"fmt"
	"math"
	"strings"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

const (
	rulerHeight = 26
	gutterWidth = 130
	minSpan     = 0.1 // seconds in view at the closest zoom
)

// TimeAxis is the state of a Timeline. Times are seconds. The caller sets Length
// and Cursor every frame and reads Cursor back after an Edit.
type TimeAxis struct {
	Length float64 // of the whole run
	Cursor float64
	Step   float64 // the cursor and the selection snap to multiples of it, unless 0
	// From and To are the times in view. While they are equal, as at first, the
	// view fits the whole run as it grows.
	From, To float64
	// SelectFrom and SelectTo are the range marked by dragging with Shift, as
	// for a loop. They are equal when there is none.
	SelectFrom, SelectTo float64

	lanes    geom.Rect // where time runs, on the screen
	followed float64   // the cursor in the previous frame
	edit     Edit
}

// View returns the times at the left and right edges.
func (a *TimeAxis) View() (from, to float64) {
	if a.From < a.To {
		return a.From, a.To
	}
	return 0, a.whole()
}

// whole grows in jumps, so that the view of a live run doesn't creep.
func (a *TimeAxis) whole() float64 {
	unit := roundStep(max(a.Length, 10) / 5)
	return max(math.Ceil(a.Length/unit)*unit, 1)
}

// X returns where a time is on the screen, in points.
func (a *TimeAxis) X(time float64) float64 {
	from, to := a.View()
	return a.lanes.Min.X + (time-from)/(to-from)*a.lanes.Size().X
}

// Time returns the time at a place on the screen.
func (a *TimeAxis) Time(x float64) float64 {
	from, to := a.View()
	return from + (x-a.lanes.Min.X)/max(a.lanes.Size().X, 1)*(to-from)
}

func (a *TimeAxis) show(from, span float64) {
	if span >= a.whole() {
		a.From, a.To = 0, 0
		return
	}
	a.From = clamp(from, 0, a.whole()-span)
	a.To = a.From + span
}

func (a *TimeAxis) snapped(x float64) float64 {
	t := a.Time(x)
	if a.Step > 0 {
		t = math.Round(t/a.Step) * a.Step
	}
	return clamp(t, 0, a.Length)
}

// Timeline shows a ruler, a cursor and, beneath them, the scrolling Lanes that
// lanes makes. It takes the height that is left. On the ruler or a lane, drag to
// move the cursor, drag with Shift to select a range, turn the wheel to zoom, and
// drag with the middle or right button (or turn the wheel with Shift) to pan.
// The view follows a cursor that leaves it. The Edit is about a.Cursor.
func (c *Context) Timeline(name string, a *TimeAxis, lanes func()) Edit {
	r := c.Next(0, 0)
	a.edit, a.lanes = Edit{}, r
	Cut(&a.lanes, Left, min(gutterWidth, r.Size().X/3))
	Cut(&a.lanes, Right, padding)
	if from, to := a.View(); a.Cursor != a.followed && (a.Cursor < from || a.Cursor > to) && c.mouse.active == 0 {
		a.show(a.Cursor-(to-from)*choose(a.Cursor > to, 0.1, 0.9), to-from)
	}
	c.Scope(name, func() {
		ruler := edge(a.lanes, Top, rulerHeight)
		_, p := c.control("ruler", "ruler", ruler, SenseWheel)
		c.scrub(a, p)
		c.number(a.Cursor)
		c.Draw().RoundRect(a.lanes, radius, assets.Field)
		c.drawRuler(a, ruler)
		room := r
		c.Text(edge(Cut(&room, Top, rulerHeight), Left, a.lanes.Min.X-r.Min.X), clock(a.Cursor, 2, a.Length)+" / "+choose(a.Length < 120, clock(a.Length, 2, 0)+" s", clock(a.Length, 0, a.Length)), Code)
		c.overview(a, edge(a.lanes, Bottom, 8))
		Cut(&room, Bottom, 8)
		c.scrollView(c.scope.with("\x00lanes"), "", room, geom.Vec{}, func(*scroll) {
			c.frame.gap = 0
			lanes()
		})
		c.drawCursor(a)
	})
	a.followed = a.Cursor
	return a.edit
}

// Lane adds a row to a Timeline: an Item in the gutter, whose Pointer it returns,
// and a strip that paint draws in, clipped. Use a.X to place things, Trace for
// plots, and Interact or TipAt for marks.
func (c *Context) Lane(name string, a *TimeAxis, height float64, o ItemOptions, paint func(r geom.Rect, p Pointer)) (label Pointer) {
	row := c.place(0, height, fills)
	if !c.shows(row) {
		return label
	}
	strip := geom.Rect{Min: geom.V(a.lanes.Min.X, row.Min.Y), Max: geom.V(a.lanes.Max.X, row.Max.Y)}
	c.Draw().Rect(edge(strip, Bottom, c.hairline()), assets.Panel)
	c.Scope(name, func() {
		_, p := c.control("lane", "lane", strip, SenseWheel)
		c.scrub(a, p)
		c.Clip(strip, func() { paint(strip, p) })
	})
	c.Area(draw.XYWH(row.Min.X+4, row.Min.Y, strip.Min.X-row.Min.X-12, height), func() {
		c.Height(min(height, RowHeight))
		label = c.Item(name, o)
	})
	return label
}

func (c *Context) scrub(a *TimeAxis, p Pointer) {
	from, to := a.View()
	span, wheel := to-from, p.Wheel
	if p.Mods&Shift != 0 {
		wheel = geom.V(wheel.X+wheel.Y, 0)
	}
	if pan := p.Pan.X + wheel.X*wheelStep; pan != 0 || wheel.Y != 0 {
		pivot, zoomed := a.Time(p.At.X-pan), max(span*math.Pow(0.8, wheel.Y), minSpan)
		a.show(pivot-(a.Time(p.At.X)-from)/span*zoomed, zoomed)
		c.again = true
	}
	if !p.Held && !p.Released {
		return
	}
	g, before := &c.gesture, a.Cursor
	if p.Pressed {
		g.start, g.raw, g.index = a.Cursor, a.snapped(p.At.X), int(p.Mods&Shift)
	}
	switch t := a.snapped(p.At.X); {
	case g.index != 0:
		t = choose(p.Cancelled, g.raw, t)
		a.SelectFrom, a.SelectTo = min(g.raw, t), max(g.raw, t)
	case p.Cancelled:
		a.Cursor = g.start
	case p.Held:
		a.Cursor = t
	}
	a.edit = g.track(p, a.Cursor != before)
}

// clock formats a time as seconds, or as minutes and seconds in a long run.
func clock(time float64, decimals int, length float64) string {
	if length < 120 {
		return fmt.Sprintf("%.*f", decimals, time)
	}
	unit := math.Pow(10, float64(decimals))
	time = math.Round(time*unit) / unit
	return fmt.Sprintf("%d:%0*.*f", int(time/60), 2+decimals+min(decimals, 1), decimals, math.Mod(time, 60))
}

func (c *Context) drawRuler(a *TimeAxis, ruler geom.Rect) {
	from, to := a.View()
	least := (to - from) * 70 / max(ruler.Size().X, 70)
	step := roundStep(least)
	if least > 10 && a.Length >= 120 {
		step = choose(least <= 30, 30, 60*roundStep(max(least/60, 1)))
	}
	decimals := max(0, int(-math.Floor(math.Log10(step)+1e-9)))
	c.Clip(a.lanes, func() {
		ticks(from, to, step/5, func(t float64) {
			c.Draw().Rect(draw.XYWH(c.snap(a.X(t)), ruler.Max.Y-4, c.hairline(), 4), assets.ControlHover)
		})
		ticks(from, to, step, func(t float64) {
			x, text := c.snap(a.X(t)), clock(math.Abs(t), decimals, a.Length)
			if !strings.Contains(text, ":") {
				text += " s"
			}
			c.Draw().Rect(draw.XYWH(x, ruler.Max.Y, c.hairline(), a.lanes.Size().Y), assets.Panel)
			c.Draw().Rect(draw.XYWH(x, ruler.Min.Y+8, c.hairline(), rulerHeight-8), assets.ControlHover)
			if width := axisStyle.Width(text); x+width+6 < ruler.Max.X {
				c.Text(draw.XYWH(x+5, ruler.Min.Y+5, width, 14), text, axisStyle)
			}
		})
		c.Draw().Rect(edge(ruler, Bottom, c.hairline()), assets.Border)
		// Time after the end of the run is shaded.
		c.Draw().Rect(geom.Rect{Min: geom.V(a.X(a.Length), ruler.Max.Y), Max: a.lanes.Max}, draw.Fade(assets.Panel, 0.6))
	})
}

// overview is a bar that shows and drags the part of the run that is in view.
func (c *Context) overview(a *TimeAxis, track geom.Rect) {
	if a.From >= a.To {
		return
	}
	_, p := c.control("scroll bar", "overview", track, 0)
	perSecond := track.Size().X / a.whole()
	if span := a.To - a.From; p.Held {
		from := a.From + p.Delta.X/perSecond
		if at := (p.At.X - track.Min.X) / perSecond; p.Pressed && (at < a.From || at > a.To) {
			from = at - span/2
		}
		a.show(from, span)
	}
	thumb := draw.XYWH(track.Min.X+a.From*perSecond, track.Min.Y+2, max((a.To-a.From)*perSecond, 8), 4)
	c.Draw().RoundRect(thumb, 2, draw.Fade(assets.TextFaint, choose(p.Hovered || p.Held, 1, 0.6)))
}

func (c *Context) drawCursor(a *TimeAxis) {
	top, height := a.lanes.Min.Y, a.lanes.Size().Y
	c.Clip(a.lanes, func() {
		band := draw.XYWH(a.X(a.SelectFrom), top, a.X(a.SelectTo)-a.X(a.SelectFrom), height)
		c.Draw().Rect(band, draw.Fade(assets.Accent, 0.12))
		c.Draw().Rect(edge(band, Top, 3), assets.Accent)
	})
	if x := c.snap(a.X(a.Cursor)); x >= a.lanes.Min.X-1 && x <= a.lanes.Max.X+1 {
		y, middle := top+rulerHeight, x+c.hairline()/2
		c.Draw().Rect(draw.XYWH(x, y-2, c.hairline(), height-rulerHeight+2), assets.Text)
		c.Draw().Polygon([]geom.Vec{{X: middle - 5, Y: y - 8}, {X: middle + 5, Y: y - 8}, {X: middle + 5, Y: y - 4}, {X: middle, Y: y + 1}, {X: middle - 5, Y: y - 4}}, assets.Text)
	}
}
