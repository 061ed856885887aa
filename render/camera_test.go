package render

import (
	"testing"

	"sightline/physics2d/geom"
	"sightline/render/draw"
)

func TestCamera(t *testing.T) {
	c := Camera{Centre: geom.V(1, 2), Zoom: 10, View: draw.XYWH(100, 50, 400, 200)}
	if got := c.ToScreen(geom.V(2, 4)); got != geom.V(310, 130) || c.ToWorld(got) != geom.V(2, 4) {
		t.Errorf("(2, 4) appears at %v, which is %v", got, c.ToWorld(got))
	}
	if got := c.Visible(); got != (geom.Rect{Min: geom.V(-19, -8), Max: geom.V(21, 12)}) {
		t.Errorf("visible: %v", got)
	}
	for _, factor := range []float64{2, 1e9, 0} {
		c.ZoomAt(geom.V(310, 130), factor)
		if under := c.ToWorld(geom.V(310, 130)); under.Dist(geom.V(2, 4)) > 1e-6 || c.Zoom < minZoom || c.Zoom > maxZoom {
			t.Errorf("times %v, the zoom is %v and the pointer is over %v", factor, c.Zoom, under)
		}
	}
	world := draw.XYWH(-30, 5, 20, 40)
	if c.Fit(world); c.Visible().Union(world) != c.Visible() || c.Visible().Size().Y > 50 {
		t.Errorf("fitted, it sees %v", c.Visible())
	}
}

func TestExtentHoldsRoutesAndCones(t *testing.T) {
	got := Extent(play(t, "objects: [{id: gus, archetype: guard}, {id: tom, archetype: thief, path: [[0, 0, -2], [9, -20, -2]]}]", 0).Frame())
	if got.Min.X != -20.5 || got.Max.X < 9.8 || got.Max.X > 10 || got.Max.Y < 7 {
		t.Errorf("the extent is %v", got)
	}
}
