package scenes

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

func TestCommandsRoundTrip(t *testing.T) {
	s := mustResolve(t, barracks)
	for _, text := range []string{
		"{noise: {position: [0, 0], radius: 3}}", "{set: {gus.sensors.eyes.range: null, seed: 3}}", "{teleport: {object: gus, to: [0, 0], facing: 0}}",
		"{damage: {object: gus, amount: 0}}", "{respawn: gus}", "{drive: {object: thief}}", "{stance: {object: thief, to: walk}}",
		"{toggle: gate}", "{throw: {object: thief, to: [0.1, 2]}}", "{pulse: gus.eyes}", "{radio: gus}", "{radio: {from: gus, tier: unaware}}",
	} {
		c, err := s.ParseCommand(yamlValue(t, text))
		if err != nil || c.Value().String() != text || s.CheckCommand(c) != nil {
			t.Errorf("%s reads as %v, %v", text, c.Value(), err)
		}
		type both struct {
			Command Command
			Line    Line
		}
		var back both
		raw, err := json.Marshal(both{c, Line{At: 2, Command: c}})
		if err != nil || json.Unmarshal(raw, &back) != nil || back.Command.Value().String() != text || back.Line.At != 2 || back.Line.Command.Value().String() != text {
			t.Errorf("%s is %s in JSON, %v", text, raw, err)
		}
	}
	if s.object("gus").sensor("eyes").Reach != 12 || s.Seed != 0 {
		t.Error("checking a command changed the scene")
	}
}

func TestCheckCommand(t *testing.T) {
	s := mustResolve(t, barracks)
	for want, c := range map[string]Command{
		"no command":       {},
		"several commands": {Remove: "gus", Respawn: "gus"},
		"unknown object":   {Remove: "nobody"},
		"finite":           {Teleport: &Teleport{Object: "gus", To: geom.V(math.NaN(), 0)}},
		"above 0":          {Noise: &Noise{Source: "gus"}},
		"unknown script":   {Reload: &Reload{File: "x.star", Source: "x"}},
	} {
		if err := s.CheckCommand(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v; want %s", c.Value(), err, want)
		}
	}
}

func TestEveryLineOfARowThatSetsOneSettingIsJudged(t *testing.T) {
	row := func(path string, values ...string) (lines string) {
		for _, value := range values {
			lines += "  - {at: 1, set: {" + path + ": " + value + "}}\n"
		}
		return lines
	}
	const pulse = "  - {at: 2, pulse: gus.eyes}\n"
	for lines, want := range map[string]int{
		row("gus.speed", "1", "2", "1", "2", "1"):                                                         0,
		row("gus.speed", "1", "-2", "1", "-2", "1", "-3"):                                                 3,
		row("gus.sensors.eyes", "false", "null") + pulse:                                                  0,
		row("gus.sensors.eyes", "false", "false", "false") + pulse:                                        1,
		row("gus.sensors.eyes.fov", "200", "200") + row("gus.speed", "-200"):                              1,
		row("gus.sensors.eyes.direction", "-9", "1") + row("gus.speed", "-9", "1"):                        1,
		row("gus.speed", "1") + "  - {at: 1, set: {gus.speed: 1}, remove: gus}\n" + row("gus.speed", "1"): 1,
	} {
		doc, err := ParseDocument("test.yaml", []byte(barracks+"script:\n"+lines))
		if err != nil {
			t.Fatal(err)
		}
		var problems setting.Problems
		if _, err := doc.Resolve(); errors.As(err, &problems) != (want > 0) || len(problems) != want {
			t.Errorf("%swant %d problems, got %v", lines, want, err)
		}
	}
}
