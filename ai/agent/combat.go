package agent

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Attack carries out the attacks that [Squad.Decide] chose, in the order of their bodies. An agent strikes where it
// believes its target to be. The blow lands only if the target really is in reach, with no wall between.
func (s *Squad) Attack() {
	for _, a := range s.workers.attackers {
		if !a.InWorld() {
			continue
		}
		target := s.Agent(a.Target.Body())
		hits := target != nil && target.InWorld() && target.Entity() == a.Target && s.connects(a, target)
		if damage := s.Swing(a, target, hits); hits {
			s.hurt(target, a, damage, true)
		}
	}
}

// Swing logs an attack whose outcome is known, and starts its cooldown. It returns the damage, and deals none.
// The target may be nil.
func (s *Squad) Swing(a, target *Agent, hits bool) (damage float64) {
	a.nextAttack = s.Now + max(1, ai.Ticks(a.Settings.Attack.Cooldown))
	switch {
	case target == nil:
	case hits:
		damage = a.Settings.Attack.Damage * s.bonus(a).Damage
		s.Note(a, event.Attacked, event.Event{Target: target.ID, Amount: damage})
	default:
		s.Note(a, event.Attacked, event.Event{Target: target.ID, Detail: "it misses"})
	}
	return damage
}

// connects reports whether a target is in reach, with no wall between.
func (s *Squad) connects(a, target *Agent) bool {
	const give = 0.1 // metres that the target may have stepped away since it was sensed
	if a.At.Dist(target.At) > s.farthestReach(a)+give {
		return false
	}
	if (!a.round || !target.round) && a.gap(target, geom.Vec{}) > a.Settings.Attack.Range+give {
		return false
	}
	return !s.screened(a, target, target.middle()) || (!target.round && !s.screened(a, target, target.Nearest(a.At)))
}

// screened reports whether a wall would stop an attack on a target at a point. Cover lower than the target does not.
func (s *Squad) screened(a, target *Agent, at geom.Vec) bool {
	walls := physics2d.Filter{WallsOnly: true, Skip: [2]physics2d.BodyID{a.Body, target.Body}, Height: target.Settings.stature(target.Stance)}
	return s.space.Blocked(a.At, at, walls)
}

// reach returns the distance from lead within which the agent can attack a target that it senses there, by their
// shapes. A target that has left since the last pulse is taken back, so that the answer does not give it away.
func (a *Agent) reach(target *Agent, lead geom.Vec) float64 {
	away := lead.Sub(target.At)
	return max(0, a.Settings.Attack.Range+a.At.Dist(lead)-a.gap(target, away.Sub(away.Limit(target.radius))))
}

// farthestReach returns the distance between positions beyond which the agent cannot attack its target. If both
// are round, it can at any less.
func (s *Squad) farthestReach(a *Agent) float64 {
	reach := a.Settings.Attack.Range + a.radius
	if target := s.Agent(a.Target.Body()); target != nil {
		reach += target.radius
	}
	return reach
}

// Hurt deals damage, which sends an agent straight to combat. The source is nil for an unknown one.
func (s *Squad) Hurt(a, source *Agent, amount float64) { s.hurt(a, source, amount, false) }

func (s *Squad) hurt(a, source *Agent, amount float64, attack bool) {
	if !a.Present || (a.Leash.Returning && a.tether != nil && a.tether.Invulnerable) {
		return
	}
	blow := Blow{Victim: a.Entity(), Amount: amount / s.bonus(a).Defence, Attack: attack}
	if source != nil {
		blow.Source = source.Entity()
	}
	mortal := a.Settings.Health != Unlimited
	if mortal {
		a.Health = max(0, a.Health-blow.Amount)
	}
	s.Suffer(a, blow, mortal && a.Health == 0)
}

// SetHealth is for a host that keeps an agent's Health itself, and tells of no blow. At 0 the agent dies.
func (s *Squad) SetHealth(a *Agent, health float64) {
	a.Health = health
	if health == 0 {
		s.remove(a, event.Died)
	}
}

// Suffer is Hurt for a host that keeps the agent's Health itself. It logs the blow, and kills or provokes.
func (s *Squad) Suffer(a *Agent, blow Blow, fatal bool) {
	s.Blows = append(s.Blows, blow)
	source := s.Agent(blow.Source.Body())
	s.Note(a, event.Damaged, event.Event{Source: s.Name(blow.Source), Target: s.Name(blow.Source), Amount: blow.Amount})
	if !fatal {
		s.provoke(a, source, blow)
		return
	}
	s.remove(a, event.Died)
	if blow.Attack && source != nil {
		source.Threat.Forget(blow.Victim)
		source.Contacts.Forget(blow.Victim)
		s.retarget(nil, source)
	}
}

// provoke is what a blow does to the mind of a victim who lives.
func (s *Squad) provoke(a, source *Agent, blow Blow) {
	if !a.Settings.hasSensors() || a.Leash.Returning {
		return
	}
	stimulus := alert.Stimulus{Position: a.At, Strength: 1, Tick: s.Now, Means: alert.Hurt}
	if source != nil && source != a && !s.allied(a, source) {
		stimulus.About, stimulus.Position = blow.Source, source.middle()
	}
	was := a.Alert.Tier
	a.Alert.Provoke(&a.Settings.Alert, stimulus)
	a.remember(stimulus)
	a.Threat.Suffer(&a.Settings.Threat, stimulus.About, blow.Amount, s.Now)
	s.noteTier(nil, a, was, "")
	s.retarget(nil, a)
}
