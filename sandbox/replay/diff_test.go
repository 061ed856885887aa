package replay

import (
	"fmt"
	"slices"
	"testing"
)

// A sentry sees a thief 5 m away on every tick, so awareness rises by 1/120 a tick from tick 0.
const sentry = `sightline: 1
duration: 3
objects:
  - {id: gus, facing: 5, team: guards, alert: {time_to_detect: 2},
     sensors: {eyes: {type: optical, range: 10, interval: 0, detects: [character]}}}
  - {id: thief, at: [5, 0], shape: {circle: 0.4}, layer: character, team: thieves}
`

func TestDiffNamesTheChangedOutcomes(t *testing.T) {
	source := Source{Scene: parseScene([]byte(sentry))}
	a := must(source.Record(t.Context(), Change{}, 180, Options{}))
	for _, c := range []struct {
		change   Change
		first    string
		tierTick int
		outcomes []string
	}{
		{Change{Set: sets("gus.sensors.eyes.range", "11")}, "", -1, nil},
		{Change{At: 30, Set: sets("gus.sensors.eyes.range", "11")}, "", -1, nil},
		{Change{Set: sets("gus.sensors.eyes.range", "2")}, "0 gus", 29, []string{
			"gus: combat at 1.98 s -> never", "gus: alert at 1.18 s -> never", "gus: suspicious at 0.48 s -> never", "gus: detects thief at 0 s -> never"}},
		{Change{At: 90, Set: sets("gus.alert.time_to_detect", "1")}, "90 gus", 104, []string{"gus: combat at 1.98 s -> 1.73 s"}},
	} {
		got := must(Diff(t.Context(), a, must(a.Fork(t.Context(), c.change, Options{}))))
		first, outcomes := "", []string(nil)
		if got.First != nil {
			first = fmt.Sprint(got.First.Tick, " ", got.First.Object)
		}
		for _, o := range got.Outcomes {
			outcomes = append(outcomes, o.String())
		}
		if first != c.first || got.FirstTierChange != c.tierTick || !slices.Equal(outcomes, c.outcomes) {
			t.Errorf("%v: got %q, %d, %q", c.change.Set[0], first, got.FirstTierChange, outcomes)
		}
	}
	if got := must(Diff(t.Context(), a, must(a.Cut(0, 60)))); got.First == nil || got.First.Tick != 61 || len(got.Outcomes) > 0 {
		t.Errorf("against a shorter run: %+v", got)
	}
	_, err := Diff(t.Context(), must(a.Cut(0, 10)), must(a.Cut(11, 20)))
	wantError(t, err, "no moment in common")
}
