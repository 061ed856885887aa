// Package physics2d moves 2D bodies and answers exact questions about their shapes.
//
// Lengths are metres, times are seconds, and angles are degrees, anticlockwise from +X. Only a [Figure] has gravity.
// Shapes and vectors come from [sightline/physics2d/geom].
//
// # Build a level
//
//   - [NewWorld], then [World.Put] a [Body] with its [Collider] list. A static solid body is a wall.
//   - Open a door with [World.Remove]; teleport with [World.Place].
//   - Read it back with [World.Motion], [World.Bounds], [World.Colliders] and [World.Extent].
//   - Know when to plan paths again with [World.WallsVersion], and where with [World.AppendChangedWalls].
//
// # Move things
//
//   - [World.Steer] a dynamic body, [World.Move] a kinematic one, [World.Face] either, then [World.Step].
//
// Chipmunk2D resolves the contacts. No dynamic body crosses a wall at any speed or under any push, and one that leans on
// a wall sinks in by a few millimetres. Bodies at rest cost nothing and keep exactly the same [Motion].
//
// # Move in a side view
//
//   - [World.Walk] a [Figure] by a [Stride], keep its [Foothold], and [World.Place] its body, which is kinematic.
//   - Ask where one fits or stands with [World.Fits] and [World.Ground]; knock it back with [World.Shove].
//
// # Look
//
//   - Is there a line of sight? [World.Blocked], or [World.Survey] for several side by side.
//   - What does a ray, circle, box or capsule hit? [World.First] and [World.AppendHits], with a [Cast].
//   - What is here? [World.AppendOverlaps], or [World.AppendInRect] by bounds alone.
//   - How far is the nearest wall? [World.Nearest].
//   - What does a cone or a lamp cover? [World.AppendFan].
//   - Choose what counts with a [Filter] and a [Mask] of layers.
//
// Queries may run concurrently, allocate nothing beyond the caller's buffer, and never return NaN. An answer about one
// collider never depends on any other, nor on the order in which the world was built.
//
// # Save and replay
//
// The same calls give the same bits on every CPU. To take a snapshot, call [World.Rebuild] and save each body's [Body]
// value with its current [Motion]. A new world filled from those continues exactly as the first does.
package physics2d
