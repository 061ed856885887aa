package nav

import (
	"cmp"
	"slices"
	"sync"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Queue gives the searches of many walkers a fixed amount of work on each tick, and one search to all who have the
// same goal. Name it in each [Walk], and call [Queue.Serve] once they have all been steered. The zero value is ready.
//
// It needs no saving. Which tick a path comes on, and which path it is, follow from the walkers and the walls alone.
type Queue struct {
	mu      sync.Mutex
	waiters []waiter

	tick, spent int
	round       int // counts the calls of Serve
	// These are searches that are part done. They only save running them again.
	jobs     map[physics2d.BodyID]*keptJob
	searches map[errand]*keptSearch
}

// tickWork is the work of one tick: about 6 ms.
const tickWork = 60_000

// A waiter is a call of Steer that is to be finished.
type waiter struct {
	walker *Walker
	stride
	drift geom.Vec

	request
	far      *keptSearch
	was      Status
	answered bool
}

// An errand is what a search is for. Those who have the same one share it.
type errand struct {
	m      *Map
	radius float64
	to     geom.Vec
	toward geom.Rect
}

type keptJob struct {
	*job
	far     *keptSearch
	version uint64 // of the walls
	tick    int    // when it was last wanted
}

type keptSearch struct {
	farSearch
	tick  int
	round int // the last in which its work was read from the requests
}

// Reset is for when time has jumped, as after loading a saved state.
func (q *Queue) Reset() {
	q.waiters, q.spent = q.waiters[:0], 0
	clear(q.jobs)
	clear(q.searches)
}

func (q *Queue) join(w waiter) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiters = append(q.waiters, w)
}

// Serve spends what is left of a tick's work on the walkers who have joined since the last call. For each of them,
// whether or not it has its path yet, steer is told the velocity that [Walker.Steer] could not give, and the status
// that it had.
func (q *Queue) Serve(tick int, steer func(body physics2d.BodyID, velocity geom.Vec, was Status)) {
	if tick != q.tick {
		q.turnTo(tick)
	}
	q.waiters = slices.DeleteFunc(q.waiters, func(w waiter) bool { return !w.walker.Waiting() }) // stopped since
	if len(q.waiters) == 0 {
		return
	}
	q.round++
	line := q.lineUp()
	// Short trips have first call on half of the work, so that a chase does not wait for a thousand patrols.
	for _, w := range line {
		if w.from.Dist(w.to) <= nearLength {
			q.serve(w, tickWork/2)
		}
	}
	for _, w := range line {
		q.serve(w, tickWork)
	}
	for _, w := range line {
		if !w.answered {
			w.shared = w.far.work
			if !w.begun() {
				w.toward = geom.Rect{}
			}
			w.walker.ask(w.request)
			w.walker.bide(&w.stride)
		}
		steer(w.Body, w.walker.proceed(&w.stride, w.drift), w.was)
	}
	clear(q.waiters)
	q.waiters = q.waiters[:0]
}

// turnTo begins a tick, and lets go of what nobody wanted on the last.
func (q *Queue) turnTo(tick int) {
	for body, j := range q.jobs {
		if j.tick != q.tick {
			j.release()
			delete(q.jobs, body)
		}
	}
	for e, s := range q.searches {
		if s.tick != q.tick {
			s.release()
			delete(q.searches, e)
		}
	}
	q.tick, q.spent = tick, 0
}

// lineUp returns the waiters in the order of their coming, and gives each its search.
func (q *Queue) lineUp() []*waiter {
	if q.jobs == nil {
		q.jobs, q.searches = map[physics2d.BodyID]*keptJob{}, map[errand]*keptSearch{}
	}
	line := make([]*waiter, len(q.waiters))
	starts := map[errand]geom.Rect{} // of those who have not begun
	for i := range q.waiters {
		w := &q.waiters[i]
		line[i], w.request, w.was = w, w.walker.requests[0], w.walker.Status
		if j := q.jobs[w.Body]; j != nil {
			j.tick = q.tick
		}
		if !w.begun() {
			w.toward = geom.Rect{}
			toward, known := starts[w.errand()]
			if !known {
				toward = geom.Around(w.from, 0)
			}
			starts[w.errand()] = toward.Include(w.from)
		}
	}
	slices.SortFunc(line, func(a, b *waiter) int { return cmp.Or(cmp.Compare(a.since, b.since), cmp.Compare(a.Body, b.Body)) })
	for _, w := range line {
		if !w.begun() {
			w.toward = starts[w.errand()]
		}
		q.enlist(w)
	}
	return line
}

func (w *waiter) errand() errand { return errand{w.m, w.radius(), w.to, w.toward} }

func (w *waiter) radius() float64 { return w.radiusFor(w.request) }

// enlist gives a waiter the search for its errand, which has gone as far as any of the requests says.
func (q *Queue) enlist(w *waiter) {
	far := q.searches[w.errand()]
	if far == nil {
		far = &keptSearch{farSearch: farSearch{toward: w.toward}}
		q.searches[w.errand()] = far
	}
	if far.round != q.round {
		far.work = 0
	}
	far.tick, far.round, far.work = q.tick, q.round, max(far.work, w.shared)
	w.far = far
}

// serve works for a waiter until it has its answer, or the tick's work comes to a limit.
func (q *Queue) serve(w *waiter, limit int) {
	for !w.answered && q.spent < limit {
		j, far := q.jobOf(w), &w.far.farSearch
		before := j.work + far.work
		j.run(far, limit-q.spent)
		q.spent += max(j.work+far.work-before, 1)
		w.work = j.work
		if j.stage != done {
			return
		}
		next, more := w.walker.answer(&w.stride, w.request, j.path, j.work+far.work)
		j.release()
		delete(q.jobs, w.Body)
		w.answered = !more
		if more {
			w.request, w.toward = next, geom.Around(next.from, 0)
			q.enlist(w)
		}
	}
}

// jobOf returns a waiter's job, as it is after the work that its request has had.
func (q *Queue) jobOf(w *waiter) *job {
	version := w.m.world.WallsVersion()
	j := q.jobs[w.Body]
	if j != nil && j.far == w.far && j.version == version && j.work == w.work && j.asked == w.route() {
		return j.job
	}
	if j != nil {
		j.release()
	}
	j = &keptJob{newJob(w.m, w.route(), w.radius()), w.far, version, q.tick}
	q.jobs[w.Body] = j
	j.replay(&w.far.farSearch, w.work)
	return j.job
}
