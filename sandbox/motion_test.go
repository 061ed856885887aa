package sandbox_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/scenes"
)

func TestPathIsStraightBetweenPointsAndHeldAtBothEnds(t *testing.T) {
	p := stage(t, `  - {id: a, archetype: thief, path: [[1, 0, 0], [3, 4, 0], [4, 4, 2]]}
  - {id: b, path: [[0, 0, 9, 170], [2, 0, 9, -170]]}`)
	p.until(1).wantAt("a", 0, 0, 0)
	p.wantFacing("b", 180) // the short way round
	p.until(2).wantAt("a", 2, 0, 1e-9)
	p.until(3.5).wantAt("a", 4, 1, 1e-9)
	p.until(9).wantAt("a", 4, 2, 1e-9)
	p.wantFacing("a", 90)
	p.wantFacing("b", -170)
}

func TestTurnModes(t *testing.T) {
	p := stage(t, `  - {id: follow, turn_speed: 90, path: [[0, 0, 0], [9, 0, 9]]}
  - {id: fixed, turn: fixed, facing: 30, path: [[0, 5, 0], [9, 5, 9]]}
  - {id: mirror, turn: mirror, path: [[0, 20, 0], [1, 21, 1], [2, 21, 2], [3, 20, 3], [4, 20, 4]],
     colliders: [{at: [1, 2], shape: {circle: 0.1}, layer: wall}]}`)
	p.until(0.5).wantFacing("follow", 45)
	p.until(1.5).wantFacing("follow", 90)
	p.wantFacing("fixed", 30)
	p.wantFacing("mirror", 0)
	p.until(2.05).wantFacing("mirror", 180)
	p.until(4).wantFacing("mirror", 180) // climbing straight up turns nobody round
	head := p.Frame().Physics().Bounds(p.get("mirror").Body).Center()
	p.wantNear("the mirrored collider's x", head.X, 19, 1e-6)
	p.wantNear("the mirrored collider's y", head.Y, 6, 1e-6)
}

func TestPanSweepsAndWaits(t *testing.T) {
	for _, body := range []string{"", "body: static,", "archetype: guard,"} {
		p := stage(t, `  - {id: cam, `+body+` facing: -30, pan: {from: -30, to: 30, speed: 30, wait: 1}}`)
		for _, want := range [][2]float64{{1, 0}, {2, 30}, {3, 30}, {4, 0}, {5, -30}, {6, -30}, {7, 0}} {
			p.until(want[0]).wantFacing("cam", want[1])
		}
		p.wantAt("cam", 0, 0, 0)
	}
}

func TestStaticAgentIsAlertedButNeverMoves(t *testing.T) {
	p := stage(t, `  - {id: turret, archetype: guard, body: static, patrol: [[5, 5]]}
  - {id: thief, archetype: thief, at: [4, 2]}`).until(3)
	p.wantTier("turret", alert.Combat)
	p.wantAt("turret", 0, 0, 0)
	p.wantFacing("turret", 0)
}

func TestTeleportAndDriveEndAPath(t *testing.T) {
	const objects = `  - {id: thief, archetype: thief, path: [[0, 0, 0], [10, 0, 10]]}
  - {id: curtain, archetype: wall, at: [1.5, 0], shape: {box: [0.2, 20]}, solid: false}
  - {id: wall, archetype: wall, shape: {polyline: [[3, -10], [3, 10]]}}`
	p := stage(t, objects).until(1).do("teleport: {object: thief, to: [-5, 0], facing: 10}")
	p.wantAt("thief", -5, 0, 0)
	p.until(3).wantAt("thief", -5, 0, 0)
	p.wantFacing("thief", 10)

	p = stage(t, objects).until(1).do("drive: {object: thief, direction: [1, 0]}")
	p.until(5).wantAt("thief", 2.6, 1, 0.05) // through what is not solid, and up to the wall
	p.do("release: thief").until(7).wantAt("thief", 2.6, 1, 0.05)
}

func TestStanceSetsThePace(t *testing.T) {
	p := stage(t, `  - {id: thief, archetype: thief, speed: 3}`).do("drive: {object: thief, direction: [1, 1]}")
	for stance, speed := range map[string]float64{"crouch": 1.5, "walk": 3, "run": 6} {
		p.do("stance: {object: thief, to: " + stance + "}").until(p.now() + 1)
		p.wantNear("the speed at a "+stance, p.get("thief").Velocity.Len(), speed, 0.01)
	}
}

func TestPatrolModes(t *testing.T) {
	for mode, want := range map[string][]int{"loop": {0, 1, 2, 0, 1, 2}, "ping-pong": {0, 1, 2, 1, 0, 1}, "once": {0, 1, 2}} {
		p := stage(t, `  - {id: gus, archetype: walker, sensors: {route: {type: waypoint, interval: 0}},
     patrol: {mode: `+mode+`, points: [[1, 0], [3, 0], [3, 2]]}}`)
		var visits []int
		p.each = func() {
			if r := p.get("gus").Mind.Round; r.Arrived && (len(visits) == 0 || visits[len(visits)-1] != r.Index) {
				visits = append(visits, r.Index)
			}
		}
		if p.until(9); !slices.Equal(visits[:min(len(visits), 6)], want) {
			t.Errorf("%s visits %v, want %v", mode, visits, want)
		}
		if mode == "once" {
			p.wantKey("gus", "route.arrived", "true")
			p.wantKey("gus", "route.position", "[3, 2]")
		}
	}
}

func TestPatrolWaitsAndLooks(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: walker, patrol: [{at: [2, 0], wait: 3, look: 90}, [-9, 0]]}`)
	p.until(4).wantAt("gus", 2, 0, 0.06)
	p.wantFacing("gus", 90)
	p.until(5.2).wantAt("gus", 0, 0, 0.3)
}

func TestDistractionCountsTowardAWait(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: listener, speed: 2, patrol: [{at: [0, 0], wait: 3}, [20, 0]]}`)
	p.until(1).do("noise: {position: [0, 7], radius: 8}").until(3.9).wantFacing("gus", 90)
	p.until(5).wantAt("gus", 2, 0, 0.2)
}

func TestUnreachablePatrolPointIsReportedAndPassedOver(t *testing.T) {
	p := stage(t, `  - {id: cell, archetype: wall, at: [20, 0], shape: {polyline: [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]}}
  - {id: gus, archetype: walker, patrol: {mode: once, points: [[20, 0], [20, 1.9]]}}`).until(13)
	if e := p.happened(1, "gus", scenes.Unreachable)[0]; e.Position.X != 20 || e.Position.Y != 0 {
		t.Errorf("it reports %v", e)
	}
	p.wantAt("gus", 20, 1.9, 0.06)
}

// room is sealed but for a door in its west wall at (5, 0).
const room = `  - {id: room, archetype: wall, shape: {polyline: [[5, 1], [5, 5], [15, 5], [15, -5], [5, -5], [5, -1]]}}
  - {id: door, archetype: wall, at: [5, 0], shape: {box: [0.2, 2]}, door: {open: false}}
`

func TestDoorChangesSightSoundAndPaths(t *testing.T) {
	p := stage(t, room+`  - {id: eye, archetype: watcher, at: [2, 0]}
  - {id: ear, archetype: listener, at: [3, 4]}
  - {id: thief, archetype: thief, at: [8, 0]}
  - {id: gus, archetype: walker, at: [0, -3], patrol: [[12, -3]]}`)
	const bell = "noise: {position: [7, 0], radius: 20}"
	p.do(bell).until(1).wantAt("gus", 0, -3, 0)
	p.wantNear("sight through the door", p.seen("eye", "thief"), 0, 0)
	p.do("open: door").do(bell).until(1.1)
	p.wantNear("sight through the doorway", p.seen("eye", "thief"), 1, 0)
	heard := p.happened(2, "ear", scenes.Heard)
	p.wantNear("the noise through the wall", heard[0].Amount, (1-math.Sqrt(32)/20)/2, 1e-6)
	p.wantNear("the noise round the jamb", heard[1].Amount, 1-(math.Sqrt(5)+math.Sqrt(13))/20, 0.005)
	p.until(10).wantAt("gus", 12, -3, 0.06)
	p.do("toggle: door").until(10.1)
	p.wantNear("sight once it has closed", p.seen("eye", "thief"), 0, 0)
}

func TestDoorWaitsForItsDoorwayToEmpty(t *testing.T) {
	p := stage(t, room+`  - {id: thief, archetype: thief, at: [3, 0], speed: 2}`).do("open: door").do("teleport: {object: thief, to: [5, 0]}")
	p.do("close: door").until(1).happened(0, "door", scenes.Closed)
	p.do("drive: {object: thief, direction: [1, 0]}").until(2).happened(1, "door", scenes.Closed)
	p.wantAt("thief", 7, 0, 0.1)
}

func TestWalkersPassEachOtherWithOrWithoutALayer(t *testing.T) {
	for _, layer := range []string{"layer: character,", ""} {
		const walker = "  - {id: %s, %s shape: {circle: 0.4}, speed: 2, at: [%d, 0], patrol: [[%d, 0]]}\n"
		p := stage(t, fmt.Sprintf(walker, "a", layer, -5, 5)+fmt.Sprintf(walker, "b", layer, 5, -5))
		nearest := math.Inf(1)
		p.each = func() { nearest = min(nearest, p.get("a").At.Dist(p.get("b").At)) }
		p.until(6).wantAt("a", 5, 0, 0.06)
		if p.wantAt("b", -5, 0, 0.06); nearest < 0.82 {
			t.Errorf("with %q they bump: %.3f m apart", layer, nearest)
		}
	}
}

func TestBodyPutInACrackComesOut(t *testing.T) {
	p := stage(t, `  - {id: left, archetype: wall, shape: {polyline: [[-0.1, -5], [-0.1, 5]]}}
  - {id: right, archetype: wall, at: [1.1, 0], shape: {box: [2, 10]}}
  - {id: gus, archetype: walker, patrol: [[-4, 0]]}`)
	p.until(4).wantAt("gus", -4, 0, 0.06)
}

func TestNobodyJittersAtAGoal(t *testing.T) {
	p := stage(t, `  - {id: pillar, archetype: wall, at: [5, 9], shape: {box: [2, 2]}}
  - {id: alone, archetype: walker, at: [0, -9], patrol: [[5, -9]]}
  - {id: buried, archetype: walker, at: [0, 9], patrol: [[4.5, 9]]}
  - {id: rival-1, archetype: walker, at: [0, 1], patrol: [[5, 0]]}
  - {id: rival-2, archetype: walker, at: [0, -1], patrol: [[5, 0]]}
  - {id: rival-3, archetype: walker, at: [9, 0], patrol: [[5, 0]]}`).until(8)
	wantStill(p, 12)
}

// wantStill plays on to a time, and fails if anybody moves or turns at all.
func wantStill(p *play, until float64) {
	p.t.Helper()
	poses := map[string][3]float64{}
	p.each = func() {
		for o := range p.Frame().Actors() {
			pose := [3]float64{o.At.X, o.At.Y, o.Facing}
			if was, ok := poses[o.Spec.ID]; ok && was != pose {
				p.t.Fatalf("at %.2f s %s stirs from %v to %v", p.now(), o.Spec.ID, was, pose)
			}
			poses[o.Spec.ID] = pose
		}
	}
	p.until(until)
	p.each = nil
}

func (p *play) modes(id string) (words []string) {
	for _, e := range p.events(id, scenes.ModeChanged) {
		words = append(words, e.Detail)
	}
	return words
}

func (p *play) wantMode(id string, want behavior.Mode) {
	p.t.Helper()
	if got := p.get(id).Mind.Mode; got != want {
		p.t.Errorf("at %.2f s %s's mode is %v, want %v", p.now(), id, got, want)
	}
}
