// Package gpu draws a list of draw commands through Ebitengine.
//
// Shapes and text share one atlas, so they go out in a single batch until the
// clip changes or a picture comes between them.
package gpu

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"sightline/render/draw"
)

// Renderer keeps the glyphs and pictures that lists use on the graphics card.
// The zero value is ready. Use it only from a running game's Draw.
type Renderer struct {
	atlas    atlas
	pictures pictures

	// The batch being gathered.
	target   *ebiten.Image
	clip     image.Rectangle
	vertices []ebiten.Vertex
	indices  []uint32
}

// Draw draws the list over what dst holds.
func (r *Renderer) Draw(dst *ebiten.Image, list *draw.List) {
	r.target = dst
	r.atlas.prepare()
	for _, c := range list.Commands {
		if clip := c.Clip.Intersect(dst.Bounds()); clip.Empty() {
			continue
		} else if clip != r.clip || c.Kind == draw.Tiles {
			r.flush()
			r.clip = clip
		}
		switch c.Kind {
		case draw.Triangles:
			r.triangles(list.Vertices, list.Indices[c.From:c.To])
		case draw.Stamps:
			for _, s := range list.Stamps[c.From:c.To] {
				r.stamp(s)
			}
		case draw.Tiles:
			r.tiles(c.Texture, list.Tiles[c.From:c.To])
		}
	}
	r.flush()
	r.pictures.sweep()
}

func (r *Renderer) clipped() *ebiten.Image { return r.target.SubImage(r.clip).(*ebiten.Image) }

func (r *Renderer) flush() {
	if len(r.indices) > 0 {
		r.clipped().DrawTriangles32(r.vertices, r.indices, r.atlas.image,
			&ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
	}
	r.vertices, r.indices = r.vertices[:0], r.indices[:0]
}

func vertex(x, y, sourceX, sourceY float32, c color.RGBA) ebiten.Vertex {
	const unit = 1.0 / 255
	return ebiten.Vertex{
		DstX: x, DstY: y, SrcX: sourceX, SrcY: sourceY,
		ColorR: float32(c.R) * unit, ColorG: float32(c.G) * unit, ColorB: float32(c.B) * unit, ColorA: float32(c.A) * unit,
	}
}

func (r *Renderer) triangles(vertices []draw.Vertex, indices []uint32) {
	first, last := indices[0], indices[0]
	for _, i := range indices {
		first, last = min(first, i), max(last, i)
	}
	shift := uint32(len(r.vertices)) - first
	for _, v := range vertices[first : last+1] {
		r.vertices = append(r.vertices, vertex(v.X, v.Y, whiteSize/2, whiteSize/2, v.Color))
	}
	for _, i := range indices {
		r.indices = append(r.indices, i+shift)
	}
}

func (r *Renderer) stamp(s draw.Stamp) {
	source, ok := r.atlas.find(s.Mask)
	if !ok {
		r.flush()
		r.atlas.empty()
		source, _ = r.atlas.find(s.Mask)
	}
	to := s.Mask.Rect.Add(s.At)
	r.quad(draw.Over(draw.XYWH(float64(to.Min.X), float64(to.Min.Y), float64(to.Dx()), float64(to.Dy()))), source, s.Color)
}

// quad adds a source rectangle to the batch. Its vertices also carry the whole
// rectangle, which the picture shader stays inside.
func (r *Renderer) quad(to draw.Placement, source image.Rectangle, c color.RGBA) {
	v := uint32(len(r.vertices))
	r.indices = append(r.indices, v, v+1, v+2, v, v+2, v+3)
	for _, corner := range [4]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		p := to.Origin.AddScaled(to.Across, float64(corner.X)).AddScaled(to.Down, float64(corner.Y))
		at := source.Min.Add(image.Pt(corner.X*source.Dx(), corner.Y*source.Dy()))
		out := vertex(float32(p.X), float32(p.Y), float32(at.X), float32(at.Y), c)
		out.Custom0, out.Custom1 = float32(source.Min.X), float32(source.Min.Y)
		out.Custom2, out.Custom3 = float32(source.Max.X), float32(source.Max.Y)
		r.vertices = append(r.vertices, out)
	}
}
