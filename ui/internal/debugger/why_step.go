package debugger

import (
	"strings"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/sandbox/explain"
	"sightline/ui/imui"
	"sightline/ui/internal/model"
)

// showSteps shows why the agent last fell, and why it last stopped, in a side view.
func (w *why) showSteps(c *imui.Context, a answer) {
	w.showStep(c, a, "fall", "Why did it fall?", a.Fall)
	w.showStep(c, a, "turn", "Why did it stop?", a.Turn)
}

func (w *why) showStep(c *imui.Context, a answer, id, title string, s *explain.Step) {
	if s == nil {
		return
	}
	c.Scope("Footing", func() {
		c.Section(id, imui.SectionOptions{Label: title, Icon: imui.IconWarning, Detail: seconds(s.Event.Tick)}, func() {
			row := remark{icon: imui.IconClock, tint: assets.TextDim, text: s.Sentence + ".", leadsSomewhere: true}
			if s.Sentence == a.Sentence && s.Probe != "" {
				row.text = "Go to that moment. Point here to see the probe as it last pulsed."
			}
			p := row.show(c, "moment")
			if p.Hovered {
				w.View.Highlight(s.Gizmos...)
			}
			if p.Clicked {
				w.seek(s.Event.Tick)
			}
			if s.Doubt != "" {
				remark{icon: imui.IconWarning, tint: assets.Warning, text: s.Doubt}.show(c, "doubt")
			}
			if len(s.Flips) > 0 {
				advice, _, _ := strings.Cut(s.Advice(), " with ")
				c.Paragraph(advice+" with any of these:", hint)
			}
			for _, flip := range s.Flips {
				text := "Try " + strings.TrimPrefix(flip.Path, a.Agent+".sensors.") + " = " + flip.Value.String()
				if (remark{icon: imui.IconFork, tint: assets.Accent, color: assets.Accent, text: text, leadsSomewhere: true}).show(c, flip.Path).Clicked {
					w.whatIf.tryFrom(s.From, model.Tunings{setting.Named[setting.Value]{Name: flip.Path, Value: flip.Value}})
				}
			}
		})
	})
}
