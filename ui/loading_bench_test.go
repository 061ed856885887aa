package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sightline/internal/crowd"
	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/files"
	"sightline/ui/internal/shell"
)

// BenchmarkLoading opens a scene of 10,000 agents and walls in the window, changes it on disk, starts a run and restarts it.
// For each, it reports the longest frame until the scene shows, the first frame that shows it, and the whole time.
func BenchmarkLoading(b *testing.B) {
	path, text := filepath.Join(b.TempDir(), "crowd.yaml"), crowd.Scene(10_000)
	write := func() {
		text = fmt.Appendln(text, "# changed")
		if err := os.WriteFile(path, text, 0o600); err != nil {
			b.Fatal(err)
		}
	}
	write()
	for b.Loop() {
		w, err := newWindow(Options{}, files.Home{})
		if err != nil {
			b.Fatal(err)
		}
		in := shell.Input{Input: imui.Input{Size: geom.V(1920, 1080), Elapsed: 1.0 / 60}}
		w.Frame(in)
		measure := func(name string, begin func()) {
			stage, start := w.Desk.Stage, time.Now()
			scene, run := stage.Draft().Scene(), stage.Run()
			begin()
			longest, last := time.Duration(0), time.Since(start)
			for ; stage.Draft().Scene() == scene && stage.Run() == run; time.Sleep(16 * time.Millisecond) {
				frame := time.Now()
				w.Frame(in)
				longest, last = max(longest, last), time.Since(frame)
			}
			b.ReportMetric(longest.Seconds()*1000, name+"-longest-ms")
			b.ReportMetric(last.Seconds()*1000, name+"-first-ms")
			b.ReportMetric(time.Since(start).Seconds()*1000, name+"-whole-ms")
		}
		measure("open", func() { w.Desk.Slots.Open(path, "") })
		measure("reload", write)
		measure("start", w.Desk.Stage.Step)
		measure("restart", func() { w.Desk.Report(w.Desk.Stage.Restart()) })
		w.Close()
	}
}
