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
		s.Lead, s.Sensed, s.Reach = o.lead(), o.sensed, w.farthestReach(o)
		if target := w.at(o.Target.Body()); target != nil && s.Sensed {
			if !o.round || !target.round {
				s.Reach = o.reach(target, s.Lead)
			}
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
// since had word of something unknown and perceives nobody.
func (o *object) lead() geom.Vec {
	if contact, ok := o.Contacts.About(o.Target); ok && (o.Alert.Found || contact.Tick >= o.Alert.Last.Tick || o.knowsOfAnother()) {
		return contact.Position
	}
	return o.Alert.Last.Position
}

// knowsOfAnother reports whether the agent's latest word is of a known enemy who is not its target.
func (o *object) knowsOfAnother() bool {
	return o.Alert.Last.About != o.Target && o.Alert.Last.About != ai.Unknown
}

// giveUp drops a target that is not where the agent last knew it to be, once there is word of another
// enemy. Its old threat would otherwise keep the agent searching under that enemy's nose.
func (w *World) giveUp(o *object) {
	const (
		patience  = ai.TickRate // longer than the wait for a pulse or a footstep
		underfoot = 1           // metres
	)
	if !o.knowsOfAnother() || o.Target == ai.Unknown {
		return
	}
	if contact, remembered := o.Contacts.About(o.Target); remembered {
		way, reach := contact.Position.Sub(o.At), w.farthestReach(o)
		checked := way.Len() <= underfoot || (way.Len() <= reach+o.spec.Behavior.SearchRadius && way.Dot(geom.Dir(o.Facing)) > 0)
		if !checked || w.now-contact.Tick < patience || o.Alert.Last.Tick <= contact.Tick {
			return
		}
	}
	o.Threat.Forget(o.Target)
}

// reach returns the distance from lead within which the agent can attack a target that it senses there, by their
// shapes. A target that has left since the last pulse is taken back, so that the answer does not give it away.
func (o *object) reach(target *object, lead geom.Vec) float64 {
	away := lead.Sub(target.At)
	return max(0, o.spec.Attack.Range+o.At.Dist(lead)-o.gap(target, away.Sub(away.Limit(target.radius))))
}

// farthestReach returns the distance between positions beyond which the agent cannot attack its target.
// If both are round, it can at any less.
func (w *World) farthestReach(o *object) float64 {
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
