package region

import (
	"math"
	"math/bits"
	"slices"

	"sightline/physics2d/geom"
)

var noWay = float32(math.Inf(1))

const none = -1

// A spread is the shortest ways from one point to every turn of its region.
type spread struct {
	look    lookout
	from    geom.Vec
	lengths []float32 // by turn
	parents []int32
	heap    turnHeap
}

// run is Dijkstra's search from a point that has these links. It returns its work.
func (s *spread) run(r *region, from geom.Vec, first []link) (work int) {
	turns := 2 * len(r.corners)
	s.look, s.from = lookout{region: r}, from
	s.lengths, s.parents = slices.Grow(s.lengths[:0], turns)[:turns], slices.Grow(s.parents[:0], turns)[:turns]
	for i := range s.lengths {
		s.lengths[i] = noWay
	}
	s.follow(first, none, 0)
	for len(s.heap) > 0 {
		work++
		if length, turn := s.heap.pop(); length == s.lengths[turn] {
			s.follow(r.links.at(turn), turn, length)
		}
	}
	return work
}

func (s *spread) follow(links []link, parent int32, length float32) {
	for _, l := range links {
		if sum := length + l.length; sum < s.lengths[l.turn] {
			s.lengths[l.turn], s.parents[l.turn] = sum, parent
			s.heap.push(sum, l.turn)
		}
	}
}

// to returns the length of the shortest way to a point that has these links, and its last turn or none.
func (s *spread) to(p geom.Vec, links []link) (length float32, last int32) {
	if straight, clear := s.look.sees(s.from, p); clear {
		return straight, none
	}
	length, last = noWay, none
	for _, l := range links {
		if sum := s.lengths[l.turn^1] + l.length; sum < length {
			length, last = sum, l.turn^1
		}
	}
	return length, last
}

// appendBack appends the turns of a way, as they are met going back from its last one to the point.
func (s *spread) appendBack(turns []int32, last int32) []int32 {
	for ; last != none; last = s.parents[last] {
		turns = append(turns, last^1)
	}
	return turns
}

// A turnHeap is a binary heap of turns by length. Much of a region's building is spent in it, so each entry is one
// word that orders itself.
type turnHeap []uint64

func (q *turnHeap) push(length float32, turn int32) {
	e := uint64(math.Float32bits(length))<<32 | uint64(turn)
	*q = append(*q, e)
	h, i := *q, len(*q)-1
	for ; i > 0 && e < h[(i-1)/2]; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = e
}

func (q *turnHeap) pop() (length float32, turn int32) {
	h, n := *q, len(*q)-1
	top, e, i := h[0], h[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		_, second := bits.Sub64(h[child+1], h[child], 0) // with no branch; at worst it is e itself
		child += int(second)
		if h[child] >= e {
			break
		}
		h[i], i = h[child], child
	}
	h[i], *q = e, h[:n]
	return math.Float32frombits(uint32(top >> 32)), int32(uint32(top))
}
