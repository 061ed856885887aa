// Package analyst is the window's Analysis tab: coverage, routes, sweeps and
// solving, each with its overlay, and the Hunt tab. All their work is done by jobs, on worlds of
// their own.
package analyst

import (
	"context"

	"sightline/ai/alert"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox/replay"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
)

const (
	tabName   = "Analysis"
	sheetName = "Sweep"
)

// The pages of the tab.
const (
	coveragePage = iota
	routePage
	sweepPage
	solvePage
)

type analyst struct {
	*desk.Desk
	page  int
	draft *model.Draft // that the answers are about
	// base is the run on the stage, and latest the last that was. Neither is ever
	// one that shows an answer, so that looking at an answer changes no question.
	base, latest *model.Run

	coverage coverage
	route    route
	sweep    sweep
	solve    solve
	preview  preview
	hunter   hunter

	afterFrame func() // to run once the other panels have caught up with a change
}

// Install adds the Analysis, Sweep and Hunt tabs, their overlays and their commands.
func Install(d *desk.Desk) {
	a := &analyst{Desk: d}
	a.reset()
	d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: tabName, Dock: desk.Right, Show: a.show},
		desk.Tab{Name: sheetName, Dock: desk.Bottom, Show: a.sweep.showSheet})
	d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: huntTab, Dock: desk.Bottom, Show: a.hunter.show, Label: a.hunter.label})
	d.Slots.Toolbar = append(d.Slots.Toolbar, a.hunter.button)
	d.Slots.Layers = append(d.Slots.Layers, desk.Layer{Under: a.under, Over: a.over})
	d.Slots.Updates = append(d.Slots.Updates, a.update)
	d.Slots.Commands = append(d.Slots.Commands, a.commands)
}

// reset forgets every question and answer, as when another scene is opened.
func (a *analyst) reset() {
	for _, job := range []*model.Job{
		a.coverage.job,
		a.coverage.spot.job,
		a.route.search.job,
		a.sweep.table.job,
		a.solve.solution.job,
		a.preview.job,
		a.hunter.search.job,
	} {
		job.Cancel()
	}
	a.draft = a.Stage.Draft()
	a.coverage = coverage{analyst: a, settings: mapSettings{tier: alert.Combat, span: 60}}
	a.route = route{analyst: a, below: alert.Suspicious, stances: [3]bool{true, true, true}}
	a.sweep = sweep{analyst: a, phases: 4}
	a.solve = solve{analyst: a, aim: 1, tier: alert.Combat, at: 3, tolerance: 0.05}
	a.preview = preview{analyst: a}
	a.hunter = hunter{analyst: a}
}

func (a *analyst) commands() []imui.Command {
	open := func(page int) func() {
		return func() {
			a.page = page
			a.Slots.ShowTab(tabName)
		}
	}
	heatMap := func(name, chord string, measure int) imui.Command {
		showing := &a.coverage.settings.measure
		return imui.Command{Name: name, Group: "Debug/Analysis", Chord: chord, Icon: imui.IconCoverage, Checked: *showing == measure, Run: func() {
			if *showing == measure {
				*showing = noMap
				return
			}
			*showing = measure
			open(coveragePage)()
		}}
	}
	return []imui.Command{
		heatMap("Map the time to detect", "F3", timeMap),
		heatMap("Map the share watched", "F4", shareMap),
		{Name: "Is it fair?", Group: "Debug/Analysis", Chord: "F10", Icon: imui.IconPath, Run: open(routePage)},
		{Name: "Sweep a setting", Group: "Debug/Analysis", Icon: imui.IconChart, Run: open(sweepPage)},
		{Name: "Solve for a setting", Group: "Debug/Analysis", Icon: imui.IconSettings, Run: open(solvePage)},
		a.hunter.command(),
	}
}

func (a *analyst) update(_ *imui.Context, in shell.Input) {
	if a.draft != a.Stage.Draft() {
		a.reset()
	}
	a.followRun()
	a.hunter.followRun()
	a.coverage.update(in.Elapsed)
	a.preview.update()
	if run := a.afterFrame; run != nil {
		a.afterFrame = nil
		run()
	}
}

func (a *analyst) followRun() {
	if !a.Stage.Has(a.latest) {
		a.base, a.latest = nil, nil
	}
	if run := a.Stage.Run(); run == nil {
		a.base = nil
	} else if run.Kind != model.Swept && run.Kind != model.Routed {
		a.base, a.latest = run, run
	}
}

func (a *analyst) show(c *imui.Context) {
	names := []string{"Coverage", "Route", "Sweep", "Solve"}
	c.Flex(1)
	c.Segmented("page", &a.page, names...)
	c.Separator()
	c.Scope(names[a.page], func() {
		c.Scroll("", func() {
			[...]func(*imui.Context){a.coverage.show, a.route.show, a.sweep.show, a.solve.show}[a.page](c)
		})
	})
}

func (a *analyst) showing(page int) bool { return a.page == page && a.Slots.Showing(tabName) }

func (a *analyst) under(l *draw.List, camera render.Camera) {
	if heat := a.coverage.heat; heat != nil {
		heat.Draw(l, camera)
	}
}

func (a *analyst) over(c *imui.Context, canvas geom.Rect, p imui.Pointer) {
	a.route.over(c, canvas)
	a.hunter.over(c, canvas)
	a.coverage.over(c, canvas, p)
}

// options are for the recordings that jobs make, which stay in memory.
func (a *analyst) options() replay.Options {
	return replay.Options{Workers: a.Stage.Options.Workers, Trust: a.Stage.Options.Trust}
}

// recorder makes the recording of an answer.
type recorder func(context.Context, replay.Options) (*replay.Recording, error)

// stage records a run as a job, adds it to the list and shows it, and then calls shown.
func (a *analyst) stage(origin model.Origin, record recorder, shown func(*model.Run)) {
	o := a.options()
	model.Start(a.Jobs, "Opening the run", func(ctx context.Context, job *model.Job) (*replay.Recording, error) {
		o.Progress = func(done, total int) { job.Progress(float64(done) / float64(max(total, 1))) }
		return record(ctx, o)
	}, func(rec *replay.Recording) {
		run := a.Stage.Add(rec, origin)
		a.Stage.Switch(run)
		shown(run)
	})
}

// tierChoice edits a tier above unaware.
func tierChoice(c *imui.Context, name, help string, tier *alert.Tier) {
	c.Property(name, imui.PropertyOptions{Help: help}, func() {
		i := int(*tier) - 1
		c.Dropdown("", &i, tier.Options()[1:])
		*tier = alert.Tier(i + 1)
	})
}
