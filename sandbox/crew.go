package sandbox

import (
	"sync"
	"sync/atomic"

	"sightline/ai/alert"
	"sightline/ai/sensor"
)

// batchSize is how many objects a worker takes at a time.
const batchSize = 64

// crew shares a system's objects among workers. A job may read the frozen world
// and change its own object. Whatever else it causes goes in its batch's
// outcome, and outcomes are applied in id order, so the result does not depend
// on who did what.
type crew struct {
	workers  []*worker
	outcomes []outcome
}

// job is one system's work on one object.
type job struct {
	do    func(*World, *worker, *object)
	fetch fetcher
}

type worker struct {
	sensors sensor.Controller
	sights  []alert.Sight
	steerer steerer
	*outcome
}

type outcome struct {
	events    []Event
	shouts    []sensor.Noise
	attackers []*object
}

func (c *crew) hire(n int) {
	for range min(n, 256) {
		c.workers = append(c.workers, &worker{})
	}
}

// inParallel does a job for each object of a list that is in the world.
func (w *World) inParallel(list []*object, job job) {
	c := &w.crew
	batches := (len(list) + batchSize - 1) / batchSize
	for len(c.outcomes) < batches {
		c.outcomes = append(c.outcomes, outcome{})
	}
	if hands := min(len(c.workers), batches/2); hands > 1 {
		w.share(list, job, hands)
	} else {
		for b := range batches {
			w.doBatch(c.workers[0], list, b, job)
		}
	}
	for i := range c.outcomes[:batches] {
		out := &c.outcomes[i]
		w.events = append(w.events, out.events...)
		w.shared.noises = append(w.shared.noises, out.shouts...)
		out.events, out.shouts = out.events[:0], out.shouts[:0]
	}
}

func (w *World) share(list []*object, job job, hands int) {
	var next atomic.Int64
	work := func(k *worker) {
		for b := int(next.Add(1)) - 1; b*batchSize < len(list); b = int(next.Add(1)) - 1 {
			w.doBatch(k, list, b, job)
		}
	}
	var others sync.WaitGroup
	for _, k := range w.crew.workers[1:hands] {
		others.Go(func() { work(k) })
	}
	work(w.crew.workers[0])
	others.Wait()
}

func (w *World) doBatch(k *worker, list []*object, batch int, job job) {
	k.outcome = &w.crew.outcomes[batch]
	w.inTurn(k, list[batch*batchSize:min(len(list), (batch+1)*batchSize)], job)
}

// inTurn does a job on one goroutine, for each object of a list that is in the world.
func (w *World) inTurn(k *worker, list []*object, job job) {
	first, crowded := 0, w.roster.crowded() && len(list) > 0
	if crowded {
		first = -3 * fetchLead
	}
	ahead := func(i int) *object { return list[min(max(i, 0), len(list)-1)] }
	for i := first; i < len(list); i++ {
		if crowded {
			job.fetch(w, ahead(i+3*fetchLead), ahead(i+2*fetchLead), ahead(i+fetchLead))
		}
		if i >= 0 && list[i].inWorld() {
			job.do(w, k, list[i])
		}
	}
}
