package render

import (
	"math"

	"sightline/ai/gizmo"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
)

// rimTicks is the longest that a rim is kept.
const rimTicks = 6

// rims spares a playing crowd from clipping every cone on every tick: a cone
// that has moved by less than a point on the screen keeps its rim for a few
// ticks. A still frame is always exact.
type rims struct {
	on    bool
	world *physics2d.World
	walls uint64
	tick  int
	kept  []keptRim // in the order that cones are drawn
	next  int
}

type keptRim struct {
	cone   gizmo.Gizmo
	filter physics2d.Filter
	tick   int
	points []geom.Vec
}

// begin starts a frame's cones.
func (c *rims) begin(f sandbox.Frame, crowded bool) {
	w, tick := f.Physics(), f.Tick()
	if c.on = crowded && w == c.world && w.WallsVersion() == c.walls && tick > c.tick; !c.on {
		c.kept = c.kept[:0]
	}
	c.world, c.walls, c.tick, c.next = w, w.WallsVersion(), tick, 0
}

// appendFan appends the rim of the next cone. point is a screen point in metres.
func (c *rims) appendFan(rim []geom.Vec, w *physics2d.World, g *gizmo.Gizmo, filter physics2d.Filter, tolerance, point float64) []geom.Vec {
	if c.next == len(c.kept) {
		c.kept = append(c.kept, keptRim{})
	}
	k := &c.kept[c.next]
	c.next++
	moved := k.cone.From.Dist(g.From) + math.Abs(geom.Wrap(k.cone.Facing-g.Facing))*math.Pi/180*g.Radius
	// Cones take turns to be clipped afresh, so that no one frame does them all.
	stale := c.tick-k.tick >= rimTicks || (c.tick+c.next)%rimTicks == 0
	if stale || moved >= point || k.filter != filter || k.cone.Angle != g.Angle || k.cone.Radius != g.Radius {
		*k = keptRim{*g, filter, c.tick, w.AppendFan(k.points[:0], g.From, g.Facing, g.Angle, g.Radius, tolerance, filter)}
	}
	return append(rim, k.points...)
}
