package surface

// This file finds the places on a graph that stand for the points that behaviour names.

import (
	"math"

	"sightline/physics2d/geom"
)

// Place is a position on a surface: at a spot, or part of the way to its neighbour.
type Place struct {
	Spot int32
	At   geom.Vec
}

// Under returns the place that stands for a point: where the body would be at it, or else the ground below it, or
// else the nearest spot. Aloft says that the body would not be at it. It is false only for a graph with no spots.
func (m *Map) Under(p geom.Vec) (place Place, aloft, found bool) {
	const (
		arm   = 0.6 // metres to each side of the body, and over its head
		sunk  = 0.1 // metres under its feet
		depth = 2 * cellSize
	)
	box := m.Body.Box
	at := geom.Rect{Min: p.Sub(box.Max).Sub(geom.V(arm, arm)), Max: p.Sub(box.Min).Add(geom.V(arm, sunk))}
	if spot, found := m.best(at, p); found {
		return m.Beside(spot, p.X), false, true
	}
	for below := at; at.Max.Y-below.Max.Y < deepestDrop; below.Max.Y = below.Min.Y {
		below.Min.Y -= depth
		if spot, found := m.best(below, p); found {
			return m.Beside(spot, p.X), true, true
		}
	}
	least := math.Inf(1)
	for reach := 2.0; !found && reach < 1e10; reach *= 4 {
		for i := range m.Within(geom.Around(p, reach)) {
			if d := m.Spots[i].At.Dist(p); d <= reach && d < least {
				place, least, found = Place{i, m.Spots[i].At}, d, true
			}
		}
	}
	return place, true, found
}

// best returns the spot in a rectangle that suits a point best, of the few best that have no wall between them and it.
func (m *Map) best(r geom.Rect, p geom.Vec) (spot int32, found bool) {
	const tries = 6
	box, passed := m.Body.Box, queued{cost: -1}
	for range tries {
		next := queued{cost: math.MaxInt64}
		for i := range m.Within(r) {
			s := &m.Spots[i]
			// A floor suits any point between the body's feet and its position, and is better than a ladder.
			up := p.Y - s.At.Y
			metres := math.Abs(p.X-s.At.X) + max(up, box.Min.Y-up, 0) + math.Abs(up)/100
			if s.Ladder {
				metres = p.Dist(s.At) + Pitch
			}
			if q := (queued{int64(metres * 1e6), i}); passed.before(q) && q.before(next) {
				next = q
			}
		}
		if next.cost == math.MaxInt64 {
			break
		}
		middle := m.Spots[next.spot].At.Add(box.Center())
		if !m.blocked(middle, p.AddScaled(middle.Sub(p).Unit(), min(margin, middle.Dist(p)))) {
			return next.spot, true
		}
		passed = next
	}
	return 0, false
}

// along returns the next spot of a floor to one side, or the same spot at its end.
func (g *Graph) along(spot int32, way float64) int32 {
	here := &g.Spots[spot]
	for _, l := range g.Out(spot) {
		if to := &g.Spots[l.To]; l.Move == Walk && to.Surface == here.Surface && (to.At.X-here.At.X)*way > 0 {
			return l.To
		}
	}
	return spot
}

// Beside returns the place by a spot that is nearest to an X.
func (g *Graph) Beside(spot int32, x float64) Place {
	from := g.Spots[spot].At
	to := g.Spots[g.along(spot, x-from.X)].At
	if to == from {
		return Place{spot, from}
	}
	if share := (x - from.X) / (to.X - from.X); share < 1 {
		return Place{spot, geom.V(x, geom.Lerp(from.Y, to.Y, share))}
	}
	return Place{spot, to}
}

// Aside returns the place on a place's floor that is so many metres across from it. If the floor ends sooner, it is
// the last place at which the body is not hanging over the end.
func (g *Graph) Aside(from Place, metres float64) Place {
	x, spot := from.At.X+metres, from.Spot
	for next := g.along(spot, metres); next != spot && (x-g.Spots[next].At.X)*metres > 0; next = g.along(spot, metres) {
		spot = next
	}
	return g.backOff(g.Beside(spot, x))
}

// backOff moves a place in from a brink, until the body's middle is over the floor.
func (g *Graph) backOff(p Place) Place {
	half := g.Body.halfWidth()
	for side := range 2 {
		end := p.Spot
		for next := g.along(end, way(side)); next != end && math.Abs(g.Spots[end].At.X-p.At.X) < half; next = g.along(end, way(side)) {
			end = next
		}
		if g.Spots[end].ends[side] != atBrink || math.Abs(g.Spots[end].At.X-p.At.X) >= half {
			continue
		}
		x, spot := g.Spots[end].At.X-float64(way(side)*half), end
		for next := g.along(spot, -way(side)); next != spot && (g.Spots[next].At.X-x)*way(side) > 0; next = g.along(spot, -way(side)) {
			spot = next
		}
		return g.Beside(spot, x)
	}
	return p
}

// Nearest returns where a body at a spot goes for a place: there, if it has a way. Otherwise it is the nearest place
// from which it could come back.
func (g *Graph) Nearest(from int32, goal Place) (end Place, reaches bool) {
	if g.Way(from, goal.Spot, nil) {
		return goal, true
	}
	spot := g.nearestTo(from, goal.Spot)
	return g.backOff(Place{spot, g.Spots[spot].At}), false
}

// Holding returns the spot that a body is by, or else the one below it.
func (m *Map) Holding(now Pose) (spot int32, found bool) {
	spot, found = m.Locate(now.At, now.Ladder)
	if found && !now.Airborne {
		return spot, true
	}
	place, _, found := m.Under(now.At)
	return place.Spot, found
}
