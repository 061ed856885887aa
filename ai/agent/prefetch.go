package agent

// This file tells the CPU what each system will read of the agents that it is about to reach. Nothing here can
// change a result: a hint that has fallen behind its system only costs time in a crowd.

import (
	"sightline/ai/sensor"
	"sightline/internal/prefetch"
	"sightline/physics2d"
)

var (
	anAgent    Agent
	anIdentity sensor.Identity

	agentMotion  = between(&anAgent.Body, &anAgent.Driven)
	agentErrands = between(&anAgent.nextShout, &anAgent.slain)

	toTread = prefetch.Join(agentMotion, field(&anAgent.footstep.at), field(&anAgent.Settings.Stealth.Stride))

	toWatch   = prefetch.Join(between(&anAgent.Body, &anAgent.Leash.Returning), field(&anAgent.Senses), field(&anAgent.Settings.Rig))
	toAlert   = prefetch.Join(agentErrands, between(&anAgent.Settings.Alert, &anAgent.Settings.Team))
	toPulse   = field(&anAgent.ID)
	toBeSeen  = prefetch.Join(agentMotion, field(&anAgent.Corpse), between(&anAgent.Settings.Stances, &anAgent.Settings.ThreatFactor))
	toBeKnown = prefetch.Between(&anIdentity, &anIdentity.Entity, &anIdentity.Grudges)

	toDecide = prefetch.Join(
		between(&anAgent.Body, &anAgent.Mind.Round),
		field(&anAgent.Walker.Status),
		field(&anAgent.Waits),
		between(&anAgent.Settings.Speed, &anAgent.Settings.Party),
	)
	toHunt = prefetch.Join(
		between(&anAgent.Mind.Sweep, &anAgent.Walker.Path),
		field(&anAgent.nextAttack),
		agentErrands,
		between(&anAgent.Settings.Behavior, &anAgent.Settings.Attack),
		field(&anAgent.ID),
	)
)

func between[F, L any](first *F, last *L) prefetch.Fields[Agent] {
	return prefetch.Between(&anAgent, first, last)
}

func field[F any](f *F) prefetch.Fields[Agent] { return between(f, f) }

func fetchToTread(far, _, _ *Agent) { toTread.Of(far) }

func (s *Squad) fetchToPerceive(far, near, next *Agent) {
	toWatch.Of(far)
	s.walls.Prefetch(near.Body)
	due := s.Now >= near.nextPulse
	if due || near.Alert.Enabled {
		toAlert.Of(near)
		prefetch.Slice(near.Senses.Sensors)
		prefetch.Slice(near.Contacts)
		prefetch.Slice(near.Threat)
	}
	if due {
		toPulse.Of(near)
		toBeKnown.Of(&s.senses.Objects[near.Body])
		prefetch.Slice(near.Senses.Board)
	}
	due = s.Now >= next.nextPulse
	if due {
		prefetch.Text(next.ID)
	}
	if due || next.Alert.Enabled {
		for i := range next.Senses.Sensors {
			prefetch.Slice(next.Senses.Sensors[i].Signals)
			prefetch.Slice(next.Senses.Sensors[i].Obstruction)
			prefetch.Slice(next.Senses.Sensors[i].Saved)
		}
	}
}

func fetchToDecide(far, near, next *Agent) {
	toDecide.Of(far)
	if near.Alert.Enabled {
		toHunt.Of(near)
		prefetch.Slice(near.Contacts)
	}
	if near.Settings.Patrol != nil {
		prefetch.Value(near.Settings.Patrol)
	}
	if next.Alert.Enabled {
		prefetch.Text(next.ID)
	}
	if patrol, i := next.Settings.Patrol, next.Mind.Round.Index; patrol != nil && i >= 0 && i < len(patrol.Points) {
		prefetch.Value(&patrol.Points[i])
	}
}

// fetchTarget fetches what a sensor will ask about a body that it may see.
func (s *Squad) fetchTarget(body physics2d.BodyID) {
	if a := s.Agent(body); a != nil {
		s.walls.Prefetch(body)
		toBeKnown.Of(&s.senses.Objects[body])
		toBeSeen.Of(a)
	}
}
