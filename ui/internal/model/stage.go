package model

import (
	"slices"

	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Stage is what the window has open: a draft, and a run while one is on. With no
// run it is in edit mode, and shows the draft's first tick.
type Stage struct {
	// Options are for the runs that it starts.
	Options replay.Options
	// Speed multiplies the rate of play.
	Speed float64
	// Bookmarked are the recordings whose bookmarks are in no file yet, even if their runs have ended.
	Bookmarked []*replay.Recording

	draft     *Draft
	run       *Run
	last      *replay.Recording
	gesture   *gesture
	afterTick []func(sandbox.Frame, []sandbox.Event) bool

	version int
	seen    *scenes.Scene // the draft's, when version was last asked for
}

// NewStage starts in edit mode.
func NewStage(d *Draft, o replay.Options) *Stage { return &Stage{Options: o, Speed: 1, draft: d} }

// Draft returns the document and its scene.
func (s *Stage) Draft() *Draft { return s.draft }

// Run returns the run, or nil in edit mode.
func (s *Stage) Run() *Run { return s.run }

// Latest returns the run's recording or, in edit mode, that of the run before. It may be nil.
func (s *Stage) Latest() *replay.Recording {
	if s.run != nil {
		return s.run.Recording()
	}
	return s.last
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

// Settled takes recordings out of Bookmarked.
func (s *Stage) Settled(recordings ...*replay.Recording) {
	s.Bookmarked = slices.DeleteFunc(s.Bookmarked, func(r *replay.Recording) bool { return slices.Contains(recordings, r) })
}

// Open replaces the draft, in edit mode.
func (s *Stage) Open(d *Draft) {
	s.Stop()
	s.draft, s.last, s.Bookmarked = d, nil, nil
}

// Start begins a paused, live run of the draft, unless a run is on, and returns the run.
func (s *Stage) Start() *Run {
	if s.run == nil {
		s.settle()
		s.start(s.draft.Scene(), nil)
	}
	return s.run
}

func (s *Stage) start(scene *scenes.Scene, tuned Tunings) {
	session := replay.Start(scene, s.Options)
	s.Show(session.Recording())
	s.run.take.session, s.run.take.tuned = session, tuned
}

// Play starts a run if there is none, and plays it. A recording that has ended plays from its start.
func (s *Stage) Play() {
	r := s.Start()
	if !r.Live() && r.cursor == r.take.rec.Last() {
		r.Seek(r.take.rec.First())
	}
	r.Playing = true
}

// Restart begins a live run again, with the values that were tuned in it. Any
// other run only goes back to its start.
func (s *Stage) Restart() error {
	s.settle()
	r := s.Start()
	if r.take.session == nil {
		r.Seek(r.take.rec.First())
		return nil
	}
	scene, err := r.take.tuned.apply(s.draft.Scene())
	if err != nil {
		return err
	}
	s.start(scene, r.take.tuned)
	s.run.Playing = r.Playing
	return nil
}

// Show puts a recording on the stage, paused at its start. Whatever was tuned in the run before is dropped.
func (s *Stage) Show(rec *replay.Recording) *Run {
	s.Stop()
	s.run = &Run{stage: s, take: &take{rec: rec}, cursor: rec.First()}
	return s.run
}

// Stop goes back to edit mode. Whatever was tuned and not kept is dropped.
func (s *Stage) Stop() {
	s.settle()
	s.version++
	if r := s.run; r != nil {
		r.close(r.take)
		r.close(r.original)
		s.run, s.last = nil, r.take.rec
	}
}

// Advance plays for some seconds of the wall clock.
func (s *Stage) Advance(seconds float64) {
	const longest = 0.1 // after a stall, the run goes on from where it was
	if s.run != nil {
		s.run.advance(min(seconds, longest) * s.Speed)
	}
}
