package render

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"testing"

	"sightline/ai/alert"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/raster"
)

func TestPictureIsScaledAndAimed(t *testing.T) {
	f := play(t, "objects: [{at: [50, 50], shape: {box: [2, 2]}, layer: wall}]", 0).Frame()
	middle := func(c *Camera) color.NRGBA {
		p := Picture(f, 300, 200, 2, c, Options{})
		if p.Rect.Size() != image.Pt(600, 400) {
			t.Fatalf("the size is %v", p.Rect.Size())
		}
		return color.NRGBA(p.RGBAAt(300, 200+headerHeight))
	}
	if fitted, elsewhere := middle(nil), middle(&stage); fitted != assets.Wall || elsewhere != assets.Canvas {
		t.Errorf("the middle is %v when fitted, and %v when aimed elsewhere", fitted, elsewhere)
	}
}

func TestAPictureTellsOfOtherRules(t *testing.T) {
	f := play(t, "objects: []", 0).Frame()
	plain, warned := Picture(f, 300, 200, 1, nil, Options{}), Picture(f, 300, 200, 1, nil, Options{OtherRules: true})
	foot := plain.PixOffset(0, 170)
	if !bytes.Equal(plain.Pix[:foot], warned.Pix[:foot]) || bytes.Equal(plain.Pix[foot:], warned.Pix[foot:]) {
		t.Error("the warning must change the foot of the picture, and nothing else")
	}
}

func TestClipPlays(t *testing.T) {
	var file bytes.Buffer
	w, clip := play(t, everything, 0), NewClip(&file, 240, 160, 1, nil)
	for i := range 3 {
		if err := clip.Add(advance(w, float64(i)).Frame(), Options{Overlays: AllOverlays}, 0.5); err != nil {
			t.Fatal(err)
		}
	}
	if err := clip.Close(); err != nil {
		t.Fatal(err)
	}
	read, err := gif.DecodeAll(&file)
	if err != nil || len(read.Image) != 3 || read.Delay[1] != 50 || read.Config.Width != 240 {
		t.Fatalf("read back: %v, %+v", err, read)
	}
}

func TestTiersDifferInShape(t *testing.T) {
	var shapes [][]byte
	for tier := alert.Unaware; tier <= alert.Combat; tier++ {
		var l draw.List
		TierMark(&l, geom.V(12, 12), 8, tier)
		pix := raster.Render(&l, 24, 24, color.Transparent).Pix
		for other, shape := range shapes {
			differ := 0
			for i := 3; i < len(pix); i += 4 {
				if (pix[i] > 127) != (shape[i] > 127) {
					differ++
				}
			}
			if differ < 20 {
				t.Errorf("%v and %v differ in %d pixels", tier, alert.Tier(other), differ)
			}
		}
		shapes = append(shapes, pix)
	}
}
