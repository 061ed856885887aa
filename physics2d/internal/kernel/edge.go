package kernel

import (
	"math"

	"sightline/physics2d/geom"
)

// probe is an upright rectangle centred on the origin and grown by a radius, to be tested against bare edges. The radius
// is the sum of both shapes'.
type probe struct {
	half              geom.Vec
	radius, tolerance float64
}

// Contact is where a cast meets a solid, in the cast's frame. [Cast.Locate] converts it.
type Contact struct {
	Distance float64
	Inside   bool

	point, normal geom.Vec // on the core edge, and away from it
	rank          float64  // of contacts at the same distance, the lowest is reported
}

// Contacts are ranked by how squarely they face the cast (-1 to 0), and these come after the rest.
const (
	rankVertex   = 2 // a sharp vertex has no normal of its own
	rankBackFace = 4
)

// enter finds when the probe, coming from far along -X, first touches the edge from a to b. The distance is negative if
// it has passed that place by the time it reaches the origin.
//
// The edge's line is first met by the probe's support point. If the edge covers that point's Y, that is the contact;
// otherwise the nearer end is. The choice rests on each vertex's Y alone, so nothing slips between two edges.
func (p *probe) enter(a, b geom.Vec, c *Contact) bool {
	if a.Y > b.Y {
		a, b = b, a
	}
	width := p.half.Y + p.radius + p.tolerance
	if !(a.Y <= width && b.Y >= -width) {
		return false
	}
	edge := b.Sub(a)
	if edge.Y <= p.tolerance {
		if b.X < a.X {
			a = b
		}
		p.enterPoint(a, c)
		return true
	}
	scale := 1 / edge.Len()
	normal := geom.Vec{X: float64(-edge.Y * scale), Y: float64(edge.X * scale)}
	var y, bulge float64 // with no radius, the distance need not wait for the square root
	if p.radius != 0 {
		y, bulge = float64(-normal.Y*p.radius), float64(normal.X*p.radius)
	}
	if math.Abs(edge.X) > p.tolerance {
		y -= math.Copysign(p.half.Y, edge.X)
	}
	switch {
	case y < a.Y-p.tolerance:
		p.enterPoint(a, c)
	case y > b.Y+p.tolerance:
		p.enterPoint(b, c)
	default:
		x := a.X
		if y >= b.Y {
			x = b.X
		} else if y > a.Y {
			x += float64(edge.X * ((y - a.Y) / edge.Y))
		}
		*c = Contact{Distance: x - p.half.X + bulge, point: geom.Vec{X: x, Y: y}, normal: normal, rank: normal.X}
	}
	return true
}

// enterPoint is enter for a single point that is known to be in the probe's path.
func (p *probe) enterPoint(v geom.Vec, c *Contact) {
	*c = Contact{Distance: v.X - p.half.X, point: v, normal: geom.Vec{X: -1}, rank: -1}
	if p.radius == 0 {
		c.rank = rankVertex
		return
	}
	aside := math.Abs(v.Y) - p.half.Y
	if aside <= 0 {
		c.Distance -= p.radius
		return
	}
	ahead := 0.0
	// The square root would magnify the rounding in an exact graze.
	if gap := p.radius - aside; gap > p.tolerance/1024 {
		ahead = math.Sqrt(gap * (p.radius + aside))
	} else {
		aside = p.radius
	}
	c.Distance -= ahead
	c.normal = geom.Vec{X: -ahead / p.radius, Y: -math.Copysign(aside, v.Y) / p.radius}
	c.rank = c.normal.X
}

// leave returns when the probe last touches an edge that it enters.
func (p *probe) leave(a, b geom.Vec) float64 {
	var c Contact
	p.enter(geom.V(-a.X, a.Y), geom.V(-b.X, b.Y), &c)
	return -c.Distance
}

// isRay reports whether the probe's path has no width.
func (p *probe) isRay() bool { return p.half.Y+p.radius <= p.tolerance }

// gap returns the distance from the probe to an edge, negative by the depth of any overlap, and the direction in which
// moving the probe widens it.
func (p *probe) gap(a, b geom.Vec) (float64, geom.Vec) {
	gap, away := math.Inf(-1), geom.Vec{}
	for _, axis := range [3]geom.Vec{b.Sub(a).Perp().Unit(), {X: 1}, {Y: 1}} {
		if axis.IsZero() {
			continue
		}
		reach, u, v := extent(p.half, axis).X, a.Dot(axis), b.Dot(axis)
		if u+v > 0 {
			axis, u, v = axis.Neg(), -u, -v
		}
		if g := -max(u, v) - reach; g > gap {
			gap, away = g, axis
		}
	}
	if gap <= 0 {
		return gap - p.radius, away
	}
	// The cores are apart, so their nearest points include a vertex of one of them.
	shortest := p.clamp(a).Sub(a)
	consider := func(offset geom.Vec) {
		if offset.LenSq() < shortest.LenSq() {
			shortest = offset
		}
	}
	consider(p.clamp(b).Sub(b))
	for _, corner := range [4]geom.Vec{p.half, p.half.Neg(), {X: p.half.X, Y: -p.half.Y}, {X: -p.half.X, Y: p.half.Y}} {
		consider(corner.Sub(geom.NearestOnSegment(a, b, corner)))
	}
	distance := shortest.Len()
	if distance > p.tolerance {
		away = shortest.Scale(1 / distance)
	}
	return distance - p.radius, away
}

// clamp returns the point of the core rectangle nearest to v.
func (p *probe) clamp(v geom.Vec) geom.Vec {
	return geom.V(min(max(v.X, -p.half.X), p.half.X), min(max(v.Y, -p.half.Y), p.half.Y))
}

// window returns bounds that hold every edge the probe touches, with room for rounding.
func (p *probe) window() geom.Rect {
	return geom.Rect{Min: p.half.Neg(), Max: p.half}.Grow(p.radius + float64(4*p.tolerance))
}

// keep replaces best with c if c comes first. Ties go by geometry and not by the order of edges, so that a box and the
// equal polygon agree.
func (p *probe) keep(best, c *Contact) {
	switch lead := best.Distance - c.Distance; {
	case lead > p.tolerance:
		*best = *c
	case lead >= -p.tolerance:
		distance := min(best.Distance, c.Distance)
		for _, d := range [4]float64{c.rank - best.rank, math.Abs(c.point.Y) - math.Abs(best.point.Y), c.point.Y - best.point.Y, c.normal.Y - best.normal.Y} {
			if d < -p.tolerance {
				*best = *c
			}
			if math.Abs(d) > p.tolerance {
				break
			}
		}
		best.Distance = distance
	}
}
