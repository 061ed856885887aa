package level

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"sightline/physics2d/geom"
)

var everywhere = geom.Around(geom.Vec{}, 1e6)

func TestArtIsReadOnlyWhenAskedForAndCulledToTheView(t *testing.T) {
	reads := 0
	art := OpenArt(Source{File: "testdata/post.tmx"}, func(path string) ([]byte, error) { reads++; return os.ReadFile(path) })
	if reads != 0 {
		t.Fatalf("%d files read at once", reads)
	}
	if all := slices.Collect(art.Pictures(everywhere)); len(all) != 96 {
		t.Errorf("%d pictures, want 96", len(all))
	}
	one := slices.Collect(art.Pictures(geom.Around(geom.V(7.5, -3.5), 0.4)))
	if len(one) != 1 || one[0].Source != image.Rect(37, 1, 53, 17) || one[0].Origin != geom.V(7, -3) || one[0].Down != geom.V(0, -1) || reads != 3 {
		t.Errorf("%d pictures after %d reads", len(one), reads)
	}
}

func TestLDtkArt(t *testing.T) {
	all := slices.Collect(OpenArt(Source{File: "testdata/keep.ldtk"}, nil).Pictures(everywhere))
	if len(all) != 2 {
		t.Fatalf("%d pictures", len(all))
	}
	if p := all[0]; p.Source != image.Rect(19, 1, 35, 17) || p.Origin != geom.V(4, -2) || p.Across != geom.V(-1, 0) || p.Tint.A != 128 {
		t.Errorf("got %v at %v, %v, tint %v", p.Source, p.Origin, p.Across, p.Tint)
	}
}

func TestBadImagesAreLeftOut(t *testing.T) {
	var wide bytes.Buffer
	if err := png.Encode(&wide, image.NewGray(image.Rect(0, 0, 8193, 20))); err != nil {
		t.Fatal(err)
	}
	for name, picture := range map[string][]byte{"missing": nil, "damaged": wide.Bytes()[:20], "too wide": wide.Bytes()} {
		l := must(t)(Open(Link{Source: Source{File: "testdata/post.tmx"}}, nil, func(path string) ([]byte, error) {
			if !strings.HasSuffix(path, ".png") {
				return os.ReadFile(path)
			} else if picture == nil {
				return nil, os.ErrNotExist
			}
			return picture, nil
		}))
		if _, ok := l.Art.Bounds(); ok || len(slices.Collect(l.Art.Pictures(everywhere))) > 0 {
			t.Errorf("a %s image is drawn", name)
		}
	}
}

func TestAWideViewOfALargeMapIsOnePicture(t *testing.T) {
	text := strings.Replace(bigMap(600, func(x, _ int) int { return 1 + x/300 }), testTiles, `<tileset firstgid="1" source="post.tsx"/>`, 1)
	art := OpenArt(Source{File: "a.tmx"}, func(path string) ([]byte, error) {
		if path == "a.tmx" {
			return []byte(strings.ReplaceAll(text, `"10"`, `"16"`)), nil
		}
		return os.ReadFile("testdata/" + path)
	})
	all := slices.Collect(art.Pictures(everywhere))
	if len(all) != 1 || all[0].Across != geom.V(600, 0) || all[0].Down != geom.V(0, -600) {
		t.Fatalf("%d pictures", len(all))
	}
	middle := all[0].Source.Dx() / 2
	if left, right := all[0].Image.NRGBAAt(middle-1, 9), all[0].Image.NRGBAAt(middle, 9); left != (color.NRGBA{70, 80, 70, 255}) || right.R < 150 {
		t.Errorf("the halves are %v and %v", left, right)
	}
	if near := slices.Collect(art.Pictures(geom.Around(geom.V(300.5, -300.5), 5))); len(near) != 121 {
		t.Errorf("%d pictures close up", len(near))
	}
}
