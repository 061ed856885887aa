package hunt

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"sightline/sandbox/replay"
	"sightline/scenes"
)

var (
	levelCount = flag.Int("levels", 24, "how many random levels each benchmark hunts through")
	firstLevel = flag.Uint64("first", 1, "the seed of the first of those levels")
	keepIn     = flag.String("keep", "", "a folder to write the benchmarks' levels to")
)

// huntThrough hunts through the benchmark's levels as the command does, and reports the longest that one took. judge
// says what is wrong with a report, if anything.
func huntThrough(b *testing.B, level func(seed uint64) string, judge func(seed uint64, r *Report) string) (wrong int) {
	var longest time.Duration
	for seed := *firstLevel; seed < *firstLevel+uint64(*levelCount); seed++ {
		text, start := level(seed), time.Now()
		r := through(b, text, Hunt{})
		longest = max(longest, time.Since(start))
		if problem := judge(seed, r); problem != "" {
			wrong++
			fmt.Printf("level %d: %s\n", seed, problem)
		}
		if *keepIn != "" {
			_ = os.WriteFile(filepath.Join(*keepIn, fmt.Sprintf("%s-%d.yaml", filepath.Base(b.Name()), seed)), []byte(text), 0o644)
		}
	}
	b.ReportMetric(longest.Seconds(), "longest-s")
	return wrong
}

// BenchmarkPlanted plants each kind of fault in random levels, by each way of that kind in turn. Run it with -benchtime 1x.
func BenchmarkPlanted(b *testing.B) {
	for _, kind := range []string{"leak", "ambush", "slip", "stuck", "flicker", "safe_spot"} {
		ways := slices.DeleteFunc(slices.Clone(plants), func(p plant) bool { return p.kind != kind })
		wayOf := func(seed uint64) plant { return ways[seed%uint64(len(ways))] }
		b.Run(kind, func(b *testing.B) {
			mended := 0
			missed := huntThrough(b, func(seed uint64) string { return wayOf(seed).in(seed) }, func(seed uint64, r *Report) string {
				f := wayOf(seed).foundIn(r)
				if f == nil {
					return "missed " + wayOf(seed).name
				}
				if f.Mend != nil {
					mended++
				}
				return ""
			})
			b.ReportMetric(100-100*float64(missed)/float64(*levelCount), "%found")
			b.ReportMetric(100*float64(mended)/float64(*levelCount), "%mended")
		})
	}
}

// BenchmarkSound hunts through the same levels with nothing planted.
func BenchmarkSound(b *testing.B) {
	findings := 0
	huntThrough(b, func(seed uint64) string { return newBuilding(seed).text() }, func(_ uint64, r *Report) (problem string) {
		for _, f := range r.Findings {
			findings, problem = findings+1, problem+f.Sentence+" "
		}
		return problem
	})
	b.ReportMetric(float64(findings), "findings")
}

// BenchmarkShipped hunts through every shipped scene, and fails on a finding that the scene does not accept.
func BenchmarkShipped(b *testing.B) {
	for _, shipped := range scenes.Shipped() {
		source, err := replay.Load(shipped.Name, replay.Options{})
		if err != nil {
			b.Fatal(err)
		}
		if r, err := (Hunt{Subjects: []Subject{{Source: source}}}).Run(b.Context()); err != nil {
			b.Errorf("%s: %v", shipped.Name, err)
		} else if len(r.Findings) > 0 {
			b.Errorf("%s: %q", shipped.Name, sentences(r))
		}
	}
}
