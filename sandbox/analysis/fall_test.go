package analysis_test

import (
	"math"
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
