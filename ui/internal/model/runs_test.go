package model_test

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/model"
)

var walk = scenes.Command{Drive: &scenes.Drive{Object: "thief", Direction: geom.V(0, 1)}}

func TestATakeOverHasOnlyTheValuesThatWereInForce(t *testing.T) {
	s := stageOf(t, desktest.Post)
	first := s.Start()
	first.Step(30)
	must(t, s.Set(gusRange, setting.NumberValue(9)))
	first.Step(30)
	must(t, s.Set(gusRange, setting.NumberValue(12)))
	for tick, want := range map[int]string{10: "", 30: "", 31: gusRange + " = 9", 59: gusRange + " = 9"} {
		s.Switch(first)
		first.Seek(tick)
		must(t, first.TakeOver())
		is(t, "what is tuned", s.Tuned().Describe(), want)
		is(t, "the subject's range", valueAt(t, s.Subject().Scene(), gusRange), valueAt(t, s.Scene(), gusRange))
	}
	is(t, "what the first run has", first.Tuned().Describe(), gusRange+" = 12")
}

func TestKeepIsUndoneInTheRun(t *testing.T) {
	s := stageOf(t, desktest.Post)
	s.Start().Step(5)
	must(t, s.Set(gusRange, setting.NumberValue(9)))
	must(t, s.Keep())
	kept := source(s)
	is(t, "what is unsaved once kept", s.Run().Unsaved(), "")
	must(t, s.Undo())
	is(t, "the text", source(s), desktest.Post)
	is(t, "what is unsaved", s.Run().Unsaved(), "1 tuned value")
	must(t, s.Undo())
	is(t, "the range after a second undo", valueAt(t, s.Scene(), gusRange), "6")
	must(t, s.Redo())
	must(t, s.Redo())
	is(t, "the text after two redos", source(s)+s.Tuned().Describe(), kept)

	// An edit that came after must not be undone in its place.
	run := s.Run()
	s.Stop()
	must(t, s.Set("thief.speed", setting.NumberValue(3)))
	s.Switch(run)
	if s.Undo() == nil || !strings.Contains(source(s), "speed: 3") {
		t.Errorf("the scene is\n%s", source(s))
	}
}

func TestWorkIsUnsavedUntilAFileHasIt(t *testing.T) {
	s := stageOf(t, desktest.Post)
	run := s.Start()
	run.Step(5)
	is(t, "what a plain run would lose", run.Unsaved(), "")
	must(t, s.Do(walk))
	saved := run.Saving("a.slr")
	run.SetBookmark(replay.Bookmark{Tick: 2, Name: "while it was written"}, true)
	saved()
	is(t, "what is unsaved", run.Unsaved(), "1 bookmark")
	must(t, s.Restart())
	s.Run().Saving("a.slr")()
	is(t, "what is unsaved once another run has the file", run.Unsaved()+run.File(), "your moves, 1 bookmark")
}

func TestTheListIsBoundedAndDropsNoWork(t *testing.T) {
	s := stageOf(t, desktest.Post)
	must(t, s.Do(walk))
	driven := s.Run()
	var made []weak.Pointer[replay.Recording]
	for range 3 * model.MaxRuns {
		s.Start().Step(2)
		s.Run().Seek(s.Run().Tick() - 1)
		must(t, s.Run().TakeOver())
		made = append(made, weak.Make(s.Latest()))
	}
	is(t, "the number of runs", len(s.Runs()), model.MaxRuns)
	is(t, "the original", s.Run().Original(), driven)
	s.Stop()
	runtime.GC()
	held := 0
	for _, rec := range made {
		if rec.Value() != nil {
			held++
		}
	}
	is(t, "the take-overs still in memory", held, model.MaxRuns-1)

	for range model.MaxRuns {
		must(t, s.Do(walk))
		s.Stop()
	}
	if surplus := s.Surplus(); len(s.Runs()) != model.MaxRuns+1 || len(surplus) != 1 || surplus[0] != driven {
		t.Errorf("of %d runs, %d are to be asked about", len(s.Runs()), len(surplus))
	}
}

func TestAStoppedRunKeepsItsJournalUntilItIsSaved(t *testing.T) {
	s := stageOf(t, desktest.Post)
	s.Options.Journal = t.TempDir()
	journals := func() int {
		found, err := filepath.Glob(filepath.Join(s.Options.Journal, "*.slr"))
		must(t, err)
		return len(found)
	}
	drive := func(want int) {
		must(t, s.Do(walk))
		for deadline := time.Now().Add(time.Minute); journals() < want && time.Now().Before(deadline); {
			s.Run().Step(1)
			runtime.Gosched()
		}
		s.Stop()
		is(t, "the journals of the unsaved runs", journals(), want)
	}
	drive(1)
	drive(2)
	s.LastRun().Saving("kept.slr")()
	is(t, "the journals once one run is saved", journals(), 1)
	s.DropRuns()
	is(t, "the journals once the runs are dropped", journals(), 0)
}

func TestTheListIsBoundedInBytes(t *testing.T) {
	s := stageOf(t, desktest.Post)
	must(t, s.Do(walk))
	driven := s.Run()
	play := func(r *model.Run) {
		r.Step(300)
		r.Recording().Hash(r.Tick()) // a size counts only the ticks that have been coded
	}
	play(driven)
	start := func() *model.Run {
		s.Stop()
		return s.Start()
	}
	play(start())
	limit := driven.Recording().Size() + s.Latest().Size()*5/2
	s.LimitBytes(limit)
	for range 8 {
		play(start())
	}
	start()
	var held int64
	for _, r := range s.Runs() {
		held += r.Recording().Size()
	}
	if held > limit || len(s.Runs()) < 3 || !s.Has(driven) {
		t.Errorf("%d runs take %d bytes of %d, and the driven one is kept: %v", len(s.Runs()), held, limit, s.Has(driven))
	}
	s.LimitBytes(1)
	start()
	if !s.Has(driven) || !slices.Contains(s.Surplus(), driven) {
		t.Error("the driven run is not left to be asked about")
	}
}
