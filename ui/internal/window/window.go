// Package window lays out the toolbar, the docks and the canvas, and fills them
// from a desk's slots.
package window

import (
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
)

// Window is the whole interface.
type Window struct {
	Desk *desk.Desk

	c        *imui.Context
	canvas   canvas
	faults   faults
	commands [][]imui.Command // this frame's, by who gave them
	all      []imui.Command
	palette  bool
	sheet    bool
	hidden   string // the caption that the user has closed
	running  bool   // a run was on in the last frame
}

// New installs the plugins in order.
func New(stage *model.Stage, plugins ...desk.Plugin) *Window {
	w := &Window{c: imui.New()}
	w.Desk = desk.New(w.c, stage)
	stage.Beside(w.Desk.Jobs)
	w.Desk.Slots.Layout = desk.DefaultLayout()
	w.Desk.Slots.Commands = append(w.Desk.Slots.Commands, w.undoCommands)
	for _, install := range plugins {
		install(w.Desk)
	}
	w.Desk.Slots.Commands = append(w.Desk.Slots.Commands, w.toolCommands, w.cameraCommands, w.overlayCommands, w.layoutCommands, w.helpCommands)
	return w
}

// Frame is the window's [shell.App].
func (w *Window) Frame(in shell.Input) shell.Output {
	c, d := w.c, w.Desk
	in.Scale = max(in.Scale, 1) * d.Slots.Layout.Zoom
	c.Begin(in.Input)
	w.faults.nextFrame()
	w.guard("the window", func() { w.update(in) })
	if !d.Slots.CanvasOnly {
		w.surround()
	}
	w.banners()
	w.guard("the canvas", func() { c.Canvas("Canvas", w.showCanvas) })
	w.guard("a command", func() {
		// This comes after the tools, which may want Escape for themselves.
		if c.Shortcut("Escape") {
			w.escape()
		}
		c.Palette(&w.palette, w.all)
		w.shortcutSheet()
	})
	for _, modal := range d.Slots.Modals {
		w.guard("a dialog", func() { modal(c) })
	}
	w.guard("a dialog", d.Dialogs.Show)
	if !c.Holding() && !c.Typing() {
		w.guard("a change", d.LetGo)
	}
	return shell.Output{Output: c.End(), Title: d.Slots.Title, Quit: d.Slots.Quit, Fault: w.faults.details}
}

// surround shows all that is round the canvas.
func (w *Window) surround() {
	w.guard("the toolbar", w.toolbar)
	for _, dock := range []desk.Dock{desk.Right, desk.Bottom, desk.Left} {
		w.guard("a panel", func() { w.dock(dock) })
	}
	w.guard("the bar above the canvas", w.canvasBar)
	w.guard("the caption", w.caption)
}

func (w *Window) update(in shell.Input) {
	d := w.Desk
	if in.Notice != "" {
		d.Dialogs.Toast(imui.Info, in.Notice)
	}
	w.guard("a background job", func() { d.Jobs.Deliver(w.jobFailed) })
	if !w.c.Holding() && !w.c.Typing() && !w.c.Covered() {
		w.guard("the run", func() { d.Report(d.Stage.Proceed()) })
	}
	for _, update := range d.Slots.Updates {
		w.guard("the window", func() { update(w.c, in) })
	}
	w.gatherCommands()
	w.guard("a command", func() { w.c.Shortcuts(w.all) })
	if !w.guard("the run", func() { d.Stage.Advance(in.Elapsed) }) && d.Stage.Run() != nil {
		d.Stage.Run().Playing = false
	}
	for _, played := range d.Slots.Played {
		w.guard("the window", played)
	}
	running := d.Stage.Run() != nil
	if running && !w.running && d.Slots.Tool().EditOnly {
		d.Slots.ChooseTool("")
	}
	w.running = running
	d.Selection.Prune(d.Stage.Scene())
}

// escape steps back: to the default tool, then to nothing selected, and then to the panels.
func (w *Window) escape() {
	if s := w.Desk.Slots; len(s.Tools) > 0 && s.Tool().Name != s.Tools[0].Name {
		s.ChooseTool("")
	} else if len(w.Desk.Selection.All()) > 0 {
		w.Desk.Selection.Set()
	} else {
		s.CanvasOnly = false
	}
}

// Close ends the jobs. Unless the user quit, the runs' journals stay, for the next start to offer.
func (w *Window) Close() {
	w.Desk.Jobs.CancelAll()
	if w.Desk.Slots.Quit {
		w.Desk.Stage.DropRuns()
	}
	for _, closer := range w.Desk.Slots.Closers {
		closer()
	}
}

var (
	dockNames = [desk.Docks]string{"Left", "Right", "Bottom"}
	dockSides = [desk.Docks]imui.Side{imui.Left, imui.Right, imui.Bottom}
)

func (w *Window) dock(dock desk.Dock) {
	slots := w.Desk.Slots
	panel, front := &slots.Layout.Panels[dock], slots.Front(dock)
	if panel.Hidden || front.Name == "" {
		return
	}
	var tabs []desk.Tab
	var names []string
	selected := 0
	for _, t := range slots.Tabs {
		if t.Dock != dock {
			continue
		}
		if t.Name == front.Name {
			selected = len(tabs)
		}
		name := t.Name
		if t.Label != nil {
			name = t.Label()
		}
		tabs, names = append(tabs, t), append(names, name)
	}
	w.c.Panel(dockNames[dock], dockSides[dock], &panel.Size, func() {
		if w.c.Tabs(&selected, names...) {
			panel.Tab = tabs[selected].Name
		}
		tab := tabs[selected]
		w.guard("the "+tab.Name+" tab", func() { w.c.Scope(tab.Name, func() { tab.Show(w.c) }) })
	})
}
