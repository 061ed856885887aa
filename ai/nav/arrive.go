package nav

import "sightline/physics2d/geom"

// rest is where and how a walker came to arrive.
type rest struct {
	at, goal geom.Vec
	crowded  bool  // short of the goal, behind others
	felt     bool  // it only bumped into them, so it cannot tell when they leave
	doubt    int32 // ticks until it tries once more, in case they were only passing
	held     bool  // it stood on the goal, at rest and undisturbed
	ousted   bool  // and has since been shoved off it
}

const (
	crowdReach = 14 // radii from a taken goal within which a walker settles for less
	doubtTicks = 90
	retryTicks = 300 // between the later tries of one that was ousted, since it cannot tell when they leave
)

// arrive updates the status and reports whether the walker has no need to walk.
func (w *Walker) arrive(s *stride, left float64) bool {
	if w.Waiting() {
		return false
	}
	if left > s.Within {
		if w.Status == Arrived && !w.stays(s, left) {
			w.Status = Walking
		}
		return w.Status == Arrived
	}
	if w.Status != Arrived {
		// The goal may have slipped behind a wall since the last check.
		if w.check(s); len(w.Path) == 0 || w.Waiting() || w.left(s) > s.Within {
			return false
		}
	}
	held := w.rest.goal == s.Goal && (w.rest.held || w.rest.ousted) || w.Status == Arrived && s.due(retryEvery) && s.alone()
	w.Status, w.rest = Arrived, rest{at: s.at, goal: s.Goal, held: held}
	return true
}

// alone reports whether nobody touches the walker, or stands just beside it and is known to it.
func (s *stride) alone() bool {
	var ns neighbours
	ns.gather(s, s.at, 2*s.Radius)
	return ns.count == 0 && s.velocity.IsZero()
}

// stays reports whether a walker that has arrived is content to be short of its
// goal. It puts up with a nudge, or two would take turns to push each other off one spot.
func (w *Walker) stays(s *stride, left float64) bool {
	r := &w.rest
	nudged := s.at.Dist(r.at)
	switch {
	case !r.crowded:
		return nudged <= s.Radius/2 && s.Goal == r.goal && left <= s.Within+s.Radius // or it has been asked to come nearer
	case nudged > 3*s.Radius || s.Goal.Dist(r.goal) > s.Radius/2:
		return false
	case r.doubt > 0:
		r.doubt--
		return r.doubt > 0
	case r.felt || !s.due(retryEvery):
		return true
	}
	var ns neighbours
	ns.gather(s, s.at, 3*s.Radius)
	return ns.inFront(w.end().Sub(s.at), 2*s.Radius) != nil && w.taken(s, s.Radius, s.Speed/2)
}

// settle reports whether a walker that is held up should stop where it is,
// because others stand between it and a goal that is taken.
func (w *Walker) settle(s *stride, ns *neighbours, left float64) bool {
	front := ns.inFront(w.end().Sub(s.at), s.Radius)
	r := rest{at: s.at, goal: s.Goal, crowded: true}
	switch reach := float64(crowdReach * s.Radius); {
	case front == nil || left > s.Within+reach:
		return false
	case float64(w.crowd.stalled-settleAfter) < 3*(left-s.Within)/s.Radius-6:
		return false // the farther out it is, the longer it looks for a way in
	case front.known:
		if !w.taken(s, s.Radius/2, s.Speed/4) {
			return false
		}
	case left > s.Within+float64(reach/2):
		return false // it cannot see who has the goal, so it must be near to suppose that somebody does
	case left > s.Within+float64(3*s.Radius) && w.crowd.stalled < yieldAfter-thinkEvery:
		return false
	default:
		r.felt = true
		r.ousted = w.rest.goal == s.Goal && (w.rest.ousted || w.rest.held)
		if !w.rest.felt || s.at.Dist(w.rest.at) > 5*s.Radius {
			r.doubt = doubtTicks
		} else if r.ousted {
			r.doubt = retryTicks
		}
	}
	w.rest = r
	return true
}

// taken reports whether a body that the walker knows of, going no faster than
// speed, leaves it less than room to spare at the end of its path.
func (w *Walker) taken(s *stride, room, speed float64) bool {
	there := *s
	there.at = w.end()
	var holders neighbours
	holders.gather(&there, there.at, s.Radius+room)
	for _, n := range holders.all() {
		if n.known && n.gap < room && n.velocity.Len() <= speed {
			return true
		}
	}
	return false
}

// keepUp returns the velocity of a walker that has arrived at a goal which is moving at drift.
func (w *Walker) keepUp(s *stride, drift geom.Vec, left float64) geom.Vec {
	if drift.IsZero() || w.rest.crowded {
		return geom.Vec{}
	}
	toGoal := w.end().Sub(s.at)
	if left <= s.Radius {
		return drift.AddScaled(toGoal, approach).Limit(s.Speed)
	}
	// From farther off it follows a goal that is leaving, but does not back away from one that is coming.
	way := w.Path[0].Sub(s.at).Unit()
	return way.Scale(max(drift.Dot(way), 0) * min(left/s.Within, 1)).Limit(s.Speed)
}

func (w *Walker) end() geom.Vec { return w.Path[len(w.Path)-1] }
