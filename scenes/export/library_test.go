package export_test

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"sightline/ai/agent"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/scenes"
	"sightline/scenes/export"
)

func exportText(t *testing.T, scene *scenes.Scene, engine string) []byte {
	t.Helper()
	doc, err := export.New(scene, export.Options{Engine: engine})
	var text bytes.Buffer
	if err == nil {
		err = doc.WriteJSON(&text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

// written returns every setting of an agent, as a scene would spell it out.
func written(s agent.Settings, layers []string) string {
	d, names := setting.Of[agent.Settings](), setting.Names{Layers: layers}
	return setting.Fill(d, setting.Encode(d, &s, names), names).String()
}

// sensed returns what each sensor of a rig makes of a scene's objects, from where one of them stands.
func sensed(scene *scenes.Scene, body physics2d.BodyID, rig *sensor.Rig) (results []any) {
	w := sensor.World{Physics: physics2d.NewWorld(), Objects: make([]sensor.Identity, 1)}
	for i, o := range scene.Objects {
		b := physics2d.Body{Colliders: o.Parts}
		b.At, b.Facing = o.At, o.Facing
		w.Physics.Put(physics2d.BodyID(i+1), b)
		w.Objects = append(w.Objects, sensor.Identity{ID: o.ID, Team: o.Team, Tags: o.Tags, Parts: o.PartIDs})
	}
	state := rig.NewState()
	for i, config := range rig.Sensors {
		result := new(sensor.Controller).Preview(&w, sensor.Agent{Body: body, Rig: rig, State: &state}, i, sensor.Question{})
		results = append(results, config.Name, config.Reach, config.Interval, config.Alerts, *result)
	}
	return append(results, rig.Keys, rig.Temporal)
}

func TestAGameReadsFromAnExportWhatTheSceneSays(t *testing.T) {
	agents := 0
	for _, listing := range scenes.Shipped() {
		if listing.Name == "crowd" {
			continue
		}
		_, scene, err := scenes.Load(listing.Name)
		if err != nil {
			t.Fatal(err)
		}
		tuned, err := agent.ReadExport(exportText(t, scene, "plain"))
		if scene.View == scenes.SideView {
			if err == nil || !strings.Contains(err.Error(), "is of a side view") {
				t.Errorf("%s is a side view, and gives %v", listing.Name, err)
			}
			continue
		}
		if len(scene.Files) > 0 {
			if err == nil || !strings.Contains(err.Error(), "only Go sensors run in a game") {
				t.Errorf("%s has scripts, and gives %v", listing.Name, err)
			}
			continue
		}
		if err != nil || len(tuned.Archetypes) != len(scene.Archetypes()) {
			t.Fatalf("%s: %v", listing.Name, err)
		}
		for id, got := range tuned.Agents {
			agents++
			i, _ := scene.Index(id)
			want, body := scene.Objects[i].Tuning(), physics2d.BodyID(i+1)
			if a, b := written(got, tuned.Layers), written(want, scene.Layers); a != b {
				t.Errorf("%s in %s is\n%s\nwant\n%s", id, listing.Name, a, b)
			}
			if a, b := sensed(scene, body, got.Rig), sensed(scene, body, want.Rig); !reflect.DeepEqual(a, b) {
				t.Errorf("%s in %s senses\n%v\nwant\n%v", id, listing.Name, a, b)
			}
		}
	}
	if agents < 30 {
		t.Errorf("only %d agents were read", agents)
	}
}

func TestAGamesDefaultsAreAScenes(t *testing.T) {
	doc, err := scenes.ParseDocument("bare.yaml", []byte("sightline: 1\nobjects: [{id: bare}]"))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := written(agent.DefaultSettings(), nil), written(scene.Objects[0].Tuning(), nil); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	for text, want := range map[string]string{
		string(exportText(t, scene, "godot")): "with no --engine",
		`{"sightline_export": 2}`:             "format 2",
		`{"sightline": 1}`:                    "not an export",
		"kind,name,setting":                   "not the JSON",
	} {
		if _, err := agent.ReadExport([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAttitudesReachAGameBothWays(t *testing.T) {
	doc, err := scenes.ParseDocument("street.yaml", []byte("sightline: 1\nattitudes: {police: {civilians: neutral, army: friendly}, army: {police: neutral}}"))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	tuned, err := agent.ReadExport(exportText(t, scene, "plain"))
	const want = "[{police [{civilians neutral} {army friendly}]} {civilians [{police neutral}]} {army [{police neutral}]}]"
	if err != nil || fmt.Sprint(tuned.Attitudes) != want {
		t.Errorf("got %v, %v", tuned, err)
	}
}
