// Package exporter writes the scene's settings for a game engine, on request and after each save.
package exporter

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
)

var (
	engines     = []string{"godot", "unity", "plain"}
	usualScales = map[string]float64{"godot": 64, "unity": 1, "plain": 1}
)

type exporter struct {
	*desk.Desk
	open bool
	how  desk.Export // in the dialog

	// Exports have their own jobs, which go on when another scene is opened, and end before the window does.
	jobs model.Jobs
	last chan struct{} // closed once the latest has ended
}

// Install adds the Export commands.
func Install(d *desk.Desk) {
	e := &exporter{Desk: d, last: make(chan struct{})}
	close(e.last)
	slots := d.Slots
	slots.Commands = append(slots.Commands, e.commands)
	slots.Modals = append(slots.Modals, e.dialog)
	slots.Saved = append(slots.Saved, e.saved)
	slots.Updates = append(slots.Updates, func(*imui.Context, shell.Input) { e.jobs.Deliver(func(err error) { d.Report(err) }) })
	slots.Closers = append(slots.Closers, func() { <-e.last })
}

// key returns what the scene's way of exporting is kept under.
func (e *exporter) key() string {
	doc := e.Stage.Draft().Document()
	if path, err := filepath.Abs(doc.Name()); err == nil && !doc.IsShipped() {
		return path
	}
	return doc.Name()
}

func (e *exporter) commands() []imui.Command {
	how, known := e.Slots.Exports[e.key()]
	return []imui.Command{
		{Name: "Export…", Group: "File", Chord: "Ctrl+Shift+E", Icon: imui.IconExport, Run: e.ask},
		{Name: "Export on each save", Group: "File", Checked: how.OnSave, Disabled: desk.InBrowser, Run: func() {
			how.OnSave = !how.OnSave
			if known {
				e.Slots.Exports[e.key()] = how
				return
			}
			e.ask()
			e.how.OnSave = true
		}},
	}
}

func (e *exporter) ask() {
	how, known := e.Slots.Exports[e.key()]
	if !known {
		how = desk.Export{Engine: cmp.Or(e.how.Engine, engines[0]), Variant: e.Stage.Draft().Variant()}
	}
	e.open, e.how = true, how
}

func (e *exporter) saved() {
	if how := e.Slots.Exports[e.key()]; how.OnSave {
		e.start(how)
	}
}

// start exports the scene as it is now, after any export that is under way.
func (e *exporter) start(how desk.Export) {
	if err := e.Stage.Draft().Problem(); err != nil {
		e.Dialogs.Toast(imui.Error, "Nothing is exported, as the scene does not load: "+desk.Brief(err))
		return
	}
	scene, earlier, ended := e.Stage.Draft().Written(), e.last, make(chan struct{})
	e.last = ended
	model.Start(&e.jobs, "Exporting "+filepath.Base(how.Path), func(ctx context.Context, _ *model.Job) ([]string, error) {
		defer close(ended)
		<-earlier
		return write(context.WithoutCancel(ctx), scene, how)
	}, func(names []string) {
		e.Dialogs.Toast(imui.Success, "Exported "+strings.Join(names, ", "))
	})
}

func (e *exporter) dialog(c *imui.Context) {
	c.Modal("Export", &e.open, 440, func() {
		e.showOptions(c)
		if n := len(e.Stage.Tuned().Paths()); n > 0 {
			c.Paragraph("This leaves out the run's "+figure.Count(n, "tuned value")+". Keep them first to export them.", imui.Style{Color: assets.Warning, Size: 12})
		}
		c.Row(func() {
			c.Spacer()
			if c.Button("Cancel") {
				e.open = false
			}
			if c.ButtonWith("Choose the file…", imui.ButtonStyle{Primary: true}) || c.Shortcut("Enter") {
				e.open = false
				e.choosePlace()
			}
		})
	})
}

func (e *exporter) showOptions(c *imui.Context) {
	how, scene := &e.how, e.Stage.Draft().Written()
	c.Property("Engine", imui.PropertyOptions{Help: "Whose units and axes to use."}, func() {
		i := slices.Index(engines, how.Engine)
		if c.Segmented("", &i, "Godot", "Unity", "Plain").Changed {
			how.Engine, how.Scale = engines[i], 0
		}
	})
	c.Property("Units a metre", imui.PropertyOptions{Help: "The engine's units, such as pixels, in a metre."}, func() {
		scale := cmp.Or(how.Scale, usualScales[how.Engine])
		if c.Number("", &scale, imui.Range{Min: 0.001, Max: 100_000, Step: 1}).Changed {
			how.Scale = scale
		}
	})
	if own := scene.Art.PixelsPerMetre(); own != 0 && own != cmp.Or(how.Scale,
		usualScales[how.Engine]) && c.Button("Use the level's "+figure.Number(own)+" pixels a metre") {
		how.Scale = own
	}
	variants := slices.Concat([]string{""}, scene.Variants.Names(), []string{scenes.AllVariants})
	if len(scene.Variants) == 0 || scene.AppliedVariant != "" {
		variants = variants[:1]
	}
	i := max(0, slices.Index(variants, how.Variant))
	if len(variants) > 1 {
		c.Property("Variant", imui.PropertyOptions{}, func() {
			c.Dropdown("", &i, slices.Concat([]string{"No variant"}, scene.Variants.Names(), []string{"All, a file each"}))
		})
	}
	how.Variant = variants[i]
	if !desk.InBrowser {
		c.Checkbox("Export again on each save", &how.OnSave)
	}
}

func (e *exporter) choosePlace() {
	how, folder := e.how, e.Dialogs.Folder
	name := filepath.Base(strings.TrimPrefix(e.Stage.Draft().Document().Name(), "shipped:"))
	name = strings.TrimSuffix(name, filepath.Ext(name)) + "." + how.Engine + ".json"
	if how.Path != "" {
		e.Dialogs.Folder, name = filepath.Dir(how.Path), filepath.Base(how.Path)
	}
	e.Dialogs.ChoosePlace("Export to", name, func(path string) {
		e.Dialogs.Folder = folder
		how.Path = path
		e.Slots.Exports[e.key()] = how
		e.start(how)
	}, ".json", ".csv")
	e.Dialogs.Folder = folder
}
