package sandbox_test

import (
	"fmt"
	"slices"
	"testing"

	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

func TestGuardChasesAttacksAndKills(t *testing.T) {
	for _, sensor := range []string{"type: optical", "type: ray, length: 9"} {
		p := stage(t, `  - {id: gus, archetype: walker, sensors: {eyes: {`+sensor+`}}, attack: {damage: 10, cooldown: 0.5}}
  - {id: thief, archetype: thief, at: [6, 0], health: 25}`).until(30)
		blows := p.happened(3, "gus", scenes.Attacked)
		p.wantNear("the time between blows", blows[2].Time-blows[1].Time, 0.5, 1e-9)
		p.happened(3, "thief", scenes.Damaged)
		p.happened(1, "thief", scenes.Died)
		if got, want := p.modes("gus"), []string{"look", "investigate", "chase", "attack"}; !slices.Equal(got[:4], want) {
			t.Errorf("with %s the modes are %v, want %v first", sensor, got, want)
		}
		p.happened(2, "gus", scenes.TargetChanged)
		p.wantAt("gus", 0, 0, 0.06)
	}
}

func TestAttacksNeedCombat(t *testing.T) {
	p := stage(t, thiefAhead+`  - {id: gus, archetype: guard, sensors: {eyes: {alerts: {cap: alert}}}}`).until(10)
	p.wantAt("gus", 4, 0, 1.4)
	p.happened(0, "gus", scenes.Attacked)
}

func TestGuardGoesRoundGlassToAttack(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: guard, at: [2.9, 0]}
  - {id: pane, layer: glass, at: [3.45, 0], shape: {box: [0.1, 4]}}
`+thiefAhead).until(8)
	blows := p.events("gus", scenes.Attacked)
	if len(blows) == 0 || slices.ContainsFunc(p.events("thief", scenes.Damaged), func(e sandbox.Event) bool { return e.Time < 2 }) || blows[0].Detail != "" {
		t.Errorf("the attacks are %v, want hits once it has walked round", blows)
	}
}

func TestShotClearsCoverThatIsLowerThanItsTarget(t *testing.T) {
	p := stage(t, thiefAhead+`  - {id: gus, archetype: watcher, attack: {range: 9}}
  - {id: sandbags, archetype: wall, at: [2, 0], shape: {box: [0.5, 4]}, height: 1}`).until(1.5)
	p.happened(1, "thief", scenes.Damaged)
	p.do("stance: {object: thief, to: crouch}").until(5).happened(1, "thief", scenes.Damaged)
}

func TestAttackOnARunningEnemyDoesNotFlicker(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: guard, speed: 3, sensors: {eyes: {interval: 0.1}}}
  - {id: thief, archetype: thief, path: [[0, 2, 0], [10, 22, 0]]}`).until(10)
	if modes, hits := p.modes("gus"), p.events("thief", scenes.Damaged); len(modes) > 4 || len(hits) < 6 {
		t.Errorf("%d hits, with the modes %v", len(hits), modes)
	}
}

func TestTopThreatIsTheTarget(t *testing.T) {
	p := stage(t, thiefAhead+`  - {id: gus, archetype: watcher}
  - {id: sniper, archetype: thief, at: [-20, 0]}`).until(1)
	target := func(want string) {
		t.Helper()
		if got := p.Frame().Name(p.get("gus").Target); got != want {
			t.Errorf("at %v s the target is %q, want %q", p.now(), got, want)
		}
	}
	target("thief")
	p.do("damage: {object: gus, amount: 17, source: sniper}")
	// 10 that rises by 10 a second leads 34 that falls by 2 a second by a tenth after 2.25 s.
	p.until(3.15)
	target("sniper")
	p.until(3.35)
	target("thief")
}

func TestDamageGoesStraightToCombatEvenWithNoSource(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: guard, health: 30}`).do("damage: {object: gus, amount: 12}")
	p.wantTier("gus", alert.Combat)
	p.wantNear("health", p.get("gus").Health, 18, 0)
}

func TestRespawnClearsTheMindAndMakesANewEntity(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: guard, facing: 10, health: 30, sensors: {eyes: {outputs: {position: last_seen}}},
     keys: {last_seen: {type: vector, temporal: true, validity: has_target}}}
  - {id: thief, archetype: thief, at: [9, 0]}`).until(2)
	first := p.get("gus").Entity()
	p.do("damage: {object: gus, source: thief}").do("remove: thief").do("respawn: gus").until(2.5)
	p.wantAt("gus", 0, 0, 0)
	p.wantFacing("gus", 10)
	p.wantKey("gus", "has_target", "false")
	if gus := p.get("gus"); gus.Alert.Enabled || len(gus.Threat)+len(gus.Contacts) > 0 || gus.Health != 30 || gus.Entity() == first {
		t.Errorf("respawned, it is %+v", gus.State)
	}
	p.do("damage: {object: gus, amount: 30}").do("respawn: thief").until(4).happened(1, "gus", scenes.Detected)
	p.do("respawn: gus").until(5.1).wantTier("gus", alert.Combat)
}

func TestAnAgentThatLeavesLosesWhatItSensed(t *testing.T) {
	for _, command := range []string{"respawn: gus", "remove: gus", "damage: {object: gus, amount: 30}"} {
		p := stage(t, `  - {id: gus, archetype: guard, health: 30, body: static}
  - {id: thief, archetype: thief, at: [9, 0]}`).until(1).do(command).until(1.02)
		if lost := p.happened(1, "gus", scenes.Lost)[0]; lost.Target != "thief" || lost.Sensor != "eyes" {
			t.Errorf("after %s, it lost %+v", command, lost)
		}
	}
}

func TestSearchCoversTheGroundRoundTheLastKnownPosition(t *testing.T) {
	// The cupboard is near the lead, but its only way in is far off.
	p := stage(t, `  - {id: gus, archetype: guard, alert: {hold: {combat: 40}}}
  - {id: cupboard, archetype: wall, shape: {polyline: [[-40, -1], [40, -1]]}}
  - {id: thief, archetype: thief, path: [[0, 9, 0], [2, 9, 2]]}`).until(2).do("remove: thief")
	lead := geom.V(9, 2)
	var stops []geom.Vec
	quadrants, facings := map[[2]bool]bool{}, map[int]bool{}
	p.each = func() {
		gus := p.get("gus")
		if gus.Mind.Mode != behavior.Searching {
			return
		}
		if p.wantAt("gus", lead.X, lead.Y, 3.1); gus.Velocity.IsZero() && (len(stops) == 0 || gus.At.Dist(stops[len(stops)-1]) > 0.5) {
			stops = append(stops, gus.At)
		}
		quadrants[[2]bool{gus.At.X > lead.X, gus.At.Y > lead.Y}], facings[int(gus.Facing+180)/45%8] = true, true
	}
	if p.until(40); len(stops) < 8 || len(quadrants) < 4 || len(facings) < 8 {
		t.Fatalf("it stops at %v, in %d quadrants, and looks %d ways", stops, len(quadrants), len(facings))
	}
	if stops[1].Y < lead.Y+1 {
		t.Errorf("the thief was heading north, but the search starts at %v", stops[1])
	}
	p.happened(0, "gus", scenes.Unreachable)
	p.until(60).wantAt("gus", 0, 0, 0.06)
}

func TestATargetThatIsGoneMakesWayForAnEnemyInView(t *testing.T) {
	for _, agent := range []string{"archetype: guard", "archetype: watcher, attack: {range: 9}"} {
		for command, next := range map[string]string{"remove: thief": "other", "teleport: {object: thief, to: [-40, 0]}": "other", "respawn: thief": "thief"} {
			p := stage(t, `  - {id: gus, `+agent+`, sensors: {eyes: {fov: 360}}}
  - {id: thief, archetype: thief, at: [3, 0]}
  - {id: other, archetype: thief, at: [3, 1.5], present: false}`).until(8).do(command)
			if next == "other" {
				p.do("respawn: other")
			}
			p.log = nil
			if p.until(10.5); len(p.events(next, scenes.Damaged)) == 0 || len(p.modes("gus")) > 4 {
				t.Errorf("with %s, after %s, %s is unhurt or the modes flicker: %v", agent, command, next, p.modes("gus"))
			}
		}
	}
}

func TestAgentTurnsItsBackOnALesserThreat(t *testing.T) {
	p := stage(t, thiefAhead+`  - {id: gus, archetype: guard}
  - {id: sniper, archetype: thief, at: [-14, 0]}`).until(1).do("damage: {object: gus, amount: 40, source: sniper}")
	p.until(10).wantAt("gus", -12.9, 0, 0.1)
	p.happened(0, "thief", scenes.Damaged)
}

func TestAttackersInFileSpreadRoundTheirEnemy(t *testing.T) {
	for _, body := range []string{"static", "kinematic", "dynamic"} {
		text, guards := "  - {id: thief, archetype: thief, at: [3, 0], body: "+body+"}\n", []string{"a", "b", "c", "d"}
		for i, id := range guards {
			text += fmt.Sprintf("  - {id: %s, archetype: guard, at: [%d, 0]}\n", id, 1-i)
		}
		p := stage(t, text).until(12)
		p.log = nil
		p.until(15)
		for _, id := range guards {
			p.happened(3, id, scenes.Attacked)
			p.wantNear(id+"'s speed", p.get(id).Velocity.Len(), 0, 0)
		}
	}
}

func TestASensorThatIsTakenAwayLosesWhatItSensed(t *testing.T) {
	for edit, lost := range map[string]int{"own: null": 1, "own.type: ray": 1, "own.radius: 8": 0} {
		p := stage(t, thiefAhead+`  - {id: gus, archetype: body, sensors: {ears: {type: auditory}}}
script:
  - {at: 0, set: {gus.sensors.own: {type: sphere, interval: 0}}}
  - {at: 0.5, teleport: {object: thief, to: [0, 1]}}
  - {at: 1, set: {gus.sensors.`+edit+`}}`).until(0.9)
		p.log = nil
		p.until(2).happened(lost, "gus", scenes.Lost)
	}
}

func TestShooterWhoIsAlreadyInRangeGoesRoundGlass(t *testing.T) {
	p := stage(t, thiefAhead+`  - {id: gus, archetype: guard, attack: {range: 9}}
  - {id: pane, layer: glass, at: [2, 0], shape: {box: [0.1, 6]}}`).until(5)
	if len(p.events("thief", scenes.Damaged)) == 0 {
		t.Errorf("it has not fired, and stands at %v", p.get("gus").At)
	}
}
