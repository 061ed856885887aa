package render

import (
	"image/color"
	"slices"

	"sightline/ai/gizmo"
	"sightline/internal/clamp"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

func (r *Renderer) drawCones() {
	r.rims.begin(r.frame, r.crowded)
	for i := range r.marks {
		if m := &r.marks[i]; m.Kind == gizmo.Cone && r.near(m.From, m.Radius) {
			r.drawCone(&m.Gizmo, toneInk(m.Tone, m.ink), m.opacity, m.plain)
		}
	}
	r.rims.on = false
}

// appendRim appends a cone's rim on the screen, for a target of a height.
func (r *Renderer) appendRim(rim []geom.Vec, w *physics2d.World, g *gizmo.Gizmo, height, tolerance float64) []geom.Vec {
	filter := g.Filter
	if filter.Height == 0 {
		filter.Height = height
	}
	if r.rims.on {
		return r.project(r.rims.appendFan(rim, w, g, filter, tolerance, 1/r.camera.Zoom))
	}
	return r.project(w.AppendFan(rim, g.From, g.Facing, g.Angle, g.Radius, tolerance, filter))
}

// drawCone fills what a cone covers. Behind low cover, where only a standing
// target is seen, it is paler and hatched. A plain cone has no edge or hatching.
func (r *Renderer) drawCone(g *gizmo.Gizmo, ink color.NRGBA, opacity float64, plain bool) {
	apex, radius, tolerance := r.camera.ToScreen(g.From), g.Radius*r.camera.Zoom, r.tolerance()
	if plain {
		tolerance *= 3
	}
	r.rim = r.appendRim(r.rim[:0], r.frame.Physics(), g, r.level.stances.Crouch.Height, tolerance)
	whole := r.rim
	if r.level.low&g.Filter.Mask != 0 {
		r.tall = r.appendRim(r.tall[:0], r.frame.Physics(), g, r.level.stances.Walk.Height, tolerance)
		whole = r.tall
	}
	if g.Tone == gizmo.Faint {
		r.list.Dashed(whole, 1, 3, 4, draw.Fade(ink, 0.45*opacity))
		return
	}
	if g.Weight > 0 {
		opacity *= clamp.To(0.35+0.65*g.Weight, 0, 1.2)
	}
	fill := func(rim []geom.Vec, share float64) {
		if !plain {
			rim = r.refine(apex, rim)
		}
		r.list.Fan(apex, rim, radius, draw.Fade(ink, 0.27*opacity*share), draw.Fade(ink, 0.07*opacity*share))
	}
	if slices.Equal(whole, r.rim) {
		fill(whole, 1)
	} else {
		fill(whole, 0.25)
		fill(r.rim, 0.78)
		if !plain {
			r.tall, r.rim = append(r.tall, apex), append(r.rim, apex)
			r.hatch(r.tall, r.rim, 5, draw.Fade(ink, 0.24*opacity))
		}
	}
	if !plain {
		r.list.Outline(r.coneOutline(g, whole), 1, draw.Fade(ink, 0.42*opacity))
	}
}

// coneOutline closes a rim with its apex, unless it goes all the way round.
func (r *Renderer) coneOutline(g *gizmo.Gizmo, rim []geom.Vec) []geom.Vec {
	if r.points = append(r.points[:0], rim...); g.Angle < 360 {
		r.points = append(r.points, r.camera.ToScreen(g.From))
	}
	return r.points
}
