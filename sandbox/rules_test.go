package sandbox_test

import (
	"testing"

	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/scenes"
)

// tripwire is crossed by the thief from 1.6 to 2.4 s, and again from 5.6 s.
const tripwire = room + `  - {id: wire, at: [0, -3], facing: 90, team: guards, sensors: {beam: {type: ray, interval: 0}, spare: {type: ray, length: 0}}}
  - {id: thief, archetype: thief, health: 100, path: [[0, -2, 0], [4, 2, 0], [8, -2, 0]]}
  - {id: gus, archetype: watcher, at: [50, 0]}
  - {id: rival, archetype: watcher, team: rivals, at: [50, 50]}
`

func TestRulesFireOnMatchingEvents(t *testing.T) {
	for rule, want := range map[string][]float64{
		"event: detected":                              {1.6, 5.6},
		"event: lost, object: wire, target: thief":     {2.4, 6.4},
		"event: detected, sensor: beam, after: 1":      {2.6, 6.6},
		"event: detected, once: true":                  {1.6},
		"event: detected, object: gus":                 nil,
		"event: detected, target: gus":                 nil,
		"event: detected, object: wire, sensor: spare": nil,
		"event: alert, tier: alert":                    {2.2},
		"event: alert, tier: unaware":                  {22.4},
	} {
		t.Run(rule, func(t *testing.T) {
			p := stage(t, tripwire+"on: [{"+rule+", do: [{damage: {object: thief}}]}]").until(25)
			for i, e := range p.happened(len(want), "thief", scenes.Damaged) {
				p.wantNear("the time of the command", e.Time, want[i], 0.04)
			}
		})
	}
}

func TestRuleCommandsNameTheEventsObjects(t *testing.T) {
	p := stage(t, tripwire+`on: [{event: detected, do: [{open: door}, {damage: {object: $target, source: $object}}, {set: {$object.sensors.beam.length: 1}}]}]`).until(9)
	p.happened(1, "door", scenes.Opened)
	if e := p.happened(1, "thief", scenes.Damaged)[0]; e.Source != "wire" {
		t.Errorf("the damage is %+v", e)
	}
}

func TestRadioTellsOneTeamAtAnyDistance(t *testing.T) {
	p := stage(t, tripwire+`on: [{event: detected, once: true, do: [{radio: $object}]}]`).until(2)
	p.wantTier("gus", alert.Alert)
	p.wantTier("rival", alert.Unaware)
	e := p.happened(1, "gus", scenes.Told)[0]
	if p.wantNear("the reported x", e.Position.X, -0.4, 0.05); e.Source != "wire" || e.Target != "thief" || e.Cause != "radio" {
		t.Errorf("gus is told %+v", e)
	}
	p.do("radio: {from: wire, team: rivals, tier: combat}").wantTier("rival", alert.Combat)
}

func TestScriptDoesNotActForAnObjectThatAPlayerHasTakenOffItsPath(t *testing.T) {
	const scene = `  - {id: thief, archetype: thief, path: [[0, 0, 0], [9, 9, 0]]}
script:
  - {at: 1, stance: {object: thief, to: run}}
  - {at: 1, throw: {object: thief, to: [0, 1]}}
`
	for _, c := range []struct {
		p     *play
		coins int
		want  stealth.Stance
	}{
		{stage(t, scene), 1, stealth.Run},
		{stage(t, scene+"  - {at: 0.5, drive: {object: thief}}"), 1, stealth.Run},
		{stage(t, scene).do("drive: {object: thief}"), 0, stealth.Walk},
	} {
		if c.p.until(2).happened(c.coins, "", scenes.NoiseMade); c.p.get("thief").Stance != c.want {
			t.Errorf("the stance is %v, want %v", c.p.get("thief").Stance, c.want)
		}
	}
}

func TestScriptRunsInOrderOfTime(t *testing.T) {
	p := stage(t, thiefAhead+`properties: {alarm: false}
script:
  - {at: 2, teleport: {object: thief, to: [2, 0]}}
  - {at: 0, teleport: {object: thief, to: [9, 9]}}
  - {at: 2, teleport: {object: thief, to: [3, 0]}}
  - {at: 1, set: {properties.alarm: true}}`)
	p.wantAt("thief", 9, 9, 0)
	p.until(2).wantAt("thief", 3, 0, 0)
	if alarm, _ := p.Frame().Scene().Properties.Get("alarm"); alarm.String() != "true" {
		t.Errorf("alarm is %v", alarm)
	}
}

func TestAShorterHoldCutsTheRunningTimer(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: watcher, alert: {hold: {combat: 1000}}}`).do("damage: {object: gus}").until(1)
	p.do("set: {gus.alert.hold.combat: 2}").until(3).wantTier("gus", alert.Combat)
	p.until(3.1).wantTier("gus", alert.Alert)
}

func TestWhatACommandEndsIsLogged(t *testing.T) {
	p := stage(t, sniper+`  - {id: gus, archetype: guard}
  - {id: boss, archetype: guard, at: [0, 20], buff: {radius: 5}}
  - {id: pal, archetype: guard, at: [0, 22]}
  - {id: door, archetype: wall, at: [0, -9], shape: {box: [1, 1]}, door: {open: true}}
script:
  - {at: 0, set: {gus.leash: 4, pal.party: {leader: boss}}}
  - {at: 1, close: door}
  - {at: 3, respawn: door}
  - {at: 3, set: {gus.leash: null, pal.party: null}}`).do(shot).until(4)
	p.happened(1, "door", scenes.Opened)
	p.happened(1, "pal", scenes.Unbuffed)
	if e := p.happened(1, "gus", scenes.Returned)[0]; e.Detail != "no leash" {
		t.Errorf("the walk ends with %v", e)
	}
}
