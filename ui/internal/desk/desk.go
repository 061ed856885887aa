// Package desk is what a part of the window is given: the model, a way to talk
// to the user, and the slots that it plugs its tabs, commands and tools into.
package desk

import (
	"errors"
	"fmt"
	"strings"

	"sightline/ai/setting"
	"sightline/render"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/model"
)

// Desk joins the parts of the model. Its pointers never change, so a plugin may keep any of them.
type Desk struct {
	Stage     *model.Stage
	Selection *model.Selection
	View      *model.View
	Jobs      *model.Jobs
	Dialogs   *Dialogs
	Slots     *Slots

	dragging bool // a control has a gesture open
}

// Plugin installs one part of the window, by adding to the desk's Slots.
type Plugin func(*Desk)

// New returns a desk with empty slots, whose messages show in c.
func New(c *imui.Context, stage *model.Stage) *Desk {
	return &Desk{
		Stage: stage, Selection: model.NewSelection(), View: &model.View{Overlays: render.AllOverlays | render.Surfaces},
		Jobs: new(model.Jobs), Dialogs: &Dialogs{ui: c}, Slots: &Slots{Exports: map[string]Export{}},
	}
}

// Report shows an error, if there is one, and reports whether all is well.
func (d *Desk) Report(err error) (ok bool) {
	if err != nil {
		d.Dialogs.Toast(imui.Error, Brief(err))
	}
	return err == nil
}

// Gesture carries out what a control did: it calls change if the value changed,
// and makes one undo step of a whole drag.
func (d *Desk) Gesture(e imui.Edit, label string, change func() error) (err error) {
	// Starting or stopping a run in the middle of a drag ends its gesture, so the rest is another.
	if e.Began || e.Changed && !d.Stage.Busy() {
		d.Stage.Begin(label)
		d.dragging = true
	}
	if e.Changed {
		err = change()
	}
	if e.Ended {
		d.dragging = false
		if ended := d.Stage.End(); err == nil {
			err = ended
		}
	}
	return err
}

// LetGo ends the gesture of a control that went away while it was held. The
// window calls it when a frame ends with nothing held or typed in.
func (d *Desk) LetGo() {
	if d.dragging {
		d.dragging = false
		d.Report(d.Stage.End())
	}
}

// Set is Gesture for one setting. A refusal is shown.
func (d *Desk) Set(e imui.Edit, path string, v setting.Value) {
	d.Report(d.Gesture(e, "Set "+path, func() error { return d.Stage.Set(path, v) }))
}

// Leave calls then, which is about to end the run, once the user has said what
// becomes of the values that were tuned in it. They may also cancel.
func (d *Desk) Leave(then func()) {
	if len(d.Stage.Tuned()) == 0 {
		then()
		return
	}
	run := d.Stage.Run()
	run.Playing = false
	d.Dialogs.Ask("Keep the tuned values?", "These were changed in this run, and are not in the scene:\n"+run.Tuned().Describe(),
		Choice{"Keep", func() {
			if d.Report(d.Stage.Keep()) {
				then()
			}
		}}, Choice{"Discard", func() {
			run.WaiveTuned()
			then()
		}}, Choice{Name: "Cancel"})
}

// Stop goes back to edit mode by way of Leave, and then calls then, which may be nil.
func (d *Desk) Stop(then func()) {
	d.Leave(func() {
		if d.Stage.Stop(); then != nil {
			then()
		}
	})
}

// Restructure is Stop and then [model.Stage.Edit], and shows any error. change is given what the document resolves to.
func (d *Desk) Restructure(label string, change func(*scenes.Document, *scenes.Scene) error) {
	d.Stop(func() {
		if err := d.Stage.Edit(label, func(doc *scenes.Document) error { return change(doc, d.Stage.Scene()) }); err != nil {
			d.Dialogs.Toast(imui.Error, fmt.Sprintf("“%s” would break the scene. %s", label, Cause(err)))
		}
	})
}

// AskName is like Restructure, but first asks for a name, and asks again if that is refused.
func (d *Desk) AskName(title, name string, change func(doc *scenes.Document, scene *scenes.Scene, name string) error) {
	d.Stop(func() {
		d.Dialogs.AskText(title, name, func(typed string) error {
			if typed == name && name != "" {
				return nil
			}
			return d.Stage.Edit(title, func(doc *scenes.Document) error { return change(doc, d.Stage.Scene(), typed) })
		})
	})
}

// Cause returns why a change was refused, without its place in the file.
func Cause(err error) string {
	if problems, ok := errors.AsType[setting.Problems](err); ok && len(problems) > 0 && err.Error() == problems.Error() {
		return problems[0].Message
	}
	return Brief(err)
}

// ShowRecording puts a recording on the stage, paused at a tick. The run that was there stays in the list.
func (d *Desk) ShowRecording(rec *replay.Recording, tick int) { d.Stage.Show(rec).Seek(tick) }

// Brief returns the first line of an error, with a count of the others.
func Brief(err error) string {
	first, rest, more := strings.Cut(strings.TrimSpace(err.Error()), "\n")
	if more {
		return fmt.Sprintf("%s (and %d more)", first, strings.Count(rest, "\n")+1)
	}
	return first
}
