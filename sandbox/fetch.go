package sandbox

// This file tells the CPU what each system will read of the objects that it is about to reach. Nothing here can change a
// result: a hint that has fallen behind its system only costs time in a crowd.

import (
	"sightline/ai/sensor"
	"sightline/internal/prefetch"
	"sightline/physics2d"
	"sightline/scenes"
)

// fetcher is given three objects whose turns are coming, the last soonest. Each comes in all three places, so what is
// fetched for it in one can be followed in the next.
type fetcher func(w *World, far, near, next *object)

// fetchLead is how many objects apart those three are.
const fetchLead = 3

var (
	anObject   object
	aSpec      scenes.Object
	anIdentity sensor.Identity

	objectMotion = prefetch.Between(&anObject, &anObject.spec, &anObject.Driven)
	objectAlert  = prefetch.Between(&anObject, &anObject.Alert, &anObject.Leash)
	objectMind   = prefetch.Between(&anObject, &anObject.Mind, &anObject.Walker)
	objectOrders = prefetch.Between(&anObject, &anObject.spec, &anObject.Walker.Status)
	objectSenses = prefetch.Between(&anObject, &anObject.senses, &anObject.senses.Board)
	objectWish   = prefetch.Between(&anObject, &anObject.party, &anObject.want)

	specAlert   = prefetch.Between(&aSpec, &aSpec.Alert, &aSpec.Shout)
	specRoute   = prefetch.Between(&aSpec, &aSpec.Speed, &aSpec.Path)
	specBody    = prefetch.Between(&aSpec, &aSpec.Body, &aSpec.Stances)
	specStealth = prefetch.Between(&aSpec, &aSpec.Stances, &aSpec.Stealth)
	specHeight  = prefetch.Between(&aSpec, &aSpec.Height, &aSpec.Height)
	specRig     = prefetch.Between(&aSpec, &aSpec.Rig, &aSpec.Rig)

	identitySide = prefetch.Between(&anIdentity, &anIdentity.Entity, &anIdentity.Team)
)

func (w *World) fetchToPlan(far, near, _ *object) {
	objectMotion.Of(far)
	objectMind.Of(far)
	objectWish.Of(far)
	specRoute.Of(near.spec)
	specBody.Of(near.spec)
	prefetch.Slice(near.Walker.Path)
	w.physics.Prefetch(near.body)
}

func (w *World) fetchToDrive(far, near, _ *object) {
	objectMotion.Of(far)
	objectWish.Of(far)
	w.physics.Prefetch(near.body)
}

func (w *World) fetchToPerceive(far, near, next *object) {
	objectMotion.Of(far)
	objectAlert.Of(far)
	objectSenses.Of(far)
	specRig.Of(near.spec)
	w.physics.Prefetch(near.body)
	if w.now >= near.due {
		identitySide.Of(&w.senses.Objects[near.body])
		prefetch.Slice(near.senses.Board)
	}
	if w.now >= near.due || near.Alert.Enabled {
		specAlert.Of(near.spec)
		prefetch.Slice(near.senses.Sensors)
		prefetch.Slice(near.Contacts)
		prefetch.Slice(near.Threat)
	}
	if w.now >= next.due || next.Alert.Enabled {
		for i := range next.senses.Sensors {
			prefetch.Slice(next.senses.Sensors[i].Signals)
		}
	}
}

func (w *World) fetchToDecide(far, near, next *object) {
	objectOrders.Of(far)
	specRoute.Of(near.spec)
	specBody.Of(near.spec)
	prefetch.Slice(near.Contacts)
	if next.spec.Patrol != nil {
		prefetch.Value(next.spec.Patrol)
	}
}

// fetchTarget fetches what a sensor will ask about a body that it may see.
func (w *World) fetchTarget(body physics2d.BodyID) {
	spec := w.scene.Objects[body-1]
	w.physics.Prefetch(body)
	identitySide.Of(&w.senses.Objects[body])
	objectMotion.Of(w.at(body))
	specHeight.Of(spec)
	specStealth.Of(spec)
}
