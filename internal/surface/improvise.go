package surface

// This file gets a walker past what no graph knows of: crates and moving platforms.

import (
	"math"

	"sightline/ai"
	"sightline/ai/nav"
	"sightline/physics2d"
)

// among returns the map as it is for a body that also meets what moves.
func (m *Map) among(body physics2d.BodyID) *Map {
	live := *m
	live.figure.StaticOnly, live.figure.Body = false, body
	return &live
}

// hop has a body that something has stopped jump onto it or over it, if that works. No graph knows of a crate.
func (w *Walker) hop(m *Map, t *Trip, run float64) bool {
	if run == 0 || m.Body.JumpHeight <= 0 || t.Ladder {
		return false
	}
	p := plan{Jump: true, To: t.At.X + math.Copysign(max(float64(2*m.Body.halfWidth()), Pitch), run)}
	end, ok := m.among(t.Body).try(&p, t.Pose, t.At.Y-margin, nil, nil)
	if !ok || math.Abs(end.At.X-t.At.X) < margin || !m.world.Motion(end.Ground).Velocity.IsZero() {
		return false
	}
	w.Legs, w.level = append(w.Legs[:0], Leg{From: t.At, To: end.At, Move: Jump, plan: p}), 0
	return true
}

// improvise moves a body that is by no spot, as on a crate or a moving platform. It walks toward where its way goes
// on, and leaves an edge only for a landing that it has tried.
func (w *Walker) improvise(m *Map, shown *nav.Walker, t *Trip) physics2d.Stride {
	w.forget(shown, t.Goal)
	goal, _, _ := m.Under(t.Goal)
	below, onGraph := m.Holding(t.Pose)
	x := t.Goal.X
	if onGraph && math.Abs(x-t.At.X) <= t.Within && math.Abs(goal.At.Y-t.At.Y) > m.Body.Box.Size().Y {
		x = t.At.X + math.Copysign(1, x-t.At.X)
	}
	if onGraph && m.Spots[below].Surface != m.Spots[goal.Spot].Surface && m.world.Kind(t.Ground) == physics2d.Dynamic {
		if w.plan(m.Graph, below, goal); len(w.Legs) > 0 {
			x = w.Legs[0].From.X
		}
		w.forget(shown, t.Goal)
	}
	if math.Abs(x-t.At.X) <= t.Within && x == t.Goal.X {
		shown.Status = nav.Arrived
		return physics2d.Stride{}
	}
	in, live := physics2d.Stride{Run: toward(x-t.At.X, m.Body.Speed*t.Pace)}, m.among(t.Body)
	ahead := live.step(t.Pose, physics2d.Stride{Run: in.Run + math.Copysign(margin*ai.TickRate, in.Run)})
	if !ahead.Airborne && ahead.At.X != t.At.X {
		return in
	}
	p := plan{To: t.At.X + math.Copysign(Pitch+float64(m.Body.Speed*ai.Seconds(1)), in.Run)}
	if end, ok := live.try(&p, t.Pose, t.At.Y-deepestAim, nil, nil); ok && m.world.Motion(t.Ground).Velocity.IsZero() {
		if spot, found := m.Locate(end.At, false); found && m.Way(spot, goal.Spot, nil) {
			w.Legs = append(w.Legs, Leg{From: t.At, To: end.At, Move: Drop, plan: p})
			in, _ = w.Begin(&m.Body, t.Pose)
			return in
		}
	}
	shown.Status = nav.Unreachable
	return physics2d.Stride{}
}
