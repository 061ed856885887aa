package model

import (
	"context"

	"sightline/sandbox/replay"
	"sightline/scenes"
)

// launch is a run of a large level, which a job starts while the window goes on.
type launch struct {
	job   *Job
	built chan *replay.Session // gives it once, or nil after a fault
	ready bool                 // the job has ended well

	// It is of use only while these are as they were.
	draft *scenes.Scene
	tuned string
}

// wish is what the user has asked of a run that has not started yet.
type wish struct {
	play  bool
	steps int
}

// Beside lets the stage start the runs of large levels in jobs. The window must then call [Stage.Proceed].
func (s *Stage) Beside(jobs *Jobs) { s.jobs = jobs }

// Starting reports whether a run is about to start, or to take the present one's place.
func (s *Stage) Starting() bool { return s.launch != nil && (s.launch.ready || s.launch.job.Running()) }

// Proceed puts a run that has become ready on the stage. Call it when the user is in the middle of nothing.
func (s *Stage) Proceed() error {
	switch {
	case s.launch == nil:
	case !s.Starting():
		s.dropLaunch()
	case !s.launch.ready || s.Busy():
	case s.run != nil:
		return s.Restart()
	default:
		s.begin(false)
	}
	return nil
}

// begin starts a run of the draft, and grants the wish. Unless it must wait, a large level's run only begins to start.
func (s *Stage) begin(wait bool) {
	s.settle()
	wished := s.wish
	session, _ := s.launched(nil, wait) // only tuned values can be refused
	if session == nil {
		s.wish = wished
		return
	}
	s.start(session, nil)
	s.run.Step(wished.steps)
	s.run.Playing = wished.play
}

// launched starts a run of the draft with some tuned values. It returns nil while a job does that.
func (s *Stage) launched(tuned Tunings, wait bool) (*replay.Session, error) {
	l := &launch{built: make(chan *replay.Session, 1), draft: s.draft.Scene(), tuned: tuned.command().Value().String()}
	if old := s.launch; s.Starting() && old.draft == l.draft && old.tuned == l.tuned {
		if !old.ready && !wait {
			return nil, nil
		}
		if session := <-old.built; session != nil {
			old.job.Cancel()
			s.launch = nil
			return session, nil
		}
	}
	s.dropLaunch()
	scene, err := tuned.apply(l.draft)
	if err != nil {
		return nil, err
	}
	options := s.Options
	if wait || s.jobs == nil || !large(scene) {
		return replay.Start(scene, options), nil
	}
	s.launch = l
	l.job = Start(s.jobs, "Starting the run", func(context.Context, *Job) (struct{}, error) {
		defer close(l.built)
		l.built <- replay.Start(scene, options)
		return struct{}{}, nil
	}, func(struct{}) { l.ready = true })
	return nil, nil
}

// dropLaunch gives up a run that has not been shown yet.
func (s *Stage) dropLaunch() {
	l := s.launch
	s.launch, s.wish = nil, wish{}
	if l == nil {
		return
	}
	l.job.Cancel()
	go func() {
		if session := <-l.built; session != nil {
			_ = session.Close() // it holds nothing yet
		}
	}()
}

// large reports whether a scene's world takes long enough to build that the window would stall.
func large(scene *scenes.Scene) bool {
	const most = 2000 // colliders
	parts := 0
	for _, o := range scene.Objects {
		parts += len(o.Parts)
	}
	return parts > most
}
