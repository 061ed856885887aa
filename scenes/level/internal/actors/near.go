package actors

import (
	"math"
	"slices"

	"sightline/physics2d/geom"
)

// neighbours holds actors by squares whose side is pickUp.
type neighbours map[geom.Vec][]*Actor

func square(p geom.Vec) geom.Vec { return geom.V(math.Floor(p.X/pickUp), math.Floor(p.Y/pickUp)) }

func newNeighbours(actors []*Actor) neighbours {
	n := neighbours{}
	for _, a := range actors {
		if at := square(a.At); len(n[at]) < 16 { // more cannot stand there
			n[at] = append(n[at], a)
		}
	}
	return n
}

// take removes and returns the actor nearest to any of the points, if it is within pickUp.
func (n neighbours) take(points []geom.Vec) *Actor {
	var best *Actor
	least := pickUp
	for _, p := range points {
		for i := range 9 {
			for _, a := range n[square(p).Add(geom.V(float64(i%3-1), float64(i/3-1)))] {
				if d := a.At.Dist(p); d < least {
					best, least = a, d
				}
			}
		}
	}
	if best != nil {
		n[square(best.At)] = slices.DeleteFunc(n[square(best.At)], func(a *Actor) bool { return a == best })
	}
	return best
}
