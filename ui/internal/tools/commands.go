package tools

import (
	"math"
	"slices"
	"strings"

	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/handle"
)

const arrangeGroup = "Edit/Arrange"

// undoable makes some changes as one undo step, or none of them.
func (b *bench) undoable(label string, change func() error) bool {
	b.Stage.Begin(label)
	if err := change(); err != nil {
		b.Stage.Cancel()
		return b.Report(err)
	}
	return b.Report(b.Stage.End())
}

// onSelection returns a command that acts on the selected things. It is off during a drag.
func (b *bench) onSelection(k imui.Command, act func([]arrange.Thing)) imui.Command {
	k.Disabled = len(b.Selection.All()) == 0 || b.Stage.Busy()
	k.Run = func() {
		if things := b.selected(); len(things) > 0 {
			act(things)
		} else if !strings.HasPrefix(b.Selection.Primary(), "archetypes.") {
			b.Dialogs.Toast(imui.Info, "The selection is locked or hidden.")
		}
	}
	return k
}

func (b *bench) editCommands() []imui.Command {
	return []imui.Command{
		b.onSelection(imui.Command{Name: "Cut", Group: "Edit", Chord: "Ctrl+X"}, func(things []arrange.Thing) {
			b.delete("Cut", things)
		}),
		b.onSelection(imui.Command{Name: "Copy", Group: "Edit", Chord: "Ctrl+C", Icon: imui.IconCopy}, b.copy),
		{Name: "Paste", Group: "Edit", Chord: "Ctrl+V", Disabled: b.Stage.Busy(), Run: b.pasteAtMouse},
		b.onSelection(imui.Command{Name: "Duplicate", Group: "Edit", Chord: "Ctrl+D"}, func([]arrange.Thing) {
			b.editing("Duplicate", func() {
				b.paste("Duplicate", arrange.Copy(b.Stage.Unvaried(), b.selected()), func(geom.Vec) geom.Vec { return geom.V(1, -1).Scale(max(1, b.step)) })
			})
		}),
		b.onSelection(imui.Command{Name: "Delete", Group: "Edit", Chord: "Delete", Icon: imui.IconTrash}, func(things []arrange.Thing) { b.delete("Delete", things) }),
		{Name: "Select all", Group: "Edit", Chord: "Ctrl+A", Run: func() {
			b.Slots.ChooseTool("")
			b.Selection.Set(b.enclosed(geom.Around(geom.Vec{}, math.Inf(1)))...)
		}},
	}
}

func (b *bench) arrangeCommands() []imui.Command {
	rotate := func(name, chord string, degrees float64) imui.Command {
		return b.onSelection(imui.Command{Name: name, Group: arrangeGroup, Chord: chord}, func(things []arrange.Thing) {
			degrees := degrees
			if len(things) == 1 && arrange.Upright(b.Stage.Scene(), things[0].Object) {
				degrees = 180
			}
			b.undoable("Rotate "+arrange.Describe(things), func() error { return arrange.Spin(things, b.pivot(things), degrees).Apply(b.Stage, things) })
		})
	}
	mark := func(k imui.Command, marks map[string]bool) imui.Command {
		return b.onSelection(k, func(things []arrange.Thing) {
			if k.Name == "Hide" {
				things = slices.DeleteFunc(things, func(t arrange.Thing) bool { return t.Object == nil })
				if len(things) == 0 {
					b.Dialogs.Toast(imui.Info, "Lights, notes and noises are hidden by turning off their overlays.")
					return
				}
			}
			for _, t := range things {
				marks[t.Root] = true
			}
			b.Selection.Set()
			b.Dialogs.Toast(imui.Info, "To get "+arrange.Describe(things)+" back, choose View, Show and unlock everything.")
		})
	}
	commands := []imui.Command{
		rotate("Rotate left", "R", 90), rotate("Rotate right", "Shift+R", -90),
		mark(imui.Command{Name: "Lock", Group: arrangeGroup, Chord: "L", Icon: imui.IconLock}, b.Selection.Locked),
		mark(imui.Command{Name: "Hide", Group: arrangeGroup, Chord: "H", Icon: imui.IconEyeOff}, b.Selection.Hidden),
	}
	for i, arrow := range []string{"Right", "Up", "Left", "Down"} {
		way := geom.Dir(90 * float64(i))
		commands = append(commands, b.onSelection(imui.Command{Name: "Nudge " + strings.ToLower(arrow), Group: "Nudge", Chord: arrow}, func(things []arrange.Thing) {
			distance := 0.1
			if b.grid {
				distance = b.step
			}
			b.undoable("Nudge "+arrange.Describe(things), func() error { return arrange.Slide(way.Scale(distance)).Apply(b.Stage, things) })
		}))
	}
	return commands
}

// editing calls then in edit mode. In a run it asks first, and offers any other choices.
func (b *bench) editing(verb string, then func(), others ...desk.Choice) {
	if b.Stage.Run() == nil {
		then()
		return
	}
	choices := append([]desk.Choice{{Name: "Stop and " + strings.ToLower(verb), Run: func() { b.Stop(then) }}}, others...)
	b.Dialogs.Ask("Change the scene?", verb+" changes the scene's file, which ends this run.", append(choices, desk.Choice{Name: "Cancel"})...)
}

func (b *bench) copy(things []arrange.Thing) {
	b.cut = cut{}
	b.ui.SetClipboard(arrange.Copy(b.Stage.Unvaried(), things))
}

// cut is the text that was last cut, and what went along with its things.
type cut struct {
	text string
	loss arrange.Loss
}

func (b *bench) delete(verb string, things []arrange.Thing) {
	var others []desk.Choice
	if ids := b.Selection.Objects(); verb == "Delete" && len(ids) > 0 {
		others = append(others, desk.Choice{Name: "Remove from this run", Run: func() {
			for _, t := range things {
				if t.Object != nil {
					b.Report(b.Stage.Do(scenes.Command{Remove: t.Root}))
				}
			}
		}})
	}
	b.editing(verb, func() {
		var loss arrange.Loss
		things, scene := b.selected(), b.Stage.Unvaried()
		if !b.Report(b.Stage.Edit(verb+" "+arrange.Describe(things), func(doc *scenes.Document) (err error) {
			loss, err = arrange.Delete(doc, scene, things)
			return err
		})) {
			return
		}
		b.Selection.Set()
		remedy := "Undo brings it all back."
		if verb == "Cut" {
			b.cut, remedy = cut{arrange.Copy(scene, things), loss}, "Pasting brings it all back."
			b.ui.SetClipboard(b.cut.text)
		}
		if len(loss.Counts) > 0 {
			b.Dialogs.Toast(imui.Warning, "Along with "+arrange.Describe(things)+" went "+strings.Join(loss.Counts, ", ")+". "+remedy)
		}
	}, others...)
}

// pasteAtMouse pastes round the mouse, or in the middle of the view. It shifts by whole steps of the grid, so what was on it stays so.
func (b *bench) pasteAtMouse() {
	text, at := b.ui.Clipboard(), b.View.Camera.Centre
	if b.onLevel {
		at = b.View.Mouse
	}
	b.editing("Paste", func() {
		b.paste("Paste", text, func(middle geom.Vec) geom.Vec {
			return geom.V(handle.RoundTo(at.X-middle.X, b.step), handle.RoundTo(at.Y-middle.Y, b.step))
		})
	})
}

// paste adds the things in a scene's text. shift says how far to move them, given their middle.
func (b *bench) paste(label, text string, shift func(middle geom.Vec) geom.Vec) {
	builder := arrange.Builder{Doc: b.Stage.Draft().Document(), Scene: b.Stage.Unvaried()}
	var differing []string
	restored := true
	if !b.undoable(label, func() error {
		err := b.Stage.Edit(label, func(*scenes.Document) (err error) {
			differing, err = builder.Paste(text)
			return err
		})
		// A system's clipboard may change the line ends.
		if err == nil && strings.ReplaceAll(text, "\r", "") == b.cut.text && b.cut.loss.Awaits(builder.Added) {
			err = b.Stage.Edit(label, func(doc *scenes.Document) (err error) {
				restored, err = b.cut.loss.Restore(doc, b.Stage.Scene())
				return err
			})
			differing = slices.DeleteFunc(differing, b.cut.loss.Changed)
		}
		things := arrange.Find(b.Stage.Frame(), builder.Added...)
		if err != nil || len(things) == 0 {
			return err
		}
		return arrange.Slide(shift(arrange.Bounds(things).Center())).Apply(b.Stage, things)
	}) {
		return
	}
	if !restored {
		b.Dialogs.Toast(imui.Warning, "Some of what went with the cut did not come back, as the scene has changed since.")
	}
	b.Slots.ChooseTool("")
	if b.Selection.Set(builder.Added...); len(differing) > 0 {
		b.Dialogs.Toast(imui.Info, "The pasted objects use this scene's own "+strings.Join(differing, " and ")+", which differs from the copied one.")
	}
}
