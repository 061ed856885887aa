package render

import (
	"image"
	"image/color"
	"testing"

	"sightline/ai"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/raster"
	"sightline/sandbox"
	"sightline/scenes"
)

const preamble = `sightline: 1
archetypes:
  guard:
    {shape: {circle: 0.4}, layer: character, team: guards, sensors: {eyes: {type: optical, range: 10, fov: 90, interval: 0}}}
  thief: {shape: {circle: 0.4}, layer: character, team: thieves, tags: [player]}
`

// play runs a scene, whose text follows the preamble, up to a time.
func play(t testing.TB, text string, seconds float64) *sandbox.World {
	t.Helper()
	doc, err := scenes.ParseDocument("test.yaml", []byte(preamble+text))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	return advance(sandbox.New(scene, sandbox.Options{Workers: 1}), seconds)
}

func advance(w *sandbox.World, seconds float64) *sandbox.World {
	for w.Tick() < ai.Ticks(seconds) {
		w.Step()
	}
	return w
}

// stage shows 24 by 20 metres round (4, 0).
var stage = Camera{Centre: geom.V(4, 0), Zoom: 20, View: draw.XYWH(0, 0, 480, 400)}

func listOf(r *Renderer, f sandbox.Frame, c Camera, o Options) *draw.List {
	var l draw.List
	r.Draw(&l, f, c, o)
	return &l
}

// shot is a picture whose pixels are read by place.
type shot struct {
	*image.RGBA
	camera Camera
}

func shoot(f sandbox.Frame, o Options) shot { return shootWith(new(Renderer), f, stage, o) }

func shootWith(r *Renderer, f sandbox.Frame, c Camera, o Options) shot {
	return shot{raster.Render(listOf(r, f, c, o), int(c.View.Max.X), int(c.View.Max.Y), color.Black), c}
}

func (s shot) at(x, y float64) color.NRGBA {
	p := s.camera.ToScreen(geom.V(x, y))
	return color.NRGBA(s.RGBAAt(int(p.X), int(p.Y)))
}

// ink returns how far, on average, the pixels round a place are from the bare floor.
func (s shot) ink(x, y, radius float64) float64 {
	sum, n, step := 0, 0, 1/s.camera.Zoom
	for dy := -radius; dy <= radius; dy += step {
		for dx := -radius; dx <= radius; dx += step {
			c, floor := s.at(x+dx, y+dy), assets.Canvas
			sum, n = sum+int(c.R)+int(c.G)+int(c.B)-int(floor.R)-int(floor.G)-int(floor.B), n+1
		}
	}
	return float64(sum) / float64(n)
}
