package imui

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// Range describes a number. The zero value is any number.
type Range struct {
	// Min and Max are the soft range: the ends of a slider.
	Min, Max float64
	// Lowest and Highest are the hard range, which typing and the arrow keys can
	// reach; either may be infinite. When both are 0 it is the soft range.
	Lowest, Highest float64
	// Step is what a drag rounds to and an arrow key adds. When it is 0, a round
	// step is chosen from the soft range.
	Step   float64
	Whole  bool   // integers only
	Unit   string // such as "m", "s" or "°"
	Prefix string // such as "X"
}

func (r Range) limits() (lo, hi float64) {
	switch {
	case r.Lowest < r.Highest:
		return r.Lowest, r.Highest
	case r.Min < r.Max:
		return r.Min, r.Max
	}
	return math.Inf(-1), math.Inf(1)
}

func (r Range) step() float64 {
	step := r.Step
	if span := r.Max - r.Min; step <= 0 && span > 0 && !math.IsInf(span, 0) {
		step = math.Pow(10, math.Floor(math.Log10(span/50)))
	} else if step <= 0 {
		step = 0.1
	}
	return choose(r.Whole, max(1, math.Round(step)), step)
}

// settle brings a value into the hard range, with no binary dust such as
// 0.30000000000000004.
func (r Range) settle(v float64) float64 {
	if r.Whole {
		v = math.Round(v)
	} else if tidy, err := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64); err == nil {
		v = choose(math.Abs(tidy) < 1e-12, 0, tidy)
	}
	lo, hi := r.limits()
	return clamp(choose(v == 0, 0, v), lo, hi) // never minus zero
}

// parse reads a typed number, with or without its unit.
func (r Range) parse(text string) (float64, bool) {
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), r.Unit))
	v, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return v, err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}

// short formats a number with at most three decimals, unless it is tiny or huge.
func short(v float64) string {
	if size := math.Abs(v); v != 0 && (size < 0.01 || size >= 1e9) {
		return strconv.FormatFloat(v, 'g', 3, 64)
	}
	return strconv.FormatFloat(math.Round(v*1000)/1000, 'f', -1, 64)
}

// gesture is the state of the one drag in progress.
type gesture struct {
	start, raw float64
	began      bool
	index      int
	points     []geom.Vec
}

// track turns a frame of a drag into an Edit.
func (g *gesture) track(p Pointer, changed bool) Edit {
	if p.Pressed {
		g.began = false
	}
	e := Edit{Changed: changed, Began: changed && !g.began}
	g.began = g.began || changed
	e.Ended = p.Released && g.began
	return e
}

// Slider edits a number on a bar from r.Min to r.Max. Drag it, with Shift for
// fine control and Escape to cancel. Click it or Tab to it to type. The arrow
// keys step it, ten steps at a time with Shift.
func (c *Context) Slider(name string, value *float64, r Range) Edit {
	return c.numeric(name, value, r, r.Min < r.Max && !math.IsInf(r.Max-r.Min, 0))
}

// Number is a Slider with no bar, for values with no natural ends, such as a
// coordinate. Dragging sideways changes it by a step every four points.
func (c *Context) Number(name string, value *float64, r Range) Edit {
	return c.numeric(name, value, r, false)
}

func (c *Context) numeric(name string, value *float64, r Range, bar bool) (edit Edit) {
	box := c.place(fieldWidth, RowHeight, fills)
	editing := c.editors.has(c.scope.with(name))
	w, p := c.control(choose(bar, "slider", "number"), name, box, choose(editing, senseText, senseArrows))
	before := *value
	stepped := false
	if p.Focused {
		steps := c.takeStep("Down", "Up")
		if steps == 0 && !editing {
			steps = c.takeStep("Left", "Right")
		}
		if stepped = steps != 0; stepped {
			*value = r.settle(*value + float64(steps)*r.step()*choose(p.Mods&Shift != 0, 10.0, 1))
		}
	}
	c.field(box, p, editing)
	if editing || p.Clicked || p.Focused && c.focus.arrived {
		e, fresh := c.editors.get(w)
		if fresh || stepped {
			e.load(choose(c.mixed && !stepped, "", short(*value)))
		}
		typed := c.typeNumber(w, e, value, r, box, p)
		edit = once(*value != before || c.mixed && (typed || stepped))
	} else {
		if p.Held || p.Released {
			c.dragNumber(value, r, choose(bar, inset(box, 4, 0), geom.Rect{}), p)
			edit = c.gesture.track(p, *value != before)
		} else {
			edit = once(*value != before)
		}
		c.drawNumber(*value, r, box, bar, p)
	}
	c.number(*value)
	return edit
}

// typeNumber reports whether a typed number was accepted.
func (c *Context) typeNumber(w id, e *editor, value *float64, r Range, box geom.Rect, p Pointer) bool {
	if p.Hovered {
		c.cursor = CursorText
	}
	end := c.edit(e, inset(box, fieldPad, 0), Plain.font(), p)
	if end == stillEditing {
		return false
	}
	c.editors.forget(w)
	if end == cancelled || !e.dirty {
		return false
	}
	v, ok := r.parse(e.text)
	if !ok {
		c.Toast(Warning, fmt.Sprintf("“%s” is not a number.", e.text))
		return false
	}
	*value = r.settle(v)
	if lo, hi := r.limits(); v < lo || v > hi {
		c.Toast(Info, fmt.Sprintf("The %s allowed is %s.", choose(v < lo, "least", "most"), short(*value)+r.suffix()))
	}
	return true
}

func (r Range) suffix() string {
	return choose(r.Unit == "" || r.Unit == "°" || r.Unit == "%", "", " ") + r.Unit
}

// dragNumber follows the mouse along a track, or by steps if the track is empty.
func (c *Context) dragNumber(value *float64, r Range, track geom.Rect, p Pointer) {
	g := &c.gesture
	if p.Pressed {
		g.start, g.raw = *value, *value
	}
	if p.Cancelled {
		*value = g.start
		return
	}
	if !p.Dragging || p.Delta.X == 0 {
		return
	}
	step, perPoint := r.step(), r.step()/4
	lo, hi := r.limits()
	if !empty(track) {
		perPoint, lo, hi = (r.Max-r.Min)/track.Size().X, r.Min, r.Max
	}
	switch {
	case p.Mods&Shift != 0:
		g.raw += p.Delta.X * perPoint / 10
		step /= choose(r.Step > 0, 1.0, 10)
	case empty(track):
		g.raw += p.Delta.X * perPoint
	default:
		g.raw = r.Min + (p.At.X-track.Min.X)*perPoint
	}
	g.raw = clamp(g.raw, lo, hi)
	*value = r.settle(choose(g.raw == lo || g.raw == hi, g.raw, clamp(math.Round(g.raw/step)*step, lo, hi)))
}

func (c *Context) drawNumber(value float64, r Range, box geom.Rect, bar bool, p Pointer) {
	lit := p.Hovered || p.Held
	if lit {
		c.cursor = CursorResizeX
	}
	if bar && !c.mixed {
		inner := box.Grow(-2)
		x := 2 + (inner.Size().X-4)*clamp((value-r.Min)/(r.Max-r.Min), 0, 1)
		c.Draw().RoundRect(edge(inner, Left, x+1), 2, c.ink(draw.Fade(assets.Accent, choose(lit, 0.34, 0.22))))
		c.Draw().RoundRect(edge(edge(inner, Bottom, 2), Left, x+1), 1, c.ink(assets.Accent))
		if lit {
			c.Draw().RoundRect(moved(edge(inner, Left, 2), x-1, 0), 1, assets.Accent)
		}
	}
	// In a narrow field the unit gives way first, then the prefix, then decimals.
	room, text := inset(box, fieldPad, 0), choose(c.mixed, mixedText, short(value))
	for unit := 100.0; unit >= 1 && !c.mixed && Plain.Width(text) > room.Size().X; unit /= 10 {
		text = short(math.Round(value*unit) / unit)
	}
	if r.Prefix != "" && faint.Width(r.Prefix)+5+Plain.Width(text) <= room.Size().X {
		c.Text(Cut(&room, Left, faint.Width(r.Prefix)+5), r.Prefix, faint)
	}
	c.Text(Cut(&room, Left, Plain.Width(text)), text, choose(c.mixed, faint, Plain))
	if !c.mixed && Dim.Width(r.suffix()) <= room.Size().X {
		c.Text(room, r.suffix(), Dim)
	}
}
