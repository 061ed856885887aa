package sandbox

import (
	"slices"

	"sightline/ai"
	"sightline/ai/nav"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// exposure says how well a body is hidden. It is worked out when a sensor asks,
// so light and stealth cost nothing for a target that nobody looks at.
func (w *World) exposure(body physics2d.BodyID) stealth.Exposure {
	o := w.at(body)
	return w.expose(o.spec, body, o.middle(), o.Stance, o.Velocity.Len())
}

func (w *World) expose(spec *scenes.Object, body physics2d.BodyID, at geom.Vec, stance stealth.Stance, speed float64) stealth.Exposure {
	height := stature(spec, stance)
	e := spec.Stealth.Expose(&spec.Stances, stance, speed, stealth.LightAt(w.physics, w.scene.AmbientLight, w.scene.Lights, at, height, body))
	e.Height = height
	for _, cover := range w.roster.covers {
		if cover.body != body && cover.inWorld() && cover.holds(at) {
			e.ByHiding = min(e.ByHiding, cover.spec.Hides.Factor(stance))
		}
	}
	return e
}

// stature returns how tall an object is in a stance.
func stature(spec *scenes.Object, stance stealth.Stance) float64 {
	height := spec.Stances.Of(stance).Height
	if spec.Height > 0 && (stance != stealth.Crouch || spec.Height < height) {
		return spec.Height
	}
	return height
}

func (w *World) property(body physics2d.BodyID, name string) (setting.Value, bool) {
	if o := w.at(body); o != nil {
		return o.spec.Properties.Get(name)
	}
	return w.scene.Properties.Get(name)
}

func (w *World) waypoint(body physics2d.BodyID) (sensor.Waypoint, bool) {
	o := w.at(body)
	patrol := o.patrol()
	if patrol == nil || len(patrol.Points) == 0 {
		return sensor.Waypoint{}, false
	}
	i := min(max(o.Mind.Round.Index, 0), len(patrol.Points)-1)
	return sensor.Waypoint{Index: i, Position: patrol.Points[i].At, Arrived: o.Mind.Round.Arrived}, true
}

func (w *World) detoursRound(mask physics2d.Mask) *nav.Detours {
	d, ok := w.detours.Load(mask)
	if !ok {
		d, _ = w.detours.LoadOrStore(mask, nav.NewDetours(w.physics, mask))
	}
	return d.(*nav.Detours)
}

// noiseEcho is how many ticks a noise is kept for drawing.
const noiseEcho = ai.TickRate

// gatherNoises hands this tick's noises to the sensors.
func (w *World) gatherNoises() {
	w.noises = w.noises[:0]
	w.shared.noises = slices.DeleteFunc(w.shared.noises, func(n sensor.Noise) bool { return n.Tick < w.now-noiseEcho })
	for _, n := range w.shared.noises {
		if n.Tick != w.now {
			continue
		}
		if w.noises = append(w.noises, n); n.Sound != sensor.Shout {
			w.note(w.at(n.Source.Body()), scenes.NoiseMade, Event{Position: new(n.Position), Amount: n.Radius, Detail: n.Sound.String()})
		}
	}
	if w.roster.listening {
		for _, o := range w.roster.movers {
			if o.inWorld() && (o.spec.Team != "" || o.Driven) {
				w.tread(o)
			}
		}
	}
	w.senses.Noises.Set(w.noises)
}

// tread makes a footstep each stride. Slower than its stance's full speed, a
// body is quieter.
func (w *World) tread(o *object) {
	if stride := o.spec.Stealth.Stride; o.At.DistSq(o.footstep.at) < stride*stride {
		return
	}
	radius := o.spec.Stances.Of(o.Stance).Footsteps
	if speed, full := o.Velocity.Len(), o.fullSpeed(); speed < full {
		radius = geom.Snap(radius * speed / full)
	}
	if o.footstep = (footstep{o.At, radius, w.now}); radius > 0 {
		w.noises = append(w.noises, o.lastFootstep())
	}
}

func (o *object) lastFootstep() sensor.Noise {
	return sensor.Noise{Sound: sensor.Footstep, Position: o.footstep.at, Radius: o.footstep.radius, Source: o.entity(), Tick: o.footstep.tick}
}
