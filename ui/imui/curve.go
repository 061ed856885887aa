package imui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sightline/assets"
	"sightline/physics2d/geom"
)

// Curve edits a line through points, ordered by X, inside window. Drag a point to
// move it, press anywhere else to add one, and right-click one to remove it,
// down to two. *points is replaced, never changed in place. It is 120 points
// tall unless Height comes first.
func (c *Context) Curve(name string, points *[]geom.Vec, window geom.Rect) (edit Edit) {
	r := c.place(2*fieldWidth, 120, fills)
	_, p := c.control("curve", name, r, 0)
	ch, before := c.axes(r, window), *points
	near := -1
	for i, point := range before {
		if d := ch.toScreen(point).Dist(p.At); p.Hovered && d < 9 && (near < 0 || d < ch.toScreen(before[near]).Dist(p.At)) {
			near = i
		}
	}
	if p.Held || p.Released {
		*points = c.dragCurve(before, ch, near, p)
		edit, near = c.gesture.track(p, !slices.Equal(before, *points)), c.gesture.index
	} else if p.RightClicked && near >= 0 && len(before) > 2 {
		*points = slices.Delete(slices.Clone(before), near, near+1)
		edit, near = once(true), -1
	}
	if c.reporting() {
		c.value(fmt.Sprint(*points))
	}
	if p.Hovered || p.Held {
		c.cursor = choose(near >= 0, CursorMove, CursorCrosshair)
	}
	c.drawCurve(*points, ch, near)
	return edit
}

func (c *Context) dragCurve(points []geom.Vec, ch chart, near int, p Pointer) []geom.Vec {
	g, size := &c.gesture, ch.data.Size()
	grid := func(v, span, lo, hi float64) float64 {
		step := roundStep(span / 100)
		return Range{}.settle(clamp(math.Round(v/step)*step, lo, hi))
	}
	to := ch.toData(p.At)
	to = geom.V(grid(to.X, size.X, ch.data.Min.X, ch.data.Max.X), grid(to.Y, size.Y, ch.data.Min.Y, ch.data.Max.Y))
	if p.Pressed {
		if g.points, g.index = points, near; near < 0 {
			var taken bool
			g.index, taken = slices.BinarySearchFunc(points, to.X, func(v geom.Vec, x float64) int { return cmp.Compare(v.X, x) })
			return slices.Replace(slices.Clone(points), g.index, g.index+choose(taken, 1, 0), to)
		}
	}
	i := g.index
	switch {
	case p.Cancelled:
		return g.points
	case !p.Dragging || i >= len(points):
		return points
	case i > 0 && to.X <= points[i-1].X:
		to.X = min(Range{}.settle(points[i-1].X+roundStep(size.X/100)), points[i].X)
	case i+1 < len(points) && to.X >= points[i+1].X:
		to.X = max(Range{}.settle(points[i+1].X-roundStep(size.X/100)), points[i].X)
	}
	return slices.Replace(slices.Clone(points), i, i+1, to)
}

func (c *Context) drawCurve(points []geom.Vec, ch chart, lit int) {
	if len(points) == 0 {
		return
	}
	// The curve holds its end values out to the edges.
	first, last := points[0], points[len(points)-1]
	held := slices.Concat([]geom.Vec{geom.V(min(ch.data.Min.X, first.X), first.Y)}, points, []geom.Vec{geom.V(max(ch.data.Max.X, last.X), last.Y)})
	c.Trace(ch.screen, ch.data, Series{Points: held, Fill: true, Color: c.ink(assets.Accent)})
	for i, point := range points {
		if ch.data.Contains(point) {
			c.Draw().Circle(ch.toScreen(point), choose(i == lit, 5.5, 4.5), c.ink(choose(i == lit, assets.Text, assets.Accent)))
			c.Draw().Circle(ch.toScreen(point), 2.5, assets.Field)
		}
	}
	if lit >= 0 && lit < len(points) {
		text := short(points[lit].X) + ", " + short(points[lit].Y)
		c.Text(edge(ch.screen, Top, 16), text, Style{Size: 11, Align: choose(points[lit].X > ch.data.Center().X, 0.02, 0.98)})
	}
}
