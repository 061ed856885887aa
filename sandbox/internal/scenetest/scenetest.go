// Package scenetest makes scenes and recordings for tests.
package scenetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Resolve reads a scene's text.
func Resolve(t testing.TB, text string) *scenes.Scene {
	t.Helper()
	doc, err := scenes.ParseDocument("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return scene
}

// Record plays a scene's text for its duration.
func Record(t testing.TB, text string) *replay.Recording {
	t.Helper()
	source := replay.Source{Scene: Resolve(t, text)}
	r, err := source.Record(t.Context(), replay.Change{}, source.Last(), replay.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// RandomStealth is Random with smoke, thick walls, offsets, continuous casts, a carried light, a disguise and large bodies.
func RandomStealth(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 5))
	oneOf := func(options ...string) string { return options[r.IntN(len(options))] }
	smoke := fmt.Sprintf("  - {id: smoke, at: [%d, %d], shape: {circle: 2.5}, layer: smoke, solid: false}\n", r.IntN(7)-3, r.IntN(7)-3)
	return strings.NewReplacer(
		"duration: 6\n", "duration: 6\nlayers: [wall, glass, character, smoke]\n",
		"lights: [", "lights: [{follows: hana, radius: 5, fov: 120}, ",
		"type: optical,", "type: optical, obscured_by: {smoke: 0.5}, offset: [0.9, 0], pull_back: "+oneOf("true", "false")+",",
		"type: auditory,", "type: auditory, muffled_per_metre: {wall: 0.8},",
		"type: ray,", "type: ray, continuous: "+oneOf("true", "true", "false")+",",
		"objects:\n", "objects:\n"+smoke,
		"id: thief, shape: {circle: 0.4},", "id: thief, "+oneOf("", "disguise: guards, ")+"shape: "+oneOf("{circle: 0.4}", "{circle: 2.5}", "{box: [7, 1]}")+",",
	).Replace(Random(seed))
}

// Random returns a scene of six seconds in which the guards gus and hana, with
// every sort of sensor, meet a thief among walls, glass, low cover and a door.
func Random(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 4))
	between := func(lo, hi float64) string { return fmt.Sprintf("%.2f", lo+r.Float64()*(hi-lo)) }
	oneOf := func(options ...string) string { return options[r.IntN(len(options))] }
	place := func() string { return between(-5, 5) + ", " + between(-5, 5) }
	interval := func() string { return oneOf("0", "0.1", "0.25", "0.5", "0.7") }
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	line("sightline: 1\nduration: 6\nambient_light: %s\nlights: [{at: [%s], radius: 5}]", oneOf("1", "1", "0.15"), place())
	line("archetypes:\n  guard:\n    shape: {circle: 0.4}\n    layer: character\n    team: guards\n    speed: 1.5\n    shout: 12\n    sensors:")
	line("      eyes: {type: optical, range: %s, fov: %s, interval: %s%s}", between(3, 9), between(50, 240), interval(),
		oneOf("", "", ", lose_range: 11", ", distance_falloff: linear", ", zones: [{range: 8, fov: 50}, {range: 3, fov: 300, gain: 0.5}]",
			", tags: [player]", ", min_visibility: 0.7"))
	line("      ears: {type: auditory, range: %s, interval: %s, muffled_by: {wall: 0.7}, min_loudness: %s}", between(3, 12), interval(), oneOf("0", "0.2"))
	line("      probe: {type: ray, length: %s, interval: %s, obstructed_by: [wall, glass]%s}", between(2, 9), interval(),
		oneOf("", ", shape: {circle: 0.8}", ", shape: {box: [1, 2]}, alerts: false", ", shape: {circle: 1}, min_slope: 60", ", ignore: [thief]", ", enabled: false"))
	line("      nose: {type: sphere, radius: %s, interval: %s%s}", between(1, 4), interval(), oneOf("", ", only: allies", ", detects: [glass]"))
	line("      both: {type: boolean, of: [eyes, nose], interval: %s, alerts: false}", interval())
	line("objects:")
	for i := range 3 + r.IntN(4) {
		line("  - {id: wall-%d, at: [%s], facing: %s, shape: {box: [%s, 0.3]}, layer: %s%s}",
			i, place(), between(0, 180), between(1, 4), oneOf("wall", "wall", "glass"), oneOf("", "", ", height: 1"))
	}
	line("  - {id: gate, at: [%s], shape: {box: [2, 0.2]}, layer: wall, door: true}", place())
	line("  - {id: gus, archetype: guard, at: [%s], facing: %s, patrol: [[%s], [%s]]}", place(), between(0, 360), place(), place())
	line("  - {id: hana, archetype: guard, at: [%s], facing: %s%s}", place(), between(0, 360), oneOf("", ", party: gus"))
	line("  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, tags: [%s], path: [[0, %s], [2, %s], [4, %s], [6, %s]]}",
		oneOf("player", "stranger"), place(), place(), place(), place())
	line("script:\n  - {at: %s, noise: {source: thief, radius: 7}}\n  - {at: %s, stance: {object: thief, to: %s}}\n  - {at: %s, open: gate}",
		between(0, 6), between(0, 6), oneOf("crouch", "run"), between(0, 6))
	line("  - {at: %s, %s}", between(0, 6), oneOf("damage: {object: hana, source: thief}",
		"set: {guard.sensors.eyes.range: 6}", "respawn: gus", "remove: hana", "throw: {object: thief, to: [0, 0]}", "radio: hana"))
	return b.String()
}
