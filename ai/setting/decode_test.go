package setting

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sightline/physics2d"
	"sightline/physics2d/geom"
)

type mood uint8

func (mood) Options() []string { return []string{"calm", "wary", "angry"} }

type testZone struct {
	Range float64 `unit:"m" above:"0" default:"10"`
	FOV   float64 `unit:"deg" max:"360" default:"90"`
}

type testStop struct {
	Time   float64 `required:"true"`
	X, Y   float64
	Facing *float64
}

type testTiming struct {
	Interval float64 `min:"0" words:"manual=-1" default:"0.5"`
}

type testGuard struct {
	testTiming
	TimeToDetect float64 `default:"1"`
	Count        int8
	Seed         uint64
	Title        string
	Solid        bool `default:"true"`
	Armed        *bool
	Mood         mood `default:"wary"`
	At           geom.Vec
	Shape        geom.Shape
	Layer        physics2d.Layer
	Detects      physics2d.Mask `default:"[character, ghost]"`
	Falloff      Curve
	Focus        testZone     `default:"{range: 4}"`
	Leash        *testZone    `shorthand:"range"`
	Alerts       *testZone    `default:"{fov: 30}"`
	Zones        []testZone   `shorthand:"range"`
	Path         []testStop   `tuple:"time,x,y,facing"`
	Ignore       []string     `ref:"object"`
	MuffledBy    Map[float64] `keys:"layer" max:"1" default:"{wall: 0.5, ghost: 1}"`
	Extra        Value
	Hidden       int `name:"-"`
}

var testNames = Names{Layers: []string{"wall", "glass", "character"}}

func flow(t testing.TB, text string) Value {
	t.Helper()
	v, err := parseFlow(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func defaultGuard() testGuard {
	return testGuard{
		testTiming: testTiming{0.5}, TimeToDetect: 1, Solid: true, Mood: 1, Layer: physics2d.NoLayer, Detects: 4,
		Focus: testZone{4, 90}, Alerts: &testZone{10, 30}, MuffledBy: Map[float64]{{"wall", 0.5}},
	}
}

func differs(want, got testGuard) string {
	return cmp.Diff(want, got, cmp.AllowUnexported(testGuard{}), cmpopts.EquateEmpty())
}

func TestDecodeEncodeAndFill(t *testing.T) {
	d := Of[testGuard]()
	for text, change := range map[string]func(*testGuard){
		"null":                                   func(*testGuard) {},
		"{solid: null, focus: {range: null}}":    func(*testGuard) {},
		"{alerts: true, leash: false}":           func(*testGuard) {},
		"{solid: false, time_to_detect: 0}":      func(g *testGuard) { g.Solid, g.TimeToDetect = false, 0 },
		"{interval: manual, mood: calm}":         func(g *testGuard) { g.Interval, g.Mood = -1, 0 },
		"{armed: false, count: -3, title: 12}":   func(g *testGuard) { g.Armed, g.Count, g.Title = new(false), -3, "12" },
		"{focus: {fov: 20}, alerts: {range: 2}}": func(g *testGuard) { g.Focus.FOV, g.Alerts.Range = 20, 2 },
		"{alerts: false, leash: true}":           func(g *testGuard) { g.Alerts, g.Leash = nil, &testZone{10, 90} },
		"{leash: 3, zones: [2, {fov: 5}]}":       func(g *testGuard) { g.Leash, g.Zones = &testZone{3, 90}, []testZone{{2, 90}, {10, 5}} },
		"{detects: glass, layer: character}":     func(g *testGuard) { g.Detects, g.Layer = 2, 2 },
		"{detects: all, layer: none}":            func(g *testGuard) { g.Detects = physics2d.AllLayers },
		"{detects: [], ignore: gus}":             func(g *testGuard) { g.Detects, g.Ignore = 0, []string{"gus"} },
		"{muffled_by: {glass: 0.25}}":            func(g *testGuard) { g.MuffledBy = Map[float64]{{"wall", 0.5}, {"glass", 0.25}} },
		"{falloff: linear, at: [1, -2]}":         func(g *testGuard) { g.Falloff, g.At = Curve{{X: 0, Y: 1}, {X: 1, Y: 0}}, geom.V(1, -2) },
		"{extra: {a: [1]}}":                      func(g *testGuard) { g.Extra = flow(t, "{a: [1]}") },
		"{path: [[0, 1, 2], [3, 4, 5, 0], {time: 9, y: 1}]}": func(g *testGuard) {
			g.Path = []testStop{{0, 1, 2, nil}, {3, 4, 5, new(0.0)}, {9, 0, 1, nil}}
		},
		"{shape: {capsule: {radius: 1, length: 2}}}": func(g *testGuard) { g.Shape = geom.NewCapsule(1, 2) },
		"{shape: {polygon: [[0, 0], [1, 0], [0, 1]]}}": func(g *testGuard) {
			g.Shape = geom.NewPolygon([]geom.Vec{{}, {X: 1}, {Y: 1}})
		},
	} {
		want := defaultGuard()
		change(&want)
		given := flow(t, text)
		for how, v := range map[string]Value{"given": given, "filled": Fill(d, given, testNames), "encoded": Encode(d, &want, testNames)} {
			got := testGuard{Title: "stale", Zones: make([]testZone, 3)}
			if problems := Decode(d, v, testNames, &got); problems != nil {
				t.Errorf("%s, %s: %v", text, how, problems)
			}
			if diff := differs(want, got); diff != "" {
				t.Errorf("%s, %s as %v:\n%s", text, how, v, diff)
			}
		}
	}
}

func TestProblemsNameTheSettingAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"{sold: true}":                 `unknown setting "sold" (did you mean "solid"?)`,
		"{focus: {rnage: 1}}":          `unknown setting "rnage" in focus (did you mean "range"?)`,
		"{hidden: 1}":                  `unknown setting "hidden"; use ` + OneOf(Of[testGuard]().FieldNames()),
		"{solid: 1}":                   `solid must be true or false, not 1`,
		"{count: 1, count: 2}":         `count is given twice`,
		"{count: 1.5}":                 `count must be a whole number, not 1.5`,
		"{count: 200}":                 `count must be nearer to 0, not 200`,
		"{seed: -1}":                   `seed must be at least 0, not -1`,
		"{interval: -1}":               `interval must be at least 0, not -1`,
		"{interval: manaul}":           `interval must be a number or manual, not "manaul" (did you mean "manual"?)`,
		"{zones: [1, 0]}":              `zones.1.range must be above 0 m, not 0`,
		"{zones: [null]}":              `zones.0 is empty`,
		"{leash: 2e6}":                 `leash.range must be at most 1000000 m, not 2000000`,
		"{focus: false}":               `focus must be a map of settings such as {range: ...}, not false`,
		"{mood: angyr}":                `mood must be calm, wary or angry, not "angyr" (did you mean "angry"?)`,
		"{at: [1, 2, 3]}":              `at must be two numbers, [x, y], not [1, 2, 3]`,
		"{at: [1, -2e6]}":              `at must be within 1000000 of zero on both axes, not [1, -2000000]`,
		"{detects: [wall, glas]}":      `detects: unknown layer "glas" (did you mean "glass"?)`,
		`{detects: "wall,glass"}`:      `detects: unknown layer "wall,glass"; a list of layers goes in square brackets`,
		"{layer: lava}":                `layer: unknown layer "lava"; declare it under layers`,
		"{muffled_by: {Wall: 1}}":      `muffled_by: unknown layer "Wall" (did you mean "wall"?)`,
		"{muffled_by: {wall: 2}}":      `muffled_by.wall must be at most 1, not 2`,
		"{path: [[1, 2, 3, 4, 5]]}":    `path.0 must be [time, x, y, facing], not [1, 2, 3, 4, 5]`,
		"{path: [[]]}":                 `path.0 must be [time, x, y, facing], not []`,
		"{path: [{x: 1}]}":             `path.0.time is required`,
		"{path: [{tmie: 1}]}":          `unknown setting "tmie" in path.0 (did you mean "time"?)`,
		"{shape: {cirle: 1}}":          `shape must be circle, box, capsule, polygon or polyline, not "cirle" (did you mean "circle"?)`,
		"{shape: {circle: -1}}":        `shape.circle must be above 0 m, not -1`,
		"{shape: {box: [1, -1]}}":      `shape: a box's height must be a finite number above 0, not -1`,
		"{falloff: [[1, 1], [0, 0]]}":  `falloff: points must be in order of x, but 0 follows 1`,
		"{falloff: [[0, 1], [1, -1]]}": `falloff.y must be at least 0, not -1`,
		"{title: [a], armed: maybe}":   "title must be text, not [a]\n" + `armed must be true or false, not "maybe"`,
	} {
		var g testGuard
		if got := Decode(Of[testGuard](), flow(t, text), testNames, &g).Error(); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestOddNumbers(t *testing.T) {
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		for _, path := range []string{"time_to_detect", "count", "at.0", "shape.circle"} {
			var g testGuard
			v := flow(t, "{at: [0, 0]}").With(strings.Split(path, "."), NumberValue(x))
			if got := Decode(Of[testGuard](), v, testNames, &g).Error(); !strings.Contains(got, "finite") {
				t.Errorf("%s = %v gives %q", path, x, got)
			}
		}
	}
	var x float64
	if Decode(Of[float64](), NumberValue(math.Copysign(0, -1)), Names{}, &x) != nil || math.Signbit(x) {
		t.Error("-0 must decode as 0")
	}
}

func TestDecodeFieldsLeavesTheRestAlone(t *testing.T) {
	base := defaultGuard()
	got, want := base, defaultGuard()
	got.Title, want.Title, want.Alerts = "kept", "kept", &testZone{1, 30}
	problems := DecodeFields(Of[testGuard](), flow(t, "{alerts: {range: 1}}").Map, testNames, &got)
	if diff := differs(want, got) + differs(defaultGuard(), base); problems != nil || diff != "" {
		t.Error(problems, diff)
	}
}

func TestADeclarationWorksAfterJSON(t *testing.T) {
	raw, err := json.Marshal(Of[testGuard]())
	if err != nil {
		t.Fatal(err)
	}
	var d Decl
	if err := json.Unmarshal(raw, &d); err != nil || d.Validate() != nil {
		t.Fatal(err, d.Validate())
	}
	var filled Value
	if problems := Decode(&d, flow(t, "{leash: 3}"), testNames, &filled); problems != nil {
		t.Fatal(problems)
	}
	for path, want := range map[string]string{"leash": "{range: 3, fov: 90}", "focus": "{range: 4, fov: 90}", "detects": "[character]", "layer": "null"} {
		if got, _ := filled.Get(path); got.String() != want {
			t.Errorf("%s is %v, want %s", path, got, want)
		}
	}
	if Decode(&d, flow(t, "{leash: -3}"), testNames, &filled) == nil {
		t.Error("a negative range passed")
	}
}

func TestBadDeclarationsAreRefused(t *testing.T) {
	type node struct{ Next *node }
	for want, of := range map[string]func() *Decl{
		"holds itself": Of[node],
		"can't be":     Of[struct{ F func() }],
		"at most 1": Of[struct {
			X float64 `max:"1" default:"2"`
		}],
		`did you mean "radius"`: Of[struct {
			X float64 `handle:"raduis"`
		}],
		"not a field": Of[struct {
			Z testZone `shorthand:"reach"`
		}],
	} {
		func() {
			defer func() {
				if got, _ := recover().(string); !strings.Contains(got, want) {
					t.Errorf("got the panic %q, want %q", got, want)
				}
			}()
			of()
		}()
	}
	if (&Decl{Kind: KindList}).Validate() == nil {
		t.Error("a list with no element passed")
	}
}
