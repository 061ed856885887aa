package art

import (
	"image"
	"image/color"
	"math"

	"sightline/physics2d/geom"
)

const (
	overviewSide = 2048
	paintBudget  = 100 << 20 // pixels painted into the overview: about two seconds' worth
)

// shade is a colour premultiplied by its opacity, from 0 to 1.
type shade [4]float32

func shadeOf(c color.NRGBA) shade {
	a := float32(c.A) / 255
	return shade{float32(c.R) / 255 * a, float32(c.G) / 255 * a, float32(c.B) / 255 * a, a}
}

type cutting struct {
	image  *image.NRGBA
	source image.Rectangle
}

// mean averages up to 16x16 pixels spread over a cutting.
func (c cutting) mean() (sum shade) {
	across, down := min(16, c.source.Dx()), min(16, c.source.Dy())
	for i := range across * down {
		s := shadeOf(c.image.NRGBAAt(c.source.Min.X+i%across*c.source.Dx()/across, c.source.Min.Y+i/across*c.source.Dy()/down))
		for k := range sum {
			sum[k] += s[k] / float32(across*down)
		}
	}
	return sum
}

// bake paints the whole level into one picture. A tile that comes out tiny is painted in its mean colour.
func (a *Art) bake() Placed {
	size := a.bounds.Size()
	scale := min(a.m.Unit, overviewSide/max(size.X, size.Y, 1)) // pixels a metre
	if scale > 1 {
		scale = math.Floor(scale) // so that every tile gets the same number
	}
	canvas := image.NewNRGBA(image.Rect(0, 0, max(1, int(math.Ceil(size.X*scale))), max(1, int(math.Ceil(size.Y*scale)))))
	corner, means, budget := geom.V(a.bounds.Min.X, a.bounds.Max.Y), map[cutting]shade{}, paintBudget
	toPixels := func(v geom.Vec) geom.Vec { return geom.V(v.X*scale, -v.Y*scale) }
	a.each(a.bounds, func(p Placed) bool {
		p.Origin, p.Across, p.Down = toPixels(p.Origin.Sub(corner)), toPixels(p.Across), toPixels(p.Down)
		key := cutting{p.Image, p.Source}
		mean, ok := means[key]
		if !ok {
			mean = key.mean()
			means[key] = mean
		}
		budget -= 1 + paint(canvas, p, mean)
		return budget > 0
	})
	for p := canvas.Pix; len(p) >= 4; p = p[4:] { // undo the premultiplication
		for k := 0; k < 3 && p[3] != 0 && p[3] != 255; k++ {
			p[k] = uint8(min(255, int(p[k])*255/int(p[3])))
		}
	}
	across, down := geom.V(float64(canvas.Rect.Dx())/scale, 0), geom.V(0, -float64(canvas.Rect.Dy())/scale)
	return Placed{canvas, canvas.Rect, corner, across, down, color.NRGBA{R: 255, G: 255, B: 255, A: 255}}
}

// paint draws a picture, placed in pixels, on a premultiplied canvas. It returns how many pixels it visited.
func paint(canvas *image.NRGBA, p Placed, mean shade) int {
	b, area, tint := p.bounds(), p.Across.Cross(p.Down), shadeOf(p.Tint)
	pixel := func(x float64) int { return int(math.Round(max(-1, min(overviewSide+1, x)))) }
	part := image.Rect(pixel(b.Min.X), pixel(b.Min.Y), pixel(b.Max.X), pixel(b.Max.Y)).Intersect(canvas.Rect)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			s := mean
			if math.Abs(area) > 16 {
				d := geom.V(float64(x)+0.5, float64(y)+0.5).Sub(p.Origin)
				u, v := d.Cross(p.Down)/area, p.Across.Cross(d)/area
				if u < 0 || u >= 1 || v < 0 || v >= 1 {
					continue
				}
				s = shadeOf(p.Image.NRGBAAt(p.Source.Min.X+int(u*float64(p.Source.Dx())), p.Source.Min.Y+int(v*float64(p.Source.Dy()))))
			}
			to, under := canvas.Pix[canvas.PixOffset(x, y):][:4], 1-s[3]*tint[3]
			for k := range to {
				to[k] = uint8(min(255, s[k]*tint[k]*255+float32(to[k])*under+0.5))
			}
		}
	}
	return part.Dx() * part.Dy()
}
