package debugger

import (
	"context"
	"slices"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/sandbox/replay"
	"sightline/ui/imui"
	"sightline/ui/internal/caveat"
	"sightline/ui/internal/model"
)

// whatIf is the panel that forks the recording with other settings.
type whatIf struct {
	*session
	saver *saver

	picker  picker
	changes model.Tunings
	pinned  bool
	at      int // the tick that the changes apply from
	job     *model.Job
	caveats caveat.Cache

	listed *model.Run // the run on the stage when the changes were last taken from it

	compared pairing // as last asked for
	result   *result // of the two runs that are in view, once it is known
}

// forked reports whether the run on the stage is a fork, whose changes are the ones listed.
func (w *whatIf) forked() bool { return w.Stage.Run() != nil && w.Stage.Run().Kind == model.Forked }

// follow lists the changes of the run on the stage, so that none carries over from another.
func (w *whatIf) follow() {
	run := w.Stage.Run()
	if run == w.listed {
		return
	}
	w.job.Cancel()
	w.listed, w.changes, w.at, w.pinned = run, nil, 0, true
	if w.forked() {
		w.changes, w.at, w.pinned = model.Tunings(run.Change.Set), run.Change.At, run.Change.Pinned
	}
}

func (w *whatIf) commands() []imui.Command {
	return []imui.Command{
		{Name: "What if…", Group: "Debug", Chord: "F8", Icon: imui.IconFork, Run: func() { w.Slots.ShowTab(whatIfTab) }},
		w.takeOver(), w.back(),
	}
}

func (w *whatIf) takeOver() imui.Command {
	run := w.Stage.Run()
	return imui.Command{Name: "Take over here", Group: "Debug", Chord: "Ctrl+T", Icon: imui.IconKeyboard, Disabled: run == nil || run.Live(), Run: func() {
		if w.Report(run.TakeOver()) {
			w.Dialogs.Toast(imui.Info, "The run is live from "+seconds(run.Tick())+". Press Space to play, and drive with W, A, S and D.")
		}
	}}
}

func (w *whatIf) back() imui.Command {
	run := w.Stage.Run()
	return imui.Command{Name: "Back to the original", Group: "Debug", Icon: imui.IconUndo, Disabled: run == nil || run.Original() == run, Run: func() {
		w.Stage.Switch(run.Original())
	}}
}

// try forks at once with some values, on top of those of the fork in view.
func (w *whatIf) try(changes model.Tunings) {
	w.follow()
	if !w.forked() {
		w.changes, w.at, w.pinned = nil, 0, true
	}
	for _, change := range changes {
		w.put(change)
	}
	w.Slots.ShowTab(whatIfTab)
	w.start()
}

// tryFrom is try for values that have been played from a tick, on top of the run in view as it is.
func (w *whatIf) tryFrom(tick int, changes model.Tunings) {
	w.follow()
	if !w.forked() {
		w.changes, w.at = nil, tick
	}
	for _, change := range changes {
		w.put(change)
	}
	w.Slots.ShowTab(whatIfTab)
	w.start()
}

// put lists a change. One that acts on who falls is re-simulated, since the same moves would show the same fall.
func (w *whatIf) put(change setting.Named[setting.Value]) {
	_, listed := setting.Map[setting.Value](w.changes).Get(change.Name)
	if !listed && caveat.Moves(w.Stage.Scene(), change.Name) {
		w.pinned = false
	}
	w.changes = slices.Clone(w.changes)
	if i := slices.IndexFunc(w.changes, func(old setting.Named[setting.Value]) bool { return old.Name == change.Name }); i >= 0 {
		w.changes[i] = change
	} else {
		w.changes = append(w.changes, change)
	}
}

// start forks in the background. A fork is not forked again: the new one is of its parent, beside it in the list.
func (w *whatIf) start() {
	run := w.Stage.Run()
	if run == nil {
		return
	}
	run.Playing = false
	parent := run
	if w.forked() && run.Parent != nil {
		parent = run.Parent
	}
	base, options := parent.Recording(), w.options()
	change := replay.Change{Set: setting.Map[setting.Value](w.changes), Pinned: w.pinned, Hold: true}
	change.At = min(max(w.at, base.Earliest(change.Set)), base.Last())
	w.job = model.Start(w.Jobs, "Forking", func(ctx context.Context, _ *model.Job) (*replay.Recording, error) {
		return base.Fork(ctx, change, options)
	}, func(fork *replay.Recording) {
		if run == w.Stage.Run() {
			fork.SetBookmarks(run.Recording().Bookmarks())
			w.Stage.Switch(w.Stage.Fork(parent, fork, change))
		}
	})
}

func (w *whatIf) show(c *imui.Context) {
	run := w.Stage.Run()
	if run == nil {
		c.Paragraph("Play the scene or open a recording. Then change a setting here, and see what would have happened beside what did.", hint)
		return
	}
	c.Scroll("", func() {
		if run.Compared() != nil || w.forked() {
			c.Section("Result", imui.SectionOptions{Icon: imui.IconFork}, func() { w.showResult(c, run) })
		}
		c.Section("Changes", imui.SectionOptions{Icon: imui.IconSettings}, func() {
			w.showChanges(c)
			w.showManner(c, run)
		})
		c.Section("Add a change", imui.SectionOptions{Icon: imui.IconPlus}, func() {
			if change, ok := w.picker.show(c, w.session); ok {
				w.put(change)
				w.start()
			}
		})
		labelled(c, w.takeOver(), "Go on live from the cursor, and drive. This run stays in the list, and shows as a ghost.")
	})
}

func (w *whatIf) showChanges(c *imui.Context) {
	if len(w.changes) == 0 {
		c.Paragraph("None yet. Add one below, or click a value in the Why panel.", hint)
	}
	for i, change := range w.changes {
		c.Scope(change.Name, func() {
			c.Row(func() {
				c.Flex(3)
				c.Label(change.Name, imui.Style{Size: 12})
				c.Flex(2)
				if value, ok := valueField(c, w.session, change.Name, change.Value); ok {
					w.put(setting.Named[setting.Value]{Name: change.Name, Value: value})
					w.start()
				}
				if !c.IconButton("Remove", imui.IconClose) {
					return
				}
				w.changes = slices.Delete(slices.Clone(w.changes), i, i+1)
				if parent := w.Stage.Run().Parent; w.forked() && len(w.changes) == 0 && parent != nil {
					w.Stage.Switch(parent)
				} else if w.forked() {
					w.start()
				}
			})
			if doubt := w.notInForce(change); doubt != "" {
				remark{icon: imui.IconWarning, tint: assets.Warning, text: doubt}.show(c, "not in force")
			}
		})
	}
}

// notInForce says why a change does less than it seems to, if it does.
func (w *whatIf) notInForce(change setting.Named[setting.Value]) string {
	if doubt := w.replacedAtCursor(change); doubt != "" {
		return doubt
	}
	rec := w.Stage.Run().Recording()
	trial := caveat.Trial{Scene: rec.Scene(), Path: change.Name, At: max(w.at, rec.First()), Pinned: w.pinned || rec.Pinned() || rec.Linked()}
	if w.at > 0 {
		trial.Scene = w.Stage.Scene() // which has what was spawned
	}
	return w.caveats.Sentences(trial, setting.Map[setting.Value](w.changes).Names())
}

func (w *whatIf) replacedAtCursor(change setting.Named[setting.Value]) string {
	run := w.Stage.Run()
	if !w.forked() || run.Tick() < run.Change.At {
		return ""
	}
	made, listed := run.Change.Set.Get(change.Name)
	now, err := w.Stage.Scene().Lookup(change.Name)
	// Only a plain value reads back as it was given.
	plain := made.Form == now.Value.Form && made.Form != setting.IsMap && made.Form != setting.IsList
	if !listed || err != nil || !plain || made.Equal(now.Value) {
		return ""
	}
	return "At the cursor it is " + now.Value.String() + ": the scene's script or one of its rules has set it since."
}

func (w *whatIf) showManner(c *imui.Context, run *model.Run) {
	again := false
	c.Property("Moves", imui.PropertyOptions{Help: "Same moves: everyone moves as recorded, and only sensing and alerts run afresh.\nRe-simulate: the player's commands are kept, and the agents react anew."}, func() {
		if run.Recording().Linked() {
			c.Label("The game's", hint)
			return
		}
		i := map[bool]int{false: 1}[w.pinned]
		if c.Segmented("", &i, "Same", "Re-simulate").Changed {
			w.pinned, again = i == 0, true
		}
	})
	c.Property("From", imui.PropertyOptions{Help: "When the changes take effect."}, func() {
		i := min(w.at, 1)
		if c.Segmented("", &i, "Start", "Cursor").Changed {
			w.at, again = i*run.Tick(), true
		}
	})
	c.Row(func() {
		if c.Flex(1); w.at > 0 {
			c.Label("From "+seconds(w.at), hint)
		} else {
			c.Label("As if the scene had said so", hint)
		}
		c.Disabled(len(w.changes) == 0, func() {
			if c.ButtonWith("Fork", imui.ButtonStyle{Icon: imui.IconFork, Primary: !w.forked()}) {
				w.at = min(w.at, 1) * run.Tick()
				w.start()
			}
		})
	})
	if again && w.forked() {
		w.start()
	}
}
