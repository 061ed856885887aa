package sandbox

import "sightline/sandbox/internal/motion"

// Placement is where a game has one body on a tick: its Body and its Pose. Unless it is Faced, the body faces the way
// it moves, or pans.
type Placement = motion.Placement

// Place says where a game has some bodies on the next tick. It holds in a scene that says pinned: true, and for
// bodies that are not static. The others stand still or follow their paths.
func (w *World) Place(placements []Placement) { w.gameSource().Give(placements) }

// PlaceLike is Place for a game's run that is played again: every body moves as it did in the recorded run, which
// must be at the tick that is about to be played.
func (w *World) PlaceLike(recorded *World) { w.gameSource().Repeat(recorded.stage) }

func (w *World) gameSource() *motion.Game {
	if w.game == nil {
		w.game = motion.NewGame(w.stage)
	}
	return w.game
}
