package debugger

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/sandbox/explain"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// question is all that an answer depends on.
type question struct {
	recording     *replay.Recording // nil in edit mode
	scene         *scenes.Scene     // set only in edit mode
	run           string            // the recording's name
	agent, target string
	tick          int
}

type answer struct {
	question
	*explain.Explanation
	err error
}

// why is the panel that explains the agent at the cursor.
type why struct {
	*session
	whatIf *whatIf

	explainer *explain.Explainer // of asked.recording
	asked     question
	askedAt   time.Time
	job       *model.Job
	answer    answer

	version         int // of the stage, when these were worked out
	subjectOf       [2]string
	suspect, glance string
}

func (w *why) commands() []imui.Command {
	return []imui.Command{{Name: "Ask why", Group: "Debug", Chord: "F7", Icon: imui.IconHelp, Run: func() { w.Slots.ShowTab(whyTab) }}}
}

// current returns the question at the cursor.
func (w *why) current() question {
	f, run := w.Stage.Frame(), w.Stage.Run()
	if who := [2]string{w.agent, w.target}; w.version != w.Stage.Version() || who != w.subjectOf {
		w.version, w.subjectOf, w.suspect, w.glance = w.Stage.Version(), who, w.subject(f), ""
		// What was changed since the last tick is on the canvas, but not yet in the recording.
		if run != nil && run.Live() && !run.Playing && run.Session().World().Hash() != run.Recording().Hash(run.Tick()) {
			w.glance = explain.Glance(f, w.agent, w.suspect)
		}
	}
	if run == nil {
		return question{scene: f.Scene(), agent: w.agent, target: w.suspect}
	}
	return question{recording: run.Recording(), run: run.Name, agent: w.agent, target: w.suspect, tick: run.Tick()}
}

// ask starts on a question once the last is answered.
func (w *why) ask(q question) {
	const readable = 250 * time.Millisecond // between answers while the run plays
	run := w.Stage.Run()
	if q == w.asked || w.job.Running() || (run != nil && run.Playing && time.Since(w.askedAt) < readable) {
		return
	}
	if q.recording != nil && q.recording != w.asked.recording {
		w.explainer = explain.New(q.recording)
	}
	explainer, options := w.explainer, w.options()
	w.asked, w.askedAt = q, time.Now()
	w.job = model.Start(&w.quiet, whyTab, func(ctx context.Context, _ *model.Job) (answer, error) {
		a := answer{question: q}
		if q.scene != nil {
			a.Explanation, a.err = explainScene(ctx, q, options)
		} else {
			a.Explanation, a.err = explainer.Explain(ctx, q.agent, q.target, q.tick)
		}
		return a, nil
	}, func(a answer) { w.answer = a })
}

// explainScene answers for a scene as it is laid out, by pulsing all the agent's sensors on its first tick.
func explainScene(ctx context.Context, q question, o replay.Options) (*explain.Explanation, error) {
	script, _ := q.scene.Lookup("script")
	lines := slices.Clone(script.Value.List)
	if i, ok := q.scene.Index(q.agent); ok {
		for _, name := range q.scene.Objects[i].Sensors.Names() {
			lines = append(lines, scenes.Line{Command: scenes.Command{Pulse: q.agent + "." + name}}.Value())
		}
	}
	scene, err := q.scene.Set("script", setting.ListValue(lines...))
	if err != nil {
		return nil, err
	}
	still, err := replay.Source{Scene: scene}.Record(ctx, replay.Change{}, 0, o)
	if err != nil {
		return nil, err
	}
	return explain.New(still).Explain(ctx, q.agent, q.target, 0)
}

func (w *why) show(c *imui.Context) {
	if w.agent == "" {
		c.Paragraph("Nothing in this scene has sensors. Add an agent, and this panel says what it senses and why.", hint)
		return
	}
	q := w.current()
	w.ask(q)
	c.Row(func() {
		if agent := w.agent; choose(c, "Agent", &agent, w.cast.agents) {
			w.focus(agent, w.target)
		}
		c.Tip("Agent\nOr click one on the canvas.")
		c.Label("senses", imui.Dim)
		if choose(c, "Target", &q.target, w.cast.objects) {
			w.target = q.target
		}
		c.Tip("Target\nOr Shift-click it on the canvas.")
	})
	c.Scroll("", func() {
		switch a := w.answer; {
		case a.err != nil:
			c.Notice(imui.Warning, desk.Brief(a.err), nil)
		case a.Explanation == nil:
			c.Paragraph("Working it out…", hint)
		default:
			w.showAnswer(c, a)
		}
	})
}

func (w *why) showAnswer(c *imui.Context, a answer) {
	c.Paragraph(a.Sentence, imui.Strong)
	c.Mark("Sentence", c.Last(), a.Sentence)
	run := w.Stage.Run()
	switch stale := a.question != w.current() && (run == nil || !run.Playing); {
	case a.scene != nil && stale:
		c.Paragraph("As the scene was laid out, and catching up…", hint)
	case a.scene != nil:
		c.Paragraph("As the scene is laid out. Play it to ask about any moment.", hint)
	case stale:
		c.Label("At "+seconds(a.Tick)+" of "+a.run+", and catching up…", hint)
	default:
		c.Label("At "+seconds(a.Tick)+" of "+a.run, hint)
	}
	if a.Doubt != "" {
		remark{icon: imui.IconWarning, tint: assets.Warning, text: a.Doubt}.show(c, "Other rules")
	}
	if w.glance != "" {
		remark{icon: imui.IconEdit, tint: assets.Warning, title: "With your changes since this tick", text: w.glance}.show(c, "Edited")
	}
	w.showSteps(c, a)
	w.showEvidence(c, a)
	// With rivals, the choice between them is the question. A lone enemy needs little explaining.
	contested := a.Choice != nil && len(a.Choice.Table) > 1
	if contested {
		w.showChoice(c, a)
	}
	// An agent that is alerted by something it does not sense raises that question first.
	chainFirst := !a.Detected && a.Chain.Tier != alert.Unaware.String()
	if chainFirst {
		w.showChain(c, a)
	}
	for i := range a.Sensors {
		s := &a.Sensors[i]
		icon, detail := imui.IconEyeOff, "not detected"
		if s.Detected {
			icon, detail = imui.IconEye, "detected, strength "+figure.Share(s.Strength)
		}
		c.Section(s.Name, imui.SectionOptions{Icon: icon, Detail: detail, Closed: i > 0 && !s.Detected}, func() { w.showSensor(c, a, s) })
	}
	if !chainFirst {
		w.showChain(c, a)
	}
	if a.Choice != nil && !contested {
		w.showChoice(c, a)
	}
}

func (w *why) showEvidence(c *imui.Context, a answer) {
	e := a.Evidence
	if e == nil {
		return
	}
	c.Scope("Evidence", func() {
		c.Section("evidence", imui.SectionOptions{Label: "As evidence", Icon: imui.IconEye}, func() {
			if e.Sentence != a.Sentence {
				c.Paragraph(e.Sentence+".", imui.Style{Size: 12})
			}
			if e.Sight != nil {
				w.showSensor(c, a, e.Sight)
			}
		})
	})
}

func (w *why) showChoice(c *imui.Context, a answer) {
	choice := a.Choice
	c.Scope("Threat", func() {
		c.Section("choice", imui.SectionOptions{Label: "Why this target?", Icon: imui.IconWarning, Detail: choice.Target}, func() {
			c.Paragraph(choice.Sentence+".", imui.Style{Size: 12})
			c.Mark("Reason", c.Last(), choice.Sentence)
			for i, rival := range choice.Table {
				row := remark{icon: imui.IconAgent, tint: assets.TextDim, title: rival.Object, aside: fmt.Sprintf("%.1f", rival.Threat), text: rival.Text}
				if rival.Object == choice.Target {
					row.tint = assets.Tiers[alert.Combat]
				}
				if row.show(c, fmt.Sprint("rival ", i)).Hovered {
					w.View.Highlight(outlines(w.Stage.Frame(), rival.Object)...)
				}
			}
			if choice.Flip != nil {
				w.showFlips(c, a, &explain.Sensor{}, *choice.Flip)
			}
		})
	})
}

func (w *why) showSensor(c *imui.Context, a answer, s *explain.Sensor) {
	f := w.Stage.Frame()
	if s.Doubt != "" {
		remark{icon: imui.IconWarning, tint: assets.Warning, text: s.Doubt}.show(c, "doubt")
	}
	for _, g := range s.Gates {
		row := remark{title: g.Name, text: g.Text}
		row.icon, row.tint = verdict(g.Passed)
		if g.Measure != nil {
			row.aside = g.Measure.Margin
		}
		c.Scope("gates", func() {
			if row.show(c, g.Name).Hovered {
				w.View.Highlight(g.Gizmos...)
				if w.View.Highlight(outlines(f, g.Objects...)...); len(g.Gizmos)+len(g.Objects) == 0 {
					w.View.Highlight(outlines(f, a.Target)...)
				}
			}
			c.Scope(g.Name, func() {
				for _, flip := range g.Flips {
					w.showFlips(c, a, s, flip)
				}
			})
		})
	}
	if len(s.Together) > 0 {
		c.Paragraph("No single change is enough, but these are together:", hint)
		c.Scope("together", func() { w.showFlips(c, a, s, s.Together...) })
	}
	if s.Gap != nil && s.Gates[0].Passed {
		if (remark{icon: imui.IconClock, tint: assets.Warning, text: "Earlier, " + s.Gap.Text + ".", leadsSomewhere: true}).show(c, "gap").Clicked {
			w.seek(s.Gap.From)
		}
		for _, flip := range s.Gap.Flips() {
			c.Scope("gap", func() { w.showFlips(c, a, s, flip) })
		}
	}
	for i, n := range s.Noises {
		_, tint := verdict(n.Heard)
		p := remark{icon: imui.IconNoise, tint: tint, text: n.Text, leadsSomewhere: true}.show(c, fmt.Sprint("noise ", i))
		if p.Hovered {
			w.View.Highlight(n.Gizmos...)
		}
		if p.Clicked {
			w.seek(n.Tick)
		}
	}
	if s.Changed != "" {
		remark{icon: imui.IconClock, tint: assets.Warning, text: s.Changed}.show(c, "changed")
	}
	if s.Alert != "" {
		remark{icon: imui.IconFlag, tint: assets.Tiers[alert.TierNamed(a.Chain.Tier)], text: s.Alert}.show(c, "effect")
	}
}

// showFlips shows one link that tries some values.
func (w *why) showFlips(c *imui.Context, a answer, s *explain.Sensor, flips ...explain.Flip) {
	var changes model.Tunings
	var short []string
	for _, flip := range flips {
		changes = append(changes, setting.Named[setting.Value]{Name: flip.Path, Value: flip.Value})
		short = append(short, strings.TrimPrefix(flip.Path, a.Agent+".sensors."+s.Name+".")+" = "+flip.Value.String())
	}
	link := remark{icon: imui.IconFork, tint: assets.Accent, text: "Try " + strings.Join(short, ", "), leadsSomewhere: true}
	if a.scene != nil {
		link.icon, link.text = imui.IconEdit, "Set "+strings.Join(short, ", ")
	}
	if len(flips) == 1 && !flips[0].Enough {
		link.text += " (not enough alone)"
	}
	link.color = assets.Accent
	c.Indent(func() {
		p := link.show(c, flips[0].Path)
		if owner, _, _ := strings.Cut(flips[0].Path, "."); p.Hovered {
			w.View.Highlight(outlines(w.Stage.Frame(), owner)...)
		}
		if p.Clicked && w.Stage.Run() == nil {
			w.Report(w.Stage.SetAll(changes))
		} else if p.Clicked {
			w.target = a.Target
			w.whatIf.try(changes)
		}
	})
}

func (w *why) showChain(c *imui.Context, a answer) {
	if a.scene != nil || (a.Chain.Tier == alert.Unaware.String() && a.Chain.Timer == "" && len(a.Chain.Links) == 0) {
		return
	}
	c.Scope("Alert", func() {
		c.Section("chain", imui.SectionOptions{Label: "Why " + a.Chain.Tier + "?", Icon: imui.IconFlag}, func() { w.showLinks(c, a) })
	})
}

func (w *why) showLinks(c *imui.Context, a answer) {
	if a.Target != "" {
		c.Paragraph(a.Chain.Sentence+".", imui.Style{Size: 12})
	}
	if a.Chain.Timer != "" {
		c.Paragraph(a.Chain.Timer, hint)
	}
	if a.Chain.Errand != "" {
		c.Paragraph(a.Chain.Errand, hint)
	}
	for i, e := range a.Chain.Links {
		row := remark{text: seconds(e.Tick) + "   " + e.String(), leadsSomewhere: true}
		row.icon, row.tint = look(e.Kind, e.Tier)
		p := row.show(c, fmt.Sprint("link ", i))
		if p.Hovered {
			w.highlight(e)
		}
		if p.Clicked {
			w.visit(e)
		}
	}
}
