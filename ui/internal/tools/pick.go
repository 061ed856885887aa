package tools

import (
	"math"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/handle"
)

// markers returns the lights, notes and noises that show. Noises do only while editing: in a run they are heard.
func (b *bench) markers() (shown []arrange.Thing) {
	overlay := map[string]render.Overlays{arrange.Lights: render.Light, arrange.Notes: render.Labels, arrange.Noises: render.Sound}
	for _, t := range arrange.MarkersOn(b.Stage.Frame()) {
		if b.Selection.Has(t.Root) || b.View.Overlays&overlay[t.List] != 0 && !b.Selection.Hidden[t.Root] && (t.List != arrange.Noises || b.Stage.Run() == nil) {
			shown = append(shown, t)
		}
	}
	return shown
}

// plate returns where a marker can be clicked, on the screen.
func (b *bench) plate(t arrange.Thing) geom.Rect {
	at, half := b.View.Camera.ToScreen(t.At), geom.V(grabReach+1, grabReach+1)
	if t.List == arrange.Notes {
		font, widest := draw.Font{Size: min(max(b.View.Camera.Zoom/2, 10), 14)}, 0.0
		lines := font.AppendLines(nil, b.Stage.Frame().Scene().Notes[t.Index].Text, 32*font.Size)
		for _, line := range lines {
			widest = max(widest, font.Width(line))
		}
		half = geom.V(widest/2+5, float64(len(lines))*font.Height()/2+2)
	}
	return geom.Rect{Min: at.Sub(half), Max: at.Add(half)}
}

func (b *bench) showMarkers(c *imui.Context, canvas geom.Rect, p imui.Pointer) {
	b.onLevel = canvas.Contains(p.At)
	pen, scene := b.pen(c), b.Stage.Frame().Scene()
	// This lets a test of the real program find any place on the level.
	c.Mark("Square metre", geom.Rect{Min: pen.ToScreen(geom.V(0, 1)), Max: pen.ToScreen(geom.V(1, 0))}, "")
	for _, t := range b.markers() {
		r, selected := b.plate(t), b.Selection.Has(t.Root)
		if !r.Overlaps(canvas) {
			continue
		}
		c.Mark(t.Root, r, "")
		if t.List == arrange.Noises {
			pen.list.Circle(r.Center(), grabReach+1, draw.Fade(assets.Canvas, 0.8))
			c.DrawIcon(imui.IconNoise, r.Center(), 15, assets.Series[4])
		}
		if line := scene.Script; t.List == arrange.Noises && selected {
			pen.dashed(assets.Series[4], handle.Arc(t.At, line[t.Index].Noise.Radius, 0, 360)...)
			pen.cover(pen.tag(geom.V(r.Max.X+6, r.Min.Y-2), "at "+handle.Figure(line[t.Index].At)+" s", assets.TextDim))
		}
		if t.List == arrange.Lights && selected {
			light := scene.Lights[t.Index]
			pen.dashed(draw.Fade(assets.Warning, 0.6), handle.Arc(t.At, light.Radius, t.Facing-light.FOV/2, light.FOV)...)
		}
		if selected {
			pen.list.RoundOutline(r.Grow(2), 6, 1.5, assets.Accent)
		}
	}
}

// pick returns what can be picked at a point of the screen, or "".
func (b *bench) pick(at geom.Vec) string {
	root := b.pickObject(at)
	o, _ := b.Stage.Frame().Find(root)
	for _, t := range b.markers() {
		// A note is wide, so it gives way to what it is written over; a lamp gives way only to those who walk under it.
		if b.Selection.Pickable(t.Root) && b.plate(t).Contains(at) && (root == "" || t.List != arrange.Notes && o.Spec.Speed == 0 && !o.Spec.IsAgent()) {
			return t.Root
		}
	}
	return root
}

func (b *bench) pickObject(at geom.Vec) string {
	f, camera := b.Stage.Frame(), b.View.Camera
	id, ok := render.Pick(f, camera, at)
	if !ok || b.Selection.Pickable(id) {
		return id
	}
	// Look through what is locked or hidden, for the smallest thing beneath.
	id, place, least := "", camera.ToWorld(at), math.Inf(1)
	for o := range f.Objects() {
		for _, part := range o.Spec.Parts {
			if size := part.Shape.Reach(); size < least && b.Selection.Pickable(o.Spec.ID) && part.Shape.Contains(o.Compose(part.Offset), place) {
				id, least = o.Spec.ID, size
			}
		}
	}
	return id
}

// enclosed returns the roots of what can be picked and lies wholly in an area.
func (b *bench) enclosed(area geom.Rect) (roots []string) {
	consider := func(t arrange.Thing) {
		if r := t.Bounds(); area.Holds(r) && b.Selection.Pickable(t.Root) {
			roots = append(roots, t.Root)
		}
	}
	for _, t := range b.markers() {
		consider(t)
	}
	for o := range b.Stage.Frame().Objects() {
		consider(arrange.Of(o))
	}
	return roots
}

// selected returns the selected things, less those that are locked or hidden.
func (b *bench) selected() []arrange.Thing {
	var roots []string
	for _, root := range b.Selection.All() {
		if b.Selection.Pickable(root) {
			roots = append(roots, root)
		}
	}
	return arrange.Find(b.Stage.Frame(), roots...)
}
