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
	const (
		fastest = 40 // m/s
		highest = 8  // metres that any slower arc may rise over the straight line
	)
	var best sensor.Noise
	miss := math.Inf(1)
	for _, speed := range [...]float64{12, 20, fastest, 7} { // m/s
		coin := sensor.Noise{Sound: sensor.Thrown, Radius: t.Radius, From: hand, Reach: max(1, ai.Ticks(hand.Dist(t.To)/speed))}
		time := ai.Seconds(coin.Reach)
		if speed < fastest && s.Scene.Gravity*time*time/8 > highest {
			continue
		}
		coin.Launch = geom.V((t.To.X-hand.X)/time, (t.To.Y-hand.Y)/time+float64(s.Scene.Gravity*time/2))
		way, landed := s.AppendFlight(nil, &coin, o.Body)
		at := way[len(way)-1]
		if landed {
			coin.Position, coin.Flight = at.Snap(), len(way)-1
			at = coin.Position
		}
		// Beside the aim is worse than under it.
		if off := math.Abs(at.X-t.To.X) + float64(min(math.Abs(at.Y-t.To.Y), 10)/100); off < miss-0.001 {
			best, miss = coin, off
		}
	}
	if best.Flight > 0 {
		best.Tick = s.Squad.Now + best.Flight
		s.Squad.Noises = append(s.Squad.Noises, best)
	}
}

// AppendFlight appends where a coin is on each tick, from the hand until it lands or has fallen for too long.
func (s *Stage) AppendFlight(way []geom.Vec, n *sensor.Noise, thrower physics2d.BodyID) (_ []geom.Vec, landed bool) {
	const (
		radius  = 0.05 // metres
		longest = 20 * ai.TickRate
	)
	coin := physics2d.Figure{Body: thrower, Box: geom.Around(geom.Vec{}, radius), Gravity: s.Scene.Gravity, MaxSlope: 60, StaticOnly: true}
	walked := physics2d.Walked{At: n.From, Foothold: physics2d.Foothold{Airborne: true, Rise: n.Launch.Y}}
	in := physics2d.Stride{Run: n.Launch.X}
	way = append(way, n.From)
	for tick := 1; tick <= longest && !walked.Landed; tick++ {
		walked = s.Physics.Walk(&coin, walked.At, walked.Foothold, in, ai.Seconds(1))
		way = append(way, walked.At)
		if walked.Blocker != 0 || tick == n.Reach {
			in.Run = 0
		}
	}
	return way, walked.Landed
}
