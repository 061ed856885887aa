package analyst

import (
	"context"
	"fmt"

	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/sandbox/analysis"
	"sightline/ui/imui"
	"sightline/ui/internal/chart"
	"sightline/ui/internal/model"
)

type solve struct {
	*analyst
	subject
	setting       chooser
	aim           int // an analysis.Aim
	tier          alert.Tier
	at, tolerance float64

	solution task[solved]
	reveal   bool // scroll to the answer, which is new
}

type solved struct {
	puzzle analysis.Puzzle
	*analysis.Solution
}

func (s *solve) show(c *imui.Context) {
	c.Property("aim", imui.PropertyOptions{}, func() {
		c.Dropdown("", &s.aim, []string{"pass every check", "reach a tier on time", "stay below a tier", "never walk off an edge"})
	})
	if analysis.Aim(s.aim) != analysis.PassChecks {
		s.showAgent(c, s.analyst)
	}
	if aim := analysis.Aim(s.aim); aim == analysis.ReachAt || aim == analysis.StayBelow {
		tierChoice(c, "tier", "", &s.tier)
	}
	if analysis.Aim(s.aim) == analysis.ReachAt {
		c.Property("at", imui.PropertyOptions{Help: "When the tier should first be reached, and how far from that will do."}, func() {
			c.Number("time", &s.at, imui.Range{Max: 60, Highest: 86400, Step: 0.05, Unit: "s"})
			c.Number("tolerance", &s.tolerance, imui.Range{Max: 1, Highest: 60, Step: 0.01, Unit: "s", Prefix: "±"})
		})
	}
	s.setting.show(c, s.analyst, s.scene(s.analyst), true, "range", "5..20")
	s.showCaveats(c, s.analyst, s.setting.path())
	s.subject.show(c, s.analyst)
	if s.solution.button(c, s.question(), "Find the value", imui.IconSearch) {
		s.run()
	}
	if found := s.solution.answer; found != nil {
		s.showAnswer(c, found)
	}
}

func (s *solve) question() topic {
	return s.topic(s.analyst, fmt.Sprint(s.setting.text(), s.aim, s.tier, s.at, s.tolerance))
}

func (s *solve) run() {
	playing, source := s.playing(s.analyst)
	puzzle := analysis.Puzzle{Vary: s.setting.text(), Aim: analysis.Aim(s.aim), Tier: s.tier, At: s.at, Tolerance: s.tolerance, Playing: playing}
	if puzzle.Aim == analysis.PassChecks {
		puzzle.Agent = ""
	}
	s.solution.start(s.analyst, "Solve", s.question(), func(ctx context.Context, job *model.Job) (_ *solved, err error) {
		if puzzle.Source, err = source(); err != nil {
			return nil, err
		}
		puzzle.Progress = job.Progress
		solution, err := puzzle.Solve(ctx)
		return &solved{puzzle, solution}, err
	}, func(*solved) { s.reveal = true })
}

func (s *solve) showAnswer(c *imui.Context, found *solved) {
	severity := imui.Warning
	if s.solution.stale(s.question()) != "" {
		severity = imui.Info
	} else if found.Chosen != nil && found.Monotonic {
		severity = imui.Success
	}
	if c.Notice(severity, found.Verdict(), nil); found.Chosen != nil {
		s.showApply(c, found)
	}
	c.Height(120)
	if chart.PlotSolution(c, found.puzzle, found.Solution); s.reveal {
		s.reveal = false
		c.Reveal()
	}
}

func (s *solve) showApply(c *imui.Context, found *solved) {
	value := setting.NumberValue(found.Chosen.Value)
	now, err := s.Stage.Draft().Scene().Lookup(found.Path)
	applied, label := err == nil && now.Value.Equal(value) && !s.Stage.Tuned().Touches(found.Path), "Apply "+value.String()
	if applied {
		label = "It is set to " + value.String()
	} else {
		s.preview.want(setting.Map[setting.Value]{{Name: found.Path, Value: value}})
	}
	c.Disabled(applied, func() {
		if c.ButtonWith("Apply", imui.ButtonStyle{Text: label, Icon: imui.IconCheck}) {
			s.Stop(func() {
				s.followRun()
				fresh := s.solution.stale(s.question()) == ""
				if s.Report(s.Stage.Set(found.Path, value)) && fresh {
					s.solution.about = s.question()
				}
			})
		}
	})
	c.Tip("Write it to the scene\nThe canvas outlines what the sensors would cover with this value.")
}
