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

const rememberedWalls = 4096

// AppendChangedWalls appends the bodies that have been added, removed or moved as walls since a
// [World.WallsVersion], once for each change. It is false if that was more than 4,096 changes ago.
func (w *World) AppendChangedWalls(buf []BodyID, since uint64) ([]BodyID, bool) {
	if w.wallsVersion-since > uint64(len(w.recentWalls)) {
		return buf, false
	}
	for version := since; version < w.wallsVersion; version++ {
		buf = append(buf, w.recentWalls[version%rememberedWalls])
	}
	return buf, true
}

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

func (w *World) staticArrived(id BodyID, b *body) {
	w.extent.include(w.bounds(b))
	w.wallChanged(id, b)
}

func (w *World) staticLeaving(id BodyID, b *body) {
	bounds, all := w.bounds(b), w.extent.rect
	if !(bounds.Min.X > all.Min.X && bounds.Min.Y > all.Min.Y && bounds.Max.X < all.Max.X && bounds.Max.Y < all.Max.Y) {
		w.extent.stale = true
	}
	if w.colliders[b.first].solver == w.solverID {
		w.dropSolver()
	}
	w.wallChanged(id, b)
}

// wallChanged wakes the bodies near a static body, if it is a wall.
func (w *World) wallChanged(id BodyID, b *body) {
	if !b.Solid && !slices.ContainsFunc(b.Colliders, func(c Collider) bool { return c.Ladder }) {
		return
	}
	if len(w.recentWalls) < rememberedWalls {
		w.recentWalls = append(w.recentWalls, id)
	}
	w.recentWalls[w.wallsVersion%rememberedWalls] = id
	w.wallsVersion++
	bounds := w.bounds(b)
	w.moving.InRect(bounds, tagDynamic, func(slot int32) {
		if c := &w.colliders[slot]; c.bounds.Overlaps(bounds) {
			w.wake(&w.bodies[c.Body])
		}
	})
}
