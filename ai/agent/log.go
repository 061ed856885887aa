package agent

// This file turns what sensors and the alert did into events.

import (
	"cmp"

	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/sensor"
)

var sensorEvents = [...]event.Kind{
	sensor.Detected:   event.Detected,
	sensor.Lost:       event.Lost,
	sensor.Obstructed: event.Obstructed,
	sensor.Clear:      event.Cleared,
	sensor.Failed:     event.SensorFailed,
}

// noteSensing turns what the sensors did into events and fresh contacts.
func (s *Squad) noteSensing(out *outcome, a *Agent, report *sensor.Report) {
	sensors := a.Settings.Rig.Sensors
	if report.Touched {
		a.SensesChanged = true
	}
	for _, change := range report.Changes {
		s.noteChange(out, a, change)
	}
	for _, h := range report.Heard {
		if h.Enemy || h.Noise.Sound != sensor.Footstep {
			s.emit(out, a, event.Heard, event.Event{
				Sensor:   sensors[h.Sensor].Name,
				Target:   s.Name(h.Noise.Source),
				Since:    new(h.Noise.Tick),
				Position: new(h.Noise.Position),
				Amount:   h.Loudness,
				Detail:   h.Noise.Sound.String(),
			})
		}
	}
	for _, i := range report.Pulsed {
		if sensors[i].Alerts == nil || sensors[i].Listens() || a.Leash.Returning {
			continue
		}
		for _, signal := range a.Senses.Sensors[i].Signals {
			if signal.Enemy && !a.knowsDead(signal.Entity) {
				a.remember(alert.Stimulus{About: signal.Entity, Position: s.middleOf(signal), Strength: signal.Strength, Tick: s.Now})
			}
		}
	}
}

func (s *Squad) noteChange(out *outcome, a *Agent, c sensor.Change) {
	config := a.Settings.Rig.Sensors[c.Sensor]
	if maker := s.Agent(c.Signal.Entity.Body()); config.Listens() && maker != nil && s.allied(a, maker) {
		return // a squad's own footsteps would drown the log
	}
	e := event.Event{Sensor: config.Name, Target: s.SignalName(c.Signal)}
	switch c.Event {
	case sensor.Detected:
		e.Amount, e.Position = c.Signal.Strength, new(c.Signal.Point)
	case sensor.Failed:
		e.Detail = a.Senses.Sensors[c.Sensor].Fault
	}
	s.emit(out, a, sensorEvents[c.Event], e)
}

// loseSignals logs the end of all that an agent senses, before its sensors are reset. Those that the next rig
// carries on are left out; it is nil for none.
func (s *Squad) loseSignals(a *Agent, next *sensor.Rig) {
	for i, reading := range a.Senses.Sensors {
		if carriesOn(next, a.Settings.Rig.Sensors[i]) {
			continue
		}
		for _, signal := range reading.Signals {
			s.noteChange(nil, a, sensor.Change{Sensor: i, Event: sensor.Lost, Signal: signal})
		}
		for _, signal := range reading.Obstruction {
			s.noteChange(nil, a, sensor.Change{Sensor: i, Event: sensor.Clear, Signal: signal})
		}
	}
}

func carriesOn(rig *sensor.Rig, config *sensor.Config) bool {
	if rig == nil {
		return false
	}
	i, ok := rig.Index(config.Name)
	return ok && rig.Sensors[i].Type == config.Type
}

// subjectOf returns the id of the enemy or the evidence that a stimulus is about.
func (s *Squad) subjectOf(news alert.Stimulus) string {
	return s.Name(cmp.Or(news.About, news.Evidence))
}

// noteTier logs a change if the tier is no longer what it was. With no cause given, the last stimulus is the cause.
func (s *Squad) noteTier(out *outcome, a *Agent, was alert.Tier, cause string) {
	if a.Alert.Tier == was {
		return
	}
	e := event.Event{Tier: a.Alert.Tier.String(), Previous: was.String(), Cause: cause}
	if last := a.Alert.Last; cause == "" {
		e.Cause, e.Target, e.Source = last.Means.String(), s.subjectOf(last), s.Name(last.From)
		e.Since, e.Position = new(last.Tick), new(last.Position)
		if last.Means == alert.Sensed || last.Means == alert.Heard || last.Means == alert.Shouted || last.Means == alert.Noticed {
			e.Sensor = a.Settings.Rig.Sensors[last.Sensor].Name
		}
	}
	s.emit(out, a, event.AlertChanged, e)
}
