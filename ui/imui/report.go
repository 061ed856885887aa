package imui

import (
	"fmt"
	"strconv"
	"strings"

	"sightline/physics2d/geom"
)

// Report describes a frame, for tests. Rectangles are in device pixels.
type Report struct {
	Scale    float64
	Controls []ControlInfo
	Texts    []TextInfo
	// Problems are faults of the interface: text that is cut off or overlaps,
	// controls that don't fit or share a path, and chords that don't parse.
	Problems []string
	Pending  bool // events are still queued
}

// ControlInfo describes one control.
type ControlInfo struct {
	Path     string // such as "Inspector/eyes/range"
	Kind     string // such as "button" or "slider"
	Value    string
	Rect     geom.Rect // all of it
	Shown    geom.Rect // the part that is not clipped
	View     geom.Rect // the view that scrolls it; empty if none does
	Visible  bool      // its middle is in view, and under no popup or modal
	Disabled bool
	Layer    int // higher in popups and modals
}

// TextInfo is one line of text on the screen.
type TextInfo struct {
	Text      string // all of it, even when Shortened
	Rect      geom.Rect
	Shortened bool // shown with an ellipsis

	z int
}

// Mark lists a rectangle in the Report without making it a control, so that
// tests can find something that is only drawn, such as an agent on the canvas.
func (c *Context) Mark(name string, r geom.Rect, value string) {
	c.list("mark", name, r)
	c.value(value)
}

// Inspecting reports whether this frame makes a Report. Skip costly Marks if not.
func (c *Context) Inspecting() bool { return c.report != nil }

func (c *Context) reporting() bool { return c.report != nil && !c.layer.hidden }

func (c *Context) pixels(r geom.Rect) geom.Rect {
	if empty(r) || !(r.Size().Len() < 1e12) {
		return geom.Rect{}
	}
	return geom.Rect{Min: r.Min.Scale(c.scale), Max: r.Max.Scale(c.scale)}
}

func (c *Context) pathOf(name string) string {
	return strings.Trim(strings.Join(c.path, "/")+"/"+name, "/")
}

func (c *Context) list(kind, name string, r geom.Rect) {
	if !c.reporting() {
		return
	}
	l := c.layer
	info := ControlInfo{
		Path: c.pathOf(name), Kind: kind, Rect: c.pixels(r), Shown: c.pixels(intersect(r, l.clip)),
		Visible: l.clip.Contains(r.Center()) && !empty(r), Disabled: c.disabled, Layer: l.z,
	}
	if l.view != nil {
		info.View = c.pixels(l.view.view)
	}
	if kind != "mark" && kind != "custom" && c.cutOff(r) {
		c.problem("%s does not fit", info.Path)
	}
	c.report.Controls = append(c.report.Controls, info)
}

// value sets the value of the control listed last.
func (c *Context) value(value string) {
	if c.reporting() {
		c.report.Controls[len(c.report.Controls)-1].Value = choose(c.mixed, mixedText, value)
	}
}

func (c *Context) number(value float64) {
	if c.reporting() {
		c.value(strconv.FormatFloat(value, 'f', -1, 64))
	}
}

func (c *Context) problem(format string, args ...any) {
	if c.reporting() {
		c.report.Problems = append(c.report.Problems, fmt.Sprintf(format, args...))
	}
}

// cutOff reports whether the clip hides some of r that no scrolling can show.
func (c *Context) cutOff(r geom.Rect) bool {
	clip := c.layer.clip.Grow(1)
	return r.Min.X < clip.Min.X || r.Max.X > clip.Max.X ||
		c.layer.view == nil && (r.Min.Y < clip.Min.Y || r.Max.Y > clip.Max.Y)
}

func (c *Context) listText(text string, r geom.Rect, shortened bool) {
	if shown := intersect(r, c.layer.clip); c.reporting() && !empty(shown) {
		c.report.Texts = append(c.report.Texts, TextInfo{text, c.pixels(shown), shortened, c.layer.z})
	}
}

func (c *Context) finishReport() {
	r := c.report
	if r == nil {
		return
	}
	r.Pending = len(c.input.queue) > 0
	seen := map[string]bool{}
	for i := range r.Controls {
		control := &r.Controls[i]
		control.Visible = control.Visible && c.mouse.heightAt(control.Shown.Center().Scale(1/c.scale)) <= control.Layer
		if seen[control.Path] {
			c.problem("two controls are both %s", control.Path)
		}
		seen[control.Path] = true
	}
	for i, a := range r.Texts {
		for _, b := range r.Texts[:i] {
			if a.z == b.z && !empty(intersect(a.Rect, b.Rect).Grow(-c.scale)) {
				c.problem("text %q overlaps %q", a.Text, b.Text)
			}
		}
	}
}
