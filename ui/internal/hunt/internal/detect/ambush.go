package detect

import (
	"fmt"
	"math"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

const (
	spawnGrace = 3 * ai.TickRate // ticks after a spawn in which being noticed is no fault of the player's
	spawnSpell = 5 * ai.TickRate // and in which combat must follow
	spawnReach = 1.0             // metres within which a player is still at the spawn
	careSpell  = 2 * ai.TickRate // ticks for which a player must have been careful
	closeUp    = 1.5             // metres of gap; one who comes so near to an enemy asks to be noticed
)

// findAmbush looks at the first agent to go to combat since a player was last unnoticed.
func (w *Watcher) findAmbush(p *player) {
	if !p.InWorld() {
		return
	}
	for i := range w.events {
		e := &w.events[i]
		if e.Kind != event.AlertChanged || e.Target != p.Spec.ID || alert.TierNamed(e.Tier) != alert.Combat || p.unnoticed == never {
			continue
		}
		if o, ok := w.frame.Find(e.Object); ok && e.Cause == alert.Sensed.String() {
			w.judgeAmbush(o, p, e.Sensor)
		}
		p.unnoticed = never
	}
	if !w.anyAwareOf(p) {
		p.unnoticed = w.tick
	}
}

func (w *Watcher) anyAwareOf(p *player) bool {
	for _, o := range w.actors {
		about := o.Alert.Last.About
		if o.InWorld() && (o.Alert.Tier > alert.Unaware || o.Alert.Found) && (about == p.Entity() || about == ai.Unknown) {
			return true
		}
	}
	return false
}

func (w *Watcher) judgeAmbush(o sandbox.Object, p *player, sensor string) {
	s := Sighting{Sensor: sensor, Target: p.Spec.ID, At: p.At, Since: p.unnoticed + 1}
	atSpawn := p.spawned != never && p.unnoticed-p.spawned < spawnGrace && w.tick-p.spawned <= spawnSpell && p.At.Dist(p.spawn) <= spawnReach
	switch {
	case atSpawn && p.rash == never:
		s.Cause, s.Since, s.Keys = Spawn, p.spawned, placeKeys(Spawn, p.spawn)
		s.Pattern = scenes.Accepted{About: []string{string(Spawn)}, At: new(p.spawn)}
		after := "the start"
		if p.spawned > 0 {
			after = "it appears"
		}
		s.Sentence = fmt.Sprintf("%s is caught at the spawn: %s is in combat %s after %s.", p.Spec.ID, o.Spec.ID, figure.Time(w.tick-p.spawned), after)
		s.Mends = []Change{set(w.scene.Path(o.Spec.ID, "facing"), setting.NumberValue(math.Round(geom.Wrap(o.At.Sub(p.At).Angle()))))}
	case w.tick-p.unnoticed < ai.Ticks(w.rules.Warning) && p.unnoticed-p.rash > careSpell && w.wasCalm(o, p.unnoticed) && !w.isBrush(o, p, sensor):
		w.describeSudden(&s, o, p)
	default:
		return
	}
	if w.isNew(o, s.Keys[0]) {
		w.report(o, s)
	}
}

// wasCalm reports whether an agent was aware of nothing on a tick, and has heard nothing since. Otherwise something
// other than its view of the player has hurried it.
func (w *Watcher) wasCalm(o sandbox.Object, tick int) bool {
	m := w.mindOf(o)
	return m.calm >= tick && m.heard < tick
}

// isBrush reports whether a player is noticed quickly only because it is so near, as by a close zone or a sense of touch.
func (w *Watcher) isBrush(o sandbox.Object, p *player, sensor string) bool {
	i, ok := o.Spec.Rig.Index(sensor)
	if !ok || gapBetween(o, p.Object) > closeUp {
		return false
	}
	config := o.Spec.Rig.Sensors[i]
	return !IsJumpy(o.Spec, config, w.rules) || config.Reach <= closeUp+o.Spec.Radius()+p.Spec.Radius()
}

// IsJumpy reports whether a plain view by a sensor takes an agent to combat with too little warning.
func IsJumpy(o *scenes.Object, c *sensor.Config, rules *scenes.Hunt) bool {
	return c.Alerts != nil && (c.Alerts.Instant == alert.Combat || o.Alert.TimeToDetect < rules.Warning*c.Alerts.Weight)
}

func (w *Watcher) describeSudden(s *Sighting, o sandbox.Object, p *player) {
	took := w.tick - p.unnoticed
	own := w.ownerOf(o, "alert.time_to_detect")
	if i, ok := o.Spec.Rig.Index(s.Sensor); ok && o.Spec.Rig.Sensors[i].Alerts != nil && o.Spec.Rig.Sensors[i].Alerts.Instant == alert.Combat {
		var path string
		own, path = w.sensorOwner(o, s.Sensor, "alerts.instant")
		s.Mends = []Change{set(path, setting.TextValue(alert.Suspicious.String()))}
	} else {
		// The time is in proportion to the setting. A little more is given for a stronger view than this one.
		enough := max(o.Spec.Alert.TimeToDetect*w.rules.Warning/ai.Seconds(took), w.rules.Warning)
		for _, factor := range []float64{1.2, 2, 4} {
			s.Mends = append(s.Mends, set(own.path("alert.time_to_detect"), setting.NumberValue(math.Ceil(enough*factor*10-1e-9)/10)))
		}
	}
	s.Cause, s.Keys = Sudden, []string{key(Sudden, own.name)}
	s.Pattern = scenes.Accepted{Object: own.name, About: []string{string(Sudden)}}
	speed := "in " + figure.Time(took)
	if took <= 1 {
		speed = "at once"
	}
	s.Sentence = fmt.Sprintf("%s goes from unaware to combat %s, though %s is %s m away and moves with care.",
		o.Spec.ID, speed, p.Spec.ID, figure.Number(figure.Round(o.At.Dist(p.At), 1)))
}
