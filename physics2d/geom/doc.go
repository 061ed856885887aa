// Package geom holds the plane geometry that the rest of Sightline is written in.
//
//   - Points and directions: [Vec], [V], [Dir].
//   - Angles: [Wrap], [TurnToward], [Vec.Angle].
//   - Placement and bounds: [Pose], [Rect].
//   - Shapes: [Shape] and its constructors, [Shape.Validate], [Triangulate].
//   - Portable arithmetic: [Sin], [Cos], [Atan2], [Exp], [Log], [Pow], [Snap].
//
// Lengths are metres. Y is up, and angles are degrees, anticlockwise from +X.
//
// Every result is bit-identical on every CPU. Go may fuse a product and a sum
// into one instruction that rounds differently, even across inlined calls, so
// each product here is wrapped in float64(...), which forbids that.
package geom
