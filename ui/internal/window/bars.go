package window

import (
	"image/color"
	"slices"
	"strings"

	"sightline/assets"
	"sightline/ui/imui"
)

var menus = []string{"File", "Edit", "View", "Run", "Debug", "Help"}

// iconStep is the room that one icon takes in a bar.
const iconStep = imui.RowHeight + 4

func (w *Window) toolbar() {
	c, slots := w.c, w.Desk.Slots
	const others = 880 // the menus, the transport and the mode
	roomy := c.Remaining().Size().X >= others+float64(len(slots.Tools))*iconStep
	c.Bar("Toolbar", imui.Top, func() {
		for _, name := range menus {
			if slices.ContainsFunc(w.all, func(k imui.Command) bool { return k.Group == name }) {
				c.Menu(name, func() { w.menu(name) })
			}
		}
		c.Separator()
		c.Scope("Tools", func() { w.tools(roomy) })
		c.Spacer()
		for _, item := range slots.Transport {
			item(c)
		}
	})
}

func (w *Window) tools(roomy bool) {
	c, slots := w.c, w.Desk.Slots
	if !roomy {
		c.MenuButton("Tool", slots.Tool().Icon, func() { w.menu("Tool") })
		return
	}
	for _, t := range slots.Tools {
		if c.IconToggle(t.Name, t.Icon, t.Name == slots.Tool().Name) {
			w.chooseTool(t)
		}
		c.Tip(withChord(t.Name, t.Chord) + "\n" + t.Help)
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
			if divide, shown = false, true; nested {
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
	c.Bar("Canvas bar", imui.Top, func() {
		tool := slots.Tool()
		if tool.Options != nil {
			c.Scope(tool.Name, func() { tool.Options(c) })
			c.Spacer()
		} else {
			c.Flex(1)
			c.Label(tool.Help, imui.Style{Color: assets.TextFaint, Size: 12})
		}
		for _, item := range slots.Toolbar {
			item(c)
		}
		c.MenuButton("Overlays", imui.IconOverlays, func() { w.menu("View/Overlays") })
		if c.IconButton("Fit", imui.IconFit) {
			w.Desk.View.Fit()
		}
		c.Tip("Fit the level (Home)\nThe wheel zooms, and the right or middle button pans.")
	})
}

func (w *Window) banners() {
	c := w.c
	for _, source := range w.Desk.Slots.Banners {
		for _, b := range source() {
			c.Scope("Banner/"+b.Name, func() {
				c.Notice(b.Severity, b.Text, func() {
					for _, choice := range b.Choices {
						if c.Button(choice.Name) && choice.Run != nil {
							choice.Run()
						}
					}
				})
			})
		}
	}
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
