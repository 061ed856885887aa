package replay

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"sightline/ai"
	"sightline/internal/crowd"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

var length = flag.Duration("length", time.Minute, "how much of a run the benchmarks record")

// BenchmarkHour records 50 patrolling agents, each with sight and a cast every
// 0.1 s, hearing and an alert. The same run is played unrecorded beside it, ten
// seconds at a time. For a real hour, pass -length 1h.
//
// The median tick shows what recording costs the run's own goroutine. Flat out,
// the run also waits for the coder whenever that has no core to itself.
func BenchmarkHour(b *testing.B) {
	const agents, stretch = 50, 10 * ai.TickRate
	scene, ticks := parseScene(crowd.Scene(agents)), ai.Ticks(length.Seconds())
	for b.Loop() {
		bare, s := sandbox.New(scene, sandbox.Options{}), Start(scene, Options{Journal: b.TempDir()})
		var unrecorded, recorded time.Duration
		var ratios []float64
		var memory runtime.MemStats
		moving, samples := 0, 0
		for played := 0; played < ticks; played += stretch {
			var without [stretch]time.Duration
			for i := range without {
				without[i] = timed(bare.Step)
				unrecorded += without[i]
			}
			for i := range without {
				with := timed(s.Step)
				recorded, ratios = recorded+with, append(ratios, with.Seconds()/without[i].Seconds())
			}
			for o := range s.Frame().Actors() {
				if !o.Velocity.IsZero() {
					moving++
				}
			}
			samples++
		}
		path := filepath.Join(b.TempDir(), "hour.slr")
		check(b, s.Recording().Save(path))
		check(b, s.Close())
		var r *Recording
		opening := timed(func() { r = must(Open(path, Options{})) })
		if r.Hash(r.Last()) != bare.Hash() {
			b.Fatal("the recording is not of the run")
		}
		p, dice := r.NewPlayer(), rand.New(rand.NewPCG(1, 1))
		var slowest time.Duration
		for range 200 {
			// The tick before a keyframe has the most to decode.
			tick := min(dice.IntN(r.Last())/keyframeEvery*keyframeEvery+keyframeEvery-1, r.Last())
			check(b, p.Seek(0))
			slowest = max(slowest, timed(func() { check(b, p.Seek(tick)) }))
		}
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6*3600/ai.Seconds(r.Last()), "MB/hour")
		b.ReportMetric(float64(memory.Sys)/1e6, "MB-memory")
		b.ReportMetric(slowest.Seconds()*1e3, "ms-slowest-seek")
		b.ReportMetric(opening.Seconds()*1e3, "ms-open")
		b.ReportMetric(unrecorded.Seconds()*1e6/float64(r.Last()), "µs/bare-tick")
		b.ReportMetric(100*(recorded.Seconds()/unrecorded.Seconds()-1), "%-added-flat-out")
		slices.Sort(ratios)
		b.ReportMetric(100*(ratios[len(ratios)/2]-1), "%-added-median-tick")
		b.ReportMetric(float64(moving)/float64(samples), "moving")
	}
}

func timed(do func()) time.Duration {
	start := time.Now()
	do()
	return time.Since(start)
}

// BenchmarkSoak records the heist, with its thief sent round again every two
// minutes so that the guards stay busy. It compares the live heap at the end
// with that a sixth of the way in. For a real hour, pass -length 1h.
func BenchmarkSoak(b *testing.B) {
	_, scene, err := scenes.Load("heist")
	check(b, err)
	ticks := ai.Ticks(length.Seconds())
	heap := func() float64 {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return float64(memory.HeapAlloc) / 1e6
	}
	for b.Loop() {
		s, early := Start(scene, Options{Journal: b.TempDir()}), 0.0
		for tick := 1; tick <= ticks; tick++ {
			if tick%ai.Ticks(120) == 0 {
				check(b, s.Apply(scenes.Command{Respawn: "thief"}))
				check(b, s.Apply(scenes.Command{Drive: &scenes.Drive{Object: "thief", Direction: geom.Dir(float64(tick / 100))}}))
			}
			if s.Step(); tick == ticks/6 {
				early = heap()
			}
		}
		b.ReportMetric(early, "MB-early")
		b.ReportMetric(heap(), "MB-late")
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.Sys)/1e6, "MB-memory")
		check(b, s.Close())
	}
}
