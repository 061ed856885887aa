package scenetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// RandomSide returns a side view of eight seconds, with ramps, ledges, lifts, a ladder, a vent, a door and crates. The
// guards gus and hana walk by their probes, and a script plays the thief at random.
func RandomSide(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 16))
	between := func(lo, hi float64) string { return fmt.Sprintf("%.2f", lo+r.Float64()*(hi-lo)) }
	oneOf := func(options ...string) string { return options[r.IntN(len(options))] }
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	line("sightline: 1\nduration: 8\nview: side\ngravity: %s", between(15, 40))
	line("archetypes:\n  body: {shape: %s, layer: character, speed: 3, jump: 2, health: 30, corpse: true}", oneOf("{box: [0.6, 1.6]}", "{circle: 0.5}"))
	line("  guard:\n    extend: body\n    team: guards\n    footing: {ledge: ledge, wall: wall}\n    patrol: [[9, 0], [-9, 0]]\n    sensors:")
	line("      eyes: {type: optical, range: 5, offset: [0, 0.4], interval: 0.1}\n      ears: {type: auditory}")
	line("      ledge: {type: ray, offset: [%s, 0], direction: -90, length: %s, interval: %s, detects: [wall], alerts: false}",
		between(0, 0.8), oneOf("1.5", "1.5", "5"), oneOf("0", "0.2", "0.9"))
	line("      wall: {type: ray, length: 0.8, min_slope: 60, interval: %s, detects: [wall], alerts: false}", oneOf("0", "0.3"))
	line("objects:\n  - {id: room, layer: wall, shape: {polyline: [[-10, 9], [-10, 0], [8, 0]]}}")
	line("  - {id: ramp, layer: wall, shape: {polygon: [[0, 0], [%s, 1.5], [5, 1.5], [5, 0]]}}", between(0.5, 3))
	line("  - {id: vent, layer: wall, at: [-8, 1.4], shape: {box: [2, 1]}}")
	line("  - {id: shelf, layer: wall, at: [-3, 1.9], shape: {box: [4, 0.2]}, one_way: true}")
	line("  - {id: loft, layer: wall, at: [%s, 4.5], shape: {box: [6, 0.1]}}", between(0, 3))
	line("  - {id: ladder, at: [-4, 2.5], shape: {box: [0.8, 5]}, ladder: true}")
	line("  - {id: gate, layer: wall, at: [-6, 1], shape: {box: [0.2, 2]}, door: {open: true}}")
	line("  - {id: lift, layer: wall, at: [6, 0], shape: {box: [2, 0.2]}, body: kinematic, speed: 2, patrol: [[6, 0], [%s, 4]]}", between(2, 7))
	line("  - {id: crate, layer: wall, at: [%s, 7], shape: {box: [0.8, 0.8]}, body: dynamic}", between(-5, 7))
	line("  - {id: gus, archetype: guard, at: [2, 5.5]}\n  - {id: hana, archetype: guard, at: [%s, 3]}", between(-4, 4))
	line("  - {id: thief, archetype: body, team: thieves, tags: [player], at: [%s, 1]}", between(-5, -2))
	line("on: [{event: landed, object: thief, do: [{noise: {source: thief, radius: 3}}]}]\nscript:")
	for range 40 {
		drive := fmt.Sprintf("drive: {object: thief, direction: [%d, %d]}", r.IntN(3)-1, r.IntN(3)-1)
		line("  - {at: %s, %s}", between(0, 8), oneOf(drive, drive, drive, drive, "jump: thief", "jump: thief", "drop_through: thief", "toggle: gate",
			"stance: {object: thief, to: "+oneOf("crouch", "walk", "run")+"}", "throw: {object: thief, to: ["+between(-8, 9)+", 2]}",
			"push: {object: "+oneOf("gus", "thief", "crate")+", by: ["+between(-3, 3)+", "+oneOf("0", "1")+"]}",
			oneOf("damage: {object: hana, amount: 20}", "respawn: thief", "spawn: {archetype: guard, at: [3, 7]}", "set: {gravity: 20}",
				"set: {body.stances.crouch.height: 0.6}", "teleport: {object: thief, to: [4, 1]}")))
	}
	return b.String()
}
