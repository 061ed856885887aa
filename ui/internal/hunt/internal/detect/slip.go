package detect

import (
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// Apex is how far from its start a cone is too narrow to count as crossed, in metres.
const Apex = 1.0

type crossingKey struct {
	agent, player physics2d.BodyID
	sensor        int
}

// crossing is what a player has done near a sensor since its last pulse, which did not detect it.
type crossing struct {
	pulse int
	from  geom.Vec

	crossed bool // it has been in the middle of the sensor, where a pulse would have detected it
	at      geom.Vec
	region  sensor.Region // as it was then
}

// Guards reports whether it matters if a sensor misses a player: it pulses at intervals, and feeds an alert or a rule.
func Guards(scene *scenes.Scene, id string, c *sensor.Config) bool {
	if !c.Enabled || ai.Ticks(c.Interval) <= 1 || !isCast(c) && c.Type != "optical" && c.Type != "sphere" {
		return false
	}
	return c.Alerts != nil || slices.ContainsFunc(scene.On, func(r scenes.Rule) bool {
		return r.Event == event.Detected && r.Object+r.Sensor != "" && (r.Object == "" || r.Object == id) && (r.Sensor == "" || r.Sensor == c.Name)
	})
}

// findSlip looks for a player who goes in at one side of a sensor, through its middle and out at the other side, all
// between two pulses. One who grazes its edge is no slip, and nor is one whom a walker's turning head sweeps past.
func (w *Watcher) findSlip(o sandbox.Object, index int) {
	const margin = 10 // metres that a player may cover in one interval, and still be followed
	reading, config := &o.Senses.Sensors[index], o.Spec.Rig.Sensors[index]
	for _, p := range w.players {
		if reach := config.Reach + margin; !p.InWorld() || p.At.DistSq(o.At) > reach*reach || !Guards(w.scene, o.Spec.ID, config) {
			continue
		}
		k := crossingKey{o.Body, p.Body, index}
		c := w.crossings[k]
		if c == nil {
			c = &crossing{pulse: never}
			w.crossings[k] = c
		}
		switch {
		case p.jumped() || o.Mind.Intent().Hunting || o.Leash.Returning || w.holds(o, p):
			*c = crossing{pulse: never}
		case reading.Pulsed && reading.Tick == w.tick:
			if c.crossed && w.tick-c.pulse <= ai.Ticks(config.Interval) && c.isRightAcross(p.At, o.Spec.Speed == 0) {
				w.reportSlip(o, config, p, c)
			}
			*c = crossing{pulse: w.tick, from: p.At}
		case c.pulse == reading.Tick && !c.crossed && p.At.Dist(o.At) <= config.Reach+p.Spec.Radius():
			w.followCrossing(o, index, p, c)
		}
	}
}

// holds reports whether any of an agent's sensors that matter, but an ear, reports a player.
func (w *Watcher) holds(o sandbox.Object, p *player) bool {
	for i, config := range o.Spec.Rig.Sensors {
		if _, held := o.Senses.Sensors[i].Of(p.Entity()); held && !config.Listens() && (config.Alerts != nil || Guards(w.scene, o.Spec.ID, config)) {
			return true
		}
	}
	return false
}

func (w *Watcher) followCrossing(o sandbox.Object, index int, p *player, c *crossing) {
	config := o.Spec.Rig.Sensors[index]
	if p.At == c.from && (o.Spec.Speed > 0 || !isCast(config)) {
		return
	}
	w.regions = w.frame.AppendRegions(w.regions[:0], &w.controller, o, index)
	i := slices.IndexFunc(w.regions, func(r sensor.Region) bool { return inMiddle(r, p.At, max(p.Spec.Radius()/2, p.now.Dist(p.last))) })
	if i < 0 {
		return
	}
	region := w.regions[i]
	for _, zone := range w.regions {
		if zone.Cone && zone.Radius >= zone.From.Dist(p.At) {
			region.Angle = max(region.Angle, zone.Angle)
		}
	}
	signal, detected := w.frame.Preview(&w.controller, o, index, sensor.Question{}).Of(p.Entity())
	if detected && (signal.Enemy || config.Alerts == nil) {
		c.crossed, c.at, c.region = true, p.At, region
	}
}

// Axis returns the line along the middle of a region. A disc's is a point.
func Axis(r sensor.Region) (from, to geom.Vec) {
	if r.Cone {
		return r.From.AddScaled(geom.Dir(r.Facing), min(Apex, r.Radius)), r.From.AddScaled(geom.Dir(r.Facing), r.Radius)
	}
	return r.From, r.To
}

func inMiddle(r sensor.Region, at geom.Vec, within float64) bool {
	from, to := Axis(r)
	if from == to {
		return !r.Cone && at.Dist(from) <= max(within, r.Radius/2)
	}
	along := at.Sub(from).Dot(to.Sub(from))
	return along >= 0 && along <= from.DistSq(to) && geom.NearestOnSegment(from, to, at).Dist(at) <= within
}

// isRightAcross reports whether the player, now at a place, was clear of the sensor on both sides. A cast that is
// fixed in place may itself sweep across the player.
func (c *crossing) isRightAcross(at geom.Vec, fixed bool) bool {
	r := c.region
	from, to := Axis(r)
	if from == to {
		return c.from.Dist(from) > r.Radius && at.Dist(from) > r.Radius
	}
	if fixed && !r.Cone {
		return true
	}
	ahead := to.Sub(from).Unit()
	before, after := c.from.Sub(r.From), at.Sub(r.From)
	outside := func(way geom.Vec) bool {
		return !r.Cone || math.Abs(geom.Atan2(ahead.Cross(way), ahead.Dot(way))) > r.Angle/2
	}
	return ahead.Cross(before)*ahead.Cross(after) < 0 && outside(before) && outside(after)
}

func (w *Watcher) reportSlip(o sandbox.Object, config *sensor.Config, p *player, c *crossing) {
	if !w.isNew(o, key(Pulses, config.Name)) {
		return
	}
	own, path := w.sensorOwner(o, config.Name, "interval")
	s := Sighting{Cause: Pulses, Sensor: config.Name, Target: p.Spec.ID, At: c.at, Since: c.pulse, Keys: []string{key(Pulses, own.name, config.Name)}}
	s.Pattern = scenes.Accepted{Object: own.name, About: []string{config.Name}}
	s.Sentence = fmt.Sprintf("%s crosses %s's %s unseen, between two pulses that are %s apart.", p.Spec.ID, o.Spec.ID, config.Name, figure.Time(w.tick-c.pulse))
	if isCast(config) {
		s.Mends = []Change{set(own.path("sensors."+config.Name+".continuous"), setting.BoolValue(true))}
	}
	// In this time the player goes less than its own width, so no phase can miss it.
	speed := max(p.Spec.FullSpeed(stealth.Run), p.At.Dist(c.from)/ai.Seconds(w.tick-c.pulse))
	s.Mends = append(s.Mends, set(path, setting.NumberValue(math.Floor(1.8*p.Spec.Radius()/speed*20)/20)))
	w.report(o, s)
}
