// Package uitest drives an interface as a user would, by the paths of its
// controls. New runs an app in this process with no display, and Launch runs a
// real program in a private X server; the verbs are the same.
//
// A path may leave out any part but the last, so "Inspector/range" finds
// "Inspector/eyes/range" unless a shorter path, or one in a popup or modal,
// matches too. Every verb waits for its control to appear and for its input to
// be handled, and otherwise fails the test with a list of what is on the screen.
// Positions are device pixels.
package uitest

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"os"
	"slices"
	"strconv"
	"strings"

	"sightline/physics2d/geom"
	"sightline/render/raster"
	"sightline/ui/imui"
	"sightline/ui/internal/shell"
)

// T is the part of testing.TB that drivers need.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
	Cleanup(func())
	TempDir() string
}

// screen is an app in this process or in a real window.
type screen interface {
	// send delivers events together, and returns once they have been handled.
	send(events ...imui.Event) error
	// tick waits for one more frame.
	tick() error
	// patience returns a function that says whether a wait may go on.
	patience() func() bool
	snapshot() shell.Snapshot
	picture() (image.Image, error)
	exited() bool
}

// Driver operates one app.
type Driver struct {
	t         T
	screen    screen
	mods      imui.Mods
	pressedAt geom.Vec
}

func (d *Driver) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatalf("%v", err)
	}
}

// Snapshot returns the latest frame's controls, texts, problems and title.
func (d *Driver) Snapshot() shell.Snapshot { return d.screen.snapshot() }

// Frames lets n frames pass. In this process each is a sixtieth of a second.
func (d *Driver) Frames(n int) {
	d.t.Helper()
	for range n {
		d.check(d.screen.tick())
	}
}

// Wait lets frames pass until done returns true. what completes "waiting for".
func (d *Driver) Wait(what string, done func() bool) {
	d.t.Helper()
	for more := d.screen.patience(); !done(); d.Frames(1) {
		if !more() || d.screen.exited() {
			d.t.Fatalf("gave up waiting for %s\n%s", what, d.Describe())
		}
	}
}

// WaitExit waits for the app to quit. A real program must exit with status 0.
func (d *Driver) WaitExit() {
	d.t.Helper()
	d.Wait("the app to quit", d.screen.exited)
}

// Describe lists the controls and texts on the screen.
func (d *Driver) Describe() string {
	var b strings.Builder
	for _, c := range d.Snapshot().Controls {
		fmt.Fprintf(&b, "  %-10s %s = %q at %.0f,%.0f", c.Kind, c.Path, c.Value, c.Rect.Center().X, c.Rect.Center().Y)
		if !c.Visible {
			b.WriteString(" (hidden)")
		}
		if c.Disabled {
			b.WriteString(" (disabled)")
		}
		b.WriteByte('\n')
	}
	return b.String() + "  text: " + d.Text()
}

// matches returns the controls that a path fits best: those on the top layer,
// and of them the ones with the shortest paths.
func (d *Driver) matches(path string) (found []imui.ControlInfo) {
	want := strings.Split(path, "/")
	for _, c := range d.Snapshot().Controls {
		if !abbreviates(want, strings.Split(c.Path, "/")) {
			continue
		}
		better := 1
		if len(found) > 0 {
			better = cmp.Or(c.Layer-found[0].Layer, strings.Count(found[0].Path, "/")-strings.Count(c.Path, "/"))
		}
		if better > 0 {
			found = nil
		}
		if better >= 0 {
			found = append(found, c)
		}
	}
	return found
}

func abbreviates(short, long []string) bool {
	if short[len(short)-1] != long[len(long)-1] {
		return false
	}
	for _, part := range short {
		i := slices.Index(long, part)
		if i < 0 {
			return false
		}
		long = long[i+1:]
	}
	return true
}

// Has reports whether a control exists now, in view or not.
func (d *Driver) Has(path string) bool { return len(d.matches(path)) > 0 }

// Find waits for a control and returns it. Of several matches it takes the only
// visible one, and otherwise fails.
func (d *Driver) Find(path string) imui.ControlInfo {
	d.t.Helper()
	d.Wait("the control "+path, func() bool { return d.Has(path) })
	found := d.matches(path)
	if visible := slices.DeleteFunc(slices.Clone(found), func(c imui.ControlInfo) bool { return !c.Visible }); len(visible) == 1 {
		return visible[0]
	}
	if len(found) > 1 {
		d.t.Fatalf("%s could be %s or %s", path, found[0].Path, found[1].Path)
	}
	return found[0]
}

// Value returns a control's value: a number, its text, or "true" or "false".
func (d *Driver) Value(path string) string {
	d.t.Helper()
	return d.Find(path).Value
}

// Number returns a control's value as a number.
func (d *Driver) Number(path string) float64 {
	d.t.Helper()
	v, err := strconv.ParseFloat(d.Value(path), 64)
	d.check(err)
	return v
}

// WaitValue waits for a control to have a value.
func (d *Driver) WaitValue(path, value string) {
	d.t.Helper()
	d.Wait(fmt.Sprintf("%s to be %q", path, value), func() bool { return d.Value(path) == value })
}

// Text returns all the text on the screen, joined by spaces, so a wrapped
// sentence reads as it was written.
func (d *Driver) Text() string {
	var all []string
	for _, t := range d.Snapshot().Texts {
		all = append(all, strings.TrimSpace(t.Text))
	}
	return strings.Join(all, " ")
}

// HasText reports whether some text is on the screen now.
func (d *Driver) HasText(text string) bool { return strings.Contains(d.Text(), text) }

// WaitText waits for some text to be on the screen.
func (d *Driver) WaitText(text string) {
	d.t.Helper()
	d.Wait(fmt.Sprintf("the text %q", text), func() bool { return d.HasText(text) })
}

// CheckLayout fails if text is cut off or overlaps, or controls don't fit or
// share a path.
func (d *Driver) CheckLayout() {
	d.t.Helper()
	if problems := d.Snapshot().Problems; len(problems) > 0 {
		d.t.Fatalf("the layout has problems:\n  %s", strings.Join(problems, "\n  "))
	}
}

// Picture returns what is on the screen.
func (d *Driver) Picture() image.Image {
	d.t.Helper()
	picture, err := d.screen.picture()
	d.check(err)
	return picture
}

// Screenshot writes what is on the screen to a PNG file.
func (d *Driver) Screenshot(file string) {
	d.t.Helper()
	var data bytes.Buffer
	d.check(raster.WritePNG(&data, d.Picture()))
	d.check(os.WriteFile(file, data.Bytes(), 0o644))
}
