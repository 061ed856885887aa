package window

import (
	"maps"
	"math"
	"reflect"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/ui/imui"
)

// zoomStep is what one notch of the wheel multiplies the zoom by.
const zoomStep = 1.15

// jobDelay is how many frames a job runs before its progress shows, so that a quick one doesn't flash.
const jobDelay = 20

type canvas struct {
	renderer render.Renderer
	list     draw.List
	drawn    picture      // what list shows
	under    [2]draw.List // what the layers drew under it, and scratch
	busy     int          // frames for which jobs have been running
}

// picture is all that the scene's drawing depends on, but for the layers under it.
type picture struct {
	version int
	scale   float64
	camera  render.Camera
	hidden  map[string]bool
	options render.Options // less its functions and the ghost
}

// changed reports whether the scene must be drawn again, which a large one that is paused is spared.
func (cv *canvas) changed(now picture) bool {
	was, under := &cv.under[0], &cv.under[1]
	under.Reset()
	under.SetScale(now.scale)
	under.PushClip(now.camera.View)
	now.options.Under(under, now.camera)
	now.options.Under, now.options.Hidden, now.options.Ghost = nil, nil, nil
	if under.Equal(was) && reflect.DeepEqual(now, cv.drawn) {
		return false
	}
	*was, *under, now.hidden = *under, *was, maps.Clone(now.hidden)
	cv.drawn = now
	return true
}

func (w *Window) showCanvas(r geom.Rect, p imui.Pointer) {
	c, d := w.c, w.Desk
	if len(d.Slots.CanvasMenu) > 0 {
		c.ContextMenu("menu", func() {
			for _, items := range d.Slots.CanvasMenu {
				items(c)
			}
		})
	}
	w.steerCamera(r, p)
	w.guard("the canvas", w.drawScene)
	d.Selection.Hovered = ""
	for _, layer := range d.Slots.Layers {
		if layer.Over != nil {
			w.guard("the canvas", func() { layer.Over(c, r, p) })
		}
	}
	if tool := d.Slots.Tool(); tool.Use != nil {
		w.guard("the "+tool.Name+" tool", func() { tool.Use(c, p) })
	}
	if run := d.Stage.Run(); run != nil {
		tint := assets.Warning
		if run.Live() {
			tint = assets.Success
		}
		c.Draw().RoundOutline(r, 0, 2, draw.Fade(tint, 0.55))
	}
	if d.Slots.CanvasOnly {
		c.Floating("Canvas only", r, geom.V(1, 0), 0, func() {
			if c.ButtonWith("Show the panels", imui.ButtonStyle{Flat: true}) {
				d.Slots.CanvasOnly = false
			}
			c.Tip("Show the panels (Shift+F)")
		})
	}
	w.canvas.busy++
	if len(d.Jobs.Running()) == 0 {
		w.canvas.busy = 0
	} else if w.canvas.busy > jobDelay {
		c.Floating("Jobs", r, geom.V(1, 1), 240, w.jobs)
	}
}

func (w *Window) steerCamera(r geom.Rect, p imui.Pointer) {
	view := w.Desk.View
	view.Place(r, func() geom.Rect { return render.Extent(w.Desk.Stage.Frame()) })
	camera := &view.Camera
	if !p.Pan.IsZero() {
		camera.Centre = camera.ToWorld(r.Center().Sub(p.Pan))
		w.c.SetCursor(imui.CursorMove)
	}
	if p.Wheel.Y != 0 {
		camera.ZoomAt(p.At, math.Pow(zoomStep, p.Wheel.Y))
	}
	if p.Hovered || p.Held {
		view.Mouse = camera.ToWorld(p.At)
	}
}

func (w *Window) drawScene() {
	c, d := w.c, w.Desk
	o := render.Options{
		Overlays: d.View.Overlays, Selected: d.Selection.Objects(), Hovered: d.Selection.Hovered, Highlight: d.View.TakeHighlight(),
		Covered: d.View.TakeCovered(),
		Tags:    d.View.TakeTags(),
		Hidden:  func(id string) bool { return d.Selection.Hidden[id] },
		Under:   d.Slots.DrawUnder,
	}
	if run := d.Stage.Run(); run != nil {
		o.Ghost = run.Ghost()
	}
	f, list := d.Stage.Frame(), &w.canvas.list
	if w.canvas.changed(picture{d.Stage.Version(), c.Scale(), d.View.Camera, d.Selection.Hidden, o}) {
		list.Reset()
		list.SetScale(c.Scale())
		w.canvas.renderer.Draw(list, f, d.View.Camera, o)
	}
	c.Draw().Append(list)
	if !c.Inspecting() {
		return
	}
	const mostMarks = 500
	marks := 0
	for object := range f.Objects() {
		if at := d.View.Camera.ToScreen(object.At); object.Present && marks < mostMarks && d.View.Camera.View.Contains(at) {
			c.Mark(object.Spec.ID, geom.Around(at, 4), object.Alert.Tier.String())
			marks++
		}
	}
}
