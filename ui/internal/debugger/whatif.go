package debugger

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/ui/imui"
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

	fork       *replay.Recording // the last that was made here
	made       replay.Change     // and how
	compared   pairing
	comparison *replay.Comparison // of compared, once it is known
}

// pairing is a recording, as far as it had got, and its original.
type pairing struct {
	original, fork *replay.Recording
	last           int
}

func (w *whatIf) forked() bool { return w.Stage.Run() != nil && w.Stage.Run().Original() != nil }

// showing reports whether the stage has the fork that was made here.
func (w *whatIf) showing() bool { return w.forked() && w.Stage.Run().Recording() == w.fork }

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
	return imui.Command{Name: "Back to the original", Group: "Debug", Icon: imui.IconUndo, Disabled: !w.forked(), Run: func() {
		w.job.Cancel()
		// A fork's changes stay in this panel, but what was tuned after a take-over would be lost.
		if run := w.Stage.Run(); run.Session() != nil {
			w.Leave(run.BackToOriginal)
		} else {
			run.BackToOriginal()
		}
	}}
}

// try forks at once with some values, on top of those of the fork in view.
func (w *whatIf) try(changes model.Tunings) {
	if !w.showing() {
		w.changes, w.at, w.pinned = nil, 0, true
	}
	for _, change := range changes {
		w.put(change)
	}
	w.Slots.ShowTab(whatIfTab)
	w.start()
}

func (w *whatIf) put(change setting.Named[setting.Value]) {
	w.changes = slices.Clone(w.changes)
	if i := slices.IndexFunc(w.changes, func(old setting.Named[setting.Value]) bool { return old.Name == change.Name }); i >= 0 {
		w.changes[i] = change
	} else {
		w.changes = append(w.changes, change)
	}
}

// start forks in the background. A fork made here is replaced, not forked again.
func (w *whatIf) start() {
	run := w.Stage.Run()
	if run == nil {
		return
	}
	run.Playing = false
	base, options := run.Recording(), w.options()
	if w.showing() {
		base = run.Original()
	}
	change := replay.Change{At: min(w.at, base.Last()), Set: setting.Map[setting.Value](w.changes), Pinned: w.pinned}
	w.job = model.Start(w.Jobs, "Forking", func(ctx context.Context, _ *model.Job) (*replay.Recording, error) {
		return base.Fork(ctx, change, options)
	}, func(fork *replay.Recording) {
		switch {
		case run != w.Stage.Run():
			return
		case run.Recording() == base:
			run.DropOriginal()
		case run.Original() == base:
			run.BackToOriginal()
		default:
			return
		}
		fork.SetBookmarks(base.Bookmarks())
		w.fork, w.made = fork, change
		run.ShowFork(fork, change)
	})
}

// compare keeps the comparison with the original up to date while the run is paused.
func (w *whatIf) compare() {
	run := w.Stage.Run()
	if !w.forked() {
		w.compared, w.comparison, w.fork = pairing{}, nil, nil
		return
	}
	now := pairing{run.Original(), run.Recording(), run.Recording().Last()}
	if now.fork != w.compared.fork || now.original != w.compared.original {
		w.comparison = nil
	} else if now == w.compared || run.Playing {
		return
	}
	w.compared = now
	model.Start(&w.quiet, "Comparing", func(ctx context.Context, _ *model.Job) (replay.Comparison, error) {
		return replay.Diff(ctx, now.original, now.fork)
	}, func(c replay.Comparison) {
		if w.compared == now {
			w.comparison = &c
		}
	})
}

// doubtful returns the tick from which a pinned fork's moves are no longer
// what its agents would do.
func (w *whatIf) doubtful() (int, bool) {
	if w.comparison == nil || !w.showing() || !w.made.Pinned {
		return 0, false
	}
	return w.comparison.FirstTierChange, w.comparison.FirstTierChange >= 0
}

const doubtfulHelp = "a tier differs, but everyone still moves as they first reacted."

func (w *whatIf) show(c *imui.Context) {
	run := w.Stage.Run()
	if run == nil {
		c.Paragraph("Play the scene or open a recording. Then change a setting here, and see what would have happened beside what did.", hint)
		return
	}
	c.Scroll("", func() {
		if w.forked() {
			c.Section("Result", imui.SectionOptions{Icon: imui.IconFork}, func() { w.showResult(c) })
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
		labelled(c, w.takeOver(), "Go on live from the cursor, and drive. The original stays as a ghost.")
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
				if w.changes = slices.Delete(slices.Clone(w.changes), i, i+1); w.showing() && len(w.changes) == 0 {
					w.back().Run()
				} else if w.showing() {
					w.start()
				}
			})
		})
	}
}

func (w *whatIf) showManner(c *imui.Context, run *model.Run) {
	again := false
	c.Property("Moves", imui.PropertyOptions{Help: "Same moves: everyone moves as recorded, and only sensing and alerts run afresh.\nRe-simulate: the player's commands are kept, and the agents react anew."}, func() {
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
			if c.ButtonWith("Fork", imui.ButtonStyle{Icon: imui.IconFork, Primary: !w.showing()}) {
				w.at = min(w.at, 1) * run.Tick()
				w.start()
			}
		})
	})
	if again && w.showing() {
		w.start()
	}
}

func (w *whatIf) showResult(c *imui.Context) {
	const listed = 50
	switch r := w.comparison; {
	case r == nil || w.job.Running():
		c.Paragraph("Comparing with the original…", hint)
	case len(r.Outcomes) == 0:
		remark{icon: imui.IconInfo, tint: assets.TextDim, text: "No outcome changes."}.show(c, "same")
		fallthrough
	default:
		for i, outcome := range r.Outcomes[:min(len(r.Outcomes), listed)] {
			row := remark{icon: imui.IconFlag, tint: assets.Accent, text: strings.ReplaceAll(outcome.String(), "->", "→"), leadsSomewhere: true}
			if row.show(c, fmt.Sprint("outcome ", i)).Clicked {
				// The earlier of the two times, of which one may be never.
				tick := min(outcome.A, outcome.B)
				if tick < 0 {
					tick = max(outcome.A, outcome.B)
				}
				w.visit(sandbox.Event{Tick: tick, Object: outcome.Object})
			}
		}
		if more := len(r.Outcomes) - listed; more > 0 {
			c.Label("and "+figure.Count(more, "more outcome"), hint)
		}
		if first := r.First; first != nil {
			row := remark{icon: imui.IconClock, tint: assets.Accent, title: "First difference", aside: seconds(first.Tick), text: strings.ReplaceAll(first.Text, "->", "→"), leadsSomewhere: true}
			if row.show(c, "first").Clicked {
				w.seek(first.Tick)
			}
		}
		if tick, ok := w.doubtful(); ok {
			remark{icon: imui.IconWarning, tint: assets.Warning, color: assets.TextDim, text: "From " + seconds(tick) + " " + doubtfulHelp + " Re-simulate to see what they would do."}.show(c, "doubt")
		}
	}
	c.Flow(func() {
		n := len(w.Stage.Tuned().Paths())
		labelled(c, imui.Command{Name: "Keep in the scene", Icon: imui.IconCheck, Disabled: n == 0, Run: func() {
			if w.Report(w.Stage.Keep()) {
				w.Dialogs.Toast(imui.Success, "Kept "+figure.Count(n, "value")+" in the scene")
			}
		}}, "Write the changed values to the scene's file.")
		labelled(c, w.saver.command(), saveHelp)
		labelled(c, w.back(), "Drop the fork.")
	})
}

// legend says, on the canvas, that a fork is in view.
func (w *whatIf) legend(c *imui.Context, canvas geom.Rect, _ imui.Pointer) {
	if !w.forked() {
		return
	}
	text := "Taken over"
	if w.showing() {
		text = "What if: " + strings.Join(w.made.Set.Names(), ", ")
	}
	c.Floating("Fork", canvas, geom.V(1, 0), 250, func() {
		c.Label(text, imui.Style{Size: 12, Color: assets.Accent})
		if tick, ok := w.doubtful(); ok && w.Stage.Run().Tick() >= tick {
			c.Label("Moves are still the original's", imui.Style{Size: 11, Color: assets.Warning})
			c.Tip("From " + seconds(tick) + " " + doubtfulHelp)
		} else {
			c.Label("Outlines show the original", imui.Small)
		}
	})
}
