package tools

import (
	"cmp"
	"slices"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/handle"
	"sightline/ui/internal/model"
)

// handles returns those of one thing, or the one that turns several.
func (s *selector) handles(things []arrange.Thing) (handles []handle.Handle) {
	if len(things) == 0 {
		return nil
	}
	zoom, t := s.View.Camera.Zoom, things[0]
	turn := handle.Handle{Name: "rotate", Text: "Drag to rotate", Look: handle.Turn, From: s.pivot(things)}
	if len(things) > 1 {
		r := arrange.Bounds(things)
		frame := r.Grow(12 / zoom)
		turn.Guide = []geom.Vec{frame.Min, geom.V(frame.Max.X, frame.Min.Y), frame.Max, geom.V(frame.Min.X, frame.Max.Y), frame.Min}
		turn.Places = []geom.Vec{geom.V(turn.From.X, r.Max.Y+22/zoom), geom.V(turn.From.X, r.Min.Y-22/zoom), geom.V(r.Max.X+22/zoom, turn.From.Y)}
		return []handle.Handle{turn}
	}
	handles = s.finder.Of(s.Stage.Frame(), t, s.View.Camera)
	o := t.Object
	if o == nil || o.Shape.Kind == geom.Circle && len(o.Parts) == 1 && !o.IsAgent() && o.Speed == 0 {
		return handles
	}
	turn.Text = "facing  " + handle.Degrees(t.Facing)
	for _, side := range []float64{0, 90, -90, 180} {
		if way := geom.Dir(t.Facing + side); len(o.Parts) == 1 && len(o.Colliders) == 0 {
			turn.Places = append(turn.Places, t.At.AddScaled(way, o.Shape.Support(t.Pose, way).Sub(t.At).Dot(way)+30/zoom))
		} else {
			turn.Places = append(turn.Places, t.At.AddScaled(way, o.Radius()+30/zoom))
		}
	}
	if !o.IsAgent() { // beside a long thing, not beyond its end
		slices.SortStableFunc(turn.Places, func(a, b geom.Vec) int { return cmp.Compare(model.Round(a.Dist(t.At)), model.Round(b.Dist(t.At))) })
	}
	return slices.Insert(handles, 0, turn)
}

// pivot returns what things turn about: one about itself, and several about the grid point nearest their middle.
func (b *bench) pivot(things []arrange.Thing) geom.Vec {
	if len(things) == 1 {
		return things[0].At
	}
	middle := arrange.Bounds(things).Center()
	return geom.V(handle.RoundTo(middle.X, b.step), handle.RoundTo(middle.Y, b.step))
}

// knobs lays the handles out. The middle of a small thing is kept clear, so that it can still be dragged.
func (s *selector) knobs(things []arrange.Thing) []handle.Knob {
	var clear []geom.Vec
	if camera := s.View.Camera; len(things) == 1 && (things[0].Object == nil || len(things[0].Object.Shape.Points) == 0) {
		clear = append(clear, camera.ToScreen(things[0].At))
	}
	if len(things) == 1 && things[0].Object != nil && things[0].Object.IsAgent() && s.Stage.Run() != nil {
		clear = append(clear, s.watchedPlaces(things[0])...)
	}
	return handle.Lay(s.handles(things), s.View.Camera, clear...)
}

// watchedPlaces returns the points of the screen that an agent's handles must not hide in a run: its awareness
// meter and, while paused, the nearest that each sensor detects, at which the agent tends to look.
func (s *selector) watchedPlaces(agent arrange.Thing) []geom.Vec {
	camera, f := s.View.Camera, s.Stage.Frame()
	meter := camera.ToScreen(agent.At).Sub(geom.V(0, max(agent.Object.Radius()*camera.Zoom, 5)+14))
	places := []geom.Vec{meter.Sub(geom.V(18, 0)), meter, meter.Add(geom.V(18, 0))}
	if o, ok := f.Find(agent.Root); ok && !s.Stage.Run().Playing {
		for _, reading := range o.Senses.Sensors {
			if len(reading.Signals) == 0 {
				continue
			}
			if target, ok := f.Find(f.SignalName(reading.Signals[0])); ok {
				places = append(places, camera.ToScreen(target.At))
			}
		}
	}
	return places
}

func nearestKnob(knobs []handle.Knob, p imui.Pointer) (nearest *handle.Knob) {
	reach := float64(grabReach)
	for i := 0; p.Hovered && i < len(knobs); i++ {
		if distance := knobs[i].At.Dist(p.At); distance <= reach {
			nearest, reach = &knobs[i], distance
		}
	}
	return nearest
}

func (s *selector) showKnobs(c *imui.Context, knobs []handle.Knob, hovered *handle.Knob, p imui.Pointer) {
	pen := s.pen(c)
	for _, k := range knobs {
		tint, anchor := tintOf(k.Handle), pen.ToScreen(k.Anchor)
		if anchor.Dist(k.At) > 1 {
			pen.list.Line(anchor, k.At, 1, draw.Fade(tint, 0.6))
		}
		if k.Look == handle.Turn {
			pen.dashed(draw.Fade(tint, 0.5), k.Guide...) // round a group
		}
		if k.Look == handle.Spread {
			pen.dashed(draw.Fade(tint, 0.35), k.From, k.Anchor) // a wall may cut the cone's own edge short
		}
		// A piece of its circle shows what a radius belongs to.
		if radius := k.Anchor.Dist(k.From); k.Look == handle.Distance && len(k.Guide) > 2 && radius > 0 {
			sweep := min(60, 36*57/(radius*pen.Zoom))
			pen.line(draw.Fade(tint, 0.7), handle.Arc(k.From, radius, k.Anchor.Sub(k.From).Angle()-sweep/2, sweep)...)
		}
	}
	if hovered != nil {
		pen.dashed(tintOf(hovered.Handle), hovered.Guide...)
	}
	c.Scope("Handles", func() {
		for _, k := range knobs {
			pen.knob(k.Handle, k.At, hovered != nil && k.Handle == hovered.Handle)
			pen.cover(geom.Around(k.At, 7))
			c.Mark(k.Name, geom.Around(k.At, 4), k.Text)
		}
	})
	if hovered == nil {
		return
	}
	text := hovered.Text
	if hovered.Remove != nil {
		text += "  ·  double-click removes"
	}
	c.SetCursor(imui.CursorHand)
	pen.readout(p.At, text, assets.Text)
}

// pull starts a drag of a handle.
func (s *selector) pull(things []arrange.Thing, knob handle.Knob, p imui.Pointer) *drag {
	if knob.Look == handle.Turn {
		return s.spin(things, knob, s.View.Camera.ToWorld(p.At))
	}
	root, aside := things[0].Root, knob.Anchor.Sub(s.View.Camera.ToWorld(p.At))
	current := func() *handle.Handle {
		handles := s.handles(arrange.Find(s.Stage.Frame(), root))
		if i := slices.IndexFunc(handles, func(h handle.Handle) bool { return h.Name == knob.Name }); i >= 0 && knob.Look != handle.Insert {
			return &handles[i]
		}
		return nil
	}
	var applied model.Tunings
	return &drag{label: "Set " + root + "." + knob.Name, step: func(c *imui.Context, to geom.Vec) (_ readout, still bool, err error) {
		h, pen := knob.Handle, s.pen(c)
		if now := current(); now != nil && h.Follows {
			h = now
		}
		to = to.Add(aside)
		change := h.Drag(to, s.snap(root))
		if len(change.Values) > 0 && !same(change.Values, applied) {
			if err = s.Stage.SetAll(change.Values); err == nil {
				applied = change.Values
			}
		}
		if now := current(); now != nil {
			pen.dashed(tintOf(now), now.Guide...)
			to = settle(now, to)
		}
		c.SetCursor(imui.CursorHand)
		pen.knob(knob.Handle, pen.ToScreen(to), true)
		return readout{change.Text, len(change.Values) == 0}, change.Text == knob.Text && knob.Look != handle.Size, err
	}}
}

// settle returns where to draw a handle that has been dragged toward a place.
func settle(h *handle.Handle, to geom.Vec) geom.Vec {
	if h.Look == handle.Distance && len(h.Guide) > 2 {
		return h.From.AddScaled(to.Sub(h.From).Unit(), h.Places[0].Dist(h.From))
	}
	nearest := slices.MinFunc(h.Places, func(a, b geom.Vec) int { return cmp.Compare(a.Dist(to), b.Dist(to)) })
	if h.Look == handle.Aim || h.Look == handle.Spread {
		return h.From.AddScaled(nearest.Sub(h.From).Unit(), to.Dist(h.From))
	}
	return nearest
}

func (s *selector) spin(things []arrange.Thing, knob handle.Knob, grabbed geom.Vec) *drag {
	apply, pivot, start := s.mover(things), knob.From, 0.0
	if len(things) == 1 {
		start = things[0].Facing
	}
	return &drag{label: "Rotate " + arrange.Describe(things), step: func(c *imui.Context, to geom.Vec) (readout, bool, error) {
		angle := s.snap().Angle(start + to.Sub(pivot).Angle() - grabbed.Sub(pivot).Angle())
		if c.Mods()&imui.Shift != 0 {
			angle = handle.RoundTo(angle, 45)
		}
		if len(things) == 1 {
			angle = s.turned(things[0].Object, angle)
		}
		pen, tip := s.pen(c), pivot.Add(grabbed.Sub(pivot).Rotate(angle-start))
		pen.dashed(assets.Accent, pivot, tip)
		pen.knob(knob.Handle, pen.ToScreen(tip), true)
		still, err := apply(arrange.Spin(things, pivot, angle-start))
		return readout{text: handle.Degrees(geom.Wrap(angle))}, still, err
	}}
}

func (s *selector) remove(h *handle.Handle) {
	change := h.Remove()
	if len(change.Values) == 0 {
		s.Dialogs.Toast(imui.Warning, change.Text+".")
		return
	}
	s.undoable("Remove a point", func() error { return s.Stage.SetAll(change.Values) })
}

func same(a, b model.Tunings) bool {
	return slices.EqualFunc(a, b, func(x, y setting.Named[setting.Value]) bool { return x.Name == y.Name && x.Value.Equal(y.Value) })
}
