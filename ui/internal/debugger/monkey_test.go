package debugger

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desktest"
)

func TestEveryShippedSceneIsExplainedAsLaidOut(t *testing.T) {
	for _, listing := range scenes.Shipped() {
		_, scene, err := scenes.Load(listing.Name)
		if err != nil {
			t.Fatalf("%s does not load: %v", listing.Name, err)
		}
		if slices.ContainsFunc(scene.Objects, (*scenes.Object).IsAgent) {
			w := desktest.Open(t, listing.Name, Install)
			w.WaitText("As the scene is laid out")
			w.CheckLayout()
		}
	}
}

// Clicks and keys in any order, with jobs landing in between, must never crash.
func TestRandomUse(t *testing.T) {
	keys := strings.Fields("Space F5 F6 F7 F8 F9 Ctrl+B Ctrl+L Ctrl+T Ctrl+E Ctrl+R Shift+. Shift+, . , Escape Escape Escape")
	for seed, scene := range []string{storeroom, "guard-post", "hearing", "custom-sensor"} {
		w, r := desktest.Open(t, scene, Install), rand.New(rand.NewPCG(uint64(seed), 1))
		w.RunFor(480)
		for range 200 {
			controls := w.Snapshot().Controls
			switch control := controls[r.IntN(len(controls))]; {
			case w.Dialogs.Asking() && !w.Has("Discard"):
				w.Key("Escape") // the file chooser, which would write
			case r.IntN(5) == 0:
				w.Key(keys[r.IntN(len(keys))])
			case r.IntN(10) == 0 && control.Kind != "splitter":
				w.DragAt(imui.LeftButton, control.Shown.Min, control.Shown.Center())
			case control.Visible:
				w.ClickAt(control.Shown.Center())
			}
			// Half the time the jobs land before the next input, and otherwise whenever they are done.
			if r.IntN(2) == 0 {
				w.Wait("the jobs", func() bool { return len(w.Jobs.Running()) == 0 })
			}
			if w.HasText("internal error") {
				t.Fatalf("%s: %s", scene, w.Text())
			}
		}
	}
}
