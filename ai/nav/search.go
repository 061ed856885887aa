package nav

import (
	"math"
	"slices"

	"sightline/ai/nav/internal/frontier"
	"sightline/physics2d/geom"
)

// A search is A* over turns, which can be paused and resumed. A turn's view is
// opened one band at a time, each when a path through it could be the best.
//
// Its unit of work is about one collider looked at. It counts what the search
// would cost with nothing cached, so it is the same in any run.
type search struct {
	graph *graph
	route
	greed float64 // weight of the estimate; a path is at most this many times the shortest
	work  int
	found int32 // the visit that sees the goal, or none

	visits []visit
	slots  []int32       // by turn, its visit; stale values are told by looking at that visit
	queue  frontier.Heap // of visits to close, and the complements of those whose next band is due

	surveyor
	fromStart []*band // reused memory for the bands seen from the start, which no other search needs
	bandsUsed int
	spare     []link
}

// A route is a request for a path between two free points.
type route struct {
	from, to  geom.Vec
	maxLength float64
}

// A visit is the best known way to a turn. The first four are the start, facing four ways.
type visit struct {
	turn
	length float64
	parent int32
	closed bool
	band   *band // the last one opened
}

const (
	none       = -1
	startViews = 4
)

func (s *search) start(g *graph, r route, greed float64) {
	s.graph, s.route, s.greed, s.work, s.found, s.bandsUsed = g, r, greed, 0, none, 0
	s.visits, s.queue = s.visits[:0], s.queue[:0]
	for i := range int32(startViews) {
		s.visits = append(s.visits, visit{turn: turn{side: i}, parent: none, closed: true})
		s.queue.Push(0, i)
	}
}

func (s *search) view(v *visit) view {
	if v.corner == nil {
		return view{s.from, geom.Dir(float64(90 * v.side)), 1 + 1e-9, firstDepth, true}
	}
	return view{v.At, v.heading(), v.Slope, float64(v.depth), false}
}

// run goes on until the total work passes limit, and reports whether the search has ended.
func (s *search) run(limit int) (ended bool) {
	for len(s.queue) > 0 {
		if s.work > limit {
			return false
		}
		i := s.queue.Pop().Item
		if i < 0 {
			i = ^i // a further band
		} else if v := &s.visits[i]; v.corner != nil {
			if v.closed {
				continue
			}
			v.closed = true
			s.work += 2
			if v.Sides(s.to.Sub(v.At), true)[v.side] && s.graph.clear(v.At, s.to) {
				s.found = i
				return true
			}
		}
		s.open(i)
	}
	return true
}

// open follows the links in the next band of visit i.
func (s *search) open(i int32) {
	v := &s.visits[i]
	view, length := s.view(v), v.length
	b := s.nextBand(v, view)
	v.band = b
	s.work += b.work
	for _, l := range b.links {
		s.reach(l.turn, length+l.length, i)
	}
	if !s.graph.continues(view, b) {
		return
	}
	// The shortest way to the goal that gets as deep as b.far is a reflection in that line.
	goal := s.to.Sub(view.origin).Unturn(view.axis)
	goal.X = b.far + math.Abs(b.far-goal.X)
	if rest := goal.Len(); length+rest <= s.maxLength {
		s.queue.Push(length+float64(s.greed*rest), ^i)
	}
}

func (s *search) nextBand(v *visit, view view) *band {
	if v.corner == nil {
		if s.bandsUsed == len(s.fromStart) {
			s.fromStart = append(s.fromStart, &band{})
		}
		b := s.fromStart[s.bandsUsed]
		s.bandsUsed++
		s.survey(s.graph, view, v.band, b)
		return b
	}
	cached := &v.views[v.side]
	if v.band != nil {
		cached = &v.band.next
	}
	b := cached.Load()
	switch {
	case b != nil:
	case s.graph.links.Load() > maxLinks:
		// The graph is full, so the links last only until the next survey.
		b = &band{links: s.spare}
		s.survey(s.graph, view, v.band, b)
		s.spare = b.links
	default:
		b = &band{}
		s.survey(s.graph, view, v.band, b)
		s.graph.links.Add(int64(len(b.links)) + 4) // a band itself is the size of four links
		cached.Store(b)
	}
	return b
}

func (s *search) reach(t turn, length float64, parent int32) {
	key := int(2*t.id + t.side)
	if key >= len(s.slots) {
		s.slots = append(s.slots, make([]int32, key+1-len(s.slots))...)
	}
	i := s.slots[key]
	known := int(i) < len(s.visits) && s.visits[i].turn == t
	if known && (s.visits[i].closed || s.visits[i].length <= length) {
		return
	}
	rest := t.At.Dist(s.to)
	if length+rest > s.maxLength {
		return
	}
	if !known {
		i = int32(len(s.visits))
		s.slots[key] = i
		s.visits = append(s.visits, visit{turn: t})
	}
	s.visits[i].length, s.visits[i].parent = length, parent
	s.queue.Push(length+float64(s.greed*rest), i)
}

// appendCorners adds the corners of the path found, in order from the start or from the goal.
func (s *search) appendCorners(buf []geom.Vec, fromStart bool) []geom.Vec {
	n := len(buf)
	for i := s.found; i >= startViews; i = s.visits[i].parent {
		buf = append(buf, s.visits[i].At)
	}
	if fromStart {
		slices.Reverse(buf[n:])
	}
	return buf
}
