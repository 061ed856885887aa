package script_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

const counting = `settings = {"step": setting.int(1, max = 5)}
outputs = {"n": output.int()}
def update(p, s, state):
    state["n"] = state.get("n", 0) + s.step
    p.write("n", state["n"])
`

// widened has another setting, a wider range, and an output ahead of the old one.
var widened = strings.NewReplacer(`max = 5)`, `max = 500), "extra": setting.bool()`, `{"n": output`, `{"first": output.bool(), "n": output`).Replace(counting)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func count(f sandbox.Frame, id string) float64 {
	o, _ := f.Find(id)
	slot, _ := o.Spec.Rig.Keys.Index("s.n")
	return f.Key(o, slot).Number
}

func reload(text string) scenes.Command {
	return scenes.Command{Reload: &scenes.Reload{File: "x.star", Source: text}}
}

func set(path, value string) scenes.Command {
	return scenes.Command{Set: setting.Map[setting.Value]{{Name: path, Value: must(scenes.ParseValue(value))}}}
}

func TestARecordingFollowsReloadsAndRunsThemOnlyWhenTrusted(t *testing.T) {
	live := replay.Start(must(load(counting, "step: 1")), replay.Options{})
	commands := map[int][]scenes.Command{
		30:  {set("gus.sensors.s.step", "2")},
		70:  {reload(counting + "# saved twice"), reload(widened), set("gus.sensors.s.step", "100"), set("gus.sensors.s.extra", "true")},
		200: {reload(widened + "    p.write('n', 1 // 0)")},
		320: {reload(widened), set("ally.sensors.s", "{type: script, file: x.star, interval: 0}")},
	}
	counts := []float64{1}
	for tick := 1; tick <= 400; tick++ {
		for _, c := range commands[tick] {
			if err := live.Apply(c); err != nil {
				t.Fatal(tick, err)
			}
		}
		if tick == 100 {
			for text, want := range map[string]string{"\n\ndef update(:": "x.star:3:", counting: "extra"} {
				if err := live.Apply(reload(text)); err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("a bad reload gives %v, want %q", err, want)
				}
			}
		}
		live.Step()
		counts = append(counts, count(live.Frame(), "gus"))
	}
	if got := fmt.Sprint(counts[69], counts[70], counts[199], counts[200], counts[320], len(live.Frame().Edits())); got != "110 100 13000 0 13100 4" {
		t.Errorf("the counts and the number of edits are %s", got)
	}
	var file bytes.Buffer
	must(live.Recording().WriteTo(&file))
	for _, o := range []replay.Options{{Trust: false}, {Trust: true}} {
		r := must(replay.Read("run.slr", file.Bytes(), o))
		player := r.NewPlayer()
		for _, tick := range []int{400, 10, 199, 69, 70, 330, 250, 0} {
			if err := player.Seek(tick); err != nil || count(player.Frame(), "gus") != counts[tick] {
				t.Fatalf("%+v: at tick %d the count is %v, want %v: %v", o, tick, count(player.Frame(), "gus"), counts[tick], err)
			}
			gus, _ := player.Frame().Find("gus")
			why := sensor.Why{Target: gus.Body}
			player.Frame().Preview(new(sensor.Controller), gus, 0, sensor.Question{Why: &why})
			if refused := strings.Contains(why.Gates[0].Text, "cannot run here"); tick != 250 && refused == o.Trust {
				t.Errorf("%+v: at tick %d a preview says %q", o, tick, why.Gates[0].Text)
			}
		}
		if diverged, err := replay.Verify(t.Context(), r, o); diverged != nil || errors.Is(err, replay.ErrUntrusted) == o.Trust || (o.Trust && err != nil) {
			t.Errorf("%+v: verifying gives %v, %v", o, diverged, err)
		}
	}
}

func TestNoCommandRunsAScriptInAnUntrustedScene(t *testing.T) {
	bundle := must(load(counting, "")).Bundle()
	bundle.Files = map[string]string{"x.star": "fail('it ran')", "hidden.star": "fail('it ran')"}
	w := sandbox.New(must(bundle.Open(false)), sandbox.Options{})
	for _, c := range []scenes.Command{reload("fail('it ran')"), set("ally.sensors.s", "{type: script, file: x.star}"),
		set("gus.sensors.s.file", "hidden.star"), set("script", `[{at: 0.05, reload: {file: x.star, source: "fail('it ran')"}}]`)} {
		if err := w.Apply(c); err != nil && !strings.Contains(err.Error(), "does not declare") {
			t.Errorf("%v: %v", c.Value(), err)
		}
	}
	for range 9 {
		if w.Step(); strings.Contains(fmt.Sprint(w.Events()), "it ran") {
			t.Error(w.Events())
		}
	}
	if _, err := bundle.Open(true); err != nil && !strings.Contains(err.Error(), "it ran") {
		t.Error(err)
	}
}

func TestASavedScriptReloadsForEveryUserOfIt(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	path := write("x.star", "\ufeff"+strings.ReplaceAll(counting, "\n", "\r\n"))
	tenfold := strings.Replace(counting, "s.step", "10 * s.step", 1)
	d, s, err := scenes.Load(write("scene.yaml", fmt.Sprintf(`sightline: 1
archetypes: {base: {sensors: {s: {type: script, file: x.star, interval: 0}}}, guard: {extend: base}}
objects: [{id: a, archetype: guard}, {id: b, archetype: guard, sensors: {s: {step: 2}}}]
script: [{at: 0.05, reload: {file: x.star, source: %q}}]`, counting+"# later")))
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(d.ScriptPaths(s), must(d.Reloads(s))); got != "["+path+"] []" {
		t.Errorf("before a save, the paths and reloads are %s", got)
	}
	w := sandbox.New(s, sandbox.Options{})
	write("x.star", tenfold)
	if err := w.Apply(must(d.Reloads(s))[0]); err != nil {
		t.Fatal(err)
	}
	got := ""
	for range 3 {
		w.Step()
		got += fmt.Sprintln(count(w.Frame(), "a"), count(w.Frame(), "b"))
	}
	if got != "10 20\n20 40\n1 2\n" {
		t.Errorf("the counts are %q", got)
	}
}

func TestScriptsGiveTheSameRunOnAnyNumberOfWorkers(t *testing.T) {
	text := "sightline: 1\narchetypes: {a: {shape: {circle: 0.3}, layer: character, speed: 1, sensors: {s: {type: script, file: nearest.star, interval: 0.05}}}}\nobjects:\n"
	for i := range 300 {
		text += fmt.Sprintf("- {archetype: a, at: [%d, %d], team: t%d}\n", i%20*3, i/20*3, i%3)
	}
	s := must(must(scenes.ParseDocument("shipped:crowd", []byte(text))).Resolve())
	one, four := sandbox.New(s, sandbox.Options{Workers: 1}), sandbox.New(s, sandbox.Options{Workers: 4})
	for range 20 {
		one.Step()
		four.Step()
	}
	if a, _ := one.Frame().Find("a-1"); one.Hash() != four.Hash() || len(a.Senses.Sensors[0].Signals) != 1 {
		t.Errorf("the hashes are %x and %x, and one sensor has %+v", one.Hash(), four.Hash(), a.Senses.Sensors[0])
	}
}
