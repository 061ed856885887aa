package agent

// This file is how agents tell each other what they know: by shouting, by radio, and within a party or a pack.

import (
	"cmp"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/party"
	"sightline/ai/sensor"
)

// shout tells allies of fresh news. They hear it from the next tick.
func (s *Squad) shout(out *outcome, a *Agent) {
	shout, last := a.Settings.Shout, &a.Alert.Last
	if !shout.Due(&a.Alert, a.shouted) || s.Now < a.nextShout {
		return
	}
	a.shouted = last.Tick + 1
	a.nextShout = s.Now + ai.Ticks(shout.Every)
	out.shouts = append(out.shouts, sensor.Noise{
		Sound:    sensor.Shout,
		Position: a.At,
		Radius:   shout.Radius,
		Source:   a.Entity(),
		Tick:     s.Now + 1,
		News:     sensor.News{About: last.About, Position: last.Position, Strength: last.Strength, Tick: last.Tick, Tier: last.Worth, Evidence: last.Evidence},
	})
	s.emit(out, a, event.Shouted, event.Event{
		Target:   s.subjectOf(*last),
		Tier:     last.Worth.String(),
		Since:    new(last.Tick),
		Position: new(last.Position),
		Amount:   shout.Radius,
	})
}

// Radio tells a whole team what an agent knows, at any distance; "" is its own team. One that is not alerted
// reports the nearest thing that any of its sensors detects, or else its own position.
func (s *Squad) Radio(from *Agent, team string, worth alert.Tier) {
	news := from.Alert.Last
	if !from.Alert.Enabled {
		news = alert.Stimulus{Position: from.At, Strength: 1, Tick: s.Now}
		for _, reading := range from.Senses.Sensors {
			if len(reading.Signals) > 0 {
				news.About, news.Position = reading.Signals[0].Entity, reading.Signals[0].Point
				break
			}
		}
	}
	news.Means, news.Sensor, news.From, news.Worth = alert.Radioed, 0, from.Entity(), worth
	team = cmp.Or(team, from.Settings.Team)
	for _, a := range s.roster.sensing {
		if a != from && a.InWorld() && team != "" && a.Settings.Team == team {
			s.tell(a, news)
		}
	}
}

// shareAggro tells every member of a party or a pack what the most alarmed of them knows.
func (s *Squad) shareAggro(g *group) {
	var teller *Agent
	var best *alert.State
	for _, a := range g.members {
		if a.InWorld() && !a.Mind.Intent().Retreating && party.Outranks(&a.Alert, best) {
			teller, best = a, &a.Alert
		}
	}
	if teller == nil {
		return
	}
	news := best.Last
	news.Means, news.Sensor, news.From = alert.Shared, 0, teller.Entity()
	for _, a := range g.members {
		if a != teller && a.InWorld() {
			s.tell(a, news)
		}
	}
}

// tell passes an ally's news to an agent.
func (s *Squad) tell(a *Agent, news alert.Stimulus) {
	was := a.Alert.Tier
	if a.Settings.hasSensors() && !a.Leash.Returning && !a.knowsDead(news.About) && a.Alert.Tell(&a.Settings.Alert, s.Now, news, news.Worth) {
		s.learn(nil, a, news, was)
	}
}

// learn brings memory, threat and the log up to date with news that the alert has taken in.
func (s *Squad) learn(out *outcome, a *Agent, news alert.Stimulus, was alert.Tier) {
	a.remember(news)
	if news.Means != alert.Radioed { // a call may be about whatever a camera has in view
		s.offend(out, a, news.About)
	}
	shared := news.Means == alert.Shared // which a party does on every tick
	// The first word of an enemy is worth as much as a report, or a member would lose its target before it got there.
	if shared && a.Threat.Find(news.About) != nil {
		a.Threat.Watch(&a.Settings.Threat, s.sourceOf(news.About), news.Strength, 1, s.Now)
	} else {
		a.Threat.Notice(&a.Settings.Threat, s.sourceOf(news.About), news.Strength, 1, s.Now)
	}
	if !shared || a.Alert.Tier != was {
		s.emit(out, a, event.Told, event.Event{
			Target:   s.subjectOf(news),
			Tier:     news.Worth.String(),
			Cause:    news.Means.String(),
			Source:   s.Name(news.From),
			Since:    new(news.Tick),
			Position: new(news.Position),
		})
	}
	s.noteTier(out, a, was, "")
	s.retarget(out, a)
}
