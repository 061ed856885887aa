package model_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"sightline/ui/internal/model"
)

func TestJobs(t *testing.T) {
	var jobs model.Jobs
	var heard []string
	hear := func(text string) { heard = append(heard, text) }
	drain := func() {
		for len(jobs.Running()) > 0 {
			jobs.Deliver(func(err error) { hear(err.Error()) })
			time.Sleep(time.Millisecond)
		}
	}
	cancelled := make(chan struct{})
	model.Start(&jobs, "Map", func(ctx context.Context, job *model.Job) (string, error) {
		job.Post(func() { hear("stale part") })
		<-ctx.Done()
		close(cancelled)
		return "stale", nil
	}, hear)
	model.Start(&jobs, "Map", func(_ context.Context, job *model.Job) (string, error) {
		<-cancelled
		job.Post(func() { hear("part") })
		return "whole", nil
	}, hear)
	drain()
	model.Start(&jobs, "Sweep", func(context.Context, *model.Job) (string, error) { return "lost", errors.New("no luck") }, hear)
	drain()
	model.Start(&jobs, "Solve", func(context.Context, *model.Job) (string, error) { panic("a fault") }, hear)
	drain()
	is(t, "what was delivered", strings.Join(heard, "; "), "part; whole; Sweep: no luck; Solve: internal error: a fault")
}
