package inspector_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/inspector"
	"sightline/ui/internal/uitest"
)

const gusRange = "gus.sensors.eyes.range"

func open(t *testing.T, selected ...string) *desktest.Window {
	w := desktest.Open(t, desktest.Post, inspector.Install)
	w.Selection.Set(selected...)
	w.Frames(1)
	return w
}

func choose(w *desktest.Window, control, item string) {
	w.RightClickAt(w.At(control, 0.3, 0.5))
	w.Click(item)
}

func TestADragShowsAtOnceAndIsOneStep(t *testing.T) {
	w := open(t, "gus")
	w.MoveTo(w.At("eyes/range", 0.2, 0.5))
	w.Press(imui.LeftButton)
	w.MoveTo(w.At("eyes/range", 0.5, 0.5))
	w.Expect(gusRange, "20")
	w.WaitText("optical · thief")
	w.Release(imui.LeftButton)
	w.ExpectSource("sensors: {eyes: {range: 20}}}   # by the gate")
	w.Key("Ctrl+Z")
	w.ExpectSource(desktest.Post)
}

func TestADragWhoseSliderGoesAwayIsStillWritten(t *testing.T) {
	w := open(t, "gus")
	w.MoveTo(w.At("eyes/range", 0.2, 0.5))
	w.Press(imui.LeftButton)
	w.MoveTo(w.At("eyes/range", 0.5, 0.5))
	w.Selection.Set("fence")
	w.Release(imui.LeftButton)
	w.Frames(2)
	w.ExpectSource("range: 20")
}

func TestAnObjectMayBeCalledWhatASettingIs(t *testing.T) {
	w := desktest.Open(t, desktest.Post+"  - {id: lights, archetype: guard}\n", inspector.Install)
	w.Selection.Set("lights")
	w.Enter("eyes/range", "2")
	w.Expect("lights.sensors.eyes.range", "2")
}

func TestOverridesRevertAndGoToTheArchetype(t *testing.T) {
	w := open(t, "bob")
	w.Hover("eyes/range/label")
	w.WaitText("In metres, 0 to 100000. Set here, over 6 from guard.")
	w.Hover("eyes/fov/label")
	w.WaitText("From the archetype guard.")
	w.Click("eyes/range/reset")
	w.Expect("bob.sensors.eyes.range", "6")
	w.Key("Ctrl+Z")
	choose(w, "eyes/range/label", "Apply to guard")
	w.Expect(gusRange, "3")
	w.ExpectSource("facing: 180}")
	w.Enter("eyes/fov", "30")
	w.Click("eyes/Options", "Apply to guard")
	w.ExpectSource("eyes: {type: optical, range: 3, fov: 30, interval: 0.1, only: enemies, outputs: {position: last_seen}}", "facing: 180}")
}

func TestSeveralAtOnce(t *testing.T) {
	w := open(t, "gus", "bob")
	w.WaitText("2 selected")
	w.WaitText("Range Mixed")
	w.Enter("eyes/range", "11")
	w.Enter("at/x", "-7")
	w.Expect(gusRange, "11")
	w.Expect("bob.sensors.eyes.range", "11")
	w.Expect("gus.at", "[-7, 0]")
	w.Expect("bob.at", "[-7, -5]")
	w.Key("Ctrl+Z", "Ctrl+Z")
	w.ExpectSource(desktest.Post)
}

func TestARefusalSaysWhy(t *testing.T) {
	w := open(t, "gus")
	w.Click("Inspector/Look")
	w.Enter("color", "red")
	w.WaitText("color must be like")
	w.Click("eyes/Outputs")
	w.Enter("Outputs/found", "last_seen")
	w.WaitText("vector")
	w.ExpectSource(desktest.Post)
}

func TestEveryKindOfControl(t *testing.T) {
	w := open(t, "gus")
	w.Click("eyes/obstructed_by", "obstructed_by/glass")
	w.Key("Escape")
	w.Expect("gus.sensors.eyes.obstructed_by", "[wall, glass]")
	w.Click("interval/Choose", "manual")
	w.Expect("gus.sensors.eyes.interval", "manual")
	w.Click("eyes/More", "angle_falloff", "linear")
	w.ClickAt(w.At("angle_falloff/curve", 0.5, 0.1))
	if curve := w.Setting("gus.sensors.eyes.angle_falloff"); strings.Count(curve, "[") != 4 {
		t.Errorf("the curve is %s, want three points", curve)
	}
	w.Click("phase/set", "alerts/on")
	w.ExpectSource("phase: 0", "alerts: false")
	w.Click("Inspector/Movement", "patrol/on", "points/Add", "points/Add", "points/1/Remove")
	w.ExpectSource("patrol: [[-4, 0], [0, 0]]")
	choose(w, "points/1", "Move up")
	w.ExpectSource("patrol: [[0, 0], [-4, 0]]")
	w.Click("Inspector/Team and party", "party/on", "leader", "leader/bob")
	w.Enter("tags", "boss, night shift")
	w.Expect("gus.party.leader", "bob")
	w.Expect("gus.tags", "[boss, night shift]")
	w.Click("Inspector/Keys", "Keys/Add")
	w.Type("mood")
	w.Key("Enter")
	w.Expect("gus.keys.mood.type", "bool")
	w.Click("Inspector/Properties", "Add a property", "Number")
	w.Enter("New property/name", "ammo")
	w.Enter("ammo", "12")
	w.Expect("gus.properties.ammo", "12")
	w.Selection.Set("fence")
	w.Click("Body/shape", "shape/capsule", "Body/layer", "layer/glass")
	w.Enter("shape/radius", "0.3")
	w.ExpectSource("shape: {capsule: {radius: 0.3, length: 13.6}}, layer: glass")
}

func TestSensorsAreAddedRenamedDisabledAndRemoved(t *testing.T) {
	w := open(t, "gus")
	for i, kind := range sensor.Kinds() {
		w.Click("Add a sensor", "Add a sensor/"+kind.Name)
		if gus, _ := w.Stage.Frame().Find("gus"); len(gus.Spec.Sensors) != i+2 {
			t.Fatalf("no %s sensor was added: %s", kind.Name, w.Text())
		}
		w.CheckLayout()
	}
	w.Click("ears/enabled")
	w.Expect("gus.sensors.ears.enabled", "false")
	w.Click("eyes/Options", "Options/Rename…")
	w.Enter("Rename eyes/name", "ears")
	w.WaitText("there is already one called")
	w.Enter("Rename eyes/name", "sight")
	w.ExpectSource("sight: {type: optical", "sensors: {sight: {range: 3}}", "of: [sight]")
	w.Click("boolean/Options", "Options/Remove", "sight/Options", "Options/Remove")
	w.ExpectSource("sight: false")
	w.Click("sight/Restore")
	w.Expect("gus.sensors.sight.range", "6")
}

func TestAScriptSensorIsAddedAndTunedWithNoCodeOfItsOwn(t *testing.T) {
	_, example, err := scenes.Load("custom-sensor")
	if err != nil {
		t.Fatal(err)
	}
	w, script := open(t, "gus"), example.Scripts()[0]
	if err := os.WriteFile(filepath.Join(w.Dialogs.Folder, "mine.star"), []byte(example.Files[script.Name]), 0o600); err != nil {
		t.Fatal(err)
	}
	w.Click("Add a sensor", "script…")
	w.Enter("Choose a script/Name", "mine.star")
	w.Expect("gus.sensors.mine.type", "script")
	own := script.Value.Settings.Fields[len(setting.Of[sensor.Common]().Fields):]
	number := own[slices.IndexFunc(own, func(d *setting.Decl) bool { return d.Kind == setting.KindFloat })].Name
	w.Enter("mine/"+number, "0.75")
	w.Expect("gus.sensors.mine."+number, "0.75")
	w.Click("mine/file")
	w.WaitText("Choose a script")
}

func TestRenamingAndArchetypes(t *testing.T) {
	w := open(t, "bob")
	w.Key("F2")
	w.Type("rob")
	w.Key("Enter")
	w.ExpectSource("{id: rob, archetype: guard")
	w.Click("Inspector/More", "Make an archetype of it…")
	w.Enter("New archetype/name", "dozer")
	w.Expect("archetypes.dozer.sensors.eyes.range", "3")
	w.Click("Inspector/More", "Edit its archetype")
	w.Enter("eyes/fov", "20")
	w.Expect("rob.sensors.eyes.fov", "20")
	w.Expect("gus.sensors.eyes.fov", "90")
}

func TestTheScenesLists(t *testing.T) {
	w := open(t)
	w.Click("Got it", "Inspector/Layers", "Add a layer")
	w.Enter("New layer/name", "smoke")
	w.Click("Layers/glass/Remove", "Layers/wall/Remove")
	w.WaitText("unknown layer")
	w.Expect("layers", "[wall, character, smoke]")
	w.Click("Inspector/Layers", "Inspector/Teams", "Teams/guards/Rename")
	w.Enter("Rename guards/name", "watch")
	w.Expect("bob.team", "watch")
	w.Click("Inspector/Teams", "Inspector/Rules", "Rules/Add")
	w.Expect("on.0.do.0.noise.radius", "8")
	w.Click("Inspector/Rules")
	for section, union := range map[string][]string{
		"Script":       {"command", "script", "noise", "set", "teleport", "damage", "respawn", "remove", "drive", "release", "stance", "open", "close", "toggle", "throw", "pulse", "radio"},
		"Expectations": {"claim", "expect", "reaches", "never_exceeds", "detects", "never_detects", "stays_within", "event", "key"},
	} {
		w.Click("Inspector/"+section, section+"/Add")
		for _, choice := range union[3:] {
			w.Click(section + "/0/" + union[0])
			if w.Has(union[0] + "/search") {
				w.Type(choice)
			}
			w.Click(union[0] + "/" + choice)
			if _, ok := w.Stage.Draft().Document().Value().Get(union[1], "0", choice); !ok {
				t.Errorf("choosing %s was refused: %s\n%s", choice, w.Text(), w.Source())
			}
			w.CheckLayout()
		}
		w.Click("Inspector/" + section)
	}
	w.Click("Inspector/Expectations", "key settings/key", "key/has_target")
	w.ExpectSource("key: has_target, equals: true")
}

// Whatever can be turned on or added has a first value that the scene takes.
func TestEverySwitchAndAddButtonWorks(t *testing.T) {
	for _, root := range []string{"gus", "archetypes.guard"} {
		w := open(t, root)
		w.Resize(uitest.Display{Width: 1280, Height: 7000})
		var tried []string
		for {
			i := slices.IndexFunc(w.Snapshot().Controls, func(c imui.ControlInfo) bool {
				off := c.Value == "false" && (c.Kind == "section" || strings.HasSuffix(c.Path, "/on") || strings.HasSuffix(c.Path, "/set") || strings.HasSuffix(c.Path, "More/expand"))
				return (off || strings.HasSuffix(c.Path, "/Add") && !strings.Contains(c.Path, "Keys") && !strings.Contains(c.Path, "shapes")) && !slices.Contains(tried, c.Path)
			})
			if i < 0 {
				break
			}
			control, before := w.Snapshot().Controls[i], w.Source()
			tried = append(tried, control.Path)
			w.Click(control.Path)
			if w.Has("New/wall") { // a map asks which entry to add
				w.Click("New/wall")
			}
			if w.Source() == before && control.Kind != "section" && !strings.HasSuffix(control.Path, "expand") {
				t.Errorf("%s changed nothing", control.Path)
			}
		}
		w.CheckLayout()
		for w.Stage.UndoLabel() != "" {
			w.Key("Ctrl+Z")
		}
		if w.ExpectSource(desktest.Post); len(tried) < 25 {
			t.Errorf("only these were tried: %q", tried)
		}
	}
}

func TestSearch(t *testing.T) {
	w := open(t, "gus")
	w.Key("Ctrl+F")
	w.Type("time to")
	w.Enter("time_to_detect", "4")
	w.Expect("gus.alert.time_to_detect", "4")
	if w.Has("eyes/fov") {
		t.Error("a setting that does not match shows")
	}
	w.Enter("Inspector/search", "zebra")
	w.WaitText("No setting matches.")
}

func TestEveryShippedAgentFits(t *testing.T) {
	for _, listing := range scenes.Shipped() {
		if listing.Name == "crowd" {
			continue
		}
		w := desktest.Open(t, listing.Name, inspector.Install)
		for o := range w.Stage.Frame().Actors() {
			w.Selection.Set(o.Spec.ID)
			w.Frames(1)
			w.CheckLayout()
			if listing.Name == "guard-post" && o.Spec.IsAgent() && !w.Find("eyes/range").Visible {
				t.Errorf("the range of %s is out of view", o.Spec.ID)
			}
		}
	}
}

func TestPositionIsWhereTheObjectIs(t *testing.T) {
	w := desktest.Open(t, "sightline: 1\nobjects:\n  - {id: a, speed: 1, at: [1, 2], shape: {circle: 0.4}}\n  - {id: b, path: [[0, 5, 5], [2, 9, 5]]}\n", inspector.Install)
	w.Selection.Set("b")
	w.WaitValue("position/x", "5")
	w.Enter("position/y", "7")
	w.ExpectSource("path: [[0, 5, 7], [2, 9, 7]]")
	w.RunFor(60)
	w.WaitValue("position/x", "7")

	w.Selection.Set("a")
	w.Frames(1)
	w.Enter("position/x", "-3")
	if a, _ := w.Stage.Frame().Find("a"); a.At.X != -3 || len(w.Stage.Tuned()) > 0 {
		t.Errorf("a is at %v, and %v is tuned", a.At, w.Stage.Tuned())
	}
	w.WaitText("Start position")
	w.WaitValue("at/x", "1")
	w.CheckLayout()
}

func TestASideViewHasASectionOfItsOwn(t *testing.T) {
	if open(t, "gus").Has("Side view") {
		t.Error("it shows from the top")
	}
	w := desktest.Open(t, "rooftops", inspector.Install)
	w.Selection.Set("thief")
	w.Click("Side view")
	w.Enter("Side view/jump/height", "3")
	w.Expect("thief.jump.height", "3")
}
