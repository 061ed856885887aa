package render

import (
	"image/color"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/gizmo"
	"sightline/ai/stealth"
	"sightline/assets"
	"sightline/internal/clamp"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/internal/label"
	"sightline/sandbox"
)

// smallBody is the radius, in points, below which a character is a plain dot.
const smallBody = 3.5

func (r *Renderer) drawCharacters() {
	for i := range r.shown {
		if s := &r.shown[i]; s.inView && s.character && s.Corpse {
			r.drawCorpse(s)
		}
	}
	for i := range r.shown {
		switch s := &r.shown[i]; {
		case !s.inView || !s.character || s.Corpse:
		case !s.Present:
			r.drawAbsent(s)
		case len(s.Spec.Parts) == 0:
			r.drawBarePoint(s)
		case s.size < smallBody:
			r.list.Circle(s.at, s.size, r.dotInk(s))
		default:
			r.drawBody(s)
		}
	}
	for i := range r.shown {
		if s := &r.shown[i]; r.ordinary(s) {
			r.drawDisguise(s)
			r.drawAttack(s)
		}
	}
}

// dotInk returns the one colour of a character that is seen from afar: its team's, until it is alerted.
func (r *Renderer) dotInk(s *subject) color.NRGBA {
	if ink, tinted := r.level.teamInk(s.Spec.Team); tinted && s.Spec.IsAgent() && s.Alert.Tier == alert.Unaware {
		return ink
	}
	return s.ink
}

// drawCorpse draws a body that stays in the world: filled, in its team's colour, and crossed out.
func (r *Renderer) drawCorpse(s *subject) {
	ink, tinted := r.level.teamInk(s.Spec.Team)
	if !tinted {
		ink = assets.TextDim
	}
	for _, part := range r.partsOf(s.Object) {
		outline := r.trace(&part.Shape, s.Compose(part.Offset))
		r.list.Polygon(outline, shade(ink, 0.45))
		r.list.Outline(outline, 1, shade(ink, 0.8))
	}
	r.cross(s.at, s.size*0.45, 2, assets.Text)
}

// drawAbsent leaves an outline where an object was removed, crossed out if it died.
func (r *Renderer) drawAbsent(s *subject) {
	if r.crowded && !s.detailed {
		return
	}
	ink := draw.Fade(assets.TextFaint, 0.8)
	r.dashBody(s.Object, 0, 1, ink)
	if s.Health == 0 {
		r.cross(s.at, s.size*0.4, 1.5, ink)
	}
}

// drawBarePoint draws an object with no shape: as a camera if it sees, and
// otherwise as a pin.
func (r *Renderer) drawBarePoint(s *subject) {
	way := heading(s.Facing)
	if !s.sees {
		r.list.Circle(s.at, pointRadius, s.ink)
		r.list.Circle(s.at, pointRadius-1.25, shade(s.ink, 0.2))
		r.list.Circle(s.at, 1.75, ownInk(s.Spec, s.ink))
		return
	}
	for _, outline := range [...][4]geom.Vec{
		{{X: 1, Y: -1.5}, {X: 7, Y: -4}, {X: 7, Y: 4}, {X: 1, Y: 1.5}},
		{{X: -6, Y: -4}, {X: 2.5, Y: -4}, {X: 2.5, Y: 4}, {X: -6, Y: 4}},
	} {
		for i, p := range outline {
			outline[i] = s.at.Add(p.Turn(way))
		}
		r.list.Polygon(outline[:], shade(ownInk(s.Spec, s.ink), 0.45))
		r.list.Outline(outline[:], 1.25, s.ink)
	}
}

// drawBody draws an agent hollow, edged in its tier's colour, and anybody else
// solid. One who crouches or hides is dim and edged in dashes.
func (r *Renderer) drawBody(s *subject) {
	agent, careful := s.Spec.IsAgent(), r.ordinary(s)
	inside, pointer := shade(s.ink, 0.85), assets.Canvas
	if agent {
		inside, pointer = ownInk(s.Spec, shade(s.ink, 0.3)), s.ink
		if s.Spec.Color != "" {
			inside, pointer = shade(inside, 0.7), assets.Text
		} else if ink, tinted := r.level.teamInk(s.Spec.Team); tinted {
			inside, pointer = shade(ink, 0.8), assets.Text
		}
	}
	low := careful && (s.Stance == stealth.Crouch || r.frame.Exposure(s.Object).ByHiding < 1)
	if low {
		inside, pointer = shade(s.ink, 0.25), s.ink
	}
	edge := clamp.To(s.size/6, 1, 2)
	parts := r.partsOf(s.Object)
	for i := range parts {
		part := &parts[i]
		if part.Shape.Kind == geom.Circle && !low {
			at, radius := r.camera.ToScreen(s.ToWorld(part.Offset.At)), part.Shape.Radius*r.camera.Zoom
			if careful {
				r.list.Circle(at, radius+1.5, draw.Fade(assets.Canvas, 0.6))
			}
			r.list.Circle(at, radius, s.ink)
			r.list.Circle(at, radius-edge, inside)
			continue
		}
		switch outline := r.trace(&part.Shape, s.Compose(part.Offset)); {
		case part.Shape.Kind == geom.Polyline:
			r.list.Polyline(outline, 2, s.ink)
		case low:
			r.list.Polygon(outline, inside)
			r.dashLoop(outline, edge, s.ink)
		default:
			r.list.Polygon(outline, inside)
			r.list.Outline(outline, edge, s.ink)
		}
	}
	if r.upright(s) {
		r.drawFace(s, pointer)
	} else if s.aims || s.Spec.Speed > 0 || len(s.Spec.Path) > 0 || s.Driven {
		r.dart(s.at, heading(s.Facing), min(s.size*0.62, 14), pointer)
	}
	if careful && s.Stance == stealth.Run && !s.Velocity.IsZero() {
		back := geom.V(-s.Velocity.X, s.Velocity.Y).Unit()
		for _, side := range [...]float64{-0.55, 0, 0.55} {
			from := s.at.AddScaled(back.Perp(), side*s.size).AddScaled(back, s.size+3-side*side*s.size/2)
			r.list.Line(from, from.AddScaled(back, s.size*0.9), 1.25, draw.Fade(s.ink, 0.6))
		}
	}
}

// dart draws an arrowhead that reaches size points from its middle.
func (r *Renderer) dart(at, way geom.Vec, size float64, ink color.NRGBA) {
	tip, tail, side := at.AddScaled(way, size), at.AddScaled(way, -0.7*size), way.Perp().Scale(0.62*size)
	if r.crowded { // a concave polygon costs more
		r.list.Polygon([]geom.Vec{tip, tail.Add(side), tail.Sub(side)}, ink)
		return
	}
	r.list.Polygon([]geom.Vec{tip, tail.Add(side), at.AddScaled(way, -0.25*size), tail.Sub(side)}, ink)
}

// drawAttack flashes a blow for a moment after it is struck.
func (r *Renderer) drawAttack(s *subject) {
	const lasts = 18 // ticks
	age := r.frame.Tick() - (s.NextAttack() - max(1, ai.Ticks(s.Spec.Attack.Cooldown)))
	target, ok := r.frame.Object(s.Target.Body())
	if s.NextAttack() == 0 || age < 0 || age >= lasts {
		return
	}
	spent := float64(age) / lasts
	if !ok { // a player's blow, whose target only the log has
		r.list.Ring(s.at, s.size+3+8*spent, 2, draw.Fade(tierInk(alert.Combat), 1-spent*spent))
		return
	}
	to := r.camera.ToScreen(target.At)
	ink, size := draw.Fade(assets.Tiers[len(assets.Tiers)-1], 1-spent*spent), max(target.Spec.Radius()*r.camera.Zoom, pointRadius)
	way := to.Sub(s.at).Unit()
	r.list.Line(s.at.AddScaled(way, s.size), to.AddScaled(way, -size), 2.5, ink)
	for ray := range 8 {
		out := heading(22.5 + float64(ray)*45)
		r.list.Line(to.AddScaled(out, size+2+4*spent), to.AddScaled(out, size+7+5*spent), 1.75, ink)
	}
}

func (r *Renderer) drawSelection() {
	if o, ok := r.frame.Find(r.options.Hovered); ok {
		r.outlineObject(o, 1.25, draw.Fade(assets.Text, 0.6))
	}
	for _, id := range r.options.Selected {
		if o, ok := r.frame.Find(id); ok {
			r.outlineObject(o, 2, assets.Accent)
		}
	}
}

func (r *Renderer) outlineObject(o sandbox.Object, width float64, ink color.NRGBA) {
	const gap = 3.5 // points
	if r.hidden(o.Spec.ID) {
		return
	}
	parts := r.partsOf(o)
	if len(parts) == 0 {
		r.list.Ring(r.camera.ToScreen(o.At), pointRadius+2*gap, width, ink)
	}
	if len(parts) > fewAgents {
		// The outline of every tile of a level would bury it.
		r.list.RoundOutline(r.camera.rect(r.frame.Physics().Bounds(o.Body)).Grow(gap), 0, width, ink)
		return
	}
	for i := range parts {
		part := &parts[i]
		switch pose := o.Compose(part.Offset); {
		case !r.near(pose.At, part.Shape.Reach()+2*gap/r.camera.Zoom):
		case part.Shape.Kind == geom.Circle:
			r.list.Ring(r.camera.ToScreen(pose.At), max(part.Shape.Radius*r.camera.Zoom, leastRadius)+gap, width, ink)
		case part.Shape.Kind == geom.Polyline:
			r.list.Polyline(r.trace(&part.Shape, pose), width+1, ink)
		default:
			r.list.Outline(r.trace(&part.Shape, pose), width, ink)
		}
	}
}

// drawGhosts outlines the actors of a fork's original where they differ from the fork's.
func (r *Renderer) drawGhosts() {
	ghosts := r.options.Ghost
	if ghosts == nil {
		return
	}
	for was := range ghosts.Actors() {
		now, ok := r.frame.Find(was.Spec.ID)
		moved := !ok || !now.Present || was.At.Dist(now.At)*r.camera.Zoom > 1
		changed := ok && was.Alert.Tier != now.Alert.Tier
		if !was.Present || !r.near(was.At, was.Spec.Radius()+overlayReach/r.camera.Zoom) || r.hidden(was.Spec.ID) {
			continue
		}
		at, size, ink := r.camera.ToScreen(was.At), max(was.Spec.Radius()*r.camera.Zoom, pointRadius), assets.Text
		if was.Spec.IsAgent() {
			ink = tierInk(was.Alert.Tier)
		}
		if ok && r.selected[now.Body] {
			r.drawGhostCones(*ghosts, was, draw.Fade(ink, 0.55))
		}
		switch {
		case moved && r.crowded:
			r.list.Ring(at, max(was.Spec.Radius()*r.camera.Zoom, leastRadius), 1, draw.Fade(ink, 0.5))
		case moved:
			r.dashParts(was, partsIn(*ghosts, was), 0, 1.25, draw.Fade(ink, 0.8))
			r.dart(at, heading(was.Facing), min(size*0.5, 12), draw.Fade(ink, 0.4))
			if ok && now.Present {
				r.dotted(at, r.camera.ToScreen(now.At), draw.Fade(ink, 0.35))
			}
		case changed:
			r.dashParts(was, partsIn(*ghosts, was), 7, 1.25, draw.Fade(ink, 0.8))
		}
		if changed && !r.crowded && r.shows(Labels) {
			r.labels.Add(tag("was "+was.Alert.Tier.String(), ink, at, size+6, label.Right, detailRank))
		}
	}
}

func (r *Renderer) drawGhostCones(f sandbox.Frame, o sandbox.Object, ink color.NRGBA) {
	r.gizmos.Show, r.gizmos.Gizmos = r.options.Overlays.gizmos()&gizmo.Cones, r.gizmos.Gizmos[:0]
	for k := range sensorCount(o) {
		f.Draw(&r.controller, &r.gizmos, o, k)
	}
	for i := range r.gizmos.Gizmos {
		if g := &r.gizmos.Gizmos[i]; g.Kind == gizmo.Cone && g.Tone != gizmo.Faint {
			r.rim = r.appendRim(r.rim[:0], f.Physics(), g, r.level.stances.Walk.Height, r.tolerance())
			r.dashLoop(r.coneOutline(g, r.rim), 1, ink)
		}
	}
}
