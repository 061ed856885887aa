package play

import (
	"math"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/internal/hunt/internal/detect"
)

func (p *player) standStill(*errand) { p.wait(max(p.level.plainSeconds()/3, 6)) }

// stayAway leaves the agents to their rounds.
func (p *player) stayAway(*errand) {
	p.do(scenes.Command{Remove: p.self.Spec.ID})
	p.legs = nil
	p.wait(p.level.plainSeconds())
}

// roam goes somewhere, and there throws a coin, makes a noise or hugs the wall.
func (p *player) roam(e *errand) {
	p.setOff()
	if !p.goTo(p.pick(e.places)) {
		return
	}
	switch p.random.IntN(3) {
	case 0:
		to := p.self.At.AddScaled(p.anyWay(), p.between(2, 8))
		p.do(scenes.Command{Throw: &scenes.Throw{Object: p.self.Spec.ID, To: geom.V(math.Round(to.X), math.Round(to.Y)), Radius: 8}})
	case 1:
		p.makeNoise()
	}
	p.hugWall(p.between(2, 8))
}

// hugWall slides along the nearest wall, and round its corners.
func (p *player) hugWall(seconds float64) {
	const clearance = 0.08 // metres
	hand := float64(2*p.random.IntN(2) - 1)
	p.during(seconds, func() bool {
		if !p.every(0.1) {
			return true
		}
		wall, ok := p.frame.Physics().Nearest(p.self.At, 4, physics2d.Filter{WallsOnly: true})
		p.drive(wall.Normal.Perp().Scale(hand).AddScaled(wall.Normal, 3*(p.self.Spec.Radius()+clearance-wall.Distance)).Unit())
		return ok
	})
	p.wait(1)
}

// loiter stands at a place, such as a doorway or the far side of a doubtful wall, until the patrols have come round.
func (p *player) loiter(e *errand) {
	if !p.sneakTo(p.pick(e.places), e) {
		return
	}
	p.take(stealth.Walk)
	p.wait(p.between(6, 20))
	if p.oneIn(2) {
		p.makeNoise()
		p.wait(5)
	}
}

// peep stands behind a slit, and keeps in line with any eye that is on its other side.
func (p *player) peep(e *errand) {
	post := p.pick(e.places)
	if !p.sneakTo(post, e) {
		return
	}
	p.take(stealth.Walk)
	goal, noisy := post, p.oneIn(3)
	p.during(25, func() bool {
		if p.every(0.1) {
			goal = p.inLine(e.focus, post)
		}
		if noisy && p.every(4) {
			p.makeNoise()
		}
		return p.toward(goal) != noWay
	})
}

// inLine returns the place near a post from which some agent can be seen through a slit, or else the post.
func (p *player) inLine(slit, post geom.Vec) geom.Vec {
	for _, w := range p.level.watchers {
		o, _ := p.frame.Object(w.body)
		if !o.InWorld() || o.At.Dist(slit) > w.sight || slit.Sub(o.At).Dot(post.Sub(slit)) < 0 {
			continue
		}
		if place, ok := beyond(p.frame, p.legs, o, slit); ok && place.Dist(post) < 2 {
			return place
		}
	}
	return post
}

// beyond returns the first place past a slit at which a body can stand in an agent's line of sight.
func beyond(f sandbox.Frame, body legs, o sandbox.Object, slit geom.Vec) (geom.Vec, bool) {
	way, walls := slit.Sub(o.At).Unit(), physics2d.Filter{WallsOnly: true, SkipInside: true, Height: 1.5, Skip: [2]physics2d.BodyID{o.Body}}
	const aside = 0.3 // metres; a body that is this far off the line still has a part on it
	best, least := geom.Vec{}, aside
	for past := 0.5; past < 2 && least > 0.01; past += 0.25 {
		place := slit.AddScaled(way, past)
		if f.Physics().Blocked(o.At, place, walls) {
			break
		}
		free, ok := body.stand(place)
		if off := math.Abs(way.Cross(free.Sub(place))); ok && free.Dist(place) < 0.4 && off < least {
			best, least = free, off
		}
	}
	return best, least < aside
}

// regionOf returns one of the places that an errand's sensor reaches now.
func (p *player) regionOf(o sandbox.Object, e *errand) (sensor.Region, bool) {
	regions := p.frame.AppendRegions(nil, new(sensor.Controller), o, e.sensor)
	if len(regions) == 0 {
		return sensor.Region{}, false
	}
	return regions[p.random.IntN(len(regions))], true
}

// approach steps into a sensor's view with care, and stands there.
func (p *player) approach(e *errand) {
	if p.sneakTo(p.pick(e.places), e) {
		p.take(stealth.Walk)
		p.wait(p.between(3, 12))
	}
}

// cross sprints through a sensor, to and fro, timed to be in its middle halfway between two pulses.
func (p *player) cross(e *errand) {
	for try := 0; try < 8 && !p.over; try++ {
		o, ok := p.agent(e)
		if !ok || o.Mind.Intent().Hunting {
			return
		}
		start, middle, ok := p.runUp(o, e)
		if !ok || !p.sneakTo(start, &errand{}) {
			continue
		}
		p.take(stealth.Run)
		first, period := o.Spec.Rig.Sensors[e.sensor].Schedule(e.agent)
		const gettingUp = 2 // ticks lost in getting up to speed
		takes := ai.Ticks(p.self.At.Dist(middle)/max(p.self.Spec.FullSpeed(stealth.Run), 0.1)) + gettingUp
		p.during(ai.Seconds(period), func() bool { return (p.world.Tick()+takes-first)%max(period, 1) != period/2 })
		p.drive(middle.Sub(p.self.At).Unit())
		p.during(ai.Seconds(2*takes), func() bool { return true })
		p.wait(ai.Seconds(period))
		p.hurry = true
	}
}

// runUp returns a place beside a sensor, on the player's side if it can, with a clear run through a point in its middle.
func (p *player) runUp(o sandbox.Object, e *errand) (start, middle geom.Vec, ok bool) {
	for range 12 {
		region, ok := p.regionOf(o, e)
		if !ok {
			break
		}
		from, to := detect.Axis(region)
		side, half := to.Sub(from).Unit().Perp(), region.Radius
		middle = from.Lerp(to, p.between(0.05, 0.95))
		if region.Cone {
			middle = from.Add(to.Sub(from).Limit(p.between(0.1, 1)))
			half = middle.Dist(region.From) * geom.Sin(region.Angle/2) / max(geom.Cos(region.Angle/2), 0.2)
		} else if from == to {
			side = p.anyWay()
		}
		if p.level.isSide() {
			side = geom.V(1, 0)
			half += p.between(0, 2) // a slanted sensor is wider along the floor
		}
		if side.Dot(p.self.At.Sub(middle)) < 0 {
			side = side.Neg()
		}
		run := side.Scale(half + p.self.Spec.Radius() + p.between(0.4, 1.2))
		if start, ok := p.legs.lane(middle.Add(run), middle.Sub(run)); ok && p.level.reaches(start) {
			if p.level.isSide() {
				middle.Y = start.Y
			}
			return start, middle, true
		}
	}
	return start, middle, false
}

// tease goes toward an agent until its tier rises, and backs off until that falls, again and again. At other times it
// stands and makes a noise in place of each step.
func (p *player) tease(e *errand) {
	o, ok := p.agent(e)
	if !ok {
		return
	}
	if p.oneIn(3) {
		if p.sneakTo(o.At.AddScaled(geom.Dir(o.Facing+p.between(120, 240)), p.between(3, 6)), &errand{}) {
			p.during(10, func() bool {
				if p.every(1.2) {
					p.makeNoise()
				}
				return true
			})
		}
		return
	}
	goal := p.pick(e.places)
	p.sneakTo(goal.AddScaled(p.anyWay(), 5), &errand{})
	trail := []geom.Vec{p.self.At}
	for range 12 {
		low := o.Alert.Tier
		p.during(40, func() bool {
			if p.self.At.Dist(trail[len(trail)-1]) > 1 {
				trail = append(trail, p.self.At)
			}
			return p.toward(goal) != noWay && o.Alert.Tier <= low && low < alert.Combat
		})
		high := o.Alert.Tier
		p.take(stealth.Walk)
		p.during(3, func() bool {
			p.toward(trail[max(0, len(trail)-3)])
			if !o.Alert.Found {
				p.drive(geom.Vec{})
			}
			return o.Alert.Tier >= high
		})
		if o.Alert.Tier >= high || p.world.Tick() > 3*runLength {
			return
		}
	}
}

// bait stands just past an agent's leash, where it can be seen from home.
func (p *player) bait(e *errand) {
	o, ok := p.agent(e)
	if !ok || !p.sneakTo(p.pick(e.places), e) {
		return
	}
	p.take(stealth.Walk)
	calm := 0
	p.during(90, func() bool {
		calm++
		if o.Alert.Tier > alert.Unaware || o.Leash.Returning {
			calm = 0
		}
		return calm < 12*ai.TickRate
	})
}

// kite hurts an agent, or shows itself to it, and leads it off, hurting it on the way.
func (p *player) kite(e *errand) {
	p.setOff()
	o, ok := p.agent(e)
	if !ok {
		return
	}
	p.during(60, func() bool {
		return o.InWorld() && o.Alert.Tier < alert.Combat && !p.canHit(o) && p.toward(o.At) == onTheWay
	})
	p.take(stealth.Run)
	for range 2 {
		goal := p.pick(e.places)
		p.during(p.between(3, 10), func() bool {
			if p.canHit(o) && p.spares(o) {
				p.hit(o)
			}
			return p.toward(goal) == onTheWay
		})
		p.snipe(o, p.between(1, 6))
	}
}

// spares reports whether an object would live through a hit. The dead show no faults.
func (p *player) spares(o sandbox.Object) bool {
	return o.Spec.Health == scenes.Unlimited || o.Health > p.self.Spec.Attack.Damage
}

// camp goes where some agent cannot follow, and from there hurts whoever it can.
func (p *player) camp(e *errand) {
	o, ok := p.agent(e)
	if !ok {
		return
	}
	refuge, arrived := p.pick(e.places), false
	if p.oneIn(4) || e.lures {
		p.setOff()
		p.during(60, func() bool {
			return o.InWorld() && o.Alert.Tier < alert.Alert && !p.canHit(o) && p.toward(o.At) == onTheWay
		})
		if p.canHit(o) && p.spares(o) {
			p.hit(o)
		}
		p.take(stealth.Run)
		arrived = p.goTo(refuge)
	} else {
		arrived = p.sneakTo(refuge, e)
	}
	if arrived {
		p.take(stealth.Walk)
		if !p.canHit(o) {
			p.makeNoise()
		}
		p.snipe(o, 25)
	}
}

// snipe stands still, and hurts an agent every few seconds.
func (p *player) snipe(o sandbox.Object, seconds float64) {
	const pause = 3 * ai.TickRate
	p.drive(geom.Vec{})
	next := 0
	p.during(seconds, func() bool {
		if p.world.Tick() >= next && p.canHit(o) && p.spares(o) {
			p.hit(o)
			next = p.world.Tick() + pause
		}
		return true
	})
}

// rival vies for an agent's attention with another of its enemies: it stands by that one, and shifts about.
func (p *player) rival(e *errand) {
	p.setOff()
	o, ok := p.agent(e)
	beside := p.pick(e.places)
	if !ok || !p.goTo(beside.AddScaled(p.anyWay(), p.between(1, 2))) {
		return
	}
	p.take(stealth.Walk)
	goal, fights := p.self.At, p.oneIn(2)
	p.during(20, func() bool {
		if p.every(1.5) {
			goal = beside.AddScaled(p.anyWay(), p.between(1, 2))
		}
		if fights && o.Target != p.self.Entity() && p.canHit(o) && p.spares(o) {
			p.hit(o)
		}
		return p.toward(goal) != noWay
	})
}
