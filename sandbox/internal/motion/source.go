// Package motion is where poses come from. A run has one [Source] at a time, and no other system asks which.
package motion

import (
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// Source decides everything that happens to bodies. What agents sense and decide is never its business.
type Source interface {
	// Do is given each command that moves, hurts, adds or removes something, or makes a noise.
	Do(scenes.Command) error
	// Follow is told of an edit to an object's settings, as [stage.Stage.Follow] is.
	Follow(o *stage.Object, was *scenes.Object, named func(string) bool)
	// Steer works out where bodies want to go on this tick, and Move takes them there.
	Steer()
	Move()
	// UpdateLeashes is the leash phase, and Attack the phase after behaviour.
	UpdateLeashes()
	Attack()
}
