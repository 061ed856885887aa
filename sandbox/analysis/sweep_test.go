package analysis_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// approach has a thief who walks straight at gus at 2 m/s from 20 m, and so
// comes into a range r at (20-r)/2 s. Combat follows a second later.
const approach = `duration: 9
objects:
  - {id: gus, team: guards, sensors: {eyes: {type: optical, range: 10, interval: 0, samples: 1}}}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], path: [[0, 20, 0], [9, 2, 0]]}
expect:
  - {name: not too soon, object: gus, never_exceeds: unaware, to: 3}
  - {name: not too late, object: gus, reaches: combat, to: 5}
`

func sweepOf(scene *scenes.Scene, phases int, axes ...string) analysis.Sweep {
	s := analysis.Sweep{Files: []analysis.File{{Name: "a", Source: replay.Source{Scene: scene}}}, Phases: phases}
	for _, text := range axes {
		s.Axes = append(s.Axes, must(analysis.ParseAxis(scene, text)))
	}
	return s
}

func near(time *float64, want float64) bool { return time != nil && math.Abs(*time-want) < 0.035 }

func TestParseAxis(t *testing.T) {
	scene := load(approach)
	for text, want := range map[string]string{
		"gus.sensors.eyes.range=8, 10.0,12":     "[8 10 12]",
		"gus.sensors.eyes.range=0.1..0.5:0.1":   "[0.1 0.2 0.3 0.4 0.5]",
		"gus.sensors.eyes.range=3..40":          "[3 5 10 15 20 25 30 35 40]",
		"gus.facing=-10..11:7":                  "[-10 -3 4 11]",
		"seed=1..4":                             "[1 2 3 4]",
		"gus.sensors.eyes.enabled":              "[false true]",
		"thief.stance":                          "[walk crouch run]",
		"gus.at=[0, 1],[2, 3]":                  "[[0, 1] [2, 3]]",
		"gus.sensors.eyes.interval=0.5,manual":  "[0.5 manual]",
		"gus.sensors.eyes.rang=1":               `did you mean "range"`,
		"gus.sensors.eyes.range=9..3":           "must rise",
		"gus.sensors.eyes.range=1..2:0":         "must be above 0",
		"gus.sensors.eyes.range=1..nan":         "is not a range",
		"gus.sensors.eyes.range=1,[":            "is not a list",
		"gus.sensors.eyes.range=0..1e9:0.00001": "the limit is 100000",
		"seed=1..2:0.5":                         "whole numbers",
		"gus.team":                              "not a number",
	} {
		axis, err := analysis.ParseAxis(scene, text)
		if !strings.HasPrefix(want, "[") {
			wantError(t, err, want)
		} else if got := fmt.Sprint(axis.Values); err != nil || got != want {
			t.Errorf("%s gives %s and %v, want %s", text, got, err, want)
		}
	}
}

func TestSweepOfTwoSettings(t *testing.T) {
	sweep := sweepOf(load(approach), 1, "gus.sensors.eyes.range=1,8,14", "gus.alert.time_to_detect=1,8")
	table := must(sweep.Run(t.Context()))
	var got []string
	for _, run := range table.Runs {
		got = append(got, fmt.Sprint(run.Values, run.HighestTier, run.Passed, run.Failed))
		if r := run.Values[0].Number; (r == 1) != (run.FirstDetection == nil) || (r > 1 && (!near(run.FirstDetection, (20-r)/2) || run.DetectedBy != "gus.eyes")) {
			t.Errorf("%s: %+v", table.Describe(run), run.Outcome)
		}
	}
	want := []string{"[1 1]unaware1 [not too late]", "[1 8]unaware1 [not too late]", "[8 1]combat1 [not too late]", "[8 8]suspicious1 [not too late]", "[14 1]combat2 []", "[14 8]alert1 [not too late]"}
	if !slices.Equal(got, want) {
		t.Errorf("the runs are\n%q, want\n%q", got, want)
	}
}

func TestPhaseDependenceIsFlaggedAndCanBeReplayed(t *testing.T) {
	// The thief is in view from 1.05 to 1.55 s, so a pulse every second finds it at half the phases.
	scene := load(approach, "expect=[]", "duration=3", "gus.alert.time_to_detect=1.5", "thief.path=[[1, 50, 0], [1.05, 5, 0], [1.55, 5, 0], [1.6, 50, 0]]", "gus.sensors.eyes.phase=0")
	sweep := sweepOf(scene, 4, "gus.sensors.eyes.interval=0.1,1")
	table := must(sweep.Run(t.Context()))
	if cells := table.Cells(); table.PhaseDependent() != 1 || cells[0][0].PhaseDependent != nil || !slices.Equal(cells[1][0].PhaseDependent, []string{"detection", "tier"}) {
		t.Fatalf("the flags are %v and %v", cells[0][0].PhaseDependent, cells[1][0].PhaseDependent)
	}
	for i, run := range table.Cells()[1] {
		if (i == 1 || i == 2) != near(run.FirstDetection, 1+float64(i)/4) {
			t.Errorf("at phase %d the first detection is %v", i, run.FirstDetection)
		}
		source, change, err := sweep.Replay(table, run)
		highest := alert.Unaware
		err = errors.Join(err, source.Play(t.Context(), change, source.Last(), replay.Options{}, func(f sandbox.Frame, _ []sandbox.Event) bool {
			gus, _ := f.Find("gus")
			highest = max(highest, gus.Alert.Tier)
			return true
		}))
		if err != nil || highest != run.Tier() {
			t.Errorf("replaying phase %d gives %s and %v, want %s", i, highest, err, run.Tier())
		}
	}
}

// driven is a recording in which the thief is driven at gus, and not by its path.
func driven(t *testing.T) replay.Source {
	session := replay.Start(load(approach, "thief.path=[]", "thief.at=[20, 0]", "thief.speed=2"), replay.Options{})
	if err := session.Apply(scenes.Command{Drive: &scenes.Drive{Object: "thief", Direction: geom.V(-1, 0)}}); err != nil {
		t.Fatal(err)
	}
	for range 7 * ai.TickRate {
		session.Step()
	}
	return replay.Source{Scene: session.Recording().Scene(), Recording: session.Recording()}
}

func TestSweepOfARecording(t *testing.T) {
	source := driven(t)
	for pinned, want := range map[bool]float64{false: 2.5, true: 5} { // a faster thief, unless it keeps its moves
		sweep := sweepOf(source.Scene, 1, "thief.speed=4")
		sweep.Files[0].Source, sweep.Change.Pinned = source, pinned
		if got := must(sweep.Run(t.Context())).Runs[0].FirstDetection; got == nil || math.Abs(*got-want) > 0.1 {
			t.Errorf("pinned %v: the first detection is %v, want %v", pinned, got, want)
		}
	}
}

func shardsOf(t *testing.T, sweep analysis.Sweep, n int) (parts []*analysis.Table) {
	for i := range n {
		sweep.Shard, sweep.Shards, sweep.Workers = n-i, n, 1+i
		parts = append(parts, must(analysis.ReadTable(must(json.Marshal(must(sweep.Run(t.Context())))))))
	}
	return parts
}

func TestShardsMergeToTheWhole(t *testing.T) {
	sweep := sweepOf(load(approach, "gus.sensors.eyes.interval=0.7"), 3, "gus.sensors.eyes.range=4.50,12", "thief.stance=walk,crouch")
	sweep.Files = append(sweep.Files, analysis.File{Name: "b", Source: driven(t)})
	whole := must(sweep.Run(t.Context()))
	if whole.PhaseDependent() == 0 {
		t.Error("nothing depends on phase, so merging the flags is not tried")
	}
	for _, n := range []int{1, 5, 30} {
		if got := must(json.Marshal(must(analysis.Merge(shardsOf(t, sweep, n))))); !bytes.Equal(got, must(json.Marshal(whole))) {
			t.Errorf("%d shards merge to\n%s", n, got)
		}
	}
}

func TestMergeRefuses(t *testing.T) {
	sweep := sweepOf(load(approach), 2, "seed=1..3")
	parts := shardsOf(t, sweep, 3)
	edited, longer := sweepOf(load(approach, "gus.facing=1"), 2, "seed=1..3"), sweep
	longer.For = 20
	for i, c := range []struct {
		parts []*analysis.Table
		want  string
	}{
		{parts[1:], "missing: 3"},
		{append(parts[:3:3], parts[1]), "shard 2/3 is given twice"},
		{append(parts[:2:2], shardsOf(t, sweep, 2)[1]), "different splits"},
		{append(parts[:2:2], shardsOf(t, edited, 3)[2]), "different sweeps"},
		{append(parts[:2:2], shardsOf(t, longer, 3)[2]), "different sweeps"},
		{nil, "no shards"},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			_, err := analysis.Merge(c.parts)
			wantError(t, err, c.want)
		})
	}
	text := string(must(json.Marshal(parts[0])))
	for want, damaged := range map[string]string{
		"not the JSON":       text[:len(text)-9],
		"this build reads":   strings.Replace(text, `"sweep":1`, `"sweep":2`, 1),
		"run 5 is missing":   strings.Replace(text, `"index":5`, `"index":4`, 1),
		"run 2 is missing":   strings.Replace(text, `"highest_tier":"combat"`, `"highest_tier":"alert"`, 1),
		"more runs":          strings.Replace(text, `"shards":3`, `"shards":9`, 1),
		"the limit is":       strings.Replace(text, `"phases":2`, `"phases":2000000000`, 1),
		"needs a file":       strings.Replace(text, `"phases":2`, `"phases":0`, 1),
		"there is no shard ": strings.Replace(text, `"shard":3`, `"shard":-1`, 1),
	} {
		_, err := analysis.ReadTable([]byte(damaged))
		wantError(t, err, want)
	}
}

func TestSweepRefusesAndCancels(t *testing.T) {
	scene := load(approach)
	for want, sweep := range map[string]analysis.Sweep{
		"has 4000000 runs":         sweepOf(scene, 0, "seed=1..1000:1", "gus.facing=1..1000:1"),
		"at most 2 settings":       sweepOf(scene, 1, "seed=1", "gus.facing=1", "gus.speed=1"),
		"seed is varied twice":     sweepOf(scene, 1, "seed=1", "seed=2"),
		"gus.sensors.eyes.fov=400": sweepOf(scene, 1, "gus.sensors.eyes.fov=90,400"),
	} {
		sweep.Progress = func(float64) { t.Errorf("%s: a run was played", want) }
		_, err := sweep.Run(t.Context())
		wantError(t, err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	sweep, runs := sweepOf(scene, 1, "seed=1..500:1"), 0
	sweep.Workers, sweep.Progress = 2, func(float64) { runs++; cancel() }
	if _, err := sweep.Run(ctx); !errors.Is(err, context.Canceled) || runs > 2 {
		t.Errorf("once cancelled it played %d runs, and gave %v", runs, err)
	}
}
