package live_test

import (
	"strings"
	"testing"

	"sightline/ui/internal/desktest"
	"sightline/ui/internal/live"
)

var watching = strings.Replace(desktest.Post, "at: [-4, 0]}", `at: [-4, 0], leash: 10, sensors: {eyes: {range: 9, phase: 0.05},
      laser: {type: ray, length: 20, detects: [wall], obstructed_by: [wall], alerts: false}, beam: {type: ray, alerts: false}}}`, 1)

func TestLiveStateAndBlackboard(t *testing.T) {
	w := desktest.Open(t, watching, live.Install, live.InstallBlackboard)
	w.Selection.Set("gus")
	w.RunFor(30)
	for path, want := range map[string]string{
		"Live/tier": "suspicious", "Live/Leash": "0.0 of 10.0 m", "laser/Query": "first-hit", "beam/Query": "all-hits", "eyes/thief": "1",
		"laser/Obstructed": "gate at 9.9 m", "last_seen": "4.00, 0.00", "has_target": "true", "has_target changed": "true", "confidence": "1",
	} {
		if got := w.Value(path); got != want && (want != "1" || w.Number(path) < 0.95) {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
	w.Find("Threat/thief")
	w.CheckLayout()
	if w.RunFor(60); w.Has("has_target changed") {
		t.Error("a key that has long kept its value still flashes")
	}
	w.Stage.Run().Seek(5)
	w.WaitValue("Live/tier", "unaware")
}

func TestTheProfilerNamesSensorsAndAgents(t *testing.T) {
	w := desktest.Open(t, watching, live.InstallProfiler)
	w.Key("Space")
	w.WaitText("laser (ray)")
	w.CheckLayout()
	if w.Click("Profiler/gus"); w.Selection.Primary() != "gus" {
		t.Error("a costly agent cannot be selected")
	}
}
