package render

import (
	"fmt"
	"image/color"
	"slices"

	"sightline/ai/behavior"
	"sightline/ai/leash"
	"sightline/ai/nav"
	"sightline/assets"
	"sightline/internal/clamp"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/internal/label"
)

func (r *Renderer) drawPaths() {
	for i := range r.shown {
		s := &r.shown[i]
		if !r.shows(Paths) || !r.ordinary(s) {
			continue
		}
		opacity := 0.4 * r.emphasis(s)
		if s.detailed {
			opacity = 0.85
		}
		if patrol := r.frame.Patrol(s.Object); patrol != nil {
			r.drawPatrol(s, patrol, draw.Fade(assets.TextDim, opacity))
		}
		if len(s.Spec.Path) > 1 && !s.OffPath {
			r.drawTimedPath(s, draw.Fade(s.fixture.ink, opacity))
		}
		if s.detailed || s.Mind.Intent().Hunting || s.Mind.Intent().Escaping {
			r.drawWalk(s, draw.Fade(s.ink, 0.7*r.emphasis(s)))
		}
	}
}

func (r *Renderer) drawPatrol(s *subject, patrol *behavior.Patrol, ink color.NRGBA) {
	r.points = r.points[:0]
	for _, stop := range patrol.Points {
		r.points = append(r.points, r.camera.ToScreen(stop.At))
	}
	if patrol.Mode == behavior.Loop && len(r.points) > 2 {
		r.points = append(r.points, r.points[0])
	}
	r.list.Dashed(r.points, 1, 6, 5, ink)
	for i := 1; i < len(r.points) && len(r.points) > 2 && patrol.Mode != behavior.PingPong; i++ {
		if a, b := r.points[i-1], r.points[i]; a.Dist(b) > 40 {
			r.dart(a.Lerp(b, 0.5), b.Sub(a).Unit(), 4, ink)
		}
	}
	for i, stop := range patrol.Points {
		at := r.points[i]
		r.list.Circle(at, 3, assets.Canvas)
		r.list.Ring(at, 3, 1.25, ink)
		if i == s.Mind.Round.Index && s.Mind.Intent().OnPatrol {
			r.list.Circle(at, 2, ink)
		}
		if stop.Look != nil {
			way := heading(*stop.Look)
			r.list.Arrow(at.AddScaled(way, 3), at.AddScaled(way, 14), 1, 5, ink)
		}
	}
}

// drawTimedPath draws the way still to go more strongly than the way come. Of a
// long path, such as a game's trace, it draws the part round the present.
func (r *Renderer) drawTimedPath(s *subject, ink color.NRGBA) {
	const most = 600 // points each way
	path, next := s.Spec.Path, 0
	for next < len(path) && path[next].Time <= r.frame.Time() {
		next++
	}
	r.points = r.points[:0]
	for _, p := range path[max(0, next-most):next] {
		r.points = append(r.points, r.camera.ToScreen(geom.V(p.X, p.Y)))
	}
	now := len(r.points)
	r.points = append(r.points, s.at)
	for _, p := range path[next:min(next+most, len(path))] {
		r.points = append(r.points, r.camera.ToScreen(geom.V(p.X, p.Y)))
	}
	r.list.Polyline(r.points[:now+1], 1, draw.Fade(ink, 0.4))
	r.list.Dashed(r.points[now:], 1.5, 1.5, 4, ink)
	if len(path) > fewAgents {
		return
	}
	for i, at := range r.points[now+1:] {
		r.list.Circle(at, 2, ink)
		if s.detailed && r.shows(Labels) {
			r.labels.Add(tag(fmt.Sprintf("%.4g s", path[next+i].Time), assets.TextDim, at, 4, label.Above, minorRank))
		}
	}
}

// drawWalk draws the path that an agent is walking, or crosses out a goal that it cannot reach.
func (r *Renderer) drawWalk(s *subject, ink color.NRGBA) {
	switch walker := &s.Walker; {
	case walker.Status == nav.Walking && r.drawTrek(s, ink):
	case walker.Status == nav.Unreachable:
		r.dotted(s.at, r.camera.ToScreen(walker.Goal), draw.Fade(assets.Error, 0.5))
		r.cross(r.camera.ToScreen(walker.Goal), 4, 1.5, assets.Error)
	case walker.Status == nav.Walking && len(walker.Path) > 0:
		r.points = r.project(append(append(r.points[:0], s.At), walker.Path...))
		r.list.Polyline(r.points, 1.25, ink)
		r.list.Circle(r.points[len(r.points)-1], 2.5, ink)
	}
}

// drawLeashes shows a leash while it matters, or whenever there are few of them.
func (r *Renderer) drawLeashes() {
	const fewLeashes = 2
	if !r.shows(Leash) {
		return
	}
	r.rings = r.rings[:0]
	for i := 0; i < len(r.shown) && len(r.rings) <= fewLeashes; i++ {
		if ring, ok := r.leashOf(&r.shown[i]); ok && !slices.Contains(r.rings, ring) {
			r.rings = append(r.rings, ring)
		}
	}
	few := len(r.rings) <= fewLeashes
	r.rings = r.rings[:0]
	for i := range r.shown {
		s := &r.shown[i]
		ring, ok := r.leashOf(s)
		taut := s.Mind.Intent().Hunting || s.Leash.Returning
		if !ok || (!few || r.awaitsFight(s)) && !taut && !s.detailed {
			continue
		}
		home, radius := r.camera.ToScreen(ring.Center()), ring.Size().X/2*r.camera.Zoom
		ink := draw.Fade(leashInk, 0.3*r.emphasis(s))
		if taut || s.detailed {
			ink = draw.Fade(leashInk, 0.6*r.emphasis(s))
		}
		known := len(r.rings)
		if !slices.Contains(r.rings, ring) || s.detailed {
			r.rings = append(r.rings, ring)
			r.dashRing(home, radius, 1.25, ink)
			r.drawHome(home, draw.Fade(leashInk, 0.8*r.emphasis(s)))
		}
		if s.detailed || few && len(r.rings) > known {
			r.nameRing(fmt.Sprintf("%s's leash %.4g m", s.Spec.ID, ring.Size().X/2), draw.Fade(leashInk, 0.8), home, radius)
		}
		// The tether brightens as it pulls tight.
		strain := clamp.To(s.at.Dist(home)/radius, 0, 1)
		if s.Leash.Returning {
			r.drawWalk(s, draw.Fade(leashInk, 0.9))
			r.dotted(s.at, home, ink)
		} else if taut || s.detailed {
			r.list.Line(home, s.at, 0.75+0.75*strain, draw.Fade(ink, 0.3+0.7*strain))
		}
		if s.detailed && r.shows(Labels) && s.at.Dist(home) > 90 {
			text := fmt.Sprintf("%.1f of %.4g m", s.At.Dist(ring.Center()), ring.Size().X/2)
			r.labels.Add(tag(text, leashInk, home.Lerp(s.at, 0.5), 4, label.Above, detailRank))
		}
	}
}

// awaitsFight reports whether a leash has no centre yet, as it is measured from where a fight begins.
func (r *Renderer) awaitsFight(s *subject) bool {
	return r.frame.Leash(s.Object).Anchor == leash.AtEngagement && !s.Leash.Engaged
}

// leashOf returns the square round the leash that holds an object.
func (r *Renderer) leashOf(s *subject) (geom.Rect, bool) {
	settings := r.frame.Leash(s.Object)
	if settings == nil || !r.ordinary(s) {
		return geom.Rect{}, false
	}
	return geom.Around(s.Leash.Centre(settings, s.At), settings.Radius), true
}

func (r *Renderer) drawHome(at geom.Vec, ink color.NRGBA) {
	house := []geom.Vec{{Y: -6}, {X: 5, Y: -1}, {X: 5, Y: 5}, {X: -5, Y: 5}, {X: -5, Y: -1}}
	for i := range house {
		house[i] = house[i].Add(at)
	}
	r.list.Polygon(house, shade(leashInk, 0.2))
	r.list.Outline(house, 1.25, ink)
}

// drawParties ties each slot to its leader and its member, and rings the buffed.
func (r *Renderer) drawParties() {
	for i := range r.shown {
		s := &r.shown[i]
		leader, ok := r.frame.Object(s.Party.Leader.Body())
		if !ok || !r.shows(Party) || !r.ordinary(s) {
			continue
		}
		if s.Party.Rank == 0 {
			for _, side := range [...]float64{0, 90, 180, 270} {
				r.list.Arc(s.at, s.size+4, side-s.Facing+15, 60, 2, partyInk)
			}
			continue
		}
		slot := r.camera.ToScreen(s.Party.Slot)
		r.list.Line(r.camera.ToScreen(leader.At), slot, 1, draw.Fade(partyInk, 0.25))
		r.dotted(slot, s.at, draw.Fade(partyInk, 0.6))
		r.dashRing(slot, s.size+1, 1, draw.Fade(partyInk, 0.7))
		if buff := leader.Spec.Buff; buff != nil && (s.detailed || r.selected[leader.Body]) {
			r.list.Circle(slot, buff.Radius*r.camera.Zoom, draw.Fade(partyInk, 0.05))
			r.list.Ring(slot, buff.Radius*r.camera.Zoom, 1, draw.Fade(partyInk, 0.25))
		}
		if s.Party.Buffed {
			r.list.Glow(s.at, s.size*2+4, draw.Fade(partyInk, 0.5), draw.Fade(partyInk, 0))
			r.list.Ring(s.at, s.size+3.5, 1.5, partyInk)
		}
	}
}
