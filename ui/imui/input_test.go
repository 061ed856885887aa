package imui_test

import (
	"testing"

	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/ui/imui"
)

func TestNothingInOneFrameIsLost(t *testing.T) {
	var text string
	var log []string
	d := show(t, func(c *imui.Context) {
		if c.Button("Add") {
			log = append(log, "add")
		}
		if c.Shortcut("N") {
			log = append(log, "rename")
			c.FocusNext()
		}
		c.TextField("name", &text, imui.TextOptions{})
	})
	down, up := imui.Event{Kind: imui.MouseDown}, imui.Event{Kind: imui.MouseUp}
	key := func(k string) imui.Event { return imui.Event{Kind: imui.KeyDown, Key: k, Place: k} }
	char := func(r rune) imui.Event { return imui.Event{Kind: imui.TypeChar, Char: r} }
	d.Send(imui.Event{Kind: imui.MouseMove, At: d.At("Add", 0.5, 0.5)}, down, up, down, up, imui.Event{Kind: imui.MouseMove, At: geom.V(500, 500)},
		key("N"), char('n'), key("N"), char('n'), char('o'), char('x'), key("Backspace"), char('w'), key("Enter"), key("N"))
	equal(t, "actions", log, []string{"add", "add", "rename", "rename"})
	equal(t, "text", text, "now")
}

func TestShortcutsYieldToTypingAndFocus(t *testing.T) {
	text, saved, value, fired, walked := "", "", 0.0, 0, 0
	d := show(t, func(c *imui.Context) {
		if c.Shortcut("Ctrl+S") {
			saved = text
		}
		if c.Shortcut("Space") || c.Shortcut("Right") || c.Shortcut("Ctrl+Z") {
			fired++
		}
		if c.KeyHeld("W") {
			walked++
		}
		c.TextField("name", &text, imui.TextOptions{})
		c.Slider("range", &value, imui.Range{Max: 10, Step: 1})
		c.Button("Play")
	})
	d.Click("name")
	d.Key("Space", "Right", "Ctrl+Z", "W")
	d.Type("gus")
	d.Key("Ctrl+S")
	equal(t, "saved", saved, "gus")
	d.Drag("range", -1000, 0)
	d.Key("Right")
	equal(t, "fired, walked, value", []int{fired, walked, int(value)}, []int{0, 0, 1})
	d.Click("Play")
	d.Key("Space", "Right", "W")
	equal(t, "fired after a click on a button", fired, 2)
	equal(t, "frames walked by a tap", walked, 1)
}

func TestTopRectangleGetsTheMouseAndKeepsIt(t *testing.T) {
	var canvasClicks, doubles, rights int
	var drag, pan, wheel geom.Vec
	d := show(t, func(c *imui.Context) {
		c.Canvas("Canvas", func(_ geom.Rect, p imui.Pointer) {
			h := c.Interact("handle", draw.XYWH(100, 100, 20, 20), 0)
			drag, pan, wheel = drag.Add(h.Delta), pan.Add(p.Pan), wheel.Add(p.Wheel)
			for counter, on := range map[*int]bool{&canvasClicks: p.Clicked, &doubles: h.DoubleClicked, &rights: p.RightClicked} {
				if on {
					*counter++
				}
			}
		})
	})
	d.Drag("handle", 200, 40)
	d.Click("handle", "handle")
	d.DoubleClickAt(d.At("handle", 0.5, 0.5))
	d.Wheel("handle", 2)
	d.DragAt(imui.RightButton, geom.V(300, 300), geom.V(330, 300))
	d.RightClickAt(geom.V(400, 400))
	equal(t, "canvas clicks, double clicks, right clicks", []int{canvasClicks, doubles, rights}, []int{0, 1, 1})
	if drag.Dist(geom.V(200, 40))+pan.Dist(geom.V(20, 0))+wheel.Dist(geom.V(0, 2)) > 1e-6 {
		t.Errorf("drag %v, pan %v, wheel %v", drag, pan, wheel)
	}
}

func TestTabVisitsEnabledControlsAndScrollsToThem(t *testing.T) {
	var on, never bool
	var mode int
	d := show(t, func(c *imui.Context) {
		c.Scroll("", func() {
			c.Toggle("first", &on)
			c.Disabled(true, func() { c.Checkbox("locked", &never) })
			c.Space(2000)
			c.Segmented("mode", &mode, "Edit", "Play")
		})
	})
	d.ClickAt(d.Find("locked").Rect.Center())
	d.Key("Tab", "Space", "Tab", "Tab", "Enter")
	equal(t, "on, locked, mode, in view", []bool{on, never, mode == 1, d.Find("Play").Visible}, []bool{true, false, true, true})
	d.Key("Shift+Tab", "Shift+Tab", "Space")
	equal(t, "on", on, false)
}
