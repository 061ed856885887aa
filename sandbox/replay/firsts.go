package replay

import (
	"context"

	"sightline/ai/alert"
	"sightline/sandbox"
)

// Firsts plays the whole source, and returns the tick at which each outcome first happens, by its object and then by
// what it is, as in [Outcome].
func (s Source) Firsts(ctx context.Context, o Options) (map[string]map[string]int, error) {
	told := story{map[string]alert.Tier{}, map[Outcome]int{}}
	err := s.Play(ctx, Change{}, s.Last(), o, func(_ sandbox.Frame, events []sandbox.Event) bool {
		for _, e := range events {
			told.follow(e)
		}
		return true
	})
	firsts := map[string]map[string]int{}
	for outcome, tick := range told.firsts {
		if firsts[outcome.Object] == nil {
			firsts[outcome.Object] = map[string]int{}
		}
		firsts[outcome.Object][outcome.What] = tick
	}
	return firsts, err
}

// CompareFirsts returns the changed outcomes of two results of [Source.Firsts], as [Diff] would.
func CompareFirsts(a, b map[string]map[string]int) []Outcome {
	return changedOutcomes(storyOf(a), storyOf(b))
}

func storyOf(firsts map[string]map[string]int) *story {
	told := &story{firsts: map[Outcome]int{}}
	for object, ticks := range firsts {
		for what, tick := range ticks {
			told.note(object, what, tick)
		}
	}
	return told
}
