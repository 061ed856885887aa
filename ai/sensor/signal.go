package sensor

import (
	"sightline/ai"
	"sightline/ai/blackboard"
	"sightline/ai/recollection"
	"sightline/physics2d/geom"
)

// Signal is one object that a sensor detects, or what obstructs it.
type Signal struct {
	Entity   ai.Entity // Unknown for a noise with no source
	Collider int       // which of the object's colliders was met; -1 when none in particular
	AsPart   bool      // the signal is of that collider, not of the whole object
	Enemy    bool      // it was hostile when sensed
	Strength float64
	Distance float64
	Point    geom.Vec // of contact for a cast; else where the object, the sensed part of a sprawling one, or its noise was
	Normal   geom.Vec // of contact; zero for other sensors
	Bounds   geom.Rect
}

// same reports whether two signals are of one object.
func (s *Signal) same(other *Signal) bool {
	return s.Entity == other.Entity && s.AsPart == other.AsPart && (!s.AsPart || s.Collider == other.Collider)
}

// Result is what one pulse found.
type Result struct {
	Signals     []Signal // nearest first
	Obstruction []Signal // none or one
}

func (r *Result) clear() { r.Signals, r.Obstruction = r.Signals[:0], r.Obstruction[:0] }

// Of returns the nearest signal of an entity.
func (r *Result) Of(entity ai.Entity) (Signal, bool) {
	for _, s := range r.Signals {
		if s.Entity == entity {
			return s, true
		}
	}
	return Signal{}, false
}

// Reading is one sensor's state. Its result stands until the next pulse.
type Reading struct {
	Pulsed bool // it has pulsed at least once
	Tick   int  // of the last pulse
	Asked  bool // it pulses on the next Update, whatever its interval
	Result
	Fault string   // why it is disabled, if it failed
	Saved []uint64 // the kind's own state, flattened
	Vigil []Vigil  // one for a continuous sensor, and otherwise none
}

// State is everything that an agent's sensors keep. It is plain data.
type State struct {
	Sensors  []Reading             // by the rig's Sensors
	Board    []blackboard.Slot     // by the rig's Keys
	Memories []recollection.Memory // by the rig's Temporal
}

// Event is a change in what a sensor reports.
type Event uint8

// The events.
const (
	Detected Event = iota
	Lost
	Obstructed
	Clear
	Failed
)

func (e Event) String() string {
	return [...]string{"detected", "lost", "obstructed", "clear", "sensor_failed"}[min(e, Failed)]
}

// Change is an event of one sensor, with the signal that it concerns.
type Change struct {
	Sensor int
	Event  Event
	Signal Signal
}

// Heard is one noise that a sensor took in.
type Heard struct {
	Sensor   int
	Noise    Noise
	Loudness float64
	Enemy    bool // its source is hostile or unknown
}

// Report is what one [Controller.Update] did. It is valid until the next.
type Report struct {
	Touched bool  // the State changed
	Pulsed  []int // the sensors that pulsed
	Changes []Change
	Heard   []Heard
}
