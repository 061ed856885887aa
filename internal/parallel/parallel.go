// Package parallel adds to errgroup what an analysis needs: scratch memory for
// each worker, and results that do not depend on how many there are.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Workers returns how many goroutines a request for n gives: 0 is one for each CPU.
func Workers(n int) int {
	if n <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(n, 256)
}

// Each does jobs 0 to count-1, telling each which of the [Workers] runs it. It
// stops early, with the context's error, when that is cancelled.
func Each(ctx context.Context, workers, count int, job func(worker, i int)) error {
	jobs := make(chan int, count)
	for i := range count {
		jobs <- i
	}
	close(jobs)
	var group errgroup.Group
	for worker := range Workers(workers) {
		group.Go(func() error {
			for i := range jobs {
				if ctx.Err() != nil {
					break
				}
				job(worker, i)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// Map returns the result of each job. If any fail, it returns the error of the
// first by number. done is called after each job, by one goroutine at a time.
func Map[T any](ctx context.Context, workers, count int, job func(i int) (T, error), done func(jobs int)) ([]T, error) {
	results, failures := make([]T, count), make([]error, count)
	var lock sync.Mutex
	finished := 0
	// Jobs start in order and are never cut short by a failure, so all before a failed one finish.
	group, going := errgroup.WithContext(ctx)
	group.SetLimit(Workers(workers))
	for i := 0; i < count && going.Err() == nil; i++ {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			results[i], failures[i] = job(i)
			lock.Lock()
			defer lock.Unlock()
			finished++
			done(finished)
			return failures[i]
		})
	}
	_ = group.Wait() // its error is the first in time
	if err := cmp.Or(ctx.Err(), cmp.Or(failures...)); err != nil {
		return nil, err
	}
	return results, nil
}
