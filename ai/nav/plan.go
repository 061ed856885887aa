package nav

import (
	"sync"

	"sightline/physics2d/geom"
)

// Budgets, in units of work: about one collider looked at. They count what a
// search would cost with nothing cached, so they run out at the same point in
// any run.
const (
	headStart     = 5_000     // from the start alone, before the goal's side joins in
	carefulBudget = 1_000_000 // for a shortest path
	greedyBudget  = 1_000_000 // then for any path
	maxAbandoned  = 4096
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
	defer planners.Put(p)

	// A long way has many near-equal variants, and little of it is spent on the rounding of corners.
	greed := 1.0
	if r.from.Dist(r.to) > 25*g.radius && g.radius > 0 {
		greed = 1.015
	}
	s := p.race(g, r, greed, carefulBudget)
	if s == nil {
		wasted = carefulBudget
		s = p.race(g, r, 2, greedyBudget)
	}
	if s != nil && s.found != none {
		return s.appendCorners(buf, s == &p.forward), true, 0
	}
	if wasted += p.forward.work; wasted > headStart {
		g.mu.Lock()
		if len(g.abandoned) >= maxAbandoned {
			clear(g.abandoned)
		}
		g.abandoned[r] = wasted
		g.mu.Unlock()
	}
	return buf, false, wasted
}

// race returns the search that ended first, or nil if the budget ran out.
func (p *planner) race(g *graph, r route, greed float64, budget int) *search {
	p.forward.start(g, r, greed)
	p.backward.start(g, route{r.to, r.from, r.maxLength}, greed)
	for limit := headStart; limit <= budget; limit += headStart {
		if p.forward.run(limit) {
			return &p.forward
		}
		if p.backward.run(limit / 4) {
			return &p.backward
		}
	}
	return nil
}
