package scenes

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/ai/sensor"
	"sightline/ai/setting"
)

type readerSettings struct {
	Book string `ref:"file" help:"What to read."`
}

func init() {
	sensor.Register(sensor.Definition[readerSettings, struct{}]{
		Name: "reader", Help: "Names a file.", Update: func(*sensor.Pulse, *readerSettings, *struct{}) {},
		Outputs: []sensor.Output{sensor.NewWriter[int]("page", "The page.").Output},
	})
}

// reopen passes a scene through JSON, with some text in it replaced.
func reopen(t *testing.T, s *Scene, trust bool, replacements ...string) (*Scene, error) {
	t.Helper()
	raw, err := json.Marshal(s.Bundle())
	if err != nil {
		t.Fatal(err)
	}
	var b Bundle
	if err := json.Unmarshal([]byte(strings.NewReplacer(replacements...).Replace(string(raw))), &b); err != nil {
		t.Fatal(err)
	}
	return b.Open(trust)
}

func TestABundleMeansTheSame(t *testing.T) {
	s := mustResolve(t, barracks+"  - {id: 007, team: 1.50}\n  - {archetype: guard}\nscript: [{at: 1, remove: 007}, {at: 2, open: gate}, {at: 3, set: {gus.speed: null}}]")
	scenes := []*Scene{s, mustSet(t, mustSet(t, s, "guard.speed", "4"), "gate.door", "false")}
	for _, listing := range Shipped() {
		if _, shipped, err := Load(listing.Name); err == nil {
			scenes = append(scenes, shipped)
		}
	}
	for _, s := range scenes {
		opened, err := reopen(t, s, true)
		if err != nil {
			t.Fatal(err)
		}
		if meaning(opened) != meaning(s) || opened.Absent != nil {
			t.Errorf("got\n%s\nwant\n%s", meaning(opened), meaning(s))
		}
	}
}

func TestABundleCarriesItsFiles(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"s.yaml": "{sightline: 1, objects: [{id: a, sensors: {r: {type: reader, book: b.txt}}}]}", "b.txt": "Once"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, s, err := Load(filepath.Join(dir, "s.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	if opened, err := reopen(t, s, false); err != nil || opened.Files["b.txt"] != "Once" {
		t.Errorf("got %v", err)
	}
	// The other file exists, but a bundle may not reach it.
	other, _ := json.Marshal(filepath.Join(dir, "s.yaml"))
	if opened, err := reopen(t, s, true, `"book":"b.txt"`, `"book":`+string(other)); err != nil || len(opened.Files) != 1 || opened.Absent == nil {
		t.Errorf("got %+v, %v", opened, err)
	}
}

func TestABundleViewsWithoutItsSensors(t *testing.T) {
	s := mustResolve(t, barracks+"  - {id: r, sensors: {r: reader}}")
	opened, err := reopen(t, s, true, `"reader"`, `"retired"`)
	if err != nil || !slices.Equal(opened.Absent, []string{"retired"}) || opened.object("r").Rig.Keys[0].Name != "r.page" {
		t.Fatalf("got %+v, %v", opened, err)
	}
	if found, _ := opened.Lookup("r.sensors.r.book"); found.Decl.Help != "What to read." {
		t.Error("the declaration is lost")
	}
	if opened, err = reopen(t, s, true, `"muffled_by"`, `"dampened_by"`); err != nil || !slices.Contains(opened.Absent, "auditory") {
		t.Errorf("with a setting that has since been renamed: %v", err)
	}
	// A kind that is made from a file runs only with trust.
	b := s.Bundle()
	scripted := b.Kinds["reader"]
	scripted.Settings = scripted.Settings.WithField(&setting.Decl{Name: "file", Kind: setting.KindText})
	b.Kinds["script:x.star"], b.Source = scripted, b.Source.With([]string{"objects", "6", "sensors", "r"}, yamlValue(t, "{type: script, file: x.star}"))
	if opened, err = b.Open(false); err != nil || !slices.Equal(opened.Absent, []string{"script:x.star"}) {
		t.Errorf("with an untrusted script: %v", err)
	}
	scripted.Settings = &setting.Decl{Kind: setting.KindGroup, Fields: []*setting.Decl{{Name: "type", Kind: setting.KindVec}}}
	b.Source = b.Source.Without([]string{"objects", "6", "sensors", "r", "file"})
	b.Kinds["script"] = scripted
	if opened, err = b.Open(false); err != nil || opened.object("r").sensor("r").Type != "script" {
		t.Errorf("with a declaration that disagrees about a common setting: %v", err)
	}
	b.Kinds["script"] = sensor.Declaration{}
	if _, err = b.Open(false); err == nil || !strings.Contains(err.Error(), "faulty") {
		t.Errorf("a missing declaration gives %v", err)
	}
}
