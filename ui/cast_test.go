package ui

import (
	"os"
	"path/filepath"
	"testing"

	"sightline/ui/internal/uitest"
)

// barracks has two guards who see each other, one who sees a thief, and a keypad. At 1 s, bob changes sides.
const barracks = `sightline: 1
archetypes:
  guard: {shape: {circle: 0.4}, layer: character, team: guards, health: 30, sensors: {eyes: {type: optical, range: 6}}}
objects:
  - {id: ann, archetype: guard, at: [0, 0]}
  - {id: bob, archetype: guard, at: [3, 0], facing: 180}
  - {id: keypad, at: [0, 20], sensors: {near: {type: sphere, radius: 1}}}
  - {id: zed, archetype: guard, at: [0, 10]}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, at: [3, 10]}
script:
  - {at: 1, set: {bob.team: thieves}}
  - {at: 1.2, teleport: {object: bob, to: [-30, 0]}}
`

func writeBarracks(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "barracks.yaml")
	if err := os.WriteFile(path, []byte(barracks), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestALargeCastStaysReadable(t *testing.T) {
	w, d := start(t, writeBarracks(t), uitest.Display{})
	above := func(a, b string) bool { return d.Find(a).Rect.Min.Y < d.Find(b).Rect.Min.Y }
	if !above("Outliner/zed", "Outliner/Triggers") || !above("Outliner/Triggers", "Outliner/keypad") {
		t.Error("the keypad is not listed as a trigger")
	}
	w.Desk.Stage.Start().Step(50)
	d.Wait("zed's lane to come first", func() bool { return d.Has("Timeline/zed") && above("Timeline/zed", "Timeline/ann") })

	w.Desk.Stage.Run().Step(120)
	d.Click("tabs/Events")
	d.Enter("Events/Search", "ann bob")
	listed := func(kind string) bool { return d.HasText(" " + kind + " ") }
	d.Wait("ann's loss of bob, who is an enemy by then", func() bool { return listed("lost") })
	if listed("detected") {
		t.Errorf("allies who see each other are listed:\n%s", d.Text())
	}
	d.Click("Events/Allies sensing each other")
	d.Wait("the allies' events", func() bool { return listed("detected") })
}

func TestTheCanvasTakesTheWholeWindow(t *testing.T) {
	w, d := start(t, "", uitest.Display{})
	d.Key("Shift+F")
	d.Frames(2)
	if size := w.Desk.View.Camera.View.Size(); size.X != 1280 || size.Y != 720 || d.Has("Outliner/gus") {
		t.Errorf("the canvas is %v", size)
	}
	d.CheckLayout()
	d.Click("Show the panels", "Outliner/gus")
}

func TestDamageHealAndRespawnFromTheMenu(t *testing.T) {
	w, d := start(t, writeBarracks(t), uitest.Display{})
	change := func(from, verb, amount string, want float64) {
		t.Helper()
		d.RightClickAt(d.At(from, 0.5, 0.5))
		if amount == "" {
			d.Click("menu/" + verb)
		} else {
			d.Click("menu/" + verb + "…")
			d.Enter(verb+"/Amount", amount)
			d.CheckLayout()
			d.Click(verb + "/OK")
		}
		if ann, _ := w.Desk.Stage.Frame().Find("ann"); ann.Present != (want > 0) || want > 0 && ann.Health != want {
			t.Fatalf("after %s %s, ann has %v health and is present: %v", verb, amount, ann.Health, ann.Present)
		}
	}
	change("Canvas/ann", "Damage", "12", 18)
	change("Canvas/ann", "Heal", "5", 23)
	change("Outliner/ann", "Damage", "40", 0)
	change("Outliner/ann", "Respawn", "", 30)
}
