package tools

import (
	"slices"
	"strings"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/handle"
)

// shapeTools returns the tools for boxes, circles, capsules and polygons.
func shapeTools(b *bench, m *arrange.Material) []desk.Tool {
	// dragged makes a tool from the shape that a drag gives. A click gives it two equal points.
	dragged := func(t desk.Tool, shapeOf func(from, to geom.Vec) (geom.Shape, geom.Pose)) desk.Tool {
		s, stem, more := new(span), strings.ToLower(t.Name), t.Options
		t.EditOnly, t.Leave = true, s.forget
		t.Options = func(c *imui.Context) {
			if more != nil {
				more(c)
			}
			b.materialOptions(c, m)
		}
		hint := t.Help
		t.Use = func(c *imui.Context, p imui.Pointer) {
			pen := b.pen(c)
			if pen.hint(hint); !s.track(b, p) {
				return
			}
			shape, pose := shapeOf(s.from, s.to)
			if pen.crosshair(s.to); shape.Validate() != nil {
				return
			}
			pen.shape(assets.Accent, shape, pose)
			if pen.readout(p.At, handle.Dimensions(shape), assets.Text); s.done {
				b.build("Add a "+stem, func(builder *arrange.Builder) error { return builder.Solid(stem, shape, pose, *m) })
			}
		}
		return t
	}
	radius := 0.4
	return []desk.Tool{
		dragged(desk.Tool{Name: "Box", Icon: imui.IconBox, Chord: "2", Help: "Drag from corner to corner, or click for a crate. Shift makes it square."},
			func(from, to geom.Vec) (geom.Shape, geom.Pose) {
				if from == to {
					return geom.NewBox(1, 1), geom.Pose{At: from}
				}
				r := geom.Around(from, 0).Include(b.squared(from, to))
				return geom.NewBox(r.Size().X, r.Size().Y), geom.Pose{At: r.Center()}
			}),
		dragged(desk.Tool{Name: "Circle", Icon: imui.IconCircle, Chord: "3", Minor: true, Help: "Drag from the centre, or click for a pillar."},
			func(from, to geom.Vec) (geom.Shape, geom.Pose) {
				return geom.NewCircle(b.reach(from, to, 0.5)), geom.Pose{At: from}
			}),
		dragged(desk.Tool{Name: "Capsule", Icon: imui.IconCapsule, Chord: "4", Minor: true, Help: "Drag from end to end. Shift keeps it straight.",
			Options: func(c *imui.Context) { option(c, "radius", "Half its width", &radius, metres(0.05, 3)) }},
			func(from, to geom.Vec) (geom.Shape, geom.Pose) {
				to = b.straighten(from, to)
				if from == to {
					return geom.NewCapsule(radius, 1), geom.Pose{At: from}
				}
				return geom.NewCapsule(radius, from.Dist(to)), geom.Pose{At: from.Lerp(to, 0.5), Facing: to.Sub(from).Angle()}
			}),
		(&polygonTool{bench: b, material: m}).tool(),
	}
}

// reach returns the rounded length of a drag, or usual for a click.
func (b *bench) reach(from, to geom.Vec, usual float64) float64 {
	if from == to {
		return usual
	}
	return max(0.05, b.snap().Length(from.Dist(to)))
}

// squared returns to, moved on to a diagonal through from if Shift is down.
func (b *bench) squared(from, to geom.Vec) geom.Vec {
	way := to.Sub(from)
	if side := max(way.X, -way.X, way.Y, -way.Y); b.ui.Mods()&imui.Shift != 0 {
		sign := map[bool]float64{false: 1, true: -1}
		return from.Add(geom.V(sign[way.X < 0], sign[way.Y < 0]).Scale(side))
	}
	return to
}

// trail is a list of points that is being clicked out.
type trail struct{ points []geom.Vec }

func (t *trail) forget() { t.points = nil }

func (t *trail) last() geom.Vec { return t.points[len(t.points)-1] }

// next returns where a click would put the next point.
func (t *trail) next(b *bench, p imui.Pointer) geom.Vec {
	if len(t.points) == 0 {
		return b.cursor(p)
	}
	return b.straighten(t.last(), b.cursor(p))
}

// keys takes the keys of a trail that has begun, and reports whether the user has finished it.
func (t *trail) keys(c *imui.Context, p imui.Pointer, next geom.Vec) (finished bool) {
	switch {
	case len(t.points) == 0:
	case p.Cancelled || c.Shortcut("Escape"):
		t.forget()
	case c.Shortcut("Backspace"):
		t.points = t.points[:len(t.points)-1]
	default:
		return c.Shortcut("Enter") || p.DoubleClicked && next == t.last()
	}
	return false
}

func (t *trail) add(at geom.Vec) {
	if len(t.points) == 0 || at != t.last() {
		t.points = append(t.points, at)
	}
}

type polygonTool struct {
	*bench
	trail
	material *arrange.Material
}

func (t *polygonTool) tool() desk.Tool {
	return desk.Tool{Name: "Polygon", Icon: imui.IconPolygon, Chord: "5", EditOnly: true, Help: "Click out any outline that does not cross itself.",
		Use: t.use, Leave: t.forget, Options: func(c *imui.Context) { t.materialOptions(c, t.material) }}
}

func (t *polygonTool) use(c *imui.Context, p imui.Pointer) {
	pen, next := t.pen(c), t.next(t.bench, p)
	closing := len(t.points) > 2 && (next == t.points[0] || pen.ToScreen(t.points[0]).Dist(p.At) <= grabReach)
	if t.keys(c, p, next) || closing && p.Pressed {
		t.finish()
	} else if p.Pressed {
		t.add(next)
	}
	if len(t.points) == 0 {
		if pen.hint("Click the first corner."); p.Hovered {
			pen.crosshair(next)
			pen.readout(p.At, handle.Pair(next), assets.TextDim)
		}
		return
	}
	pen.hint("Click the corners. Enter or the first corner closes it, and Backspace takes one back.")
	preview := trail{slices.Clone(t.points)}
	if p.Hovered && !closing {
		preview.add(next)
	}
	text, ink := bearing(t.last(), next), assets.Text
	switch shape := geom.NewPolygon(preview.points); {
	case shape.Validate() == nil:
		pen.shape(assets.Accent, shape, geom.Pose{})
	case len(preview.points) > 3:
		text, ink = "Closed here, the outline would cross itself", assets.Error
		pen.dashed(assets.Error, preview.last(), t.points[0])
		fallthrough
	default:
		pen.line(assets.Accent, preview.points...)
	}
	for _, point := range t.points {
		pen.dot(assets.Accent, point)
	}
	if p.Hovered {
		pen.crosshair(preview.last())
		pen.readout(p.At, text, ink)
	}
}

func (t *polygonTool) finish() {
	if err := geom.NewPolygon(t.points).Validate(); err != nil {
		t.Dialogs.Toast(imui.Warning, "That is not a polygon yet: "+err.Error()+". Backspace takes back a corner.")
		return
	}
	middle := geom.NewPolygon(t.points).Bounds(geom.Pose{}).Center()
	pose, shape := geom.Pose{At: geom.V(handle.RoundTo(middle.X, 0.5), handle.RoundTo(middle.Y, 0.5))}, geom.Shape{Kind: geom.Polygon}
	for _, point := range t.points {
		shape.Points = append(shape.Points, point.Sub(pose.At))
	}
	if t.build("Add a polygon", func(b *arrange.Builder) error { return b.Solid("polygon", shape, pose, *t.material) }) {
		t.forget()
	}
}
