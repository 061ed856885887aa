package engines_test

import (
	"bufio"
	"io"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"sightline/internal/testneed"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// newtonsoft is where Debian's libnewtonsoft-json5.0-cil puts the library that Unity has as a package.
const newtonsoft = "/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll"

// unityGames installs the package in a project, and compiles it with the games and stand-ins of testdata/unity. The
// function that it returns makes the command of a game, to be played in a folder.
func unityGames(t *testing.T) func(t *testing.T, dir string, args ...string) *exec.Cmd {
	mcs, project := testneed.Program(t, "mcs"), t.TempDir()
	testneed.File(t, newtonsoft)
	if err := os.Mkdir(filepath.Join(project, "ProjectSettings"), 0o700); err != nil {
		t.Fatal(err)
	}
	sightline(t, "addon", project)
	runtime, program := filepath.Join(project, "Packages/com.sightline.link/Runtime"), filepath.Join(project, "game.exe")
	for _, args := range [][]string{
		{"-target:library", "-out:" + filepath.Join(project, "protocol.dll"), "-recurse:" + runtime + "/Protocol/*.cs"}, // it needs nothing of Unity's
		{"-out:" + program, "-recurse:" + runtime + "/*.cs", "-recurse:testdata/unity/*.cs"},
	} {
		if out, err := limited(t, mcs, append(args, "-warnaserror", "-r:"+newtonsoft)...).CombinedOutput(); err != nil {
			t.Fatalf("mcs: %v\n%s", err, out)
		}
	}
	return func(t *testing.T, dir string, args ...string) *exec.Cmd {
		command := limited(t, "mono", append([]string{program}, args...)...)
		command.Dir = dir
		command.Env = append(os.Environ(), "LANG=de_DE.UTF-8") // a decimal comma must not reach a file
		return command
	}
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, out)
	}
	return string(out)
}

func TestUnity(t *testing.T) {
	game := unityGames(t)

	t.Run("the dump", func(t *testing.T) {
		dir := t.TempDir()
		if out := output(t, game(t, dir, "Dump")); !strings.Contains(out, "leaves out Crate") {
			t.Errorf("it says %q", out)
		}
		level := load(t, filepath.Join(dir, "level.json"))
		for _, c := range []struct {
			what       string
			from, want float64 // of a ray along +X
		}{
			{"the inside of a composite's hole", 0, 3}, {"the outside of a composite that is scaled", -8, 4},
			{"a box with an edge radius", 15, 3.5}, {"an edge with a radius", 35, 4.75}, {"a capsule that is turned", 55, 2},
			{"a polygon that is flipped", 75, 3}, {"a trigger", 95, -1}, {"a body that moves", 115, -1},
		} {
			if got := cast(level, geom.V(c.from, 0), geom.V(c.from+10, 0)); math.Abs(got-c.want) > 0.001 {
				t.Errorf("%s is met at %v, want %v", c.what, got, c.want)
			}
		}
	})

	t.Run("a side view", func(t *testing.T) {
		dir := t.TempDir()
		if out := output(t, game(t, dir, "Side")); !strings.Contains(out, "Valve for a plain wall") || strings.Count(out, "warning") != 1 {
			t.Errorf("it says %q", out)
		}
		level := load(t, filepath.Join(dir, "level.json"))
		if got := roles(level, "Shelf", "Slippery", "Valve", "Lift", "Rungs", "Ladder-1"); got != "one-way, wall, wall, one-way, ladder, ladder" {
			t.Errorf("the colliders are: %s", got)
		}
		if scene := level.Scene(); scene.View != scenes.SideView || scene.Gravity != 4.905 {
			t.Errorf("the view is %v, and gravity %v", scene.View, scene.Gravity)
		}
		for id, nose := range map[string]float64{"Right": 1, "Scaled": -1, "Flipped": -1} {
			o, _ := level.Find(id)
			if got, want := level.Physics().Bounds(o.Body), geom.Around(geom.Vec{}, 0).Include(geom.V(nose, 2)); got.Min.Dist(want.Min)+got.Max.Dist(want.Max) > 0.001 {
				t.Errorf("%s fills %v, want %v", id, got, want)
			}
		}
	})

	t.Run("the samples", func(t *testing.T) {
		dir := t.TempDir()
		scene := filepath.Join(dir, "open.yaml")
		write(t, scene, []byte("sightline: 1\nobjects: [{id: gus, facing: 30, sensors: {eyes: {type: optical, fov: 50, offset: [0.2, 0.5]}}}]"))
		sightline(t, "export", scene, "--engine=unity", "-o", filepath.Join(dir, "export.json"))
		const want = "mask 529\npast a trigger 0\nblind True\nno code True\nbehind a wall True\n"
		if got := output(t, game(t, dir, "Samples")); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})

	t.Run("the trace", func(t *testing.T) {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "trace.csv"), []byte("yesterday's"))
		output(t, game(t, dir, "Trace"))
		want := "time,id,x,y,facing,stance,noise,tier\n"
		for _, time := range []string{"0", "0.02", "0.04"} {
			want += time + ",Guard,0,0,0,,,\n" + time + ",Guard-2,5,0,180,,,\n"
		}
		if got := string(must(os.ReadFile(filepath.Join(dir, "trace-2.csv")))); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})

	t.Run("a frozen listener", func(t *testing.T) {
		const want = "poses are dropped True\nit links again True\n"
		if got := output(t, game(t, t.TempDir(), "Flood", frozenListener(t))); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})
}

// frozenListener returns the port of a listener that answers each greeting, with some nonsense too, and then reads no more.
func frozenListener(t *testing.T) string {
	const answer = "not JSON\n[1]\n{\"set\": {\"nobody.x.y\": 1, \"\": 2}, \"new\": 1}\n{\"step\": \"two\"}\n{\"sightline_link\": 1, \"tuning\": {}}\n"
	socket := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = socket.Close() })
	go func() {
		for {
			game, err := socket.Accept()
			if err != nil {
				return
			}
			defer game.Close() //nolint:errcheck // each stays open, unread, until the test ends
			if _, err := bufio.NewReader(game).ReadString('\n'); err == nil {
				_, _ = io.WriteString(game, answer) // the game's output shows whether it arrived
			}
		}
	}()
	return strconv.Itoa(socket.Addr().(*net.TCPAddr).Port)
}
