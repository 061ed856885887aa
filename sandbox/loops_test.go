package sandbox_test

import (
	"fmt"
	"strings"
	"testing"

	"sightline/scenes"
)

const eavesdropper = `  - {id: thief, archetype: thief, at: [3, 0]}
  - {id: ear, archetype: listener, sensors: {ears: {interval: 0.1}}}
`

func TestARuleThatFiresItselfTwiceIsStopped(t *testing.T) {
	const noise = "noise: {position: [1, 1]}"
	for _, c := range []struct{ event, command, words string }{
		{"noise", noise, "on.0 is skipped, as it matches the same noise event more than 32 times"},
		{"heard", noise, "the same heard event"},
		{"damaged", "damage: {object: thief}", "the same damaged event"},
		{"spawned", "spawn: {archetype: thief, at: [0, 40]}", "100 who were spawned there"},
	} {
		scene := resolved(t, cast+eavesdropper+fmt.Sprintf("script: [{at: 0.1, %s}]\non: [{event: %s, do: [{%[1]s}, {%[1]s}]}]", c.command, c.event))
		p := playScene(t, scene).until(2)
		failures := p.events("", scenes.CommandFailed)
		if len(failures) == 0 || !strings.Contains(failures[0].Detail, c.words) || !strings.Contains(failures[0].Detail, "once: true") {
			t.Errorf("on %s, the failures are %v", c.event, failures)
		}
		if len(p.log) > 1000 || len(p.Frame().Firings()) > 0 {
			t.Errorf("on %s, there were %d events, and %d rules still wait", c.event, len(p.log), len(p.Frame().Firings()))
		}
		repeatPinned(t, 0, scene, 1, map[scenes.EventKind]int{})
	}
}

func TestSteadyLoopsAndManyDifferentEventsGoOn(t *testing.T) {
	var script strings.Builder
	for i := range 100 {
		fmt.Fprintf(&script, "  - {at: 0.5, noise: {position: [%d, 0]}}\n", i)
	}
	p := stage(t, eavesdropper+"script:\n"+script.String()+`on: [{event: noise, do: [{pulse: ear.ears}]}, {event: damaged, do: [{damage: {object: thief}}]}]`)
	p.do("damage: {object: thief}").until(2)
	if failures, blows := p.events("", scenes.CommandFailed), len(p.events("thief", scenes.Damaged)); len(failures) > 0 || blows != 120 {
		t.Errorf("there were %d blows, and the failures %v", blows, failures)
	}
}

func TestTheRulesThatWaitAreBounded(t *testing.T) {
	p := stage(t, eavesdropper+`on: [{event: damaged, do: [{damage: {object: thief}}]}, {event: damaged, after: 60, do: [{respawn: thief}]}]`)
	p.do("damage: {object: thief}").until(20)
	if failures := p.events("", scenes.CommandFailed); len(p.Frame().Firings()) != 1024 || len(failures) == 0 {
		t.Errorf("%d rules wait, and the failures are %v", len(p.Frame().Firings()), failures)
	}
}
