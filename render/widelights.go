package render

// With no graphics card, a thousand lights that each cover a picture would cost as much as a thousand pictures. They
// are painted together at a lower resolution, which their number hides, so that the cost stops growing.

import (
	"image/color"
	"math"

	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/raster"
)

const (
	wideShare = 1.0 / 64 // of the view, past which a light is wide
	mostViews = 48       // that are painted at full resolution
)

// shareOfView returns about how much of the view a fan on the screen covers.
func (r *Renderer) shareOfView(centre geom.Vec, rim []geom.Vec) float64 {
	twice, size := 0.0, r.camera.View.Size()
	for i := 1; i < len(rim); i++ {
		twice += rim[i-1].Sub(centre).Cross(rim[i].Sub(centre))
	}
	return min(1, math.Abs(twice)/2/(size.X*size.Y))
}

// drawWideLights draws and empties r.wide, whose lights cover the view so many times.
func (r *Renderer) drawWideLights(views float64) {
	defer r.wide.Reset()
	if views <= mostViews {
		r.list.Append(r.wide)
		return
	}
	view := r.camera.View
	origin, pixels := view.Min.Scale(r.list.Scale()), view.Size().Scale(r.list.Scale())
	shrink := math.Sqrt(mostViews / views)
	size := geom.V(math.Ceil(pixels.X*shrink), math.Ceil(pixels.Y*shrink))
	for i := range r.wide.Vertices {
		v := &r.wide.Vertices[i]
		v.X = float32((float64(v.X) - origin.X) * size.X / pixels.X)
		v.Y = float32((float64(v.Y) - origin.Y) * size.Y / pixels.Y)
	}
	picture := raster.Render(r.wide, int(size.X), int(size.Y), color.Transparent)
	r.list.Image(draw.Texture{Image: picture, Smooth: true}, picture.Rect, draw.Over(view), color.NRGBA{R: 255, G: 255, B: 255, A: 255})
}
