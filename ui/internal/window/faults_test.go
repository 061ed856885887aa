package window_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/files"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
	"sightline/ui/internal/uitest"
	"sightline/ui/internal/window"
)

// brokenParts install a part that calls fail, from deep in its controls if it has any.
var brokenParts = map[string]func(d *desk.Desk, fail func()){
	"tab": func(d *desk.Desk, fail func()) {
		d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: "Broken", Show: func(c *imui.Context) {
			c.Scroll("", func() { c.Disabled(true, func() { c.Row(fail) }) })
		}})
	},
	"tool": func(d *desk.Desk, fail func()) {
		d.Slots.Tools = append(d.Slots.Tools, desk.Tool{Name: "Broken", Icon: imui.IconBox, Use: func(*imui.Context, imui.Pointer) { fail() }})
	},
	"layer": func(d *desk.Desk, fail func()) {
		d.Slots.Layers = append(d.Slots.Layers, desk.Layer{
			Under: func(*draw.List, render.Camera) { fail() },
			Over:  func(*imui.Context, geom.Rect, imui.Pointer) { fail() },
		})
	},
	"dialog": func(d *desk.Desk, fail func()) {
		d.Slots.Modals = append(d.Slots.Modals, func(c *imui.Context) { c.Modal("Broken", new(true), 300, fail) })
	},
	"commands": func(d *desk.Desk, fail func()) {
		d.Slots.Commands = append(d.Slots.Commands, func() []imui.Command { fail(); return nil })
	},
	"update": func(d *desk.Desk, fail func()) {
		d.Slots.Updates = append(d.Slots.Updates, func(*imui.Context, shell.Input) { fail() })
	},
	"toolbar": func(d *desk.Desk, fail func()) {
		d.Slots.Transport = append(d.Slots.Transport, func(*imui.Context) { fail() })
	},
	"banner": func(d *desk.Desk, fail func()) {
		d.Slots.Banners = append(d.Slots.Banners, func() []desk.Banner { fail(); return nil })
	},
	"job": func(d *desk.Desk, fail func()) {
		model.Start(d.Jobs, "Broken", func(context.Context, *model.Job) (int, error) { fail(); return 0, nil }, func(int) {})
	},
	"run": func(d *desk.Desk, fail func()) {
		d.Stage.AfterTick(func(sandbox.Frame, []sandbox.Event) bool { fail(); return false })
		d.Stage.Play()
	},
	"half-made change": func(d *desk.Desk, fail func()) {
		d.Slots.Updates = append(d.Slots.Updates, func(*imui.Context, shell.Input) {
			if !d.Slots.Layout.Welcomed {
				d.Slots.Layout.Welcomed = true
				d.Stage.Begin("Half")
				d.Report(d.Stage.Set("gus.speed", setting.NumberValue(77)))
				fail()
			}
		})
	},
}

// brokenWindow has unsaved work in a file, and a part that panics.
func brokenWindow(t *testing.T, install func(*desk.Desk, func())) (w *window.Window, file string) {
	file = filepath.Join(t.TempDir(), "post.yaml")
	if err := os.WriteFile(file, []byte(desktest.Post), 0o600); err != nil {
		t.Fatal(err)
	}
	opened, err := files.Read(file, replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	w = window.New(model.NewStage(opened.Draft, replay.Options{Workers: 1}), files.Plugin(files.Home{}, opened))
	t.Cleanup(w.Close)
	if err := w.Desk.Stage.Set("gus.speed", setting.NumberValue(3)); err != nil {
		t.Fatal(err)
	}
	install(w.Desk, func() { panic("a slip") })
	return w, file
}

func TestAfterAPanicInAnyPartTheWorkCanBeSaved(t *testing.T) {
	for part, install := range brokenParts {
		t.Run(part, func(t *testing.T) {
			w, file := brokenWindow(t, install)
			var log strings.Builder
			w.CatchPanics(&log)
			d := uitest.New(t, w.Frame, uitest.Display{})
			d.WaitText("a slip. Your work is still here")
			d.CheckLayout()
			d.Click("Toolbar/File", "File/Save", "Fault/Dismiss")
			if saved, _ := os.ReadFile(file); !strings.Contains(string(saved), "speed: 3}") {
				t.Errorf("the file holds\n%s", saved)
			}
			d.Frames(5)
			if d.HasText("a slip") || strings.Count(log.String(), "a slip.") != 1 || !strings.Contains(log.String(), "faults_test.go") {
				t.Errorf("the window says %q, and the log:\n%s", d.Text(), log.String())
			}
		})
	}
}

func TestATestStillFailsOnAPanic(t *testing.T) {
	for part, install := range brokenParts {
		t.Run(part, func(t *testing.T) {
			w, _ := brokenWindow(t, install)
			defer func() {
				if cause, _ := recover().(string); !strings.Contains(cause, "a slip") {
					t.Errorf("the test was given %q", cause)
				}
			}()
			uitest.New(t, w.Frame, uitest.Display{}).Wait("a panic", func() bool { return false })
		})
	}
}
