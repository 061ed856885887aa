package script_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/scenes/internal/script"
)

const scene = `
sightline: 1
properties: {alarm: true}
objects:
  - {id: gus, team: guards, shape: {circle: 0.4}, layer: character, facing: 90,
     sensors: {s: {type: script, file: x.star, interval: 0, %s}, near: {type: sphere, radius: 2.5, interval: 0}}}
  - {id: thief, team: thieves, tags: [player], at: [2, 0], shape: {circle: 0.5}, layer: character, stance: crouch, properties: {gold: 3, den: [1, 2]}}
  - {id: ally, team: guards, at: [0, -4], shape: {circle: 0.5}, layer: character}
  - {id: wall, at: [5, 0], shape: {box: [2, 2]}, layer: wall, height: 1}
script:
  - {at: 1, remove: thief}
`

func load(text, settings string) (*scenes.Scene, error) {
	d, err := scenes.ParseDocument("scene.yaml", fmt.Appendf(nil, scene, settings))
	if err != nil {
		return nil, err
	}
	return scenes.Resolve(d.Value(), scenes.Options{ReadFile: func(string) ([]byte, error) { return []byte(text), nil }})
}

func start(t *testing.T, text, settings string) (*sandbox.World, sandbox.Object) {
	t.Helper()
	s, err := load(text, settings)
	if err != nil {
		t.Fatal(err)
	}
	w := sandbox.New(s, sandbox.Options{})
	gus, _ := w.Frame().Find("gus")
	return w, gus
}

// updating returns a script whose update starts on line 5.
func updating(body string) string {
	return `settings = {"n": setting.int(3), "mode": setting.choice("b", options = ["a", "b"]), "fade": setting.curve("linear"), "of": setting.sensor("near"), "on": setting.bool(),
  "area": setting.shape(box(9, 1)), "see": setting.layers(["wall", "fog"]), "at": setting.vector((1, 2)), "tags": setting.tags(["x"])}
outputs = {"text": output.string(), "count": output.int(), "x": output.float(), "who": output.object(), "where": output.vector(), "yes": output.bool()}
def update(p, s, state):
    ` + strings.ReplaceAll(body, "\n", "\n    ")
}

func key(w *sandbox.World, gus sandbox.Object, name string) setting.Value {
	slot, _ := gus.Spec.Rig.Keys.Index("s." + name)
	return w.Frame().Key(gus, slot)
}

func TestExpressions(t *testing.T) {
	for expression, want := range map[string]string{
		`s.n, s.mode, s.fade(0.25), s.on, s.see, s.at, s.tags`:                                      `(7, "b", 0.75, False, ["wall"], vec(1, 2), ["x"])`,
		`p.overlap(9, "character"), p.overlap(s.area, "all"), p.overlap(0, "wall", at = (5, 0))`:    `([thief, ally], [ally], [wall])`,
		`[(h.object, h.distance, h.layer) for h in p.cast_all((0, 0), (9, 0), "all", shape = 0.5)]`: `[(thief, 1.0, "character"), (wall, 3.5, "wall")]`,
		`p.cast(p.position, (9, 0), s.see).normal, p.cast((0, 0), (3, 0), "wall")`:                  `(vec(-1, 0), None)`,
		`p.blocked((0, 0), (9, 0), "wall"), p.blocked((0, 0), (9, 0), "wall", height = 1.8)`:        `(True, False)`,
		`[(o.id, o.enemy, o.ally, o.tags, o.stance, o.stealth) for o in p.overlap(3, "all")]`:       `[("thief", True, False, ["player"], "crouch", 0.6)]`,
		`[p.signals(s.of)[0].object.property(n, "-") for n in ["gold", "den", "alarm"]]`:            `[3.0, vec(1, 2), "-"]`,
		`p.property("alarm"), p.me, p.to_world((1, 0)), p.bearing(10), p.time`:                      `(True, gus, vec(0, 1), 100.0, 0.0)`,
		`(1, 1) - vec(4, 5), -vec(3, 4) / 2, (2 * vec(3, 4)).length, vec(1, 0) == direction(0)`:     `(vec(-3, -4), vec(-1.5, -2), 10.0, True)`,
		`math.sin(90), math.atan2(1, 1), math.clamp(5, 0, 1), math.sqrt(9), math.wrap(270)`:         `(1.0, 45.0, 1.0, 3.0, -90.0)`,
		`7 // 2, 7 % 4, 1 << 3, "a" * 2 + "b", 2 not in [1], 1 <= 1, "%d" % 1, [1, 2, 3][1:]`:       `(3, 3, 8, "aab", True, True, "1", [2, 3])`,
		`",".join(sorted(["b", "a"], key = lambda x: x)), max(*[1, 2]), dict(a = 1).items()`:        `("a,b", 2, [("a", 1)])`,
	} {
		w, gus := start(t, updating(`p.write("text", str((`+expression+`)))`), "n: 7")
		if got := key(w, gus, "text").Text; got != want {
			t.Errorf("%s\n gives %s %s\n want  %s", expression, got, gus.Senses.Sensors[0].Fault, want)
		}
	}
}

func TestMeteringKeepsTheMeaningOfAssignments(t *testing.T) {
	w, gus := start(t, updating(`calls = []
def slot():
    calls.append(1)
    return 0
a = [[1]]
alias = a[0]
a[slot()] += [2]
(x, [y, z]), n = (1, (2, 3)), 10
n -= x
n *= y
n //= z
for k, (i, j) in {"k": (1, 2)}.items():
    n += i + j
p.write("text", str((alias, len(calls), n)))`), "")
	if got := key(w, gus, "text").Text; got != "([1, 2], 1, 9)" {
		t.Error(got, gus.Senses.Sensors[0].Fault)
	}
}

func TestStateAndTypedWrites(t *testing.T) {
	w, gus := start(t, updating(`if not state:
    state.update(n = 0, all = [None, True, -2, 0.5, "é", vec(1, 2), (1, {p.me: []})], seen = p.overlap(3, "character")[0])
state["n"] += 1
p.write("text", str((state["all"], state["seen"].present, state["seen"].position)))
p.write("count", state["n"])
p.write("x", 2)
p.write("who", state["seen"])
p.write("where", (3, 4))
p.write("yes", True if p.tick == 0 else None)`), "")
	for w.Tick() < 60 {
		w.Frame().Preview(new(sensor.Controller), gus, 0, sensor.Question{})
		w.Step()
	}
	got := fmt.Sprint(key(w, gus, "text").Text, key(w, gus, "count"), key(w, gus, "x"), key(w, gus, "who"), key(w, gus, "where"), key(w, gus, "yes"))
	if want := `([None, True, -2, 0.5, "é", vec(1, 2), (1, {gus: []})], False, None)61 2 thief [3, 4] false`; got != want {
		t.Errorf("got  %s %s\nwant %s", got, gus.Senses.Sensors[0].Fault, want)
	}
}

func TestAMistakeDisablesOneSensorAndNamesItsLine(t *testing.T) {
	const budget = "budget of"
	for _, c := range []struct {
		body string
		line int
		want string
	}{
		{"x = 1\nx = x / 0", 6, "division by zero"},
		{"p.overlapp(1)", 5, "did you mean .overlap"},
		{`p.write("cuont", 1)`, 5, `did you mean "count"`},
		{`p.write("count", 1.5)`, 5, "of type int"},
		{`p.write("who", "thief")`, 5, "of type object"},
		{`p.write("x", float("nan"))`, 5, "not finite"},
		{`p.overlap(1, "wal")`, 5, `did you mean "wall"`},
		{`p.signals("other")`, 5, "setting.sensor"},
		{`math.sqrt(-1)`, 5, "no finite result"},
		{`print(1)`, 5, "nowhere to print"},
		{`settings["a"] = 1`, 5, "keep it in state"},
		{`s.see.append(1)`, 5, "keep it in state"},
		{`state["f"] = len`, 4, "can't hold a builtin"},
		{`state["me"] = state`, 4, "holds itself"},
		{`update(p, s, state)`, 5, "recursively"},
		{"while True: pass", 5, budget},
		{`x = "x" * 900000000`, 5, budget},
		{`x = 900000000 * [0]`, 5, budget},
		{`x = list(range(2000000000))`, 5, budget},
		{`x = max(*range(2000000000))`, 5, budget},
		{`x = ("x" * 90000).join([""] * 90000)`, 5, budget},
		{`x = ("x" * 90000).replace("", "y" * 90000)`, 5, budget},
		{"x = [0]\nfor i in range(99): x.extend(x)", 6, budget},
		{"x = ['a']\nfor i in range(99): x[0] += x[0]", 6, budget},
		{"x = []\nfor i in range(30): x = [x, x, x]\nstr(x)", 7, budget},
		{"x, y = [0] * 90000, []\nwhile True: y.append(x[:])", 6, budget},
		{"x = 3\nfor i in range(99): x *= x", 6, "256 bits"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		w, gus := start(t, updating(c.body), "")
		runtime.ReadMemStats(&after)
		fault := gus.Senses.Sensors[0].Fault
		if !strings.HasPrefix(fault, fmt.Sprintf("x.star:%d:", c.line)) || !strings.Contains(fault, c.want) {
			t.Errorf("%s\n gives %q, want line %d and %q", c.body, fault, c.line, c.want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 100<<20 {
			t.Errorf("%s takes %d bytes", c.body, used)
		}
		if w.Step(); gus.Senses.Sensors[0].Tick != 0 || gus.Senses.Sensors[1].Tick != 1 {
			t.Errorf("%s: the failed sensor must stop, and the other go on", c.body)
		}
	}
}

func TestLoadErrorsNameTheLine(t *testing.T) {
	const update = "\ndef update(p, s, state): pass"
	for _, c := range [][3]string{
		{"\nx = (", "x.star:2:", "want primary expression"},
		{"\nx = open('f')" + update, "x.star:2:", "undefined: open"},
		{"\nx = time.now()" + update, "x.star:2:", "undefined: time"},
		{"\nload('other.star', 'x')" + update, "x.star:2:", "can't load"},
		{"\nwhile True: pass" + update, "x.star:2:", "budget"},
		{"x = 1", "x.star:1", "needs def update"},
		{"\ndef update(p): pass", "x.star:2:", "def update(p, s, state)"},
		{"\nsettings = {'r': 3}" + update, "x.star:2:", "r is a int"},
		{"\nsettings = {'interval': setting.int()}" + update, "x.star:2:", "already has"},
		{"settings = {\n'r': setting.float(9, max = 1)}" + update, "x.star:2:", "default"},
		{"settings = {\n'r': setting.float(1, handle = 'radus')}" + update, "x.star:2:", `did you mean "radius"`},
		{"\noutputs = {'a.b': output.int()}" + update, "x.star:2:", "letters"},
		{"\nalerts = {'cap': 'angry'}" + update, "x.star:2:", "angry"},
		{"\nx = " + strings.Repeat("1+", 9999) + "1" + update, "x.star:2:", "nests"},
		{"settings = {'r': setting.float(min = 1)}" + update, "scene.yaml:6:", "r is required"},
		{"settings = {'of': setting.sensor('s')}" + update, "scene.yaml:6:", "cycle"},
	} {
		if _, err := load(c[0], ""); err == nil || !strings.HasPrefix(err.Error(), c[1]) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.80q gives %v, want %s and %q", c[0], err, c[1], c[2])
		}
	}
}

func TestGatesAndGizmos(t *testing.T) {
	w, gus := start(t, updating(`for o in p.overlap(3, "character"):
    if p.gate(o, "gold", o.property("gold") > s.n, "it is too poor", value = o.property("gold"), limit = s.n, setting = "n"):
        p.detect(o)`)+`
def draw(g, p, s, state):
    g.cone(p.position, p.facing, 60, 5, "wall", tone = "faint")
    g.line(p.position, (1, 1), tone = "pink")`, "")
	var c sensor.Controller
	for id, want := range map[string]string{"thief": "it is too poor (3 against 3)", "ally": "ally is 4 m away, outside", "wall": "not in detects"} {
		target, _ := w.Frame().Find(id)
		why := sensor.Why{Target: target.Body}
		w.Frame().Preview(&c, gus, 0, sensor.Question{Why: &why})
		if last := why.Gates[len(why.Gates)-1]; why.Detected || last.Passed || !strings.Contains(last.Text, want) {
			t.Errorf("%s: %+v", id, why)
		}
	}
	g := gizmo.List{Show: gizmo.Cones | gizmo.Casts}
	w.Frame().Draw(&c, &g, gus, 0)
	if len(g.Gizmos) != 2 || g.Gizmos[0].Tone != gizmo.Faint || g.Gizmos[0].Filter.Mask != 1 || !strings.HasPrefix(g.Gizmos[1].Text, "x.star:10:") {
		t.Errorf("a cone and then the error should be drawn: %+v", g.Gizmos)
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(updating("x = [i * 2 for i in range(3) if i]\nx[0] += 1"))
	f.Fuzz(func(t *testing.T, text string) {
		if kind, err := script.Compile("x.star", text); (kind == nil) == (err == nil) {
			t.Error(kind, err)
		}
	})
}
