// Package basic holds the plainest ways to select and drag.
package basic

import (
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// Select adds a tool that picks and drags one object.
func Select(d *desk.Desk) {
	var held string
	var start geom.Pose
	use := func(c *imui.Context, p imui.Pointer) {
		camera := d.View.Camera
		if id, ok := render.Pick(d.Stage.Frame(), camera, p.At); ok && p.Hovered && d.Selection.Pickable(id) {
			d.Selection.Hovered = id
		}
		if p.Pressed {
			held = d.Selection.Hovered
			if o, ok := d.Stage.Frame().Find(held); !ok {
				d.Selection.Set()
			} else if start = o.Pose; p.Mods&imui.Shift != 0 {
				d.Selection.Toggle(held)
			} else {
				d.Selection.Set(held)
			}
		}
		if held == "" || !p.Dragging {
			return
		}
		if !d.Stage.Busy() {
			d.Stage.Begin("Move " + held)
		}
		at := start.At.Add(camera.ToWorld(p.At).Sub(camera.ToWorld(p.From)))
		d.Report(d.Stage.Move(held, geom.Pose{At: geom.V(model.Round(at.X), model.Round(at.Y)), Facing: start.Facing}))
		if p.Cancelled {
			d.Stage.Cancel()
		} else if p.Released {
			d.Report(d.Stage.End())
		}
	}
	d.Slots.Tools = append(d.Slots.Tools, desk.Tool{Name: "Select", Icon: imui.IconSelect, Chord: "V", Help: "Click to select, and drag to move.", Use: use})
}
