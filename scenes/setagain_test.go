package scenes

import (
	"strings"
	"testing"
)

const reinforcements = `sightline: 1
archetypes:
  guard: {team: guards, speed: 1, sensors: {eyes: {type: optical}}}
  elite: {extend: guard}
  dog: {speed: 3}
objects:
  - {id: gus, archetype: elite}
  - {id: guard-1, archetype: guard}
script:
  - {at: 5, set: {gus.sensors.eyes.range: 9}}
  - {at: 2, set: {gus.sensors.eyes: {range: 4}, ambient_light: 0.5}}
  - {at: 1, spawn: {archetype: guard, at: [0, 0]}}
on:
  - {event: alert, object: gus, do: [{set: {$object.speed: 3}}]}
  - {event: alert, do: [{set: {$object.turn_speed: 90}}, {spawn: {archetype: dog, at: [0, 0]}}]}
`

func TestSetAgainNamesWhatReplacesAValue(t *testing.T) {
	s, err := Resolve(yamlValue(t, reinforcements), Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path string
		tick int
		want string
	}{
		{"gus.sensors.eyes.range", 0, "script sets it at 2 s"},
		{"objects.gus.sensors.eyes.range", 180, "script sets it at 5 s"},
		{"gus.sensors.eyes.range", 301, ""},
		{"gus.sensors.eyes.fov", 0, ""},
		{"guard-1.sensors.eyes.range", 0, ""},
		{"guard.sensors.eyes.range", 0, "script sets it for gus at 2 s"},
		{"ambient_light", 0, "script sets it at 2 s"},
		{"gus.speed", 0, "rule on.0 sets it when it fires"},
		{"guard-1.speed", 0, ""},
		{"dog.speed", 0, ""},
		{"guard-1.turn_speed", 0, "rule on.1 sets it when it fires"},
		{"seed", 0, ""},
	} {
		if got := strings.TrimPrefix(s.SetAgain(c.path, c.tick), "the scene's "); got != c.want {
			t.Errorf("%s from tick %d: got %q, want %q", c.path, c.tick, got, c.want)
		}
	}
}

func TestAnObjectThatIsSpawnedWithNoIDCanBeNamed(t *testing.T) {
	for line, want := range map[string]string{
		"{object: guard-2, detects: dog-7, sensor: eyes}": "",
		"{object: guard-2, detects: gus, sensor: nose}":   "nose",
		"{object: guard-3, reaches: alert}":               `unknown object "guard-3"`,
		"{object: gus, never_detects: dog-07}":            `unknown object "dog-07"`,
		"{object: gus, never_detects: elite-1}":           `unknown object "elite-1"`,
	} {
		_, err := Resolve(yamlValue(t, reinforcements+"expect: ["+line+"]\n"), Options{})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}
