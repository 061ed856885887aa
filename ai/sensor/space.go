package sensor

import (
	"cmp"
	"slices"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Space answers the casts and overlaps of sensors. A *physics2d.World is one, and its methods say what each of
// these must do. [NewSpace] makes one from a game's own physics.
type Space interface {
	Has(physics2d.BodyID) bool
	Kind(physics2d.BodyID) physics2d.BodyKind
	Solid(physics2d.BodyID) bool
	Motion(physics2d.BodyID) physics2d.Motion
	Colliders(physics2d.BodyID) []physics2d.Collider
	Bounds(physics2d.BodyID) geom.Rect

	First(physics2d.Cast, physics2d.Filter) (physics2d.Hit, bool)
	AppendHits([]physics2d.Hit, physics2d.Cast, physics2d.Filter) []physics2d.Hit
	Blocked(from, to geom.Vec, f physics2d.Filter) bool
	AppendOverlaps([]physics2d.Part, geom.Shape, geom.Pose, physics2d.Filter) []physics2d.Part
	AppendInRect([]physics2d.Part, geom.Rect, physics2d.Filter) []physics2d.Part
}

// Physics is the least that a game's own physics must answer, in metres and degrees with Y up.
type Physics interface {
	// Body describes a body as it is now. It is false for one that is not in the world.
	Body(physics2d.BodyID) (physics2d.Body, bool)
	// Cast reports each collider that a cast meets, in any order, with its Part, Distance, Point and Normal. A cast
	// has a Shape only if a sensor's settings give it one.
	Cast(c physics2d.Cast, met func(physics2d.Hit))
	// Near reports, in any order, at least every body whose bounds overlap a rectangle.
	Near(r geom.Rect, found func(physics2d.BodyID))
}

// NewSpace returns a Space that asks a game's physics, and applies the filters and the order itself.
func NewSpace(p Physics) Space { return gameSpace{p} }

type gameSpace struct{ game Physics }

func (s gameSpace) body(id physics2d.BodyID) physics2d.Body {
	b, ok := s.game.Body(id)
	if !ok {
		return physics2d.Body{}
	}
	return b
}

func (s gameSpace) Has(id physics2d.BodyID) bool {
	_, ok := s.game.Body(id)
	return ok
}

func (s gameSpace) Kind(id physics2d.BodyID) physics2d.BodyKind        { return s.body(id).Kind }
func (s gameSpace) Solid(id physics2d.BodyID) bool                     { return s.body(id).Solid }
func (s gameSpace) Motion(id physics2d.BodyID) physics2d.Motion        { return s.body(id).Motion }
func (s gameSpace) Colliders(id physics2d.BodyID) []physics2d.Collider { return s.body(id).Colliders }

func (s gameSpace) Bounds(id physics2d.BodyID) geom.Rect {
	b := s.body(id)
	bounds := geom.Around(b.At, 0)
	for i, c := range b.Colliders {
		own := c.Shape.Bounds(b.Compose(c.Offset))
		if i == 0 {
			bounds = own
		}
		bounds = bounds.Union(own)
	}
	return bounds
}

func (s gameSpace) First(c physics2d.Cast, f physics2d.Filter) (physics2d.Hit, bool) {
	if hits := s.AppendHits(nil, c, f); len(hits) > 0 {
		return hits[0], true
	}
	return physics2d.Hit{}, false
}

func (s gameSpace) Blocked(from, to geom.Vec, f physics2d.Filter) bool {
	_, met := s.First(segment(from, to), f)
	return met
}

func (s gameSpace) AppendHits(buf []physics2d.Hit, c physics2d.Cast, f physics2d.Filter) []physics2d.Hit {
	start := len(buf)
	s.game.Cast(c, func(hit physics2d.Hit) {
		b := s.body(hit.Body)
		if f.Selects(hit.Part, &b) && (!hit.Inside || !f.SkipInside) {
			hit.Layer = b.Colliders[hit.Index].Layer
			buf = append(buf, hit)
		}
	})
	slices.SortFunc(buf[start:], func(a, b physics2d.Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Body, b.Body), cmp.Compare(a.Index, b.Index))
	})
	return buf
}

func (s gameSpace) AppendInRect(buf []physics2d.Part, r geom.Rect, f physics2d.Filter) []physics2d.Part {
	var near []physics2d.BodyID
	s.game.Near(r, func(id physics2d.BodyID) { near = append(near, id) })
	slices.Sort(near)
	for _, id := range slices.Compact(near) {
		b := s.body(id)
		for i, c := range b.Colliders {
			part := physics2d.Part{Body: id, Index: int32(i)}
			if f.Selects(part, &b) && c.Shape.Bounds(b.Compose(c.Offset)).Overlaps(r) {
				buf = append(buf, part)
			}
		}
	}
	return buf
}

func (s gameSpace) AppendOverlaps(buf []physics2d.Part, shape geom.Shape, at geom.Pose, f physics2d.Filter) []physics2d.Part {
	const touching = 1e-9 // metres
	for _, part := range s.AppendInRect(nil, shape.Bounds(at).Grow(touching), f) {
		b := s.body(part.Body)
		if b.Colliders[part.Index].Overlaps(b.Pose, shape, at) {
			buf = append(buf, part)
		}
	}
	return buf
}
