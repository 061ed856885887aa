package arrange

import (
	"math"
	"slices"

	"sightline/physics2d/geom"
)

// lineThickness is that of the doorway in a polyline, which has none of its own.
const lineThickness = 0.2

// outline is the corners of a polygon, anticlockwise, or those of a polyline.
type outline struct {
	points []geom.Vec
	closed bool
}

func outlineOf(s geom.Shape) outline {
	o := outline{slices.Clone(s.Points), s.Kind == geom.Polygon}
	if o.closed && geom.SignedArea(o.points) < 0 {
		slices.Reverse(o.points)
	}
	return o
}

func (o outline) at(i int) geom.Vec { return o.points[i%len(o.points)] }

func (o outline) sides() int {
	if o.closed {
		return len(o.points)
	}
	return len(o.points) - 1
}

func (o outline) side(i int) Slab { return Between(o.at(i), o.at(i+1), 0) }

// across goes straight into a polygon from a point of a side. It returns where it
// comes out, and on which side, counting on from the first.
func (o outline) across(side int, from geom.Vec) (to geom.Vec, far int) {
	inward, depth := o.side(side).Axis.Perp(), math.Inf(1)
	for i := side + 1; i < side+len(o.points); i++ {
		a, b := o.at(i).Sub(from).Unturn(inward), o.at(i+1).Sub(from).Unturn(inward)
		if a.Y > 0 || b.Y < 0 || a.Y == b.Y {
			continue
		}
		if x := geom.Lerp(a.X, b.X, a.Y/(a.Y-b.Y)); x > 0 && x < depth {
			depth, far = x, i
		}
	}
	if math.IsInf(depth, 1) {
		return from, side + 1
	}
	return from.AddScaled(inward, depth), far
}

// sideNear returns the stretch of a polygon or a polyline that is behind the nearest side with room for a gap.
func sideNear(s geom.Shape, pose geom.Pose, at geom.Vec, width float64) (best Slab, found bool) {
	o, least := outlineOf(s), math.Inf(1)
	at = pose.ToLocal(at)
	// The end of a wall may be nearer than its side, but not by much.
	farthest := s.Nearest(geom.Pose{}, at).Dist(at) + width
	for i := range o.sides() {
		w, near := o.side(i), geom.NearestOnSegment(o.at(i), o.at(i+1), at)
		if near.Dist(at) >= least || w.Length <= width+4*sliver {
			continue
		}
		w.Thickness = lineThickness
		if o.closed {
			to, _ := o.across(i, near)
			w.Thickness, w.Centre = near.Dist(to), w.Centre.AddScaled(to.Sub(near), 0.5)
		}
		if w.Thickness > 0 && w.Length >= 2*w.Thickness && near.Dist(at) <= farthest+w.Thickness/2 {
			best, found, least = w, true, near.Dist(at)
		}
	}
	best.Centre, best.Axis = pose.ToWorld(best.Centre), best.Axis.Rotate(pose.Facing)
	return best, found
}

// splitOutline returns the two shapes that a gap leaves of a polygon or a polyline,
// or nil unless it lies along one side and goes cleanly through.
func splitOutline(s geom.Shape, gap Slab) []geom.Shape {
	o := outlineOf(s)
	for i := range o.sides() {
		w := o.side(i)
		offset := gap.Centre.Sub(w.Centre).Unturn(w.Axis)
		if math.Abs(w.Axis.Cross(gap.Axis)) > 0.01 || math.Abs(offset.X)+gap.Length/2 > w.Length/2-sliver {
			continue
		}
		from, to := w.along(offset.X-gap.Length/2), w.along(offset.X+gap.Length/2)
		var halves [][]geom.Vec
		if o.closed {
			halves = o.halves(i, from, to, offset.Y, gap.Thickness/2)
		} else if math.Abs(offset.Y) <= gap.Thickness/2 {
			halves = [][]geom.Vec{append(slices.Clone(o.points[:i+1]), from), append([]geom.Vec{to}, o.points[i+1:]...)}
		}
		var shapes []geom.Shape
		for _, points := range halves {
			for j := range points {
				points[j] = Tidy(points[j])
			}
			if half := (geom.Shape{Kind: s.Kind, Points: slices.Compact(points)}); half.Validate() == nil {
				shapes = append(shapes, half)
			}
		}
		if len(shapes) == 2 {
			return shapes
		}
	}
	return nil
}

// halves cuts a polygon straight across from two points of a side, and returns what
// lies before and after. The cuts must pass within reach of some depth.
func (o outline) halves(side int, from, to geom.Vec, depth, reach float64) [][]geom.Vec {
	fromFar, last := o.across(side, from)
	toFar, first := o.across(side, to)
	width, axis := from.Dist(to), o.side(side).Axis
	thin, thick := min(from.Dist(fromFar), to.Dist(toFar)), max(from.Dist(fromFar), to.Dist(toFar))
	if depth < -reach || depth > thin+reach || thick-thin > width || first > last {
		return nil
	}
	before, after := []geom.Vec{fromFar}, []geom.Vec{to}
	for i := side + 1; i <= side+len(o.points); i++ {
		switch p := o.at(i).Sub(from).Unturn(axis); {
		case i <= first:
			after = append(after, o.at(i))
		case i > last:
			before = append(before, o.at(i))
		case p.X < -sliver || p.X > width+sliver || p.Y > thick+width:
			return nil // a branch would go with the gap
		}
	}
	return [][]geom.Vec{append(before, from), append(after, toFar)}
}
