package physics2d

// This file moves a figure's box over its terrain, one axis at a time.
//
// What is swept is the core: the box less a skin on every side. Each sweep stops with the core one skin short of what
// it meets. So the box rests exactly on a floor, while the core clears the seams in it, and no speed passes through anything.

import (
	"math"

	"sightline/physics2d/geom"
)

// These are in metres.
const (
	skin          = 0.001
	grain         = 2.0 / 65536 // a move that is shorter is not made, so that rounding stirs nothing
	slack         = 1e-6        // an edge this far into the core still counts as outside it
	longestStride = 0.25
)

// support is the highest thing under a figure.
type support struct {
	y     float64
	slope float64
	body  BodyID
	level bool // it, or something as high, is gentle enough to stand on; or the figure is in a notch
}

func (t *terrain) stride() float64 { return min(2*t.half, longestStride) }

// kerbWidth returns how far ahead a face that is too steep to walk has risen by a step.
func (t *terrain) kerbWidth() float64 { return t.figure.StepHeight / max(t.steepest, 0.25) }

// floor returns the highest support between two heights for a figure at x.
func (t *terrain) floor(x, from, to float64) (s support, found bool) {
	x0, x1 := x-t.half, x+t.half
	top := func(p *piece) (float64, bool) {
		_, y, over := p.over(x0, x1)
		return y, over && y <= from+slack && t.heeds(p) && (!p.oneWay || y <= t.oneWaysBelow)
	}
	for i := range t.pieces {
		if y, ok := top(&t.pieces[i]); ok && y >= to && (!found || y > s.y) {
			s.y, found = y, true
		}
	}
	if !found {
		return s, false
	}
	// Of the pieces that are as high, it stands on a gentle one, and of those on the one nearest to its middle.
	nearest, rising, falling := math.Inf(1), 0.0, 0.0
	for i := range t.pieces {
		p := &t.pieces[i]
		if y, ok := top(p); !ok || y < s.y-2*skin {
			continue
		}
		slope, aside := p.slope(x0, x1), max(p.a.X-x, x-p.b.X, 0)
		if math.Abs(slope) > t.steepest {
			rising, falling, aside = max(rising, slope), min(falling, slope), math.MaxFloat64
		} else if s.level = true; math.Abs(slope) > math.Abs(s.slope) || slope == -s.slope && slope > 0 {
			s.slope = slope
		}
		if aside < nearest || aside == nearest && p.Body < s.body {
			nearest, s.body = aside, p.Body
		}
	}
	if !s.level {
		s.slope, s.level = rising+falling, rising > 0 && falling < 0
	}
	return s, true
}

// holds reports whether a figure at x can stand on a support. A steep one holds within a step of its top, as a
// bevelled kerb does, and where a wall keeps the figure from sliding.
func (t *terrain) holds(x float64, s support) bool {
	if s.level {
		return true
	}
	uphill, at := math.Copysign(1, s.slope), geom.V(x, s.y)
	if room, _ := t.room(at, -uphill*skin); math.Abs(room) < skin/2 {
		return true
	}
	raised := geom.V(x, s.y+t.figure.StepHeight)
	ahead, _ := t.room(raised, uphill*t.kerbWidth())
	top, found := t.floor(x+ahead, raised.Y+skin, s.y)
	return found && top.level
}

// onSolid reports whether a figure at x, at its present height, has more than a one-way platform under its feet.
func (t *terrain) onSolid(x float64) bool {
	was := t.oneWaysBelow
	t.oneWaysBelow = math.Inf(-1)
	_, found := t.floor(x, t.feet.Y+skin, t.feet.Y-float64(4*skin))
	t.oneWaysBelow = was
	return found
}

// room returns how much of dx a figure at a place can move, and what stops it.
func (t *terrain) room(feet geom.Vec, dx float64) (float64, BodyID) {
	return t.roomLeaving(skin, feet, dx)
}

// roomLeaving is room for a core that may come within a margin of what it meets.
func (t *terrain) roomLeaving(margin float64, feet geom.Vec, dx float64) (float64, BodyID) {
	core, way := t.core(feet), math.Copysign(1, dx)
	free, blocker := math.Abs(dx), BodyID(0)
	for i := range t.pieces {
		p := &t.pieces[i]
		top := core.Max.Y
		if p.oneWay {
			// Only a ramp stops it, and only as its feet come at it from above.
			top = core.Min.Y
			if p.radius > 0 && p.a.Y > top || p.radius == 0 && (p.b.Y-p.a.Y)*way <= 0 || top > t.oneWaysBelow {
				continue
			}
		}
		low, high, found := p.beside(core.Min.Y, top)
		gap := low - core.Max.X
		if way < 0 {
			gap = core.Min.X - high
		}
		if !found || gap < -slack || !t.heeds(p) {
			continue
		}
		gap = max(0, gap-margin)
		if gap < free || gap == free && blocker > p.Body {
			free, blocker = gap, p.Body
		}
	}
	return float64(way * free), blocker
}

// headroom returns how much of dy, which is above 0, the figure can rise, leaving a margin over its core.
func (t *terrain) headroom(margin, dy float64) float64 {
	core := t.core(t.feet)
	for i := range t.pieces {
		p := &t.pieces[i]
		if low, _, found := p.over(core.Min.X, core.Max.X); found && !p.oneWay && low >= core.Max.Y-slack && t.heeds(p) {
			dy = min(dy, max(0, low-core.Max.Y-margin))
		}
	}
	return dy
}

// onGrid returns about dx, so that the figure ends on the grid of [geom.Snap]. Steady steps keep a recording small.
func (t *terrain) onGrid(dx float64) float64 {
	if math.Abs(dx) < grain {
		return 0
	}
	return geom.Snap(t.feet.X+geom.Snap(dx)) - t.feet.X
}

// sidle moves the figure along X, and returns what stopped it.
func (t *terrain) sidle(dx float64) BodyID {
	dx = t.onGrid(dx)
	if dx == 0 {
		return 0
	}
	free, blocker := t.room(t.feet, dx)
	if free != 0 && math.Abs(free) >= math.Abs(dx)-grain {
		free, blocker = dx, 0
	}
	if math.Abs(free) >= grain || blocker == 0 {
		t.feet.X += free
	}
	return blocker
}

// ascend moves the figure up, and reports whether it went all the way.
func (t *terrain) ascend(dy float64) bool {
	free := t.headroom(skin, max(dy, 0))
	if free >= dy || free >= grain {
		t.feet.Y += free
	}
	return free >= dy
}

// descend moves the figure down, and returns what stopped it.
func (t *terrain) descend(dy float64) (support, bool) {
	s, found := t.floor(t.feet.X, t.feet.Y+skin, t.feet.Y-dy-slack)
	if found {
		t.rest(s)
	} else {
		t.feet.Y -= dy
	}
	return s, found
}

// rest puts the feet on a support that is under them, or a hair above them.
func (t *terrain) rest(s support) {
	switch gap := s.y - t.feet.Y; {
	case gap >= grain:
		t.ascend(gap)
	case gap <= -grain:
		t.feet.Y = s.y
	}
}

// settle stands the figure on what is at most so far below it, and returns that. If there is none it does not move.
func (t *terrain) settle(within float64) BodyID {
	s, found := t.floor(t.feet.X, t.feet.Y+skin, t.feet.Y-within)
	if !found || !t.holds(t.feet.X, s) {
		return 0
	}
	t.rest(s)
	return s.body
}

// fall moves the figure down, and off whatever is too steep. It returns what it lands on, or 0.
func (t *terrain) fall(dy float64) BodyID {
	for range 4 {
		goal := t.feet.Y - dy
		s, found := t.descend(dy)
		if !found {
			return 0
		}
		if t.holds(t.feet.X, s) {
			return s.body
		}
		dy = max(0, t.feet.Y-goal)
		// It goes half way to whatever is opposite, and so comes to the bottom of a notch.
		free, _ := t.room(t.feet, math.Copysign(float64(2*dy/max(1, math.Abs(s.slope)))+4*grain, -s.slope))
		t.sidle(free / 2)
	}
	return 0
}

// step takes one stride along the ground. It returns what the figure then stands on, if anything, and what stopped it.
func (t *terrain) step(dx float64) (ground, blocker BodyID) {
	from := t.feet
	reach := max(t.figure.StepHeight, float64(math.Abs(dx)*t.steepest)) + skin
	// A ramp may end at a wall, so where a whole stride does not fit, shorter ones are tried.
	for try, short := 0, t.onGrid(dx); try < 4 && short != 0; try, short = try+1, t.onGrid(short/2) {
		x := from.X + short
		s, found := t.floor(x, from.Y+reach, from.Y+grain)
		if !found {
			break
		}
		rise := s.y - from.Y
		// The steeper the support, the nearer it comes to the side of the core.
		if free, _ := t.roomLeaving(skin/16, geom.V(from.X, s.y), short); free == short &&
			t.headroom(skin/2, rise) == rise && t.inStride(from, x, s) && t.holds(x, s) {
			t.feet = geom.V(x, s.y)
			return s.body, 0
		}
	}
	blocker = t.sidle(dx)
	s, found := t.floor(t.feet.X, from.Y+skin, from.Y-reach)
	if !found || !t.inStride(from, t.feet.X, s) || !t.holds(t.feet.X, s) {
		return 0, blocker
	}
	t.rest(s)
	return s.body, blocker
}

// inStride reports whether a support at x is a step from where the feet were, or on a slope with them.
func (t *terrain) inStride(from geom.Vec, x float64, s support) bool {
	change := math.Abs(s.y-from.Y) - 2*skin
	if change <= t.figure.StepHeight {
		return true
	}
	before, _ := t.floor(from.X, from.Y+skin, from.Y-2*skin)
	return change <= math.Abs(x-from.X)*max(math.Abs(s.slope), math.Abs(before.slope))
}

// pushOf returns how far a body that has just moved by shift has pushed the figure.
func (t *terrain) pushOf(id BodyID, shift geom.Vec) geom.Vec {
	// The figure starts where it was as the body sees it, and comes back as far as the body lets it.
	was := t.feet
	start := was.Add(shift)
	for _, c := range t.solids {
		if c.Body == id && t.overlaps(c, start) {
			return geom.Vec{}
		}
	}
	t.feet, t.only = start, id
	var push geom.Vec
	if free, blocker := t.room(start, -shift.X); blocker != 0 {
		push.X = shift.X + free
	}
	t.feet.X = was.X + push.X
	if shift.Y < 0 {
		push.Y = shift.Y + t.headroom(skin, -shift.Y)
	} else if s, found := t.floor(t.feet.X, start.Y+skin, was.Y); found {
		push.Y = s.y - was.Y
	}
	t.feet, t.only = was, 0
	return push
}

// shove moves the figure for a body, as far as everything else allows. One that walks goes up ramps as it is pushed.
func (t *terrain) shove(by BodyID, shift geom.Vec, walks bool) {
	t.without = by
	if shift.Y > 0 {
		t.ascend(shift.Y)
	}
	if walks && shift.Y == 0 && shift.X != 0 && math.Abs(shift.X) <= t.stride() {
		t.step(shift.X)
	} else if free, _ := t.room(t.feet, shift.X); shift.X != 0 {
		t.feet.X += free
	}
	if shift.Y < 0 {
		t.descend(-shift.Y)
	}
	t.without = 0
}

// stoodOn reports whether the figure's feet were on a body before it moved by shift.
func (t *terrain) stoodOn(id BodyID, shift geom.Vec) bool {
	feet := t.feet.Add(shift)
	t.only = id
	_, found := t.floor(feet.X, feet.Y+skin, feet.Y-skin)
	t.only = 0
	return found
}

// mount lifts the figure onto a body that has turned under it.
func (t *terrain) mount(id BodyID) {
	t.only = id
	s, found := t.floor(t.feet.X, t.feet.Y+float64(t.height/2), t.feet.Y)
	t.only = 0
	if found {
		t.shove(id, geom.V(0, s.y-t.feet.Y), false)
	}
}
