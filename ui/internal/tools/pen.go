package tools

import (
	"image/color"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/handle"
)

// pen draws on the canvas. Places are in metres, unless they are said to be on the screen.
type pen struct {
	render.Camera
	c     *imui.Context
	list  *draw.List
	cover func(geom.Rect) // keeps the scene's labels off a place on the screen
}

func (b *bench) pen(c *imui.Context) pen { return pen{b.View.Camera, c, c.Draw(), b.View.Cover} }

func (p pen) screen(points []geom.Vec) []geom.Vec {
	on := make([]geom.Vec, len(points))
	for i, point := range points {
		on[i] = p.ToScreen(point)
	}
	return on
}

func (p pen) line(tint color.NRGBA, points ...geom.Vec) { p.list.Polyline(p.screen(points), 1.5, tint) }

func (p pen) dashed(tint color.NRGBA, points ...geom.Vec) {
	p.list.Dashed(p.screen(points), 1.25, 5, 4, tint)
}

func (p pen) dot(tint color.NRGBA, at geom.Vec) {
	p.list.Circle(p.ToScreen(at), 4.5, assets.Canvas)
	p.list.Circle(p.ToScreen(at), 3, tint)
}

// shape draws something that is not in the scene yet.
func (p pen) shape(tint color.NRGBA, s geom.Shape, pose geom.Pose) {
	outline := p.screen(s.AppendOutline(nil, pose, 0.2/p.Zoom))
	if s.Kind == geom.Polyline {
		p.list.Polyline(outline, 1.5, tint)
		return
	}
	p.list.Polygon(outline, draw.Fade(tint, 0.22))
	p.list.Outline(outline, 1.5, tint)
}

func (p pen) box(tint color.NRGBA, r geom.Rect) {
	p.shape(tint, geom.NewBox(r.Size().X, r.Size().Y), geom.Pose{At: r.Center()})
}

// crosshair marks the place that a click would take.
func (p pen) crosshair(at geom.Vec) {
	p.c.SetCursor(imui.CursorCrosshair)
	p.list.Ring(p.ToScreen(at), 4, 1.5, assets.Text)
}

var tagFont = draw.Font{Size: 12}

// tag draws text on a plate, whose top left corner is near a point of the screen but in view.
func (p pen) tag(at geom.Vec, text string, ink color.NRGBA) geom.Rect {
	view := p.View.Grow(-4)
	text = tagFont.Ellipsis(text, view.Size().X-16)
	size := geom.V(tagFont.Width(text)+16, 22)
	r := draw.XYWH(max(view.Min.X, min(at.X, view.Max.X-size.X)), max(view.Min.Y, min(at.Y, view.Max.Y-size.Y)), size.X, size.Y)
	p.list.RoundRect(r, 5, assets.Raised)
	p.list.RoundOutline(r, 5, 1, assets.ControlHover)
	p.list.Text(r.Min.Add(geom.V(8, (size.Y-tagFont.Height())/2)), text, tagFont, ink)
	return r
}

// readout shows a value beside the mouse.
func (p pen) readout(mouse geom.Vec, text string, ink color.NRGBA) {
	at := mouse.Add(geom.V(16, 14))
	if at.Y+26 > p.View.Max.Y {
		at.Y = mouse.Y - 36
	}
	p.c.Mark("Readout", p.tag(at, text, ink), text)
}

// hint says what to do next, at the top left of the canvas. It is only drawn, so it takes no clicks.
func (p pen) hint(text string) {
	r := p.tag(p.View.Min.Add(geom.V(8, 8)), text, assets.TextDim)
	p.cover(r)
	p.c.Mark("Hint", r, text)
}

func tintOf(h *handle.Handle) color.NRGBA {
	if h.Group == 0 {
		return assets.Accent
	}
	return assets.Series[1+h.Group%(len(assets.Series)-1)]
}

// knob draws a handle at a point of the screen. Its shape says what it sets, and its colour for which sensor.
func (p pen) knob(h *handle.Handle, at geom.Vec, lit bool) {
	tint, fill, size := tintOf(h), assets.Text, 4.5
	if lit {
		fill, size = tint, 5.5
	} else if h.Off {
		tint, fill, size = draw.Fade(tint, 0.7), assets.Canvas, 3.5
	}
	outward := at.Sub(p.ToScreen(h.From)).Unit()
	polygon := func(corners int, first geom.Vec) {
		var points []geom.Vec
		for i := range corners {
			points = append(points, at.Add(first.Rotate(360*float64(i)/float64(corners))))
		}
		p.list.Outline(points, 4, assets.Canvas)
		p.list.Polygon(points, fill)
		p.list.Outline(points, 1.75, tint)
	}
	switch h.Look {
	case handle.Distance:
		polygon(20, geom.V(size, 0))
	case handle.Spread:
		polygon(4, geom.V(size+1, 0))
	case handle.Aim:
		polygon(3, outward.Scale(size+1.5))
	case handle.Size:
		polygon(4, geom.V(size-1, size-1))
	case handle.Place:
		p.list.Circle(at, size+2, assets.Canvas)
		p.list.Ring(at, size, 1.5, tint)
		p.list.Circle(at, size-2.5, fill)
	case handle.Insert:
		p.list.Circle(at, size+1, draw.Fade(assets.Canvas, 0.8))
		p.c.DrawIcon(imui.IconPlus, at, 2*size+2, draw.Mix(tint, fill, 0.3))
	case handle.Turn:
		p.list.Circle(at, size+3, assets.Canvas)
		p.list.Ring(at, size+3, 1, draw.Fade(tint, 0.7))
		p.c.DrawIcon(imui.IconReset, at, 2*size+3, fill)
	}
}
