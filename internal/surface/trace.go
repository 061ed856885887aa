package surface

// This file finds where a body can stand or hang in one cell, and where it can walk.

import (
	"cmp"
	"math"
	"slices"

	"sightline/ai"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// ending is how a floor goes on to one side of a spot.
type ending uint8

const (
	goesOn ending = iota
	atWall
	atBrink
)

// The sides of a hold are 0 for left and 1 for right.
func way(side int) float64 { return float64(2*side - 1) }

// hold is a spot, as its cell keeps it.
type hold struct {
	at     geom.Vec
	ladder bool
	oneWay bool // it can be dropped through
	ends   [2]ending
	next   [2]geom.Vec // where a walk to each side has led, if the floor goes on
}

func (h *hold) pose() Pose { return resting(h.at, h.ladder) }

func (h *hold) isEnd() bool { return h.ends != [2]ending{} }

// trace returns the holds of a cell.
func (m *Map) trace(s *site) []hold {
	area, fringe := s.key.rect(), m.Body.fringe()
	var holds []hold
	var heights []float64
	for column := -1; column <= cellColumns; column++ {
		x, half, oneWays := area.Min.X+float64(float64(column)*Pitch), m.Body.halfWidth(), false
		heights = heights[:0]
		for i := range s.edges {
			_, top, found := s.edges[i].over(x-half, x+half)
			if y := top - m.Body.Box.Min.Y; found && y >= area.Min.Y-fringe.Y && y <= area.Max.Y+fringe.Y {
				heights, oneWays = append(heights, y), oneWays || s.edges[i].oneWay
			}
		}
		slices.Sort(heights)
		last := math.Inf(-1)
		for _, y := range slices.Compact(heights) {
			if at, stands := m.stand(geom.V(x, y), oneWays); stands && at.Y > last+snug {
				holds, last = m.appendHolds(holds, at, oneWays), at.Y
			}
		}
	}
	for _, ladder := range s.ladders {
		holds = m.appendRungs(holds, ladder, area)
	}
	holds = slices.DeleteFunc(holds, func(h hold) bool { return cellOf(h.at) != s.key })
	slices.SortStableFunc(holds, func(a, b hold) int { return cmp.Or(cmp.Compare(a.at.X, b.at.X), cmp.Compare(a.at.Y, b.at.Y)) })
	return slices.Clip(slices.CompactFunc(holds, func(a, b hold) bool { return a.at == b.at && a.ladder == b.ladder }))
}

// stand returns where the body rests at or just under a position.
func (m *Map) stand(at geom.Vec, oneWays bool) (geom.Vec, bool) {
	if !m.world.Fits(&m.figure, at) {
		return at, false
	}
	at, ground := m.world.Ground(&m.figure, at, margin)
	// Under a one-way platform that is no higher than a step, it would step up as soon as it stirred.
	lifted := func(way float64) bool {
		return m.step(resting(at, false), physics2d.Stride{Run: way * exact * ai.TickRate}).At.Y > at.Y+snug
	}
	return at, ground != 0 && (!oneWays || !lifted(1) || !lifted(-1))
}

// appendHolds adds a column's hold, and the ends of its floor that come before the next columns. It adds none
// that is on the very brink.
func (m *Map) appendHolds(holds []hold, at geom.Vec, oneWays bool) []hold {
	before, middle := len(holds), hold{at: at}
	for side := range 2 {
		end, how := m.explore(at, way(side))
		switch gone := (end.X - at.X) * way(side); {
		case gone < -exact:
			return holds[:before]
		case how == goesOn:
			middle.next[side] = end
		case gone < snug || !m.returns(end, at) || !m.rests(end):
			middle.ends[side] = how
		default:
			last := hold{at: end, oneWay: oneWays && m.dropsThrough(end)}
			last.ends[side], last.next[1-side], middle.next[side] = how, at, end
			holds = append(holds, last)
		}
	}
	middle.oneWay = oneWays && m.dropsThrough(at)
	return append(holds, middle)
}

func (m *Map) returns(from, to geom.Vec) bool {
	end, how := m.walk(from, to.X)
	return how == goesOn && math.Abs(end.Y-to.Y) < snug
}

// rests reports whether a body that is put at a position stays there.
func (m *Map) rests(at geom.Vec) bool {
	now := m.step(Pose{At: at}, physics2d.Stride{})
	return now.Grounded() && now.At.Dist(at) < exact
}

func (m *Map) dropsThrough(at geom.Vec) bool {
	return m.step(resting(at, false), physics2d.Stride{Drop: true}).Airborne
}

// explore walks from a column toward the next, and returns that, or else the end of the floor.
func (m *Map) explore(from geom.Vec, way float64) (geom.Vec, ending) {
	next := from.X + float64(way*Pitch)
	end, how := m.walk(from, next)
	if how == goesOn {
		var beyond geom.Vec
		beyond, how = m.walk(end, next+float64(way*margin))
		if how != atBrink {
			return end, goesOn
		}
		end = beyond
	}
	if how == atWall {
		return end, atWall
	}
	// The end is inside the margin of the last good place, and so is never the next column.
	safe, _ := m.walk(from, geom.Snap(end.X-float64(way*margin)))
	return safe, atBrink
}

// walk returns how far along the ground the body gets toward an X, and what stops it.
func (m *Map) walk(from geom.Vec, x float64) (geom.Vec, ending) {
	const creep = 0.75 // m/s
	// On the level, one long stride does as well as many short ones, if there is no hole for it to pass over.
	level := m.step(resting(from, false), physics2d.Stride{Run: (x - from.X) * ai.TickRate})
	if level.Grounded() && level.At.Y == from.Y && math.Abs(level.At.X-x) <= exact {
		slim, narrowed := m.slimmer(math.Abs(x - from.X))
		if _, ground := m.world.Ground(&slim.figure, from.Lerp(level.At, 0.5), exact); narrowed && ground != 0 {
			return level.At, goesOn
		}
	}
	// Elsewhere a stride may carry it over what a shorter one would not, and the other way round. It goes by the worse.
	end, how := m.walkAt(from, x, min(max(m.Body.Speed, 2*creep), Pitch*ai.TickRate))
	slim, narrowed := m.slimmer(ai.Seconds(1) * creep)
	slow, slowHow := slim.walkAt(from, x, creep)
	if narrowed && slowHow == atBrink {
		slow.X += math.Copysign(min(ai.Seconds(1)*creep/2, math.Abs(x-slow.X)), x-from.X)
	}
	switch {
	case slowHow != goesOn && (how == goesOn || math.Abs(slow.X-from.X) < math.Abs(end.X-from.X)):
		return slow, slowHow
	case how == goesOn && math.Abs(slow.Y-end.Y) > margin+float64(snug*m.Body.steepest()):
		return from, atWall
	}
	return end, how
}

// slimmer returns the map with a body that is narrower by a stride, if it is wide enough for that. Wherever that one
// stands, the real one stands for half a stride to each side.
func (m *Map) slimmer(stride float64) (slim Map, narrowed bool) {
	slim = *m
	if m.Body.Box.Size().X < stride+margin {
		return slim, false
	}
	slim.figure.Box.Min.X += float64(stride / 2)
	slim.figure.Box.Max.X -= float64(stride / 2)
	return slim, true
}

func (m *Map) walkAt(from geom.Vec, x, speed float64) (geom.Vec, ending) {
	const halvings = 8
	brink := from
	for halved := 0; ; {
		next := m.step(resting(from, false), physics2d.Stride{Run: toward(x-from.X, speed)})
		switch {
		case !next.Grounded() && halved == halvings:
			return from, atBrink
		case !next.Grounded():
			if halved == 0 {
				brink = from
			}
			speed, halved = min(speed, math.Abs(x-from.X)*ai.TickRate)/2, halved+1
		case math.Abs(next.At.X-x) <= exact && halved > 0:
			return brink, atBrink // only short strides keep it on the ground
		case math.Abs(next.At.X-x) <= exact:
			return next.At, goesOn
		case math.Abs(next.At.X-x) < math.Abs(from.X-x)-exact/4:
			from = next.At
		case halved > 0:
			return from, atBrink
		case math.Abs(from.X-x) < snug:
			return from, goesOn
		default:
			return from, atWall
		}
	}
}

// appendRungs adds the holds on a ladder that are in an area. They are at its middle, or as near to that as walls allow.
func (m *Map) appendRungs(holds []hold, ladder, area geom.Rect) []hold {
	box, middle := m.Body.Box, ladder.Center().X
	lowest, highest := max(ladder.Min.Y-box.Max.Y+margin, area.Min.Y), min(ladder.Max.Y-box.Min.Y-margin, area.Max.Y)
	shift := max(m.Body.halfWidth()-float64(ladder.Size().X/2), 0)
	// Feet are between the multiples of a pitch, where floors seldom are.
	for rung := math.Ceil((lowest+box.Min.Y)/Pitch - 0.5); ; rung++ {
		y := float64((rung+0.5)*Pitch) - box.Min.Y
		if y > highest {
			return holds
		}
		for _, x := range [...]float64{middle, middle - shift, middle + shift} {
			if at := geom.V(x, y); m.world.Fits(&m.figure, at) && m.step(resting(at, true), physics2d.Stride{}).Ladder {
				holds = append(holds, hold{at: at, ladder: true})
				break
			}
		}
	}
}
