package analyst

import (
	"sightline/sandbox/analysis"
	"sightline/sandbox/replay"
	"sightline/ui/imui"
)

const anyAgent = "any agent"

// subject is what a sweep or a puzzle plays: the scene, or the latest run.
type subject struct {
	on    int // 0 for the scene, 1 to re-simulate the run, 2 to keep its moves
	agent string
}

func (s *subject) show(c *imui.Context, a *analyst) {
	if a.Stage.Latest() == nil {
		s.on = 0
	}
	c.Property("play", imui.PropertyOptions{Help: "The scene from its start, or the latest run: re-simulated from its commands, or pinned to its moves."}, func() {
		c.Disabled(a.Stage.Latest() == nil, func() { c.Dropdown("", &s.on, []string{"the scene", "the run, re-simulated", "the run, same moves"}) })
	})
}

func (s *subject) showAgent(c *imui.Context, a *analyst) {
	agents, chosen := []string{anyAgent}, 0
	for _, o := range a.level().scene.Objects {
		if o.IsAgent() {
			if agents = append(agents, o.ID); o.ID == s.agent {
				chosen = len(agents) - 1
			}
		}
	}
	c.Property("agent", imui.PropertyOptions{Help: "Whose detections and tiers count."}, func() { c.Dropdown("", &chosen, agents) })
	if s.agent = agents[chosen]; chosen == 0 {
		s.agent = ""
	}
}

// playing returns how to play the subject, and a function with which a job gets it.
func (s *subject) playing(a *analyst) (analysis.Playing, func() (replay.Source, error)) {
	o, level, rec := a.options(), a.level(), a.Stage.Latest()
	p := analysis.Playing{Change: replay.Change{Pinned: s.on == 2}, Agent: s.agent, Trust: o.Trust, Workers: o.Workers}
	if s.on == 0 {
		return p, func() (replay.Source, error) {
			scene, err := level.resolve()
			return replay.Source{Scene: scene}, err
		}
	}
	first, last := rec.First(), rec.Last()
	return p, func() (replay.Source, error) {
		still, err := rec.Cut(first, last) // a live run goes on growing
		return replay.Source{Scene: rec.Scene(), Recording: still}, err
	}
}
