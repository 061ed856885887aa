package chart

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/ui/imui"
	"sightline/ui/internal/hunt"
)

// PinHead returns where the head of a pin is, for a point on the screen.
func PinHead(at geom.Vec) geom.Rect { return geom.Around(at.Sub(geom.V(0, 20)), 10) }

// DrawPin marks a point on the screen with a pin, which has a short text in its head.
func DrawPin(l *draw.List, at geom.Vec, head geom.Rect, text string, tint color.NRGBA, chosen bool) {
	font, centre := draw.Font{Size: 11, Face: draw.Bold}, head.Center()
	l.Polyline([]geom.Vec{at, centre}, 4, casing)
	l.Polyline([]geom.Vec{at, centre}, 2, tint)
	l.Circle(at, 2.5, tint)
	if l.Circle(centre, 11, casing); chosen {
		l.Ring(centre, 12.5, 2, assets.Text)
	}
	l.Circle(centre, 9.5, tint)
	l.Text(centre.Sub(geom.V(font.Width(text), font.Height()).Scale(0.5)), text, font, assets.Canvas)
}

// DrawNoticed draws a dot where each player was first noticed, in a colour for the agent that did it, and names that
// agent beside the first.
func DrawNoticed(l *draw.List, camera render.Camera, noticed []hunt.Noticed) {
	tally := hunt.Tally(noticed)
	agents := tally.Names()
	tint := func(by string) color.NRGBA { return assets.Series[slices.Index(agents, by)%len(assets.Series)] }
	for _, n := range noticed {
		l.Circle(camera.ToScreen(n.Position), 6.5, casing)
		l.Circle(camera.ToScreen(n.Position), 5, tint(n.By))
	}
	var tags []geom.Rect
	for _, agent := range tally {
		first := noticed[slices.IndexFunc(noticed, func(n hunt.Noticed) bool { return n.By == agent.Name })]
		tags = tag(l, tags, camera.ToScreen(first.Position).Add(geom.V(8, -16)), "by "+agent.Name+", "+figure.Count(agent.Value, "time"), tint(agent.Name))
	}
}

// NoticedPicture draws where players were first noticed, over a frame of their level.
func NoticedPicture(noticed []hunt.Noticed, f sandbox.Frame) *image.RGBA {
	const named = 12
	area := f.Physics().Extent()
	for _, n := range noticed {
		area = area.Include(n.Position)
	}
	for o := range f.Actors() {
		area = area.Include(o.At)
	}
	area = area.Grow(1.5)
	var counts []string
	for _, agent := range hunt.Tally(noticed) {
		counts = append(counts, agent.Name+" ("+figure.Count(agent.Value, "time")+")")
	}
	if len(counts) > named {
		counts = append(counts[:named], "and "+figure.Count(len(counts)-named, "other"))
	}
	text := "Each dot is a player, in the colour of the agent that noticed first: " + strings.Join(counts, ", ") + "."
	return picture(heightFor(area), titled(f, "Where players were first noticed"), text, func(c *imui.Context, r geom.Rect) {
		DrawNoticed(c.Draw(), drawLevel(c, r, f, area, render.Options{Overlays: render.Cones | render.Labels | render.Art}), noticed)
	})
}
