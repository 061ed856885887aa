package tools

import (
	"context"
	"slices"

	"sightline/ai/behavior"
	"sightline/ai/stealth"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/handle"
	"sightline/ui/internal/model"
)

// routeTool clicks out a route for one object, from where that stands.
type routeTool struct {
	*bench
	trail
	noun   string // patrol or path
	walker string // whose route the trail is
	// solid is set if the route is followed blindly, so that a wall across it is worth a warning.
	solid bool
	loops func() bool
	speed func(o *scenes.Object) float64
	write func(o *scenes.Object, points []geom.Vec) model.Tunings
}

// walks reports whether an object is the kind that is given routes without being asked for by a click.
func walks(o *scenes.Object) bool { return o.IsAgent() || o.BodyKind() != scenes.Static }

func (r *routeTool) use(c *imui.Context, p imui.Pointer) {
	pen, f, next := r.pen(c), r.Stage.Frame(), r.next(r.bench, p)
	o, chosen := f.Find(r.Selection.Primary())
	chosen = chosen && r.Selection.Pickable(o.Spec.ID) && (walks(o.Spec) || r.walker == o.Spec.ID)
	if !chosen || o.Spec.ID != r.walker {
		r.forget()
	}
	if len(r.points) == 0 {
		if under, ok := f.Find(r.pickObject(p.At)); ok && p.Hovered && (walks(under.Spec) || !chosen) {
			r.Selection.Hovered = under.Spec.ID
			if p.Pressed {
				r.walker = under.Spec.ID
				r.Selection.Set(r.walker)
			}
			p = imui.Pointer{}
		}
	}
	if !chosen {
		pen.hint("Click whoever the " + r.noun + " is for.")
		return
	}
	r.walker = o.Spec.ID
	if !r.solid {
		walker := *o.Spec
		walker.Path = nil // the patrol will take its place
		next = r.grounded(&walker, next)
	}
	pen.hint("Click the points of " + r.walker + "'s " + r.noun + ". Enter or a double click ends it, and Backspace takes one back.")
	switch {
	case r.keys(c, p, next):
		values := r.write(o.Spec, slices.Concat([]geom.Vec{o.At}, r.points))
		if r.undoable("Draw "+r.walker+"'s "+r.noun, func() error { return arrange.Reroute(r.Stage, o.Spec, r.noun, values) }) {
			r.forget()
			r.Slots.ChooseTool("")
		}
		return
	case p.Pressed, p.Held && p.Dragging && len(r.points) > 0 && next.Dist(r.last())*pen.Zoom > 30:
		r.add(next)
	}
	r.preview(pen, o, p, next)
}

func (r *routeTool) preview(pen pen, o sandbox.Object, p imui.Pointer, next geom.Vec) {
	shown, length := trail{slices.Concat([]geom.Vec{o.At}, r.points)}, 0.0
	if p.Hovered {
		shown.add(next)
	}
	warning := ""
	for i, to := range shown.points[1:] {
		from, tint := shown.points[i], assets.Accent
		if r.solid && r.Stage.Frame().Physics().Blocked(from, to, physics2d.Filter{WallsOnly: true, Skip: [2]physics2d.BodyID{o.Body}}) {
			tint, warning = assets.Warning, "  ·  through a wall"
		}
		pen.line(tint, from, to)
		length += from.Dist(to)
	}
	if r.loops() && len(shown.points) > 2 {
		pen.dashed(assets.Accent, shown.last(), o.At)
	}
	for _, point := range r.points {
		pen.dot(assets.Accent, point)
	}
	if p.Hovered {
		pen.crosshair(next)
		pen.readout(p.At, handle.Metres(handle.RoundTo(length, 0.1))+", "+handle.Figure(handle.RoundTo(length/r.speed(o.Spec), 0.1))+" s"+warning, assets.Text)
	}
}

func newPatrolTool(b *bench) desk.Tool {
	mode, wait := 0, 1.0
	r := &routeTool{bench: b, noun: "patrol", loops: func() bool { return behavior.Repeat(mode) == behavior.Loop },
		speed: func(o *scenes.Object) float64 { return o.FullSpeed(stealth.Walk) },
		write: func(o *scenes.Object, points []geom.Vec) model.Tunings {
			return arrange.Patrol(o, points, behavior.Repeat(mode), wait)
		}}
	return desk.Tool{Name: "Patrol", Icon: imui.IconPatrol, Chord: "9", EditOnly: true,
		Help: "Draw the route that a guard walks while unaware.", Use: r.use, Leave: r.forget,
		Options: func(c *imui.Context) {
			c.Width(220)
			c.Segmented("mode", &mode, "Loop", "Ping-pong", "Once")
			option(c, "wait", "How long to stay at each point", &wait, imui.Range{Max: 10, Highest: 86400, Step: 0.5, Unit: "s"})
		}}
}

// pathTool draws a timed path, or takes one from a drive.
type pathTool struct {
	routeTool
	pace float64 // m/s
}

func newPathTool(b *bench) *pathTool {
	t := &pathTool{pace: 2}
	t.routeTool = routeTool{bench: b, noun: "path", solid: true, loops: func() bool { return false }, speed: func(*scenes.Object) float64 { return t.pace },
		write: func(o *scenes.Object, points []geom.Vec) model.Tunings {
			return arrange.Follow(b.Stage.Scene(), o, arrange.Timed(points, t.pace))
		}}
	return t
}

func (t *pathTool) tool() desk.Tool {
	return desk.Tool{Name: "Path", Icon: imui.IconPath, Chord: "0", EditOnly: true,
		Help: "Draw a timed path for an intruder, or take one from a drive.", Use: t.use, Leave: t.forget,
		Options: func(c *imui.Context) {
			option(c, "speed", "The speed that sets the points' times", &t.pace, imui.Range{Min: 0.1, Max: 8, Lowest: 0.01, Highest: 1000, Step: 0.1, Unit: "m/s"})
			c.Disabled(t.Stage.Latest() == nil, func() {
				if c.ButtonWith("From the last drive", imui.ButtonStyle{Icon: imui.IconKeyboard}) {
					t.takeDrive()
				}
				c.Tip("From the last drive\nDrive with W, A, S and D in a run, and then keep those moves as the path.")
			})
		}}
}

func (t *pathTool) commands() []imui.Command {
	return []imui.Command{{Name: "Keep the drive as a path", Group: "Run", Icon: imui.IconPath, Disabled: t.Stage.Latest() == nil, Run: t.takeDrive}}
}

func (t *pathTool) takeDrive() {
	rec := t.Stage.Latest()
	id := arrange.Driven(rec, t.Selection.Primary())
	if id == "" {
		t.Dialogs.Toast(imui.Info, "Nobody was driven in this run. Drive with W, A, S and D first.")
		return
	}
	t.Stop(func() {
		model.Start(t.Jobs, "Tracing the drive", func(ctx context.Context, _ *model.Job) (arrange.Drive, error) {
			return arrange.TakeDrive(ctx, rec, id)
		}, func(d arrange.Drive) { t.Stop(func() { t.keep(d) }) })
	})
}

func (t *pathTool) keep(d arrange.Drive) {
	o, ok := t.Stage.Frame().Find(d.Object)
	if !ok {
		t.Dialogs.Toast(imui.Error, "The scene has no object called "+d.Object+".")
		return
	}
	if t.undoable("Keep "+d.Object+"'s drive", func() error {
		if err := arrange.Reroute(t.Stage, o.Spec, "path", arrange.Follow(t.Stage.Scene(), o.Spec, d.Path)); err != nil {
			return err
		}
		return t.Stage.Edit("", func(doc *scenes.Document) (err error) {
			for i := 0; i < len(d.Lines) && err == nil; i++ {
				if !slices.ContainsFunc(t.Stage.Scene().Script, func(l scenes.Line) bool { return l.Value().Equal(d.Lines[i].Value()) }) {
					err = doc.Insert([]string{"script"}, -1, d.Lines[i].Value())
				}
			}
			return err
		})
	}) {
		t.Selection.Set(d.Object)
		t.Slots.ChooseTool("")
		t.Dialogs.Toast(imui.Success, d.Object+" now follows the drive: "+figure.Count(len(d.Path), "point")+" and "+figure.Count(len(d.Lines), "script line")+".")
	}
}
