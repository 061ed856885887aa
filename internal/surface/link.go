package surface

// This file chooses the moves to try from each hold of a cell, and keeps those that work.

import (
	"cmp"
	"math"
	"slices"

	"sightline/ai"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

const (
	farthestAim = 40 // metres across
	deepestAim  = 20 // metres down
	mostAims    = 12 // from one hold, to one side
	// throughEvery is how far apart, in metres, a one-way platform is jumped and dropped through.
	throughEvery = 1
)

// linker finds the links of one cell.
type linker struct {
	*Map
	key   cellKey
	cell  *cell
	aims  []*hold
	index map[*hold]int32
}

func (m *Map) link(key cellKey) {
	l := linker{Map: m, key: key, cell: m.cells[key], index: map[*hold]int32{}}
	l.cell.looked = key.rect()
	for i := range l.cell.holds {
		l.index[&l.cell.holds[i]] = int32(i)
	}
	l.aimFromBeside()
	for i := range l.cell.holds {
		if h := &l.cell.holds[i]; h.ladder {
			l.fromRung(h)
		} else {
			l.fromGround(h)
		}
	}
	slices.SortStableFunc(l.cell.links, func(a, b draft) int { return cmp.Compare(a.From, b.From) })
}

// find returns the holds in a rectangle that pass a test, and notes that the cell depends on it. The list is reused.
func (l *linker) find(r geom.Rect, passes func(*hold) bool) []*hold {
	l.cell.looked, l.aims = l.cell.looked.Union(r), l.aims[:0]
	for h := range l.holdsIn(r) {
		if passes(h) {
			l.aims = append(l.aims, h)
		}
	}
	return l.aims
}

// nearest returns the hold of a kind in a rectangle that is nearest to its middle, or nil.
func (l *linker) nearest(r geom.Rect, ladder bool) (best *hold) {
	l.cell.looked = l.cell.looked.Union(r)
	for h := range l.holdsIn(r) {
		if h.ladder == ladder && (best == nil || h.at.DistSq(r.Center()) < best.at.DistSq(r.Center())) {
			best = h
		}
	}
	return best
}

// neighbour returns the next hold along the floor, or nil.
func (l *linker) neighbour(h *hold, side int) *hold {
	if h.ends[side] != goesOn {
		return nil
	}
	if next := l.nearest(geom.Around(h.next[side], 1.5*snug), false); next != h {
		return next
	}
	return nil
}

// inward returns the hold at which a body is wholly on the floor that ends at another, or the floor's middle.
func (l *linker) inward(end *hold, side int) *hold {
	var passed [16]*hold
	passed[0] = end
	n := 1
	for ; n < len(passed) && math.Abs(passed[n-1].at.X-end.at.X) < 2*l.Body.halfWidth(); n++ {
		passed[n] = l.neighbour(passed[n-1], 1-side)
		if passed[n] == nil {
			break
		}
	}
	return passed[n/2]
}

func (l *linker) add(from, to *hold, move Move, seconds float64, p *plan) {
	d := draft{Link: Link{From: l.index[from], To: -1, Move: move, Along: p == nil, cost: milliseconds(seconds), plan: p}, to: to.at, toLadder: to.ladder}
	if i, ours := l.index[to]; ours {
		d.To = i
	}
	l.cell.links = append(l.cell.links, d)
}

// attempt tries a plan, and adds its link if it ends by a hold that is wanted. Wanted and turns may be nil.
func (l *linker) attempt(from *hold, p plan, floor float64, turns func(geom.Vec) bool, wanted func(*hold) bool) bool {
	if _, ours := l.index[from]; !ours || p.Jump && l.Body.JumpHeight <= 0 || p.Drop && !from.oneWay && !from.ladder {
		return false
	}
	end, ok := l.try(&p, from.pose(), floor, turns, func(at geom.Vec) { l.cell.looked = l.cell.looked.Include(at) })
	if !ok {
		return false
	}
	to := l.nearest(l.Body.beside(end.At), end.Ladder)
	if to == nil || to == from || wanted != nil && !wanted(to) || !l.joins(end, to) {
		return false
	}
	// A walk is better than a short cut through the air, and a ladder than a long fall.
	move, surcharge := Drop, 0.2+max(0, from.at.Y-end.At.Y-1)/l.Body.Speed
	if p.Jump {
		move, surcharge = Jump, surcharge+0.4
	} else if !p.Drop && (p.Hang || from.ladder) && from.at.Y-end.At.Y < 2*Pitch {
		move, surcharge = Climb, 0.1
	}
	l.add(from, to, move, ai.Seconds(int(p.Ticks))+end.At.Dist(to.at)/l.Body.Speed+surcharge, &p)
	return true
}

// joins reports whether a walker that is near a hold gets to it, and keeps its feet on the way.
func (l *linker) joins(now Pose, h *hold) bool {
	var w Walker
	pace := max(1, 0.5/l.Body.Speed, 0.5/cmp.Or(l.Body.ClimbSpeed, 1)) // a crawl would take too long to try
	for range 2 * ai.TickRate {
		in, there := w.Approach(&l.Body, now, h.at, pace)
		if there || now.Airborne || now.Ladder != h.ladder || w.stalled > 2 {
			return there && !now.Airborne && now.Ladder == h.ladder && math.Abs(now.At.Y-h.at.Y) < margin
		}
		now = l.step(now, in)
	}
	return false
}

func (l *linker) fromGround(h *hold) {
	for side := range 2 {
		if next := l.neighbour(h, side); next != nil && (next.at.Y == h.at.Y && !h.isEnd() || l.joins(h.pose(), next)) {
			l.add(h, next, Walk, h.at.Dist(next.at)/l.Body.Speed, nil)
		}
		if h.ends[side] == atBrink {
			// Where an edge is rounded or bevelled, it must go farther before it falls.
			for _, out := range [...]float64{clearOf, Pitch, 3 * Pitch} {
				if l.attempt(h, plan{To: h.at.X + float64(way(side)*out), Plain: true}, h.at.Y-deepestDrop, nil, nil) {
					break
				}
			}
		}
		if h.ends[side] != goesOn {
			l.aimFromEnd(h, side)
			l.aimAtLadders(h, side)
		}
	}
	if h.isEnd() || math.Mod(h.at.X, throughEvery) == 0 {
		l.attempt(h, plan{Drop: true, To: h.at.X}, h.at.Y-deepestDrop, nil, nil)
		over := geom.Rect{Min: h.at.Add(geom.V(-Pitch/2, margin)), Max: h.at.Add(geom.V(Pitch/2, l.Body.JumpHeight+margin))}
		if len(l.find(over, func(above *hold) bool { return above.oneWay })) > 0 {
			l.attempt(h, plan{Jump: true, To: h.at.X}, h.at.Y, nil, func(to *hold) bool { return to.at.Y > h.at.Y+margin })
		}
	}
	l.mount(h)
}

// reach returns how far across a flight can go by the time that it is so much higher.
func (l *linker) reach(jump bool, height float64) float64 {
	rise := 0.0
	if jump {
		rise = l.Body.JumpHeight
	}
	time := l.Body.flightTime(rise, height)
	if time < 0 {
		return math.Inf(-1)
	}
	return min(float64((time+ai.Seconds(2))*l.Body.Speed)+clearOf, farthestAim)
}

// envelope returns where a flight from a hold to one side may be aimed.
func (l *linker) envelope(h *hold, side int) geom.Rect {
	far := max(l.reach(true, -deepestAim), 0) + Pitch
	corner := h.at.Add(geom.V(float64(way(side)*far), l.Body.JumpHeight+margin))
	return geom.Around(corner, 0).Include(h.at.Add(geom.V(float64(-way(side)*far/2), -deepestAim)))
}

// inSight reports whether a place that is far below can be seen from just off a hold. If it cannot, the way to it is
// over whatever is between.
func (l *linker) inSight(h *hold, side int, aim *hold) bool {
	const farBelow = 4 // metres
	if h.at.Y-aim.at.Y < farBelow+l.Body.JumpHeight {
		return true
	}
	head := geom.V(0, l.Body.Box.Max.Y-margin)
	return !l.blocked(h.at.Add(head).Add(geom.V(float64(way(side)*l.Body.halfWidth()), 0)), aim.at.Add(head))
}

// aimFromEnd tries for the ledges in reach from the end of a floor. With none, it tries for the feet of walls, which
// may be beyond something that cannot be stood on.
func (l *linker) aimFromEnd(h *hold, side int) {
	facing, brink := 1-side, h.ends[side] == atBrink
	aims := slices.Clone(l.find(l.envelope(h, side), func(aim *hold) bool {
		return aim != h && aim.isEnd() && math.Abs(aim.at.X-h.at.X) <= l.reach(true, aim.at.Y-h.at.Y)
	}))
	slices.SortStableFunc(aims, func(a, b *hold) int { return cmp.Compare(a.at.DistSq(h.at), b.at.DistSq(h.at)) })
	linked := false
	for _, kind := range [...]ending{atBrink, atWall} {
		tried := 0
		for _, aim := range aims {
			ahead, above := (aim.at.X-h.at.X)*way(side), aim.at.Y > h.at.Y
			across := aim.ends[facing] == kind && (kind == atBrink && ahead > -clearOf || ahead > 2*clearOf && !linked)
			// It goes round the end of a ledge that overhangs its own, or back under its own.
			round := kind == atBrink && brink && aim.ends[side] == atBrink && (above && ahead > -Pitch-clearOf || !above && ahead < clearOf)
			if tried == mostAims || !across && !round || across && !l.inSight(h, side, aim) {
				continue
			}
			tried++
			if across && l.across(h, side, aim) {
				linked = true
			} else if round {
				l.round(h, side, aim)
			}
		}
	}
}

// across tries for the end of a floor that faces the end of another: by a drop if that will do, and else by a jump.
func (l *linker) across(h *hold, side int, aim *hold) bool {
	gap, height := math.Abs(aim.at.X-h.at.X), aim.at.Y-h.at.Y
	if height < margin && gap <= l.reach(false, min(height, 0)) {
		if h.ends[side] == atBrink && l.land(h, plan{}, aim, 1-side) || l.land(h, plan{Drop: true}, aim, 1-side) {
			return true
		}
	}
	back := l.inward(h, side)
	return back != h && math.Abs(aim.at.X-back.at.X) <= l.reach(true, height) && l.land(back, plan{Jump: true}, aim, 1-side) ||
		l.land(h, plan{Jump: true}, aim, 1-side)
}

// land tries a flight onto the end of a floor, from the side on which it ends. It keeps out from under a ledge until
// it is nearly as high.
func (l *linker) land(from *hold, p plan, aim *hold, side int) bool {
	inside := l.inward(aim, side)
	p.Via, p.To = aim.at.X+float64(way(side)*clearOf), inside.at.X
	nearly := aim.at.Y - min(0.3, l.Body.Box.Size().Y/2)
	return l.attempt(from, p, min(aim.at.Y, inside.at.Y, from.at.Y)-margin, func(at geom.Vec) bool { return at.Y >= nearly }, l.between(aim, inside))
}

// between returns a test for the holds of a floor from its end to a little way in.
func (l *linker) between(end, inside *hold) func(*hold) bool {
	return func(h *hold) bool { return geom.Around(end.at, 0).Include(inside.at).Grow(margin).Contains(h.at) }
}

// round tries a flight out past two ledges that end on the same side, and back onto the other.
func (l *linker) round(h *hold, side int, aim *hold) {
	inside, out := l.inward(aim, side), way(side)
	p := plan{Jump: aim.at.Y > h.at.Y, Via: float64(out * (max(float64(out*h.at.X), float64(out*aim.at.X)) + clearOf)), To: inside.at.X}
	nearly := aim.at.Y - min(0.3, l.Body.Box.Size().Y/2)
	turns := func(at geom.Vec) bool {
		if p.Jump {
			return at.Y >= nearly
		}
		return at.Y < h.at.Y-margin
	}
	l.attempt(h, p, min(aim.at.Y, inside.at.Y, h.at.Y)-margin, turns, l.between(aim, inside))
}

// aimFromBeside tries for each ledge from the floors that pass it: up from below, and down through a one-way platform.
func (l *linker) aimFromBeside() {
	area := l.key.rect().Grow(2 * Pitch)
	area.Max.Y += l.Body.JumpHeight
	if slices.ContainsFunc(l.cell.holds, func(h hold) bool { return h.oneWay }) {
		area.Min.Y -= deepestAim
	}
	for _, aim := range slices.Clone(l.find(area, (*hold).isEnd)) {
		for side := range 2 {
			first := aim.at.X + float64(way(side)*clearOf)
			for i := l.cell.from(first - Pitch); aim.ends[side] == atBrink && i < len(l.cell.holds) && l.cell.holds[i].at.X <= first+Pitch; i++ {
				h := &l.cell.holds[i]
				out, height := (h.at.X-first)*way(side), aim.at.Y-h.at.Y
				if h.ladder || h.ends[1-side] != goesOn || out < 0 || out >= Pitch || math.Abs(height) < margin || height < -deepestAim {
					continue
				}
				if height < 0 {
					l.land(h, plan{Drop: true}, aim, side)
				} else if next := l.neighbour(h, 1-side); height <= l.Body.JumpHeight+margin && (next == nil || next.ends[1-side] != atWall) {
					l.land(h, plan{Jump: true}, aim, side)
				}
			}
		}
	}
}

// blocked reports whether a wall that the body heeds lies between two points.
func (m *Map) blocked(from, to geom.Vec) bool {
	way := to.Sub(from)
	cast := physics2d.Cast{From: from, Dir: way.Unit(), Length: way.Len()}
	var buf [8]physics2d.Hit
	return slices.ContainsFunc(m.world.AppendHits(buf[:0], cast, physics2d.Filter{WallsOnly: true, SkipInside: true}), func(h physics2d.Hit) bool {
		return m.heeds(h.Body)
	})
}

// heeds reports whether a body is among the graph's walls.
func (m *Map) heeds(body physics2d.BodyID) bool {
	_, found := slices.BinarySearchFunc(m.listed, body, func(w wall, id physics2d.BodyID) int { return cmp.Compare(w.Body, id) })
	return found
}
