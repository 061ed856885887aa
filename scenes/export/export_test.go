package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

type sonar struct {
	Width float64  `unit:"deg" min:"0" max:"360" default:"60" handle:"angle" help:"A full angle."`
	Tilt  float64  `unit:"deg" default:"90" handle:"direction" help:"A bearing."`
	Drift geom.Vec `unit:"m/s" default:"[1, 2]" help:"A velocity."`
}

func init() {
	sensor.Register(sensor.Definition[sonar, struct{}]{Name: "sonar", Update: func(*sensor.Pulse, *sonar, *struct{}) {}})
}

const text = `sightline: 1
name: =1+1
archetypes:
  gus: {speed: 3}
  guard:
    shape: {box: [1, 2]}
    speed: 1.5
    turn_speed: 180
    sensors:
      eyes: {type: optical, fov: 90, offset: [0.5, 0.25], distance_falloff: linear, obstructed_by: all, zones: [{range: 2, fov: 180}]}
      ray: {type: ray, direction: 90, min_slope: 45, interval: manual}
      ping: {type: sonar}
objects:
  - id: gus
    archetype: guard
    at: [1, 2]
    facing: 90
    label: "@cmd"
    sensors: {eyes: {range: 12}, ping: false}
    pan: {from: -90, to: 45}
    path: [[2, 3, 4, 90]]
    properties: {home: [1, 2]}
    colliders: [{shape: {polygon: [[0, 0], [1, 0], [0, 1]]}}]
  - {id: wall, shape: {box: [1, 1]}}
`

func document(t *testing.T, o Options) *Document {
	t.Helper()
	doc, err := scenes.ParseDocument("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	d, err := New(scene, o)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// near compares values, and numbers to nine places.
func near(a, b setting.Value) bool {
	if a.Form == setting.IsNumber && b.Form == setting.IsNumber {
		return math.Abs(a.Number-b.Number) < 1e-9
	}
	return a.Equal(b)
}

func TestConversions(t *testing.T) {
	sample := Sample{At: geom.V(1, 2), Facing: 90, Contact: &Contact{Distance: 2, Normal: geom.V(0, 1)}}
	for engine, want := range map[string]map[string]string{
		"plain": {
			"sightline_export": "1", "conventions.cone_angles": "full", "agents.gus.at": "[1, 2]", "agents.gus.sensors.eyes.fov": "90",
			"agents.gus.sensors.eyes.range": "12", "archetypes.guard.sensors.eyes.range": "10", "archetypes.gus.speed": "3",
			"agents.gus.sensors.eyes.obstructed_by": "[wall, glass, character]", "agents.gus.sensors.eyes.distance_falloff": "[[0, 1], [1, 0]]",
			"agents.gus.sensors.ping": "", "agents.wall": "", "agents.gus.leash": "null", "agents.gus.sensors.eyes.half_fov": "",
		},
		"unity": {
			"agents.gus.at": "[1, 2]", "agents.gus.facing": "90", "agents.gus.sensors.eyes.half_fov": "45", "agents.gus.sensors.eyes.fov": "",
			"agents.gus.sensors.eyes.zones.0.half_fov": "90", "archetypes.guard.sensors.ping.half_width": "30",
		},
		"godot": {
			"conventions.units_per_metre": "64", "conventions.y_axis": "down",
			"agents.gus.at": "[64, -128]", "agents.gus.facing": "-1.5707963268", "agents.gus.speed": "96", "agents.gus.turn_speed": "3.1415926536",
			"agents.gus.shape": "{type: box, size: [64, 128]}", "agents.gus.colliders.0.shape.points": "[[0, 0], [64, 0], [0, -64]]",
			"agents.gus.sensors.eyes.half_fov": "0.7853981634", "agents.gus.sensors.eyes.offset": "[32, -16]", "agents.gus.sensors.eyes.interval": "0.5",
			"agents.gus.sensors.ray.direction": "-1.5707963268", "agents.gus.sensors.ray.min_slope": "0.7853981634",
			"agents.gus.sensors.ray.up": "[0, -1]", "agents.gus.sensors.ray.interval": "manual", "agents.gus.sensors.ray.shape": "null",
			"agents.gus.pan.from": "1.5707963268", "agents.gus.path.0.time": "2", "agents.gus.path.0.x": "192", "agents.gus.path.0.y": "-256",
			"agents.gus.path.0.facing": "-1.5707963268", "agents.gus.properties.home": "[1, 2]", "agents.gus.health": "unlimited",
			"archetypes.guard.sensors.ping.tilt": "-1.5707963268", "archetypes.guard.sensors.ping.drift": "[64, -128]",
			"samples.0.at": "[64, -128]", "samples.0.contact.distance": "128", "samples.0.contact.normal": "[0, -1]",
		},
	} {
		var file bytes.Buffer
		var all setting.Value
		if err := document(t, Options{Engine: engine, Samples: []Sample{sample}}).WriteJSON(&file); err != nil {
			t.Fatal(err)
		}
		if err := all.UnmarshalJSON(file.Bytes()); err != nil {
			t.Fatal(err)
		}
		for path, text := range want {
			got, found := all.Get(strings.Split(path, ".")...)
			if value, _ := scenes.ParseValue(text); found != (text != "") || !near(got, value) {
				t.Errorf("%s: %s is %v, want %q", engine, path, got, text)
			}
		}
	}
}

func TestCSVStatesUnitsAndGuardsText(t *testing.T) {
	var file bytes.Buffer
	if err := document(t, Options{Engine: "godot", Scale: 10, Samples: []Sample{{Target: geom.V(1, 1)}}}).WriteCSV(&file); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range [][]string{
		{"kind", "name", "setting", "value", "unit"},
		{"export", "'=1+1", "sightline_export", "1", ""},
		{"export", "'=1+1", "y_axis", "down", ""},
		{"archetype", "guard", "speed", "15", "px/s"},
		{"agent", "gus", "sensors.eyes.range", "120", "px"},
		{"agent", "gus", "path.0.y", "-40", "px"},
		{"agent", "gus", "turn_speed", "3.14159265359", "rad/s"},
		{"agent", "gus", "label", "'@cmd", ""},
		{"sample", "0", "target", "[10,-10]", "px"},
	} {
		if !slices.ContainsFunc(rows, func(row []string) bool { return slices.Equal(row, want) }) {
			t.Errorf("no row is %q", want)
		}
	}
}

// A unit that no rule knows would be exported unconverted, and an angle must be plainly a bearing or plainly a size.
func TestEveryDeclaredUnitHasARule(t *testing.T) {
	var visit func(d *setting.Decl, path string)
	visit = func(d *setting.Decl, path string) {
		if !slices.Contains([]string{"", "s", "1/s", "/s", "m", "m/s", "m/s²", "deg", "deg/s"}, d.Unit) {
			t.Errorf("%s is in %q", path, d.Unit)
		}
		if size := d.Above != nil || d.Min != nil && *d.Min >= 0; d.Unit == "deg" && size == signed(d) {
			t.Errorf("%s is neither a bearing nor a size", path)
		}
		for _, field := range d.Fields {
			visit(field, path+"."+field.Name)
		}
		if d.Elem != nil {
			visit(d.Elem, path)
		}
	}
	visit(setting.Of[scenes.Object](), "object")
	for _, kind := range sensor.Kinds() {
		visit(kind.Settings, kind.Name)
	}
}

func TestCharactersWithNoSensorsAreExported(t *testing.T) {
	doc, err := scenes.ParseDocument("test.yaml", []byte(`sightline: 1
objects:
  - {id: gus, team: guards, sensors: {eyes: {type: optical}}}
  - {id: thief, team: thieves, stances: {crouch: {height: 0.5}}}
  - {id: wall, shape: {box: [1, 1]}}
`))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	d, err := New(scene, Options{Engine: "godot"})
	if err != nil {
		t.Fatal(err)
	}
	var rows strings.Builder
	if err := d.WriteCSV(&rows); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(rows.String(), "character,thief,stances.crouch.height,32,px") || len(d.sections[2].names) != 1 {
		t.Errorf("%d characters, in:\n%s", len(d.sections[2].names), &rows)
	}
}

func TestJSONIsLaidOutAsOneEncodingWouldBe(t *testing.T) {
	sample := Sample{Agent: "<gus>", Contact: &Contact{Distance: 1}}
	for _, samples := range [][]Sample{nil, {sample}, {sample, sample}} {
		var got, want bytes.Buffer
		if err := document(t, Options{Engine: "godot", Samples: samples}).WriteJSON(&got); err != nil {
			t.Fatal(err)
		}
		if err := json.Indent(&want, got.Bytes(), "", "  "); err != nil || got.String() != want.String() {
			t.Errorf("%v: got\n%s\nwant\n%s", err, &got, &want)
		}
	}
}

func TestASideViewSaysWhatAGameMustKnow(t *testing.T) {
	const side = "sightline: 1\nview: side\nobjects: [{id: gus, team: guards, speed: 1, shape: {box: [1, 2]}}]\n"
	shelf := Body{ID: "shelf", Colliders: []physics2d.Collider{{Shape: geom.NewBox(2, 1), OneWay: true}}}
	for text, want := range map[string]bool{side: true, strings.Replace(side, "view: side\n", "", 1): false} {
		var out strings.Builder
		scene, err := scenes.Resolve(must(scenes.ParseDocument("test.yaml", []byte(text))).Value(), scenes.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if err := must(New(scene, Options{Engine: "godot", Scale: 10, Bodies: []Body{shelf}})).WriteJSON(&out); err != nil {
			t.Fatal(err)
		}
		for _, piece := range []string{`"view": "side"`, `"gravity": 300`, `"turn": "mirror"`, `"one_way": true`} {
			if strings.Contains(out.String(), piece) != want {
				t.Errorf("whether it has %s is not %v:\n%s", piece, want, &out)
			}
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
