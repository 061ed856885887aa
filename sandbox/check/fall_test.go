package check_test

import (
	"path/filepath"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/sandbox/check"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

func ledgeLength(metres float64) setting.Map[setting.Value] {
	return setting.Map[setting.Value]{{Name: "walker.sensors.ledge.length", Value: setting.NumberValue(metres)}}
}

// neverFalls returns whether a scene's line about falling passes with some settings.
func neverFalls(t *testing.T, scene *scenes.Scene, set setting.Map[setting.Value]) bool {
	t.Helper()
	source := replay.Source{Scene: scene}
	judge := check.NewEvaluator(scene.Expect, source.Last())
	if err := source.Play(t.Context(), replay.Change{Set: set}, source.Last(), replay.Options{Workers: 1}, judge.Observe); err != nil {
		t.Fatal(err)
	}
	for _, r := range judge.Results() {
		if r.Expect.NeverEvent != nil {
			return r.Passed
		}
	}
	t.Fatalf("no line is about falling: %+v", scene.Expect)
	return false
}

func TestAFixedFallIsKeptAsALiveCheck(t *testing.T) {
	_, scene, err := scenes.Load("ledge-probes")
	if err != nil {
		t.Fatal(err)
	}
	// The probe is made too long in the scene, or by its handle while the run plays.
	for _, at := range []int{0, 60} {
		broken, err := replay.Source{Scene: scene}.Record(t.Context(), replay.Change{At: at, Set: ledgeLength(4)}, ai.Ticks(9), replay.Options{})
		if err != nil {
			t.Fatal(err)
		}
		fix := replay.Change{Set: ledgeLength(3.39), Hold: true}
		fixed, err := broken.Fork(t.Context(), fix, replay.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, cursor := range []int{0, ai.Ticks(7.1)} {
			draft, err := check.DistilFork(t.Context(), check.Fork{Run: fixed, Original: broken, Change: fix}, check.Moment{Agent: "walker", Tick: cursor})
			if err != nil {
				t.Fatal(err)
			}
			path := filepath.Join(t.TempDir(), "check.yaml")
			if err := draft.Save(path); err != nil {
				t.Fatal(err)
			}
			_, saved, err := scenes.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			if saved.Pinned || draft.Name != "walker never falls" || !neverFalls(t, saved, nil) || neverFalls(t, saved, ledgeLength(4)) {
				t.Errorf("this does not guard the fix:\n%s", draft.Text())
			}
		}
		repro, err := check.Distil(t.Context(), broken, check.Moment{Agent: "walker", Tick: ai.Ticks(7.1)})
		if err != nil || !repro.Live || !strings.Contains(string(repro.Text()), "event: fell") {
			t.Errorf("the fall itself is not kept: %v, %+v", err, repro)
		}
	}
}

func TestAMomentOfASideViewCanBeKept(t *testing.T) {
	r := scenetest.Record(t, scenetest.RandomSide(3))
	for _, tick := range []int{100, 400} {
		if _, err := check.Distil(t.Context(), r, check.Moment{Agent: "gus", Target: "thief", Tick: tick}); err != nil {
			t.Errorf("at tick %d of a side view: %v", tick, err)
		}
	}
}
