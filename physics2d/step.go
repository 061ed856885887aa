package physics2d

import (
	"math"
	"slices"

	"sightline/internal/batch"
	"sightline/physics2d/geom"
	"sightline/physics2d/internal/contact"
	"sightline/physics2d/internal/kernel"
)

const (
	topSpeed = 1e9 // metres a second; it keeps squares finite
	// In one step a body makes up this much of the difference from the velocity it wants, or half if that is more.
	acceleration = 90   // metres a second, each second
	spinBraking  = 3600 // degrees a second, each second
)

// stepper is the world's state for motion.
type stepper struct {
	movers []*mover // by id
	awake  []*mover
	gone   int // of those

	solver   *contact.Space // nil until something touches
	solverID uint32         // counts solvers, from 1
	enrolled []*mover       // the bodies in the solver

	workers            int
	planning, carrying batch.Job[*mover]

	// These last for one step.
	dt       float64
	findings []findings // by batch
	touching []*mover
	pushes   []push
}

// push is a dynamic body that a kinematic collider may meet during this step.
type push struct {
	pushed *mover
	by     *collider
}

// Step advances time by dt seconds.
//
// Each waking body plans its motion. Those that touch something have their plans reconciled by cp. Then each dynamic
// body is swept along its plan against the walls, which have the last word.
func (w *World) Step(dt float64) {
	if !(dt > 0 && dt <= math.MaxFloat64) {
		return
	}
	if w.planning.Do == nil {
		w.planning = batch.Job[*mover]{Do: w.plan, Fetch: w.fetch}
		w.carrying = batch.Job[*mover]{Do: w.carryOut, Fetch: w.fetch}
	}
	w.dropGone()
	w.dt, w.touching, w.pushes = dt, w.touching[:0], w.pushes[:0]
	for planned := 0; planned < len(w.awake); { // finding contacts wakes more
		waking := w.awake[planned:]
		planned = len(w.awake)
		for _, found := range w.run(w.planning, waking) {
			for _, m := range found.touching {
				w.touch(m)
			}
			for _, m := range found.woken {
				w.wake(&w.bodies[m.id])
			}
			w.pushes = append(w.pushes, found.pushes...)
		}
	}
	if len(w.touching) > 0 {
		w.solve(dt)
	}
	w.keepAheadOfPushers()

	moved := w.run(w.carrying, w.awake)
	w.awake = w.awake[:0]
	for _, found := range moved {
		w.awake = append(w.awake, found.restless...)
		for _, m := range found.strayed {
			w.reindex(&w.bodies[m.id])
		}
	}
}

// Rebuild forgets everything that can't be saved, which is cp's memory of contacts and which bodies are at rest. After
// it, the future depends only on each body's [Body] value with its current [Motion], and not on history or on the order
// of Put. Call it at regular ticks, the same in a live run and a replay, and take snapshots just after.
func (w *World) Rebuild() {
	w.dropSolver()
	w.awake, w.gone = append(w.awake[:0], w.movers...), 0
	for _, m := range w.movers {
		w.bodies[m.id].awake = true
	}
}

// plan works out a body's motion, and what it may be touching.
func (w *World) plan(t batch.Turn, m *mover) {
	b := &w.bodies[m.id]
	m.plan = planMotion(b, w.dt)
	if m.collides && (b.Kind == Dynamic || !b.Passable) {
		w.findContacts(m, &w.findings[t.Batch])
	}
}

// planMotion returns what a body would do if nothing were in its way.
func planMotion(b *body, dt float64) (plan contact.Result) {
	m := b.mover
	if b.Kind == Kinematic {
		if m.hasTarget {
			plan.Shift, plan.Turn = m.target.At.Sub(b.At), geom.Wrap(m.target.Facing-b.Facing)
			plan.Velocity, plan.Spin = geom.V(plan.Shift.X/dt, plan.Shift.Y/dt), plan.Turn/dt
		}
		return plan
	}
	plan.Velocity = b.wanted
	if lack := b.wanted.Sub(b.Velocity); lack.Len() > acceleration*dt {
		plan.Velocity = b.Velocity.Add(lack.Limit(max(acceleration*dt, lack.Len()/2))).Limit(topSpeed)
	}
	if spin := math.Abs(b.Spin); spin > spinBraking*dt {
		plan.Spin = math.Copysign(spin-max(spinBraking*dt, spin/2), b.Spin)
	}
	plan.Shift, plan.Turn = plan.Velocity.Scale(dt), float64(plan.Spin*dt)
	return plan
}

// findContacts finds what a body may be touching, or must wake. Each test is exact, so the index's margins and order
// play no part.
func (w *World) findContacts(m *mover, found *findings) {
	b := &w.bodies[m.id]
	// The margin covers the nudge that the solver gives each body.
	bounds := w.bounds(b).Grow(1e-5)
	swept := bounds.Grow(math.Abs(m.plan.Shift.X) + math.Abs(m.plan.Shift.Y))
	others := tagDynamic
	if b.Kind == Dynamic {
		others |= tagKinematic
		if !m.round {
			swept = swept.Grow(float64(min(math.Abs(m.plan.Turn)/45, 2) * m.reach))
		}
	}
	inBerth := m.berth.holds(swept)
	if unwalled := inBerth && m.berth.noWalls && m.berth.walls == w.wallsVersion; b.Kind == Dynamic && !unwalled {
		touches := false
		w.static.InRect(swept, tagWall, func(slot int32) {
			if wall := &w.colliders[slot]; wall.bounds.Overlaps(swept) {
				m.nearWall = true
				touches = touches || wall.bounds.Overlaps(bounds) && wall.solid.Nearest(b.At).Distance < m.reach
			}
		})
		if touches {
			found.touching = append(found.touching, m)
		}
	}
	if inBerth && m.berth.noMovers {
		return
	}
	w.moving.InRect(swept, others, func(slot int32) {
		c := &w.colliders[slot]
		if c.Body == m.id || !c.bounds.Overlaps(swept) {
			return
		}
		other := &w.bodies[c.Body]
		if other.Passable && other.Kind == Kinematic {
			return
		}
		if c.bounds.Overlaps(bounds) && b.At.Dist(other.At) < m.reach+other.mover.reach+1e-5 {
			found.touching = append(found.touching, m, other.mover)
		}
		if other.Kind == Kinematic {
			found.pushes = append(found.pushes, push{m, c})
		} else if b.Kind == Kinematic && !m.plan.Shift.IsZero() {
			found.woken = append(found.woken, other.mover)
			for slot := b.first; slot != 0; slot = w.colliders[slot].next {
				if own := &w.colliders[slot]; b.contactTag(&b.Colliders[own.Index]) != 0 {
					found.pushes = append(found.pushes, push{other.mover, own})
				}
			}
		}
	})
}

func (w *World) touch(m *mover) {
	if !m.touching {
		m.touching = true
		w.touching = append(w.touching, m)
		w.wake(&w.bodies[m.id])
	}
}

// keepAheadOfPushers stops a dynamic body and a kinematic one from passing through each other within one step, which
// cp would not notice.
func (w *World) keepAheadOfPushers() {
	slices.SortFunc(w.pushes, func(a, b push) int {
		if a.pushed != b.pushed {
			return compareMovers(a.pushed, b.pushed)
		}
		return compareParts(a.by.Part, b.by.Part)
	})
	for _, p := range slices.Compact(w.pushes) {
		m, pose := p.pushed, w.bodies[p.pushed.id].Pose
		for _, c := range m.cores {
			relative, from := m.plan.Shift.Sub(w.bodies[p.by.Body].mover.plan.Shift), c.centreAt(pose)
			// Shallow overlaps are cp's to resolve, and so are those that are already deep.
			cast := kernel.Cast{From: from, Dir: relative.Unit(), Radius: float64(c.radius / 2), Length: relative.Len(), Tolerance: kernel.Tolerance(from)}
			var met kernel.Contact
			if cast.Length > 0 && cast.Hit(&p.by.solid, cast.Length, &met) && !met.Inside {
				_, normal := cast.Locate(&p.by.solid, &met)
				m.plan.Shift = m.plan.Shift.AddScaled(normal, float64((met.Distance-cast.Length)*cast.Dir.Dot(normal))+contact.Sink)
				m.nearWall = true // the new path has not been checked
			}
		}
	}
}

// carryOut moves a body by its plan.
func (w *World) carryOut(t batch.Turn, m *mover) {
	b, found := &w.bodies[m.id], &w.findings[t.Batch]
	pose := b.Pose
	switch {
	case m.hasTarget:
		pose = m.target
	case b.Kind == Kinematic:
	case m.nearWall || m.touching:
		pose = w.moveAmongWalls(b)
	default:
		pose = shifted(pose, m.plan.Shift, m.plan.Turn)
	}
	b.Velocity, b.Spin = m.plan.Velocity, m.plan.Spin
	b.awake = pose != b.Pose || !b.Velocity.IsZero() || b.Spin != 0
	if b.awake {
		found.restless = append(found.restless, m)
	}
	if pose != b.Pose && !w.shift(b, pose) {
		found.strayed = append(found.strayed, m)
	}
	b.wanted, m.hasTarget, m.touching, m.nearWall, m.plan = geom.Vec{}, false, false, false, contact.Result{}
}

func shifted(pose geom.Pose, shift geom.Vec, turn float64) geom.Pose {
	if turn != 0 {
		pose.Facing = geom.Wrap(pose.Facing + turn)
	}
	pose.At = pose.At.Add(shift)
	return pose
}
