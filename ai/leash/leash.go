// Package leash keeps an agent from being drawn too far from home. Past the
// radius it breaks off and walks back, deaf to provocation on the way.
//
//   - Tune: [Settings].
//   - Break off: [State.Exceeded], [State.Break].
//   - Return: [State.Walk], [Ending].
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
}

// State is one agent's leash.
type State struct {
	Home      geom.Vec
	Returning bool
	Since     int // the tick at which it broke off, while it is Returning
}

// Exceeded reports whether a position is beyond the leash. On it is inside.
func (l *State) Exceeded(s *Settings, at geom.Vec) bool { return at.Dist(l.Home) > s.Radius }

// Break starts the walk home. The caller clears threat, memories and alert.
func (l *State) Break(tick int) { l.Returning, l.Since = true, tick }

// Ending is why a walk home stopped.
type Ending string

// The endings.
const (
	Arrived  Ending = "arrived"
	NoPath   Ending = "no path"
	TimedOut Ending = "timed out"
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
