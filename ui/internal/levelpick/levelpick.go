// Package levelpick asks which level of a Tiled or LDtk file to use, at what scale, which of its layers are walls,
// and what its classes become.
package levelpick

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/scenes/level"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// Source is a level as a scene links it.
type Source struct {
	Name  string // of the scene's file; the link is from its folder
	Link  level.Link
	Read  level.ReadFunc // nil for the disk
	Scene setting.Value  // that links it already, for its archetypes and layers; null for a new one
}

// preview is a level read one way.
type preview struct {
	report level.Report
	draft  *model.Draft
	frame  *sandbox.Frame // of the draft
	dump   bool
	err    error
}

// Dialog is the question, with a picture of the answer.
type Dialog struct {
	desk        *desk.Desk
	open        bool
	source      Source
	accept      func(level.Link, *model.Draft)
	job         *model.Job
	preview     preview
	classes     []level.Skipped // that can be mapped
	layersFirst bool            // the level marks no walls, so they must be chosen
	renderer    render.Renderer
	list        draw.List
	drawn       render.Camera
}

// New returns a closed dialog.
func New(d *desk.Desk) *Dialog { return &Dialog{desk: d} }

// Open shows the dialog. accept is given the link as chosen, and a new scene that has it.
func (d *Dialog) Open(source Source, accept func(level.Link, *model.Draft)) {
	d.open, d.source, d.accept, d.preview = true, source, accept, preview{}
	d.classes, d.layersFirst = nil, len(source.Link.Walls) > 0
	d.refresh()
}

func (d *Dialog) refresh() {
	source := d.source
	d.job = model.Start(d.desk.Jobs, "Reading the level", func(context.Context, *model.Job) (preview, error) { return read(source), nil }, func(p preview) {
		if p.err != nil {
			p.report = d.preview.report // so that another choice can be made
		}
		d.preview, d.drawn = p, render.Camera{}
		if len(source.Link.Walls)+len(source.Link.Layers) == 0 {
			d.layersFirst = len(p.report.Matches) == 0
		}
		d.noteClasses()
	})
}

func read(source Source) (p preview) {
	dir, link := filepath.Dir(source.Name), source.Link
	link.Source = link.In(dir)
	l, err := level.Open(link, nil, source.Read)
	if err != nil {
		return preview{err: err}
	}
	scene := l.Scene(dir, true)
	for _, key := range []string{"layers", "archetypes"} {
		if own, ok := source.Scene.Get(key); ok {
			scene = scene.With([]string{key}, own)
		}
	}
	doc, err := scenes.ParseDocument(source.Name, scenes.Format(scene))
	if err != nil {
		return preview{err: err}
	}
	p.report, p.draft = l.Report, model.NewDraftWith(doc, nil, source.Read)
	p.err = p.draft.Problem()
	if p.err == nil {
		p.report, p.dump = p.draft.Scene().Level.Report, l.IsDump()
		p.frame = new(p.draft.Prepare(""))
	}
	return p
}

// Show describes the dialog while it is open.
func (d *Dialog) Show(c *imui.Context) {
	window := c.Window().Size()
	height := min(window.Y-170, 440)
	c.Modal("Choose the walls", &d.open, min(window.X-60, 940), func() {
		c.Row(func() {
			c.Width(330)
			c.Column(func() {
				c.Height(height)
				c.Scroll("", func() { d.choices(c) })
			})
			c.Column(func() { d.picture(c, height) })
		})
		c.Row(func() {
			report := d.preview.report
			c.Flex(1)
			counts := []string{figure.Count(report.Colliders, "collider"), figure.Count(len(report.Actors), "object")}
			if len(report.Lights) > 0 {
				counts = append(counts, figure.Count(len(report.Lights), "light"))
			}
			c.Label(filepath.Base(d.source.Link.File)+": "+strings.Join(counts, ", "), imui.Dim)
			d.open = !c.Button("Cancel") && d.open
			ready := !d.job.Running() && d.preview.frame != nil
			c.Disabled(!ready, func() {
				if c.ButtonWith("Use these walls", imui.ButtonStyle{Primary: true}) || ready && c.Shortcut("Enter") {
					d.open = false
					d.accept(d.source.Link, d.preview.draft)
				}
			})
		})
	})
}

func (d *Dialog) choices(c *imui.Context) {
	report, link := d.preview.report, &d.source.Link
	if d.preview.dump {
		c.Paragraph("This level is a scene file, which says itself what its objects are.", imui.Plain)
		return
	}
	if len(report.Levels) > 1 {
		c.Property("Level", imui.PropertyOptions{Help: "One level of the project, or a whole world."}, func() {
			i := slices.Index(report.Levels, link.Level) + 1
			if c.Dropdown("", &i, append([]string{"All, or the first world"}, report.Levels...)).Changed {
				link.Level, link.Walls = "", nil
				if i > 0 {
					link.Level = report.Levels[i-1]
				}
				d.classes = nil
				d.refresh()
			}
		})
	}
	d.view(c)
	d.tileSize(c)
	c.Label("What makes the walls", imui.Strong)
	for _, m := range report.Matches {
		c.Paragraph(fmt.Sprintf("%s: %d in %s", m.Rule, m.Count, m.Layer), imui.Style{Color: assets.Success, Size: 12})
	}
	if len(report.Matches) == 0 && !d.job.Running() {
		c.Paragraph("Nothing is marked as a wall. Tick the layers that are.", imui.Style{Color: assets.Warning, Size: 12})
	}
	if d.layersFirst {
		d.showLayers(c)
		d.showClasses(c)
	} else {
		d.showClasses(c)
		d.showLayers(c)
	}
	if len(report.Settings) > 0 {
		c.Space(4)
		c.Label("Settings from properties", imui.Strong)
		for _, s := range report.Settings {
			c.Paragraph(fmt.Sprintf("%s: %d", s.Path, s.Count), imui.Small)
		}
	}
	for _, warning := range report.Warnings {
		c.Paragraph(warning, imui.Style{Color: assets.Warning, Size: 12})
	}
}

func (d *Dialog) showLayers(c *imui.Context) {
	c.Space(4)
	c.Label("Layers", imui.Strong)
	c.Paragraph("Tick layers to make all that they hold walls, in place of the level's own marks.", imui.Small)
	var listed []string // levels of one world may share a path
	for _, layer := range d.preview.report.Layers {
		if layer.Kind == "image" || slices.Contains(listed, layer.Path) {
			continue
		}
		listed = append(listed, layer.Path)
		d.tick(c, layer.Path, layer.Path, figure.Count(layer.Count, map[string]string{"tiles": "tile", "intgrid": "cell", "objects": "object"}[layer.Kind]))
		for _, value := range layer.Values {
			c.Indent(func() { d.tick(c, layer.Path+":"+value, value, "") })
		}
	}
}

func (d *Dialog) view(c *imui.Context) {
	help := "A side view has gravity, one-way platforms and ladders, and its characters take their size from the map."
	c.Property("View", imui.PropertyOptions{Help: help}, func() {
		link, views := &d.source.Link, []string{level.TopView, level.SideView}
		chosen := slices.Index(views, cmp.Or(link.View, d.preview.report.View, level.TopView))
		if c.Segmented("", &chosen, "Top", "Side").Changed {
			link.View, d.classes = views[chosen], nil
			d.refresh()
		}
	})
}

func (d *Dialog) tileSize(c *imui.Context) {
	link := &d.source.Link
	help := fmt.Sprintf("How wide a tile is. A metre is now %.4g of the level's pixels.", d.preview.report.PixelsPerMetre)
	c.Property("Tile size", imui.PropertyOptions{Help: help}, func() {
		size := cmp.Or(link.TileSize, 1)
		if c.Number("", &size, imui.Range{Min: 0.25, Max: 4, Lowest: 0.001, Highest: 1000, Step: 0.05, Unit: "m"}).Changed {
			link.TileSize = size
			if size == 1 {
				link.TileSize = 0
			}
			d.refresh()
		}
	})
}

func (d *Dialog) tick(c *imui.Context, name, label, detail string) {
	walls := &d.source.Link.Walls
	c.Scope(strings.ReplaceAll(name, "/", " "), func() {
		c.Row(func() {
			if on := slices.Contains(*walls, name); c.Checkbox("", &on).Changed {
				*walls = slices.DeleteFunc(slices.Clone(*walls), func(other string) bool { return other == name })
				if on {
					*walls = append(*walls, name)
				}
				d.refresh()
			}
			c.Flex(1)
			c.Label(label, imui.Plain)
			c.Label(detail, imui.Small)
		})
	})
}

func (d *Dialog) picture(c *imui.Context, height float64) {
	r := c.Next(0, height)
	c.Draw().Rect(r, assets.Canvas)
	if d.preview.err != nil {
		c.Area(r.Grow(-12), func() { c.Notice(imui.Error, desk.Brief(d.preview.err), nil) })
	}
	if d.preview.frame == nil {
		return
	}
	if d.drawn.View != r || d.list.Scale() != c.Scale() {
		d.drawn = render.Camera{View: r}
		d.drawn.Fit(render.Extent(*d.preview.frame))
		d.list.Reset()
		d.list.SetScale(c.Scale())
		d.renderer.Draw(&d.list, *d.preview.frame, d.drawn, render.Options{Overlays: render.Art | render.Paths})
	}
	c.Draw().Append(&d.list)
	c.Draw().RoundOutline(r, 0, 1, assets.Border)
	c.Mark("preview", r, fmt.Sprint(d.preview.report.Colliders))
}
