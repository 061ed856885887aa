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

	agentMotion   = prefetch.Between(&anAgent, &anAgent.Body, &anAgent.Driven)
	agentAlert    = prefetch.Between(&anAgent, &anAgent.Body, &anAgent.Leash.Returning)
	agentOrders   = prefetch.Between(&anAgent, &anAgent.Body, &anAgent.Mind.Round)
	agentWalk     = prefetch.Between(&anAgent, &anAgent.Walker.Status, &anAgent.Walker.Status)
	agentHunt     = prefetch.Between(&anAgent, &anAgent.Mind.Sweep, &anAgent.Walker.Path)
	agentFootstep = prefetch.Between(&anAgent, &anAgent.footstep, &anAgent.footstep)
	agentCorpse   = prefetch.Between(&anAgent, &anAgent.Corpse, &anAgent.Corpse)
	agentErrands  = prefetch.Between(&anAgent, &anAgent.nextShout, &anAgent.slain)
	agentWaits    = prefetch.Between(&anAgent, &anAgent.Waits, &anAgent.Waits)
	agentSenses   = prefetch.Between(&anAgent, &anAgent.Senses, &anAgent.Senses.Memories)
	agentID       = prefetch.Between(&anAgent, &anAgent.ID, &anAgent.ID)

	settingsRoute   = prefetch.Between(&anAgent, &anAgent.Settings.Speed, &anAgent.Settings.Party)
	settingsStride  = prefetch.Between(&anAgent, &anAgent.Settings.Stealth.Stride, &anAgent.Settings.Stealth.Stride)
	settingsStealth = prefetch.Between(&anAgent, &anAgent.Settings.Stances, &anAgent.Settings.ThreatFactor)
	settingsRig     = prefetch.Between(&anAgent, &anAgent.Settings.Rig, &anAgent.Settings.Rig)
	settingsAlert   = prefetch.Between(&anAgent, &anAgent.Settings.Alert, &anAgent.Settings.Team)
	settingsConduct = prefetch.Between(&anAgent, &anAgent.Settings.Behavior, &anAgent.Settings.Attack)

	identitySide = prefetch.Between(&anIdentity, &anIdentity.Entity, &anIdentity.Grudges)
)

func fetchToTread(far, _, _ *Agent) {
	agentMotion.Of(far)
	agentFootstep.Of(far)
	settingsStride.Of(far)
}

func (s *Squad) fetchToPerceive(far, near, next *Agent) {
	agentAlert.Of(far)
	agentSenses.Of(far)
	settingsRig.Of(far)
	s.walls.Prefetch(near.Body)
	due := s.Now >= near.nextPulse
	if due || near.Alert.Enabled {
		settingsAlert.Of(near)
		agentErrands.Of(near)
		prefetch.Slice(near.Senses.Sensors)
		prefetch.Slice(near.Contacts)
		prefetch.Slice(near.Threat)
	}
	if due {
		identitySide.Of(&s.senses.Objects[near.Body])
		agentID.Of(near)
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
	agentOrders.Of(far)
	agentWalk.Of(far)
	agentWaits.Of(far)
	settingsRoute.Of(far)
	if near.Alert.Enabled {
		agentHunt.Of(near)
		agentErrands.Of(near)
		agentID.Of(near)
		settingsConduct.Of(near)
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
		identitySide.Of(&s.senses.Objects[body])
		agentMotion.Of(a)
		agentCorpse.Of(a)
		settingsStealth.Of(a)
	}
}
