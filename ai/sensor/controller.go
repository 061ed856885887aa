package sensor

import (
	"fmt"
	"math"
	"slices"
	"time"

	"sightline/ai/blackboard"
	"sightline/ai/gizmo"
	"sightline/physics2d"
)

// Agent is a body with sensors.
type Agent struct {
	Body  physics2d.BodyID
	Rig   *Rig
	State *State // from Rig.NewState
	Deaf  bool   // temporal keys take no stimuli
}

// Controller pulses sensors. It holds only scratch memory, so one serves any
// number of agents, on one goroutine at a time. The zero Controller is ready.
type Controller struct {
	// Profile, if set, is told the cost of each pulse.
	Profile func(a Agent, sensor int, took time.Duration, casts int)

	pulse  Pulse
	report Report
	noises []Noise     // that reach the agent on this tick
	inner  *Controller // previews the inputs of a sensor that is being previewed
}

// Update runs one tick for an agent: it passes on this tick's noises, pulses the
// sensors that are due, and brings temporal keys up to date.
func (c *Controller) Update(w *World, a Agent) *Report {
	r := &c.report
	*r = Report{Pulsed: r.Pulsed[:0], Changes: r.Changes[:0], Heard: r.Heard[:0]}
	if a.Rig.listens && len(w.Noises.all) > 0 {
		c.listen(w, a)
	}
	offset := stagger(w.identity(a.Body).ID)
	for _, i := range a.Rig.order {
		config, reading := a.Rig.Sensors[i], &a.State.Sensors[i]
		if !config.Enabled || reading.Fault != "" {
			c.silence(w, a, i)
			continue
		}
		if first, period := config.schedule(offset); reading.Asked || (w.Tick >= first && (w.Tick-first)%period == 0) {
			c.run(w, a, i)
			if reading.Fault != "" {
				c.silence(w, a, i)
			}
		} else if config.continuous {
			c.keepWatch(w, a, i)
		}
	}
	if len(a.Rig.Temporal) > 0 && a.recollect(w) {
		r.Touched = true
	}
	return r
}

// silence takes back what a sensor that is disabled or has failed last reported.
func (c *Controller) silence(w *World, a Agent, sensor int) {
	reading := &a.State.Sensors[sensor]
	if len(reading.Signals)+len(reading.Obstruction)+len(reading.Vigil) > 0 || reading.Asked {
		reading.Asked, reading.Vigil = false, nil
		c.commit(sensor, reading, &Result{})
	}
	for _, wire := range a.Rig.wires[sensor] {
		if slot := &a.State.Board[wire.slot]; slot.Writer == sensor+1 {
			slot.Clear(w.Tick)
			c.report.Touched = true
		}
	}
}

// NextDue returns the first tick after this one on which Update has work to do
// for an agent, unless a noise reaches it or it is changed from outside.
func (a Agent) NextDue(w *World) int {
	for _, memory := range a.State.Memories {
		if len(memory) > 0 {
			return w.Tick + 1
		}
	}
	next, offset := math.MaxInt32, stagger(w.identity(a.Body).ID)
	for _, config := range a.Rig.Sensors {
		first, period := config.schedule(offset)
		if first <= w.Tick {
			first = w.Tick + period - (w.Tick-first)%period
		}
		if config.continuous {
			first = w.Tick + 1
		}
		if config.Enabled {
			next = min(next, first)
		}
	}
	return next
}

// InEarshot reports whether a noise of this tick may reach an agent that listens.
func (a Agent) InEarshot(w *World) bool {
	if !a.Rig.listens || len(w.Noises.all) == 0 {
		return false
	}
	at := w.space().Motion(a.Body).At
	return slices.ContainsFunc(w.Noises.near(at), func(i int32) bool { return w.Noises.all[i].reaches(a.Body, at) })
}

func (c *Controller) listen(w *World, a Agent) {
	at := w.space().Motion(a.Body).At
	c.noises = c.noises[:0]
	for _, n := range w.Noises.near(at) {
		if noise := &w.Noises.all[n]; noise.reaches(a.Body, at) {
			c.noises = append(c.noises, *noise)
		}
	}
	for i, config := range a.Rig.Sensors {
		if len(c.noises) > 0 && config.listen != nil && config.Enabled && a.State.Sensors[i].Fault == "" {
			p := c.begin(w, a, i)
			p.guard(func() { config.listen(p, c.noises) })
			c.noteFault(p)
			c.report.Touched = true
		}
	}
}

func (c *Controller) run(w *World, a Agent, i int) {
	var start time.Time
	if c.Profile != nil {
		start = time.Now()
	}
	p := c.begin(w, a, i)
	p.guard(func() { p.config.update(p) })
	c.noteFault(p)
	p.sort()
	c.commit(i, p.reading, &p.result)
	p.reading.Pulsed, p.reading.Tick, p.reading.Asked = true, w.Tick, false
	if p.config.continuous {
		p.keepVigil(nil)
	} else {
		p.reading.Vigil = nil
	}
	c.report.Pulsed = append(c.report.Pulsed, i)
	if c.Profile != nil {
		c.Profile(a, i, time.Since(start), p.casts)
	}
}

func (c *Controller) noteFault(p *Pulse) {
	if p.fault != "" {
		p.reading.Fault = p.fault
		p.result.clear()
		c.report.Changes = append(c.report.Changes, Change{Sensor: p.index, Event: Failed})
	}
}

// guard turns a panic in a sensor into a fault of that sensor alone.
func (p *Pulse) guard(run func()) {
	defer func() {
		if cause := recover(); cause != nil {
			p.Fail(fmt.Sprint("it panicked: ", cause))
		}
	}()
	run()
}

// commit replaces a reading's result and reports the differences.
func (c *Controller) commit(sensor int, reading *Reading, now *Result) {
	missing := func(from, in []Signal, event Event) {
		for i := range from {
			if !slices.ContainsFunc(in, func(s Signal) bool { return s.same(&from[i]) }) {
				c.report.Changes = append(c.report.Changes, Change{sensor, event, from[i]})
			}
		}
	}
	missing(reading.Signals, now.Signals, Lost)
	missing(now.Signals, reading.Signals, Detected)
	if len(now.Obstruction) > len(reading.Obstruction) {
		missing(now.Obstruction, nil, Obstructed)
	} else if len(now.Obstruction) == 0 {
		missing(reading.Obstruction, nil, Clear)
	}
	reading.Signals = append(reading.Signals[:0], now.Signals...)
	reading.Obstruction = append(reading.Obstruction[:0], now.Obstruction...)
	c.report.Touched = true
}

// recollect fades the temporal keys and shows each one's best entry. It reports
// whether the state changed.
func (a Agent) recollect(w *World) bool {
	changed := false
	for i := range a.Rig.Temporal {
		key, memory := &a.Rig.Temporal[i], &a.State.Memories[i]
		changed = memory.Fade(&key.Settings, w.Tick) || changed
		slot := &a.State.Board[key.Slot]
		best, valid := memory.Best(&key.Settings, w.space().Motion(a.Body).At, w.Tick)
		if !valid {
			changed = slot.Clear(w.Tick) || changed
		} else if slot.Writer == blackboard.Nobody || slot.Value != best.Value || slot.Written != best.Tick {
			slot.Write(best.Value, blackboard.Recollection, w.Tick)
			slot.Written, changed = best.Tick, true
		}
		if key.Validity >= 0 && a.State.Board[key.Validity].Value.Bool() != valid {
			_, v := blackboard.Of(valid)
			changed = a.State.Board[key.Validity].Write(v, blackboard.Recollection, w.Tick)
		}
	}
	return changed
}

// Forget empties the agent's temporal keys.
func (a Agent) Forget(w *World) {
	clear(a.State.Memories)
	a.recollect(w)
}

// Question is what to ask of a preview. The zero Question asks what the sensor
// would find now.
type Question struct {
	// Imagined adds a target whose body is Ghost. A sensor may then leave real
	// objects out of its result.
	Imagined *Imagined
	// Why, if set, is filled in with the reasons for or against its Target.
	Why *Why
	// Noise is given to a sensor that listens, as if it were made now.
	Noise *Noise
}

// Preview evaluates a sensor now, and changes no state. The result is valid
// until the controller is next used.
func (c *Controller) Preview(w *World, a Agent, sensor int, q Question) *Result {
	p := c.begin(w, a, sensor)
	p.preview, p.question = true, q
	if q.Why != nil {
		*q.Why = Why{Target: q.Why.Target}
	}
	switch {
	case !p.config.Enabled:
		p.refuse("enabled", "the sensor is disabled")
	case p.reading.Fault != "":
		p.refuse("working", "the sensor has failed: "+p.reading.Fault)
	default:
		p.guard(func() { p.config.update(p) })
	}
	if p.fault != "" {
		p.result.clear()
		p.refuse("working", "the sensor cannot run: "+p.fault)
	}
	p.sort()
	if q.Why != nil {
		p.conclude()
	}
	return &p.result
}

// Draw adds a sensor's gizmos, as of now, and changes no state.
func (c *Controller) Draw(g *gizmo.List, w *World, a Agent, sensor int) {
	p := c.begin(w, a, sensor)
	p.preview = true
	if p.config.draw != nil && p.config.Enabled && p.reading.Fault == "" {
		p.guard(func() { p.config.draw(g, p) })
	}
}

// nested returns the controller for the inputs of a sensor that this one is busy with.
func (c *Controller) nested() *Controller {
	if c.inner == nil {
		c.inner = &Controller{}
	}
	return c.inner
}

func (c *Controller) begin(w *World, a Agent, sensor int) *Pulse {
	p := &c.pulse
	p.controller, p.world, p.agent, p.index = c, w, a, sensor
	p.config, p.reading = a.Rig.Sensors[sensor], &a.State.Sensors[sensor]
	p.space = w.space()
	p.self, p.pose = w.identity(a.Body), p.space.Motion(a.Body).Pose
	p.result.clear()
	p.preview, p.fooled, p.question = false, false, Question{}
	p.fault, p.casts, p.inside = "", 0, p.inside[:0]
	return p
}
