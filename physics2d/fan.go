package physics2d

import (
	"slices"
	"sync"

	"sightline/physics2d/geom"
	"sightline/physics2d/internal/fan"
	"sightline/physics2d/internal/kernel"
)

type fanScratch struct {
	fan       fan.Fan
	colliders []*collider
}

var fanScratches = sync.Pool{New: func() any { return new(fanScratch) }}

// AppendFan appends the boundary of what can be seen from a point, anticlockwise over fov degrees about facing and out
// to radius, to be drawn as a triangle fan round that point. Corners are exact and curves are within tolerance metres.
//
// The point itself is not included. A full turn ends on the bearing at which it starts. From inside a collider nothing
// can be seen, and the boundary is the point twice. AppendFan uses pooled memory, so it allocates now and then.
func (w *World) AppendFan(buf []geom.Vec, from geom.Vec, facing, fov, radius, tolerance float64, f Filter) []geom.Vec {
	if !geom.V(facing, 0).IsFinite() || !from.IsFinite() {
		return buf
	}
	if !(fov > 0 && radius > 0) {
		return append(buf, from, from)
	}
	radius = min(radius, longest)
	scratch := fanScratches.Get().(*fanScratch)
	defer func() {
		clear(scratch.colliders) // a pooled pointer would keep the world alive
		fanScratches.Put(scratch)
	}()
	scratch.colliders = scratch.colliders[:0]
	touch := kernel.Tolerance(from)
	w.inRect(sectorBounds(from, facing, fov, radius).Grow(touch), &f, func(c *collider) {
		scratch.colliders = append(scratch.colliders, c)
	})
	slices.SortFunc(scratch.colliders, func(a, b *collider) int { return compareParts(a.Part, b.Part) })

	scratch.fan.Reset(facing, min(fov, 360), radius)
	for _, c := range scratch.colliders {
		eye := from
		if c.bounds.Grow(touch).Contains(from) {
			surface := c.solid.Nearest(from)
			switch {
			case surface.Distance < -touch && f.SkipInside:
				continue
			case surface.Distance < -touch:
				return append(buf, from, from)
			case surface.Distance <= touch && w.bodies[c.Body].Colliders[c.Index].Shape.Kind != geom.Polyline:
				// From just outside, the surface hides the directions that lead into it.
				eye = from.AddScaled(surface.Normal, 16*touch)
			}
		}
		c.solid.Silhouette(eye, radius, tolerance, scratch.fan.Add)
	}
	return scratch.fan.Append(buf, from, tolerance)
}

func sectorBounds(from geom.Vec, facing, fov, radius float64) geom.Rect {
	if fov >= 270 {
		return geom.Around(from, radius)
	}
	ahead, half := geom.Dir(facing), geom.Dir(float64(fov/2))
	bounds := geom.Around(from, 0).Include(from.AddScaled(ahead.Turn(half), radius)).Include(from.AddScaled(ahead.Unturn(half), radius))
	for _, axis := range [4]geom.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		if axis.Dot(ahead) >= half.X {
			bounds = bounds.Include(from.AddScaled(axis, radius))
		}
	}
	return bounds
}
