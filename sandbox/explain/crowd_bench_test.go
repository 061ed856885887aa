package explain_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sightline/physics2d/geom"
	"sightline/sandbox/explain"
	"sightline/sandbox/internal/scenetest"
)

// BenchmarkAllInSight has 200 guards in a ring, who all see each other and pass a shout round from neighbour to
// neighbour. It reports what explaining the farthest one's tier costs against playing and recording the run.
func BenchmarkAllInSight(b *testing.B) {
	const guards = 200
	var text strings.Builder
	text.WriteString(`sightline: 1
duration: 3
archetypes:
  guard: {shape: {circle: 0.1}, layer: character, team: guards, shout: {radius: 0.9, tier: suspicious}, sensors: {eyes: {type: optical, range: 50, fov: 360}, ears: {type: auditory, interval: 0}}}
script: [{at: 0.1, damage: {object: g0}}]
objects:
`)
	for i := range guards {
		at := geom.Dir(360 * float64(i) / guards).Scale(15)
		fmt.Fprintf(&text, "  - {id: g%d, archetype: guard, at: [%v, %v]}\n", i, at.X, at.Y)
	}
	for b.Loop() {
		start := time.Now()
		r := scenetest.Record(b, text.String())
		played := time.Since(start)
		x, err := explain.New(r).Explain(b.Context(), "g100", "g0", r.Last())
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(time.Since(start)-played)/float64(played), "of-the-run")
		b.ReportMetric(played.Seconds(), "run-s")
		b.ReportMetric(float64(len(x.Chain.Links)), "links")
	}
}
