package parallel

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func TestEachJobRunsOnceOnOneWorker(t *testing.T) {
	sums := make([]int, 3)
	err := Each(t.Context(), len(sums), 101, func(worker, i int) { sums[worker] += i })
	if total := sums[0] + sums[1] + sums[2]; err != nil || total != 5050 {
		t.Errorf("the jobs add up to %d: %v", total, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	ran := 0
	err = Each(ctx, 1, 100, func(_, _ int) {
		ran++
		cancel()
	})
	if ran != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("%d jobs ran: %v", ran, err)
	}
}

func TestMapGivesTheFirstFailureByNumber(t *testing.T) {
	laterFailed := make(chan struct{})
	_, err := Map(t.Context(), 2, 2, func(i int) (int, error) {
		if i == 0 {
			<-laterFailed
		}
		return 0, fmt.Errorf("job %d", i)
	}, func(jobs int) {
		if jobs == 1 {
			close(laterFailed)
		}
	})
	if err == nil || err.Error() != "job 0" {
		t.Errorf("got %v", err)
	}
}
