package play

import (
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// lookout is what one sensor that feeds an alert covers at one time.
type lookout struct {
	agent   string
	at      geom.Vec
	reach   float64
	listens bool
	regions []sensor.Region
}

// timetable has the lookouts at each sample of the rehearsal. Runs are deterministic, so it holds until the player
// disturbs something.
type timetable [][]*lookout

// leg is a part of a stealthy way: a wait, and then a walk.
type leg struct {
	wait   float64
	stance stealth.Stance
	to     geom.Vec
	path   []geom.Vec // its corners, once they are known
}

// sneakTo goes to a place by the way that the agents are least likely to notice, so that whoever the errand is aimed at
// is met undisturbed. It tries small changes to the straight way, and keeps each that is better.
func (p *player) sneakTo(goal geom.Vec, e *errand) bool {
	const tries = 250
	best := []leg{{wait: p.dawdle(), stance: stealth.Walk, to: goal}}
	least, lapses := p.costOf(best, e)
	for try := 0; try < tries && len(lapses) > 0 && p.ctx.Err() == nil && !p.over; try++ {
		way := p.varied(best, lapses[p.random.IntN(len(lapses))], e)
		if cost, left := p.costOf(way, e); cost < least {
			best, least, lapses = way, cost, left
		}
	}
	arrived := false
	for _, l := range best {
		p.wait(l.wait)
		p.take(l.stance)
		arrived = p.goTo(l.to)
	}
	return arrived
}

// lapse is a place at which a way is exposed.
type lapse struct {
	leg int
	at  geom.Vec
}

// varied returns a way that may avoid a lapse: by another wait before it, another stance, or a bend round it.
func (p *player) varied(way []leg, l lapse, e *errand) []leg {
	const mostLegs = 8
	way = slices.Clone(way)
	i, last := l.leg, len(way)-1
	place, stands := p.legs.stand(l.at.AddScaled(p.anyWay(), p.between(1, 9)))
	switch change := p.random.IntN(8); {
	case change < 2:
		way[p.random.IntN(i+1)].wait = max(0, p.between(-3, 14))
	case change < 3:
		// One who is careful never runs, and walks upright into view.
		if stance := stealth.Stance(p.random.IntN(3)); !e.careful || stance != stealth.Run && i < last {
			way[i].stance = stance
		}
	case !stands:
	case change < 6 && len(way) < mostLegs:
		way = slices.Insert(way, i, leg{wait: way[i].wait, stance: way[i].stance, to: place})
		way[i+1].wait, way[i+1].path = max(0, p.between(-8, 8)), nil
	case i < last:
		way[i].to, way[i].path, way[i+1].path = place, nil, nil
	case i > 0:
		way[i-1].to, way[i-1].path, way[i].path = place, nil, nil
	}
	return way
}

// costOf rates a way by its seconds, of which those that are exposed count for far more. It fills in the legs' paths.
func (p *player) costOf(way []leg, e *errand) (cost float64, lapses []lapse) {
	const penalty, beat = 200, float64(sampleEvery) / ai.TickRate
	at, now, goal := p.self.At, ai.Seconds(p.world.Tick()), way[len(way)-1].to
	pass := func(leg int, stance stealth.Stance, moving bool) {
		now, cost = now+beat, cost+beat
		if p.isExposed(at, now, stance, moving, e, at.Dist(goal)) {
			cost, lapses = cost+penalty*beat, append(lapses, lapse{leg, at})
		}
	}
	stance := p.self.Stance
	for i := range way {
		l := &way[i]
		if l.path == nil {
			l.path = p.legs.path(at, l.to)
		}
		stride := p.self.Spec.FullSpeed(l.stance) * beat
		if len(l.path) == 0 || stride < 0.01 {
			return math.Inf(1), nil
		}
		for waited := 0.0; waited < l.wait; waited += beat {
			pass(i, stance, false)
		}
		stance = l.stance
		left := stride
		for _, corner := range l.path {
			for ; at.Dist(corner) >= left && now < ai.Seconds(rehearsal); left = stride {
				at = at.Add(corner.Sub(at).Limit(left))
				pass(i, stance, true)
			}
			at, left = corner, max(left-at.Dist(corner), 0.01)
		}
		now += beat // to slow down
	}
	return cost + penalty*max(0, now-ai.Seconds(rehearsal)), lapses
}

// isExposed reports whether the timetable has the player seen or heard at a place and a time. On the last steps, it
// does not mind being seen by whom it has come for.
func (p *player) isExposed(at geom.Vec, time float64, stance stealth.Stance, moving bool, e *errand, toGo float64) bool {
	const margin, lastSteps = 0.3, 3 // metres
	table, posture, radius := p.level.timetable, p.self.Spec.Stances.Of(stance), p.self.Spec.Radius()+margin
	for _, l := range table[min(ai.Ticks(time)/sampleEvery, len(table)-1)] {
		distance := l.at.Dist(at)
		switch {
		case distance > l.reach+radius:
		case l.listens:
			if moving && distance < posture.Footsteps+margin {
				return true
			}
		case l.agent == e.agent && (toGo < lastSteps || e.careful):
		case slices.ContainsFunc(l.regions, func(r sensor.Region) bool { return p.level.covers(r, at, radius, posture.Height) }):
			return true
		}
	}
	return false
}

func (l *Level) covers(r sensor.Region, at geom.Vec, radius, height float64) bool {
	if !r.Cone {
		return geom.NearestOnSegment(r.From, r.To, at).Dist(at) < r.Radius+radius
	}
	way := at.Sub(r.From)
	distance := way.Len()
	if distance > r.Radius+radius || (math.Abs(geom.Wrap(way.Angle()-r.Facing))-r.Angle/2)*math.Pi/180*distance > radius {
		return false
	}
	return !l.opened.Physics().Blocked(r.From, at, physics2d.Filter{Mask: r.StoppedBy.Mask, Skip: r.StoppedBy.Skip, Height: height})
}
