package agent

import (
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/evidence"
	"sightline/ai/faction"
	"sightline/ai/sensor"
)

// clue returns what a corpse, or a door that is not as it started, is as evidence. It is false for anything else.
func (a *Agent) clue() (evidence.Clue, evidence.Kind, bool) {
	switch door := a.Settings.Door; {
	case len(a.Settings.Parts) == 0:
	case a.Corpse:
		return evidence.Clue{Thing: a.Entity()}, evidence.Bodies, true
	case door != nil && a.Present && a.Open != door.Open:
		return evidence.Clue{Thing: a.Entity(), Since: a.Swung.Tick}, evidence.Doors, true
	}
	return evidence.Clue{}, 0, false
}

// gatherClues lists the level's evidence for this tick's sensing.
func (s *Squad) gatherClues() {
	s.clues = s.clues[:0]
	if len(s.roster.noticers) == 0 {
		return
	}
	for _, list := range [...][]*Agent{s.roster.mortals, s.roster.doors} {
		for _, thing := range list {
			if clue, _, is := thing.clue(); is && !slices.Contains(s.clues, clue) {
				s.clues = append(s.clues, clue)
			}
		}
	}
}

// Disregard says why a thing is no evidence to an agent now, whether or not it is in view. It is "" if the agent
// would notice it on seeing it.
func (s *Squad) Disregard(a, thing *Agent) string {
	clue, kind, is := thing.clue()
	mover := s.Agent(thing.Swung.By.Body())
	switch {
	case !is && thing.Settings.Door != nil:
		return "it is as it started"
	case !is:
		return "it is no corpse and no door"
	case !slices.Contains(a.Settings.Notices, kind):
		return "its kind is not in notices"
	case kind == evidence.Bodies && s.Attitudes.Between(a.Settings.Team, thing.Settings.Team) != faction.Friendly:
		return "it is no friend's body"
	case kind == evidence.Doors && mover != nil && (mover == a || s.allied(a, mover)):
		return "a friend moved it"
	case slices.Contains(a.Noticed, clue):
		return "it has been noticed before"
	case a.Leash.Returning:
		return "nothing is heeded on the way home"
	case a.Alert.Found:
		return "an enemy in view outranks it"
	}
	return ""
}

// Glimpse returns how strongly one of an agent's eyes sees a corpse or a door, open or closed. The controller is
// scratch memory, and why may be nil.
func (s *Squad) Glimpse(c *sensor.Controller, a *Agent, eye int, thing *Agent, why *sensor.Why) float64 {
	if len(thing.Settings.Parts) == 0 {
		return 0
	}
	seen := sensor.Imagined{Identity: sensor.Identity{ID: thing.ID}, Pose: thing.Pose, Collider: thing.Colliders()[0], Exposure: s.Exposure(thing.Body)}
	return c.Glimpse(&s.senses, a.Sensing(), eye, &seen, thing.Body, why)
}

// notice has the eyes that have just pulsed look for evidence.
func (s *Squad) notice(w *worker, out *outcome, a *Agent) {
	a.Noticed = evidence.Prune(a.Noticed, s.clues)
	for _, clue := range s.clues {
		thing := s.Agent(clue.Thing.Body())
		for i, config := range a.Settings.Rig.Sensors {
			reading := &a.Senses.Sensors[i]
			pulsed := reading.Pulsed && reading.Tick == s.Now && config.Alerts != nil
			if !pulsed || a.At.Dist(thing.At) > config.Reach+thing.radius || s.Disregard(a, thing) != "" {
				continue
			}
			if strength := s.Glimpse(&w.sensors, a, i, thing, nil); strength > 0 {
				s.takeInClue(out, a, thing, i, strength)
			}
		}
	}
}

func (s *Squad) takeInClue(out *outcome, a, thing *Agent, eye int, strength float64) {
	clue, kind, _ := thing.clue()
	config, at := a.Settings.Rig.Sensors[eye], thing.middle()
	what := "a friend's body"
	if kind == evidence.Doors && thing.Open {
		what = "a door that should be closed"
	} else if kind == evidence.Doors {
		what = "a door that should be open"
	}
	a.Noticed = append(a.Noticed, clue)
	s.emit(out, a, event.Noticed, event.Event{Sensor: config.Name, Target: thing.ID, Position: new(at), Amount: strength, Detail: what})

	was, worth := a.Alert.Tier, min(a.Settings.Evidence.Tier(kind), config.Alerts.Cap)
	if was > worth && (a.Mind.Intent().Errand || a.Alert.Last.Tick == s.Now) {
		return // an open door does not turn him from a body
	}
	stimulus := alert.Stimulus{Evidence: clue.Thing, Position: at, Strength: strength, Tick: s.Now, Means: alert.Noticed, Sensor: eye}
	a.Alert.Notice(&a.Settings.Alert, stimulus, worth)
	s.noteTier(out, a, was, "")
}

// assignClues sends one of each group to look at each clue that it knows of: the nearest who can walk and fight.
func (s *Squad) assignClues() {
	s.Claims = slices.DeleteFunc(s.Claims, func(c evidence.Claim) bool { return !slices.Contains(s.clues, c.Clue) })
	if len(s.clues) == 0 {
		return
	}
	for _, a := range s.roster.sensing {
		if a.Alert.Last.Evidence == ai.Unknown {
			continue
		}
		i := slices.IndexFunc(s.clues, func(c evidence.Clue) bool { return c.Thing == a.Alert.Last.Evidence })
		if i >= 0 && s.mayInvestigate(a, s.clues[i]) {
			s.Claims = append(s.Claims, evidence.Claim{Clue: s.clues[i], By: s.nearestFree(a, s.clues[i]).Entity()})
		}
		if s.investigates(a) && a.Mind.Intent().Errand && s.Now < a.Alert.Last.Tick+evidence.Patience {
			a.Alert.Linger(&a.Settings.Alert, s.Now)
		}
	}
}

// mayInvestigate reports whether an agent knows of a clue, can go to it, and has no friend who has gone.
func (s *Squad) mayInvestigate(a *Agent, clue evidence.Clue) bool {
	if a.Alert.Last.Evidence != clue.Thing || a.Alert.Tier == alert.Unaware || !s.walks(a) || !a.fights() {
		return false
	}
	return !slices.ContainsFunc(s.Claims, func(c evidence.Claim) bool {
		claimant := s.Agent(c.By.Body())
		return c.Clue == clue && claimant != nil && (claimant == a || s.allied(a, claimant))
	})
}

// nearestFree returns, of an agent and its friends, the one who may investigate a clue and is nearest to it.
func (s *Squad) nearestFree(a *Agent, clue evidence.Clue) *Agent {
	nearest, at := a, a.Alert.Last.Position
	for _, other := range s.roster.sensing {
		if s.allied(a, other) && other.At.DistSq(at) < nearest.At.DistSq(at) && s.mayInvestigate(other, clue) {
			nearest = other
		}
	}
	return nearest
}

// investigates reports whether an agent is the one to go and look at the evidence that it last had word of. One
// who has set off goes on, even if the thing is put right meanwhile.
func (s *Squad) investigates(a *Agent) bool {
	claimed := false
	for _, c := range s.Claims {
		if c.Thing == a.Alert.Last.Evidence && c.By == a.Entity() {
			return true
		}
		claimed = claimed || c.Thing == a.Alert.Last.Evidence
	}
	return !claimed && a.Mind.Intent().Hunting
}
