package agenttable_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sightline/ui/imui"
	"sightline/ui/internal/agenttable"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/tools"
)

const squad = `sightline: 1
archetypes:
  guard: {team: guards, speed: 2, health: 10, sensors: {eyes: {type: optical, range: 8}}}
objects:
  - {id: ann, archetype: guard, speed: 3}   # quick
  - {id: bob, archetype: guard, tags: [night]}
  - {id: cat, archetype: guard, speed: 1, tags: [night]}
`

func open(t *testing.T) *desktest.Window {
	w := desktest.Open(t, squad, tools.Install, agenttable.Install)
	w.Frames(2)
	return w
}

func expectRows(t *testing.T, w *desktest.Window, want ...string) {
	t.Helper()
	w.Frames(1)
	got := slices.DeleteFunc([]string{"ann", "bob", "cat"}, func(id string) bool { return !w.Has("Rows/" + id + "/id") })
	slices.SortFunc(got, func(a, b string) int {
		return int(w.Find("Rows/"+a+"/id").Rect.Min.Y - w.Find("Rows/"+b+"/id").Rect.Min.Y)
	})
	if !slices.Equal(got, want) {
		t.Fatalf("the rows are %v, want %v", got, want)
	}
}

func TestSortFilterAndEditManyCells(t *testing.T) {
	w := open(t)
	if !w.Has("ann/override of speed") || w.Has("bob/override of speed") {
		t.Error("the overrides are wrongly marked")
	}
	w.Click("Headings/speed")
	expectRows(t, w, "cat", "bob", "ann")
	w.Enter("Table/Filter", "night")
	expectRows(t, w, "cat", "bob")
	w.DragAt(imui.LeftButton, w.At("cat/speed", 0.5, 0.5), w.At("bob/health", 0.5, 0.5))
	w.Key("7")
	w.Type(",5")
	w.Key("Enter")
	for path, want := range map[string]string{"cat.speed": "7.5", "bob.speed": "7.5", "bob.health": "7.5", "ann.speed": "3", "ann.health": "10"} {
		w.Expect(path, want)
	}
	expectRows(t, w, "cat", "bob")
	w.Key("Delete")
	w.Expect("cat.speed", "2")
	w.Key("Ctrl+Z", "Ctrl+Z")
	if w.Source() != squad {
		t.Errorf("two undos leave\n%s", w.Source())
	}
}

func TestATypedValueStaysWithItsCell(t *testing.T) {
	w := open(t)
	w.DoubleClickAt(w.At("bob/speed", 0.5, 0.5))
	w.Frames(2)
	w.Type("5")
	w.Click("cat/health")
	w.Frames(2)
	w.Expect("bob.speed", "5")
	w.Expect("cat.health", "10")
	w.Enter("Table/Value", "lots")
	w.WaitText(`row 3, column health: "lots"`)
}

func TestChosenColumns(t *testing.T) {
	w := open(t)
	w.RightClickAt(w.At("Headings/team", 0.5, 0.5))
	w.Click("Hide the column", "Table/Columns")
	w.Type("turn_speed")
	w.Click("Columns/turn_speed")
	w.Key("Escape", "Escape")
	if w.Has("Headings/team") || !w.Has("bob/turn_speed") {
		t.Fatal(w.Describe())
	}
}

func TestAPasteIsPreviewed(t *testing.T) {
	w := open(t)
	w.Click("ann/speed")
	w.Key("Shift+Right", "Ctrl+C", "Down", "Left", "Ctrl+V")
	w.WaitText("1 cell from the clipboard")
	w.WaitText("2 → 3")
	w.CheckLayout()
	w.Expect("bob.speed", "2")
	w.Click("Apply")
	w.Expect("bob.speed", "3")

	w.Click("ann/id")
	w.Key("Ctrl+A", "Ctrl+C", "Ctrl+V")
	w.WaitText("No cell in the clipboard differs")
}

func TestACSVGoesOutAndComesBack(t *testing.T) {
	w := open(t)
	apply := func(name string) {
		w.Click("Table/More", "Apply a CSV…")
		w.Enter("Apply a CSV/Name", name)
	}
	w.Click("Table/More", "Save as CSV…", "Save the table/Save")
	apply("agents.csv")
	w.WaitText("No cell in agents.csv differs")
	w.Click("Cancel")
	for name, text := range map[string]string{"bad.csv": "id,speed\nann,4\nrex,1\n", "good.csv": "\ufeffspeed;id\r\n\r\n4,5;cat\r\n"} {
		if err := os.WriteFile(filepath.Join(w.Dialogs.Folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	apply("bad.csv")
	w.WaitText(`row 3, column id: there is no object "rex"`)
	w.Key("Enter", "Escape")
	if w.Source() != squad {
		t.Fatalf("the scene has changed:\n%s", w.Source())
	}
	apply("good.csv")
	w.WaitText("1 → 4.5")
	w.Click("What will change/Apply")
	w.ExpectSource("speed: 4.5, tags", "# quick")
}

func TestARangeThatZonesReplaceIsMarked(t *testing.T) {
	w := desktest.Open(t, squad+"  - {id: dan, archetype: guard, sensors: {eyes: {zones: [{range: 3, fov: 60}]}}}\n", agenttable.Install)
	w.Hover("dan/sensors.eyes.range")
	w.WaitText("Not used: its zones setting")
}

func TestTriggersHaveRowsOnlyWhenAsked(t *testing.T) {
	w := desktest.Open(t, squad+"  - {id: keypad, sensors: {near: {type: sphere}}}\n", tools.Install, agenttable.Install)
	w.WaitValue("Table/Count", "3 agents")
	w.Enter("Table/Filter", "key")
	w.Find("Rows/keypad/id")
	w.Enter("Table/Filter", "a")
	w.WaitValue("Table/Count", "3 agents")
	w.Click("Table/More", "More/Show triggers")
	w.WaitValue("Table/Count", "4 agents")
}
