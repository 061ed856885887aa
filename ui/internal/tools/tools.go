// Package tools is the canvas half of the workbench: selecting and dragging, the
// tools that draw a level, the handles, the clipboard, the ruler and the probe.
package tools

import (
	"slices"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/preset"
	"sightline/ui/internal/shell"
)

// bench is what the tools share.
type bench struct {
	*desk.Desk
	snapping
	ui      *imui.Context
	onLevel bool // the mouse is on the canvas
	running bool // a run was on in the last frame
	cut     cut

	material arrange.Material // of what the tools draw
	walls    string           // the layer of the scene's walls
	surveyed *scenes.Scene    // that walls is of
}

// Install adds the tools, their commands and the snapping controls.
func Install(d *desk.Desk) {
	b := &bench{Desk: d, snapping: snapping{grid: true, vertices: true, step: 0.5}}
	selector, probe, paths := &selector{bench: b}, &probe{bench: b}, newPathTool(b)
	material := &b.material
	tools := slices.Concat(
		[]desk.Tool{selector.tool(), (&wallTool{bench: b, material: material, thickness: 0.4}).tool()}, shapeTools(b, material),
		[]desk.Tool{
			(&platformTool{bench: b, oneWay: true, speed: 2, wait: 1}).tool(), newLadderTool(b),
			(&doorTool{bench: b, width: 1.5}).tool(), (&lightTool{bench: b, radius: 5, beam: 360}).tool(), (&agentTool{bench: b}).tool(),
			newPatrolTool(b), paths.tool(), (&noiseTool{bench: b, radius: 8, time: 1}).tool(), (&ruler{bench: b, speed: 2}).tool(), probe.tool(),
		})
	for i := range tools {
		if tools[i].EditOnly {
			tools[i].Help += "\nIt changes the scene, so it stops a run."
		}
	}
	s := d.Slots
	s.Tools = append(s.Tools, tools...)
	s.Updates = append(s.Updates, b.update)
	s.Layers = append(s.Layers, desk.Layer{Over: b.showMarkers}, desk.Layer{Over: probe.showPinned})
	s.Toolbar = append(s.Toolbar, b.snapControls)
	s.Commands = append(s.Commands, b.editCommands, b.arrangeCommands, b.snapCommands, paths.commands)
	s.CanvasMenu = append(s.CanvasMenu, selector.menu)
}

func (b *bench) update(c *imui.Context, _ shell.Input) {
	b.ui = c
	if tool := b.Slots.Tool(); b.running && b.Stage.Run() == nil && tool.EditOnly {
		b.Dialogs.Toast(imui.Info, "The run is stopped, because the "+tool.Name+" tool changes the scene.")
	}
	if tool := b.Slots.Tool(); tool.Offered != nil && !tool.Offered() {
		b.Slots.ChooseTool("")
	}
	b.running = b.Stage.Run() != nil
	if scene := b.Stage.Draft().Scene(); scene != b.surveyed {
		walls := preset.WallLayer(scene)
		if b.material.Layer == b.walls { // the user has not chosen another
			b.material.Layer = walls
		}
		b.walls, b.surveyed = walls, scene
	}
}

// build adds things to the scene as one undo step, and selects them.
func (b *bench) build(label string, change func(*arrange.Builder) error) bool {
	var builder arrange.Builder
	ok := b.Report(b.Stage.Edit(label, func(doc *scenes.Document) error {
		builder = arrange.Builder{Doc: doc, Scene: b.Stage.Scene()}
		return change(&builder)
	}))
	if ok {
		b.Selection.Set(builder.Added...)
	}
	return ok
}

// span is a drag across the level, between two snapped points.
type span struct {
	from, to geom.Vec
	held     bool
	dragged  bool // far enough for the two to differ
	done     bool // let go in this frame, and not cancelled
}

// track follows the pointer, and reports whether there is anything to show.
func (s *span) track(b *bench, p imui.Pointer) bool {
	s.to = b.cursor(p)
	if p.Pressed || !s.held {
		s.from, s.held = s.to, p.Pressed
	}
	s.done, s.dragged = s.held && p.Released && !p.Cancelled, s.held && p.Dragging && s.to != s.from
	if !s.dragged {
		s.to = s.from
	}
	s.held = s.held && p.Held
	return s.held || s.done || p.Hovered && !p.Cancelled
}

func (s *span) forget() { *s = span{} }

// option shows a number among a tool's options. help is its tooltip.
func option(c *imui.Context, name, help string, value *float64, r imui.Range) imui.Edit {
	caption(c, name)
	c.Width(fitted(c, 62, 52))
	defer c.Tip(help)
	return c.Number(name, value, r)
}

// fitted returns the size of a part of a tool's options, which is smaller in a narrow window.
func fitted(c *imui.Context, usual, narrow float64) float64 {
	if c.Window().Size().X < 1040 {
		return narrow
	}
	return usual
}

func caption(c *imui.Context, text string) {
	if gap := fitted(c, 4, 0); gap > 0 {
		c.Space(gap)
	}
	c.Label(text, imui.Style{Color: assets.TextDim, Size: 12})
}

// choice shows a list of names among a tool's options.
func choice(c *imui.Context, name, help string, chosen *string, names []string) {
	caption(c, name)
	i := slices.Index(names, *chosen)
	if c.Width(fitted(c, 104, 72)); c.Dropdown(name, &i, names).Changed {
		*chosen = names[i]
	}
	c.Tip(help)
}

func metres(least, most float64) imui.Range {
	return imui.Range{Min: least, Max: most, Lowest: least, Highest: 1000, Step: 0.1, Unit: "m"}
}

func (b *bench) materialOptions(c *imui.Context, m *arrange.Material) {
	layers := slices.Clone(b.Stage.Scene().Layers)
	for _, usual := range []string{b.walls, "glass", m.Layer} {
		if !slices.Contains(layers, usual) {
			layers = append(layers, usual)
		}
	}
	choice(c, "layer", "Layer\nWhat sensors know it by: wall stops sight and glass does not. The scene gains it if need be.", &m.Layer, layers)
	option(c, "height", "Height\nLow cover hides only targets no taller than this. 0 hides everything.", &m.Height, metres(0, 3))
}
