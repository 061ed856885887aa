package analyst

import (
	"fmt"

	"sightline/sandbox/analysis"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/caveat"
)

const anyAgent = "any agent"

// subject is what a sweep or a puzzle plays: the scene, or the latest run.
type subject struct {
	on    int // 0 for the scene, 1 to re-simulate the run, 2 to keep its moves
	agent string

	caveats caveat.Cache
}

func (s *subject) show(c *imui.Context, a *analyst) {
	if a.latest == nil {
		s.on = 0
	}
	c.Property("play", imui.PropertyOptions{Help: "The scene from its start, or the latest run: re-simulated from its commands, or pinned to its moves."}, func() {
		c.Disabled(a.latest == nil, func() { c.Dropdown("", &s.on, []string{"the scene", "the run, re-simulated", "the run, same moves"}) })
	})
}

func (s *subject) showAgent(c *imui.Context, a *analyst) {
	agents, chosen := []string{anyAgent}, 0
	for _, o := range s.scene(a).Objects {
		if o.IsAgent() {
			agents = append(agents, o.ID)
			if o.ID == s.agent {
				chosen = len(agents) - 1
			}
		}
	}
	c.Property("agent", imui.PropertyOptions{Help: "Whose detections and tiers count."}, func() { c.Dropdown("", &chosen, agents) })
	s.agent = agents[chosen]
	if chosen == 0 {
		s.agent = ""
	}
}

// ofRun reports whether a run is played, and not the scene.
func (s *subject) ofRun(a *analyst) bool { return s.on != 0 && a.latest != nil }

// scene returns the scene that the subject starts from, to choose objects and settings in.
func (s *subject) scene(a *analyst) *scenes.Scene {
	if s.ofRun(a) {
		return a.latest.Recording().Scene()
	}
	return a.Stage.Draft().Scene()
}

// showCaveats warns if the values that are tried for a setting do less than they seem to.
func (s *subject) showCaveats(c *imui.Context, a *analyst, path string) {
	trial := caveat.Trial{Scene: s.scene(a), Path: path}
	if s.ofRun(a) {
		rec := a.latest.Recording()
		trial.At, trial.Pinned = rec.First(), s.on == 2 || rec.Pinned() || rec.Linked()
	}
	if text := s.caveats.Sentences(trial, nil); text != "" {
		c.Notice(imui.Warning, text, nil)
	}
}

// topic returns the topic of a question about the subject.
func (s *subject) topic(a *analyst, question string) topic {
	question = fmt.Sprintln(question, s.on, s.agent)
	if !s.ofRun(a) {
		return topicOf(a.Stage.DraftWith(a.base), question)
	}
	rec, manner := a.latest.Recording(), [...]string{1: ", re-simulated", 2: ", with the same moves"}[s.on]
	return topic{a.latest.Name + manner, topicKey{run: rec, last: rec.Last(), question: question}}
}

// playing returns how to play the subject, and a function with which a job gets it.
// The values that are tried hold, whatever was set in the run.
func (s *subject) playing(a *analyst) (analysis.Playing, func() (replay.Source, error)) {
	o := a.options()
	p := analysis.Playing{Agent: s.agent, Trust: o.Trust, Workers: o.Workers}
	if !s.ofRun(a) {
		level := a.Stage.DraftWith(a.base)
		return p, func() (replay.Source, error) { return replay.Source{Scene: level.Scene()}, nil }
	}
	p.Change = replay.Change{Pinned: s.on == 2, Hold: true}
	rec := a.latest.Recording()
	first, last := rec.First(), rec.Last()
	return p, func() (replay.Source, error) {
		still, err := rec.Cut(first, last) // a live run goes on growing
		return replay.Source{Scene: rec.Scene(), Recording: still}, err
	}
}
