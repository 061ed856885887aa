package explain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sightline/ai/event"
	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/sandbox/explain"
	"sightline/sandbox/internal/scenetest"
	"sightline/sandbox/replay"
)

// ledge has gus walk right from the origin to an edge at 6, which is 2 m above the ground.
func ledge(probe, more string) string {
	return `sightline: 1
duration: 9
view: side
objects:
  - {id: roof, layer: wall, at: [0, -1], shape: {box: [12, 2]}}
  - {id: yard, layer: wall, at: [0, -2.5], shape: {box: [60, 1]}}
  - id: gus
    at: [0, 0.9]
    shape: {box: [0.6, 1.8]}
    speed: 2
    patrol: [[20, 0], [0, 0]]
    footing: {ledge: toe}
    sensors: {toe: {type: ray, direction: -90, detects: [wall], alerts: false, ` + probe + `}}
` + more
}

func stepsAt(t *testing.T, r *replay.Recording, tick int) *explain.Explanation {
	t.Helper()
	x, err := explain.New(r).Explain(t.Context(), "gus", "", tick)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func fallsWith(t *testing.T, r *replay.Recording, set ...setting.Named[setting.Value]) bool {
	t.Helper()
	source := replay.Source{Scene: r.Scene()}
	run, err := source.Record(t.Context(), replay.Change{Set: set}, source.Last(), replay.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	return slices.ContainsFunc(run.AppendEvents(nil, 0, run.Last()), func(e sandbox.Event) bool { return e.Kind == event.Fell })
}

func TestAFallNamesTheProbeItsAgeAndValuesThatSave(t *testing.T) {
	for probe, want := range map[string]struct{ says, flips string }{
		"offset: [0.5, 0], length: 4, interval: 0":             {"reaches too far down, and took yard, 2.9 m along it", "length"},
		"offset: [0.5, 0], length: 1.5, interval: 2, phase: 0": {"is too slow. Its last pulse was 1.17 s old, from 2.33 m back", "interval offset"},
		"offset: [-0.5, 0], length: 1.5, interval: 0":          {"looks too short a way ahead", "offset"},
	} {
		r := scenetest.Record(t, ledge(probe, ""))
		x := stepsAt(t, r, r.Last())
		if x.Fall == nil || x.Sentence != x.Fall.Sentence || !strings.Contains(x.Sentence, want.says) || x.Fall.Probe != "toe" {
			t.Fatalf("with %s it says:\n%s", probe, x)
		}
		var names []string
		for _, flip := range x.Fall.Flips {
			names = append(names, strings.TrimPrefix(flip.Path, "gus.sensors.toe."))
			for phase := range 5 {
				shifted := setting.Named[setting.Value]{Name: "gus.at", Value: setting.ListValue(setting.NumberValue(float64(phase)*-0.83), setting.NumberValue(0.9))}
				if fallsWith(t, r, setting.Named[setting.Value]{Name: flip.Path, Value: flip.Value}, shifted) {
					t.Errorf("with %s he still falls with %s, from %v", probe, flip, shifted.Value)
				}
			}
		}
		if strings.Join(names, " ") != want.flips {
			t.Errorf("with %s it offers %v", probe, x.Fall.Flips)
		}
		if before := stepsAt(t, r, x.Fall.Event.Tick-1); before.Fall != nil {
			t.Errorf("with %s it tells of the fall before it happens", probe)
		}
	}
}

func TestAValueThatTheScriptUndoesIsNotOffered(t *testing.T) {
	r := scenetest.Record(t, ledge("offset: [0.5, 0], length: 1.5, interval: 0", "script: [{at: 1, set: {gus.sensors.toe.length: 4}}]"))
	if x := stepsAt(t, r, r.Last()); x.Fall == nil || len(x.Fall.Flips) > 0 {
		t.Errorf("it says:\n%s", x)
	}
}

func TestAFallInACrowdIsPlayedFromJustBefore(t *testing.T) {
	var crowd strings.Builder
	for i := range 300 {
		fmt.Fprintf(&crowd, "  - {id: c%d, at: [-20, -1.9], body: dynamic, speed: 1}\n", i)
	}
	r := scenetest.Record(t, strings.NewReplacer("speed: 2", "speed: 1").Replace(ledge("offset: [0.5, 0], length: 4, interval: 0", crowd.String())))
	fall := stepsAt(t, r, r.Last()).Fall
	if fall == nil || fall.From == 0 || len(fall.Flips) != 1 || !strings.Contains(fall.Advice(), "Played again from 3.") {
		t.Fatalf("the fall is %+v", fall)
	}
}

func TestAFallThatNoProbeCausedBlamesNone(t *testing.T) {
	for script, want := range map[string]string{
		"push: {object: gus, by: [9, 0]}":         "did not walk off: gus is pushed 9 m",
		"remove: roof":                            "did not walk off: roof is removed",
		"drive: {object: gus, direction: [1, 0]}": "where it was driven",
		"set: {gus.footing.ledge: null, gus.footing.wall: toe, gus.sensors.toe.direction: 0}": "has no ledge probe",
	} {
		r := scenetest.Record(t, ledge("offset: [0.5, 0], length: 1.5, interval: 0", "script: [{at: 1, "+script+"}]"))
		if fall := stepsAt(t, r, r.Last()).Fall; fall == nil || !strings.Contains(fall.Sentence, want) || fall.Probe != "" {
			t.Errorf("after %s the fall is %+v", script, fall)
		}
	}
}

func TestAPinnedFallSaysThatItIsRepeated(t *testing.T) {
	r := scenetest.Record(t, ledge("offset: [0.5, 0], length: 4, interval: 0", ""))
	change := replay.Change{Pinned: true, Set: setting.Map[setting.Value]{{Name: "gus.sensors.toe.length", Value: setting.NumberValue(1.5)}}}
	pinned, err := r.Fork(t.Context(), change, replay.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	if fall := stepsAt(t, pinned, r.Last()).Fall; !strings.Contains(fall.Sentence, "repeats") || !strings.Contains(fall.Doubt, "Re-simulate") || len(fall.Flips) > 0 {
		t.Errorf("the fall is %+v", fall)
	}
}

func TestATurnOffersALongerProbeOnlyWhereThereIsAWayOn(t *testing.T) {
	const probe, ramp = "offset: [0.9, 0], length: 1.1, interval: 0", "  - {id: ramp, layer: wall, shape: {polygon: [[6, 0], [6, -2], [12, -2]]}}"
	x := stepsAt(t, scenetest.Record(t, ledge(probe, "")), 200)
	if x.Turn == nil || x.Sentence != x.Turn.Sentence || !strings.Contains(x.Sentence, `"toe" found no ground`) || len(x.Turn.Flips) > 0 {
		t.Errorf("at an edge it says:\n%s", x)
	}
	x = stepsAt(t, scenetest.Record(t, ledge(probe, ramp)), 200)
	if x.Turn == nil || len(x.Turn.Flips) != 1 || x.Turn.Flips[0].Value.Number < 1.3 {
		t.Errorf("at a ramp it says:\n%s", x)
	}
}

func TestAFallInACutClaimsNothingOfWhatWasCutOff(t *testing.T) {
	r, err := scenetest.Record(t, ledge("offset: [0.5, 0], length: 1.5, interval: 2, phase: 0", "")).Cut(180, 240)
	if err != nil {
		t.Fatal(err)
	}
	const want = "1.17 s old, from before this recording starts, and still found roof. There was at least 0.17 s in which"
	if x := stepsAt(t, r, r.Last()); !strings.Contains(x.Sentence, want) {
		t.Error(x)
	}
}

func TestAFallWithARoundProbeOffersItsRadius(t *testing.T) {
	for probe, want := range map[string]struct{ says, flip string }{
		"sphere, radius: 0.95, offset: [0.6, -0.9]":                               {"still found roof as it left the edge, so it reaches too far back or down", "radius"},
		"sphere, radius: 0.3, offset: [0.6, -0.9], shape: {box: [0.2, 5]}":        {"reaches too far down, and took yard for ground", ""},
		"ray, direction: -90, shape: {circle: 0.85}, offset: [0.5, 0], length: 1": {"looks too short a way ahead", "shape.circle"},
	} {
		r := scenetest.Record(t, strings.Replace(ledge("interval: 0", ""), "ray, direction: -90", probe, 1))
		x := stepsAt(t, r, r.Last())
		if !strings.Contains(x.Sentence, want.says) || want.flip != "" && !strings.Contains(x.Fall.Advice(), "gus.sensors.toe."+want.flip+"=") {
			t.Errorf("with %s it says:\n%s", probe, x)
		}
	}
}

func TestWhyNamesTheWallThatAProbeMisses(t *testing.T) {
	scene := ledge("offset: [0.5, 0], length: 1.5, interval: 0", "  - {id: kerb, layer: wall, at: [3, 0.25], shape: {box: [1, 0.5]}}")
	nosed := strings.NewReplacer("ledge: toe", "ledge: toe, wall: nose", "sensors: {", "sensors: {nose: {type: ray, length: 1, detects: [wall], interval: 0, alerts: false}, ")
	for text, want := range map[string]string{scene: "its footing has no wall probe", nosed.Replace(scene): `its probe "nose" found nothing`} {
		r := scenetest.Record(t, text)
		if x := stepsAt(t, r, 120); !strings.Contains(x.Sentence, "gus walks against kerb, and does not turn round: "+want) {
			t.Error(x)
		}
		if x := stepsAt(t, r, 30); strings.Contains(x.Sentence, "against") {
			t.Error(x)
		}
	}
}
