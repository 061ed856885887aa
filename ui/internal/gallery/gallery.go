// Package gallery shows the shipped scenes as pictures to choose from.
package gallery

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/render/raster"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// The size of a card, in points.
const pictureWidth, pictureHeight, textHeight, gap = 250, 132, 58, 6

// Gallery is the dialog.
type Gallery struct {
	desk     *desk.Desk
	chosen   func(name string)
	open     bool
	listings []scenes.Listing
	pictures map[string]*image.RGBA
	scale    float64 // of the pictures
	job      *model.Job
}

// New returns a closed gallery, which calls chosen with the name of a scene.
func New(d *desk.Desk, chosen func(name string)) *Gallery { return &Gallery{desk: d, chosen: chosen} }

// Open shows the gallery.
func (g *Gallery) Open() {
	if g.open = true; g.listings == nil {
		g.listings = scenes.Shipped()
		// The whole levels come first, and the one that is slow to draw last.
		slices.SortStableFunc(g.listings, func(a, b scenes.Listing) int { return rank(a) - rank(b) })
	}
}

func rank(l scenes.Listing) int {
	return map[string]int{"guard-post": -2, "heist": -1, "crowd": 1}[l.Name]
}

// Show describes the dialog while it is open.
func (g *Gallery) Show(c *imui.Context) {
	if !g.open {
		return
	}
	if g.scale != c.Scale() || len(g.pictures) < len(g.listings) && !g.job.Running() {
		g.paint(c.Scale())
	}
	window := c.Window().Size()
	const cardWidth, cardHeight, margins = pictureWidth + 2*gap, pictureHeight + textHeight + 2*gap, 48
	across := min(max(int((window.X-2*margins)/(cardWidth+gap)), 1), 4)
	down := (len(g.listings) + across - 1) / across
	c.Modal("Example scenes", &g.open, float64(across)*(cardWidth+gap)+margins, func() {
		c.Height(min(float64(down)*(cardHeight+4), window.Y-100))
		c.Scroll("", func() {
			c.Flow(func() {
				for _, listing := range g.listings {
					g.card(c, c.Next(cardWidth, cardHeight), listing)
				}
			})
		})
	})
}

func (g *Gallery) card(c *imui.Context, r geom.Rect, listing scenes.Listing) {
	p := c.Interact(listing.Name, r, imui.SenseFocus)
	c.Tip(listing.Name + "\n" + listing.Caption)
	if p.Hovered || p.Focused {
		c.Draw().RoundRect(r, 6, assets.ControlHover)
		c.SetCursor(imui.CursorHand)
	}
	if p.Clicked {
		g.open = false
		g.chosen(listing.Name)
	}
	r = r.Grow(-gap)
	frame := imui.Cut(&r, imui.Top, pictureHeight)
	c.Draw().Rect(frame, assets.Canvas)
	if picture := g.pictures[listing.Name]; picture != nil {
		c.Draw().Image(draw.Texture{Image: picture}, picture.Rect, draw.Over(frame), color.NRGBA{255, 255, 255, 255})
		c.Mark(listing.Name+" picture", frame, "")
	}
	c.Draw().RoundOutline(frame, 0, 1, assets.Border)
	c.Text(imui.Cut(&r, imui.Top, 26), cmp.Or(listing.Title, listing.Name), imui.Strong)
	lines := draw.Font{Size: imui.Small.Size}.AppendLines(nil, listing.Caption, pictureWidth)
	if len(lines) > 0 {
		c.Text(imui.Cut(&r, imui.Top, 15), lines[0], imui.Small)
		c.Text(imui.Cut(&r, imui.Top, 15), strings.Join(lines[1:], " "), imui.Small)
	}
}

// paint draws the pictures, one after another, beside the window.
func (g *Gallery) paint(scale float64) {
	g.scale, g.pictures = scale, map[string]*image.RGBA{}
	listings := g.listings
	g.job = model.Start(g.desk.Jobs, "Drawing the examples", func(ctx context.Context, job *model.Job) (struct{}, error) {
		for i := 0; i < len(listings) && ctx.Err() == nil; i++ {
			picture := thumbnail(listings[i].Name, scale)
			job.Post(func() { g.pictures[listings[i].Name] = picture })
			job.Progress(float64(i+1) / float64(len(listings)))
		}
		return struct{}{}, nil
	}, func(struct{}) {})
}

// thumbnail shows a scene part way through, when something is going on. It is nil for one that does not load.
func thumbnail(name string, scale float64) *image.RGBA {
	doc, err := scenes.OpenShipped(name)
	if err != nil {
		return nil
	}
	scene, err := doc.Resolve()
	if err != nil {
		return nil
	}
	world := sandbox.New(scene, sandbox.Options{Workers: 1})
	// It is drawn as a canvas of twice the size would be, so that lines and marks are in proportion.
	camera := render.Camera{View: draw.XYWH(0, 0, 2*pictureWidth, 2*pictureHeight)}
	camera.Fit(render.Extent(world.Frame()))
	ticks := ai.Ticks(min(scene.Duration/4, 7.5))
	if len(scene.Objects) > 1000 {
		ticks = 0
		camera.Fit(geom.Around(camera.Centre, 30))
	}
	for range ticks {
		world.Step()
	}
	var list draw.List
	list.SetScale(scale / 2)
	new(render.Renderer).Draw(&list, world.Frame(), camera, render.Options{Overlays: render.Cones | render.Casts | render.Light | render.Sound | render.Party | render.Paths})
	picture := image.NewRGBA(image.Rect(0, 0, int(math.Round(pictureWidth*scale)), int(math.Round(pictureHeight*scale))))
	raster.Draw(picture, &list)
	return picture
}
