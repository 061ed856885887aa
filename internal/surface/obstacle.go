package surface

// This file says why two floors that are near each other have no link.

import (
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
)

// Reason is why a body cannot cross an [Obstacle].
type Reason uint8

// The reasons.
const (
	TooWide Reason = iota
	TooHigh
	Obstructed // it is within reach, but no flight that was tried gets there
)

// Obstacle is a gap or a ledge that a body has no link across.
type Obstacle struct {
	From, To geom.Vec // on the two floors
	Surface  int32    // that it is met on
	Reason   Reason
	// Size is the gap's width or the ledge's height, and Limit the most that the body manages there, in metres.
	Size, Limit float64
	Jumps       bool // the body can jump at all
	Detour      bool // it can get to the other floor by another way
}

func (o Obstacle) String() string {
	decimals := 1
	for decimals < 3 && figure.Round(o.Size, decimals) == figure.Round(o.Limit, decimals) {
		decimals++
	}
	size, limit := figure.Round(o.Size, decimals), figure.Round(o.Limit, decimals)
	switch {
	case o.Reason == Obstructed:
		return "in reach, but something is in the way"
	case o.Reason == TooWide && o.Jumps:
		return fmt.Sprintf("gap %v m; he clears %v m", size, limit)
	case o.Reason == TooWide:
		return fmt.Sprintf("gap %v m; he clears %v m with no jump", size, limit)
	case o.Jumps:
		return fmt.Sprintf("ledge %v m; he jumps %v m", size, limit)
	}
	return fmt.Sprintf("ledge %v m; he steps %v m and has no jump", size, limit)
}

// Obstacles returns those in an area that a body meets at the spots which it can reach, as [Graph.Reachable] gives them.
// Each brink has at most two: the nearest floor that faces it, and the floor under it.
func (m *Map) Obstacles(reached []bool, area geom.Rect) []Obstacle {
	const beyond = 4 // metres; what is farther out of reach than this is not worth a word
	joined := map[[2]int32]bool{}
	for spot := range m.Within(area.Grow(farthestAim)) {
		for _, l := range m.Out(spot) {
			if !l.Along {
				joined[[2]int32{m.Spots[l.From].Surface, m.Spots[l.To].Surface}] = true
			}
		}
	}
	var found []Obstacle
	note := func(from, to int32, o Obstacle) {
		a, b := m.Spots[from].Surface, m.Spots[to].Surface
		o.Surface, o.Detour = a, reached[to]
		if reached[from] && a != b && !joined[[2]int32{a, b}] && (o.Size < o.Limit+beyond || o.Size < 3*o.Limit) {
			found = append(found, o)
		}
	}
	for spot := range m.Within(area) {
		for side, how := range m.Spots[spot].ends {
			if how != atBrink {
				continue
			}
			if across, ok := m.facing(spot, side, beyond); ok {
				note(spot, across, m.measure(m.corner(spot, side), m.corner(across, 1-side)))
			}
			top := m.corner(spot, side)
			straightDown := func(l Link) bool {
				return l.Move == Drop && l.plan.Plain && (l.plan.To-m.Spots[spot].At.X)*way(side) > 0
			}
			if i := slices.IndexFunc(m.Out(spot), straightDown); i >= 0 {
				below := m.highestUnder(spot, side, m.Out(spot)[i].To, reached)
				note(below, spot, m.measure(geom.V(top.X, m.Spots[below].At.Y+m.Body.Box.Min.Y), top))
			}
		}
	}
	return found
}

// highestUnder returns the highest spot that has been reached, between a brink and the floor to which a body drops from it.
func (m *Map) highestUnder(brink int32, side int, floor int32, reached []bool) int32 {
	const aside = 1 // metres
	top := m.Spots[brink].At
	edge := m.corner(brink, side).Add(geom.V(way(side)*clearOf, 0))
	best, area := floor, geom.Rect{Min: geom.V(top.X-aside, m.Spots[floor].At.Y+margin), Max: top.Add(geom.V(aside, -Pitch))}
	for i := range m.Within(area) {
		s := &m.Spots[i]
		if reached[i] && !s.Ladder && s.Surface != m.Spots[brink].Surface && s.At.Y > m.Spots[best].At.Y && !m.blocked(s.At, edge) {
			best = i
		}
	}
	return best
}

// corner returns the end of the floor that a body at a brink hangs over.
func (g *Graph) corner(spot int32, side int) geom.Vec {
	const skin = 0.001 // metres of a body that must be over a floor
	return g.Spots[spot].At.Add(geom.V(-way(side)*(g.Body.halfWidth()-margin-skin), g.Body.Box.Min.Y))
}

// facing returns the nearest brink that faces one and is in sight of it.
func (m *Map) facing(spot int32, side int, beyond float64) (across int32, found bool) {
	b, from := &m.Body, m.Spots[spot].At
	far := min(max(3*b.clears(0), b.clears(0)+beyond), farthestAim)
	area := geom.Around(from.Sub(geom.V(0, beyond)), 0).Include(from.Add(geom.V(way(side)*far, b.JumpHeight+1)))
	head, least := geom.V(0, b.Box.Max.Y-margin), math.Inf(1)
	for i := range m.Within(area) {
		if s := &m.Spots[i]; s.ends[1-side] == atBrink && i != spot && s.At.Dist(from) < least && !m.blocked(from.Add(head), s.At.Add(head)) {
			across, least, found = i, s.At.Dist(from), true
		}
	}
	return across, found
}

// clears returns the widest gap that the body crosses to a floor that is so much higher, with nothing in the way.
func (b *Body) clears(height float64) float64 {
	if b.JumpHeight <= 0 && height > -b.StepHeight {
		return 2 * b.halfWidth()
	}
	ticks := math.Ceil(max(b.flightTime(b.JumpHeight, height), 0)*ai.TickRate - 1e-6)
	return ticks*b.Speed/ai.TickRate + 2*b.halfWidth() - margin
}

func (m *Map) measure(from, to geom.Vec) Obstacle {
	b, rise := &m.Body, to.Y-from.Y
	o := Obstacle{From: from, To: to, Reason: TooHigh, Size: rise, Limit: max(b.JumpHeight, b.StepHeight), Jumps: b.JumpHeight > 0}
	if o.Size > o.Limit {
		return o
	}
	o.Reason, o.Size, o.Limit = TooWide, math.Abs(to.X-from.X), b.clears(rise)
	if o.Size <= o.Limit {
		o.Reason = Obstructed
	}
	return o
}
