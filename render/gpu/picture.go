package gpu

import (
	"image"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	xdraw "golang.org/x/image/draw"

	"sightline/render/draw"
)

// keepFor is how many Draws a picture stays on the card without being used.
const keepFor = 120

// tileShader samples only inside a tile's own rectangle, so that its neighbours
// in the sheet never bleed in.
var tileShader = sync.OnceValue(func() *ebiten.Shader {
	shader, err := ebiten.NewShader([]byte(`//kage:unit pixels
package main

var Smooth float

func texel(p vec2, box vec4) vec4 {
	return imageSrc0UnsafeAt(imageSrc0Origin() + clamp(floor(p)+0.5, box.xy+0.5, box.zw-0.5))
}

func Fragment(dst vec4, src vec2, tint vec4, box vec4) vec4 {
	p := src - imageSrc0Origin()
	if Smooth == 0 {
		return texel(p, box) * tint
	}
	p -= 0.5
	f := fract(p)
	top := mix(texel(p, box), texel(p+vec2(1, 0), box), f.x)
	bottom := mix(texel(p+vec2(0, 1), box), texel(p+vec2(1, 1), box), f.x)
	return mix(top, bottom, f.y) * tint
}
`))
	if err != nil {
		panic("gpu: the tile shader does not compile: " + err.Error())
	}
	return shader
})

type pictures map[image.Image]*picture

type picture struct {
	image   *ebiten.Image
	version uint64
	shrink  int // more than 1 for a picture larger than the card allows
	idle    int
}

func (all *pictures) get(t draw.Texture) *picture {
	if *all == nil {
		*all = pictures{}
	}
	p, bounds := (*all)[t.Image], t.Image.Bounds()
	if p == nil || p.version != t.Version {
		if p != nil {
			p.image.Deallocate()
		}
		p = &picture{version: t.Version, shrink: 1 + max(bounds.Dx(), bounds.Dy())/(max(ebiten.MaxImageSize(), 4096)-2)}
		source := t.Image
		if p.shrink > 1 {
			small := image.NewRGBA(p.scaled(bounds.Sub(bounds.Min)))
			xdraw.NearestNeighbor.Scale(small, small.Rect, source, bounds, xdraw.Src, nil)
			source = small
		}
		p.image = ebiten.NewImageFromImage(source)
		(*all)[t.Image] = p
	}
	p.idle = 0
	return p
}

func (p *picture) scaled(r image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: r.Min.Div(p.shrink), Max: r.Max.Add(image.Pt(p.shrink-1, p.shrink-1)).Div(p.shrink)}
}

func (all *pictures) sweep() {
	for key, p := range *all {
		if p.idle++; p.idle > keepFor {
			p.image.Deallocate()
			delete(*all, key)
		}
	}
}

func (r *Renderer) tiles(t draw.Texture, tiles []draw.Tile) {
	p, origin := r.pictures.get(t), t.Image.Bounds().Min
	for _, tile := range tiles {
		r.quad(tile.Placement, p.scaled(tile.Source.Sub(origin)), tile.Tint)
	}
	options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{p.image}}
	if t.Smooth {
		options.Uniforms = map[string]any{"Smooth": 1.0}
	}
	r.clipped().DrawTrianglesShader32(r.vertices, r.indices, tileShader(), &options)
	r.vertices, r.indices = r.vertices[:0], r.indices[:0]
}
