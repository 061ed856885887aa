// Package nav finds paths round walls and walks bodies along them.
//
//   - For a path that fits a body's radius: [NewMap], [Map.AppendPath], [Map.AppendPathWithin].
//   - For whether there is one, at less cost: [Map.Reach].
//   - For room to stand or to pass: [Map.NearestFree], [Map.Clear].
//   - To walk to a goal among other bodies, a tick at a time: [Walker.Steer].
//   - To keep many walkers' searches from holding up a tick: [Queue], [Map.Prepare].
//   - For the way that sound takes round a corner: [NewDetours].
//
// # Paths
//
// A path bends only at points that stand just off the convex corners of the
// walls. It is within 3% of the shortest. It always fits through a gap of 2.1
// radii plus 2 cm, and never through one of less than 2 radii.
//
// A short path is the result of A* among those corners. A corner looks for its
// neighbours only when a search reaches it, only in the directions in which a taut
// path can leave it, and only as far as the search needs and the walls allow.
//
// A path whose ends are over 32 m apart, or that is not soon found in that way,
// goes by regions. For each radius, a quadtree divides the level into squares of
// about a hundred vertices. Gates stand on their borders, and each square knows
// the shortest ways between its own. A* over the gates finds a way, which is then
// pulled taut. If it is so short that the gates' spacing could matter, the first
// search looks for a better one. A door that moves rebuilds only the squares that
// it touches.
//
// Every answer depends only on the walls as they are and on the arguments, and
// is the same on every CPU.
//
// # Waiting for a path
//
// A [Queue] does a fixed amount of work on each tick, for its walkers in the
// order of their coming. The search over gates runs from the goal, so those who
// ask for the same goal together share one.
//
// Work is counted in steps of the search, and never depends on what is cached.
// A walker records how much has been done for it, but not what was found. After a
// restore, or a change to the walls where the search has been, the search is run
// again to that count before it goes on. So a restored run gets the same paths on
// the same ticks, and a door that keeps moving cannot keep a path from coming.
//
// # Walkers
//
// A [Walker] dodges the bodies that it knows of, and feels its way round the
// rest. When it is held up it pushes, and then gives way; those bound roughly
// west give way sooner than those bound east, which clears a door. One whose
// goal is taken stops as near as it can and has arrived.
//
// # Limits
//
// A walker that knows of nobody takes a long hold-up within seven radii of its
// goal to mean that the goal is taken.
//
// Building a region, and running a search again, take time that no tick's work
// counts. The second is at most that of one whole search.
//
// An end that is wedged between two rounded corners, within 4% of its radius of
// both, may have only one of the ways out found.
//
// A walker goes round bodies that it cannot push only where that brings it back to
// its path within 32 m.
package nav
