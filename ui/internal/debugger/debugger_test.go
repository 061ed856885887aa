package debugger

import (
	"fmt"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/ui/imui"
	"sightline/ui/internal/desktest"
)

const storeroom = "../../../examples/through-the-wall/storeroom.yaml"

// The ticks of the storeroom on which gus first detects the thief, and goes to combat.
const detected, combat = 330, 410

// open shows the storeroom with 10 s played, and the cursor at a tick.
func open(t *testing.T, tick int) *desktest.Window {
	t.Helper()
	w := desktest.Open(t, storeroom, Install)
	w.RunFor(ai.Ticks(10))
	w.Stage.Run().Seek(tick)
	w.Frames(12) // the log takes in at least a second a frame
	w.Wait("Why to catch up", func() bool { return !w.HasText("catching up") && !w.HasText("Working it out") })
	return w
}

// shot checks the layout, and keeps a picture if SIGHTLINE_SHOTS names a folder.
func shot(w *desktest.Window, name string) {
	if w.Frames(3); os.Getenv("SIGHTLINE_SHOTS") != "" {
		w.Screenshot(filepath.Join(os.Getenv("SIGHTLINE_SHOTS"), name+".png"))
	}
	w.CheckLayout()
}

func wantTick(t *testing.T, w *desktest.Window, want int) {
	t.Helper()
	if got := w.Stage.Run().Tick(); got != want {
		t.Fatalf("the cursor is at tick %d, want %d", got, want)
	}
}

// markRange Shift-drags between two shares of the timeline's width.
func markRange(w *desktest.Window, from, to float64) {
	w.With(imui.Shift, func() { w.DragAt(imui.LeftButton, w.At("ruler", from, 0.5), w.At("ruler", to, 0.5)) })
}

// saveAs answers the file chooser, and returns the file once it is written.
func saveAs(t *testing.T, w *desktest.Window, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	w.Key("Ctrl+A")
	w.Type(path)
	w.Key("Enter")
	w.WaitJobs()
	w.WaitText("Saved " + name)
	return path
}

func TestWhyFollowsTheCursorAndHighlights(t *testing.T) {
	w := open(t, ai.Ticks(6))
	w.WaitText("gus sees thief: 5 of 5 lines are clear, through partition")
	partition := w.Pixel(4.5, 2.2)
	colour := func() string { return fmt.Sprint(w.Picture().At(int(partition.X), int(partition.Y))) }
	plain := colour()
	if w.Hover("gates/blocker"); colour() == plain {
		t.Error("hovering the blocker does not highlight the partition")
	}
	shot(w, "why")
	w.Stage.Run().Seek(ai.Ticks(3))
	w.WaitText("No single change is enough")
	shot(w, "why-not")
}

func TestAChainLinkGoesToItsMoment(t *testing.T) {
	w := open(t, ai.Ticks(8))
	w.Click("time/hana")
	w.WaitText("hana does not see thief")
	w.Reveal("link 5")
	shot(w, "chain")
	w.Click("link 5")
	if wantTick(t, w, detected); w.Selection.Primary() != "gus" {
		t.Errorf("%q is selected", w.Selection.Primary())
	}
}

func TestWhyInEditModeSetsTheScene(t *testing.T) {
	w := desktest.Open(t, `sightline: 1
objects:
  - {id: gus, team: guards, sensors: {eyes: {type: optical, range: 4}}}
  - {id: thief, team: thieves, shape: {circle: 0.4}, layer: character, at: [5, 0]}
`, Install)
	w.WaitText("gus does not see thief: thief is 5 m away")
	shot(w, "edit")
	w.Click("gus.sensors.eyes.range")
	if w.WaitText("gus sees thief"); !strings.Contains(w.Source(), "range: 5") {
		t.Errorf("the scene is\n%s", w.Source())
	}
	w.RunFor(60)
	w.Report(w.Stage.Set("gus.facing", setting.NumberValue(180)))
	w.WaitText("With your changes since this tick gus does not see thief")
}

func TestWhatIfForksAndKeeps(t *testing.T) {
	w := open(t, ai.Ticks(7))
	original := w.Stage.Run().Recording()
	w.Click("partition.layer")
	w.WaitText("gus: combat at 6.83 s → never")
	w.WaitText("From 5.93 s a tier differs")
	w.WaitText("gus's detections with eyes: thief → none")
	if run := w.Stage.Run(); run.Original().Recording() != original || !run.Recording().Pinned() || w.Value("Canvas/gus") != "unaware" {
		t.Fatal("the pinned fork is not on the stage")
	}
	shot(w, "what-if")
	w.Click("Result/first")
	wantTick(t, w, detected)

	w.Click("Moves/Re-simulate")
	w.WaitJobs()
	if run := w.Stage.Run(); run.Original().Recording() != original || run.Recording().Pinned() {
		t.Fatal("the fork is not re-simulated from the original")
	}
	w.WaitText("First difference")
	w.Click("Keep in the scene")
	if !strings.Contains(w.Source(), "{box: [7, 0.4]}, layer: wall}") {
		t.Errorf("the scene is\n%s", w.Source())
	}
	if w.Click("Result/Back to the original"); w.Stage.Run().Recording() != original {
		t.Error("the original is not back")
	}
}

func TestWhatIfFromTheCursorAndTakingOver(t *testing.T) {
	w := open(t, ai.Ticks(6))
	w.Key("F8")
	w.Click("From/Cursor")
	w.Enter("Add a change/Value", "far")
	w.WaitText("range")
	if w.WaitJobs(); w.Stage.Run().Parent != nil {
		t.Fatal("a bad value made a fork")
	}
	w.Enter("Add a change/Value", "2")
	w.WaitText("gus: combat at 6.83 s → never")
	if w.HasText("gus: suspicious") || w.Setting("gus.sensors.eyes.range") != "2" {
		t.Errorf("the change is not from the cursor on:\n%s", w.Text())
	}
	w.Click("Changes/Remove")
	w.Key("Ctrl+T")
	if run := w.Stage.Run(); !run.Live() || run.Recording().Last() != ai.Ticks(6) || w.Setting("gus.sensors.eyes.range") != "9" {
		t.Error("the original is not taken over at the cursor")
	}
}

func TestTimelineJumpsPlotsZoomsAndLoops(t *testing.T) {
	w := open(t, 0)
	w.Click("time/gus")
	w.Key("Shift+.")
	wantTick(t, w, detected)
	w.Click("Timeline/Next event", "Timeline/Next event", "Timeline/Next event")
	wantTick(t, w, combat)
	w.WaitValue("awareness/value", "1.00")
	w.Click("Plots")
	shot(w, "plots-menu")
	w.Click("eyes.distance")
	w.Key("Escape")
	if distance := w.Number("eyes.distance/value"); distance < 5 || distance > 7 {
		t.Errorf("the distance is plotted as %v", distance)
	}
	w.Key("Shift+,")
	w.Click("Zoom time in", "Zoom time in")
	w.ClickAt(w.At("ruler", 0.01, 0.5))
	if tick := w.Stage.Run().Tick(); tick < ai.Ticks(5) || tick > ai.Ticks(5.3) {
		t.Errorf("the zoomed view starts at tick %d", tick)
	}
	w.Click("Whole run")
	markRange(w, 0.2, 0.3)
	w.Key("Ctrl+L", "Space")
	for range 10 {
		if w.Frames(20); w.Stage.Run().Tick() < 118 || w.Stage.Run().Tick() > 182 || !w.Stage.Run().Playing {
			t.Fatalf("tick %d is outside the loop", w.Stage.Run().Tick())
		}
	}
	w.Key("Space")
	shot(w, "timeline")
}

func TestBreakpointsPause(t *testing.T) {
	for _, c := range []struct {
		condition, operand string
		tick               int
	}{{tierReached, "combat", combat}, {targetDetected, "thief", detected}, {keyChanged, "eyes.found", detected}} {
		t.Run(c.condition, func(t *testing.T) {
			w := open(t, ai.Ticks(5))
			w.Key("F9")
			w.Click("Condition", c.condition, "What", c.operand, "Add")
			shot(w, "breakpoints")
			w.Key("Escape")
			w.Stage.Play()
			w.WaitText("Paused at")
			wantTick(t, w, c.tick)
		})
	}
	w := desktest.Open(t, "leash-kiting", Install)
	w.Key("F9")
	w.Click("Who", anyone, "Condition", leashBroken, "Add")
	w.Key("Escape")
	w.Stage.Speed = 8
	w.Stage.Play()
	w.WaitText("breaks its leash")
	if w.Stage.Run().Playing {
		t.Error("it plays on")
	}
}

func TestBookmarksAreSavedInTheRecording(t *testing.T) {
	w := open(t, 0)
	path := filepath.Join(t.TempDir(), "run.slr")
	if err := w.Stage.Run().Recording().Save(path); err != nil {
		t.Fatal(err)
	}
	reopen := func() *replay.Recording {
		r, err := replay.Open(path, replay.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	run := w.Stage.Show(reopen())
	run.SetFile(path)
	run.Seek(detected)
	w.Key("Ctrl+B")
	w.Type("Seen here")
	w.Click("Bookmark/Note")
	w.Type("through the wall")
	shot(w, "bookmark")
	w.Key("Enter")
	w.WaitJobs()
	if got := reopen().Bookmarks(); len(got) != 1 || got[0] != (replay.Bookmark{Tick: detected, Name: "Seen here", Note: "through the wall"}) {
		t.Fatalf("the file has %v", got)
	}
	run.Seek(0)
	w.Click("bookmark 0")
	wantTick(t, w, detected)
	w.Key("Ctrl+B")
	w.Click("Delete")
	if w.WaitJobs(); len(reopen().Bookmarks()) != 0 {
		t.Error("the bookmark is still in the file")
	}
}

func TestEventLogSearchesAndSeeks(t *testing.T) {
	w := open(t, ai.Ticks(7))
	w.Click("tabs/Events")
	shot(w, "events")
	w.Click("Events/Search")
	w.Type("GUS goes combat")
	w.WaitValue("Count", "1")
	w.Click("log/0/event")
	wantTick(t, w, combat)
}

func TestChecksRunAndLeadToTheFailure(t *testing.T) {
	w := desktest.Open(t, storeroom, Install)
	w.Key("F5")
	w.WaitValue("Summary", "1 of 1 passed")
	w.Report(w.Stage.Set("expect.0.to", setting.NumberValue(10)))
	w.WaitValue("Summary", "1 of 1 failed")
	w.WaitText("through partition")
	shot(w, "checks")
	w.Click("Result/Go")
	w.WaitJobs()
	wantTick(t, w, detected)
}

func TestShare(t *testing.T) {
	w := open(t, combat)
	markRange(w, 0.6, 0.63)
	w.Click("Timeline/Share", "Cut the range to a recording…")
	cut, err := replay.Open(saveAs(t, w, "cut.slr"), replay.Options{})
	if err != nil || cut.First() < 355 || cut.Last() > 385 {
		t.Fatalf("the cut is wrong: %v", err)
	}
	defer func() {
		// A cut fills the timeline, though it starts late.
		w.Stage.Show(cut)
		w.Frames(2)
		if w.ClickAt(w.At("ruler", 0.5, 0.5)); w.Stage.Run().Tick() < cut.First()+5 || w.Stage.Run().Tick() > cut.Last()-5 {
			t.Errorf("the middle of the timeline is tick %d", w.Stage.Run().Tick())
		}
	}()
	read := func(path string) *os.File {
		f, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = f.Close() })
		return f
	}
	w.Click("Timeline/Share", "Save a picture (PNG)…")
	if picture, err := png.Decode(read(saveAs(t, w, "moment.png"))); err != nil || picture.Bounds().Dx() < 1000 {
		t.Errorf("the picture is wrong: %v", err)
	}
	w.Click("Timeline/Share", "Save a clip (GIF)…")
	if clip, err := gif.DecodeAll(read(saveAs(t, w, "clip.gif"))); err != nil || len(clip.Image) != (cut.Last()-cut.First())/3+1 {
		t.Errorf("the clip is wrong: %v", err)
	}
}

func TestATraceIsPlottedBesideWhatIsComputed(t *testing.T) {
	w := desktest.Open(t, storeroom, Install)
	log := "time,id,x,y,facing,tier\n"
	for i := range 50 {
		// The game's guard never notices the thief who comes up to him.
		log += fmt.Sprintf("%v,gus,1,-3,0,unaware\n%v,thief,%v,-3,180,\n", float64(i)/10, float64(i)/10, 11.5-float64(i)/8)
	}
	game, err := trace.Read("game.csv", []byte(log), w.Stage.Scene(), trace.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := game.Record(t.Context(), replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	w.ShowRecording(r, 0)
	w.Click("First disagreement")
	w.WaitText("suspicious, game unaware")
	if tier := w.Value("Canvas/gus"); tier == "unaware" || w.Stage.Run().Tick() > ai.Ticks(3) {
		t.Errorf("gus is %s at tick %d", tier, w.Stage.Run().Tick())
	}
	shot(w, "trace")
}

func TestSelectingAnAgentBringsItsLaneAndPlotsIntoView(t *testing.T) {
	w := desktest.Open(t, "guard-post", Install)
	w.RunFor(30)
	for _, id := range []string{"sergeant", "ada", "gus"} {
		w.Selection.Set(id)
		if w.Frames(4); !strings.Contains(w.Text(), "awareness") || !strings.Contains(w.Text(), "confidence") || !w.Has("time/"+id+"/lane") {
			t.Errorf("with %s selected the window shows %s", id, w.Text())
		}
	}
}

func TestPlotsLeaveRoomForTheLanesUntilAnAgentIsChosen(t *testing.T) {
	w := desktest.Open(t, "guard-post", Install)
	w.RunFor(30)
	if w.Frames(3); w.HasText("awareness") {
		t.Error("the plots of an agent that nobody chose are open")
	}
	w.Selection.Set("ada")
	w.WaitText("awareness")
}

func TestWhyFollowsNextEvent(t *testing.T) {
	w := open(t, 0)
	w.Click("Allies sensing each other")
	for w.Stage.Run().Tick() <= combat {
		w.Key("Shift+.")
	}
	w.WaitText("hana hears gus")
	w.Key("Shift+,", "Shift+,")
	w.WaitText("gus sees thief")
}

func TestASecondClickOnAddKeepsTheBreakpoint(t *testing.T) {
	w := open(t, 0)
	w.Key("F9")
	for i, tier := range []string{"combat", "alert", "suspicious"} {
		w.Click("What", tier)
		at := w.At("Pause when/Add", 0.8, 0.5)
		w.ClickAt(at)
		w.Frames(3)
		w.ClickAt(at)
		if w.Frames(3); !w.Has("Pause when/Add") {
			w.Key("F9") // the popup had moved away, so the click closed it
		}
		if !w.Has(fmt.Sprintf("%d/Remove", i)) || w.Value("gus reaches "+tier) != "true" {
			t.Fatalf("the breakpoint on %s is gone or off", tier)
		}
	}
}
