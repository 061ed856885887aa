package analysis

// This file lays a map over a side view. A cell has the answer for an intruder whose body covers it, standing on a floor
// or hanging on a ladder that it can get to.

import (
	"context"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/stealth"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/terrain"
	"sightline/scenes"
)

// standing is where the target of a map can be in a side view.
type standing struct {
	ground  *terrain.Terrain
	reached []bool // by place; nil for all
	stance  stealth.Stance
}

// standingOf finds where a target can get to, from its start and from some more points, with the doors as the scene
// works them and with all of them open. It is nil if the target does not fall.
func (c Coverage) standingOf(ctx context.Context, scene *scenes.Scene, like *scenes.Object, more ...geom.Vec) (*standing, error) {
	if !falls(scene, like) {
		return nil, nil
	}
	if like.ID != "" {
		like, _ = object(scene, like.ID) // a point goes where the body can
	} else {
		like = standIn(scene)
	}
	calm, err := undisturbed(scene, like)
	if err != nil {
		return nil, err
	}
	span := 1.0 // seconds, for crates to settle
	if slices.ContainsFunc(calm.Objects, func(o *scenes.Object) bool { return o.BodyKind() == scenes.Kinematic && o.Solid && !o.IsCharacter() }) {
		span = max(usualSpan, min(c.From+c.For, maxSeconds))
	}
	var opening []scenes.Line
	for _, o := range calm.Objects {
		if o.Door != nil {
			opening = append(opening, scenes.Line{At: span, Command: scenes.Command{Open: o.ID}})
		}
	}
	if len(opening) > 0 {
		if calm, err = calm.Set("script", scriptWithout(calm, "\x00", opening...)); err != nil {
			return nil, err
		}
	}
	s := &standing{stance: c.Stance}
	if s.ground, err = terrain.Survey(ctx, sandbox.New(calm, sandbox.Options{Workers: c.Workers}), like, ai.Ticks(span)); err != nil || like.ID == "" {
		return s, err
	}
	all, start := []stealth.Stance{stealth.Walk, stealth.Crouch, stealth.Run}, like.At
	if len(like.Path) > 0 {
		start = geom.V(like.Path[0].X, like.Path[0].Y)
	}
	var starts []int32
	for _, at := range append(more, start) {
		if place, found := s.ground.Under(at, all); found {
			starts = append(starts, place)
		}
	}
	s.reached = s.ground.Reachable(starts, all)
	return s, nil
}

// slack returns how far the target may be from the centre of its cell.
func (s *standing) slack(cell float64) float64 {
	if s == nil {
		return 0
	}
	box := s.ground.Bodies[s.stance].Box
	return max(box.Min.Len(), box.Max.Len()) + cell + surface.Pitch
}

// confine gives each of a map's cells its target, or else puts it out of reach.
func (s *standing) confine(m *Map, walls *physics2d.World) {
	if s == nil {
		return
	}
	m.targets = make([]geom.Vec, len(m.Cells))
	least, g := slices.Repeat([]float64{math.Inf(1)}, len(m.Cells)), m.grid
	s.ground.Spots(s.stance, func(on *surface.Map, spot, place int32) {
		figure, at, ladder := on.Body.Figure(), on.Spots[spot].At, on.Spots[spot].Ladder
		if s.reached != nil && !s.reached[place] || !walls.Fits(&figure, at) {
			return
		}
		box := on.Body.Box
		half := geom.V(max(box.Max.X, surface.Pitch/2, g.Cell/2), max(box.Size().Y, g.Cell)/2)
		middle := at.Add(box.Center())
		for y := math.Ceil((middle.Y-half.Y-g.Min.Y)/g.Cell - 0.5); g.Min.Y+(y+0.5)*g.Cell <= middle.Y+half.Y; y++ {
			for x := math.Ceil((middle.X-half.X-g.Min.X)/g.Cell - 0.5); g.Min.X+(x+0.5)*g.Cell <= middle.X+half.X; x++ {
				centre := g.Min.AddScaled(geom.V(x+0.5, y+0.5), g.Cell)
				i, inside := g.Index(centre)
				// A floor's cells go by X alone, and come before a ladder's.
				target := on.Beside(spot, centre.X).At
				off := math.Abs(at.X-centre.X) + math.Abs(middle.Y-centre.Y)/100
				if ladder {
					off = surface.Pitch + middle.Dist(centre)
				}
				if inside && off < least[i] {
					least[i], m.targets[i] = off, target
				}
			}
		}
	})
	for i := range m.Cells {
		if m.Cells[i].State != Wall && math.IsInf(least[i], 1) {
			m.Cells[i].State = OutOfReach
		}
	}
}

// snap returns where the target stands for a point.
func (s *standing) snap(at geom.Vec) geom.Vec {
	if s != nil {
		if on := s.ground.Map(s.stance); on != nil {
			if place, _, found := on.Under(at); found {
				return rounded(place.At, 3)
			}
		}
	}
	return at
}
