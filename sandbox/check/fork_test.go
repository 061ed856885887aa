package check

import (
	"errors"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// values reads settings that are written as a YAML map.
func values(t *testing.T, text string) (set setting.Map[setting.Value]) {
	t.Helper()
	v, err := scenes.ParseValue(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range v.Map {
		set = append(set, setting.Named[setting.Value]{Name: e.Key, Value: e.Value})
	}
	return set
}

func forkOf(t *testing.T, original *replay.Recording, change replay.Change) Fork {
	t.Helper()
	run, err := original.Fork(t.Context(), change, replay.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	return Fork{Run: run, Original: original, Change: change}
}

func TestACheckKeepsWhatTheChangeActsThrough(t *testing.T) {
	runs := map[string]*replay.Recording{}
	for _, name := range []string{"museum", "guard-post"} {
		runs[name] = record(t, name, replay.Change{})
	}
	for _, c := range []struct {
		scene, agent, now, old string
		at                     float64
		pinned                 bool
		has, lacks             string
	}{
		{"museum", "guard", "{camera.alert.time_to_detect: 0.5}", "{camera.alert.time_to_detect: 3}", 5.6, true, "do: [{radio: camera}]", "laser"},
		{"museum", "guard", "{camera.alert.time_to_detect: 0.5}", "{camera.alert.time_to_detect: 3}", 5.6, false, "{radio: camera}]", "laser"},
		{"museum", "guard", "{laser.sensors.beam.length: 2}", "{laser.sensors.beam.length: 6.6}", 17.4, true, "do: [{radio: laser}]", "camera"},
		// The cursor is long before the change makes a difference.
		{"museum", "guard", "{laser.sensors.beam.length: 2}", "{laser.sensors.beam.length: 6.6}", 2, false, "to 20 s", "camera"},
		{"museum", "guard", "{on.0.after: 2}", "{on.0.after: 0}", 17.4, false, "after: 2", "pinned"},
		{"guard-post", "gus", "{gus.leash.radius: 10}", "{gus.leash.radius: 17}", 23, false, "radius: 10", "pinned"},
		{"guard-post", "gus", "{gus.speed: 1}", "{gus.speed: 1.5}", 2, false, "stays_within", "pinned"},
		{"guard-post", "gus", "{guard.keys.last_seen.duration: 1}", "{guard.keys.last_seen.duration: 5}", 9, true, "key: has_target", "sergeant"},
	} {
		t.Run(c.now, func(t *testing.T) {
			fork := forkOf(t, runs[c.scene], replay.Change{Set: values(t, c.now), Pinned: c.pinned})
			d, err := DistilFork(t.Context(), fork, Moment{Agent: c.agent, Target: "thief", Tick: ai.Ticks(c.at)})
			if err != nil {
				t.Fatal(err)
			}
			text := string(d.Text())
			if !strings.Contains(text, c.has) || strings.Contains(text, c.lacks) {
				t.Errorf("want %q and no %q in\n%s", c.has, c.lacks, text)
			}
			if failures(t, saved(t, d), replay.Change{Set: values(t, c.old)}) == 0 {
				t.Errorf("it passes with the old value:\n%s", text)
			}
		})
	}
}

func TestAChangeThatShowsOnlyInHealthIsSaved(t *testing.T) {
	run := scenetest.Record(t, `sightline: 1
duration: 4
objects:
  - {id: gus, shape: {circle: 0.4}, team: guards, health: 100, attack: {damage: 0}, sensors: {eyes: {type: optical}}}
  - {id: thief, at: [3, 0], shape: {circle: 0.4}, team: thieves, attack: {damage: 20, range: 9}}
script: [{at: 1, attack: {object: thief, target: gus}}]
`)
	for damage, want := range map[string]string{"10": "health: {min: 90}", "40": "health: {max: 70}"} {
		fork := forkOf(t, run, replay.Change{Set: values(t, "{thief.attack.damage: "+damage+"}")})
		d, err := DistilFork(t.Context(), fork, Moment{Agent: "gus", Target: "thief", Tick: ai.Ticks(2)})
		if err != nil {
			t.Fatal(err)
		}
		if text := string(d.Text()); !strings.Contains(text, want) || failures(t, saved(t, d), replay.Change{Set: values(t, "{thief.attack.damage: 20}")}) == 0 {
			t.Errorf("want %q, which fails with the old value, in\n%s", want, text)
		}
	}
}

func TestAForkWithNoCheckSaysWhy(t *testing.T) {
	original := record(t, "museum", replay.Change{})
	for set, want := range map[string]string{
		"{camera.alert.hold.suspicious: 1}": "guard has the same tier",
		"{camera.sensors.lens.range: 1}":    "It does change another (camera: ",
		"{guard.speed: 1}":                  "re-simulate",
	} {
		_, err := DistilFork(t.Context(), forkOf(t, original, replay.Change{Set: values(t, set), Pinned: true}), Moment{Agent: "guard", Tick: 300})
		if !errors.Is(err, ErrNoProof) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", set, err, want)
		}
	}
}

func TestACheckThatGuardsNothingIsNotSaved(t *testing.T) {
	d := Draft{Lines: []Result{{Passed: true}}, Old: values(t, "{gus.speed: 1}")}
	if err := d.Save(t.TempDir() + "/check.yaml"); err == nil || !strings.Contains(err.Error(), "old values") {
		t.Errorf("got %v", err)
	}
}

func TestAMomentAfterALeashBreakIsSaved(t *testing.T) {
	d, err := Distil(t.Context(), record(t, "guard-post", replay.Change{}), Moment{Agent: "gus", Target: "thief", Tick: ai.Ticks(28)})
	if err != nil {
		t.Fatal(err)
	}
	saved(t, d)
	if text := string(d.Text()); d.Live || !strings.Contains(text, "break_off: gus") || !strings.Contains(text, "never_exceeds: unaware") {
		t.Errorf("he does not break off in a small scene:\n%s", text)
	}
}

func TestAMomentOfSpawnedObjectsIsSaved(t *testing.T) {
	original := scenetest.Record(t, `sightline: 1
duration: 6
archetypes:
  guard: {team: guards, sensors: {eyes: {type: optical, range: 8}}}
  thief: {team: thieves, shape: {circle: 0.4}, layer: character}
script:
  - {at: 1, spawn: {archetype: guard, at: [0, 0]}}
  - {at: 2, spawn: {id: ann, archetype: thief, at: [5, 0]}}
`)
	m := Moment{Agent: "guard-1", Target: "ann", Tick: ai.Ticks(3)}
	d, err := Distil(t.Context(), original, m)
	if err != nil {
		t.Fatal(err)
	}
	if saved(t, d); d.Name != "guard-1 detects ann" {
		t.Errorf("he does not see her in\n%s", d.Text())
	}
	if d, err = DistilFork(t.Context(), forkOf(t, original, replay.Change{Set: values(t, "{guard.sensors.eyes.range: 3}")}), m); err != nil {
		t.Fatal(err)
	}
	if failures(t, saved(t, d), replay.Change{Set: values(t, "{guard.sensors.eyes.range: 8}")}) == 0 {
		t.Errorf("it passes with the old value:\n%s", d.Text())
	}
}

func TestAWholeSceneCheckNamesAnAgentThatWasSpawnedWithNoID(t *testing.T) {
	original := scenetest.Record(t, `sightline: 1
duration: 6
archetypes:
  guard: {team: guards, speed: 2, shape: {circle: 0.4}, sensors: {eyes: {type: optical, range: 12}}}
objects:
  - {id: ann, at: [9, 0], team: thieves, shape: {circle: 0.4}, layer: character}
script:
  - {at: 0.5, spawn: {archetype: guard, at: [0, 0]}}
on:
  - {event: alert, object: guard-1, tier: combat, do: [{spawn: {archetype: guard, at: [0, 3]}}]}
`)
	for _, agent := range []string{"guard-1", "guard-2"} {
		for _, change := range []replay.Change{{Set: values(t, "{guard.speed: 0.3}")}, {At: 150, Set: values(t, "{"+agent+".speed: 0.3}")}} {
			d, err := DistilFork(t.Context(), forkOf(t, original, change), Moment{Agent: agent, Target: "ann", Tick: ai.Ticks(5)})
			if err != nil {
				t.Fatal(err)
			}
			if !d.Live || failures(t, saved(t, d), replay.Change{Set: d.Old}) == 0 {
				t.Errorf("it passes with the old value, or is not the whole scene:\n%s", d.Text())
			}
		}
	}
}
