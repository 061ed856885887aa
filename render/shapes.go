package render

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"sightline/internal/clamp"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// trace returns a shape's outline on the screen. It is valid until the next call.
func (r *Renderer) trace(s *geom.Shape, at geom.Pose) []geom.Vec {
	r.points = r.project(s.AppendOutline(r.points[:0], at, r.tolerance()))
	return r.points
}

// project moves points from the world to the screen, in place.
func (r *Renderer) project(points []geom.Vec) []geom.Vec {
	origin, zoom := r.camera.ToScreen(geom.Vec{}), r.camera.Zoom
	for i, p := range points {
		points[i] = geom.V(origin.X+p.X*zoom, origin.Y-p.Y*zoom)
	}
	return points
}

// heading returns a facing as a direction on the screen.
func heading(degrees float64) geom.Vec {
	y, x := math.Sincos(degrees * math.Pi / 180)
	return geom.V(x, -y)
}

func (r *Renderer) dashLoop(outline []geom.Vec, width float64, ink color.NRGBA) {
	if len(outline) > 0 {
		r.list.Dashed(append(outline, outline[0]), width, 4, 3, ink)
	}
}

// dashRing strokes a circle of the screen in dashes.
func (r *Renderer) dashRing(centre geom.Vec, radius, width float64, ink color.NRGBA) {
	if radius > 0 && r.camera.View.Overlaps(geom.Around(centre, radius+width)) {
		r.spare = geom.NewCircle(radius).AppendOutline(r.spare[:0], geom.Pose{At: centre}, 0.2)
		r.dashLoop(r.spare, width, ink)
	}
}

func (r *Renderer) dotted(a, b geom.Vec, ink color.NRGBA) {
	r.list.Dashed([]geom.Vec{a, b}, 1.25, 1.5, 3.5, ink)
}

// dashBody outlines an object in dashes. A round one is grown by some points.
func (r *Renderer) dashBody(o sandbox.Object, grow, width float64, ink color.NRGBA) {
	if o.Spec.Turning() == scenes.TurnMirror {
		o.State = new(*o.State)
		o.Facing = 0 // its own parts are not mirrored, so half a turn would stand it on its head
	}
	r.dashParts(o, o.Spec.Parts, grow, width, ink)
}

// dashParts is dashBody with the object's colliders as some frame has them.
func (r *Renderer) dashParts(o sandbox.Object, parts []physics2d.Collider, grow, width float64, ink color.NRGBA) {
	if len(parts) == 0 {
		r.dashRing(r.camera.ToScreen(o.At), pointRadius+grow, width, ink)
	}
	for i := range parts {
		switch part := &parts[i]; part.Shape.Kind {
		case geom.Circle:
			r.dashRing(r.camera.ToScreen(o.ToWorld(part.Offset.At)), part.Shape.Radius*r.camera.Zoom+grow, width, ink)
		case geom.Polyline:
			r.list.Dashed(r.trace(&part.Shape, o.Compose(part.Offset)), width, 4, 3, ink)
		default:
			r.dashLoop(r.trace(&part.Shape, o.Compose(part.Offset)), width, ink)
		}
	}
}

// hatch strokes diagonal lines across an outline of the screen, except inside a hole.
func (r *Renderer) hatch(outline, hole []geom.Vec, spacing float64, ink color.NRGBA) {
	r.scan(outline, hole, spacing, func(from, to geom.Vec) { r.list.Line(from, to, 1, ink) })
}

// stipple fills an outline of the screen with dots.
func (r *Renderer) stipple(outline []geom.Vec, spacing float64, ink color.NRGBA) {
	anchor, step := r.camera.ToScreen(geom.Vec{}).X, spacing*math.Sqrt2/2
	r.scan(outline, nil, spacing, func(from, to geom.Vec) {
		for x := anchor + math.Ceil((from.X-anchor)/step)*step; x < to.X; x += step {
			r.list.Rect(geom.Around(geom.V(x, from.Y+from.X-x), 0.5), ink)
		}
	})
}

// scan visits, from left to right, the stretches of evenly spaced lines
// X + Y = k that are in view, inside an outline and outside a hole in it. The
// lines move with the world.
func (r *Renderer) scan(outline, hole []geom.Vec, spacing float64, visit func(from, to geom.Vec)) {
	view, anchor := r.camera.View, r.camera.ToScreen(geom.Vec{})
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range outline {
		low, high = min(low, p.X+p.Y), max(high, p.X+p.Y)
	}
	low, high = max(low, view.Min.X+view.Min.Y), min(high, view.Max.X+view.Max.Y)
	step := spacing * math.Sqrt2
	for k := low + step - math.Mod(math.Mod(low-anchor.X-anchor.Y, step)+step, step); k < high; k += step {
		xs := r.crossings[:0]
		for _, loop := range [...][]geom.Vec{outline, hole} {
			for i, a := range loop {
				b := loop[(i+1)%len(loop)]
				if da, db := a.X+a.Y-k, b.X+b.Y-k; (da < 0) != (db < 0) {
					xs = append(xs, a.X+(b.X-a.X)*da/(da-db))
				}
			}
		}
		slices.Sort(xs)
		for i := 1; i < len(xs); i += 2 {
			if from, to := max(xs[i-1], view.Min.X), min(xs[i], view.Max.X); to-from > 1.5 {
				visit(geom.V(from, k-from), geom.V(to, k-to))
			}
		}
		r.crossings = xs
	}
}

// appendHull appends the convex hull of some points, which it sorts.
func appendHull(hull, points []geom.Vec) []geom.Vec {
	slices.SortFunc(points, func(a, b geom.Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	for side := 0; side < 2 && len(points) > 0; side++ {
		start := len(hull)
		for _, p := range points {
			for n := len(hull); n >= start+2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-1])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}

// refine returns a fan's rim with its long straight stretches divided, so that
// a colour that depends on the distance from the centre is right along a wall.
// The result is valid until the next call.
func (r *Renderer) refine(centre geom.Vec, rim []geom.Vec) []geom.Vec {
	r.spare = r.spare[:0]
	for i, p := range rim {
		if i > 0 {
			a, b := rim[i-1].Sub(centre), p.Sub(centre)
			steps := math.Ceil(clamp.To(math.Atan2(math.Abs(a.Cross(b)), a.Dot(b))*10, 1, 32))
			for k := 1.0; k < steps; k++ {
				r.spare = append(r.spare, rim[i-1].Lerp(p, k/steps))
			}
		}
		r.spare = append(r.spare, p)
	}
	return r.spare
}
