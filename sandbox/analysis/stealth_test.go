package analysis_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
)

// masque has a guard with a torch who looks through smoke, a neutral who sees everything, and a disguised thief.
const masque = `layers: [wall, character, smoke]
ambient_light: 0.2
attitudes: {guests: {thieves: neutral, guards: neutral}}
lights: [{follows: ann, at: [1, 0], radius: 9, fov: 60}, {follows: thief, radius: 1, intensity: 0.2}]
objects:
  - {id: smoke, at: [-1, 1], shape: {circle: 1.5}, layer: smoke, solid: false}
  - {id: ann, at: [-5, 0], facing: 10, team: guards, turn: fixed, attack: {damage: 0},
     sensors: {eyes: {type: optical, interval: 0, range: 12, fov: 120, min_visibility: 0.1, obscured_by: {smoke: 0.4}}}}
  - {id: guest, at: [0, -6], team: guests, sensors: {eyes: {type: optical, interval: 0, range: 30, fov: 360}}}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], disguise: {as: guards, within: 8}}
`

func TestTheProbeAndTheMapAgreeWithARunInSmokeTorchlightAndDisguise(t *testing.T) {
	const longest = 11 // seconds; the faintest sight takes 10
	scene, random, seen := load(masque), rand.New(rand.NewPCG(3, 4)), 0
	c := analysis.Coverage{Cell: 0.5, Area: geom.Around(geom.Vec{}, 6)}
	m := must(c.TimeToDetect(t.Context(), start(scene)))
	const tries = 80
	for range tries {
		i := random.IntN(len(m.Cells))
		at, played, mapped, probed := m.Centre(i), math.Inf(1), math.Inf(1), math.Inf(1)
		w := sandbox.New(must(scene.Set("thief.at", setting.VecValue(at))), sandbox.Options{Workers: 1})
		for ; w.Tick() < ai.Ticks(longest) && math.IsInf(played, 1); w.Step() {
			for o := range w.Frame().Actors() {
				if o.Alert.Tier == alert.Combat {
					played = ai.Seconds(w.Tick() + 1)
				}
			}
		}
		if m.Cells[i].State == analysis.Seen {
			mapped = m.Cells[i].Value
			seen++
		}
		if p := must(c.Probe(sandbox.New(scene, sandbox.Options{Workers: 1}).Frame(), at)); len(p.Sightings) > 0 {
			probed = p.Sightings[0].Seconds[alert.Combat]
		}
		if math.Abs(mapped-played) > 0.04 || math.Abs(probed-played) > 0.04 {
			t.Errorf("at %v a run takes %v s, the map %v s and the probe %v s", at, played, mapped, probed)
		}
	}
	if seen < 10 || seen > tries-10 {
		t.Errorf("%d of %d places are seen", seen, tries)
	}
}

func TestARouteHonoursAttitudesDisguisesSmokeAndTorches(t *testing.T) {
	const smoke = "  - {id: smoke, at: [0, 3], shape: {box: [6, 3]}, layer: character, solid: false}\n"
	trip := analysis.Trip{Stances: walking}
	watched := load(corridor+camera+smoke, "cam.alert.time_to_detect=0.2")
	unfair(t, trip, watched)
	for _, changes := range [][]string{
		{"attitudes={guards: {thieves: neutral}}"},
		{"thief.disguise=guards"},
		{"cam.sensors.eyes.obscured_by={character: 0.7}", "cam.sensors.eyes.min_visibility=0.1"},
		{"ambient_light=0"},
	} {
		fair(t, trip, with(watched, changes...))
	}
	unfair(t, trip, with(watched, "thief.disguise={as: guards, within: 8}"))
	unfair(t, trip, with(watched, "ambient_light=0", "lights=[{follows: thief}]"))
}

func TestAnIntruderWhoOpensDoorsIsRoutedThroughThem(t *testing.T) {
	const door = "  - {id: door, at: [-4, 0], shape: {box: [0.2, 2]}, layer: wall, door: true}\n"
	trip, shut := analysis.Trip{Stances: walking, Within: 20}, load(corridor+door)
	opener := with(shut, "thief.opens_doors=true")
	if verdict := must(trip.Route(t.Context(), shut)).Verdict(); !strings.Contains(verdict, "set thief.opens_doors=true") {
		t.Error(verdict)
	}
	if route := fair(t, trip, opener); route.Seconds != fair(t, trip, with(shut, "door.door.open=true")).Seconds {
		t.Errorf("it takes %v s, which is not as with the door open", route.Seconds)
	}
	locked := with(opener, "door.door.locked=true")
	if route := must(trip.Route(t.Context(), locked)); len(route.Steps) > 0 {
		t.Error(route.Verdict())
	}
	if route := fair(t, trip, with(locked, "script=[{at: 6, set: {door.door.locked: false}}]")); route.Seconds < 12 {
		t.Errorf("it arrives after %v s, through a door that is locked for 6 s", route.Seconds)
	}
	// The door that it leaves open is evidence, even to one who has no eyes for the intruder.
	watched := load(corridor+door+"  - {id: cam, at: [-6, 6], facing: -72, team: guards, notices: [doors], sensors: {eyes: {type: optical, tags: [ghost]}}}\n", "thief.opens_doors=true")
	if route := unfair(t, trip, watched); route.Choke.Cause != "evidence" {
		t.Error(route.Verdict())
	}
}
