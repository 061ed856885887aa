// The tests run the addon in Godot 3, check Godot 4's statically, and run the Unity package under Mono.
package engines_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/internal/testneed"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

const yard = "testdata/yard.yaml"

func TestSamplesAreCheckedByTheGamesOwnSensing(t *testing.T) {
	type trial struct {
		Samples string `json:"samples"`
		Tuning  string `json:"tuning"`
		Guard   string `json:"guard"` // drop-in, own, blind or none
	}
	type report struct {
		Checked, Skipped int
		Failures         []string
		Problem          string
	}
	p := newProject(t, namedLayers)
	export := func(name, file string, flags ...string) string {
		sightline(t, append([]string{"export", file, "--samples", "40", "-o", p.path(name + ".json")}, flags...)...)
		return "res://" + name + ".json"
	}
	own, small := export("yard", yard, "--engine=godot"), export("small", yard, "--engine=godot", "--scale=16")
	stale := export("stale", yard, "--engine=godot", "--set=gus.sensors.eyes.fov=100")
	trials := map[string]trial{
		"yard": {own, own, "drop-in"}, "small": {small, small, "drop-in"}, "own code": {own, own, "own"},
		"blind": {own, own, "blind"}, "no code": {own, own, "none"}, "no export": {own, "", "drop-in"},
		"stale": {own, stale, "drop-in"}, "stale binding": {own, stale, "own"}, "plain": {export("plain", yard), "", "none"},
	}
	right := []string{"yard", "small", "own code"}
	for _, name := range []string{"guard-post", "cast-lab", "hearing", "heist", "museum", "ledge-probes"} {
		path := export(name, name, "--engine=godot")
		trials[name], right = trial{path, path, "drop-in"}, append(right, name)
	}
	p.write("cases.json", must(json.Marshal(trials)))
	p.start("samples.gd")()
	reports := readJSON[map[string]report](t, p.path("reports.json"))

	for _, name := range right {
		r := reports[name]
		t.Logf("%s: %d samples checked, %d skipped", name, r.Checked, r.Skipped)
		if r.Checked < 20 || len(r.Failures) > 0 {
			t.Errorf("%s: %d checked, %d differ: %s%q", name, r.Checked, len(r.Failures), r.Problem, r.Failures[:min(3, len(r.Failures))])
		}
	}
	for _, name := range []string{"blind", "no code", "no export", "stale", "stale binding"} {
		if len(reports[name].Failures) == 0 {
			t.Errorf("%s passes: %+v", name, reports[name])
		}
	}
	if problem := reports["plain"].Problem; !strings.Contains(problem, "--engine godot") {
		t.Errorf("a plain export gives %q", problem)
	}
}

func load(t *testing.T, path string) sandbox.Frame {
	t.Helper()
	_, scene, err := scenes.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return sandbox.New(scene, sandbox.Options{}).Frame()
}

// cast returns the distance to the first collider on any layer between two points, or -1.
func cast(f sandbox.Frame, from, to geom.Vec) float64 {
	line := physics2d.Cast{From: from, Dir: to.Sub(from).Unit(), Length: from.Dist(to)}
	if hit, ok := f.Physics().First(line, physics2d.Filter{Mask: physics2d.AllLayers}); ok {
		return hit.Distance
	}
	return -1
}

func TestGodotsDumpIsWhatItsRaysHit(t *testing.T) {
	p := newProject(t, "")
	sightline(t, "export", yard, "--engine=godot", "-o", p.path("yard.json"))
	p.start("dump.gd")()
	found := readJSON[struct {
		Problem string
		Notes   []string
		Rays    [][5]float64
		Mask    int
	}](t, p.path("found.json"))
	if found.Problem != "" || found.Mask != 16 {
		t.Fatalf("problem %q; layer-5 has the mask %d", found.Problem, found.Mask)
	}
	// The guard that a designer adds is kept when the level is dumped again.
	p.write("scene.yaml", []byte("sightline: 1\nlevel: level.json\nobjects: [{id: Guard, sensors: {eyes: {type: optical, range: 3}}}]\n"))
	level := load(t, p.path("scene.yaml"))

	hits, grazes := 0, 0
	for _, ray := range found.Rays {
		from, to, want := geom.V(ray[0], -ray[1]).Scale(1.0/64), geom.V(ray[2], -ray[3]).Scale(1.0/64), max(ray[4]/64, -1)
		if want >= 0 {
			hits++
		}
		// The oval is dumped as a polygon, which a ray that grazes it may miss.
		if got := cast(level, from, to); (got >= 0) != (want >= 0) || got >= 0 && math.Abs(got-want) > 0.02 {
			if hit := from.Lerp(to, want/from.Dist(to)); hit.Dist(geom.V(600.0/64, 500.0/64)) < 2.01 && grazes < 10 {
				grazes++
				continue
			}
			t.Errorf("from %v to %v, Godot's ray hits at %v and the dump at %v", from, to, want, got)
		}
	}
	if hits < 900 {
		t.Errorf("only %d rays hit", hits)
	}

	spec := func(id string) *scenes.Object {
		o, ok := level.Find(id)
		if !ok {
			t.Fatalf("the dump lacks %s", id)
		}
		return o.Spec
	}
	if parts := len(spec("Room").Parts); parts != 4 {
		t.Errorf("the room's 34 tiles are joined into %d colliders, want 4", parts)
	}
	if door, _ := level.Find("Door"); spec("Door").Door == nil || !door.Open {
		t.Error("the open door is not one")
	}
	if spec("Trigger").Solid || spec("Lift").Body != scenes.Kinematic || !slices.Contains(spec("Ledge").Tags, "one-way") || !slices.Contains(spec("Flips").Tags, "one-way") {
		t.Errorf("trigger %+v\nlift %+v\nledge %+v", spec("Trigger"), spec("Lift"), spec("Ledge"))
	}
	if guard, player := spec("Guard"), spec("Player"); guard.Rig == nil || guard.Team == player.Team || math.Abs(guard.Radius()-20.0/64) > 1e-3 {
		t.Errorf("guard %+v\nplayer %+v", guard, player)
	}
	for _, word := range []string{"Ghost is on no collision layer", "Ledge has one-way", "Flips has one-way", "LineShape2D of Endless"} {
		if !strings.Contains(strings.Join(found.Notes, "\n"), word) {
			t.Errorf("no note says %q: %q", word, found.Notes)
		}
	}
}

func TestAddonTellsTheEngineAndKeepsEdits(t *testing.T) {
	dir := t.TempDir()
	if code, out := exitOf(t, "addon", dir); code != 2 || !strings.Contains(out, "project.godot") {
		t.Errorf("an empty folder exits %d: %s", code, out)
	}
	link := filepath.Join(dir, "addons/sightline/link.gd")
	write(t, filepath.Join(dir, "project.godot"), []byte("; Engine configuration file.\r\n\r\nconfig_version=4\r\n"))
	if out := sightline(t, "addon", dir); !strings.Contains(string(out), "Godot 3") || strings.Contains(string(must(os.ReadFile(link))), "@export") {
		t.Errorf("for Godot 3: %s", out)
	}
	sightline(t, "addon", dir)
	write(t, filepath.Join(dir, "project.godot"), []byte("config_version=5\n"))
	write(t, link, []byte("mine"))
	if code, out := exitOf(t, "addon", dir); code != 2 || !strings.Contains(out, "--force") || string(must(os.ReadFile(link))) != "mine" {
		t.Errorf("over an edited file it exits %d: %s", code, out)
	}
	if out := sightline(t, "addon", dir, "--force"); !strings.Contains(string(out), "Godot 4") || !strings.Contains(string(must(os.ReadFile(link))), "@export") {
		t.Errorf("for Godot 4: %s", out)
	}
}

// analyze returns what the analyzer finds in Godot 4's scripts, but for the passing of untyped values, which is allowed.
func analyze(t *testing.T, folder string) []string {
	t.Helper()
	node, modules := testneed.Program(t, "node"), os.Getenv("NODE_PATH")
	testneed.File(t, filepath.Join(modules, "@gdscript-analyzer/core"))
	lines := strings.FieldsFunc(output(t, limited(t, node, "testdata/analyze.cjs", folder)), func(c rune) bool { return c == '\n' })
	return slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "UNSAFE_CALL_ARGUMENT") })
}

func TestGodot4sScriptsPassTheAnalyzer(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "project.godot"), []byte("config_version=5\n"))
	sightline(t, "addon", dir)
	for _, problem := range analyze(t, filepath.Join(dir, "addons")) {
		t.Error(problem)
	}
	// It must notice what Godot 4 would refuse: Godot 3's syntax, a missing argument and a misspelt member.
	engine := filepath.Join(dir, "addons/sightline/core/engine.gd")
	wrong := strings.NewReplacer("peer.poll()", "peer.pol()", "bytes.slice(start)", "bytes.slice()").Replace(string(must(os.ReadFile(engine))))
	write(t, engine, []byte(wrong))
	write(t, filepath.Join(dir, "addons/old.gd"), []byte("extends Node\nexport(int) var speed = 1\n"))
	found := strings.Join(analyze(t, filepath.Join(dir, "addons")), "\n")
	for _, word := range []string{"pol()", "slice()", "old.gd:2"} {
		if !strings.Contains(found, word) {
			t.Errorf("%s goes unnoticed in:\n%s", word, found)
		}
	}
}
