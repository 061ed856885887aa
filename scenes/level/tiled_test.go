package level

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"sightline/internal/testneed"
	"sightline/physics2d/geom"
)

// rasterize has Tiled itself draw a map, at one pixel a pixel.
func rasterize(t *testing.T, path string, args ...string) image.Image {
	if _, err := os.Stat(path); err != nil {
		t.Skip("the real maps are not here")
	}
	out := filepath.Join(t.TempDir(), "map.png")
	cmd := exec.Command(testneed.Program(t, "tmxrasterizer"), append(args, "--no-smoothing", path, out)...)
	cmd.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen")
	if text, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	f, err := os.Open(out)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	picture, err := png.Decode(f)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// cut copies a picture's rectangle, tinted.
func cut(p Picture) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: p.Source.Size()})
	draw.Copy(out, image.Point{}, p.Image, p.Source, draw.Src, nil)
	for i, v := range out.Pix {
		out.Pix[i] = uint8(int(v) * int([4]uint8{p.Tint.R, p.Tint.G, p.Tint.B, p.Tint.A}[i%4]) / 255)
	}
	return out
}

func paintArt(l *Level) *image.RGBA {
	canvas, unit := image.NewRGBA(image.Rect(0, 0, int(l.m.Bounds.Max.X), int(l.m.Bounds.Max.Y))), l.m.Unit
	for p := range l.Art.Pictures(everywhere) {
		o, x, y := p.Origin.Scale(unit), p.Across.Scale(unit/float64(p.Source.Dx())), p.Down.Scale(unit/float64(p.Source.Dy()))
		from := cut(p)
		draw.NearestNeighbor.Transform(canvas, f64.Aff3{x.X, y.X, o.X, -x.Y, -y.Y, -o.Y}, from, from.Rect, draw.Over, nil)
	}
	return canvas
}

// unlike is the share of pixels that differ visibly when a is shifted right.
func unlike(a *image.RGBA, b image.Image, shift int) float64 {
	n := 0
	for i := range a.Rect.Dx() * a.Rect.Dy() {
		x, y := i%a.Rect.Dx(), i/a.Rect.Dx()
		p, q := a.RGBAAt(x-shift, y), color.RGBAModel.Convert(b.At(x, y)).(color.RGBA)
		apart := func(u, v uint8) uint8 { return max(u, v) - min(u, v) }
		if max(apart(p.R, q.R), apart(p.G, q.G), apart(p.B, q.B), apart(p.A, q.A)) > 8 {
			n++
		}
	}
	return float64(n) / float64(a.Rect.Dx()*a.Rect.Dy())
}

func TestArtLinesUpWithTiled(t *testing.T) {
	// The layers hidden have shapes, which tmxrasterizer outlines, or templates, which it does not read.
	for path, hide := range map[string]string{
		"testdata/art.tmx":                                           "none",
		"testdata/post.tmx":                                          "People",
		realMaps + "tiled/orthogonal-outside.tmx":                    "Objects",
		realMaps + "tiled/sticker-knight/map/sandbox.tmx":            "game",
		realMaps + "bevy_ecs_tiled/maps/orthogonal/group_layers.tmx": "Collisions",
	} {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want, l := rasterize(t, path, "--hide-layer", hide), must(t)(Open(Link{Source: Source{File: path}}, nil, nil))
			for _, layer := range l.m.Layers {
				layer.Hidden = layer.Hidden || layer.Name == hide
			}
			got := paintArt(l)
			share, shifted := unlike(got, want, 0), unlike(got, want, 1)
			if t.Logf("%.2f%% of pixels differ, and %.2f%% when shifted by one", 100*share, 100*shifted); share > 0.005 || share > shifted/3 {
				t.Fail()
			}
		})
	}
}

// Tiled fills a closed shape with a faint colour, so what it paints at all is the walls and their outlines.
func TestWallsLineUpWithTiled(t *testing.T) {
	const path = "testdata/shapes.tmx"
	want, l := rasterize(t, path), must(t)(Open(Link{Source: Source{File: path}}, nil, nil))
	walls, inside := l.Walls(), 0
	for i := range 256 * 192 {
		p := geom.V(float64(i%256)+0.5, -float64(i/256)-0.5).Scale(1.0 / 16)
		_, _, _, alpha := want.At(i%256, i/256).RGBA()
		nearest := 1e9
		for _, w := range walls {
			nearest = min(nearest, w.Shape.Nearest(w.Offset, p).Dist(p)*16)
		}
		if nearest == 0 {
			inside++
		}
		dot := p.Dist(geom.V(66, -87).Scale(1.0/16))*16 < 6 // Tiled marks a polygon's first point
		if nearest == 0 && alpha == 0 || nearest > 3 && alpha != 0 && !dot {
			t.Fatalf("pixel %d, %d has opacity %d, and is %.1f pixels from a wall", i%256, i/256, alpha, nearest)
		}
	}
	if inside < 5000 {
		t.Errorf("only %d pixels are walls", inside)
	}
}
