package physics2d

import (
	"cmp"
	"math"
	"slices"

	"sightline/physics2d/geom"
	"sightline/physics2d/internal/grid"
	"sightline/physics2d/internal/kernel"
)

// longest stands in for an infinite length, in metres.
const longest = 1e100

// Cast is a shape swept along a straight line.
//
// Shapes are closed: grazing, ending on a surface and passing through a shared corner are hits, to within a nanometre.
// A cast that starts touching a collider hits it only if it moves into it. A cast with no length or no direction finds
// only what it starts inside.
type Cast struct {
	From, Dir geom.Vec // Dir is a unit vector
	Length    float64  // may be infinite
	// Shape is None for a ray, or a Circle, Box or Capsule, with its local X along Dir. Other kinds are cast as rays.
	Shape geom.Shape
}

// Hit is where a query meets a collider.
type Hit struct {
	Part
	Layer    Layer
	Distance float64  // travelled before contact
	Point    geom.Vec // of contact, on the collider
	Normal   geom.Vec // a unit vector out of the collider; at a corner, of the side that most faces a ray
	// Inside says that the cast overlaps the collider at its start. Distance is then 0, Point is the cast's origin and
	// Normal is against the cast.
	Inside bool
}

// First returns the hit with the least distance, then body, then index.
func (w *World) First(c Cast, f Filter) (hit Hit, found bool) {
	var s sweep
	if !s.aim(&c) {
		return hit, false
	}
	var first *collider
	var contacts [2]kernel.Contact // the best, and room for the next
	best := 0
	w.along(&s, &f, func(slot int32) {
		met, contact := &w.colliders[slot], &contacts[1-best]
		if !s.meets(met, &f, contact) {
			return
		}
		if first == nil || contact.Distance < s.path.Length || contact.Distance == s.path.Length && met.order() < first.order() {
			first, best, s.path.Length = met, 1-best, contact.Distance
		}
	})
	if first == nil {
		return hit, false
	}
	s.describe(first, &contacts[best], &hit)
	return hit, true
}

// AppendHits appends the first hit on each part, in the order that [World.First] uses.
func (w *World) AppendHits(buf []Hit, c Cast, f Filter) []Hit {
	var s sweep
	if !s.aim(&c) {
		return buf
	}
	start := len(buf)
	var contact kernel.Contact
	w.along(&s, &f, func(slot int32) {
		if met := &w.colliders[slot]; s.meets(met, &f, &contact) {
			buf = append(buf, Hit{})
			s.describe(met, &contact, &buf[len(buf)-1])
		}
	})
	slices.SortFunc(buf[start:], func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), compareParts(a.Part, b.Part))
	})
	return buf[:start+len(slices.Compact(buf[start:]))]
}

// FirstOn is [World.First] as if there were only one body. It costs no more when others crowd round that.
func (w *World) FirstOn(id BodyID, c Cast, f Filter) (hit Hit, found bool) {
	const few = 16 // colliders, among which the index is of no help
	var s sweep
	if !s.aim(&c) {
		return hit, false
	}
	var contact kernel.Contact
	visit := func(slot int32) {
		met := &w.colliders[slot]
		if met.Body == id && s.meets(met, &f, &contact) &&
			(!found || contact.Distance < hit.Distance || contact.Distance == hit.Distance && met.Index < hit.Index) {
			s.describe(met, &contact, &hit)
			found = true
		}
	}
	b := w.read(id)
	if len(b.Colliders) > few {
		w.along(&s, &f, visit)
		return hit, found
	}
	for slot := b.first; slot != 0; slot = w.colliders[slot].next {
		if f.Selects(w.colliders[slot].Part, &b.Body) {
			visit(slot)
		}
	}
	return hit, found
}

// Blocked reports whether [World.First] would find anything on the ray between two points. It is quicker.
func (w *World) Blocked(from, to geom.Vec, f Filter) bool {
	var s sweep
	if !s.aimAt(from, to, 0) {
		return false
	}
	var contact kernel.Contact
	w.along(&s, &f, func(slot int32) {
		if s.meets(&w.colliders[slot], &f, &contact) {
			s.path.Length = -1
		}
	})
	return s.path.Length < 0
}

// sweep is a cast in progress.
type sweep struct {
	cast kernel.Cast
	path grid.Sweep // its length is how far hits are still of interest
}

// aim prepares for c, and reports whether it can hit anything.
func (s *sweep) aim(c *Cast) bool {
	k := &s.cast
	k.From, k.Dir, k.Length, k.Tolerance = c.From, c.Dir, c.Length, kernel.Tolerance(c.From)
	if !(math.Abs(k.Dir.LenSq()-1) < 1e-14) {
		k.Dir = k.Dir.Unit()
		if k.Dir.IsZero() {
			k.Dir, k.Length = geom.V(1, 0), 0
		}
	}
	if !(k.Length > 0) {
		k.Length = 0
	} else if k.Length > longest {
		k.Length = longest
	}
	k.Half, k.Radius = kernel.Convex(&c.Shape)
	pad := k.Radius + float64(8*k.Tolerance)
	s.path.From, s.path.Dir, s.path.Half, s.path.Length = k.From, k.Dir, k.Half.Add(geom.V(pad, pad)), k.Length
	return k.Radius >= 0 && k.Half.X >= 0 && k.Half.Y >= 0 && s.path.Half.X+s.path.Half.Y < longest
}

// aimAt is aim for a circle that goes from one point to another. With no radius it is a ray.
func (s *sweep) aimAt(from, to geom.Vec, radius float64) bool {
	var c Cast
	offset := to.Sub(from)
	c.From, c.Dir, c.Length = from, offset.Unit(), offset.Len()
	c.Shape.Kind, c.Shape.Radius = geom.Circle, radius
	return s.aim(&c)
}

// along visits the slot of each collider that s may hit, perhaps more than once.
func (w *World) along(s *sweep, f *Filter, visit func(slot int32)) {
	tags := f.tags()
	w.static.Along(&s.path, tags, visit)
	if w.moving.Has(tags) {
		w.moving.Along(&s.path, tags, visit)
	}
}

// meets reports whether s hits c, and fills in the contact if so.
func (s *sweep) meets(c *collider, f *Filter, contact *kernel.Contact) bool {
	return f.accepts(c) && s.cast.Hit(&c.solid, s.path.Length, contact) && (!contact.Inside || !f.SkipInside)
}

// describe fills in a hit field by field, which is quicker than copying one.
func (s *sweep) describe(c *collider, contact *kernel.Contact, hit *Hit) {
	hit.Part, hit.Layer, hit.Distance, hit.Inside = c.Part, c.layer, contact.Distance, contact.Inside
	hit.Point, hit.Normal = s.cast.Locate(&c.solid, contact)
}
