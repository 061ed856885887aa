package check_test

import (
	"path/filepath"
	"testing"

	"sightline/ai"
	"sightline/sandbox"
	"sightline/sandbox/check"
	"sightline/scenes"
)

// These scenes restate public reports of faults in games, and hold their right answers.
func TestTheReportedCasesPass(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/cases/agents/*.yaml")
	if len(paths) == 0 {
		t.Skip("the folder of cases is missing")
	}
	for _, path := range paths {
		_, scene, err := scenes.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		w, judge := sandbox.New(scene, sandbox.Options{Workers: 1}), check.NewEvaluator(scene.Expect, ai.Ticks(scene.Duration))
		for judge.Observe(w.Frame(), w.Events()) {
			w.Step()
		}
		for _, r := range judge.Results() {
			if !r.Passed {
				t.Errorf("%s: %s: %s", filepath.Base(path), r.Name, r.Message)
			}
		}
	}
}
