package sensor

import (
	"cmp"
	"slices"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// ghost is an imagined target in a world of its own, so that casts can meet it
// while the real world stays frozen.
type ghost struct {
	world    *physics2d.World
	placed   physics2d.Collider
	pose     geom.Pose
	identity Identity
	asked    [1]physics2d.Collider
}

// ghostWorld returns a world that holds the imagined target as body 1, or nil
// if the filter would not pass it.
func (p *Pulse) ghostWorld(f physics2d.Filter) *physics2d.World {
	imagined, g := p.question.Imagined, &p.ghost
	if imagined == nil || f.WallsOnly || f.Skip[1] == Ghost || !f.Mask.Has(imagined.Collider.Layer) {
		return nil
	}
	a, b := &g.placed, &imagined.Collider
	same := a.Offset == b.Offset && a.Layer == b.Layer && a.Height == b.Height && a.Shape.Kind == b.Shape.Kind && a.Shape.Radius == b.Shape.Radius &&
		a.Shape.Size == b.Shape.Size && a.Shape.Length == b.Shape.Length && slices.Equal(a.Shape.Points, b.Shape.Points)
	motion := physics2d.Motion{Pose: imagined.Pose}
	if g.world == nil || !same {
		g.world, g.placed = physics2d.NewWorld(), *b
		g.world.Put(1, physics2d.Body{Kind: physics2d.Kinematic, Motion: motion, Colliders: []physics2d.Collider{*b}})
	} else if g.pose != imagined.Pose {
		g.world.Place(1, motion)
	}
	g.pose = imagined.Pose
	return g.world
}

// own makes a filter skip the agent. Of the caller's two skipped bodies, one is kept.
func (p *Pulse) own(f physics2d.Filter) physics2d.Filter {
	p.casts++
	if f.Skip[0] != p.agent.Body {
		f.Skip = [2]physics2d.BodyID{p.agent.Body, cmp.Or(f.Skip[0], f.Skip[1])}
	}
	return f
}

func (p *Pulse) castGhost(c physics2d.Cast, f physics2d.Filter) (physics2d.Hit, bool) {
	w := p.ghostWorld(f)
	if w == nil {
		return physics2d.Hit{}, false
	}
	f.Skip = [2]physics2d.BodyID{}
	hit, ok := w.First(c, f)
	hit.Body = Ghost
	return hit, ok
}

// First returns the first thing that a cast meets. As in every query of a
// Pulse, the agent's own colliders are left out; the filter may skip one more body.
func (p *Pulse) First(c physics2d.Cast, f physics2d.Filter) (physics2d.Hit, bool) {
	f = p.own(f)
	hit, ok := p.space.First(c, f)
	if imagined, met := p.castGhost(c, f); met && (!ok || imagined.Distance < hit.Distance) {
		return imagined, true
	}
	return hit, ok
}

// Hits returns all that a cast meets, by distance and then by id. The slice is
// valid until the next call.
func (p *Pulse) Hits(c physics2d.Cast, f physics2d.Filter) []physics2d.Hit {
	f = p.own(f)
	p.hits = p.space.AppendHits(p.hits[:0], c, f)
	if imagined, met := p.castGhost(c, f); met {
		at := len(p.hits)
		for at > 0 && p.hits[at-1].Distance > imagined.Distance {
			at--
		}
		p.hits = slices.Insert(p.hits, at, imagined)
	}
	return p.hits
}

// firstOn returns the first of [Pulse.Hits] that is on one body.
func (p *Pulse) firstOn(body physics2d.BodyID, c physics2d.Cast, f physics2d.Filter) (physics2d.Hit, bool) {
	if world, ours := p.space.(*physics2d.World); ours && !p.imagines(body) {
		return world.FirstOn(body, c, p.own(f))
	}
	for _, hit := range p.Hits(c, f) {
		if hit.Body == body {
			return hit, true
		}
	}
	return physics2d.Hit{}, false
}

// Blocked reports whether anything lies on a straight line.
func (p *Pulse) Blocked(from, to geom.Vec, f physics2d.Filter) bool {
	f = p.own(f)
	if p.space.Blocked(from, to, f) {
		return true
	}
	if p.question.Imagined == nil {
		return false
	}
	_, met := p.castGhost(segment(from, to), f)
	return met
}

// Overlaps returns the colliders that touch a shape, by id. The slice is valid
// until the next call.
func (p *Pulse) Overlaps(shape geom.Shape, at geom.Pose, f physics2d.Filter) []physics2d.Part {
	f = p.own(f)
	p.parts = p.space.AppendOverlaps(p.parts[:0], shape, at, f)
	if w := p.ghostWorld(f); w != nil {
		real := len(p.parts)
		f.Skip = [2]physics2d.BodyID{}
		p.parts = w.AppendOverlaps(p.parts, shape, at, f)
		if len(p.parts) > real {
			p.parts[real].Body = Ghost
		}
	}
	return p.parts
}

// segment returns the ray between two points.
func segment(from, to geom.Vec) physics2d.Cast {
	way := to.Sub(from)
	return physics2d.Cast{From: from, Dir: way.Unit(), Length: way.Len()}
}

// nearestPoint returns the point of a body, on some layers, that is nearest to another.
func (p *Pulse) nearestPoint(body physics2d.BodyID, layers physics2d.Mask, to geom.Vec) geom.Vec {
	return physics2d.NearestOn(p.Colliders(body), p.Motion(body).Pose, to, func(c *physics2d.Collider) bool { return layers.Has(c.Layer) })
}
