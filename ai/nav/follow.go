package nav

import (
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
	case w.Waiting():
		w.renew(s)
	case w.Status == Idle:
		w.plan(s)
	case len(w.Path) == 0:
		// A goal that is somewhere else altogether deserves a search at once.
		elsewhere := jumped && s.farFrom(w.planned)
		w.pause = max(w.pause-1, 0)
		if elsewhere || w.pause == 0 && (jumped || s.due(retryEvery)) {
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

// farFrom reports whether the goal is somewhere else altogether than it was.
func (s *stride) farFrom(was geom.Vec) bool { return s.Goal.Dist(was) > max(s.at.Dist(was)/2, 1) }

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
	return s.clear(w.Path[last-1], end, 1)
}

// holds tests the leg being walked, and one of the others in turn.
func (w *Walker) holds(s *stride) bool {
	if len(w.Path) > 1 && s.cuts(w.Path[1]) {
		w.Path = slices.Delete(w.Path, 0, 1)
	} else if !s.clear(s.at, w.Path[0], keepsPath) {
		return false
	}
	if len(w.Path) == 1 {
		return true
	}
	leg := int(uint32(s.Tick) / checkEvery % uint32(len(w.Path)-1))
	return s.clear(w.Path[leg], w.Path[leg+1], keepsPath)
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
