package tools

import (
	"fmt"
	"strings"
	"testing"

	"sightline/internal/packedpath"
	"sightline/ui/imui"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/inspector"
)

func TestSelecting(t *testing.T) {
	l := open(t, yard)
	l.click(8, -6)
	l.With(imui.Shift, func() { l.click(0, -6, 4, 5, -12, 5) })
	l.selected("crate lights.lamp script.0 notes.0")
	l.click(0, -6)
	l.selected("lights.lamp")
	l.click(15, 10)
	l.selected("")
	l.drag(-6, 2, 11, -9)
	l.selected("lights.lamp crate gus")
	l.With(imui.Shift, func() { l.drag(14, 2, 11, -2) })
	l.selected("lights.lamp crate gus thief")
	l.click(8, -6)
	l.Key("L")
	l.click(-4, 0)
	l.Key("H")
	l.Key("Ctrl+A")
	l.selected("lights.lamp notes.0 script.0 fence rock thief")
	l.Key("Escape")
	l.unchanged(func() { l.drag(8, -6, 9, -3); l.drag(-4, 0, -2, 2) })
	l.Selection.Set("crate")
	l.unchanged(func() { l.Key("Delete", "Left") })
}

func TestMovingTakesRoutesAlong(t *testing.T) {
	l := open(t, yard)
	l.oneStep(func() { l.drag(-4, 0, -1.9, 1.1) })
	l.ExpectSource("at: [-2, 1]", "home: [-2, 4]", "- [-6, 1]   # by the gate", "{at: [-6, 5], look: 90}")
	l.oneStep(func() { l.drag(12, 0, 13, -1) })
	l.Expect("thief.path.1.y", "3")
	l.oneStep(func() { l.Key("Left") })
	l.ExpectSource("path: [[0, 12.5, -1], [4, 12.5, 3]]")
	for _, at := range [][2]float64{{0, -6}, {4, 5}, {-12, 5}} {
		l.oneStep(func() { l.drag(at[0], at[1], at[0]+1, at[1]+1) })
	}
	l.ExpectSource("{id: lamp, at: [1, -5]", "position: [5, 6]", "{at: [-11, 6], text: Yard}")
	l.unchanged(func() {
		l.MoveTo(l.Pixel(8, -6))
		l.Press(imui.LeftButton)
		l.MoveTo(l.Pixel(8, -2))
		l.Expect("crate.at", "[8, -2]")
		l.Key("Escape")
		l.Release(imui.LeftButton)
	})
	l.Expect("crate.at", "[8, -6]")
}

func TestRotating(t *testing.T) {
	l := open(t, yard)
	l.click(-4, 0)
	l.oneStep(func() { l.pull("rotate", -4, -5) })
	l.ExpectSource("facing: -90", "- [-8, 0]")
	l.Selection.Set("gus", "crate") // their middle is near (3, -3.5)
	l.oneStep(func() { l.Key("R") })
	l.Expect("crate.at", "[5.5, 1.5]")
	l.Expect("crate.facing", "90")
	l.Expect("gus.facing", "0")
	l.ExpectSource("{at: [-4.5, -14.5], look: 180}")
}

func TestInARunADragTeleportsAndStructureAsks(t *testing.T) {
	l := open(t, yard)
	l.RunFor(1)
	l.unchanged(func() {
		l.drag(12, 0, 5, 1)
		if c := l.Stage.Latest().Commands(); len(c) == 0 || c[len(c)-1].Command.Teleport == nil || c[len(c)-1].Command.Teleport.To.X != 5 {
			t.Fatalf("the run has the commands %+v", c)
		}
		l.Key("Delete")
		l.Click("Remove from this run")
		if thief, _ := l.Stage.Frame().Find("thief"); thief.Present {
			t.Error("the thief is still in the run")
		}
	})
	l.Selection.Set("crate")
	l.Key("Delete")
	l.Click("Stop and delete")
	if l.Stage.Run() != nil || strings.Contains(l.Source(), "crate") {
		t.Errorf("the crate is still there:\n%s", l.Source())
	}
}

func TestDeletingTellsWhatElseWent(t *testing.T) {
	l := open(t, yard)
	l.oneStep(func() {
		l.RightClickAt(l.Pixel(12, 0))
		l.Click("menu/Delete")
		l.WaitText("Along with thief went 1 check, 1 other mention")
	})
	l.ExpectSource("noise: {position: [4, 5], radius: 3}")
}

func TestTheClipboard(t *testing.T) {
	l := open(t, yard)
	l.click(-4, 0)
	l.oneStep(func() { l.Key("Ctrl+D") })
	l.selected("gus-1")
	l.Expect("gus-1.patrol.points.0.at", "[-7, -1]")
	l.oneStep(func() { l.Key("Ctrl+X") })
	l.MoveTo(l.Pixel(3, 3))
	l.oneStep(func() { l.Key("Ctrl+V") })
	l.Expect("gus-1.at", "[3, 3]")

	other := open(t, "sightline: 1\nlayers: [floor]\n")
	l.Stage.Open(other.Stage.Draft())
	l.oneStep(func() { l.Key("Ctrl+V") })
	l.Expect("gus-1.sensors.eyes.range", "6")
	l.ExpectSource("layers: [floor, wall, character]")
}

func TestTheInspectorEditsNotesAndNoises(t *testing.T) {
	l := open(t, yard, inspector.Install)
	l.click(-12, 5)
	l.Enter("Inspector/text", "Court")
	l.CheckLayout()
	l.click(4, 5)
	l.Enter("Inspector/radius", "7")
	l.CheckLayout()
	l.ExpectSource("text: Court", "radius: 7, source: thief")
}

func TestAPackedPathMovesAndGivesWayToAPatrol(t *testing.T) {
	packed := packedpath.Pack([]packedpath.Point{{}, {2 * packedpath.PerSecond, 4 * packedpath.PerMetre, 0}}, false)
	l := open(t, "sightline: 1\nobjects:\n  - {id: thief, shape: {circle: 0.4}, layer: character, packed_path: "+packed+"}\n")
	l.oneStep(func() { l.drag(0, 0, 1, 2) })
	l.ExpectSource("[0, 1, 2]", "[2, 5, 2]")
	l.Expect("thief.path.1.x", "5")
	l.Key("9")
	l.click(1, 6, 5, 6)
	l.Key("Enter")
	if o := l.Stage.Scene().Objects[0]; o.Patrol == nil || len(o.Path) > 0 {
		t.Errorf("a patrol does not take the place of the path:\n%s", l.Source())
	}
}

func TestDuplicatingManyTakesNoMoreEditsThanAFew(t *testing.T) {
	edits := func(walls int) int {
		scene := "sightline: 1\nobjects:\n  # the first\n  - {at: [0, 9], shape: {circle: 1}, layer: wall}   # unnamed\n"
		for i := range walls {
			scene += fmt.Sprintf("  - {id: wall-%d, at: [%d, 0], shape: {box: [1, 0.4]}, layer: wall}\n", i+1, i)
		}
		w := desktest.Open(t, scene, Install)
		w.Key("Ctrl+A", "Ctrl+D")
		w.ExpectSource(scene, fmt.Sprintf("\n  - {id: wall-%d, at: [%d, -1], shape: {box: [1, 0.4]}, layer: wall}\n", 2*walls, walls))
		w.Key("Ctrl+A", "Left")
		w.ExpectSource("  # the first\n  - {at: [-0.5, 9], shape: {circle: 1}, layer: wall}   # unnamed\n")
		return w.Stage.Draft().Document().Version()
	}
	if few, many := edits(3), edits(60); many != few {
		t.Errorf("a few take %d edits of the text, and many %d", few, many)
	}
}
