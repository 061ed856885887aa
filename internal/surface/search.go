package surface

import (
	"math"
	"sync"
	"sync/atomic"

	"sightline/physics2d/geom"
)

// A search is Dijkstra's, backward from a goal. It goes only as far as the farthest body that has asked, and is kept,
// so that all who are bound for one spot share it. The order in which it settles spots does not depend on who asks.
type search struct {
	lock  sync.Mutex
	pages []*page // by spot, over pageSize; nil until one of its spots is met
	open  queue
}

const (
	pageSize  = 128
	keptBytes = 32 << 20 // of searches, for each graph
)

type page [pageSize]struct {
	cost    int64
	link    int32 // that leaves the spot for the goal, plus one
	settled bool
}

// searches is what a graph remembers of the questions that it was asked.
type searches struct {
	lock    sync.Mutex
	byGoal  map[int32]*search
	nearest map[[2]int32]int32 // by region and goal
	bytes   atomic.Int64
}

func (g *Graph) searchFor(goal int32) *search {
	all := &g.searches
	all.lock.Lock()
	defer all.lock.Unlock()
	if all.byGoal == nil || all.bytes.Load() > keptBytes {
		all.byGoal = map[int32]*search{}
		all.bytes.Store(0)
	}
	s := all.byGoal[goal]
	if s == nil {
		s = &search{pages: make([]*page, len(g.Spots)/pageSize+1), open: queue{{0, goal}}}
		g.pageOf(s, goal)[goal%pageSize].link = -1
		all.byGoal[goal] = s
		all.bytes.Add(int64(8 * len(s.pages)))
	}
	return s
}

func (g *Graph) pageOf(s *search, spot int32) *page {
	if s.pages[spot/pageSize] == nil {
		s.pages[spot/pageSize] = new(page)
		g.searches.bytes.Add(16 * pageSize)
	}
	return s.pages[spot/pageSize]
}

// Way calls visit, which may be nil, with each link of the quickest way between two spots. It is false if there is none.
func (g *Graph) Way(from, goal int32, visit func(*Link)) bool {
	if home, there := g.Spots[from].region, g.Spots[goal].region; there < home || (there == home && visit == nil) {
		return there == home
	}
	s := g.searchFor(goal)
	s.lock.Lock()
	defer s.lock.Unlock()
	start := &g.pageOf(s, from)[from%pageSize]
	for !start.settled && len(s.open) > 0 {
		next := s.open.pop()
		here := &s.pages[next.spot/pageSize][next.spot%pageSize]
		if here.settled {
			continue
		}
		here.settled = true
		for _, i := range g.into[g.firstIn[next.spot]:g.firstIn[next.spot+1]] {
			l := &g.Links[i]
			before, cost := &g.pageOf(s, l.From)[l.From%pageSize], next.cost+int64(l.cost)
			if before.link == 0 || cost < before.cost {
				before.cost, before.link = cost, i+1
				s.open.push(queued{cost, l.From})
			}
		}
	}
	for at := from; start.settled && at != goal && visit != nil; {
		l := &g.Links[s.pages[at/pageSize][at%pageSize].link-1]
		visit(l)
		at = l.To
	}
	return start.settled
}

// nearestTo returns the spot that is nearest to a goal, of those that a body at a spot can go to and come back from.
func (g *Graph) nearestTo(from, goal int32) int32 {
	const kept = 1 << 16
	all, key := &g.searches, [2]int32{g.Spots[from].region, goal}
	all.lock.Lock()
	defer all.lock.Unlock()
	if best, known := all.nearest[key]; known {
		return best
	}
	best, least := from, math.Inf(1)
	for i := range g.Spots {
		if s := &g.Spots[i]; s.region == key[0] && s.At.DistSq(g.Spots[goal].At) < least {
			best, least = int32(i), s.At.DistSq(g.Spots[goal].At)
		}
	}
	if all.nearest == nil || len(all.nearest) >= kept {
		all.nearest = map[[2]int32]int32{}
	}
	all.nearest[key] = best
	return best
}

// Roam calls visit with the position of each spot that is within so many metres' travel of one, nearest first. It goes
// no farther through a spot for which visit is false. Unless the body is reckless, it keeps to spots with a way back.
func (g *Graph) Roam(from int32, metres float64, reckless bool, visit func(at geom.Vec) bool) {
	settled := map[int32]bool{}
	for open := (queue{{0, from}}); len(open) > 0; {
		next := open.pop()
		if settled[next.spot] {
			continue
		}
		settled[next.spot] = true
		at := g.Spots[next.spot].At
		if !visit(g.backOff(Place{next.spot, at}).At) && next.spot != from {
			continue
		}
		for _, l := range g.Out(next.spot) {
			to := &g.Spots[l.To]
			millimetres := next.cost + int64(at.Dist(to.At)*1000)
			if !settled[l.To] && float64(millimetres) <= metres*1000 && (reckless || to.region == g.Spots[from].region) {
				open.push(queued{millimetres, l.To})
			}
		}
	}
}

type queued struct {
	cost int64
	spot int32
}

func (a queued) before(b queued) bool {
	return a.cost < b.cost || (a.cost == b.cost && a.spot < b.spot)
}

// queue is a binary heap. That of package heap would allocate for each entry.
type queue []queued

func (q *queue) push(e queued) {
	h := append(*q, e) //nolint:gocritic // it is stored below
	for i := len(h) - 1; i > 0 && h[i].before(h[(i-1)/2]); i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
	*q = h
}

func (q *queue) pop() queued {
	h := *q
	top, last := h[0], len(h)-1
	h[0], h = h[last], h[:last]
	for i := 0; 2*i+1 < last; {
		child := 2*i + 1
		if child+1 < last && h[child+1].before(h[child]) {
			child++
		}
		if !h[child].before(h[i]) {
			break
		}
		h[i], h[child], i = h[child], h[i], child
	}
	*q = h
	return top
}
