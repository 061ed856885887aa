package ui

import (
	"os"
	"path/filepath"
	"testing"

	"sightline/ui/internal/uitest"
)

// awkwardIDs are legal, but are also words of the scene's file, of YAML, of the command line or of the window.
var awkwardIDs = []string{
	"lights", "notes", "script", "name", "seed", "duration", "properties", "objects", "archetypes", "on", "level",
	"guard", "a=b", "a,b", "a: b #c", "12", "true", "none", "Agents", "the scenery", "Zoë",
}

const awkwardScene = `sightline: 1
ambient_light: 0.9
lights: [{id: door, at: [0, 5]}]
properties: {speed: 7}
notes: [{at: [0, -5], text: A note}]
archetypes:
  guard: {shape: {circle: 0.4}, layer: character, team: guards, speed: 1, sensors: {eyes: {type: optical, range: 6}}}
objects:
  - {id: gus, archetype: guard}
  - {id: thief, at: [5, 0], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player]}
script:
  - {at: 0.1, set: {gus.sensors.eyes.fov: 70, lights.door.radius: 3, guard.speed: 2}}
expect:
  - {object: gus, detects: thief}
`

func TestAnyLegalIDWorksInEveryPanel(t *testing.T) {
	file := filepath.Join(t.TempDir(), "awkward.yaml")
	if err := os.WriteFile(file, []byte(awkwardScene), 0o600); err != nil {
		t.Fatal(err)
	}
	w, d := start(t, file, uitest.Display{})
	desk := w.Desk
	expect := func(root, name, want string) {
		t.Helper()
		scene := desk.Stage.Scene()
		if found, err := scene.Lookup(scene.Path(root, name)); err != nil || found.Value.String() != want {
			t.Fatalf("%s of %q is %v (%v), want %s\n%s", name, root, found.Value, err, want, desk.Stage.Draft().Document().Bytes())
		}
	}
	everyTab := func() {
		for _, tab := range desk.Slots.Tabs {
			desk.Slots.ShowTab(tab.Name)
			d.Frames(2)
			d.CheckLayout()
		}
		desk.Slots.ShowTab("Inspector")
		desk.Slots.ShowTab("Outliner")
	}
	for _, id := range awkwardIDs {
		desk.Selection.Set("gus")
		d.Key("F2")
		d.Enter("Rename gus/name", id)
		if desk.Selection.Primary() != id {
			t.Fatalf("gus was not renamed to %q: %s", id, d.Text())
		}
		everyTab()
		d.Key("Right")
		d.Enter("Inspector/eyes/range", "9")
		expect(id, "sensors.eyes.range", "9")
		expect(id, "at", "[0.5, 0]")

		desk.Selection.Set("lights.door")
		d.Frames(2)
		d.Key("Right")
		d.Enter("Inspector/intensity", "0.5")
		expect("lights.door", "intensity", "0.5")
		expect("lights.door", "at", "[0.5, 5]")
		desk.Selection.Set()
		everyTab()

		desk.Selection.Set(id)
		desk.Stage.Start().Step(20)
		everyTab()
		expect(id, "sensors.eyes.fov", "70")
		expect("lights.door", "radius", "3")
		expect("archetypes.guard", "speed", "2")
		desk.Stage.Stop()
		for range 5 {
			d.Key("Ctrl+Z")
		}
		if text := string(desk.Stage.Draft().Document().Bytes()); text != awkwardScene {
			t.Fatalf("after %q the scene is\n%s\n%s", id, text, d.Text())
		}
	}
}
