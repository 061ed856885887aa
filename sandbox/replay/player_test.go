package replay

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sightline/sandbox"
	"sightline/scenes"
)

var seeds = flag.Uint64("seeds", 3, "how many random runs each property is tried on")

func TestSeekingEqualsTheStraightRun(t *testing.T) {
	for seed := uint64(1); seed < *seeds; seed++ {
		run := playYard(t, seed, 400, Options{})
		r := reopened(run.Recording)
		wantHashes(t, r, run.hashes)
		order := rand.New(rand.NewPCG(seed, 2)).Perm(len(run.hashes))
		for tick := range run.hashes {
			order = append(order, tick)
		}
		p := r.NewPlayer()
		for _, tick := range order {
			check(t, p.Seek(tick))
			if f := p.Frame(); f.Tick() != tick || f.Hash() != run.hashes[tick] {
				t.Fatalf("seed %d: tick %d is not as it was played", seed, tick)
			}
			if got := look(p.Frame()); got != run.looks[tick] {
				t.Fatalf("seed %d, tick %d: %s", seed, tick, cmp.Diff(run.looks[tick], got))
			}
		}
		if d := cmp.Diff(run.events, r.AppendEvents(nil, 0, r.Last())); d != "" || len(run.events) == 0 {
			t.Fatalf("seed %d: events: %s", seed, d)
		}
		sameCommand := cmp.Comparer(func(a, b scenes.Command) bool { return a.Value().Equal(b.Value()) })
		if d := cmp.Diff(run.commands, r.Commands(), sameCommand); d != "" {
			t.Fatalf("seed %d: commands: %s", seed, d)
		}
	}
}

// Replacing an edit makes a player rebuild every edited object, whose senses must not change by it.
func TestAnEditLeavesIdleSensesAlone(t *testing.T) {
	s := Start(yard(), Options{})
	check(t, apply(s, "{set: {cy.sensors.eyes.interval: manual, cy.sensors.ears.interval: manual, cy.sensors.probe.interval: manual}}"))
	check(t, apply(s, "{teleport: {object: thief, to: [-5, 4]}}"))
	for tick := range 280 {
		switch {
		case tick == 1 || tick == 31:
			check(t, apply(s, "{pulse: cy.eyes}"))
		case tick == 30:
			check(t, apply(s, "{remove: thief}"))
		case tick > 200:
			check(t, apply(s, fmt.Sprintf("{set: {lights.lamp.radius: %d}}", tick)))
		}
		s.Step()
	}
	if edits := s.Frame().Edits(); len(edits) > 6 {
		t.Errorf("a dragged slider left %d edits", len(edits))
	}
	check(t, Source{Recording: s.Recording()}.Play(t.Context(), Change{}, 280, Options{}, func(f sandbox.Frame, _ []sandbox.Event) bool {
		if f.Hash() != s.Recording().Hash(f.Tick()) {
			t.Fatalf("tick %d is not as it was played", f.Tick())
		}
		return true
	}))
}

func TestSeekingOutsideIsRefused(t *testing.T) {
	r := playYard(t, 0, 30, Options{})
	p := r.NewPlayer()
	wantError(t, p.Seek(31), "0.52 s is outside the recording, which runs from 0 s to 0.5 s")
	wantError(t, p.Seek(-1), "outside")
	if p.Frame().Tick() != 0 || r.Hash(31) != 0 {
		t.Error("a refused seek had an effect")
	}
}

func TestAGrowingRecordingIsReadToItsLastTick(t *testing.T) {
	want := playYard(t, 0, 400, Options{}).hashes
	s := Start(yard(), Options{Journal: t.TempDir()})
	r := s.Recording()
	var readers sync.WaitGroup
	for range 2 {
		readers.Go(func() {
			for p, tick := r.NewPlayer(), 0; tick < 400; {
				tick = r.Last()
				if err := p.Seek(tick); err != nil || p.Frame().Hash() != want[tick] {
					t.Errorf("tick %d is wrong: %v", tick, err)
					return
				}
				if saved := reopened(r); saved.Last() < tick || saved.Damage() != "" {
					t.Errorf("saved at tick %d, it ends at %d: %s", tick, saved.Last(), saved.Damage())
				}
			}
		})
	}
	for tick := 1; tick <= 400; tick++ {
		if s.Step(); tick%7 == 0 && r.Hash(tick) != want[tick] {
			t.Errorf("tick %d can't be read as soon as it is played", tick)
		}
	}
	readers.Wait()
	check(t, s.Close())
	wantHashes(t, r, want)
}
