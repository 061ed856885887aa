package engines_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/sandbox/link"
	"sightline/sandbox/link/listener"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
)

// Both engines play one story. Gus, whose range is 4 m, faces a door in a wall, and a thief stands 6 m away behind it.
// The door opens on frame 20. On frame 30 a second sentry spawns, and the game logs, draws and sets the mark "ready".
//
//   - plain: it quits on frame 90.
//   - wrong: the same, but Gus's own code says that he sees the thief once the door is open.
//   - tuned: it pauses on frame 60 until Gus's range has grown, and quits when he is given a speed.
const castle = "testdata/castle.yaml"

// game starts a story, linked to a port or, for the port "file", logging to sightline.jsonl in the folder that it
// returns. The function waits for the game to quit, and returns what it printed.
type game func(t *testing.T, port, story string) (dir string, wait func() string)

func godotGame(t *testing.T, port, story string) (string, func() string) {
	p := newProject(t, "")
	if port == "file" {
		// With no link, the game takes its settings from an export of the scene over its own level.
		p.start("game.gd", "PORT=off", "STORY=plain")()
		p.write("scene.yaml", append(must(os.ReadFile(castle)), "level: level.json\n"...))
		sightline(t, "export", p.path("scene.yaml"), "--engine=godot", "--scale=32", "-o", p.path("export.json"))
	}
	return p.dir, p.start("game.gd", "PORT="+port, "STORY="+story)
}

func TestGodotLinks(t *testing.T) {
	whenTuned := []string{"the range is 256\n", "Gus detects Thief\n", "Gus is at suspicious\n", "Gus is at combat\n"}
	for _, rate := range []int{60, 30, 120} {
		t.Run(fmt.Sprintf("a changed range changes what the guard detects at %d Hz", rate), func(t *testing.T) {
			tellTuned(t, rate, whenTuned, func(t *testing.T, port, story string) (string, func() string) {
				p := newProject(t, fmt.Sprintf("[physics]\ncommon/physics_fps=%d\n", rate))
				return p.dir, p.start("game.gd", "PORT="+port, "STORY="+story)
			})
		})
	}
	tellStrictly(t, godotGame)
}

func TestUnityLinks(t *testing.T) {
	command := unityGames(t)
	start := func(t *testing.T, port, story string) (string, func() string) {
		dir := t.TempDir()
		var out strings.Builder
		game := command(t, dir, "Castle", port, story)
		game.Stdout, game.Stderr = &out, &out
		if err := game.Start(); err != nil {
			t.Fatal(err)
		}
		return dir, func() string {
			if err := game.Wait(); err != nil || strings.Contains(out.String(), "warning") {
				t.Errorf("%v\n%s", err, &out)
			}
			return out.String()
		}
	}
	t.Run("a changed range changes what the guard detects", func(t *testing.T) { tellTuned(t, 50, []string{"the range is 16\n"}, start) })
	tellStrictly(t, start)
}

// tellTuned plays the story "tuned" in a game with some frames a second, which must print some lines in order.
func tellTuned(t *testing.T, rate int, whenTuned []string, start game) {
	b := listen(t, castle)
	_, wait := start(t, b.port(), "tuned")
	b.tune(rate)
	printed := wait()
	for _, line := range whenTuned {
		_, after, found := strings.Cut(printed, line)
		if !found {
			t.Fatalf("the game does not go on to print %q:\n%s", line, printed)
		}
		printed = after
	}
	b.until("the game to leave", func() bool { return len(b.ended) > 0 })
	if run := b.ended[0]; len(run.Disagreements)+len(run.Warnings)+len(b.problems) > 0 || run.Series() == 0 {
		t.Errorf("of %d series, these disagree: %v; warnings %q; problems %q", run.Series(), run.Disagreements, run.Warnings, b.problems)
	}
	checkCastle(t, b.file)
}

func tellStrictly(t *testing.T, start game) {
	for story, want := range map[string]int{"plain": 0, "wrong": 1} {
		t.Run("listen --strict with a "+story+" guard", func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "run.slr")
			command := sightlineCommand(t, "listen", castle, "--port=0", "--once", "--strict", "--record", file)
			var messages strings.Builder
			command.Stderr = &messages
			out := bufio.NewReader(must(command.StdoutPipe()))
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			_, port, _ := strings.Cut(strings.TrimSpace(must(out.ReadString('\n'))), ":")
			_, wait := start(t, port, story)
			wait()
			report := string(must(io.ReadAll(out)))
			if err := command.Wait(); command.ProcessState.ExitCode() != want || strings.Contains(report, "Gus eyes.found") != (want == 1) {
				t.Fatalf("%v, want exit status %d\n%s%s", err, want, report, &messages)
			}
			checkCastle(t, file)
		})
		t.Run("import --strict with a "+story+" guard", func(t *testing.T) {
			dir, wait := start(t, "file", story)
			wait()
			file := filepath.Join(dir, "run.slr")
			if code, out := exitOf(t, "import", filepath.Join(dir, "sightline.jsonl"), "--onto", castle, "--strict", "-o", file); code != want {
				t.Fatalf("it exits %d, want %d\n%s", code, want, out)
			}
			checkCastle(t, file)
		})
	}
}

// checkCastle verifies a recording of the story, and looks in it for all that the game did.
func checkCastle(t *testing.T, file string) {
	t.Helper()
	sightline(t, "verify", file)
	recording := must(replay.Open(file, replay.Options{}))
	defer recording.Close()
	var happened []string
	for _, e := range recording.AppendEvents(nil, 0, recording.Last()+1) {
		happened = append(happened, e.Object+" "+e.Kind.String())
	}
	for _, want := range []string{"Door opened", "Sentry spawned", "Thief noise"} {
		if !slices.Contains(happened, want) {
			t.Errorf("%q is not among %q", want, happened)
		}
	}
	if marks := recording.Bookmarks(); !slices.ContainsFunc(marks, func(b replay.Bookmark) bool { return b.Name == "ready" }) {
		t.Errorf("the bookmarks are %v", marks)
	}
	logged := slices.ContainsFunc(recording.Logged(), func(s replay.Series) bool {
		return s.Object == "Gus" && slices.ContainsFunc(s.Values, func(v setting.Value) bool { return v.Text == `señor "gus" waits` })
	})
	if !logged {
		t.Errorf("the line of log is not in %v", recording.Logged())
	}
}

// bench is the real listener, on a port of its own, worked as the window works it.
type bench struct {
	*listener.Listener
	t        *testing.T
	file     string // of the last run
	ended    []*trace.Run
	problems []string
}

func listen(t *testing.T, path string) *bench {
	b, scene := &bench{t: t}, load(t, path).Scene()
	b.Listener = must(listener.Listen(listener.Options{Stream: trace.Stream{
		Tolerance: trace.DefaultTolerance(),
		Onto:      func(link.Greeting) *scenes.Scene { return scene },
		Start: func(s *scenes.Scene) (*replay.Session, error) {
			b.file = filepath.Join(t.TempDir(), "run.slr")
			return replay.StartLinked(s, b.file, replay.Options{})
		},
		Ended: func(r *trace.Run) {
			b.ended = append(b.ended, r)
			if err := r.Session().Close(); err != nil {
				t.Error(err)
			}
		},
		Problem: func(text string) { b.problems = append(b.problems, text) },
	}}))
	t.Cleanup(b.Close)
	return b
}

func (b *bench) port() string {
	_, port, _ := net.SplitHostPort(b.Address())
	return port
}

func (b *bench) until(what string, done func() bool) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), time.Minute)
	defer cancel()
	for b.Pump(time.Millisecond); !done(); b.Pump(time.Millisecond) {
		if b.Wait(ctx) != nil {
			b.t.Fatalf("waited in vain for %s; the problems are %q", what, b.problems)
		}
	}
}

func (b *bench) set(path string, value float64) {
	b.t.Helper()
	if err := b.Run().Session().Apply(scenes.Command{Set: setting.Map[setting.Value]{{Name: path, Value: setting.NumberValue(value)}}}); err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) tick() int { return b.Run().Session().Frame().Tick() }

func (b *bench) paused() bool { return b.Run() != nil && b.Run().Paused }

func (b *bench) gusSees() bool {
	gus, _ := b.Run().Session().Frame().Find("Gus")
	return len(gus.Senses.Sensors[0].Signals) > 0
}

// tune plays the designer's part of the story "tuned".
func (b *bench) tune(rate int) {
	b.until("the game to pause itself", b.paused)
	if b.gusSees() {
		b.t.Fatal("Gus sees the thief from too far")
	}
	b.set("sentry.sensors.eyes.range", 8)
	from := b.tick()
	b.until("a second of Gus seeing the thief", func() bool { return b.gusSees() && b.tick() > from+60 })

	b.Pause(true)
	b.until("the game to be paused", b.paused)
	from = b.tick()
	b.Step(30)
	b.until("the steps", func() bool { return b.paused() && b.tick() > from })
	if played := b.tick() - from; played != 30*ai.TickRate/rate {
		b.t.Errorf("30 steps play %d ticks", played)
	}
	b.Pause(false)
	b.until("the game to go on", func() bool { return !b.paused() })
	b.set("Gus.speed", 1)
	b.Pump(time.Millisecond)
}

// The game of lives.gd changes level, loses and regains its player, and outlives its listener.
func TestGodotKeepsUpWithAGameThatChanges(t *testing.T) {
	p, b := newProject(t, "[autoload]\nSightline=\"*res://autoload.gd\"\n"), listen(t, castle)
	wait := p.start("lives.gd", "PORT="+b.port())
	b.until("the third run", func() bool { return len(b.ended) == 2 && b.paused() })
	var first []string
	recording := b.ended[0].Session().Recording()
	for _, e := range recording.AppendEvents(nil, 0, recording.Last()+1) {
		if slices.Contains([]scenes.EventKind{scenes.Removed, scenes.Respawned, scenes.Detected}, e.Kind) {
			first = append(first, e.Object+" "+e.Kind.String())
		}
	}
	if want := []string{"Crate removed", "Gus detected", "Thief removed", "Thief respawned", "Gus detected"}; !slices.Equal(first, want) {
		t.Errorf("the first run has %q, want %q", first, want)
	}
	if _, ok := b.ended[1].Session().Frame().Find("Bat"); !ok || b.Run().Greeting.Level != "Attic" {
		t.Errorf("the second run has the bat: %v; the third is of %q", ok, b.Run().Greeting.Level)
	}
	if len(b.ended[0].Disagreements)+len(b.problems) > 0 {
		t.Errorf("disagreements %v; problems %q", b.ended[0].Disagreements, b.problems)
	}
	b.Step(1)
	b.Drop("the test is done with it")
	b.until("the game to link again", func() bool { return len(b.ended) == 4 })
	wait()
}

func TestGodotOutrunsAFrozenListener(t *testing.T) {
	got := newProject(t, "").start("flood.gd", "PORT="+frozenListener(t))()
	if !strings.Contains(got, "poses are dropped True") || !strings.Contains(got, "it links again True") {
		t.Errorf("%.2000s", got)
	}
}
