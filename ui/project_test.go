package ui

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/files"
	"sightline/ui/internal/uitest"
	"sightline/ui/internal/window"
)

// castle is the window on a copy of the example project.
type castle struct {
	*uitest.Local
	w      *window.Window
	t      *testing.T
	folder string
}

func copyCastle(t *testing.T) string {
	folder := filepath.Join(t.TempDir(), "castle")
	if err := os.CopyFS(folder, os.DirFS("../examples/castle")); err != nil {
		t.Fatal(err)
	}
	return folder
}

func openCastle(t *testing.T, file string) castle {
	folder := copyCastle(t)
	w, d := start(t, filepath.Join(folder, file), uitest.Display{})
	w.Desk.Dialogs.Folder = folder
	return castle{d, w, t, folder}
}

func (c castle) read(folder, name string) string {
	c.t.Helper()
	raw, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		c.t.Fatal(err)
	}
	return string(raw)
}

// expectFile fails unless a file is the example's, with some pairs of old and new text replaced.
func (c castle) expectFile(name string, pairs ...string) {
	c.t.Helper()
	want := strings.NewReplacer(pairs...).Replace(c.read("../examples/castle", name))
	if got := c.read(c.folder, name); got != want {
		c.t.Fatalf("%s is\n%s\nwant\n%s", name, got, want)
	}
}

func (c castle) expect(path, want string) {
	c.t.Helper()
	if found, err := c.w.Desk.Stage.Scene().Lookup(path); err != nil || found.Value.String() != want {
		c.t.Fatalf("%s is %v (%v), want %s\nThe window says: %s", path, found.Value, err, want, c.Text())
	}
}

func (c castle) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c castle) showVariant(name string) { c.Click("Canvas bar/Variant", "Variant/"+name) }

// picture writes one of the manual's pictures, if SIGHTLINE_PICTURES names a folder for them.
func (c castle) picture(name string) {
	if folder := os.Getenv("SIGHTLINE_PICTURES"); folder != "" {
		c.Screenshot(filepath.Join(folder, name+".png"))
	}
}

func TestAChangeToTheSharedGuardBreaksOneLevelAndIsMended(t *testing.T) {
	c := openCastle(t, "levels/hall.yaml")
	c.Key("Ctrl+Shift+O")
	c.Click("Open a project/Open")
	c.WaitValue("Project/Summary", "0 of 12 failed, 0 changed")

	c.Click("Outliner/gus", "Inspector/Shared archetype")
	c.WaitText("Shared from cast.yaml")
	c.Enter("Inspector/eyes/range", "10")
	c.WaitValue("Project/Summary", "Out of date")
	c.Click("Project/What changed?")
	c.WaitValue("Project/Summary", "2 of 12 failed, 7 changed")
	c.WaitText("now fails: the road is safe")
	if !c.Has("Project/levels gate.yaml") || c.Has("Project/levels hall.yaml") {
		t.Fatalf("the gate must be listed, and the hall not:\n%s", c.Describe())
	}
	c.CheckLayout()
	c.picture("project")
	c.expectFile("cast.yaml")

	c.Click("Project/Accept")
	c.WaitText("Save first")
	c.Click("Project/Result/Open")
	c.WaitText("Some are in the shared file cast.yaml")
	c.Click("Save the changes?/Save")
	c.Wait("the gate to open", func() bool { return c.Has("Outliner/sentry") })
	c.expectFile("cast.yaml", "range: 8,", "range: 10,")
	c.expectFile("levels/hall.yaml")
	c.Click("tabs/Checks")
	c.WaitValue("Checks/Summary", "1 of 1 failed")

	c.Click("tabs/Table", "Table/sentry/sensors.eyes.range")
	c.Enter("Table/Value", "8")
	c.Key("Ctrl+S", "Shift+F5")
	c.WaitValue("Project/Summary", "0 of 12 failed, 4 changed")
	c.expectFile("levels/gate.yaml", "facing: -90}", "facing: -90, sensors: {eyes: {range: 8}}}")
	c.Click("Project/Accept")
	c.WaitValue("Project/Summary", "0 of 12 failed, 0 changed")
	c.WaitText("against the accepted results")
}

func TestAFolderOpensAsAProject(t *testing.T) {
	c := openCastle(t, "")
	c.WaitValue("Project/Summary", "0 of 12 failed, 0 changed")
	c.Click("Project/levels gate.yaml (easy)", "Project/Result/Open")
	c.WaitValue("Canvas bar/Variant", "easy")
	c.must(os.WriteFile(filepath.Join(c.folder, "levels/vault.yaml"), []byte("sightline: 1\nobjects: [\n"), 0o600))
	c.WaitValue("Project/Summary", "Out of date")
	c.Click("Project/Accept")
	c.WaitText("The files have changed")
	c.Click("Project/What changed?")
	c.WaitValue("Project/Summary", "1 of 9 failed, 1 changed")
	c.WaitText("now has a problem")
}

func TestAProjectIsOutOfDateWhenAnyFileThatItRestsOnChanges(t *testing.T) {
	const (
		level  = "sightline: 1\nduration: 1\nlevel: yard.tmj\nobjects: [{id: eye, sensors: {mind: {type: script, file: mind.star}}}]\n"
		yard   = `{"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 32, "tileheight": 32, "tilesets": [], "layers": []}`
		script = "def update(p, s, state):\n    pass\n"
	)
	c := openCastle(t, "")
	c.WaitValue("Project/Summary", "0 of 12 failed, 0 changed")
	write := func(name, text string) { c.must(os.WriteFile(filepath.Join(c.folder, name), []byte(text), 0o600)) }
	write("yard.tmj", yard)
	write("mind.star", script)
	write("notes.json", "{}")
	c.Click("Project/Accept")
	c.WaitText("Saved sightline-results.json") // no scene has a use for those yet
	for _, file := range [][2]string{{"yard.yaml", level}, {"yard.tmj", yard + "\n"}, {"mind.star", script + "("}, {"mind.star", script}} {
		write(file[0], file[1])
		c.WaitValue("Project/Summary", "Out of date")
		c.Click("Project/What changed?")
		c.Wait("fresh results", func() bool { return strings.HasSuffix(c.Value("Project/Summary"), "of 13 failed, 1 changed") })
	}
	c.WaitValue("Project/Summary", "0 of 13 failed, 1 changed")
}

func TestEditsGoToTheVariantThatChangesThem(t *testing.T) {
	c := openCastle(t, "levels/hall.yaml")
	c.showVariant("hard")
	c.expect("hana.sensors.eyes.range", "15")
	c.Click("Outliner/archetypes.guard")
	c.Enter("Inspector/time_to_detect", "0.4")
	c.Enter("Inspector/eyes/fov", "100")
	c.CheckLayout()
	c.Key("Ctrl+S")
	c.expectFile("cast.yaml", "time_to_detect: 0.6", "time_to_detect: 0.4", "fov: 90", "fov: 100")
	c.expectFile("levels/hall.yaml")

	c.Click("Outliner/hana")
	c.Enter("Inspector/eyes/range", "14")
	c.Click("Canvas bar/Edit the variant")
	c.Enter("Inspector/eyes/fov", "30")
	c.expect("hana.sensors.eyes.range", "14")
	c.expect("hana.sensors.eyes.fov", "30")
	c.Click("tabs/Checks")
	c.WaitValue("Checks/Subject", "the scene (hard)")
	c.showVariant("No variant")
	c.WaitValue("Checks/Subject", "the scene (no variant)")
	c.expect("hana.sensors.eyes.range", "12")
	c.expect("hana.sensors.eyes.fov", "100")
	c.Key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+S")
	c.expectFile("cast.yaml")
	c.expectFile("levels/hall.yaml")
}

func TestACopyMadeInAVariantHasTheWrittenValues(t *testing.T) {
	c := openCastle(t, "levels/hall.yaml")
	c.showVariant("hard")
	c.Click("Outliner/hana")
	c.Key("Ctrl+D")
	twin := c.w.Desk.Selection.Primary()
	c.expect(twin+".sensors.eyes.range", "15")
	c.showVariant("No variant")
	c.expect(twin+".sensors.eyes.range", "12")
	if text := string(c.w.Desk.Stage.Draft().Document().Bytes()); twin == "hana" || strings.Contains(text, "variants") {
		t.Errorf("the copy is %s, in\n%s", twin, text)
	}
}

func TestWhatIsKeptFromARunGoesToItsOwnVariant(t *testing.T) {
	c := openCastle(t, "levels/hall.yaml")
	stage := c.w.Desk.Stage
	c.showVariant("hard")
	run := stage.Start()
	c.must(stage.Set("archetypes.guard.speed", setting.NumberValue(3)))
	run.Step(2)
	c.must(stage.ShowVariant("easy"))
	stage.Switch(run)
	c.WaitValue("Canvas bar/Variant", "hard")
	c.must(stage.Keep())
	c.Key("Ctrl+S")
	c.expectFile("cast.yaml", "time_to_detect: 0.6}", "time_to_detect: 0.6, guard.speed: 3}")
	c.Key("Ctrl+Z", "Ctrl+S")
	c.expectFile("cast.yaml")
	if run.Name != "Run 1 (hard)" {
		t.Errorf("the run is called %q", run.Name)
	}
}

func TestASharedArchetypeCanChangeInOneLevel(t *testing.T) {
	c := openCastle(t, "levels/hall.yaml")
	c.Click("Outliner/archetypes.captain", "Inspector/More", "More/Delete")
	c.WaitText("captain is defined in cast.yaml")
	c.Click("Outliner/gus")
	c.MoveTo(c.At("Inspector/eyes/range", -0.4, 0.5))
	c.WaitText("From the archetype guard. Written in cast.yaml, line 13.")
	c.Click("Inspector/Shared archetype", "Inspector/Change it in this level only")
	c.Enter("Inspector/eyes/range", "5")
	c.Key("Ctrl+S")
	c.expect("gus.sensors.eyes.range", "5")
	c.expectFile("cast.yaml")
}

func TestExportFollowsEachSave(t *testing.T) {
	c := openCastle(t, "levels/gate.yaml")
	c.Key("Ctrl+Shift+E")
	c.Click("Export/Engine/Unity", "Export/Variant", "Variant/All, a file each", "Export/Export again on each save")
	c.CheckLayout()
	c.picture("export")
	c.Click("Export/Choose the file…", "Export to/Save")
	c.WaitText("Exported gate.unity.json, gate.unity.easy.json, gate.unity.normal.json, gate.unity.hard.json")
	c.must(c.w.Desk.Stage.Set("guard.sensors.eyes.range", setting.NumberValue(9.4)))
	c.Key("Ctrl+S")
	c.w.Close() // as when the user quits at once
	if hard := c.read(c.folder, "gate.unity.hard.json"); !strings.Contains(hard, `"range": 11.75`) || !strings.Contains(hard, `"unity"`) {
		t.Errorf("the export is\n%.900s", hard)
	}
}

func TestExportOnSaveLastsFromOneStartToTheNext(t *testing.T) {
	c, home := castle{t: t, folder: copyCastle(t)}, files.Home{Settings: t.TempDir()}
	launch := func() {
		w, err := newWindow(Options{File: filepath.Join(c.folder, "levels/gate.yaml"), Workers: 1}, home)
		c.must(err)
		c.w, c.Local = w, uitest.New(t, w.Frame, uitest.Display{})
	}
	launch()
	c.Click("Toolbar/File", "File/Export on each save", "Export/Choose the file…")
	c.Enter("Export to/Name", "gate.csv")
	c.w.Close()
	launch()
	c.must(c.w.Desk.Stage.Set("sentry.sensors.eyes.range", setting.NumberValue(9)))
	c.Key("Ctrl+S")
	c.w.Close()
	if text := c.read(c.folder, "levels/gate.csv"); !strings.Contains(text, "sentry,sensors.eyes.range,576,px") {
		t.Errorf("the export is\n%.900s", text)
	}
}

func TestExportLeavesOtherFilesAlone(t *testing.T) {
	c := openCastle(t, "levels/gate.yaml")
	c.must(os.WriteFile(filepath.Join(c.folder, "gate.godot.hard.json"), []byte("notes"), 0o600))
	c.Key("Ctrl+Shift+E")
	c.Click("Export/Variant", "Variant/All, a file each", "Export/Choose the file…", "Export to/Save")
	c.WaitText("gate.godot.hard.json is not an export")
	if got := c.read(c.folder, "gate.godot.hard.json"); got != "notes" {
		t.Errorf("the file now holds %.40q", got)
	}
}

func TestATraceOpensWithChosenColumnsAndUnits(t *testing.T) {
	c := openCastle(t, "levels/gate.yaml")
	path := filepath.Join(c.folder, "log.csv")
	c.must(os.WriteFile(path, []byte("Tester 7\nframe;who;x;height;z\n0;thief;-400;90;500\n30;thief;-200;90;500\n60;thief;0;90;500\n120;thief;400;90;500\n"), 0o600))
	c.Drop(path)
	c.WaitText("there is no id column")
	if c.HasText("--column") || !c.Find("Open a trace/Open").Disabled || c.Value("Open a trace/frame") != "time" {
		t.Fatal(c.Describe())
	}
	c.Click("Open a trace/who", "who/id")
	c.WaitText("there is no y column")
	c.Click("Open a trace/z", "z/y")
	c.WaitText(`the unit of the column "frame" is not known`)
	c.Click("Open a trace/Time counts", "Time counts/Frames", "Open a trace/Y grows downward")
	c.Enter("Open a trace/Units a metre", "100")
	c.WaitText("4 rows of 1 object, over 2 s and about 8 by 0 m.")
	c.CheckLayout()
	c.picture("trace")
	c.Click("Open a trace/Open")
	c.WaitText("Opened log.csv (2 s)")
	c.w.Desk.Stage.Run().Seek(60)
	if thief, _ := c.w.Desk.Stage.Frame().Find("thief"); thief.At.X != 0 || thief.At.Y != -5 {
		t.Errorf("after a second the thief is at %v", thief.At)
	}
}

func TestTheTableOnHard(t *testing.T) {
	c := openCastle(t, "levels/hall.yaml")
	c.showVariant("hard")
	c.Click("tabs/Table", "Table/gus/sensors.eyes.range")
	c.Key("Shift+Down")
	c.WaitValue("Table/Count", "2 agents (hard)")
	c.CheckLayout()
	c.picture("table")
	c.Enter("Table/Value", "11")
	c.expect("gus.sensors.eyes.range", "11")
	c.expect("hana.sensors.eyes.range", "11")
	c.showVariant("No variant")
	c.expect("gus.sensors.eyes.range", "8")
	c.expect("hana.sensors.eyes.range", "12")
}

func TestAProjectFitsEveryWindow(t *testing.T) {
	c := openCastle(t, "")
	c.WaitValue("Project/Summary", "0 of 12 failed, 0 changed")
	c.showVariant("hard")
	for _, width := range []int{1700, 1640, 1440, 1280, 1100, 950, 800} {
		c.Resize(uitest.Display{Width: width, Height: 500})
		tools := c.w.Desk.Slots.Tools
		if width < 950 {
			tools = tools[:1] // the others have options, for which the panels leave no room
		}
		for _, tool := range tools {
			c.w.Desk.Stage.Stop()
			if !tool.EditOnly {
				c.w.Desk.Stage.Start().Step(1) // which shows its hash
			}
			c.w.Desk.Slots.ChooseTool(tool.Name)
			c.Frames(3)
			for _, problem := range c.Snapshot().Problems {
				t.Errorf("%d wide, with the %s tool: %s", width, tool.Name, problem)
			}
		}
	}
	c.Click("tabs/Table", "Table/Later columns")
	c.CheckLayout()
	c.Key("Shift+F")
	c.WaitText("Variant: hard")
}

func TestAProjectInTheRealWindow(t *testing.T) {
	c := castle{t: t, folder: copyCastle(t)}
	cmd := exec.Command(desktest.Binary(t), ".", "--variant", "hard")
	home := t.TempDir()
	cmd.Dir, cmd.Env = c.folder, []string{"HOME=" + home, "XDG_CACHE_HOME=" + home, "XDG_CONFIG_HOME=" + home}
	d := uitest.Launch(t, cmd, uitest.Display{})
	d.WaitValue("Project/Summary", "0 of 12 failed, 0 changed")
	d.Click("tabs/Table", "Table/sentry/sensors.eyes.range")
	d.Type("2.5")
	d.Key("Enter")
	d.WaitValue("Table/Value", "2.5")
	d.Key("Shift+F5")
	d.WaitText("now fails: the road is watched")
	d.WaitValue("Project/Summary", "1 of 12 failed, 1 changed")
	d.Key("Ctrl+S", "Ctrl+Q")
	d.WaitExit()
	c.expectFile("cast.yaml")
	if text := c.read(c.folder, "levels/gate.yaml"); !strings.Contains(text, "sentry.sensors.eyes.range: 2.5") {
		t.Errorf("the gate is\n%s", text)
	}
}
