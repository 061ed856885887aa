package imui_test

import (
	"fmt"
	"math"
	"testing"

	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/uitest"
)

func TestRowSharesSpareWidthInItsFirstShownFrame(t *testing.T) {
	var widths []float64
	show(t, func(c *imui.Context) {
		c.Row(func() {
			a := c.Next(0, 10)
			c.Flex(3)
			b, fixed := c.Next(0, 10), c.Next(228, 10)
			widths = []float64{a.Size().X, b.Size().X, math.Round(fixed.Max.X)}
		})
	})
	equal(t, "widths and right edge", widths, []float64{100, 300, 640})
}

func TestPanelResizesAndLeavesACanvas(t *testing.T) {
	size := 200.0
	d := show(t, func(c *imui.Context) {
		c.Panel("Side", imui.Right, &size, func() {})
		c.Canvas("Canvas", func(geom.Rect, imui.Pointer) {})
	})
	d.Drag("splitter", -60, 0)
	equal(t, "size, canvas", []float64{math.Round(size), d.Find("Canvas").Rect.Max.X}, []float64{260, 380 * 1.5})
	d.Resize(uitest.Display{Width: 400})
	equal(t, "in a small window", []float64{math.Round(size), d.Find("Canvas").Rect.Max.X}, []float64{260, 160})
}

func TestLongList(t *testing.T) {
	selected, most := -1, 0
	d := show(t, func(c *imui.Context) {
		rows := 0
		c.List("log", 100_000, selected, func(i int) {
			if rows++; c.Item(fmt.Sprint("event ", i), imui.ItemOptions{Selected: i == selected}).Clicked {
				selected = i
			}
		})
		most = max(most, rows)
	})
	d.ScrollTo("log", "event 90")
	d.Click("event 90")
	for range 30 {
		d.Key("Down")
	}
	equal(t, "selected by keys", selected, 120)
	selected = 50_000
	d.Frames(1)
	equal(t, "selection in view", d.Find("event 50000").Visible, true)
	d.DragAt(imui.LeftButton, d.At("log", 0.995, 0.5), d.At("log", 0.995, 1))
	equal(t, "end in view", d.Find("event 99999").Visible, true)
	if most > 25 {
		t.Errorf("%d rows were made for a view of 20", most)
	}
}

func TestTreesAndSectionsFold(t *testing.T) {
	d := show(t, func(c *imui.Context) {
		c.Tree("Agents", imui.ItemOptions{}, func() { c.Item("gus", imui.ItemOptions{}) })
		c.Section("ears", imui.SectionOptions{Closed: true}, func() { c.Button("Mute") })
	})
	shown := func() []bool { return []bool{d.Has("Agents/gus"), d.Has("ears/Mute")} }
	equal(t, "at first", shown(), []bool{true, false})
	d.Click("Agents/expand", "ears")
	equal(t, "after clicks", shown(), []bool{false, true})
	d.Click("Agents")
	d.Key("Right")
	equal(t, "after Right", shown(), []bool{true, true})
}

func TestShortenedLabelHasATooltip(t *testing.T) {
	d := show(t, func(c *imui.Context) {
		c.Width(40)
		c.Label("a long name", imui.Plain)
	})
	d.MoveTo(geom.V(10, 10))
	equal(t, "at once", d.Text(), "a long name")
	d.Frames(40)
	equal(t, "after a pause", d.Text(), "a long name a long name")
}
