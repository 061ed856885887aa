package debugger

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"sightline/ui/internal/desktest"
	"sightline/ui/internal/uitest"
)

// TestACheckFromAForkIsProvedInTheDialog uses the real window. The camera's change reaches the guard through a rule.
func TestACheckFromAForkIsProvedInTheDialog(t *testing.T) {
	binary, dir := desktest.Binary(t), t.TempDir()
	recording, saved := filepath.Join(dir, "museum.slr"), filepath.Join(dir, "camera.yaml")
	exit := func(args ...string) int {
		cmd := exec.Command(binary, args...)
		_ = cmd.Run() // the exit code is the result
		return cmd.ProcessState.ExitCode()
	}
	exit("run", "museum", "--for", "10", "--record", recording)
	w := uitest.Launch(t, exec.Command(binary, recording), uitest.Display{})
	picture := func(name string) {
		if w.CheckLayout(); os.Getenv("SIGHTLINE_SHOTS") != "" {
			w.Screenshot(filepath.Join(os.Getenv("SIGHTLINE_SHOTS"), name+".png"))
		}
	}
	w.Click("things/camera")
	w.Key("F8")
	w.Click("Add a change/Setting")
	w.Type("time_to_detect")
	w.Click("alert.time_to_detect")

	// A change that the guard never hears of gives no check about him.
	w.Enter("Add a change/Value", "2.5")
	w.WaitText("camera: suspicious at")
	w.Click("things/guard")
	w.Key("F6")
	w.WaitText("no check can tell the new value from the old")
	picture("check-refused")
	w.Click("Save as check/OK")

	w.Enter("Changes/camera.alert.time_to_detect", "0.5")
	w.WaitText("guard: alert never →")
	w.Key("F6")
	w.WaitText("it fails with camera.alert.time_to_detect=3")
	const proof = "guard reaches alert from 0 s to 3.82 s"
	w.Click(proof)
	w.WaitText("the check guards nothing")
	picture("check-unticked")
	w.Key("Enter")
	w.Click(proof, "Save as check/Save…")
	w.Find("Save the check/Cancel")
	w.Key("Ctrl+A")
	w.Type(saved)
	w.Key("Enter")
	w.WaitText("Saved camera.yaml")
	if now, old := exit("check", saved), exit("check", saved, "--set", "camera.alert.time_to_detect=3"); now != 0 || old != 1 {
		t.Errorf("the check exits with %d, and with %d for the old value", now, old)
	}
}

func TestASpawnedAgentCanBeForkedAndSavedAsACheck(t *testing.T) {
	scene := filepath.Join(t.TempDir(), "spawn.yaml")
	err := os.WriteFile(scene, []byte(`sightline: 1
archetypes:
  guard: {team: guards, sensors: {eyes: {type: optical, range: 8}}}
objects:
  - {id: thief, at: [5, 0], team: thieves, shape: {circle: 0.4}, layer: character}
script:
  - {at: 1, spawn: {id: ivo, archetype: guard, at: [0, 0]}}
`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	w := desktest.Open(t, scene, Install)
	w.RunFor(240)
	w.Frames(12)
	w.Click("time/ivo")
	w.Key("F8")
	w.Enter("Add a change/Value", "2")
	w.WaitText("ivo: combat at")
	w.Key("F6")
	w.WaitText("it fails with ivo.sensors.eyes.range=8")
}
