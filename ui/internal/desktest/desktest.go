// Package desktest runs the window in the test's own process, with chosen plugins.
package desktest

import (
	"strings"
	"sync"
	"testing"
	"time"

	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/transport"
	"sightline/ui/internal/uitest"
	"sightline/ui/internal/window"
)

// Window has the verbs of a driver and the fields of a desk.
type Window struct {
	*uitest.Local
	*desk.Desk
	// Close ends the window, as the end of the test does.
	Close func()

	t testing.TB
}

// Open shows a scene at 1280 by 720, with the transport and the given plugins.
// scene is the text of a scene if it has a line break, and otherwise a path or a shipped scene's name.
func Open(t testing.TB, scene string, plugins ...desk.Plugin) *Window {
	t.Helper()
	var doc *scenes.Document
	var err error
	if strings.Contains(scene, "\n") {
		doc, err = scenes.ParseDocument("test.yaml", []byte(scene))
	} else {
		doc, _, err = scenes.Load(scene)
	}
	if err != nil {
		t.Fatal(err)
	}
	draft := model.NewDraft(doc, nil)
	if err := draft.Problem(); err != nil {
		t.Fatal(err)
	}
	folder := func(d *desk.Desk) { d.Dialogs.Folder = t.TempDir() }
	w := window.New(model.NewStage(draft, replay.Options{Workers: 1}), append([]desk.Plugin{folder, transport.Install}, plugins...)...)
	closeOnce := sync.OnceFunc(w.Close)
	t.Cleanup(func() {
		w.Desk.Slots.Quit = true
		closeOnce()
	})
	return &Window{Local: uitest.New(t, w.Frame, uitest.Display{}), Desk: w.Desk, Close: closeOnce, t: t}
}

// Pixel returns where a point of the world is on the screen, for ClickAt and DragAt.
func (w *Window) Pixel(x, y float64) geom.Vec {
	return w.View.Camera.ToScreen(geom.V(x, y)).Scale(w.Snapshot().Scale)
}

// Source returns the document's text.
func (w *Window) Source() string { return string(w.Stage.Draft().Document().Bytes()) }

// Setting returns the value that the frame's scene has at a path, as a scene file would write it.
func (w *Window) Setting(path string) string {
	w.t.Helper()
	found, err := w.Stage.Scene().Lookup(path)
	if err != nil {
		w.t.Fatal(err)
	}
	return found.Value.String()
}

// Expect fails unless the frame's scene has a value at a path.
func (w *Window) Expect(path, value string) {
	w.t.Helper()
	if got := w.Setting(path); got != value {
		w.t.Fatalf("%s is %s, want %s\nThe window says: %s", path, got, value, w.Text())
	}
}

// ExpectSource fails unless the document's text holds each of some pieces.
func (w *Window) ExpectSource(pieces ...string) {
	w.t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(w.Source(), piece) {
			w.t.Fatalf("the document lacks %q:\n%s\nThe window says: %s", piece, w.Source(), w.Text())
		}
	}
}

// RunFor starts a run if there is none, and steps it by some ticks, with no frames between.
func (w *Window) RunFor(ticks int) {
	w.Stage.Start().Step(ticks)
	w.Frames(1)
}

// WaitJobs lets frames pass until every job has ended.
func (w *Window) WaitJobs() {
	w.t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for w.Frames(1); len(w.Jobs.Running()) > 0; w.Frames(1) {
		if time.Now().After(deadline) {
			w.t.Fatalf("the job %q does not end", w.Jobs.Running()[0].Name)
		}
		time.Sleep(5 * time.Millisecond)
	}
	w.Frames(1)
}
