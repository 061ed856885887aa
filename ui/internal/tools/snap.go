package tools

import (
	"math"
	"slices"

	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/handle"
)

// grabReach is how near the mouse must come to a handle, a marker or a vertex, in points.
const grabReach = 8

var (
	gridSteps     = []float64{0.1, 0.25, 0.5, 1, 2, 5}
	gridStepNames = []string{"0.1 m", "0.25 m", "0.5 m", "1 m", "2 m", "5 m"}
)

type snapping struct {
	grid, vertices bool
	step           float64 // metres
}

// snap returns how drags are rounded now. Ctrl suspends it. The objects in skip give no vertices.
func (b *bench) snap(skip ...string) handle.Snap {
	zoom, free := b.View.Camera.Zoom, b.ui.Mods()&imui.Ctrl != 0
	s := handle.Snap{Free: free, Fine: min(max(math.Pow(10, math.Floor(math.Log10(2/zoom))), 0.001), 0.1)}
	step := s.Fine
	if b.grid && !free {
		s.Step, step = b.step, b.step
	}
	s.Point = func(p geom.Vec) geom.Vec {
		rounded, reach := geom.V(handle.RoundTo(p.X, step), handle.RoundTo(p.Y, step)), grabReach/zoom
		if s.Step > 0 {
			reach = min(reach, rounded.Dist(p)+1/zoom) // a vertex must not hide the grid point beside it
		}
		if !b.vertices || free {
			return rounded
		} else if vertex, ok := b.nearestVertex(p, reach, skip); ok {
			return arrange.Tidy(vertex)
		}
		return rounded
	}
	return s
}

// slender is the thickness, in metres, below which a wall's corners are too close to tell apart.
func (b *bench) slender() float64 { return 2 * grabReach / b.View.Camera.Zoom }

func (b *bench) nearestVertex(p geom.Vec, reach float64, skip []string) (nearest geom.Vec, found bool) {
	f := b.Stage.Frame()
	var vertices []geom.Vec
	for _, part := range f.Physics().AppendInRect(nil, geom.Around(p, reach), physics2d.Filter{WallsOnly: true, MoversOnly: true}) {
		if o, ok := f.Object(part.Body); ok && !b.Selection.Hidden[o.Spec.ID] && !slices.Contains(skip, o.Spec.ID) {
			collider := f.Physics().Colliders(part.Body)[part.Index]
			vertices = arrange.AppendVertices(vertices, collider.Shape, o.Compose(collider.Offset), b.slender())
		}
	}
	for _, v := range vertices {
		if distance := v.Dist(p); distance <= reach {
			nearest, reach, found = v, distance, true
		}
	}
	return nearest, found
}

// cursor returns the snapped place under the mouse.
func (b *bench) cursor(p imui.Pointer) geom.Vec { return b.snap().Point(b.View.Camera.ToWorld(p.At)) }

// straighten returns to, moved on to the nearest line from from at a multiple of 45 degrees if Shift is down.
func (b *bench) straighten(from, to geom.Vec) geom.Vec {
	if b.ui.Mods()&imui.Shift == 0 {
		return to
	}
	way := geom.Dir(handle.RoundTo(to.Sub(from).Angle(), 45))
	way = geom.V(math.Round(way.X), math.Round(way.Y))
	s := b.snap()
	return arrange.Tidy(from.AddScaled(way, handle.RoundTo(to.Sub(from).Dot(way)/way.LenSq(), max(s.Step, s.Fine))))
}

func (b *bench) snapCommands() []imui.Command {
	return []imui.Command{
		{Name: "Snap to the grid", Group: "View", Chord: "G", Checked: b.grid, Run: func() { b.grid = !b.grid }},
		{Name: "Snap to vertices", Group: "View", Chord: "Shift+G", Checked: b.vertices, Run: func() { b.vertices = !b.vertices }},
	}
}

func (b *bench) snapControls(c *imui.Context) {
	if c.IconToggle("Snap to vertices", imui.IconSnap, b.vertices) {
		b.vertices = !b.vertices
	}
	c.Tip("Snap to vertices (Shift+G)\nHold Ctrl to suspend snapping.")
	if c.IconToggle("Snap to the grid", imui.IconGrid, b.grid) {
		b.grid = !b.grid
	}
	c.Tip("Snap to the grid (G)\nHold Ctrl to suspend snapping.")
	i := slices.Index(gridSteps, b.step)
	if c.Width(74); c.Dropdown("Grid step", &i, gridStepNames).Changed {
		b.step, b.grid = gridSteps[i], true
	}
	c.Tip("Grid step\nAlso how far the arrow keys nudge.")
	c.Separator()
}
