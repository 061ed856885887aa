package outliner_test

import (
	"strings"
	"testing"

	"sightline/ui/imui"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/outliner"
)

func TestSelectingFindingHidingAndLocking(t *testing.T) {
	w := desktest.Open(t, desktest.Post, outliner.Install)
	selected := func(want string) {
		if t.Helper(); strings.Join(w.Selection.All(), " ") != want {
			t.Fatalf("%v is selected, want %s", w.Selection.All(), want)
		}
	}
	w.Click("Outliner/bob")
	w.With(imui.Shift, func() { w.Click("Outliner/thief") })
	selected("bob gus thief")
	w.With(imui.Ctrl, func() { w.Click("Outliner/gus") })
	selected("bob thief")
	w.Click("archetypes.guard")
	selected("archetypes.guard")
	w.Hover("Outliner/fence")
	w.Click("fence/Lock")
	w.Hover("Outliner/gate")
	w.Click("gate/Hide")
	if w.Selection.Pickable("fence") || !w.Selection.Hidden["gate"] || !w.Has("fence/Lock") {
		t.Errorf("locked: %v, hidden: %v", w.Selection.Locked, w.Selection.Hidden)
	}
	w.CheckLayout()
	if w.Enter("Outliner/search", "THIEVES"); w.Has("Outliner/gus") || !w.Has("Outliner/thief") {
		t.Errorf("a search by team shows %s", w.Text())
	}
}

func TestTierMarksFollowTheRun(t *testing.T) {
	w := desktest.Open(t, strings.Replace(desktest.Post, "range: 6", "range: 9", 1), outliner.Install)
	w.RunFor(90)
	w.WaitValue("gus/tier", "combat")
	w.WaitValue("bob/tier", "unaware")
}

func TestAddingToAnEmptyScene(t *testing.T) {
	w := desktest.Open(t, "sightline: 1\n", outliner.Install)
	for _, thing := range []string{"guard", "guard", "dog", "player", "light"} {
		w.Click("Outliner/Add", "Add a "+thing)
	}
	w.Click("Outliner/Add", "Add an archetype…")
	w.Enter("New archetype/name", "crate")
	w.Expect("dog-1.sensors.nose.type", "sphere")
	w.Find("lights.light-1")
	w.WaitValue("archetypes.crate", "true")
	if w.Setting("guard-1.at") == w.Setting("guard-2.at") {
		t.Error("one guard is put on top of the other")
	}
}

func TestNumberedIDsAreListedInCountingOrder(t *testing.T) {
	scene := "sightline: 1\nobjects:\n"
	for _, id := range []string{"wall-10", "wall-2", "wall", "box-11", "wall-1", "box-9"} {
		scene += "  - {id: " + id + ", shape: {box: [1, 1]}, layer: wall}\n"
	}
	desktest.Open(t, scene, outliner.Install).WaitText("box-9 box-11 wall wall-1 wall-2 wall-10")
}
