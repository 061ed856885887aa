package physics2d

import (
	"sightline/internal/prefetch"
	"sightline/physics2d/geom"
	"sightline/physics2d/internal/grid"
)

// Filter selects the colliders that a query looks at. The zero Filter selects none.
type Filter struct {
	Mask       Mask
	Skip       [2]BodyID // bodies to ignore, such as the looker and the target
	SkipInside bool      // ignore colliders that a cast, a fan or a Nearest point starts inside
	Height     float64   // when above 0, ignore colliders with 0 < Height < this: they are too low to hide the target
	WallsOnly  bool      // only static solid bodies, whatever their layer (NoLayer too); Mask is ignored
	MoversOnly bool      // like WallsOnly, but the solid bodies that are not static; with both, every solid body
}

func (f *Filter) tags() grid.Tags {
	switch {
	case f.WallsOnly && f.MoversOnly:
		return tagWall | tagKinematic | tagDynamic
	case f.WallsOnly:
		return tagWall
	case f.MoversOnly:
		return tagKinematic | tagDynamic
	}
	return f.Mask.tags()
}

// accepts finishes the test of a collider that the index found by f's tags.
func (f *Filter) accepts(c *collider) bool {
	return f.passes(c.Body, c.layer, c.height)
}

func (f *Filter) passes(body BodyID, layer Layer, height float64) bool {
	return (f.WallsOnly || f.MoversOnly || f.Mask.Has(layer)) && body != f.Skip[0] && body != f.Skip[1] &&
		!(height > 0 && height < f.Height)
}

// Selects reports whether a query with this filter looks at a part of a body that is in no [World].
func (f *Filter) Selects(part Part, b *Body) bool {
	if part.Index < 0 || int(part.Index) >= len(b.Colliders) {
		return false
	}
	c := &b.Colliders[part.Index]
	return (b.contactTag(c)|c.Layer.Mask().tags())&f.tags() != 0 && f.passes(part.Body, c.Layer, c.Height)
}

// inRect visits the colliders that pass f and whose bounds overlap r, in no particular order.
func (w *World) inRect(r geom.Rect, f *Filter, visit func(c *collider)) {
	// They are gathered a few at a time, so that the CPU fetches them together.
	var slots [16]int32
	n := 0
	check := func() {
		for _, slot := range slots[:n] {
			if c := &w.colliders[slot]; c.bounds.Overlaps(r) && f.accepts(c) {
				visit(c)
			}
		}
		n = 0
	}
	gather := func(slot int32) {
		prefetch.Value(&w.colliders[slot])
		slots[n] = slot
		n++
		if n == len(slots) {
			check()
		}
	}
	tags := f.tags()
	w.static.InRect(r, tags, gather)
	w.moving.InRect(r, tags, gather)
	check()
}
