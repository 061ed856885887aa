package ui

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/files"
	"sightline/ui/internal/model"
	"sightline/ui/internal/uitest"
)

// gate has gus, who sees 6 m, and a thief who stands at 8 m.
const gate = `sightline: 1
name: Gate
duration: 4
objects:
  - {id: gus, team: guards, sensors: {eyes: {type: optical, range: 6}}}
  - {id: thief, at: [8, 0], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], speed: 2}
expect:
  - {object: gus, never_detects: thief}
`

const gusRange = "gus.sensors.eyes.range"

// runsWindow is the whole window, with a folder for its files.
type runsWindow struct {
	*desktest.Window
	t   *testing.T
	dir string
}

func openWithRuns(t *testing.T, scene string) runsWindow {
	all := append([]desk.Plugin{files.Plugin(files.Home{}, nil)}, plugins[1:]...) // desktest has the transport
	return runsWindow{desktest.Open(t, scene, all...), t, t.TempDir()}
}

func (w runsWindow) must(err error) {
	if w.t.Helper(); err != nil {
		w.t.Fatal(err)
	}
}

func (w runsWindow) drive() {
	w.HoldKey("W", func() { w.Frames(20) })
	w.Key("Space")
}

func (w runsWindow) bookmark(name string) {
	w.Key("Ctrl+B")
	w.Enter("Bookmark/Name", name)
}

func (w runsWindow) tune(metres float64) { w.must(w.Stage.Set(gusRange, setting.NumberValue(metres))) }

func (w runsWindow) fork(value string) {
	w.Key("F8")
	w.Enter("Add a change/Value", value)
	w.WaitJobs()
}

func (w runsWindow) sweep(on, values string) {
	w.Click("tabs/Analysis", "page/Sweep")
	if on != "" {
		w.Click("Sweep/play", on)
	}
	w.Enter("across/values", values)
	w.Click("Run the sweep")
	w.WaitJobs()
}

// dropRecording opens a recording of some seconds of a scene.
func (w runsWindow) dropRecording(scene *scenes.Scene, seconds float64) {
	path := filepath.Join(w.dir, "tester.slr")
	rec, err := replay.Source{Scene: scene}.Record(w.t.Context(), replay.Change{}, ai.Ticks(seconds), replay.Options{})
	w.must(err)
	w.must(rec.Save(path))
	w.Drop(path)
	w.WaitJobs()
}

func (w runsWindow) dropScene(text string) {
	path := filepath.Join(w.dir, "other.yaml")
	w.must(os.WriteFile(path, []byte(text), 0o600))
	w.Drop(path)
	w.WaitJobs()
}

func TestADrivenRunOutlivesWhatIsShownInItsPlace(t *testing.T) {
	for name, show := range map[string]func(runsWindow){
		"Check 1": func(w runsWindow) {
			w.Key("F5")
			w.Click("Result/Go")
		},
		"Sweep 1": func(w runsWindow) {
			w.sweep("", "3,9")
			w.Click("rows/0/cell 0")
		},
		"Route 1": func(w runsWindow) {
			w.Key("F10")
			w.Click("Find a route", "Analysis/Play")
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := openWithRuns(t, gate)
			w.drive()
			w.bookmark("here")
			driven := w.Stage.Run()
			show(w)
			w.Wait(name, func() bool { return w.Stage.Run().Name == name })
			w.Click("tabs/Runs")
			w.WaitText("Not saved: your moves, 1 bookmark")
			w.CheckLayout()
			w.Click("Run 1/mark 0")
			if w.Stage.Run() != driven || !driven.Live() {
				t.Errorf("%s is on the stage", w.Stage.Run().Name)
			}
		})
	}
}

func TestTheOriginalOfAForkOfATakeOverIsTheRecording(t *testing.T) {
	w := openWithRuns(t, gate)
	w.dropRecording(w.Stage.Scene(), 26)
	w.Stage.Run().Seek(ai.Ticks(3))
	w.drive()
	w.fork("9")
	w.WaitText("Take-over 1 → What if 1")
	w.Click("Result/Back to the original")
	if last := w.Stage.Latest().Last(); last != ai.Ticks(26) || len(w.Stage.Runs()) != 3 {
		t.Errorf("the original ends at tick %d, among %d runs", last, len(w.Stage.Runs()))
	}
}

func TestABookmarkPastATakeOverIsAskedAbout(t *testing.T) {
	w := openWithRuns(t, gate)
	w.RunFor(ai.Ticks(20))
	w.bookmark("late")
	w.Stage.Run().Seek(ai.Ticks(3))
	w.drive()
	w.Key("Ctrl+Alt+S")
	w.Enter("Save the recording/Name", filepath.Join(w.dir, "short.slr"))
	w.WaitJobs()
	w.dropScene(desktest.Post)
	if w.WaitText("Run 1 (20.0 s): 1 bookmark"); w.HasText("Take-over 1 (") {
		t.Error("the run that was saved is asked about")
	}
	w.CheckLayout()
	if w.Click("Save the runs?/Cancel"); len(w.Stage.Runs()) != 2 {
		t.Error("cancelling dropped the runs")
	}
}

func TestAFullListAsksBeforeItDropsWork(t *testing.T) {
	w := openWithRuns(t, gate)
	for range model.MaxRuns + 1 {
		w.must(w.Stage.Do(scenes.Command{Remove: "thief"}))
		w.Stage.Stop()
	}
	w.WaitText("The list of runs is full")
	w.Click("Save the runs?/Don't save")
	if runs := w.Stage.Runs(); len(runs) != model.MaxRuns || runs[0].Name != "Run 2" {
		t.Errorf("there are %d runs, from %s", len(runs), runs[0].Name)
	}
}

func TestATriedValueWinsOverOneThatWasSetInTheRun(t *testing.T) {
	w := openWithRuns(t, gate)
	w.RunFor(30)
	w.tune(12)
	w.RunFor(200)
	w.Key("F7")
	w.Click("range/" + gusRange)
	w.WaitText("→ never")
	if tried := w.Stage.Run().Change.Set[0].Value.String(); w.Setting(gusRange) != tried || w.Stage.Tuned().Describe() != gusRange+" = "+tried {
		t.Errorf("%s was tried, %s is in force, and Keep has %s", tried, w.Setting(gusRange), w.Stage.Tuned().Describe())
	}
	w.Click("Result/Back to the original")
	w.sweep("the run, same moves", "1,3,12")
	w.WaitValue("Analysis/Subject", "Run 1, with the same moves")
	for cell, want := range []string{"1 unaware", "3 unaware", "12 combat"} {
		w.Click(fmt.Sprintf("rows/0/cell %d", cell))
		w.WaitJobs()
		w.Stage.Run().Seek(230)
		if w.Frames(1); w.Setting(gusRange)+" "+w.Value("Canvas/gus") != want || w.HasText("Out of date") {
			t.Errorf("the cell for %s shows %s and %s in\n%s", want, w.Setting(gusRange), w.Value("Canvas/gus"), w.Text())
		}
	}
}

func TestWhatIfSaysWhenTheSceneSetsTheValueAgain(t *testing.T) {
	w := openWithRuns(t, gate+"script: [{at: 1, set: {"+gusRange+": 12}}]\n")
	w.RunFor(120)
	w.fork("3")
	w.WaitText("At the cursor it is 12")
	w.Stage.Run().Seek(30)
	if w.Frames(1); w.HasText("At the cursor it is") {
		t.Error("the warning shows while the value is in force")
	}
}

func TestChecksFollowTuningAndNameWhatTheyJudge(t *testing.T) {
	w := openWithRuns(t, gate)
	w.RunFor(30)
	w.Key("F5")
	w.WaitValue("Summary", "1 of 1 passed")
	w.tune(12)
	w.WaitValue("Summary", "1 of 1 failed")
	w.WaitText("Of the scene with 1 value tuned in Run 1")
	w.Key("Ctrl+Z")
	w.WaitValue("Summary", "1 of 1 passed")
	w.dropRecording(w.Stage.Draft().Scene(), 4)
	w.WaitValue("Checks/Subject", "tester.slr, as recorded")
}

func TestARouteIsForWhatIsOnTheStage(t *testing.T) {
	w := openWithRuns(t, gate)
	keen, err := w.Stage.Scene().Set(gusRange, setting.NumberValue(30))
	w.must(err)
	w.Key("F10")
	w.Click("Find a route")
	w.WaitText("Fair: thief")
	w.Click("Analysis/Play")
	if w.WaitJobs(); w.HasText("Out of date") {
		t.Error("playing the route outdates it")
	}
	w.dropRecording(keen, 1)
	w.WaitText("Out of date: the subject is now the scene of tester.slr")
	w.Click("Find a route")
	w.WaitValue("Analysis/Subject", "the scene of tester.slr")
	if w.HasText("Fair: thief") || w.HasText("Out of date") {
		t.Errorf("the verdict is not the recording's:\n%s", w.Text())
	}
	w.Click("Route/stances", "crouch")
	w.WaitText("Out of date: the question has changed")
}

func TestOutlastingTheOriginalSaysWhatWasCompared(t *testing.T) {
	w := openWithRuns(t, strings.Replace(gate, "range: 6", "range: 9", 1))
	w.RunFor(ai.Ticks(3))
	w.Stage.Run().Seek(5)
	w.tune(1)
	w.RunFor(ai.Ticks(4))
	w.tune(9)
	w.RunFor(ai.Ticks(3))
	w.Key("F8")
	w.WaitText("compared from 0.00 s to 3.00 s. Take-over 1 goes on to 7.08 s")
	if w.WaitText("→ not by 3.00 s"); w.HasText("never") || w.Value("Canvas/gus") != "combat" {
		t.Errorf("gus is %s under\n%s", w.Value("Canvas/gus"), w.Text())
	}
}

func TestNoChangeCarriesOverToAnotherFile(t *testing.T) {
	w := openWithRuns(t, gate)
	w.RunFor(60)
	w.fork("9")
	w.dropScene(strings.NewReplacer("gus", "ida", "Gate", "Yard").Replace(gate))
	w.Click("Discard")
	w.RunFor(60)
	w.fork("9")
	if names := w.Stage.Run().Change.Set.Names(); !slices.Equal(names, []string{"ida.sensors.eyes.range"}) || len(w.Stage.Runs()) != 2 {
		t.Errorf("the fork changes %v, among %d runs", names, len(w.Stage.Runs()))
	}
}

func TestASpawnedAgentCanBeFollowedTunedAndForked(t *testing.T) {
	w := openWithRuns(t, gate+"archetypes: {guard: {team: guards, sensors: {eyes: {type: optical, range: 9}}}}\n")
	w.RunFor(30)
	w.must(w.Stage.Do(scenes.Command{Spawn: &scenes.Spawn{ID: "seed", Archetype: "guard"}}))
	w.RunFor(150)
	w.Click("time/seed")
	w.Key("F7")
	w.WaitText("seed sees thief")
	w.fork("2")
	w.WaitText("seed: combat at")
	if at := w.Stage.Run().Change.At; at != 32 || len(w.Stage.Tuned()) > 0 {
		t.Errorf("the fork is from tick %d, and offers to keep %v", at, w.Stage.Tuned())
	}

	// What the scene has no place for does not stop the rest from being kept.
	w.Click("Result/Back to the original")
	w.must(w.Stage.Set("objects.seed.sensors.eyes.fov", setting.NumberValue(40)))
	w.tune(7)
	w.Key("Ctrl+K")
	w.ExpectSource("range: 7")

	// A run that lacks the agent is compared with one that has it.
	w.Stage.Run().Seek(10)
	w.Key("Ctrl+T")
	w.RunFor(170)
	w.WaitText("Run 1 → Take-over 1, compared from 0.00 s to 3.00 s")
	w.WaitText("seed: combat at")
	w.CheckLayout()
}

func TestAnAgentSpawnedFromTheCanvasIsInEveryPanel(t *testing.T) {
	w := openWithRuns(t, gate+"archetypes: {guard: {shape: {circle: 0.4}, team: guards, sensors: {eyes: {type: optical, range: 9}}}}\n")
	w.RunFor(30)
	w.RightClickAt(w.Pixel(2, 1))
	w.Click("Spawn here", "Spawn here/guard")
	w.RunFor(150)
	if o, _ := w.Stage.Frame().Find("guard-1"); o.Spec == nil || o.At.Dist(geom.V(2, 1)) > 0.1 {
		t.Fatalf("he is at %v, under\n%s", o.Pose, w.Text())
	}
	events := w.Stage.Latest().AppendEvents(nil, 0, 180)
	seen := events[slices.IndexFunc(events, func(e sandbox.Event) bool { return e.Kind == scenes.Detected })].Tick
	w.sweep("the run, re-simulated", "1")
	w.Click("rows/0/cell 0")
	if w.WaitJobs(); w.Stage.Run().Tick() != seen {
		t.Errorf("the sweep's first detection is at tick %d, and his at %d", w.Stage.Run().Tick(), seen)
	}
	for _, tab := range w.Slots.Tabs {
		w.Slots.ShowTab(tab.Name)
		w.Stage.Run().Seek(170)
		w.Selection.Set("guard-1")
		w.Frames(3)
		w.CheckLayout()
		if tab.Name == "Events" {
			w.WaitText("guard-1 detects thief")
		}
		w.Stage.Run().Seek(5)
		if w.Frames(3); w.Selection.Has("guard-1") || w.Has("Canvas/guard-1") {
			t.Errorf("with %s open, he is there before he is spawned", tab.Name)
		}
	}
}

func TestASharedPictureHasTheHeatMap(t *testing.T) {
	w := openWithRuns(t, gate)
	share := func(name string) image.Image {
		w.Click("Timeline/Share", "Save a picture (PNG)…")
		w.Enter("Save a picture/Name", filepath.Join(w.dir, name))
		file, err := os.Open(filepath.Join(w.dir, name))
		w.must(err)
		picture, err := png.Decode(file)
		w.must(err)
		w.must(file.Close())
		return picture
	}
	yellow := func(picture image.Image) bool {
		at := w.Pixel(3.1, 0.9).Sub(w.View.Camera.View.Min).Scale(2)
		r, g, b, _ := picture.At(int(at.X), int(at.Y)).RGBA()
		return r > 0xa000 && g > 0xa000 && b < 0x6000
	}
	plain := share("plain.png")
	w.Key("F4")
	w.WaitJobs()
	if yellow(plain) || !yellow(share("mapped.png")) {
		t.Error("a spot that is always watched should be yellow with the map on, and only then")
	}
}

// With SIGHTLINE_SHOTS set to a folder, this takes the picture of the list for docs/debugging.md.
func TestTheListOfRunsInTheRealWindow(t *testing.T) {
	binary, dir := desktest.Binary(t), t.TempDir()
	file := filepath.Join(dir, "tester.slr")
	if out, err := exec.Command(binary, "run", "../examples/through-the-wall/storeroom.yaml", "--record", file).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	bookmarksIn := func(name string) (names []string) {
		if rec, err := replay.Open(filepath.Join(dir, name), replay.Options{}); err == nil {
			for _, b := range rec.Bookmarks() {
				names = append(names, b.Name)
			}
		}
		return names
	}
	cmd := exec.Command(binary, file)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "XDG_CACHE_HOME=" + dir, "XDG_CONFIG_HOME=" + dir}
	d := uitest.Launch(t, cmd, uitest.Display{})

	d.Click("time/gus", "tabs/Runs", "Timeline/Next event")
	d.Key("Ctrl+B")
	d.Enter("Bookmark/Name", "first seen")
	d.Wait("the bookmark to reach the file", func() bool { return slices.Equal(bookmarksIn("tester.slr"), []string{"first seen"}) })

	d.HoldKey("A", func() { d.Frames(20) })
	d.Key("Space")
	d.WaitText("Not saved: your moves")
	d.Click("Runs/0/tester.slr")
	d.Key("F8")
	for i, metres := range []string{"5", "7"} {
		d.Enter("Add a change/Value", metres)
		d.WaitText(fmt.Sprintf("tester.slr → What if %d", i+1))
	}
	d.Click("What if 1/Compare")
	d.WaitText("What if 1 → What if 2")
	d.WaitText("gus: combat at 9.68 s →")
	d.CheckLayout()
	if folder := os.Getenv("SIGHTLINE_SHOTS"); folder != "" {
		d.Click("Result/outcome 0")
		d.Wait("the toast to go", func() bool { return !d.HasText("Saved tester.slr") })
		d.Screenshot(filepath.Join(folder, "runs.png"))
	}

	d.Click("Runs/1/Take-over 1", "Rename the run…")
	d.Enter("Rename the run/name", "my way")
	d.Key("Ctrl+Q")
	d.WaitText("my way (")
	d.Click("Save the runs?/Save…")
	d.Enter("Save the recording/Name", filepath.Join(dir, "mine.slr"))
	d.WaitExit()
	if got := bookmarksIn("mine.slr"); !slices.Equal(got, []string{"first seen"}) {
		t.Errorf("the take-over was saved with the bookmarks %q", got)
	}
}
