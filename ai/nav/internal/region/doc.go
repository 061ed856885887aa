// Package region finds long paths through a hierarchy of square regions.
//
// [Walls] is an index of the walls' sides, which follows a world's changes. For each body size it has an [Atlas]: a
// quadtree whose leaves, the regions, each hold a bounded number of vertices. Gates stand along the open parts of
// the border between two regions. A region knows the shortest way between each two of its gates, from a visibility
// graph of its own corners. A change to a wall drops only the regions that it touches.
//
// A [Search] is A* over the gates, from a goal toward a rectangle that holds any number of starts. A [Trip] takes
// one start's way out of a search and pulls it taut, which removes the gates from it.
//
// Everything here is a function of the walls as they are, and not of what has been built or in what order. Searches
// and trips go in steps and count their work, and building counts for nothing. So one that is run again to the same
// count comes to the same state.
package region
