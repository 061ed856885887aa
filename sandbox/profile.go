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

// profiler gathers a Profile.
type profiler struct {
	*Profile
	sensors [][]Cost // by body and sensor; workers write to it, each to its own agents' lists
}

// SetProfiling starts or stops timing each tick. It never changes a result.
func (w *World) SetProfiling(on bool) {
	switch {
	case !on:
		w.profiler = nil
		w.squad.Profile(nil)
	case w.profiler == nil:
		w.profiler = &profiler{Profile: newProfile()}
		w.squad.Profile(w.profiler.count)
	}
}

func (p *profiler) count(a sensor.Agent, i int, took time.Duration, casts int) {
	costs := &p.sensors[a.Body]
	for len(*costs) <= i {
		*costs = append(*costs, Cost{})
	}
	(*costs)[i].add(Cost{Time: took, Pulses: 1, Casts: casts})
}

// makeRoom is called before sensing, since objects may have been spawned. The profiler may be nil.
func (p *profiler) makeRoom(objects int) {
	for p != nil && len(p.sensors) <= objects {
		p.sensors = append(p.sensors, nil)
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
	if w.profiler == nil {
		return Profile{}
	}
	p := *w.profiler.Profile
	w.profiler.Profile = newProfile()
	w.profiler.makeRoom(len(w.stage.Objects))
	byName := map[string]int{}
	for _, o := range w.stage.Actors {
		if o.Spec.Rig == nil {
			continue
		}
		total, costs := Cost{Name: o.ID}, w.profiler.sensors[o.Body]
		for i, cost := range costs[:min(len(costs), len(o.Spec.Rig.Sensors))] {
			config := o.Spec.Rig.Sensors[i]
			name := config.Name + " (" + config.Type + ")"
			if _, ok := byName[name]; !ok {
				byName[name], p.Sensors = len(p.Sensors), append(p.Sensors, Cost{Name: name})
			}
			p.Sensors[byName[name]].add(cost)
			total.add(cost)
		}
		clear(costs)
		if total.Pulses > 0 {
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

func (p *profiler) start() stopwatch {
	if p == nil {
		return stopwatch{}
	}
	p.Ticks++
	return stopwatch{p.Profile, time.Now()}
}

func (s *stopwatch) lap(of system) {
	if s.profile != nil {
		now := time.Now()
		s.profile.Systems[of].Time += now.Sub(s.since)
		s.since = now
	}
}
