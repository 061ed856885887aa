package debugger

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sightline/ui/internal/desktest"
	"sightline/ui/internal/uitest"
)

// TestTheGuardSawMeThroughTheWall is docs/tutorial-debugging.md, in the real
// window. With SIGHTLINE_SHOTS set to a folder, it takes that page's pictures.
func TestTheGuardSawMeThroughTheWall(t *testing.T) {
	binary, dir := desktest.Binary(t), t.TempDir()
	recording, saved := filepath.Join(dir, "tester.slr"), filepath.Join(dir, "partition.yaml")
	sightline := func(code int, args ...string) string {
		t.Helper()
		cmd := exec.Command(binary, args...)
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != code {
			t.Fatalf("sightline %v exits with %d, want %d:\n%s", args, cmd.ProcessState.ExitCode(), code, out)
		}
		return string(out)
	}
	sightline(0, "run", storeroom, "--record", recording)
	w := uitest.Launch(t, exec.Command(binary, recording), uitest.Display{})
	picture := func(name string) {
		if w.CheckLayout(); os.Getenv("SIGHTLINE_SHOTS") != "" {
			w.Screenshot(filepath.Join(os.Getenv("SIGHTLINE_SHOTS"), "tutorial-"+name+".png"))
		}
	}

	// Find the moment.
	w.Click("time/gus")
	w.Click("Timeline/Next event", "Timeline/Next event", "Timeline/Next event", "Timeline/Next event")
	w.WaitValue("Canvas/gus", "combat")

	// Read the cause.
	w.Key("F7")
	w.WaitText("At 6.83 s of tester.slr eyes")
	w.WaitValue("Sentence", "gus sees thief: 5 of 5 lines are clear, through partition, whose layer decor is not in obstructed_by")
	w.Hover("gates/blocker")
	picture("why")

	// Try the fix on the same moves.
	w.Click("partition.layer")
	w.WaitText("gus: combat at 6.83 s → never")
	w.WaitValue("Canvas/gus", "unaware")
	picture("what-if")

	// Keep it as a check.
	w.Click("Result/Save as check…")
	w.WaitText("every line passes with the new value, and it fails with partition.layer=decor")
	picture("check")
	w.Click("Save as check/Save…")
	w.Find("Save the check/Cancel")
	w.Key("Ctrl+A")
	w.Type(saved)
	w.Key("Enter")
	w.WaitText("Saved partition.yaml")

	sightline(0, "check", saved)
	if out := sightline(1, "check", saved, "--set", "partition.layer=decor"); !strings.Contains(out, "through partition") {
		t.Errorf("with the bug back, the failure is not explained:\n%s", out)
	}
}
