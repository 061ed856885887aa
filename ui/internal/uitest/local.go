package uitest

import (
	"cmp"
	"errors"
	"image"
	"os"
	"path/filepath"
	"time"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/raster"
	"sightline/ui/imui"
	"sightline/ui/internal/shell"
)

// Display is the screen that an app runs on. The zero value is 1280 by 720
// points at scale 1.
type Display struct {
	Width, Height int // points
	Scale         float64
}

func (d Display) scale() float64 { return cmp.Or(d.Scale, 1) }

func (d Display) pixels() (width, height int) {
	return int(float64(cmp.Or(d.Width, 1280)) * d.scale()), int(float64(cmp.Or(d.Height, 720)) * d.scale())
}

// Local drives an app in this process. Time passes only as frames do, and the
// app runs only inside the driver's verbs, so a test may read its state freely.
type Local struct {
	Driver
	app *localScreen
}

type localScreen struct {
	app     shell.App
	display Display
	out     shell.Output
	frames  int
	title   string
}

// New starts an app with no window, and runs its first frame.
func New(t T, app shell.App, display Display) *Local {
	t.Helper()
	s := &localScreen{app: app, display: display}
	d := &Local{Driver{t: t, screen: s}, s}
	d.Frames(1)
	return d
}

// Show is New for a test of a few controls: body describes each frame.
func Show(t T, display Display, body func(*imui.Context)) *Local {
	t.Helper()
	c := imui.New()
	return New(t, func(in shell.Input) shell.Output {
		c.Begin(in.Input)
		body(c)
		return shell.Output{Output: c.End()}
	}, display)
}

// Send delivers raw events all in one frame, as a monkey test does.
func (d *Local) Send(events ...imui.Event) {
	d.t.Helper()
	d.send(events...)
}

// Cursor returns the shape of the mouse cursor.
func (d *Local) Cursor() imui.Cursor { return d.app.out.Cursor }

// Resize changes the display.
func (d *Local) Resize(display Display) {
	d.t.Helper()
	d.app.display = display
	d.Frames(1)
}

// RequestClose clicks the window's close button.
func (d *Local) RequestClose() {
	d.t.Helper()
	d.check(d.app.frame(shell.Input{CloseRequested: true}))
	d.Frames(1)
}

// Drop drops a file on the window.
func (d *Local) Drop(path string) {
	d.t.Helper()
	d.DropFiles(shell.File{Name: filepath.Base(path), Path: path, FS: os.DirFS(filepath.Dir(path))})
}

// DropFiles drops files as the shell gives them. In a browser they have no Path.
func (d *Local) DropFiles(files ...shell.File) {
	d.t.Helper()
	d.check(d.app.frame(shell.Input{Dropped: files}))
	d.Frames(1)
}

func (s *localScreen) frame(in shell.Input) error {
	if s.exited() {
		return nil
	}
	width, height := s.display.pixels()
	in.Size, in.Scale, in.Elapsed, in.Inspect = geom.V(float64(width), float64(height)), s.display.scale(), 1.0/60, true
	s.out = s.app.Frame(in)
	s.frames, s.title = s.frames+1, cmp.Or(s.out.Title, s.title)
	if s.out.Report == nil && !s.exited() {
		return errors.New("the app's output has no report: pass its input to Begin and return what End gives")
	}
	return nil
}

func (s *localScreen) send(events ...imui.Event) error {
	err := s.frame(shell.Input{Input: imui.Input{Events: events}})
	for err == nil && !s.exited() && s.out.Report.Pending {
		err = s.tick()
	}
	return err
}

func (s *localScreen) tick() error { return s.frame(shell.Input{}) }

// patience lasts for a minute of the app's time, and for long enough on the wall
// clock for work that it does in the background.
func (s *localScreen) patience() func() bool {
	frames, deadline := s.frames+3600, time.Now().Add(10*time.Second)
	return func() bool { return s.frames < frames || time.Now().Before(deadline) }
}

func (s *localScreen) snapshot() shell.Snapshot {
	snapshot := shell.Snapshot{Frame: s.frames, Title: s.title}
	if s.out.Report != nil {
		snapshot.Report = *s.out.Report
	}
	return snapshot
}

func (s *localScreen) picture() (image.Image, error) {
	width, height := s.display.pixels()
	return raster.Render(s.out.List, width, height, assets.Canvas), nil
}

func (s *localScreen) exited() bool { return s.out.Quit }
