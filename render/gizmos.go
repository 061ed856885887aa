package render

import (
	"fmt"
	"image/color"
	"slices"

	"sightline/ai/alert"
	"sightline/ai/faction"
	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/assets"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/internal/label"
)

// mark is a gizmo with its agent's colour.
type mark struct {
	gizmo.Gizmo
	ink     color.NRGBA
	opacity float64
	plain   bool // it is one of a crowd's
}

const anyOverlay = gizmo.Cones | gizmo.Casts | gizmo.SightLines | gizmo.Sound

// overlaysOf returns the overlays that a sensor may draw on. Drawing a sensor
// evaluates it, which is wasted on one that cannot show.
func overlaysOf(c *sensor.Config) gizmo.Overlays {
	switch c.Type {
	case sensor.Optical.Name:
		return gizmo.Cones | gizmo.SightLines
	case sensor.Auditory.Name:
		return gizmo.Sound
	case sensor.Ray.Name, sensor.Arc.Name, sensor.Sphere.Name, sensor.Boolean.Name, sensor.Route.Name:
		return gizmo.Casts
	default:
		return anyOverlay
	}
}

// sense collects the gizmos of the agents whose sensors reach into view.
func (r *Renderer) sense() {
	r.marks = r.marks[:0]
	wanted := r.options.Overlays.gizmos()
	for i := range r.shown {
		s := &r.shown[i]
		show, opacity := wanted, r.emphasis(s)
		switch {
		case s.detailed:
		case !s.senses:
			continue
		case r.crowded:
			show &= gizmo.Cones
			if s.Alert.Tier == alert.Unaware {
				opacity *= 0.45 // the few who have noticed something stand out
			}
		case r.focused:
			show &^= gizmo.SightLines
		}
		r.gizmos.Show, r.gizmos.Gizmos = show, r.gizmos.Gizmos[:0]
		for k := range sensorCount(s.Object) {
			if overlaysOf(s.Spec.Rig.Sensors[k])&show != 0 {
				r.frame.Draw(&r.controller, &r.gizmos, s.Object, k)
			}
		}
		for rest := r.gizmos.Gizmos; len(rest) > 0; {
			if skip := r.clutter(s, rest); skip > 0 {
				rest = rest[skip:]
				continue
			}
			r.marks = append(r.marks, mark{rest[0], s.ink, opacity, r.crowded && !s.detailed})
			rest = rest[1:]
		}
	}
}

// clutter returns how many gizmos at the start of a list a summary leaves out:
// the range of hearing, and sight lines to allies.
func (r *Renderer) clutter(s *subject, list []gizmo.Gizmo) int {
	switch g := &list[0]; {
	case s.detailed:
	case g.Overlay == gizmo.Sound && g.Tone == gizmo.Faint:
		return 1
	case g.Overlay != gizmo.SightLines || g.Kind != gizmo.Line:
	case g.Tone == gizmo.Detected && r.allyAt(s, g.To):
		return 1
	case g.Tone == gizmo.Blocked && len(list) > 2 && list[1].Tone == gizmo.Faint && r.allyAt(s, list[1].To):
		return 3 // the line, the rest of it, and the blocker's mark
	}
	return 0
}

func (r *Renderer) allyAt(s *subject, at geom.Vec) bool {
	r.parts = r.frame.Physics().AppendOverlaps(r.parts[:0], geom.Shape{}, geom.Pose{At: at}, physics2d.Filter{Mask: physics2d.AllLayers})
	return slices.ContainsFunc(r.parts, func(p physics2d.Part) bool {
		o, ok := r.frame.Object(p.Body)
		return ok && r.frame.Scene().Attitude(s.Spec, o.Spec) == faction.Friendly
	})
}

func toneInk(t gizmo.Tone, own color.NRGBA) color.NRGBA {
	switch t {
	case gizmo.Detected:
		return assets.Success
	case gizmo.Blocked:
		return assets.Error
	default:
		return own
	}
}

// drawMarks draws the gizmos that go under the bodies, or else those that go over them.
func (r *Renderer) drawMarks(over bool) {
	for i := range r.marks {
		m := &r.marks[i]
		if m.Kind == gizmo.Cone || over != (m.Kind == gizmo.Point || m.Kind == gizmo.Label || m.Kind == gizmo.Arrow && m.Overlay != gizmo.Sound) {
			continue
		}
		ink, width := draw.Fade(toneInk(m.Tone, m.ink), m.opacity), 1.25
		switch m.Overlay {
		case gizmo.SightLines:
			width = 1
			if m.Kind == gizmo.Line {
				ink = draw.Fade(ink, 0.55)
			}
		case gizmo.Sound:
			if m.Kind == gizmo.Outline && m.Tone == gizmo.Faint && m.Shape.Kind == geom.Circle {
				r.nameRing(fmt.Sprintf("hearing %.4g m", m.Shape.Radius), soundInk, r.camera.ToScreen(m.From), m.Shape.Radius*r.camera.Zoom)
			}
			if m.Tone != gizmo.Blocked {
				ink = draw.Fade(soundInk, 0.85*m.opacity)
			}
		}
		if m.Tone == gizmo.Faint {
			ink = draw.Fade(ink, 0.5)
		}
		r.drawGizmo(&m.Gizmo, ink, width)
		if m.Kind == gizmo.Label && r.shows(Labels) {
			r.labels.Add(tag(m.Text, draw.Mix(toneInk(m.Tone, m.ink), assets.Text, 0.3), r.camera.ToScreen(m.From), 4, label.Above, gizmoRank))
		}
	}
}

// drawHighlights draws each highlighted gizmo over a halo.
func (r *Renderer) drawHighlights() {
	for i := range r.options.Highlight {
		g := &r.options.Highlight[i]
		ink := toneInk(g.Tone, assets.Text)
		switch g.Kind {
		case gizmo.Label:
			r.labels.Add(tag(g.Text, ink, r.camera.ToScreen(g.From), 6, label.Above, highlightRank))
		case gizmo.Point:
			r.list.Circle(r.camera.ToScreen(g.From), 10, draw.Fade(ink, 0.2))
			r.drawGizmo(g, ink, 2)
		case gizmo.Cone:
			r.drawCone(g, ink, 0.6, true)
			fallthrough
		default:
			r.drawGizmo(g, draw.Fade(ink, 0.2), 7)
			r.drawGizmo(g, ink, 2)
		}
	}
}

// drawGizmo strokes a gizmo. Faint ones are dashed.
func (r *Renderer) drawGizmo(g *gizmo.Gizmo, ink color.NRGBA, width float64) {
	from, to := r.camera.ToScreen(g.From), r.camera.ToScreen(g.To)
	stroke := func(points []geom.Vec, closed bool) {
		switch faint := g.Tone == gizmo.Faint; {
		case faint && closed:
			r.dashLoop(points, width, ink)
		case faint:
			r.list.Dashed(points, width, 4, 3, ink)
		case closed:
			r.list.Outline(points, width, ink)
		default:
			r.list.Polyline(points, width, ink)
		}
	}
	area := g.Shape.Kind != geom.None
	switch {
	case g.Kind == gizmo.Line, g.Kind == gizmo.Sweep && !area:
		r.points = append(r.points[:0], from, to)
		stroke(r.points, false)
	case g.Kind == gizmo.Arrow:
		r.list.Arrow(from, to, width, 4+2*width, ink)
		if g.Overlay == gizmo.Casts {
			r.labels.Avoid(geom.Around(from, 2).Include(to))
		}
	case g.Kind == gizmo.Point, g.Kind == gizmo.Outline && !area:
		r.drawPoint(from, g, ink, width)
	case g.Kind == gizmo.Outline:
		outline := r.trace(&g.Shape, geom.Pose{At: g.From, Facing: g.Facing})
		if g.Shape.Kind != geom.Polyline && g.Tone != gizmo.Faint {
			r.list.Polygon(outline, draw.Fade(ink, 0.06))
			width *= 0.8
			ink = draw.Fade(ink, 0.75)
		}
		stroke(outline, g.Shape.Kind != geom.Polyline)
	case g.Kind == gizmo.Sweep:
		for _, p := range r.trace(&g.Shape, geom.Pose{At: g.From, Facing: g.Facing}) {
			r.points = append(r.points, p.Add(to.Sub(from)))
		}
		r.rim = appendHull(r.rim[:0], r.points)
		if g.Tone != gizmo.Faint {
			r.list.Polygon(r.rim, draw.Fade(ink, 0.13))
			r.list.Line(from, to, 1, draw.Fade(ink, 0.3))
			ink = draw.Fade(ink, 0.7)
		}
		width *= 0.8
		stroke(r.rim, true)
	case g.Kind == gizmo.Cone:
		r.rim = r.appendRim(r.rim[:0], r.frame.Physics(), g, r.level.stances.Walk.Height, r.tolerance())
		stroke(r.coneOutline(g, r.rim), true)
	}
}

// drawPoint draws a cross for what blocks and a dot for anything else, so that
// they differ by more than colour.
func (r *Renderer) drawPoint(at geom.Vec, g *gizmo.Gizmo, ink color.NRGBA, width float64) {
	size := 1.5 + 1.2*width
	if g.Tone != gizmo.Blocked {
		r.list.Circle(at, size+1, draw.Fade(assets.Canvas, float64(ink.A)/400))
		r.list.Circle(at, size, ink)
		return
	}
	if g.Overlay == gizmo.SightLines {
		size *= 0.75
	} else {
		size *= 1.4 // it shows round the dot of something that is both detected and in the way
	}
	r.cross(at, size, width*1.2, ink)
}

func (r *Renderer) cross(at geom.Vec, size, width float64, ink color.NRGBA) {
	for _, arm := range [...]geom.Vec{{X: size, Y: size}, {X: size, Y: -size}} {
		r.list.Line(at.Sub(arm), at.Add(arm), width, ink)
	}
}
