package model

import (
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Stage is what the window has open: a draft and a list of runs, of which one may be
// on the stage. With none it is in edit mode, and shows the draft's first tick.
type Stage struct {
	// Options are for the runs that it starts.
	Options replay.Options
	// Speed multiplies the rate of play.
	Speed float64

	draft     *Draft
	runs      []*Run
	maxBytes  int64        // of their recordings
	named     map[Kind]int // how many runs have been named after each
	run       *Run
	last      *Run // the one that was last on the stage
	gesture   *gesture
	afterTick []func(sandbox.Frame, []sandbox.Event) bool

	jobs   *Jobs // nil makes every run start at once
	launch *launch
	wish   wish

	version int
	seen    *scenes.Scene // the draft's, when version was last asked for
}

// NewStage starts in edit mode.
func NewStage(d *Draft, o replay.Options) *Stage {
	return &Stage{Options: o, Speed: 1, draft: d, named: map[Kind]int{}, maxBytes: maxRunBytes}
}

// Draft returns the document and its scene.
func (s *Stage) Draft() *Draft { return s.draft }

// Run returns the run, or nil in edit mode.
func (s *Stage) Run() *Run { return s.run }

// LastRun returns the run or, in edit mode, the one before. It may be nil.
func (s *Stage) LastRun() *Run { return s.last }

// Latest returns the recording of LastRun, or nil.
func (s *Stage) Latest() *replay.Recording {
	if s.last == nil {
		return nil
	}
	return s.last.rec
}

// Frame returns what the canvas shows. Don't keep it, or hand it to a job: it changes as the run goes on.
func (s *Stage) Frame() sandbox.Frame {
	if s.run != nil {
		return s.run.frame()
	}
	return s.draft.frame()
}

// Scene returns the frame's scene, with the run's changes. It never changes, so a job may keep it.
func (s *Stage) Scene() *scenes.Scene {
	if s.run != nil {
		return s.run.frame().Scene()
	}
	return s.draft.Scene()
}

// Source returns what a job should play: the recording in a run, and otherwise the scene.
func (s *Stage) Source() replay.Source {
	if s.run != nil {
		return replay.Source{Scene: s.run.Recording().Scene(), Recording: s.run.Recording()}
	}
	return replay.Source{Scene: s.draft.Scene()}
}

// Version rises whenever the frame may have changed, so it can key a cache.
func (s *Stage) Version() int {
	if scene := s.draft.Scene(); scene != s.seen {
		s.seen = scene
		s.version++
	}
	return s.version
}

// AfterTick has hook called after each tick that is played, live or replayed. Returning true pauses.
func (s *Stage) AfterTick(hook func(sandbox.Frame, []sandbox.Event) (pause bool)) {
	s.afterTick = append(s.afterTick, hook)
}

// Open replaces the draft, in edit mode, and drops every run with no question.
func (s *Stage) Open(d *Draft) {
	s.DropRuns()
	s.draft = d
}

// DropRuns goes to edit mode and empties the list, with no question.
func (s *Stage) DropRuns() {
	s.leave()
	for _, r := range s.runs {
		s.Remove(r)
	}
	clear(s.named)
}

// Start begins a live run of the draft at once, unless a run is on, and returns the run. It is paused, unless Play is pending.
func (s *Stage) Start() *Run {
	if s.run == nil {
		s.begin(true)
	}
	return s.run
}

func (s *Stage) start(session *replay.Session, tuned Tunings) {
	r := s.Add(session.Recording(), Origin{Kind: Played, Change: replay.Change{Set: tuned.command().Set}})
	r.session, r.tuning, r.drafted = session, tuning{{0, tuned}}, true
	s.show(r)
}

// Play starts a run if there is none, and plays it. A recording that has ended plays from its start.
// On a large level a run starts later, as it does for Step.
func (s *Stage) Play() {
	r := s.run
	if r == nil {
		s.wish.play = true
		s.begin(false)
		return
	}
	if !r.Live() && r.cursor == r.rec.Last() {
		r.Seek(r.rec.First())
	}
	r.Playing = true
}

// Playing reports whether the run plays, or will once it has started.
func (s *Stage) Playing() bool { return s.run != nil && s.run.Playing || s.wish.play && s.Starting() }

// Pause pauses the run, or has it start paused.
func (s *Stage) Pause() {
	s.wish.play = false
	if s.run != nil {
		s.run.Pause()
	}
}

// Step starts a run if there is none, and moves it on by a tick.
func (s *Stage) Step() {
	if s.run != nil {
		s.run.Step(1)
		return
	}
	s.wish = wish{steps: s.wish.steps + 1}
	s.begin(false)
}

// Restart ends a live run and begins another, with the values that were tuned in
// it. Any other run only goes back to its start. On a large level, the old run goes on until the new one is ready.
func (s *Stage) Restart() error {
	s.settle()
	r := s.Start()
	if r.game != nil {
		return errGameClock
	}
	if r.session == nil {
		r.Seek(r.rec.First())
		return nil
	}
	session, err := s.launched(r.Tuned(), false)
	if session == nil {
		return err
	}
	// The new run answers for the tuned values from now on.
	playing, unsaved := r.Playing, r.done.tunings-r.saved.tunings
	r.WaiveTuned()
	r.end()
	s.start(session, r.Tuned())
	s.run.Playing, s.run.done.tunings = playing, unsaved
	return nil
}

// Stop goes back to edit mode. The runs stay in the list, and none is live any more.
func (s *Stage) Stop() {
	s.leave()
	for _, r := range s.runs {
		r.end()
	}
}

// Advance plays for some seconds of the wall clock.
func (s *Stage) Advance(seconds float64) {
	const longest = 0.1 // after a stall, the run goes on from where it was
	if s.run != nil {
		s.run.advance(min(seconds, longest) * s.Speed)
	}
}
