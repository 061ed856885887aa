package nav

import (
	"sync"

	"sightline/physics2d/geom"
)

// Amounts of work, whose unit is about one collider looked at. They count what a
// search would cost with nothing cached, so they run out at the same point in
// any run.
const (
	headStart    = 5_000       // from the start alone, before the goal's side joins in
	fenceAfter   = 100_000     // before walls are followed too
	budget       = 500_000_000 // a maze of 1000 by 1000 tiles takes at most 25,000,000
	keptWork     = 2_000_000
	maxAbandoned = 4096
)

// A planner searches from both ends, because an enclosed goal is soon found out from its own side.
type planner struct{ forward, backward search }

var planners = sync.Pool{New: func() any { return new(planner) }}

// appendBends adds the corners between the ends of r, which are free and not in sight of each other.
// When there is no path it also returns the work that it took to find that out.
func (g *graph) appendBends(buf []geom.Vec, r route) (path []geom.Vec, ok bool, wasted int) {
	g.mu.RLock()
	wasted, abandoned := g.abandoned[r]
	g.mu.RUnlock()
	if abandoned {
		return buf, false, wasted
	}
	p := planners.Get().(*planner)
	defer p.release()

	// A long way has many near-equal variants, and little of it is spent on the rounding of corners.
	greed := 1.0
	if r.from.Dist(r.to) > 25*g.radius && g.radius > 0 {
		greed = 1.015
	}
	if s := p.race(g, r, greed); s != nil && s.found != none {
		return s.appendCorners(buf, s == &p.forward), true, 0
	}
	if wasted = p.forward.work; wasted > headStart {
		g.mu.Lock()
		if len(g.abandoned) >= maxAbandoned {
			clear(g.abandoned)
		}
		g.abandoned[r] = wasted
		g.mu.Unlock()
	}
	return buf, false, wasted
}

// release keeps the planner for another search, unless this one made it huge.
func (p *planner) release() {
	if p.forward.work < keptWork {
		planners.Put(p)
	}
}

// race returns the search that ended first, or nil if a fence parts the ends or the budget ran out.
func (p *planner) race(g *graph, r route, greed float64) *search {
	p.forward.start(g, r, greed)
	p.backward.start(g, route{r.to, r.from, r.maxLength}, greed)
	var ring *fence
	for limit := headStart; limit <= budget; limit += headStart {
		if p.forward.run(limit) {
			return &p.forward
		}
		if p.backward.run(limit / 4) {
			return &p.backward
		}
		if limit == fenceAfter {
			ring = newFence(g, r)
		}
		if ring != nil && ring.run(limit/4) {
			break
		}
	}
	return nil
}
