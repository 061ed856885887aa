package nav

import (
	"fmt"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Status says how a [Walker] is getting on.
type Status uint8

// The states of a walk.
const (
	Idle        Status = iota // it has no goal
	Walking                   // it is on its way, giving way to somebody, or waiting for a path
	Arrived                   // it is at the goal, or as near as walls and other bodies allow
	Unreachable               // there is no path; it stands and tries again twice a second, or less often in a huge level
)

var statusNames = [...]string{"idle", "walking", "arrived", "unreachable"}

// String returns the status as a lower-case word.
func (s Status) String() string {
	if int(s) < len(statusNames) {
		return statusNames[s]
	}
	return fmt.Sprintf("Status(%d)", s)
}

// Walk is what a walker is asked to do on one tick.
type Walk struct {
	Body   physics2d.BodyID
	Radius float64 // of the body, in metres
	Goal   geom.Vec
	Within float64 // it has arrived when this little of the path is left, in metres
	Speed  float64 // the most it may go, in metres a second
	Tick   int     // the simulation's; walkers spread their costlier work over ticks by it
	// Avoids says which other bodies the walker knows of. It reacts to no others
	// until it touches them. Nil knows of nobody.
	Avoids func(physics2d.BodyID) bool
	// Box is set for a rectangular body that never turns. Radius is still that of the circle round it.
	Box Box
	// Queue, if it is set, is where the walker waits for a path that is not a straight line. Without one, Steer
	// searches at once, however long that takes.
	Queue *Queue
}

// Walker is one body's progress toward a goal. It is plain data, so a copy of
// it (with its own Path) carries on exactly as the original would. The zero
// value is ready. The fields are for reading.
type Walker struct {
	Goal   geom.Vec   // as last asked for
	Path   []geom.Vec // the corners still ahead, ending at the free point nearest the goal
	Status Status

	planned  geom.Vec // the goal when the path was found
	pause    int32    // ticks before an unreachable goal is tried again
	rest     rest
	crowd    crowd
	blockers []blocker
	requests []request // none or one; never changed in place, so a plain copy of a walker is safe
}

const (
	tickRate     = 60
	checkEvery   = 12      // ticks between looks at whether the path still holds
	retryEvery   = 30      // ticks between searches for an unreachable goal
	workPerPause = 100_000 // a failed search skips one retry for each this much work
	leastRadius  = 0.05    // metres; a body with no shape still keeps off corners
	exact        = 0.01    // metres; the least arrival distance
	approach     = 7       // wanted speed near the goal, per metre left
)

// A stride is one call of Steer.
type stride struct {
	Walk
	m, plain     *Map // with the walker's blockers, and as it was given
	at, velocity geom.Vec
}

// due is true once in every period ticks, on different ticks for different bodies.
func (s *stride) due(period int) bool { return (s.Tick+int(s.Body))%period == 0 }

// Stop forgets the goal and makes the walker idle.
func (w *Walker) Stop() { *w = Walker{Path: w.Path[:0]} }

// Steer returns the velocity to hand to [physics2d.World.Steer] on this tick, of
// which there are 60 a second. It only reads the world, so different walkers may
// steer at the same time. The goal may move from call to call. A walker that
// joins the walk's [Queue] gets its velocity from [Queue.Serve] instead.
func (w *Walker) Steer(m *Map, walk Walk) geom.Vec {
	if !m.world.Has(walk.Body) {
		w.Stop()
		return geom.Vec{}
	}
	if !usable(walk.Goal) {
		w.Stop()
		w.Status = Unreachable
		return geom.Vec{}
	}
	motion := m.world.Motion(walk.Body)
	var s stride // a literal would be built and then copied
	s.Walk = walk
	s.m, s.plain = m, m
	s.at, s.velocity = motion.At, motion.Velocity
	s.Radius, s.Within, s.Speed = atLeast(s.Radius, leastRadius), atLeast(s.Within, exact), atLeast(s.Speed, 0)

	w.heedBlockers(&s)
	drift := w.follow(&s)
	if w.Waiting() {
		s.Queue.join(waiter{walker: w, stride: s, drift: drift})
		return geom.Vec{}
	}
	return w.proceed(&s, drift)
}

// proceed returns the velocity along the path that the walker has.
func (w *Walker) proceed(s *stride, drift geom.Vec) geom.Vec {
	if len(w.Path) == 0 {
		return geom.Vec{}
	}
	w.advance(s)
	left := w.left(s)
	if w.arrive(s, left) {
		w.crowd = crowd{}
		return w.keepUp(s, drift, left)
	}
	if len(w.Path) == 0 || s.Speed == 0 {
		return geom.Vec{}
	}
	// It aims a little inside the arrival distance, so as to get there in finite time.
	short := max(left-max(s.Within-0.1, 0), 0)
	wanted := w.Path[0].Sub(s.at).Unit().Scale(approach * short)
	if len(w.Path) == 1 {
		wanted = wanted.Add(drift)
	}
	return w.mingle(s, wanted.Limit(s.Speed), left)
}

func atLeast(x, least float64) float64 {
	if x > least {
		return min(x, 1e9)
	}
	return least // NaN too
}

// left is the length of the path ahead. Far from the goal it is only a lower bound.
func (w *Walker) left(s *stride) float64 {
	length, from := 0.0, s.at
	for _, p := range w.Path {
		length += from.Dist(p)
		if length > s.Within+float64(2*s.Speed)+float64(crowdReach*s.Radius) {
			break
		}
		from = p
	}
	return length
}
