package surface

import (
	"math"
	"slices"

	"sightline/ai/nav"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Leg is a move from one surface to another. Between legs, a body goes along a surface.
type Leg struct {
	From, To geom.Vec
	Move     Move
	Ladder   bool // it starts on one

	plan plan
}

// Leg returns a link as a leg, unless it is along a ladder.
func (g *Graph) Leg(l *Link) Leg {
	from, to := &g.Spots[l.From], g.Spots[l.To].At
	leg := Leg{From: from.At, To: to, Move: l.Move, Ladder: from.Ladder, plan: plan{To: to.X, Walk: true}}
	if !l.Along {
		leg.plan = *l.plan
	}
	return leg
}

// Walker is one body's progress toward a goal. It is plain data, and the zero value is ready. The fields are for reading.
type Walker struct {
	Legs  []Leg    // that are still ahead
	End   geom.Vec // where it stops
	Short bool     // it has no way to the goal, and End is as near as it can get

	crossing crossing // of the first leg
	planned  geom.Vec // the goal when the way was found
	level    uint64   // the digest of the graph that it was found in, or 0 if there is no way yet
	surface  geom.Vec // a spot of the surface that the body should be on
	last     geom.Vec // where the body was when it last made headway
	stalled  int32    // for how many ticks it has tried to move and has not
}

// Trip is what a walker is asked to do on one tick.
type Trip struct {
	Pose
	Body   physics2d.BodyID
	Go     bool // false stops it, once it has landed
	Goal   geom.Vec
	Within float64 // it has arrived when this little of the way is left, in metres
	// Pace multiplies the speed of the map's body along a surface. It crosses between surfaces at that speed itself.
	Pace float64
	Tick int // the simulation's; walkers spread their searches over ticks by it
}

const (
	replanEvery = 12   // ticks between searches for a goal that drifts, or after the walls have changed
	manySpots   = 4000 // in a level with more, walkers take turns at all their searches
	patience    = 30   // ticks for which it pushes at something before it counts as shut out
)

// Crossing reports whether the body is part of the way through its first leg.
func (w *Walker) Crossing() bool { return w.crossing.Ticks > 0 }

// Steer returns what the body should do on this tick, and keeps the Goal, Path and Status of a [nav.Walker] up to date.
// Stopping that one stops this one too. It only reads the map, so different walkers may steer at the same time.
func (w *Walker) Steer(m *Map, shown *nav.Walker, t Trip) physics2d.Stride {
	if shown.Status == nav.Idle {
		*w = Walker{Legs: w.Legs[:0]}
	}
	if in, crossing := w.Cross(&m.Body, t.Pose); crossing {
		return in
	}
	if !t.Go || !t.Goal.IsFinite() {
		shown.Stop()
		*w = Walker{Legs: w.Legs[:0]}
		return physics2d.Stride{}
	}
	moved, drift := shown.Goal != t.Goal, t.Goal.X-shown.Goal.X
	shown.Goal = t.Goal
	if t.Airborne || t.Ground == 0 {
		w.forget(shown, t.Goal)
		return physics2d.Stride{}
	}
	if !m.heeds(t.Ground) || !w.follow(m, shown, &t, moved) {
		return w.improvise(m, shown, &t)
	}
	if w.level == 0 {
		return physics2d.Stride{}
	}
	next, left := w.End, 0.0
	if len(w.Legs) > 0 {
		next = w.Legs[0].From
	}
	for i, from := 0, t.At; i < len(shown.Path) && left <= t.Within; i++ {
		left, from = left+from.Dist(shown.Path[i]), shown.Path[i]
	}
	in, there := w.Approach(&m.Body, t.Pose, next, t.Pace)
	near := t.At.Dist(t.Goal) <= t.Within
	switch {
	case near && (left <= t.Within || w.Short), there && len(w.Legs) == 0:
		shown.Status, w.stalled = nav.Arrived, min(w.stalled, 2)
		if w.Short && !near {
			shown.Status = nav.Unreachable
		}
		if len(w.Legs) > 0 || drift*in.Run <= 0 || math.Abs(drift) > Pitch {
			return physics2d.Stride{}
		}
		// It keeps up with a goal that is leaving, and does not stop and start.
		return physics2d.Stride{Run: toward(drift, math.Abs(in.Run))}
	case there:
		in, _ = w.Begin(&m.Body, t.Pose)
	case w.stalled%replanEvery == 4 && w.hop(m, &t, in.Run):
		in, _ = w.Begin(&m.Body, t.Pose)
	}
	shown.Status = nav.Walking
	if w.stalled >= patience {
		shown.Status = nav.Unreachable
	}
	return in
}

// forget drops the way of a body that is not on the graph.
func (w *Walker) forget(shown *nav.Walker, goal geom.Vec) {
	w.Legs, w.End, w.Short, w.level = w.Legs[:0], goal, false, 0
	shown.Path, shown.Status = append(shown.Path[:0], goal), nav.Walking
}

// Approach returns the stride toward a position on the body's own surface, and whether it is there already.
func (w *Walker) Approach(b *Body, now Pose, to geom.Vec, pace float64) (in physics2d.Stride, there bool) {
	w.stalled = min(w.stalled+1, 2*patience)
	if now.At.DistSq(w.last) > snug*snug/25 {
		w.stalled, w.last = 0, now.At
	}
	if now.Ladder {
		in.Climb = toward(to.Y-now.At.Y, b.ClimbSpeed*pace)
	}
	if in.Climb == 0 {
		in.Run = toward(to.X-now.At.X, b.Speed*pace)
	}
	there = in == physics2d.Stride{} && pace > 0 || w.stalled > 1 && in.Climb == 0 && math.Abs(to.X-now.At.X) < 2*snug
	if there {
		w.stalled = min(w.stalled, 2)
		return physics2d.Stride{}, true
	}
	return in, false
}

// Begin is [Walker.Cross] for a body that has come to the start of its first leg.
func (w *Walker) Begin(b *Body, now Pose) (physics2d.Stride, bool) {
	w.crossing = crossing{}
	in, over := w.Legs[0].plan.next(b, &w.crossing, now)
	return in, !over
}

// Cross returns the stride for the leg that the body has begun. It is false if there is none, or it has just ended.
func (w *Walker) Cross(b *Body, now Pose) (in physics2d.Stride, crossing bool) {
	if !w.Crossing() {
		return in, false
	}
	leg := &w.Legs[0]
	in, over := leg.plan.next(b, &w.crossing, now)
	if !over && w.crossing.Ticks <= leg.plan.Ticks+patience {
		return in, true
	}
	w.crossing.Ticks, w.crossing.Flown, w.Legs = 0, false, slices.Delete(w.Legs, 0, 1)
	return physics2d.Stride{}, false
}

// follow keeps the way up to date. It is false if the body is by no spot.
func (w *Walker) follow(m *Map, shown *nav.Walker, t *Trip, moved bool) bool {
	due := (t.Tick+int(t.Body))%replanEvery == 0
	landed := len(shown.Path) != 2*len(w.Legs)+1
	newGoal := w.planned != t.Goal
	hurried := w.level == 0 || newGoal && (w.planned.DistSq(t.Goal) > 4 || !w.Short && (len(w.Legs) == 0 || shown.Status != nav.Walking))
	if !landed && !hurried && !due {
		return true
	}
	here, found := m.Locate(t.At, t.Ladder)
	if !found {
		return false
	}
	if landed && len(shown.Path) > 2 {
		w.surface = shown.Path[1]
		shown.Path = slices.Delete(shown.Path, 0, 2)
	}
	expected, found := m.Locate(w.surface, t.Ladder)
	onCourse := w.level != 0 && found && m.Spots[expected].At == w.surface && m.Spots[expected].Surface == m.Spots[here].Surface
	large := len(m.Spots) > manySpots
	if onCourse && !newGoal && (w.level == m.digest || large && (t.Tick+int(t.Body))%(4*replanEvery) != 0) {
		return true
	}
	point := t.Goal
	goal, aloft, _ := m.Under(point)
	if aloft && moved && w.level != 0 && w.planned.DistSq(point) < 25 && t.Within > 0.1 {
		// Its quarry is in the middle of a jump, and is not bound for whatever is below.
		point = w.planned
		goal, _, _ = m.Under(point)
	}
	if large && !due && m.Spots[here].Surface != m.Spots[goal.Spot].Surface {
		// It waits for its turn to search, and meanwhile keeps to any way that it has.
		if !onCourse || len(w.Legs) == 0 && (!w.Short || w.planned.DistSq(point) > 4) {
			w.forget(shown, t.Goal)
		}
		return true
	}
	w.planned = point
	w.plan(m.Graph, here, goal)
	shown.Path = shown.Path[:0]
	for _, leg := range w.Legs {
		shown.Path = append(shown.Path, leg.From, leg.To)
	}
	shown.Path = append(shown.Path, w.End)
	return true
}

func (w *Walker) plan(g *Graph, here int32, goal Place) {
	end, reaches := g.Nearest(here, goal)
	w.Legs, w.End, w.Short, w.level, w.surface = w.Legs[:0], end.At, !reaches, g.digest, g.Spots[here].At
	g.Way(here, end.Spot, func(l *Link) { w.Legs = append(w.Legs, g.Leg(l)) })
}

// AppendWay appends the positions that a body will pass, from where it is to its End.
func (w *Walker) AppendWay(buf []geom.Vec, m *Map, now Pose) []geom.Vec {
	buf = append(buf, now.At)
	visit := func(at geom.Vec) { buf = append(buf, at) }
	along := func(to geom.Vec) {
		spot, found := m.Locate(now.At, now.Ladder)
		way := to.X - now.At.X
		for found && !now.Ladder {
			next := m.along(spot, way)
			if next == spot || (to.X-m.Spots[next].At.X)*way <= 0 {
				break
			}
			spot = next
			visit(m.Spots[spot].At)
		}
		visit(to)
	}
	for i := range w.Legs {
		leg, c := &w.Legs[i], w.crossing
		if i > 0 || !w.Crossing() {
			along(leg.From)
			now, c = resting(leg.From, leg.Ladder), crossing{}
		}
		for in, over := leg.plan.next(&m.Body, &c, now); !over && c.Ticks <= leg.plan.Ticks+1; in, over = leg.plan.next(&m.Body, &c, now) {
			now = m.step(now, in)
			visit(now.At)
		}
	}
	along(w.End)
	return buf
}
