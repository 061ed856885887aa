package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/scenes"
)

// corridor is 2 m wide and runs along X. The thief starts at its west end, and the goal is at the east.
const corridor = `objects:
  - {id: walls, layer: glass, shape: {polyline: [[-9, -1], [9, -1], [9, 1], [-9, 1], [-9, -1]]}}
  - {id: thief, at: [-8, 0], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], speed: 2}
  - {id: exit, at: [8, 0], tags: [goal]}
`

// camera looks down across the middle of the corridor.
const camera = "  - {id: cam, at: [0, 6], facing: -90, team: guards, sensors: {eyes: {type: optical, range: 9, fov: 30, interval: 0.1}}}\n"

// playRoute plays a route's scene, checks that the intruder keeps to its speed and
// out of the walls and that it arrives, and returns the highest tier on the way.
func playRoute(t *testing.T, route *analysis.Route, scene *scenes.Scene) (highest alert.Tier) {
	t.Helper()
	w, from := sandbox.New(scene, sandbox.Options{}), route.Start
	for ; w.Tick() <= ai.Ticks(route.Seconds); w.Step() {
		thief, _ := w.Frame().Find("thief")
		if speed := thief.At.Dist(from) * ai.TickRate; speed > thief.Spec.FullSpeed(thief.Stance)*1.02 {
			t.Fatalf("at tick %d it goes at %v m/s in the %s stance", w.Tick(), speed, thief.Stance)
		}
		from = thief.At
		for o := range w.Frame().Objects() {
			highest = max(highest, o.Alert.Tier)
			if o.Spec.Layer < 2 && !o.Open && o.Spec.Shape.Nearest(o.Pose, from).Dist(from) < 0.398 {
				t.Fatalf("at tick %d, at %v, it is in %s", w.Tick(), from, o.Spec.ID)
			}
		}
	}
	if from.Dist(route.Goal) > 0.01 {
		t.Fatalf("it ends at %v, not %v", from, route.Goal)
	}
	return highest
}

func fair(t *testing.T, trip analysis.Trip, scene *scenes.Scene) *analysis.Route {
	t.Helper()
	route := must(trip.Route(t.Context(), scene))
	if !route.Fair {
		t.Fatal(route.Verdict())
	}
	if tier := playRoute(t, route, route.Scene()); tier >= max(trip.Below, alert.Suspicious) {
		t.Fatalf("the route is called fair, but somebody reaches %s", tier)
	}
	return route
}

func unfair(t *testing.T, trip analysis.Trip, scene *scenes.Scene) *analysis.Route {
	t.Helper()
	route := must(trip.Route(t.Context(), scene))
	if route.Fair || route.Choke == nil {
		t.Fatal(route.Verdict())
	}
	if tier := playRoute(t, route, route.Scene()); tier < max(trip.Below, alert.Suspicious) {
		t.Fatalf("the route is called unfair, but nobody passes %s", tier)
	}
	return route
}

func takes(route *analysis.Route, stance string) bool {
	return slices.ContainsFunc(route.Steps, func(s analysis.Step) bool { return s.Stance == stance })
}

var walking = []stealth.Stance{stealth.Walk}

func TestAnEmptyCorridorIsWalkedStraight(t *testing.T) {
	route := fair(t, analysis.Trip{}, load(corridor))
	if route.Metres > 16.3 || route.Seconds < 8 || route.Seconds > 9 || route.Waiting != 0 || len(route.Steps) > 4 || takes(route, "run") || len(route.Sensed) > 0 {
		t.Errorf("%s %+v", route.Verdict(), route.Steps)
	}
}

func TestItWaitsForTheCameraToTurnAway(t *testing.T) {
	route := fair(t, analysis.Trip{}, load(corridor+camera, "script=[{at: 12, set: {cam.facing: 90}}]"))
	if route.Waiting < 7 || route.At(12).X > -1 || route.Seconds > 19 {
		t.Errorf("%s At 12 s it is at %v.", route.Verdict(), route.At(12))
	}
}

func TestAWatchedCorridorIsUnfairAtItsMiddle(t *testing.T) {
	route := unfair(t, analysis.Trip{Within: 15}, load(corridor+camera))
	if c := route.Choke; c.Agent != "cam" || c.Sensor != "eyes" || math.Abs(c.At.X) > 2 || len(route.Sensed) == 0 {
		t.Errorf("the choke point is %+v", c)
	}
	if v := route.Verdict(); !strings.Contains(v, "every 0.5 m and 0.13 s, for up to 15 s") {
		t.Errorf("the verdict does not give the resolution: %s", v)
	}
}

func TestAGlimpseIsAllowedIfItStaysBelowTheTier(t *testing.T) {
	// It is in view for nearly 2 s at a walk, and for half that at a run.
	slow := load(corridor+camera, "cam.alert.time_to_detect=5", "cam.turn=fixed")
	unfair(t, analysis.Trip{Within: 15, Stances: walking}, slow)
	if route := fair(t, analysis.Trip{Within: 15, Stances: walking, Below: alert.Alert}, slow); route.Awareness < 0.25 || len(route.Sensed) != 1 {
		t.Error(route.Verdict())
	}
	if route := fair(t, analysis.Trip{Within: 15}, slow); !takes(route, "run") {
		t.Errorf("it does not run: %+v", route.Steps)
	}
}

func TestItHidesUntilAGlimpseIsForgotten(t *testing.T) {
	// Each side of the pillar is worth about 0.18, and awareness lingers for 4 s.
	scene := load(corridor+camera+"  - {id: pillar, at: [0, 1.5], shape: {box: [1.6, 0.4]}, layer: wall}\n",
		"cam.alert={time_to_detect: 7, hold: {unaware: 4}}", "cam.sensors.eyes.fov=60")
	if route := fair(t, analysis.Trip{Within: 25, Stances: walking}, scene); route.Waiting < 2 || len(route.Sensed) != 2 {
		t.Errorf("%s It is sensed %v.", route.Verdict(), route.Sensed)
	}
}

func TestItCrouchesBehindLowCoverAndPastEars(t *testing.T) {
	for name, text := range map[string]string{
		"cover": corridor + camera + "  - {id: counter, at: [0, 1.5], shape: {box: [8, 0.4]}, layer: wall, height: 1.1}\n",
		"ears":  corridor + "  - {id: dog, at: [0, 1.5], team: guards, sensors: {ears: {type: auditory}}}\n",
	} {
		t.Run(name, func(t *testing.T) {
			unfair(t, analysis.Trip{Within: 15, Stances: walking}, load(text))
			if route := fair(t, analysis.Trip{}, load(text)); !takes(route, "crouch") || !takes(route, "walk") {
				t.Errorf("it should crouch for part of the way: %+v", route.Steps)
			}
		})
	}
}

func TestNarrowGapsAndNoWayThrough(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 40 {
		// A wall at any angle, with a gap that is 6 cm wider than the thief or 2 cm narrower.
		gap, at, facing, thick := [...]float64{0.86, 0.86, 0.86, 0.78}[i%4], geom.V(random.Float64(), random.Float64()/2-0.25), random.Float64()*80-40, 0.05+random.Float64()/2
		route := must(analysis.Trip{}.Route(t.Context(), load(corridor+fmt.Sprintf(`  - {id: south, at: [%v, %v], facing: %v, layer: wall, shape: {polygon: [[0, -3], [%[4]v, -3], [%[4]v, -%[5]v], [0, -%[5]v]]}}
  - {id: north, at: [%[1]v, %[2]v], facing: %[3]v, layer: wall, shape: {polygon: [[0, 3], [%[4]v, 3], [%[4]v, %[5]v], [0, %[5]v]]}}
`, at.X, at.Y, facing, thick, gap/2))))
		if fits := gap > 0.8; route.Fair != fits || (len(route.Steps) > 0) != fits || strings.HasPrefix(route.Verdict(), "No way through") == fits {
			t.Errorf("with a gap of %v m at %v, facing %v, %v thick: %s", gap, at, facing, thick, route.Verdict())
		} else if fits {
			playRoute(t, route, route.Scene())
		}
	}
}

const door = "  - {id: door, shape: {box: [0.2, 2]}, layer: wall, door: {open: false}}\n"

func TestItWaitsForAScriptedDoor(t *testing.T) {
	if route := fair(t, analysis.Trip{}, load(corridor+door+"script: [{at: 10, open: door}, {at: 12, close: door}]")); route.At(10).X > 0 || route.At(12).X < 0 {
		t.Errorf("%+v", route.Steps)
	}
}

func TestAStopOpensADoor(t *testing.T) {
	scene := load(corridor+door+`  - {id: lever, at: [-8, 0], sensors: {near: {type: sphere, radius: 0.3, interval: 0.1}}}
on: [{event: detected, object: lever, after: 6, do: [{open: door}]}]`, "thief.at=[-4, 0]")
	if v := must(analysis.Trip{Within: 20}.Route(t.Context(), scene)).Verdict(); !strings.Contains(v, "add a stop at what opens it: lever") {
		t.Error(v)
	}
	if route := fair(t, analysis.Trip{Via: []geom.Vec{{X: -8}}}, scene); route.Waiting < 1 || route.Metres < 19.9 {
		t.Error(route.Verdict())
	}
}

func TestItLearnsFromAFailedRun(t *testing.T) {
	// Neither trap raises an alert itself, so the first search walks into it.
	for name, action := range map[string]string{"radio": "{radio: {from: plate, team: guards}}", "trap": "{set: {cam.sensors.eyes.enabled: true}}"} {
		t.Run(name, func(t *testing.T) {
			scene := load(corridor+camera+`  - {id: plate, at: [0, 0], sensors: {near: {type: sphere, radius: 0.2, interval: 0}}}
on: [{event: detected, object: plate, do: [`+action+`]}]`,
				"walls.shape={polyline: [[-9, -3], [9, -3], [9, 3], [-9, 3], [-9, -3]]}", "cam.sensors.eyes.enabled=false", "cam.sensors.eyes.interval=0", "cam.alert.time_to_detect=0")
			if route := fair(t, analysis.Trip{Within: 12}, scene); route.Searches < 2 {
				t.Errorf("it took %d searches", route.Searches)
			}
		})
	}
}

func TestAGlanceBetweenTwoLongStepsIsAvoided(t *testing.T) {
	// The camera looks across the straight way for a quarter of each half second, and never on a step.
	var lines []string
	for i := range 40 {
		lines = append(lines, fmt.Sprintf("{at: %g, set: {cam.facing: -90}}, {at: %g, set: {cam.facing: 90}}", 0.5*float64(i)+0.1, 0.5*float64(i)+0.225))
	}
	scene := load(corridor+camera, "walls.shape={polyline: [[-9, -9], [9, -9], [9, 3], [-9, 3], [-9, -9]]}", "cam.facing=90", "cam.turn=fixed",
		"cam.sensors.eyes.interval=0", "cam.alert.time_to_detect=0", "script=["+strings.Join(lines, ", ")+"]")
	if route := fair(t, analysis.Trip{Cell: 2, Within: 20, Stances: walking}, scene); route.Searches != 1 || route.Resolution.Step != 0.5 {
		t.Errorf("it took %d searches, in steps of %g s", route.Searches, route.Resolution.Step)
	}
}

func TestRunningOutOfTriesIsSaid(t *testing.T) {
	// The camera is blind until the thief is near, which no search foresees.
	scene := load(corridor+camera+`  - {id: plate, at: [0, 0], sensors: {near: {type: sphere, radius: 3, interval: 0}}}
on: [{event: detected, object: plate, do: [{set: {cam.sensors.eyes.enabled: true}}]}]`, "cam.sensors.eyes.enabled=false", "cam.alert.time_to_detect=0")
	const doubt = "left untried"
	if v := unfair(t, analysis.Trip{Within: 10}, scene).Verdict(); !strings.Contains(v, doubt) {
		t.Errorf("the verdict is too sure: %s", v)
	}
	if v := unfair(t, analysis.Trip{Within: 10}, load(corridor+camera)).Verdict(); strings.Contains(v, doubt) {
		t.Errorf("the verdict is not sure enough: %s", v)
	}
}

func TestOnlyTheIntrudersDoingCounts(t *testing.T) {
	scene := load(corridor + "  - {id: dog, at: [0, 9], team: guards, sensors: {ears: {type: auditory}}}\nscript: [{at: 1, noise: {position: [0, 10]}}]")
	if route := must(analysis.Trip{}.Route(t.Context(), scene)); !route.Fair || route.Awareness != 0 || playRoute(t, route, route.Scene()) == alert.Unaware {
		t.Error(route.Verdict())
	}
}

func TestVerdictsHoldInRandomLevels(t *testing.T) {
	random, fairs := rand.New(rand.NewPCG(3, 4)), 0
	const levels = 8
	for level := range levels {
		between := func(low, high float64) float64 { return math.Round((low+random.Float64()*(high-low))*10) / 10 }
		text := strings.Replace(corridor, "[[-9, -1], [9, -1], [9, 1], [-9, 1], [-9, -1]]", "[[-9, -4], [9, -4], [9, 4], [-9, 4], [-9, -4]]", 1)
		for i := range 3 {
			x := float64(4*i - 4)
			text += fmt.Sprintf("  - {id: box%d, at: [%v, %v], facing: %v, shape: {box: [1, 2]}, layer: wall}\n", i, x+2, between(-3, 3), between(0, 90))
			text += fmt.Sprintf("  - {id: guard%d, at: [%v, %v], team: guards, shape: {circle: 0.3}, layer: character, speed: %v, patrol: [[%[2]v, -3], [%[2]v, 3]],"+
				" sensors: {eyes: {type: optical, range: %[5]v, fov: %[6]v, interval: 0.2}, ears: {type: auditory}}}\n", i, x, between(-3, 3), between(1, 2), between(2, 5), between(40, 300))
		}
		scene := load(text)
		route := must(analysis.Trip{Within: 15, Workers: 1}.Route(t.Context(), scene))
		if tier := playRoute(t, route, route.Scene()); route.Fair != (tier == alert.Unaware) {
			t.Errorf("the highest tier is %s, but: %s\n%s", tier, route.Verdict(), text)
		}
		if level < 2 && !slices.Equal(must(analysis.Trip{Within: 15, Workers: 3}.Route(t.Context(), scene)).Steps, route.Steps) {
			t.Errorf("the route depends on the number of workers\n%s", text)
		}
		if route.Fair {
			fairs++
		}
	}
	if fairs < 2 || fairs == levels {
		t.Errorf("%d of %d levels are fair, which leaves one verdict barely tried", fairs, levels)
	}
}

func TestWritingARouteToItsDocument(t *testing.T) {
	d := document("duration: 5\n" + corridor + `  - {id: dog, at: [0, 1.5], team: guards, sensors: {ears: {type: auditory}}}  # asleep
script:
  - {at: 1, teleport: {object: thief, to: [0, 0]}}
  - {at: 2, set: {dog.label: Rex}}  # stays
`)
	before, route := string(d.Bytes()), fair(t, analysis.Trip{}, must(d.Resolve()))
	if err := route.Write(d); err != nil {
		t.Fatal(err)
	}
	text, written := string(d.Bytes()), must(d.Resolve())
	if playRoute(t, route, written) != alert.Unaware || written.Duration < route.Seconds || strings.Contains(text, "teleport") || !strings.Contains(text, "# asleep") || !strings.Contains(text, "# stays") {
		t.Errorf("the document is now:\n%s", text)
	}
	if d.Undo(); string(d.Bytes()) != before {
		t.Errorf("one undo leaves:\n%s", d.Bytes())
	}
}

func TestTripRefusesAndCancels(t *testing.T) {
	scene := load(corridor + "  - {id: rock, at: [0, 9], shape: {circle: 3}, layer: wall}\n")
	for want, trip := range map[string]analysis.Trip{
		"(0, 9) is in a wall": {Goal: &geom.Vec{Y: 9}},
		"are both (-8, 0)":    {Goal: &geom.Vec{X: -8}},
		"beyond any level":    {Start: &geom.Vec{X: math.NaN()}},
		"limit of 100000":     {Cell: 0.001},
		"200000000 states":    {Cell: 0.1, Within: 3600},
		"at most 3600 s":      {Within: 1e6},
		"the limit is 16":     {Via: make([]geom.Vec, 17)},
	} {
		_, err := trip.Route(t.Context(), scene)
		wantError(t, err, want)
	}
	_, err := analysis.Trip{}.Route(t.Context(), with(scene, "exit.tags=[]"))
	wantError(t, err, "choose a goal")
	_, err = analysis.Trip{}.Route(t.Context(), load(loneCone))
	wantError(t, err, "no intruder")
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := (analysis.Trip{Progress: func(float64) { cancel() }}).Route(ctx, scene); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled it gave %v", err)
	}
}

func TestFootstepsCountThoughTheEarPulsesAfterArrival(t *testing.T) {
	scene := load(corridor + "  - {id: dog, at: [0, 1.5], team: guards, sensors: {ears: {type: auditory, interval: 20, phase: 0}}}\n")
	for _, interval := range []string{"20", "7"} {
		route := must(analysis.Trip{Within: 12, Stances: walking}.Route(t.Context(), with(scene, "dog.sensors.ears.interval="+interval)))
		if route.Fair || len(route.Sensed) == 0 || route.Choke.Sensor != "ears" || route.Choke.At.Dist(geom.V(0, 1.5)) > 3 {
			t.Errorf("with a pulse every %s s: %s", interval, route.Verdict())
		}
	}
}

func TestAShortTripInAHugeLevelKeepsItsResolution(t *testing.T) {
	route := fair(t, analysis.Trip{Within: 12}, load(corridor+"  - {id: far, at: [900, 900], shape: {circle: 1}, layer: wall}\n"))
	if route.Resolution.Cell != 0.5 {
		t.Error(route.Resolution)
	}
}
