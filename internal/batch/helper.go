package batch

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// linger is how long a helper looks out for more work. It spans the gaps between the jobs of a crowd's tick, which are
// too short to be worth putting a CPU to sleep and waking it again.
const linger = 600 * time.Microsecond

var (
	idle    atomic.Int32 // lingering helpers whom nobody has claimed
	offered = make(chan func(), 256)
)

// together runs a function for each worker at once, and waits for them all. In a hurry, nobody sleeps at once.
func together(workers int, hurried bool, work func(worker int)) {
	var others sync.WaitGroup
	var done atomic.Int64
	others.Add(workers - 1)
	for worker := 1; worker < workers; worker++ {
		start(func() {
			work(worker)
			others.Done()
			done.Add(1)
		}, hurried)
	}
	work(0)
	for since := time.Now(); hurried && int(done.Load()) < workers-1 && time.Since(since) < linger; {
		runtime.Gosched()
	}
	others.Wait()
}

// start runs a task on another goroutine, which may then linger.
func start(task func(), lingers bool) {
	switch {
	case !lingers:
		go task()
	case claim():
		offered <- task
	default:
		go func() {
			for ; task != nil; task = await() {
				task()
			}
		}()
	}
}

// claim takes one helper off the idle count, if there is one.
func claim() bool {
	for n := idle.Load(); n > 0; n = idle.Load() {
		if idle.CompareAndSwap(n, n-1) {
			return true
		}
	}
	return false
}

// await returns a helper's next task, or nil if none comes in time.
func await() func() {
	idle.Add(1)
	for since := time.Now(); time.Since(since) < linger || !claim(); runtime.Gosched() {
		select {
		case task := <-offered:
			return task
		default:
		}
	}
	return nil
}
