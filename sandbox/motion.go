package sandbox

import (
	"math"
	"sort"

	"sightline/ai"
	"sightline/ai/behavior"
	"sightline/ai/nav"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// step is what a body wants to do on this tick.
type step struct {
	velocity  geom.Vec
	geom.Pose      // At counts only for a body that is not dynamic
	jump      bool // it gets there without passing through what is between
}

// move runs the motion phase.
func (w *World) move(clock *stopwatch) {
	if w.pin != nil {
		w.repeatMoves()
		return
	}
	w.closeDoors()
	if w.now == 0 || len(w.roster.movers) == 0 {
		return
	}
	w.inParallel(w.roster.movers, job{(*World).plan, (*World).fetchToPlan})
	clock.lap(steeringSystem)
	w.inTurn(nil, w.roster.movers, job{(*World).drive, (*World).fetchToDrive})
	if !w.scene.Pinned {
		w.physics.Step(ai.Seconds(1))
		w.inParallel(w.roster.movers, job{(*World).readMotion, (*World).fetchToDrive})
		for _, o := range w.roster.mirrors {
			if o.inWorld() && o.flipped != o.mirrored() {
				w.put(o)
			}
		}
		w.snapParties()
	}
	clock.lap(physicsSystem)
}

// drive hands a body's wish to the physical world.
func (w *World) drive(_ *worker, o *object) {
	switch want := o.want; {
	case want.jump:
		w.place(o, physics2d.Motion{Pose: want.Pose})
	case w.scene.Pinned:
		w.place(o, physics2d.Motion{Pose: want.Pose, Velocity: want.velocity})
	case o.kind == physics2d.Kinematic:
		if want.Pose != o.Pose {
			w.physics.Move(o.body, want.Pose)
		}
	default:
		if !want.velocity.IsZero() {
			w.physics.Steer(o.body, want.velocity)
		}
		if want.Facing != o.Facing {
			w.physics.Face(o.body, want.Facing)
		}
	}
}

func (w *World) readMotion(_ *worker, o *object) { o.Motion = w.physics.Motion(o.body) }

// plan works out a body's wish from its path, its driver or its last order.
func (w *World) plan(k *worker, o *object) {
	o.want = step{Pose: o.Pose}
	order := o.Mind.Order
	switch {
	case (w.now+int(o.body))%ai.TickRate == 0 && w.wedged(o):
		o.want.At, o.want.jump = w.paths.NearestFree(o.At, o.radius)
		return
	case o.Driven:
		o.want.velocity = o.Drive.Limit(1).Scale(o.fullSpeed())
		order = behavior.Order{}
	case o.onPath():
		if faced := w.followPath(o); faced {
			return
		}
		order.Face, order.Stare = o.spec.Pan != nil, o.spec.Pan != nil
	case o.snaps() && !w.pinned():
		return // its party places it, once the leader has moved
	case w.walks(o):
		w.steer(k, o)
	case o.spec.Pan == nil && (w.pinned() || o.spec.BodyKind() == scenes.Static):
		return
	}
	if !o.onPath() {
		o.want.At = o.At.AddScaled(o.want.velocity, ai.Seconds(1))
	}
	o.want.Facing = o.turn(order)
}

// wedged reports whether a round body has been put in a crack too narrow for
// it, from which contacts cannot push it. Each body is asked once a second.
func (w *World) wedged(o *object) bool {
	const sunk = 0.75 // of the radius
	if o.kind != physics2d.Dynamic || !o.spec.Solid || w.pinned() || len(o.spec.Parts) != 1 || o.spec.Shape.Kind != geom.Circle {
		return false
	}
	_, found := w.physics.Nearest(o.At, sunk*o.radius, physics2d.Filter{WallsOnly: true})
	return found
}

// snaps reports whether the object is put on its slot instead of walking there.
func (o *object) snaps() bool {
	return o.Mind.Mode == behavior.Following && o.spec.Party != nil && o.spec.Party.Snap && o.spec.Body != scenes.Static && !o.Driven && !o.onPath()
}

// fullSpeed returns how fast the object goes in its stance.
func (o *object) fullSpeed() float64 { return o.spec.FullSpeed(o.Stance) }

// steerer tells a walker whom to make way for: its own side, whose whereabouts
// it can be taken to know. It keeps one closure, so steering allocates nothing.
type steerer struct {
	world  *World
	self   *object
	avoids func(physics2d.BodyID) bool
}

func (s *steerer) knows(body physics2d.BodyID) bool {
	other := &s.world.objects[body-1]
	if other.Mind.Mode == behavior.Following && other.Party.Leader == s.self.entity() {
		return false // they make way for their leader, who would otherwise be herded by its own vanguard
	}
	return other.spec.Team == s.self.spec.Team || (other.party != nil && other.party == s.self.party)
}

func (w *World) steer(k *worker, o *object) {
	order := &o.Mind.Order
	if !order.Walk {
		o.Walker.Stop()
		return
	}
	speed := o.fullSpeed() * o.bonus(w).Speed
	switch mode := o.Mind.Mode; {
	case mode == behavior.Chasing || mode == behavior.Attacking:
		speed *= o.spec.Behavior.ChasePace
	case mode == behavior.Returning && o.leash != nil:
		speed *= o.leash.Pace
	case mode == behavior.Following && o.spec.Party != nil:
		speed *= o.spec.Party.CatchUp
	}
	s := &k.steerer
	if s.world, s.self = w, o; s.avoids == nil {
		s.avoids = s.knows
	}
	// A walker with no path waits before it tries a goal nearby, which suits only a goal that drifts.
	if drifts := o.Mind.Mode == behavior.Following || (o.Mind.Mode.Hunts() && o.Mind.Mode != behavior.Searching); !drifts && o.Walker.Status == nav.Unreachable && o.Walker.Goal != order.Goal {
		o.Walker.Stop()
	}
	was := o.Walker.Status
	o.want.velocity = o.Walker.Steer(w.paths, nav.Walk{Body: o.body, Radius: o.radius, Goal: order.Goal, Within: order.Within, Speed: speed, Tick: w.now, Avoids: s.avoids})
	o.holdCourse()
	if o.Walker.Status == nav.Unreachable && was != nav.Unreachable {
		k.events = append(k.events, w.event(o, scenes.Unreachable, Event{Position: new(order.Goal)}))
	}
}

// holdCourse makes the wanted step a whole number of grid steps, and the same as
// the last one if it all but is. Steady steps are what keep a recording small.
func (o *object) holdCourse() {
	const slowest, along, across = 0.2, 7e-4, 3e-3 // m/s, m/s, and a share of the speed
	speed := o.want.velocity.Len()
	if speed < slowest {
		return
	}
	way := o.want.velocity.Scale(1 / speed)
	if math.Abs(way.Dot(o.Velocity)-speed) < along && math.Abs(way.Cross(o.Velocity)) < across*speed {
		o.want.velocity = o.Velocity
	}
	o.want.velocity = o.want.velocity.Scale(ai.Seconds(1)).Snap().Scale(ai.TickRate)
}

// turn returns the facing after one tick of turning toward the way the body
// moves, or the way it is told to look.
func (o *object) turn(order behavior.Order) float64 {
	const stirring = 0.05 // m/s; anything slower has no direction worth facing
	spec, goal, rate := o.spec, order.Facing, o.spec.TurnSpeed
	looks := order.Face && (order.Stare || o.want.velocity.LenSq() < stirring*stirring)
	switch {
	case looks && spec.Pan != nil:
		rate = max(rate, spec.Pan.Speed)
	case spec.Turn == scenes.TurnFixed:
		return o.Facing
	case !looks && o.want.velocity.LenSq() < stirring*stirring:
		return o.Facing
	case !looks:
		goal = geom.Snap(o.want.velocity.Angle())
	}
	if spec.Turn == scenes.TurnMirror {
		switch side := math.Abs(geom.Wrap(goal)); {
		case side < 89:
			return 0
		case side > 91:
			return 180
		default:
			return o.Facing
		}
	}
	if goal == o.Facing {
		return goal
	}
	facing := geom.TurnToward(o.Facing, goal, rate/ai.TickRate)
	if facing != geom.Wrap(goal) {
		facing = geom.Snap(facing)
	}
	return facing
}

// followPath sets the wish of a body on a path, and reports whether the path
// gives its facing too.
func (w *World) followPath(o *object) (faced bool) {
	// Anything faster than this between two ticks is a cut, not a run.
	const cut = 100 // m/s
	o.want.Pose, faced = pathPose(o.spec.Path, o.Facing, w.now)
	o.want.velocity = o.want.At.Sub(o.At).Scale(ai.TickRate)
	if o.want.jump = o.want.velocity.LenSq() > cut*cut; o.want.jump {
		o.want.velocity = geom.Vec{}
	}
	return faced
}

// pathPose returns the pose on a path at a tick. The facing turns from point to
// point the short way; where the path gives none, it is the one passed in.
func pathPose(path []scenes.PathPoint, facing float64, tick int) (pose geom.Pose, faced bool) {
	// Times in a file are rounded, so a point this near a tick is on it.
	const near = 1e-3 / ai.TickRate
	time := ai.Seconds(tick)
	next := sort.Search(len(path), func(i int) bool { return path[i].Time > time+near })
	a, b, t := path[max(next-1, 0)], path[min(next, len(path)-1)], 0.0
	if b.Time > a.Time && time > a.Time+near {
		t = (time - a.Time) / (b.Time - a.Time)
	}
	pose = geom.Pose{At: geom.V(a.X, a.Y), Facing: facing}
	if t > 0 {
		pose.At = pose.At.Lerp(geom.V(b.X, b.Y), t)
	}
	if a.Facing != nil {
		pose.Facing = *a.Facing
	}
	if b.Facing != nil && t > 0 {
		if a.Facing == nil {
			// It turns from wherever it faces now, in the time that is left.
			t = min(1, ai.Seconds(1)/(b.Time-time+ai.Seconds(1)))
		}
		pose.Facing = geom.Wrap(pose.Facing + float64(geom.Wrap(*b.Facing-pose.Facing)*t))
		return pose, true
	}
	return pose, a.Facing != nil && (t == 0 || (a.X == b.X && a.Y == b.Y))
}
