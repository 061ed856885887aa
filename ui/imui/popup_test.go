package imui_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"sightline/physics2d/geom"
	"sightline/ui/imui"
)

func TestMenus(t *testing.T) {
	var log []string
	item := func(c *imui.Context, name string, disabled bool) {
		c.MenuItem(imui.Command{Name: name, Disabled: disabled, Run: func() { log = append(log, name) }})
	}
	d := show(t, func(c *imui.Context) {
		c.Bar("Bar", imui.Top, func() {
			c.Menu("File", func() {
				item(c, "New", false)
				item(c, "Save", true)
				c.Menu("Recent", func() { item(c, "heist", false) })
			})
			c.Menu("Edit", func() { item(c, "Undo", false) })
		})
		c.Canvas("Canvas", func(_ geom.Rect, p imui.Pointer) {
			c.ContextMenu("menu", func() { item(c, "Paste", false) })
			if p.Pressed || c.Shortcut("Delete") {
				log = append(log, "canvas")
			}
		})
	})
	d.Click("File", "Recent", "heist", "File")
	d.Hover("Edit")
	d.Click("Undo", "File")
	d.Key("Delete")
	d.Click("Canvas", "File")
	d.Key("Down", "Down", "Right", "Enter")
	d.RightClickAt(d.At("Canvas", 0.99, 0.99))
	d.Click("Paste", "File")
	d.Key("Escape", "Delete")
	equal(t, "actions", log, []string{"heist", "Undo", "heist", "Paste", "canvas"})
}

func TestDropdowns(t *testing.T) {
	var names []string
	for i := range 64 {
		names = append(names, fmt.Sprint("layer ", i))
	}
	selected, mask := 40, make([]bool, 3)
	d := show(t, func(c *imui.Context) {
		c.Dropdown("layer", &selected, names)
		c.MultiPick("detects", mask, names[:3])
	})
	d.Click("layer")
	equal(t, "selection in view", d.Find("layer 40").Visible, true)
	d.Type("r 5")
	d.Key("Down", "Enter")
	equal(t, "searched", selected, 50)
	d.Click("layer")
	d.Key("Escape")
	d.Click("detects", "All", "layer 1")
	equal(t, "mask", d.Value("detects"), "layer 0, layer 2")
}

func TestModalBlocksWhatIsBeneath(t *testing.T) {
	open, beneath := true, 0
	var answers []string
	d := show(t, func(c *imui.Context) {
		if c.Button("Beneath") || c.Shortcut("Enter") {
			beneath++
		}
		if answer := c.Ask("Save?", "Unsaved work.", &open, "Save", "Discard"); answer != "" {
			answers = append(answers, answer)
		}
	})
	equal(t, "covered", d.Find("Beneath").Visible, false)
	d.ClickAt(d.Find("Beneath").Rect.Center())
	for _, keys := range [][]string{{"Enter"}, {"Escape"}, {"Tab", "Tab", "Tab", "Enter"}} {
		open = true
		d.Frames(1)
		d.Key(keys...)
		equal(t, "open", open, false)
	}
	equal(t, "answers", answers, []string{"Save", "Discard"})
	equal(t, "uses beneath", beneath, 0)
}

func TestPaletteRunsTheBestMatch(t *testing.T) {
	var open bool
	var ran string
	var commands []imui.Command
	for _, name := range []string{"Show casts", "Save as check", "Step back", "Save"} {
		commands = append(commands, imui.Command{Name: name, Run: func() { ran = name }})
	}
	d := show(t, func(c *imui.Context) { c.Palette(&open, commands) })
	for query, want := range map[string]string{"save": "Save", "sac": "Save as check", "BACK st": "Step back", "zz": ""} {
		open, ran = true, ""
		d.Frames(1)
		d.Type(query)
		d.Key("Enter", "Escape")
		equal(t, query, ran, want)
		equal(t, "open", open, false)
	}
}

func TestToastLeaves(t *testing.T) {
	d := show(t, func(c *imui.Context) {
		if c.Button("Save") {
			c.Toast(imui.Success, "Saved")
		}
	})
	d.Click("Save", "Save")
	equal(t, "text", d.Text(), "Save Saved")
	d.Frames(6 * 60)
	equal(t, "later", d.Text(), "Save")
}

func TestFileDialog(t *testing.T) {
	dir := t.TempDir()
	scene := filepath.Join(dir, "levels", "heist.yaml")
	if err := errors.Join(os.Mkdir(filepath.Dir(scene), 0o755), os.WriteFile(scene, nil, 0o644),
		os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o644)); err != nil {
		t.Fatal(err)
	}
	dialog := imui.FileDialog{Open: true, Title: "Scene", Dir: dir, Extensions: []string{".yaml"}}
	var chosen []string
	d := show(t, func(c *imui.Context) {
		if path, ok := c.FileDialog(&dialog); ok {
			chosen = append(chosen, path)
		}
	})
	equal(t, "other files shown", d.Has("notes.txt"), false)
	d.Enter("Name", "missing.yaml")
	d.WaitText("Cannot open")
	d.DoubleClickAt(d.At("levels", 0.5, 0.5))
	d.DoubleClickAt(d.At("heist.yaml", 0.5, 0.5))

	dialog.Open, dialog.Save = true, true
	d.Enter("Name", "nowhere/new")
	d.WaitText("Cannot save")
	d.Enter("Name", "heist")
	d.Click("Replace the file?/Cancel", "Save", "Replace")
	dialog.Open = true
	d.Enter("Name", "../new")
	equal(t, "chosen", chosen, []string{scene, scene, filepath.Join(dir, "new.yaml")})
}
