package tools

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/uitest"
)

var (
	pictures = flag.String("pictures", "", "folder for the pictures of the first-level tutorial")
	scale    = flag.Float64("scale", 1, "display scale of the real window")
)

// This is docs/tutorial-first-level.md, step by step, in the real program.
func TestALevelIsBuiltFromNothingWithMouseAndKeys(t *testing.T) {
	binary, dir := desktest.Binary(t), t.TempDir()
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(binary, args...)
		cmd.Dir = dir
		return cmd
	}
	d := uitest.Launch(t, command(), uitest.Display{Scale: *scale})
	at := func(x, y float64) geom.Vec {
		metre := d.Find("Canvas/Square metre").Rect
		return geom.V(metre.Min.X+x*metre.Size().X, metre.Max.Y-y*metre.Size().Y)
	}
	click := func(xy ...float64) {
		for i := 0; i < len(xy); i += 2 {
			d.ClickAt(at(xy[i], xy[i+1]))
		}
	}
	look := func(name string) {
		d.Frames(3)
		if d.CheckLayout(); *pictures != "" {
			d.Screenshot(filepath.Join(*pictures, "first-level-"+name+".png"))
		}
	}
	d.Click("Got it")
	d.Key("Ctrl+N")
	d.WaitText("Untitled")
	d.WheelAt(at(0, 0), 2)

	d.Key("1")
	d.Click("Wall/mode/Room")
	d.DragAt(imui.LeftButton, at(-13, -5), at(-5, 5))
	d.DragAt(imui.LeftButton, at(-5, -5), at(7, 5))
	d.MoveTo(at(7, -3))
	d.Press(imui.LeftButton)
	d.MoveTo(at(13, 3))
	look("rooms")
	d.Release(imui.LeftButton)

	d.Key("6")
	d.Click("Door/door/Open")
	click(-5, 0)
	d.Click("Door/door/Gap")
	click(7, 0)
	d.Key("2")
	d.DragAt(imui.LeftButton, at(0, -1.5), at(2, -0.5))

	d.Key("8")
	click(-3, 3)
	d.Key("9")
	click(5, 3, 5, -3)
	d.MoveTo(at(-3, -3))
	look("patrol")
	click(-3, -3)
	d.Key("Enter", "8")
	d.Click("Agent/archetype", "archetype/player")
	click(-11, -3)
	d.Key("0")
	click(-7, 0, -3, 0, 1, 1, 5, 0, 11, 0)
	d.Key("Enter")

	d.Click("Canvas/guard-1")
	d.DragAt(imui.LeftButton, d.At("Handles/sensors.eyes.range", 0.5, 0.5), at(5, 3))
	d.WaitValue("Inspector/eyes/range", "8")
	d.Hover("Handles/sensors.eyes.fov")
	look("handles")
	d.Key("Escape", "P")
	d.MoveTo(at(2, 0.8))
	d.WaitValue("Probe/Verdict", "Seen by 1 agent")
	look("probe")

	d.Key("V")
	d.Click("Inspector/Expectations", "Expectations/Add", "tabs/Checks")
	d.WaitText("1 of 1 passed")
	look("check")
	d.Key("Ctrl+S")
	d.Enter("Save the scene/Name", "first-level")
	d.WaitText("Saved first-level.yaml")
	d.Key("Ctrl+Q")
	d.WaitExit()

	out, err := command("check", "first-level.yaml").CombinedOutput()
	saved, _ := os.ReadFile(filepath.Join(dir, "first-level.yaml"))
	if t.Logf("%s\n%s", saved, out); err != nil {
		t.Fatal(err)
	}
	_, scene, err := scenes.Load(filepath.Join(dir, "first-level.yaml"))
	if err != nil || len(scene.Warnings) > 0 || len(scene.Expect) != 1 {
		t.Fatalf("%v %v", err, scene)
	}
	for piece, want := range map[string]int{"id: wall-": 12, "id: door-": 1, "patrol:": 1, "path:": 1, "range: 8": 1} {
		if got := strings.Count(string(saved), piece); got != want {
			t.Errorf("the file has %q %d times, want %d", piece, got, want)
		}
	}
}
