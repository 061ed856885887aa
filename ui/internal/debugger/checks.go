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

	asked    checkKey
	job      *model.Job
	report   report
	selected int
	width    float64 // of the details
}

// checkKey is all that the results depend on: a recording as far as it goes, or else a scene with some settings.
type checkKey struct {
	recording *replay.Recording
	last      int
	scene     model.SubjectKey
}

// report is the results, and what they are of.
type report struct {
	key     checkKey
	about   string
	source  replay.Source
	set     setting.Map[setting.Value] // that the source's scene has, and the document lacks
	run     *model.Run                 // that shows it, if one does yet
	results []check.Result
	err     error
}

func (k *checks) commands() []imui.Command { return []imui.Command{k.runCommand(), k.saver.command()} }

func (k *checks) runCommand() imui.Command {
	return imui.Command{Name: "Run checks", Group: "Debug", Chord: "F5", Icon: imui.IconPlay, Run: func() {
		k.Slots.ShowTab(checksTab)
		k.asked = checkKey{}
	}}
}

// question returns an empty report of what is to be checked: a finished recording as it
// was observed, and otherwise the scene from its start, with any values that were tuned.
func (k *checks) question() (report, model.Subject) {
	if run := k.Stage.Run(); run != nil && run.Session() == nil {
		key := checkKey{recording: run.Recording(), last: run.Recording().Last()}
		return report{key: key, about: run.Name + ", as recorded", source: k.Stage.Source(), run: run}, model.Subject{}
	}
	subject := k.Stage.Subject()
	r := report{key: checkKey{scene: subject.Key()}, about: subject.Name, set: setting.Map[setting.Value](k.Stage.Tuned())}
	if k.Stage.Run() != nil {
		r.about += ", played from its start without your moves"
	}
	return r, subject
}

// refresh runs the checks again when what they are of has changed.
func (k *checks) refresh(r report, subject model.Subject) {
	growing := r.run != nil && r.key.recording == k.asked.recording && k.job.Running()
	if r.key == k.asked || k.Stage.Busy() || growing {
		return
	}
	k.asked = r.key
	options := k.options()
	k.job = model.Start(k.Jobs, "Checking", func(ctx context.Context, _ *model.Job) (report, error) {
		if r.run == nil {
			r.source.Scene = subject.Scene()
		}
		if len(r.source.Scene.Checks()) > 0 {
			r.results, r.err = check.Run(ctx, r.source, replay.Change{}, options)
		}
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
	now, subject := k.question()
	k.refresh(now, subject)
	stale := k.report.key != now.key
	if !stale {
		k.report.about = now.about
	}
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
		text, style := k.summary(stale)
		c.Flex(1)
		c.Label(text, style)
		c.Mark("Summary", c.Last(), text)
	})
	if len(results) > 0 {
		c.Label("Of "+k.report.about+".", hint)
		c.Mark("Subject", c.Last(), k.report.about)
	}
	if k.report.err != nil {
		c.Notice(imui.Error, desk.Brief(k.report.err), nil)
	} else if len(results) == 0 && !stale && len(k.report.source.Scene.Expect) > 0 {
		c.Paragraph("No expect line applies to "+k.report.about+". Each is for another variant.", hint)
	} else if len(results) == 0 && !stale {
		c.Paragraph("This scene has no expect lines. Go to a moment of a run and choose Save as check, or write one, such as:  expect: [{object: gus, never_exceeds: suspicious}]", hint)
	}
	c.List("lines", len(results), k.selected, func(i int) {
		item := imui.ItemOptions{Label: results[i].Name, Selected: i == k.selected, Dim: stale}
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

func (k *checks) summary(stale bool) (string, imui.Style) {
	style := imui.Style{Size: 12, Align: 1, Color: assets.TextDim}
	suite := check.Suite{Results: k.report.results}
	switch n, failed := len(suite.Results), suite.Failures(); {
	case k.job.Running():
		return "Checking…", style
	case stale:
		style.Color = assets.Warning
		return "Out of date", style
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
	row.icon, row.tint = verdict(r.Passed)
	if r.Pos.Line > 0 {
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
	if k.Stage.Has(k.report.run) {
		k.Stage.Switch(k.report.run)
		arrive()
		return
	}
	of, options := k.report, k.options()
	last := of.source.Last()
	for _, result := range of.results {
		last = max(last, result.Tick+explain.Lookahead)
	}
	model.Start(k.Jobs, "Playing the check", func(ctx context.Context, _ *model.Job) (*replay.Recording, error) {
		return of.source.Record(ctx, replay.Change{}, last, options)
	}, func(rec *replay.Recording) {
		run := k.Stage.Add(rec, model.Origin{Kind: model.Checked, Change: replay.Change{Set: of.set}})
		k.Stage.Switch(run)
		// The results are those of this run, though it goes on a little past the last of them.
		if k.report.key == of.key {
			k.asked = checkKey{recording: rec, last: rec.Last()}
			k.report.key, k.report.run = k.asked, run
		}
		arrive()
	})
}

func targetOf(e scenes.Expect) string { return e.Detects + e.NeverDetects }
