package model

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"sightline/internal/page"
)

// Job is work that goes on beside the window.
type Job struct {
	Name string

	cancel  context.CancelFunc
	stopped bool // on the window's goroutine

	mu      sync.Mutex
	share   float64
	posts   []func()
	outcome func() error // set once the work has returned
}

// Jobs holds the jobs that are running. The zero value is ready.
type Jobs struct{ running []*Job }

// Start runs work on its own goroutine, and then done on the window's. It first
// cancels any job of the same name. done is not called if the job is cancelled
// or fails; an error is shown to the user.
func Start[T any](jobs *Jobs, name string, work func(ctx context.Context, job *Job) (T, error), done func(T)) *Job {
	for _, other := range jobs.running {
		if other.Name == name {
			other.Cancel()
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	job := &Job{Name: name, cancel: cancel, share: -1}
	jobs.running = append(jobs.running, job)
	go func() {
		var result T
		var err error
		defer func() {
			// A fault in a job must not take the designer's unsaved work with it.
			if fault := recover(); fault != nil {
				err = NewFault(fault)
			}
			job.mu.Lock()
			defer job.mu.Unlock()
			job.outcome = func() error {
				if err == nil {
					done(result)
				}
				return err
			}
		}()
		result, err = work(ctx, job)
	}()
	return job
}

// Progress reports the share that is done, from 0 to 1. It is for the work to
// call, and often: in a browser, this is where the window gets its turn.
func (j *Job) Progress(share float64) {
	j.mu.Lock()
	j.share = share
	j.mu.Unlock()
	page.Yield()
}

// Post has the window's goroutine run f, as for a partial result, unless the job is cancelled first.
func (j *Job) Post(f func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.posts = append(j.posts, f)
}

// Share returns the progress, which is negative until some is reported.
func (j *Job) Share() float64 {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.share
}

// Running reports whether the job has neither ended nor been cancelled. A nil job has ended.
func (j *Job) Running() bool { return j != nil && !j.stopped }

// Cancel stops the job. It may be nil.
func (j *Job) Cancel() {
	if j != nil {
		j.stopped = true
		j.cancel()
	}
}

// Running returns the jobs that are under way.
func (js *Jobs) Running() []*Job {
	return slices.DeleteFunc(slices.Clone(js.running), func(j *Job) bool { return j.stopped })
}

// Deliver hands over what the jobs have posted or finished, and their errors to failed.
func (js *Jobs) Deliver(failed func(error)) {
	for _, j := range js.Running() {
		j.mu.Lock()
		posts, outcome := j.posts, j.outcome
		j.posts = nil
		j.mu.Unlock()
		for _, post := range posts {
			if !j.stopped {
				post()
			}
		}
		if outcome != nil && !j.stopped {
			j.Cancel()
			if err := outcome(); err != nil {
				failed(fmt.Errorf("%s: %w", j.Name, err))
			}
		}
	}
	js.running = js.Running()
}

// CancelAll stops every job.
func (js *Jobs) CancelAll() {
	for _, j := range js.running {
		j.Cancel()
	}
}
