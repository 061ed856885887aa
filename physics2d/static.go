package physics2d

import (
	"slices"
	"sync"

	"sightline/physics2d/geom"
)

// extent is the bounds of the static bodies. It is worked out again only after a body on its edge has left.
type extent struct {
	lock          sync.Mutex // readers may run concurrently, and the first one refreshes it
	rect          geom.Rect
	filled, stale bool
}

func (e *extent) include(bounds geom.Rect) {
	if e.filled {
		bounds = bounds.Union(e.rect)
	}
	e.rect, e.filled = bounds, true
}

// WallsVersion changes whenever a static solid body or a ladder is added, removed or moved.
func (w *World) WallsVersion() uint64 { return w.wallsVersion }

// Extent returns the bounds of the static bodies, or the zero Rect if there are none.
func (w *World) Extent() geom.Rect {
	e := &w.extent
	e.lock.Lock()
	defer e.lock.Unlock()
	if e.stale {
		e.rect, e.filled, e.stale = geom.Rect{}, false, false
		for i := range w.bodies {
			if b := &w.bodies[i]; b.present && b.Kind == Static {
				e.include(w.bounds(b))
			}
		}
	}
	return e.rect
}

func (w *World) staticArrived(b *body) {
	w.extent.include(w.bounds(b))
	w.wallChanged(b)
}

func (w *World) staticLeaving(b *body) {
	bounds, all := w.bounds(b), w.extent.rect
	if !(bounds.Min.X > all.Min.X && bounds.Min.Y > all.Min.Y && bounds.Max.X < all.Max.X && bounds.Max.Y < all.Max.Y) {
		w.extent.stale = true
	}
	if b.solverID == w.solverID {
		w.dropSolver()
	}
	w.wallChanged(b)
}

// wallChanged wakes the bodies near a static body, if it is a wall.
func (w *World) wallChanged(b *body) {
	if !b.Solid && !slices.ContainsFunc(b.Colliders, func(c Collider) bool { return c.Ladder }) {
		return
	}
	w.wallsVersion++
	bounds := w.bounds(b)
	w.moving.InRect(bounds, tagDynamic, func(slot int32) {
		if c := &w.colliders[slot]; c.bounds.Overlaps(bounds) {
			w.wake(w.bodies[c.Body].mover)
		}
	})
}
