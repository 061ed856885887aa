package detect

import (
	"math"
	"slices"

	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// Walls answers what a frame's walls let through that they should not. It is for one goroutine at a time.
type Walls struct {
	Frame sandbox.Frame
	Rules *scenes.Hunt

	hits    []physics2d.Hit
	parts   []physics2d.Part
	outline []geom.Vec
}

// Looks reports whether a sensor is sight: it feeds the alert, and walls are meant to stop it.
func Looks(c *sensor.Config) bool {
	return c.Alerts != nil && (c.Type == "optical" || isCast(c))
}

func isCast(c *sensor.Config) bool { return c.Type == "ray" || c.Type == "arc" }

// hiding selects the walls that are tall enough to hide a target as it walks.
func hiding(target *scenes.Object, looker physics2d.BodyID) physics2d.Filter {
	return physics2d.Filter{WallsOnly: true, SkipInside: true, Height: target.Stances.Walk.Height, Skip: [2]physics2d.BodyID{looker}}
}

func segment(from, to geom.Vec) physics2d.Cast {
	return physics2d.Cast{From: from, Dir: to.Sub(from).Unit(), Length: from.Dist(to)}
}

// Porous returns the first wall on a line that looks as if it would hide a target, but is on none of the layers that
// stop a sensor. Glass, one-way platforms, furniture that is narrower than the target, and whatever has a team or senses are no such walls.
func (w *Walls) Porous(from, to geom.Vec, looker sandbox.Object, stops physics2d.Mask, target *scenes.Object) (physics2d.Hit, bool) {
	w.hits = w.Frame.Physics().AppendHits(w.hits[:0], segment(from, to), hiding(target, looker.Body))
	for _, hit := range w.hits {
		if w.isPorous(hit, stops, target) {
			return hit, true
		}
	}
	return physics2d.Hit{}, false
}

func (w *Walls) isPorous(hit physics2d.Hit, stops physics2d.Mask, target *scenes.Object) bool {
	if stops.Has(hit.Layer) || slices.Contains(w.Rules.SeeThrough, w.layerName(hit.Layer)) {
		return false
	}
	wall, _ := w.Frame.Object(hit.Body)
	size := w.Frame.Physics().Bounds(hit.Body).Size()
	return !w.Frame.Physics().Colliders(hit.Body)[hit.Index].OneWay && wall.Spec.Team == "" &&
		!wall.Spec.IsAgent() && hit.Layer != target.Layer && max(size.X, size.Y) >= 3*target.Radius()
}

func (w *Walls) layerName(layer physics2d.Layer) string {
	if names := w.Frame.Scene().Layers; int(layer) < len(names) {
		return names[layer]
	}
	return "none"
}

// Across returns the wall that lies between an agent's body and the start of its sensor.
func (w *Walls) Across(o sandbox.Object, origin geom.Vec, stops physics2d.Mask, target *scenes.Object) (physics2d.Hit, bool) {
	if origin == o.At {
		return physics2d.Hit{}, false
	}
	w.hits = w.Frame.Physics().AppendHits(w.hits[:0], segment(o.At, origin), hiding(target, o.Body))
	if i := slices.IndexFunc(w.hits, func(hit physics2d.Hit) bool { return stops.Has(hit.Layer) }); i >= 0 {
		return w.hits[i], true
	}
	return physics2d.Hit{}, false
}

// Gap is the narrowest place between two walls.
type Gap struct {
	Sides [2]physics2d.Part
	Ends  [2]geom.Vec // one on each side
}

// Width returns the gap's width in metres.
func (g Gap) Width() float64 { return g.Ends[0].Dist(g.Ends[1]) }

// Middle returns the point halfway across the gap.
func (g Gap) Middle() geom.Vec { return g.Ends[0].Lerp(g.Ends[1], 0.5) }

type edge struct {
	part physics2d.Part
	a, b geom.Vec
}

func (w *Walls) appendEdges(edges []edge, part physics2d.Part) []edge {
	const tolerance = 0.002 // metres
	physics := w.Frame.Physics()
	c := physics.Colliders(part.Body)[part.Index]
	w.outline = c.Shape.AppendOutline(w.outline[:0], physics.Motion(part.Body).Compose(c.Offset), tolerance)
	for i, a := range w.outline {
		switch {
		case i+1 < len(w.outline):
			edges = append(edges, edge{part, a, w.outline[i+1]})
		case c.Shape.Kind == geom.Polyline:
			edges = append(edges, edge{part, a, a})
		default:
			edges = append(edges, edge{part, a, w.outline[0]})
		}
	}
	return edges
}

// isSlit reports whether a width is that of a slit. One that is the limit itself, to within rounding, is not.
func (w *Walls) isSlit(width float64) bool { return width > 1e-6 && width < w.Rules.Slit-1e-6 }

// SlitOn returns the narrowest slit that a clear line passes. Two walls are nearest at a corner of one of them, so it
// measures from each corner near the line to each edge across the line.
func (w *Walls) SlitOn(from, to geom.Vec, looker physics2d.BodyID, stops physics2d.Mask, target *scenes.Object) (best Gap, found bool) {
	cast, walls := segment(from, to), hiding(target, looker)
	cast.Shape, walls.SkipInside = geom.NewCircle(w.Rules.Slit), false
	w.hits = w.Frame.Physics().AppendHits(w.hits[:0], cast, walls)
	var edges []edge
	for _, hit := range w.hits {
		if stops.Has(hit.Layer) {
			edges = w.appendEdges(edges, hit.Part)
		}
	}
	for _, corner := range edges {
		if geom.NearestOnSegment(from, to, corner.a).Dist(corner.a) >= w.Rules.Slit {
			continue
		}
		for _, e := range edges {
			gap := Gap{[2]physics2d.Part{corner.part, e.part}, [2]geom.Vec{corner.a, geom.NearestOnSegment(e.a, e.b, corner.a)}}
			if w.isSlit(gap.Width()) && crosses(from, to, gap.Ends[0], gap.Ends[1]) && (!found || gap.Width() < best.Width()-1e-9) {
				best, found = gap, true
			}
		}
	}
	return best, found
}

// crosses reports whether two segments each have their ends on both sides of the other.
func crosses(a, b, c, d geom.Vec) bool {
	splits := func(a, b, c, d geom.Vec) bool {
		return math.Signbit(b.Sub(a).Cross(c.Sub(a))) != math.Signbit(b.Sub(a).Cross(d.Sub(a)))
	}
	return splits(a, b, c, d) && splits(c, d, a, b)
}

// AppendSlits appends the slits at the corners of one wall that can be looked through.
func (w *Walls) AppendSlits(slits []Gap, part physics2d.Part, target *scenes.Object) []Gap {
	const open = 0.3 // metres that must be clear on each side
	physics, walls := w.Frame.Physics(), hiding(target, 0)
	walls.SkipInside = false
	var near []edge
	for _, corner := range w.appendEdges(nil, part) {
		w.parts, near = physics.AppendInRect(w.parts[:0], geom.Around(corner.a, w.Rules.Slit), walls), near[:0]
		for _, other := range w.parts {
			if kind := physics.Colliders(other.Body)[other.Index].Shape.Kind; other != part || kind == geom.Polyline || kind == geom.Polygon {
				near = w.appendEdges(near, other)
			}
		}
		for _, e := range near {
			gap := Gap{[2]physics2d.Part{part, e.part}, [2]geom.Vec{corner.a, geom.NearestOnSegment(e.a, e.b, corner.a)}}
			if !w.isSlit(gap.Width()) || slices.ContainsFunc(slits[max(0, len(slits)-8):], func(g Gap) bool { return g.Middle().Dist(gap.Middle()) < open }) {
				continue
			}
			along := gap.Ends[1].Sub(gap.Ends[0]).Unit().Perp().Scale(open)
			if !physics.Blocked(gap.Middle().Sub(along), gap.Middle().Add(along), walls) {
				slits = append(slits, gap)
			}
		}
	}
	return slits
}
