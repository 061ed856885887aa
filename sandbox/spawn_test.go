package sandbox_test

import (
	"path/filepath"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

const reinforcements = `  - {id: mid, archetype: watcher, at: [0, 30]}
  - {id: thief, archetype: thief, at: [6, 0]}
script:
  - {at: 1, spawn: {id: abe, archetype: guard, at: [0, 0]}}
  - {at: 1.5, set: {abe.leash: 20}}
  - {at: 2.5, spawn: {archetype: guard, at: [12, 0], facing: 180}}
expect:
  - {object: abe, key: eyes.found, equals: true}
`

func TestASpawnedAgentActsLikeAnyOther(t *testing.T) {
	p := stage(t, reinforcements).until(0.9)
	thief := p.get("thief").Body
	if _, early := p.Frame().Find("abe"); early {
		t.Fatal("abe is there before his line")
	}
	p.until(6)
	for _, id := range []string{"abe", "guard-1"} {
		if o := p.get(id); o.Alert.Tier != alert.Combat || o.At.Dist(geom.V(6, 0)) > 1.5 {
			t.Errorf("%s is %v at %v", id, o.Alert.Tier, o.At)
		}
	}
	if home := p.get("guard-1").Leash.Home; home != geom.V(12, 0) || p.get("thief").Body != thief {
		t.Errorf("the home is %v, and the thief's body went from %d to %d", home, thief, p.get("thief").Body)
	}
	if edits := p.Frame().Edits(); len(edits) != 1 || edits[0].Path != "abe.leash" {
		t.Errorf("the edits are %v", edits)
	}
}

func TestSpawningAnIDAgain(t *testing.T) {
	p := stage(t, reinforcements).until(2)
	again := scenes.Command{Spawn: &scenes.Spawn{ID: "abe", Archetype: "listener", At: geom.V(-5, 5)}}
	before := p.Hash()
	if err := p.Apply(again); err == nil || !strings.Contains(err.Error(), "already in the world") || p.Hash() != before {
		t.Fatalf("got %v", err)
	}
	first := p.get("abe").Entity()
	for _, c := range []scenes.Command{{Remove: "abe"}, again} {
		if err := p.Apply(c); err != nil {
			t.Fatal(err)
		}
	}
	if o := p.get("abe"); !o.Present || o.At != geom.V(-5, 5) || o.Spec.Rig.Sensors[0].Name != "ears" || o.Entity() == first {
		t.Errorf("abe is %+v", o.State)
	}
}

func TestAFaultySpawnIsRefusedOnLoading(t *testing.T) {
	for line, want := range map[string]string{
		"{at: 1, spawn: {id: x, archetype: gward, at: [0, 0]}}":   `unknown archetype "gward"`,
		"{at: 1, spawn: {id: a.b, archetype: guard, at: [0, 0]}}": "holds a dot",
		"{at: 1, spawn: {id: x, archetype: guard}}":               "at is required",
		"{at: 1, remove: x}": `unknown object "x"`,
		"{at: 1, spawn: {id: x, archetype: guard, at: [0, 0]}}, {at: 2, pulse: x.nose}": `x has no sensor "nose"`,
	} {
		doc, err := scenes.ParseDocument("test.yaml", []byte(cast+"  - {id: gus}\nscript: ["+line+"]"))
		if err == nil {
			_, err = doc.Resolve()
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "test.yaml:13") {
			t.Errorf("%s gives %v", line, err)
		}
	}
}

func TestSpawnsRecordSeekAndFork(t *testing.T) {
	options, last := replay.Options{Workers: 1}, ai.Ticks(5)
	source, hashes := replay.Source{Scene: resolved(t, cast+reinforcements)}, []uint64{}
	path := filepath.Join(t.TempDir(), "run.slr")
	err := source.Stream(t.Context(), replay.Change{}, last, path, options, func(f sandbox.Frame, _ []sandbox.Event) bool {
		hashes = append(hashes, f.Hash())
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	recording, err := replay.Open(path, options)
	if err != nil {
		t.Fatal(err)
	}
	if d, err := replay.Verify(t.Context(), recording, options); d != nil || err != nil {
		t.Fatal(d, err)
	}
	player := recording.NewPlayer()
	for _, tick := range []int{last, 10, 150, 149, 59, 60, 61, 200, 0, last} {
		if err := player.Seek(tick); err != nil || player.Frame().Hash() != hashes[tick] {
			t.Fatalf("at tick %d: %v", tick, err)
		}
		if _, there := player.Frame().Find("guard-1"); there != (tick >= 150) {
			t.Errorf("at tick %d, guard-1 is there: %v", tick, there)
		}
	}
	// A change to the archetype reaches those who are spawned later, and one to a spawned agent reaches only it.
	for path, at := range map[string]int{"guard.sensors.eyes.range": 0, "guard-1.sensors.eyes.range": 151} {
		for _, pinned := range []bool{false, true} {
			change := replay.Change{At: at, Pinned: pinned, Set: setting.Map[setting.Value]{{Name: path, Value: setting.NumberValue(0.1)}}}
			fork, err := recording.Fork(t.Context(), change, options)
			if err != nil {
				t.Fatal(err)
			}
			player := fork.NewPlayer()
			if err := player.Seek(last); err != nil {
				t.Fatal(err)
			}
			if o, _ := player.Frame().Find("guard-1"); o.Alert.Tier != alert.Unaware {
				t.Errorf("with %s, pinned %v, guard-1 is %v", path, pinned, o.Alert.Tier)
			}
		}
	}
}
