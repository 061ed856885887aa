package tools

// This file is the tools of a side view, and how it changes the others.

import (
	"math"

	"sightline/ai/behavior"
	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/handle"
)

func (b *bench) sideView() bool { return b.Stage.Scene().View == scenes.SideView }

// grounded returns where an object would stand under a place. Ctrl suspends it.
func (b *bench) grounded(o *scenes.Object, at geom.Vec) geom.Vec {
	if b.snap().Free {
		return at
	}
	return arrange.Stand(b.Stage.Frame(), o, at)
}

// turned returns the facing nearest to some degrees that an object can have.
func (b *bench) turned(o *scenes.Object, degrees float64) float64 {
	if arrange.Upright(b.Stage.Scene(), o) {
		return math.Abs(handle.RoundTo(geom.Wrap(degrees), 180))
	}
	return degrees
}

var yes = setting.BoolValue(true)

// platformTool draws a platform by its top. One that moves then takes a click for where it goes.
type platformTool struct {
	*bench
	oneWay, moves bool
	speed, wait   float64
	span          span
	drawn         *geom.Rect // waiting for that click
}

func (t *platformTool) tool() desk.Tool {
	return desk.Tool{Name: "Platform", Icon: imui.IconPlatform, Chord: "K", EditOnly: true, Offered: t.sideView,
		Help: "Draw a one-way or a moving platform.", Use: t.use, Leave: t.forget,
		Options: func(c *imui.Context) {
			c.Checkbox("one-way", &t.oneWay)
			c.Tip("One-way\nIt holds only from above, and can be dropped through.")
			if c.Checkbox("moving", &t.moves).Changed {
				t.forget()
			}
			c.Tip("Moving\nIt goes to and fro, and carries whoever stands on it.")
			c.Disabled(!t.moves, func() {
				option(c, "speed", "How fast it moves", &t.speed, imui.Range{Min: 0.1, Max: 8, Lowest: 0.01, Highest: 100, Step: 0.1, Unit: "m/s"})
				option(c, "wait", "How long it stays at each end", &t.wait, imui.Range{Max: 10, Highest: 86400, Step: 0.5, Unit: "s"})
			})
		}}
}

func (t *platformTool) forget() { t.span, t.drawn = span{}, nil }

func (t *platformTool) use(c *imui.Context, p imui.Pointer) {
	const depth, usual = 0.25, 3 // metres
	if t.drawn != nil {
		t.send(c, p)
		return
	}
	pen := t.pen(c)
	if pen.hint("Drag along the platform's top, or click for a short one."); !t.span.track(t.bench, p) {
		return
	}
	from, to := t.span.from, t.span.to
	if from.X == to.X {
		from.X, to.X = from.X-usual/2.0, from.X+usual/2.0
	}
	box := geom.Around(from, 0).Include(geom.V(to.X, from.Y-depth))
	pen.box(assets.Accent, box)
	pen.crosshair(geom.V(t.span.to.X, from.Y))
	pen.readout(p.At, handle.Metres(box.Size().X)+" wide, top at "+handle.Figure(from.Y), assets.Text)
	if t.span.done && t.moves {
		t.drawn = &box
	} else if t.span.done {
		t.add(box, geom.Vec{})
	}
}

// send asks where the middle of a moving platform's top goes.
func (t *platformTool) send(c *imui.Context, p imui.Pointer) {
	pen, box := t.pen(c), *t.drawn
	pen.hint("Click where it goes. Shift keeps it straight.")
	pen.box(assets.Accent, box)
	if p.Cancelled || c.Shortcut("Escape") {
		t.forget()
		return
	}
	if !p.Hovered {
		return
	}
	top := geom.V(box.Center().X, box.Max.Y)
	by := t.straighten(top, t.cursor(p)).Sub(top)
	pen.dashed(assets.Accent, top, top.Add(by))
	pen.box(assets.TextDim, geom.Rect{Min: box.Min.Add(by), Max: box.Max.Add(by)})
	pen.readout(p.At, handle.Metres(by.Len())+", "+handle.Figure(by.Len()/t.speed)+" s", assets.Text)
	if p.Pressed && !by.IsZero() {
		t.add(box, by)
		t.forget()
	}
}

// add makes a platform, which goes to and fro by a way unless that is zero.
func (t *platformTool) add(box geom.Rect, way geom.Vec) {
	var more []setting.Entry
	if t.oneWay {
		more = append(more, setting.Entry{Key: "one_way", Value: yes})
	}
	if !way.IsZero() {
		patrol := &behavior.Patrol{
			Mode:   behavior.PingPong,
			Wait:   t.wait,
			Points: []behavior.Stop{{At: arrange.Tidy(box.Center())}, {At: arrange.Tidy(box.Center().Add(way))}},
		}
		more = append(more,
			setting.Entry{Key: "body", Value: setting.TextValue("kinematic")},
			setting.Entry{Key: "speed", Value: arrange.Number(t.speed)},
			setting.Entry{Key: "patrol", Value: setting.Encode(setting.Of[scenes.Object]().Field("patrol"), &patrol, setting.Names{})})
	}
	t.build("Add a platform", func(b *arrange.Builder) error {
		return b.Solid("platform", geom.NewBox(box.Size().X, box.Size().Y), geom.Pose{At: box.Center()}, arrange.Material{Layer: t.walls}, more...)
	})
}

func newLadderTool(b *bench) desk.Tool {
	const usual = 3 // metres
	s, width := new(span), 0.8
	use := func(c *imui.Context, p imui.Pointer) {
		pen := b.pen(c)
		if pen.hint("Drag from one end to the other, or click at the foot of a short one. Its top can be stood on."); !s.track(b, p) {
			return
		}
		end := s.to.Y
		if end == s.from.Y {
			end += usual
		}
		box := geom.Around(s.from.Sub(geom.V(width/2, 0)), 0).Include(geom.V(s.from.X+width/2, end))
		pen.box(assets.Accent, box)
		pen.crosshair(geom.V(s.from.X, s.to.Y))
		if pen.readout(p.At, handle.Metres(box.Size().Y)+" tall, top at "+handle.Figure(box.Max.Y), assets.Text); !s.done {
			return
		}
		ladder := arrange.With(arrange.Placed(setting.Value{}, geom.Pose{At: box.Center()}), "shape", arrange.Shape(geom.NewBox(width, box.Size().Y)))
		b.build("Add a ladder", func(builder *arrange.Builder) error {
			return builder.Add(arrange.Objects, "ladder", arrange.With(ladder, "ladder", yes))
		})
	}
	return desk.Tool{Name: "Ladder", Icon: imui.IconLadder, Chord: "U", EditOnly: true, Offered: b.sideView, Help: "Draw a ladder.", Use: use, Leave: s.forget,
		Options: func(c *imui.Context) { option(c, "width", "How wide it is", &width, metres(0.1, 3)) }}
}
