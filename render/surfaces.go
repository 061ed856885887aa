package render

// This file draws where an agent can go in a side view. Floors and links are the path of his feet.

import (
	"image/color"
	"math"

	"sightline/assets"
	"sightline/internal/surface"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/internal/label"
)

var (
	floorInk = color.NRGBA{R: 0x5c, G: 0xc8, B: 0x7c, A: 255}
	leapInk  = color.NRGBA{R: 0x7f, G: 0xc4, B: 0xf0, A: 255}
)

// reach is what has been worked out for one agent on one surface.
type reach struct {
	graph   *surface.Graph
	from    int32 // the surface
	reached []bool
	tracks  map[*surface.Link][]geom.Vec
	drawn   map[leap]bool

	area      geom.Rect // that the obstacles are of
	obstacles []surface.Obstacle
}

// drawSurfaces shows the floors and links of the first selected character who falls and plans his own way.
func (r *Renderer) drawSurfaces() {
	if !r.shows(Surfaces) || len(r.options.Selected) > fewSelected {
		return
	}
	for _, id := range r.options.Selected {
		o, found := r.frame.Find(id)
		if !found || !o.Present || !o.Spec.IsCharacter() || o.Spec.Footing != nil || r.hidden(id) || o.Spec.Speed == 0 && o.Spec.IsAgent() {
			continue
		}
		m := r.frame.Surfaces(o, o.Stance)
		if m == nil {
			continue
		}
		if m.Err != nil {
			r.labels.Add(tag("the level is too large to plan in", assets.Error, r.camera.ToScreen(o.At), 20, label.Above, faultRank))
		}
		if here, found := m.Holding(surface.Pose{At: o.At, Foothold: o.Foothold}); found {
			r.reach.update(m, here)
			r.drawLinks(m)
			r.drawObstacles(m)
		}
		return
	}
}

func (c *reach) update(m *surface.Map, here int32) {
	if c.graph != m.Graph {
		*c = reach{graph: m.Graph, tracks: map[*surface.Link][]geom.Vec{}, drawn: map[leap]bool{}}
	}
	if from := m.Spots[here].Surface; from != c.from {
		c.from, c.reached, c.area = from, m.Reachable(here), geom.Rect{}
	}
}

// leap stands for the links that are much alike, as those are along a one-way platform.
type leap struct {
	from, to int32 // surfaces
	move     surface.Move
	stretch  float64
}

// firstOfItsKind reports whether no link like this one has been drawn yet.
func (c *reach) firstOfItsKind(m *surface.Map, l *surface.Link) bool {
	const stretch = 16 // metres
	from := &m.Spots[l.From]
	kind := leap{from.Surface, m.Spots[l.To].Surface, l.Move, math.Floor(from.At.X / stretch)}
	seen := c.drawn[kind]
	c.drawn[kind] = true
	return !seen
}

func (r *Renderer) feet(m *surface.Map, at geom.Vec) geom.Vec {
	return r.camera.ToScreen(at.Add(geom.V(0, m.Body.Box.Min.Y)))
}

func (r *Renderer) drawLinks(m *surface.Map) {
	const leastZoom, linkZoom = 3, 8 // points to a metre, for floors and for the links between them
	if r.camera.Zoom < leastZoom {
		return
	}
	clear(r.reach.drawn)
	for spot := range m.Within(r.visible.Grow(m.Body.Box.Size().Y + m.Body.JumpHeight + 2)) {
		from, links, reached := &m.Spots[spot], m.Out(spot), r.reach.reached[spot]
		for i := range links {
			l := &links[i]
			switch to := &m.Spots[l.To]; {
			case l.Along && l.To < spot && to.Surface == from.Surface:
			case l.Along && reached:
				r.list.Line(r.feet(m, from.At), r.feet(m, to.At), 2.5, floorInk)
			case l.Along:
				r.list.Line(r.feet(m, from.At), r.feet(m, from.At.Lerp(to.At, 0.5)), 2, draw.Fade(assets.Error, 0.7))
			case reached && l.Move != surface.Climb && r.camera.Zoom >= linkZoom && r.reach.firstOfItsKind(m, l):
				opacity := 0.3
				if from.Surface == r.reach.from {
					opacity = 0.8
				}
				r.drawLeap(m, l, draw.Fade(leapInk, opacity))
			}
		}
	}
}

// drawLeap draws a jump solid and a drop dashed, with a dart where it lands.
func (r *Renderer) drawLeap(m *surface.Map, l *surface.Link, ink color.NRGBA) {
	track, known := r.reach.tracks[l]
	if !known {
		track = m.AppendTrack([]geom.Vec{m.Spots[l.From].At}, l)
		r.reach.tracks[l] = track
	}
	r.points = r.points[:0]
	for i, at := range track {
		if i%2 == 0 || i == len(track)-1 {
			r.points = append(r.points, r.feet(m, at))
		}
	}
	if l.Move == surface.Jump {
		r.list.Polyline(r.points, 1, ink)
	} else {
		r.list.Dashed(r.points, 1, 3, 3, ink)
	}
	if n := len(r.points); n > 1 {
		way := r.points[n-1].Sub(r.points[n-2]).Unit()
		r.dart(r.points[n-1].AddScaled(way, -4), way, 3.5, ink)
	}
}

// drawObstacles marks the gaps and ledges that stop him. Those of his own floor, and those with no way round, are labelled first.
func (r *Renderer) drawObstacles(m *surface.Map) {
	const leastZoom = 8
	if r.camera.Zoom < leastZoom {
		return
	}
	if !r.reach.area.Holds(r.visible) {
		r.reach.area = r.visible.Grow(r.visible.Size().X / 4)
		r.reach.obstacles = m.Obstacles(r.reach.reached, r.reach.area)
	}
	for _, o := range r.reach.obstacles {
		own := o.Surface == r.reach.from
		if o.Detour && !own || !r.visible.Contains(o.From.Lerp(o.To, 0.5)) {
			continue
		}
		ink, rank := assets.Error, faultRank
		if o.Detour {
			ink, rank = assets.Warning, detailRank
		}
		from, to := r.camera.ToScreen(o.From), r.camera.ToScreen(o.To)
		r.list.Dashed([]geom.Vec{from, to}, 1.25, 2, 3, ink)
		r.cross(from.Lerp(to, 0.5), 3.5, 1.5, ink)
		if r.shows(Labels) {
			r.labels.Add(tag(o.String(), ink, from.Lerp(to, 0.5), 7, label.Above, rank))
		}
	}
}

// drawTrek draws the way that an agent has planned along surfaces, and reports whether he has one.
func (r *Renderer) drawTrek(s *subject, ink color.NRGBA) bool {
	if s.Spec.Footing != nil || s.Trek.End.IsZero() && len(s.Trek.Legs) == 0 {
		return false
	}
	m := r.frame.Surfaces(s.Object, s.Stance)
	if m == nil {
		return false
	}
	r.points = s.Trek.AppendWay(r.points[:0], m, surface.Pose{At: s.At, Foothold: s.Foothold})
	r.points = r.project(r.points)
	width := 1.25
	if s.detailed {
		width = 2
	}
	r.list.Polyline(r.points, width, ink)
	end := r.points[len(r.points)-1]
	if r.list.Circle(end, 2.5, ink); s.Trek.Short {
		r.dotted(end, r.camera.ToScreen(s.Walker.Goal), draw.Fade(assets.Error, 0.5))
		r.cross(r.camera.ToScreen(s.Walker.Goal), 4, 1.5, assets.Error)
	}
	return true
}
