package check

import (
	"strings"
	"testing"

	"sightline/ai"
	"sightline/sandbox"
	"sightline/sandbox/internal/scenetest"
)

// The thief walks up to a still guard at 1 m/s, and its centre is in range from 3 s on.
const approach = `sightline: 1
duration: 8
objects:
  - {id: gus, team: guards, sensors: {eyes: {type: optical, range: 5, interval: 0, samples: 1}, nose: {type: sphere, radius: 0.1}}}
  - {id: thief, team: thieves, shape: {circle: 0.4}, layer: character, path: [[0, 8, 0], [6, 2, 0]]}
  - {id: ghost, present: false, shape: {circle: 0.4}}
expect:
`

func TestEachClaimPassesAndFails(t *testing.T) {
	for _, c := range []struct {
		line    string
		passed  bool
		tick    int
		message string
	}{
		{"object: gus, detects: thief", true, 180, "gus detects thief with eyes"},
		{"object: gus, detects: thief, to: 2.9", false, 174, "thief is 5.1 m from gus"},
		{"object: gus, detects: thief, sensor: nose", false, 360, "never does"},
		{"object: gus, never_detects: thief, to: 2.99", true, 179, "holds"},
		{"object: gus, never_detects: thief, to: 3", false, 180, "at 3 s"},
		{"object: gus, reaches: combat", true, 239, "combat"},
		{"object: gus, reaches: combat, to: 3.9", false, 234, "alert (awareness 0.92)"},
		{"object: gus, never_exceeds: suspicious, to: 3.5", true, 210, "suspicious"},
		{"object: gus, never_exceeds: suspicious", false, 215, "alert"},
		{"object: thief, stays_within: 6", true, 360, "6 m from home"},
		{"object: thief, stays_within: 5", false, 301, "5.017 m from home"},
		{"object: thief, stays_within: {distance: 4, of: gus}, from: 4", true, 240, "from gus"},
		{"object: thief, stays_within: {distance: 1, point: [8, 0]}", false, 61, "from (8, 0)"},
		{"object: ghost, stays_within: 1", false, 480, "never in the world"},
		{"object: gus, key: eyes.distance, max: 3", true, 300, "eyes.distance is 3"},
		{"object: gus, key: eyes.distance, min: 3, from: 3, always: true", false, 301, "2.983"},
		{"object: gus, key: eyes.position, equals: [2, 0]", true, 360, "[2, 0]"},
		{"object: gus, key: eyes.position, equals: [2, 1]", false, 360, "[2, 0]"},
		{"object: gus, key: eyes.target, equals: thief", true, 180, "thief"},
		{"object: gus, key: eyes.found, equals: false, always: true", false, 180, "true"},
		{"object: gus, event: alert", true, 194, "from unaware to suspicious"},
		{"object: gus, event: died", false, 0, "never happens"},
		{"object: gus, never_exceeds: combat, from: 9", false, 0, "after the run ends"},
		{"object: gus, never_exceeds: combat, to: 9", false, 480, "not the whole span"},
	} {
		scene := scenetest.Resolve(t, approach+"  - {"+c.line+"}\n")
		last := ai.Ticks(scene.Duration)
		e, w := NewEvaluator(scene.Expect, last), sandbox.New(scene, sandbox.Options{Workers: 1})
		for e.Observe(w.Frame(), w.Events()) && w.Tick() < last {
			w.Step()
		}
		if r := e.Results()[0]; r.Passed != c.passed || (r.Tick != c.tick && c.tick > 0) || !strings.Contains(r.Message, c.message) {
			t.Errorf("%s: got %v at tick %d (%s), want %v at %d (%s)", c.line, r.Passed, r.Tick, r.Message, c.passed, c.tick, c.message)
		}
	}
}
