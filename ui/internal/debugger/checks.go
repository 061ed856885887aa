package debugger

import (
	"context"
	"fmt"
	"strings"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/sandbox/check"
	"sightline/sandbox/explain"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// checks is the tab that lists the scene's expect lines and their results.
type checks struct {
	*session
	saver *saver

	asked    replay.Source
	job      *model.Job
	report   report
	selected int
	width    float64 // of the details
}

// report is the results, and what they are of.
type report struct {
	source  replay.Source
	results []check.Result
	err     error
}

func (k *checks) commands() []imui.Command { return []imui.Command{k.runCommand(), k.saver.command()} }

func (k *checks) runCommand() imui.Command {
	return imui.Command{Name: "Run checks", Group: "Debug", Chord: "F5", Icon: imui.IconPlay, Run: func() {
		k.Slots.ShowTab(checksTab)
		k.asked = replay.Source{}
	}}
}

// source returns what is checked: a finished recording as it was observed, and
// otherwise the scene from its start, with any values that were tuned.
func (k *checks) source() (replay.Source, replay.Change) {
	if run := k.Stage.Run(); run != nil && run.Session() == nil {
		return k.Stage.Source(), replay.Change{}
	}
	return replay.Source{Scene: k.Stage.Draft().Scene()}, replay.Change{Set: setting.Map[setting.Value](k.Stage.Tuned())}
}

// refresh runs the checks again when what they are of has changed.
func (k *checks) refresh() {
	source, change := k.source()
	if source == k.asked || k.Stage.Busy() {
		return
	}
	k.job.Cancel()
	if k.asked = source; len(source.Scene.Expect) == 0 {
		k.report = report{}
		return
	}
	options := k.options()
	k.job = model.Start(k.Jobs, "Checking", func(ctx context.Context, _ *model.Job) (r report, _ error) {
		r.source = source
		for _, tuned := range change.Set {
			if r.source.Scene, r.err = r.source.Scene.Set(tuned.Name, tuned.Value); r.err != nil {
				return r, nil
			}
		}
		r.results, r.err = check.Run(ctx, r.source, replay.Change{}, options)
		return r, nil
	}, func(r report) {
		k.report, k.selected = r, 0
		for i := len(r.results) - 1; i >= 0; i-- {
			if !r.results[i].Passed {
				k.selected = i
			}
		}
	})
}

func (k *checks) show(c *imui.Context) {
	k.refresh()
	results := k.report.results
	if k.width == 0 {
		k.width = 440
	}
	if k.selected < len(results) {
		c.Panel("Result", imui.Right, &k.width, func() { c.Scroll("", func() { k.details(c, results[k.selected]) }) })
	}
	c.Row(func() {
		labelled(c, k.runCommand(), "They also run by themselves when the scene changes.")
		labelled(c, k.saver.command(), saveHelp)
		text, style := k.summary()
		c.Flex(1)
		c.Label(text, style)
		c.Mark("Summary", c.Last(), text)
	})
	if k.report.err != nil {
		c.Notice(imui.Error, desk.Brief(k.report.err), nil)
	} else if len(results) == 0 && !k.job.Running() {
		c.Paragraph("This scene has no expect lines. Go to a moment of a run and choose Save as check, or write one, such as:  expect: [{object: gus, never_exceeds: suspicious}]", hint)
	}
	c.List("lines", len(results), k.selected, func(i int) {
		item := imui.ItemOptions{Label: results[i].Name, Selected: i == k.selected}
		item.Icon, item.Tint = verdict(results[i].Passed)
		p := c.Item("check", item)
		if p.Clicked {
			k.selected = i
		}
		if p.DoubleClicked {
			k.visitResult(results[i])
		}
	})
}

func (k *checks) summary() (string, imui.Style) {
	style := imui.Style{Size: 12, Align: 1, Color: assets.TextDim}
	suite := check.Suite{Results: k.report.results}
	switch n, failed := len(suite.Results), suite.Failures(); {
	case k.job.Running():
		return "Checking…", style
	case n == 0:
		return "", style
	case failed > 0:
		style.Color = assets.Error
		return fmt.Sprintf("%d of %d failed", failed, n), style
	default:
		style.Color = assets.Success
		return fmt.Sprintf("%d of %d passed", n, n), style
	}
}

func (k *checks) details(c *imui.Context, r check.Result) {
	row := remark{text: r.Message, title: "Go to " + seconds(r.Tick), leadsSomewhere: true}
	if row.icon, row.tint = verdict(r.Passed); r.Pos.Line > 0 {
		row.aside = fmt.Sprint("line ", r.Pos.Line)
	}
	if row.show(c, "Go").Clicked {
		k.visitResult(r)
	}
	for _, line := range r.Why {
		style := imui.Style{Size: 12}
		if strings.HasPrefix(line, " ") {
			style = hint
		}
		c.Paragraph(strings.TrimSpace(line), style)
	}
}

// visitResult shows the moment that decided a line, playing the scene that far if need be.
func (k *checks) visitResult(r check.Result) {
	arrive := func() {
		k.seek(r.Tick)
		k.focus(r.Expect.Object, targetOf(r.Expect))
		k.Slots.ShowTab(whyTab)
	}
	source, options := k.report.source, k.options()
	if run := k.Stage.Run(); run != nil && run.Recording() == source.Recording {
		arrive()
		return
	}
	model.Start(k.Jobs, "Playing the check", func(ctx context.Context, _ *model.Job) (*replay.Recording, error) {
		return source.Record(ctx, replay.Change{}, max(source.Last(), r.Tick+explain.Lookahead), options)
	}, func(rec *replay.Recording) {
		k.Leave(func() {
			k.Stage.Show(rec)
			k.asked = k.Stage.Source()
			k.report.source = k.asked
			arrive()
		})
	})
}

func targetOf(e scenes.Expect) string { return e.Detects + e.NeverDetects }
