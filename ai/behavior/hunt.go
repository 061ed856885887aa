package behavior

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/nav"
	"sightline/physics2d/geom"
)

// hunt is the progress of an investigation.
type hunt struct {
	lead    geom.Vec // the last known position
	heading float64  // the way the enemy seemed to be going, degrees
	places  int      // how many have been considered round the lead
	until   int      // the tick at which it stops looking about; 0 while walking
	gaze    float64  // the way it faced when it stopped, or the side of its enemy that it is making for
}

// pursue goes to the lead, and searches round it once there is nothing there.
func (m *Mind) pursue(t Traits, s Situation) {
	approaching := m.Mode == Investigating || m.Mode == Chasing
	there := approaching && s.over() && s.Lead == m.hunt.lead
	if !s.Sensed && (there || (m.Mode == Searching && s.Lead.Dist(m.hunt.lead) <= closeBy)) {
		m.search(t, s)
		return
	}
	m.approach(t, s)
	m.Mode = Investigating
	if s.Tier == alert.Combat {
		m.Mode = Chasing
	}
}

// approach orders a walk to the lead. It stops short of an enemy that it can sense.
func (m *Mind) approach(t Traits, s Situation) {
	const trail = 4 // metres; leads farther apart than this say nothing of a direction
	h := &m.hunt
	switch moved := s.Lead.Sub(h.lead); {
	case !m.Mode.Hunts() || moved.LenSq() > trail*trail:
		h.heading = geom.Snap(s.Lead.Sub(s.Pose.At).Angle())
	case !moved.IsZero():
		h.heading = geom.Snap(moved.Angle())
	}
	before := *h
	*h = hunt{lead: s.Lead, heading: h.heading}

	m.Order = lookAt(s.Pose, s.Lead)
	m.Order.Walk, m.Order.Goal, m.Order.Stare = t.Walks, s.Lead, s.Sensed
	switch {
	case !s.Sensed:
		m.Order.Within = closeBy
	case s.Tier < alert.Combat:
		m.Order.Within = max(s.Reach, closeBy)
	case s.Screened:
		m.Order.Within = onTheSpot
	default:
		// A little inside its reach, so that one step by the enemy does not end the attack.
		m.Order.Within = s.Reach * 0.85
	}
	if s.Bulk > 0 {
		// A goal just off centre makes the path end on the near side.
		m.Order.Goal = s.Lead.AddScaled(s.Pose.At.Sub(s.Lead).Unit(), onTheSpot).Snap()
		m.Order.Within = max(m.Order.Within-s.Bulk, onTheSpot)
	}
	fighting := (m.Mode == Chasing || m.Mode == Attacking) && s.Tier == alert.Combat && s.Sensed && !s.Screened
	if fighting && t.Ground == nil && s.Pose.At.Dist(s.Lead) > s.Reach && s.Lead.Dist(before.lead) < closeBy/4 {
		m.flank(t, s, before)
	}
}

// flank takes an attacker whom others have stopped short of its enemy round to a free side. If there is none, it waits.
func (m *Mind) flank(t Traits, s Situation, before hunt) {
	const sides, step = 6, 60 // degrees
	h := &m.hunt
	h.places, h.gaze = before.places, before.gaze
	if s.Walk == nav.Arrived && s.Lead == before.lead && h.places <= sides && (h.places > 0 || !s.Barred) {
		if h.places == 0 {
			h.gaze = s.Pose.At.Sub(s.Lead).Angle()
		}
		h.places, h.gaze = h.places+1, geom.Snap(geom.Wrap(h.gaze+float64(int(t.Seed>>16&1)*2*step-step)))
	}
	if h.places > 0 && h.places <= sides {
		m.Order.Goal, m.Order.Within = s.Lead.AddScaled(geom.Dir(h.gaze), s.Reach*0.85).Snap(), onTheSpot
	}
}

// search takes turns to look both ways and to walk to another place near the lead.
func (m *Mind) search(t Traits, s Situation) {
	const glance = 70 // degrees to each side
	h, ticks := &m.hunt, max(1, ai.Ticks(t.LookTime))
	m.Mode = Searching
	if h.until != 0 && s.Tick >= h.until && t.affords(tries*2*t.SearchRadius) {
		if place, ok := h.nextPlace(t, s.Pose.At); ok {
			h.until, m.Order = 0, Order{Walk: true, Goal: place, Within: closeBy / 2}
			return
		}
		// With nowhere to go, it turns round on the spot.
		h.until, h.gaze = s.Tick+ticks, geom.Wrap(h.gaze+180)
	} else if h.until == 0 && s.over() {
		h.until, h.gaze = s.Tick+ticks, s.Pose.Facing
	}
	if h.until != 0 {
		// It looks first to the side that the enemy was heading for.
		side := float64(glance)
		if (geom.Wrap(h.heading-h.gaze) < 0) != (2*(h.until-s.Tick) <= ticks) {
			side = -glance
		}
		m.Order = Order{Face: true, Facing: geom.Snap(geom.Wrap(h.gaze + side))}
		if t.Ground != nil {
			m.Order.Facing = 0
			if (aside(h.heading) < 0) != (2*(h.until-s.Tick) <= ticks) {
				m.Order.Facing = 180
			}
		}
	}
}

// tries is how many places are considered at a time.
const tries = 3

// nextPlace chooses where to look: first the way the enemy was going, then all
// round. It passes over places that are near only as the crow flies.
func (h *hunt) nextPlace(t Traits, at geom.Vec) (geom.Vec, bool) {
	const (
		spread = 137.5 // degrees; steps of the golden angle leave no sector out for long
		jitter = 70    // degrees; guards who search together fan out
	)
	if t.Ground != nil {
		return h.nextPlaceAside(t, at)
	}
	for range tries {
		bearing := h.heading + float64(spread*float64(h.places)) + float64(jitter*(float64(h.chance(t, 0))-0.5))
		place := h.lead.AddScaled(geom.Dir(bearing), t.SearchRadius*geom.Lerp(0.6, 1, h.chance(t, 1))).Snap()
		h.places++
		var corners [8]geom.Vec
		path, ok := t.Paths.AppendPathWithin(corners[:0], h.lead, place, t.Radius, 2*t.SearchRadius)
		length, from := 0.0, h.lead
		for _, corner := range path {
			length, from = length+from.Dist(corner), corner
		}
		if ok && length <= 2*t.SearchRadius {
			return from, true
		}
	}
	return geom.Vec{}, false
}

// chance returns a number from 0 to 1 that depends only on the seed, how many
// places have been considered and which number is asked for.
func (h *hunt) chance(t Traits, which uint64) float64 {
	x := t.Seed + (uint64(h.places)*2+which+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float64((x^x>>31)>>11) / (1 << 53)
}
