// Package chart draws the answers of package analysis. The window and the
// command line's pictures share it.
package chart

import (
	"image"
	"math"
	"strconv"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/render/raster"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/ui/imui"
)

// pictureWidth is that of every picture, in pixels.
const pictureWidth = 1100

// picture draws a page with no window: a title, some sentences, and a body in the room that is left.
func picture(height float64, title, text string, body func(c *imui.Context, r geom.Rect)) *image.RGBA {
	const margin, line = 14, 19
	lines := draw.Font{Size: 13}.AppendLines(nil, text, pictureWidth-2*margin)
	head := float64(margin + 24 + line*len(lines) + 8)
	page, c := draw.XYWH(0, 0, pictureWidth, math.Round(head+height)), imui.New()
	for pass := 1; ; pass++ {
		c.Begin(imui.Input{Size: page.Max})
		r := page
		c.Draw().Rect(r, assets.Canvas)
		top := imui.Cut(&r, imui.Top, head)
		c.Draw().Rect(top, assets.Chrome)
		top = top.Grow(-margin)
		top.Max.Y += margin
		c.Text(imui.Cut(&top, imui.Top, 22), title, imui.Heading)
		for _, text := range lines {
			c.Text(imui.Cut(&top, imui.Top, line), text, imui.Dim)
		}
		body(c, r)
		if out := c.End(); !out.Again || pass == 4 {
			return raster.Render(out.List, int(page.Max.X), int(page.Max.Y), assets.Canvas)
		}
	}
}

// heightFor returns the height of a view of an area.
func heightFor(area geom.Rect) float64 {
	return min(max(pictureWidth*area.Size().Y/area.Size().X, 300), 900)
}

func drawLevel(c *imui.Context, r geom.Rect, f sandbox.Frame, area geom.Rect, o render.Options) render.Camera {
	camera := render.Camera{View: r}
	camera.Fit(area)
	new(render.Renderer).Draw(c.Draw(), f, camera, o)
	return camera
}

// MapPicture draws a heat map over a frame, with a legend.
func MapPicture(m *analysis.Map, f sandbox.Frame) *image.RGBA {
	const footer = LegendHeight + 16
	heat := NewHeat(m)
	return picture(heightFor(m.Area)+footer, titled(f, heat.Title()), Conditions(m), func(c *imui.Context, r geom.Rect) {
		foot := imui.Cut(&r, imui.Bottom, footer)
		drawLevel(c, r, f, m.Area, render.Options{Overlays: render.Labels | render.Art, Under: heat.Draw, Hidden: func(id string) bool { return id == m.Intruder }})
		c.Draw().Rect(foot, assets.Chrome)
		heat.Legend(c, draw.XYWH(foot.Center().X-220, foot.Min.Y+10, 440, LegendHeight))
	})
}

// RoutePicture draws a route over a frame.
func RoutePicture(route *analysis.Route, f sandbox.Frame) *image.RGBA {
	area := f.Physics().Extent().Include(route.Start).Include(route.Goal)
	for _, step := range route.Steps {
		area = area.Include(step.At)
	}
	for o := range f.Actors() {
		area = area.Include(o.At)
	}
	area = area.Grow(1)
	return picture(heightFor(area), titled(f, "Is it fair?"), route.Verdict(), func(c *imui.Context, r geom.Rect) {
		camera := drawLevel(c, r, f, area, render.Options{Overlays: render.Cones | render.Labels | render.Art})
		DrawRoute(c.Draw(), camera, route)
		DrawStops(c.Draw(), camera, route.Start, route.Via, route.Goal)
	})
}

// SweepPicture draws a whole table's plot, above its first rows.
func SweepPicture(t *analysis.Table, measure Measure) *image.RGBA {
	const plot, mostRows = 300, 40
	sheet := NewSheet(t)
	rows := min(sheet.Rows(), mostRows)
	return picture(float64(plot+40+(rows+1)*(imui.RowHeight+4)), "Sweep: "+Measures[measure], sheet.Key(), func(c *imui.Context, r geom.Rect) {
		c.Area(r.Grow(-14), func() {
			c.Height(plot)
			sheet.Plot(c, measure)
			sheet.Header(c)
			for row := range rows {
				c.Scope(strconv.Itoa(row), func() { sheet.Row(c, row, measure, -1) })
			}
		})
	})
}

func titled(f sandbox.Frame, title string) string {
	if name := f.Scene().Name; name != "" {
		return name + ": " + title
	}
	return title
}
