package surface

// This file links ladders: along them, onto them and off them.

import (
	"cmp"
	"math"
	"slices"

	"sightline/physics2d/geom"
)

// leapEvery is how far apart, in metres, a body tries to jump from one ladder to another.
const leapEvery = 1

// mount tries for a ladder that is at a hold: up it, down from its top, or by a jump to its foot.
func (l *linker) mount(h *hold) {
	if l.Body.ClimbSpeed <= 0 {
		return
	}
	column := func(low, high float64) *hold {
		rungs := l.find(geom.Rect{Min: h.at.Add(geom.V(-Pitch/2, low)), Max: h.at.Add(geom.V(Pitch/2, high))}, func(h *hold) bool { return h.ladder })
		if len(rungs) == 0 {
			return nil
		}
		return rungs[0]
	}
	if rung := column(-Pitch-margin, -margin); rung != nil {
		l.attempt(h, plan{To: rung.at.X, Climb: -1, Hang: true}, h.at.Y-1, nil, nil)
	}
	if rung := column(0, Pitch+margin); rung != nil {
		l.attempt(h, plan{To: rung.at.X, Climb: 1, Hang: true}, h.at.Y-1, nil, nil)
	} else if rung = column(0, l.Body.JumpHeight); rung != nil {
		l.attempt(h, plan{Jump: true, To: rung.at.X, Climb: 1, Hang: true}, h.at.Y-margin, nil, nil)
	}
}

// aimAtLadders tries for the nearest ladders to one side of a hold.
func (l *linker) aimAtLadders(h *hold, side int) {
	const most = 3
	if l.Body.ClimbSpeed <= 0 {
		return
	}
	rungs := slices.Clone(l.find(l.envelope(h, side), func(rung *hold) bool {
		ahead := (rung.at.X - h.at.X) * way(side)
		return rung.ladder && ahead > Pitch/2 && ahead <= l.reach(true, rung.at.Y-h.at.Y)+l.Body.halfWidth()
	}))
	slices.SortStableFunc(rungs, func(a, b *hold) int { return cmp.Compare(a.at.DistSq(h.at), b.at.DistSq(h.at)) })
	var tried []float64
	for _, rung := range rungs {
		if len(tried) == most || slices.Contains(tried, rung.at.X) {
			continue
		}
		tried = append(tried, rung.at.X)
		grab := plan{To: rung.at.X, Climb: 1, Hang: true}
		if h.ends[side] == atWall || !l.attempt(h, grab, h.at.Y-deepestAim, nil, nil) {
			grab.Jump = true
			l.attempt(h, grab, h.at.Y-deepestAim, nil, nil)
		}
	}
}

func (l *linker) fromRung(h *hold) {
	var last [2]bool // it is the ladder's lowest rung, or its highest
	for side := range 2 {
		next := l.nearest(geom.Around(h.at.Add(geom.V(0, float64(way(side)*Pitch))), Pitch/2), true)
		last[side] = next == nil || !l.joins(h.pose(), next)
		if !last[side] {
			l.add(h, next, Climb, Pitch/l.Body.ClimbSpeed, nil)
		}
	}
	under := l.nearest(geom.Rect{Min: h.at.Sub(geom.V(Pitch, Pitch)), Max: h.at.Add(geom.V(Pitch, 0))}, false)
	if under != nil || last[0] {
		// It climbs down to a floor, and lets go over a platform that the ladder passes through or at the ladder's foot.
		if !last[0] || under == nil || !l.attempt(h, plan{To: h.at.X, Climb: -1}, h.at.Y-2*Pitch, nil, nil) {
			l.attempt(h, plan{Drop: true, To: h.at.X}, h.at.Y-deepestDrop, nil, nil)
		}
	}
	if last[1] {
		for _, aside := range [...]float64{0, -1, 1} { // something may overhang the middle
			if l.attempt(h, plan{To: h.at.X + float64(aside*l.Body.halfWidth()), Climb: 1}, h.at.Y-margin, nil, nil) {
				break
			}
		}
	}
	for side := range 2 {
		l.leave(h, side, last[0], last[1])
		if last[0] || last[1] || math.Mod(math.Floor(h.at.Y/Pitch), leapEvery/Pitch) == 0 {
			l.aimAtLadders(h, side)
		}
	}
}

// leave tries for the ledges to one side of a rung: those at its height, those too far for a lower rung, and from a
// ladder's ends those beyond them.
func (l *linker) leave(h *hold, side int, lowest, highest bool) {
	const below = 4 // metres
	area := l.envelope(h, side)
	if !lowest {
		area.Min.Y = h.at.Y - below
	}
	if !highest {
		area.Max.Y = h.at.Y
	}
	aims := slices.Clone(l.find(area, func(aim *hold) bool {
		if aim.ends[1-side] != atBrink {
			return false
		}
		ahead, height := (aim.at.X-h.at.X)*way(side), aim.at.Y-h.at.Y
		needed := lowest || height >= -Pitch || ahead > l.reach(true, min(height+3*Pitch, 0))
		return needed && ahead > -l.Body.halfWidth() && ahead <= l.reach(true, height)+l.Body.halfWidth()
	}))
	slices.SortStableFunc(aims, func(a, b *hold) int { return cmp.Compare(a.at.DistSq(h.at), b.at.DistSq(h.at)) })
	for _, aim := range aims[:min(len(aims), mostAims)] {
		if aim.at.Y > h.at.Y || !l.land(h, plan{}, aim, 1-side) && !l.land(h, plan{Drop: true}, aim, 1-side) {
			l.land(h, plan{Jump: true}, aim, 1-side)
		}
	}
}
