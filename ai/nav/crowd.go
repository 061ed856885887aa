package nav

import "sightline/physics2d/geom"

// crowd is a walker's dealings with other bodies. It dodges them while that gets
// it anywhere. Held up, it pushes on; held up for longer, it gives way. Walkers
// cannot read each other's minds, so who gives way first goes by the compass:
// those bound the same way then agree, and a whole group backs out of a door.
type crowd struct {
	swerve   geom.Vec // the factor on the wanted velocity, less 1 so that zero means none
	gained   float64  // metres made good since it was last getting on
	stalled  int32    // ticks since then
	yielding int32    // ticks of giving way that are left
	alone    bool     // it found nobody when it last looked, so it looks less often
}

const (
	thinkEvery = 4 // ticks between looks at the neighbours

	// Ticks of being held up.
	settleAfter   = 20
	pushAfter     = 36
	yieldAfter    = 70
	stubbornAfter = 200 // for those with the right of way

	yieldTicks = 50
)

// rightOfWay is an odd bearing, so that no corridor is likely to lie across it.
var rightOfWay = geom.V(0.8, 0.6).Rotate(-7)

// mingle adapts the wanted velocity to the bodies around. left is the length of the path ahead.
func (w *Walker) mingle(s *stride, wanted geom.Vec, left float64) geom.Vec {
	if s.due(thinkEvery) {
		w.think(s, wanted, left)
	}
	if w.Status != Walking {
		return geom.Vec{}
	}
	return wanted.Turn(w.crowd.swerve.Add(geom.V(1, 0)))
}

func (w *Walker) think(s *stride, wanted geom.Vec, left float64) {
	c := &w.crowd
	way, speed := wanted.Unit(), wanted.Len()
	var ns neighbours
	if !c.alone || c.stalled >= settleAfter-thinkEvery || s.due(3*thinkEvery) {
		ahead := min(float64(speed*lookAhead), 10*s.Radius)
		ns.gather(s, s.at.AddScaled(way, ahead/2), float64(ahead/2)+float64(2*s.Radius))
		c.alone = ns.count == 0
	}

	factor := geom.V(1, 0)
	if c.yielding > 0 {
		factor, c.alone = c.giveWay(s, &ns, wanted), false
	} else if c.measure(s, way, speed); c.stalled >= settleAfter && w.settle(s, &ns, left) {
		w.Status = Arrived
	} else if c.stalled >= yieldAfter && c.stalled < yieldAfter+thinkEvery && w.goRound(s, ns.inFront(way, s.Radius)) {
		*c = crowd{}
	} else if c.stalled >= patience(s, way) {
		*c = crowd{}
		if ns.inFront(way, s.Radius/2) != nil || s.clear(s.at, w.Path[0], cutsCorner) {
			c.yielding = yieldTicks + s.whim(yieldTicks)
		} else {
			w.plan(s) // it is a wall that holds it up
		}
	} else if ns.count > 0 && c.stalled < pushAfter {
		horizon := min(lookAhead, max(left-s.Within, s.Radius/4)/speed)
		factor = dodge(s, &ns, wanted, c.swerve, horizon)
	} else if c.stalled >= pushAfter {
		factor = shoulder(&ns, way)
	}
	c.swerve = factor.Sub(geom.V(1, 0))
}

// HeldUp reports whether other bodies have kept the walker from getting on for a good part of a second.
func (w *Walker) HeldUp() bool {
	return w.Status == Walking && !w.Waiting() && (w.crowd.stalled >= pushAfter || w.crowd.yielding > 0)
}

// measure keeps track of whether the walker is getting anywhere.
func (c *crowd) measure(s *stride, way geom.Vec, speed float64) {
	c.gained = max(c.gained+geom.Snap(s.velocity.Dot(way)*thinkEvery/tickRate), -s.Radius)
	switch {
	case c.gained >= min(s.Radius/2, speed/8):
		c.gained, c.stalled = 0, 0
	case s.velocity.Len() > speed/2 && c.stalled >= settleAfter:
		c.stalled++ // it is going round something wide
	default:
		c.stalled += thinkEvery
	}
}

func patience(s *stride, way geom.Vec) int32 {
	if way.Dot(rightOfWay) > 0 {
		return stubbornAfter + int32(s.Body*37%64)
	}
	return yieldAfter
}

// whim is a number below n that varies with the body and the tick, to break ties between walkers.
func (s *stride) whim(n uint32) int32 {
	return int32((uint32(s.Tick)*31 + uint32(s.Body)) * 0x9e3779b1 >> 16 % n)
}

// shoulder pushes on, off the centre of the nearest body in front, so as to slide past it or move it aside.
func shoulder(ns *neighbours, way geom.Vec) geom.Vec {
	for _, n := range ns.all() {
		if n.toward.Dot(way) > 0.7 {
			if way.Cross(n.toward) < -0.1 {
				return geom.Dir(20)
			}
			break
		}
	}
	return geom.Dir(-20)
}

// retreats are the ways to give way, best first: aside, then back.
var retreats = [...]geom.Vec{geom.Dir(-110), geom.Dir(110), geom.Dir(-145), geom.Dir(145), geom.Dir(180)}

// giveWay steps back and aside, for as long as somebody keeps coming.
func (c *crowd) giveWay(s *stride, ns *neighbours, wanted geom.Vec) geom.Vec {
	c.yielding = max(c.yielding-thinkEvery, 0)
	way := wanted.Unit()
	pressed := false
	for _, n := range ns.all() {
		if n.gap < 3*s.Radius && n.toward.Dot(way) > 0.5 {
			pressed = true
			if n.velocity.Dot(way) < -s.Speed/5 {
				c.yielding = max(c.yielding, yieldTicks/2)
			}
		}
	}
	if !pressed {
		return geom.Vec{}
	}
	best, least := geom.Vec{}, 1e9
	for i, factor := range retreats {
		v := wanted.Turn(factor)
		cost := float64(0.1*float64(i)) + danger(s.untilWall(v, wallHorizon), wallHorizon)
		if factor.Y*c.swerve.Y < 0 {
			cost += 0.3
		}
		if cost < least {
			best, least = factor, cost
		}
	}
	return best
}
