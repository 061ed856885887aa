package batch

import (
	"slices"
	"sync"
	"testing"
	"time"
)

func TestEachItemIsDoneOnceAndTheBatchesAreInOrder(t *testing.T) {
	var runs sync.WaitGroup // several at once, so that they compete for the lingering helpers
	for _, length := range []int{0, 1, 63, 64, 65, 257, 5000} {
		list := make([]int, length)
		for i := range list {
			list[i] = i
		}
		for _, workers := range []int{1, 2, 7} {
			runs.Go(func() {
				var kept [][]int
				for round := range 40 {
					kept = Each(kept, length)
					done := make([]bool, length)
					job := Job[int]{
						Do: func(turn Turn, item int) {
							done[item], kept[turn.Batch] = true, append(kept[turn.Batch], item)
							if turn.Worker >= workers {
								t.Errorf("worker %d of %d", turn.Worker, workers)
							}
						},
						Fetch: func(far, near, next int) {
							if done[far] || done[near] || done[next] {
								t.Errorf("%d, %d and %d are fetched, and one of them has been done", far, near, next)
							}
						},
					}
					job.Run(list, workers, round%4 > 0)
					if got := slices.Concat(kept...); !slices.Equal(got, list) {
						t.Errorf("%d workers did %d items of %d, or did them out of order", workers, len(got), length)
					}
					clear(kept)
					time.Sleep(time.Duration(round%3) * linger / 2)
				}
			})
		}
	}
	runs.Wait()
}

func TestHelpersEndWhenNoMoreWorkComes(t *testing.T) {
	Job[int]{Do: func(Turn, int) {}, Fetch: func(_, _, _ int) {}}.Run(make([]int, 1000), 4, true)
	for waited := 0; idle.Load() != 0; waited++ {
		if time.Sleep(time.Millisecond); waited > 10_000 {
			t.Fatalf("%d helpers still linger", idle.Load())
		}
	}
}
