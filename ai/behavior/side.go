package behavior

// This file chooses where to search and where to flee in a side view, where an agent keeps to floors and ladders.

import (
	"math"

	"sightline/physics2d/geom"
)

// Ground is where an agent can go in a side view.
type Ground interface {
	// Roam calls visit with the places within so many metres' travel, nearest first. It goes no farther through one for
	// which visit is false. Unless the agent is reckless, it keeps to places with a way back.
	Roam(metres float64, reckless bool, visit func(at geom.Vec) bool)
}

// aside returns 1 if a bearing is to the right, and -1 if it is to the left.
func aside(bearing float64) float64 {
	if math.Abs(geom.Wrap(bearing)) > 90 {
		return -1
	}
	return 1
}

// nextPlaceAside is nextPlace for a side view: first the way that the enemy was going, and then each way in turn.
func (h *hunt) nextPlaceAside(t Traits, from geom.Vec) (geom.Vec, bool) {
	for range 2 {
		way := aside(h.heading) * float64(1-h.places%2*2)
		wanted := h.lead.Add(geom.V(float64(way*t.SearchRadius*geom.Lerp(0.6, 1, h.chance(t, 1))), 0))
		h.places++
		best := from
		t.Ground.Roam(2*t.SearchRadius, false, func(at geom.Vec) bool {
			if at.DistSq(wanted) < best.DistSq(wanted) {
				best = at
			}
			return true
		})
		if best.Dist(from) > closeBy {
			return best, true
		}
	}
	return geom.Vec{}, false
}

// findRefugeAside is findRefuge for a side view.
func findRefugeAside(t Traits, s Situation) (refuge geom.Vec, found bool) {
	const dash = 8 // metres
	gap := s.Pose.At.Dist(s.Lead)
	best := gap + closeBy
	t.Ground.Roam(dash, true, func(at geom.Vec) bool {
		if at.Dist(s.Lead) > best {
			refuge, best, found = at, at.Dist(s.Lead), true
		}
		return at.Dist(s.Lead) >= gap/2
	})
	return refuge, found
}
