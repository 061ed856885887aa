package sandbox_test

import (
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// sideCast opens a side view with a floor from -10 to 10, whose top is at 0.
const sideCast = `sightline: 1
duration: 600
view: side
archetypes:
  wall: {layer: wall}
  body: {shape: {box: [0.6, 1.8]}, layer: character, speed: 2}
  thief: {extend: body, team: thieves, jump: {height: 2}}
  prober:
    extend: body
    footing: {ledge: ledge, wall: wall}
    sensors:
      ledge: {type: ray, offset: [0.3, 0], direction: -70, length: 1.5, interval: 0, detects: [wall], alerts: false}
      wall: {type: ray, length: 1, interval: 0, detects: [wall], alerts: false}
objects:
  - {id: floor, archetype: wall, at: [0, -0.5], shape: {box: [20, 1]}}
`

func sideStage(t *testing.T, objects string) *play {
	t.Helper()
	return playScene(t, resolved(t, sideCast+objects))
}

func TestAPlayerJumpsDropsAndClimbs(t *testing.T) {
	p := sideStage(t, `
  - {id: tom, archetype: thief, at: [0, 0.9]}
  - {id: shelf, archetype: wall, at: [0, 1.9], shape: {box: [2, 0.2]}, one_way: true}
  - {id: ladder, at: [-2, 2], shape: {box: [0.6, 4]}, ladder: true}
`).do("drive: {object: tom, direction: [0, 0]}").until(1)
	p.happened(0, "tom", event.Landed)
	p.do("jump: tom").until(1.2).do("jump: tom").until(2).wantAt("tom", 0, 2.9, 1e-9)
	if p.happened(1, "tom", event.Jumped); p.happened(1, "tom", event.Landed)[0].Target != "shelf" {
		t.Error("he did not land on the shelf")
	}
	p.do("drop_through: tom").until(3).wantAt("tom", 0, 0.9, 1e-9)
	p.do("drive: {object: tom, direction: [-1, 0]}").until(4).do("drive: {object: tom, direction: [0, 1]}").until(7).wantAt("tom", -2, 4.9, 0.01)
	p.wantFacing("tom", 180)
	p.do("drive: {object: tom, direction: [-1, 0]}").until(7.35).do("jump: tom").until(9)
	falls := p.happened(2, "tom", event.Fell)
	if p.happened(2, "tom", event.Jumped); falls[0].Cause != event.DroppedThrough || falls[1].Cause != event.WalkedOff {
		t.Errorf("the falls are %v", falls)
	}
	p.until(15).happened(1, "tom", event.Removed)
}

func TestACrouchFitsAVentAndStandsOnlyOutsideIt(t *testing.T) {
	p := sideStage(t, `
  - {id: tom, archetype: thief, at: [0, 0.9]}
  - {id: duct, archetype: wall, at: [2, 2], shape: {box: [2, 2]}}
`).do("drive: {object: tom, direction: [1, 0]}").until(1)
	p.wantAt("tom", 0.7, 0.9, 0.001)
	p.do("stance: {object: tom, to: crouch}").until(2).do("stance: {object: tom, to: walk}").until(3)
	if tom := p.get("tom"); tom.Stance != stealth.Crouch || p.Frame().Physics().Bounds(tom.Body).Max.Y > 0.9001 {
		t.Errorf("in the vent he is %v, and fills %v", tom.Stance, p.Frame().Physics().Bounds(tom.Body))
	}
	if tom := p.until(4).get("tom"); tom.Stance != stealth.Walk || p.Frame().Physics().Bounds(tom.Body).Max.Y < 1.7999 {
		t.Errorf("past the vent he is %v at %v", tom.Stance, tom.At)
	}
}

func TestACrouchHidesAndBlindsBehindACrate(t *testing.T) {
	for _, pinned := range []string{"false", "true"} {
		p := sideStage(t, `
  - {id: gus, archetype: body, team: guards, speed: 0, at: [-5, 0.9], sensors: {eyes: {type: optical, offset: [0, 0.7], interval: 0}}}
  - {id: tom, archetype: thief, at: [0, 0.9], facing: 180, sensors: {eyes: {type: optical, offset: [0, 0.7], interval: 0, alerts: false}}}
  - {id: crate, archetype: wall, at: [-1, 0.55], shape: {box: [1, 1.1]}}
pinned: `+pinned).until(0.1)
		if p.seen("gus", "tom") == 0 || p.seen("tom", "gus") == 0 {
			t.Error("standing, they do not see each other")
		}
		if p.do("stance: {object: tom, to: crouch}").until(0.2); p.seen("gus", "tom")+p.seen("tom", "gus") > 0 {
			t.Error("one sees the other past the crate")
		}
	}
}

func TestFootingTurnsAPatrolAtALedgeAndAWall(t *testing.T) {
	const level = `
  - {id: gus, archetype: prober, at: [5, 0.9], patrol: [[30, 0], [-30, 0]]}
  - {id: post, archetype: wall, at: [0, 1], shape: {box: [1, 2]}}
`
	p := sideStage(t, level).until(20)
	stops := p.events("gus", event.Balked)
	if p.happened(0, "gus", event.Fell); len(stops) < 4 || stops[0].Sensor != "ledge" || stops[1].Sensor != "wall" || stops[1].Target != "post" {
		t.Fatalf("he stops so: %v", stops)
	}
	p.wantNear("where he turns at the wall", stops[1].Position.X, 1.5, 0.04)

	p = sideStage(t, level).do("set: {gus.sensors.ledge.interval: 30}").until(4)
	p.happened(1, "gus", event.Fell)

	// Facing left, the probe still points down and ahead.
	p = sideStage(t, "  - {id: gus, archetype: prober, at: [-5, 0.9], patrol: [[-30, 0]]}").until(9)
	p.wantNear("where he stops", p.happened(1, "gus", event.Balked)[0].Position.X, -9.38, 0.04)
}

func TestAFootingGuardOpensDoorsAndWaitsForThoseHeCannot(t *testing.T) {
	p := sideStage(t, `
  - {id: gus, archetype: prober, at: [0, 0.9], patrol: [[8, 0.9]], opens_doors: true}
  - {id: door, archetype: wall, at: [2, 1], shape: {box: [0.2, 2]}, door: true}
  - {id: gate, archetype: wall, at: [6, 1], shape: {box: [0.2, 2]}, door: {locked: true}}
`).until(5)
	p.wantAt("gus", 4.9, 0.9, 0.04)
	p.do("open: gate").until(5.5).do("close: gate").until(9).wantAt("gus", 8, 0.9, 0.06)
	p.happened(1, "gate", event.Closed)
}

func TestPlatformsCarryCratesFallAndCharactersPass(t *testing.T) {
	p := sideStage(t, `
  - {id: lift, archetype: wall, at: [0, 1], shape: {box: [3, 0.2]}, body: kinematic, speed: 5, patrol: {points: [[-3, 5]], mode: once}}
  - {id: crate, archetype: wall, at: [0, 1.6], shape: {box: [1, 1]}, body: dynamic}
  - {id: tom, archetype: thief, at: [0, 3]}
  - {id: bat, archetype: body, shape: {circle: 0.2}, at: [5, 1], flies: true, patrol: [[8, 4]]}
  - {id: gus, archetype: prober, at: [4, 0.9], patrol: [[8, 0.9]]}
  - {id: hana, archetype: prober, at: [8, 0.9], patrol: [[4, 0.9]]}
`).do("drive: {object: tom, direction: [0, 0]}").until(4)
	p.wantFacing("lift", 0)
	p.wantAt("crate", -3, 5.6, 0.01)
	p.wantAt("tom", -3, 7, 0.01)
	p.wantAt("bat", 8, 4, 0.06)
	p.wantAt("gus", 8, 0.9, 0.06)
	p.wantAt("hana", 4, 0.9, 0.06)
	p.happened(0, "tom", event.Fell)
	before := p.get("tom").State
	rest := *before
	if p.until(5); p.get("tom").Motion != rest.Motion || p.get("tom").Foothold != rest.Foothold || !rest.Velocity.IsZero() {
		t.Errorf("at rest he goes from %+v to %+v", rest.Motion, p.get("tom").Motion)
	}
}

func TestCoinsKnockbackCorpsesAndSpawnsFall(t *testing.T) {
	p := sideStage(t, `
  - {id: tom, archetype: thief, at: [0, 0.9]}
  - {id: post, archetype: wall, at: [-4, 10], shape: {box: [1, 20]}}
  - {id: shelf, archetype: wall, at: [3, 3.9], shape: {box: [2, 0.2]}}
  - {id: gus, archetype: body, at: [3, 4.9], health: 5, corpse: true}
  - {id: hana, archetype: body, at: [3, 4.9]}
`).do("drive: {object: tom, direction: [0, 0]}").do("drive: {object: hana, direction: [0, 0]}")
	for i, aim := range []string{"[7, 3]", "[-8, 2]", "[14, 0]"} {
		p.do("throw: {object: tom, to: " + aim + "}").until(float64(2 + 2*i))
	}
	coins := p.happened(2, "", event.NoiseMade)
	if coins[0].Position.Dist(geom.V(7, 0)) > 0.1 || coins[1].Position.Dist(geom.V(-3.5, 0)) > 0.1 {
		t.Errorf("the coins land at %v and %v", coins[0].Position, coins[1].Position)
	}
	p.do("push: {object: hana, by: [-20, 0]}").until(7).wantAt("hana", -3.2, 0.9, 0.01)
	if fall := p.happened(1, "hana", event.Fell)[0]; fall.Cause != event.LostGround {
		t.Errorf("the fall is %v", fall)
	}
	p.do("damage: {object: gus}").do("remove: shelf").do("spawn: {id: new, archetype: body, at: [8, 5]}").until(8)
	p.wantAt("new", 8, 0.9, 1e-9)
	if body := p.Frame().Physics().Bounds(p.get("gus").Body); body.Min.Dist(geom.V(2.7, 0))+body.Max.Dist(geom.V(3.3, 0.4)) > 0.001 {
		t.Errorf("the corpse fills %v", body)
	}
	p.do("teleport: {object: tom, to: [2.5, 0.9]}").do("drag: {object: tom, target: gus}").do("drive: {object: tom, direction: [-1, 0]}").until(11)
	p.wantAt("gus", 0.1, 0.9, 0.01)
	p.happened(1, "gus", event.Landed)
}

func TestFootingMustNameSensors(t *testing.T) {
	scene := resolved(t, sideCast+"  - {id: gus, archetype: prober}")
	for path, value := range map[string]string{"gus.footing.ledge": "legde", "prober.sensors.wall": "false"} {
		v, _ := scenes.ParseValue(value)
		if _, err := scene.Set(path, v); err == nil || !strings.Contains(err.Error(), "which it does not have") {
			t.Errorf("%s=%s gives %v", path, value, err)
		}
	}
}

func TestTheViewCanChangeDuringARun(t *testing.T) {
	p := sideStage(t, "  - {id: tom, archetype: thief, at: [0, 5]}").do("set: {view: top}").until(1)
	p.wantAt("tom", 0, 5, 0)
	p.do("drive: {object: tom, direction: [0, 0]}").do("set: {view: side}").until(2).wantAt("tom", 0, 0.9, 1e-9)
	p.do("set: {tom.flies: true}").do("drive: {object: tom, direction: [0, 1]}").until(3).wantAt("tom", 0, 2.9, 0.05)
}

func TestRandomSideViewsStayOutOfWallsAndRepeat(t *testing.T) {
	counts := map[scenes.EventKind]int{}
	for seed := range uint64(25) {
		scene := resolved(t, scenetest.RandomSide(seed))
		repeatPinned(t, seed, scene, scene.Duration, counts)

		p, parallel := playScene(t, scene), sandbox.New(scene, sandbox.Options{Workers: 4})
		var restored *sandbox.World
		p.each = func() {
			if parallel.Step(); restored != nil {
				restored.Step()
			}
			if p.Hash() != parallel.Hash() || restored != nil && p.Hash() != restored.Hash() {
				t.Fatalf("seed %d, tick %d: other workers, or a restored run, give another hash", seed, p.Tick())
			}
			if p.Tick()%(2*sandbox.KeyframeTicks) == 0 {
				restored = sandbox.Blank(scene, sandbox.Options{Workers: 1})
				if err := restored.Restore(p.AppendSnapshot(nil)); err != nil {
					t.Fatal(err)
				}
			}
			world := p.Frame().Physics()
			for o := range p.Frame().Actors() {
				box := world.Bounds(o.Body).Grow(-0.01)
				walls := world.AppendOverlaps(nil, geom.NewBox(box.Size().X, box.Size().Y), geom.Pose{At: box.Center()}, physics2d.Filter{WallsOnly: true})
				if o.HasBody() && o.Spec.ID != "lift" && len(walls) > 0 {
					t.Fatalf("seed %d, tick %d: %s is in %v at %v", seed, p.Tick(), o.Spec.ID, walls, o.At)
				}
			}
		}
		p.until(scene.Duration)
	}
	wantLively(t, counts, "jumped", "fell", "landed", "balked", "died", "spawned", "pushed", "removed", "heard")
}

func TestASideViewIsRecordedSoughtAndForked(t *testing.T) {
	for seed := range uint64(4) {
		recording := scenetest.Record(t, scenetest.RandomSide(seed))
		p, player := playScene(t, recording.Scene()), recording.NewPlayer()
		for _, tick := range []int{50, 170, 171, 333, 480} {
			if err := player.Seek(tick); err != nil {
				t.Fatal(err)
			}
			if d, differ := sandbox.Compare(p.until(ai.Seconds(tick)).Frame(), player.Frame()); differ {
				t.Fatalf("seed %d, tick %d: %v", seed, tick, d)
			}
			if thief := p.get("thief").Body; p.Frame().Physics().Bounds(thief) != player.Frame().Physics().Bounds(thief) {
				t.Fatalf("seed %d, tick %d: the thief has another shape in the recording", seed, tick)
			}
		}
		for _, change := range []replay.Change{{At: 200}, {At: 200, Pinned: true}, {Pinned: true}} {
			fork, err := recording.Fork(t.Context(), change, replay.Options{Workers: 1})
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(describe(fork.AppendEvents(nil, 0, 480)), describe(recording.AppendEvents(nil, 0, 480))) {
				t.Errorf("seed %d: a fork with %+v has other events", seed, change)
			}
		}
	}
}

func TestACoinIsNotLobbedOverATower(t *testing.T) {
	p := sideStage(t, `
  - {id: tom, archetype: thief, at: [-10, 0.9]}
  - {id: tower, archetype: wall, at: [0, 10], shape: {box: [1, 20]}}
`).do("throw: {object: tom, to: [10, 0]}").until(5)
	if at := p.happened(1, "", event.NoiseMade)[0].Position; at.Dist(geom.V(-0.55, 0.05)) > 0.01 {
		t.Errorf("the coin lands at %v", at)
	}
}
