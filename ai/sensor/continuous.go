package sensor

// A continuous cast is tried on every tick, and between ticks too wherever a body or the cast has moved far enough
// to slip across. What it meets waits for the next pulse.

import (
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/gizmo"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Vigil is what a continuous sensor keeps between pulses.
type Vigil struct {
	Crossed []Signal  // since the last pulse
	Pose    geom.Pose // of the agent when it last looked
	Next    int       // the tick after that; 0 if it never has
}

// keepWatch runs a continuous sensor on a tick on which it does not pulse.
func (c *Controller) keepWatch(w *World, a Agent, sensor int) {
	p := c.begin(w, a, sensor)
	p.preview = true // it writes no outputs
	p.guard(func() { p.config.update(p) })
	p.keepVigil(p.result.Signals)
	c.report.Touched = true
}

func (p *Pulse) keepVigil(crossed []Signal) {
	if len(p.reading.Vigil) == 0 {
		p.reading.Vigil = []Vigil{{}}
	}
	v := &p.reading.Vigil[0]
	v.Crossed, v.Pose, v.Next = append(v.Crossed[:0], crossed...), p.pose, p.world.Tick+1
}

// addCrossings adds to a cast's result what has crossed it since the last pulse. legs gives the cast for p.pose.
func (b *Beam) addCrossings(p *Pulse, reach float64, legs func() []physics2d.Cast) {
	if !b.Continuous || p.question.Imagined != nil || len(p.reading.Vigil) == 0 {
		return
	}
	vigil, standing := &p.reading.Vigil[0], len(p.result.Signals)
	for _, signal := range vigil.Crossed {
		p.Detect(signal)
	}
	if vigil.Next == p.world.Tick {
		b.sweepTick(p, vigil.Pose, reach, legs)
	}
	target, explaining := p.Explained()
	i := slices.IndexFunc(p.result.Signals, func(s Signal) bool { return s.Entity.Body() == target })
	if explaining && i >= standing {
		point := gizmo.Gizmo{Kind: gizmo.Point, Tone: gizmo.Detected, From: p.result.Signals[i].Point}
		p.Gate(Gate{Name: "crossed", Passed: true, Gizmos: []gizmo.Gizmo{point},
			Text: p.Identity(target).ID + " crossed the cast since the pulse before, and the cast is continuous"})
	}
}

// sweepTick looks for bodies that crossed the cast during the last tick, in which the agent came from a pose.
func (b *Beam) sweepTick(p *Pulse, from geom.Pose, reach float64, legs func() []physics2d.Cast) {
	const fastest = 100 // m/s; a faster move is a jump, which crosses nothing
	now := p.pose
	defer func() { p.pose = now }()
	if p.Motion(p.agent.Body).Velocity.IsZero() && from.At != now.At {
		return // it was put there
	}
	turn := geom.Wrap(now.Facing - from.Facing)
	if p.self.Mirrors {
		from.Facing, turn = now.Facing, 0 // a flip passes through nothing
	}
	near := geom.Around(now.At, reach+now.At.Dist(from.At)+ai.Seconds(fastest))
	p.parts = p.space.AppendInRect(p.parts[:0], near, p.own(physics2d.Filter{Mask: b.Detects, Height: b.Height}))
	for _, part := range slices.Clone(p.parts) {
		motion := p.Motion(part.Body)
		moved, bounds := motion.Velocity.Scale(ai.Seconds(1)), p.bounds(part.Body)
		swing := float64(math.Abs(turn) * math.Pi / 180 * min(reach, now.At.Dist(bounds.Center())+bounds.Size().Len()))
		steps := stepsAcross(&p.Colliders(part.Body)[part.Index].Shape, moved.Dist(now.At.Sub(from.At))+swing)
		for i := 1; i < steps; i++ {
			share := float64(i) / float64(steps)
			p.pose = geom.Pose{At: from.At.Lerp(now.At, share), Facing: from.Facing + float64(turn*share)}
			if b.meetsEarlier(p, part, moved.Scale(1-share), legs()) {
				break
			}
		}
	}
}

// stepsAcross returns in how many steps to cover a distance, so as not to step over a shape.
func stepsAcross(shape *geom.Shape, distance float64) int {
	const (
		thinnest = 0.01 // metres
		most     = 256
	)
	step := max(shape.Radius, min(shape.Size.X, shape.Size.Y)/2, thinnest) / 2
	return int(min(math.Ceil(distance/step), most))
}

// meetsEarlier detects a part if the cast met it when it still had a way to go. Moving the cast forward by that way
// is the same as moving the part back.
func (b *Beam) meetsEarlier(p *Pulse, part physics2d.Part, way geom.Vec, legs []physics2d.Cast) bool {
	travelled := 0.0
	for _, leg := range legs {
		open := math.Inf(1)
		walls := b.query()
		walls.Mask, walls.Skip[1] = b.ObstructedBy, part.Body
		for _, hit := range p.Hits(leg, walls) {
			if !p.overlooks(&b.Filter, hit.Part) && b.heeds(p, hit) {
				open = hit.Distance
				break
			}
		}
		leg.From = leg.From.Add(way)
		for _, hit := range p.Hits(leg, b.query()) {
			if hit.Part == part && hit.Distance <= open && b.heeds(p, hit) {
				hit.Distance, hit.Point = hit.Distance+travelled, hit.Point.Sub(way)
				b.detect(p, hit)
				return true
			}
		}
		if !math.IsInf(open, 1) {
			break
		}
		travelled += leg.Length
	}
	return false
}
