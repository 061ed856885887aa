package ui

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"sightline/sandbox/link"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/uitest"
)

func TestTheRealProgram(t *testing.T) {
	binary := desktest.Binary(t)
	setUp := func(t *testing.T) (dir string, command func(...string) *exec.Cmd) {
		dir = t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "post.yaml"), []byte(desktest.Post), 0o600); err != nil {
			t.Fatal(err)
		}
		return dir, func(args ...string) *exec.Cmd {
			cmd := exec.Command(binary, args...)
			cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "XDG_CACHE_HOME=" + filepath.Join(dir, "cache"), "XDG_CONFIG_HOME=" + filepath.Join(dir, "config")}
			return cmd
		}
	}

	t.Run("with no display it points to the commands", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("this system always has a display")
		}
		_, command := setUp(t)
		for args, want := range map[string]string{"": "sightline run guard-post", "open post.yaml": "no display", "missing.yaml": "missing.yaml"} {
			out, err := command(strings.Fields(args)...).CombinedOutput()
			if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 2 || !strings.Contains(string(out), want) {
				t.Errorf("sightline %s: %v\n%s", args, err, out)
			}
		}
	})

	t.Run("he walked off the edge", func(t *testing.T) { walkOffTheEdge(t, binary) })

	t.Run("tune, detect, save and replay to the same hash", func(t *testing.T) {
		dir, command := setUp(t)
		d := uitest.Launch(t, command("post.yaml"), uitest.Display{})
		d.Click("Canvas/gus", "Toolbar/Play")
		d.Frames(10)
		if d.Value("Canvas/gus") != "unaware" || d.HasText("optical · thief") {
			t.Fatal("gus sees the thief from beyond his range")
		}
		d.Drag("Inspector/eyes/range", 20, 0)
		d.WaitText("optical · thief")
		d.WaitValue("Canvas/gus", "combat")
		metres := d.Value("Inspector/eyes/range")
		d.Click("Toolbar/Play", "Toolbar/Step")
		hash := d.Value("Hash")
		d.CheckLayout()
		d.Key("Ctrl+Alt+S")
		d.Enter("Save the recording/Name", "bug")
		d.WaitText("Saved bug.slr")
		d.Click("Toolbar/Keep")
		d.Key("Ctrl+S", "Ctrl+Q")
		d.WaitExit()

		want := strings.Replace(desktest.Post, "at: [-4, 0]}", fmt.Sprintf("at: [-4, 0], sensors: {eyes: {range: %s}}}", metres), 1)
		if saved, _ := os.ReadFile(filepath.Join(dir, "post.yaml")); string(saved) != want {
			t.Errorf("the scene was saved as\n%s", saved)
		}
		for args, want := range map[string]string{"inspect bug.slr --json": hash, "verify bug.slr": ""} {
			if out, err := command(strings.Fields(args)...).CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
				t.Errorf("sightline %s: %v, and no %s in\n%s", args, err, want, out)
			}
		}

		d = uitest.Launch(t, command("bug.slr"), uitest.Display{})
		d.WaitValue("Mode", "Replay")
		d.WaitValue("Canvas/gus", "unaware")
		d.Key("]", "]", "Space")
		d.WaitValue("Hash", hash)
		d.WaitValue("Canvas/gus", "combat")
		if d.Key(","); d.Value("Hash") == hash {
			t.Error("the tick before has the same hash")
		}
		d.Key(".")
		d.WaitValue("Hash", hash)
		if d.Has("Lost run/Open") {
			t.Error("a run that ended well is offered as lost")
		}
	})

	for name, use := range map[string]func(folder){
		"file dialogs, accents and reloading": useFileDialogsAndReload,
		"autosave and recovery":               autosaveAndRecover,
		"a check is saved with its script":    saveACheckWithItsScript,
	} {
		t.Run(name, func(t *testing.T) {
			dir, command := setUp(t)
			use(folder{t, dir, command})
		})
	}

	t.Run("a game links up, and is tuned by a drag", func(t *testing.T) {
		_, command := setUp(t)
		d := uitest.Launch(t, command("open", "--listen", "--port", "0"), uitest.Display{})
		d.Click("Bottom/Game")
		address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(d.Text())
		if address == "" {
			t.Fatal("the window does not say where it listens:", d.Text())
		}
		client := link.Dial(link.Options{Address: address, Greeting: cellarGreeting})
		defer client.Close()
		client.Pose("gus", 0, 0, 0)
		client.EndFrame(0)
		d.WaitValue("Mode", "Live game")
		d.Click("Canvas/gus")
		d.Drag("Inspector/eyes/range", 20, 0)
		d.Wait("the value to reach the game", func() bool {
			return slices.ContainsFunc(client.Changes(), func(c link.Change) bool {
				return c.Path == "sensors.eyes.range" && c.Number() > 40 && math.Abs(c.Number()-10*d.Number("Inspector/eyes/range")) < 1e-6
			})
		})
		d.Click("Toolbar/Play")
		d.Wait("the pause to reach the game", client.Paused)
		d.CheckLayout()
	})

	t.Run("after a kill the work and the run are offered", func(t *testing.T) {
		dir, command := setUp(t)
		killed := command("post.yaml")
		d := uitest.Launch(t, killed, uitest.Display{})
		d.Click("Canvas/gus")
		d.Enter("Inspector/eyes/range", "9")
		d.Key("Space")
		d.WaitValue("Canvas/gus", "combat")
		d.Key("]", "]")
		d.Frames(20)
		home := folder{t, dir, command}
		d.Wait("an autosave", func() bool { return len(home.autosaves()) > 0 })
		// A kill may cost the last second, so wait for the moment that is looked for below.
		d.Wait("the journal to reach combat", func() bool {
			found, _ := filepath.Glob(filepath.Join(dir, "cache", "sightline", "journal", "*.slr"))
			out, _ := command(append([]string{"run"}, found...)...).Output()
			return strings.Contains(string(out), "to combat")
		})
		home.kill(killed)

		d = uitest.Launch(t, command(), uitest.Display{})
		d.WaitText("A run of Post was cut short")
		d.CheckLayout()
		d.Click("Lost work/Recover", "Canvas/gus")
		d.WaitValue("Inspector/eyes/range", "9")
		d.Click("Lost run/Open")
		d.WaitValue("Mode", "Replay")
		d.Click("Toolbar/Play")
		d.WaitValue("Canvas/gus", "combat")
	})
}
