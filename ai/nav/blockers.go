package nav

import (
	"math"
	"slices"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A blocker is a body that cannot be pushed, and that a walker has found standing in its way. The walker's paths go
// round it as they do round a wall, for as long as it stays where it was.
type blocker struct {
	body physics2d.BodyID
	at   geom.Vec
}

const maxBlockers = 8

// heedBlockers forgets those that have left, and gives the stride a map with the rest as walls.
func (w *Walker) heedBlockers(s *stride) {
	if len(w.blockers) == 0 {
		return
	}
	world := s.m.world
	// The list is never changed in place, so a plain copy of a walker is safe.
	known := len(w.blockers)
	w.blockers = slices.DeleteFunc(slices.Clone(w.blockers), func(b blocker) bool {
		return !world.Has(b.body) || world.Motion(b.body).At.Dist(b.at) > s.Radius
	})
	if len(w.blockers) > 0 {
		s.m = s.plain.withBlockers(w.blockers)
	}
	if len(w.blockers) < known && w.Status == Walking {
		w.plan(s)
	}
}

// withBlockers returns the map with those bodies as walls too. It finds only short paths.
func (m *Map) withBlockers(blockers []blocker) *Map {
	return &Map{world: m.world, passable: m.passable, blockers: blockers}
}

// goRound plans a way round the body in front, if that one stands still and cannot be pushed. It reports whether
// there is such a way.
func (w *Walker) goRound(s *stride, front *neighbour) bool {
	if front == nil || s.m.world.Kind(front.body) != physics2d.Kinematic || front.velocity.Len() > s.Speed/10 || len(w.blockers) >= maxBlockers {
		return false
	}
	blockers := append(slices.Clip(w.blockers), blocker{front.body, s.m.world.Motion(front.body).At})
	round := s.m.withBlockers(blockers)
	rejoin, rest := w.ahead(s.at, nearLength)
	if len(rest) == 0 {
		rejoin = s.Goal
	}
	path, ok, _ := round.appendPath(nil, route{s.at, rejoin, math.Inf(1)}, s.Radius)
	// A goal that the body itself stands on is simply taken.
	if !ok || len(rest) == 0 && path[len(path)-1].Dist(w.end()) > exact {
		return false
	}
	if len(rest) == 0 {
		w.planned = s.Goal
	}
	s.m, w.blockers, w.Path = round, blockers, append(path, rest...)
	return true
}

// ahead returns the point that is so far along the path, and the corners after it. There are none if the path is shorter.
func (w *Walker) ahead(from geom.Vec, length float64) (geom.Vec, []geom.Vec) {
	for i, corner := range w.Path {
		leg := from.Dist(corner)
		if leg > length {
			return from.Lerp(corner, length/leg), w.Path[i:]
		}
		length, from = length-leg, corner
	}
	return from, nil
}
