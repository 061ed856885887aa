package render

import (
	"fmt"
	"image"
	"io"
	"math"

	"sightline/ai/alert"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/raster"
	"sightline/sandbox"
)

// headerHeight is the height of a picture's title bar, in points.
const headerHeight = 34

// Picture draws a frame under a bar with its title, its time and a legend of
// the tiers. The size is in points, and the picture has scale pixels a point.
//
// A nil camera fits the whole scene. A camera with a View shows at least what it
// sees in that view; one without is used with its own centre and zoom.
func Picture(f sandbox.Frame, width, height int, scale float64, c *Camera, o Options) *image.RGBA {
	return newEasel(width, height, scale, c).paint(f, o)
}

// Clip writes frames as a looping GIF, each drawn as by [Picture].
type Clip struct {
	easel *easel
	gif   *raster.GIF
}

// NewClip starts a clip. A nil camera fits the first frame, and then keeps still.
func NewClip(w io.Writer, width, height int, scale float64, c *Camera) *Clip {
	return &Clip{newEasel(width, height, scale, c), raster.NewGIF(w)}
}

// Add writes a frame that shows for some seconds.
func (c *Clip) Add(f sandbox.Frame, o Options, seconds float64) error {
	return c.gif.Add(c.easel.paint(f, o), seconds)
}

// Close ends the clip. It does not close the writer.
func (c *Clip) Close() error { return c.gif.Close() }

// easel draws pictures of one size from one viewpoint.
type easel struct {
	size     geom.Vec // points
	camera   Camera
	aimed    bool
	renderer Renderer
	list     draw.List
}

func newEasel(width, height int, scale float64, c *Camera) *easel {
	e := &easel{size: geom.V(float64(max(width, 1)), float64(max(height, 1)))}
	e.renderer.wide = new(draw.List)
	e.renderer.wide.SetScale(scale)
	e.list.SetScale(scale)
	e.camera.View.Max = e.size
	if e.size.Y >= 4*headerHeight {
		e.camera.View.Min.Y = headerHeight
	}
	if c != nil {
		e.camera.Centre, e.camera.Zoom, e.aimed = c.Centre, c.Zoom, true
		if theirs, ours := c.View.Size(), e.camera.View.Size(); theirs.X > 0 && theirs.Y > 0 {
			e.camera.Zoom *= min(ours.X/theirs.X, ours.Y/theirs.Y)
		}
	}
	return e
}

func (e *easel) paint(f sandbox.Frame, o Options) *image.RGBA {
	if !e.aimed {
		e.camera.Fit(Extent(f))
		e.aimed = true
	}
	e.list.Reset()
	e.renderer.Draw(&e.list, f, e.camera, o)
	if e.camera.View.Min.Y > 0 {
		e.drawHeader(f)
	}
	if o.OtherRules {
		e.drawWarning("Recorded under other rules: overlays are worked out by this build's, and may disagree")
	}
	pixels := e.size.Scale(e.list.Scale())
	return raster.Render(&e.list, max(1, int(math.Round(pixels.X))), max(1, int(math.Round(pixels.Y))), assets.Canvas)
}

func (e *easel) drawWarning(text string) {
	const margin = 4 // points
	text = smallFont.Ellipsis(text, e.size.X-2*margin)
	top := e.size.Y - smallFont.Height() - 2*margin
	e.list.Rect(draw.XYWH(0, top, smallFont.Width(text)+2*margin, e.size.Y-top), assets.Chrome)
	e.list.Text(geom.V(margin, top+margin), text, smallFont, assets.Warning)
}

// drawHeader draws the title and the time, and the legend if there is room for it.
func (e *easel) drawHeader(f sandbox.Frame) {
	const margin, legendFrom = 12, 560 // points
	l, right := &e.list, e.size.X-margin
	l.Rect(draw.XYWH(0, 0, e.size.X, headerHeight), assets.Chrome)
	l.Rect(draw.XYWH(0, headerHeight-1, e.size.X, 1), assets.Border)
	top := func(font draw.Font) float64 { return (headerHeight - font.Height()) / 2 }
	for i := 0; i < len(assets.Tiers) && e.size.X >= legendFrom; i++ {
		tier := alert.Combat - alert.Tier(i)
		right -= smallFont.Width(tier.String())
		l.Text(geom.V(right, top(smallFont)), tier.String(), smallFont, assets.TextDim)
		TierMark(l, geom.V(right-9, headerHeight/2), 4.75, tier)
		right -= 28
	}
	titleFont, timeFont := draw.Font{Size: 13, Face: draw.Bold}, draw.Font{Size: 12, Face: draw.Mono}
	time, left := fmt.Sprintf("%.2f s", f.Time()), float64(margin)
	if title := titleFont.Ellipsis(f.Scene().Name, right-left-margin-timeFont.Width("0000.00 s")); title != "" {
		l.Text(geom.V(left, top(titleFont)), title, titleFont, assets.Text)
		left += titleFont.Width(title) + margin
	}
	l.Text(geom.V(left, top(timeFont)), time, timeFont, assets.TextDim)
}
