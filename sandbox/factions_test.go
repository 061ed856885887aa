package sandbox_test

import (
	"fmt"
	"testing"

	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/physics2d/geom"
)

func TestAnAttitudeHoldsBothWaysUnlessTheReverseIsGiven(t *testing.T) {
	const street = `  - {id: cop, archetype: watcher}
  - {id: ann, archetype: watcher, team: civilians, at: [4, 0], facing: 180}
attitudes: `
	for attitudes, want := range map[string][2]alert.Tier{
		"{}":                              {alert.Combat, alert.Combat},
		"{guards: {civilians: neutral}}":  {alert.Unaware, alert.Unaware},
		"{civilians: {guards: friendly}}": {alert.Unaware, alert.Unaware},
		"{guards: {civilians: neutral}, civilians: {guards: hostile}}": {alert.Unaware, alert.Combat},
		"{civilians: {guards: neutral}, guards: {civilians: hostile}}": {alert.Combat, alert.Unaware},
	} {
		t.Run(attitudes, func(t *testing.T) {
			p := stage(t, street+attitudes).until(2)
			p.wantTier("cop", want[0])
			p.wantTier("ann", want[1])
		})
	}
}

func TestANeutralWhoDoesDamageIsItsVictimsEnemyAlone(t *testing.T) {
	p := stage(t, `  - {id: cop, archetype: guard}
  - {id: other, archetype: guard, at: [0, 3]}
  - {id: ann, archetype: body, team: civilians, at: [4, 0]}
  - {id: bea, archetype: body, team: civilians, at: [4, -2]}
attitudes: {guards: {civilians: neutral}}
script: [{at: 1, damage: {object: cop, source: ann}}]`).until(25)
	p.wantTier("cop", alert.Combat)
	p.wantTier("other", alert.Unaware)
	p.happened(1, "cop", event.Offended)
	if len(p.events("ann", event.Damaged)) < 10 || len(p.events("bea", event.Damaged)) > 0 {
		t.Errorf("the blows fell on the wrong one: %v", p.events("cop", event.Attacked))
	}
	p.do("respawn: ann").until(45).wantTier("cop", alert.Unaware) // a new life is a clean slate
}

func TestADisguiseHoldsUnlessNearRunningAttackingOrKnown(t *testing.T) {
	const hall = `  - {id: gus, archetype: watcher, sensors: {ears: {type: auditory, interval: 0}}}
  - {id: dummy, archetype: body, at: [5, 1]}
  - {id: spy, archetype: thief, disguise: {as: guards, within: 2}, stances: {walk: {footsteps: 20}}, %s}
script: [%s]`
	for name, c := range map[string]struct {
		spy, script string
		want        alert.Tier
	}{
		"far":        {"at: [5, 0]", "", alert.Unaware},
		"footsteps":  {"speed: 1, path: [[0, 5, -2], [3, 5, 0.1]]", "", alert.Unaware},
		"near":       {"at: [1.9, 0]", "", alert.Combat},
		"running":    {"at: [5, 0], stance: run", "", alert.Combat},
		"attacking":  {"at: [5, 0]", "{at: 1, attack: {object: spy, target: dummy}}", alert.Combat},
		"known":      {"at: [1.9, 0]", "{at: 0.5, teleport: {object: spy, to: [6, 0]}}", alert.Combat},
		"unseen act": {"at: [5, 0]", "{at: 0, teleport: {object: gus, to: [0, 0], facing: 180}}, {at: 0.1, attack: {object: spy, target: dummy}}, {at: 1.5, teleport: {object: gus, to: [0, 0], facing: 0}}", alert.Unaware},
	} {
		t.Run(name, func(t *testing.T) { stage(t, fmt.Sprintf(hall, c.spy, c.script)).until(3).wantTier("gus", c.want) })
	}
}

func TestOneWhoFleesGetsAwayAndNeverAttacks(t *testing.T) {
	p := stage(t, `  - {id: wall, archetype: wall, at: [-3, 0], shape: {box: [0.4, 12]}}
  - {id: maid, archetype: guard, behavior: {reaction: flee, flee_distance: 9}, alert: {hold: {alert: 20}}}
  - {id: thief, archetype: thief, at: [1, 0]}`).until(14)
	if gap := p.get("maid").At.Dist(geom.V(1, 0)); gap < 9 || p.get("maid").Mind.Mode != behavior.Fleeing {
		t.Errorf("she is %v m away, and her mode is %v", gap, p.get("maid").Mind.Mode)
	}
	p.happened(0, "maid", event.Attacked)
	p.do("remove: thief").until(60).wantAt("maid", 0, 0, 0.1)
}

func TestAWitnessTellsTheNearestFriendWhoFightsOnce(t *testing.T) {
	p := stage(t, `  - {id: maid, archetype: guard, team: servants, behavior: {reaction: report}}
  - {id: cook, archetype: guard, team: servants, at: [-3, 3], facing: 180, behavior: {reaction: flee}}
  - {id: camera, archetype: watcher, at: [-5, -3], facing: 180}
  - {id: cage, archetype: wall, at: [-10, 10], shape: {polyline: [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]}}
  - {id: caged, archetype: guard, at: [-10, 10]}
  - {id: near, archetype: guard, at: [-45, 0], facing: 180, alert: {hold: {alert: 30}}}
  - {id: far, archetype: guard, at: [-60, 0], facing: 180}
  - {id: thief, archetype: thief, at: [4, 0]}
attitudes: {guards: {servants: friendly}}`).until(60)
	told := p.happened(1, "near", event.Told)[0]
	if told.Source != "maid" || told.Cause != "report" || told.Target != "thief" || told.Time < 20 {
		t.Errorf("he is told %+v", told)
	}
	for _, id := range []string{"cook", "camera", "caged", "far"} {
		p.happened(0, id, event.Told)
	}
	if len(p.events("near", event.Attacked)) == 0 {
		t.Error("he never comes for the thief")
	}
}
