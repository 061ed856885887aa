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
	s.Beside(jobs)
	t.Cleanup(s.DropRuns)
	return s, func() {
		for len(jobs.Running()) > 0 {
			time.Sleep(time.Millisecond)
			jobs.Deliver(failed)
			must(t, s.Proceed())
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

func TestWhatIsAskedOfARunThatIsStartingIsDone(t *testing.T) {
	s, wait := largeStage(t)
	for _, c := range []struct {
		name    string
		keys    []func()
		tick    int
		playing bool
	}{
		{"play and pause", []func(){s.Play, s.Pause}, 0, false},
		{"three steps", []func(){s.Step, s.Step, s.Step}, 3, false},
		{"play and step", []func(){s.Play, s.Step}, 1, false},
		{"step and play", []func(){s.Step, s.Play}, 1, true},
		{"play, stop and step", []func(){s.Step, s.Play, s.Stop, s.Step}, 1, false},
		{"play and drive", []func(){s.Play, func() { s.Start() }}, 0, true},
	} {
		for _, press := range c.keys {
			press()
		}
		is(t, c.name+": the button", s.Playing(), c.playing)
		wait()
		is(t, c.name+": the tick", s.Run().Tick(), c.tick)
		is(t, c.name+": playing", s.Run().Playing, c.playing)
		is(t, c.name+": starting", s.Starting(), false)
		s.Stop()
	}
}

func TestARunThatIsReadyWaitsForADragToEnd(t *testing.T) {
	s, wait := largeStage(t)
	s.Play()
	s.Begin("Drag")
	wait()
	setRange(t, s, 6)
	must(t, s.Proceed())
	setRange(t, s, 7)
	is(t, "the run, during the drag", s.Run(), nil)
	must(t, s.End())
	must(t, s.Proceed())
	wait()
	is(t, "the range", valueAt(t, s.Run().Recording().Scene(), gusRange), "7")
	is(t, "playing", s.Run().Playing, true)
}
