package physics2d

import (
	"iter"

	"sightline/physics2d/geom"
)

// StaticTerrain yields, by body and index, the static colliders that a [Figure] stands on, is stopped by or climbs,
// each with its bounds.
func (w *World) StaticTerrain() iter.Seq2[Part, geom.Rect] {
	return func(yield func(Part, geom.Rect) bool) {
		for i := range w.bodies {
			b := &w.bodies[i]
			for slot := b.first; b.Kind == Static && slot != 0; slot = w.colliders[slot].next {
				if c := &w.colliders[slot]; c.role != noRole && !yield(c.Part, c.bounds) {
					return
				}
			}
		}
	}
}
