package cli

import (
	"os"
	"strings"
	"testing"
)

func TestVariantsAcrossCommands(t *testing.T) {
	const (
		cast = `archetypes: {guard: {team: guards, speed: 1, sensors: {eyes: {type: optical, range: 4}}}}
variants: {hard: {multiply: {guard.speed: 2, guard.sensors.eyes.range: 2}, set: {guard.speed: 3}}, easy: {}}
`
		level = `sightline: 1
include: cast.yaml
duration: 3
objects: [{id: gus, archetype: guard}, {id: thief, at: [6, 0], shape: {circle: 0.4}, layer: character, team: thieves}]
script: [{at: 2, set: {gus.sensors.eyes.range: 1}}]
expect: [{object: gus, never_detects: thief}]
`
	)
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"cast.yaml": cast, "a.yaml": level} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		line       string
		code       int
		has, lacks string
	}{
		{"run a.yaml --variant hard --set-at 1", 0, "gus detects thief", "twice"},
		{"run a.yaml --variant hard --set-at 1 --set guard.sensors.eyes.range=5", 0, "", "gus detects thief"},
		{"run a.yaml --variant hard", 0, "the variant's guard.sensors.eyes.range may not last, as the scene's script sets it for gus at 2 s", "speed"},
		{"project --accept", exitFailed, "FAIL  a.yaml (hard)", "gone"},
		{"project --variant easy", 0, "ok    a.yaml (easy): 1 passed\nno check or outcome has changed", "hard"},
		{"project --variant none", 0, "ok    a.yaml: 1 passed\nno check", "easy"},
		{"project --variant hrad", exitFailed + 1, `no file has the variant "hrad"`, "passed"},
		{"project --variant easy --accept", exitFailed + 1, "takes no --variant", "passed"},
		{"solve a.yaml --variant hard --vary guard.sensors.eyes.range=1..9 --apply", 0, "cast.yaml", "wrote a.yaml"},
	} {
		var out strings.Builder
		code := execute(t.Context(), strings.Fields(c.line), &out, &out)
		if code != c.code || !strings.Contains(out.String(), c.has) || strings.Contains(out.String(), c.lacks) {
			t.Errorf("%s exits %d, and should print %q but not %q:\n%s", c.line, code, c.has, c.lacks, &out)
		}
	}
}
