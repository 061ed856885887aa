package sandbox

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/recollection"
	"sightline/ai/sensor"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// perceive runs an agent's sensors, memory, threat and alert.
func (w *World) perceive(k *worker, o *object) {
	var heard []sensor.Heard
	if agent := o.agent(); w.now >= o.due || agent.InEarshot(&w.senses) {
		report := k.sensors.Update(&w.senses, agent)
		o.due, heard = agent.NextDue(&w.senses), report.Heard
		w.noteSensing(k, o, report)
	} else if !o.Alert.Enabled && len(o.Contacts)+len(o.Threat) == 0 {
		return
	}
	if o.Leash.Returning {
		return
	}
	w.watch(k, o)
	for _, h := range heard {
		w.hear(k, o, h)
	}
	tier := o.Alert.Tier
	o.Alert.Decay(&o.spec.Alert, w.now)
	k.events = w.appendTierChange(k.events, o, tier, "decay")
	if !o.Alert.Enabled {
		o.Threat = o.Threat[:0] // an old grudge must not outrank the next enemy
	}
	o.Contacts.Fade(&o.spec.Memory, w.now)
	o.Threat.Fade(&o.spec.Threat, w.now)
	if !k.sees(o.Target) {
		w.giveUp(o)
	}
	k.events = w.retarget(k.events, o)
	o.sensed = k.sees(o.Target) || (o.Alert.Found && o.Target == ai.Unknown)
	w.shout(k, o)
}

// sees reports whether an enemy is in the signals of the agent that was last watched for.
func (k *worker) sees(enemy ai.Entity) bool {
	for i := range k.sights {
		if k.sights[i].About == enemy {
			return true
		}
	}
	return false
}

var sensorEvents = [...]scenes.EventKind{
	sensor.Detected: scenes.Detected, sensor.Lost: scenes.Lost, sensor.Obstructed: scenes.Obstructed, sensor.Clear: scenes.Cleared, sensor.Failed: scenes.SensorFailed,
}

// noteSensing turns what the sensors did into events and fresh contacts.
func (w *World) noteSensing(k *worker, o *object, report *sensor.Report) {
	sensors := o.spec.Rig.Sensors
	if report.Touched {
		o.marks |= sensesChanged
	}
	for _, c := range report.Changes {
		k.events = w.appendChange(k.events, o, c)
	}
	for _, h := range report.Heard {
		if h.Enemy || h.Noise.Sound != sensor.Footstep {
			k.events = append(k.events, w.event(o, scenes.Heard, Event{Sensor: sensors[h.Sensor].Name, Target: w.name(h.Noise.Source),
				Since: new(h.Noise.Tick), Position: new(h.Noise.Position), Amount: h.Loudness, Detail: h.Noise.Sound.String()}))
		}
	}
	for _, i := range report.Pulsed {
		if sensors[i].Alerts == nil || sensors[i].Listens() || o.Leash.Returning {
			continue
		}
		for _, s := range o.senses.Sensors[i].Signals {
			if s.Enemy {
				o.remember(alert.Stimulus{About: s.Entity, Position: w.middle(s), Strength: s.Strength, Tick: w.now})
			}
		}
	}
}

func (w *World) appendChange(events []Event, o *object, c sensor.Change) []Event {
	config := o.spec.Rig.Sensors[c.Sensor]
	if maker := w.at(c.Signal.Entity.Body()); config.Listens() && maker != nil && w.allied(o, maker) {
		return events // a squad's own footsteps would drown the log
	}
	e := Event{Sensor: config.Name, Target: w.signalID(c.Signal)}
	switch c.Event {
	case sensor.Detected:
		e.Amount, e.Position = c.Signal.Strength, new(c.Signal.Point)
	case sensor.Failed:
		e.Detail = o.senses.Sensors[c.Sensor].Fault
	}
	return append(events, w.event(o, sensorEvents[c.Event], e))
}

// loseSignals logs the end of all that an agent senses, before its sensors are reset.
// Those that a new rig carries on are left out; it is nil for none.
func (w *World) loseSignals(o *object, next *sensor.Rig) {
	for i, reading := range o.senses.Sensors {
		if config := o.spec.Rig.Sensors[i]; next != nil {
			if j, ok := next.Index(config.Name); ok && next.Sensors[j].Type == config.Type {
				continue
			}
		}
		for _, s := range reading.Signals {
			w.events = w.appendChange(w.events, o, sensor.Change{Sensor: i, Event: sensor.Lost, Signal: s})
		}
		for _, s := range reading.Obstruction {
			w.events = w.appendChange(w.events, o, sensor.Change{Sensor: i, Event: sensor.Clear, Signal: s})
		}
	}
}

func (w *World) allied(a, b *object) bool {
	return w.senses.Objects[a.body].Allied(&w.senses.Objects[b.body])
}

// middle returns where a signal puts the middle of its object. A cast meets only the surface,
// which will do for a body that is not round. Other sensors may give a position that is off the body.
func (w *World) middle(s sensor.Signal) geom.Vec {
	switch o := w.at(s.Entity.Body()); {
	case o == nil:
		return s.Point
	case o.round:
		return s.Point.AddScaled(s.Normal, -o.radius)
	case s.Bounds.Size().IsZero() || s.Bounds.Contains(s.Point):
		return s.Point
	default:
		return s.Bounds.Center()
	}
}

// signalID names what a signal is of: an object, a part, or "" if it is unknown.
func (w *World) signalID(s sensor.Signal) string {
	if s.AsPart && w.at(s.Entity.Body()) != nil {
		return w.senses.Objects[s.Entity.Body()].PartID(s.Collider)
	}
	return w.name(s.Entity)
}

func (o *object) remember(s alert.Stimulus) {
	o.Contacts.Report(&o.spec.Memory, recollection.Entry{About: s.About, Position: s.Position, Strength: s.Strength, Tick: s.Tick})
}

// watch feeds the alert and the threat table with the enemies that stand in the
// agent's signals.
func (w *World) watch(k *worker, o *object) {
	k.sights = k.sights[:0]
	for i, config := range o.spec.Rig.Sensors {
		if config.Alerts == nil || config.Listens() {
			continue
		}
		for _, s := range o.senses.Sensors[i].Signals {
			if !s.Enemy {
				continue
			}
			k.sights = append(k.sights, alert.Sight{Feed: config.Alerts,
				Stimulus: alert.Stimulus{About: s.Entity, Position: w.middle(s), Strength: s.Strength, Tick: w.now, Sensor: i}})
			// A signal outlasts its object until the next pulse, but the dead are no threat.
			if enemy := w.at(s.Entity.Body()); enemy != nil && enemy.Present {
				o.Threat.Add(&o.spec.Threat, s.Entity, geom.Snap(o.spec.Threat.Perception*s.Strength*config.Alerts.Weight/ai.TickRate), w.now)
			}
		}
	}
	tier := o.Alert.Tier
	o.Alert.Perceive(&o.spec.Alert, w.now, k.sights)
	k.events = w.appendTierChange(k.events, o, tier, "")
}

// hear takes in one noise: an ally's shout is news, and an enemy's noise is a stimulus.
func (w *World) hear(k *worker, o *object, h sensor.Heard) {
	feed, source := o.spec.Rig.Sensors[h.Sensor].Alerts, w.at(h.Noise.Source.Body())
	switch news := h.Noise.News; {
	case feed == nil:
	case h.Enemy:
		tier := o.Alert.Tier
		noise := alert.Stimulus{About: h.Noise.Source, Position: h.Noise.Position, Strength: h.Loudness, Tick: h.Noise.Tick, Means: alert.Heard, Sensor: h.Sensor}
		o.Alert.Hear(&o.spec.Alert, w.now, noise, feed)
		o.remember(noise)
		o.Threat.Add(&o.spec.Threat, noise.About, o.spec.Threat.Perception*h.Loudness*feed.Weight, w.now)
		k.events = w.appendTierChange(k.events, o, tier, "")
	case h.Noise.Sound == sensor.Shout && source != nil && w.allied(o, source):
		k.events = w.tell(k.events, o, alert.Stimulus{About: news.About, Position: news.Position, Strength: news.Strength, Tick: news.Tick,
			Means: alert.Shouted, Sensor: h.Sensor, From: h.Noise.Source}, min(news.Tier, feed.Cap))
	}
}

// tell passes an ally's news to an agent.
func (w *World) tell(events []Event, o *object, news alert.Stimulus, worth alert.Tier) []Event {
	tier := o.Alert.Tier
	if !o.spec.IsAgent() || o.Leash.Returning || !o.Alert.Tell(&o.spec.Alert, w.now, news, worth) {
		return events
	}
	o.remember(news)
	threat := o.spec.Threat.Perception * news.Strength
	if news.Means == alert.Shared {
		threat = geom.Snap(threat / ai.TickRate) // a party shares on every tick
	}
	o.Threat.Add(&o.spec.Threat, news.About, threat, w.now)
	if news.Means != alert.Shared || o.Alert.Tier != tier {
		events = append(events, w.event(o, scenes.Told, Event{Target: w.name(news.About), Tier: worth.String(), Cause: news.Means.String(),
			Source: w.name(news.From), Since: new(news.Tick), Position: new(news.Position)}))
	}
	return w.retarget(w.appendTierChange(events, o, tier, ""), o)
}

// appendTierChange adds an event if the tier is no longer what it was. With no
// cause given, the last stimulus is the cause.
func (w *World) appendTierChange(events []Event, o *object, was alert.Tier, cause string) []Event {
	if o.Alert.Tier == was {
		return events
	}
	e := Event{Tier: o.Alert.Tier.String(), Previous: was.String(), Cause: cause}
	if last := o.Alert.Last; cause == "" {
		e.Cause, e.Target, e.Source, e.Since, e.Position = last.Means.String(), w.name(last.About), w.name(last.From), new(last.Tick), new(last.Position)
		if last.Means == alert.Sensed || last.Means == alert.Heard || last.Means == alert.Shouted {
			e.Sensor = o.spec.Rig.Sensors[last.Sensor].Name
		}
	}
	return append(events, w.event(o, scenes.AlertChanged, e))
}

// retarget makes the top of the threat table the target.
func (w *World) retarget(events []Event, o *object) []Event {
	target, _ := o.Threat.Top(&o.spec.Threat, w.now)
	if target == o.Target {
		return events
	}
	o.Target = target
	return append(events, w.event(o, scenes.TargetChanged, Event{Target: w.name(target)}))
}

// shout tells allies of fresh news. They hear it from the next tick.
func (w *World) shout(k *worker, o *object) {
	s, last := o.spec.Shout, o.Alert.Last
	if s == nil || o.Alert.Tier < max(s.Tier, alert.Suspicious) || last.Tick < o.shouted || w.now < o.nextShout {
		return
	}
	o.shouted, o.nextShout = last.Tick+1, w.now+ai.Ticks(s.Every)
	k.shouts = append(k.shouts, sensor.Noise{Sound: sensor.Shout, Position: o.At, Radius: s.Radius, Source: o.entity(), Tick: w.now + 1,
		News: sensor.News{About: last.About, Position: last.Position, Strength: last.Strength, Tick: last.Tick, Tier: last.Worth}})
	k.events = append(k.events, w.event(o, scenes.Shouted, Event{Target: w.name(last.About), Tier: last.Worth.String(), Since: new(last.Tick), Position: new(last.Position), Amount: s.Radius}))
}

// calm clears an agent's threat, memories and alert.
func (w *World) calm(o *object, cause string) {
	tier := o.Alert.Tier
	o.Alert, o.Threat, o.Contacts, o.sensed = alert.State{}, o.Threat[:0], o.Contacts[:0], false
	if o.due = 0; o.spec.Rig != nil && o.inWorld() {
		o.agent().Forget(&w.senses)
		o.marks |= sensesChanged
	}
	w.events = w.retarget(w.appendTierChange(w.events, o, tier, cause), o)
}
