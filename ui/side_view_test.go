package ui

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/uitest"
)

// walkOffTheEdge is docs/tutorial-side-view.md, in the real window. With SIGHTLINE_SHOTS set to a folder, it
// takes that page's pictures.
func walkOffTheEdge(t *testing.T, binary string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../examples/rampart")); err != nil {
		t.Fatal(err)
	}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(binary, args...)
		cmd.Dir = dir
		return cmd
	}
	sightline := func(code int, args ...string) string {
		t.Helper()
		cmd := command(args...)
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != code {
			t.Fatalf("sightline %v exits with %d, want %d:\n%s", args, cmd.ProcessState.ExitCode(), code, out)
		}
		return string(out)
	}
	w := uitest.Launch(t, command("rampart.yaml"), uitest.Display{})
	picture := func(name string) {
		w.Frames(3)
		if w.CheckLayout(); os.Getenv("SIGHTLINE_SHOTS") != "" {
			w.Screenshot(filepath.Join(os.Getenv("SIGHTLINE_SHOTS"), "side-view-"+name+".png"))
		}
	}
	w.Click("Got it")

	// Tune the probe by its handle.
	w.Click("Canvas/gus")
	tip, metre := w.At("Handles/sensors.ledge.length", 0.5, 0.5), w.Find("Canvas/Square metre").Rect.Size().Y
	w.MoveTo(tip)
	w.Press(imui.LeftButton)
	w.MoveTo(tip.Add(geom.V(0, metre)))
	w.MoveTo(tip.Add(geom.V(0, 3*metre)))
	w.WaitValue("Readout", "ledge length  4 m")
	picture("handle")
	w.Release(imui.LeftButton)

	// Reproduce the fall.
	w.Key("Space", "]", "]")
	w.Click("tabs/Events")
	w.WaitText("gus lands on walls-yard")
	w.Key("Space")
	w.Click("tabs/Timeline", "Timeline/Previous event")

	// Read why.
	w.Key("F7")
	w.WaitText("gus walked off walls-rampart at 8.8")
	w.Hover("Footing/fall/moment")
	picture("why")
	w.Click("fall/gus.sensors.ledge.length")
	w.WaitText("→ never")

	// Keep the fix as a check.
	w.Click("Result/Save as check…")
	w.WaitText("it fails with gus.sensors.ledge.length=4")
	picture("check")
	w.Click("Save as check/Save…")
	w.Find("Save the check/Cancel")
	w.Key("Ctrl+A")
	w.Type(filepath.Join(dir, "edge.yaml"))
	w.Key("Enter")
	w.WaitText("Saved edge.yaml")
	w.Click("Result/Keep in the scene")
	w.Key("Ctrl+S")
	w.WaitText("Saved rampart.yaml")

	sightline(0, "check", "edge.yaml")
	if out := sightline(1, "check", "edge.yaml", "--set", "gus.sensors.ledge.length=4"); !strings.Contains(out, "walked off") {
		t.Errorf("with the bug back, the failure is not explained:\n%s", out)
	}
	if out := sightline(0, "run", "rampart.yaml"); strings.Contains(out, "falls") || strings.Count(out, "gus stops") != 1 {
		t.Errorf("in the mended scene he does not walk the ramp and turn at the edge:\n%s", out)
	}
}
