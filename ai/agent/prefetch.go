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

	agentMotion  = prefetch.Between(&anAgent, &anAgent.Body, &anAgent.Driven)
	agentAlert   = prefetch.Between(&anAgent, &anAgent.Alert, &anAgent.Leash)
	agentOrders  = prefetch.Between(&anAgent, &anAgent.Body, &anAgent.Walker.Status)
	agentErrands = prefetch.Between(&anAgent, &anAgent.Drags, &anAgent.Waits)
	agentSenses  = prefetch.Between(&anAgent, &anAgent.Senses, &anAgent.Senses.Board)

	settingsRoute   = prefetch.Between(&anAgent, &anAgent.Settings.Speed, &anAgent.Settings.Party)
	settingsStealth = prefetch.Between(&anAgent, &anAgent.Settings.Stances, &anAgent.Settings.ThreatFactor)
	settingsAlert   = prefetch.Between(&anAgent, &anAgent.Settings.Rig, &anAgent.Settings.Notices)

	identitySide = prefetch.Between(&anIdentity, &anIdentity.Entity, &anIdentity.Grudges)
)

func (s *Squad) fetchToPerceive(far, near, next *Agent) {
	agentMotion.Of(far)
	agentAlert.Of(far)
	agentSenses.Of(far)
	settingsAlert.Of(far)
	s.walls.Prefetch(near.Body)
	if s.Now >= near.nextPulse {
		identitySide.Of(&s.senses.Objects[near.Body])
		prefetch.Slice(near.Senses.Board)
	}
	if s.Now >= near.nextPulse || near.Alert.Enabled {
		prefetch.Slice(near.Senses.Sensors)
		prefetch.Slice(near.Contacts)
		prefetch.Slice(near.Threat)
	}
	if s.Now >= next.nextPulse {
		prefetch.Text(s.senses.Objects[next.Body].ID)
	}
	if s.Now >= next.nextPulse || next.Alert.Enabled {
		for i := range next.Senses.Sensors {
			prefetch.Slice(next.Senses.Sensors[i].Signals)
		}
	}
}

func fetchToDecide(far, near, next *Agent) {
	agentOrders.Of(far)
	agentErrands.Of(far)
	settingsRoute.Of(far)
	prefetch.Slice(near.Contacts)
	if near.Settings.Patrol != nil {
		prefetch.Value(near.Settings.Patrol)
	}
	if next.Settings.Patrol != nil {
		prefetch.Slice(next.Settings.Patrol.Points)
	}
}

// fetchTarget fetches what a sensor will ask about a body that it may see.
func (s *Squad) fetchTarget(body physics2d.BodyID) {
	if a := s.Agent(body); a != nil {
		s.walls.Prefetch(body)
		identitySide.Of(&s.senses.Objects[body])
		agentMotion.Of(a)
		settingsStealth.Of(a)
	}
}
