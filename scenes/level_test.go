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
	"sightline/scenes/level"
)

// levelFolder copies the sample levels to DIR/maps, and returns DIR.
func levelFolder(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "maps"), os.DirFS("level/testdata")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func linkedScene(t *testing.T, dir, text string) (*Document, *Scene, error) {
	t.Helper()
	d, err := ParseDocument(filepath.Join(dir, "scene.yaml"), []byte("sightline: 1\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	s, err := d.Resolve()
	return d, s, err
}

func editLevelFile(t *testing.T, path, old, new string) {
	t.Helper()
	raw, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(strings.Replace(string(raw), old, new, 1)), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func objectIDs(s *Scene) string {
	var ids []string
	for _, o := range s.Objects {
		ids = append(ids, o.ID)
	}
	return strings.Join(ids, " ")
}

func TestLinkedLevelFollowsTheMapAndKeepsTheScenesObjects(t *testing.T) {
	dir := levelFolder(t)
	d, s, err := linkedScene(t, dir, `level: MAPS\post.tmx
layers: [glass]
objects:
  - {id: extra, archetype: guard, at: [2, -2]}
  - {id: gus, facing: 45, sensors: {eyes: {range: 3}}}
script: [{at: 1, remove: thief}]`)
	if err != nil {
		t.Fatal(err)
	}
	gus := s.object("gus")
	eyes, _ := gus.Sensors.Get("eyes")
	if objectIDs(s) != "extra gus thief walls walls-people" || gus.Facing != 45 || gus.At != geom.V(2.5, -1.5) ||
		len(gus.Patrol.Points) != 2 || field(eyes, "range").Number != 3 || field(eyes, "fov").Number != 90 {
		t.Errorf("objects %s; gus is %v", objectIDs(s), gus.source)
	}
	if !slices.Equal(s.Layers, []string{"glass", "wall", "character"}) {
		t.Errorf("layers %v", s.Layers)
	}
	if again, _ := d.Resolve(); again.Level != s.Level {
		t.Error("an unchanged level is understood again")
	}
	files := d.LevelFiles()
	if len(files) != 2 {
		t.Fatalf("files %v", files)
	}
	editLevelFile(t, files[1], `value="true"`, `value="false"`)
	if s, err = d.Resolve(); err != nil || len(s.object("walls").Parts) != 1 || s.object("gus").Facing != 45 {
		t.Fatalf("after the tileset changes: %v", err)
	}
	editLevelFile(t, files[0], "post.tsx", "gone.tsx")
	if _, err = d.Resolve(); err == nil || !strings.Contains(err.Error(), "post.tmx:3: cannot read the tileset") || filepath.Base(d.LevelFiles()[1]) != "gone.tsx" {
		t.Errorf("error %v, files %v", err, d.LevelFiles())
	}
}

func TestLinkedLevelChoices(t *testing.T) {
	_, s, err := linkedScene(t, levelFolder(t), `layers: [stone]
level: {file: maps/keep.ldtk, level: Hall, walls: Collisions, layer: stone, archetypes: {Item: loot, guard: none}}
archetypes: {loot: {shape: {circle: 0.1}}}`)
	if err != nil {
		t.Fatal(err)
	}
	if objectIDs(s) != "door-cc03 item-ee05 player walls" || s.object("item-ee05").Archetype != "loot" ||
		s.object("walls").Parts[0].Layer != 0 || !s.object("door-cc03").Door.Open {
		t.Errorf("got %v", s.Source())
	}
}

func TestLinkedLevelProblems(t *testing.T) {
	dir := levelFolder(t)
	for text, want := range map[string]string{
		"level: maps/gone.tmx":                                     "gone.tmx: file does not exist",
		"level: {file: maps/post.tmx, wals: a}":                    `did you mean "walls"`,
		"level: {file: maps/post.tmx, layer: stone}":               `unknown layer "stone"`,
		"level: {file: maps/post.tmx, archetypes: {gus: gard}}":    `unknown archetype "gard"`,
		"objects: [{id: a, tiles: ['#?']}]":                        "a: tiles: row 1 has '?' in column 2",
		"objects: [{id: a, tiles: {shapes: {o: [{at: [0, 0]}]}}}]": "shape",
	} {
		if _, _, err := linkedScene(t, dir, text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "scene.yaml:2:") {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	_, s, err := linkedScene(t, dir, "level: maps/art.tmx")
	if err != nil || !strings.Contains(s.Warnings.Error(), `"Props/Things"  objects: 5`) {
		t.Errorf("a level with no walls gives %v, %v", s, err)
	}
	if _, _, err := linkedScene(t, dir, "art: maps/gone.tmx"); err != nil {
		t.Errorf("missing art gives %v", err)
	}
}

func TestBundleHoldsTheLevelsObjectsAndReadsNoLevel(t *testing.T) {
	dir := levelFolder(t)
	_, s, err := linkedScene(t, dir, "level: maps/post.tmx")
	if err != nil {
		t.Fatal(err)
	}
	raw, _ := json.Marshal(s.Bundle())
	var b Bundle
	if err := json.Unmarshal(raw, &b); err != nil || strings.Contains(string(raw), "post.t") {
		t.Fatalf("%s: %v", raw, err)
	}
	opened, err := b.Open(false)
	if err != nil || objectIDs(opened) != objectIDs(s) || len(opened.object("walls").Parts) != 6 {
		t.Fatal(err)
	}
	path := setting.TextValue(filepath.Join(dir, "maps", "post.tmx"))
	if opened, err := (Bundle{Source: b.Source.With([]string{"art"}, path)}).Open(true); err != nil || opened.Art != nil {
		t.Errorf("a bundle that names art: %v", err)
	}
	if _, err := (Bundle{Source: b.Source.With([]string{"level"}, path)}).Open(true); err == nil || !strings.Contains(err.Error(), "not part of this scene") {
		t.Errorf("a bundle that names a level: %v", err)
	}
}

func TestLoadingALevelGivesASceneThatOverwritesNothing(t *testing.T) {
	dir := levelFolder(t)
	path := filepath.Join(dir, "maps", "post.tmx")
	for _, want := range []string{"post.yaml", "post-2.yaml"} {
		d, s, err := Load(path)
		if err != nil || filepath.Base(d.Name()) != want || !s.object("gus").IsAgent() || len(s.Warnings) > 0 {
			t.Fatalf("want %s: %v, %v", want, s, err)
		}
		if err := d.Save(); err != nil {
			t.Fatal(err)
		}
	}
	d, _, _ := Load(path)
	if err := d.SaveAs(filepath.Join(dir, "no", "folder.yaml")); err == nil || field(d.Value(), "level").Text != "post.tmx" {
		t.Errorf("a failed save gives %v and leaves %s", err, d.Bytes())
	}
	if err := d.SaveAs(filepath.Join(dir, "moved.yaml")); err != nil || d.Modified() {
		t.Fatal(err)
	}
	if d, _, err := Load(filepath.Join(dir, "moved.yaml")); err != nil || field(d.Value(), "level").Text != "maps/post.tmx" {
		t.Errorf("saved in another folder: %v", err)
	}
}

func TestLevelReadThroughOptions(t *testing.T) {
	source, _ := ParseValue("{sightline: 1, level: testdata/post.tmx}")
	s, err := Resolve(source, Options{ReadFile: func(name string) ([]byte, error) { return os.ReadFile("level/" + name) }})
	if err != nil {
		t.Fatal(err)
	}
	if _, ok := s.Art.Bounds(); !ok || len(s.Objects) != 4 {
		t.Errorf("objects %s, art %v", objectIDs(s), ok)
	}
}

func TestTilesJoinAnObjectsParts(t *testing.T) {
	_, s, err := linkedScene(t, "", `objects: [{id: a, layer: glass, height: 1, colliders: [{id: c, shape: {circle: 1}}], tiles: ["##", "##"]}]`)
	if err != nil {
		t.Fatal(err)
	}
	if a := s.Objects[0]; len(a.PartIDs) != 2 || a.Parts[1].Shape.Size != geom.V(2, 2) || a.Parts[1].Offset.At != geom.V(1, -1) || a.Parts[1].Layer != 1 || a.Parts[1].Height != 1 {
		t.Errorf("parts %v", a.Parts)
	}
	if s, err = s.Set("a.tiles.rows.1", setting.TextValue("#.")); err != nil || len(s.Objects[0].Parts) != 3 {
		t.Errorf("after a row changes: %v", err)
	}
}

func TestEveryLevelGivesTheSameSceneLinkedOrWrittenOut(t *testing.T) {
	paths := []string{"level/testdata/post.tmx", "level/testdata/keep.ldtk"}
	if raw, err := os.ReadFile("../../shared/levels/facts.json"); err == nil { // maps of real games, where they are at hand
		var facts map[string]json.RawMessage
		_ = json.Unmarshal(raw, &facts)
		for name := range facts {
			paths = append(paths, "../../shared/levels/"+name)
		}
	}
	for _, path := range paths {
		_, linked, err := Load(path)
		if err != nil {
			t.Fatal(err)
		}
		l, _ := OpenLevel(level.Link{Source: level.Source{File: path}}, nil)
		d, err := ParseDocument("a.yaml", Format(l.Scene(".", false)))
		if err != nil {
			t.Fatal(err)
		}
		if alone, err := d.Resolve(); err != nil || !alone.Source().Equal(linked.Source()) {
			t.Errorf("%s differs: %v", path, err)
		}
	}
}

func TestLongListsOfWallsAreWrittenOneALine(t *testing.T) {
	row := `"` + strings.Repeat("#.", 20) + `",`
	v, _ := ParseValue("{objects: [{id: a, tiles: {rows: [" + strings.Repeat(row, 20) + "]}}, {colliders: [" + strings.Repeat("{at: [1, 2]},", 20) + "]}]}")
	text := Format(v)
	if d, err := ParseDocument("a.yaml", text); err != nil || !d.Value().Equal(v) || strings.Count(string(text), "\n") != 45 {
		t.Errorf("%v:\n%s", err, text)
	}
}

func TestAnOverrideOfWhatTheLevelLacksIsNamed(t *testing.T) {
	dir := levelFolder(t)
	const want = `guss is not in the level (did you mean "gus"?)`
	for _, override := range []string{"sensors: {eyes: {range: 12}}", "party: {snap: true}"} {
		_, _, err := linkedScene(t, dir, "level: maps/post.tmx\nobjects: [{id: guss, "+override+"}]")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "required") {
			t.Errorf("%s: %v", override, err)
		}
	}
	_, s, err := linkedScene(t, dir, "level: maps/post.tmx\nobjects: [{id: guss, speed: 2}, {id: mark, at: [1, 1]}]")
	if err != nil || len(s.Warnings) != 1 || !strings.Contains(s.Warnings.Error(), want) {
		t.Errorf("one that can stand alone gives %v, %v", s, err)
	}
}

func TestOtherFilesAreToldWhatTheyAre(t *testing.T) {
	dir := t.TempDir()
	for name, c := range map[string][2]string{
		"a.tscn":  {"[gd_scene format=2]\n\n[node name=\"A\"]\n", "dump script for Godot"},
		"a.unity": {"%YAML 1.1\n--- !u!29 &1\n", "dump script for Unity"},
		"a.csv":   {"time,id,x,y\n0,gus,1,2\n", "--onto SCENE"},
		"a.JSONL": {`{"time": 0, "id": "gus"}`, "--onto SCENE"},
	} {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(c[0]), 0o644); err != nil {
			t.Fatal(err)
		}
		d, _, err := Load(path)
		_, _, linked := linkedScene(t, dir, "level: "+name)
		if d != nil || err == nil || linked == nil || !strings.Contains(err.Error(), c[1]) || !strings.Contains(linked.Error(), c[1]) {
			t.Errorf("%s: %v; linked: %v", name, err, linked)
		}
	}
}
