package check

import (
	"regexp"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

func TestAdviceMakesTheLinePass(t *testing.T) {
	const inView = `sightline: 1
duration: 2
archetypes:
  guard: {team: guards, sensors: {eyes: {type: optical, range: 5, interval: 0}}}
objects:
  - {id: g, archetype: guard}
  - {id: capped, archetype: guard, sensors: {eyes: {alerts: {cap: alert}}}}
  - {id: away, archetype: guard, facing: 90, sensors: {eyes: {range: 2}}}
  - {id: thief, team: thieves, shape: {circle: 0.4}, layer: character, at: [3, 0]}
expect:
`
	advice := regexp.MustCompile(`([\w.]+)=(\[.*?\]|\S+)`)
	for line, want := range map[string]string{
		"object: g, reaches: combat, to: 0.5":                     "still filling.*try g.alert.time_to_detect=0.5",
		"object: g, reaches: suspicious, to: 0.1":                 "try g.alert.time_to_detect=",
		"object: capped, reaches: combat":                         "try capped.sensors.eyes.alerts.cap=combat",
		"object: away, detects: thief":                            `range=\S+ and away.sensors.eyes.fov=`,
		"object: g, never_detects: thief":                         "flips with g.sensors.eyes.range=",
		"object: g, key: eyes.found, equals: false, always: true": "flips with g.sensors.eyes.range=",
		"object: g, key: eyes.distance, max: 1":                   "^[^=]*$",
		"object: g, event: died":                                  "^[^=]*$",
		"object: g, stays_within: {distance: 1, of: thief}":       "^[^=]*$",
	} {
		judge := func(set setting.Map[setting.Value]) Result {
			source := replay.Source{Scene: scenetest.Resolve(t, inView+"  - {"+line+"}\n")}
			results, err := Run(t.Context(), source, replay.Change{Set: set}, replay.Options{Workers: 1})
			if err != nil {
				t.Fatal(err)
			}
			return results[0]
		}
		why := strings.Join(judge(nil).Why, " ")
		if why == "" || !regexp.MustCompile(want).MatchString(why) {
			t.Errorf("%s: want %q in %q", line, want, why)
		}
		var set setting.Map[setting.Value]
		for _, m := range advice.FindAllStringSubmatch(why, -1) {
			value, _ := scenes.ParseValue(m[2])
			set = append(set, setting.Named[setting.Value]{Name: m[1], Value: value})
		}
		if r := judge(set); r.Passed != (len(set) > 0) {
			t.Errorf("%s: after %q, %s", line, why, r.Message)
		}
	}
}
