package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/internal/surface"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/sandbox/internal/scenetest"
	"sightline/scenes"
)

// roofs opens a side view. The text that follows it goes on with the objects.
const roofs = `sightline: 1
view: side
archetypes:
  camera: {team: guards, alert: {time_to_detect: 0.1}, sensors: {eyes: {type: optical, range: 9, fov: 60, interval: 0.05, only: enemies}}}
objects:
  - {id: thief, at: [-8, 2], shape: {box: [0.6, 1.6]}, layer: character, team: thieves, tags: [player], speed: 3, jump: 1.5}
  - {id: west, layer: wall, at: [-5, -0.5], shape: {box: [10, 1]}}
`

func slab(id string, x0, y0, x1, y1 float64, more string) string {
	return fmt.Sprintf("  - {id: %s, layer: wall, at: [%v, %v], shape: {box: [%v, %v]}%s}\n", id, (x0+x1)/2, (y0+y1)/2, x1-x0, y1-y0, more)
}

// sideRoute finds a route. If it is fair, it writes it in the text and checks that the new text, played afresh, takes the
// intruder to the goal with no alarm.
func sideRoute(t *testing.T, text string, trip analysis.Trip) *analysis.Route {
	t.Helper()
	r := must(trip.Route(t.Context(), scenetest.Resolve(t, text)))
	if !r.Fair {
		return r
	}
	doc := must(scenes.ParseDocument("test.yaml", []byte(text)))
	if err := r.Write(doc); err != nil {
		t.Fatal(err)
	}
	w := sandbox.New(scenetest.Resolve(t, string(doc.Bytes())), sandbox.Options{Workers: 1})
	for w.Tick() < ai.Ticks(r.Seconds) {
		w.Step()
		for o := range w.Frame().Actors() {
			if o.Alert.Tier > alert.Unaware {
				t.Fatalf("%s is %v at tick %d", o.Spec.ID, o.Alert.Tier, w.Tick())
			}
		}
	}
	if o, _ := w.Frame().Find(r.Intruder); o.At.Dist(r.Goal) > 0.05 || o.Foothold.Airborne {
		t.Fatalf("the script ends at %v, and the goal is %v", o.At, r.Goal)
	}
	return r
}

func wantMoves(t *testing.T, r *analysis.Route, moves ...string) {
	t.Helper()
	for _, move := range moves {
		if !r.Fair || !slices.ContainsFunc(r.Steps, func(s analysis.Step) bool { return s.Move == move || s.Stance == move }) {
			t.Errorf("there is no %s in %v: %s", move, r.Steps, r.Verdict())
		}
	}
}

func TestSideRouteJumpsCrawlsClimbsDropsAndWaits(t *testing.T) {
	text := roofs + slab("east", 2, -1, 30, 0, "") + slab("vent", 5, 1, 8, 9, "") + slab("tower", 13, 0, 16, 5, "") + slab("ladder", 12, 0, 13, 5, ", ladder: true") +
		"  - {id: cam, archetype: camera, at: [22, 7], facing: -90}\nscript: [{at: 18, set: {cam.sensors.eyes.enabled: false}}]"
	r := sideRoute(t, text, analysis.Trip{Goal: new(geom.V(28, 0))})
	if wantMoves(t, r, "jump", "crouch", "climb", "drop"); r.Seconds < 18 || r.Waiting == 0 {
		t.Errorf("it takes %v s, and waits for %v s", r.Seconds, r.Waiting)
	}
	if top := slices.IndexFunc(r.Steps, func(s analysis.Step) bool { return s.Move == "jump" }); r.At(r.Steps[top].Time+0.32).Y < 2.2 {
		t.Errorf("the jump has no arc: %v", r.Steps)
	}

	r = sideRoute(t, text, analysis.Trip{Goal: new(geom.V(28, 0)), Within: 16, Stances: []stealth.Stance{stealth.Walk}})
	if len(r.Steps) > 0 || !strings.HasPrefix(r.Verdict(), "No way through") {
		t.Errorf("with no crouch: %s", r.Verdict())
	}
	r = sideRoute(t, strings.Replace(text, "at: 18", "at: 900", 1), analysis.Trip{Goal: new(geom.V(28, 0)), Within: 20})
	if r.Fair || r.Choke == nil || r.Choke.Agent != "cam" {
		t.Errorf("with the camera on: %s", r.Verdict())
	}
}

func TestSideRouteRunsForAWideGap(t *testing.T) {
	trip := analysis.Trip{Goal: new(geom.V(9, 0))}
	wantMoves(t, sideRoute(t, roofs+slab("east", 4, -1, 12, 0, ""), trip), "run", "jump")
	if r := sideRoute(t, roofs+slab("east", 4.6, -1, 12, 0, ""), trip); len(r.Steps) > 0 {
		t.Errorf("over a gap that is too wide: %s", r.Verdict())
	}
}

const ferry = "  - {id: ferry, layer: wall, at: [10, -0.25], shape: {box: [2, 0.5]}, body: kinematic, speed: 2, patrol: {mode: ping-pong, wait: 1, points: [[2, -0.25], [12, -0.25]]}}\n"

func TestSideRouteRidesAMovingPlatform(t *testing.T) {
	wantMoves(t, sideRoute(t, roofs+slab("east", 14, -1, 20, 0, "")+ferry, analysis.Trip{Goal: new(geom.V(18, 0))}), "ride")
	lift := "  - {id: lift, layer: wall, shape: {box: [2, 0.5]}, path: [[0, 1, -0.25], [5, 1, -0.25], [9, 1, 7.75]]}\n"
	wantMoves(t, sideRoute(t, roofs+slab("loft", 2, 7, 9, 8, "")+lift, analysis.Trip{Goal: new(geom.V(7, 8))}), "ride")
}

func TestSideRouteUsesCratesSwitchesAndDoors(t *testing.T) {
	crate := "  - {id: crate, at: [-1, 0.7], shape: {box: [1.2, 1.2]}, body: dynamic}\n"
	wantMoves(t, sideRoute(t, roofs+slab("east", 0, -1, 9, 2.5, "")+crate, analysis.Trip{Goal: new(geom.V(5, 2.5))}), "jump")

	text := roofs + slab("east", 0, -1, 9, 0, "") + slab("door", 3, 0, 3.2, 5, ", door: true") +
		"  - {id: lever, at: [-9.5, 1], sensors: {near: {type: sphere, radius: 0.3, tags: [player]}}}\non: [{event: detected, object: lever, do: [{open: door}]}]"
	trip := analysis.Trip{Goal: new(geom.V(7, 0)), Within: 12}
	if r := sideRoute(t, text, trip); len(r.Steps) > 0 || !strings.Contains(r.Verdict(), "lever") {
		t.Errorf("with the door shut: %s", r.Verdict())
	}
	wantMoves(t, sideRoute(t, strings.Replace(text, "jump: 1.5", "jump: 1.5, opens_doors: true", 1), trip), "walk")
	trip.Via = []geom.Vec{{X: -9.5, Y: 1}}
	wantMoves(t, sideRoute(t, text, trip), "walk")

	if _, err := (analysis.Trip{Goal: new(geom.V(7, 12))}).Route(t.Context(), scenetest.Resolve(t, text)); err == nil || !strings.Contains(err.Error(), "not on a floor") {
		t.Errorf("a goal in the sky gives %v", err)
	}
}

// With nobody to see it, the first plan for any place that the graph reaches must work as a script.
func TestSideRoutesWorkOverRandomLevels(t *testing.T) {
	moves := 0
	for seed := range uint64(8) {
		text := scenetest.RandomPlatforms(seed) + "  - {id: thief, archetype: body, tags: [player], at: [12, 12.9]}\n"
		w := sandbox.New(scenetest.Resolve(t, text), sandbox.Options{Workers: 1})
		for range 2 * ai.TickRate {
			w.Step()
		}
		o, _ := w.Frame().Find("thief")
		m := w.Frame().Surfaces(o, stealth.Walk)
		here, _ := m.Holding(surface.Pose{At: o.At, Foothold: o.Foothold})
		reached, r := m.Reachable(here), rand.New(rand.NewPCG(seed, 3))
		for trips := 0; trips < 2; {
			goal := r.IntN(len(reached))
			if !reached[goal] || m.Spots[goal].At.Dist(o.At) < 0.3 {
				continue
			}
			route := sideRoute(t, text, analysis.Trip{Start: &o.At, Goal: &m.Spots[goal].At, Within: 40})
			if trips, moves = trips+1, moves+len(route.Steps); !route.Fair || route.Searches > 1 {
				t.Errorf("seed %d, after %d searches: %s", seed, route.Searches, route.Verdict())
			}
		}
	}
	if moves < 60 {
		t.Errorf("there were only %d steps", moves)
	}
}

func TestSideCoverageIsOverWhereTheIntruderCanBe(t *testing.T) {
	text := roofs + slab("east", 2, -1, 12, 0, "") + slab("crate", 4, 0, 5, 1.1, "") + slab("shelf", 6, 5, 9, 5.3, "") + slab("vent", -6, 1, -4, 3, "") +
		slab("ladder", -9.9, 0, -9, 6, ", ladder: true") + slab("island", 24, -1, 28, 0, "") +
		"  - {id: cam, archetype: camera, at: [11, 1], facing: 180, sensors: {eyes: {fov: 170, range: 14}}}\n"
	states := func(text string, stance stealth.Stance) (*analysis.Map, func(x, y float64) analysis.State) {
		m := must(analysis.Coverage{Stance: stance, For: 1}.Watched(t.Context(), scenetest.Resolve(t, text)))
		return m, func(x, y float64) analysis.State {
			cell, _ := m.At(geom.V(x, y))
			return cell.State
		}
	}
	standing, walk := states(text, stealth.Walk)
	crouching, crouch := states(text, stealth.Crouch)
	for _, c := range []struct {
		what         string
		x, y         float64
		walk, crouch analysis.State
	}{
		{"open floor", 8, 0.3, analysis.Seen, analysis.Seen},
		{"behind the crate", 3.4, 0.3, analysis.Seen, analysis.Blind},
		{"at head height", 8, 1.3, analysis.Seen, analysis.OutOfReach},
		{"in the air", 8, 3, analysis.OutOfReach, analysis.OutOfReach},
		{"on a shelf that is too high", 7, 5.6, analysis.OutOfReach, analysis.OutOfReach},
		{"in the vent", -5, 0.3, analysis.OutOfReach, analysis.Blind},
		{"up the ladder", -9.4, 4, analysis.Blind, analysis.Blind},
		{"on the island", 26, 0.3, analysis.OutOfReach, analysis.OutOfReach},
	} {
		if walk(c.x, c.y) != c.walk || crouch(c.x, c.y) != c.crouch {
			t.Errorf("%s is %v standing and %v crouching", c.what, walk(c.x, c.y), crouch(c.x, c.y))
		}
	}
	if _, ferried := states(text+strings.NewReplacer("[10,", "[20,", "[2, -", "[14, -", "[12,", "[22,").Replace(ferry), stealth.Walk); ferried(26, 0.3) != analysis.Blind {
		t.Errorf("with a ferry the island is %v", ferried(26, 0.3))
	}

	// Put the real intruder where each cell's target was: it must stay there, and be seen just if the cell is.
	for _, m := range []*analysis.Map{standing, crouching} {
		w := sandbox.New(scenetest.Resolve(t, text), sandbox.Options{Workers: 1})
		for i, cell := range m.Cells {
			at := m.Target(i)
			if cell.State >= analysis.Wall || at.X < -8.5 || i%3 != 0 {
				continue
			}
			for _, c := range []scenes.Command{{Stance: &scenes.TakeStance{Object: "thief", To: m.Stance}}, {Teleport: &scenes.Teleport{Object: "thief", To: at}}} {
				if err := w.Apply(c); err != nil {
					t.Fatal(err)
				}
			}
			for range 4 {
				w.Step()
			}
			thief, _ := w.Frame().Find("thief")
			cam, _ := w.Frame().Find("cam")
			if _, seen := cam.Senses.Sensors[0].Of(thief.Entity()); seen != (cell.State == analysis.Seen) || thief.At.Dist(at) > 0.01 {
				t.Errorf("%v at %v is %v; the real one is at %v, and seen: %v", m.Stance, at, cell.State, thief.At, seen)
			}
		}
	}
}
