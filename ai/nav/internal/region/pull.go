package region

import (
	"math"
	"math/bits"
	"slices"

	"sightline/ai/nav/internal/outline"
	"sightline/physics2d/geom"
)

// A bend is a point of a path.
type bend struct {
	at   geom.Vec
	wall float64 // 1 if it rounds a wall on its left, -1 on its right, and 0 if it rounds none
}

// pull keeps a path taut as points are added to it. A point that no wall holds out is replaced by the corners that
// a string between its neighbours would catch on: the convex hull of those in the triangle that the three make.
type pull struct {
	atlas *Atlas
	near  *cell // where to begin looking for regions
	path  []bend
	work  int

	ahead  []bend // yet to be added, the next one last
	leaves []*cell
	caught []geom.Vec
	hull   []geom.Vec
}

func (p *pull) start(a *Atlas, near *cell, from geom.Vec) {
	p.atlas, p.near, p.work, p.path = a, near, 0, append(p.path[:0], bend{at: from})
}

func (p *pull) add(next bend) {
	if len(p.path) == cap(p.path) {
		p.path = slices.Grow(p.path, len(p.path)) // append would copy a long path many times over
	}
	for p.work++; ; {
		if n := len(p.path); n >= 2 && p.slips(p.path[n-2].at, p.path[n-1], next) {
			p.path = p.path[:n-1]
		} else {
			p.path = append(p.path, next)
		}
		n := len(p.ahead)
		if n == 0 {
			return
		}
		next, p.ahead = p.ahead[n-1], p.ahead[:n-1]
	}
}

// slips reports whether there is a shorter way than by the middle one of three points. If so, it puts that way ahead.
func (p *pull) slips(from geom.Vec, middle, to bend) bool {
	turn := middle.at.Sub(from).Cross(to.at.Sub(middle.at))
	if turn*middle.wall > 0 {
		return false
	}
	wall := math.Copysign(1, turn)
	p.hull = p.hull[:0]
	if !p.clear(from, to.at) && !p.wrap(from, middle.at, to.at, wall) {
		return false
	}
	p.ahead = append(p.ahead, to)
	for i := len(p.hull) - 1; i >= 0; i-- {
		p.ahead = append(p.ahead, bend{p.hull[i], wall})
	}
	return true
}

func (p *pull) clear(from, to geom.Vec) bool {
	line, _ := newLeg(from, to)
	p.leaves = p.near.appendNear(p.leaves[:0], from, to, outline.Touch)
	for _, c := range p.leaves {
		p.work += 2
		if p.atlas.regionOf(c).blocker(&line) != nil {
			return false
		}
	}
	return true
}

// wrap finds the hull, and reports whether it is a clear way and a shorter one.
func (p *pull) wrap(from, middle, to geom.Vec, wall float64) bool {
	const least = 1e-9 // metres
	p.catch(from, middle, to, wall)
	saved := from.Dist(middle) + middle.Dist(to)
	for at := from; ; {
		next, taken := to, none
		for i, c := range p.caught {
			if wall*next.Sub(at).Cross(c.Sub(at)) < -least*least {
				next, taken = c, i
			}
		}
		p.work += len(p.caught) / 32
		saved -= at.Dist(next)
		if saved < least || !p.clear(at, next) {
			return false
		}
		if taken == none {
			return true
		}
		last := len(p.caught) - 1
		p.caught[taken], p.caught = p.caught[last], p.caught[:last]
		p.hull, at = append(p.hull, next), next
	}
}

// catch gathers the corners in a triangle. A clear line may pass between a corner and its wall, so it also takes
// those that are just outside the two clear sides and whose walls are inside.
func (p *pull) catch(from, middle, to geom.Vec, wall float64) {
	base, _ := newLeg(from, to)
	first, _ := newLeg(from, middle)
	second, _ := newLeg(middle, to)
	holds := func(l *leg, c *outline.Corner) bool {
		inside := wall * l.unit.Cross(c.At.Sub(l.from))
		return inside > outline.Touch || inside > -c.Slack && wall*c.Tangent.Dot(l.unit) > 0
	}
	margin := p.atlas.margin()
	bounds := between(from, to).Include(middle).Grow(margin)
	height := geom.NearestOnSegment(from, to, middle).Dist(middle)
	p.caught, p.leaves = p.caught[:0], p.near.appendNear(p.leaves[:0], from, to, height+margin)
	for _, leaf := range p.leaves {
		if !leaf.rect().Overlaps(bounds) {
			continue
		}
		r := p.atlas.regionOf(leaf)
		v := r.cornerSieve.window(bounds)
		for i := range r.cornerSieve.words {
			set := r.cornerSieve.words[i].in(v)
			p.work += 1 + bits.OnesCount64(set)/24
			for ; set != 0; set &= set - 1 {
				c := &r.corners[64*i+bits.TrailingZeros64(set)]
				if wall*base.unit.Cross(c.At.Sub(from)) < 0 && holds(&first, c) && holds(&second, c) && bounds.Contains(c.At) && c.At != middle {
					p.caught = append(p.caught, c.At)
				}
			}
		}
	}
}
