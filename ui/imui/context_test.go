package imui_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/uitest"
)

func show(t *testing.T, body func(*imui.Context)) *uitest.Local {
	return uitest.Show(t, uitest.Display{Width: 640, Height: 480, Scale: 1.5}, body)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !cmp.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// tally counts the gestures and changes that a control reports.
type tally struct{ Began, Changed, Ended int }

func (n *tally) add(e imui.Edit) {
	for counter, on := range map[*int]bool{&n.Began: e.Began, &n.Changed: e.Changed, &n.Ended: e.Ended} {
		if on {
			*counter++
		}
	}
}

// everything is an editor with every kind of control.
type everything struct {
	left, right, bottom, number float64
	choice                      int
	text                        string
	on, palette, asking         bool
	mask                        [12]bool
	curve                       []geom.Vec
	axis                        imui.TimeAxis
	files                       imui.FileDialog
	dir                         string
	edits                       tally
}

func (e *everything) frame(c *imui.Context) {
	options := strings.Fields("a b c d e f g h i j k l")
	commands := []imui.Command{
		{Name: "Find", Chord: "Ctrl+P", Run: func() { e.palette = true }},
		{Name: "Quit", Run: func() { e.asking = true }},
		{Name: "Open", Run: func() { e.files = imui.FileDialog{Open: true, Title: "Open", Dir: e.dir} }},
	}
	menu := func() {
		for _, command := range commands {
			c.MenuItem(command)
		}
		c.Menu("More", func() { c.MenuItem(commands[0]) })
	}
	c.Shortcuts(commands)
	c.Bar("Bar", imui.Top, func() {
		c.Menu("File", menu)
		c.Spacer()
		c.Segmented("mode", &e.choice, "Edit", "Play")
		c.MenuButton("View", imui.IconOverlays, menu)
	})
	c.Panel("Right", imui.Right, &e.right, func() {
		c.Tabs(&e.choice, "Inspector", "Why")
		c.Scroll("", func() {
			c.Section("eyes", imui.SectionOptions{Menu: menu, Trailing: func() { c.Toggle("on", &e.on) }}, func() {
				row := func(name string, control func() imui.Edit) {
					c.Property(name, imui.PropertyOptions{Overridden: e.on, Help: "Help"}, func() { e.edits.add(control()) })
				}
				row("slider", func() imui.Edit { return c.Slider("", &e.number, imui.Range{Max: 10}) })
				row("number", func() imui.Edit { return c.Number("", &e.number, imui.Range{Max: 10}) })
				row("text", func() imui.Edit { return c.TextField("", &e.text, imui.TextOptions{}) })
				row("one", func() imui.Edit { return c.Dropdown("", &e.choice, options) })
				row("many", func() imui.Edit { return c.MultiPick("", e.mask[:], options) })
				row("check", func() imui.Edit { return c.Checkbox("", &e.on) })
			})
			e.edits.add(c.Curve("curve", &e.curve, draw.XYWH(0, 0, 1, 1)))
			c.Plot("plot", geom.Rect{}, imui.Series{Name: "falloff", Points: e.curve, Dots: true})
			c.Notice(imui.Warning, "The patrol leaves its leash.", func() { c.Button("Fix") })
			c.Progress("work", -1, "Working", color.NRGBA{})
		})
	})
	c.Panel("Bottom", imui.Bottom, &e.bottom, func() {
		e.edits.add(c.Timeline("time", &e.axis, func() {
			c.Lane("gus", &e.axis, 24, imui.ItemOptions{}, func(geom.Rect, imui.Pointer) {})
		}))
	})
	c.Panel("Left", imui.Left, &e.left, func() {
		c.Search("search", &e.text, "")
		c.List("rows", 1000, -1, func(i int) { c.Item(fmt.Sprint("row ", i), imui.ItemOptions{Open: &e.on}) })
	})
	c.Canvas("Canvas", func(geom.Rect, imui.Pointer) { c.ContextMenu("menu", menu) })
	c.Palette(&e.palette, commands)
	c.Ask("Quit?", "There are unsaved changes.", &e.asking, "Save", "Cancel")
	c.FileDialog(&e.files)
}

func newEverything(t *testing.T) *everything {
	return &everything{left: 200, right: 300, bottom: 150, dir: t.TempDir(), axis: imui.TimeAxis{Length: 600}}
}

func TestEveryControlFitsAtEveryScale(t *testing.T) {
	for _, display := range []uitest.Display{{}, {Scale: 1.25}, {Scale: 2}, {Width: 800, Height: 500}} {
		d := uitest.Show(t, display, newEverything(t).frame)
		for _, path := range []string{"File", "File/More", "More/Find", "Palette/Open", "Cancel", "many"} {
			d.CheckLayout()
			d.Click(path)
		}
		d.CheckLayout()
	}
}

func TestRandomInputKeepsValuesInRange(t *testing.T) {
	e, random := newEverything(t), rand.New(rand.NewPCG(7, 7))
	d := show(t, e.frame)
	keys := strings.Fields("Tab Enter Escape Escape Left Right Up Down Home End Backspace Delete Space A C V X Z P")
	for range 2500 {
		var events []imui.Event
		for range 1 + random.IntN(4) {
			key := keys[random.IntN(len(keys))]
			events = append(events, imui.Event{
				Kind: imui.EventKind(random.IntN(7)), At: geom.V(random.Float64()*960, random.Float64()*720),
				Button: imui.MouseButton(random.IntN(9) / 7), Wheel: geom.V(0, random.NormFloat64()*3),
				Key: key, Place: key, Char: []rune("1.-я警\u0301 ")[random.IntN(7)], Mods: imui.Mods(random.IntN(4) * random.IntN(2)),
			})
		}
		d.Send(events...)
		ordered := slices.IsSortedFunc(e.curve, func(a, b geom.Vec) int { return int((a.X - b.X) * 1e6) })
		if !(e.number >= 0 && e.number <= 10 && e.axis.Cursor >= 0 && e.axis.Cursor <= 600 && ordered) {
			t.Fatalf("number %v, cursor %v, curve %v", e.number, e.axis.Cursor, e.curve)
		}
	}
	d.Release(imui.LeftButton)
	if e.edits.Began < 10 || e.edits.Began != e.edits.Ended {
		t.Errorf("gestures: %+v", e.edits)
	}
}

func TestReportFindsLayoutFaults(t *testing.T) {
	d := show(t, func(c *imui.Context) {
		c.Button("Twin")
		c.Button("Twin")
		c.Text(draw.XYWH(200, 0, 90, 20), "over", imui.Plain)
		c.Text(draw.XYWH(210, 2, 90, 20), "under", imui.Plain)
		c.Text(draw.XYWH(620, 0, 90, 20), "off the edge", imui.Plain)
		c.Shortcut("Control+S")
	})
	problems := strings.Join(d.Snapshot().Problems, "\n")
	for _, want := range []string{"both Twin", `"under" overlaps "over"`, `"off the edge" is cut off`, "not a chord"} {
		if !strings.Contains(problems, want) {
			t.Errorf("no %q in:\n%s", want, problems)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	c, e := imui.New(), &everything{left: 200, right: 300, bottom: 150}
	b.ReportAllocs()
	for b.Loop() {
		c.Begin(imui.Input{Size: geom.V(1280, 720)})
		e.frame(c)
		c.End()
	}
}
