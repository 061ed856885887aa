package behavior

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/nav"
	"sightline/physics2d/geom"
)

// Mode is what an agent is doing.
type Mode uint8

// The modes.
const (
	Holding Mode = iota
	Patrolling
	Following
	Looking
	Investigating
	Searching
	Chasing
	Attacking
	Returning
)

func (m Mode) String() string {
	return [...]string{"hold", "patrol", "follow", "look", "investigate", "search", "chase", "attack", "return"}[min(m, Returning)]
}

// Hunts reports whether the mode takes an agent after an enemy, which is when
// its leash applies.
func (m Mode) Hunts() bool { return m >= Investigating && m <= Attacking }

// Traits are the settings that a decision depends on.
type Traits struct {
	*Settings
	Patrol *Patrol   // nil for none
	Pan    *Pan      // nil for none
	Post   geom.Pose // where it stands when it has nothing to do
	Walks  bool      // it can move by itself
	Seed   uint64    // chooses where it searches
}

// Situation is all that an agent knows when it decides.
type Situation struct {
	Tick   int
	Pose   geom.Pose
	Tier   alert.Tier
	Walk   nav.Status // how its last order is going
	Lead   geom.Vec   // where it last knew its enemy to be; only at a tier above unaware
	Sensed bool       // that enemy is in its signals
	Reach  float64    // the distance from Lead at which it can attack

	Returning bool
	Home      geom.Vec

	Follows bool
	Slot    geom.Pose
}

// Order is what the body should do next.
type Order struct {
	Walk   bool
	Goal   geom.Vec
	Within float64 // how near the goal is near enough
	Face   bool    // turn to Facing while standing
	Stare  bool    // and while walking too
	Facing float64
}

// Mind is the state of an agent's behaviour. The zero Mind holds its post.
type Mind struct {
	Mode  Mode
	Order Order
	Round Round
	Sweep Sweep

	lead     geom.Vec // that the present investigation began with
	searches int      // places searched round it
	until    int      // the tick at which it leaves the place it is staring at; 0 while walking
}

// How near a goal counts as there, in metres.
const (
	onTheSpot = 0.05
	closeBy   = 0.8
)

// Decide runs once a tick and sets Mode and Order. Returning comes before
// hunting, and hunting before the slot, the patrol and the post.
func (m *Mind) Decide(t Traits, s Situation) {
	switch {
	case s.Returning:
		m.Mode, m.Order = Returning, Order{Walk: true, Goal: s.Home, Within: onTheSpot}
	case s.Tier == alert.Combat && s.Sensed && s.Pose.At.Dist(s.Lead) <= s.Reach:
		m.Mode, m.Order = Attacking, lookAt(s.Pose, s.Lead)
	case s.Tier > alert.Unaware && (s.Tier >= t.InvestigateAt || m.Mode.Hunts()) && t.Walks:
		m.hunt(t, s)
	case s.Tier > alert.Unaware:
		m.Mode, m.Order = Looking, lookAt(s.Pose, s.Lead)
	case s.Follows:
		m.Mode, m.Order = Following, Order{Walk: true, Goal: s.Slot.At, Within: onTheSpot, Face: true, Facing: s.Slot.Facing}
	case t.Walks && t.Patrol != nil && len(t.Patrol.Points) > 0:
		m.patrol(t, s)
	default:
		m.Mode, m.Order = Holding, Order{Walk: t.Walks, Goal: t.Post.At, Within: onTheSpot, Face: true, Facing: t.Post.Facing}
	}
	idle := m.Mode == Holding || m.Mode == Following || (m.Mode == Patrolling && m.Round.Arrived && t.Patrol.Points[m.Round.Index].Look == nil)
	if t.Pan != nil && (idle || !t.Walks) {
		m.Order.Face, m.Order.Facing = true, m.Sweep.Advance(t.Pan, t.Post.Facing, s.Tick)
	}
}

func lookAt(from geom.Pose, at geom.Vec) Order {
	return Order{Face: at != from.At, Facing: geom.Snap(at.Sub(from.At).Angle())}
}

// over reports whether the walk that was last ordered has ended, one way or the other.
func (s *Situation) over() bool { return s.Walk == nav.Arrived || s.Walk == nav.Unreachable }

// hunt goes to the lead, and searches round it once there is nothing there.
func (m *Mind) hunt(t Traits, s Situation) {
	approaching := m.Mode == Investigating || m.Mode == Chasing
	fresh := s.Sensed || (!approaching && m.Mode != Searching) || s.Lead != m.lead
	if fresh || (approaching && !s.over()) {
		m.Mode, m.Order = Investigating, lookAt(s.Pose, s.Lead)
		m.Order.Walk, m.Order.Goal, m.Order.Within, m.Order.Stare = true, s.Lead, closeBy, s.Sensed
		if s.Sensed {
			m.Order.Within = max(s.Reach, closeBy)
		}
		if s.Tier == alert.Combat {
			m.Mode = Chasing
			m.Order.Within = min(m.Order.Within, s.Reach*0.9)
		}
		if !s.Sensed {
			m.Order.Within = closeBy
		}
		m.lead, m.searches, m.until = s.Lead, 0, 0
		return
	}
	m.Mode = Searching
	switch {
	case m.until == 0 && s.over():
		m.until = s.Tick + max(1, ai.Ticks(t.LookTime))
		m.Order = Order{Face: true, Facing: geom.Snap(geom.Wrap(s.Pose.Facing + float64(m.chance(t, 0)*240) - 120))}
	case m.until != 0 && s.Tick >= m.until:
		m.searches, m.until = m.searches+1, 0
		away := geom.Dir(m.chance(t, 1) * 360).Scale(t.SearchRadius * geom.Lerp(0.5, 1, m.chance(t, 2)))
		m.Order = Order{Walk: true, Goal: m.lead.Add(away).Snap(), Within: closeBy / 2}
	}
}

// chance returns a number from 0 to 1 that depends only on the seed, how many
// places have been searched and which number is asked for.
func (m *Mind) chance(t Traits, which uint64) float64 {
	x := t.Seed + (uint64(m.searches)*3+which+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float64((x^x>>31)>>11) / (1 << 53)
}
