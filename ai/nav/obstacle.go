package nav

import (
	"math"
	"slices"
	"sync/atomic"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A corner is a point just outside a wall's inflated outline, at which a taut
// path may bend. A rounded corner of the outline is a few of these in a row, on
// a polygon drawn round the arc.
type corner struct {
	at      geom.Vec
	tangent geom.Vec // unit; the way of a path that keeps the wall on its left
	slope   float64  // a taut path comes and goes within this slope of the tangent
	reach   float64  // to where the polygon's sides touch the arc
	slack   float64  // how far the polygon stands out from the true outline
	id      int32    // indexes a search's scratch; depends on history, so it orders nothing
	views   [2]atomic.Pointer[band]
}

// A turn is a corner taken one way round: side 0 along its tangent, side 1 against it.
type turn struct {
	*corner
	side int32
}

func (t turn) heading() geom.Vec {
	if t.side == 0 {
		return t.tangent
	}
	return t.tangent.Neg()
}

// sides reports which ways round the corner suit travel by step, into it or out
// of it. A path's own ends are loose: they may lie between the polygon and the arc.
func (c *corner) sides(step geom.Vec, loose bool) [2]bool {
	v := step.Unturn(c.tangent)
	limit := float64(c.slope * math.Abs(v.X))
	if loose {
		limit += c.slack
	}
	if math.Abs(v.Y) > limit {
		return [2]bool{}
	}
	near := loose && math.Abs(v.X) <= c.reach
	return [2]bool{v.X >= 0 || near, v.X < 0 || near}
}

// A stretch is a few consecutive sides of one collider, so that a long outline
// can be passed over piece by piece.
type stretch struct {
	chain     []geom.Vec // at least two points, which coincide for a circle
	thickness float64    // the collider's own radius round the chain
	corners   []corner
	centre    geom.Vec
	radius    float64 // round centre; holds the inflated chain and the corners
}

const stretchSides = 12

// bounds returns those of the chain, with no thickness.
func (s *stretch) bounds() geom.Rect {
	bounds := geom.Around(s.chain[0], 0)
	for _, p := range s.chain {
		bounds = bounds.Include(p)
	}
	return bounds
}

// outline returns the collider as a closed anticlockwise loop and a thickness
// round it. A polyline's loop runs there and back.
func outline(c physics2d.Collider, body geom.Pose) (loop []geom.Vec, thickness float64) {
	pose := body.Compose(c.Offset)
	switch c.Shape.Kind {
	case geom.Polygon, geom.Polyline:
		loop = c.Shape.AppendOutline(nil, pose, 0)
	default:
		var core []geom.Vec
		core, thickness = c.Shape.Core(new([4]geom.Vec))
		for _, v := range core {
			loop = append(loop, pose.ToWorld(v))
		}
	}
	if c.Shape.Kind == geom.Polyline {
		for i := len(loop) - 2; i > 0; i-- {
			loop = append(loop, loop[i])
		}
	}
	loop = slices.Compact(loop)
	if n := len(loop); n > 1 && loop[0] == loop[n-1] {
		loop = loop[:n-1]
	}
	return loop, thickness
}

// trace builds the stretches of one collider.
func (g *graph) trace(part physics2d.Part) []stretch {
	loop, thickness := outline(g.world.Colliders(part.Body)[part.Index], g.world.Motion(part.Body).Pose)
	n := len(loop)
	loop = append(loop, loop[0])
	var stretches []stretch
	for first := 0; first < n; first += stretchSides {
		last := min(first+stretchSides, n)
		s := stretch{chain: loop[first : last+1], thickness: thickness}
		for i := first; i < last; i++ {
			s.corners = g.appendCorners(s.corners, loop[(i+n-1)%n], loop[i], loop[i+1], thickness)
		}
		bounds := s.bounds()
		s.centre = bounds.Center()
		s.radius = s.centre.Dist(bounds.Max) + float64(1.5*(thickness+g.standOff))
		id := g.corners.Add(int32(len(s.corners)))
		for i := range s.corners {
			s.corners[i].id = id - 1 - int32(i)
		}
		stretches = append(stretches, s)
	}
	return stretches
}

// appendCorners rounds the vertex p, which lies between before and after, if it is convex.
func (g *graph) appendCorners(corners []corner, before, p, after geom.Vec, thickness float64) []corner {
	in, out := p.Sub(before).Unit(), after.Sub(p).Unit()
	angle := geom.Atan2(in.Cross(out), in.Dot(out))
	switch {
	case before == p:
		in, angle = geom.V(1, 0), 360
	case before == after:
		angle = 180
	case angle <= 1e-9:
		return corners
	}
	// Where another wall carries a side on, as between tiles, the next quarter turn is inside that wall.
	from, to := 0.0, angle
	if thickness == 0 && angle > 1 && angle < 360 {
		const probe, touch = 1e-3, 1e-7
		if g.touches(p.AddScaled(in, probe), touch) {
			from = 90
		}
		if g.touches(p.AddScaled(out, -probe), touch) {
			to = angle - 90
		}
	}
	radius := thickness + g.standOff
	steps := int(math.Ceil(angle/90 - 1e-9))
	if thickness+g.radius > 0 {
		steps = max(int(math.Ceil(angle/30-1e-9)), geom.ArcSteps(radius, angle, max(0.036*g.radius, 0.01)))
	}
	steps = max(steps, 1)
	step := angle / float64(steps)
	half := geom.Dir(step / 2)
	for i := range steps {
		middle := float64(step * (float64(i) + 0.5))
		if middle+float64(step/2) <= from+1e-6 && from > 0 || middle-float64(step/2) >= to-1e-6 && to < angle {
			continue
		}
		tangent := in.Rotate(middle)
		corners = append(corners, corner{
			at:      p.AddScaled(tangent.Perp(), -radius/half.X),
			tangent: tangent,
			slope:   half.Y/half.X + 1e-6,
			reach:   radius * half.Y / half.X,
			slack:   (radius/half.X - thickness - g.radius) * 2,
		})
	}
	return corners
}
