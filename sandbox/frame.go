package sandbox

import (
	"iter"
	"slices"

	"sightline/ai"
	"sightline/ai/behavior"
	"sightline/ai/blackboard"
	"sightline/ai/gizmo"
	"sightline/ai/leash"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// Frame is a read-only view of a World, live or loaded from a recording. It
// copies nothing, so it shows the World as it is whenever it is read. Change
// nothing that it returns.
type Frame struct{ w *World }

// Frame returns the view of this World.
func (w *World) Frame() Frame { return Frame{w} }

// Tick returns the tick that the frame shows.
func (f Frame) Tick() int { return f.w.Tick() }

// Time returns that tick in seconds.
func (f Frame) Time() float64 { return ai.Seconds(f.w.Tick()) }

// Scene returns the scene, with the run's edits.
func (f Frame) Scene() *scenes.Scene {
	if !f.w.sceneShown.Load() {
		f.w.sceneShown.Store(true)
	}
	return f.w.stage.Scene
}

// Edits returns the settings that were changed during the run, by commands or by
// the scene's own script and rules.
func (f Frame) Edits() []Edit {
	other := func(e Edit) bool { return !e.isSetting() }
	if slices.ContainsFunc(f.w.edits, other) {
		return slices.DeleteFunc(slices.Clone(f.w.edits), other)
	}
	return f.w.edits
}

// Physics returns the physical world, for queries. Absent objects and open
// doors are not in it.
func (f Frame) Physics() *physics2d.World { return f.w.stage.Physics }

// AppendSnapshot is [World.AppendSnapshot], so that a copy of the frame can be
// restored into another World and tried with other settings. Unlike the other
// methods, it is for one goroutine at a time.
func (f Frame) AppendSnapshot(buf []uint64) []uint64 { return f.w.AppendSnapshot(buf) }

// Object is one object in a frame.
type Object struct {
	*State
	Spec   *scenes.Object
	Senses *sensor.State // by Spec.Rig
	Body   physics2d.BodyID
}

func view(o *stage.Object) Object { return Object{&o.State, o.Spec, &o.Senses, o.Body} }

// Entity returns the object's present life.
func (o Object) Entity() ai.Entity { return ai.NewEntity(o.Body, o.Life) }

// NextAttack returns the tick at which the cooldown of its last attack ends, or
// 0 if it has not attacked.
func (o Object) NextAttack() int { return o.State.NextAttack() }

// FullHealth returns the health that the object has when it is unhurt, or 0 if it has none to lose. For one whose health a
// linked game keeps, that is the most that the game has given it.
func (o Object) FullHealth() float64 {
	if o.Spec.Health == scenes.Unlimited {
		return o.MostHealth
	}
	return o.Spec.Health
}

// Objects yields every object, present or not: by id, and then those that were spawned.
func (f Frame) Objects() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for _, o := range f.w.stage.Objects {
			if !yield(view(o)) {
				return
			}
		}
	}
}

// Actors yields, in the same order, the objects that move, sense or decide, present or not.
func (f Frame) Actors() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for _, o := range f.w.stage.Actors {
			if !yield(view(o)) {
				return
			}
		}
	}
}

// Find returns the object with an id.
func (f Frame) Find(id string) (Object, bool) {
	if o := f.w.stage.Find(id); o != nil {
		return view(o), true
	}
	return Object{}, false
}

// Object returns the object of a body.
func (f Frame) Object(body physics2d.BodyID) (Object, bool) {
	if o := f.w.stage.At(body); o != nil {
		return view(o), true
	}
	return Object{}, false
}

// Name returns the id of an entity, or "" for an unknown one.
func (f Frame) Name(e ai.Entity) string { return f.w.squad.Name(e) }

// SignalName returns what a signal is of: OBJECT, OBJECT/PART, or "" if unknown.
func (f Frame) SignalName(s sensor.Signal) string { return f.w.squad.SignalName(s) }

// Leash returns the leash that holds an object: its own or its party leader's.
// It is nil if there is none.
func (f Frame) Leash(o Object) *leash.Settings { return f.w.stage.At(o.Body).Tether() }

// Patrol returns the route that an object walks, or nil.
func (f Frame) Patrol(o Object) *behavior.Patrol { return f.w.stage.At(o.Body).Route() }

// Surfaces returns where an object can go in a stance, in a side view. It is nil for one that does not fall, or has no
// speed in that stance.
func (f Frame) Surfaces(o Object, stance stealth.Stance) *surface.Map {
	if a := f.w.squad.Agent(o.Body); a.Settings.Side && !a.Settings.Flies {
		return f.w.squad.Surfaces(a, stance)
	}
	return nil
}

// Lights returns the scene's lights as they are now, in the same order. One that follows an object is where that
// carries it, and is off while that is out of the world.
func (f Frame) Lights() []stealth.Light {
	lights := f.Scene().Lights
	if !slices.ContainsFunc(lights, func(l stealth.Light) bool { return l.Follows != "" }) {
		return lights
	}
	lights = slices.Clone(lights)
	for i, l := range lights {
		if carrier := f.w.stage.Find(l.Follows); carrier != nil {
			lights[i] = l.CarriedBy(carrier.Pose)
			lights[i].On = l.On && carrier.HasBody()
		} else if l.Follows != "" {
			lights[i].On = false
		}
	}
	return lights
}

// Disregard says why a corpse or a door is no evidence to an agent now, whether or not it is in view. It is "" if
// the agent would notice it on seeing it.
func (f Frame) Disregard(agent, thing Object) string {
	return f.w.squad.Disregard(f.w.squad.Agent(agent.Body), f.w.squad.Agent(thing.Body))
}

// Glimpse is Preview for evidence: it gives the reasons why one of an agent's eyes does or does not see a corpse or
// a door now, whatever its filter says.
func (f Frame) Glimpse(c *sensor.Controller, agent Object, index int, thing Object) (why sensor.Why) {
	if a := f.w.squad.Agent(agent.Body); a.InWorld() {
		f.w.squad.Glimpse(c, a, index, f.w.squad.Agent(thing.Body), &why)
	}
	return why
}

// Exposure returns how well an object is hidden.
func (f Frame) Exposure(o Object) stealth.Exposure { return f.w.squad.Exposure(o.Body) }

// AppendNoises appends the noises of the last second, with each body's latest
// footstep, and the coins that are still in the air.
func (f Frame) AppendNoises(buf []sensor.Noise) []sensor.Noise {
	return f.w.squad.AppendNoises(buf)
}

// AppendFlight appends where a coin that was thrown in a side view is on each tick, from the hand to its landing.
func (f Frame) AppendFlight(buf []geom.Vec, coin *sensor.Noise) []geom.Vec {
	buf, _ = f.w.stage.AppendFlight(buf, coin, 0)
	return buf
}

// Key returns the value of an agent's blackboard key by its slot, as a scene
// file would write it. It is null for a key with no value, and for nobody.
func (f Frame) Key(o Object, slot int) setting.Value {
	s := o.Senses.Board[slot]
	if s.Writer == blackboard.Nobody {
		return setting.Value{}
	}
	return f.Value(o.Spec.Rig.Keys[slot].Type, s.Value)
}

// Value returns a blackboard value as a scene file would write it.
func (f Frame) Value(t blackboard.Type, v blackboard.Value) setting.Value {
	switch t {
	case blackboard.Bool:
		return setting.BoolValue(v.Bool())
	case blackboard.Vector:
		return setting.VecValue(v.Vector())
	case blackboard.Object:
		if name := f.Name(v.Object()); name != "" {
			return setting.TextValue(name)
		}
		return setting.Value{}
	case blackboard.String:
		return setting.TextValue(v.Text())
	default:
		return setting.NumberValue(v.Number())
	}
}

// Preview evaluates one of an agent's sensors now, and changes no state. The
// controller is scratch memory: give each goroutine its own. An agent that is
// not in the world senses nothing.
func (f Frame) Preview(c *sensor.Controller, agent Object, index int, q sensor.Question) *sensor.Result {
	o := f.w.stage.At(agent.Body)
	if !o.InWorld() {
		if q.Why != nil {
			q.Why.Gates = append(q.Why.Gates, sensor.Gate{Name: "present", Text: o.ID + " is not in the world"})
		}
		return &sensor.Result{}
	}
	return c.Preview(f.w.squad.Senses(), o.Sensing(), index, q)
}

// Draw adds the gizmos of one of an agent's sensors, as of now.
func (f Frame) Draw(c *sensor.Controller, g *gizmo.List, agent Object, index int) {
	if o := f.w.stage.At(agent.Body); o.InWorld() {
		c.Draw(g, f.w.squad.Senses(), o.Sensing(), index)
	}
}

// AppendRegions appends the regions outside which one of an agent's sensors detects nothing now.
func (f Frame) AppendRegions(buf []sensor.Region, c *sensor.Controller, agent Object, index int) []sensor.Region {
	o := f.w.stage.At(agent.Body)
	if !o.InWorld() {
		return buf
	}
	return c.AppendRegions(buf, f.w.squad.Senses(), o.Sensing(), index)
}

// Imagine returns a target for Preview that is like an object, but is somewhere
// else, in a stance and at a speed. An object with no shape gives a point.
func (f Frame) Imagine(like *scenes.Object, at geom.Pose, stance stealth.Stance, speed float64) sensor.Imagined {
	imagined := f.w.squad.Imagine(new(like.Tuning()), f.w.stage.Agent(like.ID), like.Layer, at, stance, speed)
	imagined.ID = like.ID
	return imagined
}
