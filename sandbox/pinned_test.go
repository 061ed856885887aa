package sandbox_test

import (
	"testing"

	"sightline/ai"
	"sightline/sandbox"
)

func TestPinnedRunRepeatsItsSource(t *testing.T) {
	const pair = thiefAhead + `  - {id: gus, archetype: guard, health: 30}
  - {id: pal, archetype: guard, at: [0, 20]}
`
	const hit, radio = "{at: 2, damage: {object: gus, amount: 30, source: thief}}", "{at: 2, radio: gus}"
	for name, objects := range map[string]string{
		"a call after a respawn":  pair + "script: [{at: 2, respawn: gus}, " + radio + "]",
		"a call after a removal":  pair + "script: [{at: 2, remove: gus}, " + radio + "]",
		"a call after a set":      pair + "script: [{at: 2, set: {gus.present: false}}, " + radio + "]",
		"a call after a death":    pair + "script: [" + hit + ", " + radio + "]",
		"a blow after a teleport": pair + "script: [{at: 2, teleport: {object: thief, to: [9, 9]}}, {at: 2, damage: {object: pal, source: thief}}]",
		"a blow after a respawn":  pair + "script: [{at: 2, respawn: gus}, {at: 2, damage: {object: gus, source: thief}}]",
		"a leader with no leash": thiefAhead + `  - {id: gus, archetype: guard, sensors: {eyes: {interval: 0.5}}}
  - {id: pal, archetype: guard, at: [0, 2], leash: 2.5, party: {leader: gus}}`,
		"a footstep as it dies": `  - {id: gus, archetype: watcher, attack: {range: 9}, sensors: {ears: {type: auditory, interval: 0}}}
  - {id: thief, archetype: thief, health: 10, stealth: {stride: 0.05}, stances: {walk: {footsteps: 20}}, path: [[0, 6, -3], [2, 6, 5]]}`,
	} {
		scene := resolved(t, cast+objects)
		source := sandbox.New(scene, sandbox.Options{Workers: 1})
		pinned := sandbox.New(scene, sandbox.Options{Workers: 1, Pin: source})
		for source.Tick() < ai.Ticks(4) {
			source.Step()
			pinned.Step()
			if d, differ := sandbox.ComparePinned(source.Frame(), pinned.Frame()); differ {
				t.Errorf("with %s, at tick %d %v", name, source.Tick(), d)
				break
			}
		}
	}
}
