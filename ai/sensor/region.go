package sensor

import (
	"math"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Region is a place where a sensor may touch a target. It is all that lies within Radius of the line from From
// to To, or, if Cone is set, a cone of that radius whose apex is From. Radius may be infinite.
type Region struct {
	From, To geom.Vec
	Radius   float64

	Cone          bool
	Facing, Angle float64          // of a cone, in degrees; Angle is the full angle
	StoppedBy     physics2d.Filter // what cuts a cone short, whatever the target; give it the target's Height
}

// AppendRegions appends regions outside which a sensor detects nothing as its agent stands now. Analysis uses them
// to spare questions whose answer is sure to be no. A sensor that listens has none.
func (c *Controller) AppendRegions(buf []Region, w *World, a Agent, sensor int) []Region {
	p := c.begin(w, a, sensor)
	switch config := p.config; {
	case config.Listens():
		return buf
	case config.regions != nil:
		return config.regions(buf, p)
	case config.Reach > 0:
		return append(buf, Region{From: p.pose.At, To: p.pose.At, Radius: config.Reach})
	default:
		return append(buf, Region{From: p.pose.At, To: p.pose.At, Radius: math.Inf(1)})
	}
}

// Obstacles returns the layers whose bodies can change what the sensor makes of an imagined target. It is false
// if the answer may depend on more than those bodies, the agent's pose and the target, as a custom sensor's may.
func (c *Config) Obstacles() (layers physics2d.Mask, known bool) {
	if c.obstacles == nil {
		return 0, false
	}
	return *c.obstacles, true
}

func opticalRegions(buf []Region, p *Pulse, s *OpticalSettings) []Region {
	cone := Region{From: s.eye(p).at, Cone: true, Facing: p.Bearing(s.Direction)}
	if len(s.Ignore) == 0 {
		cone.StoppedBy = physics2d.Filter{Mask: s.ObstructedBy, Skip: [2]physics2d.BodyID{p.agent.Body}}
	}
	for _, z := range s.zones {
		cone.Angle, cone.Radius = z.FOV, z.Range
		buf = append(buf, cone)
	}
	return buf
}

// appendSwept appends the ground that some casts cover.
func appendSwept(buf []Region, legs ...physics2d.Cast) []Region {
	for _, leg := range legs {
		buf = append(buf, Region{From: leg.From, To: leg.From.AddScaled(leg.Dir, leg.Length), Radius: leg.Shape.Reach()})
	}
	return buf
}

// inputRegions appends the regions of the sensors that one reads.
func inputRegions(buf []Region, p *Pulse, _ *BooleanSettings) []Region {
	for _, name := range p.config.inputs {
		if i, ok := p.agent.Rig.Index(name); ok {
			buf = p.controller.nested().AppendRegions(buf, p.world, p.agent, i)
		}
	}
	return buf
}
