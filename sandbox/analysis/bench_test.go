package analysis_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/sandbox/internal/scenetest"
)

// firstPreview runs a map until it has something to show.
func firstPreview(b *testing.B, run func(context.Context, analysis.Coverage) (*analysis.Map, error)) {
	for b.Loop() {
		ctx, cancel := context.WithCancel(b.Context())
		if _, err := run(ctx, analysis.Coverage{Preview: func(*analysis.Map) { cancel() }}); err != context.Canceled { //nolint:errorlint // it is not wrapped
			b.Fatalf("no preview came: %v", err)
		}
		cancel()
	}
}

func BenchmarkHeist(b *testing.B) {
	scene := shipped(b, "heist")
	moment := sandbox.New(scene, sandbox.Options{}).Frame().Moment()
	b.Run("time to detect/first preview", func(b *testing.B) {
		firstPreview(b, func(ctx context.Context, c analysis.Coverage) (*analysis.Map, error) {
			return c.TimeToDetect(ctx, moment)
		})
	})
	b.Run("time to detect/full", func(b *testing.B) {
		for b.Loop() {
			must(analysis.Coverage{}.TimeToDetect(b.Context(), moment))
		}
	})
	b.Run("watched/first preview", func(b *testing.B) {
		firstPreview(b, func(ctx context.Context, c analysis.Coverage) (*analysis.Map, error) { return c.Watched(ctx, scene) })
	})
	b.Run("watched/full", func(b *testing.B) { // 0.25 m, 60 s, a sample every 0.25 s
		for b.Loop() {
			must(analysis.Coverage{}.Watched(b.Context(), scene))
		}
	})
	b.Run("watched and heard/first preview", func(b *testing.B) {
		firstPreview(b, func(ctx context.Context, c analysis.Coverage) (*analysis.Map, error) {
			c.Stance, c.Moving = stealth.Run, true
			return c.Watched(ctx, scene)
		})
	})
	b.Run("watched and heard/full", func(b *testing.B) {
		for b.Loop() {
			must(analysis.Coverage{Stance: stealth.Run, Moving: true}.Watched(b.Context(), scene))
		}
	})
	b.Run("route", func(b *testing.B) {
		for b.Loop() {
			must(analysis.Trip{}.Route(b.Context(), scene))
		}
	})
}

// BenchmarkRouteThroughRooms crosses 400 rooms of 10 m from corner to corner, while 100 guards pace in them.
func BenchmarkRouteThroughRooms(b *testing.B) {
	const count, guards = 20, 100
	var text strings.Builder
	text.WriteString(`sightline: 1
archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    sensors: {eyes: {type: optical, range: 10, fov: 90, interval: 0.1}, ears: {type: auditory}}
objects:
  - {id: thief, at: [3, -3], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player]}
  - id: walls
    layer: wall
    tiles:
      rows:
`)
	wall := func(a, b int) bool { return a%10 == 0 && (b%10 != 4 && b%10 != 5 || a == 0 || a == 10*count) }
	for y := range 10*count + 1 {
		row := []byte(strings.Repeat(".", 10*count+1))
		for x := range row {
			if wall(x, y) || wall(y, x) {
				row[x] = '#'
			}
		}
		fmt.Fprintf(&text, "        - %q\n", row)
	}
	r := rand.New(rand.NewPCG(1, 1))
	for i := range guards {
		x, y := float64(10*r.IntN(count)+2)+6*r.Float64(), -float64(10*r.IntN(count)+2)-6*r.Float64()
		if x < 20 && y > -20 {
			x += 20 // the thief starts unseen
		}
		fmt.Fprintf(&text, "  - {id: g%d, archetype: guard, at: [%g, %g], patrol: [[%g, %g], [%[2]g, %[3]g]]}\n", i, x, y, x+1, y+1)
	}
	scene := scenetest.Resolve(b, text.String())
	for b.Loop() {
		b.Log(must(analysis.Trip{Goal: new(geom.V(195, -195))}.Route(b.Context(), scene)).Verdict())
	}
}
