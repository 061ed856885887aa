// Package drive lets the keyboard play one object of the run.
package drive

import (
	"slices"

	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
)

var keys = []struct {
	place string
	way   geom.Vec
}{{"W", geom.V(0, 1)}, {"A", geom.V(-1, 0)}, {"S", geom.V(0, -1)}, {"D", geom.V(1, 0)}}

type driver struct {
	*desk.Desk
	chosen string // by the user; otherwise the object tagged player is driven

	steering bool           // the keys had hold of the object in the last frame
	moved    bool           // and the run was told so
	running  bool           // because Shift is held
	before   stealth.Stance // the stance to go back to after running

	leaps leaps

	health healthDialog

	scene  *scenes.Scene
	player string // of scene
}

// Install adds driving with W, A, S and D, its commands, and a card that says who is driven.
func Install(d *desk.Desk) {
	dr := &driver{Desk: d}
	d.Slots.Updates = append(d.Slots.Updates, func(c *imui.Context, _ shell.Input) {
		dr.steer(c)
		dr.leap(c)
	})
	d.Slots.Commands = append(d.Slots.Commands, dr.commands, dr.healthCommands)
	d.Slots.Modals = append(d.Slots.Modals, dr.showHealthDialog)
	d.Slots.Layers = append(d.Slots.Layers, desk.Layer{Over: dr.card})
	d.Slots.CanvasMenu = append(d.Slots.CanvasMenu, func(c *imui.Context) { d.Slots.MenuItem(c, "Drive the selection") }, dr.healthMenu, dr.spawnMenu)
}

func (dr *driver) object() (sandbox.Object, bool) {
	if run := dr.Stage.Run(); run != nil && run.Game() != nil {
		return sandbox.Object{}, false // it is driven in the game
	}
	f := dr.Stage.Frame()
	if o, ok := f.Find(dr.chosen); ok {
		return o, true
	}
	if scene := f.Scene(); scene != dr.scene {
		dr.scene, dr.player = scene, ""
		if i := slices.IndexFunc(scene.Objects, func(o *scenes.Object) bool { return slices.Contains(o.Tags, "player") }); i >= 0 {
			dr.player = scene.Objects[i].ID
		}
	}
	return f.Find(dr.player)
}

// do runs a command, and plays on so that its effect shows.
func (dr *driver) do(c scenes.Command) {
	if dr.Report(dr.Stage.Do(c)) {
		dr.Stage.Run().Playing = true
	}
}

func isHeld(c *imui.Context, place string) bool { return c.KeyHeld(place) && c.Mods()&imui.Alt == 0 }

func (dr *driver) steer(c *imui.Context) {
	var way geom.Vec
	held := false
	for _, key := range keys {
		if isHeld(c, key.place) {
			way, held = way.Add(key.way), true
		}
	}
	run := dr.Stage.Run()
	live, pressed := run != nil && run.Live(), held && !dr.steering
	dr.steering = held
	o, ok := dr.object()
	// Only a fresh press starts or takes over a run, so that pausing or scrubbing with a key down holds.
	if !ok || !pressed && !live || dr.Stage.Busy() && run == nil {
		dr.running = dr.running && live
		return
	}
	id := o.Spec.ID
	if pressed {
		dr.do(scenes.Command{Drive: &scenes.Drive{Object: id, Direction: way}})
	} else if o.Driven && o.Drive != way && (held || dr.moved) {
		dr.Report(dr.Stage.Do(scenes.Command{Drive: &scenes.Drive{Object: id, Direction: way}}))
	}
	dr.moved = held
	if held && live && dr.falls(o) {
		dr.keepInView(o)
	}
	if hurry := held && c.Mods()&imui.Shift != 0; hurry != dr.running {
		to := dr.before
		dr.running = hurry
		if hurry {
			dr.before, to = o.Stance, stealth.Run
		}
		dr.Report(dr.Stage.Do(scenes.Command{Stance: &scenes.TakeStance{Object: id, To: to}}))
	}
}

func (dr *driver) commands() []imui.Command {
	o, ok := dr.object()
	selected, can := dr.Stage.Frame().Find(dr.Selection.Primary())
	return []imui.Command{
		{Name: "Drive the selection", Group: "Run/Drive", Icon: imui.IconKeyboard, Disabled: !can, Run: func() { dr.choose(selected.Spec.ID) }},
		{Name: "Crouch or stand", Group: "Run/Drive", Chord: "C", Disabled: !ok, Run: func() {
			to := stealth.Crouch
			if o.Stance == to {
				to = stealth.Walk
			}
			dr.before = to
			dr.do(scenes.Command{Stance: &scenes.TakeStance{Object: o.Spec.ID, To: to}})
		}},
		{Name: "Throw a coin at the cursor", Group: "Run/Drive", Chord: "Q", Disabled: !ok, Run: func() {
			throw := setting.Defaults[scenes.Throw]()
			throw.Object, throw.To = o.Spec.ID, geom.V(model.Round(dr.View.Mouse.X), model.Round(dr.View.Mouse.Y))
			dr.do(scenes.Command{Throw: &throw})
		}},
		{Name: "Open or close a door", Group: "Run/Drive", Chord: "E", Disabled: !ok, Run: func() { dr.workDoor(o) }},
		{Name: "Attack the nearest enemy", Group: "Run/Drive", Chord: "X", Disabled: !ok, Run: func() { dr.attack(o) }},
		{Name: "Take down the nearest enemy", Group: "Run/Drive", Chord: "T", Disabled: !ok, Run: func() { dr.takeDown(o) }},
		{Name: "Drag or drop a body", Group: "Run/Drive", Chord: "B", Disabled: !ok, Run: func() { dr.dragOrDrop(o) }},
		{Name: "Let go", Group: "Run/Drive", Disabled: !ok || !o.Driven, Run: func() { dr.Report(dr.Stage.Do(scenes.Command{Release: o.Spec.ID})) }},
	}
}

func (dr *driver) choose(id string) {
	if was, ok := dr.object(); ok && was.Driven && was.Spec.ID != id && dr.Stage.Run().Live() {
		dr.Report(dr.Stage.Do(scenes.Command{Release: was.Spec.ID}))
	}
	dr.chosen = id
}

// card says who is driven, and by which keys.
func (dr *driver) card(c *imui.Context, canvas geom.Rect, _ imui.Pointer) {
	o, ok := dr.object()
	if !ok {
		return
	}
	name := draw.Font{Size: 12}.Ellipsis(o.Spec.ID, 110)
	hints := [][2]string{
		{"WASD", "drives " + name}, {"Shift", "run"}, {"C", "crouch"}, {"Q", "coin"}, {"E", "door"},
		{"X", "hit"}, {"T", "take down"}, {"B", "drag"},
	}
	if dr.falls(o) {
		hints = slices.Replace(hints, 0, 1, [2]string{"A D", "drives " + name}, [2]string{"W", "jump, climb"}, [2]string{"S", "drop"})
	}
	// It is only drawn, so that it never takes a click from what is under it.
	const height, pad, scaleBar = 20, 5, 170
	key, text := imui.Style{Size: 10, Face: draw.Bold, Align: 0.5}, imui.Style{Color: assets.TextDim, Size: 12}
	width := 0.0
	for i, hint := range hints {
		more := key.Width(hint[0]) + text.Width(hint[1]) + 5*pad
		if width+more > canvas.Size().X-scaleBar {
			hints = hints[:i]
			break
		}
		width += more
	}
	r := draw.XYWH(max(canvas.Center().X-width/2, canvas.Min.X+scaleBar), canvas.Max.Y-height-8, width, height)
	c.Draw().RoundRect(r.Grow(3), 6, draw.Fade(assets.Canvas, 0.85))
	dr.View.Cover(r.Grow(3))
	c.Mark("Driven", r, o.Spec.ID)
	for _, hint := range hints {
		imui.Cut(&r, imui.Left, pad)
		keycap := imui.Cut(&r, imui.Left, key.Width(hint[0])+2*pad)
		c.Draw().RoundRect(geom.Rect{Min: keycap.Min.Add(geom.V(0, 2)), Max: keycap.Max.Sub(geom.V(0, 2))}, 3, assets.Control)
		c.Text(keycap, hint[0], key)
		imui.Cut(&r, imui.Left, pad)
		c.Text(imui.Cut(&r, imui.Left, text.Width(hint[1])+pad), hint[1], text)
	}
}
