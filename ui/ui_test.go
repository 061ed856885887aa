package ui

import (
	"testing"

	"sightline/ui/internal/desk"
	"sightline/ui/internal/files"
	"sightline/ui/internal/uitest"
	"sightline/ui/internal/window"
)

// newWindow waits for the first file, however long that takes.
func newWindow(o Options, home files.Home) (*window.Window, error) {
	return openWindow(o, home, nil, nil)
}

func start(t *testing.T, file string, display uitest.Display) (*window.Window, *uitest.Local) {
	w, err := newWindow(Options{File: file, Workers: 1}, files.Home{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	w.Desk.Dialogs.Folder = t.TempDir()
	return w, uitest.New(t, w.Frame, display)
}

func TestEveryTabAndMenuFits(t *testing.T) {
	for _, display := range []uitest.Display{{}, {Scale: 2}, {Width: 1920, Height: 1080, Scale: 1.25}} {
		w, d := start(t, "", display)
		d.CheckLayout()
		d.Click("Outliner/gus")
		if !d.Find("Inspector/eyes/range").Visible {
			t.Error("a guard's range is out of view")
		}
		for _, ticks := range []int{0, 450} {
			if ticks > 0 {
				w.Desk.Stage.Start().Step(ticks)
			}
			for _, tab := range w.Desk.Slots.Tabs {
				w.Desk.Slots.ShowTab(tab.Name)
				d.Frames(2)
				d.CheckLayout()
			}
		}
		for _, menu := range []string{"File", "Edit", "View", "Run", "Help"} {
			d.Click("Toolbar/" + menu)
			d.CheckLayout()
			d.Key("Escape")
		}
	}
}

func TestTheSmallestWindowFits(t *testing.T) {
	w, d := start(t, "", uitest.Display{Width: 800, Height: 500})
	w.Desk.Stage.Start().Step(5)
	d.Click("Outliner/ada")
	d.Enter("Inspector/eyes/range", "7")
	d.Find("Toolbar/Keep")
	d.CheckLayout()
}

func TestNoTwoCommandsShareAChordOrAName(t *testing.T) {
	w, _ := start(t, "", uitest.Display{})
	owners := map[string]string{"W": "driving", "A": "driving", "S": "driving", "D": "driving", "Ctrl+Y": "Redo"}
	claim := func(key, owner string) {
		if other, taken := owners[key]; taken && key != "" {
			t.Errorf("%s and %s both have %s", other, owner, key)
		}
		owners[key] = owner
	}
	for _, source := range w.Desk.Slots.Commands {
		for _, k := range source() {
			claim(k.Chord, k.Name)
			if inBrowser := desk.BrowserChord(k.Chord); inBrowser != k.Chord {
				claim(inBrowser, k.Name)
			}
			claim(k.Group+"/"+k.Name, k.Name)
		}
	}
}
