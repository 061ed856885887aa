package motion

// This file tells the CPU what steering will read of the objects that it is about to reach. It changes no result.

import (
	"sightline/internal/prefetch"
	"sightline/sandbox/internal/stage"
)

var (
	anObject stage.Object

	toRead = prefetch.Between(&anObject, &anObject.Spec, &anObject.Driven)
	toPlan = prefetch.Join(
		toRead,
		prefetch.Between(&anObject, &anObject.Party.Buffed, &anObject.Mind.Order),
		prefetch.Between(&anObject, &anObject.Walker, &anObject.Walker),
		prefetch.Between(&anObject, &anObject.Corpse, &anObject.Drags),
		prefetch.Between(&anObject, &anObject.Senses.Memories, &anObject.Settings.Stances.Walk),
	)
)

func (s *Steering) fetchToPlan(far, near, _ *stage.Object) {
	toPlan.Of(far)
	prefetch.Slice(near.Walker.Path)
	s.Physics.Prefetch(near.Body)
}

func (s *Steering) fetchToRead(far, near, _ *stage.Object) {
	toRead.Of(far)
	s.Physics.Prefetch(near.Body)
}
