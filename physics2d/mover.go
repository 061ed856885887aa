package physics2d

import (
	"cmp"
	"slices"

	"sightline/internal/prefetch"
	"sightline/physics2d/geom"
	"sightline/physics2d/internal/contact"
)

// mover is what stepping keeps about a kinematic or dynamic body.
type mover struct {
	// What every step reads comes first.
	id       BodyID
	first    int32 // as in the body
	collides bool  // it is solid and has a shape
	round    bool  // as in the body

	gone      bool // it has been removed
	hasTarget bool // it has been told to arrive at target in the next step

	// These last for one step.
	touching bool // it may be in contact with something
	nearWall bool
	plan     contact.Result

	berth  berth
	target geom.Pose

	// These follow from the Body.
	reach  float64 // from the origin to the farthest point
	cores  []core
	pieces []contact.Piece // made when first needed

	solverID uint32 // of the last solver that held it
	solved   contact.Body
	// That solver holds the walls within walled, as they were at wallsVersion.
	walled       geom.Rect
	wallsVersion uint64
}

var (
	aMover    mover
	everyStep = prefetch.Between(&aMover, &aMover.id, &aMover.berth)
)

func compareMovers(a, b *mover) int { return cmp.Compare(a.id, b.id) }

func (w *World) addMover(id BodyID) {
	b := &w.bodies[id]
	m := &mover{id: id, first: b.first, round: b.round}
	b.mover = m
	for slot := b.first; slot != 0; slot = w.colliders[slot].next {
		def := &b.Colliders[w.colliders[slot].Index]
		if b.contactTag(def) == 0 {
			continue
		}
		m.collides, m.reach = true, max(m.reach, def.Offset.At.Len()+def.Shape.Reach())
		if b.Kind == Dynamic {
			m.cores = append(m.cores, coreOf(def, slot))
		}
	}
	at, _ := slices.BinarySearchFunc(w.movers, m, compareMovers)
	w.movers = slices.Insert(w.movers, at, m)
	if w.solver != nil && !w.solver.Holds(m.reach) {
		w.dropSolver()
	}
	for slot := b.first; slot != 0; slot = w.colliders[slot].next {
		w.claim(b, &w.colliders[slot])
	}
	w.wake(b)
}

func (w *World) removeMover(id BodyID) {
	m := w.bodies[id].mover
	at, _ := slices.BinarySearchFunc(w.movers, m, compareMovers)
	w.movers = slices.Delete(w.movers, at, at+1)
	if w.bodies[id].awake {
		m.gone = true
		w.gone++
	}
	if 2*w.gone > len(w.awake) {
		w.dropGone()
	}
	if m.solverID == w.solverID {
		w.dropSolver()
	}
}

// dropGone takes the bodies that have been removed off the waking list.
func (w *World) dropGone() {
	if w.gone > 0 {
		w.awake, w.gone = slices.DeleteFunc(w.awake, func(m *mover) bool { return m.gone }), 0
	}
}

// wake has the next step look at a body. The others cost nothing.
func (w *World) wake(b *body) {
	if !b.awake {
		b.awake = true
		w.awake = append(w.awake, b.mover)
	}
}

// Move has a kinematic body arrive exactly at a pose in the next step. On its way it pushes dynamic bodies, but never
// into or through walls. With no Move it stays where it is, with velocity 0.
func (w *World) Move(id BodyID, to geom.Pose) {
	if b := w.find(id); b != nil && b.Kind == Kinematic && (Motion{Pose: to}).isFinite() {
		b.mover.target, b.mover.hasTarget = to, true
		if to != b.Pose {
			w.wake(b)
		} else if !b.awake {
			b.mover.hasTarget = false
		}
	}
}

// Steer sets the velocity that a dynamic body strives for in the next step only. It gets there within a few ticks. A
// body that is not steered brakes to a stop in the same way.
func (w *World) Steer(id BodyID, velocity geom.Vec) {
	if b := w.find(id); b != nil && b.Kind == Dynamic && velocity.IsFinite() {
		b.wanted = velocity.Limit(topSpeed)
		if !velocity.IsZero() {
			w.wake(b)
		}
	}
}
