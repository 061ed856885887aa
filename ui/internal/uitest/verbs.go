package uitest

import (
	"math"

	"sightline/physics2d/geom"
	"sightline/ui/imui"
)

func (d *Driver) send(events ...imui.Event) {
	d.t.Helper()
	for i := range events {
		events[i].Mods |= d.mods
	}
	d.check(d.screen.send(events...))
}

// Reveal scrolls a control into view, waits for it to be uncovered and enabled,
// and returns it.
func (d *Driver) Reveal(path string) (c imui.ControlInfo) {
	d.t.Helper()
	d.Wait(path+" to be visible and enabled", func() bool {
		c = d.Find(path)
		if y := c.Rect.Center().Y; !c.Visible && c.View != (geom.Rect{}) && (y < c.View.Min.Y || y > c.View.Max.Y) {
			d.scroll(c.View, y-c.View.Center().Y)
		}
		return c.Visible && !c.Disabled
	})
	return c
}

// scroll moves a view's contents up by about some pixels, from over its scroll
// bar, where nothing else takes the wheel.
func (d *Driver) scroll(view geom.Rect, pixels float64) {
	d.t.Helper()
	scale := d.Snapshot().Scale
	notches := math.Copysign(min(max(math.Floor(math.Abs(pixels)/scale/(2*imui.RowHeight)), 1), 20), pixels)
	d.WheelAt(geom.V(view.Max.X-6*scale, view.Center().Y), -notches)
}

// ScrollTo scrolls a List down until a control exists in it, and reveals it.
func (d *Driver) ScrollTo(list, path string) {
	d.t.Helper()
	d.Wait(path+" in "+list, func() bool {
		if view := d.Find(list).Shown; !d.Has(path) {
			d.scroll(view, view.Size().Y)
		}
		return d.Has(path)
	})
	d.Reveal(path)
}

// At reveals a control and returns a point in it: (0, 0) is its top left corner
// and (1, 1) its bottom right.
func (d *Driver) At(path string, x, y float64) geom.Vec {
	d.t.Helper()
	r := d.Reveal(path).Shown
	return r.Min.Add(geom.V(r.Size().X*x, r.Size().Y*y))
}

// MoveTo moves the mouse.
func (d *Driver) MoveTo(at geom.Vec) {
	d.t.Helper()
	d.send(imui.Event{Kind: imui.MouseMove, At: geom.V(math.Round(at.X), math.Round(at.Y))})
}

// Hover moves the mouse on to a control.
func (d *Driver) Hover(path string) {
	d.t.Helper()
	d.MoveTo(d.At(path, 0.5, 0.5))
}

// Press holds a mouse button down.
func (d *Driver) Press(button imui.MouseButton) {
	d.t.Helper()
	d.send(imui.Event{Kind: imui.MouseDown, Button: button})
}

// Release lets a mouse button go.
func (d *Driver) Release(button imui.MouseButton) {
	d.t.Helper()
	d.send(imui.Event{Kind: imui.MouseUp, Button: button})
}

// approach comes from a little way off, so that the click that follows is never
// the second of a double click.
func (d *Driver) approach(at geom.Vec) {
	d.t.Helper()
	if aside := 5 * d.Snapshot().Scale; at.Dist(d.pressedAt) < 2*aside {
		d.MoveTo(at.Add(geom.V(math.Copysign(3*aside, 4*aside-at.X), 0)))
	}
	d.MoveTo(at)
	d.pressedAt = at
}

func (d *Driver) click(at geom.Vec, button imui.MouseButton, times int) {
	d.t.Helper()
	d.approach(at)
	for range times {
		d.tap(button)
	}
}

func (d *Driver) tap(button imui.MouseButton) {
	d.t.Helper()
	d.send(imui.Event{Kind: imui.MouseDown, Button: button}, imui.Event{Kind: imui.MouseUp, Button: button})
}

// Click clicks each control in turn, as in Click("File", "File/Save").
func (d *Driver) Click(paths ...string) {
	d.t.Helper()
	for _, path := range paths {
		at := d.At(path, 0.5, 0.5)
		d.approach(at)
		// A result that arrives from the background may move the control while the mouse is on its way.
		for tries := 0; tries < 5 && d.Has(path) && !d.Find(path).Shown.Contains(at); tries++ {
			at = d.At(path, 0.5, 0.5)
			d.approach(at)
		}
		d.tap(imui.LeftButton)
	}
}

// ClickAt clicks a point.
func (d *Driver) ClickAt(at geom.Vec) {
	d.t.Helper()
	d.click(at, imui.LeftButton, 1)
}

// DoubleClickAt double-clicks a point.
func (d *Driver) DoubleClickAt(at geom.Vec) {
	d.t.Helper()
	d.click(at, imui.LeftButton, 2)
}

// RightClickAt right-clicks a point.
func (d *Driver) RightClickAt(at geom.Vec) {
	d.t.Helper()
	d.click(at, imui.RightButton, 1)
}

// Drag drags from the middle of a control by an offset in points.
func (d *Driver) Drag(path string, dx, dy float64) {
	d.t.Helper()
	from := d.At(path, 0.5, 0.5)
	d.DragAt(imui.LeftButton, from, from.AddScaled(geom.V(dx, dy), d.Snapshot().Scale))
}

// DragAt drags with a button between two points, stopping half way.
func (d *Driver) DragAt(button imui.MouseButton, from, to geom.Vec) {
	d.t.Helper()
	d.approach(from)
	d.Press(button)
	d.MoveTo(from.Lerp(to, 0.5))
	d.MoveTo(to)
	d.Release(button)
}

// Wheel turns the wheel over a control. Positive notches scroll up or zoom in.
func (d *Driver) Wheel(path string, notches float64) {
	d.t.Helper()
	d.WheelAt(d.At(path, 0.5, 0.5), notches)
}

// WheelAt turns the wheel at a point.
func (d *Driver) WheelAt(at geom.Vec, notches float64) {
	d.t.Helper()
	d.MoveTo(at)
	d.send(imui.Event{Kind: imui.MouseWheel, Wheel: geom.V(0, notches)})
}

// Type types text into whatever has the keyboard.
func (d *Driver) Type(text string) {
	d.t.Helper()
	var events []imui.Event
	for _, char := range text {
		events = append(events, imui.Event{Kind: imui.TypeChar, Char: char})
	}
	d.send(events...)
}

// Enter replaces the text of a text field, number or slider, and presses Enter.
func (d *Driver) Enter(path, text string) {
	d.t.Helper()
	d.Click(path)
	d.Key("Ctrl+A", "Backspace")
	d.Type(text)
	d.Key("Enter")
}

func (d *Driver) keyEvents(chord string) (down, up imui.Event) {
	d.t.Helper()
	key, mods, ok := imui.ParseChord(chord)
	if !ok {
		d.t.Fatalf("%q is not a chord", chord)
	}
	return imui.Event{Kind: imui.KeyDown, Key: key, Place: key, Mods: mods}, imui.Event{Kind: imui.KeyUp, Place: key}
}

// Key presses each chord in turn, such as "Ctrl+S". To enter text, use Type.
func (d *Driver) Key(chords ...string) {
	d.t.Helper()
	for _, chord := range chords {
		d.send(d.keyEvents(chord))
	}
}

// HoldKey keeps a key down while during runs, which usually Waits for something.
func (d *Driver) HoldKey(chord string, during func()) {
	d.t.Helper()
	down, up := d.keyEvents(chord)
	d.send(down)
	during()
	d.send(up)
}

// With keeps modifier keys down while during runs, as for a Shift-click.
func (d *Driver) With(mods imui.Mods, during func()) {
	d.t.Helper()
	outer := d.mods
	d.mods |= mods
	d.send(imui.Event{Kind: imui.KeyUp})
	during()
	d.mods = outer
	d.send(imui.Event{Kind: imui.KeyUp})
}
