package sandbox_test

import (
	"fmt"
	"math"
	"testing"

	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/physics2d"
	"sightline/scenes"
)

var (
	formations = []string{"line", "wedge", "circle", "column"}
	followers  = []string{"m1", "m2", "m3", "m4"}
)

// squad returns a leader called gus at the origin and four followers behind him.
func squad(leader, party string) string {
	text := "  - {id: gus, archetype: guard, " + leader + "}\n"
	for i, id := range followers {
		text += fmt.Sprintf("  - {id: %s, archetype: guard, at: [-2, %d], party: {leader: gus, %s}}\n", id, 3-2*i, party)
	}
	return text
}

func (p *play) wantFormed(within float64) {
	p.t.Helper()
	for _, id := range followers {
		o := p.get(id)
		if leader, ok := p.Frame().Object(o.Party.Leader.Body()); ok && o.Party.Rank > 0 {
			slot := leader.At.Add(o.Spec.Party.Offset(o.Party.Rank, 4).Rotate(leader.Facing))
			p.wantAt(id, slot.X, slot.Y, within)
		}
	}
}

func TestFollowersMarchSmoothlyAndStandStill(t *testing.T) {
	for _, formation := range formations {
		p := stage(t, squad("patrol: [[40, 0]]", "formation: "+formation)).until(8)
		p.each = func() {
			p.wantFormed(0.1)
			for _, id := range followers {
				p.wantNear(id+"'s speed in a "+formation, p.get(id).Velocity.Len(), 2, 0.05)
			}
		}
		p.until(18).each = nil
		p.until(22).wantFormed(0.1)
		wantStill(p, 25)
	}
}

func TestReversalSwingsSlotsRoundTheLeader(t *testing.T) {
	for _, formation := range formations {
		p := stage(t, squad("patrol: {mode: once, points: [[16, 0], [-20, 0]]}", "formation: "+formation)).until(7)
		p.each = func() {
			gus := p.get("gus")
			for i, id := range followers {
				o := p.get(id)
				p.wantNear(id+"'s slot's distance", o.Party.Slot.Dist(gus.At), o.Spec.Party.Offset(i+1, 4).Len(), 1e-3)
				if gap := o.At.Dist(gus.At); gap < 0.79 {
					t.Fatalf("in a %s %s is %.2f m from the leader at %.2f s", formation, id, gap, p.now())
				}
			}
		}
		p.until(20).wantFormed(0.1)
		p.wantAt("gus", -7.6, 0, 0.5)
	}
}

func TestPartySqueezesThroughADoorAndReforms(t *testing.T) {
	for _, formation := range formations {
		p := stage(t, squad("patrol: [[30, 0]]", "spacing: 2, formation: "+formation)+
			`  - {id: wall, archetype: wall, at: [12, 0], colliders: [{at: [0, 50.75], shape: {box: [1, 100]}}, {at: [0, -50.75], shape: {box: [1, 100]}}]}`)
		p.each = func() {
			for _, id := range followers {
				if _, sunk := p.Frame().Physics().Nearest(p.get(id).At, 0.38, physics2d.Filter{WallsOnly: true}); sunk {
					t.Fatalf("in a %s %s is in the wall at %.2f s", formation, id, p.now())
				}
			}
		}
		p.until(19).wantAt("gus", 30, 0, 0.06)
		p.wantFormed(0.15)
	}
}

func TestPartyFormsRoundALeaderThatNeverMoves(t *testing.T) {
	for _, formation := range formations {
		stage(t, squad("body: static, facing: 90", "formation: "+formation)).until(8).wantFormed(0.1)
	}
}

func TestSnapPlacesMembersAtTheNearestFreePoint(t *testing.T) {
	p := stage(t, squad("patrol: [[9, 0]]", "formation: line, snap: true")+
		`  - {id: wall, archetype: wall, at: [9, 4.5], shape: {box: [4, 1]}}`)
	p.each = func() { p.wantFormed(1e-3) }
	p.until(2).each = nil
	p.until(6).wantAt("m3", 9, 3.6, 0.08)
	p.wantAt("m4", 9, -4, 0.06)
}

func TestPackAggrosAndBreaksOffTogether(t *testing.T) {
	p := stage(t, squad("leash: 8", "formation: wedge")+sniper).until(4)
	p.do("damage: {object: m4, source: sniper}").until(4.1)
	for _, id := range append([]string{"gus"}, followers...) {
		if p.wantMode(id, behavior.Chasing); p.Frame().Name(p.get(id).Target) != "sniper" || !p.get(id).Leash.Home.IsZero() {
			t.Errorf("%s is %+v", id, p.get(id).State)
		}
	}
	broke := p.until(9).happened(1, "gus", scenes.LeashBroken)[0]
	for _, id := range followers {
		p.wantNear(id+"'s breaking off", p.happened(1, id, scenes.LeashBroken)[0].Time, broke.Time, 0)
		p.wantMode(id, behavior.Returning)
	}
	p.until(15).wantFormed(0.1)
	p.wantAt("gus", 0, 0, 0.1)
	wantStill(p, 17)
}

func TestPartyStaysInCombatNoLongerThanOneAgent(t *testing.T) {
	p := stage(t, squad("sensors: {ears: {type: auditory, interval: 0}}", "formation: wedge")).do("damage: {object: gus}")
	p.each = func() { p.do("noise: {position: [3, 0], radius: 30}") }
	p.until(8.1).wantTier("gus", alert.Alert)
	p.wantTier("m1", alert.Alert)
	p.each = nil
	p.until(8.2+8).wantTier("m1", alert.Unaware)
	p.happened(4, "gus", scenes.AlertChanged)
}

func TestBuffGoesByFormationAndNearnessToTheSlot(t *testing.T) {
	const buff = "buff: {radius: 1, defence: 2, wedge: {damage: 3}}"
	taken := func(p *play) float64 {
		blows := p.do("damage: {object: m1, amount: 10}").until(p.now()+0.02).events("m1", scenes.Damaged)
		return blows[len(blows)-1].Amount
	}
	p := stage(t, squad(buff, "formation: line")).until(5)
	p.wantNear("damage taken in a line", taken(p), 5, 0)
	p.do("teleport: {object: m1, to: [0, 3.1]}").until(5.04)
	p.wantNear("damage taken out of place", taken(p), 10, 0)

	p = stage(t, squad(buff, "formation: wedge")+"  - {id: thief, archetype: thief, at: [-99, 0]}").do("set: {guard.attack.range: 9}").until(5)
	p.do("teleport: {object: thief, to: [5, 0]}").do("damage: {object: gus, source: thief}").until(5.5)
	p.wantNear("damage dealt in a wedge", p.happened(1, "m1", scenes.Attacked)[0].Amount, 30, 0)
	p.wantNear("the leader's own damage", p.happened(1, "gus", scenes.Attacked)[0].Amount, 10, 0)
	p.wantNear("damage taken in a wedge", taken(p), 10, 0)
}

func TestNextMemberLeadsAndCarriesOnThePatrol(t *testing.T) {
	p := stage(t, squad("health: 1, patrol: {mode: once, points: [[4, 0], [30, 0]]}", "formation: column")).until(6)
	from := p.get("m1").At.X
	p.do("damage: {object: gus}").each = func() {
		if x := p.get("m1").At.X; x < from-0.1 {
			t.Fatalf("the new leader turns back to %v", x)
		}
	}
	p.until(20).happened(1, "m1", scenes.LeaderChanged)
	for i, id := range followers {
		p.wantAt(id, 30-2*float64(i), 0, 0.15)
	}
	p.each = nil
	p.do("respawn: gus").until(45).wantFormed(0.15)
	if m1 := p.get("m1"); m1.Party.Rank != 1 || math.Abs(m1.At.X-28) > 0.2 {
		t.Errorf("with gus back, m1 has rank %d at %v", m1.Party.Rank, m1.At)
	}
}

func TestPartyBacksOutOfADeadEnd(t *testing.T) {
	for end, walls := range map[string]string{
		"[13, 0]":   "[2, 0.5], [14, 0.5], [14, -0.5], [2, -0.5]",
		"[6.55, 5]": "[2, 0.55], [6, 0.55], [6, 6], [7.1, 6], [7.1, -0.55], [2, -0.55]",
	} {
		for _, formation := range formations {
			p := stage(t, squad("patrol: {mode: once, points: [{at: "+end+", wait: 3}, [-14, 0]]}", "formation: "+formation)+
				"  - {id: passage, archetype: wall, shape: {polyline: [[2, 8], "+walls+", [2, -8]]}}").until(40)
			p.wantAt("gus", -14, 0, 0.25)
			p.wantFormed(0.25)
		}
	}
}

func TestLeaderWhoTakesOverInAChaseGoesBackToThePartysPost(t *testing.T) {
	p := stage(t, sniper+squad("leash: 10", "formation: wedge")).do(shot).until(3).do("remove: gus").until(20)
	p.wantAt("m1", 0, 0, 0.1)
	p.wantFacing("m1", 0)
}
