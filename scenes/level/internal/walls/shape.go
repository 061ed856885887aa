package walls

import (
	"math"
	"slices"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/tilemap"
)

// Outline is the walls that one object would make, in metres.
func Outline(m *tilemap.Map, l *tilemap.Layer, o *tilemap.Object) (s solid.Set, err error) {
	f := finder{m: m}
	f.addObject(&s, o, tilemap.Shift(l.Offset).Then(m.ToMetres()))
	return s, f.Err
}

func (f *finder) addTileShapes(s *solid.Set, t *tilemap.Tile, toMetres tilemap.Affine) {
	for i := range t.Shapes {
		if o := &t.Shapes[i]; o.Kind != tilemap.TileObject && !propertyMark(o.Label).refused && f.Err == nil {
			f.addObject(s, o, toMetres)
		}
	}
	if err := f.made.Add(*s, 1); err != nil {
		f.Failf(t.Shapes[0].Place, "%w", err)
	}
}

// addObject adds an object's outline. One with no width or no height is a line, and one with neither is nothing.
func (f *finder) addObject(s *solid.Set, o *tilemap.Object, toMetres tilemap.Affine) {
	box := f.m.Box(o).Then(toMetres)
	flat := o.Size.X == 0 || o.Size.Y == 0
	switch {
	case !hasOutline(*o):
	case o.Kind == tilemap.TileObject && shapesMark(f.m.Tiles[o.Cell.Index()]).rule != "":
		f.addTileShapes(s, f.m.Tiles[o.Cell.Index()], f.m.Tiles[o.Cell.Index()].OnObject(o).Then(toMetres))
	case o.Kind == tilemap.Polygon || o.Kind == tilemap.Polyline:
		if err := addPoints(s, o.Points, o.Frame().Then(toMetres), o.Kind == tilemap.Polygon); err != nil {
			f.Failf(o.Place, "object %s cannot be a wall: %w", o.ID, err)
		}
	case o.Kind == tilemap.Ellipse && !flat:
		addEllipse(s, box)
	case o.Kind == tilemap.Capsule && !flat:
		long, short := max(o.Size.X, o.Size.Y), min(o.Size.X, o.Size.Y)
		pose := geom.Pose{At: o.Size.Scale(0.5)}
		if o.Size.Y > o.Size.X {
			pose.Facing = 90
		}
		ring := geom.NewCapsule(short/2, long-short).AppendOutline(nil, pose, short/4000)
		_ = addPoints(s, ring, o.Frame().Then(toMetres), true) // a convex ring is valid, or too small to matter
	default:
		addBox(s, box)
	}
}

var unitSquare = []geom.Vec{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}

// addBox adds the image of the unit square.
func addBox(s *solid.Set, a tilemap.Affine) {
	width, height := solid.Round(a.X.Len()), solid.Round(a.Y.Len())
	bounds := a.Bounds(geom.V(1, 1))
	bounds = geom.Rect{Min: solid.RoundVec(bounds.Min), Max: solid.RoundVec(bounds.Max)}
	switch {
	case width == 0 || height == 0 || bounds.Size().X == 0 || bounds.Size().Y == 0:
		_ = addPoints(s, []geom.Vec{{}, {X: 1, Y: 1}}, a, false) // two points cannot cross
	case a.X.Y == 0 && a.Y.X == 0 || a.X.X == 0 && a.Y.Y == 0:
		s.Boxes = append(s.Boxes, bounds)
	case square(a):
		pose := geom.Pose{At: solid.RoundVec(a.Apply(geom.V(0.5, 0.5))), Facing: solid.Round(a.X.Angle())}
		s.Pieces = append(s.Pieces, solid.Piece{Pose: pose, Shape: geom.NewBox(width, height)})
	default:
		_ = addPoints(s, unitSquare, a, true) // nor can a parallelogram
	}
}

// square reports whether a keeps right angles.
func square(a tilemap.Affine) bool { return math.Abs(a.X.Unit().Dot(a.Y.Unit())) < 1e-9 }

// addEllipse adds the image of the circle in the unit square.
func addEllipse(s *solid.Set, a tilemap.Affine) {
	centre, radius := a.Apply(geom.V(0.5, 0.5)), solid.Round(a.X.Len()/2)
	if square(a) && radius > 0 && radius == solid.Round(a.Y.Len()/2) {
		s.Pieces = append(s.Pieces, solid.Piece{Pose: geom.Pose{At: solid.RoundVec(centre)}, Shape: geom.NewCircle(radius)})
	} else {
		_ = addPoints(s, solid.Oval(a.X.Scale(0.5), a.Y.Scale(0.5)), tilemap.Shift(centre), true) // as for a capsule
	}
}

// addPoints adds a polygon or polyline. A polygon whose points are in line is a polyline.
func addPoints(s *solid.Set, from []geom.Vec, a tilemap.Affine, closed bool) error {
	at := solid.RoundVec(a.Origin)
	points := make([]geom.Vec, len(from))
	for i, p := range from {
		points[i] = solid.RoundVec(a.Apply(p).Sub(at))
	}
	if points = slices.Compact(points); len(points) < 2 {
		return nil
	}
	along := points[1].Sub(points[0]).Unit()
	shape := geom.NewPolyline(points)
	if closed && slices.ContainsFunc(points, func(p geom.Vec) bool { return math.Abs(p.Sub(points[0]).Cross(along)) > 1e-5 }) {
		if last := len(points) - 1; points[last] == points[0] {
			points = points[:last]
		}
		shape = geom.NewPolygon(points)
	}
	if err := shape.Validate(); err != nil {
		return err
	}
	s.Pieces = append(s.Pieces, solid.Piece{Pose: geom.Pose{At: at}, Shape: shape})
	return nil
}
