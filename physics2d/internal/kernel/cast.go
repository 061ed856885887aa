package kernel

import (
	"math"

	"sightline/physics2d/geom"
)

// Cast is a rectangle with a radius, moving along its own X axis.
type Cast struct {
	From, Dir geom.Vec // Dir is a unit vector
	Half      geom.Vec
	Radius    float64
	Length    float64
	Tolerance float64 // see [Tolerance]
}

// Hit finds the cast's first contact with s. It may overlook one beyond limit, but limit never changes a contact.
//
// Shapes are closed, so a graze is a contact. A cast that starts by touching s hits it only if it moves into it.
func (c *Cast) Hit(s *Solid, limit float64, best *Contact) bool {
	p := probe{c.Half, c.Radius + s.Radius, c.Tolerance}
	f := s.seenFrom(c.From, c.Dir)
	// A convex solid that is entered ahead of the start can't be touching at the start.
	if s.chain == nil && !p.enterConvex(s, f, best) {
		return false
	}
	if s.chain != nil || best.Distance <= p.tolerance {
		c.hitEdges(&p, s, f, limit, best)
	}
	// The second test fails for the NaN of a solid too large to compute with.
	if !(best.Distance <= c.Length+p.tolerance && best.normal.LenSq() < 2) {
		return false
	}
	best.Distance = tidy(best.Distance)
	if best.Distance > c.Length {
		best.Distance = c.Length
	}
	return true
}

// Locate returns a contact's point on s and the normal there, in world space.
func (c *Cast) Locate(s *Solid, contact *Contact) (point, normal geom.Vec) {
	if contact.Inside {
		return c.From, geom.Vec{}.Sub(c.Dir)
	}
	point = c.From.Add(contact.point.AddScaled(contact.normal, s.Radius).Turn(c.Dir))
	normal = contact.normal.Turn(c.Dir)
	return geom.V(tidy(point.X), tidy(point.Y)), geom.V(tidy(normal.X), tidy(normal.Y))
}

// tidy rounds to twelve decimals. That removes the noise of changing frames, so that an upright wall's normal is exactly
// level and two hits at the same place have the same distance.
func tidy(x float64) float64 {
	if math.Abs(x) > 4096 {
		return x
	}
	return math.Floor(float64(x*1e12)+0.5) / 1e12
}

// enterConvex is enter for a whole circle, capsule or box.
func (p *probe) enterConvex(s *Solid, f frame, best *Contact) bool {
	if !(math.Abs(f.origin.Y) <= extent(s.Half, f.axis).Y+p.half.Y+p.radius+p.tolerance) {
		return false
	}
	if s.Half.Y == 0 {
		along := f.axis.Scale(s.Half.X)
		return p.enter(f.origin.Sub(along), f.origin.Add(along), best)
	}
	// Only the two sides that face the cast matter. They meet at the corner nearest to it.
	along, across := f.axis.Scale(s.Half.X), f.axis.Perp().Scale(s.Half.Y)
	along, across = along.Scale(math.Copysign(1, along.X)), across.Scale(math.Copysign(1, across.X))
	back := f.origin.Sub(along)
	corner := back.Sub(across)
	ends := [2]geom.Vec{back.Add(across), f.origin.Add(along).Sub(across)}
	// Mostly the corner and one end lie clear of the path on the same side. That leaves one side of the box, which is
	// picked, and given lower end first, by signs alone: a branch here would often be mispredicted.
	below := math.Float64bits(corner.Y) >> 63
	aside := (math.Float64bits(ends[0].Y) >> 63) ^ below
	width := p.half.Y + p.radius + p.tolerance
	if y := ends[aside].Y; math.Abs(corner.Y) > width && math.Abs(y) > width && y*corner.Y > 0 {
		side := [2]geom.Vec{ends[1-aside], corner}
		return p.enter(side[below], side[1-below], best)
	}
	if !p.enter(corner, ends[0], best) {
		return p.enter(corner, ends[1], best)
	}
	var other Contact
	if p.enter(corner, ends[1], &other) {
		p.keep(best, &other)
	}
	return true
}

// hitEdges is the general case. A miss leaves best at an infinite distance.
func (c *Cast) hitEdges(p *probe, s *Solid, f frame, limit float64, best *Contact) {
	*best = Contact{Distance: math.Inf(1)}
	start := math.Inf(1) // the gap at the start, when it is small
	p.sweep(s, f, limit, best, func(a, b geom.Vec, distance float64) bool {
		if distance > p.tolerance {
			return true
		}
		gap, _ := p.gap(a, b)
		start = min(start, gap)
		return false
	})
	touching := start <= p.tolerance
	switch {
	case start < -p.tolerance || (!touching || !p.isRay()) && s.encloses(c.From):
		*best = Contact{Inside: true}
	case touching && c.Length == 0:
		best.Distance = math.Inf(1)
	case touching && p.isRay():
		c.slideRay(p, s, f, best)
	case touching:
		// Only an edge that reaches into the path, and lies more ahead than behind, is moved into.
		width := p.half.Y + p.radius - p.tolerance
		*best = Contact{Distance: math.Inf(1)}
		p.sweep(s, f, limit, best, func(a, b geom.Vec, distance float64) bool {
			return min(a.Y, b.Y) < width && max(a.Y, b.Y) > -width && distance+p.leave(a, b) > 0
		})
		best.Distance = max(best.Distance, 0)
	}
}

// sweep keeps in best the first contact that accept approves of, among the edges from the start to limit.
func (p *probe) sweep(s *Solid, f frame, limit float64, best *Contact, accept func(a, b geom.Vec, distance float64) bool) {
	window := p.window()
	front, oriented := window.Max.X, s.HasInterior()
	reach := front + window.Max.Y + 1e-6
	window.Max.X += limit
	s.edges(f, &window, func(_ int, a, b geom.Vec) {
		// A long outline, such as a fence round the level, is near every cast. Most stay on one side of an edge's line.
		edge := b.Sub(a)
		first, margin := a.Cross(edge), float64(reach*(math.Abs(edge.X)+math.Abs(edge.Y)))
		if last := first - float64(limit*edge.Y); (first > margin && last > margin) || (first < -margin && last < -margin) {
			return
		}
		var contact Contact
		if !p.enter(a, b, &contact) || a.X < window.Min.X && b.X < window.Min.X || !accept(a, b, contact.Distance) {
			return
		}
		if oriented && b.Y-a.Y > p.tolerance {
			contact.rank += rankBackFace
		}
		p.keep(best, &contact)
		window.Max.X = min(window.Max.X, front+max(best.Distance, 0))
	})
}

// slideRay handles a ray that starts on an edge. It may run along the outline for a while. Where it leaves the outline
// it either goes inside, which is a hit, or outside, and then hits whatever it meets next.
func (c *Cast) slideRay(p *probe, s *Solid, f frame, best *Contact) {
	slid := 0.0
	for before := -1.0; slid > before+p.tolerance && slid <= c.Length; {
		before = slid
		window := p.window()
		window.Min.X, window.Max.X = window.Min.X+slid, window.Max.X+slid
		s.edges(f, &window, func(_ int, a, b geom.Vec) {
			var contact Contact
			if p.enter(a, b, &contact) && contact.Distance <= slid+p.tolerance {
				slid = max(slid, p.leave(a, b))
			}
		})
	}
	*best = Contact{Distance: math.Inf(1)}
	p.sweep(s, f, math.Inf(1), best, func(_, _ geom.Vec, distance float64) bool { return distance > slid+p.tolerance })
	if math.IsInf(best.Distance, 1) || !s.encloses(c.From.AddScaled(c.Dir, geom.Lerp(slid, best.Distance, 0.5))) {
		return
	}
	// The ray goes in at slid. Of the edges that touch there, the one that faces it gives the normal.
	*best = Contact{Distance: math.Inf(1), normal: geom.V(-1, 0)}
	p.sweep(s, f, slid, best, func(a, b geom.Vec, _ float64) bool {
		gap, _ := p.gap(geom.V(a.X-slid, a.Y), geom.V(b.X-slid, b.Y))
		return gap <= p.tolerance && a.Y-b.Y > p.tolerance
	})
	best.Distance, best.point = slid, geom.V(slid, 0)
}
