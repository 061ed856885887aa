package ui

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"sightline/internal/crowd"
	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/files"
	"sightline/ui/internal/shell"
)

// BenchmarkWindow is one frame of the whole window while 1,000 agents play and
// are recorded: a tick, every panel, and the draw list. Frames come 60 times a
// second, as in the window, and the wait between them is not counted.
func BenchmarkWindow(b *testing.B) {
	path := filepath.Join(b.TempDir(), "crowd.yaml")
	if err := os.WriteFile(path, crowd.Scene(1000), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, view := range []string{"in-view", "off-screen"} {
		b.Run(view, func(b *testing.B) {
			w, err := newWindow(Options{File: path}, files.Home{})
			if err != nil {
				b.Fatal(err)
			}
			defer w.Close()
			in := shell.Input{Input: imui.Input{Size: geom.V(1920, 1080), Elapsed: 1.0 / 60}}
			w.Frame(in)
			w.Desk.Stage.Play()
			for range 60 {
				w.Frame(in)
			}
			if view == "off-screen" {
				w.Desk.View.Camera.Centre.X += 10_000
			}
			var times []time.Duration
			var total time.Duration
			first := w.Desk.Stage.Frame().Tick()
			for b.Loop() {
				start := time.Now()
				w.Frame(in)
				took := time.Since(start)
				times, total = append(times, took), total+took
				time.Sleep(time.Second/60 - took)
			}
			slices.Sort(times)
			b.ReportMetric(float64(total.Nanoseconds())/float64(len(times)), "ns/op")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(float64(w.Desk.Stage.Frame().Tick()-first)/float64(len(times)), "ticks/op")
		})
	}
}
