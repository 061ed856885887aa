package agent

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/recollection"
	"sightline/ai/sensor"
	"sightline/physics2d/geom"
)

// Perceive runs each agent's sensors that are due, then its memory, threat and alert.
func (s *Squad) Perceive() {
	if s.Now == 0 {
		for _, a := range s.roster.actors {
			s.settleHome(a)
		}
	}
	for _, a := range s.roster.probers {
		if a.InWorld() {
			a.refreshProbes()
		}
	}
	s.gatherClues()
	s.inParallel(s.roster.sensing, s.workers.perceiving)
	s.updateWitnesses()
	s.assignClues()
}

func (s *Squad) perceive(w *worker, out *outcome, a *Agent) {
	var heard []sensor.Heard
	if sensing := a.Sensing(); s.Now >= a.nextPulse || sensing.InEarshot(&s.senses) {
		report := w.sensors.Update(&s.senses, sensing)
		a.nextPulse = sensing.NextDue(&s.senses)
		heard = report.Heard
		s.noteSensing(out, a, report)
	} else if !a.Alert.Enabled && len(a.Contacts)+len(a.Threat) == 0 {
		return
	}
	if a.Leash.Returning {
		return
	}
	w.sights = s.watch(w.sights[:0], a)
	w.noises = s.appendNoises(w.noises[:0], a, heard)
	a.Alert.Step(&a.Settings.Alert, s.Now, alert.Input{Sights: w.sights, Noises: w.noises}, func(p alert.Progress) {
		s.followAlert(out, a, p)
	})
	if len(a.Settings.Notices) > 0 {
		s.notice(w, out, a)
	}
	if !a.Alert.Enabled {
		a.Taunt = Taunt{}
		a.Threat = a.Threat[:0] // an old grudge must not outrank the next enemy
	}
	a.Contacts.Fade(&a.Settings.Memory, s.Now)
	a.Threat.Fade(&a.Settings.Threat, s.Now)
	if !w.sees(a.Target) {
		s.dropColdTarget(a)
	}
	if len(a.Threat) > 0 {
		s.markCutOff(a)
	}
	s.retarget(out, a)
	a.sensed = w.sees(a.Target) || (a.Alert.Found && a.Target == ai.Unknown)
	s.shout(out, a)
}

// sees reports whether an enemy is in the signals of the agent that the worker is busy with.
func (w *worker) sees(enemy ai.Entity) bool {
	for i := range w.sights {
		if w.sights[i].About == enemy {
			return true
		}
	}
	return false
}

// watch appends the enemies that stand in the agent's signals, and feeds its threat table with them.
func (s *Squad) watch(sights []alert.Sight, a *Agent) []alert.Sight {
	for i, config := range a.Settings.Rig.Sensors {
		if config.Alerts == nil || config.Listens() {
			continue
		}
		for _, signal := range a.Senses.Sensors[i].Signals {
			if !signal.Enemy || a.knowsDead(signal.Entity) {
				continue
			}
			stimulus := alert.Stimulus{About: signal.Entity, Position: s.middleOf(signal), Strength: signal.Strength, Tick: s.Now, Sensor: i}
			sights = append(sights, alert.Sight{Stimulus: stimulus, Feed: config.Alerts})
			// A signal outlasts its object until the next pulse, but the dead are no threat.
			if enemy := s.Agent(signal.Entity.Body()); enemy != nil && enemy.Present {
				a.Threat.Watch(&a.Settings.Threat, s.sourceOf(signal.Entity), signal.Strength, config.Alerts.Weight, s.Now)
			}
		}
	}
	return sights
}

// appendNoises appends what the alert takes of the noises that were heard: an enemy's, and an ally's shout.
func (s *Squad) appendNoises(noises []alert.Noise, a *Agent, heard []sensor.Heard) []alert.Noise {
	for _, h := range heard {
		feed, source := a.Settings.Rig.Sensors[h.Sensor].Alerts, s.Agent(h.Noise.Source.Body())
		switch {
		case feed == nil, a.knowsDead(h.Noise.Source), a.knowsDead(h.Noise.News.About):
		case h.Enemy:
			noises = append(noises, alert.Noise{Feed: feed, Stimulus: alert.Stimulus{
				About:    h.Noise.Source,
				Position: h.Noise.Position,
				Strength: h.Loudness,
				Tick:     h.Noise.Tick,
				Means:    alert.Heard,
				Sensor:   h.Sensor,
			}})
		case h.Noise.Sound == sensor.Shout && source != nil && s.allied(a, source):
			news := h.Noise.News
			noises = append(noises, alert.Noise{Feed: feed, Stimulus: alert.Stimulus{
				About:    news.About,
				Position: news.Position,
				Strength: news.Strength,
				Tick:     news.Tick,
				Means:    alert.Shouted,
				Sensor:   h.Sensor,
				From:     h.Noise.Source,
				Evidence: news.Evidence,
				Worth:    min(news.Tier, feed.Cap),
			}})
		}
	}
	return noises
}

// followAlert brings memory, threat and the log up to date with one part of the alert's step.
func (s *Squad) followAlert(out *outcome, a *Agent, p alert.Progress) {
	switch noise := p.Noise; {
	case p.Decayed:
		s.noteTier(out, a, p.Was, "decay")
	case noise == nil:
		s.noteTier(out, a, p.Was, "")
	case noise.Means == alert.Shouted:
		s.learn(out, a, noise.Stimulus, p.Was)
	default:
		a.remember(noise.Stimulus)
		a.Threat.Notice(&a.Settings.Threat, s.sourceOf(noise.About), noise.Strength, noise.Feed.Weight, s.Now)
		s.noteTier(out, a, p.Was, "")
	}
}

// middleOf returns where a signal puts the middle of its object. A cast meets only the surface, which will do for
// a body that is not round. Other sensors may give a position that is off the body.
func (s *Squad) middleOf(signal sensor.Signal) geom.Vec {
	switch a := s.Agent(signal.Entity.Body()); {
	case a == nil:
		return signal.Point
	case a.round:
		return signal.Point.AddScaled(signal.Normal, -a.radius)
	case signal.Bounds.Size().IsZero() || signal.Bounds.Contains(signal.Point):
		return signal.Point
	default:
		return signal.Bounds.Center()
	}
}

func (a *Agent) remember(s alert.Stimulus) {
	a.Contacts.Report(&a.Settings.Memory, recollection.Entry{About: s.About, Position: s.Position, Strength: s.Strength, Tick: s.Tick})
}

// calm clears an agent's threat, memories and alert.
func (s *Squad) calm(a *Agent, cause string) {
	was := a.Alert.Tier
	a.Alert, a.Threat, a.Contacts = alert.State{}, a.Threat[:0], a.Contacts[:0]
	a.Taunt, a.sensed, a.nextPulse = Taunt{}, false, 0
	if a.Settings.Rig != nil && a.InWorld() {
		a.Sensing().Forget(&s.senses)
		a.SensesChanged = true
	}
	s.noteTier(nil, a, was, cause)
	s.retarget(nil, a)
}
