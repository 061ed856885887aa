// Package behavior decides what an agent does: patrol or hold, turn to look,
// investigate and search, chase and attack, keep formation, or return. It is
// given the agent's tier and what the agent remembers, never the true position
// of anything that it cannot sense.
//
//   - Tune: [Settings], [Patrol], [Pan], [Attack].
//   - Decide: [Mind.Decide] turns [Traits] and a [Situation] into an [Order].
//   - See what an agent is doing: [Mode].
package behavior

import (
	"sightline/ai/alert"
	"sightline/physics2d/geom"
)

// Settings tune how an agent reacts.
type Settings struct {
	InvestigateAt alert.Tier `default:"alert" help:"The lowest tier at which the agent walks over to look. Below it, a suspicious agent only turns."`
	LookTime      float64    `unit:"s" min:"0" max:"3600" soft:"0,5" default:"1.5" help:"How long the agent looks left and right at each place that it searches."`
	SearchRadius  float64    `unit:"m" min:"0" max:"1000" soft:"0,10" default:"3" help:"How far round the last known position it searches."`
	ChasePace     float64    `above:"0" max:"100" soft:"0.5,3" default:"1" help:"Multiplies the agent's speed in combat, and when it flees or reports."`

	Reaction     Reaction `default:"fight" help:"What it does at investigate_at and above: fight, flee, or run to the nearest friend who fights and tell him."`
	FleeDistance float64  `unit:"m" min:"0" max:"10000" soft:"2,40" default:"15" help:"How far from its enemy one who flees must be to stop."`
}

// Attack tunes what an agent in combat does to its target.
type Attack struct {
	Damage   float64 `min:"0" max:"1000000000" soft:"0,100" default:"10" help:"Health taken by each attack."`
	Range    float64 `unit:"m" min:"0" max:"10000" soft:"0,15" default:"0.5" help:"The widest gap between the two bodies at which it attacks."`
	Cooldown float64 `unit:"s" above:"0" max:"3600" soft:"0.1,5" default:"1" help:"Time between attacks."`
}

// Repeat is what a patrol does at its last point.
type Repeat uint8

// The ways to repeat.
const (
	Loop Repeat = iota
	PingPong
	Once
)

// Options lists the words for each Repeat in order.
func (Repeat) Options() []string { return []string{"loop", "ping-pong", "once"} }

// Stop is one point of a patrol.
type Stop struct {
	At   geom.Vec `unit:"m" required:"true" handle:"point" help:"Where to walk."`
	Wait *float64 `unit:"s" min:"0" max:"86400" soft:"0,10" help:"How long to stay. Unset, it is the patrol's wait."`
	Look *float64 `unit:"deg" soft:"-180,180" help:"Which way to face while waiting."`
}

// Patrol is a route.
type Patrol struct {
	Points []Stop  `shorthand:"at" help:"The points, in order."`
	Mode   Repeat  `default:"loop" help:"At the end, start again, turn back or stay."`
	Wait   float64 `unit:"s" min:"0" max:"86400" soft:"0,10" help:"How long to stay at each point."`
}

// Pan sweeps an agent's facing from one angle to another and back, through the
// angles between the two numbers.
type Pan struct {
	From     float64 `unit:"deg" min:"-720" max:"720" soft:"-180,180" default:"-45" help:"One end of the sweep."`
	To       float64 `unit:"deg" min:"-720" max:"720" soft:"-180,180" default:"45" help:"The other end."`
	Speed    float64 `unit:"deg/s" above:"0" max:"100000" soft:"5,180" default:"30" help:"How fast it sweeps."`
	Wait     float64 `unit:"s" min:"0" max:"86400" soft:"0,10" help:"How long it rests at each end."`
	Relative bool    `help:"Measure the angles from the starting facing, not from +X."`
	Follow   bool    `help:"While suspicious or above, turn toward the enemy, within the two ends and at this speed, and stop sweeping. An agent that walks turns to look anyway."`
}
