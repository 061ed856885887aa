package explain

import (
	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

// Explanation is the answer about one agent at one tick. Without a target it
// has no sensors, and its sentence is the chain's.
type Explanation struct {
	Tick     int      `json:"tick"`
	Time     float64  `json:"time"` // seconds
	Agent    string   `json:"agent"`
	Target   string   `json:"target,omitempty"`
	Detected bool     `json:"detected"` // by any sensor
	Sentence string   `json:"sentence"`
	Sensors  []Sensor `json:"sensors,omitempty"` // the one that the sentence is about comes first
	Chain    Chain    `json:"alert"`
	// Choice is set if the agent has a target of its own, and Evidence if Target is a corpse or a door that may be evidence.
	Choice   *Choice   `json:"choice,omitempty"`
	Evidence *Evidence `json:"evidence,omitempty"`
	// Fall is its latest fall of the last minute in a side view, and Turn the latest stop that a probe made.
	Fall *Step `json:"fall,omitempty"`
	Turn *Step `json:"turn,omitempty"`
	// Doubt is set when the run was recorded under other rules than those that work out the reasons.
	Doubt string `json:"doubt,omitempty"`
}

// Sensor is one sensor's result for the target, and its reasons.
type Sensor struct {
	Name     string  `json:"name"`
	Type     string  `json:"type"`
	Detected bool    `json:"detected"` // the result that stands from the last pulse
	Strength float64 `json:"strength,omitempty"`
	Sentence string  `json:"sentence"`
	Method   string  `json:"method,omitempty"` // such as "first-hit query"
	// Pulse is the tick that the gates are about: that of the last pulse, or of
	// the question if the sensor has no result.
	Pulse int    `json:"pulse"`
	Gates []Gate `json:"gates"`
	// Together lists changes that turn a miss only when all are made. It is set
	// when no single change was found.
	Together []Flip `json:"together,omitempty"`

	Changed string  `json:"changed,omitempty"` // how things differ since the pulse
	Gap     *Gap    `json:"gap,omitempty"`
	Noises  []Noise `json:"noises,omitempty"` // the target's recent ones, latest first, if the sensor listens
	Alert   string  `json:"alert,omitempty"`  // what the detection does to the alert
	// Doubt is set when the gates can't vouch for the result: the sensor does
	// not run here, or today's rules give another result than was recorded.
	Doubt string `json:"doubt,omitempty"`

	turned string // at a new detection, the gate that failed on the pulse before
	silent string // why detecting an enemy with it raises no alert, if it can't
}

// Gate is one test that the target must pass.
type Gate struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Text   string `json:"text"`

	Measure *Measure `json:"measure,omitempty"`
	Objects []string `json:"objects,omitempty"` // what is involved, such as the blocker
	Flips   []Flip   `json:"flips,omitempty"`

	Gizmos []gizmo.Gizmo `json:"-"` // what to highlight
}

// Measure holds a gate's numbers.
type Measure struct {
	Value float64 `json:"value"`
	Limit float64 `json:"limit"`
	Unit  string  `json:"unit"`
	// Margin says how near it was, such as "misses by 0.4 m". It is empty where
	// the limit is no threshold.
	Margin string `json:"margin,omitempty"`
}

// Flip is a setting's value that turns a gate. A number is the nearest to the
// present one, in steps of 0.01.
type Flip struct {
	Path  string        `json:"path"` // as for --set
	Value setting.Value `json:"value"`
	// Enough is set if this change alone turns the sensor's result. Otherwise it
	// turns only its own gate. For a sensor that listens and hears nothing, the
	// result in question is the fate of the noise that the gates are about.
	Enough bool `json:"enough"`
}

// String returns PATH=VALUE.
func (f Flip) String() string { return f.Path + "=" + f.Value.String() }

// Gap is an exposure that no pulse caught.
type Gap struct {
	From int    `json:"from"` // the first and last tick on which a pulse would have detected the target
	To   int    `json:"to"`
	Text string `json:"text"`
	Flip Flip   `json:"flip"` // an interval that catches it, whatever the phase
	// Continuous is the other way to catch it, for a cast.
	Continuous *Flip `json:"continuous,omitempty"`
}

// Flips returns each change that catches the exposure.
func (g *Gap) Flips() []Flip {
	if g.Continuous == nil {
		return []Flip{g.Flip}
	}
	return []Flip{g.Flip, *g.Continuous}
}

// Noise is the fate of one of the target's noises.
type Noise struct {
	Tick     int      `json:"tick"`
	Position geom.Vec `json:"position"`
	Heard    bool     `json:"heard"`
	Text     string   `json:"text"`

	Gizmos []gizmo.Gizmo `json:"-"`
}
