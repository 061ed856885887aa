package scenes

import "sightline/physics2d/geom"

// Hunt says what a hunt takes for a fault in a scene. It changes no run.
type Hunt struct {
	Slit       float64    `unit:"m" min:"0" max:"2" soft:"0,0.5" default:"0.1" help:"Sight through a gap between walls that is narrower than this is a leak."`
	Warning    float64    `unit:"s" min:"0" max:"60" soft:"0,2" default:"0.5" help:"Going from unnoticed to combat in less than this is an ambush."`
	SeeThrough []string   `default:"[glass]" help:"The layers whose walls are meant to be seen through."`
	Accept     []Accepted `help:"Findings that are intended. They are listed, but fail nothing."`
}

// Accepted describes findings that are intended. Each field that is set must fit.
type Accepted struct {
	Kind   FaultKind `required:"true" help:"The kind of finding."`
	Object string    `help:"Only for this agent, or for agents of this archetype."`
	About  []string  `help:"Only if it involves all of these: causes, sensors, walls or layers."`
	At     *geom.Vec `unit:"m" help:"Only within 3 m of this place."`
	Reason string    `required:"true" help:"Why it is intended."`
}

// FaultKind is a kind of finding.
type FaultKind uint8

// Options lists the kinds' words in order.
func (FaultKind) Options() []string {
	return []string{"leak", "ambush", "slip", "stuck", "flicker", "safe_spot"}
}
