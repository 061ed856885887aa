package render

import (
	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/internal/clamp"
	"sightline/physics2d/geom"
	"sightline/sandbox"
)

// The limits of a camera's zoom, in points a metre.
const (
	minZoom = 1e-4
	maxZoom = 4000.0
)

// Camera maps the world, in metres with Y up, to a rectangle of the screen, in
// points with Y down.
type Camera struct {
	Centre geom.Vec  // the place in the middle of the view
	Zoom   float64   // points a metre
	View   geom.Rect // on the screen
}

// ToScreen returns where a place appears.
func (c Camera) ToScreen(world geom.Vec) geom.Vec {
	return geom.V((c.View.Min.X+c.View.Max.X)/2+(world.X-c.Centre.X)*c.Zoom, (c.View.Min.Y+c.View.Max.Y)/2-(world.Y-c.Centre.Y)*c.Zoom)
}

// ToWorld returns the place under a point of the screen.
func (c Camera) ToWorld(screen geom.Vec) geom.Vec {
	off := screen.Sub(c.View.Center())
	return geom.V(c.Centre.X+off.X/c.Zoom, c.Centre.Y-off.Y/c.Zoom)
}

// Visible returns the part of the world that is in view.
func (c Camera) Visible() geom.Rect {
	return geom.Around(c.ToWorld(c.View.Min), 0).Include(c.ToWorld(c.View.Max))
}

// Fit centres a part of the world and zooms to show all of it, with a margin.
func (c *Camera) Fit(world geom.Rect) {
	const least = 1 // metres, so that a point can be fitted
	size := c.View.Size()
	room, need := c.View.Grow(-min(28, size.X/12, size.Y/12)).Size(), world.Size()
	c.Centre, c.Zoom = world.Center(), clamp.To(min(room.X/max(need.X, least), room.Y/max(need.Y, least)), minZoom, maxZoom)
}

// ZoomAt multiplies the zoom, within its limits, and keeps the place under a
// point of the screen where it is.
func (c *Camera) ZoomAt(screen geom.Vec, factor float64) {
	held := c.ToWorld(screen)
	c.Zoom = clamp.To(c.Zoom*factor, minZoom, maxZoom)
	c.Centre = c.Centre.Add(held.Sub(c.ToWorld(screen)))
}

func (c Camera) rect(world geom.Rect) geom.Rect {
	return geom.Rect{Min: c.ToScreen(geom.V(world.Min.X, world.Max.Y)), Max: c.ToScreen(geom.V(world.Max.X, world.Min.Y))}
}

// Extent returns the part of the world worth showing: every object with its
// routes, the notes and lights and, in a small scene, what the sensors cover.
func Extent(f sandbox.Frame) geom.Rect {
	var all geom.Rect
	found := false
	add := func(r geom.Rect) {
		if !r.Min.IsFinite() || !r.Max.IsFinite() {
			return
		}
		if !found {
			all, found = r, true
		}
		all = all.Union(r)
	}
	var agents []sandbox.Object
	for o := range f.Objects() {
		if o.Foothold.Airborne && o.At.Y < min(f.Physics().Extent().Min.Y, o.Spec.At.Y) {
			continue // it has fallen out of the level
		}
		if len(o.Spec.Parts) == 0 {
			add(geom.Around(o.At, 0.5))
		}
		for _, part := range o.Spec.Parts {
			add(part.Shape.Bounds(o.Compose(part.Offset)))
		}
		for _, p := range o.Spec.Path {
			add(geom.Around(geom.V(p.X, p.Y), 0.5))
		}
		if o.Spec.Patrol != nil {
			for _, stop := range o.Spec.Patrol.Points {
				add(geom.Around(stop.At, 0.5))
			}
		}
		if o.Spec.IsAgent() && len(agents) <= fewAgents {
			agents = append(agents, o)
		}
	}
	if f.Physics().Extent().Size().IsZero() { // with no walls, only the art says where a level is
		if bounds, ok := f.Scene().Art.Bounds(); ok {
			add(bounds)
		}
	}
	for _, note := range f.Scene().Notes {
		add(geom.Around(note.At, 0.5))
	}
	for _, light := range f.Lights() {
		add(geom.Around(light.At, 0.5))
	}
	if len(agents) <= fewAgents {
		includeSensed(f, agents, add)
	}
	if !found {
		return geom.Around(geom.Vec{}, 10)
	}
	return all
}

// includeSensed passes add the bounds of the agents' cones and casts.
func includeSensed(f sandbox.Frame, agents []sandbox.Object, add func(geom.Rect)) {
	const far = 60 // metres; a longer sensor would dwarf the scene
	var c sensor.Controller
	list := gizmo.List{Show: gizmo.Cones | gizmo.Casts}
	for _, o := range agents {
		for i := range sensorCount(o) {
			f.Draw(&c, &list, o, i)
		}
	}
	var rim []geom.Vec
	for _, g := range list.Gizmos {
		switch {
		case g.Tone == gizmo.Faint:
		case g.Kind == gizmo.Cone && g.Radius <= far:
			rim = f.Physics().AppendFan(rim[:0], g.From, g.Facing, g.Angle, g.Radius, 0.1, g.Filter)
			for _, p := range rim {
				add(geom.Around(p, 0))
			}
		case g.Kind == gizmo.Sweep && g.From.Dist(g.To) <= far:
			add(geom.Around(g.To, g.Shape.Reach()))
		case g.Kind == gizmo.Outline && g.Shape.Reach() <= far:
			add(g.Shape.Bounds(geom.Pose{At: g.From, Facing: g.Facing}))
		}
	}
}

// sensorCount returns how many of an object's sensors have both settings and state.
func sensorCount(o sandbox.Object) int {
	if o.Spec.Rig == nil {
		return 0
	}
	return min(len(o.Spec.Rig.Sensors), len(o.Senses.Sensors))
}
