package replay

import (
	"flag"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sightline/scenes"
)

var seeds = flag.Uint64("seeds", 3, "how many random runs each property is tried on")

func TestSeekingEqualsTheStraightRun(t *testing.T) {
	for seed := range *seeds {
		run := playYard(t, seed, 620, Options{})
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
