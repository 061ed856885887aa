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
func (w *World) inParallel(list []*object, job func(*World, *worker, *object)) {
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

func (w *World) share(list []*object, job func(*World, *worker, *object), hands int) {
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

func (w *World) doBatch(k *worker, list []*object, batch int, job func(*World, *worker, *object)) {
	k.outcome = &w.crew.outcomes[batch]
	for _, o := range list[batch*batchSize : min(len(list), (batch+1)*batchSize)] {
		if o.inWorld() {
			job(w, k, o)
		}
	}
}
