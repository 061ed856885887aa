package sandbox

import (
	"sightline/ai"
	"sightline/ai/leash"
	"sightline/ai/nav"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// settle fixes an object's home: its party leader's, or its own setting, or
// where it stands.
func (w *World) settle(o *object) {
	owner := o
	if o.party != nil {
		owner = o.party.members[0]
	}
	switch {
	case owner.spec.Leash != nil && owner.spec.Leash.Home != nil:
		o.Leash.Home = *owner.spec.Leash.Home
	case o.spec.Leash != nil && o.spec.Leash.Home != nil && owner.spec.Leash == nil:
		o.Leash.Home = *o.spec.Leash.Home
	case w.now == 0:
		o.Leash.Home = owner.At
	}
}

// stranded is the leash's Since for an agent that is shut out of its home. Its leash is slack until there is a
// way back, or it would break off again as soon as it stirred, and could never fight.
const stranded = -1

// findsWayHome reports whether a stranded agent that hunts has a path home. It looks once a second.
func (w *World) findsWayHome(o *object) bool {
	if !o.Mind.Mode.Hunts() || (w.now+int(o.body))%ai.TickRate != 0 {
		return false
	}
	_, found := w.paths.AppendPath(nil, o.At, w.wayHome(o), o.radius)
	return found
}

// tugLeashes breaks off the hunts that have gone too far, and ends the walks home.
func (w *World) tugLeashes() {
	if w.now == 0 {
		for _, o := range w.roster.busy {
			w.settle(o)
		}
	}
	if w.pin != nil {
		w.repeatReturns()
	}
	for _, o := range w.roster.leashed {
		switch {
		case !o.inWorld():
		case o.Leash.Returning && o.Leash.Since < w.now:
			arrived := o.Walker.Status == nav.Arrived || !w.walks(o)
			if ending, ended := o.Leash.Walk(o.leash, w.now, arrived, o.Walker.Status == nav.Unreachable); ended {
				if o.due = 0; ending == leash.NoPath {
					o.Leash.Since = stranded
				}
				w.note(o, scenes.Returned, Event{Detail: string(ending)})
			}
		case o.Leash.Since == stranded:
			if !o.Leash.Exceeded(o.leash, o.At) || w.findsWayHome(o) {
				o.Leash.Since = 0
			}
		case !o.Leash.Returning && o.Mind.Mode.Hunts() && w.walks(o) && o.Leash.Exceeded(o.leash, o.At):
			w.breakOff(o, nil)
			if o.party != nil {
				for _, member := range o.party.members {
					if member.inWorld() && !member.Leash.Returning {
						w.breakOff(member, o)
					}
				}
			}
		}
	}
}

// breakOff sends an agent home. with is the party member whose leash broke, if
// it was not its own.
func (w *World) breakOff(o, with *object) {
	e := Event{Amount: o.At.Dist(o.Leash.Home), Position: new(o.At)}
	if with != nil {
		e.Source = with.spec.ID
	}
	w.note(o, scenes.LeashBroken, e)
	w.calm(o, "leash")
	if o.leash == nil {
		return
	}
	o.Leash.Break(w.now)
	if o.leash.Heal {
		o.Health = o.spec.Health
	}
}

// wayHome returns where an agent walks back to: home, or its slot round it.
func (w *World) wayHome(o *object) geom.Vec {
	if o.Party.Rank == 0 || o.spec.Party == nil {
		return o.Leash.Home
	}
	place := o.Party
	place.Heading = o.party.members[0].Post.Facing
	return w.slot(o, &place, o.Leash.Home)
}
