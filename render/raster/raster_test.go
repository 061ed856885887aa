package raster

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"sightline/physics2d/geom"
	"sightline/render/draw"
)

var white = color.NRGBA{255, 255, 255, 255}

func inked(l *draw.List) (area float64) {
	picture := Render(l, 200, 200, color.Transparent)
	for i := 3; i < len(picture.Pix); i += 4 {
		area += float64(picture.Pix[i]) / 255
	}
	return area
}

func TestShapesCoverTheirArea(t *testing.T) {
	mid := geom.V(50.3, 49.8)
	ell := []geom.Vec{{X: 10, Y: 10}, {X: 90, Y: 10}, {X: 90, Y: 30}, {X: 30, Y: 30}, {X: 30, Y: 90}, {X: 10, Y: 90}}
	for name, c := range map[string]struct {
		paint func(*draw.List)
		area  float64
	}{
		"circle":  {func(l *draw.List) { l.Circle(mid, 30, white) }, math.Pi * 900},
		"ring":    {func(l *draw.List) { l.Ring(mid, 30, 3, white) }, math.Pi * 180},
		"arc":     {func(l *draw.List) { l.Arc(mid, 30, 20, -90, 2, white) }, math.Pi * 30},
		"round":   {func(l *draw.List) { l.RoundRect(draw.XYWH(5, 5, 80, 40), 10, white) }, 3200 - 400 + math.Pi*100},
		"concave": {func(l *draw.List) { l.Polygon(ell, white) }, 2800},
		"outline": {func(l *draw.List) { l.Outline(ell, 2, white) }, 640},
		"hair":    {func(l *draw.List) { l.Line(geom.V(10, 10), geom.V(70, 90), 0.4, white) }, 40},
		"dashes":  {func(l *draw.List) { l.Dashed(ell[:3], 2, 6, 4, white) }, 120},
		"glow":    {func(l *draw.List) { l.Glow(mid, 40, white, color.NRGBA{}) }, math.Pi * 1600 / 3},
		"clip": {func(l *draw.List) {
			l.PushClip(draw.XYWH(40, 40, 10, 20))
			l.Circle(mid, 30, white)
		}, 200},
	} {
		for _, scale := range []float64{1, 2} {
			var l draw.List
			l.SetScale(scale)
			c.paint(&l)
			if got := inked(&l) / scale / scale; math.Abs(got/c.area-1) > 0.02 {
				t.Errorf("%s at %vx covers %.1f, want %.1f", name, scale, got, c.area)
			}
		}
	}
}

func TestFanHasNoSeamsOrOverlaps(t *testing.T) {
	random, centre, half := rand.New(rand.NewPCG(1, 2)), geom.V(100.5, 100.5), draw.Fade(white, 0.5)
	var rim []geom.Vec
	for degrees := 0.0; degrees < 360; degrees += 7.5 {
		rim = append(rim, centre.AddScaled(geom.Dir(degrees), 80+10*random.Float64()))
	}
	var l draw.List
	l.Fan(centre, append(rim, rim[0]), 90, half, half)
	picture := Render(&l, 200, 200, color.Transparent)
	for y := 50; y < 150; y++ {
		for x := 50; x < 150; x++ {
			if a := picture.RGBAAt(x, y).A; a != half.A {
				t.Fatalf("opacity at %d,%d is %d, want %d", x, y, a, half.A)
			}
		}
	}
}

func TestTilesFlipAndDoNotBleed(t *testing.T) {
	sheet := image.NewRGBA(image.Rect(0, 0, 3, 1))
	red, green := color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}
	sheet.Set(0, 0, red)
	sheet.Set(1, 0, green)
	sheet.Set(2, 0, color.White)
	for _, smooth := range []bool{false, true} {
		var l draw.List
		flipped := draw.Placement{Origin: geom.V(20, 0), Across: geom.V(-20, 0), Down: geom.V(0, 4)}
		l.Image(draw.Texture{Image: sheet, Smooth: smooth}, image.Rect(0, 0, 2, 1), flipped, white)
		p := Render(&l, 20, 4, color.Black)
		if p.At(0, 0) != green || p.At(19, 3) != red || (p.At(9, 1) == green) == smooth {
			t.Errorf("smooth %v: got %v, %v, %v", smooth, p.At(0, 0), p.At(9, 1), p.At(19, 3))
		}
	}
}

func TestEveryScriptShows(t *testing.T) {
	seen := map[float64]string{}
	for _, text := range []string{"g", "Ж", "λ", "あ", "警", "卫", "경", "😀"} {
		var l draw.List
		l.Text(geom.V(10, 10), text, draw.Font{Size: 26}, white)
		area := inked(&l)
		if area < 20 || seen[area] != "" {
			t.Errorf("%q covers %.1f pixels, like %q", text, area, seen[area])
		}
		seen[area] = text
	}
}

func TestGIFPlaysBackItsFrames(t *testing.T) {
	var file bytes.Buffer
	var frames []*image.RGBA
	clip := NewGIF(&file)
	for _, x := range []float64{30, 40, 40, 70, 75, 90} {
		var l draw.List
		l.Glow(geom.V(x, 40), 30, color.NRGBA{255, 140, 0, 255}, color.NRGBA{0, 90, 255, 60})
		l.Text(geom.V(4, 4), "guard", draw.Font{Size: 13}, white)
		frames = append(frames, Render(&l, 120, 80, color.Gray{20}))
		if err := clip.Add(frames[len(frames)-1], 1.0/30); err != nil {
			t.Fatal(err)
		}
	}
	if clip.Add(image.NewRGBA(image.Rect(0, 0, 5, 5)), 1) == nil || NewGIF(io.Discard).Close() == nil {
		t.Error("a frame of another size, or no frame, was accepted")
	}
	if err := clip.Close(); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil || len(decoded.Image) != len(frames) {
		t.Fatalf("decoding: %v", err)
	}
	screen, total := image.NewRGBA(frames[0].Rect), 0
	for i, frame := range decoded.Image {
		var l draw.List
		r := frame.Rect
		l.Image(draw.Texture{Image: frame}, r, draw.Over(draw.XYWH(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))), white)
		Draw(screen, &l)
		total += decoded.Delay[i]
		for k, v := range screen.Pix {
			if math.Abs(float64(v)-float64(frames[i].Pix[k])) > 12 {
				t.Fatalf("frame %d byte %d is %d, want %d", i, k, v, frames[i].Pix[k])
			}
		}
	}
	if total != 20 {
		t.Errorf("the clip lasts %d hundredths, want 20", total)
	}
}

func BenchmarkClipFrame(b *testing.B) {
	clip, x := NewGIF(io.Discard), 0.0
	for b.Loop() {
		var l draw.List
		x = math.Mod(x+3, 100)
		for i := range 20 {
			l.Glow(geom.V(x+float64(i%5)*200, 80+float64(i/5)*130), 90, draw.Fade(white, 0.3), color.NRGBA{G: 200, A: 20})
		}
		if err := clip.Add(Render(&l, 960, 540, color.Black), 0.04); err != nil {
			b.Fatal(err)
		}
	}
}
