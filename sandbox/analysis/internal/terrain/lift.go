package terrain

// This file is moving platforms: where they go, and the hops onto and off them.

import (
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/stealth"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// lift is a solid body that moves and is nobody.
type lift struct {
	body      physics2d.BodyID
	colliders []physics2d.Collider
	first     int         // the tick of the first pose
	poses     []geom.Pose // up to the tick on which it leaves the world
	left      bool
	bounds    geom.Rect // from its position, as it first faces
	deck      []int32   // its places, from left to right
}

func (l *lift) note(w *physics2d.World) {
	l.left = l.left || !w.Has(l.body)
	if l.left {
		return
	}
	pose := w.Motion(l.body).Pose
	l.poses = append(l.poses, pose)
	if len(l.poses) == 1 {
		bounds := w.Bounds(l.body)
		l.bounds = geom.Rect{Min: bounds.Min.Sub(pose.At), Max: bounds.Max.Sub(pose.At)}
	}
}

func (l *lift) pose(tick int) geom.Pose { return l.poses[min(max(tick-l.first, 0), len(l.poses)-1)] }

func (l *lift) present(tick int) bool { return !l.left || tick-l.first < len(l.poses) }

func (t *Terrain) liftOf(body physics2d.BodyID) *lift {
	return t.lifts[slices.IndexFunc(t.lifts, func(l *lift) bool { return l.body == body })]
}

// settleLifts makes a wall of each body that is at rest from its first second on, as a crate is.
func (t *Terrain) settleLifts() {
	t.lifts = slices.DeleteFunc(t.lifts, func(l *lift) bool {
		last := l.poses[len(l.poses)-1]
		rests := !l.left && !slices.ContainsFunc(l.poses[min(ai.TickRate, len(l.poses)):], func(p geom.Pose) bool { return p != last })
		body := physics2d.Body{Kind: physics2d.Kinematic, Motion: physics2d.Motion{Pose: last}, Solid: true, Colliders: l.colliders}
		if rests {
			body.Kind = physics2d.Static
		}
		for _, layout := range t.layouts {
			layout.world.Put(l.body, body)
		}
		return rests
	})
}

// addDeck gives places to a lift that does not turn: its middle, and each end if it is wide.
func (t *Terrain) addDeck(l *lift) {
	if slices.ContainsFunc(l.poses, func(p geom.Pose) bool { return p.Facing != l.poses[0].Facing }) {
		return
	}
	box := t.Bodies[stealth.Walk].Box
	middle := geom.V(l.bounds.Center().X, l.bounds.Max.Y-box.Min.Y)
	aside := float64(l.bounds.Size().X/2) - float64(box.Size().X/4)
	for _, x := range [...]float64{-aside, 0, aside} {
		if x == 0 || aside > surface.Pitch {
			l.deck = append(l.deck, int32(len(t.Places)))
			t.Places = append(t.Places, Place{At: middle.Add(geom.V(x, 0)), Lift: l.body})
		}
	}
}

func (t *Terrain) alongDeck(place int32, b *surface.Body) (moves []Move) {
	for _, other := range t.liftOf(t.Places[place].Lift).deck {
		if other == place-1 || other == place+1 {
			moves = append(moves, Move{To: other, Ticks: ticksFor(t.Places[other].At.X-t.Places[place].At.X, b.Speed)})
		}
	}
	return moves
}

// Swept reports whether a lift is in the way of the intruder at a position, on a tick.
func (t *Terrain) Swept(at geom.Vec, tick int, stance stealth.Stance) bool {
	const graze = 0.1 // metres
	box := t.Bodies[stance].Box.Grow(-graze)
	return slices.ContainsFunc(t.lifts, func(l *lift) bool {
		from := at.Sub(l.pose(tick).At)
		return l.present(tick) && !l.colliders[0].OneWay && !l.colliders[0].Ladder && l.bounds.Overlaps(geom.Rect{Min: box.Min.Add(from), Max: box.Max.Add(from)})
	})
}

// Chase is the rule of a hop. It returns the velocity along X toward where a place is now, and whether the hop is over.
func Chase(now surface.Pose, aim geom.Vec, speed float64) (run float64, there bool) {
	const near = 0.03 // metres
	if now.Grounded() && now.At.Dist(aim) < near {
		return 0, true
	}
	if math.Abs(aim.X-now.At.X) < near/4 {
		return 0, false
	}
	return min(max((aim.X-now.At.X)*ai.TickRate, -speed), speed), false
}

// Hops calls visit with each move onto or off a lift that works if it starts after a tick. It tries only those that are wanted.
func (t *Terrain) Hops(tick int, stance stealth.Stance, wanted func(from, to int32) bool, visit func(from int32, m *Move)) {
	y := t.layoutAt(tick).layers[stance]
	try := func(from, to int32) {
		if y != nil && wanted(from, to) && t.Holds(from, tick, stance) {
			if m := t.hop(y, from, to, tick, false); m != nil {
				visit(from, m)
			} else if m = t.hop(y, from, to, tick, true); m != nil {
				visit(from, m)
			}
		}
	}
	for _, l := range t.lifts {
		for side := 0; side < 2 && len(l.deck) > 0 && l.present(tick) && y != nil; side++ {
			end := l.deck[side*(len(l.deck)-1)]
			for _, place := range t.landings(y, t.At(end, tick), float64(2*side-1)) {
				try(place, end)
				try(end, place)
			}
			for _, other := range t.lifts {
				if other != l && len(other.deck) > 0 {
					try(end, other.deck[(1-side)*(len(other.deck)-1)])
				}
			}
		}
	}
}

// landings returns, of each floor near the end of a lift, the place that is nearest to being just beyond it.
func (t *Terrain) landings(y *layer, end geom.Vec, way float64) []int32 {
	const below = 4 // metres
	b := &y.Body
	ideal, reach := end.X+float64(way*b.Box.Size().X), hopReach(b, below)
	var best []int32 // spots
	area := geom.Around(end.Sub(geom.V(0, max(below, b.JumpHeight))), 0).Include(end.Add(geom.V(float64(way*reach), max(below, b.JumpHeight))))
	for spot := range y.Within(area) {
		s := &y.Spots[spot]
		switch i := slices.IndexFunc(best, func(other int32) bool { return y.Spots[other].Surface == s.Surface }); {
		case s.Ladder:
		case i < 0:
			best = append(best, spot)
		case math.Abs(s.At.X-ideal) < math.Abs(y.Spots[best[i]].At.X-ideal):
			best[i] = spot
		}
	}
	for i, spot := range best {
		best[i] = y.places[spot]
	}
	return best
}

// hopReach returns about the farthest that a hop goes to a place so much lower.
func hopReach(b *surface.Body, down float64) float64 {
	time := math.Sqrt(2*b.JumpHeight/b.Gravity) + math.Sqrt(2*max(b.JumpHeight+down, 0)/b.Gravity)
	return float64(time*b.Speed) + float64(2*b.Box.Size().X)
}

// hop plays a hop among the walls and the lifts, and returns it if it works.
func (t *Terrain) hop(y *layer, from, to int32, tick int, jump bool) *Move {
	const longest, leeway = 2 * ai.TickRate, 1.5 // ticks; metres that a lift may move meanwhile
	start, aim, b := t.At(from, tick), t.At(to, tick), &y.Body
	if jump && b.JumpHeight <= 0 || aim.Y-start.Y > b.JumpHeight+leeway || math.Abs(aim.X-start.X) > hopReach(b, start.Y-aim.Y)+leeway {
		return nil
	}
	world, figure := t.layoutAt(tick).world, b.Figure()
	figure.StaticOnly = false
	now := surface.Pose{At: start, Foothold: physics2d.Foothold{Ground: t.Places[from].Lift}}
	m := Move{To: to, Kind: surface.Walk, Hop: true}
	for ; m.Ticks < longest; m.Ticks++ {
		aim = t.At(to, tick+m.Ticks)
		run, there := Chase(now, aim, b.Speed)
		if there && m.Ticks > 0 && (t.Places[to].Lift == 0 || now.Ground == t.Places[to].Lift) {
			return &m
		}
		if now.At.Y < min(aim.Y, start.Y)-leeway || m.Kind != surface.Walk && now.Grounded() && math.Abs(now.At.Y-aim.Y) > surface.Pitch {
			return nil
		}
		for _, l := range t.lifts {
			before, after := l.pose(tick+m.Ticks), l.pose(tick+m.Ticks+1)
			world.Place(l.body, physics2d.Motion{Pose: after, Velocity: after.At.Sub(before.At).Scale(ai.TickRate)})
		}
		walked := world.Walk(&figure, now.At, now.Foothold, physics2d.Stride{Run: run, Jump: jump && m.Ticks == 0}, ai.Seconds(1))
		if walked.Jumped {
			m.Kind = surface.Jump
		} else if walked.Fell && m.Kind == surface.Walk {
			m.Kind = surface.Drop
		}
		if !walked.Airborne && m.Ticks > 0 && math.Abs(walked.At.X-walked.Carried.X-now.At.X) < 1e-6 && now.Grounded() {
			return nil // it is blocked, or under the place
		}
		now = surface.Pose{At: walked.At, Foothold: walked.Foothold}
		m.Track = append(m.Track, now.At)
	}
	return nil
}
