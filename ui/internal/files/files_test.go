package files_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sightline/ai/setting"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/debugger"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/files"
	"sightline/ui/internal/problems"
)

const gusRange = "gus.sensors.eyes.range"

// user is a window with a folder of files and a home.
type user struct {
	*desktest.Window
	t    *testing.T
	dir  string
	home files.Home
}

func start(t *testing.T) *user {
	u, home := &user{t: t, dir: t.TempDir()}, t.TempDir()
	u.home = files.Home{Settings: filepath.Join(home, "settings"), Autosave: filepath.Join(home, "autosave"), Journal: filepath.Join(home, "journal")}
	u.launch(u.write("post.yaml", desktest.Post))
	return u
}

func (u *user) launch(scene string) {
	u.Window = desktest.Open(u.t, scene, files.Plugin(u.home, nil), problems.Install)
}

func (u *user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

// write gives each version a time of its own, however coarse the disk's clock is.
func (u *user) write(name, text string) string {
	path, when := filepath.Join(u.dir, name), time.Now()
	if was, err := os.Stat(path); err == nil {
		when = was.ModTime().Add(2 * time.Second)
	}
	u.must(os.WriteFile(path, []byte(text), 0o600))
	u.must(os.Chtimes(path, when, when))
	return path
}

func (u *user) expectFile(name, piece string) {
	u.t.Helper()
	if raw, _ := os.ReadFile(filepath.Join(u.dir, name)); !strings.Contains(string(raw), piece) {
		u.t.Fatalf("%s lacks %q:\n%s", name, piece, raw)
	}
}

func (u *user) tune(metres float64) {
	u.must(u.Stage.Set(gusRange, setting.NumberValue(metres)))
	u.Frames(1)
}

func (u *user) drop(name string) {
	u.Drop(filepath.Join(u.dir, name))
	u.WaitJobs()
}

func (u *user) waitTitle(name string) {
	u.t.Helper()
	u.Wait("the title "+name, func() bool { return u.Snapshot().Title == name+" – Sightline" })
}

func (u *user) name(file string) {
	u.Enter("Name", file)
	u.WaitJobs()
}

func TestSaveNewOpenAndRecent(t *testing.T) {
	u := start(t)
	u.tune(9)
	u.waitTitle("post.yaml •")
	u.Key("Ctrl+S")
	u.waitTitle("post.yaml")
	u.expectFile("post.yaml", "range: 9}}}   # by the gate")
	u.Key("Ctrl+N", "Ctrl+S")
	u.name("empty")
	u.expectFile("empty.yaml", "name: Untitled")
	u.Key("Ctrl+O")
	u.name("post.yaml")
	u.Expect(gusRange, "9")

	u.Key("Ctrl+1", "Ctrl+=", "Ctrl+Q")
	u.Close()
	u.launch("guard-post")
	if layout := u.Slots.Layout; layout.Zoom != 1.125 || !layout.Panels[desk.Left].Hidden || u.Snapshot().Scale != 1.125 {
		t.Errorf("the layout is %+v", layout)
	}
	u.Click("File", "Open recent", "empty.yaml")
	u.WaitJobs()
	u.waitTitle("empty.yaml")
}

func TestNothingIsLostWithoutAQuestion(t *testing.T) {
	u := start(t)
	u.RunFor(5)
	u.tune(9)
	u.Key("Ctrl+S")
	u.WaitText("without the run's 1 tuned value")
	u.RequestClose()
	u.Click("Keep the tuned values?/Keep", "Cancel")
	u.Key("Ctrl+N")
	u.Click("Cancel")
	u.Expect(gusRange, "9")
	u.RequestClose()
	u.Click("Save the changes?/Save")
	u.WaitExit()
	u.expectFile("post.yaml", "range: 9")
}

func TestAFailedSaveDoesNotQuit(t *testing.T) {
	u := start(t)
	u.tune(9)
	u.must(os.RemoveAll(u.dir))
	u.Key("Ctrl+Q")
	u.Click("Save the changes?/Save")
	if u.WaitText("Can't save post.yaml"); u.Slots.Quit {
		t.Error("the window closed")
	}
}

func TestOutsideEdits(t *testing.T) {
	u := start(t)
	with := func(metres string) string { return strings.Replace(desktest.Post, "range: 6", "range: "+metres, 1) }
	u.Key("Space")
	u.write("post.yaml", with("7"))
	u.WaitText("Reloaded post.yaml")
	u.Expect(gusRange, "7")
	u.Key("Ctrl+E")
	for broken, message := range map[string]string{"[7": "post.yaml:10", "far": "must be a number"} {
		u.write("post.yaml", with(broken))
		u.WaitText("Showing the last good scene")
		u.WaitText(message)
		u.Expect(gusRange, "7")
		u.write("post.yaml", with("7"))
		u.Wait("the error to go", func() bool { return !u.HasText("last good scene") })
	}
	u.tune(12)
	u.write("post.yaml", with("8"))
	u.Click("Keep mine")
	u.Key("Ctrl+S")
	u.Click("Replace the file?/Cancel")
	u.expectFile("post.yaml", "range: 8")
	u.write("post.yaml", with("9"))
	u.Click("Reload")
	u.WaitJobs()
	u.Expect(gusRange, "9")
	u.Key("Ctrl+Z")
	u.Expect(gusRange, "12")
}

func TestALevelIsChosenAndThenFollowed(t *testing.T) {
	u := start(t)
	u.write("room.tmx", desktest.Room)
	u.drop("room.tmx")
	u.WaitValue("preview", "1")
	u.CheckLayout()
	u.Click("Rocks")
	u.WaitJobs()
	u.WaitValue("preview", "2")
	u.Click("Use these walls")
	u.ExpectSource("walls: [Rocks]")
	u.Frames(40)
	u.write("room.tmx", strings.Replace(desktest.Room, `x="32"`, `x="48"`, 1))
	u.WaitText("Reloaded the level")
	u.Expect("gus.at", "[3, -2]")
	u.Click("File", "Choose the level's walls…")
	u.WaitJobs()
	u.Click("Collision")
	u.WaitJobs()
	u.Key("Enter")
	u.Key("Ctrl+S", "Enter")
	u.expectFile("room.yaml", "[Rocks, Collision]")
}

func TestARecordingIsSavedOpenedAndSaysWhenItIsDamaged(t *testing.T) {
	u := start(t)
	u.RunFor(100)
	u.tune(9)
	u.RunFor(300)
	hash := u.Value("Hash")
	u.Key("Ctrl+Alt+S")
	u.name("bug")
	u.launch("guard-post")
	u.drop("bug.slr")
	u.waitTitle("bug.slr")
	u.WaitValue("Mode", "Replay")
	u.Expect(gusRange, "6")
	u.RunFor(400)
	u.WaitValue("Hash", hash)
	u.Expect(gusRange, "9")

	raw, err := os.ReadFile(filepath.Join(u.dir, "bug.slr"))
	u.must(err)
	u.write("cut.slr", string(raw[:len(raw)-40]))
	u.drop("cut.slr")
	if damage := u.Stage.Run().Recording().Damage(); damage == "" || !u.HasText(damage) {
		t.Errorf("the damage %q is not shown: %s", damage, u.Text())
	}
	u.write("junk.slr", "not a recording")
	u.drop("junk.slr")
	u.WaitText("Can't open junk.slr")
}

func TestScriptsReloadAndNeedConsentInARecording(t *testing.T) {
	u := start(t)
	doc, scene, err := scenes.Load("custom-sensor")
	u.must(err)
	for name, text := range scene.Files {
		u.write(name, text)
	}
	u.launch(u.write("custom.yaml", string(doc.Bytes())))
	u.RunFor(30)
	name := scene.Scripts()[0].Name
	u.write(name, scene.Files[name]+"\ndef (")
	u.WaitText(name + ":")
	u.write(name, scene.Files[name]+"\n# mended\n")
	u.WaitText("Reloaded " + name)
	u.RunFor(30)
	if commands := u.Stage.Latest().Commands(); len(commands) != 1 || commands[0].Command.Reload == nil {
		t.Fatalf("the recording's commands are %v", commands)
	}
	u.must(u.Stage.Latest().Save(filepath.Join(u.dir, "theirs.slr")))

	u.launch("guard-post")
	u.drop("theirs.slr")
	u.RunFor(10)
	if u.Stage.Run().TakeOver() == nil || u.Stage.Draft().Problem() == nil {
		t.Fatal("the scripts run without consent")
	}
	u.Click("Trust the scripts")
	u.must(u.Stage.Run().TakeOver())
	u.must(u.Stage.Draft().Problem())
	if u.drop("post.yaml"); u.Stage.Options.Trust {
		t.Error("consent outlasts the recording")
	}
}

func TestUnsavedWorkIsOfferedOnlyOnceItsWindowIsGone(t *testing.T) {
	u := start(t)
	u.tune(9)
	u.Frames(30)
	first := u.Window
	if u.launch("guard-post"); u.Has("Recover") {
		t.Fatal("the work of an open window is offered")
	}
	first.Close()
	u.launch("guard-post")
	u.WaitText("post.yaml had unsaved changes")
	u.CheckLayout()
	u.Click("Recover")
	u.Expect(gusRange, "9")
	u.Key("Ctrl+S")
	u.expectFile("post.yaml", "range: 9")
	if left, _ := os.ReadDir(u.home.Autosave); len(left) > 0 {
		t.Errorf("these are left: %v", left)
	}
}

func TestDiskTroubleIsShownAndTheRunGoesOn(t *testing.T) {
	u := start(t)
	blocked := filepath.Join(u.write("file", ""), "folder")
	u.home = files.Home{Settings: blocked, Autosave: blocked, Journal: blocked}
	u.launch(desktest.Post)
	u.tune(9)
	u.WaitText("Autosave is not working")
	u.RunFor(200)
	u.Wait("the journal to fail", func() bool { return u.Stage.Run().Problem() != nil })
	u.WaitText(desk.Brief(u.Stage.Run().Problem())[:20])
	if u.RunFor(50); u.Stage.Latest().Last() != 250 {
		t.Errorf("the recording ends at tick %d", u.Stage.Latest().Last())
	}
}

func TestSpoiltSettingsMeanTheDefaults(t *testing.T) {
	for _, text := range []string{"", "{", `{"layout": {"zoom": "big"}}`, `{"layout": {"zoom": -1e300, "panels": [{"size": -5}]}, "recent": [""]}`} {
		u := start(t)
		u.home.Settings = u.dir
		u.write("window.json", text)
		if u.launch("guard-post"); u.Slots.Layout.Zoom < desk.MinZoom || u.Slots.Layout.Panels[desk.Right].Size == 0 && !strings.Contains(text, "panels") {
			t.Errorf("%q gives %+v", text, u.Slots.Layout)
		}
	}
}

// A browser's dropped files have no path.
func TestFilesWithNoPlaceOnDisk(t *testing.T) {
	u := start(t)
	var recording strings.Builder
	_, err := replay.Start(u.Stage.Scene(), replay.Options{}).Recording().WriteTo(&recording)
	u.must(err)
	for name, text := range map[string]string{"a.yaml": desktest.Post, "b.slr": recording.String(), "c.tmx": desktest.Room} {
		u.launch("hearing")
		u.dropInBrowser(map[string]string{"a.png": "", name: text})
		if u.Has("Use these walls") {
			u.Click("Use these walls")
		}
		if _, ok := u.Stage.Frame().Find("gus"); !ok || u.Stage.Draft().Problem() != nil {
			t.Errorf("%s did not open: %s", name, u.Text())
		}
	}
}

func TestTheGallery(t *testing.T) {
	u := start(t)
	u.Key("Ctrl+G")
	u.WaitJobs()
	for _, listing := range scenes.Shipped() {
		u.Find(listing.Name + " picture")
	}
	u.CheckLayout()
	u.Click("Example scenes/museum")
	u.WaitJobs()
	u.waitTitle("museum.yaml")
}

func TestBookmarksAreNotLostWithoutAQuestion(t *testing.T) {
	u := start(t)
	u.Window = desktest.Open(t, filepath.Join(u.dir, "post.yaml"), files.Plugin(u.home, nil), debugger.Install)
	u.RunFor(30)
	u.Key("Ctrl+B")
	u.Enter("Bookmark/Name", "seen here")
	u.Key("Ctrl+R", "Ctrl+N")
	u.Click("Save the runs?/Cancel")
	u.Key("Ctrl+Q")
	u.Click("Save the runs?/Save…")
	u.name(filepath.Join(u.dir, "noted.slr"))
	u.WaitExit()
	rec, err := replay.Open(filepath.Join(u.dir, "noted.slr"), replay.Options{})
	if u.must(err); len(rec.Bookmarks()) != 1 || rec.Bookmarks()[0].Name != "seen here" {
		t.Errorf("the bookmarks are %v", rec.Bookmarks())
	}
}
