package roster

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"sightline/scenes"
)

const barracks = `sightline: 1
archetypes:
  guard: {speed: 1.5, team: guards, sensors: {eyes: {type: optical, range: 10}}}
  dog: {speed: 3, team: guards, sensors: {nose: {type: sphere, radius: 4}}}
objects:
  - {id: gus, archetype: guard, sensors: {eyes: {range: 12}}}   # by the gate
  - {id: ann, archetype: guard, speed: 0.30000000000000004}
  - {id: rex, archetype: dog}
  - {id: wall, shape: {box: [1, 1]}}
`

func open(t testing.TB, text string) (*scenes.Document, *scenes.Scene) {
	t.Helper()
	doc, err := scenes.ParseDocument("s.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	return doc, scene
}

func tableOf(t testing.TB, scene *scenes.Scene, columns ...string) *Table {
	t.Helper()
	table, err := New(scene, columns)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func told(changes Changes, err error) string {
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, c := range changes {
		lines = append(lines, fmt.Sprintf("%s %s>%s", c.Path, c.Was, c.Now))
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestCellsSortAndFilter(t *testing.T) {
	_, scene := open(t, barracks)
	table := tableOf(t, scene, "sensors.eyes.range", "speed")
	table.Sort(0, true)
	if got := table.Text([]int{0, 1, 2}, []int{0}, true); got != "id\tsensors.eyes.range\ngus\t12\nann\t10\nrex\t\n" {
		t.Errorf("the table is %q", got)
	}
	if !table.Cell(0, 0).Overridden || table.Cell(1, 0).Overridden || !table.Cell(2, 0).Missing {
		t.Error("only gus has his own range, and rex has none")
	}
	if got := table.Filter("GUARDS dog").IDs; !slices.Equal(got, []string{"rex"}) {
		t.Errorf("the filter leaves %v", got)
	}
}

func TestEveryColumnOfEverySceneComesBackUnchanged(t *testing.T) {
	awkward := "sightline: 1\nobjects:\n"
	for _, text := range []string{"=1+1", "-x", "'tis", "#1", "007", "null", "TRUE", "(a", "a, \"b\"; c", " pad ", "lights", "id", "zoé"} {
		awkward += fmt.Sprintf("  - {id: %q, label: %[1]q, team: %[1]q, color: '#112233', tags: [%[1]q], sensors: {eyes: optical}}\n", text)
	}
	_, scene := open(t, awkward+`  - {id: two, label: "two\nlines", sensors: {eyes: optical}, properties: {n: 1, s: "2", b: true, v: [1, 2]}}`)
	all := []*scenes.Scene{scene}
	for _, listing := range scenes.Shipped() {
		if listing.Name != "crowd" {
			_, shipped, _ := scenes.Load(listing.Name)
			all = append(all, shipped)
		}
	}
	for _, scene := range all {
		var text bytes.Buffer
		if err := tableOf(t, scene, AllColumns(scene)...).WriteCSV(&text); err != nil {
			t.Fatal(err)
		}
		if got := told(Read(scene, "t.csv", text.Bytes())); got != "" {
			t.Errorf("%q gives %s", scene.Name, got)
		}
		if strings.Contains(text.String(), ",=") || strings.Contains(text.String(), "\n=") {
			t.Errorf("a spreadsheet would run a text of %q", scene.Name)
		}
	}
}

func TestATableAsASpreadsheetSavesIt(t *testing.T) {
	_, scene := open(t, barracks)
	for _, text := range []string{
		"id,speed,solid,sensors.eyes.range\ngus,2.25,false,12\nann,0.3,true,10\nrex,3,true,\n",
		"\ufeffGuards, act 1;;;\r\n;;;\r\nSpeed;solid;ID;# notes\r\n0,3;TRUE;ann;fine\r\n;;;\r\n2,25;FALSE;gus;too slow\r\n",
		"id\tspeed\tsolid\t\n gus \t\"2,25\"\tFalse\t\n",
	} {
		if got := told(Read(scene, "t.csv", []byte(text))); got != "gus.solid true>false; gus.speed 1.5>2.25" {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestAFaultNamesItsRowAndColumn(t *testing.T) {
	_, scene := open(t, barracks)
	for text, want := range map[string]string{
		"id,speed\ngus,2\nanne,2\n":      `t.csv:3: row 3, column id: there is no object "anne" (did you mean "ann"?)`,
		"id,speed\ngus,2\n\ngus,3\n":     "row 4, column id: gus is in row 2 too",
		"id,speed\ngus,fast\n":           `row 2, column speed: "fast" is not a finite number`,
		"id,speed\ngus,2\nann,-1\n":      "row 3, column speed: ann: speed must be",
		"id,sensors.eyes.range\nrex,5\n": `row 2, column sensors.eyes.range: rex.sensors has no sensor "eyes"`,
		"id,sped\ngus,2\n":               `column 2: no agent has the setting sped (did you mean "speed"?)`,
		"id,speed,speed\ngus,2,3\n":      "two columns headed speed",
		"id,speed\ngus,\"1,250\"\n":      "could mark decimals or thousands",
		"name,speed\ngus,2\n":            "no column is headed id",
		"id,speed,team\ngus,2":           "may be cut short",
	} {
		if changes, err := Read(scene, "t.csv", []byte(text)); changes != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestEditsAndPastesAreOneUndoStep(t *testing.T) {
	doc, scene := open(t, barracks)
	table := tableOf(t, scene, "speed", "sensors.eyes.range", "label")
	for got, want := range map[string]string{
		told(table.Edit([]At{{1, 0}, {2, 0}}, "3")):        "gus.speed 1.5>3",
		told(table.Edit([]At{{0, 1}, {1, 1}}, "null")):     "gus.sensors.eyes.range 12>10",
		told(table.Edit([]At{{0, 2}}, "[1, 2] # no list")): "ann.label >[1, 2] # no list",
		told(table.Paste(At{0, 0}, "0.3\r\n\r\n4\r\n")):    "rex.speed 3>4",
		told(table.Paste(At{2, 2}, "speed\tid\n5\tgus")):   "gus.speed 1.5>5",
		told(table.Paste(At{2, 0}, "1\n2\n")):              "there are 2 rows to paste, and only 1 from here down",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	changes, err := table.Paste(At{1, 0}, "2\t14\n4\n")
	if err == nil {
		err = changes.Apply(doc, scene, "")
	}
	want := strings.NewReplacer("{range: 12}}}", "{range: 14}}, speed: 2}", "archetype: dog}", "archetype: dog, speed: 4}").Replace(barracks)
	if err != nil || string(doc.Bytes()) != want {
		t.Errorf("applying gives %v:\n%s", err, doc.Bytes())
	}
	if !doc.Undo() || string(doc.Bytes()) != barracks {
		t.Error("it is not one undo step")
	}
}

func TestATableOverridesALinkedLevel(t *testing.T) {
	t.Chdir(t.TempDir())
	const dump = "sightline: 1\nobjects:\n  - {id: a, speed: 1, at: [1, 2], sensors: {eyes: {type: optical, range: 5, fov: 40}}}\n"
	if err := os.WriteFile("dump.yaml", []byte(dump), 0o600); err != nil {
		t.Fatal(err)
	}
	doc, scene := open(t, "sightline: 1\nlevel: dump.yaml\n")
	changes, err := Read(scene, "t.csv", []byte("id,sensors.eyes.range,at.x\na,7,3\n"))
	if err == nil {
		err = changes.Apply(doc, scene, "")
	}
	if want := "{id: a, sensors: {eyes: {range: 7}}, at: [3, 2]}"; err != nil || !strings.Contains(string(doc.Bytes()), want) {
		t.Errorf("applying gives %v:\n%s", err, doc.Bytes())
	}
}

// BenchmarkApply5000Cells reads, previews and applies a table that changes one cell of each of 5,000 agents, in a
// scene with two variants that multiply it.
func BenchmarkApply5000Cells(b *testing.B) {
	var text, table strings.Builder
	text.WriteString(barracks)
	table.WriteString("id,speed,sensors.eyes.range\n")
	for i := range 5000 {
		fmt.Fprintf(&text, "  - {id: guard-%d, archetype: guard, at: [%d, %d]}\n", i, i%100, i/100)
		fmt.Fprintf(&table, "guard-%d,1.5,%v\n", i, 11+float64(i)/1000)
	}
	text.WriteString("variants: {easy: {multiply: {guard.sensors.eyes.range: 0.75}}, hard: {multiply: {guard.sensors.eyes.range: 1.25}}}\n")
	doc, scene := open(b, text.String())
	for b.Loop() {
		changes, err := Read(scene, "t.csv", []byte(table.String()))
		if err == nil {
			err = changes.Apply(doc, scene, "")
		}
		if err != nil || len(changes) != 5000 || !doc.Undo() {
			b.Fatal(len(changes), err)
		}
	}
}
