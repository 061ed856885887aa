package behavior

import (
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
	Fleeing
	Reporting
	GivingWay
)

func (m Mode) String() string {
	return [...]string{"hold", "patrol", "follow", "look", "investigate", "search", "chase", "attack", "return", "flee", "report", "give way"}[min(m, GivingWay)]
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
	Paths  *nav.Map  // the walls that it searches among
	Radius float64   // of its body, in metres
	Ground Ground    // takes the place of Paths in a side view; otherwise nil
	Budget Budget    // nil affords everything
}

// A Budget is asked before a place to search or to flee to is chosen, with the metres of path that this may try. If it
// says no, the agent chooses on a later tick.
type Budget interface{ Affords(metres float64) bool }

func (t *Traits) affords(metres float64) bool { return t.Budget == nil || t.Budget.Affords(metres) }

// Situation is all that an agent knows when it decides.
type Situation struct {
	Tick   int
	Pose   geom.Pose
	Tier   alert.Tier
	Walk   nav.Status // how its last order is going
	Lead   geom.Vec   // where it last knew its enemy to be; only at a tier above unaware
	Sensed bool       // that enemy is in its signals
	Reach  float64    // the distance from Lead at which it can attack
	// Screened says that a wall, such as a pane of glass, would stop an attack on Lead.
	Screened bool
	// Barred says that its path ends out of reach of Lead, so that walls and not other bodies keep it off.
	Barred bool
	// Bulk is how far from Lead every path ends, when the enemy is itself an obstacle, such as a turret.
	Bulk float64

	Returning bool
	Home      geom.Vec

	Follows bool
	Slot    geom.Pose

	// Evidence says that Lead is a body or a door, and Investigates that this agent is the one to go and look.
	Evidence, Investigates bool
	// Reports says that it has news for a friend, who is at Helper.
	Reports bool
	Helper  geom.Vec
	// GivesWay says that it must wait at LayBy for others to come through a passage.
	GivesWay bool
	LayBy    geom.Pose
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

	hunt hunt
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
	case s.Tier > alert.Unaware && t.Reaction != Fight && t.Walks && (s.Tier >= t.InvestigateAt || m.Intent().Escaping):
		m.escape(t, s)
	case s.Tier == alert.Combat && t.Reaction == Fight && s.Sensed && !s.Screened && m.engages(&s):
		m.approach(t, s)
		m.Mode = Attacking
	case t.Walks && m.setsOff(&t, &s) && t.Reaction == Fight:
		m.pursue(t, s)
	case s.Tier > alert.Unaware:
		m.Mode, m.Order = Looking, lookAt(s.Pose, s.Lead)
	case s.GivesWay:
		m.Mode, m.Order = GivingWay, Order{Walk: true, Goal: s.LayBy.At, Within: onTheSpot, Face: true, Facing: s.LayBy.Facing}
	case s.Follows:
		m.Mode, m.Order = Following, Order{Walk: true, Goal: s.Slot.At, Within: onTheSpot, Face: true, Facing: s.Slot.Facing}
	case t.Walks && t.Patrol != nil && len(t.Patrol.Points) > 0:
		m.patrol(&t, &s)
	default:
		m.Mode, m.Order = Holding, Order{Walk: t.Walks, Goal: t.Post.At, Within: onTheSpot, Face: true, Facing: t.Post.Facing}
	}
	idle := m.Mode == Holding || m.Mode == Following || (m.Mode == Patrolling && m.Round.Arrived && t.Patrol.Points[m.Round.Index].Look == nil)
	switch {
	case t.Pan == nil:
	case t.Pan.Follow && !t.Walks && s.Tier > alert.Unaware && !s.Returning:
		m.Order.Face, m.Order.Facing = true, m.Sweep.follow(t.Pan, t.Post.Facing, s.Lead.Sub(s.Pose.At).Angle())
	case idle || !t.Walks:
		m.Order.Face, m.Order.Facing = true, m.Sweep.advance(t.Pan, t.Post.Facing, s.Tick)
	}
}

// setsOff reports whether the agent goes to its lead. Once it has set off, it keeps hunting until it is unaware.
func (m *Mind) setsOff(t *Traits, s *Situation) bool {
	if s.Evidence {
		return s.Investigates && s.Tier > alert.Unaware
	}
	return s.Tier > alert.Unaware && (s.Tier >= t.InvestigateAt || m.Mode.Hunts())
}

// engages reports whether the lead is near enough to attack. An attack goes on
// through a step out of reach, or the mode would flicker on a running enemy's heels.
func (m *Mind) engages(s *Situation) bool {
	reach := s.Reach
	if m.Mode == Attacking {
		reach += closeBy
	}
	return s.Pose.At.Dist(s.Lead) <= reach
}

func lookAt(from geom.Pose, at geom.Vec) Order {
	return Order{Face: at != from.At, Facing: geom.Snap(at.Sub(from.At).Angle())}
}

// over reports whether the walk that was last ordered has ended, one way or the other.
func (s *Situation) over() bool { return s.Walk == nav.Arrived || s.Walk == nav.Unreachable }
