package sensor_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// plainGame is a game's physics that knows no filters, and answers in an unhelpful order.
type plainGame struct {
	world  *physics2d.World // with every collider on layer 0
	bodies []physics2d.Body
}

func (g plainGame) Body(id physics2d.BodyID) (physics2d.Body, bool) { return g.bodies[id], id > 0 }

func (g plainGame) Cast(c physics2d.Cast, met func(physics2d.Hit)) {
	for _, hit := range slices.Backward(g.world.AppendHits(nil, c, physics2d.Filter{Mask: 1})) {
		met(hit)
	}
}

func (g plainGame) Near(_ geom.Rect, found func(physics2d.BodyID)) {
	for id := len(g.bodies) - 1; id > 0; id-- {
		found(physics2d.BodyID(id))
		found(physics2d.BodyID(id))
	}
}

func TestAGamesSpaceAnswersAsOurOwnWorldDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pose := func() geom.Pose {
		return geom.Pose{At: geom.V(r.Float64()*12, r.Float64()*12), Facing: r.Float64() * 360}
	}
	shapes := []geom.Shape{geom.NewCircle(0.7), geom.NewBox(2, 0.5), geom.NewCapsule(0.3, 1),
		{Kind: geom.Polygon, Points: []geom.Vec{{}, {X: 3}, {X: 3, Y: 3}, {X: 2, Y: 1}}}}
	ours, game := physics2d.NewWorld(), plainGame{physics2d.NewWorld(), make([]physics2d.Body, 1)}
	for id := physics2d.BodyID(1); id <= 30; id++ {
		b := physics2d.Body{Kind: physics2d.BodyKind(r.IntN(3)), Solid: r.IntN(4) > 0, Motion: physics2d.Motion{Pose: pose()}}
		for range 1 + r.IntN(2) {
			offset := geom.Pose{At: geom.V(r.Float64(), r.Float64())}
			b.Colliders = append(b.Colliders, physics2d.Collider{Shape: shapes[r.IntN(4)], Offset: offset, Layer: physics2d.Layer(r.IntN(3)), Height: float64(r.IntN(3))})
		}
		ours.Put(id, b)
		game.bodies = append(game.bodies, b)
		b.Colliders = slices.Clone(b.Colliders)
		for i := range b.Colliders {
			b.Colliders[i].Layer = 0
		}
		game.world.Put(id, b)
	}
	space, found := sensor.NewSpace(game), 0
	for range 2000 {
		f := physics2d.Filter{Mask: physics2d.Mask(r.IntN(8)), Height: float64(r.IntN(3)), SkipInside: r.IntN(2) == 0, WallsOnly: r.IntN(5) == 0, MoversOnly: r.IntN(5) == 0}
		f.Skip[0] = physics2d.BodyID(r.IntN(31))
		at, shape, body := pose(), shapes[r.IntN(4)], physics2d.BodyID(1+r.IntN(30))
		cast := physics2d.Cast{From: at.At, Dir: geom.Dir(at.Facing), Length: 6}
		ask := func(s sensor.Space) []any {
			first, _ := s.First(cast, f)
			return []any{first, s.AppendHits(nil, cast, f), s.Blocked(at.At, geom.V(6, 6), f), s.AppendOverlaps(nil, shape, at, f), s.Kind(body), s.Solid(body)}
		}
		if got, want := ask(space), ask(ours); !reflect.DeepEqual(got, want) {
			t.Fatalf("with %+v:\n%+v\nwant\n%+v", f, got, want)
		}
		if got, want := space.Bounds(body), ours.Bounds(body); got.Min.Dist(want.Min)+got.Max.Dist(want.Max) > 1e-6 {
			t.Fatalf("the bounds are %v, not %v", got, want)
		}
		found += len(ours.AppendOverlaps(nil, shape, at, f))
	}
	if found < 500 {
		t.Errorf("only %d overlaps were found", found)
	}
}
