package scenes

import "sightline/ai/event"

// EventKind is a kind of thing that happens in a run.
type EventKind = event.Kind

// The kinds of event that scene format 1 began with. Package event lists them all.
const (
	Detected      = event.Detected
	Lost          = event.Lost
	Obstructed    = event.Obstructed
	Cleared       = event.Cleared
	SensorFailed  = event.SensorFailed
	NoiseMade     = event.NoiseMade
	Heard         = event.Heard
	Shouted       = event.Shouted
	Told          = event.Told
	AlertChanged  = event.AlertChanged
	TargetChanged = event.TargetChanged
	ModeChanged   = event.ModeChanged
	Unreachable   = event.Unreachable
	Attacked      = event.Attacked
	Damaged       = event.Damaged
	Died          = event.Died
	Removed       = event.Removed
	Respawned     = event.Respawned
	Spawned       = event.Spawned
	LeashBroken   = event.LeashBroken
	Returned      = event.Returned
	LeaderChanged = event.LeaderChanged
	Buffed        = event.Buffed
	Unbuffed      = event.Unbuffed
	Opened        = event.Opened
	Closed        = event.Closed
	CommandFailed = event.CommandFailed
)
