package behavior

import (
	"math"

	"sightline/ai"
	"sightline/ai/nav"
	"sightline/physics2d/geom"
)

// Round is an agent's progress along its patrol.
type Round struct {
	Index   int  // the point it is walking to, or waiting at
	Arrived bool // it is at that point

	back  bool // a ping-pong patrol is on its way back
	until int  // the tick at which it moves on
}

func (m *Mind) patrol(t *Traits, s *Situation) {
	r, points := &m.Round, t.Patrol.Points
	if m.Mode != Patrolling && r.Arrived && r.Index < len(points) && s.Tick >= r.until {
		r.advance(t.Patrol, nav.Idle) // its wait ran out while it was busy
	}
	if m.Mode != Patrolling || r.Index >= len(points) || m.Order.Goal != points[r.Index].At {
		// It was busy elsewhere, or the route was edited: walk to the point afresh.
		r.Index, r.Arrived, r.until, s.Walk = min(r.Index, len(points)-1), false, 0, nav.Idle
	}
	stop := &points[r.Index]
	if r.until == 0 && s.over() {
		wait := t.Patrol.Wait
		if stop.Wait != nil {
			wait = *stop.Wait
		}
		// A point that cannot be reached is given up after a second.
		r.Arrived = s.Walk == nav.Arrived
		if !r.Arrived {
			wait = 1
		}
		r.until = s.Tick + max(1, ai.Ticks(wait))
	} else if r.until != 0 && s.Tick >= r.until {
		r.advance(t.Patrol, s.Walk)
		stop = &points[r.Index]
	}
	m.Mode = Patrolling
	m.Order = Order{Walk: true, Goal: stop.At, Within: onTheSpot}
	if r.Arrived && stop.Look != nil {
		m.Order.Face, m.Order.Facing = true, *stop.Look
	}
}

func (r *Round) advance(p *Patrol, walk nav.Status) {
	last := len(p.Points) - 1
	switch {
	case last == 0 || (p.Mode == Once && r.Index == last):
		r.Arrived = walk == nav.Arrived
		return
	case p.Mode != PingPong:
		r.Index = (r.Index + 1) % len(p.Points)
	case r.Index == last || (r.back && r.Index > 0):
		r.Index, r.back = r.Index-1, true
	default:
		r.Index, r.back = r.Index+1, false
	}
	r.Arrived, r.until = false, 0
}

// Sweep is the progress of a pan.
type Sweep struct {
	started bool
	angle   float64
	back    bool // it is heading for From
	until   int  // the tick at which it leaves an end
}

// ends returns the pan's two ends as facings. A sweep starts at the agent's first
// facing if it passes through that, and otherwise at From.
func (w *Sweep) ends(p *Pan, start float64) (from, to float64) {
	from, to = p.From, p.To
	if p.Relative {
		from, to = from+start, to+start
	}
	if !w.started {
		w.started, w.angle = true, start-float64(360*math.Floor((start-min(from, to))/360))
		if w.angle > max(from, to) {
			w.angle = from
		}
	}
	return from, to
}

// advance moves the pan on and returns the facing for the next tick.
func (w *Sweep) advance(p *Pan, start float64, tick int) float64 {
	from, end := w.ends(p, start)
	if w.back {
		end = from
	}
	if tick >= w.until && w.turn(p, end) {
		w.back, w.until = !w.back, tick+1+ai.Ticks(p.Wait)
	}
	return geom.Wrap(w.angle)
}

// follow turns the pan toward a bearing, or toward the end that is nearer to it,
// and returns the facing for the next tick. The sweep later goes on from there.
func (w *Sweep) follow(p *Pan, start, bearing float64) float64 {
	from, to := w.ends(p, start)
	low, high := min(from, to), max(from, to)
	goal := w.angle + geom.Wrap(bearing-w.angle)
	if goal < low || goal > high {
		middle := float64((low + high) / 2)
		goal = min(max(middle+geom.Wrap(bearing-middle), low), high)
	}
	w.turn(p, geom.Snap(goal))
	return geom.Wrap(w.angle)
}

// turn takes one tick's step toward an angle, and reports whether it is there.
func (w *Sweep) turn(p *Pan, goal float64) bool {
	step := p.Speed / ai.TickRate
	if math.Abs(goal-w.angle) <= step+1e-3 {
		w.angle = goal
		return true
	}
	w.angle = geom.Snap(w.angle + math.Copysign(step, goal-w.angle))
	return false
}
