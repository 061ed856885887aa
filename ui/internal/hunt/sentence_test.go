package hunt

import (
	"slices"
	"testing"
)

func TestADoorThatHasJustOpenedIsNoSecondFault(t *testing.T) {
	// A rule opens it after gus last looked for a path, and before the hunt judges him again.
	text := room + parted(0, "layer: wall") + "  - {id: gate, at: [0, 5], shape: {box: [0.3, 2]}, layer: wall, door: {locked: true}}\n" +
		"  - {id: gus, archetype: guard, at: [8, 4], patrol: [[8, 4], [-3, 4]]}\n" +
		"on: [{event: unreachable, once: true, after: 7.95, do: [{open: gate}]}]\n"
	if r := through(t, text, Hunt{Runs: 3}); len(r.Findings) > 0 {
		t.Errorf("%q", sentences(r))
	}
}

func TestAnAmbushAtARespawnIsTimedFromIt(t *testing.T) {
	text := room + "  - {id: gus, archetype: guard, at: [-6, -4], facing: 180}\nscript: [{at: 0, remove: thief}, {at: 6, respawn: thief}]\n"
	want := []string{"thief is caught at the spawn: gus is in combat 0.98 s after it appears."}
	if got := sentences(through(t, text, Hunt{Runs: 1})); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}
