package motion

import (
	"sightline/ai"
	"sightline/ai/agent"
	"sightline/ai/behavior"
	"sightline/ai/nav"
	"sightline/internal/batch"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// Steering moves bodies by their paths, their drivers and their orders, among walls and each other.
type Steering struct {
	*stage.Stage
	Brief             bool // tick 0 does not prepare for paths
	planning, reading batch.Job[*stage.Object]
	orders            [][]order // of this tick, by batch
	falling
}

// order is a body's wish in short, so that the one goroutine which hands wishes over need not read a crowd's objects.
type order struct {
	body     physics2d.BodyID
	plain    bool // the velocity and the facing are the whole of it, and are final
	velocity geom.Vec
	facing   float64
}

// NewSteering returns the usual source of a stage.
func NewSteering(on *stage.Stage) *Steering {
	s := &Steering{Stage: on}
	s.planning = batch.Job[*stage.Object]{Do: s.order, Fetch: s.fetchToPlan}
	s.reading = batch.Job[*stage.Object]{Do: s.read, Fetch: s.fetchToRead}
	s.walking.Do = func(_ batch.Turn, o *stage.Object) { s.walk(o) }
	return s
}

// Steer is for [Source]. Nothing moves on tick 0.
func (s *Steering) Steer() {
	s.Squad.UpdateDoors()
	if s.Squad.Now > 0 {
		s.orders = batch.Each(s.orders, len(s.Movers))
		s.planning.Run(s.Movers, s.Squad.Workers(), s.Squad.Crowded())
		s.Squad.OpenOnPaths()
	}
	if s.Squad.Now > 0 || !s.Brief {
		s.Squad.FindPaths()
	}
}

// Move is for [Source].
func (s *Steering) Move() {
	if s.Squad.Now == 0 || len(s.Movers) == 0 {
		return
	}
	s.handOver()
	s.Physics.Step(ai.Seconds(1))
	s.reading.Run(s.Movers, s.Squad.Workers(), s.Squad.Crowded())
	if s.Scene.View == scenes.SideView {
		s.moveFalling()
		followFeet(s.Stage, false)
	}
	for _, o := range s.Mirrors {
		if o.InWorld() && o.Outdated() {
			s.Put(o)
		}
	}
	s.Squad.SnapParties(s.PlaceAgent)
	s.Squad.DragBodies(s.PlaceAgent)
}

// read takes a body's motion from the physical world.
func (s *Steering) read(_ batch.Turn, o *stage.Object) {
	if o.InWorld() && !s.falls(o) {
		o.Motion = s.Physics.Motion(o.Body)
	}
}

// falls is [agent.Agent.Falls], but from above it reads nothing of the object.
func (s *Steering) falls(o *stage.Object) bool { return s.Scene.View == scenes.SideView && o.Falls() }

// UpdateLeashes is for [Source].
func (s *Steering) UpdateLeashes() {
	s.RunBreaks()
	s.Squad.UpdateLeashes()
}

// Attack is for [Source].
func (s *Steering) Attack() { s.Squad.Attack() }

// order plans a body's move, and queues it for the physical world.
func (s *Steering) order(t batch.Turn, o *stage.Object) {
	if !o.InWorld() {
		return
	}
	s.plan(o)
	walks := !o.Walker.Waiting() && o.Walker.Status != nav.Unreachable
	plain := walks && o.Kind == physics2d.Dynamic && !o.Wish.Jump && s.Scene.View != scenes.SideView
	s.orders[t.Batch] = append(s.orders[t.Batch], order{o.Body, plain, o.Wish.Velocity, o.Wish.Facing})
}

// handOver gives the tick's orders to the physical world.
func (s *Steering) handOver() {
	for i, orders := range s.orders {
		if s.Squad.Crowded() {
			for _, o := range orders {
				s.Physics.Prefetch(o.body)
			}
		}
		for _, o := range orders {
			if o.plain {
				s.Physics.Steer(o.body, o.velocity)
				s.Physics.Face(o.body, o.facing)
			} else if object := s.At(o.body); object.InWorld() {
				s.drive(object)
			}
		}
		s.orders[i] = orders[:0]
	}
}

// plan works out a body's wish.
func (s *Steering) plan(o *stage.Object) {
	o.Wish = agent.Wish{Pose: o.Pose}
	switch {
	case o.Driven && s.falls(o):
		driveUpright(o)
		o.Turn(behavior.Order{})
	case (s.Squad.Now+int(o.Body))%ai.TickRate == 0 && s.wedged(o):
		o.Wish.At, o.Wish.Jump = s.Squad.Paths().NearestFree(o.At, o.Radius())
	case o.Driven:
		planDrive(o)
	case o.OnPath():
		planPath(o, s.Squad.Now)
	case s.Squad.Snaps(&o.Agent):
		// Its party places it, once the leader has moved.
	case o.Settings.Pan != nil || o.Settings.Speed > 0 && !o.Settings.Rooted || o.Spec.BodyKind() != scenes.Static:
		s.Squad.Steer(&o.Agent)
	}
}

// wedged reports whether a round body has been put in a crack too narrow for it, from which contacts cannot push
// it. Each body is asked once a second.
func (s *Steering) wedged(o *stage.Object) bool {
	const sunk = 0.75 // of the radius
	if o.Kind != physics2d.Dynamic || s.falls(o) || !o.Spec.Solid || len(o.Spec.Parts) != 1 || o.Spec.Shape.Kind != geom.Circle {
		return false
	}
	_, found := s.Physics.Nearest(o.At, sunk*o.Radius(), physics2d.Filter{WallsOnly: true})
	return found
}

// drive hands a body's wish to the physical world.
func (s *Steering) drive(o *stage.Object) {
	s.Squad.Steered(&o.Agent)
	switch wish := &o.Wish; {
	case wish.Jump:
		s.Place(o, physics2d.Motion{Pose: wish.Pose})
	case s.falls(o):
	case o.Kind == physics2d.Kinematic:
		if wish.Pose != o.Pose {
			s.Physics.Move(o.Body, wish.Pose)
		}
	default:
		s.Physics.Steer(o.Body, wish.Velocity)
		s.Physics.Face(o.Body, wish.Facing)
	}
}

// planDrive sets the wish of a body that a player drives.
func planDrive(o *stage.Object) {
	o.Wish.Velocity = o.Drive.Limit(1).Scale(o.FullSpeed())
	if !o.OnPath() {
		o.Wish.At = o.At.AddScaled(o.Wish.Velocity, ai.Seconds(1))
	}
	o.Turn(behavior.Order{})
}

// planPath sets the wish of a body on a path. Where the path gives no facing, it pans or faces the way it goes.
func planPath(o *stage.Object, tick int) {
	const cut = 100 // m/s; anything faster between two ticks is a jump, not a run
	pose, faced := stage.PathPose(o.Spec.Path, o.Facing, tick)
	o.Wish = agent.Wish{Pose: pose, Velocity: pose.At.Sub(o.At).Scale(ai.TickRate)}
	if o.Wish.Velocity.LenSq() > cut*cut {
		o.Wish.Velocity, o.Wish.Jump = geom.Vec{}, true
	}
	if !faced {
		turnOnPath(o)
	}
}

// turnOnPath has a body that is given no facing pan, or else face the way it goes.
func turnOnPath(o *stage.Object) {
	pans := o.Spec.Pan != nil
	o.Turn(behavior.Order{Face: pans, Stare: pans, Facing: o.Mind.Order.Facing})
}
