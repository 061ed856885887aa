package window

import (
	"image/color"
	"slices"
	"strings"

	"sightline/assets"
	"sightline/render"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
)

var menus = []string{"File", "Edit", "View", "Run", "Debug", "Help"}

// iconStep is the room that one icon takes in a bar.
const iconStep = imui.RowHeight + 4

func (w *Window) toolbar() {
	c, slots := w.c, w.Desk.Slots
	const others = 880 // the menus, the transport and the mode
	room := int((c.Remaining().Size().X - others) / iconStep)
	c.Bar("Toolbar", imui.Top, func() {
		for _, name := range menus {
			if slices.ContainsFunc(w.all, func(k imui.Command) bool { return k.Group == name }) {
				c.Menu(name, func() { w.menu(name) })
			}
		}
		c.Separator()
		c.Scope("Tools", func() { w.tools(room) })
		c.Spacer()
		for _, item := range slots.Transport {
			w.guard("the toolbar", func() { item(c) })
		}
	})
}

// tools shows the tools in so many places. If they do not fit, the minor ones are left to a menu, or else all are.
func (w *Window) tools(room int) {
	c, slots := w.c, w.Desk.Slots
	shown := slots.OfferedTools()
	all := len(shown) <= room
	if !all {
		shown = slices.DeleteFunc(shown, func(t desk.Tool) bool { return t.Minor })
	}
	if !all && len(shown) >= room {
		c.MenuButton("Tool", slots.Tool().Icon, func() { w.menu("Tool") })
		return
	}
	for _, t := range shown {
		if c.IconToggle(t.Name, t.Icon, t.Name == slots.Tool().Name) {
			w.chooseTool(t)
		}
		c.Tip(withChord(t.Name, t.Chord) + "\n" + t.Help)
	}
	if !all {
		icon := imui.IconMore
		if slots.Tool().Minor {
			icon = slots.Tool().Icon
		}
		c.MenuButton("More tools", icon, func() { w.menu("Tool") })
	}
}

func withChord(name, chord string) string {
	if chord == "" {
		return name
	}
	return name + " (" + chord + ")"
}

// menu shows the commands of a group, with a line between those of different plugins.
func (w *Window) menu(group string) {
	shown := false
	var submenus []string
	for _, commands := range w.commands {
		divide := shown
		for _, k := range commands {
			sub, nested := strings.CutPrefix(k.Group, group+"/")
			if k.Group != group && (!nested || slices.Contains(submenus, sub)) {
				continue
			}
			if divide {
				w.c.Separator()
			}
			divide, shown = false, true
			if nested {
				submenus = append(submenus, sub)
				w.c.Menu(sub, func() { w.menu(k.Group) })
			} else {
				w.c.MenuItem(k)
			}
		}
	}
}

func (w *Window) canvasBar() {
	c, slots := w.c, w.Desk.Slots
	others := 700.0 // a tool's options, the hash and the snapping
	if scene := w.Desk.Stage.Scene(); len(scene.Variants) > 0 || scene.AppliedVariant != "" {
		others += 200 // the switch between them
	}
	roomy := c.Remaining().Size().X >= others+float64(len(overlayIcons))*iconStep
	tool := slots.Tool()
	options := func() { c.Scope(tool.Name, func() { tool.Options(c) }) }
	apart := tool.Options != nil && c.Remaining().Size().X < 740 // they get a row of their own
	c.Bar("Canvas bar", imui.Top, func() {
		if tool.Options != nil && !apart {
			options()
			c.Spacer()
		} else {
			c.Flex(1)
			c.Label(tool.Help, imui.Style{Color: assets.TextFaint, Size: 12})
		}
		for _, item := range slots.Toolbar {
			item(c)
		}
		if roomy {
			w.overlayToggles()
		}
		c.MenuButton("Overlays", imui.IconOverlays, func() { w.menu("View/Overlays") })
		if c.IconButton("Fit", imui.IconFit) {
			w.Desk.View.Fit()
		}
		c.Tip("Fit the level (Home)\nThe wheel zooms, and the right or middle button pans.")
	})
	if apart {
		c.Bar("Tool options", imui.Top, options)
	}
}

var overlayIcons = map[render.Overlays]imui.Icon{
	render.Cones: imui.IconCone, render.Casts: imui.IconCast, render.SightLines: imui.IconSightLine, render.Decay: imui.IconDecay,
	render.Sound: imui.IconNoise, render.Light: imui.IconLight, render.Leash: imui.IconLeash, render.Party: imui.IconParty, render.Paths: imui.IconPath,
}

func (w *Window) overlayToggles() {
	view := w.Desk.View
	for i, o := range render.Toggles() {
		if icon, ok := overlayIcons[o.Overlay]; ok {
			if w.c.IconToggle("Show "+strings.ToLower(o.Title), icon, view.Overlays&o.Overlay != 0) {
				view.Overlays ^= o.Overlay
			}
			w.c.Tip(withChord(o.Title, overlayChord(i)) + "\n" + o.Help)
		}
	}
}

// caption shows what the scene says to look for, until it is closed.
func (w *Window) caption() {
	c, text := w.c, w.Desk.Stage.Scene().Caption
	if text == "" || text == w.hidden {
		return
	}
	const mostLines, lineHeight, pad = 3, 15, 5
	style := imui.Style{Color: assets.TextDim, Size: 12}
	width := c.Remaining().Size().X - 44
	lines := draw.Font{Size: style.Size}.AppendLines(nil, text, width)
	if len(lines) > mostLines {
		lines[mostLines-1] = strings.Join(lines[mostLines-1:], " ")
		lines = lines[:mostLines]
	}
	r := c.Next(0, float64(len(lines))*lineHeight+2*pad)
	c.Draw().Rect(r, assets.Canvas)
	c.Scope("Caption", func() {
		c.Area(draw.XYWH(r.Max.X-30, r.Min.Y+1, imui.RowHeight, imui.RowHeight), func() {
			if c.IconButton("Hide the caption", imui.IconClose) {
				w.hidden = text
			}
		})
		for i, line := range lines {
			c.Text(draw.XYWH(r.Min.X+10, r.Min.Y+pad+2+float64(i)*lineHeight, width, lineHeight), line, style)
		}
	})
}

func (w *Window) banners() {
	for _, source := range w.Desk.Slots.Banners {
		w.guard("a banner", func() {
			for _, b := range source() {
				w.c.Scope("Banner/"+b.Name, func() { w.banner(b) })
			}
		})
	}
}

func (w *Window) banner(b desk.Banner) {
	w.c.Notice(b.Severity, b.Text, func() {
		for _, choice := range b.Choices {
			if w.c.Button(choice.Name) && choice.Run != nil {
				choice.Run()
			}
		}
	})
}

// jobs shows the progress of each job, with a button that cancels it.
func (w *Window) jobs() {
	c := w.c
	for _, job := range w.Desk.Jobs.Running() {
		c.Scope(job.Name, func() {
			c.Row(func() {
				c.Progress("progress", job.Share(), job.Name, color.NRGBA{})
				if c.IconButton("Cancel", imui.IconClose) {
					job.Cancel()
				}
			})
		})
	}
}
