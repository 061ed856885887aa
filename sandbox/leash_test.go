package sandbox_test

import (
	"testing"

	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

const (
	sniper = "  - {id: sniper, archetype: thief, at: [40, 0]}\n"
	shot   = "damage: {object: gus, amount: 10, source: sniper}"
)

func TestAgentIsDeafOnTheWayHomeAndEngagesAgainThere(t *testing.T) {
	p := stage(t, sniper+`  - {id: gus, archetype: guard, health: 100, leash: 10}`).do(shot).until(7)
	p.wantNear("the distance at which it breaks off", p.happened(1, "gus", scenes.LeashBroken)[0].Amount, 10.02, 0.02)
	p.wantAt("gus", 6.2, 0, 0.3)
	p.do(shot).do("teleport: {object: sniper, to: [3, 2]}").until(8.5)
	if gus := p.get("gus"); gus.Alert.Enabled || len(gus.Threat)+len(gus.Contacts) > 0 || gus.Health != 80 {
		t.Errorf("on the way home it is %+v", gus.State)
	}
	p.wantMode("gus", behavior.Returning)
	p.do("teleport: {object: sniper, to: [40, 0]}").until(11).wantAt("gus", 0, 0, 0.06)
	if e := p.happened(1, "gus", scenes.Returned)[0]; e.Detail != "arrived" {
		t.Errorf("the walk ends with %v", e)
	}
	p.do(shot).until(12).wantMode("gus", behavior.Chasing)
}

func TestHealAndInvulnerable(t *testing.T) {
	for options, want := range map[string]float64{"heal: true": 90, "invulnerable: true": 90, "heal: true, invulnerable: true": 100, "pace: 1": 80} {
		p := stage(t, sniper+`  - {id: gus, archetype: guard, health: 100, leash: {radius: 4, `+options+`}}`).do(shot).until(3).do(shot)
		p.wantNear("health with "+options, p.get("gus").Health, want, 0)
	}
}

func TestOnTheBoundaryIsInside(t *testing.T) {
	for x, want := range map[string]int{"10": 0, "10.001": 1} {
		p := stage(t, `  - {id: gus, archetype: guard, at: [`+x+`, 0], leash: {radius: 10, home: [0, 0]}}
  - {id: thief, archetype: thief, at: [11, 0]}`).until(2)
		p.happened(want, "gus", scenes.LeashBroken)
	}
}

func TestKitingNeverDragsAnAgentPastItsLeash(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: guard, leash: 6}
  - {id: sniper, archetype: thief, at: [8, 0]}`)
	p.each = func() {
		if p.wantAt("gus", 0, 0, 6.15); p.Tick()%30 == 0 {
			p.do(shot)
		}
	}
	breaks, returns := p.until(30).events("gus", scenes.LeashBroken), p.events("gus", scenes.Returned)
	if len(breaks) < 4 || len(breaks) > len(returns)+1 {
		t.Errorf("it breaks off %d times and gets home %d times", len(breaks), len(returns))
	}
	p.happened(0, "sniper", scenes.Damaged)
}

func TestLeashHoldsOnlyHunts(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: guard, leash: 2, patrol: [[9, 0]]}`).until(6)
	p.wantAt("gus", 9, 0, 0.06)
	p.do("teleport: {object: gus, to: [20, 0]}").do("set: {gus.leash.radius: 3}").do("respawn: gus").until(7)
	if p.happened(0, "gus", scenes.LeashBroken); p.get("gus").Leash.Home != (geom.Vec{}) {
		t.Errorf("home has moved to %v", p.get("gus").Leash.Home)
	}
}

func TestWalkHomeEndsWithNoPathOrOnTime(t *testing.T) {
	for want, command := range map[string]string{"no path": "close: door", "timed out": "set: {gus.leash.timeout: 1}"} {
		p := stage(t, room+`  - {id: gus, archetype: guard, at: [10, 0], leash: 8}
  - {id: sniper, archetype: thief, at: [-40, 0]}`).do("open: door").do(shot).until(4.3).do(command).until(5.5)
		if e := p.happened(1, "gus", scenes.Returned)[0]; e.Detail != want {
			t.Errorf("after %s the walk ends with %v", command, e)
		}
		p.do(shot).wantTier("gus", alert.Combat)
	}
}

func TestAgentThatIsShutOutFightsUntilThereIsAWayHome(t *testing.T) {
	p := stage(t, room+`  - {id: gus, archetype: guard, at: [10, 0], facing: 180, leash: 8}
  - {id: sniper, archetype: thief, at: [-4, 0]}`).do("open: door").do(shot).until(4).do("close: door").until(12)
	p.happened(1, "gus", scenes.LeashBroken)
	p.wantMode("gus", behavior.Attacking)
	p.do("open: door").until(13.1).happened(2, "gus", scenes.LeashBroken)
	p.until(22).wantAt("gus", 10, 0, 0.06)
}
