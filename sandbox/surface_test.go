package sandbox_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/ai/nav"
	"sightline/ai/stealth"
	"sightline/internal/surface"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/internal/scenetest"
	"sightline/scenes"
)

// storeys opens a side view whose bodies are 1.6 m tall. The text that follows it starts with the objects.
const storeys = `sightline: 1
view: side
duration: 600
archetypes:
  body: {shape: {box: [0.6, 1.6]}, layer: character}
  thief: {extend: body, team: thieves, tags: [player]}
  walker: {extend: body, team: guards, speed: 3, jump: 1.5}
  listener: {extend: walker, behavior: {investigate_at: suspicious}, sensors: {ears: {type: auditory, range: 40, interval: 0}}}
  guard: {extend: walker, sensors: {eyes: {type: optical, range: 30, fov: 360, interval: 0, only: enemies}}}
objects:
`

// slab returns a wall from one corner to another.
func slab(id string, x0, y0, x1, y1 float64, more string) string {
	return fmt.Sprintf("  - {id: %s, layer: wall, at: [%v, %v], shape: {box: [%v, %v]}%s}\n", id, (x0+x1)/2, (y0+y1)/2, x1-x0, y1-y0, more)
}

// onFloors plays a side view, and fails if anybody rises with no floor, ladder or jump to raise him.
func onFloors(t *testing.T, objects string) *play {
	t.Helper()
	p := playScene(t, resolved(t, storeys+objects))
	p.each = func() {
		for o := range p.Frame().Actors() {
			if o.Foothold.Airborne && o.Velocity.Y > 0.01 && o.Foothold.Rise < -0.5 {
				t.Fatalf("%s glides at %v", o.Spec.ID, o.At)
			}
		}
	}
	return p
}

var twoRoofs = slab("west", -10, -1, 0, 0, "") + slab("east", 2, -1, 12, 0, "") + slab("loft", 6, 3.5, 9, 4, "")

const ladderToLoft = "  - {id: ladder, at: [9.5, 2], shape: {box: [1, 4]}, ladder: true}\n"

func TestPatrolJumpsAGapAndClimbsALadder(t *testing.T) {
	p := onFloors(t, twoRoofs+ladderToLoft+"  - {id: gus, archetype: walker, at: [-5, 3], patrol: {points: [[7, 4], [-5, 0]], wait: 2}}")
	p.until(8.5).wantAt("gus", 7, 4.8, 0.01)
	p.happened(1, "gus", event.Jumped)
	p.until(15.5).wantAt("gus", -5, 0.8, 0.01)
	p.happened(0, "gus", event.Unreachable)
}

func TestGuardSearchesBothWaysRoundANoiseAndGoesBack(t *testing.T) {
	p := onFloors(t, twoRoofs+"  - {id: gus, archetype: listener, at: [8, 0.8], alert: {hold: {suspicious: 14, alert: 14}}}")
	p.until(0.5).do("noise: {position: [-5, 0.1], radius: 40}")
	left, right, facings := math.Inf(1), math.Inf(-1), map[float64]bool{}
	for p.now() < 14 {
		if gus := p.until(p.now() + 0.1).get("gus"); gus.Mind.Mode == behavior.Searching {
			if left, right = min(left, gus.At.X), max(right, gus.At.X); gus.Velocity.IsZero() && right-left < 0.1 {
				facings[gus.Facing] = true
			}
		}
	}
	if left > -6 || right < -4 || len(facings) != 2 {
		t.Errorf("he searched from %v to %v, and at first faced %v", left, right, facings)
	}
	p.until(50).wantAt("gus", 8, 0.8, 0.06)
}

func TestGuardWithNoWayGoesNearAndItsLeashGivesUp(t *testing.T) {
	p := onFloors(t, slab("west", -10, -1, 0, 0, "")+slab("east", 5, -1, 12, 0, "")+slab("pit", -10, -5, 12, -4, "")+
		"  - {id: gus, archetype: guard, at: [-8, 0.8], leash: {radius: 50, give_up_after: 4}}\n  - {id: thief, archetype: thief, at: [6, 0.8]}")
	for p.get("gus").Walker.Status != nav.Unreachable && p.now() < 10 {
		p.until(p.now() + 0.02)
	}
	// He keeps out of the pit, which is no nearer and has no way back, and his middle stays over the roof.
	p.wantAt("gus", -0.03, 0.8, 0.03)
	p.wantFacing("gus", 0)
	stopped := p.now()
	broke := p.until(stopped+4.5).happened(1, "gus", event.LeashBroken)[0]
	if !strings.Contains(broke.Detail, "no way") || broke.Time < stopped+3.9 {
		t.Errorf("he stopped at %v s, and then: %v at %v s", stopped, broke, broke.Time)
	}
	p.do("remove: thief").until(stopped+10).wantAt("gus", -8, 0.8, 0.06)
}

func TestChaseCrossesFloorsAndEndsInAnAttack(t *testing.T) {
	p := onFloors(t, twoRoofs+ladderToLoft+"  - {id: gus, archetype: guard, at: [-9, 0.8]}\n  - {id: thief, archetype: thief, at: [6.3, 4.8]}")
	if p.until(15); len(p.events("gus", event.Attacked)) == 0 || p.get("gus").At.Y < 4.7 {
		t.Errorf("gus is at %v, and has not attacked", p.get("gus").At)
	}
}

func TestOneWhoFleesJumpsAway(t *testing.T) {
	p := onFloors(t, twoRoofs+"  - {id: gus, archetype: guard, at: [4, 0.8], behavior: {reaction: flee, flee_distance: 12}}\n  - {id: thief, archetype: thief, at: [7, 0.8]}")
	if gus := p.until(10).get("gus"); gus.At.X > -4.9 || !gus.Foothold.Grounded() {
		t.Errorf("gus is at %v", gus.At)
	}
}

func TestPartyFollowsInFileAcrossFloors(t *testing.T) {
	p := onFloors(t, twoRoofs+`  - {id: gus, archetype: walker, at: [-4, 0.8], patrol: [[10, 0]]}
  - {id: hana, archetype: walker, at: [-6, 0.8], party: {leader: gus, spacing: 1.5}}
  - {id: ivo, archetype: walker, at: [-7, 0.8], party: {leader: gus, spacing: 1.5}}`)
	p.until(9).wantAt("hana", 8.5, 0.8, 0.06)
	p.wantAt("ivo", 7, 0.8, 0.06)
	p.happened(1, "ivo", event.Jumped)
}

func TestDoorsInASideView(t *testing.T) {
	corridor := slab("floor", -10, -1, 10, 0, "") + slab("wall", -0.2, 2, 0.2, 6, "") + slab("door", -0.1, 0, 0.1, 2, ", door: true")
	p := onFloors(t, corridor+"  - {id: gus, archetype: walker, at: [-5, 0.8], patrol: [[5, 0]], opens_doors: true, closes_doors: true}")
	p.until(5).wantAt("gus", 5, 0.8, 0.01)
	p.happened(1, "door", event.Opened)
	p.happened(1, "door", event.Closed)

	p = onFloors(t, corridor+"  - {id: gus, archetype: walker, at: [-5, 0.8], patrol: [[5, 0]]}")
	p.until(3).wantAt("gus", -0.4, 0.8, 0.01)
	p.happened(1, "gus", event.Unreachable)
	p.do("open: door").until(6).wantAt("gus", 5, 0.8, 0.01)

	// A hatch is a floor, even to one who opens doors, until it is open.
	p = onFloors(t, slab("west", -10, -1, 0, 0, "")+slab("hatch", 0, -0.2, 4, 0, ", door: true")+slab("east", 4, -1, 10, 0, "")+
		"  - {id: gus, archetype: walker, at: [-5, 0.8], patrol: [[7, 0], [-5, 0]], opens_doors: true}")
	p.until(4).wantAt("gus", 7, 0.8, 0.1)
	p.do("open: hatch").until(6).wantAt("gus", 4, 0.8, 0.1)
}

func TestGuardGetsOverACrate(t *testing.T) {
	p := onFloors(t, slab("floor", -10, -1, 10, 0, "")+`  - {id: crate, at: [0, 0.5], shape: {box: [1.5, 1]}, body: dynamic}
  - {id: gus, archetype: walker, at: [-5, 0.8], patrol: [[5, 0]]}`)
	p.until(6).wantAt("gus", 5, 0.8, 0.01)
}

func TestOneWhoFliesGoesStraight(t *testing.T) {
	p := playScene(t, resolved(t, storeys+twoRoofs+"  - {id: bat, archetype: walker, flies: true, at: [-5, 3], patrol: [[4, 8]]}"))
	p.until(5).wantAt("bat", 4, 8, 0.06)
}

// The figure in the overlay must be the very width at which the guard stops jumping, and likewise for a height.
func TestObstacleGivesTheTrueLimit(t *testing.T) {
	obstacle := func(gap, rise float64) (found *surface.Obstacle, crosses bool) {
		p := onFloors(t, slab("west", -10, -1, 0, 0, "")+slab("east", gap, -1, 20, rise, "")+
			"  - {id: gus, archetype: walker, at: [-2, 0.8], patrol: [[9, 9]]}")
		m := p.Frame().Surfaces(p.get("gus"), stealth.Walk)
		here, _ := m.Locate(p.get("gus").At, false)
		for _, o := range m.Obstacles(m.Reachable(here), geom.Around(geom.Vec{}, 9)) {
			if o.From.X < 0.01 {
				found = &o
			}
		}
		return found, p.until(6).get("gus").At.X > 8
	}
	for _, rise := range []float64{0, 1, -0.7} {
		o, _ := obstacle(4.2, rise)
		if o == nil || o.Reason != surface.TooWide || math.Abs(o.Size-4.2) > 0.005 {
			t.Fatalf("a gap of 4.2 m to a floor at %v m is %+v", rise, o)
		}
		if rise == 0 && o.String() != "gap 4.2 m; he clears 2.5 m" {
			t.Errorf("it says %q", o)
		}
		for _, gap := range []float64{o.Limit - 0.03, o.Limit + 0.01} {
			if found, crosses := obstacle(gap, rise); crosses != (gap < o.Limit) || crosses != (found == nil) {
				t.Errorf("with a limit of %v m, at %v m he crosses: %v; the obstacle is %v", o.Limit, gap, crosses, found)
			}
		}
	}
	p := onFloors(t, slab("west", -10, -1, 10, 0, "")+slab("low", 0, 0.9, 2, 1, ", one_way: true")+slab("high", 0, 2.9, 2, 3, ", one_way: true")+
		"  - {id: gus, archetype: walker, at: [-2, 0.8]}")
	m := p.Frame().Surfaces(p.get("gus"), stealth.Walk)
	if got := fmt.Sprint(m.Obstacles(m.Reachable(0), geom.Around(geom.Vec{}, 9))); got != "[ledge 2 m; he jumps 1.5 m ledge 2 m; he jumps 1.5 m]" {
		t.Errorf("a ledge is measured from the highest floor under it, and not as %s", got)
	}
	if o, crosses := obstacle(0, 1.5); o != nil || !crosses {
		t.Errorf("a ledge as high as his jump is %v", o)
	}
	if o, crosses := obstacle(0, 1.52); o == nil || crosses || o.String() != "ledge 1.52 m; he jumps 1.5 m" {
		t.Errorf("a ledge just over his jump is %v", o)
	}
}

// busyPlatforms returns a random level in which guards patrol, follow, hear noises and chase, while a door moves.
func busyPlatforms(seed uint64) string {
	return scenetest.RandomPlatforms(seed) + slab("door", 11.9, 0, 12.1, 5, ", door: true") + `  - {id: gus, archetype: body, at: [3, 12.9], patrol: [[20, 3], [2, 9]], opens_doors: true, leash: 14,
     sensors: {eyes: {type: optical, range: 12, fov: 200}}}
  - {id: hana, archetype: body, at: [5, 12.9], party: gus}
  - {id: ivo, archetype: body, at: [21, 12.9], behavior: {investigate_at: suspicious}, sensors: {ears: {type: auditory, range: 40}}}
  - {id: thief, archetype: body, team: thieves, at: [15, 12.9], patrol: [[1, 1], [23, 6]]}
script:
  - {at: 1.5, noise: {position: [4, 6], radius: 40}}
  - {at: 3, toggle: door}
  - {at: 4.5, push: {object: ivo, by: [1, 0.5]}}
  - {at: 6, toggle: door}
`
}

func TestWaysAlongSurfacesSurviveSeeksPinsAndWorkers(t *testing.T) {
	const seconds = 9
	counts := map[scenes.EventKind]int{}
	for seed := range levelsToTry(4) {
		scene := resolved(t, busyPlatforms(seed))
		workersAgree(t, scene, seconds)
		repeatPinned(t, seed, scene, seconds, counts)
		run := sandbox.New(scene, sandbox.Options{Workers: 1})
		var forks []*sandbox.World
		for run.Tick() < ai.Ticks(seconds) {
			run.Step()
			for _, fork := range forks {
				if fork.Step(); fork.Hash() != run.Hash() {
					t.Fatalf("seed %d: a fork differs at tick %d", seed, run.Tick())
				}
			}
			if run.Tick()%sandbox.KeyframeTicks == 0 {
				fork, err := run.Frame().Moment().World(sandbox.Options{Workers: 1})
				if err != nil {
					t.Fatal(err)
				}
				forks = append(forks, fork)
			}
		}
	}
	wantLively(t, counts, "jumped", "landed", "heard", "mode")
}

// In a large level guards take turns to search. They must still all get there, on any number of workers.
func TestGuardsTakeTurnsInALargeLevel(t *testing.T) {
	scene := resolved(t, tenements(20))
	workersAgree(t, scene, 1)
	p, arrived := playScene(t, scene), map[string]bool{}
	p.each = func() {
		for o := range p.Frame().Actors() {
			if o.Mind.Round.Arrived && o.Mind.Round.Index == 0 {
				goal := o.Spec.Patrol.Points[0].At
				if arrived[o.Spec.ID] = true; math.Abs(o.At.X-goal.X) > 1.5 {
					t.Fatalf("%s takes %v for %v", o.Spec.ID, o.At, goal)
				}
			}
		}
	}
	if p.until(10).do("open: door").until(60); len(arrived) != 20 {
		t.Errorf("%d guards have arrived", len(arrived))
	}
}

// Whether a stride lands in a crack that is barely wider than the body depends on where it started.
func TestGuardNeverWalksIntoACrack(t *testing.T) {
	for _, crack := range []float64{0.55, 0.6, 0.605, 0.63, 0.7, 0.84} {
		text := slab("west", -10, -1, 0.07, 0, "") + slab("east", 0.07+crack, -1, 10, 0, "")
		for i := range 12 {
			text += fmt.Sprintf("  - {id: g%d, archetype: walker, at: [%v, 0.8], patrol: [[3, 0]]}\n", i, -2-0.0043*float64(i))
		}
		p := onFloors(t, text).until(4)
		for o := range p.Frame().Actors() {
			p.wantAt(o.Spec.ID, 3, 0.8, 0.01)
		}
	}
}

func TestGuardRidesAPlatformAndStepsOffAtAFloor(t *testing.T) {
	p := onFloors(t, slab("east", 10, -1, 20, 0, "")+`  - {id: ferry, layer: wall, shape: {box: [3, 0.5]}, path: [[0, 0, -0.25], [2, 0, -0.25], [6, 8.4, -0.25]]}
  - {id: gus, archetype: walker, at: [0, 0.8], patrol: [[15, 0]]}`)
	p.until(9).wantAt("gus", 15, 0.8, 0.01)
	p.happened(0, "gus", event.Fell)
}

func TestOneWhoWalksByProbesSearchesAlongHisFloor(t *testing.T) {
	p := onFloors(t, twoRoofs+`  - {id: gus, archetype: listener, at: [10, 0.8], footing: {ledge: toe}, alert: {hold: {suspicious: 14, alert: 14}},
     sensors: {toe: {type: ray, offset: [0.5, 0], direction: -90, length: 1.5, interval: 0, detects: [wall], alerts: false}}}`)
	p.until(0.5).do("noise: {position: [3, 0.1], radius: 40}").until(4)
	farthest := 0.0
	for p.now() < 14 {
		farthest = max(farthest, p.until(p.now()+0.1).get("gus").At.X)
	}
	if p.happened(0, "gus", event.Fell); farthest < 4.3 || len(p.events("gus", event.Balked)) == 0 {
		t.Errorf("he went as far as %v, and stopped at the edge %d times", farthest, len(p.events("gus", event.Balked)))
	}
}
