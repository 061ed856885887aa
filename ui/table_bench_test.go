package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sightline/internal/crowd"
	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/files"
	"sightline/ui/internal/model"
	"sightline/ui/internal/roster"
	"sightline/ui/internal/shell"
)

// BenchmarkTable is one frame of the whole window while the wheel turns over a table of 5,000 agents, 20 rows a frame.
// The table is opened anew for each pass, so no row that comes into view has been seen before.
func BenchmarkTable(b *testing.B) {
	const agents, notches = 5000, 10
	path := filepath.Join(b.TempDir(), "crowd.yaml")
	if err := os.WriteFile(path, crowd.Scene(agents), 0o600); err != nil {
		b.Fatal(err)
	}
	var times []time.Duration
	var total time.Duration
	for b.Loop() {
		w, err := newWindow(Options{File: path}, files.Home{})
		if err != nil {
			b.Fatal(err)
		}
		w.Desk.Slots.ShowTab("Table")
		w.Desk.Slots.Layout.Panels[desk.Bottom].Size = 600
		in := shell.Input{Input: imui.Input{Size: geom.V(1920, 1080), Elapsed: 1.0 / 60}}
		in.Events = []imui.Event{{Kind: imui.MouseMove, At: geom.V(1300, 900)}}
		for range 5 {
			w.Frame(in)
		}
		in.Events = []imui.Event{{Kind: imui.MouseWheel, Wheel: geom.V(0, -notches)}}
		for range agents / (2 * notches) {
			start := time.Now()
			w.Frame(in)
			took := time.Since(start)
			times, total = append(times, took), total+took
		}
		in.Events, in.Inspect = nil, true
		scrolled := func(c imui.ControlInfo) bool { return strings.Contains(c.Path, "Rows/4999/") }
		if !slices.ContainsFunc(w.Frame(in).Report.Controls, scrolled) {
			b.Fatal("the table has not scrolled to its end")
		}
		w.Close()
	}
	slices.Sort(times)
	b.ReportMetric(float64(total.Nanoseconds())/float64(len(times)), "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

// BenchmarkTableEdit gives a value to 5,000 cells, in the scene, in a variant and in a run.
func BenchmarkTableEdit(b *testing.B) {
	path := filepath.Join(b.TempDir(), "crowd.yaml")
	if err := os.WriteFile(path, append(crowd.Scene(5000), "\nvariants: {hard: {}}\n"...), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, where := range []string{"scene", "variant", "run"} {
		b.Run(where, func(b *testing.B) {
			w, err := newWindow(Options{File: path}, files.Home{})
			if err != nil {
				b.Fatal(err)
			}
			defer w.Close()
			stage, speed := w.Desk.Stage, 3.0
			switch where {
			case "variant":
				if err := stage.ShowVariant("hard"); err != nil {
					b.Fatal(err)
				}
				stage.Draft().ToVariant = true
			case "run":
				stage.Start()
			}
			for b.Loop() {
				speed += 0.25
				table, err := roster.New(stage.Scene(), []string{"speed"})
				if err != nil {
					b.Fatal(err)
				}
				changes, err := table.Paste(roster.At{}, strings.Repeat(fmt.Sprintln(speed), len(table.IDs)))
				if err == nil {
					err = stage.SetMany("Paste", model.Tunings(changes.Values()))
				}
				if err != nil || len(changes) != 5000 {
					b.Fatal(len(changes), err)
				}
			}
		})
	}
}
