package render

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"sightline/sandbox"
)

// floodlit has some lights that each cover the floor from one side of a wall, and a small one on the other.
func floodlit(t testing.TB, lights int) sandbox.Frame {
	var text strings.Builder
	text.WriteString("ambient_light: 0.1\nobjects: [{id: wall, layer: wall, at: [3, 0], shape: {box: [0.2, 14]}}]\nlights:\n  - {at: [6, 0], radius: 0.7}\n")
	for i := range lights {
		fmt.Fprintf(&text, "  - {at: [%v, %v], radius: 200, intensity: 0.05}\n", -float64(i%31)/10, float64(i%37)/10)
	}
	return play(t, text.String(), 0).Frame()
}

func TestManyWideLightsLookAsTheyDoAtFullResolution(t *testing.T) {
	f, camera := floodlit(t, 80), &Camera{Zoom: 10}
	paint := func(gathered bool) (*image.RGBA, int) {
		e := newEasel(240, 200, 1.5, camera)
		if !gathered {
			e.renderer.wide = nil
		}
		return e.paint(f, Options{Overlays: Light}), len(e.list.Tiles)
	}
	got, tiles := paint(true)
	want, _ := paint(false)
	off := 0
	for i := range want.Pix {
		if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > 12 {
			off++
		}
	}
	if tiles != 1 || off > len(want.Pix)/100 {
		t.Errorf("the lights make %d pictures, and %d of %d values differ", tiles, off, len(want.Pix))
	}
}

// BenchmarkWideLights reports what a picture of 1,000 lights costs against one of 100.
func BenchmarkWideLights(b *testing.B) {
	var took [2]time.Duration
	frames := []sandbox.Frame{floodlit(b, 100), floodlit(b, 1000)}
	for b.Loop() {
		for i, f := range frames {
			start := time.Now()
			Picture(f, 1280, 800, 1, nil, Options{Overlays: AllOverlays})
			took[i] += time.Since(start)
		}
	}
	b.ReportMetric(took[1].Seconds()/float64(b.N), "s")
	b.ReportMetric(float64(took[1])/float64(took[0]), "times-for-10x")
}
