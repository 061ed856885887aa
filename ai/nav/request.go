package nav

import (
	"math"

	"sightline/physics2d/geom"
)

// A request is a walker's wait for a path. It says how much work has been done, and not what that work found: the
// search can be run again to the same point.
type request struct {
	from, to geom.Vec
	since    int       // the tick at which it began to wait
	size     int       // which of the walker's sizes is being tried
	toward   geom.Rect // of the shared search, once that or the walker's own job has begun
	work     int       // of its own job
	shared   int       // the work of that search
}

func (r request) begun() bool { return r.work > 0 || r.shared > 0 }

func (r request) route() route { return route{r.from, r.to, math.Inf(1)} }

// Waiting reports whether the walker waits in a [Queue] for a path. Meanwhile it keeps to its last one if that still
// leads somewhere, and otherwise stands. Its status is Walking, unless it is only trying again for a goal that it
// has found to be Unreachable.
func (w *Walker) Waiting() bool { return len(w.requests) > 0 }

func (w *Walker) ask(r request) { w.requests = []request{r} }

// plan finds a path, or leaves a request for one.
func (w *Walker) plan(s *stride) {
	r := request{from: s.at, to: s.Goal, since: s.Tick}
	if w.Waiting() {
		r.since = w.requests[0].since
	}
	switch walls := s.m.walls(s.Radius); {
	case s.Box.Half.IsZero() && usable(s.at) && walls.clear(s.at, s.Goal) && walls.free(s.at) && walls.free(s.Goal):
		w.take(r, append(w.Path[:0], s.Goal), 0)
	case s.Queue != nil:
		w.ask(r)
	default:
		for more := true; more; {
			path, _, work := s.m.appendPath(w.Path[:0], r.route(), s.radiusFor(r))
			r, more = w.answer(s, r, path, work)
		}
	}
}

// renew brings a request up to date with the walker and its goal, unless that would waste the work done on it.
func (w *Walker) renew(s *stride) {
	r := w.requests[0]
	switch {
	case s.Queue == nil, s.farFrom(r.to), s.at.Dist(r.from) > max(2, 4*s.Radius):
		w.plan(s)
	case !r.begun():
		r.from, r.to = s.at, s.Goal
		w.ask(r)
	case r.work == 0:
		r.from = s.at
		w.ask(r)
	}
}

// radiusFor returns the radius that a request is for.
func (s *stride) radiusFor(r request) float64 {
	sizes := s.sizes()
	return sizes[max(min(r.size, len(sizes)-1), 0)]
}

// answer gives the walker what was found for a request, which is empty if there is no path. It may have another to make.
func (w *Walker) answer(s *stride, r request, path []geom.Vec, work int) (next request, more bool) {
	next = request{from: r.from, to: r.to, since: r.since}
	last := len(s.sizes()) - 1
	switch fits := false; {
	case r.size < last && len(path) == 0:
		next.size = last
		return next, true
	case r.size < last:
		path, fits = s.fitBox(path, r.from, s.radiusFor(r))
		if !fits {
			next.size = r.size + 1
			return next, true
		}
	case len(path) == 0 && len(w.blockers) > 0:
		// There is no way round them now, so it goes back to waiting for them.
		s.m, w.blockers = s.plain, nil
		return next, true
	}
	w.take(r, append(w.Path[:0], path...), work)
	return next, false
}

func (w *Walker) take(r request, path []geom.Vec, work int) {
	w.Path, w.planned, w.pause, w.requests = path, r.to, 0, nil
	if len(path) == 0 {
		w.Status, w.crowd, w.pause = Unreachable, crowd{}, int32(work/workPerPause*retryEvery)
	} else if w.Status != Arrived {
		w.Status = Walking
	}
}

// bide is for a walker whose request is not answered on this tick.
func (w *Walker) bide(s *stride) {
	if w.Status != Unreachable || s.farFrom(w.planned) {
		w.Status = Walking
	}
	// The last leg is the likeliest to be wrong, and one who is held up has nothing to gain.
	if len(w.Path) <= 2 || w.crowd.stalled >= settleAfter-thinkEvery || !s.clear(s.at, w.Path[0], keepsPath) {
		w.Path = w.Path[:0]
	}
}
