// Package nav finds paths round walls and walks bodies along them.
//
//   - For a path that fits a body's radius: [NewMap], [Map.AppendPath], [Map.AppendPathWithin].
//   - For room to stand or to pass: [Map.NearestFree], [Map.Clear].
//   - To walk to a goal among other bodies, a tick at a time: [Walker.Steer].
//   - For the way that sound takes round a corner: [NewDetours].
//
// # Paths
//
// A path is the result of A* on a visibility graph whose nodes stand just off
// the convex corners of the walls. Nothing is built in advance. A node looks for
// its neighbours only when a search reaches it, only in the directions in which
// a taut path can leave it, and only as far as the search needs and the walls
// allow. What it finds is kept until the walls change. The cost of a path, and of
// the first path after a door moves, therefore follows the trip and not the level.
//
// A path is within 3% of the shortest. It always fits through a gap of 2.1 radii
// plus 2 cm, and never through one of less than 2 radii.
//
// Every answer depends only on the walls as they are and on the arguments, and
// is the same on every CPU.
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
// A search runs from both ends and stops when either side has nowhere left to
// go, so an enclosed start or goal is found out quickly. A long one also follows
// the walls between the ends, and stops if they close round either. It gives up,
// and reports that there is no path, only after examining 500,000,000 colliders:
// twenty times what a maze of 1000 by 1000 tiles can take.
package nav
