package sandbox_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"sightline/ai/nav"
	"sightline/sandbox"
)

// BenchmarkPaths plays five seconds of levels on which paths are dear, from loading on.
func BenchmarkPaths(b *testing.B) {
	for _, c := range []struct {
		name string
		text func() string
	}{
		{"alarm", func() string { return alarmScene(500) }},
		{"search", func() string { return startledScene(500, "{search_radius: 100}") }},
		{"flee", func() string { return startledScene(2000, "{reaction: flee}") }},
		{"patrols", func() string { return patrolsScene(1000, 0) }},
		{"doors", func() string { return patrolsScene(1000, 30) }},
		{"maze", func() string { return crossing(mazeRows(1001)) }},
		{"clutter", func() string { return crossing(clutterRows(1001, false)) }},
		{"clutter-detour", func() string { return crossing(clutterRows(1001, true)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			scene := resolved(b, c.text())
			for b.Loop() {
				began := time.Now()
				w := sandbox.New(scene, sandbox.Options{})
				b.ReportMetric(time.Since(began).Seconds(), "s-loading")
				var times []float64
				since, longest := map[string]int{}, 0
				for range 300 {
					times = tickTimes(w, 1, times)
					for o := range w.Frame().Actors() {
						if since[o.Spec.ID]++; !o.Walker.Waiting() {
							since[o.Spec.ID] = 0
						}
						longest = max(longest, since[o.Spec.ID])
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(meanOf(times), "ms-mean")
				b.ReportMetric(slices.Max(times), "ms-worst")
				b.ReportMetric(float64(longest), "ticks-waited")
				b.ReportMetric(float64(underWay(w)), "under-way")
				b.ReportMetric(liveHeap()/1e6, "MB")
				runtime.KeepAlive(w)
			}
		})
	}
}

func underWay(w *sandbox.World) (count int) {
	for o := range w.Frame().Actors() {
		if o.Walker.Status == nav.Walking && len(o.Walker.Path) > 0 {
			count++
		}
	}
	return count
}

// clutterRows has a tenth of its tiles full, and may have a wall across all but the end of its middle.
func clutterRows(side int, divided bool) [][]byte {
	r := rand.New(rand.NewPCG(1, 1))
	return tileRows(side, func(x, y int) bool {
		edge := min(x, y) == 0 || max(x, y) == side-1
		return edge || divided && x+y >= side && x+y <= side+1 && x > 20 || r.IntN(10) == 0 && x+y > 8 && x+y < 2*side-10
	})
}
