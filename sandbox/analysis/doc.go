// Package analysis answers questions about a whole level.
//
//   - Where is an intruder seen, how soon, how often, and when is a spot safe? [Coverage].
//   - Is there a way from here to there that alerts nobody? [Trip].
//   - What happens as a setting, the seed or the pulse phases vary? [Sweep], and [Merge] for its shards.
//   - Which values of a setting give an outcome? [Puzzle].
//
// Each works on worlds of its own, asks the real sensors and the real alert,
// stops soon after its context is cancelled, and gives the same answer with any
// number of workers. Callbacks are made by one goroutine at a time.
package analysis

// Progress is told how much of a job is done, from 0 to 1. It may be nil.
type Progress func(share float64)

func (p Progress) tell(share float64) {
	if p != nil {
		p(min(share, 1))
	}
}

// part returns the progress of a step that takes the job from one share to another.
func (p Progress) part(from, to float64) Progress {
	return func(share float64) { p.tell(from + (to-from)*share) }
}
