package imui_test

import (
	"math"
	"testing"

	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/uitest"
)

func TestTimeline(t *testing.T) {
	axis := imui.TimeAxis{Length: 100, Step: 1}
	var edits tally
	d := show(t, func(c *imui.Context) {
		edits.add(c.Timeline("time", &axis, func() {
			c.Lane("gus", &axis, 30, imui.ItemOptions{}, func(geom.Rect, imui.Pointer) {})
		}))
	})
	at := func(share float64) geom.Vec { return d.At("gus/lane", share, 0.5) }
	d.DragAt(imui.LeftButton, at(0.1), at(0.3))
	d.With(imui.Shift, func() { d.DragAt(imui.LeftButton, at(0.8), at(0.6)) })
	equal(t, "cursor, selection", []float64{axis.Cursor, axis.SelectFrom, axis.SelectTo}, []float64{30, 60, 80})
	equal(t, "one gesture", edits, tally{1, 3, 1})

	view := func() []float64 { return []float64{math.Round(axis.From), math.Round(axis.To)} }
	d.WheelAt(at(0.25), 1)
	equal(t, "zoomed about the mouse", view(), []float64{5, 85})
	d.DragAt(imui.MiddleButton, at(0.5), at(0.4))
	equal(t, "panned", view(), []float64{13, 93})
	axis.Cursor = 99
	d.Frames(1)
	equal(t, "following the cursor", view(), []float64{20, 100})
	for range 12 {
		d.WheelAt(at(0.5), 3)
		d.CheckLayout()
	}
}

func TestTraceKeepsOneSpikeInAMillionPoints(t *testing.T) {
	points := make([]geom.Vec, 1_000_000)
	for i := range points {
		points[i].X = float64(i)
	}
	points[505_001].Y, points[10].Y = 1, math.NaN()
	d := uitest.Show(t, uitest.Display{Width: 100, Height: 100}, func(c *imui.Context) {
		c.Trace(draw.XYWH(0, 0, 100, 100), draw.XYWH(0, 0, 1e6, 1), imui.Series{Points: points})
	})
	picture := d.Picture()
	equal(t, "spike drawn, background clear", []bool{picture.At(50, 10) != picture.At(5, 5), picture.At(80, 10) == picture.At(5, 5)}, []bool{true, true})
}

func TestPlotReadsOutTheNearestPoint(t *testing.T) {
	d := show(t, func(c *imui.Context) {
		c.Plot("plot", geom.Rect{}, imui.Series{Name: "awareness", Points: []geom.Vec{geom.V(0, 0), geom.V(1, 0.37), geom.V(2, 1)}})
	})
	d.Hover("plot")
	equal(t, "readout", d.HasText("awareness 0.37"), true)
}
