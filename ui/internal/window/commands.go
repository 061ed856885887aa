package window

import (
	"fmt"
	"math"

	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
)

func (w *Window) gatherCommands() {
	w.commands, w.all = w.commands[:0], w.all[:0]
	for _, source := range w.Desk.Slots.Commands {
		var commands []imui.Command
		w.guard("a menu", func() { commands = source() })
		for i := range commands {
			commands[i].Chord = desk.Chord(commands[i].Chord)
		}
		w.commands, w.all = append(w.commands, commands), append(w.all, commands...)
	}
}

func (w *Window) undoCommands() []imui.Command {
	d := w.Desk
	undo, redo := d.Stage.UndoLabel(), d.Stage.RedoLabel()
	again := func() { d.Report(d.Stage.Redo()) }
	if redo != "" && w.c.Shortcut("Ctrl+Y") {
		again()
	}
	return []imui.Command{
		{Name: labelled("Undo", undo), Group: "Edit", Chord: "Ctrl+Z", Icon: imui.IconUndo, Disabled: undo == "", Run: func() { d.Report(d.Stage.Undo()) }},
		{Name: labelled("Redo", redo), Group: "Edit", Chord: "Ctrl+Shift+Z", Icon: imui.IconRedo, Disabled: redo == "", Run: again},
	}
}

func labelled(verb, step string) string {
	if step == "" {
		return verb
	}
	return verb + ": " + draw.Font{Size: 13}.Ellipsis(step, 220)
}

func (w *Window) toolCommands() (commands []imui.Command) {
	for _, t := range w.Desk.Slots.OfferedTools() {
		commands = append(commands, imui.Command{Name: t.Name, Group: "Tool", Chord: t.Chord, Icon: t.Icon, Run: func() { w.chooseTool(t) }})
	}
	return commands
}

func (w *Window) chooseTool(t desk.Tool) {
	choose := func() { w.Desk.Slots.ChooseTool(t.Name) }
	if t.EditOnly && w.Desk.Stage.Run() != nil {
		w.Desk.Stop(choose)
	} else {
		choose()
	}
}

func (w *Window) cameraCommands() []imui.Command {
	view := w.Desk.View
	zoom := func(factor float64) func() {
		return func() { view.Camera.ZoomAt(view.Camera.View.Center(), factor) }
	}
	return []imui.Command{
		{Name: "Fit the level", Group: "View", Chord: "Home", Icon: imui.IconFit, Run: view.Fit},
		{Name: "Frame the selection", Group: "View", Chord: "F", Run: w.frameSelection},
		{Name: "Zoom in", Group: "View", Chord: "=", Icon: imui.IconPlus, Run: zoom(math.Sqrt2)},
		{Name: "Zoom out", Group: "View", Chord: "-", Icon: imui.IconMinus, Run: zoom(1 / math.Sqrt2)},
	}
}

// frameSelection fits the selected objects, with some of what is round them, or else the level.
func (w *Window) frameSelection() {
	const around = 6 // metres
	d := w.Desk
	var bounds *geom.Rect
	for _, id := range d.Selection.Objects() {
		if o, ok := d.Stage.Frame().Find(id); ok {
			r := geom.Around(o.At, max(o.Spec.Radius(), around))
			if bounds != nil {
				r = r.Union(*bounds)
			}
			bounds = &r
		}
	}
	if bounds == nil {
		d.View.Fit()
	} else {
		d.View.Camera.Fit(*bounds)
	}
}

func (w *Window) overlayCommands() (commands []imui.Command) {
	view := w.Desk.View
	for i, o := range render.Toggles() {
		commands = append(commands, imui.Command{
			Name: o.Title, Group: "View/Overlays", Chord: overlayChord(i), Checked: view.Overlays&o.Overlay != 0, Run: func() { view.Overlays ^= o.Overlay }})
	}
	return commands
}

// overlayChord gives the first ten overlays the row of digits.
func overlayChord(index int) string {
	if index >= 10 {
		return ""
	}
	return fmt.Sprintf("Alt+%d", (index+1)%10)
}

func (w *Window) layoutCommands() (commands []imui.Command) {
	slots := w.Desk.Slots
	layout := &slots.Layout
	for dock, name := range dockNames {
		panel := &layout.Panels[dock]
		commands = append(commands, imui.Command{
			Name: name + " panel", Group: "View", Chord: fmt.Sprint("Ctrl+", dock+1), Checked: !panel.Hidden, Run: func() { panel.Hidden = !panel.Hidden }})
	}
	commands = append(commands, imui.Command{
		Name: "Canvas only", Group: "View", Chord: "Shift+F", Checked: slots.CanvasOnly, Run: func() { slots.CanvasOnly = !slots.CanvasOnly }})
	for _, t := range slots.Tabs {
		commands = append(commands, imui.Command{Name: t.Name, Group: "View/Tabs", Checked: slots.Showing(t.Name), Run: func() { slots.ShowTab(t.Name) }})
	}
	scale := func(name, chord string, to float64) imui.Command {
		to = math.Round(to*8) / 8
		return imui.Command{Name: name, Group: "View", Chord: chord, Disabled: to < desk.MinZoom || to > desk.MaxZoom || to == layout.Zoom, Run: func() { layout.Zoom = to }}
	}
	return append(commands, scale("Larger interface", "Ctrl+=", layout.Zoom+0.125), scale("Smaller interface", "Ctrl+-", layout.Zoom-0.125),
		imui.Command{Name: "Reset the layout", Group: "View", Chord: "Ctrl+0", Icon: imui.IconReset, Run: func() { layout.Panels, layout.Zoom = desk.DefaultLayout().Panels, 1 }})
}

func (w *Window) helpCommands() []imui.Command {
	return []imui.Command{
		{Name: "Command palette", Group: "Help", Chord: "Ctrl+P", Icon: imui.IconSearch, Run: func() { w.palette = true }},
		{Name: "Getting started", Group: "Help", Icon: imui.IconHelp, Run: func() {
			w.Desk.Slots.Layout.Welcomed, w.hidden = false, ""
			w.Desk.Selection.Set()
			w.Desk.Slots.ShowTab("Inspector")
		}},
		{Name: "Keyboard shortcuts", Group: "Help", Chord: "F1", Icon: imui.IconKeyboard, Run: func() { w.sheet = true }},
	}
}
