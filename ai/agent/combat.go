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
		e := event.Event{Target: s.Name(a.Target), Detail: missed}
		if target != nil && target.InWorld() && target.Entity() == a.Target && s.connects(a, target, a.Settings.Attack.Range) {
			e.Amount, e.Detail = s.damageOf(a), ""
		}
		s.Swing(a, e)
		if e.Detail == "" {
			s.hurt(target, a, e.Amount, true)
		}
	}
}

const missed = "it misses"

func (s *Squad) damageOf(a *Agent) float64 { return a.Settings.Attack.Damage * s.bonus(a).Damage }

// Swing logs an attack whose outcome is known, and starts its cooldown. It deals no damage.
func (s *Squad) Swing(a *Agent, outcome event.Event) {
	a.nextAttack = s.Now + max(1, ai.Ticks(a.Settings.Attack.Cooldown))
	s.unmask(a)
	if outcome.Target != "" {
		s.Note(a, event.Attacked, outcome)
	}
}

// unmask lets all who see an attacker in the next second see through its disguise.
func (s *Squad) unmask(a *Agent) {
	if a.Settings.Disguise != nil {
		a.unmasked = s.Now + ai.TickRate + 1
	}
}

// connects reports whether the gap to a target is within a range, with no wall between.
func (s *Squad) connects(a, target *Agent, within float64) bool {
	const give = 0.1 // metres that the target may have stepped away since it was sensed
	if a.At.Dist(target.At) > within+a.radius+target.radius+give {
		return false
	}
	if (!a.round || !target.round) && a.gap(target, geom.Vec{}) > within+give {
		return false
	}
	return !s.screenedFrom(a.At, a, target, target.middle()) || (!target.round && !s.screenedFrom(a.At, a, target, target.nearest(a.At)))
}

// screenedFrom reports whether a wall would stop an attack from one point on a target at another. Cover that is
// lower than the target does not.
func (s *Squad) screenedFrom(from geom.Vec, a, target *Agent, at geom.Vec) bool {
	walls := physics2d.Filter{WallsOnly: true, Skip: [2]physics2d.BodyID{a.Body, target.Body}, Height: target.Settings.stature(target.Stance)}
	return s.space.Blocked(from, at, walls)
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
	a.Health, a.MostHealth = health, max(a.MostHealth, health)
	if health == 0 {
		s.remove(a, event.Died)
		s.spreadDeath(a, nil)
	}
}

// Suffer is Hurt for a host that keeps the agent's Health itself. It logs the blow, and kills or provokes.
func (s *Squad) Suffer(a *Agent, blow Blow, fatal bool) {
	s.Blows = append(s.Blows, blow)
	source := s.Agent(blow.Source.Body())
	s.Note(a, event.Damaged, event.Event{Source: s.Name(blow.Source), Target: s.Name(blow.Source), Amount: blow.Amount})
	if source != nil {
		s.unmask(source)
	}
	if !fatal {
		s.provoke(a, source, blow)
		return
	}
	s.remove(a, event.Died)
	if !blow.Attack {
		source = nil // a command may deal damage from anywhere, so its source need not know
	}
	s.spreadDeath(a, source)
}

// provoke is what a blow does to the mind of a victim who lives.
func (s *Squad) provoke(a, source *Agent, blow Blow) {
	if !a.Settings.hasSensors() || a.Leash.Returning {
		return
	}
	if source == nil || source == a || s.allied(a, source) {
		s.rouse(a, nil, alert.Hurt)
		return
	}
	a.Threat.Suffer(&a.Settings.Threat, s.sourceOf(source.Entity()), blow.Amount, s.Now)
	s.rouse(a, source, alert.Hurt)
}
