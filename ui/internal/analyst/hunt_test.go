package analyst_test

import (
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/ui/internal/analyst"
	"sightline/ui/internal/debugger"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/model"
	"sightline/ui/internal/tools"
)

const screened = `sightline: 1
duration: 6
layers: [wall, decor, character]
objects:
  - {id: screen, at: [3, 0], shape: {box: [0.3, 8]}, layer: decor}
  - {id: gus, team: guards, sensors: {eyes: {type: optical, range: 6, interval: 0.1}}}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], health: 1, path: [[0, 9, 0], [3, 4, 0]]}
`

func TestAFindingOpensIsMendedCheckedAndAccepted(t *testing.T) {
	w := desktest.Open(t, screened, tools.Install, debugger.Install, analyst.Install)
	w.Slots.Do("Hunt for faults")
	settle(w)
	wantText(t, w, "gus sees thief through screen")

	w.Click("Pin 1")
	settle(w)
	run := w.Stage.Run()
	if run == nil || run.Kind != model.Hunted || run.Tick() != run.Recording().Bookmarks()[0].Tick || !w.Slots.Showing("Why") {
		t.Fatalf("the pin opened %+v", run)
	}

	w.Click("Finding/What if")
	settle(w)
	gus, _ := w.Stage.Frame().Find("gus")
	if fork := w.Stage.Run(); fork.Parent != run || fork.Tick() != run.Tick() || gus.Alert.Found || !w.Slots.Showing("What if") {
		t.Fatalf("the mend gave %+v", fork)
	}
	if w.HasText("Out of date") {
		t.Error("looking at a finding and its mend made the list stale")
	}
	w.Click("Finding/Save as check")
	settle(w)
	wantText(t, w, "This scene covers")
	w.Key("Escape")

	w.Click("finding 1")
	w.Stage.Remove(w.Stage.Runs()[1])
	settle(w)
	w.Click("Finding/Accept")
	w.Type("It is gauze")
	w.Key("Enter")
	settle(w)
	if text := string(w.Stage.Draft().Document().Bytes()); !strings.Contains(text, "reason: It is gauze") || w.HasText("Out of date") {
		t.Fatalf("after accepting:\n%s\n%s", text, w.Text())
	}
	wantText(t, w, "Accepted: It is gauze")
	if err := w.Stage.Undo(); err != nil || string(w.Stage.Draft().Document().Bytes()) != screened {
		t.Fatalf("undo: %v", err)
	}
	if err := w.Stage.Set("gus.sensors.eyes.range", setting.NumberValue(2)); err != nil {
		t.Fatal(err)
	}
	settle(w)
	if wantText(t, w, "Out of date"); w.HasText("Accepted: ") {
		t.Error("it is still accepted")
	}
}

func TestARecordingOnTheStageIsWatched(t *testing.T) {
	w := desktest.Open(t, screened, tools.Install, analyst.Install)
	w.Stage.Start().Step(200)
	cut, err := w.Stage.Run().Recording().Cut(0, 200)
	if err != nil {
		t.Fatal(err)
	}
	w.ShowRecording(cut, 0)
	w.Frames(2)
	w.Slots.Do("Hunt for faults")
	settle(w)
	wantText(t, w, "For Recording 1, in 1 run.")
	wantText(t, w, "gus sees thief through screen")
}
