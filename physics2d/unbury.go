package physics2d

import (
	"iter"

	"sightline/physics2d/geom"
)

// unbury finds a free place for a body that has been put inside a wall. It tries straight out through the nearest
// surface, then ever wider rings, since that surface may be the inner side of a tile.
func (w *World) unbury(m *mover, pose geom.Pose) geom.Pose {
	out, exit, step := geom.V(1, 0), 0.0, m.reach
	for _, c := range m.cores {
		centre := c.centreAt(pose)
		for _, slot := range w.wallsIn(new(fewWalls), geom.Around(centre, c.radius)) {
			if surface := w.colliders[slot].solid.Nearest(centre); c.radius-surface.Distance > exit {
				out, exit, step = surface.Normal, c.radius-surface.Distance, max(c.radius/2, 0.01)
			}
		}
	}
	if moved := shifted(pose, out.Scale(exit+standOff), 0); w.clearance(m, moved) > 0.5 {
		return moved
	}
	for shift := range rings(out, step, 1e7) {
		if moved := shifted(pose, shift, 0); w.clearance(m, moved) > 0.5 {
			return moved
		}
	}
	return pose
}

// wriggle frees a body whose centre is clear but that has been put too deep in a wall for pushing to find the way out.
// It crosses no wall, and leaves the body alone if there is no room within its reach.
func (w *World) wriggle(b *body, pose geom.Pose) geom.Pose {
	m := b.mover
	plan := m.plan
	defer func() { m.plan = plan }() // trial moves must not brake it
	for shift := range rings(geom.V(1, 0), float64(m.reach/4), m.reach) {
		moved := w.slide(m, pose, shift)
		if depth, _ := w.depth(b, moved); depth == 0 {
			return moved
		}
	}
	return pose
}

// rings yields offsets on ever wider circles, at least step apart, each starting in the direction first.
func rings(first geom.Vec, step, widest float64) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		for radius := step; radius <= widest; radius += max(step, float64(radius/32)) {
			for i := range 16 {
				if !yield(first.Rotate(float64(22.5 * float64(i))).Scale(radius)) {
					return
				}
			}
		}
	}
}
