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

func (w *Walker) plan(s *stride) {
	var ok bool
	w.planned = s.Goal
	if w.Path, ok = s.m.AppendPath(w.Path[:0], s.at, s.Goal, s.Radius); !ok {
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
	if s.Goal == w.planned && w.Path[last] == s.Goal {
		return true
	}
	end, ok := s.m.NearestFree(s.Goal, s.Radius)
	switch {
	case !ok:
		return false
	case s.Goal == w.planned && w.Path[last] == end:
		return true
	case s.m.Clear(s.at, end, cutsCorner*s.Radius):
		w.Path, w.planned = append(w.Path[:0], end), s.Goal
		return true
	}
	w.Path[last] = end
	return last > 0 && s.Goal.Dist(w.planned) < s.at.Dist(s.Goal)/4 && s.m.Clear(w.Path[last-1], end, s.Radius)
}

// holds tests the leg being walked, and one of the others in turn.
func (w *Walker) holds(s *stride) bool {
	if len(w.Path) > 1 && s.m.Clear(s.at, w.Path[1], cutsCorner*s.Radius) {
		w.Path = slices.Delete(w.Path, 0, 1)
	} else if !s.m.Clear(s.at, w.Path[0], keepsPath*s.Radius) {
		return false
	}
	if len(w.Path) == 1 {
		return true
	}
	leg := int(uint32(s.Tick) / checkEvery % uint32(len(w.Path)-1))
	return s.m.Clear(w.Path[leg], w.Path[leg+1], keepsPath*s.Radius)
}

// advance drops the corners that the body has reached or gone past.
func (w *Walker) advance(s *stride) {
	near := max(s.Radius/8, 1.5*s.velocity.Len()/tickRate)
	for len(w.Path) > 1 {
		corner, next := w.Path[0], w.Path[1]
		if d := s.at.Dist(corner); d > near && (d > 4*s.Radius || !past(s.at, corner, next) || !s.m.Clear(s.at, next, keepsPath*s.Radius)) {
			return
		}
		w.Path = slices.Delete(w.Path, 0, 1)
	}
}

func past(p, corner, next geom.Vec) bool { return p.Sub(corner).Dot(next.Sub(corner)) > 0 }
