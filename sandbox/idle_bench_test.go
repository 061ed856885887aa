package sandbox_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sightline/sandbox"
)

// BenchmarkIdle adds things that have nothing to do to 200 patrolling guards,
// and reports the tick's cost as a ratio to that of the guards alone.
func BenchmarkIdle(b *testing.B) {
	lines := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "  - {"+format+"}\n", i, i%20*30, i/20*30)
		}
		return text.String()
	}
	guards := func(more string) string {
		return lines(200, "id: g%d, archetype: guard, at: [%[2]d, %[3]d], patrol: [[%[2]d, %[3]d], [%[2]d.5, 1%[3]d]], sensors: {eyes: {interval: 0.1}}"+more)
	}
	for _, c := range []struct{ name, objects string }{
		{"scenery", guards("") + lines(5000, "id: w%d, archetype: wall, at: [-1%03d, %d], shape: {box: [2, 2]}")},
		{"lights", guards("") + "ambient_light: 0.5\nlights:\n" + lines(500, "id: l%d, at: [%d, %d]")},
		{"rules", guards("") + "on:\n" + strings.Repeat("  - {event: died, do: [{respawn: $object}]}\n", 500)},
		{"script", guards("") + "script:\n" + strings.Repeat("  - {at: 86400, respawn: g0}\n", 5000)},
		{"memory-shouts-leash", guards(", shout: 12, leash: 9000, keys: {seen: {type: vector, temporal: true}}")},
	} {
		b.Run(c.name, func(b *testing.B) {
			var worlds [2]*sandbox.World
			for i, objects := range []string{guards(""), c.objects} {
				worlds[i] = sandbox.New(resolved(b, cast+objects), sandbox.Options{Workers: 1})
			}
			// The quickest second of each, since a busy machine only ever adds time.
			best := [2]time.Duration{time.Hour, time.Hour}
			for b.Loop() {
				for i, w := range worlds {
					start := time.Now()
					for range sandbox.KeyframeTicks {
						w.Step()
					}
					best[i] = min(best[i], time.Since(start))
				}
			}
			b.ReportMetric(float64(best[1])/float64(best[0]), "x-bare")
		})
	}
}
