package motion

// This file tells the CPU what steering will read of the objects that it is about to reach. It changes no result.

import (
	"sightline/internal/prefetch"
	"sightline/sandbox/internal/stage"
)

var (
	anObject stage.Object

	objectMotion = prefetch.Between(&anObject, &anObject.Spec, &anObject.Driven)
	objectMind   = prefetch.Between(&anObject, &anObject.Party, &anObject.Walker)
	objectWish   = prefetch.Between(&anObject, &anObject.Wish, &anObject.Wish)
	objectPace   = prefetch.Between(&anObject, &anObject.Senses.Memories, &anObject.Settings.Stances.Walk)
)

func (s *Steering) fetchToPlan(far, near, _ *stage.Object) {
	objectMotion.Of(far)
	objectMind.Of(far)
	objectPace.Of(far)
	prefetch.Slice(near.Walker.Path)
	s.Physics.Prefetch(near.Body)
}

func (s *Steering) fetchToDrive(far, near, _ *stage.Object) {
	objectMotion.Of(far)
	objectWish.Of(far)
	s.Physics.Prefetch(near.Body)
}
