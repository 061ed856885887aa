package imui

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// Context holds the little that an interface remembers between frames: focus,
// scrolling, open popups and text being typed. Make one with New, and use it
// from one goroutine.
type Context struct {
	in     Input
	scale  float64
	window geom.Rect
	now    float64 // seconds
	again  bool    // something changed after it was laid out
	cursor Cursor
	out    draw.List
	report *Report    // nil unless inspecting
	line   []geom.Vec // scratch for plots

	input input
	mouse mouse
	focus focus

	scope    id
	path     []string
	frame    frame
	next     request
	last     item
	layer    *layer
	layers   []*layer // this frame's, then spare ones up to its capacity
	disabled bool
	mixed    bool
	depth    int // of Tree nodes

	popups  []popup
	modals  int // shown so far this frame
	barrier int // the height of the top popup or modal, as of the last frame
	tooltip tooltip
	toasts  []toast
	gesture gesture

	rowCounts map[id]id
	rows      memory[rowSize]
	surfaces  memory[geom.Vec]
	editors   memory[editor]
	pickers   memory[picker]
	appeared  memory[struct{}]
	scrolls   map[id]*scroll
	toggled   map[id]bool // sections and tree nodes that differ from their default
	icons     map[iconKey]*image.Alpha
}

// Output is the result of a frame. It is valid until the next Begin.
type Output struct {
	List   *draw.List // covers the whole window
	Cursor Cursor
	// Again asks for another frame at once, before this one is shown: events
	// are still queued, or a size was only learned by laying it out.
	Again  bool
	Report *Report // set when Input.Inspect is
}

// Cursor is a shape of the mouse cursor.
type Cursor uint8

// The cursors.
const (
	CursorArrow Cursor = iota
	CursorText
	CursorCrosshair
	CursorHand
	CursorResizeX
	CursorResizeY
	CursorResizeRising  // from bottom left to top right
	CursorResizeFalling // from top left to bottom right
	CursorMove
	CursorForbidden
)

// New returns a Context with nothing focused or open.
func New() *Context {
	return &Context{
		input:     input{at: geom.V(-1e6, -1e6), held: map[string]bool{}},
		rowCounts: map[id]id{}, scrolls: map[id]*scroll{}, toggled: map[id]bool{}, icons: map[iconKey]*image.Alpha{},
	}
}

// Begin starts a frame. Controls come between it and End.
func (c *Context) Begin(in Input) {
	c.in, c.scale, c.now = in, cmp.Or(in.Scale, 1), c.now+in.Elapsed
	c.window = geom.Rect{Max: in.Size.Scale(1 / c.scale)}
	unsettled := c.again
	c.again, c.cursor, c.modals, c.report = false, CursorArrow, 0, nil
	if in.Inspect {
		c.report = &Report{Scale: c.scale}
	}
	c.mouse.begin(in.Elapsed)
	c.feed(in.Events, unsettled)
	c.mouse.hits = c.mouse.hits[:0]
	clear(c.rowCounts)
	c.scope, c.path, c.next, c.last = 1, c.path[:0], request{}, item{}
	c.layers = c.layers[:0]
	c.layer = c.newLayer(0)
	c.frame = column(c.window, geom.Vec{})
	c.Draw().Rect(c.window, assets.Canvas)
}

// End finishes the frame.
func (c *Context) End() Output {
	c.showToasts()
	c.showTooltip()
	c.endPopups()
	c.endFocus()
	c.mouse.end()
	c.rows.sweep()
	c.surfaces.sweep()
	c.editors.sweep()
	c.pickers.sweep()
	c.appeared.sweep()
	slices.SortStableFunc(c.layers, func(a, b *layer) int { return a.z - b.z })
	c.out.Reset()
	for _, l := range c.layers {
		if !l.hidden {
			c.out.Append(&l.list)
		}
	}
	c.finishReport()
	return Output{List: &c.out, Cursor: c.cursor, Again: c.again || len(c.input.queue) > 0, Report: c.report}
}

// Draw returns the list to draw custom things on, clipped to the current panel
// and scaled to points. Append a list that is in device pixels to it.
func (c *Context) Draw() *draw.List { return &c.layer.list }

// Scale returns the device pixels in a point.
func (c *Context) Scale() float64 { return c.scale }

// Window returns the whole window, in points.
func (c *Context) Window() geom.Rect { return c.window }

// SetCursor chooses the mouse cursor for this frame.
func (c *Context) SetCursor(cursor Cursor) { c.cursor = cursor }

// Scope runs body with name added to the path of its controls. Use it wherever
// names would repeat, as in a loop.
func (c *Context) Scope(name string, body func()) {
	if name == "" {
		body()
		return
	}
	outer := c.scope
	c.scope, c.path = outer.with(name), append(c.path, name)
	body()
	c.scope, c.path = outer, c.path[:len(c.path)-1]
}

// Disabled runs body, with its controls dimmed and inert if disabled is true.
// Their tooltips still show.
func (c *Context) Disabled(disabled bool, body func()) {
	outer := c.disabled
	c.disabled = outer || disabled
	body()
	c.disabled = outer
}

// id is the hash of a control's path. Zero is no control.
type id uint64

func (i id) with(name string) id {
	const prime = 1099511628211 // FNV-1a
	for k := range len(name) {
		i = (i ^ id(name[k])) * prime
	}
	return (i ^ 0x100) * prime
}

// memory keeps a value for each control that asks for it every frame.
type memory[T any] struct{ slots map[id]*slot[T] }

type slot[T any] struct {
	value T
	used  bool
}

func (m *memory[T]) get(key id) (value *T, fresh bool) {
	s := m.slots[key]
	if fresh = s == nil; fresh {
		if m.slots == nil {
			m.slots = map[id]*slot[T]{}
		}
		s = new(slot[T])
		m.slots[key] = s
	}
	s.used = true
	return &s.value, fresh
}

func (m *memory[T]) has(key id) bool { return m.slots[key] != nil }

func (m *memory[T]) forget(key id) { delete(m.slots, key) }

func (m *memory[T]) sweep() {
	maps.DeleteFunc(m.slots, func(_ id, s *slot[T]) bool {
		stale := !s.used
		s.used = false
		return stale
	})
}
