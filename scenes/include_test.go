package scenes

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/ai/faction"
	"sightline/ai/setting"
)

const (
	sharedBase = `layers: [wall, character, smoke]
archetypes:
  person: {shape: {circle: 0.4}, layer: character, speed: 1}
`
	sharedCast = `# The cast.
include: base/people.yaml
archetypes:
  guard:
    extend: person
    team: guards
    leash: 12
    patrol: [[0, 0], [4, 0]]
    sensors:
      eyes: {type: optical, range: 10, fov: 90}   # tuned by eye
      ears: auditory
variants:
  hard:
    multiply: {guard.sensors.eyes.range: 1.5}
    set: {guard.alert.time_to_detect: 0.6}
`
	sharingLevel = `sightline: 1
include: [../cast.yaml, ../base/people.yaml]
layers: [water, wall]
archetypes:
  guard: {leash: {home: [1, 1]}, sensors: {eyes: {fov: 60}, ears: {interval: 0.5}}}
variants:
  hard: {set: {gus.speed: 3}}
objects:
  - {id: gus, archetype: guard, sensors: {eyes: {range: 12}}}
  - {id: ann, archetype: guard, at: [3, 0]}
`
)

// writeGame writes a small game, with some files replaced, into a new working folder.
func writeGame(t *testing.T, replaced map[string]string) map[string]string {
	t.Helper()
	t.Chdir(t.TempDir())
	files := map[string]string{"base/people.yaml": sharedBase, "cast.yaml": sharedCast, "levels/a.yaml": sharingLevel}
	maps.Copy(files, replaced)
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func loadGame(t *testing.T, file string) (*Document, *Scene) {
	t.Helper()
	d, s, err := Load(filepath.FromSlash(file))
	if err != nil {
		t.Fatal(err)
	}
	return d, s
}

// changedLines saves a document, and returns the lines that are new in each file.
func changedLines(t *testing.T, d *Document, files map[string]string) string {
	t.Helper()
	if err := d.Save(); err != nil || d.Modified() {
		t.Fatalf("saving gives %v, and leaves it modified: %v", err, d.Modified())
	}
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		now, _ := os.ReadFile(name)
		for line := range strings.Lines(string(now)) {
			if !slices.Contains(slices.Collect(strings.Lines(files[name])), line) {
				changed = append(changed, name+": "+strings.TrimSpace(line))
			}
		}
	}
	return strings.Join(changed, "\n")
}

func TestIncludesNestAndTheSceneWinsFieldByField(t *testing.T) {
	writeGame(t, nil)
	d, s := loadGame(t, "levels/a.yaml")
	wantValues(t, s, map[string]string{
		"layers": "[wall, character, smoke, water]", "ann.sensors.eyes.range": "10", "ann.sensors.eyes.fov": "60",
		"ann.sensors.ears.type": "auditory", "ann.sensors.ears.interval": "0.5", "ann.leash.radius": "12", "ann.leash.home": "[1, 1]",
	})
	for path, want := range map[string]string{
		"ann.speed": "base/people.yaml", "ann.sensors.eyes.range": "cast.yaml", "ann.sensors.eyes.fov": "levels/a.yaml", "ann.leash.radius": "cast.yaml",
	} {
		if found, _ := s.Lookup(path); filepath.ToSlash(found.Pos.File) != want {
			t.Errorf("%s comes from %s, want %s", path, found.Pos, want)
		}
	}
	if len(d.Includes()) != 2 {
		t.Errorf("it includes %v", d.Includes())
	}
	hard, err := s.WithVariant("hard")
	if err != nil {
		t.Fatal(err)
	}
	wantValues(t, hard, map[string]string{"gus.speed": "3", "gus.alert.time_to_detect": "0.6", "gus.sensors.eyes.range": "18"})
}

func TestABundleNeedsNoIncludedFile(t *testing.T) {
	script, _ := readShipped("nearest.star")
	writeGame(t, map[string]string{
		"base/people.yaml":  strings.Replace(sharedBase, "speed: 1", "sensors: {nose: {type: script, file: s/smell.star}}", 1),
		"base/s/smell.star": string(script),
	})
	d, s := loadGame(t, "levels/a.yaml")
	if got := d.ScriptPaths(s); len(got) != 1 || filepath.ToSlash(got[0]) != "base/s/smell.star" {
		t.Errorf("the scripts are %v", got)
	}
	raw, _ := json.Marshal(s.Bundle())
	t.Chdir(t.TempDir())
	var bundle Bundle
	if err := json.Unmarshal(raw, &bundle); err != nil {
		t.Fatal(err)
	}
	opened, err := bundle.Open(true)
	if err == nil {
		opened, err = opened.WithVariant("hard")
	}
	if err != nil {
		t.Fatal(err)
	}
	wantValues(t, opened, map[string]string{"ann.sensors.eyes.range": "15", "ann.sensors.nose.file": `"../base/s/smell.star"`})
}

func TestAFaultyIncludeNamesItsFileLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"include: ../cast.yaml":             "people.yaml:1:10: files include each other in a cycle: cast.yaml -> people.yaml -> cast.yaml",
		"include: [../levels/a.yaml]":       "cycle: a.yaml -> cast.yaml -> people.yaml -> a.yaml",
		"include: [gone.yaml]":              `people.yaml:1:11: can't include "gone.yaml": there is no file ` + filepath.Join("base", "gone.yaml"),
		"include: [guard-post.yaml]":        "there is no file",
		"include: [.]":                      `can't include "."`,
		"include: {a: b}":                   "people.yaml:1:10: ",
		"archetype: {}":                     `people.yaml:1:1: unknown setting "archetype" (did you mean "archetypes"?)`,
		"archetypes: [person]":              "people.yaml:1:13: archetypes must be a map",
		"[1, 2]":                            "people.yaml:1:1: an included file is a map",
		"sightline: 99":                     "use a newer build",
		"archetypes: {person: {":            "people.yaml:1:",
		"archetypes: {person: {speed: -1}}": "people.yaml:1:30: archetype person: speed",
	} {
		writeGame(t, map[string]string{"base/people.yaml": text})
		if _, _, err := Load("levels/a.yaml"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func TestAnEditGoesToTheFileThatItBelongsIn(t *testing.T) {
	const own = "levels/a.yaml: guard: {leash: {home: [1, 1]}, sensors: {eyes: {fov: 60}, ears: {interval: 0.5}}"
	for change, want := range map[string]string{
		"guard.sensors.eyes.range=14":  "cast.yaml: eyes: {type: optical, range: 14, fov: 90}   # tuned by eye",
		"guard.sensors.eyes.fov=70":    strings.Replace(own, "60", "70", 1) + "}",
		"guard.speed=2":                "cast.yaml: speed: 2",
		"guard.leash.radius=9":         "cast.yaml: leash: 9",
		"guard.patrol.points.1.at.x=5": "cast.yaml: patrol: [[0, 0], [5, 0]]",
		"person.speed=2":               "base/people.yaml: person: {shape: {circle: 0.4}, layer: character, speed: 2}",
		"guard.layer=water":            own + ", layer: water}", // only this level has water
		"ann.speed=2":                  "levels/a.yaml: - {id: ann, archetype: guard, at: [3, 0], speed: 2}",
	} {
		files := writeGame(t, nil)
		d, s := loadGame(t, "levels/a.yaml")
		path, value, _ := strings.Cut(change, "=")
		version := d.Version()
		if err := d.SetPath(s, path, yamlValue(t, value)); err != nil || !d.Modified() || d.Version() == version {
			t.Fatalf("%s gives %v, or leaves the document as it was", change, err)
		}
		if got := changedLines(t, d, files); got != want {
			t.Errorf("%s writes\n%s\nwant\n%s", change, got, want)
		}
		_, after := loadGame(t, "levels/a.yaml")
		wantValues(t, after, map[string]string{path: value})
		if !d.Undo() || changedLines(t, d, files) != "" || d.Undo() {
			t.Errorf("%s is not one undo step", change)
		}
		if !d.Redo() || changedLines(t, d, files) != want {
			t.Errorf("%s is not redone", change)
		}
	}
}

func TestOneStepSpansFilesAndIsTakenBackWhole(t *testing.T) {
	files := writeGame(t, nil)
	d, s := loadGame(t, "levels/a.yaml")
	changes := setting.Map[setting.Value]{{Name: "guard.speed", Value: setting.NumberValue(2)}, {Name: "ann.health", Value: setting.NumberValue(5)}}
	if err := d.SetPaths(s, append(changes, setting.Named[setting.Value]{Name: "gus.speed", Value: setting.NumberValue(-1)})); err == nil || d.Modified() {
		t.Fatalf("a refused change gives %v, and leaves it modified: %v", err, d.Modified())
	}
	if err := d.SetPaths(s, changes); err != nil || len(d.UnsavedIncludes()) != 1 || !d.Undo() || d.Modified() {
		t.Fatalf("two changes give %v, or are not one step", err)
	}
	d.EditLocally(true)
	if err := d.SetPaths(s, changes); err != nil || strings.Contains(changedLines(t, d, files), "cast.yaml") {
		t.Errorf("a local edit gives %v, or reaches the cast", err)
	}
}

func TestAnIncludedFileIsReloadedRecoveredAndFollowed(t *testing.T) {
	writeGame(t, nil)
	d, s := loadGame(t, "levels/a.yaml")
	wantRange := func(d *Document, want string) {
		t.Helper()
		s, err := d.Resolve()
		if err != nil {
			t.Fatal(err)
		}
		wantValues(t, s, map[string]string{"ann.sensors.eyes.range": want})
	}
	if err := d.SetPath(s, "guard.sensors.eyes.range", setting.NumberValue(14)); err != nil {
		t.Fatal(err)
	}
	recovered, _ := OpenDocument("levels/a.yaml")
	for file, text := range d.UnsavedIncludes() {
		if err := recovered.ReplaceInclude(file, text); err != nil || !recovered.Modified() {
			t.Fatal("the edit is not recovered as unsaved", err)
		}
	}
	wantRange(recovered, "14")

	_ = os.WriteFile("cast.yaml", []byte(strings.Replace(sharedCast, "range: 10", "range: 7", 1)), 0o600)
	if changed, _ := d.IncludeChangedOnDisk("cast.yaml"); !changed || d.ReloadInclude("cast.yaml") != nil || d.Modified() {
		t.Fatal("the outside edit is not taken")
	}
	wantRange(d, "7")
	d.Undo()
	if err := d.SaveAs("moved.yaml"); err != nil {
		t.Fatal(err)
	}
	moved, _ := loadGame(t, "moved.yaml")
	wantRange(moved, "14")
}

func TestAnEditOfAVariantGoesToTheFileThatItBelongsIn(t *testing.T) {
	for change, want := range map[string]string{
		"guard.alert.time_to_detect=0.4": "cast.yaml: set: {guard.alert.time_to_detect: 0.4}",
		"guard.speed=2":                  "cast.yaml: set: {guard.alert.time_to_detect: 0.6, guard.speed: 2}",
		"gus.sensors.eyes.range=13":      "levels/a.yaml: hard: {set: {gus.speed: 3, gus.sensors.eyes.range: 13}}",
	} {
		files := writeGame(t, nil)
		d, s := loadGame(t, "levels/a.yaml")
		changes, _ := s.ParseChange(change)
		if err := d.SetInVariant(s, "hard", changes); err != nil {
			t.Fatal(err)
		}
		if got := changedLines(t, d, files); got != want {
			t.Errorf("%s writes\n%s\nwant\n%s", change, got, want)
		}
		_, s = loadGame(t, "levels/a.yaml")
		hard, _ := s.WithVariant("hard")
		if found, _ := hard.Lookup(changes[0].Name); !found.Value.Equal(changes[0].Value) || found.Variant != "hard" {
			t.Errorf("%s shows as %v, from the variant %q", change, found.Value, found.Variant)
		}
	}
}

func TestAnIncludeBringsAttitudes(t *testing.T) {
	files := writeGame(t, map[string]string{
		"cast.yaml":     sharedCast + "attitudes: {guards: {cooks: friendly, monks: neutral}}\n",
		"levels/a.yaml": sharingLevel + "  - {id: cook, team: cooks}\n  - {id: monk, team: monks}\nattitudes: {guards: {monks: hostile}}\n",
	})
	d, s := loadGame(t, "levels/a.yaml")
	regards := func(s *Scene) string {
		gus := s.object("gus")
		return fmt.Sprint(s.Attitude(gus, s.object("cook")), s.Attitude(gus, s.object("monk")))
	}
	if got := regards(s); got != fmt.Sprint(faction.Friendly, faction.Hostile) {
		t.Errorf("gus regards the cook and the monk as %s", got)
	}
	if err := d.SetPath(s, "attitudes.guards.cooks", setting.TextValue("neutral")); err != nil {
		t.Fatal(err)
	}
	if got := changedLines(t, d, files); got != "levels/a.yaml: attitudes: {guards: {monks: hostile, cooks: neutral}}" {
		t.Errorf("the edit writes %s", got)
	}
}
