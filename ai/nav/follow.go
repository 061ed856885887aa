package nav

import (
	"math"
	"slices"

	"sightline/physics2d/geom"
)

// Shares of the radius. A body that is pressed against a wall sinks into it a
// little and can slide round a corner, so its path is kept while a slimmer one
// would pass. It cuts a corner only when nearly all of it does.
const (
	keepsPath  = 0.75
	cutsCorner = 0.98
)

// follow keeps the path up to date, and returns the goal's velocity if it is moving smoothly.
func (w *Walker) follow(s *stride) (drift geom.Vec) {
	before := w.Goal
	w.Goal = s.Goal
	moved := s.Goal.Sub(before)
	jumped := moved.LenSq() > max(1, float64(s.Radius*s.Radius))
	switch {
	case w.Status == Idle:
		w.plan(s)
	case len(w.Path) == 0:
		// A goal that is somewhere else altogether deserves a search at once.
		elsewhere := jumped && s.Goal.Dist(w.planned) > s.at.Dist(w.planned)/2
		if w.pause = max(w.pause-1, 0); elsewhere || w.pause == 0 && (jumped || s.due(retryEvery)) {
			w.plan(s)
		}
	default:
		if end := &w.Path[len(w.Path)-1]; *end == before {
			*end = s.Goal
			if moved.Len()*tickRate <= 2*s.Speed {
				drift = moved.Scale(tickRate)
			}
		} else if !moved.IsZero() && w.Status == Arrived {
			jumped = true // the end stands in for a goal in a wall, and may be out of date
		}
		if jumped {
			w.crowd = crowd{}
		}
		if jumped || s.due(checkEvery) {
			w.check(s)
		}
	}
	return drift
}

func (w *Walker) plan(s *stride) {
	path, ok, wasted := w.Path[:0], false, 0
	if !s.Box.Half.IsZero() {
		path, ok = s.boxPath(path)
	}
	if !ok {
		path, ok, wasted = s.m.appendPath(path, route{s.at, s.Goal, math.Inf(1)}, s.Radius)
	}
	if !ok && len(w.blockers) > 0 {
		// There is no way round them now, so it goes back to waiting for them.
		s.m, w.blockers = s.m.withBlockers(nil), nil
		w.plan(s)
		return
	}
	w.Path, w.planned, w.pause = path, s.Goal, int32(wasted/workPerPause*retryEvery)
	if !ok {
		w.Status, w.crowd = Unreachable, crowd{}
	} else if w.Status != Arrived {
		w.Status = Walking
	}
}

// check mends the path if the goal has moved, and plans afresh if it no longer holds.
func (w *Walker) check(s *stride) {
	if !w.retarget(s) || !w.holds(s) {
		w.plan(s)
	}
}

// retarget moves the end of the path to the goal, and reports whether the rest still suits it.
func (w *Walker) retarget(s *stride) bool {
	last := len(w.Path) - 1
	// A goal that stays in a wall is looked at only now and then, in case the wall was a door.
	if s.Goal == w.planned && (w.Path[last] == s.Goal || !s.due(5*checkEvery)) {
		return true
	}
	end, ok := s.Goal, true
	if s.Box.Half.IsZero() || !s.clear(end, end, cutsCorner) {
		end, ok = s.m.NearestFree(s.Goal, s.Radius)
	}
	switch {
	case !ok:
		return false
	case s.Goal == w.planned && w.Path[last] == end:
		return true
	case s.cuts(end):
		w.Path, w.planned = append(w.Path[:0], end), s.Goal
		return true
	}
	w.Path[last] = end
	if last == 0 || !(s.Goal.Dist(w.planned) < s.at.Dist(s.Goal)/4) {
		return false
	}
	return s.clear(w.Path[last-1], end, 1) || len(w.Path) > longPath && w.patch(s, w.Path[last-patched], last-patched+1, last)
}

// holds tests the leg being walked, and one of the others in turn.
func (w *Walker) holds(s *stride) bool {
	if len(w.Path) > 1 && s.cuts(w.Path[1]) {
		w.Path = slices.Delete(w.Path, 0, 1)
	} else if !s.clear(s.at, w.Path[0], keepsPath) {
		return len(w.Path) > longPath && w.patch(s, s.at, 0, patched)
	}
	if len(w.Path) == 1 {
		return true
	}
	leg := int(uint32(s.Tick) / checkEvery % uint32(len(w.Path)-1))
	return s.clear(w.Path[leg], w.Path[leg+1], keepsPath)
}

// A path of more than longPath corners is dear to find again, so when the body is
// pushed off it or the goal slips round a corner, only a few at that end are.
const (
	longPath = 200
	patched  = 24
)

// patch replaces the corners from first to last with a fresh way from a point to
// the last of them, unless there is none about as short.
func (w *Walker) patch(s *stride, from geom.Vec, first, last int) bool {
	length, at := 0.0, from
	for _, corner := range w.Path[first : last+1] {
		length, at = length+at.Dist(corner), corner
	}
	way, ok := s.m.AppendPathWithin(nil, from, at, s.Radius, 2*length)
	if ok {
		w.Path = slices.Replace(w.Path, first, last+1, way...)
	}
	return ok
}

// advance drops the corners that the body has reached or gone past.
func (w *Walker) advance(s *stride) {
	near := max(s.Radius/8, 1.5*s.velocity.Len()/tickRate)
	for len(w.Path) > 1 {
		corner, next := w.Path[0], w.Path[1]
		if !s.Box.Half.IsZero() && !s.boxRounds(corner, next) {
			return
		}
		if d := s.at.Dist(corner); d > near && (d > 4*s.Radius || !past(s.at, corner, next) || !s.clear(s.at, next, keepsPath)) {
			return
		}
		w.Path = slices.Delete(w.Path, 0, 1)
	}
}

func past(p, corner, next geom.Vec) bool { return p.Sub(corner).Dot(next.Sub(corner)) > 0 }
