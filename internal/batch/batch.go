// Package batch shares a list among workers, a batch at a time. A job may read a frozen world and change its own
// item. Whatever else it causes it keeps by batch, and the caller applies the batches in order, so the result does
// not depend on who did what.
package batch

import (
	"sync"
	"sync/atomic"
)

const (
	size = 64 // how many items a worker takes at a time
	lead = 3  // how many items apart the three that are given to Fetch are
)

// Count returns how many batches a list of a length makes.
func Count(length int) int { return (length + size - 1) / size }

// Turn says which worker is doing which batch.
type Turn struct{ Worker, Batch int }

// Job is work on each item of a list. Make it once: running it then allocates nothing on one worker.
type Job[T any] struct {
	Do func(Turn, T)
	// Fetch warms the CPU's caches. It is given three items whose turns are coming, the last soonest. Each comes
	// in all three places, so what is fetched for it in one can be followed in the next.
	Fetch func(far, near, next T)
}

// Run does the job on up to so many workers. Fetch is used only if the world is crowded.
func (j Job[T]) Run(list []T, workers int, crowded bool) {
	batches := Count(len(list))
	workers = min(workers, batches/2)
	if workers > 1 {
		j.share(list, workers, crowded)
		return
	}
	for b := range batches {
		j.doBatch(Turn{Batch: b}, list, crowded)
	}
}

func (j Job[T]) share(list []T, workers int, crowded bool) {
	var taken atomic.Int64
	work := func(worker int) {
		for b := int(taken.Add(1)) - 1; b < Count(len(list)); b = int(taken.Add(1)) - 1 {
			j.doBatch(Turn{worker, b}, list, crowded)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}

func (j Job[T]) doBatch(t Turn, list []T, crowded bool) {
	j.each(t, list[t.Batch*size:min(len(list), (t.Batch+1)*size)], crowded)
}

// InOrder does the job on the calling goroutine, as one batch.
func (j Job[T]) InOrder(list []T, crowded bool) { j.each(Turn{}, list, crowded) }

func (j Job[T]) each(t Turn, list []T, crowded bool) {
	if !crowded || len(list) == 0 {
		for _, item := range list {
			j.Do(t, item)
		}
		return
	}
	last := len(list) - 1
	for i := -3 * lead; i <= last; i++ {
		j.Fetch(list[min(max(i+3*lead, 0), last)], list[min(max(i+2*lead, 0), last)], list[min(max(i+lead, 0), last)])
		if i >= 0 {
			j.Do(t, list[i])
		}
	}
}
