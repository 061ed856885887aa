package surface

// This file is the rule by which a body crosses from one surface to another, in a proof and in a run alike.

import (
	"math"

	"sightline/ai"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// plan is how to cross a link. It is plain data.
type plan struct {
	Jump, Drop bool    // on the first tick
	Via, To    float64 // the X that it heads for before the tick Turn, and from then on
	Turn       int32
	Climb      int8 // up or down, once it is at To
	Hang       bool // it ends on a ladder
	Plain      bool // it only steps off a brink
	Walk       bool // it never leaves the ground
	Ticks      int32
}

// crossing is the progress of a plan. It is plain data.
type crossing struct {
	Ticks int32
	Flown bool // it has been off the ground
}

// next returns what the body does on a tick of a plan, unless the plan is over.
func (p *plan) next(b *Body, c *crossing, now Pose) (in physics2d.Stride, over bool) {
	c.Flown = c.Flown || !now.Grounded()
	inLine := math.Abs(p.To-now.At.X) <= b.halfWidth()/2+exact
	if c.Ticks > 0 && (c.Flown && now.Grounded() || p.Hang && now.Ladder && inLine || p.Walk && math.Abs(p.To-now.At.X) <= exact) {
		return in, true
	}
	x := p.To
	if c.Ticks < p.Turn {
		x = p.Via
	}
	in = physics2d.Stride{Run: toward(x-now.At.X, b.Speed), Jump: p.Jump && c.Ticks == 0, Drop: p.Drop && c.Ticks == 0}
	if inLine {
		in.Climb = float64(p.Climb) * b.ClimbSpeed
	}
	c.Ticks++
	return in, false
}

// These limit a flight.
const (
	longestFlight = 10 * ai.TickRate
	deepestDrop   = 100 // metres
)

// try plays a plan from a pose, and returns where it ends. It fails on sinking to a height. If turns is not nil,
// it sets the plan's Turn to the first tick for which that is true. Visit may be nil.
func (m *Map) try(p *plan, now Pose, floor float64, turns func(at geom.Vec) bool, visit func(at geom.Vec)) (end Pose, ok bool) {
	if turns != nil {
		p.Turn = math.MaxInt32
	}
	for c := (crossing{}); c.Ticks < longestFlight && now.At.Y >= floor; {
		if turns != nil && c.Ticks < p.Turn && turns(now.At) {
			p.Turn = c.Ticks
		}
		in, over := p.next(&m.Body, &c, now)
		if over {
			p.Ticks = c.Ticks
			return now, now.Ladder == p.Hang
		}
		before := now
		now = m.step(now, in)
		if now == before {
			break
		}
		if visit != nil {
			visit(now.At)
		}
	}
	return now, false
}

// AppendTrack appends where a body is after each tick of a link. One along a surface gives only its end.
func (m *Map) AppendTrack(buf []geom.Vec, l *Link) []geom.Vec {
	if l.Along {
		return append(buf, m.Spots[l.To].At)
	}
	from, p := &m.Spots[l.From], *l.plan
	m.try(&p, resting(from.At, from.Ladder), math.Inf(-1), nil, func(at geom.Vec) { buf = append(buf, at) })
	return buf
}
