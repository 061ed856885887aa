package physics2d

import (
	"slices"

	"sightline/physics2d/geom"
	"sightline/physics2d/internal/contact"
)

// solve has cp reconcile the plans of the bodies that touch. Bodies and walls join its space in order of id, so the
// order in which the index found them does not matter.
func (w *World) solve(dt float64) {
	if w.solver == nil {
		w.newSolver()
	}
	slices.SortFunc(w.touching, compareMovers)
	fastest := 0.0
	for _, m := range w.touching {
		w.enrol(m)
		fastest = max(fastest, m.plan.Velocity.Len()+float64(max(m.plan.Spin, -m.plan.Spin)/45*m.reach))
	}
	for _, m := range w.enrolled {
		b := &w.bodies[m.id]
		pose, velocity, spin := b.Pose, b.Velocity.Limit(topSpeed), m.plan.Spin
		if m.round {
			pose.Facing = 0
		}
		if b.Kind == Kinematic {
			m.solved.Load(pose, m.plan.Velocity.Limit(topSpeed), spin, geom.Vec{})
		} else {
			m.solved.Load(pose, velocity, spin, m.plan.Velocity.Sub(velocity).Scale(1/dt))
		}
	}
	w.solver.Solve(dt)

	sound := true
	for _, m := range w.enrolled {
		result, b := m.solved.Result(dt), &w.bodies[m.id]
		if !result.Shift.IsFinite() || !result.Velocity.IsFinite() || !geom.V(result.Turn, result.Spin).IsFinite() {
			sound = false
			continue
		}
		if !m.touching || b.Kind == Kinematic {
			continue
		}
		// A body pinched between two nearly opposite contacts would shoot out sideways.
		limit := float64(2 * fastest)
		m.plan.Velocity, m.plan.Shift = result.Velocity.Limit(limit), result.Shift.Limit(float64(limit*dt)+m.reach)
		if b.Spins {
			m.plan.Turn, m.plan.Spin = result.Turn, result.Spin
		}
	}
	if !sound {
		w.dropSolver() // its cached impulses are NaN too
	}
}

// newSolver sizes the hash from the bodies alone. cp clears it all on every step, so it is kept small for a crowd in
// which few touch.
func (w *World) newSolver() {
	const small = 1000 // bodies
	total, largest, count := 0.0, 0.0, 0
	for _, m := range w.movers {
		if m.collides {
			total, largest, count = total+m.reach, max(largest, m.reach), count+1
		}
	}
	w.solver = contact.NewSpace(max(5*total/float64(count), largest/contact.MaxReach, 0.01), min(count, max(small, 4*len(w.touching))))
	w.solverID++
}

func (w *World) dropSolver() {
	for _, m := range w.enrolled {
		m.solved = contact.Body{}
	}
	if clear(w.enrolled); w.solver != nil {
		w.solver.Discard()
	}
	w.solver, w.enrolled = nil, w.enrolled[:0]
}

// enrol puts a body in the solver, with the pieces of wall that it may touch.
func (w *World) enrol(m *mover) {
	b := &w.bodies[m.id]
	if m.solverID != w.solverID {
		if m.pieces == nil {
			for _, c := range b.Colliders {
				m.pieces = contact.AppendPieces(m.pieces, c.Shape, c.Offset)
			}
		}
		m.solved = w.solver.AddBody(contact.Def{Pieces: m.pieces, Reach: m.reach, Pushed: b.Kind == Dynamic, Spins: b.Spins, Seed: uint32(m.id)})
		m.solverID, m.wallsVersion = w.solverID, 0
		w.enrolled = append(w.enrolled, m)
	}
	bounds := w.bounds(b)
	if !m.nearWall || m.wallsVersion == w.wallsVersion && m.walled.Holds(bounds) {
		return
	}
	bounds = bounds.Grow(m.reach)
	m.walled, m.wallsVersion = bounds, w.wallsVersion
	for _, slot := range w.wallsIn(new(fewWalls), bounds) {
		wall := &w.colliders[slot]
		w.colliders[w.bodies[wall.Body].first].solver = w.solverID
		wall.solid.Edges(bounds, func(edge int, from, to geom.Vec) {
			w.solver.AddWall(slot, edge, from, to, wall.solid.Radius, bounds)
		})
	}
}

// fewWalls is room on the stack for the usual answer of wallsIn.
type fewWalls [32]int32

// wallsIn returns the slots of the walls whose bounds overlap r, in order of part.
func (w *World) wallsIn(room *fewWalls, r geom.Rect) []int32 {
	walls := room[:0]
	w.static.InRect(r, tagWall, func(slot int32) {
		if w.colliders[slot].bounds.Overlaps(r) {
			walls = append(walls, slot)
		}
	})
	slices.SortFunc(walls, func(a, b int32) int { return compareParts(w.colliders[a].Part, w.colliders[b].Part) })
	return walls
}
