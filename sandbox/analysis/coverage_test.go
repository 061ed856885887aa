package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/scenes"
)

func start(scene *scenes.Scene) sandbox.Moment {
	return sandbox.New(scene, sandbox.Options{}).Frame().Moment()
}

const loneCone = `objects:
  - {id: eye, team: guards, sensors: {eyes: {type: optical, range: 10, fov: 90}}}
  - {id: box, at: [5, 0], shape: {box: [2, 2]}, layer: wall, present: false}
`

func TestAreasMatchGeometry(t *testing.T) {
	sector := func(degrees, radius float64) float64 { return degrees / 360 * math.Pi * radius * radius }
	// The box hides the sector that its near side spans, less the triangle in front of that side.
	shadow := sector(2*math.Atan2(1, 4)*180/math.Pi, 10) - 4
	for _, c := range []struct {
		changes []string
		want    float64
	}{
		{nil, sector(90, 10)},
		{[]string{"eye.facing=37", "eye.at=[0.31, -2.17]", "eye.sensors.eyes.fov=50", "eye.sensors.eyes.range=7"}, sector(50, 7)},
		{[]string{"eye.sensors.eyes.fov=300", "eye.sensors.eyes.range=4"}, sector(300, 4)},
		{[]string{"eye.sensors.eyes.range=3"}, sector(90, 3)},
		{[]string{"eye.sensors.eyes.range=3", "eye.facing=45", "eye.at=[0.025, 0.025]"}, sector(90, 3)},
		{[]string{"box.present=true"}, sector(90, 10) - shadow},
	} {
		scene, coverage := load(loneCone, c.changes...), analysis.Coverage{Point: true, Cell: 0.05, For: 1}
		for _, m := range []*analysis.Map{must(coverage.TimeToDetect(t.Context(), start(scene))), must(coverage.Watched(t.Context(), scene))} {
			got := m.SquareMetres(analysis.Seen)
			if t.Logf("%v %s: off by %.3f%%", c.changes, m.Measure, 100*(got/c.want-1)); math.Abs(got/c.want-1) > 0.01 {
				t.Errorf("%v: %s covers %v m², want %v", c.changes, m.Measure, got, c.want)
			}
			if walls := m.SquareMetres(analysis.Wall); (walls == 4) != slices.Contains(c.changes, "box.present=true") {
				t.Errorf("%v: the walls cover %v m²", c.changes, walls)
			}
		}
	}
}

// watchedYard has every rule that bears on the time to detect. Nobody in it moves or turns.
const watchedYard = `ambient_light: 0.5
lights: [{at: [2, 2], radius: 6}]
archetypes:
  post: {team: guards, turn: fixed}
objects:
  - {id: pillar, at: [1, 0], shape: {box: [1, 2]}, layer: wall}
  - {id: hedge, at: [-3, 3], shape: {box: [3, 0.5]}, layer: wall, height: 1.2}
  - {id: screen, at: [3, -3], shape: {polyline: [[-1, 0], [2, 1]]}, layer: wall}
  - {id: bush, at: [4, 3], shape: {circle: 1}, solid: false, hides: {visibility: 0.5, crouching: true}}
  - id: ann
    archetype: post
    at: [-6, 0]
    alert: {time_to_detect: 1.7}
    sensors:
      eyes: {type: optical, interval: 0, min_visibility: 0.05, distance_falloff: smooth, alerts: {weight: 1.3},
             zones: [{range: 13, fov: 40}, {range: 7, fov: 150, gain: 0.5}]}
      nose: {type: sphere, interval: 0, radius: 3, alerts: {weight: 2, cap: alert}}
  - id: bob
    archetype: post
    at: [7, -5]
    facing: 130
    alert: {time_to_detect: 0.9}
    sensors:
      eyes: {type: optical, interval: 0, range: 9, fov: 70, ignore: [screen], alerts: {cap: suspicious}}
      beam: {type: ray, interval: 0, length: 12, shape: {circle: 0.5}, direction: 25, obstructed_by: [wall], alerts: {weight: 0.4, instant: alert}}
  - id: cat
    archetype: post
    at: [0, 7]
    facing: -90
    sensors:
      far: {type: optical, interval: 0, range: 9, fov: 60, alerts: false}
      near: {type: sphere, interval: 0, radius: 5}
      both: {type: boolean, interval: 0, of: [far, near]}
  - {id: friend, at: [0, -7], facing: 90, team: thieves, sensors: {eyes: {type: optical, range: 20, fov: 180}}}
  - {id: thief, at: [-4, 0], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player]}
`

func TestRandomCellsAgreeWithARealTarget(t *testing.T) {
	random, states := rand.New(rand.NewPCG(1, 2)), map[analysis.State]int{}
	for _, c := range []analysis.Coverage{{Tier: alert.Combat}, {Tier: alert.Alert, Stance: stealth.Crouch}, {Tier: alert.Suspicious, Stance: stealth.Run}} {
		c.Area = geom.Around(geom.Vec{}, 8)
		scene := load(watchedYard, "thief.stance="+c.Stance.String())
		m := must(c.TimeToDetect(t.Context(), start(scene)))
		for range 150 {
			i := random.IntN(len(m.Cells))
			cell := m.Cells[i]
			if states[cell.State]++; cell.State == analysis.Wall {
				continue
			}
			if want := standAt(with(scene, fmt.Sprintf("thief.at=[%v, %v]", m.Centre(i).X, m.Centre(i).Y)), c.Tier); cell != want {
				t.Errorf("%s to %s at %v: the map has %+v, and a real target gives %+v", c.Stance, c.Tier, m.Centre(i), cell, want)
			}
		}
	}
	if states[analysis.Seen] < 100 || states[analysis.Capped] < 10 || states[analysis.Blind] < 50 {
		t.Errorf("too few cells of some sort were tried: %v", states)
	}
}

// standAt plays a scene until a guard reaches a tier.
func standAt(scene *scenes.Scene, tier alert.Tier) (cell analysis.Cell) {
	for w := sandbox.New(scene, sandbox.Options{Workers: 1}); w.Tick() < 40*ai.TickRate; w.Step() {
		for o := range w.Frame().Actors() {
			if o.Alert.Tier >= tier {
				return analysis.Cell{State: analysis.Seen, Value: ai.Seconds(w.Tick() + 1)}
			} else if o.Alert.Found {
				cell.State = analysis.Capped
			}
		}
		if cell.State == analysis.Blind {
			break
		}
	}
	return cell
}

// busyYard changes in every way that could spoil a remembered answer, while most watchers stand still.
const busyYard = watchedYard + `  - {id: truck, shape: {box: [2, 1]}, layer: wall, path: [[0, -4, -4], [4, -3, 6]]}
  - {id: gate, at: [0, 4], shape: {box: [3, 0.2]}, layer: wall, door: {open: false}, solid: false}
  - {id: smoke, shape: {circle: 1.5}, solid: false, hides: {}, path: [[4, 5, -5], [6, 2, 0]]}
  - {id: dan, at: [7, 7], team: guards, pan: {from: -170, to: -100, speed: 70}, sensors: {eyes: {type: optical, offset: [0.5, 0.3], fov: 30}}}
script:
  - {at: 6.2, open: gate}
  - {at: 7.2, set: {ambient_light: 0.1}}
  - {at: 8.2, remove: smoke}
`

// TestWatchedAgreesWithAskingEverywhere checks all that spares questions against asking every sensor about every cell.
func TestWatchedAgreesWithAskingEverywhere(t *testing.T) {
	levels := map[string]*scenes.Scene{"busy": load(busyYard)}
	for _, name := range []string{"heist", "unfair"} {
		levels[name] = with(shipped(t, name), "script=[]")
	}
	for name, scene := range levels {
		for _, stance := range []stealth.Stance{stealth.Walk, stealth.Crouch} {
			m := must(analysis.Coverage{Stance: stance, Cell: 0.7, For: 10, Every: 1}.Watched(t.Context(), scene))
			thief, counts := must(analysis.Intruder(scene, "")), make([]float64, len(m.Cells))
			for w := sandbox.New(with(scene, "thief.present=false"), sandbox.Options{}); w.Tick() < 10*ai.TickRate; w.Step() {
				for i := 0; i < len(counts) && w.Tick()%ai.TickRate == 0; i++ {
					if seenByAny(w.Frame(), w.Frame().Imagine(thief, geom.Pose{At: m.Centre(i)}, stance, 0)) {
						counts[i]++
					}
				}
			}
			for i, cell := range m.Cells {
				if cell.State != analysis.Wall && (cell.Value != counts[i]/10 || (cell.State == analysis.Seen) != (counts[i] > 0)) {
					t.Fatalf("%s, %s, at %v: the map has %+v, want %v", name, stance, m.Centre(i), cell, counts[i]/10)
				}
			}
		}
	}
}

func seenByAny(f sandbox.Frame, target sensor.Imagined) bool {
	for o := range f.Actors() {
		for i := 0; o.Spec.Team == "guards" && o.Spec.Rig != nil && i < len(o.Spec.Rig.Sensors); i++ {
			if o.Spec.Rig.Sensors[i].Alerts != nil && slices.ContainsFunc(f.Preview(&controller, o, i, sensor.Question{Imagined: &target}).Signals,
				func(s sensor.Signal) bool { return s.Entity.Body() == sensor.Ghost }) {
				return true
			}
		}
	}
	return false
}

var controller sensor.Controller

func TestMapsDependOnNeitherWorkersNorPreviews(t *testing.T) {
	scene := load(busyYard)
	for name, run := range map[string]func(analysis.Coverage) (*analysis.Map, error){
		"time":  func(c analysis.Coverage) (*analysis.Map, error) { return c.TimeToDetect(t.Context(), start(scene)) },
		"share": func(c analysis.Coverage) (*analysis.Map, error) { return c.Watched(t.Context(), scene) },
	} {
		var sizes, shares []float64
		want := must(run(analysis.Coverage{For: 3, Workers: 1}))
		got := must(run(analysis.Coverage{For: 3, Workers: 7, Progress: func(share float64) { shares = append(shares, share) },
			Preview: func(m *analysis.Map) { sizes = append(sizes, -m.CellSize) }}))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the maps differ", name)
		}
		if len(sizes) == 0 || !slices.IsSorted(sizes) || -sizes[len(sizes)-1] <= got.CellSize {
			t.Errorf("%s: the previews' cells are %v, want them ever finer, and all rougher than the map", name, sizes)
		}
		if !slices.IsSorted(shares) || math.Abs(shares[len(shares)-1]-1) > 1e-9 {
			t.Errorf("%s: progress went %v", name, shares)
		}
	}
}

// lighthouse sweeps from 0° to 90° and back every 6 s, with a beam 30° wide.
const lighthouse = `objects:
  - {id: lamp, team: guards, pan: {from: 0, to: 90, speed: 30}, sensors: {eyes: {type: optical, range: 10, fov: 30}}}
  - {id: rock, at: [-3, 0], shape: {circle: 1}, layer: wall}
  - {id: thief, at: [5, 0], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], present: false}
script:
  - {at: 1, respawn: thief}
  - {at: 2, damage: {object: lamp, source: thief}}
`

func TestSafeWindowsOfASweepingBeam(t *testing.T) {
	scene, c := load(lighthouse), analysis.Coverage{Point: true, For: 12}
	spot := must(c.SafeWindows(t.Context(), scene, geom.V(4, 4))) // at 45°, so watched from 30° to 60°
	want := []analysis.Window{{From: 0, To: 1}, {From: 2, To: 4}, {From: 5, To: 7}, {From: 8, To: 10}, {From: 11, To: 12}}
	if !slices.EqualFunc(spot.Safe, want, func(a, b analysis.Window) bool { return math.Abs(a.From-b.From)+math.Abs(a.To-b.To) < 0.05 }) {
		t.Errorf("the safe windows are %v, want %v", spot.Safe, want)
	}
	c.Every = 0.05
	cell, _ := must(c.Watched(t.Context(), scene)).At(geom.V(4.1, 4.1))
	if math.Abs(spot.Share-1.0/3) > 0.01 || math.Abs(cell.Value-1.0/3) > 0.02 || !slices.Equal(spot.SeenBy, []string{"lamp.eyes"}) {
		t.Errorf("the spot is watched %v of the time by %v, and its cell %v; want a third", spot.Share, spot.SeenBy, cell.Value)
	}
	c.From, c.For = 2.5, 1
	if late := must(c.SafeWindows(t.Context(), scene, geom.V(4, 4))); !slices.Equal(late.Safe, []analysis.Window{{From: 2.5, To: 3.5}}) {
		t.Errorf("from 2.5 s the windows are %v", late.Safe)
	}
	if !must(c.SafeWindows(t.Context(), scene, geom.V(-3, 0))).InWall {
		t.Error("a spot in the rock is not in a wall")
	}
}

func TestBlindSpotsStopAtThinWalls(t *testing.T) {
	scene := load(`objects:
  - {id: eye, team: guards, sensors: {eyes: {type: optical, range: 50, fov: 360}}}
  - {id: sheds, layer: wall, shape: {polyline: [[4, 0], [2, 0], [2, 2], [7, 2], [7, 0], [4, 0], [4, 2]]}}
`)
	spots := must(analysis.Coverage{Point: true, Area: geom.Around(geom.Vec{}, 9)}.TimeToDetect(t.Context(), start(scene))).BlindSpots()
	if len(spots) != 3 || spots[0].Area != 6 || spots[1].Area != 4 || !spots[1].Enclosed || spots[2].Enclosed || spots[1].At.Dist(geom.V(3, 1)) > 0.2 {
		t.Errorf("the blind spots are %+v, want two sheds and then their shadow", spots)
	}
}

func TestCSV(t *testing.T) {
	m := must(analysis.Coverage{Point: true, Cell: 2, Area: geom.Rect{Min: geom.V(2, 0), Max: geom.V(8, 2)}}.TimeToDetect(t.Context(), start(load(loneCone, "box.present=true", "box.at=[5, 1]"))))
	var text strings.Builder
	if err := m.WriteCSV(&text); err != nil || text.String() != "x,y,state,time_to_detect\n3,1,seen,1\n5,1,wall,\n7,1,blind,\n" {
		t.Errorf("the CSV is %q, with the error %v", text.String(), err)
	}
}

func TestCoverageRefusesAndCancels(t *testing.T) {
	scene := load(lighthouse)
	for want, c := range map[string]analysis.Coverage{
		"limit of 4000000":     {Cell: 1e-9},
		"above 0, not NaN":     {Cell: math.NaN()},
		"the limit is 3600 s":  {For: 1e9},
		"can't be negative":    {From: -1},
		"not a rectangle":      {Area: geom.Rect{Min: geom.V(1, 1)}},
		`did you mean "thief"`: {Intruder: "thieff"},
	} {
		_, err := c.Watched(t.Context(), scene)
		wantError(t, err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	_, err := analysis.Coverage{Progress: func(float64) { calls++; cancel() }}.Watched(ctx, scene)
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("once cancelled it went on for %d samples, and gave %v", calls, err)
	}
}

func ExampleCoverage_Watched() {
	_, scene, _ := scenes.Load("unfair")
	m, _ := analysis.Coverage{Cell: 0.5}.Watched(context.Background(), scene)
	doorway, _ := m.At(geom.V(2, 0))
	fmt.Println(doorway.State, doorway.Value)
	// Output: seen 1
}
