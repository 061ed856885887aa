package scenes

import (
	"fmt"
	"testing"
)

func TestEveryFormatVersionStillOpensWhole(t *testing.T) {
	for version := 1; version <= Version; version++ {
		if _, _, err := Load(fmt.Sprintf("testdata/format-%d.yaml", version)); err != nil {
			t.Fatal(err)
		}
	}
	_, s, _ := Load("testdata/format-1.yaml")
	if got := fmt.Sprint(len(s.Objects), len(s.Lights), len(s.Script), len(s.On), len(s.Expect)); got != "8 1 7 1 2" {
		t.Errorf("objects, lights, script lines, rules and checks number %s", got)
	}
	for path, want := range map[string]string{
		"gus.sensors.eyes.range":           "12",
		"hana.sensors.eyes.range":          "10",
		"hana.speed":                       "1.5",
		"hana.party.formation":             "wedge",
		"gus.sensors.probe.interval":       "manual",
		"gus.sensors.ears.alerts.cap":      "suspicious",
		"gus.patrol.points.1.look":         "90",
		"gus.buff.wedge.damage":            "1.5",
		"camera.sensors.lens.zones.1.gain": "0.5",
		"ruin.colliders.1.layer":           "glass",
		"thief.path.1.facing":              "180",
		"lights.lamp.fov":                  "120",
	} {
		if found, err := s.Lookup(path); err != nil || found.Value.String() != want {
			t.Errorf("%s is %v, want %s (%v)", path, found.Value, want, err)
		}
	}
}
