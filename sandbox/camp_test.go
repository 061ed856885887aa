package sandbox_test

import (
	"fmt"
	"strings"
	"testing"

	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/physics2d/geom"
)

const ogre = "  - {id: ogre, archetype: guard, sensors: {eyes: {fov: 360, range: 12}}, %s}\n"

func (p *play) wantTarget(id, want string) {
	p.t.Helper()
	if got := p.Frame().Name(p.get(id).Target); got != want {
		p.t.Errorf("at %.2f s %s targets %q, want %q; its table is %v", p.now(), id, got, want, p.get(id).Threat)
	}
}

func (p *play) threatOf(id, enemy string) float64 {
	o := p.get(id)
	if e := o.Threat.Find(p.get(enemy).Entity()); e != nil {
		return o.Spec.Threat.Of(*e, p.Tick())
	}
	return 0
}

func TestBeingInViewEarnsABoundedAmountAndDamageCountsBeyondIt(t *testing.T) {
	for _, bystanders := range []int{1, 40} { // forty fill the table
		var crowd strings.Builder
		for i := range bystanders {
			at := geom.Dir(float64(i) * 9).Scale(8)
			fmt.Fprintf(&crowd, "  - {id: by%02d, archetype: thief, at: [%.2f, %.2f]}\n", i, at.X, at.Y)
		}
		p := stage(t, fmt.Sprintf(ogre, "speed: 0")+crowd.String()+"  - {id: mage, archetype: thief, at: [30, 0]}").until(40)
		p.wantNear("a bystander's threat", p.threatOf("ogre", "by00"), 100, 1e-9)
		p.do("damage: {object: ogre, amount: 30, source: mage}").do("damage: {object: ogre, amount: 30, source: mage}").until(40.1)
		p.wantTarget("ogre", "mage")
	}
}

func TestARivalTakesOverOnlyPastTheMargin(t *testing.T) {
	p := stage(t, fmt.Sprintf(ogre, "speed: 0, threat: {perception: 0, decay: 0, damage: 1, switch_margin: 0.3}")+
		"  - {id: tank, archetype: thief, at: [3, 0], threat_factor: 2}\n  - {id: mage, archetype: thief, at: [-3, 0]}")
	p.do("damage: {object: ogre, amount: 50, source: tank}").do("damage: {object: ogre, amount: 129, source: mage}").until(1).wantTarget("ogre", "tank")
	p.do("damage: {object: ogre, amount: 2, source: mage}").until(2).wantTarget("ogre", "mage")
}

func TestDamageOutlastsAColdTrail(t *testing.T) {
	p := stage(t, fmt.Sprintf(ogre, "attack: {damage: 0}")+"  - {id: tank, archetype: thief, at: [2, 0]}\n  - {id: mage, archetype: thief, at: [5, 2]}").until(1)
	p.do("damage: {object: ogre, amount: 200, source: mage}").do("teleport: {object: mage, to: [40, 0]}").until(9).wantTarget("ogre", "tank")
	p.wantNear("what is left of the mage's threat", p.threatOf("ogre", "mage"), 400-2*8, 4)
	p.do("teleport: {object: mage, to: [5, 2]}").until(9.1).wantTarget("ogre", "mage")

	// An enemy whose trail is cold does not keep him in combat.
	p.do("teleport: {object: mage, to: [40, 0]}").until(14).wantTarget("ogre", "tank")
	p.do("set: {tank.health: 1}").do("damage: {object: tank, amount: 1}").until(14.1).wantTier("ogre", alert.Unaware)
}

func TestAnAttackerBehindAWallIsLookedForBeforeHeIsDropped(t *testing.T) {
	p := stage(t, fmt.Sprintf(ogre, "attack: {damage: 0}")+`  - {id: tank, archetype: thief, at: [1.2, 0]}
  - {id: mage, archetype: thief, at: [-2, 0]}
  - {id: screen, at: [-1, 0], shape: {box: [0.3, 5]}, layer: wall}`).until(1)
	p.do("damage: {object: ogre, amount: 200, source: mage}")
	p.each = func() { p.wantTarget("ogre", "mage") }
	p.until(6).wantAt("ogre", -2, 0, 1.5)
}

func TestOneOnAPathOpensAndClosesDoorsThatAreNotLocked(t *testing.T) {
	p := stage(t, `  - {id: spy, archetype: thief, opens_doors: true, closes_doors: true, path: [[0, 0, 0], [8, 8, 0]]}
  - {id: near, at: [2, 0], shape: {box: [0.2, 2]}, layer: wall, door: true}
  - {id: aside, at: [4, 1.41], shape: {box: [0.2, 2]}, layer: wall, door: true}
  - {id: vault, at: [6, 0], shape: {box: [0.2, 2]}, layer: wall, door: {locked: true}}`)
	for _, step := range []struct {
		at   float64
		door string
		open bool
	}{{1.4, "near", false}, {1.6, "near", true}, {3.1, "near", false}, {4, "aside", false}, {6, "vault", false}} {
		if got := p.until(step.at).get(step.door).Open; got != step.open {
			t.Errorf("at %v s %s is open: %v", step.at, step.door, got)
		}
	}
}

func TestHealingEarnsThreatOnlyFromThoseWhoFightTheHealed(t *testing.T) {
	p := stage(t, fmt.Sprintf(ogre, "threat: {perception: 0.01, decay: 0, healing: 0.5}")+`  - {id: idle, archetype: guard, at: [0, 50]}
  - {id: tank, archetype: thief, at: [1, 0], health: 100}
  - {id: healer, archetype: thief, at: [20, 0], threat_factor: 0.8}`).until(3.5)
	p.wantNear("the tank's health", p.get("tank").Health, 70, 0)
	p.do("heal: {object: tank, amount: 500, source: healer}")
	p.wantNear("the tank's health", p.get("tank").Health, 100, 0)
	p.wantNear("the healer's threat", p.threatOf("ogre", "healer"), 30*0.5*0.8, 1e-9)
	p.until(16).wantAt("ogre", 19, 0, 1)
	p.wantTier("idle", alert.Unaware)
}

func TestATauntHoldsForItsTimeAndLeavesTheTankOnTop(t *testing.T) {
	p := stage(t, fmt.Sprintf(ogre, "speed: 0")+"  - {id: tank, archetype: thief, at: [3, 0]}\n  - {id: mage, archetype: thief, at: [-3, 0]}")
	p.do("damage: {object: ogre, amount: 500, source: mage}").until(1).do("taunt: {object: ogre, source: tank, for: 2}").wantTarget("ogre", "tank")
	p.until(5).wantTarget("ogre", "tank")
	p.do("taunt: {object: ogre, source: tank, for: 2}").do("damage: {object: ogre, amount: 500, source: mage}").until(6.9).wantTarget("ogre", "tank")
	p.until(7.1).wantTarget("ogre", "mage")
}

func TestAKnockbackStopsAtAWallAndLeavesThePost(t *testing.T) {
	for shape, stop := range map[string]float64{"{circle: 0.4}": 4.55, "{box: [1.2, 0.4]}": 4.35} {
		p := stage(t, "  - {id: wall, archetype: wall, at: [5, 0], shape: {box: [0.1, 9]}}\n  - {id: gus, archetype: guard, turn: fixed, shape: "+shape+"}").until(1)
		p.do("push: {object: gus, by: [-2, 1]}").wantAt("gus", -2, 1, 1e-3)
		p.do("push: {object: gus, by: [40, 0]}").wantAt("gus", stop, 1, 0.03)
		p.until(6).wantAt("gus", 0, 0, 0.1)
	}
}

const pen = "  - {id: pen, layer: glass, at: [7, 0], shape: {polyline: [[-2, -2], [2, -2], [2, 2], [-2, 2], [-2, -2]]}, door: {}}\n"

func TestATargetOutOfReachYieldsToOneInReach(t *testing.T) {
	for name, refuge := range map[string]string{"a pen": pen, "a pillar": "  - {id: pen, layer: glass, at: [7, 0], shape: {circle: 2}, door: {}}\n"} {
		t.Run(name, func(t *testing.T) {
			p := stage(t, fmt.Sprintf(ogre, "facing: 0")+refuge+"  - {id: archer, archetype: thief, at: [7, 0]}\n  - {id: squire, archetype: thief, at: [-3, 0]}")
			p.do("damage: {object: ogre, amount: 500, source: archer}").until(12).wantTarget("ogre", "squire")
			p.happened(3, "ogre", event.TargetChanged) // the squire in view, the archer, and the squire for good
			p.do("open: pen").until(13.1).wantTarget("ogre", "archer")
		})
	}
}

func TestALeashGivesUpOnlyWithNoWayToTheTarget(t *testing.T) {
	for attack, breaks := range map[string]bool{"attack: {range: 0.5}": true, "attack: {range: 9}": false} {
		low := strings.Replace(pen, "door: {}", "height: 1", 1)
		p := stage(t, fmt.Sprintf(ogre, "leash: {radius: 30, give_up_after: 3}, "+attack)+low+"  - {id: archer, archetype: thief, at: [7, 0]}").until(5)
		if got := p.events("ogre", event.LeashBroken); (len(got) == 1) != breaks || (breaks && got[0].Time < 3.5) {
			t.Errorf("with %s: %v", attack, got)
		}
	}
}

func TestALeashAnchoredAtEngagementMeasuresFromWhereTheFightBegan(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: guard, sensors: {eyes: {range: 5}}, leash: {radius: 6, anchor: engagement}, patrol: [[60, 0]]}
  - {id: thief, archetype: thief, path: [[0, 30, 1], [14, 30, 1], [24, 30, 19]]}`).until(30)
	broke := p.happened(1, "gus", event.LeashBroken)[0]
	p.wantNear("its distance", broke.Amount, 6, 0.1)
	if broke.Position.X < 25 || p.happened(1, "gus", event.Returned)[0].Time > broke.Time+4 {
		t.Errorf("he breaks off at %v, and is back at %v", broke.Position, p.events("gus", event.Returned))
	}
	p.until(47).wantAt("gus", 60, 0, 0.5)
}

func TestAPackSharesAggroAndBreaksOffTogetherWithNoFormation(t *testing.T) {
	p := stage(t, `  - {id: a, archetype: guard, pack: wolves, leash: 6}
  - {id: b, archetype: guard, pack: wolves, leash: 40, at: [-9, 4], facing: 180}
  - {id: loner, archetype: guard, at: [-9, -4], facing: 180}
  - {id: thief, archetype: thief, path: [[0, 40, 0], [2, 40, 0], [2.01, 4, 0], [4, 4, 0], [20, 36, 0]]}`).until(2)
	p.wantAt("b", -9, 4, 1e-6)
	p.until(3.5).wantTier("b", alert.Combat)
	p.wantTier("loner", alert.Unaware)
	if e := p.until(25).happened(1, "b", event.LeashBroken)[0]; e.Source != "a" {
		t.Errorf("got %v", e)
	}
	p.wantAt("b", -9, 4, 0.1)
}

func TestABuffOutlastsTheSlotByItsGrace(t *testing.T) {
	p := stage(t, `  - {id: lead, archetype: walker, buff: {grace: 1}}
  - {id: pal, archetype: walker, at: [-2, 0], party: {leader: lead, formation: column}}`).until(1)
	p.do("push: {object: pal, by: [-3, 0]}").until(4).happened(0, "pal", event.Unbuffed)
	p.do("push: {object: pal, by: [-30, 0]}").until(6)
	p.wantNear("the end of the buff", p.happened(1, "pal", event.Unbuffed)[0].Time, 5, 0.02)
}

func TestNobodySearchesForAnEnemyWhomHeKnowsToBeDead(t *testing.T) {
	const hunters = `  - {id: a, archetype: guard, sensors: {eyes: {interval: 0.5}, ears: {type: auditory}}, shout: {every: 0.1}, behavior: {investigate_at: suspicious}}
  - {id: b, archetype: guard, at: [0, 1], sensors: {ears: {type: auditory}}, shout: {every: 0.1}}
  - {id: c, archetype: guard, at: [-3, 0], sensors: {eyes: {range: 0}}, party: a}
  - {id: thief, archetype: thief, at: [5, 0], health: 25, corpse: true}
`
	for _, end := range []string{"", "script: [{at: 1.5, damage: {object: thief, amount: 99}}]"} {
		p := stage(t, hunters+end).until(12)
		died := p.happened(1, "thief", event.Died)[0]
		for _, e := range p.log {
			if e.Tick > died.Tick && (e.Kind == event.AlertChanged || e.Detail == "search") {
				t.Errorf("%.2f s after the death, %v", e.Time-died.Time, e)
			}
		}
		p.wantAt("a", 0, 0, 0.1)
	}
	// One who did not see it happen goes on looking, and one with another enemy goes for that one.
	p := stage(t, "  - {id: a, archetype: guard}\n  - {id: thief, archetype: thief, at: [9, 0], health: 5}").until(1.2)
	p.do("teleport: {object: thief, to: [50, 0]}").until(1.5).do("damage: {object: thief}").until(4).wantTier("a", alert.Combat)
	p = stage(t, fmt.Sprintf(ogre, "facing: 0")+"  - {id: t1, archetype: thief, at: [2, 0], health: 5}\n  - {id: t2, archetype: thief, at: [-9, 0]}").until(3)
	p.wantTier("ogre", alert.Combat)
	p.wantTarget("ogre", "t2")
}

func TestALeashedAgentThatWasMovedStaysHomeOnceItIsBack(t *testing.T) {
	for _, move := range []string{"teleport: {object: ogre, to: [16, 0]}", "teleport: {object: ogre, to: [5, 0]}", "set: {ogre.at: [5, 1]}"} {
		p := stage(t, fmt.Sprintf(ogre, "leash: 8")+"  - {id: thief, archetype: thief, at: [14, 3]}").until(1).do(move).until(5).do("remove: thief").until(30)
		p.happened(1, "ogre", event.Returned)
		p.wantAt("ogre", 0, 0, 0.1)
	}
}
