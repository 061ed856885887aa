package scenes

import (
	"fmt"
	"strings"
	"testing"
)

func TestWarnings(t *testing.T) {
	if s := mustResolve(t, barracks+"  - {id: camera, team: guards, at: [0, 5.75], sensors: {eyes: optical}}"); s.Warnings != nil {
		t.Fatalf("a sound scene, with a camera on the face of a wall, has\n%v", s.Warnings)
	}
	for lines, want := range map[string]string{
		"  - {id: x, archetype: guard, patrol: [[12, 0], ‸[13, 0]]}":                                                            "x: the patrol point (13, 0) is 13 m from home, outside the leash of 12 m",
		"  - {id: x, archetype: guard, patrol: [‸[0, 6]]}":                                                                      "x: the patrol point (0, 6) is inside wall",
		"  - {id: x, archetype: guard, at: ‸[9.9, 6.2]}":                                                                        "x: it starts inside wall",
		"  - {id: x, archetype: guard, sensors: {eyes: {detects: ‸[]}}}":                                                        "lists no layer",
		"  - {id: x, archetype: guard, sensors: {eyes: {tags: ‸[plyer]}}}":                                                      "no object has the tag plyer",
		"  - {id: x, sensors: ‸{eyes: optical}}":                                                                                "it has no team",
		"  - {id: x, patrol: ‸[[1, 1]]}":                                                                                        "can't move: it has no speed",
		"  - {id: x, speed: 1, body: static, party: ‸gus}":                                                                      "can't follow: its body is static",
		"  - {id: x, team: thieves, shape: ‸{circle: 1}}":                                                                       "a shape but no layer",
		"  - {id: x, pan: ‸{from: 350, to: 10}}":                                                                                "for the short way, write to: 370",
		"  - {id: x, team: guards, keys: {seen: {type: vector}}, sensors: {eyes: {type: optical, outputs: {position: ‸sene}}}}": `not in keys (did you mean "seen"?)`,
		"  - {id: x, shape: ‸{box: [1, 1]}, at: [50, 0]}":                                                                       "sensors pass through it",
		"  - {id: x, archetype: guard, sensors: {eyes: {lose_range: ‸2}}}":                                                      "shorter than its range",
		"  - {id: x, team: guards, sensors: {feet: {type: ray, min_slope: ‸60, max_slope: 30}}}":                                "min_slope is above max_slope",
		"  - {id: x, door: ‸true}":                                                                                              "the door has no shape",
		"  - {id: x, archetype: guard, sensors: {watch: {range: ‸20}}}":                                                         "the range of watch does nothing beside its archetype's zones",
		"on: [{event: detected, object: ‸thief, do: [{open: gate}]}]":                                                           "did you mean target: thief?",
		"expect: [{object: gus, reaches: ‸unaware}]":                                                                            "can't fail",
		"expect: [{object: gus, never_exceeds: ‸combat}]":                                                                       "can't fail",
		"expect: [{object: gus, never_detects: ‸gus}]":                                                                          "can't fail",
		"script: [‸{at: 21, remove: gus}]":                                                                                      "after the scene's duration of 20 s",
		"expect: [‸{object: gus, reaches: alert, to: 30}]":                                                                      "past the scene's duration",
		"  - {id: x, archetype: guard, layer: mist, sensors: {eyes: {detects: ‸mist}}}\nlayers: [wall, glass, character, mist]": "no other object is on the layers [mist]",
	} {
		text, at := marked(barracks + lines)
		got := mustResolve(t, text).Warnings
		if len(got) != 1 || got[0].Pos != at || !got[0].Warning || !strings.Contains(got[0].Message, want) || (got[0].Object == "x") != strings.HasPrefix(lines, " ") {
			t.Errorf("got  %v\nwant %v: %s", got, at, want)
		}
	}
}

func TestADefaultLayerThatTheSceneLacksIsWarnedOf(t *testing.T) {
	const text = `sightline: 1
layers: [stone, character]
ambient_light: 0
lights: [{at: [0, 0]%s}]
objects:
  - {id: gus, team: guards, sensors: {eyes: {type: optical%s}}}
  - {id: pillar, at: [2, 0], shape: {circle: 1}, layer: stone}
  - {id: dummy, at: [4, 0], shape: {circle: 0.4}, layer: character, team: thieves}
`
	got := mustResolve(t, fmt.Sprintf(text, "", "")).Warnings
	if len(got) != 2 || !strings.HasSuffix(got[0].Message, "give blocked_by, such as [stone]") || !strings.HasSuffix(got[1].Message, "give obstructed_by, such as [stone]") {
		t.Errorf("got %v", got)
	}
	// The layer wall is there, as it is for any linked level, but the walls are on another.
	unused := strings.Replace(text, "[stone,", "[wall, glass, stone,", 1)
	for _, masks := range [][2]string{{"", ""}, {", blocked_by: [wall]", ", obstructed_by: [wall]"}} {
		got = mustResolve(t, fmt.Sprintf(unused, masks[0], masks[1])).Warnings
		if len(got) != 2 || !strings.Contains(got[0].Message, "casts no shadows") || !strings.Contains(got[1].Message, "nothing is on [wall], and the walls are on [stone]") {
			t.Errorf("got %v", got)
		}
	}
	for _, seeThrough := range []string{"layer: glass", "layer: stone, height: 1"} {
		if got := mustResolve(t, fmt.Sprintf(strings.Replace(unused, "layer: stone", seeThrough, 1), "", "")).Warnings; got != nil {
			t.Errorf("a scene whose only obstacle has %s gives %v", seeThrough, got)
		}
	}
	if got := mustResolve(t, fmt.Sprintf(text, ", blocked_by: []", ", obstructed_by: []")).Warnings; got != nil {
		t.Errorf("masks that are empty on purpose give %v", got)
	}
}
