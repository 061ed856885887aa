package stage

import (
	"reflect"

	"sightline/ai/agent"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// Object is one of the scene's objects in a run. Only its agent's State and Senses are state; the rest follows
// from them and from the scene.
type Object struct {
	Spec *scenes.Object
	// StateChanged is set when State may have changed outside a tick. Whoever records clears it.
	StateChanged bool

	stretch  float64 // of its colliders in the physical world
	flipped  bool    // its colliders are mirrored in the physical world
	passable bool    // and others pass through them
	mover    bool    // it is among the stage's Movers
	tracked  bool

	agent.Agent
}

// IsTracked reports whether the object may differ from how it started.
func (o *Object) IsTracked() bool { return o.tracked }

// bodyKind returns how the object moves now.
func (o *Object) bodyKind() physics2d.BodyKind {
	switch kind := o.Spec.BodyKind(); {
	case o.Corpse:
		return physics2d.Kinematic
	case o.Driven, kind == scenes.Dynamic && !o.OnPath():
		return physics2d.Dynamic
	case o.OffPath && o.Spec.Body == scenes.AutoBody && o.Spec.Speed > 0:
		return physics2d.Dynamic
	case kind == scenes.Static && o.Spec.Pan == nil:
		return physics2d.Static
	default:
		return physics2d.Kinematic
	}
}

// physicalKind returns its kind in the physical world. cp must leave alone one that falls, which is moved by a walk.
func (o *Object) physicalKind() physics2d.BodyKind {
	if o.Falls() {
		return physics2d.Kinematic
	}
	return o.Kind
}

// Passable reports whether others pass through the object, as they do a character in a side view.
func (o *Object) Passable() bool {
	return o.Settings.Side && (o.Driven || o.Corpse || o.Spec.IsCharacter())
}

// spins reports whether contacts may rotate an object, as they do a crate.
func spins(spec *scenes.Object) bool {
	return spec.Speed == 0 && spec.Rig == nil && spec.Pan == nil && spec.Turn == scenes.TurnFollow
}

// needsNewBody reports whether a change of settings has changed the object's physical body.
func (s *Stage) needsNewBody(o *Object, was *scenes.Object) bool {
	now := o.Spec
	return o.Outdated() || now.Solid != was.Solid || now.Turning() != was.Turning() || spins(now) != spins(was) ||
		o.passable != o.Passable() || o.HasBody() && o.physicalKind() != s.Physics.Kind(o.Body) || !reflect.DeepEqual(now.Parts, was.Parts)
}

// startingPose returns where the scene puts an object that appears on a tick.
func (o *Object) startingPose(tick int) geom.Pose {
	if len(o.Spec.Path) == 0 {
		return geom.Pose{At: o.Spec.At, Facing: o.Spec.Facing}
	}
	pose, _ := PathPose(o.Spec.Path, o.Spec.Facing, tick)
	return pose
}

// Reset puts an object as the scene begins it.
func (s *Stage) Reset(o *Object) {
	o.Life = 0
	s.Squad.Start(&o.Agent, o.startingPose(0))
	o.Present = o.Spec.Present
	s.Put(o)
}

// Put makes the physical world agree with an object's state and settings.
func (s *Stage) Put(o *Object) {
	o.Kind, o.flipped, o.stretch = o.bodyKind(), o.Mirrored(), o.Stretch()
	if !o.HasBody() {
		s.Physics.Remove(o.Body)
		return
	}
	o.passable = o.Passable()
	s.Physics.Put(o.Body, physics2d.Body{
		Kind:      o.physicalKind(),
		Passable:  o.passable,
		Motion:    o.Motion,
		Solid:     o.Spec.Solid && !o.Corpse,
		Spins:     spins(o.Spec) && !o.Driven,
		Colliders: o.Colliders(),
	})
}

// Place moves an object at once.
func (s *Stage) Place(o *Object, m physics2d.Motion) {
	o.Motion = m
	if o.Outdated() {
		s.Put(o)
	} else if o.HasBody() {
		s.Physics.Place(o.Body, m)
	}
}

// PlaceAgent is Place for an agent that is put at a pose, and is then at rest.
func (s *Stage) PlaceAgent(a *agent.Agent, at geom.Pose) {
	s.Place(s.At(a.Body), physics2d.Motion{Pose: at})
}

// Outdated reports whether the object's physical body is of the wrong kind or height, or faces the wrong way to be mirrored.
func (o *Object) Outdated() bool {
	return o.Kind != o.bodyKind() || o.flipped != o.Mirrored() || o.stretch != o.Stretch()
}

// Rebody follows a change to an object's state that may alter how it moves.
func (s *Stage) Rebody(o *Object) {
	s.Touch(o)
	s.Put(o)
	if o.mover != (o.Kind != physics2d.Static) {
		s.Regroup()
	}
}
