// Package outline traces a wall as a round body meets it: its sides, and the corners at which a taut path may bend.
package outline

import (
	"math"
	"slices"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A Corner is a point just outside a wall's inflated outline, at which a taut
// path may bend. A rounded corner of the outline is a few of these in a row, on
// a polygon drawn round the arc.
type Corner struct {
	At      geom.Vec
	Tangent geom.Vec // unit; the way of a path that keeps the wall on its left
	Slope   float64  // a taut path comes and goes within this slope of the tangent
	Reach   float64  // to where the polygon's sides touch the arc
	Slack   float64  // twice as far as the polygon stands out from the true outline
}

// Sides reports which ways round the corner suit travel by step, into it or out of it: along the tangent, and
// against it. A path's own ends are loose: they may lie between the polygon and the arc.
func (c *Corner) Sides(step geom.Vec, loose bool) [2]bool {
	v := step.Unturn(c.Tangent)
	limit := float64(c.Slope * math.Abs(v.X))
	if loose {
		limit += c.Slack
	}
	if math.Abs(v.Y) > limit {
		return [2]bool{}
	}
	near := loose && math.Abs(v.X) <= c.Reach
	return [2]bool{v.X >= 0 || near, v.X < 0 || near}
}

// StandOff returns how far paths keep from walls: the body's radius and a hair more.
func StandOff(radius float64) float64 { return radius + max(float64(0.005*radius), 0.0002) }

// Overhang returns the farthest that a corner lies from its collider.
func Overhang(radius float64) float64 { return float64(1.05*StandOff(radius)) + 0.02 }

// Loop returns a collider as an anticlockwise loop whose last point repeats its first, and a thickness round it.
// A polyline's loop runs there and back.
func Loop(c physics2d.Collider, body geom.Pose) (loop []geom.Vec, thickness float64) {
	pose := body.Compose(c.Offset)
	switch c.Shape.Kind {
	case geom.Polygon, geom.Polyline:
		loop = c.Shape.AppendOutline(nil, pose, 0)
	default:
		var core []geom.Vec
		core, thickness = c.Shape.Core(new([4]geom.Vec))
		loop = make([]geom.Vec, 0, len(core)+1)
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
		return loop, thickness
	}
	return append(loop, loop[0]), thickness
}

// Touch is how near a point must be to a wall to be on it, in metres.
const Touch = 1e-7

// bridge narrows the turn at a convex vertex, from one unit vector to another, where a notch beside it is so narrow
// that the body passes over as if it were filled. That costs less than 0.3% of the radius, and leaves a row of
// spikes one corner each.
func bridge(loop []geom.Vec, vertex int, in, out geom.Vec, angle, radius float64) (geom.Vec, geom.Vec, float64) {
	const reach, narrow = 4, 0.15 // vertices each way; radii
	n, p := len(loop)-1, loop[vertex]
	if n <= 4*reach {
		return in, out, angle
	}
	turn := func(from, to geom.Vec) float64 { return geom.Atan2(from.Cross(to), from.Dot(to)) }
	for k := 2; k <= reach; k++ {
		if way := p.Sub(loop[(vertex+n-k)%n]); way.Len() <= narrow*radius && in.Cross(way) > 0 {
			in, angle = way.Unit(), angle-turn(in, way)
		}
		if way := loop[(vertex+k)%n].Sub(p); way.Len() <= narrow*radius && way.Cross(out) > 0 {
			out, angle = way.Unit(), angle-turn(way, out)
		}
	}
	return in, out, angle
}

// AppendCorners rounds a vertex of a loop for a body of a radius, if the vertex is convex. onWall reports whether
// any wall is within [Touch] of a point.
func AppendCorners(corners []Corner, loop []geom.Vec, vertex int, thickness, radius float64, onWall func(geom.Vec) bool) []Corner {
	n := len(loop) - 1
	before, p, after := loop[(vertex+n-1)%n], loop[vertex], loop[vertex+1]
	in, out := p.Sub(before).Unit(), after.Sub(p).Unit()
	angle := geom.Atan2(in.Cross(out), in.Dot(out))
	switch {
	case before == p:
		in, angle = geom.V(1, 0), 360
	case before == after:
		angle = 180
	case angle > 1e-9:
		in, out, angle = bridge(loop, vertex, in, out, angle, radius)
	}
	if angle <= 1e-9 {
		return corners
	}
	// Where another wall carries a side on, as between tiles, the next quarter turn is inside that wall.
	from, to := 0.0, angle
	if thickness == 0 && angle > 1 && angle < 360 {
		const probe = 1e-3
		if onWall(p.AddScaled(in, probe)) {
			from = 90
		}
		if onWall(p.AddScaled(out, -probe)) {
			to = angle - 90
		}
	}
	arc := thickness + StandOff(radius)
	steps := int(math.Ceil(angle/90 - 1e-9))
	if thickness+radius > 0 {
		steps = max(int(math.Ceil(angle/30-1e-9)), geom.ArcSteps(arc, angle, max(0.036*radius, 0.01)))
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
		corners = append(corners, Corner{
			At:      p.AddScaled(tangent.Perp(), -arc/half.X),
			Tangent: tangent,
			Slope:   half.Y/half.X + 1e-6,
			Reach:   arc * half.Y / half.X,
			Slack:   (arc/half.X - thickness - radius) * 2,
		})
	}
	return corners
}
