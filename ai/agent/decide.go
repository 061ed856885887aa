package agent

import (
	"hash/fnv"
	"math/bits"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Decide chooses each agent's next order, and who attacks.
func (s *Squad) Decide() {
	s.workers.attackers = s.workers.attackers[:0]
	s.workers.choosers = s.workers.choosers[:0]
	s.inParallel(s.roster.minds, s.workers.deciding)
	s.decideInTurn(s.workers.choosers)
}

// A chooser is an agent whose decision needs a place to search or to flee to, which is dear to find.
type chooser struct {
	*Agent
	metres float64 // of path that it may try
}

// decideInTurn makes the decisions of those who choose places. If that is too much work for one tick, they take turns.
func (s *Squad) decideInTurn(choosers []chooser) {
	const (
		tickMetres = 8000 // about 4 ms
		least      = 60   // metres that any choice counts for
	)
	total := 0.0
	for _, c := range choosers {
		total += max(c.metres, least)
	}
	// An agent's turn in a round is also its turn in any round that is half as long. So however the number of turns
	// changes, nobody waits for longer than the longest round.
	turns := 1
	for float64(turns*tickMetres) < total && turns < len(choosers) {
		turns *= 2
	}
	for _, c := range choosers {
		place := bits.Reverse32(uint32(c.Body) * 0x9e3779b9) // its low bits spread a series of ids evenly
		s.decide(nil, nil, c.Agent, hasTurn((place+uint32(s.Now))%uint32(turns) == 0))
	}
}

type hasTurn bool

// Affords implements [behavior.Budget].
func (has hasTurn) Affords(float64) bool { return bool(has) }

// decide gives behaviour what the agent knows, and nothing else. A worker leaves a decision that chooses a place unmade,
// and lists the agent. With no worker, the budget says whether it may choose.
func (s *Squad) decide(w *worker, out *outcome, a *Agent, budget behavior.Budget) {
	traits := behavior.Traits{
		Settings: &a.Settings.Behavior,
		Patrol:   a.Route(),
		Pan:      a.Settings.Pan,
		Post:     a.Post,
		Walks:    s.walks(a),
		Paths:    s.pathsOf(a),
		Radius:   a.radius,
		Budget:   budget,
	}
	if traits.Walks && a.Falls() {
		s.groundOf(a) // on tick 0, this is what works the level out
		traits.Ground = (*roamer)(a)
	}
	var now behavior.Situation // a literal would be built and then copied
	now.Tick, now.Pose, now.Tier = s.Now, a.Pose, a.Alert.Tier
	now.Walk, now.Returning = a.Walker.Status, a.Leash.Returning
	if now.Tier > alert.Unaware {
		s.describeEnemy(&now, a)
		traits.Seed = s.seedOf(a)
	}
	if now.Returning {
		now.Home = s.wayHome(a)
	}
	if a.Party.Rank > 0 {
		now.Follows = true
		now.Slot = geom.Pose{At: a.Party.Slot, Facing: a.Party.Heading}
	}
	if len(a.Waits) > 0 {
		now.GivesWay = true
		now.LayBy = geom.Pose{At: a.Waits[0].Spot, Facing: a.Waits[0].Mouth.Facing + 180}
	}
	was, mayDefer := a.Mind.Mode, w != nil && now.Tier > alert.Unaware
	if mayDefer {
		w.mind, w.asked = a.Mind, false
	}
	a.Mind.Decide(traits, now)
	if mayDefer && w.asked {
		a.Mind, out.choosers = w.mind, append(out.choosers, chooser{a, w.metres})
		return
	}
	if a.Mind.Mode != was && traits.Walks {
		s.emit(out, a, event.ModeChanged, event.Event{Detail: a.Mind.Mode.String()})
	}
	ready := a.Target != ai.Unknown && s.Now >= a.nextAttack && !a.Driven && !s.Held
	if a.Mind.Intent().Attack && ready && a.At.Dist(now.Lead) <= now.Reach {
		out.attackers = append(out.attackers, a)
	}
}

// describeEnemy fills in what an alerted agent believes of its enemy.
func (s *Squad) describeEnemy(now *behavior.Situation, a *Agent) {
	now.Lead, now.Sensed, now.Reach = a.lead(), a.sensed, s.farthestReach(a)
	if a.Alert.Last.Evidence != ai.Unknown && !a.sensed {
		now.Lead, now.Evidence, now.Investigates = a.Alert.Last.Position, true, s.investigates(a)
	}
	if helper := s.helperOf(a); helper != nil {
		now.Reports, now.Helper = true, helper.At
	}
	target := s.Agent(a.Target.Body())
	if target == nil || !a.sensed {
		return
	}
	if !a.round || !target.round {
		now.Reach = a.reach(target, now.Lead)
	}
	now.Screened = a.At.Dist(now.Lead) <= now.Reach && s.screenedFrom(a.At, a, target, now.Lead)
	if path := a.Walker.Path; len(path) > 0 {
		now.Barred = path[len(path)-1].Dist(now.Lead) > now.Reach
	}
	if target.Kind == physics2d.Static && target.Settings.Solid {
		now.Bulk = a.radius + target.radius
	}
}

func (s *Squad) seedOf(a *Agent) uint64 {
	name := fnv.New64a()
	_, _ = name.Write([]byte(a.ID)) // a hash never fails
	return name.Sum64() + uint64(s.Seed)*0x9e3779b97f4a7c15
}

// lead returns where the agent believes its enemy is: its target, unless it has since had word of something
// unknown and perceives nobody.
func (a *Agent) lead() geom.Vec {
	contact, known := a.Contacts.About(a.Target)
	if known && (a.Alert.Found || contact.Tick >= a.Alert.Last.Tick || a.knowsOfAnother()) {
		return contact.Position
	}
	return a.Alert.Last.Position
}
