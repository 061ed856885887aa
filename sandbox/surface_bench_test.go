package sandbox_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/stealth"
	"sightline/sandbox"
)

// tenements returns ten storeys, 500 m long, with gaps, blocks, gratings and ladders, and a door. Each guard's round has
// two points on different storeys, up to 60 m apart.
func tenements(guards int) string {
	const length, floors, height = 500, 10, 3.5
	r := rand.New(rand.NewPCG(1, 16))
	var b strings.Builder
	b.WriteString(strings.Replace(storeys, "objects:", `  sentry: {extend: walker, behavior: {investigate_at: suspicious}, alert: {hold: {suspicious: 60, alert: 60}}, sensors: {
    eyes: {type: optical, range: 10, fov: 90, interval: 0.1}, ears: {type: auditory, range: 1000, interval: 0.1, only: enemies, min_loudness: 0}}}
objects:`, 1))
	b.WriteString(slab("street", -1, -1, length+1, 0, "") + slab("door", 250, 0, 250.2, 3, ", door: true"))
	for floor := 1; floor < floors; floor++ {
		y := float64(floor) * height
		for x, n := 0.0, 0; x < length; n++ {
			id, end := fmt.Sprintf("f%d-%d", floor, n), x+float64(8+r.IntN(9))
			b.WriteString(slab(id, x, y-0.3, end, y, []string{"", "", "", ", one_way: true"}[r.IntN(4)]))
			if n%2 == 0 {
				b.WriteString(slab(id+"-ladder", end, y-height, end+0.8, y, ", ladder: true"))
			} else {
				b.WriteString(slab(id+"-block", x+3, y, x+4, y+1, ""))
			}
			x = end + 1.5
		}
	}
	for i := range guards {
		x, floor := 30+r.Float64()*(length-60), r.IntN(floors)
		other := (floor + 1 + r.IntN(3)) % floors
		fmt.Fprintf(&b, "  - {id: g%d, archetype: sentry, at: [%.1f, %v], patrol: [[%.1f, %v], [%.1f, %v]]}\n",
			i, x, float64(floor)*height+2, x-r.Float64()*30, float64(other)*height+1, x+r.Float64()*30, float64(floor)*height+1)
	}
	return b.String()
}

// BenchmarkSideCrowd is 1,000 guards on their rounds in a side view. One op is a tick. Then a door moves, and then a noise
// sends them all to one place.
func BenchmarkSideCrowd(b *testing.B) {
	const guards = 1000
	scene := resolved(b, tenements(guards))
	start := time.Now()
	p := &play{World: sandbox.New(scene, sandbox.Options{}), t: b}
	load := time.Since(start)
	var times []float64
	moving, jumps := 0, 0
	for b.Loop() {
		times = tickTimes(p.World, 1, times)
		for o := range p.Frame().Actors() {
			if !o.Velocity.IsZero() {
				moving++
			}
		}
		for _, e := range p.Events() {
			if e.Kind == event.Jumped {
				jumps++
			}
		}
	}
	slices.Sort(times)
	b.ReportMetric(load.Seconds()*1000, "load-ms")
	b.ReportMetric(float64(len(p.Frame().Surfaces(p.get("g0"), stealth.Walk).Spots)), "spots")
	b.ReportMetric(meanOf(times), "mean-ms")
	b.ReportMetric(times[len(times)*99/100], "p99-ms")
	b.ReportMetric(times[len(times)-1], "worst-ms")
	b.ReportMetric(float64(moving)/float64(len(times)*guards), "share-moving")
	b.ReportMetric(float64(jumps)/ai.Seconds(len(times)), "jumps/s")
	b.ReportMetric(slices.Max(tickTimes(p.do("open: door").World, ai.TickRate, nil)), "door-worst-ms")
	alarmed := tickTimes(p.do("noise: {position: [240, 18], radius: 5000}").World, 5*ai.TickRate, nil)
	b.ReportMetric(slices.Max(alarmed), "alarm-worst-ms")
	b.ReportMetric(meanOf(alarmed), "alarm-mean-ms")
	hunting := 0
	for o := range p.Frame().Actors() {
		if o.Mind.Intent().Hunting {
			hunting++
		}
	}
	b.ReportMetric(float64(hunting), "alarmed")
}
