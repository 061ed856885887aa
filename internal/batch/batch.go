// Package batch shares a list among workers, in batches. A job may read a frozen world and change its own item.
// Whatever else it causes it keeps by batch, and the caller applies the batches in order, so the result does not depend
// on who did what.
package batch

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	size = 64 // items in a batch
	lead = 3  // how many items apart the three that are given to Fetch are
)

// Count returns how many batches a list of a length makes.
func Count(length int) int { return (length + size - 1) / size }

// Each returns one T for each batch of a list of a length. It reuses those that it is given.
func Each[T any](kept []T, length int) []T {
	kept = kept[:cap(kept)]
	for len(kept) < Count(length) {
		kept = append(kept, *new(T))
	}
	return kept[:Count(length)]
}

// Turn says which worker is doing which batch.
type Turn struct{ Worker, Batch int }

// Job is work on each item of a list. Make it once: running it then allocates nothing on one worker.
type Job[T any] struct {
	Do func(Turn, T)
	// Fetch warms the CPU's caches. It is given three items whose turns are coming on this worker, the last soonest.
	// Each comes in all three places, so what is fetched for it in one can be followed in the next.
	Fetch func(far, near, next T)
}

// Run does the job on up to so many workers. Fetch is used only if the world is crowded.
func (j Job[T]) Run(list []T, workers int, crowded bool) {
	workers = min(workers, Count(len(list))/2)
	if workers > 1 {
		j.share(list, workers, crowded)
		return
	}
	j.do(0, list, 0, crowded)
}

// share has each worker take a part of the batches that are left, again and again. The first runs are long, so that
// neighbours in the list share a CPU's cache, and the last are short, so that all finish together.
func (j Job[T]) share(list []T, workers int, crowded bool) {
	var taken atomic.Int64
	work := func(worker int) {
		for {
			first := int(taken.Load())
			left := Count(len(list)) - first
			if left == 0 {
				return
			}
			end := first + max(1, left/(2*workers))
			if taken.CompareAndSwap(int64(first), int64(end)) {
				j.do(worker, list[:min(len(list), end*size)], first*size, crowded)
			}
		}
	}
	var others sync.WaitGroup
	var busy atomic.Int32
	others.Add(workers - 1)
	busy.Add(int32(workers - 1))
	for worker := 1; worker < workers; worker++ {
		start(func() {
			work(worker)
			others.Done()
			busy.Add(-1)
		}, crowded)
	}
	work(0)
	for since := time.Now(); crowded && busy.Load() > 0 && time.Since(since) < linger; {
		runtime.Gosched()
	}
	others.Wait()
}

// do does the job for the items from an index on.
func (j Job[T]) do(worker int, list []T, from int, crowded bool) {
	if !crowded || from == len(list) {
		for i := from; i < len(list); i++ {
			j.Do(Turn{worker, i / size}, list[i])
		}
		return
	}
	do, fetch, last := j.Do, j.Fetch, len(list)-1
	for i := from - 3*lead; i <= last; i++ {
		if i >= from && i+3*lead <= last {
			ahead := list[i : i+3*lead+1]
			fetch(ahead[3*lead], ahead[2*lead], ahead[lead])
		} else {
			fetch(list[min(i+3*lead, last)], list[min(max(i+2*lead, from), last)], list[min(max(i+lead, from), last)])
		}
		if i >= from {
			do(Turn{worker, int(uint(i) / size)}, list[i])
		}
	}
}
