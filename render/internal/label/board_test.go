package label

import (
	"image/color"
	"testing"

	"sightline/physics2d/geom"
	"sightline/render/draw"
)

func TestCrowdedLabelsGiveWayByRank(t *testing.T) {
	var b Board
	b.Reset(draw.XYWH(0, 0, 400, 400))
	anchor, white := geom.V(200, 200), color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	add := func(text string, rank int) {
		b.Add(Label{Lines: []Line{{Text: text, Font: draw.Font{Size: 12}, Ink: white}}, Anchor: anchor, Gap: 10, Side: Below, Rank: rank})
	}
	for range 30 {
		add("x", 1)
	}
	add("the important one", 0)
	b.Draw(new(draw.List), white, white)
	taken := b.Taken()
	if first := taken[0]; first.Size().X < 80 || first.Min.Y != 210 || len(taken) < 3 || len(taken) > 8 {
		t.Errorf("placed: %v", taken)
	}
	for i, box := range taken {
		for _, other := range taken[:i] {
			if box.Overlaps(other) {
				t.Errorf("%v overlaps %v", box, other)
			}
		}
	}
}

func TestAClaimKeepsOffBodiesIfItCan(t *testing.T) {
	var b Board
	b.Reset(draw.XYWH(0, 0, 400, 400))
	body := draw.XYWH(150, 150, 100, 45)
	b.Avoid(body)
	if box, ok := b.Claim(geom.V(200, 200), geom.V(40, 8), 10, Above); !ok || box.Overlaps(body) {
		t.Errorf("claimed %v, %v", box, ok)
	}
	b.Avoid(draw.XYWH(0, 0, 400, 400))
	if _, ok := b.Claim(geom.V(50, 50), geom.V(40, 8), 10, Above); !ok {
		t.Error("with bodies everywhere, nothing was claimed")
	}
}
