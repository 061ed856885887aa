package agent

// This file is whom an agent goes for, and why it changes its mind.

import (
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/faction"
	"sightline/ai/nav"
	"sightline/ai/threat"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Taunt is an enemy whom an agent must go for, whatever its threat table says.
type Taunt struct {
	By    ai.Entity
	Until int // the first tick on which it no longer holds
}

// sourceOf returns an enemy as a threat table takes it.
func (s *Squad) sourceOf(enemy ai.Entity) threat.Source {
	if a := s.Agent(enemy.Body()); a != nil {
		return threat.Source{Enemy: enemy, Factor: a.Settings.ThreatFactor}
	}
	return threat.Source{Enemy: enemy, Factor: 1}
}

// retarget chooses the target from the threat table, unless a taunt holds.
func (s *Squad) retarget(out *outcome, a *Agent) {
	target := a.Threat.Choose(&a.Settings.Threat, a.Target, s.Now)
	if s.Now < a.Taunt.Until {
		target = a.Taunt.By
	}
	if target != a.Target {
		a.Target = target
		s.emit(out, a, event.TargetChanged, event.Event{Target: s.Name(target)})
	}
}

// knowsOfAnother reports whether the agent's latest word is of a known enemy who is not its target.
func (a *Agent) knowsOfAnother() bool {
	return a.Alert.Last.About != a.Target && a.Alert.Last.About != ai.Unknown
}

// dropColdTarget gives up a target that is out of mind, or whose trail is cold, once there is word of another enemy.
func (s *Squad) dropColdTarget(a *Agent) {
	if !a.knowsOfAnother() || a.Target == ai.Unknown {
		return
	}
	contact, remembered := a.Contacts.About(a.Target)
	trail := threat.Trail{
		From:     a.Pose,
		Reach:    s.farthestReach(a) + a.Settings.Behavior.SearchRadius,
		Position: contact.Position,
		Tick:     contact.Tick,
		News:     a.Alert.Last.Tick,
	}
	if target := s.Agent(a.Target.Body()); target != nil && a.Walker.Status == nav.Walking && trail.Cold(s.Now) {
		trail.Screened = s.screenedFrom(a.At, a, target, contact.Position)
	}
	if !remembered || trail.Cold(s.Now) {
		a.Threat.SetAside(&a.Settings.Threat, a.Target, s.Now)
	}
}

// markCutOff notes when a chase has come as near to the target as it can and is still out of reach. Once a second
// it looks again for a way to those who are marked.
func (s *Squad) markCutOff(a *Agent) {
	if (s.Now+int(a.Body))%ai.TickRate == 0 {
		for i := range a.Threat {
			if e := &a.Threat[i]; e.CutOff {
				e.CutOff = !s.canGetAt(a, e.Enemy)
			}
		}
	}
	intent, status := a.Mind.Intent(), a.Walker.Status
	e := a.Threat.Find(a.Target)
	switch {
	case e == nil || !intent.Hunting:
	case !intent.GoalDrifts:
		// A chase of one who is not in view becomes a search as soon as it finds no path.
		if a.tether != nil && a.tether.GiveUpAfter > 0 && !e.CutOff && (s.Now+int(a.Body))%(ai.TickRate/2) == 0 {
			e.CutOff = !s.canGetAt(a, e.Enemy)
		}
	case intent.Attack:
		e.CutOff = false
	case e.CutOff:
	case status == nav.Unreachable, status == nav.Arrived && a.sensed && (a.Falls() || a.Walker.Path[len(a.Walker.Path)-1] != a.Walker.Goal):
		e.CutOff = (s.Now+int(a.Body))%(ai.TickRate/6) == 0 && !s.canGetAt(a, e.Enemy)
	}
}

// canGetAt reports whether an agent can strike an enemy where it last knew him to be, from here or from the end of a path.
func (s *Squad) canGetAt(a *Agent, enemy ai.Entity) bool {
	contact, known := a.Contacts.About(enemy)
	other := s.Agent(enemy.Body())
	if !known || other == nil {
		return true
	}
	strikesFrom := func(at geom.Vec) bool {
		if a.Falls() && a.gap(other, contact.Position.Sub(other.At).Sub(at.Sub(a.At))) > a.Settings.Attack.Range {
			return false // an upright body is far slimmer than the circle round it
		}
		return at.Dist(contact.Position) <= a.Settings.Attack.Range+a.radius+other.radius && !s.screenedFrom(at, a, other, contact.Position)
	}
	if strikesFrom(a.At) {
		return true
	}
	end, found := s.wayTo(a, contact.Position)
	return (found || a.Falls()) && strikesFrom(end)
}

// Taunt makes an agent go for a source for so many seconds, and puts the source at the top of its threat table.
func (s *Squad) Taunt(a, source *Agent, seconds float64) {
	if !a.Present || !source.Present || !a.Settings.hasSensors() || a.Leash.Returning || a == source || s.allied(a, source) {
		return
	}
	s.Note(a, event.Taunted, event.Event{Source: source.ID, Target: source.ID, Amount: seconds})
	a.Taunt = Taunt{By: source.Entity(), Until: s.Now + ai.Ticks(seconds)}
	a.Threat.Taunt(&a.Settings.Threat, source.Entity(), s.Now)
	s.rouse(a, source, alert.Taunted)
}

// Heal gives back health, up to what the agent began with. Those who are fighting it turn on the source, which may
// be nil, by how much it gave. It returns that amount; all of it counts for one who cannot die.
func (s *Squad) Heal(a, source *Agent, amount float64) float64 {
	if !a.Present {
		return 0
	}
	if a.Settings.Health != Unlimited {
		amount = max(0, min(amount, a.Settings.Health-a.Health))
		a.Health += amount
	}
	s.Healed(a, source, amount)
	return amount
}

// Healed is Heal for a host that keeps the agent's Health itself.
func (s *Squad) Healed(a, source *Agent, amount float64) {
	if source == nil || !source.Present {
		s.Note(a, event.Healed, event.Event{Amount: amount})
		return
	}
	s.Note(a, event.Healed, event.Event{Source: source.ID, Target: source.ID, Amount: amount})
	for _, foe := range s.roster.sensing {
		fighting := foe.InWorld() && foe.Alert.Tier == alert.Combat && foe.Threat.Find(a.Entity()) != nil
		if fighting && amount > 0 && foe != source && !s.allied(foe, source) && foe.Settings.Threat.Healing > 0 {
			foe.Threat.Resent(&foe.Settings.Threat, s.sourceOf(source.Entity()), amount, s.Now)
			s.rouse(foe, source, alert.Healed)
		}
	}
}

// rouse sends an agent straight to combat against a source, which gives away where it is. The source is nil for
// an unknown one.
func (s *Squad) rouse(a, source *Agent, by alert.Means) {
	stimulus := alert.Stimulus{Position: a.At, Strength: 1, Tick: s.Now, Means: by}
	if source != nil {
		stimulus.About, stimulus.Position = source.Entity(), source.middle()
		s.offend(nil, a, stimulus.About)
	}
	was := a.Alert.Tier
	a.Alert.Provoke(&a.Settings.Alert, stimulus)
	a.remember(stimulus)
	s.noteTier(nil, a, was, "")
	s.retarget(nil, a)
}

// offend makes an enemy of a neutral who has harmed an agent, or whom a friend has named as one.
func (s *Squad) offend(out *outcome, a *Agent, by ai.Entity) {
	other := s.Agent(by.Body())
	if other != nil && a.Grudges.Offend(s.Attitudes, a.Settings.Team, other.Settings.Team, by) {
		s.senses.Objects[a.Body].Grudges = a.Grudges
		s.emit(out, a, event.Offended, event.Event{Target: other.ID})
	}
}

// giveaway says what gives a disguised body away to an observer, from any distance.
func (s *Squad) giveaway(observer, body physics2d.BodyID) faction.Giveaway {
	a, other := s.Agent(observer), s.Agent(body)
	if s.Now < other.unmasked {
		return faction.Attacking
	}
	if _, remembered := a.Contacts.About(other.Entity()); a.Alert.Enabled && (remembered || a.Threat.Find(other.Entity()) != nil) {
		return faction.Known
	}
	return ""
}

// knowsDead reports whether an agent knows that an enemy has died, and so takes no more word of him.
func (a *Agent) knowsDead(enemy ai.Entity) bool {
	return len(a.slain) > 0 && slices.Contains(a.slain, enemy)
}

// spreadDeath tells of a death those who perceive it: the killer, whoever senses the victim, and their parties and packs.
func (s *Squad) spreadDeath(victim, killer *Agent) {
	for _, a := range s.roster.sensing {
		if !a.InWorld() || (a != killer && !a.perceives(victim.Entity())) {
			continue
		}
		s.learnOfDeath(a, victim.Entity())
		for _, g := range [...]*group{a.group, a.pack} {
			for i := 0; g != nil && i < len(g.members); i++ {
				s.learnOfDeath(g.members[i], victim.Entity())
			}
		}
	}
}

// perceives reports whether an enemy stands in the signals of a sensor that feeds the alert, other than an ear.
func (a *Agent) perceives(enemy ai.Entity) bool {
	for i, config := range a.Settings.Rig.Sensors {
		if signal, held := a.Senses.Sensors[i].Of(enemy); held && signal.Enemy && config.Alerts != nil && !config.Listens() {
			return true
		}
	}
	return false
}

// learnOfDeath makes an agent forget an enemy. One who knows of no other stands down.
func (s *Squad) learnOfDeath(a *Agent, dead ai.Entity) {
	const remembered = 8
	if !a.InWorld() || a.knowsDead(dead) {
		return
	}
	a.slain = append(a.slain[max(0, len(a.slain)+1-remembered):], dead)
	a.Threat.Forget(dead)
	a.Contacts.Forget(dead)
	if a.Taunt.By == dead {
		a.Taunt = Taunt{}
	}
	if a.Alert.Last.About == dead && !slices.ContainsFunc(a.Threat, func(e threat.Entry) bool { return !e.Cold }) {
		s.calm(a, "kill")
		return
	}
	s.retarget(nil, a)
	if next, known := a.Contacts.About(a.Target); known && a.Alert.Last.About == dead {
		a.Alert.Last.About, a.Alert.Last.Position = next.About, next.Position
	}
}
