package render

import (
	"image"
	"image/color"
	"math"

	"sightline/internal/clamp"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/raster"
)

// overviewSide is the longer side of an overview, in pixels.
const overviewSide = 2048

// overview is a picture of the fixed scenery round the view. It stands in for
// the colliders when too many are in view to draw on every frame.
type overview struct {
	picture *image.RGBA
	area    geom.Rect // metres
	edition int       // of the level
	hidden  uint64    // a hash of which objects are left out
	list    draw.List
}

func (r *Renderer) drawOverview() {
	v, size := &r.overview, r.visible.Size()
	needed, wanted := intersect(r.visible, r.level.bounds), intersect(r.visible.Grow(max(size.X, size.Y)), r.level.bounds.Grow(1))
	hidden := uint64(0)
	for i := 0; i < len(r.level.fixed) && r.options.Hidden != nil; i++ {
		if r.options.Hidden(r.level.fixed[i].spec.ID) {
			hidden = hidden*1099511628211 + uint64(i) + 1
		}
	}
	if v.picture == nil || v.edition != r.level.edition || v.hidden != hidden ||
		v.area.Union(needed) != v.area || v.area.Size().Len() > 2*wanted.Size().Len() {
		v.edition, v.hidden = r.level.edition, hidden
		r.paintOverview(wanted)
	}
	r.list.Image(draw.Texture{Image: v.picture, Smooth: true}, v.picture.Rect, draw.Over(r.camera.rect(v.area)), color.NRGBA{R: 255, G: 255, B: 255, A: 255})
}

func (r *Renderer) paintOverview(area geom.Rect) {
	v, size := &r.overview, area.Size()
	zoom := overviewSide / max(size.X, size.Y)
	width, height := math.Ceil(clamp.To(size.X*zoom, 1, overviewSide)), math.Ceil(clamp.To(size.Y*zoom, 1, overviewSide))
	painter := Renderer{list: &v.list, camera: Camera{Centre: area.Center(), Zoom: zoom, View: draw.XYWH(0, 0, width, height)}}
	v.area, v.picture = painter.camera.Visible().Grow(1e-6), image.NewRGBA(image.Rect(0, 0, int(width), int(height)))
	for i := range r.level.pieces {
		p := &r.level.pieces[i]
		if !p.bounds.Overlaps(area) || r.hidden(p.spec.ID) {
			continue
		}
		painter.blot(p)
		// Drawing in batches keeps the list small.
		if len(v.list.Vertices) > 1<<14 {
			raster.Draw(v.picture, &v.list)
			v.list.Reset()
		}
	}
	raster.Draw(v.picture, &v.list)
	v.list.Reset()
}

func intersect(a, b geom.Rect) geom.Rect {
	return geom.Rect{Min: geom.V(max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y)), Max: geom.V(min(a.Max.X, b.Max.X), min(a.Max.Y, b.Max.Y))}
}
