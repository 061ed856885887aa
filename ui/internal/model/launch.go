package model

import (
	"context"

	"sightline/sandbox/replay"
	"sightline/scenes"
)

// launch is a run of a large level, which a job starts while the window goes on.
type launch struct {
	session *replay.Session // nil until the job is done

	// It is of use only while these are as they were.
	draft *scenes.Scene
	from  *Run
	tuned string

	job   *Job
	again func() error
}

// Beside lets the stage start the runs of large levels in jobs. failed is told if such a run then cannot start.
func (s *Stage) Beside(jobs *Jobs, failed func(error)) { s.jobs, s.failed = jobs, failed }

// launched starts a run of the draft with some tuned values. It returns nil while a job does that, and again
// is then called once it is ready.
func (s *Stage) launched(tuned Tunings, again func() error) (*replay.Session, error) {
	l := &launch{draft: s.draft.Scene(), from: s.run, tuned: tuned.command().Value().String(), again: again}
	if old := s.launch; old != nil && old.draft == l.draft && old.from == l.from && old.tuned == l.tuned {
		if old.session != nil {
			s.launch = nil
			return old.session, nil
		}
		if old.job.Running() {
			old.again = again
			return nil, nil
		}
	}
	s.dropLaunch()
	scene, err := tuned.apply(l.draft)
	if err != nil {
		return nil, err
	}
	options := s.Options
	if s.jobs == nil || !large(scene) {
		return replay.Start(scene, options), nil
	}
	s.launch = l
	l.job = Start(s.jobs, "Starting the run", func(ctx context.Context, job *Job) (struct{}, error) {
		session := replay.Start(scene, options)
		keep := context.AfterFunc(ctx, func() { _ = session.Close() }) // it holds nothing yet
		job.Post(func() {
			keep()
			l.session = session
			if err := l.again(); err != nil {
				s.failed(err)
			}
		})
		return struct{}{}, nil
	}, func(struct{}) {})
	return nil, nil
}

// dropLaunch gives up a run that has not been shown yet.
func (s *Stage) dropLaunch() {
	l := s.launch
	if l == nil {
		return
	}
	s.launch = nil
	l.job.Cancel()
	if l.session != nil {
		go func() { _ = l.session.Close() }() // it holds nothing yet
	}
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
