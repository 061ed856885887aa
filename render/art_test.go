package render

import (
	"image/color"
	"testing"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/raster"
	"sightline/sandbox"
	"sightline/scenes"
)

func levelFrame(t *testing.T, name string) sandbox.Frame {
	_, scene, err := scenes.Load("../scenes/level/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return sandbox.New(scene, sandbox.Options{}).Frame()
}

func TestArtIsDrawnDimmedInPlaceAndOnlyInView(t *testing.T) {
	f := levelFrame(t, "post.tmx")
	// The map is 12x8 m, so this shows it with a margin of a metre.
	camera := Camera{Centre: geom.V(6, -4), Zoom: 16, View: draw.XYWH(0, 0, 224, 160)}
	drawn := func(c Camera, o Overlays) *draw.List {
		list := new(draw.List)
		new(Renderer).Draw(list, f, c, Options{Overlays: o, Hidden: func(string) bool { return true }})
		return list
	}
	picture := raster.Render(drawn(camera, Art), 224, 160, assets.Canvas)
	for at, want := range map[[2]int]color.NRGBA{
		{15, 16}: assets.Canvas,
		{16, 16}: {56, 26, 19, 255}, // the wall's tile, dimmed from 150, 70, 50
		{28, 18}: {90, 90, 90, 255}, // the end of the top stroke of its F, which a flip would move
		{40, 60}: {26, 30, 26, 255}, // the floor
	} {
		got := picture.RGBAAt(at[0], at[1])
		if off := geom.V(float64(got.R)-float64(want.R), float64(got.B)-float64(want.B)); off.Len() > 2 {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
	if n := len(drawn(camera, 0).Tiles); n != 0 {
		t.Errorf("%d tiles with the overlay off", n)
	}
	camera.Zoom = 200
	if n := len(drawn(camera, Art).Tiles); n != 4 {
		t.Errorf("%d tiles in a view of the corner that four share", n)
	}
}

func TestALevelWithNoWallsIsFittedByItsArt(t *testing.T) {
	if got := Extent(levelFrame(t, "art.tmx")); got != (geom.Rect{Min: geom.V(0, -12), Max: geom.V(16, 0)}) {
		t.Errorf("extent %v", got)
	}
}
