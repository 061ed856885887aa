package surface

import (
	"math"
	"sync"
	"sync/atomic"

	"sightline/physics2d/geom"
)

// A search is Dijkstra's over the junctions, backward from a goal. It goes only as far as the farthest body that has asked,
// and is kept, so that all who are bound for one spot share it. Its order does not depend on who asks.
type search struct {
	lock  sync.Mutex
	pages []*[pageSize]label // by junction, over pageSize; nil until one of them is met
	open  queue
}

const (
	pageSize  = 64
	keptBytes = 32 << 20 // of searches, for each graph
)

// label is the best known way from a junction to the goal.
type label struct {
	cost         int64
	link, next   int32 // that it leaves by, and the junction after; -1 for none
	met, settled bool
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
	if s := all.byGoal[goal]; s != nil {
		return s
	}
	s := &search{pages: make([]*[pageSize]label, len(g.junctions.first)/pageSize+1)}
	if junction := g.junctions.of[goal]; junction >= 0 {
		g.offer(s, stretch{from: junction, link: -1}, 0, -1)
	} else {
		for _, link := range g.in(goal) {
			g.offer(s, g.backFrom(link), 0, -1)
		}
	}
	all.byGoal[goal] = s
	all.bytes.Add(int64(8 * len(s.pages)))
	return s
}

func (g *Graph) labelOf(s *search, junction int32) *label {
	if s.pages[junction/pageSize] == nil {
		s.pages[junction/pageSize] = new([pageSize]label)
		g.searches.bytes.Add(24 * pageSize)
	}
	return &s.pages[junction/pageSize][junction%pageSize]
}

// offer tells a search of a stretch to a junction, from which the goal costs so much.
func (g *Graph) offer(s *search, way stretch, rest int64, next int32) {
	if l := g.labelOf(s, way.from); !l.met || way.cost+rest < l.cost {
		*l = label{cost: way.cost + rest, link: way.link, next: next, met: true}
		s.open.push(queued{l.cost, way.from})
	}
}

// settle carries a search on until it knows the way from a junction, or that there is none.
func (g *Graph) settle(s *search, junction int32) *label {
	wanted := g.labelOf(s, junction)
	for !wanted.settled && len(s.open) > 0 {
		next := s.open.pop()
		if here := g.labelOf(s, next.spot); !here.settled {
			here.settled = true
			for _, way := range g.junctions.into[g.junctions.first[next.spot]:g.junctions.first[next.spot+1]] {
				g.offer(s, way, next.cost, next.spot)
			}
		}
	}
	return wanted
}

// Way calls visit, which may be nil, with each link from one surface to another on the quickest way between two spots.
// It is false if there is none.
func (g *Graph) Way(from, goal int32, visit func(*Link)) bool {
	home, there := &g.Spots[from], &g.Spots[goal]
	if there.region < home.region || home.Surface == there.Surface || there.region == home.region && visit == nil {
		return there.region == home.region
	}
	s := g.searchFor(goal)
	s.lock.Lock()
	defer s.lock.Unlock()
	first := g.junctions.of[from]
	if first < 0 {
		out := g.Out(from)
		one, toOne := g.onFrom(&out[0])
		other, toOther := g.onFrom(&out[1])
		first = one
		if toOther+g.settle(s, other).cost < toOne+g.settle(s, one).cost {
			first = other
		}
	}
	if !g.settle(s, first).settled {
		return false
	}
	for at := first; at >= 0 && visit != nil; at = g.labelOf(s, at).next {
		if link := g.labelOf(s, at).link; link >= 0 {
			if l := &g.Links[link]; !l.Along || l.Move == Walk && g.Spots[l.From].Surface != g.Spots[l.To].Surface {
				visit(l)
			}
		}
	}
	return true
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
