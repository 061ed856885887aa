package analyst

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/chart"
	"sightline/ui/internal/hunt"
	"sightline/ui/internal/model"
)

const huntTab = "Hunt"

// What a hunt goes through.
const (
	theScene = iota
	theRun
	everyVariant
)

// hunter is the Hunt tab, and its pins on the canvas.
type hunter struct {
	*analyst
	through int
	seed    float64
	// base and latest are as the analyst's, but are never a finding's run or one that was made from it.
	base, latest *model.Run

	search task[hunted]
	chosen *hunt.Finding
}

type hunted struct {
	*hunt.Report
	all    []*hunt.Finding // the new ones first
	opened map[*hunt.Finding]*model.Run
}

func (h *hunter) followRun() {
	if !h.Stage.Has(h.latest) {
		h.base, h.latest = nil, nil
	}
	if run := h.analyst.base; run == nil {
		h.base = nil
	} else if run.Original().Kind != model.Hunted {
		h.base, h.latest = run, run
	}
}

func (h *hunter) command() imui.Command {
	return imui.Command{Name: "Hunt for faults", Group: "Debug/Analysis", Icon: imui.IconSearch, Run: func() {
		// What is on the stage says what is meant: a playtest or a game is watched, and anything else is played.
		if run := h.base; run != nil && (run.Kind == model.Opened || run.Kind == model.Linked) {
			h.through = theRun
		} else if h.through == theRun {
			h.through = theScene
		}
		h.Slots.ShowTab(huntTab)
		h.start()
	}}
}

func (h *hunter) button(c *imui.Context) {
	// Where the bar is full, the tab and the menu still have it.
	if h.Slots.Tool().Options != nil || c.Window().Size().X < 1100 {
		return
	}
	if c.ButtonWith("Hunt", imui.ButtonStyle{Icon: imui.IconSearch, On: h.search.job.Running()}) {
		h.command().Run()
	}
	c.Tip("Hunt for faults\nSeeded players look for leaks, ambushes, slips, stuck guards, flicker and safe spots.")
}

func (h *hunter) label() string {
	if done := h.search.answer; done != nil {
		return fmt.Sprintf("%s (%d)", huntTab, len(slices.DeleteFunc(slices.Clone(done.all), func(f *hunt.Finding) bool { return h.reason(f) != "" })))
	}
	return huntTab
}

// reason returns why the scene, as it is now, accepts a finding. It is empty if it does not.
func (h *hunter) reason(f *hunt.Finding) string { return f.ReasonIn(&h.Stage.Draft().Scene().Hunt) }

func (h *hunter) topic() topic {
	switch {
	case h.through == theRun && h.latest != nil:
		rec, rules := h.latest.Recording(), h.Stage.Draft().Scene().Hunt
		return topic{h.latest.Name, topicKey{run: rec, last: rec.Last(), question: fmt.Sprint(rules.Slit, rules.Warning, rules.SeeThrough)}}
	case h.through == everyVariant:
		about := topicOf(h.Stage.DraftWith(nil), fmt.Sprint("variants ", h.seed))
		about.name = "the scene and its variants"
		return about
	}
	return topicOf(h.Stage.DraftWith(h.base), fmt.Sprint(h.seed))
}

// subjects returns a function with which a job gets what to hunt through.
func (h *hunter) subjects() func() ([]hunt.Subject, error) {
	level, written := h.Stage.DraftWith(h.base), h.Stage.Draft().Written()
	switch {
	case h.through == theRun && h.latest != nil:
		rec, rules := h.latest.Recording(), &h.Stage.Draft().Scene().Hunt
		first, last := rec.First(), rec.Last()
		return func() ([]hunt.Subject, error) {
			still, err := rec.Cut(first, last) // a live run goes on growing
			return []hunt.Subject{{Name: "run", Source: replay.Source{Scene: rec.Scene(), Recording: still}, Rules: rules}}, err
		}
	case h.through == everyVariant:
		return func() (all []hunt.Subject, err error) {
			for _, name := range append([]string{""}, written.Variants.Names()...) {
				scene, err := written.WithVariant(name)
				if err != nil {
					return nil, err
				}
				all = append(all, hunt.Subject{Name: "scene", Variant: name, Source: replay.Source{Scene: scene}})
			}
			return all, nil
		}
	}
	return func() ([]hunt.Subject, error) {
		return []hunt.Subject{{Name: "scene", Source: replay.Source{Scene: level.Scene()}}}, nil
	}
}

func (h *hunter) start() {
	o, subjects := h.options(), h.subjects()
	question := hunt.Hunt{Seed: uint64(h.seed), Workers: o.Workers, Trust: o.Trust}
	h.search.start(h.analyst, "Hunt", h.topic(), func(ctx context.Context, job *model.Job) (_ *hunted, err error) {
		if question.Subjects, err = subjects(); err != nil {
			return nil, err
		}
		question.Progress = job.Progress
		report, err := question.Run(ctx)
		if err != nil {
			return nil, err
		}
		return &hunted{report, slices.Concat(report.Findings, report.Accepted), map[*hunt.Finding]*model.Run{}}, nil
	}, func(*hunted) { h.chosen = nil })
}

func (h *hunter) show(c *imui.Context) {
	room := c.Remaining()
	if done := h.search.answer; done != nil && h.chosen != nil {
		side := imui.Cut(&room, imui.Right, min(room.Size().X*0.42, 460))
		imui.Cut(&room, imui.Right, 10)
		c.Area(side, func() { c.Scope("Finding", func() { h.showFinding(c, done, h.chosen) }) })
	}
	c.Area(room, func() {
		c.Row(func() { h.showControls(c) })
		switch done := h.search.answer; {
		case h.search.problem != "":
			c.Notice(imui.Error, h.search.problem, nil)
		case done == nil:
			c.Paragraph("Seeded players sneak, sprint and kite through the level. Each fault that they meet is listed here, with a recording that shows it.", imui.Dim)
		default:
			h.showList(c, done)
		}
	})
}

func (h *hunter) showControls(c *imui.Context) {
	if h.search.job.Running() {
		progress(c, h.search.job)
		return
	}
	if c.ButtonWith("Start", imui.ButtonStyle{Text: "Hunt", Icon: imui.IconSearch, Primary: true}) {
		h.start()
	}
	choices, names := []int{theScene}, []string{"the scene"}
	if h.latest != nil {
		choices, names = append(choices, theRun), append(names, "the run")
	}
	if len(h.Stage.Draft().Written().Variants) > 0 {
		choices, names = append(choices, everyVariant), append(names, "every variant")
	}
	chosen := max(0, slices.Index(choices, h.through))
	c.Width(120)
	c.Dropdown("through", &chosen, names)
	c.Tip("What to hunt through\nPlayers play a scene. A run, such as a playtest or a linked game, is watched as it was played.")
	h.through = choices[chosen]
	if h.through != theRun {
		c.Label("seed", imui.Dim)
		c.Width(56)
		c.Number("seed", &h.seed, imui.Range{Min: 0, Max: 9999, Whole: true})
		h.seed = max(0, h.seed)
	}
	if c.Spacer(); h.search.answer != nil && c.IconButton("Clear the findings", imui.IconClose) {
		h.search.answer, h.chosen = nil, nil
	}
}

func (h *hunter) showList(c *imui.Context, done *hunted) {
	style, stale := imui.Small, h.search.stale(h.topic())
	if stale != "" {
		style.Color = assets.Warning
	}
	c.Label(strings.TrimSpace(fmt.Sprintf("For %s, in %s. %s", h.search.about.name, figure.Count(done.Runs(), "run"), stale)), style)
	c.Mark("Subject", c.Last(), h.search.about.name)
	if note := done.Files[0].Note; note != "" {
		c.Label("Note: "+note+".", imui.Small)
	}
	if len(done.all) == 0 {
		c.Row(func() {
			c.Icon(imui.IconCheck, assets.Success)
			c.Label("The hunt found nothing.", imui.Dim)
		})
	}
	c.Scroll("findings", func() {
		for i, f := range done.all {
			if h.showRow(c, i+1, f) {
				h.open(done, f)
			}
		}
	})
}

// look returns a word and a colour for a finding.
func (h *hunter) look(f *hunt.Finding) (string, color.NRGBA) {
	if h.reason(f) != "" {
		return "accepted", assets.TextDim
	}
	return strings.ReplaceAll(f.Kind, "_", " "), assets.Error
}

// showRow shows a finding's number, kind and whole sentence, and reports whether it was clicked.
func (h *hunter) showRow(c *imui.Context, number int, f *hunt.Finding) bool {
	const size, leading, pad, gutter = 12, 16, 3, 100
	lines := draw.Font{Size: size}.AppendLines(nil, f.Sentence, c.Remaining().Size().X-gutter-2*pad-1)
	r := c.Next(0, float64(len(lines)*leading+2*pad))
	p := c.Interact("finding "+strconv.Itoa(number), r, 0)
	if p.Hovered {
		c.SetCursor(imui.CursorHand)
	}
	if p.Hovered || f == h.chosen {
		c.Draw().RoundRect(r, 4, assets.Raised)
	}
	r = r.Grow(-pad)
	kind, tint := h.look(f)
	head := imui.Cut(&r, imui.Left, gutter)
	c.Text(imui.Cut(&head, imui.Top, leading), fmt.Sprintf("%d  %s", number, kind), imui.Style{Size: size, Face: draw.Bold, Color: tint})
	for _, line := range lines {
		c.Text(imui.Cut(&r, imui.Top, leading), line, imui.Style{Size: size})
	}
	return p.Clicked
}

func (h *hunter) showFinding(c *imui.Context, done *hunted, f *hunt.Finding) {
	run, reason := h.Stage.Run(), h.reason(f)
	c.Flow(func() {
		if f.Mend != nil {
			if c.ButtonWith("What if", imui.ButtonStyle{Icon: imui.IconFork, Primary: true}) {
				h.tryMend(done, f)
			}
			c.Tip("Play this run again with the mend\nKeep the tuned values to write it in the scene.")
		}
		if c.ButtonWith("Save as check", imui.ButtonStyle{Icon: imui.IconSave}) {
			if run == nil || run.Original() != done.opened[f] {
				h.open(done, f)
			}
			h.afterFrame = func() { h.Slots.Do("Save as check…") }
		}
		c.Tip("Keep this moment as a small scene with checks\nAfter What if, it is one that fails without the mend.")
		if reason == "" && c.ButtonWith("Accept", imui.ButtonStyle{Icon: imui.IconCheck}) {
			h.accept(f)
		} else if reason == "" {
			c.Tip("Say in the scene that this is intended\nIt then fails no hunt.")
		}
	})
	c.Scroll("", func() {
		if reason != "" {
			c.Paragraph("Accepted: "+reason, imui.Dim)
		}
		if others := f.Others(); others != "" {
			c.Paragraph("The same goes for "+others+".", imui.Dim)
		}
		if f.Mend != nil {
			c.Paragraph("The run was played again with this, and the fault was gone:", imui.Dim)
			c.Paragraph(f.Mend.String(), imui.Plain)
		} else if reason == "" {
			c.Paragraph("The hunt knows of no setting that mends it.", imui.Dim)
		}
		if f.Variant != "" {
			c.Paragraph("This run is in the variant "+f.Variant+".", imui.Dim)
		}
	})
}

// open shows a finding's run at its moment, and asks why.
func (h *hunter) open(done *hunted, f *hunt.Finding) {
	if !h.Stage.Has(done.opened[f]) {
		done.opened[f] = h.Stage.Add(f.Run, model.Origin{Kind: model.Hunted, Name: fmt.Sprintf("Finding %d", slices.Index(done.all, f)+1)})
	}
	h.chosen = f
	h.Stage.Switch(done.opened[f])
	done.opened[f].Seek(f.Tick)
	h.Selection.Set(slices.DeleteFunc([]string{f.Object, f.Target}, func(id string) bool { return id == "" })...)
	h.View.Reveal(f.Position)
	h.Slots.ShowTab(huntTab)
	h.Slots.ShowTab("Why")
}

func (h *hunter) tryMend(done *hunted, f *hunt.Finding) {
	h.open(done, f)
	parent, o := done.opened[f], h.options()
	model.Start(h.Jobs, "Forking", func(ctx context.Context, _ *model.Job) (*replay.Recording, error) {
		return f.Run.Fork(ctx, f.Mend.Change, o)
	}, func(fork *replay.Recording) {
		if h.Stage.Run() == parent {
			h.Stage.Switch(h.Stage.Fork(parent, fork, f.Mend.Change))
			h.Slots.ShowTab("What if")
		}
	})
}

func (h *hunter) accept(f *hunt.Finding) {
	h.Stop(func() {
		h.Dialogs.AskText("Why is this intended?", "", func(reason string) error {
			reason = strings.TrimSpace(reason)
			if reason == "" {
				return errors.New("give a reason, for whoever reads the scene next")
			}
			fresh := h.search.stale(h.topic()) == ""
			err := h.Stage.Edit("Accept a finding", func(d *scenes.Document) error { return f.Accept(d, reason) })
			if fresh {
				h.search.about = h.topic()
			}
			return err
		})
	})
}

// over draws a pin for each finding. Heads that would cover each other fan out to the right.
func (h *hunter) over(c *imui.Context, canvas geom.Rect) {
	done := h.search.answer
	if done == nil {
		return
	}
	if h.Slots.Showing(huntTab) {
		chart.DrawNoticed(c.Draw(), h.View.Camera, done.Noticed)
	}
	var heads []geom.Rect
	for i, f := range done.all {
		at, number := h.View.Camera.ToScreen(f.Position), strconv.Itoa(i+1)
		head := chart.PinHead(at)
		for slices.ContainsFunc(heads, head.Overlaps) {
			head = geom.Around(head.Center().Add(geom.V(23, 0)), head.Size().X/2)
		}
		heads = append(heads, head)
		if !canvas.Holds(head) {
			continue
		}
		kind, tint := h.look(f)
		p := c.Interact("Pin "+number, head, 0)
		if p.Hovered {
			c.SetCursor(imui.CursorHand)
		}
		c.TipAt(head, kind+"\n"+f.Sentence)
		h.View.Cover(head)
		chart.DrawPin(c.Draw(), at, head, number, tint, f == h.chosen)
		if p.Clicked {
			h.open(done, f)
		}
	}
}
