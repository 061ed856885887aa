package scenes

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// savedScripts saves a document, loads it afresh, and returns its scripts' names, having checked that each is on disk.
func savedScripts(t *testing.T, d *Document, path string) []string {
	t.Helper()
	noDocumentError(t, d.SaveAs(path))
	back, s, err := Load(path)
	noDocumentError(t, err)
	for i, file := range back.ScriptPaths(s) {
		if text, err := os.ReadFile(file); err != nil || string(text) != s.Files[s.Scripts()[i].Name] {
			t.Errorf("%s is not the script that runs: %v", file, err)
		}
	}
	return s.Scripts().Names()
}

func TestSavingAShippedSceneCopiesItsScripts(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	noDocumentError(t, os.WriteFile("threat.star", []byte("mine"), 0o666))
	noDocumentError(t, os.Mkdir("folder.yaml", 0o777))
	for _, name := range []string{"first.yaml", "second.json"} {
		d, err := OpenShipped("custom-sensor")
		noDocumentError(t, err)
		before, _ := filepath.Glob("*")
		err = d.SaveAs("folder.yaml")
		if after, _ := filepath.Glob("*"); err == nil || d.Modified() || !slices.Equal(before, after) {
			t.Errorf("a failed save gives %v and leaves %v", err, after)
		}
		if got := savedScripts(t, d, name); !slices.Equal(got, []string{"nearest.star", "threat-2.star"}) {
			t.Errorf("%s names %v", name, got)
		}
	}
	if text, _ := os.ReadFile("threat.star"); string(text) != "mine" {
		t.Errorf("the file that was there now holds %q", text)
	}
}

func TestSavingElsewhereKeepsScriptsReachable(t *testing.T) {
	t.Chdir(t.TempDir())
	text, err := readShipped("nearest.star")
	noDocumentError(t, err)
	for _, name := range []string{"a.star", "b.star", "c.star"} {
		noDocumentError(t, os.WriteFile(name, text, 0o666))
	}
	noDocumentError(t, os.Mkdir("sub", 0o777))
	d, err := ParseDocument("scene.yaml", []byte(`sightline: 1
archetypes:
  turret: {sensors: {s: &near {type: script, file: a.star}}}
objects:
  - {id: one, archetype: turret, properties: {file: a.star}, sensors: {again: *near}}
  - {id: two, archetype: turret, sensors: {s: {file: b.star}}}
script:
  - {at: 1, set: {one.sensors.s.file: c.star}}
`))
	noDocumentError(t, err)
	running, err := d.Resolve()
	noDocumentError(t, err)
	if got := savedScripts(t, d, filepath.Join("sub", "scene.yaml")); !slices.Equal(got, []string{"../a.star", "../b.star", "../c.star"}) {
		t.Errorf("in another folder it names %v", got)
	}
	if got := field(d.Value(), "objects", "0", "properties", "file").Text; got != "a.star" {
		t.Errorf("a property became %q", got)
	}
	noDocumentError(t, os.WriteFile("b.star", append(text, "# edited\n"...), 0o666))
	if reloads, err := d.Reloads(running); err != nil || len(reloads) != 1 || reloads[0].Reload.File != "b.star" || d.ScriptPaths(running)[1] != "b.star" {
		t.Errorf("a run from before the save reloads %v, %v", reloads, err)
	}
	if got := savedScripts(t, d, "back.yaml"); !slices.Equal(got, []string{"a.star", "b.star", "c.star"}) {
		t.Errorf("back again it names %v", got)
	}
}
