package ui

import (
	"strings"
	"testing"

	"sightline/scenes"
	"sightline/ui/internal/model"
)

// The old value is the one that was in force when the sweep was run, whatever has become of the scene.
func TestACheckFromASweepCellFailsWithTheOldValue(t *testing.T) {
	for _, on := range []string{"", "the run, same moves", "the run, re-simulated"} {
		t.Run(on, func(t *testing.T) {
			w := openWithRuns(t, gate)
			w.RunFor(1)
			w.tune(7)
			w.RunFor(200)
			w.sweep(on, "3,12")
			w.Stage.Stop()
			w.tune(12)
			w.Click("rows/0/cell 1")
			w.WaitJobs()
			w.Click("Canvas/gus")
			w.Key("F6")
			w.WaitText("it fails with " + gusRange + "=7.")
		})
	}
}

func TestACheckFromAForkWithNoParentSaysThatItIsUnproved(t *testing.T) {
	w := openWithRuns(t, gate)
	w.RunFor(200)
	w.Click("Canvas/gus")
	w.fork("12")
	w.Stage.Remove(w.Stage.Run().Parent)
	w.Key("F6")
	w.WaitText("It has not been run with the old value")
	w.CheckLayout()
}

func TestAValueThatTheSceneSetsAgainIsWarnedOf(t *testing.T) {
	const warning = "may not last, as the scene's script sets it at 2 s"
	w := openWithRuns(t, strings.Replace(gate, "expect:", "script: [{at: 2, set: {"+gusRange+": 9}}]\nexpect:", 1))
	w.RunFor(30)
	w.Click("Canvas/gus")
	w.fork("3")
	w.WaitText(warning)
	for _, page := range []string{"page/Sweep", "page/Solve"} {
		w.Click("tabs/Analysis", page)
		w.WaitText(warning)
		w.CheckLayout()
	}
}

func TestAFullListCannotBePutOffForGood(t *testing.T) {
	w := openWithRuns(t, gate)
	play := func() {
		w.must(w.Stage.Do(scenes.Command{Remove: "thief"}))
		w.Stage.Stop()
	}
	for range model.MaxRuns {
		play()
	}
	for range 3 {
		play()
		w.Click("Save the runs?/Cancel")
		if w.Frames(2); w.Has("Save the runs?/Cancel") {
			t.Fatalf("it asks again at %d runs", len(w.Stage.Runs()))
		}
	}
	play()
	w.Click("Save the runs?/Cancel")
	w.WaitText("can't be put off")
	if w.Click("Save the runs?/Don't save"); len(w.Stage.Runs()) != model.MaxRuns {
		t.Errorf("there are %d runs", len(w.Stage.Runs()))
	}
}

func TestAChangeThatDoesLessThanItSeemsIsWarnedOf(t *testing.T) {
	w := openWithRuns(t, `sightline: 1
duration: 2
archetypes:
  guard: {team: guards, speed: 1, sensors: {eyes: {type: optical, range: 6}}}
objects:
  - {id: gus, archetype: guard, sensors: {eyes: {range: 4}}}
  - {id: crate, at: [0, 3], shape: {box: [1, 1]}, layer: wall}
`)
	w.RunFor(30)
	w.Key("F8")
	w.Click("Canvas/crate")
	w.WaitValue("Add a change/Setting", "layer")
	w.Click("Canvas/gus")
	w.WaitValue("Add a change/Setting", "sensors.eyes.range")

	w.Click("Add a change/Of", "archetypes.guard")
	w.fork("9")
	w.WaitText("It does not change gus, which has its own value")
	w.Click("tabs/Runs")
	w.WaitText("guard eyes range = 9")

	const pinned = "It may change nothing, as a pinned run repeats"
	w.Click("Add a change/Setting")
	w.Type("turn_speed")
	w.Click("turn_speed")
	w.fork("20")
	w.WaitText(pinned)
	w.WaitText("compared from") // which moves the controls below it
	w.CheckLayout()
	w.Click("Re-simulate")
	w.WaitJobs()
	if w.Frames(2); w.HasText(pinned) {
		t.Error("a re-simulated fork is said to be pinned")
	}
}
