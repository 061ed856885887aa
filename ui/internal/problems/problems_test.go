package problems_test

import (
	"testing"

	"sightline/ai/setting"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/problems"
)

func TestAProblemSelectsItsCulpritAndGoesWhenMended(t *testing.T) {
	w := desktest.Open(t, desktest.Post+"  - {id: stuck, archetype: guard, speed: 1, at: [0, 6]}\n", problems.Install)
	w.WaitText("Problems (1)")
	if w.Click("Problems/0/problem"); w.Selection.Primary() != "stuck" {
		t.Fatalf("%v is selected for %s", w.Selection.All(), w.Text())
	}
	if err := w.Stage.Set("stuck.at.1", setting.NumberValue(3)); err != nil {
		t.Fatal(err)
	}
	w.WaitText("Nothing looks wrong")
}
