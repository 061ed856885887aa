// Package surface finds ways through a level that is seen from the side, and walks bodies along them.
//
//   - For the places where a kind of body can be, and the moves between them: [Atlas.Map], [Graph].
//   - For the spot that stands for a point, and the way there: [Map.Under], [Map.Nearest], [Graph.Way].
//   - To go to a goal, a tick at a time: [Walker.Steer].
//   - For why a gap or a ledge has no link: [Map.Obstacles].
//
// # The graph
//
// A spot is a position at which the body stands or hangs. Spots lie a [Pitch] apart, with one more at each end of a
// floor. Every link between two spots has been played with [physics2d.World.Walk], the function that moves bodies in
// a run, by the same rule that a [Walker] follows. Only static bodies count.
//
// The level is worked out in square cells. When walls change, only the cells that looked at them are worked out
// again. The last few graphs are kept for the whole process, so a fork, a sweep or an edit starts from one of them.
// A graph depends only on the body and the walls as they are, and is the same on every CPU.
//
// # Limits
//
// Every link works, but not every possible move is a link. A flight starts at or near the end of a floor, beside a
// ledge, at a one-way platform or on a ladder. It heads for one X and then perhaps for another, and aims at a place
// that is at most 40 m across and 20 m down. A plain drop may be 100 m. A floor on which the body has less than a
// Pitch to move may have no spot.
package surface
