package check

import (
	"regexp"
	"strings"
	"testing"

	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
)

func TestAFailureIsExplainedByItsOwnMomentAndSubject(t *testing.T) {
	const scene = `sightline: 1
duration: 10
archetypes:
  walker: {shape: {circle: 0.4}, layer: character, team: mobs, speed: 2}
objects:
  - {id: pen, layer: wall, shape: {polyline: [[-3, -3], [3, -3], [3, 3], [-3, 3], [-3, -3]]}}
  - {id: shut-in, archetype: walker, patrol: {points: [[8, 0]], mode: once}, sensors: {wp: {type: waypoint}}}
  - {id: mate, archetype: walker, at: [-1.5, 1.5]}
  - {id: slow, archetype: walker, at: [0, 20], speed: 0.5, patrol: {points: [[20, 20]], mode: once}}
  - {id: turret, at: [50, 0], team: mobs, alert: {time_to_detect: 0}, sensors: {eyes: {type: optical, range: 5, interval: 0.5, phase: 0.4}}}
  - {id: post, at: [50, 20], team: mobs, sensors: {eyes: {type: optical, range: 2, interval: 0.5, phase: 0.4}}}
  - {id: near, at: [54, 0], team: heroes, shape: {circle: 0.4}, layer: character}
  - {id: leaver, team: heroes, shape: {circle: 0.4}, layer: character, path: [[0, 53, 20], [10, 63, 20]]}
expect:
`
	for line, want := range map[string]string{
		"object: shut-in, key: wp.arrived, equals: true":                      `shut-in gets no farther.*from its goal at \(8, 0\), to which it finds no path`,
		"object: slow, stays_within: {distance: 1, point: [20, 20]}, from: 9": `"patrol": it is at \(4.\d+, 20\), still 15.\d+ m from its goal`,
		"object: leaver, stays_within: 1":                                     `leaver is at \(54.\d+, 20\), on its path`,
		"object: turret, event: attack":                                       `its target is near: it is at \(50, 0\), and has no speed`,
		"object: post, event: attack":                                         `post does not see leaver: .*beyond the range`,
		"object: post, detects: leaver":                                       `nearest at 0.4 s.*beyond the range`,
	} {
		source := replay.Source{Scene: scenetest.Resolve(t, scene+"  - {"+line+"}\n")}
		results, err := Run(t.Context(), source, replay.Change{}, replay.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		got := results[0].Message + " " + strings.Join(results[0].Why, " ")
		if !regexp.MustCompile(want).MatchString(got) || strings.Contains(got, "pulsed yet") || strings.Contains(got, "mate") {
			t.Errorf("%s: want %q in %q", line, want, got)
		}
	}
}
