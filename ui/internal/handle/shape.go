package handle

import (
	"math"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/ui/internal/arrange"
)

// smallest is the least size, in metres, that a drag gives a shape.
const smallest = 0.05

// sizer makes the handles of one shape.
type sizer struct {
	*maker
	node
	outline geom.Shape
	pose    geom.Pose
	// anchored is set for a still object's own shape: the far side stays put while one is dragged, and the object's place shifts.
	anchored bool
}

func (m *maker) shape(n node, pose geom.Pose, anchored bool) {
	z := sizer{maker: m, node: n, pose: pose, anchored: anchored}
	if n.value.Form != setting.IsMap || setting.Decode(n.Decl, n.value, setting.Names{}, &z.outline) != nil {
		return
	}
	switch z.outline.Kind {
	case geom.Box:
		z.box()
	case geom.Circle, geom.Capsule:
		z.round()
	default:
		z.vertices()
	}
}

// grip adds a handle at one of some local places. resize gives the new shape, and how far its centre shifts.
func (z sizer) grip(name string, resize func(to geom.Vec, s Snap) (geom.Shape, geom.Vec), places ...geom.Vec) {
	title := strings.TrimPrefix(z.title()+"  ", "shape  ")
	h := Handle{Name: z.node.path + "." + name, Text: title + Dimensions(z.outline), Look: Size, From: z.pose.At, Follows: !z.anchored}
	for _, place := range places {
		h.Places = append(h.Places, z.pose.ToWorld(place))
	}
	h.Drag = func(to geom.Vec, s Snap) Change {
		shape, shift := resize(to, s)
		values := arrange.Set(z.Root+"."+z.node.path, arrange.Shape(shape))
		if z.anchored && shape.Kind != geom.Circle {
			values = append(values, arrange.Set(z.Root+".at", arrange.Point(z.pose.ToWorld(shift)))...)
		}
		return Change{values, title + Dimensions(shape)}
	}
	z.add(h)
}

// stretch returns the size along a local axis when the side at that end is dragged, and the shift of the centre.
func (z sizer) stretch(axis geom.Vec, size float64, to geom.Vec, s Snap, symmetric bool) (float64, geom.Vec) {
	if symmetric || !z.anchored {
		return max(smallest, s.Length(2*z.pose.ToLocal(to).Dot(axis))), geom.Vec{}
	}
	now := max(smallest, RoundTo(z.pose.ToLocal(s.Point(to)).Dot(axis)+size/2, 0.01))
	return now, axis.Scale((now - size) / 2)
}

func (z sizer) box() {
	size := z.outline.Size
	// A box that is thin on the screen is a wall: it has its ends, and one handle for its thickness.
	thinX, thinY := size.X*z.zoom < 2*Gap && size.X < size.Y/2, size.Y*z.zoom < 2*Gap && size.Y < size.X/2
	roomy := min(size.X, size.Y)*z.zoom >= 2*Gap
	for i, name := range []string{"right", "top-right", "top", "top-left", "left", "bottom-left", "bottom", "bottom-right"} {
		way := geom.Dir(45 * float64(i))
		way = geom.V(math.Round(way.X), math.Round(way.Y))
		place := geom.V(way.X*size.X/2, way.Y*size.Y/2)
		switch {
		case i%2 == 1 && !roomy, thinX && way.X < 0, thinY && way.Y < 0, !z.anchored && (way.X < 0 || way.Y < 0):
			continue
		case thinX && way.X > 0:
			place.Y = size.Y / 4
		case thinY && way.Y > 0:
			place.X = size.X / 4
		}
		z.grip(name, func(to geom.Vec, s Snap) (geom.Shape, geom.Vec) {
			now, dx, dy := size, geom.Vec{}, geom.Vec{}
			// A wall's end keeps its overhang, so that it is the joint that snaps.
			var overhang float64
			if thinX || thinY {
				overhang = min(size.X, size.Y) / 2
			}
			joint := s
			joint.Point = func(p geom.Vec) geom.Vec {
				beyond := way.Rotate(z.pose.Facing).Scale(overhang)
				return s.Point(p.Sub(beyond)).Add(beyond)
			}
			if way.X != 0 {
				now.X, dx = z.stretch(geom.V(way.X, 0), size.X, to, joint, thinX)
			}
			if way.Y != 0 {
				now.Y, dy = z.stretch(geom.V(0, way.Y), size.Y, to, joint, thinY)
			}
			return geom.NewBox(now.X, now.Y), dx.Add(dy)
		}, place)
	}
}

func (z sizer) round() {
	was := z.outline
	end := geom.V(was.Length/2, 0)
	places := []geom.Vec{geom.V(0, -was.Radius), geom.V(0, was.Radius)}
	z.grip("radius", func(to geom.Vec, s Snap) (geom.Shape, geom.Vec) {
		now, local := was, z.pose.ToLocal(to)
		now.Radius = max(smallest, s.Length(local.Dist(geom.NearestOnSegment(end.Neg(), end, local))))
		return now, geom.Vec{}
	}, places...)
	for i, name := range []string{"right", "left"} {
		if axis := geom.Dir(180 * float64(i)); was.Kind == geom.Capsule && (z.anchored || i == 0) {
			z.grip(name, func(to geom.Vec, s Snap) (geom.Shape, geom.Vec) {
				length, shift := z.stretch(axis, was.Length, to.AddScaled(axis.Rotate(z.pose.Facing), -was.Radius), s, false)
				return geom.NewCapsule(was.Radius, length), shift
			}, axis.Scale(was.Length/2+was.Radius))
		}
	}
}

func (z sizer) vertices() {
	was := z.outline
	c := chain{name: z.node.path, title: "vertex", look: Size, least: 2, closed: was.Kind == geom.Polygon}
	if c.closed {
		c.least = 3
	}
	for _, p := range was.Points {
		c.points = append(c.points, z.pose.ToWorld(p))
	}
	reshape := func(points []geom.Vec, text string) Change {
		now := geom.Shape{Kind: was.Kind, Points: points}
		if now.Validate() != nil {
			return Change{Text: "The outline can't cross itself"}
		}
		return Change{arrange.Set(z.Root+"."+z.node.path, arrange.Shape(now)), text}
	}
	c.put = func(i int, at geom.Vec, insert bool) Change {
		return reshape(put(was.Points, i, arrange.Tidy(z.pose.ToLocal(at)), insert), c.text(i, at))
	}
	c.remove = func(i int) Change { return reshape(slices.Delete(slices.Clone(was.Points), i, i+1), "") }
	z.chain(c)
}
