package physics2d

import (
	"sightline/internal/batch"
	"sightline/internal/prefetch"
)

// findings are what a batch of bodies do to others, or to the index. A job on a body changes only that body, and
// leaves the rest here until all the batches are done.
type findings struct {
	touching, woken []*mover
	pushes          []push
	strayed         []*mover // from their berths
	restless        []*mover // that stay awake
}

// SetWorkers says how many goroutines share a step of many bodies. A new world has one. It never changes a result.
func (w *World) SetWorkers(n int) { w.workers = n }

// run does a job for some bodies, and returns its findings.
func (w *World) run(job batch.Job[*mover], list []*mover) []findings {
	w.findings = batch.Each(w.findings, len(list))
	for i := range w.findings {
		f := &w.findings[i]
		*f = findings{f.touching[:0], f.woken[:0], f.pushes[:0], f.strayed[:0], f.restless[:0]}
	}
	if len(list) < prefetch.Crowd {
		job.Run(list, 1, false)
	} else {
		job.Run(list, w.workers, true)
	}
	return w.findings
}

// fetch has the CPU fetch what a job on the waking bodies will soon need.
func (w *World) fetch(far, near, _ *mover) {
	everyStep.Of(far)
	prefetch.Value(&w.bodies[near.id])
	prefetch.Value(&w.colliders[near.first])
}
