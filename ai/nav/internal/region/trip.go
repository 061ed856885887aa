package region

import (
	"cmp"
	"math"
	"slices"

	"sightline/physics2d/geom"
)

// Trip finds one start's path to the goal of a search. The path is the same however much farther the search has
// gone for others. The zero value is ready for [Trip.Start].
type Trip struct {
	atlas    *Atlas
	start    end
	straight float32 // the length of the way that stays in the start's region, if the goal is there
	lastTurn int32   // of that way
	exits    []exit

	visit    int32   // the next one to follow to the goal, or none
	coarsest float64 // the width of the widest region on the way
	turns    []int32
	pull
}

// An exit is a gate of the start's region that the search has closed.
type exit struct{ gate, visit int32 }

// Start begins a trip, and returns its work. The search must have begun, and the start must be free.
func (t *Trip) Start(s *Search, from geom.Vec) (work int) {
	t.atlas, t.straight = s.atlas, noWay
	work = t.start.join(s.atlas, from)
	if t.start.region == s.goal.region {
		t.straight, t.lastTurn = t.start.spread.to(s.goal.at, s.goal.links)
	}
	return work
}

// Outcome is what a search has to say to a trip.
type Outcome uint8

// The outcomes.
const (
	Pending Outcome = iota // the search must go on
	Found                  // call [Trip.Step] until it is done
	NoWay
)

// Ask looks at how far the search has got. It may pass over a way that is longer than maxLength.
func (t *Trip) Ask(s *Search, maxLength float64) Outcome {
	r := t.start.region
	t.exits = t.exits[:0]
	for gate, id := range r.ids {
		if visit := s.visitOf(id); visit != none && t.start.lengths[gate] != noWay {
			t.exits = append(t.exits, exit{int32(gate), visit})
		}
	}
	slices.SortFunc(t.exits, func(a, b exit) int { return cmp.Compare(a.visit, b.visit) })
	// Gates make a way seem longer than it is.
	giveUp := float64(1.5*maxLength) + r.cell.half + s.goal.region.cell.half
	shortest, best := float64(t.straight), exit{none, none}
	for _, e := range t.exits {
		v := &s.visits[e.visit]
		if v.level >= min(shortest, giveUp) {
			break // the search had gone far enough for this trip before it came here
		}
		if length := v.length + float64(t.start.lengths[e.gate]); length < shortest {
			shortest, best = length, e
		}
	}
	switch {
	case s.level < min(shortest, giveUp) && !s.Ended():
		return Pending
	case math.IsInf(shortest, 1):
		return NoWay
	}
	t.setOut(s, best)
	return Found
}

// ShutIn reports whether the start is in a small enclosure that the goal is not in, which a search from the goal
// would have to go everywhere else to find out.
func (t *Trip) ShutIn(s *Search) bool {
	const mostGates = 256
	type place struct {
		region  *region
		lengths []float32 // to its gates
	}
	places, seen := []place{{t.start.region, t.start.lengths}}, map[int32]bool{}
	for next := 0; next < len(places) && len(seen) < mostGates; next++ {
		r := places[next].region
		for gate, id := range r.ids {
			if places[next].lengths[gate] == noWay || seen[id] {
				continue
			}
			seen[id] = true
			other := t.atlas.regionOf(r.beyond[gate])
			n := len(other.ids)
			places = append(places, place{other, other.lengths[slices.Index(other.ids, id)*n:][:n]})
		}
	}
	shut := len(seen) < mostGates && t.straight == noWay
	for gate, id := range s.goal.region.ids {
		shut = shut && (s.goal.lengths[gate] == noWay || !seen[id])
	}
	return shut
}

// setOut begins the path, with the way to an exit, or to the goal if there is none.
func (t *Trip) setOut(s *Search, e exit) {
	r := t.start.region
	last, to := t.lastTurn, s.goal.at
	if e.gate != none {
		last, to = t.start.lasts[e.gate], r.gates[e.gate]
	}
	t.visit, t.coarsest = e.visit, 2*r.cell.half
	t.pull.start(t.atlas, r.cell, t.start.at)
	t.turns = t.start.spread.appendBack(t.turns[:0], last)
	t.addBackward(r, t.turns)
	t.add(bend{at: to})
}

// Step takes the path that was found across one more region. It reports whether the path is whole, and its work.
func (t *Trip) Step(s *Search) (done bool, work int) {
	if t.visit != none {
		t.cross(s)
	}
	work, t.work = t.work+1, 0
	return t.visit == none, work
}

func (t *Trip) cross(s *Search) {
	o := s.offers[s.visits[t.visit].offer]
	v := &s.visits[o.visit]
	r := v.region
	t.near, t.coarsest = r.cell, max(t.coarsest, 2*r.cell.half)
	switch {
	case v.gate == none:
		t.turns = s.goal.spread.appendBack(t.turns[:0], s.goal.lasts[o.gate])
		t.addForward(r, t.turns)
		t.add(bend{at: s.goal.at})
		t.visit = none
		return
	case o.gate < v.gate:
		t.addForward(r, r.ways.at(pair(v.gate, o.gate)))
	default:
		t.addBackward(r, r.ways.at(pair(o.gate, v.gate)))
	}
	t.add(bend{at: r.gates[v.gate]})
	t.visit = o.visit
}

func (t *Trip) addForward(r *region, turns []int32) {
	for _, turn := range turns {
		t.add(r.bendAt(turn))
	}
}

func (t *Trip) addBackward(r *region, turns []int32) {
	for _, turn := range slices.Backward(turns) {
		t.add(r.bendAt(turn ^ 1))
	}
}

func (r *region) bendAt(turn int32) bend {
	return bend{r.corners[turn/2].At, float64(1 - 2*(turn&1))}
}

// AppendBends appends the corners of the whole path, between its start and its goal.
func (t *Trip) AppendBends(buf []geom.Vec) []geom.Vec {
	bends := t.path[1 : len(t.path)-1]
	buf = slices.Grow(buf, len(bends)+1)
	for _, b := range bends {
		buf = append(buf, b.at)
	}
	return buf
}

// Doubt returns the length of the whole path, and how much too long the spacing of gates may have made it at one place.
func (t *Trip) Doubt() (length, doubt float64) {
	for i := 1; i < len(t.path); i++ {
		length += t.path[i].at.Dist(t.path[i-1].at)
	}
	return length, t.coarsest / gatesPerSide / 2
}
