package region

import (
	"math"
	"slices"

	"sightline/ai/nav/internal/frontier"
	"sightline/physics2d/geom"
)

// An end is a path's start or goal, joined to the gates of its region.
type end struct {
	region  *region
	at      geom.Vec
	links   []link
	spread  spread
	lengths []float32 // by gate
	lasts   []int32   // the last turn on the way to each
}

// join returns its work.
func (e *end) join(a *Atlas, at geom.Vec) int {
	r := a.regionOf(a.leafAt(at))
	e.region, e.at, e.lengths, e.lasts = r, at, e.lengths[:0], e.lasts[:0]
	e.links = r.appendLinks(e.links[:0], at)
	work := e.spread.run(r, at, e.links)
	for i, gate := range r.gates {
		length, last := e.spread.to(gate, r.gateLinks.at(int32(i)))
		e.lengths, e.lasts = append(e.lengths, length), append(e.lasts, last)
	}
	return 1 + work/2 + len(r.corners)/4 + len(r.gates)
}

// Search is A* over gates, from a goal toward the rectangle that holds the starts of all who share it. It goes only
// as far as they need. The zero value is ready for [Search.Start].
type Search struct {
	// Work is how much it has done. A unit is about a tenth of a microsecond.
	Work int

	atlas  *Atlas
	goal   end
	toward geom.Rect

	visits []visit
	offers []offer
	heap   frontier.Heap // of offers
	level  float64       // the greatest estimate that has come off the heap
	// best holds, by gate id, the length of its best offer, or else the complement of the visit that closed it.
	// It is infinite for all but the ids of offers.
	best []float64
}

// A visit is the search's coming into a region by a gate. The first is the goal's own.
type visit struct {
	region *region
	gate   int32 // in that region
	offer  int32
	level  float64 // the search's, then
	length float64 // from the goal
}

// An offer is a way from a visit to a gate out of its region.
type offer struct{ id, visit, gate int32 }

// greed is the weight of the estimate. A long way has many near-equal variants, and this passes over most of them.
const greed = 1.01

// Start begins a search, and forgets the last. The goal must be free.
func (s *Search) Start(a *Atlas, goal geom.Vec, toward geom.Rect) {
	for _, o := range s.offers {
		s.best[o.id] = math.Inf(1)
	}
	clear(s.visits)
	s.atlas, s.toward, s.level = a, toward, 0
	s.visits, s.offers, s.heap = s.visits[:0], s.offers[:0], s.heap[:0]
	s.Work = s.goal.join(a, goal)
	s.visit(visit{region: s.goal.region, gate: none, offer: none}, s.goal.lengths)
}

// Holds reports whether the search is just as it would be if it were started afresh, and run as far. It is after a
// change to the walls, unless it has been where they changed.
func (s *Search) Holds(a *Atlas, goal geom.Vec, toward geom.Rect) bool {
	return s.atlas == a && s.goal.at == goal && s.toward == toward &&
		!slices.ContainsFunc(s.visits, func(v visit) bool { return v.region.dropped })
}

// Ended reports whether the search has been everywhere that the goal can be reached from.
func (s *Search) Ended() bool { return len(s.heap) == 0 }

// Step goes on a little.
func (s *Search) Step() {
	const stride = 64 // work
	for limit := s.Work + stride; s.Work < limit && len(s.heap) > 0; s.Work++ {
		e := s.heap.Pop()
		o := s.offers[e.Item]
		length := s.best[o.id]
		if length < 0 {
			continue
		}
		s.best[o.id] = float64(^len(s.visits))
		if e.Estimate > s.level {
			s.level = e.Estimate
		}
		r := s.atlas.regionOf(s.visits[o.visit].region.beyond[o.gate])
		gate, n := slices.Index(r.ids, o.id), len(r.ids)
		s.visit(visit{r, int32(gate), e.Item, s.level, length}, r.lengths[gate*n:][:n])
		s.Work += 3 + n/16
	}
}

// visit makes an offer to each gate that it gives a shorter way to.
func (s *Search) visit(v visit, lengths []float32) {
	index, r := int32(len(s.visits)), v.region
	s.visits = append(s.visits, v)
	for int(r.idsEnd) > len(s.best) {
		s.best = append(s.best, math.Inf(1))
	}
	best, lengths := s.best, lengths[:len(r.ids)]
	for gate, id := range r.ids {
		if length := v.length + float64(lengths[gate]); length < best[id] {
			best[id] = length
			s.heap.Push(length+float64(greed*distance(r.gates[gate], &s.toward)), int32(len(s.offers)))
			s.offers = append(s.offers, offer{id, index, int32(gate)})
		}
	}
}

func distance(p geom.Vec, to *geom.Rect) float64 {
	return geom.V(beyond(p.X, to.Min.X, to.Max.X), beyond(p.Y, to.Min.Y, to.Max.Y)).Len()
}

func beyond(x, low, high float64) float64 {
	switch {
	case x < low:
		return low - x
	case x > high:
		return x - high
	}
	return 0
}

// visitOf returns the visit that closed a gate, or none.
func (s *Search) visitOf(id int32) int32 {
	if int(id) >= len(s.best) || s.best[id] >= 0 {
		return none
	}
	return ^int32(s.best[id])
}
