package nav

import (
	"cmp"
	"math"
	"slices"

	"sightline/internal/boxtree"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// maxBuried bounds the colliders searched for a free point: about 30 m deep in one-metre tiles.
const maxBuried = 6000

// buriedWork is the cost of giving up on that search, in the units of a path search.
const buriedWork = 20 * maxBuried

// A rim is a straight piece of a wall's inflated outline.
type rim struct {
	a, b     geom.Vec
	distance float64 // from the point to be freed
}

// nearestFree moves p, which is not free, to the nearest point that is. A point
// beside a wall is not carried through one, unless it has no other way out and
// mayCross allows it.
func (g *graph) nearestFree(p geom.Vec, mayCross bool) (geom.Vec, bool) {
	hit, _ := g.world.Nearest(p, g.standOff, g.filter)
	if !hit.Inside && hit.Distance > 0 || !g.holds(hit.Part) && g.exceptions != nil {
		inSight := func(q geom.Vec) bool { return g.free(q) && !g.blocked(p, q) }
		if q := p.AddScaled(hit.Normal, g.standOff-hit.Distance); inSight(q) {
			return q, true
		}
		if q, ok := g.nearestOnRims(p, float64(8*g.standOff), inSight); ok || !mayCross {
			return q, ok
		}
	}
	return g.nearestOnRims(p, math.Inf(1), g.free)
}

// nearestOnRims looks in ever wider circles. The nearest free point is on the
// edge of free space: at the nearest point of a rim, or where two rims cross.
func (g *graph) nearestOnRims(p geom.Vec, limit float64, accept func(geom.Vec) bool) (geom.Vec, bool) {
	for searched, within := 0.0, 2*g.standOff; searched < min(limit, 1e9); searched, within = within, float64(1.5*within)+0.1 {
		parts := g.appendInRect(nil, geom.Around(p, within+g.overhang()))
		if len(parts) > maxBuried {
			break
		}
		rims := g.rims(parts, p, searched, within)
		best, least, found := p, within, false
		try := func(q geom.Vec) {
			if d := q.Dist(p); d < least && d >= searched && accept(q) {
				best, least, found = q, d, true
			}
		}
		for i, r := range rims {
			if r.distance >= least {
				break
			}
			try(geom.NearestOnSegment(r.a, r.b, p))
			// Rims that cross share a point, so their distances differ by less than the nearer one's length.
			for _, other := range rims[i+1:] {
				if other.distance >= least || other.distance > max(r.a.Dist(p), r.b.Dist(p)) {
					break
				}
				if q, ok := r.crossing(other); ok {
					try(q)
				}
			}
		}
		if found {
			return best, true
		}
	}
	return p, false
}

// rims returns those of parts that may have a free point between two distances from p, nearest first.
func (g *graph) rims(parts []physics2d.Part, p geom.Vec, beyond, within float64) []rim {
	var rims []rim
	near := func(b boxtree.Box) bool { return b.Meets(geom.Around(p, within)) }
	for _, st := range g.appendStretches(nil, parts, near) {
		add := func(a, b geom.Vec) {
			if d := geom.NearestOnSegment(a, b, p).Dist(p); d <= within && max(a.Dist(p), b.Dist(p)) >= beyond && (st.long || !g.buried(a, b)) {
				rims = append(rims, rim{a, b, d})
			}
		}
		for i, b := range st.chain[1:] {
			a := st.chain[i]
			out := a.Sub(b).Unit().Perp().Scale(st.thickness + g.standOff)
			if r := (rim{a: a.Add(out), b: b.Add(out)}); a != b && !st.notched(i, r, g.standOff) {
				add(r.a, r.b)
			}
		}
		for i := range st.corners {
			c := &st.corners[i]
			add(c.At, c.At.AddScaled(geom.V(1, c.Slope).Unit().Turn(c.Tangent), c.Reach))
			add(c.At, c.At.AddScaled(geom.V(-1, c.Slope).Unit().Turn(c.Tangent), c.Reach))
		}
	}
	slices.SortStableFunc(rims, func(a, b rim) int { return cmp.Compare(a.distance, b.distance) })
	return rims
}

// buried reports whether one convex wall leaves no room anywhere from a to b, as between tiles.
func (g *graph) buried(a, b geom.Vec) bool {
	hit, found := g.world.Nearest(a.Lerp(b, 0.5), 0, g.filter)
	if !found || !g.holds(hit.Part) {
		return false
	}
	c := &g.world.Colliders(hit.Body)[hit.Index]
	pose := g.world.Motion(hit.Body).Compose(c.Offset)
	return c.Shape.Kind < geom.Polygon && c.Shape.Nearest(pose, a).Dist(a) < g.radius && c.Shape.Nearest(pose, b).Dist(b) < g.radius
}

func (r rim) crossing(s rim) (geom.Vec, bool) {
	along, other, gap := r.b.Sub(r.a), s.b.Sub(s.a), s.a.Sub(r.a)
	cross := along.Cross(other)
	t, u := gap.Cross(other)/cross, gap.Cross(along)/cross
	return r.a.AddScaled(along, t), t >= 0 && t <= 1 && u >= 0 && u <= 1
}
