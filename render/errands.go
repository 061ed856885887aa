package render

// This file draws what ties one character to another: a target, a taunt, evidence, a witness's run, a dragged body
// and a pack.

import (
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/internal/label"
	"sightline/sandbox"
)

func (r *Renderer) drawErrands() {
	for i := range r.shown {
		s := &r.shown[i]
		if !r.ordinary(s) {
			continue
		}
		if body, ok := r.frame.Object(s.Drags.Body()); ok {
			r.list.Line(s.at, r.camera.ToScreen(body.At), max(s.size*0.6, 2), assets.TextDim)
		}
		if r.shows(Decay) && s.Alert.Enabled {
			r.drawTarget(s)
			r.drawEvidence(s)
		}
		if helper, ok := r.helperOf(s); ok && r.shows(Paths) {
			r.dotted(s.at, r.camera.ToScreen(helper.At), draw.Fade(s.ink, 0.7))
			r.dashBody(helper, 6, 1.25, s.ink)
		}
	}
}

// helperOf returns whom a witness is on its way to tell.
func (r *Renderer) helperOf(s *subject) (sandbox.Object, bool) {
	if len(s.Reports) == 0 || s.Reports[0].Told {
		return sandbox.Object{}, false
	}
	return r.frame.Object(s.Reports[0].To.Body())
}

func (r *Renderer) taunted(s *subject) bool { return r.frame.Tick() < s.Taunt.Until }

// drawTarget points from an agent in combat to where it last knew its target to be. A taunt makes the line bold.
func (r *Renderer) drawTarget(s *subject) {
	contact, known := s.Contacts.About(s.Target)
	target, ok := r.frame.Object(s.Target.Body())
	if !known || !ok || s.Alert.Tier < alert.Combat || s.Mind.Intent().Escaping {
		return
	}
	to, width, ink := r.camera.ToScreen(contact.Position), 1.0, draw.Fade(s.ink, 0.6*r.emphasis(s))
	size, way := max(target.Spec.Radius()*r.camera.Zoom, pointRadius), to.Sub(s.at).Unit()
	if r.taunted(s) {
		width, ink = 2.5, tauntInk
		r.list.Ring(s.at, s.size+4, 2, ink)
	}
	if to.Dist(s.at) > s.size+size+8 {
		r.list.Arrow(s.at.AddScaled(way, s.size), to.AddScaled(way, -size-2), width, 7, ink)
	}
}

// drawEvidence marks the evidence that is on an agent's mind. The line to it is solid for the one who goes to look.
func (r *Renderer) drawEvidence(s *subject) {
	if s.Alert.Last.Evidence == ai.Unknown || s.Alert.Tier == alert.Unaware {
		return
	}
	at, size := r.camera.ToScreen(s.Alert.Last.Position), max(0.75*r.camera.Zoom, 9)
	ink := draw.Fade(s.ink, 0.8*r.emphasis(s))
	r.list.Outline([]geom.Vec{at.Add(geom.V(size, 0)), at.Add(geom.V(0, size)), at.Sub(geom.V(size, 0)), at.Sub(geom.V(0, size))}, 1.5, ink)
	if s.Mind.Intent().Hunting {
		r.list.Line(s.at, at, 1.5, ink)
	} else {
		r.dotted(s.at, at, draw.Fade(ink, 0.6))
	}
}

// drawPacks ties the members of each pack to their middle.
func (r *Renderer) drawPacks() {
	if !r.shows(Party) || r.crowded {
		return
	}
	var drawn []string
	for i := range r.shown {
		pack := r.shown[i].Spec.Pack
		if pack == "" || slices.Contains(drawn, pack) {
			continue
		}
		drawn, r.points = append(drawn, pack), r.points[:0]
		var sum geom.Vec
		for j := range r.shown {
			if member := &r.shown[j]; member.Spec.Pack == pack && member.Present {
				r.points, sum = append(r.points, member.at), sum.Add(member.at)
			}
		}
		if len(r.points) < 2 {
			continue
		}
		middle := sum.Scale(1 / float64(len(r.points)))
		for _, at := range r.points {
			r.list.Line(middle, at, 1, draw.Fade(partyInk, 0.35))
		}
		r.list.Circle(middle, 2, draw.Fade(partyInk, 0.7))
		if r.shows(Labels) {
			r.labels.Add(tag("pack "+pack, draw.Fade(partyInk, 0.8), middle, 4, label.Above, minorRank))
		}
	}
}
