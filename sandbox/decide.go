package sandbox

import (
	"hash/fnv"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// decide gives behaviour what the agent knows, and nothing else.
func (w *World) decide(k *worker, o *object) {
	spec, was := o.spec, o.Mind.Mode
	traits := behavior.Traits{Settings: &spec.Behavior, Patrol: o.patrol(), Pan: spec.Pan, Post: o.Post, Walks: w.walks(o), Paths: w.paths, Radius: o.radius}
	s := behavior.Situation{Tick: w.now, Pose: o.Pose, Tier: o.Alert.Tier, Walk: o.Walker.Status, Returning: o.Leash.Returning}
	if s.Tier > alert.Unaware {
		s.Lead, s.Sensed, s.Reach = o.lead(), o.sensed, w.reach(o)
		if target := w.at(o.Target.Body()); target != nil && s.Sensed {
			s.Screened = o.At.Dist(s.Lead) <= s.Reach && w.screened(o, target, s.Lead)
			if target.kind == physics2d.Static && target.spec.Solid {
				s.Bulk = o.radius + target.radius
			}
		}
		name := fnv.New64a()
		_, _ = name.Write([]byte(spec.ID))
		traits.Seed = name.Sum64() + uint64(w.scene.Seed)*0x9e3779b97f4a7c15
	}
	if s.Returning {
		s.Home = w.wayHome(o)
	}
	if s.Follows = o.Party.Rank > 0; s.Follows {
		s.Slot = geom.Pose{At: o.Party.Slot, Facing: o.Party.Heading}
	}
	o.Mind.Decide(traits, s)
	if o.Mind.Mode != was && traits.Walks {
		k.events = append(k.events, w.event(o, scenes.ModeChanged, Event{Detail: o.Mind.Mode.String()}))
	}
	if o.Mind.Mode == behavior.Attacking && o.At.Dist(s.Lead) <= s.Reach && w.now >= o.nextAttack && o.Target != ai.Unknown && !o.Driven && !w.pinned() {
		k.attackers = append(k.attackers, o)
	}
}

// lead returns where the agent believes its enemy is: its target, unless it has
// since had word of something else and perceives nobody.
func (o *object) lead() geom.Vec {
	if contact, ok := o.Contacts.About(o.Target); ok && (o.Alert.Found || contact.Tick >= o.Alert.Last.Tick) {
		return contact.Position
	}
	return o.Alert.Last.Position
}

// reach returns the distance between centres at which the agent can attack its target.
func (w *World) reach(o *object) float64 {
	reach := o.spec.Attack.Range + o.radius
	if target := w.at(o.Target.Body()); target != nil {
		reach += target.radius
	}
	return reach
}

// patrol returns the route that the object walks. One who has taken over a
// party, and has no route of its own, walks the old leader's.
func (o *object) patrol() *behavior.Patrol {
	if o.spec.Patrol == nil && o.party != nil && o.Party.Leader == o.entity() {
		return o.party.members[0].spec.Patrol
	}
	return o.spec.Patrol
}
