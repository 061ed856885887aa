package model_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/ui/internal/model"
)

// largeStage returns a stage of a level with 2,500 pillars, and a function that waits for its jobs.
func largeStage(t *testing.T) (*model.Stage, func()) {
	rows := strings.Repeat(fmt.Sprintf("%q, %q, ", strings.Repeat("#.", 50), strings.Repeat("..", 50)), 50)
	s := stageOf(t, "sightline: 1\nobjects:\n  - {id: walls, layer: wall, tiles: {rows: ["+rows+"]}}\n"+
		"  - {id: gus, at: [-3, 3], shape: {circle: 0.3}, speed: 2, patrol: [[60, -61.5]], sensors: {eyes: optical}}\n")
	jobs, failed := new(model.Jobs), func(err error) { t.Error(err) }
	s.Beside(jobs, failed)
	t.Cleanup(s.DropRuns)
	return s, func() {
		for ; len(jobs.Running()) > 0; jobs.Deliver(failed) {
			time.Sleep(time.Millisecond)
		}
	}
}

func setRange(t *testing.T, s *model.Stage, metres float64) {
	t.Helper()
	must(t, s.Set(gusRange, setting.NumberValue(metres)))
}

func TestALargeLevelStartsBesideTheWindow(t *testing.T) {
	s, wait := largeStage(t)
	s.Play()
	s.Play()
	is(t, "the run, before the job ends", s.Run(), nil)
	setRange(t, s, 7)
	wait()
	first := s.Run()
	is(t, "playing", first.Playing, true)
	is(t, "the number of runs", len(s.Runs()), 1)
	is(t, "the range that was set meanwhile", valueAt(t, first.Recording().Scene(), gusRange), "7")

	first.Step(90)
	direct := sandbox.New(s.Draft().Scene(), sandbox.Options{Brief: true})
	for range 90 {
		direct.Step()
	}
	is(t, "the hash", first.Session().World().Hash(), direct.Hash())

	setRange(t, s, 8)
	must(t, s.Restart())
	is(t, "the run, before the job ends", s.Run(), first)
	setRange(t, s, 9)
	wait()
	is(t, "the tick after a restart", s.Run().Tick(), 0)
	is(t, "the range that was tuned meanwhile", valueAt(t, s.Run().Recording().Scene(), gusRange), "9")
}

func TestStopGivesUpARunThatIsStarting(t *testing.T) {
	s, wait := largeStage(t)
	s.Play()
	wait()
	must(t, s.Restart())
	s.Stop()
	wait()
	is(t, "the run", s.Run(), nil)
	is(t, "the number of runs", len(s.Runs()), 1)
}
