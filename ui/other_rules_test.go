package ui

import (
	"testing"

	"sightline/sandbox/replay"
	"sightline/ui/internal/uitest"
)

func TestTheWindowTellsOfOtherRules(t *testing.T) {
	w, d := start(t, "../sandbox/replay/testdata/other-rules.slr", uitest.Display{})
	d.WaitText("recorded under other rules (version 1000;")
	d.Click("Outliner/gus")
	d.Key("F7")
	d.WaitText("the reasons are worked out by this build's rules")
	d.CheckLayout()

	stage, change := w.Desk.Stage, replay.Change{Pinned: true}
	fork, err := stage.Run().Recording().Fork(t.Context(), change, replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	stage.Switch(stage.Fork(stage.Run(), fork, change))
	d.WaitText("set against one that was recorded under other rules")

	stage.Stop()
	if d.Frames(2); d.HasText("under other rules (") || d.HasText("set against") {
		t.Errorf("the scene itself has a warning: %s", d.Text())
	}
}
