package analysis_test

import (
	"context"
	"testing"

	"sightline/ai/stealth"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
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
