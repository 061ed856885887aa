package check

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/sandbox/explain"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// saved writes a draft, and returns what loads from the file once it has passed its checks.
func saved(t *testing.T, d *Draft) replay.Source {
	t.Helper()
	path := filepath.Join(t.TempDir(), "check.yaml")
	if err := d.Save(path); err != nil {
		t.Fatal(err)
	}
	source, err := replay.Load(path, replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if n := failures(t, source, replay.Change{}); n > 0 {
		t.Fatalf("%d lines fail in\n%s", n, d.Text())
	}
	return source
}

func failures(t *testing.T, source replay.Source, change replay.Change) int {
	t.Helper()
	results, err := Run(t.Context(), source, change, replay.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	return (&Suite{Results: results}).Failures()
}

func record(t *testing.T, name string, change replay.Change) *replay.Recording {
	t.Helper()
	source, err := replay.Load(name, replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := source.Record(t.Context(), change, source.Last(), replay.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestACheckOfAFixIsSmallAndCatchesTheBug(t *testing.T) {
	layer := func(name string) setting.Map[setting.Value] {
		return setting.Map[setting.Value]{{Name: "partition.layer", Value: setting.TextValue(name)}}
	}
	fixed := record(t, "../../examples/through-the-wall/storeroom.yaml", replay.Change{Set: layer("wall"), Pinned: true})
	d, err := Distil(t.Context(), fixed, Moment{Agent: "gus", Target: "thief", Tick: ai.Ticks(6)})
	if err != nil {
		t.Fatal(err)
	}
	text, source := string(d.Text()), saved(t, d)
	if len(text) > 1600 || !source.Scene.Pinned || strings.Contains(text, "hana") || strings.Contains(text, "south-wall") {
		t.Errorf("it is not small:\n%s", text)
	}
	if n := failures(t, source, replay.Change{Set: layer("decor")}); n != len(d.Lines) {
		t.Errorf("with the bug back, %d of %d lines fail", n, len(d.Lines))
	}
}

func TestPathsAreRefinedUntilTheOutcomeHolds(t *testing.T) {
	// The thief is in range only for the 2 cm by which it sways.
	r := scenetest.Record(t, `sightline: 1
duration: 4
objects:
  - {id: gus, team: guards, sensors: {eyes: {type: optical, range: 5, samples: 1, interval: 0}}}
  - {id: thief, team: thieves, shape: {circle: 0.4}, layer: character, path: [[0, 5.01, 0], [2, 4.99, 0], [4, 5.01, 0]]}
`)
	d, err := Distil(t.Context(), r, Moment{Agent: "gus", Target: "thief", Tick: 120})
	if err != nil {
		t.Fatal(err)
	}
	if saved(t, d); d.Tolerance > 0.01 || d.Name != "gus detects thief" {
		t.Errorf("at a tolerance of %v m:\n%s", d.Tolerance, d.Text())
	}
}

func TestAMomentOfEachShippedSceneIsReproduced(t *testing.T) {
	for _, listing := range scenes.Shipped() {
		t.Run(listing.Name, func(t *testing.T) {
			if _, scene, err := scenes.Load(listing.Name); err == nil && len(scene.Objects) > 1000 {
				t.Skip("it takes too long to record")
			}
			r := record(t, listing.Name, replay.Change{})
			var moment Moment
			for _, e := range r.AppendEvents(nil, 0, r.Last()) {
				if e.Kind == scenes.AlertChanged && e.Cause != "decay" || moment.Agent == "" && e.Kind == scenes.Detected {
					moment = Moment{Agent: e.Object, Tick: e.Tick}
				}
			}
			if moment.Agent == "" {
				t.Skip("nothing is sensed")
			}
			player := r.NewPlayer()
			if err := player.Seek(moment.Tick); err != nil {
				t.Fatal(err)
			}
			agent, _ := player.Frame().Find(moment.Agent)
			moment.Target = explain.Suspect(player.Frame(), agent)
			d, err := Distil(t.Context(), r, moment)
			if err != nil {
				t.Fatalf("%+v: %v", moment, err)
			}
			saved(t, d)
		})
	}
}

func TestOnlyTheNearPartsOfALevelAreKept(t *testing.T) {
	var walls []string
	for i := range 200 {
		walls = append(walls, fmt.Sprintf("{at: [3, %d], shape: {box: [1, 2]}}", 3*i))
	}
	r := scenetest.Record(t, `sightline: 1
duration: 3
objects:
  - {id: walls, layer: wall, colliders: [`+strings.Join(walls, ", ")+`]}
  - {id: gus, team: guards, sensors: {eyes: {type: optical}}}
  - {id: thief, team: thieves, shape: {circle: 0.4}, layer: character, at: [6, 0]}
`)
	d, err := Distil(t.Context(), r, Moment{Agent: "gus", Target: "thief", Tick: 60})
	if err != nil {
		t.Fatal(err)
	}
	if parts := saved(t, d).Scene.Objects[2].Parts; len(parts) != 1 {
		t.Errorf("%d parts are kept:\n%s", len(parts), d.Text())
	}
}

func TestSavingNeverReplacesAnotherScript(t *testing.T) {
	dir := t.TempDir()
	d := Draft{Lines: make([]Result, 1), files: map[string]string{"nose.star": "ours"}}
	if err := os.WriteFile(filepath.Join(dir, "nose.star"), []byte("theirs"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := d.Save(filepath.Join(dir, "check.yaml"))
	if kept, _ := os.ReadFile(filepath.Join(dir, "nose.star")); err == nil || string(kept) != "theirs" {
		t.Errorf("got %v, and the script is %q", err, kept)
	}
}
