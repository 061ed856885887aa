package debugger

import (
	"context"
	"fmt"
	"strings"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/ui/imui"
	"sightline/ui/internal/model"
)

// pairing is a recording and the one that it is compared with, as far as each had got.
type pairing struct {
	shown, other         *replay.Recording
	shownLast, otherLast int
}

// result is how a pairing differs over the ticks that both have.
type result struct {
	pairing
	replay.Comparison
	err error
}

func (p pairing) span() (from, to int) {
	return max(p.shown.First(), p.other.First()), min(p.shownLast, p.otherLast)
}

// partial reports whether either run has ticks that the other lacks.
func (p pairing) partial() bool {
	return p.shownLast != p.otherLast || p.shown.First() != p.other.First()
}

func (p pairing) diff(ctx context.Context) (replay.Comparison, error) {
	from, to := p.span()
	if from > to {
		return replay.Diff(ctx, p.other, p.shown) // which says that they share no moment
	}
	// Either may still be growing.
	other, err := p.other.Cut(from, to)
	if err != nil {
		return replay.Comparison{}, err
	}
	shown, err := p.shown.Cut(from, to)
	if err != nil {
		return replay.Comparison{}, err
	}
	return replay.Diff(ctx, other, shown)
}

// compare keeps the result up to date while the run is paused.
func (w *whatIf) compare() {
	run := w.Stage.Run()
	if run == nil || run.Compared() == nil {
		w.compared, w.result = pairing{}, nil
		return
	}
	now := pairing{run.Recording(), ghostOf(run), run.Recording().Last(), ghostOf(run).Last()}
	if now.shown != w.compared.shown || now.other != w.compared.other {
		w.result = nil
	} else if now == w.compared || run.Playing {
		return
	}
	w.compared = now
	model.Start(&w.quiet, "Comparing", func(ctx context.Context, _ *model.Job) (*result, error) {
		c, err := now.diff(ctx)
		return &result{now, c, err}, nil
	}, func(r *result) {
		if w.compared == now {
			w.result = r
		}
	})
}

// doubtful returns the tick from which a pinned run's moves are no longer
// what its agents would do.
func (w *whatIf) doubtful() (int, bool) {
	run := w.Stage.Run()
	if w.result == nil || w.result.err != nil || run == nil || !run.Change.Pinned || run.Compared() != run.Parent {
		return 0, false
	}
	return w.result.FirstTierChange, w.result.FirstTierChange >= 0
}

const doubtfulHelp = "a tier differs, but everyone still moves as they first reacted."

func (w *whatIf) showResult(c *imui.Context, run *model.Run) {
	switch r := w.result; {
	case run.Compared() == nil:
		c.Paragraph("It is compared with no other run. Choose one in the Runs tab.", hint)
	case r == nil || r.shown != run.Recording() || r.other != ghostOf(run) || w.job.Running():
		c.Paragraph("Comparing with "+run.Compared().Name+"…", hint)
	case r.err != nil:
		c.Notice(imui.Warning, r.err.Error(), nil)
	default:
		text := r.subject(run)
		c.Paragraph(text, hint)
		c.Mark("Compared", c.Last(), text)
		w.showDifferences(c, r)
	}
	c.Flow(func() {
		paths := w.Stage.Tuned().Paths()
		labelled(c, imui.Command{Name: "Keep in the scene", Icon: imui.IconCheck, Disabled: len(paths) == 0, Run: func() {
			if w.Report(w.Stage.Keep()) {
				w.Dialogs.Toast(imui.Success, "Kept "+figure.Count(len(paths), "value")+" in the scene")
			}
		}}, "Write the changed values to the scene's file.\n"+w.Stage.Tuned().Describe())
		labelled(c, w.saver.command(), saveHelp)
		labelled(c, w.back(), "Show "+run.Original().Name+". This run stays in the list.")
	})
}

// subject says which runs were compared, and over what time.
func (r *result) subject(run *model.Run) string {
	from, to := r.span()
	text := fmt.Sprintf("%s → %s, compared from %s to %s.", run.Compared().Name, run.Name, seconds(from), seconds(to))
	for _, longer := range []*model.Run{run, run.Compared()} {
		if last := longer.Recording().Last(); last > to {
			text += fmt.Sprintf(" %s goes on to %s, and that part is not compared.", longer.Name, seconds(last))
		}
	}
	return text
}

func (w *whatIf) showDifferences(c *imui.Context, r *result) {
	const listed = 50
	words := strings.NewReplacer("->", "→")
	same := "No outcome changes."
	if _, to := r.span(); r.partial() {
		words = strings.NewReplacer("never ->", "not by "+seconds(to)+" →", "-> never", "→ not by "+seconds(to), "->", "→")
		same = "No outcome changes by " + seconds(to) + "."
	}
	if len(r.Outcomes) == 0 {
		remark{icon: imui.IconInfo, tint: assets.TextDim, text: same}.show(c, "same")
	}
	for i, outcome := range r.Outcomes[:min(len(r.Outcomes), listed)] {
		row := remark{icon: imui.IconFlag, tint: assets.Accent, text: words.Replace(outcome.String()), leadsSomewhere: true}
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
		text := strings.ReplaceAll(first.Text, "->", "→")
		row := remark{icon: imui.IconClock, tint: assets.Accent, title: "First difference", aside: seconds(first.Tick), text: text, leadsSomewhere: true}
		if row.show(c, "first").Clicked {
			w.seek(first.Tick)
		}
	}
	if tick, ok := w.doubtful(); ok {
		text := "From " + seconds(tick) + " " + doubtfulHelp
		if r.shown.Linked() {
			text += " Keep the value and play the game to see what they would do."
		} else {
			text += " Re-simulate to see what they would do."
		}
		remark{icon: imui.IconWarning, tint: assets.Warning, color: assets.TextDim, text: text}.show(c, "doubt")
	} else if r.FirstTierChange >= 0 && (r.shown.Pinned() || r.other.Pinned()) {
		text := "A run with the same moves repeats those of another, whatever its agents sense."
		remark{icon: imui.IconInfo, tint: assets.TextDim, color: assets.TextDim, text: text}.show(c, "doubt")
	}
}

// legend says, on the canvas, which run is in view and which is its ghost.
func (w *whatIf) legend(c *imui.Context, canvas geom.Rect, _ imui.Pointer) {
	run := w.Stage.Run()
	if run == nil || run.Compared() == nil && (run.Kind == model.Played || run.Kind == model.Opened || run.Kind == model.Linked) {
		return
	}
	text := run.Name
	if names := run.Change.Set.Names(); len(names) > 0 {
		text += ": " + strings.Join(names, ", ")
	}
	c.Floating("Fork", canvas, geom.V(1, 0), 250, func() {
		c.Label(text, imui.Style{Size: 12, Color: assets.Accent})
		if tick, ok := w.doubtful(); ok && run.Tick() >= tick {
			c.Label("Moves are still those of "+run.Parent.Name, imui.Style{Size: 11, Color: assets.Warning})
			c.Tip("From " + seconds(tick) + " " + doubtfulHelp)
		} else if run.Compared() != nil {
			c.Label("Outlines show "+run.Compared().Name, imui.Small)
		}
	})
}
