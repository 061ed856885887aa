// Package parallel shares numbered jobs among goroutines.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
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
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			job(worker, i)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(Workers(workers), count); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	return ctx.Err()
}

// Map returns the result of each job. If any fail, it returns the error of the
// first by number, whatever the number of workers. done, if set, is called
// after each job, by one goroutine at a time.
func Map[T any](ctx context.Context, workers, count int, job func(i int) (T, error), done func(jobs int)) ([]T, error) {
	results := make([]T, count)
	var lock sync.Mutex
	var failure error
	failed, finished := count, 0
	err := Each(ctx, workers, count, func(_, i int) {
		lock.Lock()
		needless := i > failed
		lock.Unlock()
		if needless {
			return
		}
		result, err := job(i)
		lock.Lock()
		defer lock.Unlock()
		if results[i], finished = result, finished+1; err != nil && i < failed {
			failed, failure = i, err
		} else if done != nil {
			done(finished)
		}
	})
	if err != nil {
		return nil, err
	}
	return results, failure
}
