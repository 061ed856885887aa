package tracepick

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
)

// timeUnits gives the seconds in each. The last is frames, whose rate is asked for.
var timeUnits = setting.Map[float64]{
	{Name: "As the header says"}, {Name: "Seconds", Value: 1}, {Name: "Milliseconds", Value: 1e-3},
	{Name: "Microseconds", Value: 1e-6}, {Name: "Frames"},
}

// flagAdvice matches a clause about the command line's flags, for which the dialog has controls.
var flagAdvice = regexp.MustCompile(`; [^;]* --[a-z][^;]*| \([^()]* --[a-z][^()]*\)`)

// level is the scene's picture, under the trace's positions.
type level struct {
	scene    *scenes.Scene
	world    *sandbox.World
	renderer render.Renderer
	list     draw.List
}

// Show describes the dialog, if it is open.
func (p *Dialog) Show(c *imui.Context) {
	if !p.open {
		p.raw, p.reading, p.level = nil, reading{}, nil
		return
	}
	p.refresh(c)
	height := min(max(c.Window().Size().Y-260, 200), 400)
	c.Modal("Open a trace", &p.open, min(860, c.Window().Size().X-40), func() {
		c.Label(p.name+", played onto "+cmp.Or(p.Stage.Draft().Scene().Name, "the open scene"), imui.Dim)
		right := c.Next(0, height)
		left := imui.Cut(&right, imui.Left, right.Size().X*0.58)
		imui.Cut(&right, imui.Left, 16)
		c.Area(left, func() { p.showColumns(c) })
		c.Area(right, func() {
			p.showUnits(c)
			p.showPlaces(c, c.Next(0, 0))
		})
		c.Height(64)
		c.Scroll("Result", func() { p.showResult(c) })
		c.Row(func() {
			c.Spacer()
			if c.Button("Cancel") {
				p.open = false
			}
			c.Disabled(!p.ready(), func() {
				if c.ButtonWith("Open", imui.ButtonStyle{Primary: true}) {
					p.open = false
					p.play()
				}
			})
		})
	})
}

func (p *Dialog) showColumns(c *imui.Context) {
	const headerWidth, nameWidth = 110, 130
	preview := p.reading.preview
	if len(preview.Columns) == 0 {
		if p.reading.trace != nil {
			c.Paragraph("This trace starts with a greeting, which gives its columns and units.", imui.Dim)
		}
		return
	}
	c.Row(func() {
		c.Width(headerWidth)
		c.Label("Column", imui.Strong)
		c.Width(nameWidth)
		c.Label("Read as", imui.Strong)
		c.Label("First rows", imui.Strong)
	})
	c.Scroll("Columns", func() {
		for _, column := range preview.Columns {
			names := append([]string{"(not used)"}, preview.Names...)
			if column.Name != "" {
				names[0] = "(by its header)"
			}
			if column.Name != "" && !slices.Contains(names, column.Name) {
				names = append(names, column.Name)
			}
			c.Row(func() {
				c.Width(headerWidth)
				c.Label(column.Header, imui.Plain)
				i := max(0, slices.Index(names, column.Name))
				c.Width(nameWidth)
				if c.Dropdown(column.Header, &i, names).Changed {
					names[0] = ""
					p.readAs(column.Header, names[i])
				}
				c.Flex(1)
				c.Label(strings.Join(column.First, "   "), imui.Small)
			})
		}
	})
}

func (p *Dialog) showUnits(c *imui.Context) {
	const help = "The game's units in a metre: 100 for centimetres, or 64 for 64 pixels a metre. With 0, the header says, or else it is 1."
	c.Property("Units a metre", imui.PropertyOptions{Help: help}, func() {
		c.Number("", &p.options.Scale, imui.Range{Max: 100_000, Step: 1})
	})
	c.Property("Time counts", imui.PropertyOptions{}, func() { c.Dropdown("", &p.timeUnit, timeUnits.Names()) })
	if p.timeUnit == len(timeUnits)-1 {
		c.Property("Frames a second", imui.PropertyOptions{}, func() { c.Number("", &p.frameRate, imui.Range{Min: 1, Max: 10_000, Step: 1}) })
	}
	c.Property("Newcomers are", imui.PropertyOptions{Help: "The archetype of ids that the scene lacks."}, func() {
		names := append([]string{"(automatic)"}, p.Stage.Draft().Scene().Archetypes()...)
		i := slices.Index(names[1:], p.archetype) + 1
		if c.Dropdown("", &i, names).Changed {
			names[0] = ""
			p.archetype = names[i]
		}
	})
	c.Row(func() {
		c.Checkbox("Y grows downward", &p.options.YDown)
		c.Checkbox("Radians", &p.options.Radians)
	})
}

// showPlaces draws the positions over the level, where a wrong unit or axis is plain to see.
func (p *Dialog) showPlaces(c *imui.Context, r geom.Rect) {
	if scene := p.Stage.Draft().Scene(); p.level == nil || p.level.scene != scene {
		p.level = &level{scene: scene, world: sandbox.New(scene, sandbox.Options{Workers: 1, Brief: true})}
	}
	var places []geom.Vec
	if p.reading.trace != nil {
		places = p.reading.trace.Places()
	}
	frame, list := p.level.world.Frame(), &p.level.list
	bounds := render.Extent(frame)
	for _, at := range places {
		bounds = bounds.Include(at)
	}
	camera := render.Camera{View: r}
	camera.Fit(bounds)
	list.Reset()
	list.SetScale(c.Scale())
	p.level.renderer.Draw(list, frame, camera, render.Options{})
	c.Clip(r, func() {
		c.Draw().Append(list)
		for _, at := range places {
			c.Draw().Rect(geom.Around(camera.ToScreen(at), 1), assets.Warning)
		}
	})
}

func (p *Dialog) showResult(c *imui.Context) {
	read := p.reading.trace
	switch {
	case p.reading.problem != nil:
		c.Paragraph(flagAdvice.ReplaceAllString(desk.Brief(p.reading.problem), ""), imui.Style{Color: assets.Error, Size: 12})
	case read == nil:
		c.Label("Reading…", imui.Dim)
	case read.Rows > 0:
		summary := fmt.Sprintf("%s of %s, over %s s", figure.Count(read.Rows, "row"), figure.Count(len(read.Objects), "object"), figure.Number(read.Duration))
		if places := read.Places(); len(places) > 0 {
			bounds := geom.Around(places[0], 0)
			for _, at := range places {
				bounds = bounds.Include(at)
			}
			summary += fmt.Sprintf(" and about %s by %s m", figure.Number(bounds.Size().X), figure.Number(bounds.Size().Y))
		}
		c.Paragraph(summary+".", imui.Plain)
		for _, warning := range read.Warnings {
			c.Paragraph(flagAdvice.ReplaceAllString(warning, ""), imui.Style{Color: assets.Warning, Size: 12})
		}
	}
}
