package drive

// This file is driving in a side view. A and D run, and W and S climb, as the drive command has it. Away from a ladder,
// a press of W jumps and one of S drops.

import (
	"sightline/ai"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
)

// jumpKey jumps at a ladder too. Space, which most games use, is Play.
const jumpKey = "J"

// leaps is which of the keys that jump and drop are down.
type leaps struct{ up, down, jump bool }

// falls reports whether an object is driven as in a platformer.
func (dr *driver) falls(o sandbox.Object) bool {
	return dr.Stage.Scene().View == scenes.SideView && !o.Spec.Flies
}

// leap jumps or drops on a fresh press. A jump that comes a little early or late is still made, by the command's own rule.
func (dr *driver) leap(c *imui.Context) {
	was, now := dr.leaps, leaps{isHeld(c, "W"), isHeld(c, "S"), isHeld(c, jumpKey)}
	dr.leaps = now
	o, ok := dr.object()
	if !ok || now == was || !dr.falls(o) || dr.Stage.Busy() && dr.Stage.Run() == nil {
		return
	}
	climbs := func(way float64) bool { return o.Spec.ClimbPace > 0 && dr.try(o, physics2d.Stride{Climb: way}).Ladder }
	switch {
	case now.jump && !was.jump, now.up && !was.up && !o.Foothold.Ladder && !climbs(1):
		dr.jump(o)
	case now.down && !was.down && !o.Foothold.Ladder && !climbs(-1) && dr.try(o, physics2d.Stride{Drop: true}).Fell:
		dr.do(scenes.Command{DropThrough: o.Spec.ID})
	}
}

// try returns what a stride would do to an object.
func (dr *driver) try(o sandbox.Object, in physics2d.Stride) physics2d.Walked {
	figure := arrange.Figure(dr.Stage.Scene(), o.Spec, o.Stance)
	figure.Body = o.Body
	return dr.Stage.Frame().Physics().Walk(&figure, o.At, o.Foothold, in, ai.Seconds(1))
}

func (dr *driver) jump(o sandbox.Object) {
	id := o.Spec.ID
	if o.Spec.Jump == nil {
		dr.Dialogs.Toast(imui.Info, id+" cannot jump. Turn on Jump, under Side view in the inspector.")
		return
	}
	if !o.Driven {
		dr.do(scenes.Command{Drive: &scenes.Drive{Object: id}})
	}
	dr.do(scenes.Command{Jump: id})
}

// keepInView scrolls after the driven object, since a platformer's level is wider than the canvas. It leaves the view
// alone until the object nears an edge, and never follows one that has fallen out of the level.
func (dr *driver) keepInView(o sandbox.Object) {
	const margin, ease = 0.15, 0.15 // of the canvas; of the way on each frame
	camera, level := &dr.View.Camera, dr.Stage.Frame().Physics().Extent()
	view := camera.Visible()
	if o.At.Y < level.Min.Y || view.Union(level) == view {
		return
	}
	room := view.Size().Scale(0.5 - margin)
	off := o.At.Sub(camera.Centre)
	beyond := off.Sub(geom.V(min(max(off.X, -room.X), room.X), min(max(off.Y, -room.Y), room.Y)))
	camera.Centre = camera.Centre.AddScaled(beyond, ease)
}
