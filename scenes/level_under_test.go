package scenes

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

const dumped = `{"sightline": 1, "name": "Yard", "layers": ["wall", "fence"], "ambient_light": 0.5,
"archetypes": {"dog": {"extend": "guard", "speed": 4, "health": 9}},
"lights": [{"id": "lamp", "at": [1, 2], "radius": 3}, {"id": "torch", "at": [5, 5]}],
"objects": [{"id": "rex", "archetype": "dog", "at": [3, 0], "alert": {"time_to_detect": 3}, "patrol": {"points": [[0, 0], [1, 1]], "mode": "ping-pong"}},
{"id": "gate", "layer": "fence", "height": 1, "at": [7, 0], "shape": {"box": [1, 4]}}]}`

const overDump = `level: yard.json
archetypes: {dog: {speed: 5}}
lights: [{id: lamp, radius: 8}]
objects: [{id: rex, sensors: {eyes: {range: 2}}}, {id: gus, archetype: guard, at: [0, 3]}]`

func dumpFolder(t *testing.T, text string) (dir, file string) {
	dir = t.TempDir()
	file = filepath.Join(dir, "yard.json")
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir, file
}

func expectValues(t *testing.T, s *Scene, want map[string]string) {
	t.Helper()
	for path, text := range want {
		if found, err := s.Lookup(path); err != nil || found.Value.String() != text {
			t.Errorf("%s is %v, %v; want %s", path, found.Value, err, text)
		}
	}
}

func TestDumpingAgainKeepsWhatTheSceneSays(t *testing.T) {
	dir, file := dumpFolder(t, dumped)
	d, s, err := linkedScene(t, dir, overDump)
	if err != nil || len(s.Warnings) > 0 {
		t.Fatal(s, err)
	}
	want := map[string]string{
		"rex.at": "[3, 0]", "rex.speed": "5", "rex.health": "9", "rex.sensors.eyes.range": "2", "gus.sensors.eyes.range": "8",
		"lights.lamp.at": "[1, 2]", "lights.lamp.radius": "8", "ambient_light": "0.5", "layers": "[wall, fence, glass, character]",
	}
	if expectValues(t, s, want); s.Name != "" || !slices.Equal(d.LevelFiles(), []string{file}) {
		t.Errorf("name %q, files %v", s.Name, d.LevelFiles())
	}
	editLevelFile(t, file, "[3, 0]", "[4, 1]")
	if s, err = d.Resolve(); err != nil {
		t.Fatal(err)
	}
	want["rex.at"] = "[4, 1]"
	expectValues(t, s, want)

	raw, _ := json.Marshal(s.Bundle())
	var b Bundle
	if err := json.Unmarshal(raw, &b); err != nil || strings.Contains(string(raw), "yard.json") {
		t.Fatalf("%s: %v", raw, err)
	}
	if s, err = b.Open(false); err != nil {
		t.Fatal(err)
	}
	expectValues(t, s, want)
}

func TestADumpsFaultsNameItsOwnLines(t *testing.T) {
	for _, c := range [][3]string{
		{`[1, 4]`, `[1, -4]`, "yard.json:5:"},
		{`}]}`, `}`, "yard.json:"},
		{`"name"`, `"level"`, "cannot link a level itself"},
		{`"health": 9`, `"sensors": {"nose": {"type": "script", "file": "a.star"}}`, "yard.json:2:"},
		{`"id": "gate"`, `"id": "rex"`, `"rex" is used twice`},
		{`"sightline": 1`, `"sightline": 2`, "newer build"},
		{`["wall", "fence"]`, `3`, "layers must be a list"},
	} {
		dir, _ := dumpFolder(t, strings.Replace(dumped, c[0], c[1], 1))
		if _, _, err := linkedScene(t, dir, overDump); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: %v", c[1], err)
		}
	}
}

func TestASceneOverAGamesOwnReplacesItsDump(t *testing.T) {
	dir, _ := dumpFolder(t, dumped)
	_, s, err := linkedScene(t, dir, overDump)
	if err != nil {
		t.Fatal(err)
	}
	live, _ := ParseValue(strings.NewReplacer("[3, 0]", "[6, 6]", `"gate"`, `"hedge"`, `"health": 9`, `"health": 7`, "[1, 2]", "[2, 2]").Replace(dumped))
	if s, err = s.Over(live); err != nil || objectIDs(s) != "gus hedge rex" {
		t.Fatal(s, err)
	}
	expectValues(t, s, map[string]string{
		"rex.at": "[6, 6]", "rex.speed": "5", "rex.health": "7", "rex.sensors.eyes.range": "2", "lights.lamp.at": "[2, 2]", "lights.lamp.radius": "8",
	})
	for _, text := range []string{"{level: a.tmx}", "{objects: [{sensors: {a: {type: script, file: nearest.star}}}]}", "3"} {
		v, _ := ParseValue(text)
		if _, err := s.Over(v); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}

func TestWhatALevelGivesCanBeChangedInTheDocument(t *testing.T) {
	dir, _ := dumpFolder(t, dumped)
	d, s, err := linkedScene(t, dir, "level: yard.json\n")
	want := map[string]string{}
	for _, change := range []setting.Entry{
		{Key: "lights.torch.at", Value: setting.VecValue(geom.V(5, 6))},
		{Key: "lights.lamp.radius", Value: setting.NumberValue(4)},
		{Key: "gate.at.y", Value: setting.NumberValue(2)},
		{Key: "rex.patrol.points.1.at.x", Value: setting.NumberValue(2)},
		{Key: "rex.memory.duration", Value: setting.NumberValue(2)},
		{Key: "dog.speed", Value: setting.NumberValue(6)},
		{Key: "guard.sensors.eyes.fov", Value: setting.NumberValue(30)},
		{Key: "ambient_light", Value: setting.NumberValue(0.1)},
	} {
		if err == nil {
			s, err = d.Adopt(s, change.Key)
		}
		if err == nil {
			err = d.SetPath(s, change.Key, change.Value)
		}
		if err == nil {
			s, err = d.Resolve()
		}
		if want[change.Key] = change.Value.String(); err != nil {
			t.Fatalf("%s: %v\n%s", change.Key, err, d.Bytes())
		}
	}
	want["gate.at.x"], want["rex.health"] = "7", "9"
	if expectValues(t, s, want); strings.Contains(string(d.Bytes()), "health") || strings.Contains(string(d.Bytes()), "ping") || len(s.Lights) != 2 {
		t.Errorf("wrote\n%s", d.Bytes())
	}
}
