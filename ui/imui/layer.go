package imui

import (
	"image/color"
	"math"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// Heights of layers above their parent, or for the last three, the window.
const (
	floatingZ = 1
	popupZ    = 10
	modalZ    = 1000
	toastZ    = 1_000_000
	tooltipZ  = 2_000_000
)

// layer is a sheet of drawing and controls. Higher ones cover lower ones.
type layer struct {
	z      int
	hidden bool // laid out only to learn its size
	list   draw.List
	clip   geom.Rect
	view   *scroll // the innermost scrolling view, if any
}

func (c *Context) newLayer(z int) *layer {
	n := len(c.layers)
	if n < cap(c.layers) && c.layers[:n+1][n] != nil {
		c.layers = c.layers[:n+1]
	} else {
		c.layers = append(c.layers, new(layer))
	}
	l := c.layers[n]
	l.z, l.hidden, l.clip, l.view = z, false, c.window, nil
	l.list.Reset()
	l.list.SetScale(c.scale)
	l.list.PushClip(c.window)
	return l
}

// Covered reports whether a popup or a modal was open in the last frame.
func (c *Context) Covered() bool { return c.barrier > 0 }

// onTop reports whether no popup or modal covers the current layer.
func (c *Context) onTop() bool { return c.layer.z >= c.barrier }

// Clip runs body with its drawing and controls limited to r.
func (c *Context) Clip(r geom.Rect, body func()) {
	l, outer := c.layer, c.layer.clip
	l.clip = intersect(outer, r)
	l.list.PushClip(r)
	defer l.list.PopClip() // for Guard
	body()
	l.clip = outer
}

// surface is a raised card on its own layer, as tall as its contents.
type surface struct {
	id       id
	z        int
	width    float64 // 0 fits the contents
	minWidth float64
	pad      geom.Vec
	gap      float64
	scrim    bool // dims and blocks everything beneath
	ghost    bool // the mouse passes through
	place    func(size geom.Vec) geom.Vec
}

var shade = color.NRGBA{R: 4, G: 5, B: 8, A: 150}

func (c *Context) surface(s surface, body func()) {
	const margin, corner = 4, 7
	measured, fresh := c.surfaces.get(s.id)
	room := c.window.Grow(-margin)
	size := geom.V(min(max(measured.X, s.minWidth), room.Size().X), min(measured.Y, room.Size().Y))
	if s.width > 0 {
		size.X = min(s.width, room.Size().X)
	}
	at := s.place(size)
	at = geom.V(clamp(at.X, room.Min.X, room.Max.X-size.X), clamp(at.Y, room.Min.Y, room.Max.Y-size.Y))
	r := draw.XYWH(c.snap(at.X), c.snap(at.Y), size.X, size.Y)

	layer, last, disabled, mixed, next := c.layer, c.last, c.disabled, c.mixed, c.next
	c.layer, c.disabled, c.mixed, c.next = c.newLayer(s.z), false, false, request{}
	c.layer.hidden = fresh
	if fresh {
		delete(c.scrolls, s.id)
	}
	if s.scrim {
		c.Draw().Rect(c.window, shade)
		c.block(c.window)
	}
	c.Draw().Shadow(moved(r, 0, 3), corner, 18, shade)
	c.Draw().RoundRect(r, corner, assets.Raised)
	if !s.ghost {
		c.block(r)
	}
	content := c.scrollView(s.id, "", r, s.pad, func(*scroll) {
		c.frame.gap = s.gap
		body()
	})
	c.Draw().RoundOutline(r, corner, 1, assets.ControlHover)
	c.layer, c.last, c.disabled, c.mixed, c.next = layer, last, disabled, mixed, next

	if s.width > 0 {
		content.X = s.width
	}
	c.again = c.again || fresh || content.Dist(*measured) > 0.5
	*measured = content
}

// Floating shows a card above the current panel, such as a legend or a hint over
// the canvas. It sits just inside within, where align says: (0, 0) is the top
// left, (0.5, 1) the bottom centre. A width of 0 fits the contents.
func (c *Context) Floating(name string, within geom.Rect, align geom.Vec, width float64, body func()) {
	within = within.Grow(-padding)
	width = min(width, max(within.Size().X, 1))
	c.Scope(name, func() {
		c.surface(surface{
			id: c.scope.with("\x00floating"), z: c.layer.z + floatingZ, width: width, pad: geom.V(padding, 6), gap: lineGap,
			place: func(size geom.Vec) geom.Vec {
				spare := within.Size().Sub(size)
				return within.Min.Add(geom.V(spare.X*align.X, spare.Y*align.Y))
			},
		}, body)
	})
}

// snap rounds a length in points to whole device pixels.
func (c *Context) snap(x float64) float64 { return math.Round(x*c.scale) / c.scale }

// hairline is the thickness of borders, in points.
func (c *Context) hairline() float64 { return max(1, math.Floor(c.scale)) / c.scale }
