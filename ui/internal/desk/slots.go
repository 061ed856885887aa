package desk

import (
	"slices"

	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
)

// Dock is one of the panels round the canvas.
type Dock uint8

// The docks.
const (
	Left Dock = iota
	Right
	Bottom
	Docks // how many there are
)

// Tab is a page of a dock. Its controls' paths start with its name.
type Tab struct {
	Name string
	Dock Dock
	Show func(c *imui.Context)
	// Label, if set, gives the text to show, as when it holds a count.
	Label func() string
}

// Tool is what the left button does on the canvas. The first one is the default,
// which Escape and starting a run go back to.
type Tool struct {
	Name  string
	Icon  imui.Icon
	Chord string
	Help  string // for its tooltip, and above the canvas while it has no Options
	// EditOnly is for a tool that changes the document's structure: choosing it stops the run.
	EditOnly bool
	// Offered, if set, says whether the open scene has a use for it.
	Offered func() bool
	// Minor tools give up their places in the toolbar when it is short of room.
	Minor bool
	// Use is called every frame while it is chosen, inside the canvas, after the
	// scene and the layers are drawn. The window itself pans and zooms.
	Use func(c *imui.Context, p imui.Pointer)
	// Options, if set, adds a few controls to the bar above the canvas.
	Options func(c *imui.Context)
	// Leave, if set, is called when another tool is chosen.
	Leave func()
}

// Layer draws on the canvas whatever the tool. Either part may be nil.
type Layer struct {
	// Under draws over the floor and under the walls, in points.
	Under func(l *draw.List, camera render.Camera)
	// Over draws over the scene. It may add controls, such as handles and legends.
	Over func(c *imui.Context, canvas geom.Rect, p imui.Pointer)
}

// Slots holds what plugins have added. Append to its lists while installing; they show in order.
type Slots struct {
	Tabs   []Tab
	Tools  []Tool
	Layers []Layer
	// Commands are asked for every frame. Each shows in the palette, in the
	// shortcut sheet if it has a chord, and in the menu that its Group names:
	// File, Edit, View, Run, Debug or Help. "File/Export" is a submenu. Each
	// function's commands are set apart from the others'.
	Commands []func() []imui.Command
	// Transport adds controls to the middle of the toolbar, and Toolbar to the bar above the canvas.
	Transport, Toolbar []func(c *imui.Context)
	// Banners add lasting notices above the canvas.
	Banners []func() []Banner
	// CanvasMenu adds items to the canvas's context menu.
	CanvasMenu []func(c *imui.Context)
	// Updates run first in every frame. in.Elapsed is 0 when a frame is repeated.
	Updates []func(c *imui.Context, in shell.Input)
	// Played run in every frame once the cursor has moved, before anything is shown.
	Played []func()
	// Modals run last in every frame, at the top level.
	Modals []func(c *imui.Context)
	// Saved run each time that the scene has been saved.
	Saved []func()
	// Closers run once, as the window closes.
	Closers []func()

	// SaveRun asks where to write a run, and on success calls then, which may be nil. It is nil if no plugin can.
	SaveRun func(run *model.Run, then func())
	// Open opens a file, once nothing would be lost, and shows a variant of it. It is nil if no plugin can.
	Open func(path, variant string)

	// Exports holds how each scene was last exported, by its absolute path. It is kept from one start to the next.
	Exports map[string]Export
	// CanvasOnly hides the docks and the bars.
	CanvasOnly bool
	// Layout is how the docks stand.
	Layout Layout
	// Title is the window's.
	Title string
	// Quit closes the window, with no questions.
	Quit bool

	tool int
}

// Export says how to export a scene.
type Export struct {
	Path    string  `json:"path"`
	Engine  string  `json:"engine"`
	Scale   float64 `json:"scale"`
	Variant string  `json:"variant"` // or "" for none, or "all"
	OnSave  bool    `json:"on_save"`
}

// Banner is a lasting notice, with buttons.
type Banner struct {
	Name     string // the scope of its buttons
	Severity imui.Severity
	Text     string
	Choices  []Choice
}

// Layout is what the user has done to the window.
type Layout struct {
	Panels [Docks]Panel `json:"panels"`
	Zoom   float64      `json:"zoom"` // of the whole interface
	// Welcomed is set once the first-run hint is closed.
	Welcomed bool `json:"welcomed"`
}

// The range of Layout.Zoom.
const MinZoom, MaxZoom = 0.75, 2

// Panel is the state of a dock.
type Panel struct {
	Size   float64 `json:"size"` // points
	Tab    string  `json:"tab"`
	Hidden bool    `json:"hidden"`
}

// DefaultLayout suits a window of 1280 by 720 points.
func DefaultLayout() Layout {
	return Layout{Zoom: 1, Panels: [Docks]Panel{Left: {Size: 200}, Right: {Size: 330}, Bottom: {Size: 205}}}
}

// MenuItem shows another plugin's command in a menu, if there is one of that name.
func (s *Slots) MenuItem(c *imui.Context, name string) {
	if k, ok := s.command(name); ok {
		k.Chord = Chord(k.Chord)
		c.MenuItem(k)
	}
}

// Do runs another plugin's command, if there is one of that name.
func (s *Slots) Do(name string) {
	if k, ok := s.command(name); ok && !k.Disabled {
		k.Run()
	}
}

func (s *Slots) command(name string) (imui.Command, bool) {
	for _, source := range s.Commands {
		for _, k := range source() {
			if k.Name == name {
				return k, true
			}
		}
	}
	return imui.Command{}, false
}

// DrawUnder draws what the layers show under the walls, such as a heat map.
func (s *Slots) DrawUnder(l *draw.List, camera render.Camera) {
	for _, layer := range s.Layers {
		if layer.Under != nil {
			layer.Under(l, camera)
		}
	}
}

// ShowTab brings a tab to the front.
func (s *Slots) ShowTab(name string) {
	if i := slices.IndexFunc(s.Tabs, func(t Tab) bool { return t.Name == name }); i >= 0 {
		panel := &s.Layout.Panels[s.Tabs[i].Dock]
		panel.Tab, panel.Hidden, s.CanvasOnly = name, false, false
	}
}

// Front returns the tab that a dock shows, or the zero Tab.
func (s *Slots) Front(dock Dock) (front Tab) {
	for _, t := range s.Tabs {
		if t.Dock == dock && (front.Name == "" || t.Name == s.Layout.Panels[dock].Tab) {
			front = t
		}
	}
	return front
}

// Showing reports whether a tab is in view.
func (s *Slots) Showing(name string) bool {
	for dock := range Docks {
		if !s.CanvasOnly && !s.Layout.Panels[dock].Hidden && s.Front(dock).Name == name {
			return true
		}
	}
	return false
}

// Tool returns the chosen tool, or the zero Tool if there is none.
func (s *Slots) Tool() Tool {
	if len(s.Tools) == 0 {
		return Tool{}
	}
	return s.Tools[s.tool]
}

// OfferedTools returns the tools that the open scene has a use for.
func (s *Slots) OfferedTools() []Tool {
	return slices.DeleteFunc(slices.Clone(s.Tools), func(t Tool) bool { return t.Offered != nil && !t.Offered() })
}

// ChooseTool chooses a tool by name. Any other name chooses the default.
func (s *Slots) ChooseTool(name string) {
	was := s.Tool()
	s.tool = max(0, slices.IndexFunc(s.Tools, func(t Tool) bool { return t.Name == name }))
	if was.Leave != nil && was.Name != s.Tool().Name {
		was.Leave()
	}
}
