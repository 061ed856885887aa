package sandbox

import (
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/leash"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// object is one of the scene's objects in a run. Only State and senses are
// state; the rest follows from them and from the scene.
type object struct {
	spec   *scenes.Object
	body   physics2d.BodyID
	kind   physics2d.BodyKind // as it was last put in the physical world
	round  bool               // its body is one centred circle, or a bare point
	radius float64
	due    int // sensing may skip it until this tick
	State
	senses sensor.State

	leash   *leash.Settings // its own, or its party leader's
	party   *group          // that it follows in, or else leads
	flipped bool            // its colliders are mirrored
	mover   bool            // it is in the roster's movers
	tracked bool            // it may differ from how it started
	marks   marks
	want    step
	sensed  bool // this tick, its target is in its signals
	costs   []Cost
}

func (o *object) entity() ai.Entity { return ai.NewEntity(o.body, o.Life) }

// inWorld reports whether the object has a body in the physical world.
func (o *object) inWorld() bool { return o.Present && !o.Open }

func (o *object) onPath() bool {
	return len(o.spec.Path) > 0 && !o.OffPath && o.spec.Body != scenes.Static
}

func (o *object) agent() sensor.Agent {
	return sensor.Agent{Body: o.body, Rig: o.spec.Rig, State: &o.senses, Deaf: o.Leash.Returning}
}

// bodyKind returns how the object moves now.
func (o *object) bodyKind() physics2d.BodyKind {
	switch kind := o.spec.BodyKind(); {
	case o.Driven, kind == scenes.Dynamic && !o.onPath():
		return physics2d.Dynamic
	case o.OffPath && o.spec.Body == scenes.AutoBody && o.spec.Speed > 0:
		return physics2d.Dynamic
	case kind == scenes.Static && o.spec.Pan == nil:
		return physics2d.Static
	default:
		return physics2d.Kinematic
	}
}

// walks reports whether behaviour moves the object.
func (w *World) walks(o *object) bool {
	return o.spec.Speed > 0 && o.spec.Body != scenes.Static && !o.onPath() && !o.Driven && !w.pinned()
}

// describe gives an object its settings.
func (w *World) describe(o *object, spec *scenes.Object) {
	o.spec, o.round, o.radius, o.due = spec, isRound(spec.Parts), spec.Radius(), 0
	w.senses.Objects[o.body] = sensor.Identity{Entity: o.entity(), ID: spec.ID, Team: spec.Team, Tags: spec.Tags, Parts: spec.PartIDs, Mirrors: spec.Turn == scenes.TurnMirror}
}

// start puts an object as the scene begins it.
func (w *World) start(o *object) {
	spec := o.spec
	o.State = State{Present: spec.Present, Life: o.Life, Health: spec.Health, Stance: spec.Stance, Open: spec.Door != nil && spec.Door.Open}
	o.Pose = geom.Pose{At: spec.At, Facing: spec.Facing}
	if len(spec.Path) > 0 {
		o.Pose, _ = pathPose(spec.Path, o.Facing, w.now)
	}
	o.Post, o.footstep.at, o.due = o.Pose, o.At, 0
	o.senses = sensor.State{}
	if spec.Rig != nil {
		o.senses = spec.Rig.NewState()
	}
	w.put(o)
}

// put makes the physical world agree with an object's state and settings.
func (w *World) put(o *object) {
	w.senses.Objects[o.body].Entity = o.entity()
	o.kind, o.flipped = o.bodyKind(), o.mirrored()
	if !o.inWorld() {
		if w.physics.Has(o.body) {
			w.physics.Remove(o.body)
		}
		return
	}
	parts := o.spec.Parts
	if o.flipped {
		parts = flip(parts)
	}
	w.physics.Put(o.body, physics2d.Body{Kind: o.kind, Motion: o.Motion, Solid: o.spec.Solid, Colliders: parts,
		Spins: o.spec.Speed == 0 && !o.Driven && o.spec.Rig == nil && o.spec.Pan == nil && o.spec.Turn == scenes.TurnFollow})
}

// place moves an object at once.
func (w *World) place(o *object, m physics2d.Motion) {
	o.Motion = m
	if o.kind != o.bodyKind() || o.flipped != o.mirrored() {
		w.put(o)
	} else if o.inWorld() {
		w.physics.Place(o.body, m)
	}
}

// mirrored reports whether the object is a side view that faces left.
func (o *object) mirrored() bool {
	return o.spec.Turn == scenes.TurnMirror && math.Abs(geom.Wrap(o.Facing)) > 90
}

// flip turns colliders upside down, so that half a turn leaves them mirrored.
func flip(parts []physics2d.Collider) []physics2d.Collider {
	parts = slices.Clone(parts)
	for i := range parts {
		p := &parts[i]
		p.Offset.At.Y, p.Offset.Facing = -p.Offset.At.Y, -p.Offset.Facing
		p.Shape.Points = slices.Clone(p.Shape.Points)
		for j := range p.Shape.Points {
			p.Shape.Points[j].Y = -p.Shape.Points[j].Y
		}
	}
	return parts
}
