package agent

import (
	"slices"

	"sightline/ai/behavior"
	"sightline/ai/leash"
	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/internal/listed"
	"sightline/internal/prefetch"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// roster lists, in the order of their bodies, the agents that each system has work for, so that scenery costs
// nothing a tick.
type roster struct {
	movers  []*Agent // bodies that are not static
	sensing []*Agent // with sensors or keys
	minds   []*Agent // that decide
	leashed []*Agent
	covers  []*Agent // hiding places
	actors  []*Agent // that move, sense, decide or are in a party
	parties []*group
	packs   []*group

	doors     []*Agent
	openers   []*Agent // of doors
	mortals   []*Agent // that leave a corpse
	noticers  []*Agent // of evidence
	witnesses []*Agent // that report
	listeners []*Agent // with ears, for whom footsteps matter
	probers   []*Agent // that walk by their footing
	carried   []carriedLight
	fixed     []stealth.Light // that nobody carries

	sizes    []bodySize // of walkers, once they have been counted
	prepared uint64     // one more than the version of the walls that paths were last prepared for

	side    bool // they are seen from the side
	stale   bool // an agent has come, gone or changed its settings since
	tangled bool // and that bears on a party or a pack
}

// Actors returns, in the order of their bodies, the agents that move, sense, decide or are in a party.
func (s *Squad) Actors() []*Agent { return s.roster.actors }

// Crowded reports whether the actors outgrow the CPU's caches.
func (s *Squad) Crowded() bool { return len(s.roster.actors) >= prefetch.Crowd }

// Regroup works out which agents each system has work for. Call it after a change to the Level, or to any agent's
// Kind. [Squad.Update] calls it when agents have come or been tuned.
func (s *Squad) Regroup() {
	r := roster{parties: s.formParties(), packs: s.formPacks()}
	s.waiting = nil
	for _, a := range s.agents {
		if a != nil {
			s.senses.Objects[a.Body].Attitudes = s.Attitudes
			r.file(a)
			if len(a.Waits) > 0 {
				s.waiting = append(s.waiting, a)
			}
		}
	}
	r.fixed, r.carried = s.sortLights()
	s.roster = r
	s.mapDoors()
	s.hookSenses()
}

// hookSenses gives the sensors what this roster needs of them.
func (s *Squad) hookSenses() {
	s.senses.Layers = s.Layers
	s.senses.Prefetch, s.senses.Lowered = nil, nil
	if s.roster.side {
		s.senses.Lowered = func(body physics2d.BodyID, local geom.Vec) geom.Vec { return s.Agent(body).lowered(local) }
	}
	if s.Crowded() {
		s.senses.Prefetch = s.fetchTarget
	}
}

// RegroupOne is [Squad.Regroup] for when only one agent has been tuned, and does not visit the others. It is false, and
// does nothing, if the change bears on a party or a pack.
func (s *Squad) RegroupOne(a *Agent) bool {
	if s.roster.tangled {
		return false
	}
	s.roster.file(a)
	s.roster.prepared = 0
	s.mapDoors()
	s.hookSenses()
	return true
}

// tangles reports whether a change of settings alters who is grouped with an agent, or their leash.
func (a *Agent) tangles(now *Settings) bool {
	leader := func(s *Settings) string {
		if s.Party == nil {
			return ""
		}
		return s.Party.Leader
	}
	was := &a.Settings
	return leader(was) != leader(now) || was.Pack != now.Pack || a.group != nil && was.Leash != now.Leash
}

// file puts an agent in the lists that it belongs in, and takes it out of the rest.
func (r *roster) file(a *Agent) {
	join := func(list *[]*Agent, belongs bool) { *list = listed.Keep(*list, a, belongs, bodyOf) }
	a.tether = leash.Holding(a.Settings.Leash, a.foundersLeash())
	moves, senses := a.Kind != physics2d.Static, a.Settings.Rig != nil
	join(&r.movers, moves)
	join(&r.sensing, senses)
	join(&r.minds, a.thinks())
	join(&r.leashed, a.tether != nil)
	join(&r.doors, a.Settings.Door != nil)
	join(&r.openers, a.Settings.OpensDoors || a.Settings.ClosesDoors)
	join(&r.mortals, a.Settings.Corpse || a.Corpse)
	join(&r.noticers, senses && len(a.Settings.Notices) > 0)
	join(&r.witnesses, a.Settings.Behavior.Reaction == behavior.Report)
	r.side = r.side || a.Settings.Side
	join(&r.probers, a.Settings.Side && a.Settings.Footing != nil)
	join(&r.covers, a.Settings.Hides != nil)
	join(&r.actors, moves || senses || a.thinks() || a.group != nil || a.pack != nil)
	join(&r.listeners, senses && slices.ContainsFunc(a.Settings.Rig.Sensors, (*sensor.Config).Listens))
}

func bodyOf(a *Agent) physics2d.BodyID { return a.Body }

// Settle follows the calls of [Squad.Tune] that may have changed a home, a leash or a party. Call it after
// [Squad.Regroup]. [Squad.Update] does.
func (s *Squad) Settle() {
	for _, a := range s.tuned {
		if a.group == nil {
			s.leaveParty(a)
			s.settleLeash(a)
			continue
		}
		for _, member := range a.group.members {
			s.settleLeash(member)
		}
	}
	s.tuned = s.tuned[:0]
}
