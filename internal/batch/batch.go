// Package batch shares a list among workers, in batches. A job may read a frozen world and change its own item.
// Whatever else it causes it keeps by batch, and the caller applies the batches in order, so the result does not depend
// on who did what.
package batch

import "sync"

const (
	size = 64 // items in a batch
	lead = 3  // how many items apart the three that are given to Fetch are
)

// count returns how many batches a list of a length makes.
func count(length int) int { return (length + size - 1) / size }

// Each returns one T for each batch of a list of a length. It reuses those that it is given.
func Each[T any](kept []T, length int) []T {
	kept = kept[:cap(kept)]
	for len(kept) < count(length) {
		kept = append(kept, *new(T))
	}
	return kept[:count(length)]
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
	workers = min(workers, count(len(list))/2)
	if workers > 1 {
		j.share(list, workers, crowded)
		return
	}
	j.do(0, list, 0, crowded)
}

// part is the batches that are left of one worker's share of a list.
type part struct {
	lock       sync.Mutex
	first, end int
}

// take returns a run of the batches, which is empty if none are left. Their owner takes from the front, and others from
// the back. Runs grow shorter, so that all finish together.
func (p *part) take(owner bool) (first, end int) {
	p.lock.Lock()
	defer p.lock.Unlock()
	n := (p.end - p.first + 3) / 4
	if owner {
		p.first += n
		return p.first - n, p.first
	}
	p.end -= n
	return p.end, p.end + n
}

// share gives each worker the same part of the list in every job, so that its items stay in one CPU's caches. A worker
// that has finished helps the others.
func (j Job[T]) share(list []T, workers int, crowded bool) {
	parts, batches := make([]part, workers), count(len(list))
	for i := range parts {
		parts[i].first, parts[i].end = batches*i/workers, batches*(i+1)/workers
	}
	together(workers, crowded, func(worker int) {
		for i := range parts {
			from := &parts[(worker+i)%workers]
			for first, end := from.take(i == 0); first < end; first, end = from.take(i == 0) {
				j.do(worker, list[:min(len(list), end*size)], first*size, crowded)
			}
		}
	})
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
