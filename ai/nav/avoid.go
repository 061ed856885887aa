package nav

import (
	"math"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A swerve is a change to the wanted velocity, as a complex factor: X is the share
// kept along it and Y the share turned to its left.
type swerve struct {
	factor geom.Vec
	cost   float64
}

// swerves are the choices, cheapest first. Right costs a little less than left,
// so that two walkers who meet head-on choose sides that fit.
var swerves = func() []swerve {
	var list []swerve
	add := func(degrees, share, cost float64) {
		list = append(list, swerve{geom.Dir(-degrees).Scale(share), cost})
		if degrees > 0 {
			list = append(list, swerve{geom.Dir(degrees).Scale(share), cost + 0.06})
		}
	}
	add(0, 1, 0)
	add(10, 1, 0.04)
	add(22, 1, 0.11)
	add(36, 1, 0.2)
	add(0, 0.65, 0.28)
	add(52, 0.9, 0.33)
	add(70, 0.8, 0.45)
	add(0, 0.3, 0.55)
	add(90, 0.7, 0.62)
	add(0, 0, 0.95)
	add(115, 0.6, 1)
	return list
}()

const (
	lookAhead = 1.5 // seconds
	elbowRoom = 0.2 // share of its radius that a walker likes to keep from others
)

// dodge returns the factor that best trades the wanted velocity against running
// into somebody within horizon seconds. It favours the one in use, to keep to one side.
func dodge(s *stride, ns *neighbours, wanted, current geom.Vec, horizon float64) geom.Vec {
	best, least := geom.V(1, 0), math.Inf(1)
	for i, sw := range swerves {
		if sw.cost >= least {
			continue
		}
		v := wanted.Turn(sw.factor)
		soonest := math.Inf(1)
		for j := range ns.all() {
			soonest = min(soonest, ns.list[j].contact(v, float64(elbowRoom*s.Radius)))
		}
		if i == 0 && soonest >= horizon {
			break
		}
		cost := sw.cost + danger(soonest, horizon)
		if sw.factor.Y*current.Y < 0 {
			cost += 0.25
		}
		if cost < least && sw.factor.Y != 0 {
			cost += danger(s.untilWall(v, wallHorizon), wallHorizon)
		}
		if cost < least {
			best, least = sw.factor, cost
		}
	}
	return best
}

const wallHorizon = 0.35 // seconds

// danger rises from 0, for a contact at the horizon, to more than the cost of any swerve.
func danger(seconds, horizon float64) float64 {
	if seconds >= horizon {
		return 0
	}
	return float64(1.6 * (1 - seconds/horizon))
}

// untilWall returns the seconds before the body meets a wall at velocity v, up to horizon.
func (s *stride) untilWall(v geom.Vec, horizon float64) float64 {
	speed := v.Len()
	cast := physics2d.Cast{From: s.at, Dir: v.Unit(), Length: speed * horizon, Shape: geom.NewCircle(0.9 * s.Radius)}
	if hit, ok := s.m.world.First(cast, physics2d.Filter{WallsOnly: true, SkipInside: true}); ok && speed > 0 {
		return hit.Distance / speed
	}
	return horizon
}
