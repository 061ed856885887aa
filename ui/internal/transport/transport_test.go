package transport_test

import (
	"testing"

	"sightline/ai/setting"
	"sightline/ui/internal/desktest"
)

func TestPlayStepAndStop(t *testing.T) {
	w := desktest.Open(t, desktest.Post)
	at := func(tick int, mode string) {
		if t.Helper(); w.Stage.Run().Tick() != tick || w.Value("Mode") != mode {
			t.Fatalf("it is %s at tick %d, want %s at %d", w.Value("Mode"), w.Stage.Run().Tick(), mode, tick)
		}
	}
	w.WaitValue("Mode", "Editing")
	w.Key(".", ".", ".")
	at(3, "Live run")
	w.Key(",")
	at(2, "Replay")
	w.Click("Restart")
	at(0, "Live run")
	w.Key("]", "]", "Space")
	from := w.Stage.Run().Tick()
	w.Frames(10)
	at(from+40, "Live run")
	w.Click("Stop and edit", "Run", "Replay the last run")
	at(0, "Replay")
}

func TestTunedValuesAreKeptOrAskedAbout(t *testing.T) {
	w := desktest.Open(t, desktest.Post)
	tune := func(path string) {
		w.RunFor(1)
		if err := w.Stage.Set(path, setting.NumberValue(3)); err != nil {
			t.Fatal(err)
		}
	}
	tune("thief.speed")
	w.Click("Toolbar/Keep")
	w.ExpectSource("speed: 3")
	tune("gus.health")
	w.Click("Stop and edit")
	w.WaitText("gus.health")
	w.Click("Cancel")
	w.Expect("gus.health", "3")
	w.Click("Stop and edit", "Discard")
	w.Expect("gus.health", "unlimited")
	w.WaitValue("Mode", "Editing")
}
