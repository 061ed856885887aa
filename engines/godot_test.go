// Package engines_test runs the Godot scripts in Godot 3, which proves the
// units, axes and angles of an export against another engine's physics.
package engines_test

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sightline/ai"
	"sightline/internal/testneed"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/cli"
)

const (
	yard      = "testdata/yard.yaml"
	asCommand = "SIGHTLINE_AS_COMMAND"
	project   = "config_version=4\n[layer_names]\n2d_physics/layer_1=\"wall\"\n2d_physics/layer_2=\"glass\"\n2d_physics/layer_3=\"character\"\n"
)

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		cli.Main()
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func sightline(t *testing.T, args ...string) []byte {
	t.Helper()
	var messages strings.Builder
	command := exec.Command(must(os.Executable()), args...)
	command.Env, command.Stderr = append(os.Environ(), asCommand+"=1"), &messages
	out, err := command.Output()
	if err != nil {
		t.Fatalf("sightline %v: %v\n%s", args, err, &messages)
	}
	return out
}

type report struct {
	Checked  int
	Failures []string
	Problem  string
}

// runGodot plays drive.gd in a new project with some exports, and returns the project's folder.
func runGodot(t *testing.T, godot string, exports map[string][]byte) (dir string, reports map[string]report) {
	dir = t.TempDir()
	for _, pattern := range []string{"godot/*.gd", "godot3/*.gd", "testdata/*.gd"} {
		for _, script := range must(filepath.Glob(pattern)) {
			write(t, filepath.Join(dir, filepath.Base(script)), must(os.ReadFile(script)))
		}
	}
	var names []string
	for name, data := range exports {
		write(t, filepath.Join(dir, name+".json"), data)
		names = append(names, name)
	}
	write(t, filepath.Join(dir, "names.json"), must(json.Marshal(names)))
	write(t, filepath.Join(dir, "project.godot"), []byte(project))

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, godot, "--path", dir, "--fixed-fps", "60", "-s", "drive.gd")
	command.Env = append(os.Environ(), "HOME="+dir, "XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir, "XDG_CACHE_HOME="+dir)
	if out, err := command.CombinedOutput(); err != nil || strings.Contains(string(out), "SCRIPT ERROR") {
		t.Fatalf("godot: %v\n%s", err, out)
	}
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "reports.json"))), &reports); err != nil {
		t.Fatal(err)
	}
	return dir, reports
}

func TestGodot(t *testing.T) {
	godot := testneed.Program(t, "godot3-server")
	export := func(file string, flags ...string) []byte {
		return sightline(t, append([]string{"export", file, "--engine", "godot", "--samples", "40"}, flags...)...)
	}
	plain, own := sightline(t, "export", yard, "--samples", "40"), export(yard)
	exports := map[string][]byte{
		"yard": own, "small": export(yard, "--scale", "16"), "plain": plain,
		// Wrong conventions, passed off as Godot's.
		"degrees":  []byte(strings.NewReplacer(`"engine": "unity"`, `"engine": "godot"`).Replace(string(sightline(t, "export", yard, "--engine", "unity", "--scale", "64")))),
		"full-fov": []byte(strings.ReplaceAll(string(own), `"half_fov": 0.4`, `"half_fov": 0.8`)),
	}
	right := []string{"yard", "small"}
	for _, name := range []string{"guard-post", "cast-lab", "heist", "museum", "ledge-probes"} {
		exports[name], right = export(name), append(right, name)
	}
	dir, reports := runGodot(t, godot, exports)

	t.Run("its casts match the samples", func(t *testing.T) {
		for _, name := range right {
			r := reports[name]
			t.Logf("%s: %d samples", name, r.Checked)
			if r.Checked < 20 || len(r.Failures) > 0 {
				t.Errorf("%s: %d checked, %d differ: %s%q", name, r.Checked, len(r.Failures), r.Problem, r.Failures[:min(3, len(r.Failures))])
			}
		}
	})
	t.Run("wrong conventions are caught", func(t *testing.T) {
		if len(reports["degrees"].Failures) == 0 || len(reports["full-fov"].Failures) == 0 || !strings.Contains(reports["plain"].Problem, "--engine godot") {
			t.Errorf("degrees: %d failures, full angles: %d, plain: %q", len(reports["degrees"].Failures), len(reports["full-fov"].Failures), reports["plain"].Problem)
		}
	})
	t.Run("its colliders load as a scene", func(t *testing.T) { checkDump(t, filepath.Join(dir, "dumped.json")) })
	t.Run("its trace imports", func(t *testing.T) { checkTrace(t, dir) })
}

// checkDump casts rays through the yard, and through what Godot made of it.
func checkDump(t *testing.T, path string) {
	start := func(path string) *physics2d.World {
		_, scene, err := scenes.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		return sandbox.New(scene, sandbox.Options{}).Frame().Physics()
	}
	original, dumped, hits := start(yard), start(path), 0
	for turn := 0.5; turn < 360; turn++ {
		for _, from := range []geom.Vec{{X: -3, Y: 1}, {X: 8, Y: -2}} {
			cast, filter := physics2d.Cast{From: from, Dir: geom.Dir(turn), Length: 30}, physics2d.Filter{Mask: physics2d.AllLayers, Height: float64(int(turn) % 2)}
			want, hit := original.First(cast, filter)
			if got, ok := dumped.First(cast, filter); ok != hit || got.Layer != want.Layer || math.Abs(got.Distance-want.Distance) > 0.01 {
				t.Fatalf("from %v at %v°: %+v, want %+v", from, turn, got, want)
			}
			if hit {
				hits++
			}
		}
	}
	// The script adds a circle of 1 m at (100, 10), stretched to twice its width.
	oval, _ := dumped.First(physics2d.Cast{From: geom.V(90, 10), Dir: geom.V(1, 0), Length: 30}, physics2d.Filter{Mask: 1})
	if hits < 100 || math.Abs(oval.Distance-8) > 0.02 {
		t.Errorf("%d rays hit, and the oval is %v m away", hits, oval.Distance)
	}
}

// checkTrace imports the walk, and compares what Godot's guard saw with what Sightline's sees.
func checkTrace(t *testing.T, dir string) {
	path := filepath.Join(dir, "walk.slr")
	sightline(t, "import", filepath.Join(dir, "trace.csv"), "--onto", yard, "-o", path)
	recording := must(replay.Open(path, replay.Options{}))
	player, logged := recording.NewPlayer(), replay.Series{}
	for _, series := range recording.Logged() {
		if series.Object == "gus" && series.Name == "eyes.found" {
			logged = series
		}
	}
	if len(logged.Ticks) == 0 || recording.Last() < 115 {
		t.Fatalf("it lasts %d ticks, and logs %+v", recording.Last(), recording.Logged())
	}
	seen, differ, heard, row := 0, 0, false, 0
	for tick := range 116 {
		if err := player.Seek(tick); err != nil {
			t.Fatal(err)
		}
		gus, _ := player.Frame().Find("gus")
		thief, _ := player.Frame().Find("thief")
		if want := geom.V(6, -1+2*ai.Seconds(tick)); thief.At.Dist(want) > 0.01 || math.Abs(gus.Facing-30) > 0.01 {
			t.Fatalf("at tick %d the thief is at %v, want %v, and gus faces %v", tick, thief.At, want, gus.Facing)
		}
		for row+1 < len(logged.Ticks) && logged.Ticks[row+1] <= tick {
			row++
		}
		sees := len(gus.Senses.Sensors[0].Signals) > 0
		if sees {
			seen++
		}
		if sees != logged.Values[row].Bool {
			differ++
		}
		heard = heard || tick == 90 && len(gus.Senses.Sensors[1].Signals) > 0
	}
	if seen < 30 || seen > 100 || differ > 0 || !heard {
		t.Errorf("gus sees the thief on %d ticks and differs from Godot on %d; he hears the noise: %v", seen, differ, heard)
	}
}
