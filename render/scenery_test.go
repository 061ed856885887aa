package render

import (
	"fmt"
	"strings"
	"testing"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/scenes"
)

func TestAbuttingWallsShowNoSeam(t *testing.T) {
	for _, facing := range []float64{0, 90, 17} {
		way, text := geom.Dir(facing), "objects:\n"
		for i := range 4 {
			at := way.Scale(1.13 * float64(i))
			text += fmt.Sprintf("  - {at: [%v, %v], facing: %v, shape: {box: [1.13, 1]}, layer: wall}\n", at.X, at.Y, facing)
		}
		s := shoot(play(t, text, 0).Frame(), Options{})
		for along := 0.0; along < 3.4; along += 0.02 {
			p := way.Scale(along)
			if c := s.at(p.X, p.Y); max(c.B, assets.Wall.B)-min(c.B, assets.Wall.B) > 2 {
				t.Fatalf("facing %v: at %v the wall is %v, not %v", facing, p, c, assets.Wall)
			}
		}
	}
}

func TestMaterialsLookDifferent(t *testing.T) {
	kinds := []string{"layer: wall", "layer: glass", "layer: wall, height: 1", "layer: wall, door: {}", "layer: wall, door: {open: true}",
		"solid: false, hides: {}", "layer: wall, present: false", "layer: wall, color: '#ff0000'"}
	seen := map[string]string{}
	for _, kind := range kinds {
		s := shoot(play(t, "objects: [{id: it, shape: {box: [2, 2]}, "+kind+"}]", 0).Frame(), Options{})
		look := fmt.Sprint(s.at(0.02, 0.02), int(s.ink(0, 0, 1.2)))
		if s.ink(0, 0, 1.2) == 0 || seen[look] != "" {
			t.Errorf("%q is invisible, or looks like %q", kind, seen[look])
		}
		seen[look] = kind
	}
}

func TestOneRendererFollowsChangesToTheLevel(t *testing.T) {
	w := play(t, `objects:
  - {id: crate, shape: {box: [2, 2]}, layer: wall}
  - {id: gate, at: [4, 4], shape: {box: [2, 1]}, layer: wall, door: {}}
  - {id: bush, at: [4, -4], shape: {circle: 1}, solid: false, hides: {}}
script:
  - {at: 0.1, teleport: {object: crate, to: [6, 0]}}
  - {at: 0.2, open: gate}
  - {at: 0.3, set: {crate.color: '#ff0000'}}
  - {at: 0.4, teleport: {object: bush, to: [0, -4]}}
  - {at: 0.5, remove: crate}
`, 0)
	var kept Renderer
	before := listOf(&kept, w.Frame(), stage, Options{})
	for i := 1.0; i <= 5; i++ {
		f := advance(w, i/10).Frame()
		now := listOf(&kept, f, stage, Options{})
		if now.Equal(before) || !now.Equal(listOf(new(Renderer), f, stage, Options{})) {
			t.Errorf("the change at %v s is not drawn", i/10)
		}
		before = now
	}
}

// pillars returns a level of side by side pillars, a metre wide and two apart.
func pillars(side int) string {
	row := "      - '" + strings.Repeat("#.", side) + "'\n      - '" + strings.Repeat("..", side) + "'\n"
	return "objects:\n  - id: pillars\n    layer: wall\n    tiles:\n" + strings.Repeat(row, side)
}

func TestAHugeLevelIsOnePictureFromAfar(t *testing.T) {
	w := play(t, pillars(100), 0)
	c, r := Camera{View: draw.XYWH(0, 0, 900, 900)}, new(Renderer)
	c.Fit(Extent(w.Frame()))
	if l := listOf(r, w.Frame(), c, Options{}); len(l.Vertices) > 100 || len(l.Tiles) != 1 {
		t.Errorf("%d vertices and %d pictures", len(l.Vertices), len(l.Tiles))
	}
	s, pillar := shootWith(r, w.Frame(), c, Options{}), r.level.pieces[4321].bounds.Center()
	if on, off := s.ink(pillar.X, pillar.Y, 0), s.ink(pillar.X+1, pillar.Y+1, 0); on < 80 || off > 20 {
		t.Errorf("a pillar has ink %v, and the floor beside it %v", on, off)
	}
	if s := shootWith(r, w.Frame(), c, Options{Hidden: func(string) bool { return true }}); s.at(pillar.X, pillar.Y) != assets.Canvas {
		t.Error("hidden pillars are drawn")
	}
	if err := w.Apply(scenes.Command{Remove: "pillars"}); err != nil {
		t.Fatal(err)
	}
	if got := shootWith(r, w.Frame(), c, Options{}).at(pillar.X, pillar.Y); got != assets.Canvas {
		t.Errorf("a removed pillar is %v", got)
	}
}
