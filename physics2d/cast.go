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
func (w *World) First(c Cast, f Filter) (Hit, bool) {
	var s sweep
	if !s.aim(&c) {
		return Hit{}, false
	}
	var first *collider
	var best kernel.Contact
	w.along(&s, &f, func(met *collider) {
		if first == nil || s.contact.Distance < best.Distance || s.contact.Distance == best.Distance && met.order() < first.order() {
			first, best = met, s.contact
			s.path.Length = best.Distance
		}
	})
	if first == nil {
		return Hit{}, false
	}
	return s.hit(first, &best), true
}

// AppendHits appends the first hit on each part, in the order that [World.First] uses.
func (w *World) AppendHits(buf []Hit, c Cast, f Filter) []Hit {
	var s sweep
	if !s.aim(&c) {
		return buf
	}
	start := len(buf)
	w.along(&s, &f, func(met *collider) { buf = append(buf, s.hit(met, &s.contact)) })
	slices.SortFunc(buf[start:], func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), compareParts(a.Part, b.Part))
	})
	return buf
}

// Blocked reports whether [World.First] would find anything on the ray between two points. It is quicker.
func (w *World) Blocked(from, to geom.Vec, f Filter) bool {
	var s sweep
	offset := to.Sub(from)
	if !s.aim(&Cast{From: from, Dir: offset.Unit(), Length: offset.Len()}) {
		return false
	}
	w.along(&s, &f, func(*collider) { s.path.Length = -1 })
	return s.path.Length < 0
}

// sweep is a cast in progress.
type sweep struct {
	cast    kernel.Cast
	path    grid.Sweep // its length is how far hits are still of interest
	contact kernel.Contact
}

// aim prepares for c, and reports whether it can hit anything.
func (s *sweep) aim(c *Cast) bool {
	k := &s.cast
	k.From, k.Dir, k.Length, k.Tolerance = c.From, c.Dir, c.Length, kernel.Tolerance(c.From)
	if !(math.Abs(k.Dir.LenSq()-1) < 1e-14) {
		if k.Dir = k.Dir.Unit(); k.Dir.IsZero() {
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

// along visits each collider that s hits, with s.contact filled in.
func (w *World) along(s *sweep, f *Filter, visit func(met *collider)) {
	check := func(slot int32) {
		c := &w.colliders[slot]
		if f.accepts(c) && s.cast.Hit(&c.solid, s.path.Length, &s.contact) && (!s.contact.Inside || !f.SkipInside) {
			visit(c)
		}
	}
	tags := f.tags()
	w.static.Along(&s.path, tags, check)
	if w.moving.Has(tags) {
		w.moving.Along(&s.path, tags, check)
	}
}

func (s *sweep) hit(c *collider, contact *kernel.Contact) Hit {
	point, normal := s.cast.Locate(&c.solid, contact)
	return Hit{c.Part, c.layer, contact.Distance, point, normal, contact.Inside}
}
