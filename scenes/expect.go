package scenes

import (
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

// Expect is one claim about a run, over a span of time. Exactly one of Reaches,
// NeverExceeds, Detects, NeverDetects, StaysWithin, Key, Event, NeverEvent, Targets and Health is set.
type Expect struct {
	Name   string   `help:"What to call the check in reports."`
	Object string   `ref:"object" required:"true" help:"Whom the claim is about."`
	From   float64  `unit:"s" min:"0" max:"86400" soft:"0,60" help:"The start of the span."`
	To     *float64 `unit:"s" min:"0" max:"86400" soft:"0,60" help:"The end of the span. Unset, it is the scene's duration."`

	Variant []string `help:"Judge it only in these variants; none is the scene as it is written. Unset, it must hold in all."`

	Reaches      *alert.Tier `help:"It is at this tier, or above, at some time in the span."`
	NeverExceeds *alert.Tier `help:"It is at this tier, or below, for the whole span."`
	Detects      string      `ref:"part" help:"It detects this object at some time in the span."`
	NeverDetects string      `ref:"part" help:"It does not detect this object at any time in the span."`
	Sensor       string      `ref:"sensor" help:"For detects and never_detects: only this sensor counts."`
	StaysWithin  *Within     `shorthand:"distance" help:"It keeps within a distance for the whole span."`
	Event        *EventKind  `help:"This event happens to it in the span."`

	Key    string        `ref:"key" help:"A blackboard key, whose value meets equals, min and max at some time in the span."`
	Equals setting.Value `help:"For key: the value. Numbers and vectors may be off by the tolerance."`
	Min    *float64      `help:"For key: the least value."`
	Max    *float64      `help:"For key: the greatest value."`
	Within float64       `name:"tolerance" min:"0" soft:"0,1" default:"0.001" help:"For key: how far from equals a number or vector may be."`
	Always bool          `help:"For key and targets: it must hold for the whole span."`

	Targets string       `ref:"object" help:"This object is its target at some time in the span."`
	Health  *HealthRange `help:"Its health is within these bounds for the whole span. The dead have 0."`

	NeverEvent *EventKind `help:"This event does not happen to it in the span, as in never_event: fell."`
}

// HealthRange bounds an object's health. It has at least one end, and includes both.
type HealthRange struct {
	Min *float64 `min:"0" max:"1000000000" soft:"0,200" help:"The least health."`
	Max *float64 `min:"0" max:"1000000000" soft:"0,200" help:"The most health."`
}

// Within is a distance from a point or an object. With neither, it is from home.
type Within struct {
	Distance float64   `unit:"m" required:"true" min:"0" max:"10000000" soft:"0,40" help:"The greatest distance."`
	Of       string    `ref:"object" help:"Measure from this object."`
	Point    *geom.Vec `unit:"m" handle:"point" help:"Measure from this point."`
}
