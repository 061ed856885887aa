package imui_test

import (
	"testing"

	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/ui/imui"
)

func TestSlider(t *testing.T) {
	value := 10.0
	var edits tally
	d := show(t, func(c *imui.Context) {
		edits.add(c.Slider("range", &value, imui.Range{Max: 20, Highest: 100, Unit: "m"}))
	})
	d.Drag("range", 158, 0)
	equal(t, "after a drag", value, 15)
	equal(t, "one gesture", edits, tally{1, 2, 1})
	d.Drag("range", 900, 0)
	equal(t, "soft limit", value, 20)
	d.Key("Right", "Up", "Up", "Shift+Left")
	equal(t, "after keys", value, 19.3)

	d.Hover("range")
	d.Press(imui.LeftButton)
	d.MoveTo(geom.V(100, 10))
	d.Key("Escape")
	d.Release(imui.LeftButton)
	equal(t, "after Escape", value, 19.3)

	for _, c := range []struct {
		typed   string
		want    float64
		message string
	}{{"42,5 m", 42.5, ""}, {"NaN", 42.5, "not a number"}, {"", 42.5, ""}, {"1e9", 100, "most allowed is 100 m"}, {"-3", 0, "least"}} {
		d.Enter("range", c.typed)
		equal(t, c.typed, value, c.want)
		d.WaitText(c.message)
	}
	equal(t, "gestures ended", edits.Ended, edits.Began)
}

func TestNumberKeepsDigitsThatItDoesNotShow(t *testing.T) {
	x, y := 1.23456789, 0.0
	d := show(t, func(c *imui.Context) {
		c.Number("x", &x, imui.Range{})
		c.Number("y", &y, imui.Range{Whole: true})
	})
	d.Click("x")
	d.Key("Tab")
	d.Type("6.6")
	d.Key("Enter")
	d.Drag("y", -40, 0)
	equal(t, "x, y", []float64{x, y}, []float64{1.23456789, -3})
}

func TestMixedValuesChangeEvenToTheFirst(t *testing.T) {
	value, choice, on, resets := 5.0, 0, true, 0
	var edits tally
	d := show(t, func(c *imui.Context) {
		if c.Property("all", imui.PropertyOptions{Mixed: true, Overridden: true}, func() {
			edits.add(c.Slider("a", &value, imui.Range{Max: 10}))
			edits.add(c.Dropdown("b", &choice, []string{"wall", "glass"}))
			edits.add(c.Checkbox("c", &on))
		}) {
			resets++
		}
	})
	equal(t, "shown", d.Value("a"), "Mixed")
	d.Enter("a", "5")
	d.Click("b", "wall", "c", "reset")
	equal(t, "edits", edits, tally{3, 3, 3})
	equal(t, "on, reset", []bool{on, resets == 1}, []bool{true, true})
}

func TestCurve(t *testing.T) {
	original := []geom.Vec{geom.V(0, 1), geom.V(1, 0)}
	points := original
	var edits tally
	d := show(t, func(c *imui.Context) { edits.add(c.Curve("curve", &points, draw.XYWH(0, 0, 1, 1))) })
	d.DragAt(imui.LeftButton, d.At("curve", 0.3, 0.5), d.At("curve", 0.6, 0.02))
	if len(points) != 3 || points[1].Y != 1 || points[1].X < 0.55 || points[1].X > 0.62 {
		t.Fatalf("after adding and dragging: %v", points)
	}
	d.RightClickAt(d.At("curve", 0.6, 0.1))
	equal(t, "after removing", points, []geom.Vec{geom.V(0, 1), geom.V(1, 0)})
	equal(t, "the caller's slice", original, points)
	equal(t, "gestures", edits, tally{2, 4, 2})
}

func TestNarrowNumberShowsItsLeadingDigits(t *testing.T) {
	x := -12.345
	d := show(t, func(c *imui.Context) {
		c.Width(50)
		c.Number("x", &x, imui.Range{Prefix: "X", Unit: "m"})
	})
	equal(t, "text", d.Text(), "-12.3")
}
