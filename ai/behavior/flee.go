package behavior

import (
	"sightline/ai"
	"sightline/ai/nav"
	"sightline/physics2d/geom"
)

// Reaction is what an agent does about an enemy.
type Reaction uint8

// The reactions.
const (
	Fight  Reaction = iota
	Flee            // run away
	Report          // run to the nearest friend who fights, and tell him
)

// Options lists the reactions' words in order.
func (Reaction) Options() []string { return []string{"fight", "flee", "report"} }

// escape is what an alarmed agent does if it does not fight.
func (m *Mind) escape(t Traits, s Situation) {
	if s.Reports {
		m.Mode, m.Order = Reporting, Order{Walk: true, Goal: s.Helper, Within: closeBy}
		return
	}
	running := m.Mode == Fleeing && m.Order.Walk && s.Walk == nav.Walking
	m.Mode = Fleeing
	switch {
	case s.Pose.At.Dist(s.Lead) >= t.FleeDistance:
		m.Order = lookAt(s.Pose, s.Lead)
	case running && s.Lead.Dist(m.hunt.lead) < 2*closeBy:
	case !running && s.Tick < m.hunt.until:
		m.Order = lookAt(s.Pose, s.Lead)
	case !t.affords(directions * 3 * dash):
		if !running {
			m.Order = lookAt(s.Pose, s.Lead)
		}
	default:
		m.hunt = hunt{lead: s.Lead}
		if refuge, found := findRefuge(t, s); found {
			m.Order = Order{Walk: true, Goal: refuge, Within: closeBy / 2}
		} else {
			m.Order, m.hunt.until = lookAt(s.Pose, s.Lead), s.Tick+ai.TickRate/2 // cornered, it looks again soon
		}
	}
}

// One who flees from above considers so many places all round, so many metres away.
const (
	directions = 12
	dash       = 6
)

// findRefuge returns, of some places all round, the one that is farthest from the enemy and has a short way to it
// that does not lead past him. It is false if none is better than where the agent stands.
func findRefuge(t Traits, s Situation) (refuge geom.Vec, found bool) {
	if t.Ground != nil {
		return findRefugeAside(t, s)
	}
	gap, away := s.Pose.At.Dist(s.Lead), s.Pose.At.Sub(s.Lead).Angle()
	best := gap + closeBy
	var corners [8]geom.Vec
	for i := range directions {
		place := s.Pose.At.AddScaled(geom.Dir(away+float64(i*360/directions)), dash).Snap()
		end, free := t.Paths.NearestFree(place, t.Radius)
		if !free || end.Dist(s.Lead) <= best {
			continue
		}
		if path, ok := t.Paths.AppendPathWithin(corners[:0], s.Pose.At, place, t.Radius, 3*dash); ok && nearestApproach(s.Pose.At, path, s.Lead) >= gap/2 {
			refuge, best, found = end, end.Dist(s.Lead), true
		}
	}
	return refuge, found
}

func nearestApproach(from geom.Vec, path []geom.Vec, to geom.Vec) float64 {
	least := from.Dist(to)
	for _, corner := range path {
		least, from = min(least, geom.NearestOnSegment(from, corner, to).Dist(to)), corner
	}
	return least
}
