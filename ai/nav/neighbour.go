package nav

import (
	"math"

	"sightline/ai/nav/internal/outline"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A neighbour is a round body, or one side of a body that is not round, placed
// relative to the walker and inflated by the walker's radius.
type neighbour struct {
	body     physics2d.BodyID
	a, b     geom.Vec
	radius   float64
	velocity geom.Vec
	toward   geom.Vec // unit, to its nearest point
	gap      float64  // negative when they overlap
	known    bool     // rather than only felt
}

// neighbours keeps the nearest few.
type neighbours struct {
	list  [8]neighbour
	count int
}

func (ns *neighbours) all() []neighbour { return ns.list[:ns.count] }

// inFront returns the nearest neighbour on the side that way points to, if its gap is less than within.
func (ns *neighbours) inFront(way geom.Vec, within float64) *neighbour {
	for i := range ns.all() {
		if n := &ns.list[i]; n.gap < within && n.toward.Dot(way) > 0 {
			return n
		}
	}
	return nil
}

const touching = 0.001 // metres

// gather finds the solid, movable bodies within reach of centre that the walker knows of or touches.
func (ns *neighbours) gather(s *stride, centre geom.Vec, reach float64) {
	world := s.m.world
	var buf [48]physics2d.Part
	filter := physics2d.Filter{MoversOnly: true, Skip: [2]physics2d.BodyID{s.Body}}
	for _, part := range world.AppendInRect(buf[:0], geom.Around(centre, reach), filter) {
		known := s.Avoids != nil && s.Avoids(part.Body)
		motion, collider := world.Motion(part.Body), &world.Colliders(part.Body)[part.Index]
		n := neighbour{body: part.Body, velocity: motion.Velocity, known: known}
		if collider.Shape.Kind == geom.Circle && collider.Offset.At.IsZero() {
			n.a = motion.At.Sub(s.at)
			n.b, n.radius = n.a, collider.Shape.Radius+s.Radius
			ns.add(n)
			continue
		}
		loop, thickness := outline.Loop(*collider, motion.Pose)
		for i, p := range loop[:len(loop)-1] {
			n.a, n.b, n.radius = p.Sub(s.at), loop[i+1].Sub(s.at), thickness+s.Radius
			if n.a.Cross(n.b) <= 0 { // the side faces the walker
				ns.add(n)
			}
		}
	}
}

func (ns *neighbours) add(n neighbour) {
	nearest := geom.NearestOnSegment(n.a, n.b, geom.Vec{})
	n.gap = nearest.Len() - n.radius
	if !n.known && n.gap > touching {
		return
	}
	n.toward = nearest.Unit()
	i := ns.count
	if i == len(ns.list) {
		i--
		if ns.list[i].gap <= n.gap {
			return
		}
	} else {
		ns.count++
	}
	for ; i > 0 && ns.list[i-1].gap > n.gap; i-- {
		ns.list[i] = ns.list[i-1]
	}
	ns.list[i] = n
}

// contact returns the seconds until a walker at velocity v comes within room of n, or infinity.
func (n *neighbour) contact(v geom.Vec, room float64) float64 {
	v = v.Sub(n.velocity)
	if n.gap <= room {
		// Already that near: what counts is closing in, and the more slowly the less.
		if closing := v.Dot(n.toward); closing > 1e-6 {
			return (max(n.gap, 0) + float64(room/2)) / closing
		}
		return math.Inf(1)
	}
	radius := n.radius + room
	t := reachDisc(n.a, radius, v)
	if n.a == n.b {
		return t
	}
	t = min(t, reachDisc(n.b, radius, v))
	side := n.b.Sub(n.a)
	inward := side.Perp().Unit()
	if closing, depth := v.Dot(inward), n.a.Dot(inward)-radius; closing > 0 && depth >= 0 {
		if along := v.Scale(depth / closing).Sub(n.a).Dot(side); along >= 0 && along <= side.LenSq() {
			return min(t, depth/closing)
		}
	}
	return t
}

func reachDisc(centre geom.Vec, radius float64, v geom.Vec) float64 {
	closing, outside := v.Dot(centre), centre.LenSq()-float64(radius*radius)
	disc := float64(closing*closing) - float64(v.LenSq()*outside)
	if closing <= 0 || disc <= 0 {
		return math.Inf(1)
	}
	return outside / (closing + math.Sqrt(disc))
}
