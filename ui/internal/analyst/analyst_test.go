package analyst_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/analyst"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/tools"
)

// approach has a thief who walks at gus at 2 m/s from 20 m, and so comes into a range r at (20-r)/2 s.
const approach = `sightline: 1
duration: 9
objects:
  - {id: gus, team: guards, sensors: {eyes: {type: optical, range: 10, interval: 0, samples: 1}}}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], path: [[0, 20, 0], [9, 2, 0]]}
`

func open(t *testing.T, scene, page string) *desktest.Window {
	w := desktest.Open(t, scene, tools.Install, analyst.Install)
	w.Click("tabs/Analysis", "page/"+page)
	return w
}

func settle(w *desktest.Window) {
	w.Frames(2)
	w.WaitJobs()
	w.Frames(2)
	w.CheckLayout()
}

func wantText(t *testing.T, w *desktest.Window, text string) {
	t.Helper()
	if !w.HasText(text) {
		t.Fatalf("%q is not in: %s", text, w.Text())
	}
}

func seenArea(w *desktest.Window) int {
	area, _ := strconv.Atoi(append(regexp.MustCompile(`(\d+) m² seen`).FindStringSubmatch(w.Text()), "", "")[1])
	return area
}

// yellow reports whether a place has the colour of the scale's dangerous end.
func yellow(w *desktest.Window, x, y float64) bool {
	at := w.Pixel(x, y)
	r, g, b, _ := w.Picture().At(int(at.X), int(at.Y)).RGBA()
	return r > 0xa000 && g > 0xa000 && b < 0x6000
}

func TestTheMapShowsAndASpotGivesItsWindows(t *testing.T) {
	w := open(t, "unfair", "Coverage")
	w.Key("F4")
	settle(w)
	if !yellow(w, 3, -0.7) || yellow(w, -7, 2.5) || w.Value("cell size") != "0.25" {
		t.Error("the doorway alone should be yellow, on the full grid")
	}
	w.ClickAt(w.Pixel(2.5, -0.4))
	settle(w)
	wantText(t, w, "It has no safe window.")
	if err := w.Stage.Set("camera.sensors.eyes.fov", setting.NumberValue(30)); err != nil {
		t.Fatal(err)
	}
	settle(w)
	if wantText(t, w, "safe from"); yellow(w, 3, -0.7) {
		t.Error("the map did not follow the edit")
	}

	file := filepath.Join(t.TempDir(), "map.csv")
	w.Click("Coverage/Export", "Table (CSV)")
	w.Enter("Export/Name", file)
	settle(w)
	if text, err := os.ReadFile(file); !strings.HasPrefix(string(text), "x,y,state,share_watched\n") {
		t.Errorf("the export starts %.40q (%v)", text, err)
	}

	w.Click("page/Route")
	w.Find("Canvas/Legend/cell size")
	if w.Key("F4"); w.Has("cell size") {
		t.Error("the map is still on")
	}
}

func TestTheMapFollowsADraggedHandle(t *testing.T) {
	w := open(t, approach, "Coverage")
	w.Click("map/Time to detect", "target/point")
	w.Selection.Set("gus")
	settle(w)
	if area := seenArea(w); area < 78 || area > 81 {
		t.Fatalf("a quarter of a 10 m circle is seen as %d m²", area)
	}
	w.MoveTo(w.At("Handles/sensors.eyes.range", 0.5, 0.5))
	w.Press(imui.LeftButton)
	w.MoveTo(w.Pixel(8, 0))
	w.MoveTo(w.Pixel(6, 0))
	w.Wait("the map to shrink before the handle is let go", func() bool { return seenArea(w) >= 27 && seenArea(w) <= 31 })
	w.Release(imui.LeftButton)
	w.MoveTo(w.Pixel(3, 1))
	settle(w)
	wantText(t, w, "Here: combat after 1 s")
}

func TestARoughMapComesFirstAndCanBeCancelled(t *testing.T) {
	w := open(t, "heist", "Coverage")
	w.Click("Coverage/grid", "0.1 m", "map/Watched")
	w.Wait("a preview", func() bool { return w.Has("cell size") })
	if w.Click("Analysis/Cancel"); w.Number("cell size") <= 0.1 || len(w.Jobs.Running()) > 0 || !w.Has("Refine") {
		t.Errorf("after cancelling, the cells are %v m and %d jobs run", w.Number("cell size"), len(w.Jobs.Running()))
	}
	w.CheckLayout()
}

func TestPickingEndsFindingARouteAndUsingIt(t *testing.T) {
	w := open(t, approach, "Route")
	w.Click("start/Pick")
	w.ClickAt(w.Pixel(8, -7))
	w.DragAt(imui.LeftButton, w.At("Canvas/Route/goal", 0.5, 0.5), w.Pixel(8, 7))
	w.Click("Find a route")
	settle(w)
	wantText(t, w, "Fair: thief")

	w.Click("Analysis/Play")
	settle(w)
	w.Stage.Run().Seek(1 << 20)
	thief, _ := w.Stage.Frame().Find("thief")
	if gus, _ := w.Stage.Frame().Find("gus"); thief.At.Dist(geom.V(8, 7)) > 0.1 || gus.Alert.Tier != alert.Unaware {
		t.Errorf("the recording ends with the thief at %v and gus %s", thief.At, gus.Alert.Tier)
	}

	w.Click("Use as path")
	if thief, _ = w.Stage.Frame().Find("thief"); w.Stage.Run() != nil || thief.At.Dist(geom.V(8, -7)) > 0.1 || w.HasText("has changed") {
		t.Errorf("the thief starts at %v in:\n%s", thief.At, w.Source())
	}
	if err := w.Stage.Undo(); err != nil || w.Source() != approach {
		t.Errorf("one undo leaves (%v):\n%s", err, w.Source())
	}
	settle(w)
	wantText(t, w, "has changed")

	w.Click("goal/Pick")
	w.ClickAt(w.Pixel(5, 0))
	w.Click("Find a route")
	settle(w)
	wantText(t, w, "choke point")
}

func TestASweepsCellOpensItsRun(t *testing.T) {
	w := open(t, approach, "Sweep")
	w.Enter("across/values", "8..4")
	w.Click("Run the sweep")
	settle(w)
	wantText(t, w, "must rise")

	w.Enter("across/values", "8,12,16")
	w.Click("Sweep/vary", "two settings")
	w.Enter("down/values", "1..2")
	w.Click("Run the sweep")
	settle(w)
	w.Click("rows/1/cell 2")
	settle(w)
	run := w.Stage.Run()
	if run == nil || w.Setting("gus.sensors.eyes.range") != "16" || w.Setting("seed") != "2" || run.Tick() < ai.Ticks(2) || run.Tick() > ai.Ticks(2.05) {
		t.Fatalf("the stage shows range %s and seed %s at %v s", w.Setting("gus.sensors.eyes.range"), w.Setting("seed"), w.Stage.Frame().Time())
	}
	if w.Source() != approach {
		t.Errorf("opening a run changed the document:\n%s", w.Source())
	}
}

func TestSolvingAndApplying(t *testing.T) {
	w := open(t, approach, "Solve")
	w.Click("Find the value") // combat at 3 s
	settle(w)
	w.Click("Solve/Apply")
	if want := strings.Replace(approach, "range: 10", "range: 16", 1); w.Source() != want {
		t.Errorf("the document is:\n%s", w.Source())
	}
	if settle(w); !w.Find("Solve/Apply").Disabled {
		t.Error("it can be applied again")
	}

	// On a run that is only 2 s long, nothing reaches combat at 3 s.
	w.RunFor(2 * ai.TickRate)
	w.Click("Solve/play", "the run, same moves", "Find the value")
	settle(w)
	wantText(t, w, "There is no value")
}

func TestARunnerIsHeardBehindAGuard(t *testing.T) {
	w := open(t, strings.Replace(approach, "sensors: {", "sensors: {ears: {type: auditory}, ", 1), "Coverage")
	w.Key("F4")
	if settle(w); yellow(w, -1.5, 1) {
		t.Error("a target that stands behind gus is noticed")
	}
	w.Click("stance/run")
	if settle(w); !yellow(w, -1.5, 1) {
		t.Error("a runner behind gus is not heard")
	}
	wantText(t, w, "m² sensed")
}
