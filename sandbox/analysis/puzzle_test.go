package analysis_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"sightline/ai/alert"
	"sightline/sandbox/analysis"
	"sightline/sandbox/replay"
)

const eyesRange = "gus.sensors.eyes.range"

func wantRanges(t *testing.T, s *analysis.Solution, tolerance float64, ends ...float64) {
	t.Helper()
	if len(s.Ranges) != len(ends)/2 {
		t.Fatalf("want the ranges %v: %s", ends, s.Verdict())
	}
	for i, r := range s.Ranges {
		if math.Abs(r.From-ends[2*i]) > tolerance || math.Abs(r.To-ends[2*i+1]) > tolerance {
			t.Errorf("want the ranges %v: %s", ends, s.Verdict())
		}
	}
}

func TestSolveForATierAtATime(t *testing.T) {
	// Combat at 3 s needs a first sight at 2 s, and so a range of 16 m, give or take 0.1 m.
	puzzle := analysis.Puzzle{Source: replay.Source{Scene: load(approach)}, Vary: eyesRange + "=0..39.3", Aim: analysis.ReachAt, At: 3, Tolerance: 0.05, Playing: analysis.Playing{Agent: "gus", Workers: 1}}
	s := must(puzzle.Solve(t.Context()))
	if wantRanges(t, s, 0.05, 15.9, 16.1); s.Chosen.Value != 16 || !near(s.Chosen.Combat, 3) || !s.Monotonic || *s.Current != 10 {
		t.Error(s.Verdict())
	}
	// The edges are exact: a step beyond either misses.
	r := s.Ranges[0]
	for i, run := range must(sweepOf(load(approach), 1, fmt.Sprintf("%s=%v,%v,%v,%v", eyesRange, r.From-s.Step, r.From, r.To, r.To+s.Step)).Run(t.Context())).Runs {
		if met := math.Abs(*run.Combat-3) < 0.051; met != (i == 1 || i == 2) {
			t.Errorf("at %v combat comes at %v s", run.Values, *run.Combat)
		}
	}
	puzzle.Workers = 6
	if again := must(puzzle.Solve(t.Context())); !reflect.DeepEqual(again.Trials, s.Trials) {
		t.Error("the trials depend on the number of workers")
	}
}

func TestSolveForChecks(t *testing.T) {
	// Not suspicious by 3 s needs less than 14.5 m, and combat by 5 s at least 12 m. No first trial is between.
	s := must(analysis.Puzzle{Source: replay.Source{Scene: load(approach)}, Vary: eyesRange + "=0..400:0.01"}.Solve(t.Context()))
	if wantRanges(t, s, 0.07, 12, 14.5); !s.Monotonic || s.Chosen.Passed != 2 || s.Chosen.Value != 13 {
		t.Error(s.Verdict())
	}
	if kept := must(analysis.Puzzle{Source: replay.Source{Scene: load(approach, eyesRange+"=12.34")}, Vary: eyesRange}.Solve(t.Context())); kept.Chosen.Value != 12.34 {
		t.Errorf("a value that will do is not kept: %s", kept.Verdict())
	}
}

func TestSolveSaysWhenThereIsNone(t *testing.T) {
	s := must(analysis.Puzzle{Source: replay.Source{Scene: load(approach)}, Vary: eyesRange + "=5..12", Aim: analysis.ReachAt, At: 3}.Solve(t.Context()))
	if wantRanges(t, s, 0); s.Chosen != nil || s.Closest.Value != 12 || !strings.Contains(s.Verdict(), "There is no value") {
		t.Error(s.Verdict())
	}
}

func TestSolveSaysWhenItIsNotMonotonic(t *testing.T) {
	for _, aim := range []analysis.Aim{analysis.StayBelow, analysis.PassChecks} {
		scene := load(approach, "expect=[{object: gus, never_exceeds: unaware}]")
		s := must(analysis.Puzzle{Source: replay.Source{Scene: scene}, Vary: "gus.facing", Aim: aim, Tier: alert.Suspicious}.Solve(t.Context()))
		if wantRanges(t, s, 0.11, -180, -45, 45, 180); s.Monotonic || !strings.Contains(s.Verdict(), "not monotonic") || math.Abs(s.Chosen.Value) != 60 {
			t.Error(s.Verdict())
		}
	}
}

func TestSolveForAWholeNumberOnARecording(t *testing.T) {
	puzzle := analysis.Puzzle{Source: driven(t), Vary: "gus.sensors.eyes.samples=1..4", Aim: analysis.StayBelow}
	puzzle.Change.Pinned = true
	if s := must(puzzle.Solve(t.Context())); len(s.Trials) != 4 || s.Chosen != nil {
		t.Error(s.Verdict())
	}
	puzzle.Vary = "gus.alert.time_to_detect" // it is in view for the last 2 s
	wantRanges(t, must(puzzle.Solve(t.Context())), 0.1, 2, 10)
}

func TestSolveRefuses(t *testing.T) {
	for want, puzzle := range map[string]analysis.Puzzle{
		"not a number":      {Vary: "gus.sensors.eyes.enabled"},
		"360":               {Vary: "gus.sensors.eyes.fov=0..400"},
		"too fine":          {Vary: eyesRange + "=0..1000:1e-8"},
		"thief has no sens": {Vary: eyesRange, Playing: analysis.Playing{Agent: "thief"}},
		"from 0 to 86400":   {Vary: eyesRange, Aim: analysis.ReachAt, At: -1},
	} {
		puzzle.Source.Scene = load(approach)
		_, err := puzzle.Solve(t.Context())
		wantError(t, err, want)
	}
	_, err := analysis.Puzzle{Source: replay.Source{Scene: load(approach, "expect=[]")}, Vary: eyesRange}.Solve(t.Context())
	wantError(t, err, "no expect lines")
}
