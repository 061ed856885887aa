package analysis_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
)

// listeningYard has a guard who faces east, with a wall at his back that sound can go through or round.
const listeningYard = `objects:
  - {id: screen, at: [-2, 1], shape: {box: [0.3, 5]}, layer: wall}
  - id: gus
    team: guards
    alert: {time_to_detect: 3}
    sensors:
      eyes: {type: optical, interval: 0, range: 6, fov: 120}
      ears: {type: auditory, interval: 0, only: enemies, min_loudness: 0.1, muffled_by: {wall: 0.9}, alerts: {weight: 0.3}}
`

const runner = "  - {id: thief, at: [30, 0], shape: {circle: 0.1}, layer: character, team: thieves, tags: [player], stance: run}\n"

func TestFootstepsAreHeardAsFarAsTheyCarry(t *testing.T) {
	// With no intruder in the scene, the stand-in is heard too.
	scene := load("objects: [{id: dog, team: guards, sensors: {ears: {type: auditory, only: enemies}}}]")
	for stance, radius := range map[stealth.Stance]float64{stealth.Walk: 3, stealth.Run: 9} {
		c := analysis.Coverage{Stance: stance, Moving: true, Cell: 0.1, For: 0.25, Tier: alert.Suspicious}
		for _, m := range []*analysis.Map{must(c.TimeToDetect(t.Context(), start(scene))), must(c.Watched(t.Context(), scene))} {
			if got, want := m.SquareMetres(analysis.Seen), math.Pi*radius*radius; math.Abs(got/want-1) > 0.01 {
				t.Errorf("%s: %s covers %v m², want %v", stance, m.Measure, got, want)
			}
		}
	}
	for moving, want := range map[bool][]string{true: {"dog.ears"}, false: {}} {
		spot := must(analysis.Coverage{Moving: moving, For: 1}.SafeWindows(t.Context(), scene, geom.V(-2, 0)))
		if !slices.Equal(spot.SeenBy, want) || len(spot.Safe) != 1-len(want) {
			t.Errorf("moving %v: the spot is %+v", moving, spot)
		}
	}
}

func TestHeardCellsAgreeWithARealRunner(t *testing.T) {
	random, states := rand.New(rand.NewPCG(1, 2)), map[analysis.State]int{}
	scene := load(listeningYard+runner, "gus.sensors.eyes.enabled=false")
	m := must(analysis.Coverage{Stance: stealth.Run, Moving: true, For: 1}.Watched(t.Context(), scene))
	for range 300 {
		i := random.IntN(len(m.Cells))
		at, state := m.Centre(i), m.Cells[i].State
		if state == analysis.Wall || at.X > 9 {
			continue
		}
		// The first stride ends on the twelfth tick, at the centre of the cell.
		w := sandbox.New(with(scene, fmt.Sprintf("thief.path=[[0, %v, %v], [0.2, %[1]v, %[3]v]]", at.X, at.Y-0.801, at.Y)), sandbox.Options{Workers: 1})
		for range 14 {
			w.Step()
		}
		gus, _ := w.Frame().Find("gus")
		if states[state]++; (gus.Alert.Tier > alert.Unaware) != (state == analysis.Seen) {
			t.Errorf("%v is %s, and a real footstep there leaves gus %s", at, state, gus.Alert.Tier)
		}
	}
	if states[analysis.Seen] < 30 || states[analysis.Blind] < 30 {
		t.Errorf("too few cells of some sort were tried: %v", states)
	}
}

func TestFootstepsAddToSightInTheTimeToDetect(t *testing.T) {
	const stride = 12 // ticks for 0.8 m at 4 m/s
	random, states := rand.New(rand.NewPCG(1, 2)), map[analysis.State]int{}
	for _, tier := range []alert.Tier{alert.Suspicious, alert.Alert, alert.Combat} {
		c := analysis.Coverage{Stance: stealth.Run, Moving: true, Tier: tier, Cell: 0.5, Area: geom.Around(geom.Vec{}, 7)}
		moment := start(load(listeningYard + runner))
		m := must(c.TimeToDetect(t.Context(), moment))
		for range 25 {
			i := random.IntN(len(m.Cells))
			at, cell, steps := m.Centre(i), m.Cells[i], "script:\n"
			if states[cell.State]++; cell.State == analysis.Wall {
				continue
			}
			for tick := 0; tick < 3*ai.TickRate; tick += stride {
				steps += fmt.Sprintf("  - {at: %v, noise: {position: [%v, %v], radius: 9, source: thief}}\n", ai.Seconds(tick), at.X, at.Y)
			}
			var want analysis.Cell
			w := sandbox.New(load(listeningYard+runner+steps, fmt.Sprintf("thief.at=[%v, %v]", at.X, at.Y)), sandbox.Options{Workers: 1})
			for ; w.Tick() < 4*ai.TickRate && want.State != analysis.Seen; w.Step() {
				if gus, _ := w.Frame().Find("gus"); gus.Alert.Tier >= tier {
					want = analysis.Cell{State: analysis.Seen, Value: ai.Seconds(w.Tick() + 1)}
				} else if gus.Alert.Enabled {
					want.State = analysis.Capped
				}
			}
			if cell != want {
				t.Errorf("to %s at %v: the map has %+v, and a real target gives %+v", tier, at, cell, want)
			}
		}
	}
	if states[analysis.Seen] < 30 || states[analysis.Capped] < 5 || states[analysis.Blind] < 5 {
		t.Errorf("too few cells of some sort were tried: %v", states)
	}
}
