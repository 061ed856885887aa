package physics2d

import (
	"slices"

	"sightline/physics2d/geom"
	"sightline/physics2d/internal/kernel"
)

// Corridor holds the few colliders that reach into the path of a circle, so that several rays inside that path cost
// one search of the world. It is good until the world changes.
type Corridor struct {
	colliders [8]*collider
	count     int
}

// Survey fills a corridor with all that comes within a radius of the line between two points. It is false if that is
// too much to hold, and the corridor is then of no use.
func (w *World) Survey(c *Corridor, from, to geom.Vec, radius float64, f Filter) bool {
	const margin = 1e-3 // metres, so that nothing which merely touches the circle is near a ray
	var s sweep
	c.count = 0
	if !s.aimAt(from, to, radius+margin) || f.SkipInside {
		return false
	}
	var contact kernel.Contact
	w.along(&s, &f, func(slot int32) {
		switch met := &w.colliders[slot]; {
		case slices.Contains(c.colliders[:c.count], met) || !s.meets(met, &f, &contact):
		case c.count == len(c.colliders):
			s.path.Length = -1
		default:
			c.colliders[c.count] = met
			c.count++
		}
	})
	return s.path.Length >= 0
}

// Blocked is [World.Blocked] with the survey's filter, for a ray that stays inside the corridor.
func (c *Corridor) Blocked(from, to geom.Vec) bool { return c.count > 0 && c.blocked(from, to) }

func (c *Corridor) blocked(from, to geom.Vec) bool {
	var s sweep
	var contact kernel.Contact
	if !s.aimAt(from, to, 0) {
		return false
	}
	return slices.ContainsFunc(c.colliders[:c.count], func(met *collider) bool { return s.cast.Hit(&met.solid, s.path.Length, &contact) })
}
