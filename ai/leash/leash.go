// Package leash keeps an agent from being drawn too far from home. Past the
// radius it breaks off and walks back, deaf to provocation on the way.
//
//   - Tune: [Settings].
//   - Run it each tick: [State.Update].
//   - Fix a home: [Home].
//   - Break off: [State.Exceeded], [State.Break].
//   - Return: [State.Walk], [Ending], [State.Stranded].
package leash

import (
	"sightline/ai"
	"sightline/physics2d/geom"
)

// Settings tune a leash.
type Settings struct {
	Radius       float64   `unit:"m" min:"0" max:"1000000" soft:"1,40" default:"12" handle:"radius" help:"How far from home the agent will chase or investigate."`
	Home         *geom.Vec `unit:"m" handle:"point" help:"The centre of the leash. Unset, it is where the agent is on the first tick."`
	Timeout      float64   `unit:"s" above:"0" max:"86400" soft:"1,60" default:"30" help:"How long the agent tries to get home before it listens again."`
	Pace         float64   `above:"0" max:"100" soft:"0.5,3" default:"1" help:"Multiplies the agent's speed on the way home."`
	Heal         bool      `help:"Restore full health on breaking off."`
	Invulnerable bool      `help:"Take no damage on the way home."`

	Anchor      Anchor  `default:"home" help:"Measure from home, or from where the fight began, which suits a long patrol."`
	GiveUpAfter float64 `unit:"s" min:"0" max:"86400" soft:"0,20" help:"Break off after this long with no way to the target. 0 is never."`
}

// Anchor is what a leash is measured from.
type Anchor uint8

// The anchors.
const (
	AtHome Anchor = iota
	AtEngagement
)

// Options lists the anchors' words in order.
func (Anchor) Options() []string { return []string{"home", "engagement"} }

// State is one agent's leash.
type State struct {
	Home      geom.Vec
	Returning bool
	Since     int // the tick at which it broke off, while it is Returning

	Engaged  bool     // a fight has begun, and the leash is measured from there
	Began    geom.Vec // where
	Thwarted int      // for how many ticks there has been no way to the target
}

// Centre returns where the leash is measured from, and where the agent goes back to. For one that is anchored at
// engagement and is not in a fight, that is where it stands.
func (l *State) Centre(s *Settings, at geom.Vec) geom.Vec {
	switch {
	case s == nil || s.Anchor == AtHome:
		return l.Home
	case l.Engaged:
		return l.Began
	default:
		return at
	}
}

// Exceeded reports whether a position is beyond the leash. On it is inside.
func (l *State) Exceeded(s *Settings, at geom.Vec) bool { return at.Dist(l.Centre(s, at)) > s.Radius }

// Break starts the walk home. The caller clears threat, memories and alert.
func (l *State) Break(tick int) { l.Returning, l.Since, l.Thwarted = true, tick, 0 }

// Ending is why a walk home stopped.
type Ending string

// The endings.
const (
	Arrived  Ending = "arrived"
	NoPath   Ending = "no path"
	TimedOut Ending = "timed out"
	NoLeash  Ending = "no leash" // it was taken off on the way
	Told     Ending = "by command"
)

// Walk runs each tick of the walk home, and reports how it ended if it has.
func (l *State) Walk(s *Settings, tick int, arrived, unreachable bool) (Ending, bool) {
	var ending Ending
	switch {
	case arrived:
		ending = Arrived
	case unreachable:
		ending = NoPath
	case tick-l.Since >= ai.Ticks(s.Timeout):
		ending = TimedOut
	default:
		return "", false
	}
	l.Returning = false
	return ending, true
}

// stranded is the Since of an agent that is shut out of its home.
const stranded = -1

// Stranded reports whether the last walk home found no path. The leash is then slack until there is a way
// back. Otherwise the agent would break off as soon as it stirred, and could never fight.
func (l *State) Stranded() bool { return l.Since == stranded }

// Slack reports whether [State.Update] has nothing to do until the agent hunts.
func (l *State) Slack() bool { return !l.Returning && !l.Engaged && !l.Stranded() && l.Thwarted == 0 }

// Situation is what a leash needs to know of its agent on one tick.
type Situation struct {
	Tick        int
	At          geom.Vec
	Hunting     bool // it is after an enemy
	Walks       bool // it moves by itself
	Arrived     bool // its last walk has ended at the goal
	Unreachable bool // its last walk found no path
	NoWay       bool // it cannot get at its target
	// HasWayHome reports whether there is a path home. It is asked only of a stranded agent that hunts.
	HasWayHome func() bool
}

// Outcome is what one tick did to a leash. The zero Outcome is nothing.
type Outcome struct {
	Exceeded bool   // the agent must break off, with [State.Break]
	GaveUp   bool   // likewise, since it has had no way to its target for too long
	Ending   Ending // the walk home has stopped
}

// Update runs the leash for one tick.
func (l *State) Update(s *Settings, now Situation) Outcome {
	l.Engage(s, now.At, now.Hunting)
	switch {
	case l.Returning && l.Since < now.Tick:
		ending, _ := l.Walk(s, now.Tick, now.Arrived || !now.Walks, now.Unreachable)
		if ending == NoPath {
			l.Since = stranded
		}
		return Outcome{Ending: ending}
	case l.Stranded():
		if !l.Exceeded(s, now.At) || (now.Hunting && now.HasWayHome()) {
			l.Since = 0
		}
		return Outcome{}
	case l.Returning || !now.Hunting || !now.Walks:
		l.Thwarted = 0
		return Outcome{}
	case s.GiveUpAfter > 0 && now.NoWay:
		l.Thwarted++
	default:
		l.Thwarted = 0
	}
	if l.Exceeded(s, now.At) {
		return Outcome{Exceeded: true}
	}
	return Outcome{GaveUp: l.Thwarted > 0 && l.Thwarted >= ai.Ticks(s.GiveUpAfter)}
}

// Engage notes where a fight begins, and that it is over once the agent neither hunts nor returns. Update calls it.
func (l *State) Engage(s *Settings, at geom.Vec, hunting bool) {
	engaged := s.Anchor == AtEngagement && (hunting || l.Returning)
	if engaged && !l.Engaged {
		l.Began = at
	}
	l.Engaged = engaged
}

// Holding returns the leash that holds a party member: its own, or else its leader's. Either may be nil.
func Holding(own, leaders *Settings) *Settings {
	if own != nil {
		return own
	}
	return leaders
}

// Home returns the home that settings give a party member, or nil if they give none. The leader's leash
// decides if there is one, so that a party has one home.
func Home(own, leaders *Settings) *geom.Vec {
	if decides := Holding(leaders, own); decides != nil {
		return decides.Home
	}
	return nil
}
