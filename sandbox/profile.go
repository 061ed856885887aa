package sandbox

import (
	"cmp"
	"slices"
	"time"

	"sightline/ai/sensor"
)

type system int

const (
	commandsSystem system = iota
	steeringSystem
	physicsSystem
	noiseSystem
	sensingSystem
	partySystem
	behaviourSystem
	eventsSystem
)

var systemNames = [...]string{"commands", "steering", "physics", "noises", "sensing and alert", "leash and party", "behaviour", "rules and upkeep"}

// Cost is the work that something did while the run was profiled.
type Cost struct {
	Name   string
	Time   time.Duration
	Pulses int
	Casts  int // and other queries of the physical world
}

func (c *Cost) add(other Cost) {
	c.Time, c.Pulses, c.Casts = c.Time+other.Time, c.Pulses+other.Pulses, c.Casts+other.Casts
}

// Profile is where the time of some ticks went. Systems are timed by the clock;
// sensors and agents by the sum over the workers.
type Profile struct {
	Ticks   int
	Systems []Cost // in tick order
	Sensors []Cost // by name and type, costliest first
	Agents  []Cost // costliest first
}

// SetProfiling starts or stops timing each tick. It never changes a result.
func (w *World) SetProfiling(on bool) {
	if on == (w.profile != nil) {
		return
	}
	w.profile = nil
	var count func(sensor.Agent, int, time.Duration, int)
	if on {
		w.profile = newProfile()
		count = func(a sensor.Agent, i int, took time.Duration, casts int) {
			o := w.at(a.Body)
			for len(o.costs) <= i {
				o.costs = append(o.costs, Cost{})
			}
			o.costs[i].add(Cost{Time: took, Pulses: 1, Casts: casts})
		}
	}
	for _, k := range w.crew.workers {
		k.sensors.Profile = count
	}
}

func newProfile() *Profile {
	p := &Profile{}
	for _, name := range systemNames {
		p.Systems = append(p.Systems, Cost{Name: name})
	}
	return p
}

// TakeProfile returns what was measured since it was last called.
func (w *World) TakeProfile() Profile {
	if w.profile == nil {
		return Profile{}
	}
	p := *w.profile
	w.profile = newProfile()
	byName := map[string]int{}
	for _, o := range w.roster.agents {
		total := Cost{Name: o.spec.ID}
		for i, cost := range o.costs[:min(len(o.costs), len(o.spec.Rig.Sensors))] {
			config := o.spec.Rig.Sensors[i]
			name := config.Name + " (" + config.Type + ")"
			if _, ok := byName[name]; !ok {
				byName[name], p.Sensors = len(p.Sensors), append(p.Sensors, Cost{Name: name})
			}
			p.Sensors[byName[name]].add(cost)
			total.add(cost)
		}
		if clear(o.costs); total.Pulses > 0 {
			p.Agents = append(p.Agents, total)
		}
	}
	costliest := func(a, b Cost) int { return cmp.Compare(b.Time, a.Time) }
	slices.SortStableFunc(p.Sensors, costliest)
	slices.SortStableFunc(p.Agents, costliest)
	return p
}

// stopwatch times the systems of one tick. It does nothing with no profile.
type stopwatch struct {
	profile *Profile
	since   time.Time
}

func (p *Profile) start() stopwatch {
	if p == nil {
		return stopwatch{}
	}
	p.Ticks++
	return stopwatch{p, time.Now()}
}

func (s *stopwatch) lap(of system) {
	if s.profile != nil {
		now := time.Now()
		s.profile.Systems[of].Time += now.Sub(s.since)
		s.since = now
	}
}
