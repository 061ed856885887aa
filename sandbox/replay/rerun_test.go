package replay

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"sightline/internal/crowd"
	"sightline/sandbox"
	"sightline/scenes"
)

func TestResumingGivesTheStraightRun(t *testing.T) {
	for seed := range *seeds {
		run := playYard(t, seed, 720, Options{})
		r, dice := reopened(run.Recording), rand.New(rand.NewPCG(seed, 3))
		for _, from := range []int{0, 299, 300, 301, 600, 720, dice.IntN(720), dice.IntN(720)} {
			s, err := r.Resume(from, Options{})
			if err != nil {
				t.Fatalf("seed %d, from %d: %v", seed, from, err)
			}
			for tick := from + 1; tick <= 720; tick++ {
				for _, entry := range r.AppendCommands(nil, tick, tick) {
					check(t, s.Apply(entry.Command))
				}
				s.Step()
			}
			wantHashes(t, s.Recording(), run.hashes)
			if got := reopened(s.Recording()); len(got.Commands()) != len(run.commands) || len(got.AppendEvents(nil, 0, 720)) != len(run.events) {
				t.Fatalf("seed %d, from %d: commands or events are lost or doubled", seed, from)
			}
		}
	}
}

// A recording has a keyframe only every few seconds, but a run can go on from any second.
func TestEverySecondRestoresExactly(t *testing.T) {
	for seed := range *seeds {
		run := playYard(t, seed, 720, Options{})
		p, w := run.NewPlayer(), sandbox.New(run.Scene(), sandbox.Options{})
		for _, second := range rand.New(rand.NewPCG(seed, 4)).Perm(11) {
			check(t, p.Seek(second*60))
			check(t, w.Restore(p.Frame().AppendSnapshot(nil)))
			for tick := second*60 + 1; tick <= second*60+120; tick++ {
				for _, entry := range run.AppendCommands(nil, tick, tick) {
					check(t, w.Apply(entry.Command))
				}
				if w.Step(); w.Hash() != run.hashes[tick] {
					check(t, p.Seek(tick))
					d, _ := sandbox.Compare(p.Frame(), w.Frame())
					t.Fatalf("seed %d, from second %d, tick %d: %v", seed, second, tick, d)
				}
			}
		}
	}
}

func TestTakingOverLeavesTheOriginal(t *testing.T) {
	run := playYard(t, 1, 500, Options{})
	run.SetBookmarks([]Bookmark{{Tick: 450, Name: "later"}, {Tick: 20, Name: "earlier"}})
	s := must(run.Resume(350, Options{}))
	check(t, apply(s, "{noise: {position: [0, 0]}}"))
	for range 300 {
		s.Step()
	}
	wantHashes(t, run.Recording, run.hashes)
	taken := s.Recording()
	if got := hashesOf(taken); !slices.Equal(got[:351], run.hashes[:351]) || got[351] == run.hashes[351] || len(got) != 651 {
		t.Error("the new run does not part from the old at the tick after the take-over")
	}
	if marks := taken.Bookmarks(); len(marks) != 1 || marks[0].Name != "earlier" {
		t.Errorf("bookmarks: %v", marks)
	}
	wantExact(t, taken)
}

func TestCommandsAfterTheLastTickAreKept(t *testing.T) {
	s := Start(yard(), Options{})
	s.Step()
	check(t, apply(s, "{set: {gus.sensors.eyes.range: 2}}"))
	check(t, apply(s, "{teleport: {object: thief, to: [1, 2]}}"))
	r := reopened(s.Recording())
	if got := r.Commands(); len(got) != 2 || got[1].Tick != 2 {
		t.Fatalf("commands: %v", got)
	}
	wantExact(t, r)
	if fork := must(r.Fork(t.Context(), Change{Set: sets("seed", "9")}, Options{})); len(fork.Commands()) != 2 {
		t.Error("a fork lost them")
	}
	again := must(r.Resume(1, Options{}))
	again.Step()
	if s.Step(); again.World().Hash() != s.World().Hash() {
		t.Error("the resumed run lacks them")
	}
}

func TestAForkIsTheRunWithThatSetting(t *testing.T) {
	run, set := playYard(t, 2, 500, Options{}), sets("guard.alert.time_to_detect", "0.1")
	for _, at := range []int{0, 1, 130, 300, 301} {
		change, scene := Change{At: at, Set: set}, run.Scene()
		if at == 0 {
			scene = must(change.applyTo(scene))
		}
		w := sandbox.New(scene, sandbox.Options{})
		want := []uint64{w.Hash()}
		for tick := 1; tick <= 500; tick++ {
			for _, entry := range run.AppendCommands(nil, tick, tick) {
				_ = w.Apply(entry.Command)
			}
			if tick == at {
				check(t, w.Apply(scenes.Command{Set: set}))
			}
			w.Step()
			want = append(want, w.Hash())
		}
		fork := must(run.Fork(t.Context(), change, Options{}))
		wantHashes(t, fork, want)
		wantExact(t, fork)
		var played []uint64
		check(t, Source{run.Scene(), run.Recording}.Play(t.Context(), change, 500, Options{}, func(f sandbox.Frame, _ []sandbox.Event) bool {
			played = append(played, f.Hash())
			return true
		}))
		if !slices.Equal(played, want) || slices.Equal(want, run.hashes) {
			t.Errorf("from %d: playing differs from forking, or the change does nothing", at)
		}
	}
	_, err := run.Fork(t.Context(), Change{At: 100, Set: sets("gus.sensors.eyes.rnage", "1")}, Options{})
	wantError(t, err, `did you mean "range"`)
	_, err = run.Fork(t.Context(), Change{At: 900, Set: set}, Options{})
	wantError(t, err, "outside the recording")
}

func TestPinnedWithNoChangePerceivesTheSame(t *testing.T) {
	for seed := range *seeds {
		run := playYard(t, seed, 720, Options{})
		if !slices.ContainsFunc(run.events, func(e sandbox.Event) bool { return e.Tier == "combat" }) {
			t.Logf("seed %d never reaches combat", seed)
		}
		for _, at := range []int{0, 333} {
			pinned := must(run.Fork(t.Context(), Change{At: at, Pinned: true}, Options{}))
			if c := must(Diff(t.Context(), run.Recording, pinned)); c.First != nil || c.FirstTierChange >= 0 || len(c.Outcomes) > 0 {
				t.Errorf("seed %d, from %d: %v; first changed tier %d", seed, at, c.First, c.FirstTierChange)
			}
			wantExact(t, pinned)
		}
	}
}

func TestPinnedPartyThatSnapsPerceivesTheSame(t *testing.T) {
	s := Start(parseScene([]byte(`sightline: 1
archetypes:
  guard: {team: guards, shape: {circle: 0.4}, layer: character, speed: 3, sensors: {eyes: {type: optical, interval: 0, fov: 360}}}
objects:
  - {id: gus, archetype: guard, patrol: [[3, 0], [3, 3]]}
  - {id: m1, archetype: guard, at: [-2, 1], party: {leader: gus, snap: true}}
  - {id: m2, archetype: guard, at: [-2, -1], party: {leader: gus, snap: true}}
script: [{at: 2, remove: gus}]
`)), Options{})
	for range 200 {
		s.Step()
	}
	pinned := must(s.Recording().Fork(t.Context(), Change{Pinned: true}, Options{}))
	if c := must(Diff(t.Context(), s.Recording(), pinned)); c.First != nil {
		t.Errorf("the first difference is %v", c.First)
	}
}

func TestPinnedKeepsTheMovesAndChangesThePerception(t *testing.T) {
	run := playYard(t, 0, 720, Options{})
	pinned := must(run.Fork(t.Context(), Change{Set: sets("guard.sensors.eyes.range", "0.1"), Pinned: true}, Options{}))
	a, b := run.NewPlayer(), pinned.NewPlayer()
	for tick := range 721 {
		check(t, errors.Join(a.Seek(tick), b.Seek(tick)))
		for was := range a.Frame().Objects() {
			if now, _ := b.Frame().Find(was.Spec.ID); now.Motion != was.Motion || now.Present != was.Present || now.Open != was.Open || now.Health != was.Health {
				t.Fatalf("tick %d: %s has left its track", tick, was.Spec.ID)
			}
		}
	}
	if c := must(Diff(t.Context(), run.Recording, pinned)); c.FirstTierChange < 0 || !reopened(pinned).Pinned() || run.Pinned() {
		t.Errorf("blind guards made no difference: %+v", c)
	}
	wantExact(t, pinned)
	wantExact(t, must(pinned.Cut(400, 500)))

	// Taking over lets the guards move for themselves, and the result can be pinned in its turn.
	s := must(pinned.Resume(310, Options{}))
	check(t, apply(s, "{teleport: {object: thief, to: [-6, -4]}}"))
	for range 320 {
		s.Step()
	}
	if thief, _ := s.Frame().Find("thief"); !thief.OffPath && thief.Life == 0 {
		t.Error("the run is still pinned")
	}
	wantExact(t, s.Recording())
	wantExact(t, must(s.Recording().Fork(t.Context(), Change{At: 605, Pinned: true}, Options{})))
}

func TestWorkersDoNotChangeARecording(t *testing.T) {
	source := Source{Scene: parseScene(crowd.Scene(300))}
	one := must(source.Record(t.Context(), Change{}, 70, Options{Workers: 1}))
	if many := must(source.Record(t.Context(), Change{}, 70, Options{Workers: 4})); !slices.Equal(fileOf(one), fileOf(many)) {
		t.Error("the files differ")
	}
	if d, err := Verify(t.Context(), one, Options{Workers: 3}); d != nil || err != nil {
		t.Error(d, err)
	}
}

func TestLongCallsCanBeCancelled(t *testing.T) {
	run := playYard(t, 0, 100, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, forked := run.Fork(ctx, Change{Pinned: true}, Options{})
	_, verified := Verify(ctx, run.Recording, Options{})
	_, compared := Diff(ctx, run.Recording, run.Recording)
	_, recorded := Source{Scene: run.Scene()}.Record(ctx, Change{}, 100, Options{})
	for i, err := range []error{forked, verified, compared, recorded} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d: %v", i, err)
		}
	}
}
