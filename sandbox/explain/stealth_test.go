package explain

import (
	"testing"

	"sightline/sandbox/internal/scenetest"
)

func TestWordsForTheRulesOfStealthAndCamps(t *testing.T) {
	const (
		body    = "team: guards, health: 1, corpse: true, at: [5, 0]"
		kill    = "script: [{at: 1, damage: {object: thief}}]"
		blind   = "sensors: {eyes: {type: optical, range: 1}}"
		mage    = "  - {id: mage, at: [0, 6], shape: {circle: 0.4}, layer: character, team: thieves}\n"
		neutral = "attitudes: {guards: {thieves: neutral}}\n"
		hits    = "threat: {decay: 0}, " + blind
		wall    = "  - {id: wall, at: [0.6, 0], shape: {box: [0.1, 4]}, layer: wall}\n"
	)
	for name, c := range map[string]struct {
		scene string
		wants []string
	}{
		"neutral":  {yard(eyes, ahead, neutral), []string{"but this raises no alert (thief is not an enemy, as the team guards is neutral to thieves)"}},
		"grudge":   {yard(eyes, ahead, neutral+"script: [{at: 1, damage: {object: gus, source: thief}}]"), []string{"gus bears it a grudge"}},
		"disguise": {yard(eyes, ahead+", disguise: guards", ""), []string{"raises no alert (thief passes for one of guards)"}},
		"disguise and filter": {yard("sensors: {eyes: {type: optical, only: enemies}}", ahead+", disguise: guards", ""),
			[]string{"gus does not see thief: thief is not an enemy; thief passes for one of guards"}},
		"body": {yard("notices: [bodies], "+eyes, body, kill),
			[]string{"gus noticed thief's body at 1 s with eyes", "thief is dead", "it noticed thief as evidence", "gus notices thief"}},
		"body unheeded": {yard(eyes, body, kill), []string{"gus does not notice thief's body: its kind is not in notices"}},
		"body too far": {yard("notices: [bodies], "+blind, body, kill),
			[]string{"gus does not notice thief's body: thief is", "beyond the range", "flips with gus.sensors.eyes.range="}},
		"margin": {yard(hits, ahead, mage+"script: [{at: 1, damage: {object: gus, source: thief, amount: 50}}, {at: 1.5, damage: {object: gus, source: mage, amount: 52}}]"),
			[]string{"gus targets thief: mage has 104 threat to thief's 100, but takes over only above 110", "flips with gus.threat.switch_margin=0.03"}},
		"margin flipped": {yard("threat: {decay: 0, switch_margin: 0.03}, "+blind, ahead,
			mage+"script: [{at: 1, damage: {object: gus, source: thief, amount: 50}}, {at: 1.5, damage: {object: gus, source: mage, amount: 52}}]"),
			[]string{"gus targets mage"}},
		"cold trail": {yard("turn: fixed, threat: {decay: 0}, "+blind, "team: thieves, at: [1.5, 0]",
			mage+"script: [{at: 0.5, damage: {object: gus, source: thief, amount: 50}}, {at: 0.5, remove: thief}, {at: 1.6, damage: {object: gus, source: mage, amount: 5}}]"),
			[]string{"gus targets mage: thief has 100 threat to mage's 10, and the trail of thief is cold"}},
		"taunt": {yard(blind, ahead, "script: [{at: 1, taunt: {object: gus, source: thief}}]"),
			[]string{"it was taunted by thief", "gus targets thief: a taunt holds for another 2 s"}},
		"kill": {yard(eyes, ahead+", health: 1", "script: [{at: 1.5, damage: {object: thief}}]"), []string{"its enemy died"}},
		"origin": {yard("sensors: {eyes: {type: optical, offset: [1, 0]}}", ahead, wall),
			[]string{"gus sees thief: ", "; its offset puts the sensor across wall", "flips with gus.sensors.eyes.pull_back=true"}},
		"gap": {yard("sensors: {wire: {type: ray, length: 9, interval: 2, phase: 0}}", "team: thieves, path: [[0, 5, -5], [2, 5, 5]]", ""),
			[]string{"flips with gus.sensors.wire.continuous=true"}},
		"report": {yard(blind+", speed: 1, at: [-9, 0], facing: 180", ahead,
			"  - {id: maid, at: [-6, 0], shape: {circle: 0.4}, team: guards, speed: 3, behavior: {reaction: report}, sensors: {eyes: {type: optical, range: 20}}}"),
			[]string{"maid came and told it about thief", "when maid detected thief with eyes"}},
	} {
		t.Run(name, func(t *testing.T) { contains(t, ask(t, scenetest.Record(t, c.scene), "gus", "thief", 2), c.wants...) })
	}
}
