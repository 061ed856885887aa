// Package variants is the toolbar's switch between a scene's variants.
package variants

import (
	"cmp"
	"fmt"
	"slices"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
)

const asWritten = "No variant"

type switcher struct{ *desk.Desk }

// Install adds the switch, which shows once a scene has variants, and its commands.
func Install(d *desk.Desk) {
	s := switcher{d}
	d.Slots.Toolbar = append(d.Slots.Toolbar, s.show)
	d.Slots.Layers = append(d.Slots.Layers, desk.Layer{Over: s.label})
	d.Slots.Commands = append(d.Slots.Commands, s.commands)
}

// names returns the variants that can be shown, after "" for none.
func (s switcher) names() []string {
	scene := s.Stage.Draft().Written()
	if scene.AppliedVariant != "" || len(scene.Variants) == 0 {
		return nil
	}
	return append([]string{""}, scene.Variants.Names()...)
}

func (s switcher) commands() []imui.Command {
	const group = "Edit/Variant"
	draft := s.Stage.Draft()
	var commands []imui.Command
	for _, name := range s.names() {
		title := "Show " + cmp.Or(name, "the scene as written")
		commands = append(commands, imui.Command{Name: title, Group: group, Checked: name == draft.Variant(), Run: func() { s.choose(name) }})
	}
	return append(commands,
		imui.Command{Name: "Edit the variant", Group: group, Checked: draft.ToVariant, Disabled: draft.Variant() == "", Run: s.toggleEditing},
		imui.Command{Name: "New variant…", Group: group, Icon: imui.IconPlus, Disabled: draft.Written().AppliedVariant != "", Run: s.add})
}

func (s switcher) toggleEditing() { s.Stage.Draft().ToVariant = !s.Stage.Draft().ToVariant }

// crowdedOut reports whether the switch has no room, as beside a tool's options. The Edit menu still has it.
func (s switcher) crowdedOut() bool {
	needed := 360.0
	if s.Slots.Tool().Options != nil {
		needed = 900
	}
	return s.Slots.CanvasOnly || s.View.Camera.View.Size().X < needed
}

// label names the variant on the canvas while the switch is not there to.
func (s switcher) label(c *imui.Context, canvas geom.Rect, _ imui.Pointer) {
	if shown := s.Stage.Scene().AppliedVariant; shown != "" && s.crowdedOut() {
		top := canvas.Min.Y + 4
		if s.Slots.Tool().Options != nil {
			top += imui.RowHeight + 8 // below the tool's hint
		}
		r := draw.XYWH(canvas.Max.X-210, top, 200, imui.RowHeight)
		c.Text(r, "Variant: "+shown, imui.Style{Color: assets.Accent, Face: draw.Bold, Size: 12, Align: 1})
	}
}

func (s switcher) show(c *imui.Context) {
	const width = 104
	if s.crowdedOut() {
		return
	}
	draft, names, shown := s.Stage.Draft(), s.names(), s.Stage.Scene().AppliedVariant
	i := slices.Index(names, shown)
	if i < 0 && shown != "" {
		c.Width(width)
		c.Label(shown, imui.Strong)
		c.Tip("Variant " + shown + "\nIts values are written into what is shown, so no other can be chosen.")
		c.Mark("Variant", c.Last(), shown)
	}
	if i < 0 {
		return
	}
	c.Width(width)
	if c.Dropdown("Variant", &i, append([]string{asWritten}, names[1:]...)).Changed {
		s.choose(names[i])
	}
	c.Tip("Variant\nWhat is shown, played and checked.")
	c.Disabled(shown == "", func() {
		if c.IconToggle("Edit the variant", imui.IconEdit, draft.ToVariant) {
			s.toggleEditing()
		}
		c.Tip("Edit the variant\nOn, every value that you change goes to the variant.\nOff, only those do that it already changes.")
	})
}

// choose shows a variant. A run that is playing starts again with it.
func (s switcher) choose(name string) {
	run := s.Stage.Run()
	playing := run != nil && run.Playing && run.Live() && run.Game() == nil
	s.Stop(func() {
		if s.Report(s.Stage.ShowVariant(name)) && playing {
			s.Stage.Play()
		}
	})
}

func (s switcher) add() {
	s.Stop(func() {
		s.Dialogs.AskText("New variant", "", func(name string) error {
			if _, taken := s.Stage.Draft().Written().Variants.Get(name); taken {
				return fmt.Errorf("there is already a variant called %q", name)
			}
			err := s.Stage.Edit("New variant", func(doc *scenes.Document) error {
				return doc.Set([]string{"variants", name}, setting.MapValue())
			})
			if err != nil {
				return err
			}
			err = s.Stage.ShowVariant(name)
			s.Stage.Draft().ToVariant = err == nil
			return err
		})
	})
}
