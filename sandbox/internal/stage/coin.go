package stage

import (
	"math"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// lob throws a coin in a side view. It flies in an arc to the aim, or to a wall on the way, and falls from there. Of a
// few arcs, the thrower takes the first that gets there, or else the one that lands nearest. A coin that falls out of
// the level makes no noise.
func (s *Stage) lob(o *Object, t *scenes.Throw) {
	figure := s.Squad.Figure(&o.Agent, o.Stance)
	hand := o.At.Add(figure.Box.Center())
	coin := sensor.Noise{Sound: sensor.Thrown, Radius: t.Radius, From: hand}
	miss := math.Inf(1)
	for _, speed := range [...]float64{12, 20, 40, 7} { // m/s
		at, flight := s.flight(o.Body, hand, t.To, max(1, ai.Ticks(hand.Dist(t.To)/speed)))
		// Beside the aim is worse than under it.
		if off := math.Abs(at.X-t.To.X) + float64(min(math.Abs(at.Y-t.To.Y), 10)/100); off < miss-0.001 {
			coin.Position, coin.Flight, miss = at, flight, off
		}
	}
	if coin.Flight > 0 {
		coin.Tick = s.Squad.Now + coin.Flight
		s.Squad.Noises = append(s.Squad.Noises, coin)
	}
}

// flight returns where a coin that is thrown to reach a point in so many ticks lands, and after how many. That is 0
// if it never does.
func (s *Stage) flight(thrower physics2d.BodyID, at, to geom.Vec, ticks int) (geom.Vec, int) {
	const (
		radius  = 0.05 // metres
		longest = 20 * ai.TickRate
	)
	time := ai.Seconds(ticks)
	coin := physics2d.Figure{Body: thrower, Box: geom.Around(geom.Vec{}, radius), Gravity: s.Scene.Gravity, MaxSlope: 60, StaticOnly: true}
	hold := physics2d.Foothold{Airborne: true, Rise: (to.Y-at.Y)/time + float64(coin.Gravity*time/2)}
	in := physics2d.Stride{Run: (to.X - at.X) / time}
	for tick := 1; tick <= longest; tick++ {
		walked := s.Physics.Walk(&coin, at, hold, in, ai.Seconds(1))
		if at, hold = walked.At, walked.Foothold; walked.Landed {
			return at.Snap(), tick
		}
		if walked.Blocker != 0 || tick == ticks {
			in.Run = 0
		}
	}
	return at, 0
}
