package stealth

import (
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Light is a lamp or a spotlight. It is at full intensity in its core, and
// fades in a straight line from there to nothing at its radius.
type Light struct {
	ID        string         `name:"id" help:"The name by which set changes this light, as lights.ID.on."`
	At        geom.Vec       `unit:"m" handle:"point" help:"Where the light is."`
	Radius    float64        `unit:"m" above:"0" max:"10000" soft:"1,20" default:"5" handle:"radius" help:"How far the light reaches."`
	Intensity float64        `min:"0" max:"10" soft:"0,1" default:"1" help:"How much it adds to the ambient light. The sum stops at 1."`
	Core      float64        `min:"0" max:"1" default:"0.5" help:"The share of the radius that is lit at full intensity."`
	Facing    float64        `unit:"deg" soft:"-180,180" handle:"direction" help:"Where a spotlight points."`
	FOV       float64        `name:"fov" unit:"deg" above:"0" max:"360" default:"360" handle:"angle" help:"The full angle of the beam."`
	On        bool           `default:"true" help:"Whether it shines."`
	BlockedBy physics2d.Mask `default:"[wall]" help:"The layers that cast shadows."`
	Follows   string         `ref:"object" help:"An object that carries the light. at and facing are then in that object's own frame."`
}

// CarriedBy returns the light as it is when the object that it follows has a pose.
func (l Light) CarriedBy(carrier geom.Pose) Light {
	placed := carrier.Compose(geom.Pose{At: l.At, Facing: l.Facing})
	l.At, l.Facing = placed.At, placed.Facing
	return l
}

// LightAt returns the light, from 0 to 1, on a target of a height at a point.
// The target's own body, if it has one, casts no shadow on it.
func LightAt(w *physics2d.World, ambient float64, lights []Light, at geom.Vec, height float64, own physics2d.BodyID) float64 {
	sum := ambient
	for i := 0; i < len(lights) && sum < 1; i++ {
		sum += lights[i].Shines(w, at, physics2d.Filter{Skip: [2]physics2d.BodyID{own}, Height: height})
	}
	return min(sum, 1)
}

// Shines returns what one light adds at a point. The filter says which bodies cast no shadow; its mask is not used.
func (l *Light) Shines(w *physics2d.World, at geom.Vec, shadows physics2d.Filter) float64 {
	offset := at.Sub(l.At)
	if !l.On || offset.LenSq() >= l.Radius*l.Radius {
		return 0
	}
	distance := offset.Len()
	if l.FOV < 360 && offset.Dot(geom.Dir(l.Facing)) < distance*geom.Cos(l.FOV/2) {
		return 0
	}
	shadows.Mask = l.BlockedBy
	if w.Blocked(l.At, at, shadows) {
		return 0
	}
	share := 1.0
	if out := distance / l.Radius; out > l.Core {
		share = (1 - out) / (1 - l.Core)
	}
	return float64(l.Intensity * share)
}
