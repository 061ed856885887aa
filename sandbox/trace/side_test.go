package trace

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// In the cellar, gus looks over a crate at the thief. A bat hangs where only a turning head would sweep past it.
const cellar = `sightline: 1
objects:
  - {id: floor, at: [0, -0.5], shape: {box: [30, 1]}, layer: wall}
  - {id: crate, at: [5, 0.6], shape: {box: [1, 1.2]}, layer: wall}
  - {id: gus, at: [0, 0.9], shape: {box: [0.6, 1.8]}, layer: character, team: guards, speed: 1,
     sensors: {eyes: {type: optical, fov: 40, offset: [0, 0.6], interval: 0}}}
  - {id: thief, at: [6, 0.9], shape: {box: [0.6, 1.8]}, layer: character, team: thieves, speed: 1}
  - {id: bat, at: [0, 5], shape: {circle: 0.3}, layer: character, team: bats, flies: true}
  - {id: mole, at: [0, -5], shape: {circle: 0.3}, layer: character, team: moles, flies: true}
`

func sceneOf(text string) *scenes.Scene {
	return must(must(scenes.ParseDocument("cellar.yaml", []byte(text))).Resolve())
}

// wantCellar checks a run in which the thief crouches from 0.5 s to 1 s, and gus faces left from 1.5 s to 2 s.
func wantCellar(t *testing.T, r *replay.Recording) {
	t.Helper()
	var got []string
	for _, e := range r.AppendEvents(nil, 0, r.Last()) {
		if e.Kind == scenes.Detected || e.Kind == scenes.Lost {
			got = append(got, fmt.Sprint(e.Tick, " ", e.Kind, " ", e.Target))
		}
	}
	if want := "0 detected thief, 30 lost thief, 60 detected thief, 90 lost thief, 120 detected thief"; strings.Join(got, ", ") != want {
		t.Errorf("the events are %q, want %s", got, want)
	}
	p := r.NewPlayer()
	for tick := range r.Last() {
		if gus := at(p, tick, "gus"); math.Abs(math.Abs(gus.Facing)-90) < 89.99 || math.Abs(gus.At.Y-0.9) > 0.001 {
			t.Fatalf("on tick %d gus is at %v", tick, gus.Pose)
		}
	}
}

func TestAGameThatIsSeenFromTheSide(t *testing.T) {
	const greeting = `{"sightline_link": 1, "view": "side", "gravity": 960, "units_per_metre": 32, "y_down": true, "angles": "rad"%s}` + "\n"
	for _, faces := range [][2]string{
		{`"facing": 0`, `"facing": 3.14159265`}, {`"facing": 1`, `"facing": -1`}, {`"facing": "right"`, `"facing": "Left"`}, {`"flip_h": false`, `"flip_h": true`},
	} {
		var rows string
		for i, stance := range []string{"walk", "crouch", "walk", "walk", "walk", "walk"} {
			face := map[bool]string{false: faces[0], true: faces[1]}[i == 3]
			rows += fmt.Sprintf(`{"time": %v, "id": "gus", "position": [0, -28.8], %s}`+"\n", float64(i)/2, face)
			rows += fmt.Sprintf(`{"time": %v, "id": "thief", "position": [192, -28.8], "stance": %q}`+"\n", float64(i)/2, stance)
		}
		for _, level := range []string{"", `, "scene": {"objects": []}`} {
			_, r := only(t, sceneOf(cellar), fmt.Sprintf(greeting, level)+rows)
			if wantCellar(t, r); r.Scene().View != scenes.SideView || r.Scene().Gravity != 30 {
				t.Errorf("the view is %v and gravity %v", r.Scene().View, r.Scene().Gravity)
			}
		}
	}
	_, r := only(t, sceneOf(cellar+"gravity: 5\n"), fmt.Sprintf(greeting, "")+`{"time": 0}`+"\n")
	if r.Scene().Gravity != 5 {
		t.Errorf("the game's gravity of %v wins over the open scene's", r.Scene().Gravity)
	}
	for _, bad := range []string{`"view": "below"`, `"gravity": 1e9`} {
		if got := stream(sceneOf(cellar), `{"sightline_link": 1, `+bad+"}\n"+`{"time": 0}`+"\n"); got.refusal == nil {
			t.Errorf("%s is taken", bad)
		}
	}
}

func TestATraceFromTheSide(t *testing.T) {
	for _, faces := range [][3]string{{"facing", "0", "180"}, {"facing", "1", "-1"}, {"facing", "right", "left"}, {"flip_x", "0", "1"}} {
		text := "time,id,x,y,stance," + faces[0] + "\n"
		for i, stance := range []string{"walk", "crouch", "walk", "walk", "walk", "walk"} {
			text += fmt.Sprintf("%v,gus,0,-0.9,,%s\n%[1]v,thief,6,-0.9,%[3]s,\n", float64(i)/2, map[bool]string{false: faces[1], true: faces[2]}[i == 3], stance)
		}
		trace := must(Read("t.csv", []byte(text), sceneOf(cellar+"view: side\n"), Options{YDown: true}))
		if wantCellar(t, must(trace.Record(t.Context(), replay.Options{}))); len(trace.Warnings) > 0 {
			t.Errorf("%v: %q", faces, trace.Warnings)
		}
	}
}

// The game is Sightline itself, so what the trace makes of the moves can be compared with what they were.
func TestATraceHasTheJumpsFallsAndFootstepsOfItsGame(t *testing.T) {
	scene := sceneOf(`sightline: 1
view: side
duration: 9
objects:
  - {id: floor, at: [0, -0.5], shape: {box: [60, 1]}, layer: wall}
  - {id: shelf, at: [3, 1.4], shape: {box: [4, 0.2]}, layer: wall, one_way: true}
  - {id: rope, at: [2, 2], shape: {box: [0.5, 4]}, ladder: true}
  - {id: ladder, at: [10, 2], shape: {box: [1, 4]}, ladder: true}
  - {id: ramp, shape: {polygon: [[14, 0], [18, 0], [18, 2]]}, layer: wall}
  - {id: gus, at: [-9, 0.9], team: guards, sensors: {ears: {type: auditory, range: 99, interval: 0}}}
  - {id: thief, at: [0, 0.9], shape: {box: [0.6, 1.8]}, layer: character, team: thieves, speed: 4, jump: 2.5, stances: {walk: {footsteps: 99}}}
script:
  - {at: 0.1, drive: {object: thief, direction: [1, 0]}}
  - {at: 0.3, jump: thief}
  - {at: 2.6, drive: {object: thief, direction: [0, 1]}}
  - {at: 4, drive: {object: thief, direction: [1, 0]}}
`)
	source := replay.Source{Scene: scene}
	game := must(source.Record(t.Context(), replay.Change{}, source.Last(), replay.Options{}))
	csv, lines, p := "time,id,x,y\n", hello, game.NewPlayer()
	for tick := 0; tick <= game.Last(); tick += 2 {
		o := at(p, tick, "thief")
		csv += fmt.Sprintf("%v,thief,%v,%v\n", float64(tick)/60, o.At.X, o.At.Y)
		lines += fmt.Sprintf(`{"time": %v, "id": "thief", "position": [%v, %v]}`+"\n", float64(tick)/60, o.At.X, o.At.Y)
	}
	steps := func(r *replay.Recording) []event.Event {
		return slices.DeleteFunc(r.AppendEvents(nil, 0, r.Last()), func(e event.Event) bool {
			return e.Kind != event.Jumped && e.Kind != event.Fell && e.Kind != event.Landed
		})
	}
	want := steps(game)
	linked := stream(scene, lines)
	for name, r := range map[string]*replay.Recording{
		"a file": must(must(Read("t.csv", []byte(csv), scene, Options{})).Record(t.Context(), replay.Options{})), "the link": reread(t, linked.runs[0]),
	} {
		same := func(a, b event.Event) bool {
			return a.Kind == b.Kind && a.Target == b.Target && max(a.Tick-b.Tick, b.Tick-a.Tick) <= 6
		}
		if got := steps(r); len(want) != 8 || !slices.EqualFunc(got, want, same) {
			t.Errorf("%s has %q, want %q", name, eventsOf(r, event.Jumped, event.Fell, event.Landed), eventsOf(game, event.Jumped, event.Fell, event.Landed))
		}
		heard := 0
		for q, tick := r.NewPlayer(), 1; tick < game.Last()-3; tick++ {
			at(q, tick, "thief")
			if slices.ContainsFunc(q.Frame().AppendNoises(nil), func(n sensor.Noise) bool { return n.Tick == tick && n.Sound == sensor.Footstep }) {
				heard++
				if at(p, max(tick-6, 0), "thief").Foothold.Airborne && at(p, tick+3, "thief").Foothold.Airborne {
					t.Errorf("%s has a footstep in the air on tick %d", name, tick)
				}
			}
		}
		if heard < 20 {
			t.Errorf("%s has %d footsteps", name, heard)
		}
	}
}
