package model_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/model"
)

const gusRange = "gus.sensors.eyes.range"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func is[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func stageOf(t *testing.T, text string) *model.Stage {
	doc, err := scenes.ParseDocument("post.yaml", []byte(text))
	must(t, err)
	return model.NewStage(model.NewDraft(doc, nil), replay.Options{Workers: 1})
}

func source(s *model.Stage) string { return string(s.Draft().Document().Bytes()) }

func valueAt(t *testing.T, scene *scenes.Scene, path string) string {
	t.Helper()
	found, err := scene.Lookup(path)
	must(t, err)
	return found.Value.String()
}

func drag(t *testing.T, s *model.Stage, path string, values ...float64) {
	t.Helper()
	s.Begin("Drag")
	for _, v := range values {
		must(t, s.Set(path, setting.NumberValue(v)))
		is(t, "the value during the drag", valueAt(t, s.Frame().Scene(), path), setting.NumberValue(v).String())
	}
}

func TestADragIsOneStepAndOneLine(t *testing.T) {
	s := stageOf(t, desktest.Post)
	drag(t, s, gusRange, 7, 8, 9)
	must(t, s.End())
	is(t, "the text", source(s), strings.Replace(desktest.Post, "at: [-4, 0]}", "at: [-4, 0], sensors: {eyes: {range: 9}}}", 1))
	must(t, s.Undo())
	is(t, "the text after one undo", source(s), desktest.Post)
	is(t, "the range", valueAt(t, s.Frame().Scene(), gusRange), "6")
}

func TestCancelLeavesNothing(t *testing.T) {
	for _, running := range []bool{false, true} {
		s := stageOf(t, desktest.Post)
		if running {
			s.Start()
		}
		drag(t, s, gusRange, 7, 9)
		s.Cancel()
		is(t, "the range", valueAt(t, s.Scene(), gusRange), "6")
		is(t, "what is left", s.UndoLabel()+source(s)+strings.Join(s.Tuned().Paths(), ""), desktest.Post)
	}
}

func TestTuningStaysInTheRunUntilItIsKept(t *testing.T) {
	s := stageOf(t, desktest.Post)
	s.Start().Step(10)
	drag(t, s, gusRange, 7, 9)
	must(t, s.End())
	is(t, "the text", source(s), desktest.Post)
	must(t, s.Restart())
	is(t, "the range after a restart", valueAt(t, s.Scene(), gusRange), "9")
	is(t, "what is tuned", strings.Join(s.Tuned().Paths(), " "), gusRange)
	must(t, s.Keep())
	is(t, "what is tuned once kept", len(s.Tuned()), 0)
	s.Stop()
	is(t, "the scene's range", valueAt(t, s.Scene(), gusRange), "9")
	must(t, s.Undo())
	is(t, "the text after one undo", source(s), desktest.Post)
}

// changes holds every sort of change: a leaf, a group on and off, items in and out, and a revert.
var changes = [][2]string{
	{gusRange, "9"}, {gusRange, "null"}, {"bob.sensors.eyes.range", "null"}, {"guard.sensors.eyes.fov", "30"}, {"gus.leash", "8"},
	{"gus.leash.heal", "true"}, {"gus.leash", "null"}, {"gus.patrol", "[[0, 0], [1, 0], [2, 0]]"}, {"gus.patrol.points.1", "null"},
	{"gus.patrol.points.0.wait", "2"}, {"gus.sensors.ears", "{type: auditory}"}, {"gus.sensors.eyes", "false"}, {"gus.sensors.eyes", "null"},
	{"ambient_light", "0.2"}, {"lights.0", "{id: lamp}"}, {"lights.0", "null"}, {"fence.shape.box.0", "3"}, {"fence.at", "[1, 7]"},
	{"gus.sensors.eyes.alerts", "false"}, {"gus.sensors.eyes.interval", "manual"}, {"thief.tags", "[]"}, {"gus.keys.extra", "float"},
}

func meaning(t *testing.T, scene *scenes.Scene) (all string) {
	for _, root := range []string{"", "guard", "gus", "bob", "thief", "fence"} {
		all += valueAt(t, scene, root) + "\n"
	}
	return all
}

func TestAnyChangesUndoRedoAndKeep(t *testing.T) {
	for seed := range uint64(40) {
		random, s := rand.New(rand.NewPCG(seed, 1)), stageOf(t, desktest.Post)
		running := seed%2 == 0
		if running {
			s.Start()
		}
		states := []string{meaning(t, s.Scene())}
		for range 12 {
			change := changes[random.IntN(len(changes))]
			v, err := scenes.ParseValue(change[1])
			must(t, err)
			if text := source(s); s.Set(change[0], v) == nil && (running || source(s) != text) {
				states = append(states, meaning(t, s.Scene()))
			}
			is(t, "the scene", meaning(t, s.Scene()), states[len(states)-1])
		}
		for _, state := range slices.Backward(states[:len(states)-1]) {
			must(t, s.Undo())
			is(t, "the scene after an undo", meaning(t, s.Scene()), state)
		}
		is(t, "what is left", source(s)+s.UndoLabel()+strings.Join(s.Tuned().Paths(), ""), desktest.Post)
		for _, state := range states[1:] {
			must(t, s.Redo())
			is(t, "the scene after a redo", meaning(t, s.Scene()), state)
		}
		must(t, s.Keep())
		is(t, "the document's scene", meaning(t, s.Draft().Scene()), states[len(states)-1])
	}
}

func TestAChangeInThePastTakesOver(t *testing.T) {
	s := stageOf(t, desktest.Post)
	run := s.Start()
	run.Step(120)
	first := run.Recording()
	run.Seek(30)
	if s.Set(gusRange, setting.NumberValue(-1)) == nil || s.Run() != run {
		t.Fatal("a refused change took over")
	}
	must(t, s.Set(gusRange, setting.NumberValue(9)))
	run = s.Run()
	run.Step(60)
	gus, _ := s.Frame().Find("gus")
	ghost, _ := run.Ghost().Find("gus")
	is(t, "the original", run.Original().Recording(), first)
	is(t, "the tiers", gus.Alert.Tier.String()+" "+ghost.Alert.Tier.String(), "alert unaware")
	is(t, "the past's hash", run.Recording().Hash(30), first.Hash(30))
	s.Switch(run.Original())
	s.Run().Step(100)
	is(t, "the original's end", first.Last(), 190)
	is(t, "what is tuned", len(s.Tuned()), 0)
}

func TestPlayingFollowsSpeedLoopAndHooks(t *testing.T) {
	s := stageOf(t, desktest.Post)
	frames := func(n int) {
		for range n {
			s.Advance(1.0 / 60)
		}
	}
	s.Play()
	s.Speed = 0.5
	frames(60)
	run := s.Run()
	is(t, "the tick", run.Tick(), 30)
	s.Speed, run.LoopFrom, run.LoopTo = 1, 10, 30
	frames(26)
	is(t, "the tick in a loop", run.Tick(), 14)
	run.LoopTo = run.LoopFrom
	s.AfterTick(func(f sandbox.Frame, _ []sandbox.Event) bool { return f.Tick() == 40 })
	frames(60)
	is(t, "the tick at a breakpoint", run.Tick(), 40)
	s.Stop()
	s.Show(run.Recording()).Seek(38)
	s.Play()
	frames(9)
	is(t, "playing past the end of a recording", s.Run().Playing, false)
}

func TestATeleportIsNotTunedAndCanBeUndone(t *testing.T) {
	s := stageOf(t, desktest.Post)
	s.Start()
	must(t, s.Teleport("thief", geom.Pose{At: geom.V(2, 2)}))
	moved, _ := s.Frame().Find("thief")
	is(t, "the thief's new place", moved.At, geom.V(2, 2))
	is(t, "what is tuned", len(s.Tuned()), 0)
	must(t, s.Undo())
	thief, _ := s.Frame().Find("thief")
	is(t, "the thief's place", thief.At, geom.V(4, 0))
}

func TestAnEditThatBreaksTheSceneIsTakenBack(t *testing.T) {
	s := stageOf(t, desktest.Post)
	remove := func(doc *scenes.Document) error { return doc.Delete([]string{"archetypes", "guard"}) }
	if err := s.Edit("Delete", remove); err == nil || !strings.Contains(err.Error(), "unknown archetype") {
		t.Fatalf("the error is %v", err)
	}
	is(t, "the text", source(s)+s.UndoLabel(), desktest.Post)
	s.Start()
	is(t, "in a run", errors.Is(s.Edit("Delete", remove), model.ErrRunning), true)
}

func TestAnObjectOfALinkedLevelCanBeChanged(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "room.tmx"), []byte(desktest.Room), 0o600))
	doc, _, err := scenes.Load(filepath.Join(dir, "room.tmx"))
	must(t, err)
	s := model.NewStage(model.NewDraft(doc, nil), replay.Options{})
	before := source(s)
	must(t, s.Set("gus.at.0", setting.NumberValue(1.25)))
	must(t, s.Set(gusRange, setting.NumberValue(2)))
	is(t, "its place and range", valueAt(t, s.Scene(), "gus.at")+valueAt(t, s.Scene(), gusRange), "[1.25, -2]2")
	must(t, errors.Join(s.Undo(), s.Undo()))
	is(t, "the text", source(s), before)
}

func TestSeveralObjectsOfALinkedLevelChangeInOneEdit(t *testing.T) {
	file := filepath.Join(t.TempDir(), "room.tmx")
	twins := strings.Replace(desktest.Room, "</objectgroup>", `<object id="90" name="ida" class="guard" x="8" y="8"><point/></object></objectgroup>`, 1)
	must(t, os.WriteFile(file, []byte(twins), 0o600))
	open := func() *model.Stage {
		doc, _, err := scenes.Load(file)
		must(t, err)
		return model.NewStage(model.NewDraft(doc, nil), replay.Options{})
	}
	together, apart := open(), open()
	for _, path := range []string{"at.0", "sensors.eyes.range", "sensors.eyes.fov"} {
		values := model.Tunings{{Name: "gus." + path, Value: setting.NumberValue(3)}, {Name: "ida." + path, Value: setting.NumberValue(4)}}
		before := together.Draft().Document().Version()
		must(t, errors.Join(together.SetAll(values), apart.SetAll(values[:1]), apart.SetAll(values[1:])))
		is(t, "the number of edits", together.Draft().Document().Version()-before, 1)
		is(t, "what is written", together.Draft().Document().Value().String(), apart.Draft().Document().Value().String())
	}
}
