package analysis_test

import (
	"math"
	"strings"
	"testing"

	"sightline/sandbox/analysis"
	"sightline/sandbox/replay"
)

func TestSolveFindsTheLongestProbeThatNeverFalls(t *testing.T) {
	source, err := replay.Load("ledge-probes", replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	puzzle := analysis.Puzzle{Source: source, Vary: "walker.sensors.ledge.length=1.5..6:0.01", Aim: analysis.NeverFall, Playing: analysis.Playing{For: 8}}
	solution, err := puzzle.Solve(t.Context())
	// The probe starts 0.9 m above the hill, which is 2.5 m above the pit.
	if err != nil || len(solution.Ranges) != 1 || math.Abs(solution.Ranges[0].To-3.39) > 1e-9 || solution.Trials[len(solution.Trials)-1].Fell == nil {
		t.Fatalf("%v, %+v", err, solution)
	}
	puzzle.Change.Pinned = true
	if _, err := puzzle.Solve(t.Context()); err == nil {
		t.Error("it solves for falls in a pinned run")
	}
}

func TestAGuardWhoNeverSetsOffIsNoSolution(t *testing.T) {
	source, err := replay.Load("ledge-probes", replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// The probe starts 0.9 m above the ground.
	for vary, least := range map[string]float64{"walker.sensors.ledge.length=0.05..2.05:0.1": 0.95, "walker.speed=0..2:0.5": 0.5} {
		solution, err := analysis.Puzzle{Source: source, Vary: vary, Aim: analysis.NeverFall, Playing: analysis.Playing{For: 1}}.Solve(t.Context())
		if err != nil || len(solution.Ranges) != 1 || solution.Ranges[0].From != least || !solution.Monotonic {
			t.Fatalf("%s: %v, %+v", vary, err, solution)
		}
		if said := solution.Verdict(); !strings.Contains(said, "walker never sets off") {
			t.Error(said)
		}
	}
}
