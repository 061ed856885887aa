package tools

import (
	"strings"
	"testing"

	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/desktest"
)

const empty = "sightline: 1\n"

// yard has one of most things, well apart.
const yard = `sightline: 1
archetypes:
  guard: {shape: {circle: 0.4}, layer: character, team: guards, speed: 1.5, sensors: {eyes: {type: optical, range: 6, interval: 0}}}
objects:
  - {id: fence, at: [0, 8], shape: {box: [20.4, 0.4]}, layer: wall}   # the north side
  - {id: crate, at: [8, -6], shape: {box: [4, 2]}, layer: wall}
  - {id: rock, at: [-12, -6], shape: {polygon: [[-2, -2], [2, -2], [2, 2], [-2, 2]]}, layer: wall}
  - id: gus
    archetype: guard
    at: [-4, 0]
    leash: {radius: 9, home: [-4, 3]}
    patrol:
      - [-8, 0]   # by the gate
      - {at: [-8, 4], look: 90}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], path: [[0, 12, 0], [4, 12, 4]]}
lights:
  - {id: lamp, at: [0, -6], radius: 3}
notes:
  - {at: [-12, 5], text: Yard}
script:
  - {at: 9, noise: {position: [4, 5], radius: 3, source: thief}}
expect:
  - {object: gus, never_detects: thief}
`

// level is a window whose verbs take metres. It shows 20 points a metre, round the origin.
type level struct {
	*desktest.Window
	t *testing.T
}

func open(t *testing.T, scene string, more ...desk.Plugin) level {
	t.Helper()
	w := desktest.Open(t, scene, append(more, Install)...)
	w.View.Camera.Centre, w.View.Camera.Zoom = geom.Vec{}, 20
	w.Frames(1)
	return level{w, t}
}

func (l level) click(xy ...float64) {
	for i := 0; i < len(xy); i += 2 {
		l.ClickAt(l.Pixel(xy[i], xy[i+1]))
	}
}

func (l level) drag(x0, y0, x1, y1 float64) {
	l.DragAt(imui.LeftButton, l.Pixel(x0, y0), l.Pixel(x1, y1))
}

func (l level) pull(handle string, x, y float64) {
	l.t.Helper()
	l.DragAt(imui.LeftButton, l.At("Handles/"+handle, 0.5, 0.5), l.Pixel(x, y))
}

// oneStep checks that a gesture changes the file, and that one undo takes it all back.
func (l level) oneStep(gesture func()) {
	l.t.Helper()
	before := l.Source()
	gesture()
	after, selected := l.Source(), l.Selection.All()
	if after == before {
		l.t.Fatalf("nothing changed. The window says: %s", l.Text())
	}
	if l.Key("Ctrl+Z"); l.Source() != before {
		l.t.Fatalf("one undo leaves\n%s", l.Source())
	}
	if l.Key("Ctrl+Shift+Z"); l.Source() != after {
		l.t.Fatalf("redo gives\n%s", l.Source())
	}
	l.Selection.Set(selected...)
	l.Frames(1)
}

func (l level) unchanged(gesture func()) {
	l.t.Helper()
	before := l.Source()
	if gesture(); l.Source() != before || l.Stage.Busy() {
		l.t.Fatalf("the file became\n%s", l.Source())
	}
}

func (l level) selected(want string) {
	l.t.Helper()
	if got := strings.Join(l.Selection.All(), " "); got != want {
		l.t.Fatalf("the selection is %q, want %q", got, want)
	}
}

func (l level) says(path, want string) {
	l.t.Helper()
	if got := l.Value(path); !strings.Contains(got, want) {
		l.t.Fatalf("%s says %q, want %q", path, got, want)
	}
}

func TestADragWithEachToolAddsOneTidyLine(t *testing.T) {
	for key, want := range map[string]string{
		"1": "{id: wall-1, at: [3, 4], facing: 45, shape: {box: [6.057, 0.4]}, layer: wall}",
		"2": "{id: box-1, at: [3, 4], shape: {box: [4, 4]}, layer: wall}",
		"3": "{id: circle-1, at: [1, 2], shape: {circle: 5.5}, layer: wall}",
		"4": "{id: capsule-1, at: [3, 4], facing: 45, shape: {capsule: {radius: 0.4, length: 5.657}}, layer: wall}",
		"6": "{id: door-1, at: [3, 4], facing: 45, shape: {box: [5.657, 0.25]}, layer: wall, door: {open: false}",
		"7": "{id: light-1, at: [1, 2], radius: 5.5}",
		"8": "{id: guard-1, archetype: guard, at: [1, 2], facing: 45}",
		"N": "{at: 1, noise: {position: [1, 2], radius: 5.5}}",
	} {
		t.Run(key, func(t *testing.T) {
			l := open(t, "sightline: 1\nlayers: [floor]\n")
			l.Key(key)
			l.unchanged(func() {
				l.MoveTo(l.Pixel(1, 2))
				l.Press(imui.LeftButton)
				l.MoveTo(l.Pixel(5, 6))
				l.says("Readout", map[bool]string{false: " m", true: "45°"}[key == "8"])
				l.Key("Escape")
				l.Release(imui.LeftButton)
			})
			l.oneStep(func() { l.drag(1.1, 1.9, 5.1, 5.9) })
			l.ExpectSource(want)
		})
	}
}

func TestEveryToolHasAHintAndFits(t *testing.T) {
	l := open(t, yard+"view: side\n", func(d *desk.Desk) { // which has them all
		for _, dock := range []desk.Dock{desk.Left, desk.Right} {
			d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: string('a' + rune(dock)), Dock: dock, Show: func(*imui.Context) {}})
		}
	})
	for _, tool := range l.Slots.Tools[1:] {
		l.Key(tool.Chord)
		l.MoveTo(l.Pixel(0, 0))
		if l.Slots.Tool().Name != tool.Name || l.Value("Hint") == "" {
			t.Errorf("%s chooses %s, with the hint %q", tool.Chord, l.Slots.Tool().Name, l.Value("Hint"))
		}
		l.CheckLayout()
	}
}

func TestWallsChainAndTakeTheirOptions(t *testing.T) {
	l := open(t, "sightline: 1\nlayers: [wall]\n")
	l.Key("1")
	l.Enter("Wall/thick", "0.2")
	l.Enter("Wall/height", "1.1")
	l.Click("Wall/layer", "layer/glass")
	l.click(0, 0, 4, 0)
	l.With(imui.Shift, func() { l.click(4.6, 3) })
	l.Key("Escape")
	l.unchanged(func() { l.click(9, 9) })
	l.ExpectSource("layers: [wall, glass]", "{id: wall-1, at: [2, 0], shape: {box: [4.2, 0.2]}, layer: glass, height: 1.1}", "{id: wall-2, at: [4, 1.5], shape: {box: [0.2, 3.2]}")
}

func TestRoomsShareWallsAndDoorsCutThem(t *testing.T) {
	l := open(t, empty)
	l.Key("1")
	l.Click("Wall/mode/Room")
	l.oneStep(func() { l.drag(-8, -4, 0, 4) })
	l.drag(0, -4, 8, 4)
	if n := len(l.Stage.Scene().Objects); n != 7 {
		t.Fatalf("two rooms have %d walls:\n%s", n, l.Source())
	}
	l.ExpectSource("{id: wall-5, at: [4, -4], shape: {box: [8.4, 0.4]}")
	l.Key("6")
	l.unchanged(func() { l.click(4, 0) })
	l.oneStep(func() { l.click(0.1, 1) })
	l.ExpectSource("{id: wall-2, at: [0, -1.975], shape: {box: [0.4, 4.45]}", "{id: wall-8, at: [0, 2.975], shape: {box: [0.4, 2.45]}", "{id: door-1, at: [0, 1], shape: {box: [0.25, 1.5]}")
	l.selected("door-1")
	l.unchanged(func() { l.click(0, 1.2) }) // on the door, and within reach of the wall beside it
	l.Click("Door/door/Gap")
	l.oneStep(func() { l.click(-7.9, -4) }) // so near the corner that it shifts along
	if strings.Contains(l.Source(), "door-2") {
		t.Error("a gap has a door")
	}
}

func TestAPolygonNeverCrossesItself(t *testing.T) {
	l := open(t, empty)
	l.Key("5")
	l.unchanged(func() {
		l.click(0, 0, 4, 4, 4, 0, 0, 6)
		l.Key("Enter")
		l.WaitText("not a polygon yet")
	})
	l.Key("Backspace")
	l.oneStep(func() { l.click(0, 0) })
	l.ExpectSource("{id: polygon-1, at: [2, 2], shape: {polygon: [[-2, -2], [2, 2], [2, -2]]}, layer: wall}")
	l.unchanged(func() { l.click(8, 0, 9, 0, 9, 3); l.Key("Escape", "Enter") })
}

func TestPatrolsAndPathsStartWhereTheirOwnersStand(t *testing.T) {
	l := open(t, yard)
	l.Key("9")
	l.says("Hint", "Click whoever")
	l.oneStep(func() {
		l.click(-4, 0, 0, 0, 0, 3, 5, 5)
		l.Key("Backspace", "Enter")
	})
	if p := l.Stage.Scene().Objects[2].Patrol; len(p.Points) != 3 || p.Points[0].At != geom.V(-4, 0) || p.Points[2].At != geom.V(0, 3) || p.Wait != 1 {
		t.Fatalf("the patrol is %+v", p)
	}
	l.Key("0")
	l.Enter("Path/speed", "0.5")
	l.click(12, 0)
	l.MoveTo(l.Pixel(8, -8))
	l.says("Readout", "through a wall")
	l.oneStep(func() {
		l.click(12, -3)
		l.DoubleClickAt(l.Pixel(2, -3))
	})
	l.ExpectSource("path: [[0, 12, 0], [6, 12, -3], [26, 2, -3]]", "duration: 26")
}

func TestADriveBecomesAPathThatRepeatsIt(t *testing.T) {
	l := open(t, yard)
	var track []geom.Vec
	for _, way := range []geom.Vec{geom.V(-1, 0), geom.V(0, -1), {}, geom.V(1, 1)} {
		l.Report(l.Stage.Do(scenes.Command{Drive: &scenes.Drive{Object: "thief", Direction: way}}))
		for range 40 {
			l.Stage.Run().Step(1)
			thief, _ := l.Stage.Frame().Find("thief")
			track = append(track, thief.At)
		}
	}
	l.Report(l.Stage.Do(scenes.Command{Stance: &scenes.TakeStance{Object: "thief", To: 1}}))
	l.RunFor(1)
	l.Key("0")
	l.WaitText("The run is stopped, because the Path tool changes the scene")
	l.oneStep(func() { l.Click("From the last drive"); l.WaitJobs() })
	l.ExpectSource("stance: {object: thief, to: crouch}")
	for tick, want := range track {
		l.Stage.Start().Step(1)
		if thief, _ := l.Stage.Frame().Find("thief"); thief.At.Dist(want) > 0.05 || len(thief.Spec.Path) > 16 {
			t.Fatalf("at tick %d the thief is at %v, and was at %v. Its path is %v", tick+1, thief.At, want, thief.Spec.Path)
		}
	}
}

func TestANoiseInARunIsACommand(t *testing.T) {
	l := open(t, yard)
	l.RunFor(1)
	l.Key("N")
	l.unchanged(func() { l.click(1, 1) })
	l.RunFor(1)
	if c := l.Stage.Latest().Commands(); len(c) != 1 || *c[0].Command.Noise.Position != geom.V(1, 1) {
		t.Fatalf("the run has the commands %+v", c)
	}
}

func TestTheRulerMeasures(t *testing.T) {
	l := open(t, yard)
	l.Key("M")
	l.unchanged(func() { l.drag(0, 0, 3, 4) })
	l.says("Readout", "5 m  53.1°  ·  Δ 3, 4  ·  2.5 s")
}

func TestSnapping(t *testing.T) {
	l := open(t, "sightline: 1\nobjects:\n  - {id: odd, at: [5.27, 5.23], shape: {box: [2, 2]}, layer: wall}\n")
	l.Key("3")
	l.click(1.2, 1.3)
	l.Expect("circle-1.at", "[1, 1.5]")
	l.With(imui.Ctrl, func() { l.click(-3.2, 1.3) })
	l.Expect("circle-2.at", "[-3.2, 1.3]")
	l.click(4.2, 4.2)
	l.Expect("circle-3.at", "[4.27, 4.23]")
	l.Key("Shift+G")
	l.Click("Grid step", "Grid step/2 m")
	l.click(6.3, 6.2)
	l.Expect("circle-4.at", "[6, 6]")
	l.Key("G")
	l.click(-6.3, 6.2)
	l.Expect("circle-5.at", "[-6.3, 6.2]")
}
