package sandbox_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

func investigators(p *play) (ids []string) {
	for _, e := range p.log {
		if e.Kind == event.ModeChanged && e.Detail == "investigate" && !slices.Contains(ids, e.Object) {
			ids = append(ids, e.Object)
		}
	}
	return ids
}

func TestABodyIsNoticedOnceAndOneOfTheGroupGoesToLook(t *testing.T) {
	for _, together := range []string{"facing: 0", "party: b", "pack: watch", "shout: {tier: suspicious}, sensors: {ears: {type: auditory}}"} {
		t.Run(together, func(t *testing.T) {
			p := stage(t, fmt.Sprintf(`  - {id: a, archetype: guard, at: [0, 2], notices: [bodies], %s}
  - {id: b, archetype: guard, at: [1, 0], notices: [bodies], %[1]s}
  - {id: c, archetype: guard, at: [0, -2], notices: [bodies], %[1]s}
  - {id: blind, archetype: guard, at: [0, 5]}
  - {id: victim, archetype: walker, at: [9, 0], health: 5, corpse: true}
script: [{at: 1, damage: {object: victim}}]`, together))
			nearest := 99.0
			p.each = func() { nearest = min(nearest, p.get("b").At.Dist(geom.V(9, 0))) }
			p.until(1.2).wantTier("b", alert.Alert)
			p.until(90)
			for _, id := range []string{"a", "b", "c"} {
				p.happened(1, id, event.Noticed)
				p.wantTier(id, alert.Unaware)
			}
			p.happened(0, "blind", event.Noticed)
			if went := investigators(p); !slices.Equal(went, []string{"b"}) || nearest > 1 {
				t.Errorf("%v went to look, and b came within %v m", went, nearest)
			}
		})
	}
}

func TestAnOpenDoorDoesNotTurnAGuardFromABody(t *testing.T) {
	for _, opened := range []float64{1, 2} { // with the death, and on his way
		p := stage(t, fmt.Sprintf(`  - {id: gus, archetype: guard, notices: [bodies, doors]}
  - {id: victim, archetype: walker, at: [9, 0], health: 5, corpse: true}
  - {id: door, archetype: wall, at: [7, 3], shape: {box: [0.2, 1]}, door: true}
script: [{at: 1, damage: {object: victim}}, {at: %v, open: door}]`, opened))
		p.until(5.6).wantAt("gus", 8.2, 0, 0.05) // at the body's edge
		p.happened(2, "gus", event.Noticed)
	}
}

func TestWhatIsNoEvidence(t *testing.T) {
	const room = `  - {id: gus, archetype: watcher, notices: [%s]}
  - {id: victim, archetype: body, at: [6, 0], health: 5, %s}
  - {id: other, %s}
script: [{at: 0, damage: {object: victim}}]`
	const friend, nothing = "team: guards, corpse: true", "at: [50, 0]"
	for name, c := range map[string][3]string{
		"no corpse is left": {"bodies", "team: guards", nothing},
		"an enemy's body":   {"bodies", "team: thieves, corpse: true", nothing},
		"only doors":        {"doors", friend, nothing},
		"in a bush":         {"bodies", friend, "at: [6, 0], shape: {circle: 1}, solid: false, hides: {crouching: true}"},
		"behind low cover":  {"bodies", friend, "archetype: wall, at: [4, 0], shape: {box: [0.3, 4]}, height: 0.6"},
		"an enemy in view":  {"bodies", friend, "archetype: thief, at: [3, 2]"},
	} {
		t.Run(name, func(t *testing.T) {
			stage(t, fmt.Sprintf(room, c[0], c[1], c[2])).until(3).happened(0, "gus", event.Noticed)
		})
	}
	stage(t, fmt.Sprintf(room, "bodies", friend, nothing)).until(3).happened(1, "gus", event.Noticed)
}

// twoRooms has a wall along x = 5, with a door at y = 0 and a gap at y = 12.
const twoRooms = `  - {id: south, archetype: wall, at: [5, -15.6], shape: {box: [0.3, 30]}}
  - {id: north, archetype: wall, at: [5, 6.1], shape: {box: [0.3, 11]}}
  - {id: door, archetype: wall, at: [5, 0], shape: {box: [0.2, 1.2]}, door: {%s}}
`

func TestADoorIsEvidenceUnlessAFriendMovedIt(t *testing.T) {
	const watch = "  - {id: gus, archetype: watcher, at: [0, 1], notices: [doors]}\n"
	p := stage(t, fmt.Sprintf(twoRooms, "")+watch+"script: [{at: 1, open: door}, {at: 20, close: door}, {at: 21, open: door}]")
	p.until(1.1).wantTier("gus", alert.Suspicious)
	p.until(20.9).wantTier("gus", alert.Unaware)
	p.happened(1, "gus", event.Noticed)
	p.until(22).happened(2, "gus", event.Noticed)

	stage(t, fmt.Sprintf(twoRooms, "open: true")+watch+"script: [{at: 1, close: door}]").until(2).happened(1, "gus", event.Noticed)
	for team, want := range map[string]int{"guards": 0, "visitors": 1} {
		p = stage(t, fmt.Sprintf(twoRooms, "")+watch+"  - {id: pal, archetype: walker, team: "+team+", at: [8, 0], opens_doors: true, patrol: [[2, -3]]}\n"+
			"attitudes: {guards: {visitors: neutral}}").until(8)
		p.happened(1, "door", event.Opened)
		p.happened(want, "gus", event.Noticed)
	}
}

func TestGuardsUseDoorsThatAreNotLocked(t *testing.T) {
	walk := func(door, guard string) (p *play, northmost float64) {
		p = stage(t, fmt.Sprintf(twoRooms, door)+"  - {id: gus, archetype: walker, at: [0, -2], patrol: [[10, 2]], "+guard+"}\n")
		p.each = func() { northmost = max(northmost, p.get("gus").At.Y) }
		p.until(18).wantAt("gus", 10, 2, 0.1)
		return p, northmost
	}
	p, north := walk("", "opens_doors: true")
	if opened := p.happened(1, "door", event.Opened)[0]; north > 3 || opened.Source != "gus" || opened.Time < 2 || !p.get("door").Open {
		t.Errorf("he goes as far as %v, and the door has %+v", north, opened)
	}
	if p, _ = walk("", "opens_doors: true, closes_doors: true"); p.happened(1, "door", event.Closed)[0].Source != "gus" {
		t.Error("somebody else closed it")
	}
	for door, guard := range map[string]string{"locked: true": "opens_doors: true", "": "opens_doors: false"} {
		if p, north = walk(door, guard); north < 11 || p.get("door").Open {
			t.Errorf("with {%s} and %s he goes no farther than %v", door, guard, north)
		}
	}
	// He does not open a door that he only walks along.
	stage(t, fmt.Sprintf(twoRooms, "")+"  - {id: gus, archetype: walker, at: [4.42, -4], opens_doors: true, patrol: [[4.42, 4]]}").until(6).happened(0, "door", event.Opened)
}

func TestTheLastOfAPartyClosesTheDoor(t *testing.T) {
	p := stage(t, fmt.Sprintf(twoRooms, "")+`  - {id: a, archetype: walker, at: [2, 0], opens_doors: true, closes_doors: true, patrol: [[14, 0]]}
  - {id: b, archetype: walker, opens_doors: true, party: {leader: a, formation: column}}
  - {id: c, archetype: walker, at: [-2, 0], opens_doors: true, party: {leader: a, formation: column}}`).until(15)
	p.happened(1, "door", event.Opened)
	p.happened(1, "door", event.Closed)
	p.wantAt("c", 10, 0, 0.3)
}

func TestLockingADoorTurnsAGuardAway(t *testing.T) {
	p := stage(t, fmt.Sprintf(twoRooms, "")+"  - {id: gus, archetype: walker, at: [-4, 0], opens_doors: true, patrol: [[10, 0]]}")
	p.until(1).do("set: {door.door.locked: true}").until(22).wantAt("gus", 10, 0, 0.1)
	p.happened(0, "door", event.Opened)
}

func TestAPlayerTakesDownAGuardAndHidesTheBody(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: guard, corpse: true}
  - {id: bush, at: [-6, 0], shape: {circle: 1.2}, solid: false, hides: {}}
  - {id: relief, archetype: watcher, at: [-3, 6], facing: -90, notices: [bodies], present: false}
  - {id: thief, archetype: thief, at: [-3, 0], speed: 2}`).until(1)
	if e := p.do("take_down: {object: thief, target: gus}").Events(); len(e) != 1 || !strings.Contains(e[0].Detail, "out of reach") {
		t.Fatalf("from 3 m: %v", e)
	}
	if err := p.Apply(scenes.Command{Drag: &scenes.Action{Object: "thief", Target: "gus"}}); err == nil {
		t.Fatal("the living can be dragged")
	}
	p.do("teleport: {object: thief, to: [-1, 0]}").do("take_down: {object: thief, target: gus}").until(2)
	if gus := p.get("gus"); gus.Present || !gus.Corpse || p.Frame().Physics().Solid(gus.Body) || !p.Frame().Physics().Has(gus.Body) {
		t.Fatalf("gus is %+v", gus.State)
	}
	p.do("drag: {object: thief, target: gus}").do("drive: {object: thief, direction: [-1, 0]}").until(7.5)
	p.wantAt("thief", -6.4, 0, 0.2) // at half of 2 m/s
	p.do("drop: thief").until(20).wantAt("gus", -6, 0, 0.2)
	p.do("respawn: relief").until(22).happened(0, "relief", event.Noticed)
	p.do("teleport: {object: gus, to: [-3, 0]}").until(23).happened(1, "relief", event.Noticed)
	if p.do("remove: gus").until(24); p.Frame().Physics().Has(p.get("gus").Body) {
		t.Error("a removed corpse is still there")
	}
}

func TestATakeDownFailsOnOneWhoSeesItComing(t *testing.T) {
	p := stage(t, "  - {id: gus, archetype: guard, alert: {time_to_detect: 9}}\n  - {id: thief, archetype: thief, at: [1, 0]}").until(0.2)
	p.do("take_down: {object: thief, target: gus}").until(0.3).wantTier("gus", alert.Combat)
	p.happened(0, "gus", event.Died)
}

func TestAPlayersAttackKeepsToItsRangeAndCooldown(t *testing.T) {
	p := stage(t, "  - {id: gus, archetype: body, health: 100}\n  - {id: thief, archetype: thief, at: [3, 0], attack: {damage: 7, range: 1}}")
	const strike = "attack: {object: thief, target: gus}"
	p.do(strike).until(1.1).do("teleport: {object: thief, to: [1.7, 0]}").do(strike).until(1.5).do(strike).until(2.2).do(strike).until(3)
	p.wantNear("his health", p.get("gus").Health, 86, 0)
}

func TestADraggedBodyNeverGoesIntoAWall(t *testing.T) {
	p := stage(t, `  - {id: wall, archetype: wall, at: [0, 1], shape: {box: [6, 0.2]}}
  - {id: gus, archetype: walker, corpse: true}
  - {id: thief, archetype: thief, at: [0.9, 0], speed: 4}
script:
  - {at: 0.1, take_down: {object: thief, target: gus}}
  - {at: 0.2, drag: {object: thief, target: gus}}
  - {at: 0.2, drive: {object: thief, direction: [1, 0.6]}}
  - {at: 2.2, drive: {object: thief, direction: [-1, 0.3]}}
  - {at: 2.8, drive: {object: thief, direction: [-1, -0.6]}}`)
	p.each = func() {
		if _, in := p.Frame().Physics().Nearest(p.get("gus").At, 0.1, physics2d.Filter{WallsOnly: true}); in {
			t.Fatalf("at %v s the body is at %v", p.now(), p.get("gus").At)
		}
	}
	p.until(4)
	if gus := p.get("gus").At; gus.Y < 1.2 || gus.Dist(p.get("thief").At) > 0.5 {
		t.Errorf("the body is at %v, and the thief at %v", gus, p.get("thief").At)
	}
}
